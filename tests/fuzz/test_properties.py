"""A few seeds of each property. tests/fuzz/run.py tries many more."""

from collections import Counter

import pytest

from fuzz.boards import write_boards
from fuzz.mutations import write_mutant
from fuzz.programs import write_program
from fuzz.sets import write_sets
from fuzz.territory import write_territory
from fuzz.trial import EVERY_BUILD, try_game
from fuzz.tricks import write_tricks
from helpers import mostly_soak
from playspec.compiler.lower.moves import picking
from playspec.compiler.lower.sets import words
from playspec.compiler.program import Program


@pytest.mark.parametrize("seed", mostly_soak(range(8), 2))
def test_a_well_typed_game_plays_alike_natively_and_as_python(seed):
    builds = EVERY_BUILD if seed == 0 else EVERY_BUILD[:-1]
    assert try_game({"game.yaml": write_program(seed)}, seed, builds) != "refused"


@pytest.mark.parametrize("seed", mostly_soak(range(8), 2))
def test_bit_sets_and_counted_picks_change_no_game(seed):
    assert try_game({"game.yaml": write_sets(seed)}, seed, EVERY_BUILD) != "refused"


@pytest.mark.parametrize("seed", [5, 8])
def test_tiles_shapes_and_walks_play_alike_in_every_build(seed):
    assert try_game({"game.yaml": write_boards(seed)}, seed) == "played"


@pytest.mark.parametrize("seed", [0, 1, 4, 10])
@pytest.mark.soak
def test_floods_screens_and_marks_change_no_game(seed):
    assert try_game({"game.yaml": write_territory(seed)}, seed, EVERY_BUILD) != "refused"


def test_a_hand_that_is_screened_plays_alike():
    assert try_game({"game.yaml": write_tricks(0)}, 0, EVERY_BUILD) != "refused"


def test_a_game_with_slips_in_its_code_is_refused_at_a_place_or_plays_alike():
    games = [{"game.yaml": write_program(seed, slips=0.03)} for seed in range(10)]
    assert "refused" in [try_game(files, seed) for seed, files in enumerate(games)]


@pytest.mark.soak
def test_a_mutant_is_refused_at_a_place_or_plays_alike():
    outcomes = Counter(try_game(write_mutant(seed, largest=6000), seed) for seed in range(70))
    assert outcomes["refused"] and outcomes["played"]


def test_a_dump_that_goes_wrong_is_noticed(monkeypatch):
    game = "playspec: 1\nname: a\nplayers: 1\ncomponents: {Table: {fields: {n: int}}}\n"
    dump = Program.python
    monkeypatch.setattr(Program, "python", lambda self: dump(self).replace("12345", "54321"))
    with pytest.raises(AssertionError, match="checked and python differ"):
        try_game({"game.yaml": game + "phases: {main: n = 12345}"}, seed=0)


BOARD = """playspec: 1
name: a
players: 1
components: {Cell: {track: 1..9, fields: {lit: bool}}, Table: {fields: {n: int}}}
phases: {main: {repeat: 3}}
actions:
  light: {in: main, args: {cell: Cell where not it.lit}, do: cell.lit = true}
triggers:
  tally: {after: light, do: n += count(Cell where it.lit) * cell.number}
scoring: {lines: {points: n}}
"""


@pytest.mark.parametrize(
    ("owner", "name", "wrong", "complaint"),
    [
        (words.Bits, "count", lambda self: 1, "checked and plain differ"),
        (picking, "_one", lambda *_: 0, "Playouts differ"),
    ],
)
def test_a_shortcut_that_goes_wrong_is_noticed(
    monkeypatch, tmp_path, owner, name, wrong, complaint
):
    monkeypatch.setenv("PLAYSPEC_CACHE", str(tmp_path))
    monkeypatch.setattr(owner, name, wrong)
    with pytest.raises(AssertionError, match=complaint):
        try_game({"game.yaml": BOARD}, 0, EVERY_BUILD)
