"""The IR's operators, as Python functions on signed 64-bit integers."""

from __future__ import annotations

import operator
from collections.abc import Callable

_MASK, _SIGN = 2**64 - 1, 2**63


def signed(number: int) -> int:
    return ((number + _SIGN) & _MASK) - _SIGN


def wrapping_add(one: int, other: int) -> int:
    return signed(one + other)


def wrapping_mul(one: int, other: int) -> int:
    return signed(one * other)


def shift_left(word: int, places: int) -> int:
    return signed(word << places)


def shift_right(word: int, places: int) -> int:
    """Fills with zeros, whatever the sign."""
    return signed((word & _MASK) >> places)


def count_bits(word: int, _: int = 0) -> int:
    return (word & _MASK).bit_count()


def lowest_bit(word: int, _: int = 0) -> int:
    return (word & -word).bit_length() - 1 if word else 64


def leading_zeros(word: int, _: int = 0) -> int:
    return 64 - (word & _MASK).bit_length()


def deposit(bits: int, mask: int) -> int:
    """Spreads the low bits out over the places that the mask has set."""
    places = [place for place in range(64) if mask >> place & 1]
    return signed(sum((bits >> index & 1) << place for index, place in enumerate(places)))


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": shift_left,
    ">>": shift_right,
    "==": lambda one, other: int(one == other),
    "!=": lambda one, other: int(one != other),
    "<": lambda one, other: int(one < other),
    "<=": lambda one, other: int(one <= other),
    "min": min,
    "max": max,
    "count_bits": count_bits,
    "lowest_bit": lowest_bit,
    "leading_zeros": leading_zeros,
    "deposit": deposit,
    "wrapping_add": wrapping_add,
    "wrapping_mul": wrapping_mul,
}
