"""What several test files share."""

import itertools
import re
from dataclasses import replace
from pathlib import Path

import pytest

import playspec
from playspec.engine.game import Game
from playspec.engine.observation import Observation
from playspec.spec.nodes import Text

ROOT = Path(__file__).parent.parent
BUILDS = ("checked", "fast", "python")


def play(state, *moves):
    """Makes moves written as in a scenario, with the seat first."""
    for move in moves:
        name, _, text = move.partition(" ")
        seat = int(name[1:]) - 1
        state.apply(state.parse(text, seat), seat)
    return state


def moves_in(log):
    """The lines that are moves, for a game in which no move is named like a verb of the story."""
    return [
        line for line in log if re.match(r"p\d+ (?!gets|takes|gains|pays|loses|moves|puts)", line)
    ]


def legal(state, seat=None):
    return [state.describe(action) for action in state.legal_actions(seat)]


def mostly_soak(cases, one_in):
    """The others are left to `make soak`."""
    marks = ([pytest.mark.soak] * bool(n % one_in) for n in itertools.count())
    return [pytest.param(each, marks=mark) for each, mark in zip(cases, marks, strict=False)]


def fields(state, seat=None):
    """The fields as a seat sees them; with no seat, as they really are."""
    if seat is not None:
        return state.view(seat)["fields"]
    return Observation.of_everything(state).values()


def finish(state, seed=0):
    bot = playspec.bot("random", seed=seed)
    while not state.is_over:
        state.apply(bot.choose(state.seat(state.player)))
    return state


def evaluate(game, expressions, build="checked"):
    """Each expression's value at the game's first decision, or the text of its fault."""
    probes = [Text.given(each, "expression") for each in expressions]
    probed = Game(replace(game._blueprint, probes=probes), build)
    state, catalog = probed.start(seed=0), probed._catalog
    values = []
    for number, export in enumerate(catalog.description.exports):
        if export.role == "expectation":
            try:
                raw = state._runner.evaluate(state._data, number, 1, None)
                values.append(catalog.plain(export.result, raw))
            except playspec.Fault as fault:
                values.append(str(fault))
    return values
