"""Lowers a `move` or a `for` so that a zone's declared order tells nobody about unseen pieces.

The pieces go in that order all the same. Only who knows them afterwards is changed.
"""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import runs, streams
from playspec.compiler.lower.builder import Builder, Sink, Span
from playspec.compiler.lower.secrecy import has_secret_order, is_picked_by_rank, is_seen
from playspec.compiler.lower.simplify import roots
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def each_to_move(b: Builder, node: t.Transfer, pieces: t.Expr, move: Sink) -> None:
    """Pieces that go to a zone together go as if at once, so those on show are all followed."""
    unit, is_slot = b.unit, isinstance(node.place, t.Read) and node.place.field.place == "slot"
    if _would_tell_rank(unit, [node], pieces):
        return _one_by_one(b, pieces, move, unit.analysis.transfers_in(node))
    if not is_slot and has_secret_order(unit, pieces):
        has_triggers = _fires_triggers(unit, node)
        moves = unit.analysis.transfers_in(node) if has_triggers else [node]
        if _stacks(moves, pieces) or (has_triggers and unit.analysis.has_reveals):
            return _one_by_one(b, pieces, move, moves)
        is_handed_on = not has_triggers and _is_hidden_zone(node.place) and _is_whole(pieces)
        if is_handed_on or unit.analysis.has_reveals:
            return _as_if_at_once(b, pieces, move, is_handed_on=is_handed_on)
    streams.frozen(b, pieces, unit.analysis.may_wait(node))(move)


def each_of_loop(b: Builder, node: t.For, body: Sink) -> None:
    analysis, kind = b.unit.analysis, node.source.type.item_kind
    if has_secret_order(b.unit, node.source) or is_picked_by_rank(b.unit, node.source):
        moves = [m for m in analysis.transfers_in(node.body) if m.place.type.item_kind is kind]
        if _stacks(moves, node.source) or (moves and analysis.has_reveals):
            return _one_by_one(b, node.source, body, moves)
    streams.frozen(b, node.source, b.function.waits and analysis.may_wait(node.body))(body)


def picked(b: Builder, pieces: t.Expr, moves: list[t.Transfer]) -> Span:
    """A copy of pieces that are about to move. Those picked by rank go as if drawn unseen."""
    assert pieces.type.item_kind
    copy = runs.snapshot(b, pieces)
    if _would_tell_rank(b.unit, moves, pieces):
        b.call("hide_ranks", b.number_of(pieces.type.item_kind), copy.start, copy.length)
    return copy


def _would_tell_rank(unit: Unit, moves: list[t.Transfer], pieces: t.Expr) -> bool:
    is_open = all(is_seen(unit, each.place, by_me=False) for each in moves)
    return not is_open and is_picked_by_rank(unit, pieces)


def _as_if_at_once(b: Builder, pieces: t.Expr, move: Sink, *, is_handed_on: bool) -> None:
    assert pieces.type.item_kind
    kind, copy = b.number_of(pieces.type.item_kind), runs.snapshot(b, pieces)

    def noted(function: str) -> Span:
        notes = b.buffer(copy.capacity, pieces.type)
        b.set(notes.length, copy.length)
        b.call(function, kind, copy.start, copy.length, notes.start)
        return notes

    shown = noted("note_shown") if b.unit.analysis.has_reveals else None
    witnesses = noted("note_witnesses") if is_handed_on else None
    with b.counting(0, copy.length, copy.capacity, pieces.where) as index:
        if shown:
            b.call("show_again", kind, shown.at(index))
        move(b.keep(copy.at(index)))
    if witnesses:
        b.call("remind_witnesses", kind, copy.start, copy.length, witnesses.start)


def _is_hidden_zone(place: t.Expr) -> bool:
    return isinstance(place, t.Read) and place.field.place == "zone" and place.field.is_hidden


def _is_whole(pieces: t.Expr) -> bool:
    """Whether these are all of some zones. A local may hold what was all of one."""
    if parts := t.operands(pieces, ops.CONCAT):
        return all(map(_is_whole, parts))
    return isinstance(pieces, t.Read) and pieces.field.place == "zone"


def _one_by_one(b: Builder, pieces: t.Expr, sink: Sink, moves: list[t.Transfer]) -> None:
    """Where a piece ends up may depend on its turn, so a known one is not followed there."""
    assert pieces.type.item_kind
    copy = picked(b, pieces, moves)
    listed = b.number_of(pieces.type.item_kind), copy.start, copy.length
    if b.unit.analysis.has_reveals:
        b.call("turn_face_down", *listed)
    if not _stacks(moves, pieces):
        return runs.each_of_run(b, copy.run, pieces, sink)
    b.cleanups.append(ir.Call(b.fresh(), "forget_order", listed))
    runs.each_of_run(b, copy.run, pieces, sink)
    b.emit(b.cleanups.pop())


def _stacks(moves: list[t.Transfer], pieces: t.Expr) -> bool:
    """Whether one of the moves may put such pieces in a pile that somebody cannot see into."""
    places = [m.place for m in moves if m.place.type.item_kind is pieces.type.item_kind]
    return any(
        not isinstance(each, t.Read) or (each.field.place == "pile" and each.field.is_hidden)
        for each in places
    )


def _fires_triggers(unit: Unit, node: t.Transfer) -> bool:
    """Whether a trigger may run between one piece and the next."""
    sources = roots(unit, node.pieces)
    for trigger in unit.book.triggers:
        if trigger.target is node.then and trigger.spot:
            for end in sources if trigger.when == "leaves" else [node.place]:
                if not isinstance(end, t.Read) or not end.field.place:
                    return True
                if end.field is trigger.spot.field:
                    return True
    return False
