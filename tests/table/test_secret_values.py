"""Secret values, rolls and arguments, as they reach a seat. The browser has its own file."""

import io
import json

import pytest

import playspec
from helpers import ROOT, play
from playspec.adapters import openspiel_game, pettingzoo_env
from playspec.table.scenery import Scenery
from playspec.table.sitting import Sitting
from secret_games import VAULTS, two_worlds


@pytest.fixture
def game(make):
    return make(VAULTS)


def alike(game, seen):
    """For each seat, whether it is given the same in both worlds."""
    one, other = two_worlds(game)
    return [seen(one, seat) == seen(other, seat) for seat in (0, 1)]


def ended(game, world):
    return play(game.start(world.seed), *world.moves)


@pytest.mark.parametrize("method", ["view", "log", "information_state"])
def test_a_state_tells_a_seat_no_secret(game, method):
    assert alike(game, lambda w, seat: getattr(ended(game, w), method)(seat)) == [True, False]


def test_a_refusal_tells_no_secret(game):
    refusals = set()
    for world in two_worlds(game):
        with pytest.raises(playspec.IllegalMove, match=r"p2\.purse < sum") as refusal:
            play(ended(game, world), "p1 rob 2")
        refusals.add(str(refusal.value))
    assert len(refusals) == 1


def test_pettingzoo_tells_no_secret(game):
    def observed(world, seat):
        env, rows = pettingzoo_env(game), []
        env.reset(seed=world.seed)
        for move in world.moves:
            env.step(env.unwrapped.game_state.parse(move[3:]))
            agent = env.possible_agents[seat]
            rows.append([[*map(list, env.observe(agent).values())], env.infos[agent]])
        return rows

    assert alike(game, observed) == [True, False]


def test_openspiel_tells_no_secret(game):
    pytest.importorskip("pyspiel")
    theirs = openspiel_game(game, general_sum=True)

    def strings(world, seat):
        state = theirs.new_initial_state()
        for move in world.moves:
            while state.is_chance_node():
                state.apply_action(0 if world.seed == 1 else 5)
            state.apply_action(state.game_state.parse(move[3:]))
        state.apply_action(world.seed % 9)
        return state.information_state_string(seat), state.observation_string(seat)

    assert alike(game, strings) == [True, False]


def test_a_shared_keyboard_shows_each_only_their_own_secrets(game, cli, monkeypatch):
    def screens(world, seat):
        typed = "".join(f"\n{move[3:]}\n" for move in world.moves) + "\nrob 2\nundo\nlog\nmoves\n"
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        printed = cli("play", "demo", "--seat", "all", "--seed", world.seed)[1]
        turns = printed.split("Pass the keyboard to ")[1:]
        assert [turn[:2] for turn in turns] == ["p1", "p2", "p1", "p2", "p1"]
        # What follows a move is on the screen as the keyboard changes hands.
        public = [turn.rpartition("> ")[2].partition("\n")[2] for turn in turns]
        return turns[seat::2], public

    assert alike(game, screens) == [True, False]


def test_what_one_person_was_told_is_wiped_before_the_next(make, cli, monkeypatch):
    make("""
    components: {Table: {fields: {prize: {type: int, visible: nobody}}}}
    phases: {main: {steps: [setup, play]}, setup: prize = roll(9), play: {turns: players}}
    actions: {peek: {in: play, do: reveal prize to me}}
    """)
    monkeypatch.setattr("sys.stdin", io.StringIO("peek\n"))
    assert "Pass the keyboard to p2" in cli("play", "demo", "--seat", "all")[1]


def test_a_total_over_a_secret_list_is_concealed(make):
    game = make("""
    components:
      Good: {fields: {worth: int}, items: {ore: {worth: 3}}}
      Player: {fields: {orders: {type: list of Good, visible: owner}}}
    phases: {main: {turns: players}}
    actions: {order: {in: main, do: "me.orders = [ore]"}}
    layout: {totals: {worth: [orders]}}
    """)
    state = play(game.start(1), "p1 order")
    totals = [Scenery(game).scene(state, seat)["players"][0]["entries"][-1] for seat in (0, 1)]
    assert [(each["value"], each["is_concealed"]) for each in totals] == [(3, False), (None, True)]


def test_a_record_has_the_secret_arguments_and_replays(game, cli, tmp_path):
    assert cli("run", "demo", "--seed", 1, "--record", "game.json")[0] == 0
    moves = json.loads((tmp_path / "game.json").read_text())["moves"]
    assert len(moves) == 6
    assert not any("?" in move["text"] for move in moves)
    assert cli("replay", "game.json")[0] == 0


def drawn(game, state, seat):
    (board,) = Scenery(game).scene(state, seat)["boards"]
    held = {
        space["name"]: [each["label"] for each in (*space["entries"], *space["markers"])]
        for space in board["spaces"]
    }
    return {name: labels for name, labels in held.items() if labels}


def test_secrets_on_a_board_are_drawn_for_their_owner_alone(game):
    state = play(game.start(1), "p1 claim a1 true", "p2 hide ore b2 b1 c2")
    assert drawn(game, state, 0) == {"a1": ["keeper", "mined"]}
    assert drawn(game, state, None) == {"a1": ["keeper"]}
    assert drawn(game, state, 1) == {
        "a1": ["keeper"],
        "b1": ["p2 route"],
        "b2": ["p2"],
        "c2": ["p2 route"],
    }


PROBING = """
components:
  Player:
    fields:
      code: {type: 0..3, visible: owner}
      hint: {type: int, visible: "players if is_open else [owner]"}
      hits: int
  Table: {fields: {is_open: bool}}
phases:
  main: {turns: players, repeat: 3}
actions:
  set: {in: main, args: {n: 0..3}, if: n != me.code, do: me.code = n}
  mark: {in: main, do: me.hint += 1}
  probe: {in: main, args: {n: 0..3}, do: "me.hits += (me + 1).code == n"}
  unveil: {in: main, do: is_open = true}
"""


def test_a_move_that_may_have_told_a_secret_value_stands(make):
    game = make(PROBING)
    for move, undoable in ("set 2", 1), ("mark", 1), ("probe 0", 0), ("probe 1", 0), ("unveil", 0):
        sitting = Sitting(game, 1)
        sitting.move(0, move)
        assert sitting.undoable(0) == undoable, move


GUESSING = """
components:
  Card: {fields: {rank: int}, items: [{name: "c{rank}", rank: 1..6}]}
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      role: {type: slot of Card, visible: owner}
      row: {type: pile of Card, visible: top}
      hits: int
phases:
  main: {steps: [deal, play]}
  deal: |
    move c1 to p1.hand
    move [c2, c3] to p2.hand
    move c4 to p2.role
    move c5 to p2.row
  play: {turns: players, repeat: 2}
actions:
  name: {in: play, do: "me.hits += c6 in p2.hand"}
  ask: {in: play, do: "me.hits += count(p2.hand where it.rank == 6)"}
  accuse: {in: play, do: "me.hits += p2.role == c6"}
  locate: {in: play, do: "me.hits += owner_of(c6) == p2"}
  measure: {in: play, do: "me.hits += count(p2.hand)"}
  recall: {in: play, do: "me.hits += sum(card.rank for card in p2.row)"}
  boast: {in: play, if: c6 not in me.hand, do: "me.hits += first(me.hand).rank"}
"""


def test_a_move_that_tested_unseen_pieces_stands(make):
    game, standing = make(GUESSING), ["name", "ask", "accuse", "locate"]
    for move in *standing, "measure", "recall", "boast":
        sitting = Sitting(game, 1)
        sitting.move(0, move)
        assert sitting.undoable(0) == (move not in standing), move


TELLING = """
components:
  Good: {items: [wood, ore]}
  Card:
    fields: {rank: int}
    items: [{name: "c{rank}", rank: 1..6}]
  Player:
    fields:
      row: {type: pile of Card, visible: others}
      hand: {type: zone of Card, visible: owner}
      stock: {type: int by Good, visible: owner}
phases:
  main: {steps: [deal, play]}
  deal: |
    move [c3, c2, c1] to p2.row
    move [c4, c5] to p2.hand
    p2.stock[ore] = 2
  play: {turns: players}
actions:
  ask:
    in: play
    args: {rival: Player, n: 2..2}
    do: |
      reveal (card.rank != n for card in rival.row)
      reveal (card.rank > 3 * n for card in rival.row)
      reveal (card.rank % n == 0 for card in rival.hand) to me
      reveal rival.stock to me
      reveal first(rival.hand) to me
"""


def test_what_is_revealed_reads_as_sentences(make):
    assert play(make(TELLING).start(1), "p1 ask p2 2").log(0)[-5:] == [
        "card.rank != 2 holds for the 1st and 3rd of 3 in p2.row",
        "card.rank > 3 * 2 holds for none of 3 in p2.row",
        "p1 is told that card.rank % 2 == 0 holds for 1 of 2 in p2.hand",
        "p1 is told that p2.stock is wood 0, ore 2",
        "p1 is shown p2's c4",
    ]


def test_a_secret_roll_is_told_with_its_key_and_only_to_those_who_know_its_holder(make):
    state = make("""
    components:
      Good: {items: [wood, ore]}
      Card: {items: [ace, two], fields: {power: {type: int, visible: p1}}}
      Player:
        fields:
          hand: {type: zone of Card, visible: owner}
          stock: {type: int by Good, visible: owner}
    phases:
      main: |
        move ace to p1.hand
        move two to p2.hand
        for good in Good: p1.stock[good] = 3 + roll(1)
        for card in Card: card.power = roll(1)
    """).start(1)
    assert [line for line in state.log(0) if "roll" in line] == [
        "A roll for p1's stock of wood gives 4",
        "A roll for p1's stock of ore gives 4",
        "A roll for ace's power gives 1",
    ]


def test_a_log_says_what_a_blind_pick_turned_out_to_be():
    state = playspec.load(ROOT / "examples" / "signal-fires").start(1)
    second = state.view(1)["fields"]["p1.hand"][1]
    assert play(state, "p1 burn ?2").log(0)[-3:-1] == ["p1 burn ?2", f"burnt gets {second}"]
