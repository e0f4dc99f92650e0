"""What the expert knows of one game, in the form in which it plays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from scipy import sparse

from playspec.bots.expert.terms import Terms
from playspec.bots.expert.value import WIDTH, Inputs, Value
from playspec.engine.features.planner import Aim, Network, Planner
from playspec.engine.features.survey import Survey
from playspec.engine.game import Game, model_of

# It plans turns by its value; or searches a tree, whose leaves get that value or a playout.
Style: TypeAlias = Literal["planning", "guided search", "search"]

WORK_A_SECOND = 3 * 10**9  # roughly, on one core
_FOR_POINTS, _FOR_WINNING = 0.25, 0.1
_FOR_ITSELF = 0.5  # of the points, among several rivals: harming one mostly helps the others


class Knowledge:
    def __init__(self, game: Game, survey: Survey) -> None:
        self.game, self.planner, self.survey = game, Planner(game, survey), survey
        self.terms = Terms(self.planner.columns, self.planner.sides)
        self._has_points = bool(model_of(game).with_role("line"))
        self.has_rivals = len(self.planner.sides[0]) < game.players
        self.style: Style = "planning"
        self.spread = survey.spread  # of the scores, as it plays
        self.stake = 0.0  # the points that a loss wipes out, where there are no rivals
        self.turn_effort = self.turn_work = survey.move_work
        self.work = self.games = 0  # of its training
        self.strength = ""  # empty until its training is complete
        self.most_moves = 10 * survey.moves + 1000  # after which a game of its own is given up
        self.adopt(Value.blank(len(self.terms.names)))

    @property
    def is_complete(self) -> bool:
        return bool(self.strength)

    @cached_property
    def expansion(self) -> Inputs:
        return sparse.vstack(self.terms.matrices, "csr")

    @property
    def emphasis(self) -> tuple[float, float]:
        """How much the lead counts, and the outcome. With no rivals, the lead is the score."""
        if not self._has_points:
            return 0, 1
        return _FOR_POINTS, _FOR_WINNING + _FOR_POINTS * self.stake / self.spread * (
            not self.has_rivals
        )

    def become(self, other: Knowledge) -> None:
        """Of a copy that has learned apart."""
        vars(self).update(vars(other))

    def adopt_by_name(self, terms: Sequence[str], value: Value) -> None:
        """Of other terms, some of which it may lack."""
        rows, blank = dict(zip(terms, value.weights, strict=True)), np.zeros(WIDTH, np.float32)
        weights = np.array([rows.get(name, blank) for name in self.terms.names])
        self.adopt(replace(value, weights=weights))

    def adopt(self, value: Value) -> None:
        lead, win = self.emphasis
        own = lead * _FOR_ITSELF * (self.game.players > 2 * len(self.planner.sides[0]))
        self.value, self.network = value, self.folded(value, lead - own, own, win)

    def folded(self, value: Value, lead: float, own: float, win: float) -> Network:
        """The terms and that mixture of the outputs, as one row of weights for each column."""
        weights, head = value.mixed(np.array([lead, own, win], np.float32))
        tables = [np.ascontiguousarray(each @ weights) for each in self.terms.matrices]
        return Network(tables, head, Aim((lead + own) / self.spread, lead / self.spread, win))
