"""A round robin's table of match-ups, and the entrants' ratings."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from scipy import special

from playspec.engine.game import blueprint_of
from playspec.engine.naming import identity_of
from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.simulation.setups import Measure, Setup
from playspec.lab.simulation.sums import Sums
from playspec.lab.statistics import formatting, intervals
from playspec.lab.statistics.context import context_of
from playspec.lab.statistics.findings import Claim, conclude
from playspec.lab.statistics.openings import matchup
from playspec.lab.statistics.summary import Figures, deviation, reach_of, troubles

_AVERAGE, _ELO = 1500, 400 / math.log(10)
_CLASS = _ELO * math.log(3)  # the gap at which the better wins three games in four
_NEWTON_STEPS = 50


class Standings:
    def __init__(
        self,
        plain: Setup,
        topic: str,
        seatings: list[list[str]],
        experiment: Experiment,
        harvest: Harvest,
    ) -> None:
        self._plain, self._topic, self._experiment = plain, topic, experiment
        self._deals, self._played = harvest.deals, [*zip(seatings, harvest.sums, strict=True)]
        self._names = [*dict.fromkeys(name for each in seatings for name in each)]
        self._matchups = [] if plain.is_cooperative else [*self._pairs()]

    def _pairs(self) -> Iterator[Figures]:
        """Where both have winners, as in teams that are dealt, the larger share of seats counts."""
        records: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for seating, sums in self._played:
            record = records[tuple(sorted({*seating}, key=self._names.index))]
            for (_, mask), games in sums.outcomes.items():
                winners = Counter(name for seat, name in enumerate(seating) if mask >> seat & 1)
                (low, _), (high, name) = sorted(
                    (winners[n] / seating.count(n), n) for n in {*seating}
                )
                record[name if high > low else ""] += games
        for (name, rival), record in records.items():
            if record:
                yield matchup(name, rival, record[name], record[""], record[rival])

    @property
    def reach(self) -> float:
        return reach_of(self._matchups or (each["win_rate"] for each in self._alone()))

    def _alone(self) -> Iterator[Figures]:
        for (name, *_), sums in (each for each in self._played if each[1].games):
            games, (total, squares, low, high) = sums.games, sums.spreads[Measure("score", "p1")]
            wins = sum(times for (_, mask), times in sums.outcomes.items() if mask)
            rate, sd = intervals.rate(wins, games), deviation(total, squares, games)
            score = intervals.mean(total / games, sd, games, (low, high))
            yield {"name": name, "rating": None, "win_rate": rate, "score": score}

    def _rated(self) -> Iterator[Figures]:
        """By Bradley and Terry's model. Each pair gets one draw more, so that no gap is endless."""
        size = len(self._names)
        points = (1 - np.eye(size)) / 2
        for each in self._matchups:
            one, other = self._names.index(each["name"]), self._names.index(each["rival"])
            points[one, other] += each["wins"] + each["draws"] / 2
            points[other, one] += each["losses"] + each["draws"] / 2
        games, strengths = points + points.T, np.zeros(size)
        for _ in range(_NEWTON_STEPS):
            chances = special.expit(strengths[:, None] - strengths)
            weights = games * chances * chances.T
            covariance = np.linalg.pinv(np.diag(weights.sum(1)) - weights, 1e-12, hermitian=True)
            strengths += (covariance @ (points - games * chances).sum(1)).clip(-1, 1)
        ratings = _AVERAGE + _ELO * (strengths - strengths.mean())
        reaches = _ELO * special.ndtri(1 - intervals.ALPHA / 2) * np.sqrt(covariance.diagonal())
        for name, mean, reach in zip(self._names, ratings.tolist(), reaches.tolist(), strict=True):
            rating = {"mean": mean, "interval": [mean - reach, mean + reach]}
            rating |= dict.fromkeys(["sd", "min", "max"])
            yield {"name": name, "rating": rating, "win_rate": None, "score": None}

    def figures(self) -> Figures:
        setups, total = self._experiment.setups, Sums()
        for _, sums in self._played:
            total.add(sums)
        entrants = [*(self._alone() if self._plain.is_cooperative else self._rated())]
        entrants = entrants if total.games else []
        entrants.sort(key=lambda each: -(each["rating"] or each["score"])["mean"])
        seatings = [
            {"entrants": seating, "lineup": setup.lineup, "games": sums.games, **troubles(sums)}
            for (seating, sums), setup in zip(self._played, setups, strict=True)
        ]
        return {
            **identity_of(blueprint_of(self._plain.game)),
            **context_of(self._plain),
            "topic": self._topic,
            "seed": self._experiment.seed,
            "games": self._deals,
            "faulted": troubles(total)["faulted"],
            "seatings": seatings,
            "entrants": entrants,
            "matchups": self._matchups,
            "summary": [*self._headlines(entrants)] if total.games else [],
            **conclude([*self._claims()], setups),
        }

    def _headlines(self, entrants: list[Figures]) -> Iterator[str]:
        best, worst = entrants[0], entrants[-1]
        if not best["rating"]:
            scores = (f"{e['name']} scores {formatting.mean(e['score'])}" for e in (best, worst))
            yield f"The best and the worst: {', and '.join(scores)}."
            return
        gap = best["rating"]["mean"] - worst["rating"]["mean"]
        yield (
            f"The {self._topic} {best['name']} is rated {gap:.0f} above {worst['name']}, so it "
            f"would win {special.expit(gap / _ELO):.0%} between them."
        )
        if self._topic == "bot":
            yield (
                f"Skill spans {gap / _CLASS:.1f} classes here, where each class beats the next "
                "three games in four."
            )

    def _claims(self) -> Iterator[Claim]:
        games = {seating[0]: sums.games for seating, sums in self._played}
        for one, other in combinations(self._alone() if self._plain.is_cooperative else (), 2):
            worse, better = sorted((one, other), key=lambda each: each["score"]["mean"])
            if better["score"]["interval"] and worse["score"]["interval"]:
                gap = better["score"]["mean"] - worse["score"]["mean"]
                errors = (e["score"]["sd"] / math.sqrt(games[e["name"]]) for e in (one, other))
                freedom = min(games[one["name"]], games[other["name"]]) - 1
                p = intervals.p_of_gap(gap, math.hypot(*errors), freedom)
                scores = " against ".join(formatting.mean(e["score"]) for e in (better, worse))
                text = f"The {self._topic} {better['name']} outscores {worse['name']}: {scores}."
                name = f"{one['name']} v {other['name']}"
                yield Claim("matchup", name, p, gap, text)
        for each in self._matchups:
            wins, losses = each["wins"], each["losses"]
            better = each if wins >= losses else formatting.turned(each)
            text = (
                f"The {self._topic} {better['name']} beats {better['rival']}: "
                f"{formatting.rate(better)}, with a draw as half."
            )
            p, name = (
                intervals.p_of_count(wins, wins + losses, 0.5),
                f"{each['name']} v {each['rival']}",
            )
            yield Claim("matchup", name, p, better["interval"][0], text)
