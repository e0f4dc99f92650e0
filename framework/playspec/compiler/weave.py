"""Writes triggers and limits into the rules that they attach to, so that none is looked up."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from playspec.compiler.added_fields import AddedFields
from playspec.compiler.firing import Triggers, note, told_apart
from playspec.compiler.restrictions import Restrictions, all_of, count_up
from playspec.compiler.twins import with_twins_apart
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import BOOL, Field
from playspec.dsl.opening import restart
from playspec.dsl.rulebook import Action, Rulebook, Trigger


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


class _Weaver:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._woven = woven = Woven(book, t.Move(book.main.where, "pass", "passing"))
        self._restrictions = Restrictions(book, woven.added)
        self._triggers = Triggers(
            book, woven.added, self._restrictions, woven.bodies, woven.passing
        )

    def weave(self) -> Woven:
        book, bodies = self._book, self._woven.bodies
        for action in book.actions:
            self._action(action)
        for rule in book.values:
            bodies[rule] = self._value(rule, rule.body, self._triggers.on(rule, "modifies"))
        reports = *book.ties, *book.invariants, *book.metrics, *book.estimates, *book.probes
        reports += (*book.teams, *book.audiences.values(), *book.computed)
        bodies |= {rule: rule.body for rule in (*reports, *book.item_code)}
        for rule in (each for each in book.item_code if each.is_item_code and not each.result):
            bodies[rule] = told_apart(t.Scope(rule.where, rule.body), "(item)", rule.parameters[:1])
        for rule in book.effects:
            bodies[rule] = self._guarded(rule, self._surround(rule, rule.body))
        for (_, when), rule in book.hooks.items():
            if rule.role == "point":
                bodies[rule] = self._triggers.fire_all(rule, when)
        for changed, rule in book.setters.items():
            bodies[rule] = self._setter(changed, rule)
        for rule in book.arrivals.values():
            bodies[rule] = self._triggers.fire_all(rule, "leaves") + self._triggers.fire_all(
                rule, "enters"
            )
        surrounded = {rule: self._phase(rule) for rule in book.phases}
        for rule, body in surrounded.items():  # only now are all of the limits known
            fields = (*book.phases[rule].resets, *self._restrictions.counters[rule])
            resets: t.Block = tuple(restart(book, each, rule.where) for each in fields)
            if book.phases[rule].resets:
                resets = note(rule.where, "resets"), *resets
            begins, ends = (note(rule.where, word, rule.name) for word in ("phase", "leave"))
            bodies[rule] = self._guarded(rule, (*resets, begins, *body, ends))
        return self._woven

    def _guarded(self, rule: t.Rule, body: t.Block) -> t.Block:
        body = (t.Count(rule.where, rule.role, rule.name), *body)
        return (t.If(rule.where, rule.guard, body),) if rule.guard else body

    def _surround(self, rule: t.Rule, body: t.Block) -> t.Block:
        leading = self._triggers.fire_all(rule, "before") + self._triggers.fire_all(
            rule, "instead_of"
        )
        if not leading and not self._triggers.on(rule, "after"):
            return body
        whole = (*leading, t.Scope(rule.where, body), *self._triggers.fire_all(rule, "after"))
        return (t.Scope(rule.where, whole, "rule"),)

    def _phase(self, rule: t.Rule) -> t.Block:
        """`end PHASE` drops what is pending, but the phase's own `after` triggers still fire."""
        where, after = rule.where, self._triggers.fire_all(rule, "after")
        leading = self._triggers.fire_all(rule, "before") + self._triggers.fire_all(
            rule, "instead_of"
        )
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
            *(statement for trigger in modifiers for statement in self._triggers.fire(trigger)),
            t.Return(rule.where, t.local(result, rule.where)),
        )

    def _action(self, action: Action) -> None:
        rule, move, me = action.rule, action.move, t.local(self._book.me, action.rule.where)
        conditions, carrier = move.conditions, action.carrier
        if modifiers := self._triggers.on(rule, "modifies"):
            legal = t.Rule(rule.name, "condition of", rule.where, rule.parameters, BOOL)
            base = (t.Return(rule.where, all_of(list(conditions), rule.where)),)
            self._woven.bodies[legal] = self._value(legal, base, modifiers)
            args = tuple(t.local(var, rule.where) for var in rule.parameters)
            conditions = (t.Apply(rule.where, BOOL, legal, args),)
        count, move = (
            self._restrictions.counter(action.limit, carrier, me),
            replace(move, conditions=conditions),
        )
        self._woven.lent[action] = with_twins_apart(move, self._woven.bodies), count
        move = self._restrictions.restrict(move, carrier, me, action.limit, count)
        self._woven.moves[action] = with_twins_apart(move, self._woven.bodies)
        self._woven.bodies[rule] = (*count_up(count), *self._surround(rule, rule.body))
