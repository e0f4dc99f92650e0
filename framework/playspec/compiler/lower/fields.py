"""Where in memory a field or a place is."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower.builder import Builder, Run
from playspec.compiler.lower.lowerings import SCALARS
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field, Kind
from playspec.errors import Location


def face_of(b: Builder, kind: Kind | None, value: ir.Expr) -> ir.Expr:
    if not kind or not kind.has_copies:
        return value
    if isinstance(value, int):
        return kind.faces[value]
    return ir.Load(b.unit.table(kind.faces), _used(b, kind, value))


def _used(b: Builder, kind: Kind, piece: ir.Expr) -> ir.Expr:
    """Tells a listener that the rules go by what it is."""
    if not kind.is_secret or isinstance(piece, int):
        return piece
    piece = b.atom(piece)
    with b.if_listening():
        b.call("note_use_of", b.number_of(kind), piece)
    return piece


def real_piece(b: Builder, kind: Kind, value: ir.Expr, where: Location) -> ir.Expr:
    """The piece itself: a bare name will do only if it has a single copy."""
    if not kind.has_copies or (isinstance(value, int) and value in kind.pieces):
        return value
    singles = [item.pieces.start if item.copies == 1 else 0 for item in kind.items]
    piece = b.keep(ir.Load(b.unit.table([0, *singles, *kind.pieces]), value))
    message = f"This names a {kind.name} of which there are several, and not one piece."
    b.refuse(ir.op("==", piece, 0), where, message)
    return piece


def _entry(b: Builder, read: t.Read) -> ir.Expr:
    item = _used(b, holder := read.field.holder, b.scalar(read.item))
    if read.field.is_constant:
        return item
    return ir.op("-", real_piece(b, holder, item, read.item.where), holder.pieces.start)


def address(b: Builder, read: t.Read) -> ir.Load:
    """The field's first cell."""
    storage, entry = b.unit.layout.fields[read.field], _entry(b, read)
    if b.unit.analysis.flow.looks_at_pieces(read):
        place = ir.add(entry := b.atom(entry), storage.first_place)
        with b.if_listening():
            b.call("note_look", b.number_of(read.field.contents), place)
    return ir.Load(storage.bank, ir.add(ir.op("*", entry, storage.stride), storage.start))


def write_scalar(b: Builder, read: t.Read, value: ir.Expr) -> ir.Expr:
    """Gives the field's cell."""
    storage, kind = b.unit.layout.fields[read.field], read.type.kind
    entry = b.atom(_entry(b, read))
    held = ir.Load(storage.bank, ir.add(entry, storage.start))
    size = zone_words(read.field.holder)
    for each in (held, value) if storage.planes else ():
        plane = ir.add(ir.op("*", face_of(b, kind, each), size), storage.planes)
        word = ir.Load("words", b.atom(ir.add(plane, ir.op(">>", entry, 6) if size > 1 else 0)))
        b.set(word, ir.op("^", word, ir.op("<<", 1, ir.op("&", entry, 63))))
    b.set(held, value)
    forget_reference(b, read.field, held.at)
    return held.at


def viewers_at(b: Builder, field: Field, at: ir.Expr) -> ir.Load:
    """The mask of those who see the secret value whose first cell is there."""
    storage = b.unit.layout.fields[field]
    entry = ir.op("//", ir.op("-", at, storage.start), storage.stride)
    return ir.Load("small", ir.add(entry, storage.viewers))


def _note_secret(b: Builder, read: t.Read, at: ir.Expr) -> ir.Expr:
    at = b.atom(at)
    unaware = ir.op("^", viewers_at(b, read.field, at), -1)
    b.set(cell("unseen_by"), ir.op("|", cell("unseen_by"), unaware))
    b.note_unknown_to(unaware)
    b.peek(1)
    return at


def forget_reference(b: Builder, field: Field, at: ir.Expr) -> None:
    """This cell names another piece now, which nobody remembers yet."""
    if (storage := b.unit.layout.fields[field]).memory:
        b.set(ir.Load(storage.bank, ir.add(at, storage.memory)), 0)


def read_scalar(b: Builder, read: t.Read, *, is_looked_at: bool = True) -> ir.Expr:
    start = address(b, read)
    if read.field.is_secret_value:
        return ir.Load(start.bank, _note_secret(b, read, start.at))
    if not read.field.place:
        return start
    piece = b.keep(ir.Load(start.bank, ir.add(start.at, 1)))
    if read.field.is_hidden and is_looked_at:
        b.peek(piece)
    return piece


@SCALARS.lowers(t.Read)
def _read(b: Builder, read: t.Read) -> ir.Expr:
    return read_scalar(b, read)


def read_run(b: Builder, read: t.Read, *, is_looked_at: bool = True) -> Run:
    """A list, pile or slot."""
    bank, at = address(b, read)
    at = _note_secret(b, read, at) if read.field.is_secret_value else b.atom(at)
    length = b.keep(ir.Load(bank, at))
    if read.field.is_hidden and is_looked_at:
        b.peek(length)
    if read.field.place:
        return Run(length, lambda index: ir.Load(bank, ir.op("-", ir.add(at, length), index)))
    return Run(length, lambda index: ir.Load(bank, ir.add(at, index, 1)))


def place_number(b: Builder, place: t.Expr) -> ir.Expr:
    if isinstance(place, t.Read):
        return ir.add(_entry(b, place), b.unit.layout.fields[place.field].first_place)
    if isinstance(place, t.Const):
        return 0
    assert isinstance(place, t.Op)
    return place_of(b, place.args[0], is_looked_at=True)


def place_of(b: Builder, piece: t.Expr, *, is_looked_at: bool) -> ir.Expr:
    kind = piece.type.kind
    assert kind
    number, tables = b.number_of(kind), b.unit.layout.tables
    if tables["kind_places"][number] == tables["kind_places"][number + 1]:
        return 0
    value = real_piece(b, kind, b.scalar(piece), piece.where)
    place = b.keep(ir.Load("small", ir.add(value, tables["kind_where"][number])))
    if is_looked_at and kind.is_secret:
        b.peek(ir.op("!=", cell("place_viewers", place), b.unit.layout.everyone))
        with b.if_listening():
            b.call("note_look_at", number, value)
    return place


@SCALARS.lowers(t.LiesIn)
def _lies_in(b: Builder, test: t.LiesIn) -> ir.Expr:
    field = test.field
    if test.among_places:
        place = b.atom(b.scalar(test.piece))
    else:
        place = place_of(b, test.piece, is_looked_at=False)
        if field.is_hidden:
            b.note_unknown_to(ir.op("^", cell("place_viewers", place), -1))
        if field.is_hidden and field.holder.name != "Player":
            b.peek(1)
    holders = field.holder.items[test.face - 1].pieces if test.face else field.holder.pieces
    first = b.unit.layout.fields[field].first_place + holders.start - field.holder.pieces.start
    return ir.op("&", ir.op("<=", first, place), ir.op("<", place, first + len(holders)))


def has_lost(b: Builder, player: ir.Expr) -> ir.Expr:
    if not b.unit.analysis.has_losers:
        return 0
    return ir.op("&", ir.op(">>", cell("lost"), ir.op("min", player, 63)), 1)
