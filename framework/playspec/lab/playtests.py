"""The three playtests: of one set of rules, of a change, and of a range of values."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from playspec.engine.blueprint import as_code
from playspec.engine.game import Game, blueprint_of, checked_game
from playspec.engine.reflexes import Profile
from playspec.engine.series import new_series
from playspec.errors import UsageError
from playspec.extras import missing, require_extra
from playspec.lab.runs import STATISTICS, Run
from playspec.lab.series import simulate_series
from playspec.lab.sessions import Session
from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.simulation.results_file import RowWriter, is_json_lines
from playspec.lab.statistics.conclusions import conclude_simulation, reach_of_wins
from playspec.lab.statistics.summary import Figures

MOST_POINTS = 100


def simulate(
    game: Game,
    games: int | None = None,
    *,
    seed: int | None = None,
    bots: str | Sequence[str] = "random",
    reflexes: Profile | Sequence[Profile] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    report: str | Path | None = None,
    progress: Callable[[int], object] | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    forecast: Callable[[int, float], object] | None = None,
    series: int | None = None,
    until: int | None = None,
) -> dict[str, Any]:
    """Plays many games, and gives what `playspec simulate --json` prints.

    Game i depends only on the seed and i, so `jobs` and `scheduler` change no result. `progress`
    is called with each further number of games done, and `forecast` once with the games and the
    seconds to expect. With `precision`, in percentage points of wins, or `minutes`, it plays until
    either is reached, and `games` is only a limit. With `series`, a number of games, or `until`, a
    total, `games` counts whole series.

    A game that faults does not raise: see `faulted` and `faults`. Without
    the `lab` extra, the intervals, details and findings are None.
    """
    pacing = progress, precision, minutes, forecast
    run = Run(games, seed, bots, reflexes, jobs, scheduler, out, report, *pacing)
    if empty := new_series(checked_game(game), series, until):
        return simulate_series(run, game, empty)
    return _playtest(run, [checked_game(game)], [{}], reach_of_wins, conclude_simulation)


def compare(
    base: Game,
    changed: Game,
    games: int | None = None,
    *,
    seed: int | None = None,
    bots: str | Sequence[str] = "random",
    reflexes: Profile | Sequence[Profile] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    report: str | Path | None = None,
    progress: Callable[[int], object] | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    forecast: Callable[[int, float], object] | None = None,
) -> dict[str, Any]:
    """Plays both games from the same seeds, and gives what `playspec compare --json` prints."""
    require_extra("lab", "A comparison", *STATISTICS)
    from playspec.lab.statistics.differences import conclude_comparison, reach_of_changes

    pacing = progress, precision, minutes, forecast
    run = Run(games, seed, bots, reflexes, jobs, scheduler, out, report, *pacing)
    labels = [{"side": "base"}, {"side": "changed"}]
    variants = [checked_game(base), checked_game(changed)]
    return _playtest(run, variants, labels, reach_of_changes, conclude_comparison)


def sweep(
    game: Game,
    vary: Mapping[str, Iterable[object]],
    games: int | None = None,
    *,
    seed: int | None = None,
    bots: str | Sequence[str] = "random",
    reflexes: Profile | Sequence[Profile] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    report: str | Path | None = None,
    progress: Callable[[int], object] | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    forecast: Callable[[int, float], object] | None = None,
) -> dict[str, Any]:
    """Plays the same seeds for each value of one parameter, or each pair of values of two.

    `players` may be varied too. Gives what `playspec sweep --json` prints.
    """
    require_extra("lab", "A sweep", *STATISTICS)
    from playspec.lab.statistics.differences import conclude_sweep, reach_of_changes

    pacing = progress, precision, minutes, forecast
    run = Run(games, seed, bots, reflexes, jobs, scheduler, out, report, *pacing)
    points = _points(vary)
    labels = [{f"vary_{name}": value for name, value in point.items()} for point in points]
    variants = [varied(checked_game(game), point) for point in points]
    return _playtest(run, variants, labels, reach_of_changes, partial(conclude_sweep, points))


def _playtest(
    run: Run,
    variants: Sequence[Game],
    labels: Sequence[Mapping[str, object]],
    reach: Callable[[Experiment, Harvest], float],
    conclude: Callable[[Experiment, Harvest], Figures],
) -> Figures:
    setups = [*map(run.setup, variants)]
    writer = RowWriter(setups, labels, as_json=is_json_lines(Path(run.out))) if run.out else None

    def study(session: Session) -> Figures:
        follows = conclude is conclude_simulation
        experiment = Experiment(setups, session.seed, not missing(*STATISTICS), writer, follows)
        return conclude(experiment, session.play(experiment, partial(reach, experiment)))

    return run.carry_out(setups, study)


def _points(vary: Mapping[str, Iterable[object]]) -> list[dict[str, int | str]]:
    if not isinstance(vary, Mapping):
        raise UsageError(f"Give what to vary as a mapping of names to values, not {vary!r}.")
    values = {name: values_of(name, given, MOST_POINTS) for name, given in vary.items()}
    if len(values) not in (1, 2):
        raise UsageError(f"A sweep varies one parameter or two, not {len(values)}.")
    if math.prod(map(len, values.values())) > MOST_POINTS:
        raise UsageError(f"A sweep has at most {MOST_POINTS} points. Take larger steps.")
    return [dict(zip(values, each, strict=True)) for each in itertools.product(*values.values())]


def values_of(name: str, given: Iterable[object], most: int) -> list[int | str]:
    """Whole numbers, or else code. If there are too many, it gives one more than the most."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise UsageError(f"Give a list or a range of values for {name}, not {given!r}.")
    codes = (as_code(each).strip() for each in itertools.islice(given, most + 1))
    values = [int(code) if re.fullmatch(r"-?[0-9]{1,18}", code) else code for code in codes]
    if not values:
        raise UsageError(f"There are no values for {name}.")
    return values if len(values) > most else list(dict.fromkeys(values))


def varied(game: Game, point: Mapping[str, int | str]) -> Game:
    blueprint, settings = blueprint_of(game), dict(point)
    if "players" in settings:
        blueprint = replace(blueprint, players=settings.pop("players"))  # type: ignore[arg-type]
    codes = {name: str(value) for name, value in settings.items()}
    return Game(replace(blueprint, parameters={**blueprint.parameters, **codes}))
