"""`bounds` takes checks out of every build, so it is held against the values that play reaches."""

import itertools
import operator
from types import SimpleNamespace

import pytest

import playspec
from fuzz.observing import OUT_OF_BOUNDS
from fuzz.programs import write_program
from fuzz.sets import write_sets
from fuzz.trial import observed, try_game
from games.playthroughs import GAMES, SPECS
from helpers import mostly_soak
from playspec.compiler.bounds import Bounds
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.engine.blueprint import Blueprint
from playspec.engine.internals import runner_for
from playspec.engine.playouts import BRIEF_ROWS, play_games
from playspec.engine.reflexes import read_reflexes


def play_observed(blueprint, games):
    game = observed(blueprint, "checked")
    runner, reflexes = runner_for(game, "checked"), read_reflexes(None, game.players)
    return [
        n for rows in play_games(runner, range(games), 1, reflexes, rows=BRIEF_ROWS) for n in rows
    ]


@pytest.mark.parametrize("name", mostly_soak(GAMES, 4))
def test_a_shipped_game_stays_within_its_bounds(name):
    assert play_observed(Blueprint.find(SPECS / name), games=40)


@pytest.mark.parametrize("seed", mostly_soak(range(100, 105), 2))
@pytest.mark.parametrize("writer", [write_program, write_sets])
def test_a_generated_game_stays_within_its_bounds(writer, seed):
    assert try_game({"game.yaml": writer(seed)}, seed, ("checked", "observed")) != "refused"


TALLY = """
playspec: 1
name: tally
players: 1
components:
  Cell: {track: 1..9, fields: {lit: bool}}
  Table: {fields: {n: int, few: 0..3 = 3, seen: list of int}}
phases:
  main: |
    n = roll(6) + few
    for cell in Cell: cell.lit = true
    n = count(Cell where it.lit)
    n = sum(x * x for x in 1..few)
    seen = [n, n] + [few]
"""


@pytest.mark.parametrize(
    ("part", "wrong", "complaint"),
    [
        ("interval", ops.ROLL, "value 6"),
        ("interval", ops.ADD, "value 9"),
        ("interval", ops.COUNT, "value 9"),
        ("interval", t.Iteration.MAP, "value 9"),
        ("length", ops.RANGE, "length 3"),
        ("length", ops.CONCAT, "length 3"),
        ("length", t.Iteration.WHERE, "length 9"),
    ],
    ids=str,
)
def test_a_bound_that_is_too_tight_by_one_is_noticed(write, monkeypatch, part, wrong, complaint):
    path, right = write("tally/game.yaml", TALLY), getattr(Bounds, part)
    assert play_observed(Blueprint.find(path), games=40)

    def tightened(bounds, expr):
        bound = right(bounds, expr)
        if getattr(expr, "operator", getattr(expr, "name", None)) is not wrong:
            return bound
        return bound - 1 if part == "length" else (bound[0], bound[1] - 1)

    monkeypatch.setattr(Bounds, part, tightened)
    with pytest.raises(
        playspec.Fault, match=f"(?s)The (value|length) \\d {OUT_OF_BOUNDS}"
    ) as fault:
        play_observed(Blueprint.find(path), games=40)
    assert complaint in str(fault.value)


@pytest.mark.parametrize(
    ("entry", "function"),
    [
        (ops.ADD, operator.add),
        (ops.SUBTRACT, operator.sub),
        (ops.MULTIPLY, operator.mul),
        (ops.DIVIDE, operator.floordiv),
        (ops.MODULO, operator.mod),
        (ops.SMALLER, min),
        (ops.LARGER, max),
    ],
    ids=str,
)
def test_arithmetic_on_all_small_intervals_stays_within_its_bounds(entry, function):
    as_given = SimpleNamespace(interval=lambda interval: interval)
    intervals = list(itertools.combinations_with_replacement(range(-4, 5), 2))
    for one, other in itertools.product(intervals, repeat=2):
        low, high = entry.interval(as_given, SimpleNamespace(args=(one, other)))
        for a, b in itertools.product(range(one[0], one[1] + 1), range(other[0], other[1] + 1)):
            if b or entry not in (ops.DIVIDE, ops.MODULO):
                assert low <= function(a, b) <= high, (one, other)
