"""Results as titled tables, which the terminal and the page both show."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from playspec.lab.simulation.setups import Measure
from playspec.lab.statistics import formatting
from playspec.lab.statistics.summary import Figures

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
    "Wins": ("wins", "bot_wins", "no_winner"),
    "Length and endings": ("length", "ending"),
    "Scores": ("score", "bot_score", "line"),
    "Metrics": ("metric",),
    "Actions, triggers and items": formatting.HOLDER_TOPICS,
}


class Section(NamedTuple):
    """`chart` names the kind of chart that `charts.draw` makes of `data`."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""
    chart: str = ""
    data: Any = None


def sections(results: Figures) -> list[Section]:
    if not results["games"]:
        return []
    make = _of_comparison if "base" in results else _of_sweep if "points" in results else _of_run
    return [each for each in make(results) if each.rows]


def _spread(figures: Figures, unit: int = 1) -> list[str]:
    low, high = (f"{figures[end] / unit:,.0f}" for end in ("min", "max"))
    return [formatting.mean(figures, unit), f"{figures['sd'] / unit:,.2f}", f"{low} to {high}"]


def _of_run(results: Figures) -> Iterator[Section]:
    seats, bots, rate = results["seats"], results["bots"], formatting.rate
    rows = [
        [
            each["name"],
            f"{each['win_rate']['count']:,}",
            rate(each["win_rate"]),
            *_spread(each["score"]),
            f"{each['moves']['mean']:,.1f}",
        ]
        for each in seats
    ]
    note = f"Games with no winner: {rate(results['no_winner_rate'])}."
    if len(seats) > 1:
        note += f" Shared wins: {rate(results['shared_win_rate'])}."
    header = ["Seat", "Wins", "Share", "Mean score", "SD", "Range", "Moves"]
    teams = results["teams"]
    by_team = [
        [t["name"], f"{t['games']:,}", f"{t['win_rate']['count']:,}", rate(t["win_rate"])]
        for t in teams
    ]
    yield Section("Wins by team", ["Team", "Games", "Wins", "Share"], by_team, "", "wins", teams)
    yield Section("Wins by seat", header, rows, note, "wins", seats)
    rows = [
        [
            each["name"],
            f"{each['win_rate']['count']:,}",
            rate(each["win_rate"]),
            f"{each['fair_share']:.1%}",
            formatting.mean(each["score"]) if each["score"] else "",
        ]
        for each in bots
    ]
    header = ["Bot", "Wins", "Share", "Fair share", "Mean score"]
    note = "The bots move one seat on with each game."
    yield Section("Wins by bot", header, rows, note, "wins", bots)
    lines = dict(sorted((results["lines"] or {}).items(), key=lambda each: -each[1]["mean"]))
    rows = [[name, formatting.mean(each)] for name, each in lines.items()]
    yield Section("Scores by line", ["Score line", "Mean for a seat"], rows, "", "lines", lines)
    rows = [["moves", *_spread(results["moves"])]]
    rows += [["seconds", *_spread(results["time"], 1000)]] if results["time"] else []
    rows += [[name, *_spread(each)] for name, each in results["metrics"].items()]
    header = ["Each game", "Mean", "SD", "Range"]
    yield Section("Length and metrics", header, rows, "", "lengths", results["moves_histogram"])
    endings = results["endings"]
    rows = [[each["name"], f"{each['rate']['count']:,}", rate(each["rate"])] for each in endings]
    chart = "endings" * (len(endings) > 1)
    yield Section("How games end", ["Ending", "Games", "Share"], rows, "", chart, endings)
    if results["items"] is not None:
        yield from _of_holders(results)


def _of_holders(results: Figures) -> Iterator[Section]:
    average = sum(each["win_rate"]["share"] for each in results["seats"]) / results["players"]

    def section(title: str, noun: str, who: str, entries: list[Figures]) -> Section:
        entries = sorted(entries, key=lambda each: -_holders_share(each))
        rows = [
            [
                each["name"],
                formatting.rate(each["rate"]),
                formatting.mean(each["times"]),
                formatting.rate(each["holders"]["win_rate"]) if each["holders"] else "",
                formatting.mean(each["holders"]["score"]) if each["holders"] else "",
            ]
            for each in entries
        ]
        header = [noun, "In games", "Each game", f"{who} wins", f"{who} scores"]
        return Section(title, header, rows, "", "holders", (entries, who.lower(), average))

    yield section("Actions", "Action", "User", results["actions"])
    yield section("Triggers", "Trigger", "Owner", results["triggers"])
    for kind, items in groupby(results["items"], lambda each: each["name"].partition(".")[0]):
        entries = [each | {"name": each["name"].partition(".")[2]} for each in items]
        yield section(f"{kind}, held at the end", kind, "Holder", entries)


def _holders_share(entry: Figures) -> float:
    return entry["holders"]["win_rate"]["share"] if entry["holders"] else -1


def _of_comparison(results: Figures) -> Iterator[Section]:
    for title, topics in _COMPARED.items():
        differences = [each for each in results["differences"] if each["topic"] in topics]
        rows = [
            [
                formatting.label(Measure(each["topic"], each["name"])),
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


def _of_sweep(results: Figures) -> Iterator[Section]:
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
