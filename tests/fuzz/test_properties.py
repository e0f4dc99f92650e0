"""A few seeds of each property. tests/fuzz/run.py tries many more."""

from collections import Counter

import pytest

from fuzz.mutations import write_mutant
from fuzz.programs import write_program
from fuzz.trial import try_game
from playspec.compiler.program import Program


@pytest.mark.parametrize("seed", range(8))
def test_a_well_typed_game_plays_alike_natively_and_as_python(seed):
    builds = ("checked", "python", "fast") if seed == 0 else ("checked", "python")
    assert try_game({"game.yaml": write_program(seed)}, seed, builds) != "refused"


def test_a_game_with_slips_in_its_code_is_refused_at_a_place_or_plays_alike():
    games = [{"game.yaml": write_program(seed, slips=0.03)} for seed in range(10)]
    assert "refused" in [try_game(files, seed) for seed, files in enumerate(games)]


def test_a_mutant_is_refused_at_a_place_or_plays_alike():
    outcomes = Counter(try_game(write_mutant(seed, largest=6000), seed) for seed in range(70))
    assert outcomes["refused"] and outcomes["played"]


def test_a_dump_that_goes_wrong_is_noticed(monkeypatch):
    game = "playspec: 1\nname: a\nplayers: 1\ncomponents: {Table: {fields: {n: int}}}\n"
    dump = Program.python
    monkeypatch.setattr(Program, "python", lambda self: dump(self).replace("12345", "54321"))
    with pytest.raises(AssertionError, match="checked and python differ"):
        try_game({"game.yaml": game + "phases: {main: n = 12345}"}, seed=0)
