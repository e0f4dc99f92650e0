"""What narrows a rule besides its own `if`: its limit, and the item that carries it."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import replace
from functools import reduce

from playspec.compiler.added_fields import AddedFields
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import BOOL, INT, Field, item_type, list_type
from playspec.dsl.rulebook import Carrier, Limit, Rulebook
from playspec.errors import Location


def all_of(conditions: list[t.Expr], where: Location) -> t.Expr:
    if not conditions:
        return t.Const(where, BOOL, 1)
    return reduce(lambda one, other: t.boolean(ops.AND, one, other), conditions)


def _any_of(conditions: list[t.Expr]) -> t.Expr:
    return reduce(lambda one, other: t.boolean(ops.OR, one, other), conditions)


def copies_of(carrier: Carrier, where: Location) -> t.Const:
    pieces = tuple(piece for item in carrier.items for piece in item.pieces)
    return t.Const(where, list_type(item_type(carrier.kind), "none"), pieces)


def count_up(count: t.Read | None) -> t.Block:
    if count is None:
        return ()
    one = t.Const(count.where, INT, 1)
    return (t.Assign(count.where, count, t.Op(count.where, INT, ops.ADD, (count, one))),)


class Restrictions:
    def __init__(self, book: Rulebook, added: AddedFields) -> None:
        self._book, self._added = book, added
        self.counters: dict[t.Rule, dict[Field, None]] = defaultdict(dict)  # by the resetting phase
        self._limited: Counter[object] = Counter()

    def counter(
        self, limit: Limit | None, carrier: Carrier | None, holder: t.Expr | None
    ) -> t.Read | None:
        """Where a limit counts: for each piece that carries it, else for `holder`, else once."""
        if limit is None:
            return None
        where = limit.times.where
        if carrier:
            holder = t.local(carrier.this, where)
        kind = holder.type.kind if holder else self._book.kinds["Table"]
        assert kind
        # Different items of a kind share a field, since each has its own entry in it.
        sharers = [(each, limit.phase) for each in (carrier.items if carrier else [kind])]
        number = 1 + max(self._limited[each] for each in sharers)
        for each in sharers:
            self._limited[each] = number
        counter = self._added.engine_field(kind, f"{limit.phase.name} {number}", INT)
        self.counters[limit.phase][counter] = None
        return t.Read(where, INT, counter, holder or t.Const(where, INT, 1))

    def is_active(self, carrier: Carrier, where: Location) -> list[t.Expr]:
        this, spots = t.local(carrier.this, where), carrier.active_in or ()
        tests: list[t.Expr] = [t.LiesIn(where, BOOL, this, s.field, s.face) for s in spots]
        if not tests and any(item.spares for item in carrier.items):
            tests = [t.boolean(ops.EXISTS, this)]
        return [_any_of(tests)] if tests else []

    def restrict(
        self,
        move: t.Move,
        carrier: Carrier | None,
        seat: t.Expr,
        limit: Limit | None,
        count: t.Read | None,
    ) -> t.Move:
        """Adds the limit, and for an item's rule a first argument: a live copy of the item."""
        under: list[t.Expr] = [t.boolean(ops.LESS, count, limit.times)] if limit and count else []
        if carrier is None:
            return replace(move, conditions=(*under, *move.conditions))
        where, this, copies = move.where, carrier.this, copies_of(carrier, move.where)
        owner = t.Op(where, seat.type.or_none(), ops.CARRIED_BY, (t.local(this, where),))
        holder = t.Op(where, seat.type, ops.EITHER, (owner, t.local(self._book.me, where)))
        tests = [*self.is_active(carrier, where), t.boolean(ops.EQUAL, holder, seat), *under]
        live = t.Each(where, copies.type, t.Iteration.WHERE, copies, this, all_of(tests, where))
        arguments = t.Argument(where, this, live, face=carrier.items[0].face), *move.arguments
        # A seat that might secretly hold the item is asked either way. Conditions that need no
        # item are then tested first: if they fail, nothing secret was looked at.
        peeks = [
            t.boolean(ops.PEEK, t.Read(where, spot.field.type, spot.field, seat))
            for spot in carrier.active_in or ()
            if spot.field.is_hidden and spot.field.holder is seat.type.kind
        ]
        early = [
            c for c in move.conditions if peeks and not any(t.uses(c, a.var) for a in arguments)
        ]
        late = tuple(condition for condition in move.conditions if condition not in early)
        return replace(move, arguments=arguments, conditions=late, gates=(*early, *peeks))
