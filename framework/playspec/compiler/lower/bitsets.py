"""Collections that come from small zones, kept as bit sets so that a filter is one mask."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower import calls, fields, scalars
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.runtime.bits import signed
from playspec.dsl import tree as t
from playspec.dsl.model import Kind
from playspec.errors import Location

_MOST_WORDS = 4
_WIDEST_FIELD = 256


def _mask(kind: Kind, test: Callable[[int], object]) -> list[int]:
    bits = sum(1 << bit for bit, piece in enumerate(kind.pieces) if test(piece))
    return [signed(bits >> 64 * word) for word in range(zone_words(kind))]


def _passing(b: Builder, where: t.Each, kind: Kind) -> set[int] | None:
    """The pieces that pass a filter, if it looks at nothing but their data."""
    pieces = t.Const(where.where, where.type, tuple(kind.pieces))
    found = b.unit.constant(t.Each(where.where, where.type, "where", pieces, where.var, where.body))
    return set(found) if isinstance(found, tuple) else None


def _compared(b: Builder, where: t.Each, kind: Kind) -> tuple[list[int], t.Expr] | None:
    """For `it.data == something`: the data of each piece, and the something."""
    test = where.body
    if not isinstance(test, t.Op) or test.name not in ("==", "!="):
        return None
    for own, other in (test.args, test.args[::-1]):
        pieces = t.Const(where.where, where.type, tuple(kind.pieces))
        data = b.unit.constant(t.Each(where.where, where.type, "map", pieces, where.var, own))
        is_small = isinstance(data, tuple) and all(0 <= each < _WIDEST_FIELD for each in data)
        if isinstance(data, tuple) and is_small and not t.uses(other, where.var):
            return list(data), other
    return None


def has_bits(b: Builder, expr: t.Expr) -> bool:
    kind = expr.type.item_kind
    if kind is None or zone_words(kind) > _MOST_WORDS:
        return False
    match expr := simplify(b.unit, expr):
        case t.Read():
            return expr.field.place == "zone"
        case t.Bind():
            return has_bits(b, expr.body)
        case t.Op(name="matching"):
            return has_bits(b, expr.args[0])
        case t.Op(name="either" | "if"):
            return all(has_bits(b, each) for each in expr.args[-2:])
        case t.Each(name="where") if has_bits(b, expr.source):
            return _passing(b, expr, kind) is not None or _compared(b, expr, kind) is not None
    return False


def bits(b: Builder, expr: t.Expr, *, is_looked_at: bool = True) -> list[str]:
    """The set's words, in new variables."""
    kind, expr = expr.type.item_kind, simplify(b.unit, expr)
    assert kind
    if isinstance(expr, t.Read):
        at = b.atom(fields.address(b, expr).at)
        words = [b.keep(ir.Load("words", ir.add(at, word))) for word in range(zone_words(kind))]
        if expr.field.is_hidden and is_looked_at:
            b.peek(any_of(words))
        return words
    if isinstance(expr, t.Bind):
        with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
            return bits(b, expr.body, is_looked_at=is_looked_at)
    if isinstance(expr, t.Each):
        return _filter(b, expr, kind)
    assert isinstance(expr, t.Op)
    if expr.name == "matching":
        return with_face(b, bits(b, expr.args[0]), kind, scalars.scalar(b, expr.args[1]))
    if expr.name == "either":
        words = bits(b, expr.args[0])
        with b.unless(any_of(words)):
            _copy(b, words, expr.args[1])
        return words
    words = [b.fresh() for _ in range(zone_words(kind))]
    with b.when(scalars.scalar(b, expr.args[0])):
        _copy(b, words, expr.args[1])
    with b.otherwise():
        _copy(b, words, expr.args[2])
    return words


def _copy(b: Builder, words: list[str], expr: t.Expr) -> None:
    for word, value in zip(words, bits(b, expr), strict=True):
        b.set(word, value)


def _filter(b: Builder, where: t.Each, kind: Kind) -> list[str]:
    words = bits(b, where.source)
    if (passing := _passing(b, where, kind)) is not None:
        for word, mask in zip(words, _mask(kind, passing.__contains__), strict=True):
            b.set(word, ir.op("&", word, mask))
        return words
    compared = _compared(b, where, kind)
    assert compared and isinstance(where.body, t.Op)
    data, other = compared
    beyond, flip = max(data, default=0) + 1, -(where.body.name == "!=")
    with b.when(any_of(words)):  # with nothing to test, the other side must not be worked out
        value = b.atom(scalars.scalar(b, other))
        row = ir.select(ir.op("<", value, 0), beyond, ir.op("min", value, beyond))
        _keep_matching(b, words, kind, data, beyond + 1, b.atom(row), flip)
    return words


def with_face(b: Builder, words: list[str], kind: Kind, piece: ir.Expr) -> list[str]:
    data = [kind.faces[each] for each in kind.pieces]
    face = b.atom(fields.face_of(b, kind, piece))
    _keep_matching(b, words, kind, data, len(kind.items) + 1, face, 0)
    return words


def _keep_matching(
    b: Builder, words: list[str], kind: Kind, data: list[int], rows: int, row: ir.Expr, flip: int
) -> None:
    sets = [0] * rows
    for bit, value in enumerate(data):
        sets[value] |= 1 << bit
    masks = [signed(each >> 64 * word) ^ flip for each in sets for word in range(len(words))]
    for index, word in enumerate(words):
        at = ir.add(ir.op("*", row, len(words)), index)
        mask = masks[at] if isinstance(at, int) else ir.Load(b.unit.table(masks), at)
        b.set(word, ir.op("&", word, mask))


def any_of(words: list[str]) -> ir.Expr:
    either: list[ir.Expr] = [*words]
    return reduce(lambda one, other: ir.op("|", one, other), either)


def count(words: list[str]) -> ir.Expr:
    return ir.add(*(ir.op("count_bits", word) for word in words))


def each_piece(
    b: Builder, words: list[str], kind: Kind, sink: Callable[[ir.Expr], None], where: Location
) -> None:
    """Uses the words up. With several, each in turn takes the place of the first."""
    first, rest = b.keep(kind.pieces.start), words[0]
    with b.loop(len(kind.pieces) + len(words), where) as label:
        with b.when(rest):
            piece = b.keep(ir.add(first, ir.op("lowest_bit", rest)))
            b.set(rest, ir.op("&", rest, ir.op("wrapping_add", rest, -1)))
            sink(piece)
        with b.otherwise():
            b.break_if(ir.op("==", any_of(words[1:]), 0) if words[1:] else 1, label)
            following: list[ir.Expr] = [*words[1:], 0]
            for word, value in zip(words, following, strict=True):
                b.set(word, value)
            b.set(first, ir.add(first, 64))
