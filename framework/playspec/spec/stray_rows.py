"""Tells the rows of a table that are no items: headings of sections, and totals."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from playspec.spec.headings import column_key
from playspec.spec.nodes import Text
from playspec.spec.tables import Row, number_in
from playspec.spelling import folded, is_word

_TOTAL = re.compile(
    r"((grand|sub|deck|card|cards)_?)?"
    r"(totals?|sum|summe|gesamt|totale|totaal|razem|average|avg|mean|合计|总计|小计)"
    r"(_(cards?|count|copies|deck|qty|quantity|cost|in_deck))*"
)
_DECORATED = re.compile(r"([-=*#/~_\u2014])\1.*|[#=\u2014-] .*|\[.*\]|.*[:\uff1a]", re.DOTALL)


@dataclass(frozen=True)
class Stray:
    """`certainty` is `sure` if nobody need be told, and `doubtful` if the row stays an item."""

    row: Row
    what: Literal["a heading", "a total"]
    certainty: Literal["sure", "likely", "doubtful"]


class StrayRows:
    """`name` and `copies` are the positions of those columns, if the table has them."""

    def __init__(
        self, header: Row, rows: Sequence[Row], name: int | None, copies: int | None
    ) -> None:
        self._header, self._name, self._copies = header, name, copies
        self._rows = [row for row in rows if row.filled or name in row.cells]

    def totals(self) -> Iterator[Stray]:
        above: list[Row] = []
        section = 0  # where the rows since the last total begin
        for row in self._rows:
            label = next((cell for cell in row.filled.values() if number_in(cell) is None), None)
            label = label if self._name is None else row.cells.get(self._name, label)
            is_last = row is self._rows[-1]
            if label is None and self._name is not None and is_last:
                is_sum = all(self._agreements(row, above) or [False])
                yield from [Stray(row, "a total", "sure")] * is_sum
            elif label is not None and _TOTAL.fullmatch(folded(label)):
                agreed = max(self._agreements(row, above[at:]) for at in (0, section))
                yield Stray(row, "a total", self._certainty_of_total(row, label, agreed))
                section = len(above)
            else:
                above.append(row)

    def _certainty_of_total(
        self, row: Row, label: Text, agreed: list[bool]
    ) -> Literal["sure", "likely", "doubtful"]:
        if agreed and all(agreed):
            return "sure" if len(agreed) == len(row.filled) - 1 else "likely"
        is_no_name = not is_word(label) or label.endswith(":") or self._name not in row.cells
        return "likely" if is_no_name and self._name is not None else "doubtful"

    def _agreements(self, row: Row, above: Sequence[Row]) -> list[bool]:
        """For each figure in the row, whether the rows above add up to it in some usual way."""
        above = [each for each in above if not self._is_lone(each)]
        weights = [self._figure(each, self._copies, 1) for each in above]
        agreed = []
        for position, cell in row.filled.items():
            if (total := number_in(cell)) is not None and position != self._name:
                figures = [self._figure(each, position, 0) for each in above]
                plain, weighted = sum(figures), sum(map(math.prod, zip(figures, weights)))  # noqa: B905
                ways = [plain, weighted, sum(weights), len(above)]
                ways += [plain / max(len(above), 1), weighted / max(sum(weights), 1)]
                slack = 0.5 * 10 ** -len(cell.replace(",", ".").partition(".")[2]) * (total % 1 > 0)
                agreed.append(len(above) > 1 and any(abs(total - way) <= slack for way in ways))
        return agreed

    def _figure(self, row: Row, position: int | None, default: float) -> float:
        found = None if position is None else number_in(row.cells.get(position, ""))
        return default if found is None else found

    def headings(self) -> Iterator[Stray]:
        rows, header = self._rows, self._header.cells
        full = [row for row in rows if not self._is_lone(row)]
        lone = [row for row in rows if self._is_lone(row)]
        is_counted = self._copies is not None and all(self._copies in row.cells for row in full)
        is_odd = bool(full) and (is_counted or all(len(row.filled) > 2 for row in full))
        has_sections = bool(full) and self._are_sections(lone, is_counted, is_odd)
        for row in lone:
            (position, text), *_ = (row.filled or row.cells).items()
            is_beside_names = self._name not in (None, position)
            if is_beside_names or has_sections or (full and _DECORATED.fullmatch(text)):
                yield Stray(row, "a heading", "likely")
            elif is_odd:
                yield Stray(row, "a heading", "doubtful")
        for row in full:
            same = [column_key(c) == column_key(header.get(at, "")) for at, c in row.cells.items()]
            if same[0] and all(number_in(cell) is None for cell in row.cells.values()):
                yield Stray(row, "a heading", "sure" if all(same) else "doubtful")

    def _is_lone(self, row: Row) -> bool:
        return len(row.filled) <= 1 < len(self._header.cells)

    def _are_sections(self, lone: list[Row], is_counted: bool, is_odd: bool) -> bool:
        """Whether such rows divide all the others among them, and are written as titles."""
        rows, numbers = self._rows, {row.number for row in lone}
        leading = [a for a, b in pairwise(rows) if b.number not in numbers]
        titles = [next(iter(row.cells.values())) for row in lone]
        are_plural = all(each.endswith("s") or each.isupper() for each in titles)
        return (
            len(lone) > 1
            and rows[0] is lone[0]
            and numbers <= {row.number for row in leading}
            and not any(each[0].islower() for each in titles)
            and (is_counted or (is_odd and are_plural))
        )
