"""Lowers walks over a board: steps, rays, and the union of spaces."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from playspec.compiler import ir
from playspec.compiler.lower.builder import Builder, Sink, Span
from playspec.compiler.lower.lowerings import SCALARS, STREAMS
from playspec.compiler.lower.sets import words
from playspec.dsl import boards
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Kind
from playspec.errors import Location
from playspec.runtime.bits import signed


def stepper(b: Builder, board: Kind, way: ir.Expr) -> Callable[[ir.Expr], ir.Expr]:
    """Gives the next space in that direction."""
    spaces = range(len(board.items) + 1)
    ways = [boards.DIRECTIONS[way - 1]] if isinstance(way, int) else ["", *boards.DIRECTIONS]
    table = b.unit.table(boards.step(board, face, each) for each in ways for face in spaces)
    row = 0 if isinstance(way, int) else b.keep(ir.op("*", way, len(spaces)))
    return lambda space: ir.Load(table, ir.add(row, space))


@SCALARS.lowers(ops.STEP)
def _step(b: Builder, expr: t.Op) -> ir.Expr:
    board, (space, way) = expr.type.kind, (b.atom(b.scalar(each)) for each in expr.args)
    assert board
    return stepper(b, board, way)(space)


@SCALARS.lowers(ops.SHIFT)
def _shift(b: Builder, expr: t.Op) -> ir.Expr:
    board, (space, steps) = expr.type.kind, (b.atom(b.scalar(each)) for each in expr.args)
    assert board
    size, moved = len(board.items), b.keep(ir.add(space, steps))
    if board.shape == "ring":
        return ir.add(ir.op("%", ir.add(moved, -1), size), 1)
    is_on = ir.op("&", ir.op("<", 0, moved), ir.op("<=", moved, size))
    if expr.args[0].type.optional:
        is_on = ir.op("&", is_on, ir.op("<", 0, space))
    return ir.select(is_on, moved, 0)


@STREAMS.lowers(ops.RAY)
def _ray(b: Builder, expr: t.Op, sink: Sink) -> None:
    board = expr.type.item_kind
    assert board
    origin = b.keep(b.scalar(expr.args[0]))
    step, space = stepper(b, board, b.atom(b.scalar(expr.args[1]))), b.keep(origin)
    with b.loop(len(board.items), expr.where) as label:
        b.set(space, step(space))
        b.break_if(ir.op("==", space, 0), label)
        if board.shape == "ring":
            b.break_if(ir.op("==", space, origin), label)
        sink(space)


@lru_cache(maxsize=4)
def _rays(board: Kind) -> tuple[list[int], int]:
    """By direction and then by space; and a bit for each direction that runs to the first."""
    words, falling = [], 0
    for number, name in enumerate(["", *boards.DIRECTIONS]):
        steps = [boards.step(board, face, name) for face in board.faces]
        falls = any(0 < after < face for face, after in enumerate(steps))
        rays = [0] * len(steps)
        for face in board.faces if falls else reversed(board.faces):
            rays[face] = steps[face] and signed(1 << steps[face] - 1) | rays[steps[face]]
        words += rays
        falling |= falls << number
    return words, falling


def ray_as_word(b: Builder, expr: t.Op) -> tuple[ir.Expr, ir.Expr]:
    """On a board of one word: the ray's spaces, and whether it runs towards the first."""
    board = expr.type.item_kind
    assert board
    words, falling = _rays(board)
    origin, way = (b.atom(b.scalar(each)) for each in expr.args)
    word = ir.Load(b.unit.table(words), ir.add(ir.op("*", way, len(board.faces)), origin))
    return b.keep(word), b.atom(ir.op("&", ir.op(">>", falling, way), 1))


def function(operand: t.Expr) -> t.Each:
    """An operand that stands for its body, as a function of one space."""
    assert isinstance(operand, t.Each)
    return operand


def zeros(b: Builder, size: int, where: Location) -> Span:
    cells = b.buffer(size)
    with b.counting(0, size, size, where) as index:
        b.set(cells.at(index), 0)
    return cells


def flag(b: Builder, flags: Span, space: ir.Expr) -> tuple[ir.Expr, ir.Expr]:
    """Its cell and its bit, in a set in scratch memory. A cell holds 16, from none up."""
    return flags.at(b.atom(ir.op(">>", space, 4))), b.atom(ir.op("<<", 1, ir.op("&", space, 15)))


@STREAMS.lowers(ops.UNION)
def _union(b: Builder, expr: t.Op, sink: Sink) -> None:
    """On a board too large for `sets/members.py`."""
    assert expr.type.item_kind
    met = zeros(b, len(expr.type.item_kind.items) // 16 + 1, expr.where)

    def note(space: ir.Expr) -> None:
        cell, bit = flag(b, met, space)
        b.set(cell, ir.op("|", cell, bit))

    b.each(expr.args[0], note, is_small=True)
    b.set(met.at(0), ir.op("&", met.at(0), -2))  # none
    with b.counting(0, met.capacity, met.capacity, expr.where) as index:
        first, rest = b.keep(ir.op("*", index, 16)), b.keep(met.at(index))
        words.each_bit(b, rest, 16, expr.where, lambda bit: ir.add(first, bit), sink)
