"""Checks calls of the functions about boards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from playspec.dsl import boards, outlines
from playspec.dsl.coercion import coerce, ordinal, present
from playspec.dsl.kinds import INT, Kind, item_type, list_type
from playspec.dsl.tree import Bind, Const, Expr, Op, Read, Var, local
from playspec.errors import error_at

if TYPE_CHECKING:
    from playspec.dsl.expressions import Expressions
    from playspec.dsl.functions import Call

MOST_MEASURED = 1000


def direction(code: Expressions, board: Kind, way: Expr) -> Expr:
    way, possible = (
        coerce(way, item_type(code.names.kinds["Direction"])),
        boards.directions_on(board),
    )
    if not possible:
        raise error_at(way.where, f"{board.name} has no directions. Use neighbours.", "wrong-type")
    if isinstance(way, Const) and isinstance(way.value, int):
        name = boards.DIRECTIONS[way.value - 1]
        if name not in possible:
            message = f"A {board.shape} has no direction '{name}'. Use {', '.join(possible)}."
            raise error_at(way.where, message, "unknown-name")
    return way


def _board(call: Call, spaces: Expr) -> Kind:
    kind = spaces.type.item_kind
    if not kind or not kind.shape:
        raise error_at(
            spaces.where, f"{call.name} works on a board, and this is {spaces.type}.", "wrong-type"
        )
    return call.code.names.filled(kind)


def _space(call: Call) -> tuple[Kind, Expr]:
    space = call.code.check(call.given[0])
    board = _board(call, space)
    return board, coerce(space, item_type(board))


def nearby(call: Call) -> Expr:
    board, space = _space(call)
    field = board.fields[f"({call.name})"]
    return Read(call.where, field.type, field, space)


def touching(call: Call) -> Expr:
    (kind, space), name = _space(call), call.given[1]
    other, board = call.code.names.kinds.get(name.text), kind.part_of or kind
    if other is None or other is kind or (other.part_of or other) is not board:
        message = f"Name another kind here: the spaces, sides or corners of {board.name}."
        raise error_at(name.where, message, "wrong-type")
    field = outlines.touching(kind, call.code.names.filled(other))
    return Read(call.where, field.type, field, space)


def ray(call: Call) -> Expr:
    board, space = _space(call)
    hint = item_type(call.code.names.kinds["Direction"])
    way = direction(call.code, board, call.code.check(call.given[1], hint))
    return call.op(list_type(item_type(board)), space, way)


def connected(call: Call) -> Expr:
    board, space = _space(call)
    spaces = list_type(item_type(board))
    return call.op(spaces, space, call.code.typed(call.given[1], spaces))


def groups(call: Call) -> Expr:
    given = call.plain()
    spaces = list_type(item_type(_board(call, given)))
    return call.op(spaces, coerce(given, spaces))


def distance(call: Call) -> Expr:
    (board, start), where = _space(call), call.where
    end = present(call.code.typed(call.given[1], start.type))
    if board.shape not in ("track", "ring") and not boards.is_full_grid(board):
        if len(board.items) > MOST_MEASURED:
            raise error_at(
                where, f"distance needs a board of at most {MOST_MEASURED:,} spaces.", "over-limit"
            )
        field = boards.distances(board)
        return Op(where, INT, "index", (Read(where, field.type, field, start), ordinal(end)))
    ends = Var("start", start.type), Var("end", start.type)

    def apart(name: str) -> Expr:
        reads = tuple(Read(where, INT, board.fields[name], local(each, where)) for each in ends)
        return _magnitude(Op(where, INT, "-", reads))

    if board.shape == "grid":
        steps: Expr = Op(where, INT, "+", (apart("column"), apart("row")))
    else:
        steps = apart("(index)")
    if board.shape == "ring":
        back = Op(where, INT, "-", (Const(where, INT, len(board.items)), apart("(index)")))
        steps = Op(where, INT, "smaller", (steps, back))
    return Bind(where, INT, ends[0], start, Bind(where, INT, ends[1], end, steps))


def _magnitude(number: Expr) -> Expr:
    where, var = number.where, Var("number", INT, origin=number)
    negated = Op(where, INT, "-", (Const(where, INT, 0), local(var, where)))
    return Bind(where, INT, var, number, Op(where, INT, "larger", (local(var, where), negated)))
