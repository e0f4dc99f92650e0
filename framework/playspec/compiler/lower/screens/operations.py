"""What each operator gives in every lane, from what is known of its operands."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from playspec.compiler.lower.harmless import is_harmless_itself
from playspec.compiler.lower.screens.frames import MOST_UNROLLED, Frame
from playspec.compiler.lower.screens.lanes import (
    Amount,
    Line,
    Many,
    Piece,
    Several,
    Trait,
    Truth,
    Value,
    any_of,
)
from playspec.compiler.lower.sets import links
from playspec.dsl import boards
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import face
from playspec.dsl.constants import LONGEST_LIST
from playspec.model.components import LARGEST

_COMPARISONS = ops.EQUAL, ops.UNEQUAL, ops.LESS, ops.AT_MOST


def read(f: Frame, expr: t.Read, holder: Value) -> Value:
    field = expr.field
    if not is_harmless_itself(f.unit, expr):
        f.risk(f.true)
        return None
    if not expr.type.is_list:
        trait = _as_trait(f, holder, expr)
        return trait and _settled(f, Trait(trait.piece, replace(expr, item=trait.expr)))
    is_near = (
        field.is_constant and expr.type.each == f.subject.type and links.is_small_board(f.kind)
    )
    if not is_near or not isinstance(holder, Piece) or not (near := links.listed_in(field)):
        return None
    lists = [each for space in f.kind.pieces if isinstance(each := field.start(space), tuple)]
    if len(near.strides) > MOST_UNROLLED or any([*each] != sorted({*each}) for each in lists):
        return None
    steps = [holder.stepped(links.Links((stride,))) for stride in near.strides]
    return Several(tuple((f.truth(each), each) for each in steps))


def _as_trait(f: Frame, value: Value, user: t.Expr) -> Trait | None:
    if isinstance(value, Piece):
        return Trait(value, t.local(f.subject, user.where))
    return value if isinstance(value, Trait) else None


def _settled(f: Frame, trait: Trait) -> Value:
    return f.truth(trait) if trait.expr.type.base == "bool" else trait


def operate(f: Frame, expr: t.Op, args: list[Value]) -> Value:
    """For an operator that works out all its operands. Not all of them are shared."""
    operator = expr.operator
    if operator is ops.FIT and not expr.type.bounds:
        return _present(f, expr, args[0])
    if operator is ops.INDEX and (found := _indexed(f, *args)):
        f.risk(~f.truth(found))
        return found
    if (total := _total(f, expr, args)) and total.most <= LARGEST:
        return total
    if operator is ops.CONCAT and all(isinstance(each, Several | Many | t.Const) for each in args):
        return _joined(f, expr, args)
    if not is_harmless_itself(f.unit, expr):
        f.risk(f.true)
        return None
    match operator, args:
        case ops.TRUTH, [subject]:
            return f.truth(subject)
        case ops.NOT, [subject]:
            return ~f.truth(subject)
        case ops.LIST, _:
            return Several(tuple((f.true, each) for each in args))
        case ops.DISTINCT | ops.REVERSED | ops.UNION, [source] if expr.type.each == f.subject.type:
            spaces = f.spaces(source)
            return spaces and replace(spaces, line=None)
        case ops.ANY, [source]:
            return _exists(f, source, wanted=True)
        case ops.ALL, [source]:
            return ~_exists(f, source, wanted=False)
        case ops.STEP | ops.SHIFT | ops.RAY, [Piece() as start, t.Expr() as way]:
            return _walked(f, expr, start, way)
        case ops.FIRST, [Many(line=Line() as line)]:
            return line.first()
        case ops.LAST, [Many(line=Line() as line)] if line.wanted == f.true:
            return line.last()
        case ops.CONTAINS, [Many() | Several() as source, t.Expr() as wanted]:
            return _contains(f, expr, source, wanted)
    if operator in _COMPARISONS and any(isinstance(each, Amount) for each in args):
        return _compared(f, expr, *args)
    return _of_one_piece(f, expr, args)


def _present(f: Frame, expr: t.Op, value: Value) -> Value:
    if not is_harmless_itself(f.unit, expr):
        f.risk(~f.truth(value))
    if not isinstance(value, Trait):
        return value
    # Where it is none the lane is in trouble, so any item will do.
    either = value.expr, t.Const(expr.where, expr.type, 1)
    is_empty = not expr.type.kind or not expr.type.kind.items
    return None if is_empty else Trait(value.piece, t.Op(expr.where, expr.type, ops.EITHER, either))


def _of_one_piece(f: Frame, expr: t.Op, args: list[Value]) -> Value:
    """Where the operands are traits of one piece, or shared."""
    traits = [_as_trait(f, each, expr) or each for each in args]
    pieces = {each.piece for each in traits if isinstance(each, Trait)}
    parts = tuple(
        each.expr if isinstance(each, Trait) else each
        for each in traits
        if isinstance(each, Trait | t.Expr)
    )
    if len(pieces) != 1 or len(parts) < len(args) or expr.type.is_list:
        return None
    (piece,) = pieces
    found = _settled(f, Trait(piece, replace(expr, args=parts)))
    may_be_none = [
        at for at, each in enumerate(args) if each is piece and expr.args[at].type.optional
    ]
    if not may_be_none or f.truth(piece) == f.true:
        return found
    if not isinstance(found, Truth) or any(isinstance(each, Trait) for each in args):
        return None
    nones = tuple(
        t.Const(expr.where, expr.args[at].type, 0) if args[at] is piece else each
        for at, each in enumerate(parts)
    )
    return found | (~f.truth(piece) & f.truth(replace(expr, args=nones)))


def _walked(f: Frame, expr: t.Op, start: Piece, way: t.Expr) -> Value:
    if not links.is_small_board(f.kind):
        return None
    if expr.operator is ops.SHIFT:
        steps = f.unit.constant(way)
        along = links.along(f.kind, steps) if isinstance(steps, int) else None
        return start.stepped(along) if along else None
    if not isinstance(way, t.Const):
        return _any_way(f, start, way) if expr.operator is ops.STEP else None
    assert isinstance(way.value, int)
    if not (steps_that_way := way.value and links.towards(f.kind, way.value)):
        return None
    if expr.operator is ops.STEP:
        return start.stepped(steps_that_way)
    if not steps_that_way.strides:
        return Several(())
    if len(steps_that_way.strides) > 1 or f.kind.shape == "ring":
        return None
    line = Line(start, steps_that_way, f.true, f.true)
    return Many(cache(line.meets), f.own, len(f.kind.pieces), line)


def _any_way(f: Frame, start: Piece, way: t.Expr) -> Value:
    cases = []
    for name in boards.directions_on(f.kind):
        known = t.Const(way.where, way.type, number := boards.DIRECTIONS.index(name) + 1)
        if not (steps := links.towards(f.kind, number)):
            return None
        cases.append((f.truth(t.boolean(ops.EQUAL, way, known)), start.stepped(steps)))
    return Piece(cache(lambda found: any_of(f.circuit, (c & p.meets(found) for c, p in cases))))


def _exists(f: Frame, source: Value, *, wanted: bool) -> Truth:
    def test(element: Value) -> Truth:
        return f.truth(element) if wanted else ~f.truth(element)

    if isinstance(source, Many):
        return source.meets(test(source.element))
    if isinstance(source, Several):
        return any_of(f.circuit, (lanes & test(each) for lanes, each in source.elements))
    return f.unknown


def _contains(f: Frame, expr: t.Op, source: Many | Several, wanted: t.Expr) -> Value:
    if expr.args[0].type.each != f.subject.type or not (spaces := f.spaces(source)):
        return None
    same = t.boolean(ops.EQUAL, face(t.local(f.subject, expr.where)), face(wanted))
    return spaces.meets(f.passing(same))


def _joined(f: Frame, expr: t.Op, parts: list[Value]) -> Value:
    listed = [None if isinstance(each, Many) else f.several(each) for each in parts]
    if all(listed):
        return Several(tuple(element for each in listed if each for element in each.elements))
    return united(f, [(f.true, each) for each in parts], expr)


def united(f: Frame, parts: list[tuple[Truth, Value]], expr: t.Expr) -> Many | None:
    """The pieces of several collections, each in the lanes that have it."""
    found = [(lanes, spaces) for lanes, each in parts if (spaces := f.spaces(each))]
    most = sum(each.most for _, each in found)
    if expr.type.each != f.subject.type or len(found) < len(parts) or most > LONGEST_LIST:
        if not is_harmless_itself(f.unit, expr):
            f.risk(f.true)
        return None

    def meets(wanted: Truth) -> Truth:
        return any_of(f.circuit, (lanes & each.meets(wanted) for lanes, each in found))

    return Many(cache(meets), f.own, most)


# Numbers


def _total(f: Frame, expr: t.Op, args: list[Value]) -> Amount | None:
    terms: list[tuple[Truth, Value]]
    match expr.operator, args:
        case ops.COUNT, [Many() as source]:
            return Amount(f.truth(source), source.most, source.line)
        case ops.COUNT, [Several() as source]:
            return Amount(f.truth(source), len(source.elements))
        case ops.SUM, [Several() as source]:
            terms = [*source.elements]
        case ops.ADD, _ if not any(isinstance(each, Trait) for each in args):
            terms = [(f.true, each) for each in args]
        case _:
            return None
    found = [(lanes, amount) for lanes, each in terms if (amount := f.amount(each))]
    is_positive = any_of(f.circuit, (lanes & each.is_positive for lanes, each in found))
    most = sum(each.most for _, each in found)
    return Amount(is_positive, most) if len(found) == len(terms) else None


def _compared(f: Frame, expr: t.Op, left: Value, right: Value) -> Value:
    """With a constant, by its outcome for 0 and for the numbers above; or two lengths of a line."""
    for amount, other, sign in (left, right, 1), (right, left, -1):
        if not isinstance(amount, Amount):
            continue
        if isinstance(other, t.Const) and isinstance(limit := other.value, int):
            numbers = (1, max(limit - 1, 1), max(limit, 1), max(limit + 1, 1))
            above = {_outcome(f, expr, n, limit, sign) for n in numbers}
            if_positive = above.pop() if len(above) == 1 else f.unknown
            if_zero = _outcome(f, expr, 0, limit, sign)
            return (amount.is_positive & if_positive) | (~amount.is_positive & if_zero)
        if isinstance(other, Amount) and (beyond := _beyond(f, other.line, amount)):
            is_shorter = f.truth(beyond)
            if_shorter, if_equal = (_outcome(f, expr, n, 1, sign) for n in (0, 1))
            return (is_shorter & if_shorter) | (~is_shorter & if_equal)
    return None


def _outcome(f: Frame, expr: t.Op, one: int, other: int, sign: int) -> Truth:
    assert expr.operator.fold
    return f.true if expr.operator.fold(expr, *(one, other)[::sign]) else f.false


def _beyond(f: Frame, ray: Line | None, length: Value) -> Piece | None:
    """The space of a whole ray at this index, if that is the length of a run at its start."""
    run = length.line if isinstance(length, Amount) else None
    if not ray or not run or not ray.open == ray.wanted == run.wanted == f.true:
        return None
    return run.beyond() if run.start is ray.start and run.links == ray.links else None


def _indexed(f: Frame, source: Value, index: Value) -> Piece | None:
    if not isinstance(source, Many) or not (line := source.line):
        return None
    if isinstance(index, t.Const) and index.value == 0:
        return line.first()
    if isinstance(index, t.Const) and index.value == -1 and line.wanted == f.true:
        return line.last()
    return _beyond(f, line, index)
