"""Warns of rules that are valid, but seldom do to a piece or a player what their author meant."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.reach import parts_of
from playspec.dsl.rulebook import Carrier, Rulebook, Trigger
from playspec.errors import Problem
from playspec.spec.nodes import Map


def player_traps(book: Rulebook, root: Map) -> Iterator[Problem]:
    rules = [*book.effects, *book.values, *book.item_code, *book.ties]
    code: list[tuple[object, Carrier | None]] = [(parts_of(each), None) for each in rules]
    code += [(parts_of(each), None) for each in book.phases.values()]
    code += [((parts_of(each), each.rule.body), each.carrier) for each in book.actions]
    code += [(parts_of(each), each.carrier) for each in book.triggers]
    found = (each for parts, carrier in code for each in _twins(parts, carrier))
    yield from {each.where: each for each in found}.values()
    picks = (n for parts, _ in code for n in t.walk(parts) if isinstance(n, t.Argument))
    yield from {each.where: each for pick in picks for each in _merged_twins(pick)}.values()
    yield from (each for trigger in book.triggers for each in _wrong_player(book, trigger))
    yield from _between_turns(book) if book.seats > 1 else ()
    if book.seats > 1 and "last_standing" not in root.section("scoring"):
        yield from _lone_survivor([list(t.walk(parts)) for parts, _ in code])


# A piece and its twin


def _twins(code: object, carrier: Carrier | None) -> Iterator[Problem]:
    for node in t.walk(code):
        if sides := t.operands(node, ops.EQUAL, ops.UNEQUAL):
            one, other = (t.unwrapped(each, ops.FACE) for each in sides)
            if _may_be_twins(one, other, carrier):
                assert isinstance(node, t.Op)
                word = "is" if node.operator is ops.EQUAL else "is not"
                message = (
                    f"Two copies of one {one.type.kind and one.type.kind.name} are '==', so this "
                    f"cannot tell a piece from its twin. For the very piece, write '{word}'. "
                    "If any copy will do, write name_of(...) on one side."
                )
                yield Problem(message, node.where, "twins")
        elif (sides := t.operands(node, ops.WITHOUT)) and (taken := t.operands(sides[1], ops.LIST)):
            kind = taken[0].type.kind
            if kind and kind.copies_can_differ and _may_be_twins(sides[0], taken[0], carrier):
                message = (
                    f"This leaves out the first copy of that {kind.name}, which may be its twin. "
                    f"Write '{sides[0].where.text} where it is not {taken[0].where.text}'."
                )
                yield Problem(message, node.where, "twins")
        elif sides := t.operands(node, ops.CONTAINS):
            listed = t.operands(sides[0], ops.LIST)
            if twin := next((e for e in listed if _may_be_twins(sides[1], e, carrier)), None):
                message = (
                    "'in' finds any copy, so this cannot tell a piece from its twin. For the very "
                    f"piece, compare it with 'is {twin.where.text}' or 'is not {twin.where.text}'. "
                    f"If any copy will do, write name_of({twin.where.text})."
                )
                yield Problem(message, node.where, "twins")


def _merged_twins(pick: t.Argument) -> Iterator[Problem]:
    """Alike pieces are one option, even if different players hold them."""
    kind, where = pick.options.type.item_kind, pick.options.where
    if not kind or kind.copies_can_differ or all(len(item.pieces) < 2 for item in kind.items):
        return
    holders = list(_holders(pick.options, ()))
    if len(set(holders)) > 1 or None in holders:
        message = (
            f"Alike pieces are one option, so if two players hold the same {kind.name}, only the "
            "first can be picked. Ask for the player in an earlier argument, and pick from theirs."
        )
        yield Problem(message, where, "twins")


def _holders(options: t.Expr, looped: tuple[t.Var, ...]) -> Iterator[str | None]:
    """The code for each player whose open place these come from, or None if that is in a loop."""
    match options:
        case t.Read(field=field) if field.place and not field.is_hidden:
            if field.holder.name == "Player":
                is_looped = any(t.uses(options.item, var) for var in looped)
                yield None if is_looped else options.item.where.text
        case t.Op(operator=ops.CONCAT):
            yield from (each for part in options.args for each in _holders(part, looped))
        case t.Each(name=t.Iteration.WHERE):
            yield from _holders(options.source, looped)
        case t.Each(name=t.Iteration.MAP, body=t.Local(var=var)) if var is options.var:
            yield from _holders(options.source, looped)
        case t.Each(name=t.Iteration.FLATTEN):
            yield from _holders(options.body, (*looped, options.var))


def _may_be_twins(one: t.Expr, other: t.Expr, carrier: Carrier | None) -> bool:
    kind, sides = one.type.item_kind, (one, other)
    if not kind or kind is not other.type.item_kind:
        return False
    this = carrier.this if carrier else None
    is_this = any(isinstance(each, t.Local) and each.var is this for each in sides)
    items = carrier.items if carrier and is_this else kind.items
    if all(len(item.pieces) < 2 for item in items) or any(map(_is_name, sides)):
        return False
    return kind.copies_can_differ or is_this


def _is_name(expr: t.Expr) -> bool:
    """Whether it stands for an item as such, or holds only those."""
    match expr:
        case t.Const():
            return True
        case t.Read():
            return expr.field.is_constant
        case t.Local(var=var):
            source = var.origin or var.drawn_from
            return source is not None and _is_name(source)
        case t.Each():
            return _is_name(expr.body if expr.name is t.Iteration.MAP else expr.source)
        case t.Op(operator=ops.NAME_OF | ops.DISTINCT):
            return True
        case t.Op():
            alike = [each for each in expr.args if each.type.item_kind is expr.type.item_kind]
            return bool(alike) and all(map(_is_name, alike))
    return False


# An offer to one player that is worked out for another


def _wrong_player(book: Rulebook, trigger: Trigger) -> Iterator[Problem]:
    offer = trigger.offer
    if not offer or not (trigger.carrier or trigger.owner_is):
        return
    for test in offer.conditions:
        operands = t.operands(test, ops.EQUAL, ops.IDENTICAL)
        sides = (t.unwrapped(t.unwrapped(each, ops.FACE), ops.FIT) for each in operands)
        compared = {each.var for each in sides if isinstance(each, t.Local)}
        is_about_itself = (
            trigger.carrier and trigger.carrier.this in compared
        )  # as when it is played
        if is_about_itself or compared == {book.me, trigger.owner}:
            return
    chosen = [each.var for each in offer.arguments]
    calls = [node for node in t.walk(offer.arguments) if isinstance(node, t.Apply)]
    for step in trigger.body:
        if isinstance(step, t.Perform) and isinstance(call := step.call, t.Apply):
            is_told_who = any(each.type.kind is book.me.type.kind for each in call.args)
            calls += [call] * (not is_told_who and any(t.uses(call, var) for var in chosen))
    for call in calls:
        if call.rule.role in ("value", "effect") and _is_about_me(book, call.rule, set()):
            written, name = call.where.text, call.rule.name
            if "." not in name:
                message = (
                    f"This offer is made to 'owner', but '{name}' is about 'me', who may be "
                    f"another player. Write 'owner.{written}', or 'me.{written}' if that is meant."
                )
                yield Problem(message, call.where, "wrong-player")


def _is_about_me(book: Rulebook, rule: t.Rule, met: set[t.Rule]) -> bool:
    """Whether it, or what it calls, touches a field of `me`."""
    if rule in met or rule.changes_me:
        return False
    met.add(rule)
    return _touches_me(book, (rule.guard, rule.body), met)


def _touches_me(book: Rulebook, code: object, met: set[t.Rule]) -> bool:
    return any(
        (isinstance(node, t.Read) and isinstance(node.item, t.Local) and node.item.var is book.me)
        or (isinstance(node, t.Apply) and _is_about_me(book, node.rule, met))
        for node in t.walk(code)
    )


# `me`, while nobody has the turn


def _between_turns(book: Rulebook) -> Iterator[Problem]:
    """There `me` is the first player, and not each in turn."""
    phases = [phase for rule, phase in book.phases.items() if rule.name == "main"]
    for phase in phases:  # which grows by those that run outside any turn
        is_of_several = phase.seats and len(t.operands(phase.seats, ops.LIST)) != 1
        if is_of_several and phase.until and _touches_me(book, phase.until, set()):
            message = (
                "'until' is tested between turns, so here 'me' is only the first player. To ask it "
                "of everyone, write as in 'any(player.coins >= 10 for player in players)'."
            )
            yield Problem(message, phase.until.where, "wrong-player")
        for step in () if phase.seats else phase.script or ():
            if isinstance(step, t.Perform) and isinstance(step.call, t.Apply):
                inner = book.phases.get(step.call.rule)
                phases += [inner] if inner and inner not in phases else []
            elif isinstance(step, t.Assign) and _touches_me(book, step.target, set()):
                message = (
                    f"Nobody has the turn in '{phase.rule.name}', so 'me' is only the first "
                    "player. For each player, give the phase 'turns: players'. Or write 'p1'."
                )
                yield Problem(message, step.where, "wrong-player")


# A game that goes on with one player


def _lone_survivor(rules: list[list[t.Node]]) -> Iterator[Problem]:
    def commands(nodes: list[t.Node], verb: t.Verb) -> list[t.Command]:
        return [each for each in nodes if isinstance(each, t.Command) and each.name is verb]

    def is_everyone(expr: t.Expr) -> bool:
        return isinstance(expr, t.Op) and expr.operator is ops.PLAYERS

    def is_of_players(expr: t.Expr) -> bool:
        inner = expr.args[0] if isinstance(expr, t.Op) and expr.operator.narrows else expr
        return is_everyone(inner.source if isinstance(inner, t.Each) else inner)

    counted = (t.operands(node, ops.COUNT, ops.TRUTH) for nodes in rules for node in nodes)
    if any(is_of_players(each[0]) for each in counted if each):
        return
    for nodes in rules:
        ends = any(isinstance(node, t.End) and not node.phase for node in nodes)
        for loss in () if ends or commands(nodes, t.Verb.WIN) else commands(nodes, t.Verb.LOSE):
            if not is_everyone(loss.args[0]):
                message = (
                    "When this leaves one player, they play on alone. To let them win, put "
                    "'last_standing: true' under 'scoring'; or 'false' if they should play on."
                )
                yield Problem(message, loss.where, "lone-survivor")
                return
