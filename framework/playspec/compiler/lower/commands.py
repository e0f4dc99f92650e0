"""Lowers the statements that are a verb and its operands."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.description import Note
from playspec.compiler.lower import audiences, fields, runs, statements, streams, telling
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.lowerings import STATEMENTS
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.runtime.journal import HEARD
from playspec.runtime.machine import NOTED


@STATEMENTS.lowers(t.Verb.SHUFFLE)
def _shuffle(b: Builder, node: t.Command) -> None:
    (place,) = node.args
    assert place.type.item_kind
    audiences.refresh_places(b, place.type.item_kind)
    b.call("shuffle", b.number_of(place.type.item_kind), fields.place_number(b, place))


@STATEMENTS.lowers(t.Verb.REVEAL, t.Verb.REVEAL_TO)
def _reveal(b: Builder, node: t.Command) -> None:
    pieces = node.args[0]
    kind, shown = pieces.type.item_kind, runs.snapshot(b, pieces)
    assert kind
    with b.counting(0, shown.length, shown.capacity, node.where) as index:
        b.set(shown.at(index), fields.real_piece(b, kind, shown.at(index), pieces.where))
    listed = b.number_of(kind), shown.start, shown.length
    if node.name is t.Verb.REVEAL:
        b.call("reveal_all", *listed)
    else:
        b.call("reveal_to", *listed, audiences.seats_of(b, node.args[1]))


@STATEMENTS.lowers(t.Verb.WIN, t.Verb.LOSE)
def _decide(b: Builder, node: t.Command) -> None:
    """A dummy has no seat, so it is in neither set."""
    is_win = node.name is t.Verb.WIN
    mask = cell("winners" if is_win else "lost")

    def add(player: ir.Expr) -> None:
        with b.when(ir.op("<=", player, b.unit.book.seats)):
            b.set(mask, ir.op("|", mask, ir.op("<<", 1, player)))
            if not is_win:
                note = b.unit.note(Note("lose", list(node.words), [], b.site(node.where)))
                b.call("tell", NOTED, note, 0, player, 0)
                b.call("trace", HEARD, ir.add(player, telling.hash_of(node.words)))
                b.set(cell("lost_at", player), note)

    if is_win and ("any game", "after") in b.unit.book.hooks:  # whose `win` has the last word
        b.set(mask, 0)
    streams.frozen(b, node.args[0], may_wait=False)(add)
    if is_win:
        b.set(cell("is_decided"), 1)
    is_over: ir.Expr = 1 if is_win else ir.op("==", mask, b.unit.layout.everyone)
    if b.unit.book.last_standing and not is_win:
        is_over = b.call("is_one_side_left", "free")
        b.pass_on_fault(is_over, node.where)
    with b.when(is_over):
        statements.end(b, t.End(node.where, None))
