"""Asks a collection only which pieces it holds, as a bit set, so that no list is built.

That serves where order and repeats do not matter, as in `any` and `in`. Those may stop early, so
only a collection that is worked out whole in any case is asked so, and it faults just as it did:
the result of a call, a flood, a set, and the masks and steps that follow from one of them.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower import calls
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.lowerings import SCALARS, SETS
from playspec.compiler.lower.sets import bitsets, floods, links, masks
from playspec.compiler.lower.sets.stages import Filter, Same, Spread, lacks_none, last_stage
from playspec.compiler.lower.sets.words import Bits
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.unit import Unit
from playspec.compiler.subset import cell
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import INT

_MOST_UNROLLED = 400  # nodes


@dataclass(frozen=True, eq=False)
class _Members(t.Expr):
    """Leaves the words in the cells `found_set`, since a word could be taken for a fault."""

    source: t.Expr


def has_members(unit: Unit, expr: t.Expr) -> bool:
    """Whether it can be asked so, and holds no none."""
    return _is_whole(unit, expr) and lacks_none(unit, expr)


def _is_whole(unit: Unit, expr: t.Expr) -> bool:
    expr = simplify(unit, expr)
    kind = expr.type.item_kind
    if not kind or kind.has_copies or not (zone_words(kind) == 1 or links.is_small_board(kind)):
        return False
    if stage := last_stage(unit, expr):
        is_set = isinstance(stage, Spread) and bitsets.has_bits(unit, stage.source)
        return is_set or _is_whole(unit, stage.source)
    match expr:
        case t.Bind():
            return _is_whole(unit, expr.body)
        case t.Op(operator=ops.CONNECTED | ops.CONNECTED_BY):
            return links.of_flood(unit, expr) is not None
        case t.Apply(rule=rule):
            is_modified = any(isinstance(node, t.Scope) for node in t.walk(unit.plain.bodies[rule]))
            return not (is_modified or rule.is_item_code or rule in unit.analysis.recursive)
    return False


def members(b: Builder, expr: t.Expr) -> Bits:
    """Works out the whole collection, and leaves none out."""
    kind = expr.type.item_kind
    assert kind
    words = [b.keep(0) for _ in range(zone_words(kind))]
    _add(b, words, expr)
    return Bits.holding(b, kind, words, expr.where)


@SETS.lowers(ops.UNION)
def _union(b: Builder, expr: t.Op) -> Bits:
    return members(b, expr.args[0])


@SETS.lowers(ops.WITHOUT)
def _without(b: Builder, expr: t.Op) -> Bits:
    dropped = members(b, expr.args[1])
    return bitsets.bits(b, expr.args[0]).within(masks.negated(dropped.word))


def _add(b: Builder, words: list[str], expr: t.Expr) -> None:
    def join(more: Bits) -> None:
        for word, each in zip(words, more.words(), strict=True):
            b.set(word, ir.op("|", word, each))

    def add_piece(piece: ir.Expr) -> None:
        mask = masks.only(b.atom(piece))
        for index, word in enumerate(words):
            b.set(word, ir.op("|", word, mask(index)))

    unit, expr = b.unit, simplify(b.unit, expr)
    if bitsets.is_set(unit, expr, in_any_order=True):
        return join(bitsets.bits(b, expr))
    if isinstance(stage := last_stage(unit, expr), Same):
        return _add(b, words, stage.source)
    if stage and _is_whole(unit, expr):
        return join(follow(b, stage, members(b, stage.source)))
    match expr:
        case t.Apply() if _is_whole(unit, expr):
            join(_call(b, expr))
        case t.Op(operator=ops.CONNECTED | ops.CONNECTED_BY) if _is_whole(unit, expr):
            join(connected(b, expr))
        case t.Each(name=t.Iteration.FLATTEN):

            def add_part(value: ir.Expr) -> None:
                with b.binding(expr.var, value):
                    _add(b, words, expr.body)

            for value in (few := _few_constants(unit, expr) if len(words) == 1 else ()):
                add_part(value)
            if not few:
                b.each(expr.source, add_part)
        case t.Bind() if isinstance(known := simplify(unit, expr.value), t.Const):
            _add(b, words, t.rewrite(expr.body, partial(_with_value, expr.var, known)))
        case t.Bind():
            with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
                _add(b, words, expr.body)
        case t.Op(operator=ops.CONCAT):
            for part in expr.args:
                _add(b, words, part)
        case t.Op(operator=ops.IF):
            with b.when(b.scalar(expr.args[0])):
                _add(b, words, expr.args[1])
            with b.otherwise():
                _add(b, words, expr.args[2])
        case t.Op(operator=ops.SLICE, args=(source, *ends)) if [
            unit.constant(end) for end in ends
        ] == [0, 1] and bitsets.has_bits(unit, source, in_any_order=True):
            join(bitsets.bits(b, source).first_alone())
        case _:
            b.each(expr, add_piece, is_small=True)


def follow(b: Builder, stage: Same | Filter | Spread, source: Bits) -> Bits:
    if isinstance(stage, Filter):
        return bitsets.filtered(b, source, stage.each)
    return floods.spread(b, source, stage.links) if isinstance(stage, Spread) else source


def connected(b: Builder, expr: t.Op, watch: floods.Watch | None = None) -> Bits:
    start, ways = b.keep(b.scalar(expr.args[0])), links.of_flood(b.unit, expr)
    assert ways
    return floods.flood(b, start, members(b, expr.args[1]), ways, watch)


def _few_constants(unit: Unit, each: t.Each) -> tuple[int, ...]:
    """The elements of its source, if the loop is worth unrolling, as one over directions is."""
    values, size = unit.constant(each.source), sum(1 for _ in t.walk(each.body))
    return values if isinstance(values, tuple) and len(values) * size <= _MOST_UNROLLED else ()


def cases_of(unit: Unit, values: t.Expr) -> list[t.Expr]:
    """Each element of a short generator that hands its variable to a value with members.

    Given a constant, such a value often shrinks to one of its branches.
    """
    each = simplify(unit, values)
    if not isinstance(each, t.Each) or each.name is not t.Iteration.MAP:
        return []
    called = (node for node in t.walk(each.body) if isinstance(node, t.Apply))
    asked = (call for call in called if t.uses(call.args, each.var) and has_members(unit, call))
    if not any(isinstance(simplify(unit, call), t.Apply) for call in asked):
        return []
    known = (t.Const(each.where, each.var.type, value) for value in _few_constants(unit, each))
    return [t.rewrite(each.body, partial(_with_value, each.var, value)) for value in known]


def _with_value(var: t.Var, value: t.Const, node: t.Node) -> t.Node:
    is_var = isinstance(node, t.Local) and node.var is var
    return t.Const(node.where, var.type, value.value) if is_var else node


@SCALARS.lowers(_Members)
def _members(b: Builder, expr: _Members) -> ir.Expr:
    for index, word in enumerate(members(b, expr.source).words()):
        b.set(cell("found_set", index), word)
    return 0


def _call(b: Builder, call: t.Apply) -> Bits:
    pairs, kind = [*zip(call.args, call.rule.parameters, strict=True)], call.type.item_kind
    assert kind
    args = [part for arg, var in pairs for part in calls.flatten(calls.value_of(b, arg, var))]
    known = tuple(_if_constant(b.unit, *pair) for pair in pairs)
    status = b.call(_function(b, call.rule, known), "free", b.depth, b.me, *args)
    b.mark(call.where)
    b.pass_on_fault(status, call.where)
    words = [b.keep(cell("found_set", index)) for index in range(zone_words(kind))]
    return Bits.holding(b, kind, words, call.where)


def _if_constant(unit: Unit, arg: t.Expr, var: t.Var) -> int | None:
    value = None if var.is_assigned else unit.constant(arg)
    return value if isinstance(value, int) else None


def _function(outer: Builder, rule: t.Rule, known: tuple[int | None, ...]) -> str:
    """A version of the value for the arguments that are known."""

    def as_members(node: t.Node) -> t.Node:
        if isinstance(node, t.Local) and (known_value := given.get(node.var)) is not None:
            return t.Const(node.where, node.type, known_value)
        if isinstance(node, t.If) and (holds := unit.constant(node.condition)) is not None:
            unit.function_for(rule)  # so that coverage still knows of the other branch
            return replace(node, otherwise=()) if holds else replace(node, then=())
        if isinstance(node, t.Return) and node.value and rule.result:
            value = node.value if node.value.type.element else replace(node.value, type=rule.result)
            return replace(node, value=_Members(node.where, INT, value))
        return node

    unit, written = outer.unit, outer.unit.member_functions
    given = dict(zip(rule.parameters, known, strict=True))
    if (rule, known) not in written:
        name = written[rule, known] = unit.unique_name(rule.name, f"members{len(written)}")
        b = type(outer)(unit, name, f"the {rule.role} {rule.name}", rule.where)
        b.function.is_worth_inlining = True
        b.is_counted, b.depth = rule not in unit.analysis.only_tried, b.parameter()
        for var in unit.book.me, *rule.parameters:
            b.define(var, calls.receive(b, var))
        b.count(rule.role, rule.name, rule.where, b.me)
        b.statements(t.rewrite(unit.plain.bodies[rule], as_members))
        b.finish()
    return written[rule, known]
