"""Checks `make` and `destroy`, and works out how many spare pieces each item needs for them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.coercion import as_collection, coerce
from playspec.dsl.constants import ConstantFolder, NotConstant
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import INT, Field, Kind, item_type, list_type
from playspec.dsl.parser import Syntax, parse_formula
from playspec.dsl.scope import Names, Scope
from playspec.errors import error_at
from playspec.spec.nodes import Map

USUAL_POOL = 64
SMALL_POOL = 8  # for a `make` that may give more than FEW_ITEMS
FEW_ITEMS = 10
CURSOR = "(made {})"  # a Table field for each kind: where the search for a spare begins

_OF_ITS_OPERANDS = {ops.FIT, ops.NAME_OF, ops.IF, ops.EITHER, ops.LIST, ops.CONCAT, ops.INDEX}
_OF_ITS_OPERANDS |= {ops.FIRST, ops.LAST, ops.RANDOM}


def making(
    code: ExpressionChecker, what: Syntax, place: t.Expr, to_back: bool, name: str = "(made)"
) -> tuple[t.Let, t.Transfer]:
    kind, where = place.type.item_kind, what.where
    assert kind
    item = code.typed(what, item_type(kind))
    code.names.made.append(item)
    table, cursor = code.names.kinds["Table"], CURSOR.format(kind.name)
    table.fields.setdefault(cursor, Field(table, cursor, INT, kind.where, origin="engine"))
    var = t.Var(name, item_type(kind))
    piece = as_collection(t.local(var, where))
    made = t.Let(where, var, t.Op(where, var.type, ops.SPARE, (item,)))
    return made, t.Transfer(where, piece, None, place, to_back)


def destroying(code: ExpressionChecker, syntax: Syntax) -> t.Transfer:
    pieces = code.check(syntax)
    kind = pieces.type.item_kind
    places = (f for holder in code.names.kinds.values() for f in holder.fields.values() if f.place)
    if kind is None or not any(each.contents is kind for each in places):
        message = f"Only pieces that can lie in a place are destroyed, but this is {pieces.type}."
        raise error_at(pieces.where, message, "wrong-type")
    every = list_type(item_type(kind))
    pieces = pieces if t.is_place(pieces) else coerce(as_collection(pieces), every)
    return t.Transfer(syntax.where, pieces, None, t.Const(syntax.where, every, ()))


def spares_needed(names: Names, nodes: Mapping[Kind, Map]) -> dict[str, dict[str, int]]:
    """By kind and item. Pieces are numbered by now, so the game must be checked again with them."""
    spares: dict[str, dict[str, int]] = {}
    for item in names.made:
        kind = item.type.kind
        assert kind
        faces = {kind.faces[each] for each in _possible(names, item, kind, set())} - {0}
        size = _stated_pool(names, nodes[kind])
        size = size or (USUAL_POOL if len(faces) <= FEW_ITEMS else SMALL_POOL)
        pools = spares.setdefault(kind.name, {})
        for word in (kind.items[face - 1].name for face in faces):
            pools[word] = max(size, pools.get(word, 0))
    return spares


def _stated_pool(names: Names, node: Map) -> int | None:
    if (text := node.text("pool")) is None:
        return None
    size = Expressions(Scope(names, pure="a component")).number(parse_formula(text))
    if size < 1:
        raise error_at(text.where, "A pool holds at least 1 of each item.", "bad-value")
    return size


def _possible(names: Names, expr: t.Expr, kind: Kind, met: set[t.Var]) -> Iterator[int]:
    """The items or pieces that it may be or hold. Where that cannot be told, all of them."""
    parts: list[t.Expr] = []
    match expr:
        case t.Const(value=value):
            yield from value if isinstance(value, tuple) else (value,)
        case t.Read(field=field) if field.is_constant:
            # A column of figures from cells has no kind. Each cell was checked on its own too.
            for start in (field.start(i.face) for i in field.holder.items if field.type.item_kind):
                yield from start if isinstance(start, tuple) else (start,)
        case t.Local(var=var) if var in met:
            pass
        case t.Local(var=var) if not var.is_assigned and (sources := _sources(names, var)):
            met.add(var)
            parts = sources
        case t.Each(name=t.Iteration.MAP | t.Iteration.FLATTEN) | t.Bind():
            parts = [expr.body]
        case t.Each(name=t.Iteration.WHERE, source=t.Const(value=tuple(all_))):
            yield from (each for each in all_ if _may_pass(expr, each))
        case t.Each():
            parts = [expr.source]
        case t.Op(operator=operator) if operator.narrows or operator in _OF_ITS_OPERANDS:
            parts = [each for each in expr.args if each.type.item_kind is kind]
        case _:
            yield from range(1, len(kind.items) + 1)
    for part in parts:
        yield from _possible(names, part, kind, met)


def _sources(names: Names, var: t.Var) -> list[t.Expr]:
    own = var.origin or var.drawn_from
    return [own] if own else names.handed.get(var, [])


def _may_pass(filtered: t.Each, piece: int) -> bool:
    """As for `Card where it.is_token`."""
    for test in t.conjuncts(filtered.body):
        with suppress(NotConstant):
            if not ConstantFolder(None, {filtered.var: piece}).value(test):
                return False
    return True
