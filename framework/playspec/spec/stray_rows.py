"""Tells the rows of a table that are no items: headings of sections, and totals."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import Literal

from playspec.spec.headings import column_key
from playspec.spec.nodes import Text
from playspec.spec.tables import Row, number_in
from playspec.spelling import folded, is_word

_SUMS = (
    "totals?|subtotals?|sum|summe|gesamt|totale|totaal|totalt|razem|suma|toplam|average|avg|mean|"
    "итого|всего|合计|总计|小计|总数|合計|總計|小計|합계"
)
_TOTAL = re.compile(
    rf"((grand|sub|deck|card|cards)_?)?({_SUMS})(_(cards?|count|copies|deck|qty|quantity|cost|in_deck))*"
)
_AVERAGE = re.compile("average|avg|mean")
_MENTIONS_TOTAL = re.compile(rf"(^|_)({_SUMS})(_|$)")
_OF_THE_DECK = re.compile(r"(^|_)(all|cards|count|deck|size)(_|$)")
_UNIT = re.compile(r"\(\D*\)|\[\D*\]|[$€£¥%]")  # in a second row of headings
_DECORATED = re.compile(
    r"([-=*#/~_\u2014])\1.*|[#=\u2014-] .*|\[.*\]|.*[:\uff1a]|(?i:notes?|todo|nb): .*", re.DOTALL
)

# `sure` and `likely` rows are left out, the first without a word. The others stay items, since the
# first release read them so, and only `new` goes by the difference between them.
Certainty = Literal["sure", "likely", "probable", "doubtful"]


@dataclass(frozen=True)
class Stray:
    row: Row
    what: Literal["a heading", "a total"]
    certainty: Certainty

    @property
    def is_left_out(self) -> bool:
        """Unless the spec says otherwise."""
        return self.certainty in ("sure", "likely")


class StrayRows:
    """`name` and `copies` are the positions of those columns, if the table has them."""

    def __init__(
        self, header: Row, rows: Sequence[Row], name: int | None, copies: int | None
    ) -> None:
        self._header, self._name, self._copies = header, name, copies
        self._rows = [row for row in rows if row.filled or name in row.cells]
        self._numbers = {header.number, *(row.number for row in self._rows)}

    def totals(self) -> Iterator[Stray]:
        counts = {stray.row.number: stray for stray in self._card_counts()}
        above: list[Row] = []
        section = 0  # where the rows since the last total begin
        for row in self._rows:
            found = self._as_total(row, above, section)
            if row.number in counts and not (found and found.is_left_out):
                found = counts[row.number]
            if found:
                yield found
                section = len(above)
            else:
                above.append(row)

    def _label(self, row: Row) -> Text | None:
        label = next((cell for cell in row.filled.values() if number_in(cell) is None), None)
        return label if self._name is None else row.cells.get(self._name, label)

    def _as_total(self, row: Row, above: list[Row], section: int) -> Stray | None:
        label, is_last = self._label(row), row is self._rows[-1]
        spelled = folded(label or "")
        is_unlabelled = label is None and self._name is not None
        is_total = bool(_TOTAL.fullmatch(spelled))
        if not (is_total or is_unlabelled or is_last or _MENTIONS_TOTAL.search(spelled)):
            return None
        agreed = max(self._agreements(row, above[at:]) for at in (0, section))
        adds_up, is_all_figures = bool(agreed) and all(agreed), len(agreed) >= len(row.filled) - 1
        if label is None:
            is_sum = is_unlabelled and adds_up
            return Stray(row, "a total", "sure" if is_last else "likely") if is_sum else None
        is_sparse = 2 * sum(len(each.filled) > len(row.filled) for each in above) > len(above)
        is_no_name = self._name is not None and (
            not is_word(label) or label.endswith(":") or self._name not in row.cells
        )
        certainty: Certainty | None = None
        if is_total and adds_up and is_all_figures:
            is_plain = is_last or not is_word(label) or len(agreed) > 1 or self._ends_section(row)
            certainty = "sure" if is_plain and not _AVERAGE.search(spelled) else "likely"
        elif is_total:
            is_stale = is_last and is_all_figures and self._outnumbers(row, above)
            certainty = "probable" if is_stale or adds_up else "doubtful"
            has_formula = any(cell.startswith("=") for cell in row.cells.values())
            certainty = "likely" if is_no_name or has_formula else certainty
        elif not agreed or not is_all_figures:
            pass
        elif _MENTIONS_TOTAL.search(spelled) and adds_up:
            certainty = "likely" if is_no_name else "probable"
        elif _MENTIONS_TOTAL.search(spelled) and is_sparse:
            certainty = "doubtful"
        elif adds_up and self._outnumbers(row, above) and (len(agreed) > 1 or len(above) > 3):
            certainty = "probable" if self._follows_gap(row) else "doubtful"
        return Stray(row, "a total", certainty) if certainty else None

    def _outnumbers(self, row: Row, others: Sequence[Row]) -> bool:
        """Whether it has more copies than any other row, and no fewer than there are rows."""
        copies = [self._figure(each, self._copies, 0) for each in others]
        return self._figure(row, self._copies, 0) > max(len(others) - 1, 1, *copies)

    def _card_counts(self) -> Iterator[Stray]:
        """Rows that hold just a label, and the number of cards above them, below them or in all."""
        if self._name is None or self._copies is None:
            return
        bare = {self._name, self._copies}
        runs = [
            (is_bare, list(rows))
            for is_bare, rows in groupby(self._rows, lambda row: row.filled.keys() <= bare)
        ]
        cards = [
            [] if is_bare else [self._figure(row, self._copies, 1) for row in rows]
            for is_bare, rows in runs
        ]
        deck = [copies for run in cards for copies in run]
        for at, (is_bare, rows) in enumerate(runs):
            sums = {sum(run) for run in (*cards[max(at - 1, 0) : at + 2], deck) if len(run) > 1}
            for row in rows if is_bare else ():
                label, count = row.cells.get(self._name), self._figure(row, self._copies, -1)
                if label and count in sums:
                    is_marked = self._follows_gap(row) or _OF_THE_DECK.search(folded(label))
                    certainty: Certainty = "probable" if is_marked else "doubtful"
                    is_sum = _MENTIONS_TOTAL.search(folded(label))
                    yield Stray(row, "a total", "likely" if is_sum else certainty)

    def _ends_section(self, row: Row) -> bool:
        after = next(each for each in self._rows if each.number > row.number)
        return self._follows_gap(after) or self._is_lone(after)

    def _follows_gap(self, row: Row) -> bool:
        return row.number - 1 not in self._numbers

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
                if total % 1 or _AVERAGE.search(folded(self._label(row) or "")):
                    ways += [plain / max(len(above), 1), weighted / max(sum(weights), 1)]
                slack = 0.5 * 10 ** -len(cell.replace(",", ".").partition(".")[2]) * (total % 1 > 0)
                agreed.append(len(above) > 1 and any(abs(total - way) <= slack for way in ways))
        return agreed

    def _figure(self, row: Row, position: int | None, default: float) -> float:
        found = None if position is None else number_in(row.cells.get(position, ""))
        return default if found is None else found

    def headings(self) -> Iterator[Stray]:
        full = [row for row in self._rows if not self._is_lone(row)]
        yield from self._filled_down_headings(full)
        yield from self._lone_headings(full)
        header = self._header.cells
        for row in self._rows[:1]:
            if row.filled and all(_UNIT.fullmatch(cell) for cell in row.filled.values()):
                yield Stray(row, "a heading", "probable" if self._name in row.filled else "likely")
        for row in full if len(header) > 1 else ():
            same = [column_key(c) == column_key(header.get(at, "")) for at, c in row.cells.items()]
            if same[0] and all(number_in(cell) is None for cell in row.cells.values()):
                certainty: Certainty = "probable" if sum(same) > 1 else "doubtful"
                yield Stray(row, "a heading", "sure" if all(same) else certainty)

    def _filled_down_headings(self, full: list[Row]) -> Iterator[Stray]:
        """A row's number, or a formula, may run down the sheet and through its headings too."""
        filled = [row.filled.keys() for row in full]
        always = {at for at in self._header.cells if all(at in each for each in filled)}
        bare = [row for row, each in zip(full, filled, strict=True) if each <= always]
        width = len(always) + (1 if self._copies not in (None, *always) else 2)
        cards = [each for each in filled if not each <= always]
        if self._name is None or not cards or any(len(each) < width for each in cards):
            return
        names = [row.cells.get(self._name, "") for row in bare]
        divide = len(bare) > 1 and bare[0] is self._rows[0] and all(map(_is_plural, names))
        for row, name in zip(bare, names, strict=True):
            if row is not self._rows[-1] and (_is_plural(name) or _DECORATED.fullmatch(name)):
                yield Stray(row, "a heading", "probable" if divide else "doubtful")

    def _lone_headings(self, full: list[Row]) -> Iterator[Stray]:
        """Of the rows that have just one cell."""
        rows = self._rows
        lone = [row for row in rows if self._is_lone(row)]
        is_counted = self._copies is not None and all(self._copies in row.cells for row in full)
        are_fuller = 4 * sum(len(row.filled) > 2 for row in full) >= 3 * len(full)
        have_figures = all(any(number_in(c) is not None for c in r.cells.values()) for r in full)
        leading = {a.number for a, b in pairwise(rows) if not self._is_lone(b)}
        texts = [next(iter((row.filled or row.cells).values())) for row in lone]
        has_capitals = any((self._label(row) or "").isupper() for row in full[:9])
        are_titles = [_is_plural(text) or (text.isupper() and not has_capitals) for text in texts]
        divide = (  # all the other rows among them
            len(lone) > 1
            and rows[0] is lone[0]
            and all(row.number in leading for row in lone)
            and not any(text[0].islower() for text in texts)
        )
        has_sections = divide and is_counted + are_fuller + all(are_titles) > 1
        for row, text, is_title in zip(lone, texts, are_titles, strict=True):
            is_beside_names = self._name is not None and self._name not in row.cells
            opens = self._is_lone(rows[0]) or self._follows_gap(row)
            if is_beside_names or has_sections or (full and _DECORATED.fullmatch(text)):
                yield Stray(row, "a heading", "likely")
            elif row.number in leading and (is_title or (divide and are_fuller)):
                is_probable = opens and (are_fuller or have_figures)
                yield Stray(row, "a heading", "probable" if is_probable else "doubtful")
            elif full and (is_counted or are_fuller or divide):
                yield Stray(row, "a heading", "doubtful")

    def _is_lone(self, row: Row) -> bool:
        """With one cell; or with a plural name and a note, where all the others have figures."""
        return len(row.filled) <= 1 < len(self._header.cells) or row.number in self._annotated

    @cached_property
    def _annotated(self) -> set[int]:
        def is_one(row: Row) -> bool:
            name = None if self._name is None else row.filled.get(self._name)
            return bool(name and _is_plural(name)) and len(row.filled) == 2 and not _figures(row)

        rest = [row for row in self._rows if len(row.filled) > 1 and not is_one(row)]
        have_figures = rest and all(_figures(row) > 1 for row in rest)
        return {row.number for row in self._rows if have_figures and is_one(row)}


def _figures(row: Row) -> int:
    return sum(number_in(cell) is not None for cell in row.cells.values())


def _is_plural(text: str) -> bool:
    """As in `Spells`, `Market deck` and `Units (12)`."""
    return bool(re.search(r"([^su']s|\b[Dd]eck|\([0-9]+\))$", text)) and not text[0].islower()
