"""Writes into a question what attaches to every one: `any move`, and the turn timer."""

from __future__ import annotations

from dataclasses import replace

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.acting import as_player
from playspec.dsl.coercion import truth
from playspec.dsl.general_triggers import followed_by, performed
from playspec.dsl.kinds import INT
from playspec.dsl.rulebook import Rulebook
from playspec.model.components import LARGEST


def around_a_move(book: Rulebook, body: t.Block, mover: t.Expr) -> t.Block:
    where = mover.where
    late, before, after = (
        performed(book, name, when, where)
        for name, when in (("any timeout", "after"), ("any move", "before"), ("any move", "after"))
    )
    if late:
        before = t.If(where, t.boolean(ops.IS_LATE, t.local(book.me, where)), late), *before
    if not before and not after:
        return body
    kept = t.Var("(mover)", book.me.type)  # since the move may change what named them
    player = t.local(kept, where)
    first, last = ([as_player(book.me, player, each)] if each else [] for each in (before, after))
    return t.Let(where, kept, mover), *first, *followed_by(book, body, tuple(last))


def _slowest(timer: t.Rule, seats: t.Expr) -> t.Expr:
    """Those who choose together share one clock, which runs out for nobody before their time."""
    where, seat = seats.where, t.Var("seat", seats.type.each)
    allowed = t.Apply(where, INT, timer, (t.local(seat, where),))
    key = t.Op(where, INT, ops.IF, (truth(allowed), allowed, t.Const(where, INT, LARGEST)))
    return t.Each(where, seat.type, t.Iteration.MAX, seats, seat, key)


def with_general_triggers(book: Rulebook, node: t.Node) -> t.Node:
    """Secret choices only note their picks, so `flow` surrounds those as they resolve."""
    if not isinstance(node, t.Ask):
        return node
    mover = node.seats if node.style == "one" else t.local(book.me, node.where)
    if book.timer:
        slowest = _slowest(book.timer, node.seats) if node.style == "together" else mover
        node = replace(node, timer=t.Apply(node.where, INT, book.timer, (slowest,)))
    if node.style == "together":
        return node

    def surrounded(answer: t.Answer) -> t.Answer:
        return replace(answer, then=around_a_move(book, answer.then, mover))

    passing = node.passing and surrounded(node.passing)
    return replace(node, answers=tuple(map(surrounded, node.answers)), passing=passing)
