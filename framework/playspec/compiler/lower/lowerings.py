"""The tables that say how each operator, node and statement is lowered.

A lowering enters itself with a decorator, such as `@SCALARS.lowers(ops.COUNT)`. Its key is an
entry of `dsl/operators.py`, an `Iteration`, a `Verb`, or else a class of node. It reaches the
lowerings of its parts through its builder, so that these modules need not import each other.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeAlias, TypeVar

from playspec.compiler import ir
from playspec.compiler.lower.builder import Builder, Run, Sink, Span
from playspec.dsl import tree as t
from playspec.dsl.operator_entry import Operator

Key: TypeAlias = Operator | t.Iteration | t.Verb | type[t.Node]

_L = TypeVar("_L")


class NoLowering(NotImplementedError):
    """A fault of the compiler's, never of a spec's."""

    def __init__(self, node: t.Node, shape: str) -> None:
        super().__init__(f"{key_of(node)!r} has no lowering as {shape}: see lower/lowerings.py.")


def key_of(node: t.Node) -> Key:
    if isinstance(node, t.Op):
        return node.operator
    return node.name if isinstance(node, t.Each | t.Command) else type(node)


class Table(Generic[_L]):
    def __init__(self, shape: str) -> None:
        self._shape = shape
        self.by_key: dict[Key, _L] = {}

    def lowers(self, *keys: Key) -> Callable[[_L], _L]:
        def enter(lowering: _L) -> _L:
            for key in keys:
                if self.by_key.setdefault(key, lowering) is not lowering:
                    raise ValueError(f"{key!r} has two lowerings as {self._shape}.")
            return lowering

        return enter

    def get(self, node: t.Node) -> _L | None:
        return self.by_key.get(key_of(node))

    def __getitem__(self, node: t.Node) -> _L:
        if (lowering := self.get(node)) is None:
            raise NoLowering(node, self._shape)
        return lowering


STATEMENTS: Table[Callable[[Builder, Any], None]] = Table("a statement")
SCALARS: Table[Callable[[Builder, Any], ir.Expr]] = Table("a single value")
# Gives a collection as `Bits`, where `sets/bitsets.py` finds that it is a set and cannot make it.
SETS: Table[Callable[[Builder, Any], Any]] = Table("a bit set")

# A collection needs any one of these four. The others are then made from it.

# Hands each element to a sink, whose code it emits just once.
STREAMS: Table[Callable[[Builder, Any, Sink], None]] = Table("a stream")
# The same, but may emit the sink's code several times, so it is used only for a small sink.
BRANCHES: Table[Callable[[Builder, Any, Sink], None]] = Table("branches")
# Reads any element by its index.
RUNS: Table[Callable[[Builder, Any], Run]] = Table("a run")
# Fills a new list in scratch memory, which has this capacity if one is given.
COPIES: Table[Callable[[Builder, Any, int | None], Span]] = Table("a copy")
