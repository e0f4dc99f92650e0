"""Lowers what goes by where squares and hexes lie: a space by its coordinates, and shapes."""

from __future__ import annotations

from collections.abc import Sequence

from playspec.compiler import ir
from playspec.compiler.lower import growth, runs
from playspec.compiler.lower.builder import Builder, Run, Span
from playspec.compiler.lower.lowerings import COPIES, RUNS, SCALARS
from playspec.compiler.lower.simplify import simplify
from playspec.dsl import boards, lattices, shapes
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.lattices import Point
from playspec.errors import error_at


def _space_at(b: Builder, points: Sequence[Point], x: ir.Expr, y: ir.Expr) -> ir.Expr:
    """The face of the space whose point this is, or none."""
    (left, right), (low, high) = ((min(each), max(each)) for each in zip(*points, strict=True))
    faces, width = {point: face for face, point in enumerate(points, 1)}, right - left + 1
    rows = (faces.get((c, r), 0) for r in range(low, high + 1) for c in range(left, right + 1))
    x, y = b.atom(ir.add(x, -left)), b.atom(ir.add(y, -low))
    is_across = ir.op("&", ir.op("<=", 0, x), ir.op("<", x, width))
    is_up = ir.op("&", ir.op("<=", 0, y), ir.op("<=", y, high - low))
    at = ir.select(ir.op("&", is_across, is_up), ir.add(ir.op("*", y, width), x, 1), 0)
    return b.keep(ir.Load(b.unit.table([0, *rows]), at))


@SCALARS.lowers(ops.SPACE_AT)
def _by_coordinates(b: Builder, expr: t.Op) -> ir.Expr:
    assert expr.type.kind
    column, row = (b.atom(b.scalar(each)) for each in expr.args)
    return _space_at(b, expr.type.kind.coordinates, column, row)


@COPIES.lowers(ops.COVER)
def _cover(b: Builder, expr: t.Op, capacity: int | None) -> Span:
    """In steps along a space's first two sides, a turn is a matrix of whole numbers."""
    board, where = expr.type.item_kind, expr.where
    assert board
    covered = b.buffer(capacity or b.unit.bounds.capacity(expr))
    shape = runs.run(b, expr.args[0])
    at, turn = (b.keep(b.scalar(each)) for each in expr.args[1:])
    turns = shapes.every_turn(board)
    is_bad = ir.op("|", ir.op("<", turn, 0), ir.op("<=", len(turns), turn))
    b.refuse(is_bad, expr.args[2].where, shapes.bad_turn(board), turn)
    x, y = boards.centre_of(board, 1)
    points = [lattices.along_sides(board, (c - x, r - y)) for c, r in board.by_centre]
    axes = [b.unit.table([0, *each]) for each in zip(*points, strict=True)]
    lattice = lattices.LATTICES[board.shape]
    images = [
        [lattices.along_sides(board, lattices.turned(board, lattice.steps[side], n)) for n in turns]
        for side in lattice.sides[:2]
    ]
    matrix = [
        [b.keep(ir.Load(b.unit.table(point[axis] for point in each), turn)) for each in images]
        for axis in (0, 1)
    ]

    def landing(space: ir.Expr) -> list[ir.Expr]:
        away = [b.keep(ir.op("-", ir.Load(a, space), ir.Load(a, shape.at(0)))) for a in axes]
        return [
            ir.add(ir.Load(axis, at), ir.op("*", row[0], away[0]), ir.op("*", row[1], away[1]))
            for axis, row in zip(axes, matrix, strict=True)
        ]

    def look_around(space: ir.Expr) -> None:
        one, other = map(b.keep, landing(space))
        with b.counting(0, 9, 9, where) as step:
            x, y = ir.add(one, ir.op("%", step, 3), -1), ir.add(other, ir.op("//", step, 3), -1)
            with b.when(near := _space_at(b, points, x, y)):
                growth.refuse_shape_past_limit(b, board, near, where)

    def lay(space: ir.Expr) -> None:
        found = _space_at(b, points, *landing(space))
        with b.unless(found):
            b.set(covered.length, 0)
            b.emit(ir.Break(done))
        b.push(covered, found, where)

    with b.block() as done:
        runs.each_of_run(b, shape, expr.args[0], lay)
    if board.grows:
        with b.unless(covered.length):
            runs.each_of_run(b, shape, expr.args[0], look_around)
    return covered


@RUNS.lowers(ops.TURNS, ops.TURNS_AND_FLIPS)
def _turns(b: Builder, expr: t.Op) -> Run:
    """From a table with a row for each item: a count, and then its turns."""
    shape = simplify(b.unit, expr.args[0])
    if not isinstance(shape, t.Read) or not shape.field.is_constant:
        message = f"{expr.name} needs a shape that never changes: a list or a field, as written."
        raise error_at(expr.args[0].where, message, "not-constant")
    field, width, cells = shape.field, b.unit.bounds.length(expr) + 1, []
    for face in field.holder.faces:
        spaces = field.start(face) if face else ()
        assert isinstance(spaces, tuple)
        turns = shapes.distinct_turns(
            field.contents, spaces, may_flip=expr.operator is not ops.TURNS
        )
        cells += [len(turns), *turns, *[0] * width][:width]
    table, row = b.unit.table(cells), b.keep(ir.op("*", b.scalar(shape.item), width))
    return Run(b.keep(ir.Load(table, row)), lambda index: ir.Load(table, ir.add(row, index, 1)))
