"""`tune`, as far as it needs no SciPy."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from playspec.engine.game import Game, checked_game
from playspec.engine.reflexes import Profile
from playspec.errors import UsageError
from playspec.extras import require_extra
from playspec.lab.playtests import values_of
from playspec.lab.runs import STATISTICS, Run, checked_count
from playspec.lab.tuning.aims import read_aims

_MOST_VALUES, _MOST_FIGURES, _MOST_TRIES = 100_000, 30, 10_000


def tune(
    game: Game,
    vary: Mapping[str, Iterable[object]],
    aims: Iterable[str],
    games: int = 1000,
    *,
    tries: int = 30,
    seed: int | None = None,
    bots: str | Sequence[str] = "random",
    reflexes: Profile | Sequence[Profile] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    report: str | Path | None = None,
    progress: Callable[[int], object] | None = None,
    minutes: float | None = None,
    forecast: Callable[[int, float], object] | None = None,
) -> dict[str, Any]:
    """The values that best meet aims such as "fair" and "moves=60", as `playspec tune --json`.

    Each of up to `tries` settings plays `games` games. `out` is the mod that it writes.
    """
    require_extra("lab", "Tuning", *STATISTICS)
    from playspec.lab.tuning.stages import Tuning

    games, pacing = checked_count(games, "games", 10**15), (progress, None, minutes, forecast)
    run = Run(games, seed, bots, reflexes, jobs, scheduler, out, report, *pacing)
    if not isinstance(vary, Mapping) or not 1 <= len(vary) <= _MOST_FIGURES:
        raise UsageError(f"Give from 1 to {_MOST_FIGURES} figures to vary, each with its values.")
    ranges = {name: values_of(name, given, _MOST_VALUES) for name, given in vary.items()}
    if any(len(each) > _MOST_VALUES for each in ranges.values()):
        raise UsageError(f"A figure takes at most {_MOST_VALUES:,} values. Take larger steps.")
    name = Path(out).name if out else "tuned.yaml"
    if not (found := re.fullmatch(r"([^\s.]+)\.yaml", name)):
        raise UsageError(f"A mod's file is named like tuned.yaml, with no space, and not '{name}'.")
    setup, tries = run.setup(checked_game(game)), checked_count(tries, "tries", _MOST_TRIES)
    wanted = read_aims(aims, setup)
    return run.carry_out(
        [setup], lambda session: Tuning(run, game, ranges, wanted, tries, session).results(found[1])
    )
