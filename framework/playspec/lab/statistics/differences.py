"""What a change does to a game: the same deals on each side, and the differences."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Unpack

from playspec.engine.blueprint import as_code
from playspec.engine.game import Game
from playspec.errors import UsageError
from playspec.extras import require_extra
from playspec.lab.runs import STATISTICS, Options, Results, Run
from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.simulation.setups import Measure
from playspec.lab.statistics import formatting
from playspec.lab.statistics.summary import Figures, Summary, deviation, seats_behind

if TYPE_CHECKING:
    from playspec.lab.statistics.findings import Claim

MOST_POINTS = 100

_TOPICS = ["wins", "bot wins", "no winner", "length", "ending", "score", "bot score", "line"]
_TOPICS += ["metric", "action", "trigger", "item"]


def compare(base: Game, changed: Game, games: int = 1000, **options: Unpack[Options]) -> Results:
    """Plays both games from the same seeds, and gives what `playspec compare --json` prints."""
    require_extra("lab", "A comparison", *STATISTICS)
    labels = [{"side": "base"}, {"side": "changed"}]
    return Run(games, **options).carry_out([base, changed], labels, _conclude_comparison)


def sweep(
    game: Game, vary: Mapping[str, Iterable[object]], games: int = 1000, **options: Unpack[Options]
) -> Results:
    """Plays the same seeds for each value of one parameter, or each pair of values of two.

    `players` may be varied too. Gives what `playspec sweep --json` prints.
    """
    require_extra("lab", "A sweep", *STATISTICS)
    run, values = Run(games, **options), {name: _values(name, vary[name]) for name in vary}
    if len(values) not in (1, 2):
        raise UsageError(f"A sweep varies one parameter or two, not {len(values)}.")
    if math.prod(map(len, values.values())) > MOST_POINTS:
        raise UsageError(f"A sweep has at most {MOST_POINTS} points. Take larger steps.")
    points = [dict(zip(values, each, strict=True)) for each in itertools.product(*values.values())]
    labels = [{f"set_{name}": value for name, value in point.items()} for point in points]
    variants = [_varied(game, point) for point in points]
    return run.carry_out(variants, labels, partial(_conclude_sweep, points))


def _values(name: str, given: Iterable[object]) -> list[int | str]:
    """Whole numbers, or else code."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise UsageError(f"Give a list or a range of values for {name}, not {given!r}.")
    codes = (as_code(each).strip() for each in itertools.islice(given, MOST_POINTS + 1))
    values = [int(code) if re.fullmatch(r"-?[0-9]{1,18}", code) else code for code in codes]
    if not values:
        raise UsageError(f"There are no values for {name}.")
    return values if len(values) > MOST_POINTS else list(dict.fromkeys(values))


def _varied(game: Game, point: Mapping[str, int | str]) -> Game:
    blueprint, settings = game._blueprint, dict(point)
    if "players" in settings:
        blueprint = replace(blueprint, players=settings.pop("players"))  # type: ignore[arg-type]
    codes = {name: str(value) for name, value in settings.items()}
    return Game(replace(blueprint, parameters={**blueprint.parameters, **codes}))


def _summaries(experiment: Experiment, harvest: Harvest) -> list[Figures]:
    return [
        Summary(setup, sums, is_detailed=True).figures(experiment.seed)
        for setup, sums in zip(experiment.setups, harvest.sums, strict=True)
    ]


def _conclude_comparison(experiment: Experiment, harvest: Harvest) -> Results:
    from playspec.lab.statistics.findings import conclude

    base, changed = _summaries(experiment, harvest)
    differences = list(_differences(experiment, harvest, 1))
    return {
        "base": base,
        "changed": changed,
        "seed": experiment.seed,
        "games": harvest.differences[0].games,
        "faulted": base["faulted"] + changed["faulted"],
        "differences": differences,
        **conclude([_claim(each, "With the change") for each in differences]),
    }


def _conclude_sweep(
    points: list[dict[str, int | str]], experiment: Experiment, harvest: Harvest
) -> Results:
    from playspec.lab.statistics.findings import conclude

    summaries, claims = _summaries(experiment, harvest), []
    for index, (point, summary) in enumerate(zip(points, summaries, strict=True)):
        differences = list(_differences(experiment, harvest, index)) if index else []
        summary |= {"values": point, "differences": differences}
        lead = f"Between {formatting.point(points[0])} and {formatting.point(point)}"
        claims += [_claim(each, lead) for each in differences]
    claims.sort(key=lambda claim: _TOPICS.index(claim.topic))
    return {
        "vary": list(points[0]),
        "points": summaries,
        "seed": experiment.seed,
        "games": harvest.deals,
        "faulted": sum(each["faulted"] for each in summaries),
        **conclude(claims),
    }


def _differences(experiment: Experiment, harvest: Harvest, index: int) -> Iterator[Figures]:
    """From the first setup to this one, for all that both have."""
    from playspec.lab.statistics import intervals

    base, setup = experiment.setups[0], experiment.setups[index]
    paired = harvest.differences[index - 1]
    measures = [each for each in paired.spreads if each.topic in _TOPICS]
    # Endings are met in an order that depends on the batches.
    measures.sort(key=lambda m: (_TOPICS.index(m.topic), m.name if m.topic == "ending" else ""))
    for measure in measures:
        (total, squares, *_), games = paired.spreads[measure], paired.games
        if (seats := seats_behind(measure, setup)) != seats_behind(measure, base):
            continue
        mean = total / (games * seats)
        interval: list[float] | None
        if measure.topic in formatting.SHARE_TOPICS:
            interval = intervals.of_paired_shares(total, squares, games)
        else:
            error = deviation(total, squares, games) / seats / math.sqrt(games)
            interval = intervals.of_mean(mean, error, games)
        before = paired.baselines[measure]
        yield {
            "topic": measure.topic,
            "name": measure.name,
            "base": before / (games * seats),
            "changed": (before + total) / (games * seats),
            "mean": mean,
            "interval": interval,
            "p": intervals.p_of_differences(total, squares),
        }


def _claim(difference: Figures, lead: str) -> Claim:
    from playspec.lab.statistics.findings import Claim

    topic, name, mean = difference["topic"], difference["name"], difference["mean"]
    before, after = (formatting.level(topic, difference[side]) for side in ("base", "changed"))
    text = (
        f"{lead}, {formatting.phrase(Measure(topic, name))} {'rises' if mean > 0 else 'falls'} "
        f"from {before} to {after}: {formatting.change(difference)}."
    )
    return Claim(topic, name, difference["p"], abs(mean), text)
