"""The tables of a comparison, a sweep and a tuning."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.lab.reporting.sections import Section
from playspec.lab.simulation.setups import Measure
from playspec.lab.statistics import formatting
from playspec.lab.statistics.summary import Figures

_MOST_TRIALS = 10
_SWEPT = {
    "wins": "Wins by seat",
    "bot_wins": "Wins by bot",
    "no_winner": "Games with no winner",
    "length": "Length",
    "score": "Scores by seat",
    "bot_score": "Scores by bot",
    "metric": "Metrics",
}
_COMPARED = {
    "Wins": ("wins", "place_wins", "bot_wins", "no_winner"),
    "Length and endings": ("length", "ending"),
    "Scores": ("score", "bot_score", "line"),
    "Metrics": ("metric",),
    "Actions, triggers, and items held at the end": formatting.HOLDER_TOPICS,
}


def of_tuning(results: Figures) -> Iterator[Section]:
    played = sorted((t for t in results["trials"] if not t["problem"]), key=lambda t: t["loss"])
    refused = [each for each in results["trials"] if each["problem"]]
    rows = [[*map(str, t["values"].values()), f"{t['loss'] ** 0.5:.1f}"] for t in played]
    note = f"The best of {len(played)} that were played. A distance of 1 is near enough."
    header = [*map(formatting.in_words, results["values"]), "Distance from the aims"]
    yield Section("Values that were tried", header, rows[:_MOST_TRIALS], note)
    rows = [[formatting.point(each["values"]), each["problem"]] for each in refused]
    yield Section("Values that cannot be played", ["Not playable", "Why"], rows[:_MOST_TRIALS])
    for each in of_comparison(results) if results["games"] else ():
        yield each._replace(is_detail=each.title not in ("Wins", "Length and endings"))


def of_comparison(results: Figures) -> Iterator[Section]:
    for title, topics in _COMPARED.items():
        differences = [each for each in results["differences"] if each["topic"] in topics]
        rows = [
            [
                each["text"],
                *(formatting.level(each["topic"], each[side]) for side in ("base", "changed")),
                formatting.change(each),
            ]
            for each in differences
        ]
        yield Section(
            title, [title, "Base", "Changed", "Difference"], rows, "", "changes", differences
        )
    rows = []
    for side, other in (("base", "changed"), ("changed", "base")):
        known = _levels(results[other])
        rows += [
            [formatting.label(measure), side, formatting.mean(level)]
            for measure, level in _levels(results[side]).items()
            if measure not in known and measure.topic not in formatting.SHARE_TOPICS
        ]
    yield Section("On one side only", ["On one side only", "Side", "Each game"], rows)


def _levels(summary: Figures) -> dict[Measure, Figures]:
    """Each figure of one setup, by what it measures."""
    if not summary["games"]:
        return {}
    seats, bots = summary["seats"], summary["bots"]
    levels = {Measure("wins", each["name"]): each["win_rate"] for each in seats}
    levels |= {Measure("bot_wins", each["name"]): each["win_rate"] for each in bots}
    if len(seats) > 1:
        levels[Measure("no_winner", "")] = summary["no_winner_rate"]
    levels |= {Measure("length", key): summary[key] for key in ("moves", "time") if summary[key]}
    levels |= {Measure("score", each["name"]): each["score"] for each in seats}
    levels |= {Measure("bot_score", each["name"]): each["score"] for each in bots}
    for topic in ("line", "metric"):
        levels |= {Measure(topic, name): each for name, each in summary[f"{topic}s"].items()}
    for topic in formatting.HOLDER_TOPICS:
        levels |= {Measure(topic, each["name"]): each["times"] for each in summary[f"{topic}s"]}
    return levels


def of_sweep(results: Figures) -> Iterator[Section]:
    points = [(each["values"], _levels(each)) for each in results["points"]]
    measures = list(dict.fromkeys(measure for _, levels in points for measure in levels))
    for topic, title in _SWEPT.items():
        shown = [measure for measure in measures if measure.topic == topic]
        rates = (levels[each] for _, levels in points for each in shown if each in levels)
        if topic == "no_winner" and not any(each["count"] for each in rates):
            continue
        text = formatting.rate if topic in formatting.SHARE_TOPICS else formatting.mean
        for start in range(0, len(shown), 3):  # as many as fit across a terminal
            columns = shown[start : start + 3]
            rows = [
                [
                    *map(str, values.values()),
                    *(text(levels[each]) if each in levels else "" for each in columns),
                ]
                for values, levels in points
            ]
            labels = [formatting.label(each) for each in columns]
            header, name = [*results["vary"], *labels], title + ", continued" * bool(start)
            yield Section(name, header, rows, "", "trends", (points, columns))
