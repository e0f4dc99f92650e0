"""Checks triggers: what each attaches to, and what it sees there."""

from __future__ import annotations

from dataclasses import replace

from playspec.dsl.actions import (
    Declared,
    read_carrier,
    read_limit,
    read_place,
    read_spot,
    refuse_if_unseen,
)
from playspec.dsl.arguments import read_arguments
from playspec.dsl.card_owners import gains_of_others
from playspec.dsl.expressions import Expressions
from playspec.dsl.general_triggers import general_target
from playspec.dsl.item_code import condition_of, result_of, script_of
from playspec.dsl.kinds import BOOL, INT, Field, item_type
from playspec.dsl.parser import parse_formula
from playspec.dsl.rulebook import Rulebook, Spot, Trigger
from playspec.dsl.scope import Names, Returns, Scope, already_reported
from playspec.dsl.tree import Assign, Move, Read, Rule, Var, conjuncts, walk
from playspec.errors import error_at, suggest
from playspec.model.rules import GENERAL_HOOKS
from playspec.spec.nodes import Map, Seq, Text

EVENTS = ("before", "after", "instead_of", "modifies", "enters", "leaves")


def setter_for(book: Rulebook, field: Field) -> Rule:
    """The rule that changes a field, for triggers to attach to. Weaving writes its body."""
    if field not in book.setters:
        parameters = Var("item", item_type(field.holder)), Var("new", field.type)
        old = Var("old", field.type)
        book.setters[field] = Rule(field.label, "change of", field.where, (*parameters, old))
    return book.setters[field]


def check_trigger(names: Names, book: Rulebook, declared: Declared) -> Trigger:
    name, node = declared.name, declared.node
    keys = [key for key in EVENTS if node.text(key)]
    if len(keys) != 1:
        raise error_at(
            name.where, f"A trigger needs exactly one of {', '.join(EVENTS)}.", "missing-key"
        )
    when = keys[0]
    (text,) = node.texts(when)
    _refuse_keys(node, when)
    target, spot = _target(names, book, when, text)
    carrier = read_carrier(names, declared)
    owner = Var("owner", names.me.type.or_none())
    priority = int(node.text("priority") or 0)
    trigger = Trigger(declared.full_name, name.where, when, target, owner, priority, carrier)
    trigger.spot = spot
    seen = [var for var in target.parameters if var.name.isidentifier()]
    scope = Scope(names).including(*seen)
    if who := node.text("owner"):
        if carrier:
            raise error_at(
                who.where,
                "An item's trigger belongs to whoever holds the item.",
                "not-allowed-here",
            )
        code = Expressions(scope.purely("'owner'"))
        trigger.owner_is = code.typed(parse_formula(who), owner.type)
    scope = scope.including(owner, *([carrier.this] if carrier else []))
    if when in ("enters", "leaves") and spot:
        trigger.holder = Var("item", item_type(spot.field.holder))
        scope = scope.including(trigger.holder)
    if when == "modifies":
        _check_modifier(scope, book, trigger, declared)
    else:
        is_opening = when == "before" and text in ("main", "any game")
        _check_procedure(replace(scope, is_opening=is_opening), trigger, declared)
        names.warnings += gains_of_others(trigger, declared) if names.seats > 1 else ()
        assigned = (node.target for node in walk(trigger.body) if isinstance(node, Assign))
        if any(isinstance(each, Read) and each.field is names.first_player for each in assigned):
            trigger.target = book.hooks.setdefault(
                ("first player", when), Rule("first player", "point", text.where)
            )
    return trigger


def _refuse_keys(node: Map, when: str) -> None:
    for key in ("do", "offer", "limit") if when == "modifies" else ("is",):
        if key in node:
            raise error_at(
                node.key(key).where,
                f"A trigger with '{when}' cannot have '{key}'.",
                "not-allowed-here",
            )


def _target(names: Names, book: Rulebook, when: str, text: Text) -> tuple[Rule, Spot | None]:
    if when in ("enters", "leaves"):
        spot = read_place(names, text)
        kind = spot.field.contents
        if kind not in book.arrivals:
            parameters = Var("piece", item_type(kind)), Var("(left)", INT), Var("(entered)", INT)
            book.arrivals[kind] = Rule(kind.name, "move of a", kind.where, parameters)
        return book.arrivals[kind], spot
    rules = [action.rule for action in book.actions]
    rules += book.values if when == "modifies" else [*book.phases, *book.effects]
    if found := next((rule for rule in rules if rule.name == text), None):
        names.note_use(found, text.where)
        return found, None
    if text in GENERAL_HOOKS:
        return general_target(names, book, when, text), None
    meaning = names.globals.get(text)
    if when != "modifies" and ("." in text or isinstance(meaning, Field)):
        spot = read_spot(names, text)
        if spot.field.place:
            raise error_at(text.where, "A place takes 'enters' or 'leaves'.", "wrong-type")
        return setter_for(book, spot.field), spot
    if text in names.globals and meaning is None:
        raise already_reported()
    what = "value or action" if when == "modifies" else "phase, action, effect or field"
    hint = suggest(text, [rule.name for rule in rules] + [*GENERAL_HOOKS] * text.startswith("any"))
    if isinstance(meaning, Rule):
        hint = f" Use '{'after' if when == 'modifies' else 'modifies'}' for this {meaning.role}."
    raise error_at(text.where, f"There is no {what} '{text}'.{hint}", "unknown-name")


def _check_modifier(scope: Scope, book: Rulebook, trigger: Trigger, declared: Declared) -> None:
    target, node = trigger.target, declared.node
    if not isinstance(node.get("is"), Text | Seq) and not declared.code:
        raise error_at(
            trigger.where, "A trigger with 'modifies' needs 'is': the new value.", "missing-key"
        )
    type_ = BOOL if target.role == "action" else target.result
    if type_ is None:
        raise already_reported()
    shared = (each.result for each in book.triggers if each.target is target and each.result)
    trigger.result = next(shared, Var("result", type_, is_assigned=True))
    scope = scope.including(trigger.result).purely("a value")
    model = Rule(trigger.name, "trigger", trigger.where, result=type_)
    trigger.condition = condition_of(scope, model, node, declared.conditions)
    scope = replace(scope, returns=Returns(model, is_declared=True))
    trigger.body = result_of(scope, model, node, declared.code, declared.items)


def _check_procedure(scope: Scope, trigger: Trigger, declared: Declared) -> None:
    node, model = declared.node, Rule(trigger.name, "trigger", trigger.where)
    trigger.limit = read_limit(scope, node)
    if "offer" in node:
        refuse_if_unseen(trigger.carrier, declared.name)
        scope, arguments = read_arguments(scope, node.section("offer"))
        condition = condition_of(scope, model, node, declared.conditions)
        name, title = trigger.name.rpartition(".")[2], f"the trigger {trigger.name}"
        conditions = conjuncts(condition) if condition else ()
        trigger.offer = Move(trigger.where, name, title, arguments, conditions)
    else:
        trigger.condition = condition_of(scope, model, node, declared.conditions)
    if trigger.when == "before":
        parameters = trigger.target.parameters
        scope.assignable.update(
            parameters[1 : 1 if trigger.spot.field.key else 2] if trigger.spot else parameters
        )
    trigger.body = script_of(scope, model, node, declared.code)
