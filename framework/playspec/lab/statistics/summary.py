"""One setup's sums as JSON-ready figures. Intervals and details are there if SciPy is."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from playspec.engine.game import blueprint_of
from playspec.engine.naming import identity_of
from playspec.lab.simulation.setups import Measure, Setup
from playspec.lab.simulation.sums import Holders, Sums
from playspec.lab.statistics.context import endings_in_words
from playspec.lab.statistics.teams import Chances, Teams, chances_by_lot, fair_share

Figures = dict[str, Any]

_MOST_BARS = 40
_OUTCOMES = ["seats", "teams", "bots", "no_winner_rate", "shared_win_rate", "moves", "time"]
_OUTCOMES += ["moves_histogram", "metrics", "endings"]
_DETAILS = ["places", "lines", "actions", "triggers", "items"]
_NO_SPREAD = dict.fromkeys(["sd", "min", "max"])


def seats_behind(measure: Measure, setup: Setup) -> int:
    """How many seats a measure was added up over, where it is reported for one seat."""
    if measure.topic == "bot_score":
        return setup.lineup.count(measure.name)
    return setup.players if measure.topic == "line" else 1


def deviation(total: int, squares: int, games: int) -> float:
    return math.sqrt((games * squares - total**2) / max(games * (games - 1), 1))


def troubles(sums: Sums) -> Figures:
    return {
        "faulted": sum(each["count"] for each in sums.faults.values()),
        "faults": list(sums.faults.values()),
        "imagined_faults": {"count": sums.imagined.count, "first": sums.imagined.first},
        "guessed_decisions": sums.imagined.guesses,
    }


def reach_of(figures: Iterable[Figures]) -> float:
    """Half of the widest interval."""
    return max((each["interval"][1] - each["interval"][0] for each in figures), default=0.0) / 2


class Summary:
    def __init__(self, setup: Setup, sums: Sums, *, is_detailed: bool) -> None:
        self._setup, self._sums, self._is_detailed = setup, sums, is_detailed
        self._teams = Teams(setup, sums)
        self.chances: dict[tuple[str, str], Chances] = {}  # of each seat, team, bot and place

    def figures(self, seed: int) -> Figures:
        """Every key is always there. What cannot be worked out is None."""
        setup, sums = self._setup, self._sums
        figures: Figures = {
            **identity_of(blueprint_of(setup.game)),
            "lineup": setup.lineup,
            "cooperative": setup.is_cooperative
            and all(mask.bit_count() in (0, setup.players) for _, mask in sums.outcomes),
            "reflexes": [each.figures for each in setup.reflexes] if setup.is_timed else None,
            "seed": seed,
            "games": sums.games,
            **troubles(sums),
            **dict.fromkeys(_OUTCOMES + _DETAILS),
        }
        if sums.games:
            figures |= self._outcomes() | (self._details() if self._is_detailed else {})
        return figures

    def _outcomes(self) -> Figures:
        setup, sums = self._setup, self._sums
        endings = sorted(sums.endings.items(), key=lambda each: (-each[1], each[0]))
        in_words = endings_in_words(setup)
        return {
            "seats": [self._seat(seat) for seat in range(setup.players)],
            "teams": [self._team(name, *record) for name, record in self._teams.records().items()],
            "bots": [self._bot(name) for name in setup.rivals],
            "no_winner_rate": self._rate_of(lambda _, winners: not winners),
            "shared_win_rate": self._rate(self._teams.shared_wins)
            if sums.lineups
            else self._rate_of(lambda _, winners: winners.bit_count() > 1),
            "moves": self._mean("length", "moves"),
            "time": self._mean("length", "time") if setup.is_timed else None,
            "moves_histogram": _histogram(sums.lengths),
            "metrics": {name: self._mean("metric", name) for name in setup.metrics},
            "endings": [
                {"name": name, "text": in_words.get(name, name), "rate": self._rate(games)}
                for name, games in endings
            ],
        }

    def _seat(self, seat: int) -> Figures:
        name = self._setup.seats[seat]
        return {
            "seat": seat,
            "name": name,
            "win_rate": self._rate_of(lambda _, winners: winners >> seat & 1),
            "fair_share": self._fair_share("seats", name, lambda _: 1 << seat),
            "score": self._mean("score", name),
            "moves": self._mean("moves", name),
        }

    def _bot(self, name: str) -> Figures:
        """A bot wins a game if any of its seats does."""
        setup = self._setup
        return {
            "name": name,
            "win_rate": self._rate_of(lambda turn, winners: winners & setup.seats_of(name, turn)),
            "fair_share": self._fair_share("bots", name, partial(setup.seats_of, name)),
            "score": self._mean("bot_score", name) if self._is_detailed else None,
        }

    def _team(self, name: str, wins: int, chances: Chances) -> Figures:
        """Its win rate is over the games in which there was such a team."""
        self.chances["teams", name] = chances
        return {
            "name": name,
            "games": chances.total(),
            "win_rate": self._rate(wins, chances.total()),
            "fair_share": fair_share(chances),
        }

    def _fair_share(self, group: str, name: str, seats_in: Callable[[int], int]) -> float:
        """How often some seats would include a winner, if the winners were drawn by lot.

        `seats_in` gives their mask in a rotation of the bots.
        """
        winners = ((mask, games) for (_, mask), games in self._sums.outcomes.items())
        self.chances[group, name] = (
            self._teams.chances(seats_in)
            if self._teams.are_fixed
            else chances_by_lot(winners, self._setup.players, seats_in(0).bit_count())
        )
        return fair_share(self.chances[group, name])

    def _places(self) -> Iterator[Figures]:
        winners, players = self._sums.winning_places, self._setup.players
        for place in range(players if winners else 0):
            name, wins = str(place + 1), sum(n for mask, n in winners.items() if mask >> place & 1)
            chances = self.chances["places", name] = chances_by_lot(winners.items(), players, 1)
            rate = self._rate(wins, winners.total())
            yield {"name": name, "win_rate": rate, "fair_share": fair_share(chances)}

    def _details(self) -> Figures:
        details: Figures = {"lines": {name: self._mean("line", name) for name in self._setup.lines}}
        details |= {"places": [*self._places()], "actions": [], "triggers": [], "items": []}
        for measure, holders in self._sums.holders.items():
            details[f"{measure.topic}s"].append(
                {
                    "name": measure.name,
                    "rate": self._rate(holders.games),
                    "times": self._mean(*measure),
                    "holders": fortunes(holders) if holders.seats else None,
                }
            )
        return details

    def _rate_of(self, holds: Callable[[int, int], object]) -> Figures:
        """`holds` is given a rotation of the bots, and a mask of winners."""
        outcomes = self._sums.outcomes.items()
        return self._rate(sum(times for outcome, times in outcomes if holds(*outcome)))

    def _rate(self, count: int, among: int | None = None) -> Figures:
        games, interval = among or self._sums.games, None
        if self._is_detailed:
            from playspec.lab.statistics import intervals

            interval = intervals.of_share(count, games)
        return {"count": count, "share": count / games, "interval": interval}

    def _mean(self, topic: str, name: str) -> Figures:
        measure, games = Measure(topic, name), self._sums.games
        spread, seats = self._sums.spreads[measure], seats_behind(measure, self._setup)
        mean = spread.total / (games * seats)
        sd = deviation(spread.total, spread.squares, games) / seats
        figures: Figures = {"mean": mean, "interval": None, **_NO_SPREAD}
        if seats == 1:  # the spread of an average over seats is not the spread of one seat
            figures |= {"sd": sd, "min": spread.lowest, "max": spread.highest}
        if self._is_detailed:
            from playspec.lab.statistics import intervals

            figures["interval"] = intervals.of_mean(mean, sd / math.sqrt(games), games)
        return figures


def fortunes(h: Holders) -> Figures:
    from playspec.lab.statistics import intervals

    seats = h.seats, h.seats_squared
    share, score, games = h.wins / h.seats, h.score / h.seats, h.games_held
    share_error = intervals.ratio_error(h.wins, h.wins_squared, h.wins_by_seats, *seats)
    score_error = intervals.ratio_error(h.score, h.score_squared, h.score_by_seats, *seats)
    score_error *= math.sqrt(games / max(games - 1, 1))
    return {
        "count": h.seats,
        "win_rate": {
            "count": h.wins,
            "share": share,
            "interval": intervals.of_clustered_share(share, share_error, h.seats, games),
        },
        "score": {
            "mean": score,
            "interval": intervals.of_mean(score, score_error, games),
            **_NO_SPREAD,
        },
    }


def _histogram(lengths: Counter[int]) -> Figures:
    """The games in each band of `step` lengths, from the shortest."""
    first = min(lengths)
    step = (max(lengths) - first) // _MOST_BARS + 1
    games = [0] * ((max(lengths) - first) // step + 1)
    for moves, times in lengths.items():
        games[(moves - first) // step] += times
    return {"first": first, "step": step, "counts": games}
