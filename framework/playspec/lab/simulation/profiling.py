"""Which of a game's rules take the time, found by looking in on random games as they run."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from playspec.engine.game import Game, blueprint_of
from playspec.engine.naming import identity_of
from playspec.engine.profiler import HotSpot, find_faster_forms, sample_time
from playspec.engine.reflexes import Profile

_LEAST_ADVISED = 0.1  # of the time


def profile(
    game: Game,
    games: int,
    *,
    seed: int | None = None,
    reflexes: Profile | Sequence[Profile] | None = None,
) -> dict[str, Any]:
    """The share of time that each line of the rules takes, slowest first, and faster forms.

    It plays `games` random games, or more if that gives too few samples. A fault is raised.
    """
    samples = sample_time(game, games, seed, reflexes)
    total = sum(spot.samples for spot in samples.spots)
    return {
        **identity_of(blueprint_of(game)),
        "seed": samples.seed,
        "games": samples.games,
        "samples": total,
        "timings": _by_line(samples.spots, total),
        "advice": [
            {"file": where.source.path, "line": where.line, "share": times / total, "text": text}
            for where, text, times in find_faster_forms(game, samples.spots)
            if times and times >= _LEAST_ADVISED * total
        ],
    }


def _by_line(spots: list[HotSpot], total: int) -> list[dict[str, Any]]:
    lines: dict[tuple[str, int], dict[str, Any]] = {}
    for where, rule, times in spots:
        file, line = (where.source.path, where.line) if where else ("", 0)
        text = where.source.text.split("\n")[line - 1].strip() if where else ""
        entry = {"file": file, "line": line, "rule": rule, "source": text, "share": 0.0}
        lines.setdefault((file, line), entry)["share"] += times / total
    return sorted(lines.values(), key=lambda each: -each["share"])
