"""Spreads a set of spaces over a board by shifts: one step, or as far as it will go."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.lower.builder import Builder, Sink
from playspec.compiler.lower.sets import masks
from playspec.compiler.lower.sets.circuits import Circuit
from playspec.compiler.lower.sets.links import Links
from playspec.compiler.lower.sets.words import Bits, either

Watch = Callable[[Bits], None]  # emits code that looks at a set, and may leave the loop around it


def spread(b: Builder, spaces: Bits, links: Links) -> Bits:
    circuit = Circuit(spaces.kind)
    (words,) = circuit.emit(b, links.onward(circuit.holding(spaces.words())))
    return Bits.holding(b, spaces.kind, words, spaces.where)


def flood(b: Builder, start: ir.Expr, room: Bits, links: Links, watch: Watch | None = None) -> Bits:
    """Those of `room` that `start` reaches. `watch` sees them in each round, the last included."""
    kind, where = room.kind, room.where
    allowed = [b.keep(word) for word in room.words()]
    seed = masks.only(start)
    words = [b.keep(ir.op("&", word, seed(index))) for index, word in enumerate(allowed)]
    reached = Bits.holding(b, kind, words, where)
    with b.loop(len(kind.pieces) + 1, where) as label:
        if watch:
            watch(reached)
        beside = spread(b, reached, links).words()
        fresh = [
            b.keep(ir.op("&", near, ir.op("^", free, word)))
            for near, free, word in zip(beside, allowed, words, strict=True)
        ]
        b.break_if(ir.op("==", either(fresh), 0), label)
        for word, more in zip(words, fresh, strict=True):
            b.set(word, ir.op("|", word, more))
    return reached


def each_group(b: Builder, spaces: Bits, links: Links, sink: Sink) -> None:
    """Hands over the first of the spaces, drops all that it reaches, and so on."""
    words = [b.keep(word) for word in spaces.words()]
    left = Bits.holding(b, spaces.kind, words, spaces.where)
    with b.loop(len(spaces.kind.pieces) + 1, spaces.where) as label:
        leader = left.end(is_last=False)
        b.break_if(ir.op("==", leader, 0), label)
        for word, group in zip(words, flood(b, leader, left, links).words(), strict=True):
            b.set(word, ir.op("^", word, group))
        sink(leader)
