"""All that a run remembers. The sums are whole numbers, so they come out the same however the
games are split up, and their size does not depend on how many games there are."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from operator import add, mul
from typing import Any, NamedTuple, TypeAlias, TypeVar

from playspec.bots.registry import ImaginedFaults
from playspec.engine.playouts import game_seed
from playspec.engine.tally import MOVES, WINNERS
from playspec.lab.simulation.batches import Batch
from playspec.lab.simulation.setups import Measure

K = TypeVar("K")

_SEEDS_KEPT = 10  # for each cause of a fault
_PLACE = re.compile(r".*?:\d+:\d+")


class Spread(NamedTuple):
    total: int
    squares: int
    lowest: int
    highest: int

    def joined(self, other: Spread) -> Spread:
        ends = min(self.lowest, other.lowest), max(self.highest, other.highest)
        return Spread(self.total + other.total, self.squares + other.squares, *ends)


class Holders(NamedTuple):
    """Sums over games, about the seats that hold an item or use a rule at least once."""

    games: int  # in which it appears, with or without a seat
    games_held: int
    seats: int
    seats_squared: int
    wins: int
    wins_squared: int
    wins_by_seats: int
    score: int
    score_squared: int
    score_by_seats: int
    seats_by_winners: int  # over the number of players, the wins that chance would give them
    chance_spread: int  # holders * others * winners * losers, for the variance of those wins


Key: TypeAlias = tuple[str | int, ...]  # what it is about, and then which one


def _add_holders(mine: dict[K, Holders], theirs: dict[K, Holders]) -> None:
    for key, holders in theirs.items():
        so_far = mine.get(key)
        mine[key] = Holders(*map(add, so_far, holders)) if so_far else holders


@dataclass
class Followed:
    """Of the games that were followed move by move."""

    games: int = 0
    winners: Counter[int] = field(default_factory=Counter)  # by their mask
    holders: dict[Key, Holders] = field(default_factory=dict)
    counts: Counter[Key] = field(default_factory=Counter)

    def add(self, other: Followed) -> None:
        self.games += other.games
        self.winners.update(other.winners)
        self.counts.update(other.counts)
        _add_holders(self.holders, other.holders)


@dataclass
class Sums:
    games: int = 0
    spreads: dict[Measure, Spread] = field(default_factory=dict)
    holders: dict[Measure, Holders] = field(default_factory=dict)
    outcomes: Counter[tuple[int, int]] = field(default_factory=Counter)  # by rotation and winners
    # With teams: by each seat's team as the rules number it, the rotation and the winners.
    lineups: Counter[tuple[tuple[int, ...], int, int]] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    faults: dict[str, dict[str, Any]] = field(default_factory=dict)  # by cause
    imagined: ImaginedFaults = field(default_factory=ImaginedFaults)
    baselines: Counter[Measure] = field(default_factory=Counter)  # what differences are from
    changed: Counter[Measure] = field(default_factory=Counter)  # the games with a difference
    # In the games that have an opening order: who won, as a mask of places; and by seat and place.
    winning_places: Counter[int] = field(default_factory=Counter)
    placings: Counter[tuple[int, int]] = field(default_factory=Counter)
    followed: Followed = field(default_factory=Followed)

    def add(self, other: Sums) -> None:
        self.games += other.games
        for measure, spread in other.spreads.items():
            known = self.spreads.get(measure)
            self.spreads[measure] = known.joined(spread) if known else spread
        _add_holders(self.holders, other.holders)
        self.followed.add(other.followed)
        self.changed.update(other.changed)
        self.winning_places.update(other.winning_places)
        self.placings.update(other.placings)
        self.outcomes.update(other.outcomes)
        self.lineups.update(other.lineups)
        self.endings.update(other.endings)
        self.lengths.update(other.lengths)
        self.baselines.update(other.baselines)
        self.imagined.add(other.imagined)
        for cause, fault in other.faults.items():
            self._add_fault(cause, **fault)

    @property
    def is_order_fixed(self) -> bool:
        """Whether each seat always had the same place, so that places say nothing new."""
        return len(self.placings) == len({seat for seat, _ in self.placings})

    def add_teams(self, batch: Batch) -> None:
        setup = batch.setup
        if columns := [batch.column(at) for at in range(setup.teams_at, setup.width)]:
            turns = (number % setup.rotations for number in batch.finished)
            self.lineups.update(
                zip(zip(*columns, strict=True), turns, batch.column(WINNERS), strict=True)
            )

    def add_faults(self, batch: Batch) -> None:
        self.imagined.add(batch.imagined)
        for number, message in batch.faults.items():
            seed, lineup = game_seed(batch.seed, number), batch.setup.seating(number)
            self.add_fault(message, number, seed, lineup)

    def add_fault(self, message: str, number: int, seed: int, lineup: list[str]) -> None:
        line = message.partition("\n")[0]
        cause = place[0] if (place := _PLACE.match(line)) else re.sub(r"\d+|: .*", "", line)
        self._add_fault(
            cause, message, 1, [{"game_number": number, "seed": seed, "lineup": lineup}]
        )

    def _add_fault(self, cause: str, message: str, count: int, examples: list[object]) -> None:
        known = self.faults.setdefault(cause, {"message": message, "count": 0, "examples": []})
        known["count"] += count
        known["examples"] = (known["examples"] + examples)[:_SEEDS_KEPT]


def plain_sums(batch: Batch) -> Sums:
    """Wins, scores, length and metrics, with no need of numpy."""
    setup, sums = batch.setup, Sums(len(batch.finished))
    if not sums.games:
        return sums
    for measure, index in setup.columns.items():
        values = batch.column(index).tolist()
        squares = sum(map(mul, values, values))
        sums.spreads[measure] = Spread(sum(values), squares, min(values), max(values))
    winners = batch.column(WINNERS)
    if setup.rivals:
        turns = (number % setup.rotations for number in batch.finished)
        sums.outcomes.update(zip(turns, winners, strict=True))
    else:
        sums.outcomes.update({(0, mask): times for mask, times in Counter(winners).items()})
    for site, times in Counter(batch.column(setup.ending_at)).items():
        sums.endings[setup.ending(site)] += times
    sums.lengths.update(batch.column(MOVES))
    return sums
