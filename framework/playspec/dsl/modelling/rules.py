"""The model's rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from playspec.dsl import tree as t
from playspec.dsl.modelling.footprints import Footprints
from playspec.dsl.modelling.written import Written
from playspec.dsl.reach import parts_of
from playspec.dsl.rulebook import Carrier, Rulebook, Trigger
from playspec.model.rules import Footprint, Role, Rule
from playspec.spec.nodes import Map, Text, on_one_line, text_of

_SCRIPTS = ("do", "is", "if_mistake")  # which keep their lines


def modelled_rules(book: Rulebook, written: Written) -> tuple[Rule, ...]:
    return tuple(_Rules(book, written).all())


class _Rules:
    def __init__(self, book: Rulebook, written: Written) -> None:
        self._book, self._written = book, written
        self._plain: list[tuple[t.Rule, Role]] = [(rule, "effect") for rule in book.effects]
        self._plain += ((rule, "line" if rule in book.lines else "value") for rule in book.values)
        self._plain += ((rule, "tie") for rule in book.ties)
        self._plain += ((rule, "invariant") for rule in book.invariants)
        self._plain += ((rule, "metric") for rule in book.metrics)
        self._plain += ((rule, "computed") for rule in book.computed)
        in_order: list[t.Rule | Trigger] = [*book.phases, *(each.rule for each in book.actions)]
        in_order += [*(rule for rule, _ in self._plain), *book.triggers]
        self._footprints = Footprints(book, {each: n for n, each in enumerate(in_order)})
        self._of_kinds = {
            name.where
            for _, node in written.root.entries("components")
            for section in ("effects", "values", "triggers")
            for name, _ in node.entries(section)
        }

    def all(self) -> Iterator[Rule]:
        book, footprint = self._book, self._footprints.of
        for rule, phase in book.phases.items():
            calls = (node.rule for node in t.walk(phase.script) if isinstance(node, t.Apply))
            begun = tuple(str(each.name) for each in calls if each in book.phases)
            yield self._rule(
                rule,
                "phase",
                footprint((rule.guard, parts_of(phase)), rule),
                phases=begun,
                is_optional=self._written.node_at(rule.where).flag("optional"),
            )
        for action in book.actions:
            rule, asking = action.rule, tuple(str(each.name) for each in action.phases)
            found = footprint((rule.body, parts_of(action)), rule, action.carrier)
            yield self._rule(rule, "action", found, action.carrier, phases=asking)
        for rule, role in self._plain:
            yield self._rule(rule, role, footprint((rule.guard, rule.body), rule))
        for trigger in book.triggers:
            found = footprint(parts_of(trigger), None, trigger.carrier, trigger.owner)
            rule = t.Rule(trigger.name, "trigger", trigger.where)
            usual = trigger.spot.field.label if trigger.spot else trigger.target.name
            target = on_one_line(self._written.node_at(rule.where).get(trigger.when)) or str(usual)
            yield self._rule(
                rule,
                "trigger",
                found,
                trigger.carrier,
                event=trigger.when,
                target=target,
                is_optional=bool(trigger.offer),
            )

    def _rule(
        self,
        rule: t.Rule,
        role: Role,
        found: Footprint,
        carrier: Carrier | None = None,
        **rest: Any,
    ) -> Rule:
        node = self._written.node_at(rule.where)
        options = node.section("args") or node.section("offer")
        return Rule(
            str(rule.name),
            role,
            self._written.span(rule.where),
            text_of(node),
            _as_written(node),
            {str(key): on_one_line(each) for key, each in options.pairs()},
            {str(var.name): str(var.type) for var in rule.parameters},
            str(rule.result) if rule.result else None,
            found,
            *self._owner(rule, carrier),
            **rest,
        )

    def _owner(self, rule: t.Rule, carrier: Carrier | None) -> tuple[str, str]:
        """Its kind and its item."""
        is_of_kind = rule.where in self._of_kinds
        if carrier is None:
            return rule.name.partition(".")[0] * is_of_kind, ""
        return str(carrier.kind.name), "" if is_of_kind else str(carrier.items[0].name)


def _as_written(node: Map) -> dict[str, str]:
    return {
        str(key): str(each) if key in _SCRIPTS and isinstance(each, Text) else on_one_line(each)
        for key, each in node.pairs()
        if key not in ("text", "args")
    }
