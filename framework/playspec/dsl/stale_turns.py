"""Warns of `turns` whose filter can change during a lap, when it is not read again."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import tree as t
from playspec.dsl.kinds import Field
from playspec.dsl.reach import parts_of
from playspec.dsl.rulebook import Phase, Rulebook
from playspec.errors import Problem


def stale_turns(book: Rulebook) -> Iterator[Problem]:
    for phase in book.phases.values():
        if phase.style != "turns" or phase.skip_if or phase.seats is None:
            continue
        tested = {
            node.field
            for each in _reached(book, phase.seats)
            if isinstance(each, t.Each) and each.name is t.Iteration.WHERE
            if each.var.type.kind is book.me.type.kind
            for node in _reached(book, each.body)
            if isinstance(node, t.Read) and node.field.holder is book.me.type.kind
            if not _is_mine(book, node)
        }
        for field, change in _changes_to_others(book, phase) if tested else ():
            if field in tested:
                message = (
                    f"This is read once a lap, but {change.where} may change another player's "
                    f"'{field.name}' during one, too late for their turn. To test each player as "
                    "their turn comes, write 'turns: players', and give the phase a 'skip_if' "
                    "about 'me'."
                )
                yield Problem(message, phase.seats.where, "stale-turns")
                break


def _is_mine(book: Rulebook, read: t.Read) -> bool:
    return isinstance(read.item, t.Local) and read.item.var is book.me


def _changes_to_others(book: Rulebook, phase: Phase) -> Iterator[tuple[Field, t.Node]]:
    for node in _reached(book, phase.script or _actions_in(book, phase.rule), phase.if_stuck):
        targets: list[t.Expr] = [node.target] if isinstance(node, t.Assign) else []
        targets += [node.pieces, node.place] if isinstance(node, t.Transfer) else []
        for target in targets:
            if isinstance(target, t.Read) and not _is_mine(book, target):
                yield target.field, node


def _actions_in(book: Rulebook, phase: t.Rule) -> tuple[object, ...]:
    return tuple(
        (t.Apply(action.rule.where, book.me.type, action.rule), action.if_mistake)
        for action in book.actions
        if phase in action.phases
    )


def _reached(book: Rulebook, *code: object) -> Iterator[t.Node]:
    """The nodes of this code, of the rules that it calls, and of the triggers on those."""
    pending, met = list(code), set[t.Rule]()
    while pending:
        for node in t.walk(pending.pop()):
            yield node
            if isinstance(node, t.Apply) and (rule := node.rule) not in met:
                met.add(rule)
                pending += (rule.body, *(e.body for e in book.triggers if e.target is rule))
                if rule in book.phases:
                    pending += (parts_of(book.phases[rule]), _actions_in(book, rule))
