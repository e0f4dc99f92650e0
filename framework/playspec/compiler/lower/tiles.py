"""Lowers the functions about tiles: which edges match, and which parts join into a feature.

A space's edges are numbered clockwise from 0, as its tile's are before it is turned.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from playspec.compiler import ir
from playspec.compiler.lower import walks
from playspec.compiler.lower.builder import Builder, Sink, Span
from playspec.compiler.lower.lowerings import SCALARS, STREAMS
from playspec.dsl import boards
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.lattices import LATTICES
from playspec.dsl.tilings import edges_of


class _Tiles:
    def __init__(self, b: Builder, expr: t.Op) -> None:
        board = expr.args[0].type.kind
        assert board and board.tiling
        self._b, self._where, self._board, self._tiling = b, expr.where, board, board.tiling
        self._tiles, self._turns = map(walks.function, expr.args[-2:])
        self.given = [b.keep(b.scalar(each)) for each in expr.args[:-2]]
        self.sides, self.size = LATTICES[board.shape].sides, board.tiling.size
        self.per_side = self.size // len(self.sides)
        self._parts = board.tiling.edges.contents

    def _of(self, function: t.Each, space: ir.Expr) -> ir.Expr:
        with self._b.binding(function.var, space):
            return self._b.keep(self._b.scalar(function.body))

    def laid_on(self, space: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
        """Its tile, which may be none, and the turn."""
        return self._of(self._tiles, space), self._of(self._turns, space)

    def part_at(self, tile: ir.Expr, turn: ir.Expr, edge: ir.Expr) -> ir.Expr:
        """None if there is no tile."""
        field, faces = self._tiling.edges, self._tiling.edges.holder.faces
        rows = (edges_of(field, face) if face else (0,) * self.size for face in faces)
        table = self._b.unit.table(part for row in rows for part in row)
        own = ir.op("%", ir.op("-", edge, ir.op("*", turn, self.per_side)), self.size)
        return self._b.keep(ir.Load(table, ir.add(ir.op("*", tile, self.size), own)))

    def do_match(self, part: ir.Expr, other: ir.Expr) -> ir.Expr:
        if (field := self._tiling.match) is None:
            return ir.op("==", part, other)
        values = [field.start(face) for face in self._parts.pieces]
        table = self._b.unit.table([-1, *map(values.index, values)])
        return ir.op("==", ir.Load(table, part), ir.Load(table, other))

    @contextmanager
    def across(self, space: ir.Expr, edge: ir.Expr) -> Iterator[tuple[ir.Expr, ir.Expr]]:
        """If a space lies across that edge: the space, and the part that faces it, or none."""
        b, faces, each = self._b, self._board.faces, self.per_side
        steps = (boards.step(self._board, face, side) for side in self.sides for face in faces)
        row = ir.op("*", ir.op("//", edge, each), len(faces))
        other = b.keep(ir.Load(b.unit.table(steps), ir.add(row, space)))
        # The opposite side runs the other way.
        facing = (n + self.size // 2 + each - 1 - 2 * (n % each) for n in range(self.size))
        with b.when(other):
            yield other, self.part_at(*self.laid_on(other), ir.Load(b.unit.table(facing), edge))

    def number(self, space: ir.Expr, part: ir.Expr) -> ir.Expr:
        return ir.add(ir.op("*", space, len(self._parts.faces)), part)

    def space_of(self, number: ir.Expr) -> ir.Expr:
        return ir.op("//", number, len(self._parts.faces))

    def feature(self, at_open_end: Callable[[], None] = lambda: None) -> Span:
        """The numbers of all the parts that the first two operands are joined to."""
        b, where, tiles = self._b, self._where, self._tiling.tile
        laid = len(self._board.items)
        laid = min(laid, len(tiles.contents.pieces)) if tiles.place else laid
        found = b.buffer(1 + laid * min(self.size, len(self._parts.items)))
        done = b.keep(0)
        b.push(found, self.number(*self.given[:2]), where)
        with b.loop(found.capacity + 1, where) as label:
            b.break_if(ir.op("==", done, found.length), label)
            space = b.keep(self.space_of(found.at(done)))
            part = b.keep(ir.op("%", found.at(done), len(self._parts.faces)))
            tile, turn = self.laid_on(space)
            with (
                b.counting(0, self.size, self.size, where) as edge,
                b.when(ir.op("==", self.part_at(tile, turn, edge), part)),
                self.across(space, edge) as (other, facing),
            ):
                with b.unless(facing):
                    at_open_end()
                with b.when(self.do_match(part, facing)):
                    number = b.keep(self.number(other, facing))
                    with b.unless(self.has(found, found.length, lambda n: ir.op("==", n, number))):
                        b.push(found, number, where)
            b.set(done, ir.add(done, 1))
        return found

    def has(self, found: Span, among: ir.Expr, test: Callable[[ir.Expr], ir.Expr]) -> ir.Expr:
        """Whether one of the first so many passes. A feature is small, and its board may not be."""
        b, does = self._b, self._b.keep(0)
        with b.counting(0, among, found.capacity, self._where) as index:
            b.set(does, ir.op("|", does, test(found.at(index))))
        return does


@SCALARS.lowers(ops.FITS)
def _fits(b: Builder, expr: t.Op) -> ir.Expr:
    tiles, fits = _Tiles(b, expr), b.keep(1)
    space, tile, turn = tiles.given
    with (
        b.block() as done,
        b.counting(0, tiles.size, tiles.size, expr.where) as edge,
        tiles.across(space, edge) as (_, facing),
        b.when(facing),
    ):
        b.set(fits, tiles.do_match(tiles.part_at(tile, turn, edge), facing))
        b.break_if(ir.op("==", fits, 0), done)
    return fits


@SCALARS.lowers(ops.EDGE)
def _edge(b: Builder, expr: t.Op) -> ir.Expr:
    tiles, part = _Tiles(b, expr), b.keep(0)
    space, way, which = tiles.given
    is_bad = ir.op("|", ir.op("<", which, 0), ir.op("<=", tiles.per_side, which))
    message = f"A side has no edge {{}}. They run from 0 to {tiles.per_side - 1}."
    b.refuse(is_bad, expr.args[2].where, message, which)
    sides = (tiles.sides.index(w) if w in tiles.sides else -1 for w in ("", *boards.DIRECTIONS))
    side = b.keep(ir.Load(b.unit.table(sides), way))
    with b.when(ir.op("&", ir.op("!=", space, 0), ir.op("<=", 0, side))):
        edge = ir.add(ir.op("*", side, tiles.per_side), which)
        b.set(part, tiles.part_at(*tiles.laid_on(space), edge))
    return part


@STREAMS.lowers(ops.FEATURE)
def _feature(b: Builder, expr: t.Op, sink: Sink) -> None:
    tiles = _Tiles(b, expr)
    found = tiles.feature()
    with b.counting(0, found.length, found.capacity, expr.where) as index:
        space = b.keep(tiles.space_of(found.at(index)))
        with b.unless(tiles.has(found, index, lambda n: ir.op("==", tiles.space_of(n), space))):
            sink(space)


@SCALARS.lowers(ops.JOINED)
def _joined(b: Builder, expr: t.Op) -> ir.Expr:
    tiles = _Tiles(b, expr)
    found, wanted = tiles.feature(), b.keep(tiles.number(*tiles.given[2:]))
    return tiles.has(found, found.length, lambda number: ir.op("==", number, wanted))


@SCALARS.lowers(ops.OPEN_ENDS)
def _open_ends(b: Builder, expr: t.Op) -> ir.Expr:
    tiles, ends = _Tiles(b, expr), b.keep(0)
    tiles.feature(lambda: b.set(ends, ir.add(ends, 1)))
    return ends
