"""What a change does to a game: the differences between setups that played the same deals."""

from __future__ import annotations

import math
from collections.abc import Iterator

from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.simulation.setups import Measure
from playspec.lab.statistics import formatting, intervals
from playspec.lab.statistics.context import context_of, endings_in_words
from playspec.lab.statistics.findings import Claim, conclude
from playspec.lab.statistics.summary import Figures, Summary, deviation, reach_of, seats_behind

_TOPICS = [
    "wins",
    "place_wins",
    "bot_wins",
    "no_winner",
    "length",
    "ending",
    "score",
    "bot_score",
    "line",
]
_TOPICS += ["metric", "action", "trigger", "item"]


def _summaries(experiment: Experiment, harvest: Harvest) -> list[Figures]:
    return [
        Summary(setup, sums, is_detailed=True).figures(experiment.seed)
        for setup, sums in zip(experiment.setups, harvest.sums, strict=True)
    ]


def conclude_comparison(experiment: Experiment, harvest: Harvest) -> Figures:
    base, changed = _summaries(experiment, harvest)
    differences = list(_differences(experiment, harvest, 1))
    return {
        "base": base,
        "changed": changed,
        "seed": experiment.seed,
        "games": harvest.differences[0].games,
        "faulted": base["faulted"] + changed["faulted"],
        "differences": differences,
        "unchanged": not any(harvest.differences[0].changed.values()),
        **context_of(experiment.setups[1], experiment.setups[0]),
        **conclude([_claim(each, "With the change") for each in differences], experiment.setups),
    }


def reach_of_changes(experiment: Experiment, harvest: Harvest) -> float:
    """Of the widest interval of a change in wins."""
    found = (_differences(experiment, harvest, n) for n in range(1, len(experiment.setups)))
    return reach_of(d for each in found for d in each if d["topic"].endswith("wins"))


def conclude_sweep(
    points: list[dict[str, int | str]], experiment: Experiment, harvest: Harvest
) -> Figures:
    summaries, claims = _summaries(experiment, harvest), []
    for index, (point, summary) in enumerate(zip(points, summaries, strict=True)):
        differences = list(_differences(experiment, harvest, index)) if index else []
        summary |= {"values": point, "differences": differences}
        lead = f"Between {formatting.point(points[0])} and {formatting.point(point)}"
        claims += [_claim(each, lead) for each in differences]
    return {
        "vary": list(points[0]),
        "points": summaries,
        "seed": experiment.seed,
        "games": harvest.deals,
        "faulted": sum(each["faulted"] for each in summaries),
        **context_of(experiment.setups[0], leaving_out=points[0]),
        **conclude(claims, experiment.setups),
    }


def _differences(experiment: Experiment, harvest: Harvest, index: int) -> Iterator[Figures]:
    """From the first setup to this one, for all that both have."""
    base, setup = experiment.setups[0], experiment.setups[index]
    paired = harvest.differences[index - 1]
    measures = [each for each in paired.spreads if each.topic in _TOPICS]
    if harvest.sums[0].is_order_fixed and harvest.sums[index].is_order_fixed:
        measures = [each for each in measures if each.topic != "place_wins"]
    endings = endings_in_words(base) | endings_in_words(setup)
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
            "text": formatting.label(_as_told(measure, endings)),
            "base": before / (games * seats),
            "changed": (before + total) / (games * seats),
            "mean": mean,
            "interval": interval,
            "p": intervals.p_of_differences(total, squares, paired.changed[measure]),
        }


def _as_told(measure: Measure, endings: dict[str, str]) -> Measure:
    is_ending = measure.topic == "ending"
    return measure._replace(name=endings.get(measure.name, measure.name)) if is_ending else measure


def _claim(difference: Figures, lead: str) -> Claim:
    topic, name, mean = difference["topic"], difference["name"], difference["mean"]
    what = formatting.phrase(Measure(topic, difference["text"] if topic == "ending" else name))
    before, after = (formatting.level(topic, difference[side]) for side in ("base", "changed"))
    text = (
        f"{lead}, {what} {'rises' if mean > 0 else 'falls'} "
        f"from {before} to {after}: {formatting.change(difference)}."
    )
    size = abs(mean) / (1 if topic in formatting.SHARE_TOPICS else abs(difference["base"]) + 1)
    return Claim(topic, name, difference["p"], size / (1 + size) - _TOPICS.index(topic), text)
