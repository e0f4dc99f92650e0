"""Gives each list variable, and each value's result, room for as long as it can grow.

`Bounds` alone gives the usual room. Here the lengths that flow into each are measured again and
again until they all fit. What keeps growing gets room for the longest list that there may be.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from playspec.compiler.analysis import Analysis
from playspec.compiler.bounds import Bounds, Holder
from playspec.compiler.flow import Plain
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.constants import LONGEST_LIST

_PATIENCE = 6  # times that a room may widen before it is taken to grow without end


class _Loop(NamedTuple):
    node: t.Node
    turns: t.Expr | None  # a number, or a collection with an element for each turn


class _Inflow(NamedTuple):
    """A list that replaces the holder's; or with `loops`, one that is added in each turn."""

    value: t.Expr
    loops: tuple[_Loop, ...] | None = None


def roomy_bounds(plain: Plain, analysis: Analysis) -> Bounds:
    usual, inflows = Bounds(plain, analysis), _Inflows(plain).found
    rooms = {holder: usual.room_for(holder) for holder in inflows}
    widenings: Counter[Holder] = Counter()
    while True:
        bounds = Bounds(plain, analysis, rooms)
        needs = {holder: _need(bounds, each) for holder, each in inflows.items()}
        if not (short := [holder for holder in rooms if rooms[holder] < needs[holder]]):
            return bounds
        widenings.update(short)
        rooms |= {h: needs[h] if widenings[h] < _PATIENCE else LONGEST_LIST for h in short}


def _need(bounds: Bounds, inflows: list[_Inflow]) -> int:
    def turns(loop: _Loop) -> int:
        if loop.turns is None:
            return LONGEST_LIST
        is_list = loop.turns.type.is_list
        return bounds.length(loop.turns) if is_list else max(bounds.interval(loop.turns)[1], 0)

    start = max((bounds.length(value) for value, loops in inflows if loops is None), default=0)
    added = (
        bounds.length(v) * prod(map(turns, loops)) for v, loops in inflows if loops is not None
    )
    return min(start + sum(added), LONGEST_LIST)


class _Inflows:
    def __init__(self, plain: Plain) -> None:
        self.found: dict[Holder, list[_Inflow]] = defaultdict(list)
        self._made_in: dict[t.Var, tuple[_Loop, ...]] = {}
        for rule, body in plain.bodies.items():
            self._block(body, rule, ())
            for node in t.walk(body):
                for var, value in _bindings(node):
                    self._note(var, value, ())

    def _block(self, block: t.Block, result: Holder, loops: tuple[_Loop, ...]) -> None:
        for before, node in zip((None, *block), block, strict=False):
            inner, into = loops, result
            match node:
                case t.Let():
                    self._made_in[node.var] = loops
                    self._note(node.var, node.value, loops)
                case t.Assign(target=t.Local(var=var)):
                    self._note(var, node.value, loops)
                case t.Return(value=t.Expr() as value):
                    self._note(result, value, loops)
                case t.Scope(into=t.Var() as var):
                    into = var
                case t.For():
                    inner += (_Loop(node, node.source),)
                case t.While():
                    inner += (_Loop(node, _times_repeated(before)),)
            for part in _blocks_in(node):
                self._block(part, into, inner)

    def _note(self, holder: Holder, value: t.Expr, loops: tuple[_Loop, ...]) -> None:
        if not value.type.is_list:
            return
        parts = list(_joined(value))
        added = [part for part in parts if not _is_some_of(part, holder)]
        if isinstance(holder, t.Var) and len(added) == len(parts) - 1:
            own = tuple(loop for loop in loops if loop not in self._made_in.get(holder, ()))
            self.found[holder] += (_Inflow(part, own) for part in added)
        else:
            self.found[holder].append(_Inflow(value))


def _bindings(node: t.Node) -> Iterator[tuple[t.Var, t.Expr]]:
    if isinstance(node, t.Apply):
        pairs = zip(node.rule.parameters, node.args, strict=True)
        for var, arg in pairs:  # wrapped, or a rule that passes itself more would seem to add once
            yield var, t.Bind(arg.where, arg.type, var, arg, arg)
    elif isinstance(node, t.Bind | t.Argument) and node.var.origin:
        yield node.var, node.var.origin


def _blocks_in(node: t.Node) -> Iterator[t.Block]:
    for part in vars(node).values():
        if isinstance(part, tuple) and part and isinstance(part[0], t.Statement):
            yield part
    for answer in node.answers if isinstance(node, t.Ask) else ():
        yield answer.then


def _times_repeated(before: t.Statement | None) -> t.Expr | None:
    """From the statement before a loop, if the two are a `repeat`."""
    is_counter = isinstance(before, t.Let) and before.var.name == "left" and not before.var.origin
    return before.value if isinstance(before, t.Let) and is_counter else None


def _joined(value: t.Expr) -> Iterator[t.Expr]:
    if parts := t.operands(value, ops.CONCAT):
        yield from (each for part in parts for each in _joined(part))
    else:
        yield value


def _is_some_of(value: t.Expr, holder: Holder) -> bool:
    match value:
        case t.Each(name=name) if name is not t.Iteration.FLATTEN:
            return _is_some_of(value.source, holder)
        case t.Op() if value.operator.narrows or value.operator is ops.REPLACED:
            return _is_some_of(value.args[0], holder)
    return isinstance(value, t.Local) and value.var is holder
