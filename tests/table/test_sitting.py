import pytest

import playspec
from playspec.engine.internals import snapshot
from playspec.engine.observing.events import Decision
from playspec.engine.records import Record, save_record
from playspec.hooks.registry import Plugins
from playspec.table.sitting import Sitting

LEARNING = """
    components:
      Card: {items: [ace, king, queen, jack]}
      Player:
        fields:
          hand: {type: zone of Card, visible: owner}
          steps: int
      Table:
        fields:
          deck: {type: pile of Card, visible: nobody}
          shown: zone of Card
    phases:
      main: {steps: [deal, play]}
      deal: |
        move Card to deck
        for player in players: move 1 from deck to player.hand
      play: {turns: players, repeat: 5}
      guessing: {together: players}
    actions:
      walk: {in: play, args: {far: 1..3}, do: me.steps += far}
      draw: {in: play, if: deck, do: move 1 from deck to me.hand}
      show: {in: play, if: me.hand, do: move me.hand to shown}
      gamble: {in: play, do: me.steps += roll(6)}
      wager: {in: play, do: run guessing}
      guess: {in: guessing, args: {number: 1..2}, do: me.steps += number}
"""

# In `trumping`, p1 holds the king, and so is asked although it can only pass.
PASSING = """
    components:
      Card: {items: [ace, king]}
      Player:
        fields:
          hand: {type: zone of Card, visible: owner}
    phases:
      main: {steps: [deal, trumping, resting, last]}
      deal: |
        move Card[king] to p1.hand
        move Card[ace] to p2.hand
      trumping: {turns: p1, optional: true}
      resting: {turns: p1}
      last: {turns: p1}
    actions:
      trump: {in: trumping, if: ace in me.hand, do: win me}
      rest: {in: resting}
      finish: {in: last}
    layout:
      passes: [rest]
"""

RACE = """
    phases:
      main: {race: players, deadline: 1000}
    actions:
      grab: {in: main, args: {side: 1..2}, mistake: side == 2, if_mistake: lose me, do: win me}
"""


def texts(sitting):
    return [move.text for move in sitting.moves]


def test_undo_restores_the_state_exactly_and_takes_later_moves_with_it(make):
    sitting = Sitting(make(LEARNING), seed=1)
    before, log = snapshot(sitting.state).data, sitting.log(0)
    sitting.move(0, "walk 2")
    sitting.move(1, "walk 3")
    version = sitting.version
    sitting.undo(0)
    assert (snapshot(sitting.state).data, sitting.log(0), sitting.moves) == (before, log, [])
    assert sitting.version > version
    assert sitting.state.log(0) == ["p1 draws jack"]


@pytest.mark.parametrize("move", ["draw", "show", "gamble"])
def test_undo_stops_where_anyone_learned_something(make, move):
    sitting = Sitting(make(LEARNING), seed=1)
    sitting.move(0, "walk 1")
    sitting.move(1, move)
    for seat in (0, 1):
        with pytest.raises(playspec.IllegalMove) as refusal:
            sitting.undo(seat)
        assert refusal.value.code == "no-undo"
    sitting.move(0, "walk 3")
    sitting.undo(0)
    assert texts(sitting) == ["walk 1", move]


def test_a_secret_choice_can_be_undone_only_until_it_is_shown(make):
    sitting = Sitting(make(LEARNING), seed=1)
    sitting.move(0, "wager")
    sitting.move(0, "guess 2")
    assert sitting.undoable(0) == 1
    assert [line["text"] for line in sitting.log(1)] == ["p1 wager"]
    sitting.move(1, "guess 1")
    assert (sitting.undoable(0), sitting.undoable(1)) == (0, 0)


def test_a_refused_move_changes_nothing(make):
    sitting = Sitting(make(LEARNING), seed=1)
    before = snapshot(sitting.state).data
    for seat, text, at in [(1, "walk 1", None), (0, "walk 4", None), (0, "walk 1", -1)]:
        with pytest.raises(playspec.IllegalMove):
            sitting.move(seat, text, at)
    assert (snapshot(sitting.state).data, sitting.version, sitting.moves) == (before, 0, [])


def test_a_forced_pass_is_made_unless_that_would_tell_a_secret(make):
    game = make(PASSING)
    assert texts(Sitting(game, 1, [0])) == ["pass", "rest"]
    assert texts(Sitting(game, 1, [0], has_spectators=True)) == []
    sitting = Sitting(game, 1)
    assert texts(sitting) == []
    sitting.move(0, "pass")
    assert texts(sitting) == ["pass", "rest"]
    assert sitting.undoable(0) == 2


def test_a_saved_game_goes_on_from_where_it_stood(make, tmp_path):
    sitting = Sitting(make(LEARNING), seed=4)
    for seat, text in [(0, "gamble"), (1, "draw"), (0, "walk 1"), (1, "walk 2")]:
        sitting.move(seat, text)
    sitting.undo(1)
    save_record(sitting.state, tmp_path / "saved.json")
    again = Sitting.resume(Record(tmp_path / "saved.json", Plugins()))
    assert texts(again) == ["gamble", "draw", "walk 1"]
    assert (again.state.view(1), again.log(1)) == (sitting.state.view(1), sitting.log(1))
    assert again.undoable(0) == 1
    assert again.state_after(0).view(0)["fields"]["p1.steps"] == 0


def test_moves_are_replayed_on_changed_rules_as_far_as_they_apply(make):
    moves = [Decision(0, "walk 2", 0), Decision(1, "walk 3", 0), Decision(0, "walk 1", 0)]
    sitting = Sitting(make(LEARNING.replace("1..3", "1..2")), seed=1, moves=moves)
    assert (sitting.moves, sitting.dropped) == (moves[:1], moves[1:])
    assert "'walk 3' is not a legal move" in sitting.why_dropped


def test_bots_keep_their_reflexes(make):
    reflexes = ["median=300,spread=0,mistakes=0", "median=2000,spread=0,mistakes=1"]
    sitting = Sitting(make(RACE), 1, [], reflexes)
    assert sitting.is_against_the_clock
    assert (sitting.due(0), sitting.due(1)) == (300, 2000)
    assert [sitting.with_slips(seat, "grab 1") for seat in (0, 1)] == ["grab 1", "grab 2"]
    sitting.timeout()
    assert sitting.moves == [Decision(None, "timeout", 1000)]
