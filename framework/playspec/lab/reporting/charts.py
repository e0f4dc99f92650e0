"""The report's charts, as SVG."""

from __future__ import annotations

import io
import re
import textwrap
import warnings
from collections.abc import Callable, Sequence
from itertools import groupby
from statistics import fmean, median
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from playspec.lab.simulation.setups import Measure
from playspec.lab.statistics import formatting
from playspec.lab.statistics.summary import Figures

_WIDTH = 8.6  # inches
_MOST_ROWS = 40
_INK, _BLUE, _ORANGE, _GREY = "#22303c", "#2b6ca3", "#c8551b", "#8793a0"
_STYLE: Any = {
    "font.size": 10,
    "svg.fonttype": "none",  # the browser sets the text, so any script shows
    "svg.hashsalt": "playspec",  # so that the same run gives the same page
    "text.parse_math": False,
    "text.usetex": False,
    "text.color": _INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _GREY,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6eaee",
    "legend.frameon": False,
}
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def draw(chart: str, data: Any) -> str | None:
    """None if there is nothing to draw."""
    # The reset keeps a user's own matplotlibrc out of a page that others will read.
    with style.context(_STYLE, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        _CHARTS[chart](figure := Figure(layout="constrained"), data)
        if not figure.axes:
            return None
        figure.savefig(text := io.StringIO(), format="svg", metadata={"Date": None})
    return text.getvalue()


def _name(text: str) -> str:
    return "\n".join(textwrap.wrap(_NOT_XML.sub(" ", text), 36, max_lines=2, placeholder="…"))


def _value(figures: Figures) -> float:
    return float(figures["share" if "share" in figures else "mean"])


def _ends(figures: Figures) -> Sequence[float]:
    return figures["interval"] or [_value(figures)] * 2


def _ladder(axes: Axes, rows: Sequence[tuple[str, Figures]], *, against: Sequence[float]) -> None:
    """A value and its interval on each row: as bars, or as dots `against` what each might be."""
    places, values = range(len(rows)), [_value(each) for _, each in rows]
    lows, highs = zip(*(_ends(each) for _, each in rows), strict=True)
    if against:
        colours = [
            _BLUE if low > mark else _ORANGE if high < mark else _GREY
            for low, high, mark in zip(lows, highs, against, strict=True)
        ]
        tops, bottoms = [n - 0.5 for n in places], [n + 0.5 for n in places]
        axes.vlines(against, tops, bottoms, color=_INK, linewidth=0.9)
        axes.hlines(places, lows, highs, colors=colours, linewidth=2)
        axes.scatter(values, places, c=colours, s=30, zorder=3)
        keys = {"Clearly above the line": _BLUE, "Clearly below it": _ORANGE, "Not clear": _GREY}
        if not axes.figure.legends:
            handles = [Line2D([], [], color=c, marker="o", label=k) for k, c in keys.items()]
            axes.figure.legend(handles=handles, loc="outside upper right", ncols=3)
    else:
        axes.barh(places, values, height=0.62, color="#7fb0d8")
        axes.hlines(places, lows, highs, color=_INK, linewidth=1.6)
    axes.set_yticks(places, [_name(name) for name, _ in rows])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    if "share" in rows[0][1]:
        axes.xaxis.set_major_formatter(PercentFormatter(1))


def _sized(figure: Figure, rows: int, row_height: float = 0.27) -> Axes:
    figure.set_size_inches(_WIDTH, 0.95 + row_height * rows)
    return figure.add_subplot()


def _wins(figure: Figure, rivals: list[Figures]) -> None:
    axes = _sized(figure, len(rivals), 0.4)
    _ladder(axes, [(each["name"], each["win_rate"]) for each in rivals], against=())
    axes.set_xlabel("Share of games won" + "; dashes mark a fair share" * (len(rivals) > 1))
    for row, each in enumerate(rivals if len(rivals) > 1 else ()):
        axes.vlines(each["fair_share"], row - 0.5, row + 0.5, color=_ORANGE, linestyles="dashed")


def _lines(figure: Figure, lines: dict[str, Figures]) -> None:
    rows = list(lines.items())[:_MOST_ROWS]
    _ladder(axes := _sized(figure, len(rows)), rows, against=())
    axes.set_xlabel("Mean points for a seat")


def _lengths(figure: Figure, lengths: Figures) -> None:
    axes, step, games = _sized(figure, 6), lengths["step"], lengths["counts"]
    middles = [lengths["first"] + step * n + (step - 1) / 2 for n in range(len(games))]
    axes.bar(middles, games, width=0.9 * step, color="#7fb0d8")
    axes.set(xlabel="Moves in a game", ylabel="Games")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.grid(axis="y")


def _endings(figure: Figure, endings: list[Figures]) -> None:
    rows = [(each["text"], each["rate"]) for each in endings[:_MOST_ROWS]]
    _ladder(axes := _sized(figure, len(rows), 0.42), rows, against=())
    axes.set_xlabel("Share of games")


def _holders(figure: Figure, data: tuple[list[Figures], str, float]) -> None:
    entries, who, average = data
    rows = [(each["name"], each["holders"]["win_rate"]) for each in entries if each["holders"]]
    label = f"How often its {who} wins; the line is the average seat"
    if len(rows) > _MOST_ROWS:
        rows, label = rows[: _MOST_ROWS // 2] + rows[-_MOST_ROWS // 2 :], f"{label} (the extremes)"
    if rows:
        _ladder(axes := _sized(figure, len(rows)), rows, against=[average] * len(rows))
        axes.set_xlabel(label)


def _worths(figure: Figure, items: list[Figures]) -> None:
    shown = (
        items if len(items) <= _MOST_ROWS else items[: _MOST_ROWS // 2] + items[-_MOST_ROWS // 2 :]
    )
    measure, scale = ("points", 1) if items[0]["points"] else ("wins", 100)
    rows = [
        (
            formatting.in_words(each["name"])
            + f" (costs {each['cost']})" * (each["cost"] is not None),
            {
                "mean": scale * each[measure]["mean"],
                "interval": [scale * e for e in _ends(each[measure])],
            },
        )
        for each in shown
    ]
    usual = scale * median(each[measure]["mean"] for each in items)
    _ladder(axes := _sized(figure, len(rows)), rows, against=[usual] * len(rows))
    what = "points" if scale == 1 else "wins in a hundred games"
    axes.set_xlabel(f"Worth in {what}; the line is the middle one")


def _ratings(figure: Figure, entrants: list[Figures]) -> None:
    rows = [(each["name"], each["rating"] or each["score"]) for each in entrants]
    average = fmean(_value(each) for _, each in rows)
    _ladder(axes := _sized(figure, len(rows), 0.4), rows, against=[average] * len(rows))
    axes.set_xlabel(
        f"{'Rating' if entrants[0]['rating'] else 'Mean score'}; the line is the average"
    )


def _lead(figure: Figure, stages: list[Figures]) -> None:
    figure.set_size_inches(_WIDTH, 2.8)
    titles = {"leader_wins": "How often the leader wins", "margin": "Mean lead"}
    for axes, (key, title) in zip(figure.subplots(1, 2), titles.items(), strict=True):
        if curve := [(e["stage"], _value(e[key]), *_ends(e[key])) for e in stages if e[key]]:
            xs, ys, lows, highs = zip(*curve, strict=True)
            axes.plot(xs, ys, "o-", color=_BLUE, markersize=4)
            axes.fill_between(xs, lows, highs, color=_BLUE, alpha=0.18, linewidth=0)
        axes.set(title=title, xlabel="Share of the game played", xlim=(0, 1), ylim=(0, None))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
    figure.axes[0].set_ylim(0, 1.02)
    figure.axes[0].yaxis.set_major_formatter(PercentFormatter(1))


def _unit(difference: Figures) -> str:
    if difference["topic"] in formatting.SHARE_TOPICS:
        return "Change in the share of games, in points"
    if difference["topic"] == "length":
        return "Change in moves" if difference["name"] == "moves" else "Change in ms"
    return "Change in the mean"


def _changes(figure: Figure, differences: list[Figures]) -> None:
    """A panel for each unit."""
    clearest = sorted(differences, key=lambda each: each["p"])[:_MOST_ROWS]
    panels = [(k, [*g]) for k, g in groupby((d for d in differences if d in clearest), _unit)]
    heights = [0.35 + 0.34 * len(group) for _, group in panels]
    figure.set_size_inches(_WIDTH, sum(heights) + 0.45 * len(panels))
    grid = figure.add_gridspec(len(panels), height_ratios=heights)
    for index, (unit, group) in enumerate(panels):
        scale = 100 if group[0]["topic"] in formatting.SHARE_TOPICS else 1
        rows = [
            (
                each["text"],
                {"mean": scale * each["mean"], "interval": [scale * end for end in _ends(each)]},
            )
            for each in group
        ]
        _ladder(axes := figure.add_subplot(grid[index]), rows, against=[0] * len(rows))
        axes.set_xlabel(unit)


def _trends(
    figure: Figure, data: tuple[list[tuple[Figures, dict[Measure, Figures]]], list[Measure]]
) -> None:
    """A panel for each measure along the first parameter, and a line for each of the second."""
    points, measures = data
    along, *across = points[0][0]
    steps = list(dict.fromkeys(values[along] for values, _ in points))
    is_numeric = all(isinstance(step, int) for step in steps)
    places = {step: step if is_numeric else n for n, step in enumerate(steps)}
    figure.set_size_inches(_WIDTH, 2.8)
    is_one_scale = measures[0].topic not in ("length", "metric")
    panels = figure.subplots(1, len(measures), sharey=is_one_scale, squeeze=False)[0]
    for axes, measure in zip(panels, measures, strict=True):
        curves: dict[str, list[Any]] = {}
        for values, levels in sorted(points, key=lambda each: places[each[0][along]]):
            curve = curves.setdefault(formatting.point({name: values[name] for name in across}), [])
            if level := levels.get(measure):
                curve.append((places[values[along]], _value(level), *_ends(level)))
        for number, (name, curve) in enumerate(curves.items()):
            if curve:
                xs, ys, lows, highs = zip(*curve, strict=True)
                axes.plot(xs, ys, "o-", color=f"C{number}", markersize=4, label=_name(name))
                axes.fill_between(xs, lows, highs, color=f"C{number}", alpha=0.18, linewidth=0)
        axes.set(xlabel=_name(along), title=_name(formatting.label(measure)))
        axes.grid(axis="y")
        if not is_numeric:
            axes.set_xticks(range(len(steps)), [_name(str(s)) for s in steps], rotation=20)
        elif len(steps) <= 6:
            axes.set_xticks(steps)
        else:
            axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        if measure.topic in formatting.SHARE_TOPICS:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    if across:
        figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center")


_CHARTS: dict[str, Callable[[Figure, Any], None]] = {
    "wins": _wins,
    "lines": _lines,
    "lengths": _lengths,
    "endings": _endings,
    "holders": _holders,
    "worths": _worths,
    "ratings": _ratings,
    "lead": _lead,
    "changes": _changes,
    "trends": _trends,
}
