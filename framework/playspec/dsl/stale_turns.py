"""Warns of `turns` whose filter can change during a lap, when it is not read again."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field
from playspec.dsl.reach import parts_of
from playspec.dsl.rulebook import Phase, Rulebook
from playspec.errors import Problem


def stale_turns(book: Rulebook) -> Iterator[Problem]:
    for phase in book.phases.values():
        if phase.style != "turns" or phase.skip_if or phase.seats is None:
            continue
        tested = set(_tested(book, phase.seats))
        for field, change in _changes_to_others(book, phase) if tested else ():
            if field in tested:
                whose = "another player's" if field.holder is book.me.type.kind else "who is in"
                message = (
                    f"This is read once a lap, but {change.where} may change {whose} "
                    f"'{field.name}' during one, too late for their turn. To test each player as "
                    "their turn comes, write 'turns: players', and give the phase a 'skip_if' "
                    "about 'me'."
                )
                yield Problem(message, phase.seats.where, "stale-turns")
                break


def _tested(book: Rulebook, seats: t.Expr) -> Iterator[Field]:
    """The players' fields, and the lists of players, by which some are left out."""
    player = book.me.type.kind
    for each, _ in _reached(book, seats):
        tests = t.operands(each, ops.WITHOUT)[1:]
        if isinstance(each, t.Each) and each.name is t.Iteration.WHERE:
            tests = (each.body,)
        if tests and isinstance(each, t.Expr) and each.type.item_kind is player:
            for node, me in _reached(book, *tests):
                if isinstance(node, t.Read) and not _is(node.item, me):
                    lists_players = node.type.is_list and node.type.item_kind is player
                    yield from [node.field] * (node.field.holder is player or lists_players)


def _is(player: t.Expr, me: t.Var | None) -> bool:
    return isinstance(player, t.Local) and player.var is me


def _changes_to_others(book: Rulebook, phase: Phase) -> Iterator[tuple[Field, t.Node]]:
    for node, me in _reached(book, phase.script or _actions_in(book, phase.rule), phase.if_stuck):
        targets = [node.target] if isinstance(node, t.Assign) and not _lists_me(node, me) else []
        for target in (node.pieces, node.place) if isinstance(node, t.Transfer) else targets:
            if isinstance(target, t.Read) and not _is(target.item, me):
                yield target.field, node


def _lists_me(node: t.Assign, me: t.Var | None) -> bool:
    """Whether it only adds the mover to a list, or takes them out."""
    match node.target, t.operands(t.unwrapped(node.value, ops.FIT), ops.CONCAT, ops.WITHOUT):
        case t.Read(field=field), (t.Read() as old, t.Op(operator=ops.LIST, args=(who,))):
            return old.field is field and field.holder.name == "Table" and _is(who, me)
    return False


def _actions_in(book: Rulebook, phase: t.Rule) -> tuple[object, ...]:
    return tuple(
        (t.Apply(action.rule.where, book.me.type, action.rule), action.if_mistake)
        for action in book.actions
        if phase in action.phases
    )


def _reached(book: Rulebook, *code: object) -> Iterator[tuple[t.Node, t.Var | None]]:
    """The nodes of this code, of the rules that it calls, and of the triggers on those.

    Each comes with `me`, or with None where that has become another player.
    """
    pending: list[tuple[object, t.Var | None]] = [(each, book.me) for each in code]
    met = set[tuple[t.Rule, t.Var | None]]()
    while pending:
        (root, mover), as_another = pending.pop(), set[t.Node]()
        for node in t.walk(root):
            yield node, (me := None if node in as_another else mover)
            if isinstance(node, t.For) and node.var is book.me:
                players = t.operands(node.source, ops.LIST) or (node.source,)
                as_another.update(() if _is(players[0], me) else t.walk(node.body))
            if not isinstance(node, t.Apply):
                continue
            rule = node.rule
            if rule.changes_me and _is(node.args[0], me):  # `me.quit()` is `quit()`
                rule = next(each.rule for each in t.walk(rule.body) if isinstance(each, t.Apply))
            if (rule, me) not in met:
                met.add((rule, me))
                parts: list[object] = [rule.body]
                parts += (each.body for each in book.triggers if each.target is rule)
                if rule in book.phases:
                    parts += (parts_of(book.phases[rule]), _actions_in(book, rule))
                pending += ((each, me) for each in parts)
