"""The log tells what each move brought about, and a preview what it would."""

import pytest

import playspec
from helpers import ROOT, legal, play
from playspec.table.scenery import Scenery
from playspec.table.sitting import Sitting

MARKET = """
parameters: {price: 3}
components:
  Card:
    fields: {cost: int}
    effects: {effect: {}}
    items:
      gem: {copies: 4, cost: 2, effect: me.points += 2}
      rat: {copies: 4, cost: 1, effect: (me + 1).coins -= 1}
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      shown: slot of Card
      coins: int = 9
      points: int
      mood: {type: int, resets: turn}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      heap: zone of Card
      working: int
phases:
  main: {steps: [deal, days]}
  deal: |
    move Card to deck
    shuffle deck
    for player in players: move 2 from deck to player.hand
  days: {steps: [turn, evening], repeat: 2}
  turn: {turns: players, prompt: "You have {coins} coins, and a card is {price}."}
  evening: |
    for player in players: move player.shown to heap
    p1.coins += roll(1)
actions:
  use:
    in: turn
    args: {card: me.hand}
    do: |
      me.coins -= card.cost
      move card to me.shown
      card.effect()
  buy:
    in: turn
    do: |
      me.coins -= price
      me.mood += 1
      working += 1
      move 1 from deck to me.hand
  gamble:
    in: turn
    do: |
      me.coins -= 1
      me.coins += roll(6)
  snoop:
    in: turn
    do: |
      if first(deck) == gem: bonus()
      else: me.points += 1
effects:
  bonus: me.points += 5
triggers:
  tax: {after: bonus, do: me.points -= 4}
  tip: {after: buy, do: (me + 1).coins += 1}
layout: {fields: {working: {display: hidden}}}
"""


def dealt(game, wanted):
    return next(state for state in map(game.start, range(200)) if wanted(state))


def test_the_story_says_who_paid_and_gained_and_by_what(make):
    state = dealt(make(MARKET), lambda state: "use gem" in legal(state))
    assert play(state, "p1 use gem", "p2 buy").log(None) == [
        "Day 1",
        "p1 use gem",
        "p1 pays 2 coins",
        "p1 gains 2 points (gem)",
        "p2 buy",
        "p2 takes an unseen Card from deck",
        "p2 pays 3 coins",
        "p2 gains 1 mood",
        "p1 gains 1 coin (tip)",
        "p1 loses gem to heap (evening)",
        "A d1 shows 1 (evening: coins)",
        "p1 gains 1 coin (evening)",
        "Day 2",
    ]


def test_once_the_rules_have_read_a_secret_only_the_outcome_is_told(make):
    """Either way p1 gains a point, but on a gem the tax would give the card away."""
    game = make(MARKET)
    assert {tuple(play(game.start(seed), "p1 snoop").log(1)[-2:]) for seed in range(12)} == {
        ("p1 snoop", "p1 gains 1 point")
    }


def test_a_secret_that_a_local_keeps_over_a_question_is_not_told_either(make):
    kept = MARKET.replace(
        "      if first(deck) == gem: bonus()",
        "      let is_gem = first(deck) == gem\n      choose n from 1..2\n      if is_gem: bonus()",
    )
    game = make(kept)
    logs = {tuple(play(game.start(seed), "p1 snoop", "p1 n 1").log(None)) for seed in range(12)}
    assert logs == {("Day 1", "p1 snoop", "p1 n 1", "p1 gains 1 point")}


@pytest.mark.parametrize("game", ["hearts", "examples/smugglers", "examples/lantern-duel"])
def test_games_that_a_seat_cannot_tell_apart_have_one_story(game):
    loaded = playspec.load(ROOT / game if "/" in game else game)
    state, bot = loaded.start(2), playspec.bot("random", seed=2)
    for _ in range(24):
        state.apply(bot.choose(state.seat(state.player)))
    for seat, seed in [(0, 1), (1, 2)]:
        sample = state.sample(seat, seed)
        assert sample.view(1 - seat) != state.view(1 - seat)
        assert sample.log(seat) == state.log(seat)


def test_a_preview_has_what_is_sure_and_never_a_roll_or_a_secret(make):
    game, found = make(MARKET), []
    for seed in range(40):
        sitting = Sitting(game, seed)
        if "use rat" in legal(sitting.state):
            found.append(sitting.previews(0, ["use rat", "buy", "gamble", "snoop", "fly"]))
    assert len(found) > 10
    assert all(each == found[0] for each in found)
    assert found[0] == {
        "use rat": (["-1 coin", "p2 -1 coin"], True),
        "buy": (["+an unseen Card", "-3 coins", "+1 mood", "p2 +1 coin"], True),
        "gamble": (["-1 coin"], False),
        "snoop": ([], False),
    }
    assert sitting.previews(1, ["buy"]) == {}
    assert sitting.move_count == 0


def test_a_finished_trick_can_be_glimpsed_whole():
    sitting = Sitting(game := playspec.load("hearts"), 1)
    assert Scenery(game).scene(sitting.state, 3)["question"] == "Pick three cards to pass to p1."
    while not any(line["text"] == "Trick 2" for line in sitting.log(0)):
        sitting.move(sitting.state.player, legal(sitting.state)[0])
    assert sitting.glimpse(0, sitting.move_count - 1) is None
    scene = Scenery(game).scene(sitting.glimpse(0, sitting.move_count), 0)
    played = [e["pieces"] for p in scene["players"] for e in p["entries"] if e["name"] == "played"]
    assert [len(each) for each in played] == [1, 1, 1, 1]


def test_whoever_makes_a_mistake_is_told_what_was_right(make):
    state = make("""
        phases: {main: {turns: players}}
        actions: {say: {in: main, args: {a: 1..3, b: 1..3}, mistake: a + b != 4}}
    """).start(0)
    play(state, "p1 say 1 1")
    assert state.log(0)[1] == "That is a mistake by p1; it should have been say 1 3 or say 3 1"
    assert state.log(1)[1] == "That is a mistake by p1"


def test_a_question_is_put_in_words(make):
    def asked(spec):
        game = make(spec)
        return [Scenery(game).scene(game.start(0), seat)["question"] for seat in (0, 1)]

    assert asked(MARKET) == ["You have 9 coins, and a card is 3.", ""]
    plain = MARKET.replace(', prompt: "You have {coins} coins, and a card is {price}."', "")
    assert asked(plain)[0] == "Use, buy, gamble or snoop."
    with pytest.raises(playspec.SpecError, match=r"game.yaml:31:.*'coin' is none.*'coins'"):
        asked(MARKET.replace("{coins}", "{coin}"))


def test_places_that_give_are_not_counted_among_those_that_get(make):
    game = make("""
    components:
      Card: {items: {ant: 4, bee: 1}}
      Edge: {ring: 1..5, fields: {heap: zone of Card}}
      Player: {fields: {hand: zone of Card}}
    phases:
      main: {steps: [deal, turn]}
      deal: |
        move Card to p1.hand
        for edge in Edge: move 1 from p1.hand[ant] to edge.heap
      turn: {turns: p1}
    actions:
      swap:
        in: turn
        do: |
          for edge in Edge: move edge.heap to me.hand
          move bee to last(Edge).heap
    """)
    log = play(game.start(1), "p1 swap").log(0)
    assert "p1 puts bee on Edge 5" in log
    assert any(line.endswith("ant from 4 places") for line in log)


def test_a_draft_tells_a_passed_hand_once_and_no_transfer_that_was_not_made(make):
    game = make(
        """
        use: {drafting: {}}
        components:
          Card: {items: {egg: 4, fish: 4, rice: 4}}
          Player: {fields: {hand: {type: zone of Card, visible: owner}}}
          Table: {fields: {deck: {type: pile of Card, visible: nobody}}}
        phases:
          main: {steps: [deal, draft]}
          deal: |
            move Card to deck
            shuffle deck
            for player in players: move 4 from deck to player.hand
        triggers:
          sorting: {before: keep, do: 'if card == egg: shuffle deck'}
        """,
        seats=3,
    )
    for seed in range(10):
        state = game.start(seed)
        while not state.is_over:
            state.apply(state.legal_actions()[0])
        log = state.log(0)
        assert sum(line.startswith("p1 receives") for line in log) == 3
        for line in log:  # p1 passes only to p2, and only into a hand
            assert "from p1 into" not in line and not (line[:2] == "p3" and "from p1" in line)
            assert not line.startswith("p1 gets") or "kept" in line
