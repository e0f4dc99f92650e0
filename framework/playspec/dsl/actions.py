"""Checks actions, and the parts that they share with triggers."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from playspec.dsl.arguments import read_arguments
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import INT, Item, Kind, item_type
from playspec.dsl.parser import parse
from playspec.dsl.rulebook import Action, Carrier, Limit, Spot
from playspec.dsl.scope import Names, Scope
from playspec.dsl.statements import check_condition, check_script
from playspec.dsl.tree import Move, Rule, Var, conjuncts
from playspec.errors import error_at, suggest
from playspec.spec.nodes import Map, Text


@dataclass(frozen=True)
class Declared:
    """An action or trigger as written, with the items that carry it, if any.

    For a kind's own trigger, `code` and `conditions` have what each of those items gives.
    """

    name: Text
    node: Map
    kind: Kind | None = None
    items: tuple[Item, ...] = ()
    kind_node: Map | None = None
    code: Mapping[Item, Text] = field(default_factory=dict)
    conditions: Mapping[Item, Text] = field(default_factory=dict)

    @property
    def full_name(self) -> str:
        if not self.kind:
            return str(self.name)
        return f"{(self.kind if self.items[1:] else self.items[0]).name}.{self.name}"


def read_spot(names: Names, text: Text) -> Spot:
    """A field, written as `field` of the Table, `Kind.field`, `item.field` or in full."""
    *holder, name = text.split(".")
    where = text.locate(len(text) - len(name), len(text))
    if len(holder) < 2 and (kind := names.kinds.get(holder[0] if holder else "Table")):
        if holder:
            names.note_use(kind, text.locate(0, len(holder[0])))
        return Spot(names.field(kind, name, where))
    found = [
        (kind, item)
        for kind, item in names.items_named(holder[-1])
        if holder[:-1] in ([], [kind.name])
    ]
    if not found:
        hint = suggest(holder[0], names.kinds)
        raise error_at(
            text.where, f"There is no kind or item '{'.'.join(holder)}'.{hint}", "unknown-name"
        )
    kind, item = next((pair for pair in found if name in pair[0].fields), found[0])
    end = len(text) - len(name) - 1
    names.note_use(item, text.locate(end - len(holder[-1]), end))
    return Spot(names.field(kind, name, where), item.face)


def read_place(names: Names, text: Text) -> Spot:
    spot = read_spot(names, text)
    if not spot.field.place:
        raise error_at(text.where, f"'{text}' is not a zone, pile or slot.", "wrong-type")
    return spot


def read_carrier(names: Names, declared: Declared) -> Carrier | None:
    kind, node = declared.kind, declared.node
    if not kind or declared.kind_node is None:
        if "active_in" in node:
            raise error_at(
                node.key("active_in").where,
                "Only an item's rule has 'active_in'.",
                "not-allowed-here",
            )
        return None
    texts = node.texts("active_in") or declared.kind_node.texts("active_in")
    spots = []
    for text in texts if texts != ["anywhere"] else []:
        spots.append(read_place(names, text))
        if spots[-1].field.contents is not kind:
            raise error_at(text.where, f"'{text}' does not hold {kind.name}.", "wrong-type")
    return Carrier(kind, declared.items, Var("this", item_type(kind)), tuple(spots) or None)


def refuse_if_unseen(carrier: Carrier | None, name: Text) -> None:
    """An item's action or offer names the item, and is made to whoever holds it."""
    if carrier is None:
        return
    for spot in carrier.active_in or ():
        if spot.field.visible == "others":
            message = (
                f"This move would name a {carrier.kind.name} in {spot.field.label} to its owner, "
                "who cannot see it. Write an action of the game that picks from there instead."
            )
            raise error_at(name.where, message, "not-allowed-here")


def read_limit(scope: Scope, node: Map) -> Limit | None:
    text = node.text("limit")
    if text is None:
        return None
    amount, _, name = text.rpartition(" per ")
    if not amount or len(name.split()) != 1:
        raise error_at(
            text.where, "A limit reads 'N per PHASE', such as '1 per turn'.", "code-syntax"
        )
    times = parse(text, "formula", slice(0, len(amount)))[0]
    phase = scope.names.rule(name, text.locate(len(text) - len(name), len(text)), "phase")
    return Limit(Expressions(scope.purely("a limit")).typed(times, INT), phase)


def check_action(names: Names, rule: Rule, declared: Declared) -> Action:
    name, node = declared.name, declared.node
    if re.search(r"\s", name) or name == "timeout":
        raise error_at(name.where, "An action's name is one word, and not 'timeout'.", "bad-name")
    phases = [names.rule(text, text.where, "phase") for text in node.texts("in")]
    if not phases:
        raise error_at(
            name.where,
            f"The action '{name}' needs 'in': the phase that asks for it.",
            "missing-key",
        )
    inherited = phases[0].parameters if len(phases) == 1 else ()
    scope = Scope(names).including(*inherited)
    if carrier := read_carrier(names, declared):
        refuse_if_unseen(carrier, name)
        inherited += (carrier.this,)
        scope = scope.including(carrier.this)
        scope.locals["owner"] = names.me
    limit = read_limit(scope, node)
    scope, arguments = read_arguments(scope, node.section("args"))
    rule.parameters = (*inherited, *(argument.var for argument in arguments))
    condition = check_condition(replace(scope, action=rule), node.text("if"))
    mistake = check_condition(scope, node.text("mistake"))
    if "if_mistake" in node and "mistake" not in node:
        raise error_at(node.key("if_mistake").where, "'if_mistake' needs 'mistake'.", "missing-key")
    rule.body = check_script(scope, node.text("do"))
    conditions = conjuncts(condition) if condition else ()
    move = Move(name.where, str(name), f"the action {rule.name}", arguments, conditions, mistake)
    if_mistake = check_script(scope, node.text("if_mistake"))
    return Action(rule, move, phases, carrier, limit, if_mistake)
