"""Keeps up to date who sees each field whose `visible` is an expression."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower.builder import Builder
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field, Kind
from playspec.runtime.machine import FAULT


def seats_of(b: Builder, players: t.Expr) -> ir.Expr:
    """As a mask, without the dummies."""
    mask = b.keep(0)

    def add(player: ir.Expr) -> None:
        with b.when(ir.op("<=", player, b.unit.book.seats)):
            b.set(mask, ir.op("|", mask, ir.op("<<", 1, player)))

    b.each(players, add)
    return b.keep(ir.op("&", mask, b.unit.layout.everyone))


def refresh_places(b: Builder, kind: Kind) -> None:
    places = [each for each in b.unit.book.audiences if each.place and each.contents is kind]
    refresh(b, places, is_strict=False)


def refresh(b: Builder, fields: list[Field] | None = None, *, is_strict: bool) -> None:
    """Between questions an expression may fault, as before roles are dealt. Then nobody sees."""
    for field in b.unit.book.audiences if fields is None else fields:
        storage, holders = b.unit.layout.fields[field], field.holder.pieces
        with b.counting(0, len(holders), len(holders), field.where) as entry:
            mask = b.call(_function_for(b, field), "free", ir.add(entry, holders.start))
            with b.when(ir.op("==", mask, FAULT)):
                if is_strict:
                    b.emit(ir.Return(FAULT))
                b.set(cell("chain_length"), 0)
                b.set(mask, 0)
            if field.place:
                place = ir.add(entry, storage.first_place)
                b.call("let_see", b.number_of(field.contents), place, mask, "free")
            else:
                b.set(ir.Load("small", ir.add(entry, storage.viewers)), mask)


def _function_for(b: Builder, field: Field) -> str:
    """It takes a holder, and gives a mask of players or FAULT."""
    unit, rule = b.unit, b.unit.book.audiences[field]
    name = f"audience{list(unit.book.audiences).index(field)}"
    if name not in unit.module.functions:
        inner = type(b)(unit, name, f"the {rule.role} {rule.name}", rule.where)
        (holder,), (result,) = rule.parameters, rule.body
        assert isinstance(result, t.Return) and result.value
        inner.define(holder, given := inner.parameter())
        inner.define(unit.book.me, given if field.holder.name == "Player" else 1)
        inner.emit(ir.Return(seats_of(inner, result.value)))
        inner.finish()
    return name
