"""Lowers calls: of rules, of plugins, and of the listener."""

from __future__ import annotations

from collections.abc import Sequence

from playspec.compiler import ir
from playspec.compiler.description import ITEM_CODE, Note
from playspec.compiler.lower import runs
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.lowerings import COPIES, SCALARS
from playspec.dsl import tree as t
from playspec.dsl.modelling.components import modelled_type
from playspec.errors import Location
from playspec.runtime.machine import FAULT, PLUGIN


def value_of(b: Builder, expr: t.Expr, var: t.Var) -> ir.Expr | Span:
    """The value for a variable that will not be assigned."""
    if not var.type.is_list:
        return b.atom(b.scalar(expr))
    span, room = runs.span(b, expr), b.unit.bounds.room_for(var)
    if span.capacity > room:
        b.refuse(ir.op("<", room, span.length), expr.where, f"This list has over {room} entries.")
    return span


def flatten(value: ir.Expr | Span) -> tuple[ir.Expr, ...]:
    return (value.start, value.length) if isinstance(value, Span) else (value,)


def receive(b: Builder, var: t.Var) -> ir.Expr | Span:
    """Adds the parameters that `flatten` fills."""
    if var.type.is_list:
        return Span(b.parameter(), b.parameter(), b.unit.bounds.room_for(var))
    return b.parameter()


def free_variables(b: Builder, code: t.Node) -> list[t.Var]:
    """Those that a function of its own would have to be given, besides `me`."""
    nodes = list(t.walk(code))
    bound = {node.var for node in nodes if isinstance(node, t.Each | t.Bind | t.Argument)}
    used = dict.fromkeys(node.var for node in nodes if isinstance(node, t.Local))
    return [var for var in used if var not in bound and var is not b.unit.book.me]


def call_rule(b: Builder, rule: t.Rule, where: Location, *args: ir.Expr) -> str:
    result = b.call(b.unit.function_for(rule), "free", b.depth, b.me, *args)
    b.mark(where)
    if rule.is_item_code:
        kind = rule.parameters[0].type.kind
        assert kind
        face = ir.Load(b.unit.table(kind.faces), args[0])
        b.refuse(ir.op("==", result, FAULT), where, ITEM_CODE, face)
    if rule.result:
        b.pass_on_fault(result, where)
    else:
        b.pass_on_signal(result, where)
    return result


def evaluate(b: Builder, call: t.Apply | t.Foreign, out: Span | None = None) -> ir.Expr:
    """Gives the result, or the length of the list that it wrote to `out`."""
    if isinstance(call, t.Foreign):
        return _call_plugin(b, call, out)
    pairs = zip(call.args, call.rule.parameters, strict=True)
    args = [part for arg, var in pairs for part in flatten(value_of(b, arg, var))]
    return call_rule(b, call.rule, call.where, *args, *([out.start] if out else []))


@SCALARS.lowers(t.Apply, t.Foreign)
def _result(b: Builder, call: t.Apply | t.Foreign) -> ir.Expr:
    return evaluate(b, call)


@COPIES.lowers(t.Apply, t.Foreign)
def _collect(b: Builder, call: t.Apply | t.Foreign, capacity: int | None) -> Span:
    if capacity is not None:
        return runs.streamed_copy(b, call, capacity)
    out = b.buffer(b.unit.bounds.capacity(call), call.type)
    b.set(out.length, evaluate(b, call, out))
    return out


def pack(b: Builder, values: Sequence[ir.Expr | Span]) -> ir.Expr:
    """Lays values out for Python to read: a cell for each, or two for a list."""
    parts = [part for value in values for part in flatten(value)]
    cells = b.buffer(len(parts))
    for index, part in enumerate(parts):
        b.set(cells.at(index), part)
    return cells.start


def values_of(b: Builder, args: Sequence[t.Expr]) -> list[ir.Expr | Span]:
    return [runs.span(b, arg) if arg.type.is_list else b.atom(b.scalar(arg)) for arg in args]


def _call_plugin(b: Builder, call: t.Foreign, out: Span | None) -> ir.Expr:
    extension = call.extension
    words = [extension.plugin, extension.name, *(field.label for field in call.writes)]
    types = [modelled_type(arg.type) for arg in call.args]
    result_type = modelled_type(call.type) if extension.returns else None
    note = b.unit.note(Note("plugin", words, types, b.site(call.where), result_type))
    at = pack(b, [*((out.start, out.capacity) if out else (0, 0)), *values_of(b, call.args)])
    result = b.call("host", PLUGIN, note, at, "free", b.me)
    if extension.returns:
        b.pass_on_fault(result, call.where)
    else:
        b.pass_on_signal(result, call.where)
    return result
