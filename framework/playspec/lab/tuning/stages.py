"""A search on one set of deals, a play-off on a second, and the confirmation on a third."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping, Sequence
from functools import partial

from playspec.engine.game import Game, model_of
from playspec.engine.playouts import game_seed
from playspec.errors import SpecError, UsageError
from playspec.lab.playtests import varied
from playspec.lab.runs import Run
from playspec.lab.sessions import Session
from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.statistics import formatting
from playspec.lab.statistics.differences import conclude_comparison
from playspec.lab.statistics.summary import Figures, Summary
from playspec.lab.tuning.aims import Aim
from playspec.lab.tuning.knobs import as_mod, knob_named
from playspec.lab.tuning.search import Point, search

_FINALISTS, _MORE_GAMES = 4, 3  # times the games of a try, in the play-off and the confirmation
_FOR_THE_SEARCH = 0.6  # of the time
_CHANGE = 0.3  # the loss of moving a figure across its whole range, which breaks near ties
_UNPLAYABLE = 1e9
_MOST_FAULTS = 0.05  # of its games


class Tuning:
    def __init__(
        self,
        run: Run,
        game: Game,
        ranges: Mapping[str, Sequence[int | str]],
        aims: Sequence[Aim],
        tries: int,
        session: Session,
    ) -> None:
        self._run, self._game, self._ranges, self._aims = run, game, ranges, aims
        self._tries, self._session, self._games = tries, session, run.pacing.games
        self._sizes = [len(each) for each in ranges.values()]
        self._now = {name: knob_named(model_of(game), name).now for name in ranges}
        self._start = tuple(_nearest(ranges[name], now) for name, now in self._now.items())
        self._trials, self._began = dict[Point, Figures](), time.perf_counter()
        self._plays = min(tries, math.prod(self._sizes)) + (_FINALISTS + 2) * _MORE_GAMES
        self._forecast, session.forecast = session.forecast, None
        session.expected, self._later_games = self._games * self._plays, self._games

    def _values(self, point: Point) -> dict[str, int | str]:
        return {
            name: each[at] for (name, each), at in zip(self._ranges.items(), point, strict=True)
        }

    def _time_used(self) -> float:
        used = (time.perf_counter() - self._began) / self._run.pacing.seconds
        return 1 if self._session.is_stopped else used / _FOR_THE_SEARCH

    def _play(self, games: Sequence[Game], stage: int, deals: int) -> tuple[Experiment, Harvest]:
        seed = game_seed(self._session.seed, stage)
        experiment = Experiment([*map(self._run.setup, games)], seed, is_detailed=True)
        total = experiment.nothing_yet()
        for each in self._session.gather(experiment, range(deals), by_the_clock=False):
            total.add(each)
        return experiment, total

    def _loss(self, point: Point, stage: int = 0) -> float:
        values, began = self._values(point), time.perf_counter()
        trial = self._trials.setdefault(point, {"values": values, "loss": None, "problem": None})
        try:
            game = varied(self._game, values)
        except SpecError as error:
            trial["problem"] = error.problems[0].message
            return _UNPLAYABLE
        experiment, total = self._play([game], stage, self._later_games if stage else self._games)
        if self._session.is_stopped:
            return _UNPLAYABLE
        summary = Summary(experiment.setups[0], total.sums[0], is_detailed=True).figures(0)
        if summary["faulted"] > _MOST_FAULTS * total.deals:
            trial["problem"] = summary["faults"][0]["message"].partition("\n")[0]
            return _UNPLAYABLE
        if self._forecast and len(self._trials) > 1:  # by which it has had to compile
            seconds = min((time.perf_counter() - began) * self._plays, self._run.pacing.seconds)
            self._forecast(self._games * (self._plays - _MORE_GAMES), seconds)
            self._forecast = None
        moved = (abs(a - b) / n for a, b, n in zip(point, self._start, self._sizes, strict=True))
        trial["loss"] = sum(aim.loss(summary) for aim in self._aims)
        return float(trial["loss"] + _CHANGE * sum(moved))

    def results(self, mod_name: str) -> Figures:
        losses = search(self._sizes, self._start, self._loss, self._tries, self._time_used)
        ranked = sorted((p for p in losses if losses[p] < _UNPLAYABLE), key=losses.__getitem__)
        if not ranked:
            if self._session.is_stopped:
                raise KeyboardInterrupt
            raise UsageError(
                f"None of these values can be played: {self._trials[self._start]['problem']}"
            )
        spent = time.perf_counter() - self._began
        tries_left = min((self._run.pacing.seconds - spent) * len(losses) / spent, 10**6)
        share = min(tries_left / (_FINALISTS + 2), _MORE_GAMES)
        self._later_games = max(int(self._games * share), self._games // 2, 1)
        finalists = ranked[: _FINALISTS if share >= 1 else 1]
        best = min(finalists, key=partial(self._loss, stage=1)) if finalists[1:] else ranked[0]
        values = self._values(best := ranked[0] if self._session.is_stopped else best)
        games = self._game, varied(self._game, values)
        results = conclude_comparison(*self._play(games, 2, self._later_games))
        aims = [
            {"aim": aim.text}
            | {
                s: aim.outcome(results[s]) if results["games"] else None
                for s in ("base", "changed")
            }
            for aim in self._aims
        ]
        text = f"Tuned for {', '.join(aim.text for aim in self._aims)}."
        self._session.write(mod := as_mod(self._game, values, mod_name, text))
        summary = [f"The best values found: {formatting.point(values)}.", *map(_verdict, aims)]
        trials = [
            each for each in self._trials.values() if each["problem"] or each["loss"] is not None
        ]
        tuned = {"values": values, "aims": aims, "trials": trials, "mod": mod, "summary": summary}
        return results | tuned | {"seed": self._session.seed}


def _verdict(aim: Figures) -> str:
    if not (after := aim["changed"]):
        return f"The aim {aim['aim']} has not been confirmed."
    verdict = "is met" if after["met"] else "is missed"
    before = aim["base"]["text"]
    return f"The aim {aim['aim']} {verdict} on fresh deals: {after['text']}. Before: {before}."


def _nearest(values: Sequence[int | str], now: str | None) -> int:
    if now and now.removeprefix("-").isdecimal() and all(isinstance(n, int) for n in values):
        return min(range(len(values)), key=lambda at: abs(int(values[at]) - int(now)))
    return next((at for at, each in enumerate(values) if str(each) == now), len(values) // 2)
