"""Lowers the local lists that a search by hand grows and looks into, as a flood fill does.

An append writes only what is new. A list that is asked `x in XS` has a mark for each piece.
"""

from __future__ import annotations

from dataclasses import replace

from playspec.compiler import ir
from playspec.compiler.lower import runs, walks
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.harmless import is_for_coverage
from playspec.compiler.lower.simplify import simplify, sole_element
from playspec.compiler.lower.speculation import guarded, is_safe_to_speculate
from playspec.dsl import operators as ops
from playspec.dsl import tree as t

_MOST_MARKS = 1024
_MOST_UNROLLED = 400  # nodes


def appended(node: t.Assign) -> t.Expr | None:
    """The YS of `XS += YS` or `XS = XS + YS`, for a local list."""
    target, value = node.target, node.value
    if not isinstance(target, t.Local):
        return None
    fitting = value if isinstance(value, t.Each) and _only_fits(value) else None
    match t.operands(fitting.source if fitting else value, ops.CONCAT):
        case (t.Local(var=var), added) if var is target.var and added.type.element:
            if not fitting:
                return added
            if element := sole_element(added):
                assert isinstance(fitting.body, t.Op)
                fitted = replace(fitting.body, args=(element,))
                return t.Op(added.where, value.type, ops.LIST, (fitted,))
            return replace(fitting, source=added)
    return None


def _only_fits(each: t.Each) -> bool:
    """Whether it only checks its elements against a type, as those already there have been."""
    checked = t.operands(each.body, ops.FIT) if each.name is t.Iteration.MAP else ()
    return any(isinstance(one, t.Local) and one.var is each.var for one in checked)


def _needs_marks(b: Builder, var: t.Var) -> bool:
    """If a loop both adds to it and looks into it. A frame would not keep the marks."""
    kind = var.type.item_kind
    if not kind or kind.has_copies or len(kind.faces) > _MOST_MARKS or b.function.waits:
        return False
    asked, grown = set[t.Node](), set[t.Node]()
    for path in b.unit.paths_to(var) if var in b.unit.lets else ():
        *outer, user, used = path
        loops = {each for each in outer if isinstance(each, t.While | t.For)}
        if isinstance(user, t.Assign) and user.target is used:
            if t.operands(user.value, ops.REPLACED):
                return False
            grown |= loops if appended(user) else set()
        elif t.operands(user, ops.CONTAINS):
            asked |= loops
    return any(b.unit.lets[var] not in set(t.walk(loop)) for loop in asked & grown)


def make_list(b: Builder, node: t.Let) -> None:
    var, kind = node.var, node.var.type.item_kind
    if kind and var.is_assigned and _needs_marks(b, var):
        b.marks[var] = walks.zeros(b, len(kind.faces), node.where)
        b.unit.marked.add(var)
    b.define(var, runs.snapshot(b, node.value, b.unit.bounds.room_for(var)))
    mark_all(b, t.local(var, node.where), 1)


def mark_all(b: Builder, held: t.Expr, mark: int) -> None:
    if isinstance(held, t.Local) and (marks := b.marks.get(held.var)):
        runs.each_of_run(b, runs.run(b, held), held, lambda piece: b.set(marks.at(piece), mark))


def _list_of(b: Builder, node: t.Assign) -> tuple[Span, Span | None]:
    assert isinstance(node.target, t.Local)
    held = b.values[node.target.var]
    assert isinstance(held, Span)
    return held, b.marks.get(node.target.var)


def append(b: Builder, node: t.Assign, added: t.Expr) -> None:
    held, marks = _list_of(b, node)

    def push(value: ir.Expr) -> None:
        b.push(held, value, node.target.where)
        if marks:
            b.set(marks.at(value), 1)

    if element := sole_element(added):
        return push(b.keep(b.scalar(element)))
    runs.each_of_run(b, runs.snapshot(b, added).run, added, push)  # it may read the list


def branchless_appends(b: Builder, node: t.If) -> list[tuple[t.Assign, t.Expr]]:
    """Each statement and its element, for an `if` that only appends, on a test that is cheap."""
    found = []
    for each in node.then:
        added = appended(each) if isinstance(each, t.Assign) else None
        if isinstance(each, t.Assign) and added and (element := sole_element(added)):
            found.append((each, guarded(node.condition, element)))
        elif not is_for_coverage(each):
            return []
    parts = (_unbranched(b, node.condition), *(element for _, element in found))
    is_fit = not node.otherwise and all(is_safe_to_speculate(b.unit, each) for each in parts)
    return found if is_fit else []


def few_directions(b: Builder, node: t.For) -> tuple[int, ...]:
    """Those of a short loop over fixed ones that looks round a space, which is then written out."""
    is_compass = node.var.type.kind is b.unit.book.kinds["Direction"]
    ways = b.unit.constant(node.source) if is_compass else None
    if not isinstance(ways, tuple) or 0 in ways or not node.body:
        return ()
    is_short = len(ways) * sum(1 for _ in t.walk(node.body)) <= _MOST_UNROLLED
    is_straight = all(
        isinstance(each, t.Let) or (isinstance(each, t.If) and branchless_appends(b, each))
        for each in node.body
    )
    return ways if is_short and is_straight else ()


def look_around(b: Builder, node: t.For, ways: tuple[int, ...]) -> None:
    """If it opens with `found[i] + way`, that entry is read once, as no append can change it."""
    body, entry = node.body, None
    match body[0]:
        case t.Let(value=t.Op(operator=ops.STEP, args=(t.Op(operator=ops.INDEX) as read, _))):
            is_plain = all(isinstance(each, t.Local) for each in read.args)
            entry = read if is_plain and not t.uses(read, node.var) else None
    if entry:
        b.define(var := t.Var("entry", entry.type), held := b.keep(b.scalar(entry)))
        body = t.rewrite(body, lambda each: t.local(var, each.where) if each is entry else each)
    for way in ways:
        if entry:
            with b.when(ir.op("<", b.scalar(entry.args[1]), 0)):  # which counts from the back
                b.set(held, b.scalar(entry))
        with b.binding(node.var, way):
            b.statements(body)


def _unbranched(b: Builder, condition: t.Expr) -> t.Expr:
    if sides := t.operands(simplify(b.unit, condition), ops.AND):
        return t.boolean(ops.AND, _unbranched(b, sides[0]), guarded(*sides))
    return condition


def append_if(b: Builder, node: t.If, appends: list[tuple[t.Assign, t.Expr]]) -> None:
    """An element is written in any case, and counted if the test holds."""
    holds = b.keep(b.scalar(node.condition))
    with b.when(ir.CHECKED), b.when(holds):
        b.statements(tuple(each for each in node.then if is_for_coverage(each)))
    for assign, element in appends:
        (held, marks), value = _list_of(b, assign), b.keep(b.scalar(element))
        b.push_if(holds, held, value, assign.target.where)
        if marks:
            b.set(marks.at(value), ir.op("|", marks.at(value), holds))
