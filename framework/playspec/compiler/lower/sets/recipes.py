"""The shapes of a test that is made on many pieces at once. `masks.py` makes them."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.dsl import tree as t

Mask = Callable[[ir.Expr], ir.Expr]  # gives the word with that index; spare bits may be anything
Work = Callable[[t.Expr], ir.Expr]  # works out, once, the side of a test that all pieces share
Recipe = Callable[[Work], Mask]
