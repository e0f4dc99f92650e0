"""Checks the functions about tiles with edges, and about shapes of several spaces."""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl.board_functions import every_space, tiled
from playspec.dsl.coercion import coerce, present
from playspec.dsl.kinds import BOOL, INT, Field, Kind, Tiling, item_type, list_type
from playspec.dsl.lattices import LATTICES
from playspec.dsl.operands import Call, direction
from playspec.dsl.operator_entry import Operator
from playspec.dsl.parser import Syntax
from playspec.dsl.scope import already_reported
from playspec.dsl.tilings import turns_name
from playspec.dsl.tree import Const, Each, Expr, Iteration, Op, Read, local
from playspec.errors import error_at


def _tiling(call: Call, board: Kind) -> Tiling:
    if board.tiling:
        return board.tiling
    if call.code.names.problems:
        raise already_reported()
    if call.code.scope.pure == "a component":
        raise error_at(call.where, "This is not known before play begins.", "not-constant")
    message = f"{call.name} needs {board.name} to have 'tiles', which names their edges."
    raise error_at(call.where, message, "wrong-type")


def _as_laid(call: Call, board: Kind) -> tuple[Expr, Expr]:
    """The tile and the turn of every space. As operands, they say what the function reads."""
    tiling, where = _tiling(call, board), call.where

    def of_each(field: Field | None) -> Expr:
        var = call.code.over(spaces := every_space(board, where))[0]
        read = Read(where, field.type, field, local(var, where)) if field else Const(where, INT, 0)
        return Each(where, list_type(read.type), Iteration.MAP, spaces, var, read)

    return of_each(tiling.tile), of_each(tiling.turn)


def fits(call: Call) -> Expr:
    board, space = call.space(call.given[1])
    tiling = _tiling(call, board)
    tile = call.code.typed(call.given[0], item_type(tiling.tile.contents))
    if (len(call.given) == 3) != bool(tiling.turn):
        wanted = "a tile, a space and a turn" if tiling.turn else "only a tile and a space"
        raise error_at(call.where, f"On {board.name}, fits takes {wanted}.", "wrong-arguments")
    turn = call.code.typed(call.given[2], INT) if tiling.turn else Const(call.where, INT, 0)
    return Op(call.where, BOOL, ops.FITS, (space, tile, turn, *_as_laid(call, board)))


def edge(call: Call) -> Expr:
    given = call.code.check(call.given[0])
    board = call.board_of(given)
    space, tiling = coerce(given, item_type(board, optional=True)), _tiling(call, board)
    way = call.code.check(call.given[1], item_type(call.code.names.kinds["Direction"]))
    way = direction(call.code, board, way, LATTICES[board.shape].sides)
    middle = Const(call.where, INT, tiling.size // len(LATTICES[board.shape].sides) // 2)
    which = call.code.typed(call.given[2], INT) if call.given[2:] else middle
    part = item_type(tiling.edges.contents, optional=True)
    return Op(call.where, part, ops.EDGE, (space, way, which, *_as_laid(call, board)))


def along_feature(operator: Operator, call: Call) -> Expr:
    """Its arguments are a space and a part of the tile there, and perhaps a second such pair."""
    board, start = call.space(call.given[0])
    part = item_type(_tiling(call, board).edges.contents)
    wanted = part, start.type, part
    others = (call.code.typed(*pair) for pair in zip(call.given[1:], wanted, strict=False))
    type_ = {ops.JOINED: BOOL, ops.OPEN_ENDS: INT}.get(operator, list_type(start.type))
    return Op(call.where, type_, operator, (start, *others, *_as_laid(call, board)))


def _shape(call: Call, syntax: Syntax) -> tuple[Kind, Expr]:
    spaces = call.code.collection(syntax)
    board = tiled(call, spaces)
    if isinstance(spaces, Read) and spaces.field not in board.shapes:
        board.shapes.append(spaces.field)
    return board, coerce(spaces, list_type(item_type(board)))


def cover(call: Call) -> Expr:
    board, shape = _shape(call, call.given[0])
    at = call.code.typed(call.given[1], item_type(board))
    turn = call.code.typed(call.given[2], INT) if call.given[2:] else Const(call.where, INT, 0)
    return Op(call.where, list_type(at.type), ops.COVER, (shape, at, turn))


def turns(call: Call) -> Expr:
    """Of a tile or of a shape."""
    tile = call.code.check(call.given[0])
    if tile.type.is_list:
        return Op(call.where, list_type(INT), ops.TURNS, (_shape(call, call.given[0])[1],))
    for board in call.code.names.kinds.values():
        if board.tiling and board.tiling.tile.contents is tile.type.kind:
            field = board.tiling.tile.contents.fields[turns_name(board)]
            return Read(call.where, field.type, field, present(tile))
    if call.code.names.problems:
        raise already_reported()
    message = f"turns needs a list of spaces, or one of a board's 'tiles', but this is {tile.type}."
    raise error_at(tile.where, message, "wrong-type")


def turns_and_flips(call: Call) -> Expr:
    shape = _shape(call, call.given[0])[1]
    return Op(call.where, list_type(INT), ops.TURNS_AND_FLIPS, (shape,))
