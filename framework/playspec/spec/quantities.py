"""Tells whether a column with an unusual heading says how many copies there are."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from playspec.spec.tables import is_placeholder, number_in
from playspec.spelling import folded

TIMES = "xX\u00d7"  # players write three copies as `3x` or `x3`

_OF_CARDS = r"(cards?|items?|deck|box|set|print|total|initial|base|game|of|in|per|to|the|each)"
_SURE = (
    "copies|copy|qty|qnty|quant|quantity|count|cnt|amount|amt|freq|frequency|iterations|repeats?|"
    "dupes|duplicates|multiplicity|instances|occurrences|how_many|"
    r"((n|no|nb|nr|num|number|cards)_)?(per|in|in_the)_(deck|box|set)|to_print|nombre|nb"
)
_POSSIBLE = re.compile(
    r"(^|_)(copies|copy|qty|quantity|count|amount|amt|freq|frequency|many|deck)(_|$)|"
    r"^(n|x|no|nr|num|number|total|cards|print|supply|stock|times|pcs|pieces|distribution|\d+p?)$"
)
_QUANTITY = re.compile(
    rf"({_OF_CARDS}_)*({_SURE})(_{_OF_CARDS})*|total_cards|.*(copies|qty|quantity).*"
)
_MOST_COPIES = 100  # a column with more than this in a cell is not guessed to be a quantity


def _counts(heading: str, cells: Sequence[str]) -> list[float]:
    """The cells' figures, if most are whole numbers and they do more than number the rows."""
    figures = [number_in(cell.strip(f"{TIMES} ")) for cell in cells]
    numbers = [each for each in figures if each is not None and each >= 0 and not each % 1]
    if not heading or 2 * len(numbers) <= len(figures) or is_placeholder(heading):
        return []
    is_id = not _QUANTITY.fullmatch(folded(heading)) and len(set(numbers)) == len(numbers)
    counts_up = all(after == before + 1 for before, after in pairwise(numbers))
    is_serial = len(numbers) > 5 or max(numbers) > 12 or (counts_up and len(numbers) > 1)
    return [] if is_id and is_serial else numbers


def could_be_quantity(heading: str, cells: Sequence[str]) -> bool:
    """Only if that would change the deck."""
    spelled = folded(heading)
    is_hashed = heading.startswith("#") and spelled not in ("id", "index")
    is_named = is_hashed or _POSSIBLE.search(spelled) or _QUANTITY.fullmatch(spelled)
    return bool(is_named) and any(each != 1 for each in _counts(heading, cells))


def is_likely_quantity(heading: str, cells: Sequence[str]) -> bool:
    """Its heading speaks of nothing else, and every cell is a small count."""
    counts = _counts(heading, cells)
    is_named = heading in ("#", "\u00d7") or _QUANTITY.fullmatch(folded(heading))
    return bool(is_named) and len(counts) == len(cells) and 1 < max(counts or [0]) <= _MOST_COPIES
