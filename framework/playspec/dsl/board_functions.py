"""The shorthands about boards, which are checked into reads of a board's data."""

from __future__ import annotations

from playspec.dsl import boards, outlines
from playspec.dsl import operators as ops
from playspec.dsl.coercion import ordinal, present
from playspec.dsl.kinds import INT
from playspec.dsl.operands import Call
from playspec.dsl.tree import Bind, Const, Expr, Op, Read, Var, local
from playspec.errors import error_at

MOST_MEASURED = 1000


def nearby(call: Call) -> Expr:
    board, space = call.space(call.given[0])
    field = board.fields[f"({call.name})"]
    return Read(call.where, field.type, field, space)


def touching(call: Call) -> Expr:
    (kind, space), name = call.space(call.given[0]), call.given[1]
    other, board = call.code.names.kinds.get(name.text), kind.part_of or kind
    if other is None or other is kind or (other.part_of or other) is not board:
        message = f"Name another kind here: the spaces, sides or corners of {board.name}."
        raise error_at(name.where, message, "wrong-type")
    field = outlines.touching(kind, call.code.names.filled(other))
    return Read(call.where, field.type, field, space)


def distance(call: Call) -> Expr:
    (board, start), where = call.space(call.given[0]), call.where
    end = present(call.code.typed(call.given[1], start.type))
    if board.shape not in ("track", "ring") and not boards.is_full_grid(board):
        if len(board.items) > MOST_MEASURED:
            raise error_at(
                where, f"distance needs a board of at most {MOST_MEASURED:,} spaces.", "over-limit"
            )
        field = boards.distances(board)
        return Op(where, INT, ops.INDEX, (Read(where, field.type, field, start), ordinal(end)))
    ends = Var("start", start.type), Var("end", start.type)

    def apart(name: str) -> Expr:
        reads = tuple(Read(where, INT, board.fields[name], local(each, where)) for each in ends)
        return _magnitude(Op(where, INT, ops.SUBTRACT, reads))

    if board.shape == "grid":
        steps: Expr = Op(where, INT, ops.ADD, (apart("column"), apart("row")))
    else:
        steps = apart("(index)")
    if board.shape == "ring":
        back = Op(where, INT, ops.SUBTRACT, (Const(where, INT, len(board.items)), apart("(index)")))
        steps = Op(where, INT, ops.SMALLER, (steps, back))
    return Bind(where, INT, ends[0], start, Bind(where, INT, ends[1], end, steps))


def _magnitude(number: Expr) -> Expr:
    where, var = number.where, Var("number", INT, origin=number)
    negated = Op(where, INT, ops.SUBTRACT, (Const(where, INT, 0), local(var, where)))
    return Bind(where, INT, var, number, Op(where, INT, ops.LARGER, (local(var, where), negated)))
