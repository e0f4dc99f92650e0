"""Writes the code that fires a trigger, for `weave` to put into the rule that it attaches to."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from playspec.compiler.added_fields import AddedFields
from playspec.compiler.restrictions import Restrictions, all_of, copies_of, count_up
from playspec.compiler.twins import with_twins_apart
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import coerce, truth
from playspec.dsl.first_player import players_of
from playspec.dsl.kinds import BOOL, INT
from playspec.dsl.rulebook import Carrier, Rulebook, Spot, Trigger
from playspec.errors import Location


class Triggers:
    """`bodies` has the rules that are woven so far, and `passing` is the move `pass`."""

    def __init__(
        self,
        book: Rulebook,
        added: AddedFields,
        restrictions: Restrictions,
        bodies: Mapping[t.Rule, t.Block],
        passing: t.Move,
    ) -> None:
        self._book, self._added, self._restrictions = book, added, restrictions
        self._bodies, self._passing = bodies, passing
        self._triggers: dict[t.Rule, list[Trigger]] = defaultdict(list)
        for trigger in book.triggers:
            self._triggers[trigger.target].append(trigger)

    def on(self, rule: t.Rule, when: str) -> list[Trigger]:
        return [trigger for trigger in self._triggers[rule] if trigger.when == when]

    def fire_all(self, rule: t.Rule, when: str) -> t.Block:
        return tuple(each for trigger in self.on(rule, when) for each in self.fire(trigger))

    def fire(self, trigger: Trigger) -> t.Block:
        where, carrier, owner = trigger.where, trigger.carrier, trigger.owner
        count = self._restrictions.counter(trigger.limit, carrier, None)
        title, whose = (
            f"the trigger {trigger.name}",
            (t.local(owner, where), t.local(self._book.me, where)),
        )
        own = t.Scope(where, trigger.body, into=trigger.result)
        piece = (carrier.this,) if carrier else ()
        body: t.Block = (
            *count_up(count),
            _count_firing(trigger, t.Op(where, owner.type, ops.EITHER, whose)),
            *_trace(trigger),
            *((own,) if trigger.when == "modifies" else told_apart(own, trigger.name, piece)),
            *([t.Return(where, scope="rule")] if trigger.when == "instead_of" else []),
        )
        if trigger.offer:
            body = self._offer(trigger, trigger.offer, count, body)
        else:
            tests: list[t.Expr] = []
            tests += (
                [t.boolean(ops.LESS, count, trigger.limit.times)] if trigger.limit and count else []
            )
            tests += [trigger.condition] if trigger.condition else []
            body = (t.If(where, all_of(tests, where), body),)
        is_shared = bool(trigger.names_by_face)
        if carrier and is_shared:
            body = (t.Once(where, self._is_firing(trigger, carrier), body),)
        if carrier and not trigger.offer:
            holder = t.Op(where, owner.type, ops.CARRIED_BY, (t.local(carrier.this, where),))
            live = all_of(self._restrictions.is_active(carrier, where), where)
            body = (t.If(where, live, (t.Let(where, owner, holder), *body)),)
            body = (t.For(where, carrier.this, copies_of(carrier, where), body),)
        elif not carrier:
            body = (t.Let(where, owner, trigger.owner_is or t.local(self._book.me, where)), *body)
        if not is_shared:
            running = self._added.engine_field(
                self._book.kinds["Table"], f"{trigger.name} is firing", BOOL
            )
            body = (t.Once(where, t.Read(where, BOOL, running, t.Const(where, INT, 1)), body),)
        body = (t.Scope(where, body, title=title),)
        return self._at_spot(trigger, trigger.spot, body) if trigger.spot else body

    def _is_firing(self, trigger: Trigger, carrier: Carrier) -> t.Read:
        """Of a trigger that items share: a flag for each item, which its first copy holds."""
        kind, where = carrier.kind, trigger.where
        first = self._added.first_copy(kind)
        holder = t.Read(where, first.type, first, t.local(carrier.this, where))
        return t.Read(
            where,
            BOOL,
            self._added.engine_field(kind, f"{trigger.name} is firing", BOOL),
            holder,
        )

    def _at_spot(self, trigger: Trigger, spot: Spot, body: t.Block) -> t.Block:
        where, parameters = trigger.where, trigger.target.parameters
        if trigger.holder:
            place = t.local(parameters[1 if trigger.when == "leaves" else 2], where)
            holder = t.Op(where, trigger.holder.type, ops.HOLDER_OF, (place,))
            here = t.LiesIn(where, BOOL, place, spot.field, spot.face, among_places=True)
            return (t.If(where, here, (t.Let(where, trigger.holder, holder), *body)),)
        if not spot.face:
            return body
        item = t.local(parameters[0], where)
        named = t.Const(where, item.type, spot.face)
        return (
            t.If(
                where, t.boolean(ops.EQUAL, t.Op(where, item.type, ops.FACE, (item,)), named), body
            ),
        )

    def _offer(
        self, trigger: Trigger, move: t.Move, count: t.Read | None, body: t.Block
    ) -> t.Block:
        where, carrier, me = trigger.where, trigger.carrier, self._book.me
        owner = t.local(trigger.owner, where)
        players = players_of(self._book, where)
        seat = coerce(owner, me.type)
        move = self._restrictions.restrict(move, carrier, seat, trigger.limit, count)
        move = with_twins_apart(move, self._bodies)
        passing = t.Answer(where, self._passing)
        ask = t.Ask(where, "one", seat, (t.Answer(where, move, body),), passing)
        if not carrier:
            return (t.If(where, t.boolean(ops.CONTAINS, players, owner), (ask,)),)
        asked: t.Block = (t.For(where, trigger.owner, players, (ask,)),)
        if any(spot.field.is_hidden for spot in carrier.active_in or ()):
            return asked
        copies, live = (
            copies_of(carrier, where),
            all_of(self._restrictions.is_active(carrier, where), where),
        )
        in_play = t.Each(where, copies.type, t.Iteration.WHERE, copies, carrier.this, live)
        return (t.If(where, truth(in_play), asked),)


def _count_firing(trigger: Trigger, player: t.Expr) -> t.Count:
    where, names = trigger.where, trigger.names_by_face
    piece = t.local(trigger.carrier.this, where) if trigger.carrier and names else None
    return t.Count(where, "trigger", trigger.name, player, piece, names)


def note(where: Location, *words: str, about: tuple[t.Var, ...] = ()) -> t.Statement:
    """For a listener. The first word says what it is."""
    return t.Command(where, t.Verb.TRACE, tuple(t.local(var, where) for var in about), words)


def told_apart(body: t.Scope, rule: str, piece: tuple[t.Var, ...]) -> t.Block:
    """With notes by which the story puts its changes down to the rule, or else to its piece."""
    return note(body.where, "enter", rule, about=piece), body, note(body.where, "leave", rule)


def _trace(trigger: Trigger) -> t.Block:
    """Says that the trigger fired, on what, and which condition held."""
    where, spot = trigger.where, trigger.spot
    seen = [var for var in trigger.target.parameters if var.name.isidentifier()]
    seen += [trigger.carrier.this] if trigger.carrier and trigger.names_by_face else []
    tests = [trigger.condition] if trigger.condition else []
    tests += trigger.offer.conditions if trigger.offer else ()
    why = " and ".join(test.where.text for test in tests)
    event = f"{trigger.when} {spot.field.label if spot else trigger.target.name}"
    words = ("trigger", trigger.name, event, why, *(var.name for var in seen))
    return (note(where, *words, about=tuple(seen)),)
