"""The builder that finds each node's lowering in the tables."""

from __future__ import annotations

from playspec.compiler import ir

# Importing a module enters its lowerings in the tables.
from playspec.compiler.lower import (  # noqa: F401
    calls,
    commands,
    comparisons,
    coordinates,
    fields,
    flooding,
    pools,
    reductions,
    repetitions,
    routes,
    runs,
    scalars,
    selections,
    statements,
    streams,
    telling,
    tiles,
    transfers,
    trials,
    walks,
)
from playspec.compiler.lower.builder import Builder, Sink
from playspec.compiler.lower.lowerings import SCALARS, STATEMENTS
from playspec.compiler.lower.moves import listing, questions  # noqa: F401
from playspec.compiler.lower.simplify import simplify
from playspec.dsl import tree as t


class Dispatcher(Builder):
    def scalar(self, expr: t.Expr) -> ir.Expr:
        expr = self._noted(simplify(self.unit, expr))
        return SCALARS[expr](self, expr)

    def each(self, expr: t.Expr, sink: Sink, *, is_small: bool = False) -> None:
        streams.stream(self, self._noted(simplify(self.unit, expr)), sink, is_small=is_small)

    def _noted(self, expr: t.Expr) -> t.Expr:
        if isinstance(expr, t.Local) and self.unit.analysis.flow.is_secret_kept(expr.var):
            self.note_unknown_to(-1)
        return expr

    def statements(self, body: t.Block) -> None:
        for node in body:
            self.mark(node.where)
            self.statement = node
            STATEMENTS[node](self, node)
