"""The shape of a way to pick a move without listing. `picking.py` and `strides.py` make them."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.lower.builder import Builder

Draw = Callable[[ir.Expr], ir.Expr]  # from the number of legal moves to a random rank among them
Picker = Callable[[Builder, Draw], list[ir.Expr]]  # gives a digit for each argument
