"""How a log words the values that `reveal` tells. Each phrase follows the code that gave them."""

from __future__ import annotations

from collections.abc import Sequence

from playspec.model.prose import listed


def holds_for(truths: Sequence[str], *, is_ordered: bool) -> str:
    """Comes between the C and the XS of `C for x in XS`."""
    size = sum(each in ("true", "false") for each in truths)
    places = [_ordinal(place) for place, each in enumerate(truths, 1) if each == "true"]
    which = str(len(places) or "none")
    if is_ordered and places:
        which = f"the {listed(places)}"
    return f" holds for {which} of {size} in "


def is_by_key(keys: Sequence[str], values: Sequence[str]) -> str:
    return " is " + ", ".join(f"{key} {value}" for key, value in zip(keys, values, strict=True))


def _ordinal(number: int) -> str:
    last = 0 if 11 <= number % 100 <= 13 else number % 10
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"
