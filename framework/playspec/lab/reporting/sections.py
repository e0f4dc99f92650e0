"""A titled table, which the terminal and the page both show."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from playspec.lab.statistics import formatting
from playspec.lab.statistics.summary import Figures


class Section(NamedTuple):
    """`chart` names the kind of chart that `charts.draw` makes of `data`."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""
    chart: str = ""
    data: Any = None
    is_detail: bool = False  # which the terminal leaves out


def cross_table(title: str, names: list[str], matchups: Iterable[Figures]) -> Section:
    """Each row's share against each column. Numbers stand for the columns, to keep it narrow."""
    met = {(e["name"], e["rival"]): e for m in matchups for e in (m, formatting.turned(m))}

    def cell(figures: Figures | None) -> str:
        if not figures:
            return ""
        low, high = figures["interval"]
        return f"{figures['share']:.0%} ±{50 * (high - low):.0f}"

    rows = [
        [f"{number}. {name}", *(cell(met.get((name, rival))) for rival in names)]
        for number, name in enumerate(names, 1)
    ]
    header = [title, *(f"v {number}" for number in range(1, len(names) + 1))]
    note = "How often each row beats each column, with a draw as half."
    return Section(title, header, rows if met else [], note)
