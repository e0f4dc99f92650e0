"""Lowers `make`: finds a spare piece, and puts its fields back to their starts."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import fields
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.lowerings import SCALARS
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import INT, Field, Kind, item_type
from playspec.dsl.pools import CURSOR

_CURSOR_MASK = 2**30 - 1


@SCALARS.lowers(ops.EXISTS)
def _exists(b: Builder, expr: t.Op) -> ir.Expr:
    kind = expr.args[0].type.kind
    assert kind
    return _is_in_being(b, kind, b.atom(b.scalar(expr.args[0])))


def _is_in_being(b: Builder, kind: Kind, piece: ir.Expr) -> ir.Expr:
    spares = {each for item in kind.items for each in item.pieces[item.copies :]}
    boxed = b.unit.table(int(number not in spares) for number in range(len(kind.faces)))
    return ir.op("|", ir.Load(boxed, piece), ir.op("!=", _place(b, kind, piece), 0))


def _place(b: Builder, kind: Kind, piece: ir.Expr) -> ir.Expr:
    return ir.Load("small", ir.add(piece, b.unit.layout.tables["kind_where"][b.number_of(kind)]))


@SCALARS.lowers(ops.SPARE)
def _spare(b: Builder, expr: t.Op) -> ir.Expr:
    kind, (item,) = expr.type.kind, expr.args
    assert kind
    name = b.unit.unique_name(kind.name, f"spare{b.number_of(kind)}")
    if name not in b.unit.module.functions:
        _write_finder(type(b)(b.unit, name, f"the pool of {kind.name}", kind.where), kind)
    number = b.atom(b.scalar(item))
    piece = b.call(name, "free", number)
    b.pass_on_fault(piece, expr.where)
    sizes = b.unit.table(kind.items[face - 1].spares if face else 0 for face in kind.faces)
    message = (
        "The pool is empty: all {} of these are in play. 'destroy' those that leave it, "
        f"or give {kind.name} a larger 'pool'."
    )
    b.refuse(ir.op("==", piece, 0), expr.where, message, ir.Load(sizes, number))
    return piece


def _write_finder(b: Builder, kind: Kind) -> None:
    """Goes round the pool, so that a local which still holds a destroyed piece meets no new one."""
    number, where = b.parameter(), kind.where
    items = [kind.items[face - 1] for face in kind.faces]
    first = b.keep(ir.Load(b.unit.table(each.pieces.start + each.copies for each in items), number))
    size = b.keep(ir.Load(b.unit.table(each.spares for each in items), number))
    field = b.unit.book.kinds["Table"].fields[CURSOR.format(kind.name)]
    cursor = fields.address(b, t.Read(where, INT, field, t.Const(where, INT, 1)))
    with b.counting(0, size, max(each.spares for each in items), where):
        piece = b.keep(ir.add(first, ir.op("%", cursor, size)))
        b.set(cursor, ir.op("&", ir.add(cursor, 1), _CURSOR_MASK))
        with b.block() as taken:
            b.break_if(_place(b, kind, piece), taken)
            for each in b.unit.plain.fields:
                _skip_if_in_use(b, each, kind, piece, taken)
            _renew(b, kind, piece)
            b.emit(ir.Return(piece))
    b.emit(ir.Return(0))
    b.finish()


def _skip_if_in_use(b: Builder, field: Field, kind: Kind, piece: ir.Expr, taken: str) -> None:
    """A destroyed piece is not used again while it holds others, or a field refers to it."""
    storage, holders = b.unit.layout.fields[field], field.holder.pieces
    if field.place and field.holder is kind:
        place = ir.add(piece, storage.first_place - holders.start)
        b.break_if(b.call("place_size", b.number_of(field.contents), place), taken)
    if field.place or field.is_constant or field.type.item_kind is not kind:
        return
    with b.counting(0, len(holders), len(holders), field.where) as entry:
        at = b.keep(ir.add(ir.op("*", entry, storage.stride), storage.start))
        holder, held = ir.add(entry, holders.start), ir.Load(storage.bank, at)
        with b.when(_is_in_being(b, field.holder, holder) if field.holder.has_spares else 1):
            if field.type.is_list:
                with b.counting(0, held, storage.capacity, field.where) as index:
                    element = ir.Load(storage.bank, ir.add(at, index, 1))
                    b.break_if(ir.op("==", element, piece), taken)
            else:
                b.break_if(ir.op("==", held, piece), taken)


def _renew(b: Builder, kind: Kind, piece: ir.Expr) -> None:
    layout, var = b.unit.layout, t.Var("piece", item_type(kind))
    b.define(var, piece)
    for field in b.unit.plain.fields:
        if field.holder is not kind or field.place or field.is_constant:
            continue
        storage, starts = layout.fields[field], b.unit.table(layout.starting_cells(field))
        read = t.Read(field.where, field.type, field, t.local(var, field.where))
        at = b.keep(ir.op("*", ir.add(piece, -kind.pieces.start), storage.stride))
        if field.type.is_list:
            with b.counting(at, ir.add(at, storage.stride), storage.stride, field.where) as cell:
                b.set(ir.Load(storage.bank, ir.add(cell, storage.start)), ir.Load(starts, cell))
        else:
            fields.write_scalar(b, read, b.keep(ir.Load(starts, at)))
    if kind.is_secret:  # nobody knows it for what it was before
        b.set(ir.Load("small", ir.add(piece, layout.tables["kind_seen"][b.number_of(kind)])), 0)
