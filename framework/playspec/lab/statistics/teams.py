"""How the teams fared, and what a fair share of wins is where they win together."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from playspec.engine.game import model_of
from playspec.lab.simulation.setups import Setup
from playspec.lab.simulation.sums import Sums

Chances: TypeAlias = Counter[float]  # how many games gave each chance of a win


class Tallied(NamedTuple):
    """Games that went alike."""

    teams: dict[str, int]  # each one's seats as a mask, by its name
    rotation: int
    won: int  # how many of the teams did
    winners: int
    games: int


class Teams:
    def __init__(self, setup: Setup, sums: Sums) -> None:
        model, self._seats = model_of(setup.game), setup.seats
        self._kind = model.kinds.get(model.scoring.team_kind)
        self.are_fixed = bool(model.scoring.fixed_teams)
        self.tallied = []
        for (keys, rotation, winners), games in sorted(sums.lineups.items()):
            teams = self._named(keys)
            won = sum(bool(mask & winners) for mask in teams.values())
            self.tallied.append(Tallied(teams, rotation, won, winners, games))

    def _named(self, keys: tuple[int, ...]) -> dict[str, int]:
        """By its item, or else by its seats."""
        members: dict[int, list[int]] = defaultdict(list)
        for seat, key in enumerate(keys):
            members[key].append(seat)
        return {
            self._kind.items[key].label
            if self._kind and key >= 0
            else " + ".join(self._seats[seat] for seat in seats): sum(1 << seat for seat in seats)
            for key, seats in members.items()
        }

    @property
    def shared_wins(self) -> int:
        return sum(each.games for each in self.tallied if each.won > 1)

    def records(self) -> dict[str, tuple[int, Chances]]:
        """For each team: its wins, and its chances if winning teams were drawn by lot."""
        wins, chances = Counter[str](), defaultdict[str, Chances](Counter)
        for each in self.tallied:
            for name, mask in each.teams.items():
                wins[name] += each.games * bool(mask & each.winners)
                chances[name][each.won / len(each.teams)] += each.games
        return {name: (wins[name], chances[name]) for name in sorted(chances)}

    def chances(self, seats_in: Callable[[int], int]) -> Chances:
        """That some seats would win, if winning teams were drawn by lot.

        `seats_in` gives their mask in a rotation.
        """
        chances: Chances = Counter()
        for each in self.tallied:
            others = sum(not mask & seats_in(each.rotation) for mask in each.teams.values())
            chances[_by_lot(len(each.teams), others, each.won)] += each.games
        return chances


def chances_by_lot(winners: Iterable[tuple[int, int]], players: int, seats: int) -> Chances:
    """That so many seats would include a winner. `winners` has each mask with its games."""
    chances: Chances = Counter()
    for mask, games in winners:
        chances[_by_lot(players, players - seats, mask.bit_count())] += games
    return chances


def fair_share(chances: Chances) -> float:
    return math.fsum(chance * games for chance, games in chances.items()) / chances.total()


def _by_lot(entrants: int, others: int, drawn: int) -> float:
    return 1 - math.comb(others, drawn) / math.comb(entrants, drawn)
