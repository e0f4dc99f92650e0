"""Turns a batch's rows into sums, with numpy."""

from __future__ import annotations

from functools import cached_property
from operator import mul
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from playspec.engine.tally import MOVES, SCORES, WINNERS
from playspec.lab.simulation.batches import Batch
from playspec.lab.simulation.setups import Measure
from playspec.lab.simulation.sums import Holders, Spread, Sums

Numbers: TypeAlias = NDArray[Any]  # the last axis always runs over games

_NEVER = 2**40


class Measured:
    def __init__(self, batch: Batch) -> None:
        self._batch, self._setup = batch, batch.setup
        setup, players, games = batch.setup, batch.setup.players, len(batch.finished)
        table = np.frombuffer(batch.rows, np.int64).reshape(games, setup.width).T.copy()
        self._table, self.scores = table, table[SCORES : SCORES + players]
        self._lines = table[setup.lines_at : setup.rules_at].reshape(
            len(setup.lines), players, games
        )
        self._rules = table[setup.rules_at : setup.items_at].reshape(
            len(setup.rules), players + 1, games
        )
        self._items = table[setup.items_at : setup.began_at].reshape(
            len(setup.items), players, games
        )
        self._seats = np.arange(players)[:, None]
        self.won = table[WINNERS] >> self._seats & 1

    @cached_property
    def numbers(self) -> Numbers:
        batch = self._batch
        if batch.faults:
            return np.array(batch.finished, np.int64)
        return np.arange(batch.numbers.start, batch.numbers.stop)

    def _seats_of(self, bot: str) -> Numbers:
        masks = np.array([self._setup.seats_of(bot, n) for n in range(self._setup.rotations)])
        seats: Numbers = masks[self.numbers % len(masks)] >> self._seats & 1
        return seats

    @property
    def moves(self) -> Numbers:
        moves: Numbers = self._table[MOVES]
        return moves

    @property
    def sides(self) -> Numbers:
        """Each seat's team, or else the seat itself."""
        teams = self._table[self._setup.teams_at :]
        return teams if len(teams) else np.broadcast_to(self._seats, self.won.shape)

    @cached_property
    def _opening(self) -> tuple[Numbers, Numbers]:
        """The seat at each place of the opening order, and whether the game has such an order.

        A seat that never moved alone comes last, clockwise from the first.
        """
        setup = self._setup
        began = self._table[setup.began_at : setup.teams_at]
        has_order: Any = began.any(0) & (setup.players > 1 and not setup.is_real_time)
        if not began.all():
            began = np.where(began, began, _NEVER)
            began += (self._seats - began.argmin(0)) % setup.players * (began == _NEVER)
        return began.argsort(0), has_order

    @cached_property
    def _won_by_place(self) -> Numbers:
        seats, has_order = self._opening
        won: Numbers = (self._table[WINNERS] >> seats & 1) * has_order
        return won

    @cached_property
    def _series(self) -> dict[Measure, Numbers]:
        """A line, and a bot's score, are added up over their seats."""
        setup = self._setup
        series = {measure: self._table[column] for measure, column in setup.columns.items()}
        for bot in setup.rivals:
            series[Measure("bot_score", bot)] = (self.scores * self._seats_of(bot)).sum(0)
        for name, points in zip(setup.lines, self._lines, strict=True):
            series[Measure("line", name)] = points.sum(0)
        series.update(zip(setup.rules, self._rules.sum(1), strict=True))
        series.update(zip(setup.items, self._items.sum(1), strict=True))
        return series

    @cached_property
    def _events(self) -> dict[Measure, Numbers]:
        """1 for each game in which it happened."""
        setup, sites = self._setup, self._table[self._setup.ending_at]
        events = {Measure("wins", seat): self.won[n] for n, seat in enumerate(setup.seats)}
        for place, won in enumerate(self._won_by_place, 1):
            events[Measure("place_wins", str(place))] = won
        for bot in setup.rivals:
            events[Measure("bot_wins", bot)] = (self.won & self._seats_of(bot)).max(0)
        if setup.players > 1:
            events[Measure("no_winner", "")] = 1 - self.won.max(0)
        for site in _counted(sites):
            ending = Measure("ending", setup.ending(site))
            events[ending] = events.get(ending, 0) + (sites == site).astype(np.int64)
        return events

    def sums(self) -> Sums:
        setup, table, sums = self._setup, self._table, Sums(len(self._batch.finished))
        if not sums.games:
            return sums
        sums.spreads = _spreads(self._series)
        turns = self.numbers % setup.rotations << setup.players if setup.rivals else 0
        for key, times in _counted(table[WINNERS] + turns).items():
            sums.outcomes[divmod(key, 1 << setup.players)] = times
        for site, times in _counted(table[setup.ending_at]).items():
            sums.endings[setup.ending(site)] += times
        sums.lengths.update(_counted(table[MOVES]))
        seats, has_order = self._opening
        sums.winning_places.update(_counted((self._won_by_place << self._seats).sum(0)[has_order]))
        for key, times in _counted(
            (seats * setup.players + self._seats)[:, has_order].ravel()
        ).items():
            sums.placings[divmod(key, setup.players)] = times
        for measures, counts in (setup.rules, self._rules[:, 1:]), (setup.items, self._items):
            found = holder_sums(counts != 0, self.won, self.scores)
            for measure, each in zip(measures, found, strict=True):
                games = int(np.count_nonzero(self._series[measure]))
                sums.holders[measure] = each._replace(games=games)
        return sums

    def less(self, base: Measured) -> Sums:
        """The differences, game by game, over the games that both sides finished."""
        mine: Any = slice(None)
        theirs: Any = slice(None)
        if self._batch.faults or base._batch.faults:
            _, mine, theirs = np.intersect1d(self.numbers, base.numbers, return_indices=True)
        if not (games := len(self.numbers[mine])):
            return Sums()
        after, before = self._series | self._events, base._series | base._events
        differences = {
            measure: (after[measure][mine] if measure in after else 0)
            - (before[measure][theirs] if measure in before else 0)
            for measure in before | after
            if measure.topic == "ending" or (measure in before and measure in after)
        }
        sums = Sums(games, _spreads(differences))
        sums.changed.update({key: int(np.count_nonzero(each)) for key, each in differences.items()})
        sums.baselines.update({key: int(values[theirs].sum()) for key, values in before.items()})
        return sums


def holder_sums(holds: Numbers, won: Numbers, scores: Numbers) -> list[Holders]:
    """`holds` says for each thing, seat and game whether the seat had it."""
    if not len(holds):
        return []
    players, winners = len(won), won.sum(0)
    seats = holds.sum(1, dtype=np.int8).astype(np.int64)
    wins = (holds & (won != 0)).sum(1, dtype=np.int8).astype(np.int64)
    score = np.einsum("msg,sg->mg", holds, scores)
    games = [int(np.count_nonzero(each)) for each in seats]
    columns = (
        games,
        games,
        seats.sum(1).tolist(),
        _products(seats, seats),
        wins.sum(1).tolist(),
        _products(wins, wins),
        _products(wins, seats),
        score.sum(1).tolist(),
        _squares(score, np.abs(score).max(1).tolist()),
        _products(score, seats),
        (seats @ winners).tolist(),
        ((seats * (players - seats)) @ (winners * (players - winners))).tolist(),
    )
    return [*map(Holders, *columns)]


def _counted(values: Numbers) -> dict[int, int]:
    times = np.bincount(values)
    (seen,) = times.nonzero()
    return dict(zip(seen.tolist(), times[seen].tolist(), strict=True))


def _spreads(series: dict[Measure, Any]) -> dict[Measure, Spread]:
    table = np.array(list(series.values()))
    lowest, highest = table.min(1).tolist(), table.max(1).tolist()
    peaks = [max(-low, high) for low, high in zip(lowest, highest, strict=True)]
    spreads = map(Spread, table.sum(1).tolist(), _squares(table, peaks), lowest, highest)
    return dict(zip(series, spreads, strict=True))


def _products(left: Numbers, right: Numbers) -> list[int]:
    products: list[int] = np.einsum("mg,mg->m", left, right).tolist()
    return products


def _squares(table: Numbers, peaks: list[int]) -> list[int]:
    """Python adds up the rows whose squares might not fit in 64 bits."""
    squares = _products(table, table)
    for row, peak in enumerate(peaks):
        if peak * peak * table.shape[1] >= 2**63:
            values = table[row].tolist()
            squares[row] = sum(map(mul, values, values))
    return squares
