"""The shapes of a test that is made on many pieces at once. `masks.py` makes them."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.dsl import tree as t
from playspec.dsl.kinds import Kind
from playspec.runtime.machine import WIDEST_SET
from playspec.runtime.places import FEW_WORDS

Mask = Callable[[ir.Expr], ir.Expr]  # gives the word with that index; spare bits may be anything
Work = Callable[[t.Expr], ir.Expr]  # works out, once, the side of a test that all pieces share
Recipe = Callable[[Work], Mask]


def is_in_registers(kind: Kind) -> bool:
    """Whether its sets have a variable for each word. A board's are dense, so they may be wider."""
    return zone_words(kind) <= (WIDEST_SET if kind.shape else FEW_WORDS)
