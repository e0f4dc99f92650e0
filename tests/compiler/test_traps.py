"""Forms that a newcomer writes, which once were refused or gave a surprise."""

from pathlib import Path

import pytest

import playspec
from helpers import evaluate, fields, play
from playspec.authoring.testing.validation import warnings_for
from playspec.engine.blueprint import Blueprint

DUEL = """
components:
  Player: {fields: {is_down: bool, has_passed: bool}}
phases:
  main: {SETTINGS}
effects:
  fell: {args: {victim: Player}, do: victim.is_down = true}
actions:
  shoot: {in: main, args: {rival: players}, do: fell(rival)}
  rest: {in: main, do: me.has_passed = true}
"""


def test_skip_if_is_read_as_each_turn_comes(make):
    game = make(DUEL.replace("SETTINGS", "turns: players, skip_if: me.is_down, repeat: 2"), 3)
    state = play(game.start(1), "p1 shoot p2", "p3 shoot p1", "p3 rest")
    assert state.is_over and warnings_for("demo", Blueprint.find("demo")) == []


@pytest.mark.parametrize(("field", "warnings"), [("is_down", ["stale-turns"]), ("has_passed", [])])
def test_turns_that_another_players_move_can_outdate_draw_a_warning(make, field, warnings):
    make(DUEL.replace("SETTINGS", f"turns: players where not it.{field}"))
    found = warnings_for("demo", Blueprint.find("demo"))
    assert [each.code for each in found] == warnings
    assert all("game.yaml:9:38 may change" in e.message and "'skip_if'" in e.message for e in found)


def test_skip_if_needs_turns(make):
    with pytest.raises(playspec.SpecError, match="'skip_if' needs 'turns'"):
        make(DUEL.replace("SETTINGS", "skip_if: me.is_down"))


@pytest.mark.parametrize("spare", [0, 9])
def test_a_pile_turns_by_as_many_pieces_as_are_moved(make, spare):
    game = make(f"""
    components:
      Pawn: {{items: {{red: 1, tan: 1, jet: 1, spare: {spare}}}}}
      Table: {{fields: {{queue: pile of Pawn}}}}
    phases:
      main: |
        move [red, tan, jet] to back of queue
        move 8 from queue to back of queue
    """)
    assert fields(game.start(1))["queue"] == ["jet", "red", "tan"]


def test_a_record_of_the_first_release_keeps_its_shorter_turn_of_a_pile(cli):
    """That release moved no more pieces than the kind has. It wrote this record."""
    code, printed = cli("replay", Path(__file__).with_name("turned-pile.json"))
    assert (code, printed.splitlines()[-1]) == (0, "The record is verified.")


def test_a_piece_moves_to_one_place_or_another(make):
    game = make("""
    components:
      Card: {fields: {rank: int}, items: [{name: "c{rank}", rank: 1..5}]}
      Table: {fields: {low: zone of Card, high: pile of Card, middle: slot of Card}}
    phases:
      main: |
        for c in Card: move c to back of (low if c.rank < 3 else high if c.rank > 3 else middle)
        shuffle (high if not low else low)
    """)
    assert fields(game.start(1)) == {"low": ["c1", "c2"], "high": ["c4", "c5"], "middle": "c3"}


def test_any_and_all_take_a_collection_for_each_element(make):
    game = make("""
    components: {Cell: {track: 1..4, fields: {is_free: bool}}}
    values:
      hops: {args: {cell: Cell}, is: neighbours(cell) where it.is_free}
    phases: {main: "Cell[0].is_free = true"}
    """)
    asked = [f"{f}(hops(c) for c in Cell[{n}])" for n in (":", "1:2", "2:") for f in ("any", "all")]
    assert evaluate(game, asked) == [True, False, True, True, False, False]


@pytest.mark.parametrize("build", ["checked", "python"])
def test_short_loops_over_lists_that_could_be_long_are_not_taken_for_endless(make, build):
    """Charged for the 400 spaces that each list could hold, this would use up the fuel."""
    game = make(
        """
        components:
          Cell: {grid: {columns: 20, rows: 20}}
          Table: {fields: {route: list of Cell, total: int}}
        phases:
          main: |
            route = [a1]
            repeat 200000: total += sum(c.row for c in route) + sum(c.column for c in route)
        """,
        build=build,
    )
    assert fields(game.start(1))["total"] == 400000


@pytest.mark.parametrize(
    ("turns", "deed", "is_stale"),
    [
        ("players where not it.is_out", "(me + 1).quit()", True),
        ("players where not it.is_out", "me.quit()", False),
        ("players - out", "out += [me + 1]", True),
        ("players where it not in out", "out += [me + 1]", True),
        ("players - out", "out += [me]", False),
        ("out", "out += [me + 1]", False),
    ],
)
def test_turns_are_outdated_by_acting_as_another_or_by_a_list(write, turns, deed, is_stale):
    spec = f"""
    playspec: 1
    name: demo
    players: 3
    components:
      Player: {{fields: {{is_out: bool}}}}
      Table: {{fields: {{out: list of Player}}}}
    phases: {{main: {{turns: {turns}}}}}
    effects: {{quit: me.is_out = true}}
    actions: {{stab: {{in: main, do: "{deed}"}}}}
    """
    write("demo/game.yaml", spec)
    codes = [each.code for each in warnings_for("demo", Blueprint.find("demo"))]
    assert ("stale-turns" in codes) == is_stale
