"""Which of a game's rules take the time, found by looking in on random games as they run."""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from playspec.engine.execution.faults import location_of
from playspec.engine.game import Game
from playspec.engine.inside import (
    blueprint_of,
    catalog_of,
    description_of,
    new_origin,
    runner_for,
)
from playspec.engine.naming import identity_of
from playspec.engine.playouts import play_games
from playspec.engine.reflexes import Profile

_ENDLESSLY = 2**60  # games
_FEWEST_SAMPLES = 1000
_SAMPLE_SECONDS = 0.0005


def profile(
    game: Game,
    games: int,
    *,
    seed: int | None = None,
    reflexes: Profile | Sequence[Profile] | None = None,
) -> dict[str, Any]:
    """The share of time that each line of the rules takes, slowest first.

    It plays `games` random games, or more if that gives too few samples. A fault is raised.
    """
    origin = new_origin(game, seed, reflexes)
    runner, stop, samples = runner_for(game, "profiled"), threading.Event(), Counter[int]()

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
    return {
        **identity_of(blueprint_of(game)),
        "seed": origin.seed,
        "games": m.game,
        "samples": samples.total(),
        "timings": _by_line(game, samples),
    }


def _by_line(game: Game, samples: Counter[int]) -> list[dict[str, Any]]:
    lines: dict[tuple[str, int], dict[str, Any]] = {}
    for site, times in samples.most_common():
        where = location_of(catalog_of(game), blueprint_of(game).files, site)
        file, line = (where.source.path, where.line) if where else ("", 0)
        text = where.source.text.split("\n")[line - 1].strip() if where else ""
        rule = description_of(game).sites[site].title
        entry = {"file": file, "line": line, "rule": rule, "source": text, "share": 0.0}
        lines.setdefault((file, line), entry)["share"] += times / samples.total()
    return sorted(lines.values(), key=lambda each: -each["share"])
