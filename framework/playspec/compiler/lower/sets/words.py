"""A set of pieces as 64-bit words, and the code that counts it, searches it and goes through it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower.builder import Builder, Sink
from playspec.compiler.lower.sets.masks import joined, only
from playspec.compiler.lower.sets.recipes import Mask, is_in_registers
from playspec.dsl.kinds import Kind
from playspec.errors import Location
from playspec.runtime.bits import signed
from playspec.runtime.places import FEW_WORDS

Meaning = Callable[[ir.Expr], ir.Expr]  # what the bit at a position stands for


def either(words: Sequence[ir.Expr]) -> ir.Expr:
    found: ir.Expr = 0
    for word in words:
        found = ir.op("|", found, word)
    return found


def _take_lowest(b: Builder, rest: str, meaning: Meaning) -> str:
    value = b.keep(meaning(ir.op("lowest_bit", rest)))
    b.set(rest, ir.op("&", rest, ir.op("wrapping_add", rest, -1)))
    return value


def each_bit(
    b: Builder, rest: str, most: int, where: Location, meaning: Meaning, sink: Sink
) -> None:
    """Empties a variable of at most so many set bits, from the lowest up."""
    with b.loop(most, where) as label:
        b.break_if(ir.op("==", rest, 0), label)
        sink(_take_lowest(b, rest, meaning))


def _below(position: ir.Expr) -> ir.Expr:
    """The bits under that position, which may lie outside the word."""
    ones = ir.op("^", ir.op("<<", -1, ir.op("max", 0, ir.op("min", position, 63))), -1)
    return ir.select(ir.op("<", position, 64), ones, -1)


@dataclass(frozen=True)
class Bits:
    """Only the `size` words from `start` can hold a piece. A short set has code for each word."""

    b: Builder
    kind: Kind
    word: Mask
    where: Location
    size: int
    start: ir.Expr = 0
    filled: Mask | None = None  # of a long zone: a bit for each of its words that is not empty
    falls: ir.Expr = 0  # of a ray: whether it runs from its highest bit

    @classmethod
    def of(cls, b: Builder, kind: Kind, word: Mask, where: Location) -> Bits:
        return cls(b, kind, word, where, zone_words(kind))

    @classmethod
    def holding(cls, b: Builder, kind: Kind, words: Sequence[ir.Expr], where: Location) -> Bits:
        return cls.of(b, kind, lambda index: words[index], where)  # type: ignore[index]

    @property
    def is_short(self) -> bool:
        return self.size <= FEW_WORDS or is_in_registers(self.kind)

    def words(self) -> list[ir.Expr]:
        return [self.word(ir.add(self.start, index)) for index in range(self.size)]

    def _piece(self, index: ir.Expr, bit: ir.Expr) -> ir.Expr:
        return ir.add(ir.op("*", index, 64), bit, self.kind.pieces.start)

    # Smaller sets

    def within(self, mask: Mask) -> Bits:
        narrowed = replace(self, word=joined("&", self.word, mask))
        if not is_in_registers(self.kind):
            return narrowed
        held = [self.b.atom(word) for word in narrowed.words()]
        return replace(self, word=lambda index: held[index])  # type: ignore[index]

    def up_to(self, stops: Mask) -> Bits:
        """Of a single word: those that come before the first stop."""
        met = self.b.keep(ir.op("&", self.word(0), stops(0)))
        lower = ir.op("&", ir.op("wrapping_add", met, -1), ir.op("^", met, -1))
        higher = ir.op("<<", -1, ir.op("-", 64, ir.op("leading_zeros", met)))
        return self.within(lambda _: ir.select(self.falls, higher, lower))

    def first_alone(self) -> Bits:
        """Of a kind with no copies."""
        if self.size > 1:
            return self.within(only(self.end(is_last=False)))
        word = self.b.atom(self.word(0))
        lowest = ir.op("^", word, ir.op("wrapping_add", word, -1))
        highest = ir.op(">>", signed(1 << 63), ir.op("&", ir.op("leading_zeros", word), 63))
        return self.within(lambda _: ir.select(self.falls, highest, lowest))

    def between(self, start: ir.Expr, stop: ir.Expr, most: int) -> Bits:
        """Those in a run of at most so many bits. No other word is read."""

        def run(index: ir.Expr) -> ir.Expr:
            low, high = (_below(ir.op("-", end, ir.op("*", index, 64))) for end in (start, stop))
            return ir.op("^", low, high)

        size = min((most + 126) // 64, zone_words(self.kind))
        first = self.b.keep(ir.op("min", ir.op(">>", start, 6), zone_words(self.kind) - size))
        return replace(self.within(run), start=first, size=size, filled=None)

    # Single values

    def _each_word(self, visit: Callable[[ir.Expr, ir.Expr], None]) -> None:
        """In rising order, with its index. Empty ones may be left out."""
        b = self.b
        if self.is_short:
            for number, word in enumerate(self.words()):
                visit(ir.add(self.start, number), b.atom(word))
        elif self.filled is None:
            stop = ir.add(self.start, self.size)
            with b.counting(self.start, stop, self.size, self.where) as index:
                visit(index, b.keep(self.word(index)))
        else:
            blocks = -(-self.size // 64)
            with b.counting(0, blocks, blocks, self.where) as block:
                each_bit(
                    b,
                    b.keep(self.filled(block)),
                    min(self.size, 64),
                    self.where,
                    lambda bit: ir.add(ir.op("*", block, 64), bit),
                    lambda index: visit(index, b.keep(self.word(index))),
                )

    def count(self) -> ir.Expr:
        total = self.b.keep(0)
        self._each_word(lambda _, word: self.b.set(total, ir.add(total, ir.op("count_bits", word))))
        return total

    def is_filled(self) -> ir.Expr:
        if self.is_short:
            return ir.op("!=", either(self.words()), 0)
        b, found = self.b, self.b.keep(1)
        with b.block() as done:
            self._each_word(lambda _, word: b.break_if(word, done))
            b.set(found, 0)
        return found

    def end(self, *, is_last: bool) -> ir.Expr:
        """The first or last piece, or none."""
        b, found = self.b, self.b.keep(0)
        is_highest = ir.op("^", self.falls, int(is_last))

        def visit(index: ir.Expr, word: ir.Expr) -> None:
            highest = ir.op("-", 63, ir.op("leading_zeros", word))
            bit = ir.select(is_highest, highest, ir.op("lowest_bit", word))
            here = ir.select(word, self._piece(index, bit), found)
            b.set(found, here if is_last else ir.select(found, found, here))

        self._each_word(visit)
        return found

    def at(self, rank: ir.Expr) -> ir.Expr:
        """The piece with so many before it. There must be one."""
        b = self.b
        if self.size == 1:
            return self._piece(self.start, b.call("nth_bit", self.word(self.start), rank))
        left, place, holder, inner = b.keep(rank), b.keep(0), b.keep(0), b.keep(0)

        def visit(index: ir.Expr, word: ir.Expr) -> None:
            for name, value in (place, index), (holder, word), (inner, left):
                b.set(name, ir.select(ir.op("<", left, 0), name, value))
            b.set(left, ir.op("-", left, ir.op("count_bits", word)))

        self._each_word(visit)
        return self._piece(place, b.call("nth_bit", holder, inner))

    # Loops

    def each(self, sink: Sink) -> None:
        """Emits `sink` once. A short set is copied first, so the sink may change the state."""
        b = self.b

        def visit(index: ir.Expr, word: ir.Expr) -> None:
            each_bit(b, b.keep(word), 64, self.where, partial(self._piece, index), sink)

        if self.is_short:
            self.each_with_mark([], lambda piece, _: sink(piece))
        else:
            self._each_word(visit)

    def each_with_mark(
        self, marks: Sequence[ir.Expr], sink: Callable[[ir.Expr, ir.Expr], None]
    ) -> None:
        """Of a short set: each piece, and whether it is also among the marked ones, if any.

        With several words, each in turn takes the place of the first.
        """
        b, words = self.b, [self.b.keep(word) for word in self.words()]
        marked, index = [*map(b.keep, marks)], b.keep(self.start) if words[1:] else self.start
        with b.loop(min(len(self.kind.pieces), 64 * self.size) + self.size, self.where) as label:
            with b.when(words[0]):
                mark = ir.op(">>", marked[0], ir.op("lowest_bit", words[0])) if marked else 0
                is_marked = b.atom(ir.op("&", mark, 1))
                sink(_take_lowest(b, words[0], partial(self._piece, index)), is_marked)
            with b.otherwise():
                b.break_if(ir.op("==", either(words[1:]), 0), label)
                if words[1:]:
                    for row in words, marked:
                        for at, word in enumerate(row, 1):
                            b.set(word, row[at] if at < len(row) else 0)
                    b.set(index, ir.add(index, 1))
