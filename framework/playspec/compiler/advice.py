"""Finds code for which the language has a faster form. A profile says which of it matters."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playspec.compiler.flow import Plain
from playspec.compiler.lower.worklists import appended
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.errors import Location

_MANY = 16  # pieces

_FLOOD = (
    "This loop searches the board one space at a time. `connected(x, XS)`, or "
    "`connected(x, XS by WAYS)`, spreads over all of it at once."
)
_WALK = (
    "This loop walks a line one step at a time. `ray(x, way) while C` gives the same spaces, "
    "often with no loop."
)
_EVERY_PAIR = (
    "This offers the whole board and then tests each space against `{0}`. Offer only those that "
    "it can reach, as in `neighbours({0})` or `ray({0}, way)`."
)
_SORT = "This sorts them all to take one. `min(XS by KEY)` or `max(XS by KEY)` does not."
_TRIAL = (
    "This tries every move. If a quick test settles most of them, put it first, as in "
    "`QUICK or after(...)`."
)
_NUMBER = (
    "This reads the number `{0}` of every piece in turn. If it were a `bool`, or one of at most "
    "15 items, the filter would be a single step."
)


class Advice(NamedTuple):
    where: Location
    text: str
    code: list[Location]  # all that would be spared


def faster_forms(plain: Plain) -> list[Advice]:
    found: dict[tuple[Location, str], Advice] = {}
    for node in t.walk(tuple(plain.bodies.values())):
        for blamed, text, code in _slow_forms_in(node):
            places = [each.where for each in t.walk(code)]
            found.setdefault((blamed.where, text), Advice(blamed.where, text, places))
    return list(found.values())


def _slow_forms_in(node: t.Node) -> Iterator[tuple[t.Node, str, object]]:
    match node:
        case t.While() if _is_flood(node):
            yield node, _FLOOD, node
        case t.While() if any(map(_is_step_onward, node.body)):
            yield node, _WALK, node
        case t.Op(operator=ops.FIRST | ops.LAST | ops.INDEX, args=(t.Each() as source, *index)):
            is_end = all(isinstance(each, t.Const) and each.value in (0, -1) for each in index)
            if source.name is t.Iteration.SORT and is_end:
                yield node, _SORT, node
        case t.Each(name=t.Iteration.WHERE) if _is_many(node.source):
            for name in _numbers_compared(node):
                yield node, _NUMBER.format(name), node
        case t.Move():
            yield from _slow_forms_in_move(node)


def _slow_forms_in_move(move: t.Move) -> Iterator[tuple[t.Node, str, object]]:
    for position, argument in enumerate(move.arguments):
        options, board, tests = argument.options, argument.var.type.kind, [*move.conditions]
        tests = [each for each in tests if t.uses(each, argument.var)]
        while isinstance(options, t.Each) and options.name is t.Iteration.WHERE:
            tests.append(options.body)
            options = options.source
        for earlier in move.arguments[:position] if board and board.shape else ():
            is_tested = earlier.var.type.kind is board and t.uses(tuple(tests), earlier.var)
            if is_tested and _is_many(options):
                yield argument, _EVERY_PAIR.format(earlier.var.name), (argument, *tests)
    for condition in move.conditions if move.arguments else ():
        if _begins_with_trial(condition):
            yield condition, _TRIAL, condition


def _is_many(pieces: t.Expr) -> bool:
    values = pieces.value if isinstance(pieces, t.Const) else ()
    return isinstance(values, tuple) and len(values) >= _MANY and bool(pieces.type.item_kind)


def _begins_with_trial(test: t.Expr) -> bool:
    while isinstance(test, t.Op) and test.args:
        test = test.args[0]
    return isinstance(test, t.Trial)


def _is_flood(loop: t.While) -> bool:
    """Whether it adds spaces to a list that it also looks into."""
    nodes = list(t.walk(loop))
    asked = (each[0] for node in nodes if (each := t.operands(node, ops.CONTAINS)))
    lists = {each.var for each in asked if isinstance(each, t.Local)}
    return any(
        isinstance(node, t.Assign)
        and isinstance(node.target, t.Local)
        and node.target.var in lists
        and (board := node.target.type.item_kind)
        and board.shape
        and appended(node)
        for node in nodes
    )


def _is_step_onward(node: t.Statement) -> bool:
    """For `x = x + way`."""
    if not isinstance(node, t.Assign) or not isinstance(node.target, t.Local):
        return False
    step = t.operands(t.unwrapped(node.value, ops.FIT), ops.STEP)
    return bool(step) and t.uses(step[0], node.target.var)


def _numbers_compared(filtered: t.Each) -> Iterator[str]:
    """The changing fields of its elements that are numbers, and that it only tells apart."""
    for node in t.walk(filtered.body):
        for read in t.operands(node, ops.EQUAL, ops.UNEQUAL, ops.TRUTH):
            if isinstance(read, t.Read) and t.uses(read.item, filtered.var):
                low, high = read.type.bounds or (0, 0)
                if read.type.base == "int" and not read.field.is_constant and high - low < _MANY:
                    yield read.field.name
