"""Lowers `times_seen`, `remember` and `forget`. A position is hashed to a key of 64 bits."""

from __future__ import annotations

from collections.abc import Sequence

from playspec.compiler import ir
from playspec.compiler.layout import starting_planes
from playspec.compiler.lower import fields
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.lowerings import SCALARS, STATEMENTS
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.repetitions import HOLDER


def _memory(b: Builder, read: t.Expr) -> tuple[int, int, int]:
    """Where it starts, the cells of its filter, and its capacity in cells."""
    assert isinstance(read, t.Read) and isinstance(read.field.default, tuple)
    storage = b.unit.layout.fields[read.field]
    return storage.start, len(read.field.default), storage.capacity


@SCALARS.lowers(ops.TIMES_SEEN)
def _times_seen(b: Builder, expr: t.Op) -> ir.Expr:
    at, cells, _ = _memory(b, expr.args[0])
    return b.call("times_seen", at, cells, _key(b, expr.args[1:]))


@STATEMENTS.lowers(t.Verb.REMEMBER)
def _remember(b: Builder, node: t.Command) -> None:
    at, cells, capacity = _memory(b, node.args[0])
    most = (capacity - cells) // 2
    message = (
        f"Only {most:,} positions can be remembered. Forget those that cannot come back, "
        f"or give times_seen more room, as in capacity={2 * most}."
    )
    b.refuse(ir.op("==", ir.Load("numbers", at), capacity), node.where, message)
    b.call("remember_key", at, cells, _key(b, node.args[1:]))


@STATEMENTS.lowers(t.Verb.FORGET)
def _forget(b: Builder, node: t.Command) -> None:
    b.call("forget_keys", *_memory(b, node.args[0])[:2])


def _key(b: Builder, parts: Sequence[t.Expr]) -> str:
    key = b.keep(0)
    for part in parts:
        if isinstance(part, t.Each) and part.var.name == HOLDER:
            _add_every_holder(b, key, part)
        else:
            _add(b, key, part)
    return key


def _stir(b: Builder, key: str, word: ir.Expr) -> None:
    b.set(key, b.call("stir", key, word))


def _add(b: Builder, key: str, part: t.Expr) -> None:
    """What `==` finds equal adds the same: copies by their face, and a zone in any order."""
    kind = part.type.item_kind
    if not part.type.is_list:
        return _stir(b, key, fields.face_of(b, kind, b.scalar(part)))
    whole = b.keep(0)

    def add(value: ir.Expr) -> None:
        face = fields.face_of(b, kind, value)
        if part.type.order == "none":
            b.set(whole, ir.op("wrapping_add", whole, b.call("stir", 0, face)))
        else:
            _stir(b, whole, face)

    b.each(part, add)
    _stir(b, key, whole)


def _add_every_holder(b: Builder, key: str, part: t.Each) -> None:
    assert isinstance(part.body, t.Read)
    field = part.body.field
    if planes := b.unit.layout.fields[field].planes:
        words = len(starting_planes(field))
        with b.counting(planes, planes + words, words, part.where) as index:
            _stir(b, key, ir.Load("words", index))
        return

    def add(holder: ir.Expr) -> None:
        with b.binding(part.var, holder):
            _add(b, key, part.body)

    b.each(part.source, add)
