"""Checks a call of a built-in function against what its entry takes and gives."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from playspec.dsl import boards
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.coercion import coerce, present, truth
from playspec.dsl.kinds import BOOL, INT, Kind, Type, item_type, list_type
from playspec.dsl.operator_entry import Gives, Operator, Takes
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import Const, Each, Expr, Iteration, Op, local
from playspec.errors import Location, error_at


@dataclass(frozen=True)
class Call:
    code: ExpressionChecker
    name: str
    given: list[Syntax]
    where: Location
    expected: Type | None

    def source(self, syntax: Syntax) -> Expr:
        """A collection, whose items' kind may follow from what the call is expected to give."""
        hint = self.expected
        if hint and not hint.is_list:
            hint = list_type(hint) if hint.kind else None
        return self.code.collection(syntax, hint)

    def board_of(self, spaces: Expr) -> Kind:
        kind = spaces.type.item_kind
        if not kind or not kind.shape:
            message = f"{self.name} works on a board, and this is {spaces.type}."
            raise error_at(spaces.where, message, "wrong-type")
        return self.code.names.filled(kind)

    def space(self, syntax: Syntax) -> tuple[Kind, Expr]:
        space = self.code.check(syntax)
        board = self.board_of(space)
        return board, coerce(space, item_type(board))


def check_call(operator: Operator, call: Call) -> Expr:
    if operator.is_chance and (what := call.code.scope.pure):
        message = f"{call.name} cannot be used in {what}. Keep its result in a field."
        raise error_at(call.where, message, "not-allowed-here")
    args: list[Expr] = []
    for takes, syntax in zip(operator.takes, call.given, strict=True):
        args.append(OPERANDS[takes](call, syntax, args))
    type_ = result_type(operator, [each.type for each in args], call.code.scope.player)
    return Op(call.where, type_, operator, tuple(args))


def result_type(operator: Operator, operands: list[Type], player: Type) -> Type:
    match operator.gives:
        case Gives.NUMBER:
            return INT
        case Gives.TRUTH:
            return BOOL
        case Gives.PLAYER_OR_NONE:
            return player.or_none()
        case Gives.ITS_TYPE:
            return operands[0]
        case Gives.ITS_ELEMENT:
            return element_or_none(operands[0])
        case Gives.ITEMS_OF_ITS_KIND if kind := operands[0].item_kind:
            return list_type(item_type(kind))
    raise TypeError(f"The entry for '{operator.name}' does not say what type it gives.")


def element_or_none(collection: Type) -> Type:
    return replace(collection.each, bounds=None).or_none()


def direction(code: ExpressionChecker, board: Kind, way: Expr, among: Sequence[str] = ()) -> Expr:
    way = coerce(way, item_type(code.names.kinds["Direction"]))
    possible = among or boards.directions_on(board)
    if not possible:
        raise error_at(way.where, f"{board.name} has no directions. Use neighbours.", "wrong-type")
    if isinstance(way, Const) and isinstance(way.value, int):
        name = boards.DIRECTIONS[way.value - 1]
        if name not in possible:
            lacking = "A tile has no side" if among else f"A {board.shape} has no direction"
            message = f"{lacking} '{name}'. Use {', '.join(possible)}."
            raise error_at(way.where, message, "unknown-name")
    return way


def _piece(call: Call, syntax: Syntax, _: list[Expr]) -> Expr:
    piece = call.code.check(syntax)
    if not piece.type.kind:
        message = f"{call.name} needs a piece, but this is {piece.type}."
        raise error_at(piece.where, message, "wrong-type")
    return present(piece)


def _direction(call: Call, syntax: Syntax, earlier: list[Expr]) -> Expr:
    way = call.code.check(syntax, item_type(call.code.names.kinds["Direction"]))
    return direction(call.code, call.board_of(earlier[0]), way)


def _numbers(call: Call, syntax: Syntax, _: list[Expr]) -> Expr:
    source = call.source(syntax)
    return coerce(source, list_type(BOOL if source.type.element == BOOL else INT))


def _truths(call: Call, syntax: Syntax, _: list[Expr]) -> Expr:
    is_generated = syntax.rule == "comprehension"
    source = call.code.collection(syntax, list_type(BOOL)) if is_generated else call.source(syntax)
    var = call.code.over(source)[0]
    test = truth(local(var, call.where))
    return Each(call.where, list_type(BOOL), Iteration.MAP, source, var, test)


def _spaces(call: Call, syntax: Syntax, earlier: list[Expr]) -> Expr:
    if earlier:
        return call.code.typed(syntax, list_type(item_type(call.board_of(earlier[0]))))
    given = call.source(syntax)
    return coerce(given, list_type(item_type(call.board_of(given))))


def _single(call: Call, syntax: Syntax, _: list[Expr]) -> Expr:
    value = call.code.check(syntax)
    if value.type.is_list:
        message = f"{call.name} needs a single value, but this is {value.type}."
        raise error_at(value.where, message, "wrong-type")
    return value


# Each checks one argument, given the operands before it.
OPERANDS: dict[Takes, Callable[[Call, Syntax, list[Expr]], Expr]] = {
    Takes.NUMBER: lambda call, syntax, _: call.code.typed(syntax, INT),
    Takes.TRUTH: lambda call, syntax, _: call.code.condition(syntax),
    Takes.PIECE: _piece,
    Takes.PLAYER: lambda call, syntax, _: call.code.typed(syntax, call.code.scope.player),
    Takes.SPACE: lambda call, syntax, _: call.space(syntax)[1],
    Takes.DIRECTION: _direction,
    Takes.COLLECTION: lambda call, syntax, _: call.source(syntax),
    Takes.NUMBERS: _numbers,
    Takes.TRUTHS: _truths,
    Takes.SPACES: _spaces,
    Takes.SINGLE: _single,
    Takes.ANYTHING: lambda call, syntax, _: call.code.check(syntax),
}
