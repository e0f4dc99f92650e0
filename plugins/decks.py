"""Item generators. A kind keeps those of a row's fields that it declares."""

import itertools
from collections.abc import Callable, Iterator

import playspec

Row = dict[str, object]

_RANKS = "23456789TJQKA"
_SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def french_deck(lowest: int = 2, jokers: int = 0) -> Iterator[Row]:
    """`2C` to `AS`, with `rank` from 2 to 14 and `suit`. A joker has rank 0 and no suit."""
    if not 2 <= lowest <= 14:
        raise ValueError("lowest must be a rank from 2 to 14")
    for rank, (letter, suit) in itertools.product(range(lowest, 15), _SUITS.items()):
        yield {"name": _RANKS[rank - 2] + letter, "rank": rank, "suit": suit}
    if jokers:
        yield {"name": "joker", "copies": jokers, "rank": 0, "suit": None}


def dominoes(highest: int = 6) -> Iterator[Row]:
    """`0-0` to `6-6`, with `low`, `high` and `pips`."""
    for low, high in itertools.combinations_with_replacement(range(highest + 1), 2):
        yield {"name": f"{low}-{high}", "low": low, "high": high, "pips": low + high}


def permutations(of: list[object]) -> Iterator[Row]:
    """Every ordering of these names, named by joining them, with the list as `order`."""
    for order in itertools.permutations(of):
        yield {"name": "".join(map(str, order)), "order": order}


@playspec.hookimpl
def playspec_generators() -> list[Callable[..., Iterator[Row]]]:
    return [french_deck, dominoes, permutations]
