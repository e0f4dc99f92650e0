"""Writes triggers and limits into the rules that they attach to, so that none is looked up."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import reduce

from playspec.compiler.added_fields import AddedFields
from playspec.compiler.twins import with_twins_apart
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import coerce, truth
from playspec.dsl.kinds import BOOL, INT, Field, item_type, list_type
from playspec.dsl.rulebook import Action, Carrier, Limit, Rulebook, Spot, Trigger
from playspec.errors import Location


@dataclass
class Woven:
    """Every rule's whole body, and every action's move with all that bears on it."""

    book: Rulebook
    passing: t.Move
    bodies: dict[t.Rule, t.Block] = field(default_factory=dict)
    moves: dict[Action, t.Move] = field(default_factory=dict)
    # The same with no limit and no holder, for `other.invoke()`; and where a limit would count.
    lent: dict[Action, tuple[t.Move, t.Read | None]] = field(default_factory=dict)
    added: AddedFields = field(default_factory=AddedFields)


def weave(book: Rulebook) -> Woven:
    return _Weaver(book).weave()


def route_changes(book: Rulebook, body: t.Block) -> t.Block:
    """Sends assignments and moves that have triggers through the rules that fire them."""

    def route(node: t.Node) -> t.Node:
        if isinstance(node, t.Transfer) and (kind := node.place.type.item_kind) in book.arrivals:
            return replace(node, then=book.arrivals[kind])
        if isinstance(node, t.Assign) and node.fires_triggers:
            read = node.target
            if isinstance(read, t.Read) and (setter := book.setters.get(read.field)):
                holder = t.Var("holder", read.item.type)
                item = t.local(holder, read.where)
                call = t.Apply(
                    node.where, BOOL, setter, (item, node.value, replace(read, item=item))
                )
                steps = t.Let(node.where, holder, read.item), t.Perform(node.where, call)
                return t.If(node.where, t.Const(node.where, BOOL, 1), steps)
        return node

    return t.rewrite(body, route) if book.setters or book.arrivals else body


def _all(conditions: list[t.Expr], where: Location) -> t.Expr:
    if not conditions:
        return t.Const(where, BOOL, 1)
    return reduce(lambda one, other: t.boolean(ops.AND, one, other), conditions)


def _any(conditions: list[t.Expr]) -> t.Expr:
    return reduce(lambda one, other: t.boolean(ops.OR, one, other), conditions)


class _Weaver:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._woven = Woven(book, t.Move(book.main.where, "pass", "passing"))
        self._triggers: dict[t.Rule, list[Trigger]] = defaultdict(list)
        self._counters: dict[t.Rule, dict[Field, None]] = defaultdict(dict)
        self._limited: Counter[object] = Counter()
        for trigger in book.triggers:
            self._triggers[trigger.target].append(trigger)

    def weave(self) -> Woven:
        book, bodies = self._book, self._woven.bodies
        for action in book.actions:
            self._action(action)
        for rule in book.values:
            bodies[rule] = self._value(rule, rule.body, self._on(rule, "modifies"))
        reports = *book.ties, *book.invariants, *book.metrics, *book.estimates, *book.probes
        reports += (*book.teams, *book.audiences.values())
        bodies |= {rule: rule.body for rule in (*reports, *book.item_code)}
        for rule in book.effects:
            bodies[rule] = self._guarded(rule, self._surround(rule, rule.body))
        for changed, rule in book.setters.items():
            bodies[rule] = self._setter(changed, rule)
        for rule in book.arrivals.values():
            bodies[rule] = self._fire_all(rule, "leaves") + self._fire_all(rule, "enters")
        surrounded = {rule: self._phase(rule) for rule in book.phases}
        for rule, body in surrounded.items():  # only now are all of the limits known
            fields = (*book.phases[rule].resets, *self._counters[rule])
            resets = tuple(t.Reset(rule.where, each) for each in fields)
            note = t.Command(rule.where, t.Verb.TRACE, words=("phase", rule.name))
            bodies[rule] = self._guarded(rule, (*resets, note, *body))
        return self._woven

    def _on(self, rule: t.Rule, when: str) -> list[Trigger]:
        return [trigger for trigger in self._triggers[rule] if trigger.when == when]

    def _guarded(self, rule: t.Rule, body: t.Block) -> t.Block:
        body = (t.Count(rule.where, rule.role, rule.name), *body)
        return (t.If(rule.where, rule.guard, body),) if rule.guard else body

    # Rules

    def _surround(self, rule: t.Rule, body: t.Block) -> t.Block:
        leading = self._fire_all(rule, "before") + self._fire_all(rule, "instead_of")
        if not leading and not self._on(rule, "after"):
            return body
        whole = (*leading, t.Scope(rule.where, body), *self._fire_all(rule, "after"))
        return (t.Scope(rule.where, whole, "rule"),)

    def _phase(self, rule: t.Rule) -> t.Block:
        """`end PHASE` drops what is pending, but the phase's own `after` triggers still fire."""
        where, after = rule.where, self._fire_all(rule, "after")
        leading = self._fire_all(rule, "before") + self._fire_all(rule, "instead_of")
        closing = (t.Catch(where, rule, after),) if after else ()
        return (t.Scope(where, (t.Catch(where, rule, leading + rule.body), *closing), "rule"),)

    def _setter(self, changed: Field, rule: t.Rule) -> t.Block:
        item, new, old = (t.local(var, rule.where) for var in rule.parameters)
        target = t.Read(rule.where, changed.type, changed, item)
        assign = t.Assign(rule.where, target, new, fires_triggers=False)
        same = t.boolean(ops.SAME if changed.type.is_list else ops.EQUAL, new, old)
        return (t.If(rule.where, same, (), self._surround(rule, (assign,))),)

    def _value(self, rule: t.Rule, body: t.Block, modifiers: list[Trigger]) -> t.Block:
        if not modifiers:
            return body
        result = modifiers[0].result
        assert result
        blank = t.Const(rule.where, result.type, () if result.type.is_list else 0)
        return (
            t.Let(rule.where, result, blank),
            t.Scope(rule.where, body, into=result),
            *(statement for trigger in modifiers for statement in self._fire(trigger)),
            t.Return(rule.where, t.local(result, rule.where)),
        )

    def _action(self, action: Action) -> None:
        rule, move, me = action.rule, action.move, t.local(self._book.me, action.rule.where)
        conditions, carrier = move.conditions, action.carrier
        if modifiers := self._on(rule, "modifies"):
            legal = t.Rule(rule.name, "condition of", rule.where, rule.parameters, BOOL)
            base = (t.Return(rule.where, _all(list(conditions), rule.where)),)
            self._woven.bodies[legal] = self._value(legal, base, modifiers)
            args = tuple(t.local(var, rule.where) for var in rule.parameters)
            conditions = (t.Apply(rule.where, BOOL, legal, args),)
        count, move = self._counter(action.limit, carrier, me), replace(move, conditions=conditions)
        self._woven.lent[action] = with_twins_apart(move, self._woven.bodies), count
        move = self._restrict(move, carrier, me, action.limit, count)
        self._woven.moves[action] = with_twins_apart(move, self._woven.bodies)
        self._woven.bodies[rule] = (*_count_up(count), *self._surround(rule, rule.body))

    # Items that carry rules

    def _counter(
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
        counter = self._woven.added.engine_field(kind, f"{limit.phase.name} {number}", INT)
        self._counters[limit.phase][counter] = None
        return t.Read(where, INT, counter, holder or t.Const(where, INT, 1))

    def _is_active(self, carrier: Carrier, where: Location) -> list[t.Expr]:
        this, spots = t.local(carrier.this, where), carrier.active_in or ()
        tests: list[t.Expr] = [t.LiesIn(where, BOOL, this, s.field, s.face) for s in spots]
        if not tests and any(item.spares for item in carrier.items):
            tests = [t.boolean(ops.EXISTS, this)]
        return [_any(tests)] if tests else []

    def _restrict(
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
        where, this, copies = move.where, carrier.this, _copies(carrier, move.where)
        owner = t.Op(where, seat.type.or_none(), ops.CARRIED_BY, (t.local(this, where),))
        holder = t.Op(where, seat.type, ops.EITHER, (owner, t.local(self._book.me, where)))
        tests = [*self._is_active(carrier, where), t.boolean(ops.EQUAL, holder, seat), *under]
        live = t.Each(where, copies.type, t.Iteration.WHERE, copies, this, _all(tests, where))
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

    # Triggers

    def _fire_all(self, rule: t.Rule, when: str) -> t.Block:
        return tuple(each for trigger in self._on(rule, when) for each in self._fire(trigger))

    def _fire(self, trigger: Trigger) -> t.Block:
        where, carrier, owner = trigger.where, trigger.carrier, trigger.owner
        count = self._counter(trigger.limit, carrier, None)
        title, whose = (
            f"the trigger {trigger.name}",
            (t.local(owner, where), t.local(self._book.me, where)),
        )
        body: t.Block = (
            *_count_up(count),
            _count_firing(trigger, t.Op(where, owner.type, ops.EITHER, whose)),
            *_trace(trigger),
            t.Scope(where, trigger.body, into=trigger.result),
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
            body = (t.If(where, _all(tests, where), body),)
        is_shared = bool(trigger.names_by_face)
        if carrier and is_shared:
            body = (t.Once(where, self._is_firing(trigger, carrier), body),)
        if carrier and not trigger.offer:
            holder = t.Op(where, owner.type, ops.CARRIED_BY, (t.local(carrier.this, where),))
            live = _all(self._is_active(carrier, where), where)
            body = (t.If(where, live, (t.Let(where, owner, holder), *body)),)
            body = (t.For(where, carrier.this, _copies(carrier, where), body),)
        elif not carrier:
            body = (t.Let(where, owner, trigger.owner_is or t.local(self._book.me, where)), *body)
        if not is_shared:
            running = self._woven.added.engine_field(
                self._book.kinds["Table"], f"{trigger.name} is firing", BOOL
            )
            body = (t.Once(where, t.Read(where, BOOL, running, t.Const(where, INT, 1)), body),)
        body = (t.Scope(where, body, title=title),)
        return self._at_spot(trigger, trigger.spot, body) if trigger.spot else body

    def _is_firing(self, trigger: Trigger, carrier: Carrier) -> t.Read:
        """Of a trigger that items share: a flag for each item, which its first copy holds."""
        kind, where = carrier.kind, trigger.where
        first = self._woven.added.first_copy(kind)
        holder = t.Read(where, first.type, first, t.local(carrier.this, where))
        return t.Read(
            where,
            BOOL,
            self._woven.added.engine_field(kind, f"{trigger.name} is firing", BOOL),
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
        players = t.Op(where, list_type(me.type), ops.PLAYERS)
        seat = coerce(owner, me.type)
        move = self._restrict(move, carrier, seat, trigger.limit, count)
        move = with_twins_apart(move, self._woven.bodies)
        passing = t.Answer(where, self._woven.passing)
        ask = t.Ask(where, "one", seat, (t.Answer(where, move, body),), passing)
        if not carrier:
            return (t.If(where, t.boolean(ops.CONTAINS, players, owner), (ask,)),)
        asked: t.Block = (t.For(where, trigger.owner, players, (ask,)),)
        if any(spot.field.is_hidden for spot in carrier.active_in or ()):
            return asked
        copies, live = _copies(carrier, where), _all(self._is_active(carrier, where), where)
        in_play = t.Each(where, copies.type, t.Iteration.WHERE, copies, carrier.this, live)
        return (t.If(where, truth(in_play), asked),)


def _copies(carrier: Carrier, where: Location) -> t.Const:
    pieces = tuple(piece for item in carrier.items for piece in item.pieces)
    return t.Const(where, list_type(item_type(carrier.kind), "none"), pieces)


def _count_firing(trigger: Trigger, player: t.Expr) -> t.Count:
    where, names = trigger.where, trigger.names_by_face
    piece = t.local(trigger.carrier.this, where) if trigger.carrier and names else None
    return t.Count(where, "trigger", trigger.name, player, piece, names)


def _count_up(count: t.Read | None) -> t.Block:
    if count is None:
        return ()
    one = t.Const(count.where, INT, 1)
    return (t.Assign(count.where, count, t.Op(count.where, INT, ops.ADD, (count, one))),)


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
    return (t.Command(where, t.Verb.TRACE, tuple(t.local(var, where) for var in seen), words),)
