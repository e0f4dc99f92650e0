"""The shorthands about boards, which are checked into reads of a board's data."""

from __future__ import annotations

from collections.abc import Callable

from playspec.dsl import boards, outlines
from playspec.dsl import operators as ops
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.coercion import coerce, ordinal, present, truth
from playspec.dsl.kinds import INT, Field, Kind, item_type, list_type
from playspec.dsl.operands import Call, direction
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import (
    Bind,
    Const,
    Each,
    Expr,
    Iteration,
    Local,
    Op,
    Read,
    Var,
    local,
    operands,
    uses,
)
from playspec.errors import Location, error_at

MOST_MEASURED = 1000


def every_space(board: Kind, where: Location) -> Const:
    return Const(where, list_type(item_type(board)), tuple(board.pieces))


def tiled(call: Call, spaces: Expr) -> Kind:
    if (board := call.board_of(spaces)).shape not in boards.TILED:
        message = f"{call.name} works on squares or hexes, and this is {spaces.type}."
        raise error_at(spaces.where, message, "wrong-type")
    return board


def _each(spaces: Expr, where: Location, work: Callable[[Expr], Expr]) -> Expr:
    """What `work` gives for one space; or for a collection, all that it gives for any of them."""
    if not spaces.type.is_list:
        return work(spaces)
    var = Var("space", spaces.type.each, drawn_from=spaces)
    body = work(local(var, spaces.where))
    if body.type.is_list:
        return _union(Each(where, body.type, Iteration.FLATTEN, spaces, var, body))
    return _union(Each(where, list_type(body.type), Iteration.MAP, spaces, var, body))


def _union(spaces: Expr) -> Expr:
    assert spaces.type.item_kind
    return Op(spaces.where, list_type(item_type(spaces.type.item_kind)), ops.UNION, (spaces,))


def _once(value: Expr, use: Callable[[Expr], Expr]) -> Expr:
    if isinstance(value, Const | Local):
        return use(value)
    var = Var("kept", value.type, origin=value)
    body = use(local(var, value.where))
    return Bind(body.where, body.type, var, value, body)


def _listed(field: Field, spaces: Expr, where: Location) -> Expr:
    return _each(spaces, where, lambda space: Read(where, field.type, field, present(space)))


def nearby(call: Call) -> Expr:
    given, where = call.given[0], call.where
    has_links = given.rule == "by" and call.name == "neighbours"
    spaces = call.code.check(given[0] if has_links else given)
    board = call.board_of(spaces)
    if not has_links:
        return _listed(board.fields[f"({call.name})"], spaces, where)
    spaces = coerce(spaces, list_type(item_type(board))) if spaces.type.is_list else present(spaces)
    var, body = links(call, spaces, given[1])
    if spaces.type.is_list:
        return _union(Each(where, body.type, Iteration.FLATTEN, spaces, var, body))
    found = Bind(where, body.type, var, spaces, body) if uses(body, var) else body
    each = Var("space", found.type.each, drawn_from=found)
    return Each(where, found.type, Iteration.WHERE, found, each, truth(local(each, where)))


def links(call: Call, spaces: Expr, syntax: Syntax) -> tuple[Var, Expr]:
    """After `by`: directions, or where `it` leads. Gives `it`, and spaces that may be none."""
    board, ways, where = call.board_of(spaces), call.code.names.kinds["Direction"], syntax.where
    if spaces.type.is_list:
        var = Var("it", spaces.type.each, drawn_from=spaces)
    else:
        var = Var("it", spaces.type, origin=spaces)
    inner = type(call.code)(call.code.scope.including(var))
    given = inner.check(syntax, list_type(item_type(ways)))
    if given.type.item_kind not in (board, ways):
        message = f"Expected directions or spaces of {board.name} here, but this is {given.type}."
        raise error_at(given.where, message, "wrong-type")
    if not given.type.is_list:
        given = Op(where, list_type(given.type), ops.LIST, (given,))
    if given.type.item_kind is board:
        return var, given
    for each in operands(given, ops.LIST):
        direction(inner, board, each)
    way = Var("way", given.type.each, drawn_from=given)
    start = spaces if isinstance(spaces, Local) and not spaces.type.is_list else local(var, where)
    step = stepped(inner, board, start, local(way, where), where)
    return var, Each(where, list_type(step.type), Iteration.MAP, given, way, step)


def stepped(code: ExpressionChecker, board: Kind, spaces: Expr, way: Expr, where: Location) -> Expr:
    """A step from none is none, so that several steps in a row may leave the board."""
    way, is_ring = direction(code, board, way), board.shape == "ring"

    def step(space: Expr, way: Expr) -> Expr:
        start = present(space) if is_ring else space  # which no step leaves
        return Op(where, item_type(board, optional=not is_ring), ops.STEP, (start, way))

    if not spaces.type.is_list:
        return step(spaces, way)
    return _once(way, lambda way: _each(spaces, where, lambda space: step(space, way)))


def by_coordinates(code: ExpressionChecker, syntax: Syntax) -> Expr:
    name = syntax[0]
    is_kind = name.rule == "name" and name.text not in code.scope.locals
    board = code.names.kinds.get(name.text) if is_kind else None
    if board is None or board.shape not in boards.TILED:
        code.check(name)
        message = "Only a board of squares or hexes has a column and a row, as in Cell[3, 1]."
        raise error_at(name.where, message, "wrong-type")
    code.names.note_use(code.names.filled(board), name.where)
    at = code.typed(syntax[1], INT), code.typed(syntax[2], INT)
    return Op(syntax.where, item_type(board, optional=True), ops.SPACE_AT, at)


def offset(call: Call) -> Expr:
    spaces, where = call.code.check(call.given[0]), call.where
    board = tiled(call, spaces)
    columns, rows = (call.code.typed(each, INT) for each in call.given[1:])
    result = item_type(board, optional=True)

    def moved(space: Expr, *by: Expr) -> Expr:
        reads = (Read(where, INT, board.fields[name], present(space)) for name in ("column", "row"))
        at = tuple(Op(where, INT, ops.ADD, pair) for pair in zip(reads, by, strict=True))
        found = Op(where, result, ops.SPACE_AT, at)
        if not space.type.optional:
            return found
        return Op(where, result, ops.IF, (truth(space), found, Const(where, result, 0)))

    def all_moved(*by: Expr) -> Expr:
        return _each(spaces, where, lambda each: _once(each, lambda space: moved(space, *by)))

    return _once(columns, lambda across: _once(rows, lambda up: all_moved(across, up)))


def touching(call: Call) -> Expr:
    spaces, name = call.code.check(call.given[0]), call.given[1]
    kind = call.board_of(spaces)
    other, board = call.code.names.kinds.get(name.text), kind.part_of or kind
    if other is None or other is kind or (other.part_of or other) is not board:
        message = f"Name another kind here: the spaces, sides or corners of {board.name}."
        raise error_at(name.where, message, "wrong-type")
    return _listed(outlines.touching(kind, call.code.names.filled(other)), spaces, call.where)


def distance(call: Call) -> Expr:
    (board, start), where = call.space(call.given[0]), call.where
    end = present(call.code.typed(call.given[1], start.type))
    if board.shape not in ("track", "ring") and not boards.is_full(board):
        if len(board.items) > MOST_MEASURED:
            raise error_at(
                where, f"distance needs a board of at most {MOST_MEASURED:,} spaces.", "over-limit"
            )
        field = boards.distances(board)
        return Op(where, INT, ops.INDEX, (Read(where, field.type, field, start), ordinal(end)))
    ends = Var("start", start.type), Var("end", start.type)

    def gap(name: str) -> Expr:
        reads = tuple(Read(where, INT, board.fields[name], local(each, where)) for each in ends)
        return Op(where, INT, ops.SUBTRACT, reads)

    def apart(name: str) -> Expr:
        return _magnitude(gap(name))

    if board.shape == "grid":
        steps: Expr = Op(where, INT, ops.ADD, (apart("column"), apart("row")))
    elif board.shape in boards.TILED:
        slanting = _magnitude(Op(where, INT, ops.ADD, (gap("column"), gap("row"))))
        steps = Op(where, INT, ops.LARGER, (apart("column"), apart("row")))
        steps = Op(where, INT, ops.LARGER, (steps, slanting))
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
