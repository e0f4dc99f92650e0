"""How the teams fared, and what a fair share of wins is where they win together."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from playspec.engine.game import model_of
from playspec.lab.simulation.setups import Setup
from playspec.lab.simulation.sums import Sums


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
    def largest(self) -> int:
        return max((m.bit_count() for each in self.tallied for m in each.teams.values()), default=1)

    @property
    def shared_wins(self) -> int:
        return sum(each.games for each in self.tallied if each.won > 1)

    def records(self) -> dict[str, tuple[int, int, float]]:
        """For each team: its games, its wins, and its share if winning teams were drawn by lot."""
        games, wins, fair = Counter[str](), Counter[str](), defaultdict[str, float](float)
        for each in self.tallied:
            for name, mask in each.teams.items():
                games[name] += each.games
                wins[name] += each.games * bool(mask & each.winners)
                fair[name] += each.games * each.won / len(each.teams)
        return {name: (n, wins[name], fair[name] / n) for name, n in sorted(games.items())}

    def fair_share(self, seats_in: Callable[[int], int]) -> float:
        """How often some seats would win, if winning teams were drawn by lot.

        `seats_in` gives their mask in a rotation.
        """
        expected = 0.0
        for each in self.tallied:
            others = sum(not mask & seats_in(each.rotation) for mask in each.teams.values())
            missed = math.comb(others, each.won) / math.comb(len(each.teams), each.won)
            expected += each.games * (1 - missed)
        return expected / sum(each.games for each in self.tallied)
