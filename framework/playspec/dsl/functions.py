"""Checks calls of the built-in functions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from playspec.dsl import board_functions
from playspec.dsl.coercion import coerce, face, present, truth
from playspec.dsl.kinds import BOOL, INT, Type, list_type
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import Can, Each, Expr, Op, Var, local
from playspec.errors import Location, error_at

if TYPE_CHECKING:
    from playspec.dsl.expressions import Expressions


def call_function(
    code: Expressions, name: str, given: list[Syntax], where: Location, expected: Type | None
) -> Expr:
    fewest, most, check = FUNCTIONS[name]
    if not fewest <= len(given) <= most:
        wanted = f"{fewest} argument{'s' * (fewest != 1)}{' or more' * (most > fewest)}"
        raise error_at(where, f"{name} takes {wanted}, not {len(given)}.", "wrong-arguments")
    return check(Call(code, name, given, where, expected))


@dataclass(frozen=True)
class Call:
    code: Expressions
    name: str
    given: list[Syntax]
    where: Location
    expected: Type | None

    def source(self) -> Expr:
        hint = self.expected
        if hint and not hint.is_list:
            hint = list_type(hint) if hint.kind else None
        syntax = self.given[0]
        return self.code.collection(syntax[0] if syntax.rule == "by" else syntax, hint)

    def op(self, type_: Type, *args: Expr) -> Op:
        return Op(self.where, type_, self.name, args)

    def plain(self) -> Expr:
        """The first argument, for a function that takes no `by`."""
        return self.code.check(self.given[0]) if self.given[0].rule == "by" else self.source()

    def chance(self) -> None:
        if what := self.code.scope.pure:
            message = f"{self.name} cannot be used in {what}. Keep its result in a field."
            raise error_at(self.where, message, "not-allowed-here")


def _count(call: Call) -> Expr:
    return call.op(INT, call.plain())


def _sum(call: Call) -> Expr:
    return call.op(INT, coerce(source := call.plain(), _numbers(source)))


def _numbers(source: Expr) -> Type:
    return list_type(BOOL if source.type.element == BOOL else INT)


def _any_or_all(call: Call) -> Expr:
    source = call.plain()
    var, _ = call.code.over(source)
    test = truth(local(var, call.where))
    return call.op(BOOL, Each(call.where, list_type(BOOL), "map", source, var, test))


def _same_type(call: Call) -> Expr:
    source = call.plain()
    return call.op(source.type, source)


def _one_of(call: Call) -> Expr:
    if call.name == "random":
        call.chance()
    source = call.plain()
    return call.op(source.type.each.or_none() if source.type.each.kind else _bare(source), source)


def _bare(source: Expr) -> Type:
    return replace(source.type.each, bounds=None)


def _key(code: Expressions, syntax: Syntax | None, var: Var, where: Location) -> Expr:
    key = code.check(syntax) if syntax else local(var, where)
    return face(key) if key.type.kind else coerce(key, INT)


def _extreme(call: Call) -> Expr:
    if len(call.given) > 1:
        result, *others = (call.code.typed(each, INT) for each in call.given)
        for other in others:
            name = "smaller" if call.name == "min" else "larger"
            result = Op(call.where, INT, name, (result, other))
        return result
    source, first = call.source(), call.given[0]
    var, inner = call.code.over(source)
    key = _key(inner, first[1] if first.rule == "by" else None, var, call.where)
    type_ = _bare(source).or_none()
    return Each(call.where, type_, "min" if call.name == "min" else "max", source, var, key)


def _sorted(call: Call) -> Expr:
    source, (first, *others) = call.source(), call.given
    type_ = replace(source.type, order="pile" if source.type.order == "pile" else "listed")
    # The sort is stable, so sorting by the last key first gives the order of all the keys.
    for syntax in reversed([first[1] if first.rule == "by" else None, *others]):
        var, inner = call.code.over(source)
        source = Each(call.where, type_, "sort", source, var, _key(inner, syntax, var, call.where))
    return source


def _roll(call: Call) -> Expr:
    call.chance()
    return call.op(INT, call.code.typed(call.given[0], INT))


def _piece(call: Call) -> Expr:
    piece = call.code.check(call.given[0])
    if not piece.type.kind:
        raise error_at(
            piece.where, f"{call.name} needs a piece, but this is {piece.type}.", "wrong-type"
        )
    return present(piece)


def _place_of(call: Call) -> Expr:
    piece = _piece(call)
    return call.op(list_type(piece.type), piece)


def _owner_of(call: Call) -> Expr:
    return call.op(call.code.scope.player.or_none(), _piece(call))


def _clockwise(call: Call) -> Expr:
    player = call.code.scope.player
    return call.op(list_type(player), call.code.typed(call.given[0], player))


def _can(call: Call) -> Expr:
    phase = call.code.names.rule(call.given[0].text, call.given[0].where, "phase")
    if phase.parameters:
        raise error_at(call.where, "can needs a phase without arguments.", "wrong-arguments")
    return Can(call.where, BOOL, phase)


_MANY = 16
FUNCTIONS: dict[str, tuple[int, int, Callable[[Call], Expr]]] = {
    "all": (1, 1, _any_or_all),
    "any": (1, 1, _any_or_all),
    "around": (1, 1, board_functions.nearby),
    "can": (1, 1, _can),
    "clockwise": (1, 1, _clockwise),
    "connected": (2, 2, board_functions.connected),
    "count": (1, 1, _count),
    "distance": (2, 2, board_functions.distance),
    "distinct": (1, 1, _same_type),
    "first": (1, 1, _one_of),
    "groups": (1, 1, board_functions.groups),
    "last": (1, 1, _one_of),
    "max": (1, _MANY, _extreme),
    "min": (1, _MANY, _extreme),
    "neighbours": (1, 1, board_functions.nearby),
    "owner_of": (1, 1, _owner_of),
    "random": (1, 1, _one_of),
    "ray": (2, 2, board_functions.ray),
    "reversed": (1, 1, _same_type),
    "roll": (1, 1, _roll),
    "sorted": (1, _MANY, _sorted),
    "sum": (1, 1, _sum),
    "touching": (2, 2, board_functions.touching),
    "place_of": (1, 1, _place_of),
}
