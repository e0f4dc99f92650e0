"""Asks a value only which pieces its collection holds, as one word, so that no list is built.

That serves where order and repeats do not matter, as in `any` and `in`. Only a value that is
called is asked so: it works out all of its collection anyway, and so faults just as it did.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower import calls
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.lowerings import SCALARS
from playspec.compiler.lower.sets import bitsets, masks
from playspec.compiler.lower.sets.words import Bits
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.speculation import is_never_none
from playspec.compiler.lower.unit import Unit
from playspec.compiler.subset import cell
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import INT

_MOST_UNROLLED = 400  # nodes


@dataclass(frozen=True, eq=False)
class _Members(t.Expr):
    """Leaves the word in the cell `result`, since a word could be taken for a fault."""

    source: t.Expr


def has_members(unit: Unit, expr: t.Expr) -> bool:
    """Whether it is a call of a value that can be asked so, perhaps filtered by masks."""
    expr = simplify(unit, expr)
    if isinstance(expr, t.Each) and expr.name is t.Iteration.WHERE:
        return has_members(unit, expr.source) and masks.recipe_for(unit, expr) is not None
    kind = expr.type.item_kind
    if not isinstance(expr, t.Apply) or not kind or kind.has_copies or zone_words(kind) > 1:
        return False
    rule, nodes = expr.rule, list(t.walk(unit.plain.bodies[expr.rule]))
    is_modified = any(isinstance(node, t.Scope) for node in nodes)
    if is_modified or rule.is_item_code or rule in unit.analysis.recursive:
        return False
    return all(_lacks_none(n.value) for n in nodes if isinstance(n, t.Return) and n.value)


def _lacks_none(pieces: t.Expr) -> bool:
    element = t.Var("it", pieces.type.each, drawn_from=pieces)
    return not pieces.type.element or is_never_none(t.local(element, pieces.where))


def members(b: Builder, expr: t.Expr) -> Bits:
    """Works out the whole collection, which must not hold none."""
    kind, word = expr.type.item_kind, b.keep(0)
    assert kind
    _add(b, word, expr)
    return Bits.of(b, kind, lambda _: word, expr.where)


def _add(b: Builder, word: str, expr: t.Expr) -> None:
    def join(more: ir.Expr) -> None:
        b.set(word, ir.op("|", word, more))

    def add_piece(piece: ir.Expr) -> None:
        join(ir.select(piece, ir.op("<<", 1, ir.op("&", ir.add(piece, -1), 63)), 0))

    unit = b.unit
    match expr := simplify(unit, expr):
        case _ if bitsets.is_set(unit, expr, in_any_order=True):
            join(bitsets.bits(b, expr).word(0))
        case t.Apply() if has_members(unit, expr):
            join(_call(b, expr))
        case t.Each(name=t.Iteration.WHERE) if has_members(unit, expr):
            join(bitsets.filtered(b, members(b, expr.source), expr).word(0))
        case t.Each(name=t.Iteration.MAP, body=t.Local(var=var)) if var is expr.var:
            _add(b, word, expr.source)
        case t.Each(name=t.Iteration.FLATTEN):

            def add_part(value: ir.Expr) -> None:
                with b.binding(expr.var, value):
                    _add(b, word, expr.body)

            for value in (few := _few_constants(unit, expr)):
                add_part(value)
            if not few:
                b.each(expr.source, add_part)
        case t.Bind() if isinstance(known := simplify(unit, expr.value), t.Const):
            _add(b, word, t.rewrite(expr.body, partial(_with_value, expr.var, known)))
        case t.Bind():
            with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
                _add(b, word, expr.body)
        case t.Op(operator=ops.CONCAT):
            for part in expr.args:
                _add(b, word, part)
        case t.Op(operator=ops.IF):
            with b.when(b.scalar(expr.args[0])):
                _add(b, word, expr.args[1])
            with b.otherwise():
                _add(b, word, expr.args[2])
        case t.Op(operator=ops.SLICE, args=(source, *ends)) if [
            unit.constant(end) for end in ends
        ] == [0, 1] and bitsets.has_bits(unit, source, in_any_order=True):
            add_piece(bitsets.bits(b, source).end(is_last=False))
        case _:
            b.each(expr, add_piece, is_small=True)


def _few_constants(unit: Unit, each: t.Each) -> tuple[int, ...]:
    """The elements of its source, if the loop is worth unrolling, as one over directions is."""
    values, size = unit.constant(each.source), sum(1 for _ in t.walk(each.body))
    return values if isinstance(values, tuple) and len(values) * size <= _MOST_UNROLLED else ()


def _with_value(var: t.Var, value: t.Const, node: t.Node) -> t.Node:
    is_var = isinstance(node, t.Local) and node.var is var
    return t.Const(node.where, var.type, value.value) if is_var else node


@SCALARS.lowers(_Members)
def _members(b: Builder, expr: _Members) -> ir.Expr:
    _add(b, word := b.keep(0), expr.source)
    b.set(cell("result"), word)
    return 0


def _call(b: Builder, call: t.Apply) -> ir.Expr:
    pairs = zip(call.args, call.rule.parameters, strict=True)
    args = [part for arg, var in pairs for part in calls.flatten(calls.value_of(b, arg, var))]
    status = b.call(_function(b, call.rule), "free", b.depth, b.me, *args)
    b.mark(call.where)
    b.pass_on_fault(status, call.where)
    return b.keep(cell("result"))


def _function(outer: Builder, rule: t.Rule) -> str:
    def as_members(node: t.Node) -> t.Node:
        if isinstance(node, t.Return) and node.value:
            return replace(node, value=_Members(node.where, INT, node.value))
        return node

    unit, written = outer.unit, outer.unit.member_functions
    if rule not in written:
        name = written[rule] = unit.unique_name(rule.name, f"members{len(written)}")
        b = type(outer)(unit, name, f"the {rule.role} {rule.name}", rule.where)
        b.is_counted, b.depth = rule not in unit.analysis.only_tried, b.parameter()
        for var in unit.book.me, *rule.parameters:
            b.define(var, calls.receive(b, var))
        b.count(rule.role, rule.name, rule.where, b.me)
        b.statements(t.rewrite(unit.plain.bodies[rule], as_members))
        b.finish()
    return written[rule]
