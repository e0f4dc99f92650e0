"""Finds the phases that play never reaches, and the triggers that can never fire.

A condition counts as one that may hold, so that nothing is blamed which a parameter could turn on.
"""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import tree as t
from playspec.dsl.kinds import Field
from playspec.dsl.rulebook import Action, Phase, Rulebook, Trigger
from playspec.errors import Problem


def parts_of(rule: t.Rule | Phase | Action | Trigger) -> tuple[object, ...]:
    """All the code that it holds, for `walk`."""
    limit = getattr(rule, "limit", None)
    return (*(part for part in vars(rule).values() if part), limit and limit.times)


def written_rules(book: Rulebook) -> list[t.Rule | Phase | Action | Trigger]:
    rules: list[t.Rule | Phase | Action | Trigger] = [*book.phases.values(), *book.triggers]
    rules += [*book.actions, *(action.rule for action in book.actions)]
    return [*rules, *book.effects, *book.values, *book.invariants, *book.metrics]


class Reach:
    """`spare` names rules and fields that count as used, since a mod that is not loaded may."""

    def __init__(self, book: Rulebook, spare: set[str]) -> None:
        self._book = book
        self._rules: set[t.Rule] = set()
        self._changed = {field for field in book.fields if field.name in spare}  # or moved to
        self._actions: dict[t.Rule, list[Action]] = {phase: [] for phase in book.phases}
        for action in book.actions:
            for phase in action.phases:
                self._actions[phase].append(action)
        self._rivals: dict[t.Rule, list[Trigger]] = {}
        for trigger in filter(_always_replaces, book.triggers):
            self._rivals.setdefault(trigger.target, []).append(trigger)
        named = [rule for rule in (*book.phases, *book.effects, *book.values) if rule.name in spare]
        reports = [*book.lines, *book.ties, *book.invariants, *book.metrics, *book.estimates]
        reports += [*book.teams, *book.audiences.values(), *book.computed]
        self._enter([book.opening or book.main, *book.hooks.values(), *reports, *named])
        self._idle = book.triggers
        while firing := {each for each in self._idle if not self._obstacle(each)}:
            self._idle = [each for each in self._idle if each not in firing]
            self._enter([parts_of(each) for each in firing])

    def problems(self) -> Iterator[Problem]:
        for phase in self._book.phases:
            if phase not in self._rules:
                message = (
                    f"Play never reaches the phase '{phase.name}'. "
                    "Put it in the 'steps' of a phase that is played, or 'run' it."
                )
                yield Problem(message, phase.where, "unreachable-phase")
        for trigger in self._idle:
            message = f"The trigger '{trigger.name}' can never fire: {self._obstacle(trigger)}."
            yield Problem(message, trigger.where, "trigger-never-fires")

    def _enter(self, pending: list[object]) -> None:
        while pending:
            each = pending.pop()
            if not isinstance(each, t.Rule):
                for node in t.walk(each):
                    self._note(node)
                    pending += self._called_by(node)
            elif each not in self._rules:
                self._rules.add(each)
                pending.append((each.guard, each.body))
                if each in self._book.phases:
                    pending.append(parts_of(self._book.phases[each]))
                    pending += [p for a in self._actions[each] for p in (a.rule, parts_of(a))]

    def _called_by(self, node: t.Node) -> list[object]:
        if isinstance(node, t.Can):
            return [action.move for action in self._actions[node.phase]]
        return [node.rule] if isinstance(node, t.Apply) else []

    def _note(self, node: t.Node) -> None:
        if isinstance(node, t.Assign) and isinstance(node.target, t.Read):
            self._changed.add(node.target.field)
        elif isinstance(node, t.Foreign):
            self._changed.update(node.writes)
        elif isinstance(node, t.Transfer) and isinstance(node.place, t.Read):
            self._changed.add(node.place.field)  # a place_of is a place that holds a piece already

    def _is_filled(self, place: Field) -> bool:
        return place in self._changed or place.refills_from is not None

    def _obstacle(self, trigger: Trigger) -> str | None:
        target, spot, carrier = trigger.target, trigger.spot, trigger.carrier
        if spot and spot.field.place:
            if not self._is_filled(spot.field):
                return f"no rule that is played moves a piece to {spot.field.label}"
        elif spot and spot.field not in self._changed:
            return f"no rule that is played assigns {spot.field.label}"
        elif not spot and target not in self._rules:
            return f"play never reaches the {target.role} '{target.name}'"
        places = [each.field for each in carrier.active_in or ()] if carrier else []
        if places and not any(map(self._is_filled, places)):
            return f"no rule that is played moves a piece to {places[0].label}, where it is active"
        conditions = trigger.offer.conditions if trigger.offer else (trigger.condition,)
        if any(each and each.where.text == "false" for each in conditions):
            return "its 'if' is false"
        if trigger.limit and trigger.limit.times.where.text == "0":
            return "its limit is 0"
        rival = next(iter(self._rivals.get(target, ())), None)
        if rival and rival is not trigger:
            order = self._book.triggers.index
            is_later = trigger.when == "instead_of" and order(trigger) > order(rival)
            if is_later or trigger.when == "after":
                return f"'{rival.name}' always runs instead of {target.name}"
        return None


def _always_replaces(trigger: Trigger) -> bool:
    """No trigger fires inside itself, so one that calls any rule may let its target run."""
    is_partial = trigger.condition or trigger.offer or trigger.limit or trigger.carrier
    if trigger.when != "instead_of" or is_partial or trigger.spot or trigger.owner_is:
        return False
    return not any(isinstance(node, t.Perform) for node in t.walk(trigger.body))
