"""Finds where a game's time goes, by looking in on random games as they run."""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from playspec.compiler.program import faster_forms
from playspec.engine.execution.native_trial import require_native_code
from playspec.engine.game import Game
from playspec.engine.playouts import play_games
from playspec.engine.reflexes import Profile
from playspec.errors import Location

_ENDLESSLY = 2**60  # games
_FEWEST_SAMPLES = 1000
_SAMPLE_SECONDS = 0.0005


class HotSpot(NamedTuple):
    where: Location | None
    rule: str
    samples: int


class FasterForm(NamedTuple):
    where: Location
    advice: str
    samples: int  # on the lines that it would replace


class Samples(NamedTuple):
    seed: int
    games: int
    spots: list[HotSpot]  # the hottest first


def sample_time(
    game: Game, games: int, seed: int | None, reflexes: Profile | Sequence[Profile] | None
) -> Samples:
    """Plays `games` games, or more if that gives too few samples. A fault is raised."""
    require_native_code("A profile")
    origin = game._origin(seed, reflexes)
    runner, stop, samples = game._runner_for("profiled"), threading.Event(), Counter[int]()

    def play() -> None:
        for _ in play_games(runner, range(_ENDLESSLY), origin.seed or 0, origin.reflexes, rows=0):
            if stop.is_set():
                return

    with ThreadPoolExecutor(1) as thread:
        m = thread.submit(lambda: runner.local.context.cells).result()
        m.running, looks = -1, 0
        playing = thread.submit(play)
        try:
            while not playing.done() and (m.game < games or looks < _FEWEST_SAMPLES):
                time.sleep(_SAMPLE_SECONDS)
                looks += m.game > 0
                if (site := m.running) >= 0:
                    samples[site] += 1
        finally:
            stop.set()
        playing.result()
    sites, files = game._catalog.description.sites, game._blueprint.files
    spots = [
        HotSpot(sites[n].span.location(files), sites[n].title, k) for n, k in samples.most_common()
    ]
    return Samples(origin.seed or 0, m.game, spots)


def find_faster_forms(game: Game, spots: Sequence[HotSpot]) -> list[FasterForm]:
    """The hottest first."""
    plan, by_line = game._blueprint, Counter[tuple[str, int]]()
    for spot in spots:
        by_line[_line_of(spot.where)] += spot.samples
    found = [
        FasterForm(where, text, sum(by_line[line] for line in set(map(_line_of, code))))
        for where, text, code in faster_forms(plan.spec, game.players, plan.settings, plan.plugins)
    ]
    return sorted(found, key=lambda each: -each.samples)


def _line_of(where: Location | None) -> tuple[str, int]:
    return (where.source.path, where.line) if where else ("", 0)
