"""Finds what a call names, and matches its arguments to a rule's or a plugin's."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from playspec.dsl import acting, borrowing
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.coercion import present
from playspec.dsl.functions import FUNCTIONS, call_function
from playspec.dsl.kinds import BOOL, Kind, Type
from playspec.dsl.parser import Syntax
from playspec.dsl.scope import already_reported
from playspec.dsl.tree import Apply, Expr, Rule
from playspec.errors import Location, error_at, suggest

_FROM_PYTHON = {
    "len": " Write 'count'.",
    "range": " Write a range as 1..5, which includes both ends.",
    "abs": " Write max(n, -n).",
}


def call(code: ExpressionChecker, syntax: Syntax, expected: Type | None) -> Expr:
    """A call whose result is used.

    The spec's own value comes first, then a plugin's function, and a built-in one last. So a
    function that is added later never changes what a spec means.
    """
    name, given, names = syntax[0].text, syntax[1].given, code.names
    rule = names.globals.get(name)
    is_value = isinstance(rule, Rule) and rule.role == "value"
    if isinstance(rule, Rule) and is_value and rule.parameters:
        names.note_use(rule, syntax[0].where)
        return call_rule(code, rule, given, syntax.where)
    if name in names.extensions and names.extensions[name].extension.returns:
        return call_extension(code, name, given, syntax.where)
    if name in FUNCTIONS:
        return call_function(code, name, given, syntax.where, expected)
    if is_value:
        message = f"'{name}' takes no arguments. Write it without brackets."
        raise error_at(syntax.where, message, "wrong-arguments")
    if isinstance(rule, Rule) or name in names.extensions:
        raise error_at(syntax.where, f"'{name}' gives no value.", "wrong-arguments")
    if name in names.globals and rule is None:
        raise already_reported()
    values = [key for key, rule in names.globals.items() if getattr(rule, "role", "") == "value"]
    hint = _FROM_PYTHON.get(name) or suggest(name, [*values, *FUNCTIONS, *names.extensions])
    raise error_at(
        syntax[0].where, f"There is no value or function '{name}'.{hint}", "unknown-name"
    )


def call_method(code: ExpressionChecker, syntax: Syntax, role: str) -> Apply:
    """A call of one of a kind's own rules, as in `card.on_play(target)`."""
    item, name, names = code.check(syntax[0]), syntax[1], code.names
    if (kind := item.type.kind) is None:
        message = f"Only an item has rules of its own, and this is {item.type}."
        raise error_at(name.where, message, "wrong-type")
    if rule := acting.players_rule(names, kind, name.text, role):
        names.note_use(rule, name.where)
        return acting.called_as(names, item, call_rule(code, rule, syntax[2].given, syntax.where))
    if role == "effect" and borrowing.is_power(names, kind, name.text):
        return borrowing.use(names, item, name, syntax[2].given, syntax.where)
    if (rule := names.kind_rules.get((kind, name.text))) is None:
        if kind is names.me.type.kind:
            names.rule(name.text, name.where, role)
        if (kind, name.text) in names.broken_fields and name.text not in kind.fields:
            raise already_reported()
        hint = suggest(name.text, [each for holder, each in names.kind_rules if holder is kind])
        hint = hint or f" Declare it under the '{role}s' of {kind.name}."
        raise error_at(
            name.where, f"{kind.name} has no {role} '{name.text}'.{hint}", "unknown-name"
        )
    if rule.role != role:
        problem = "gives no value" if role == "value" else "only works out a value"
        raise error_at(syntax.where, f"'{name.text}' {problem}.", "wrong-arguments")
    names.note_use(rule, name.where)
    return call_rule(code, rule, syntax[2].given, syntax.where, item)


def call_rule(
    code: ExpressionChecker,
    rule: Rule,
    given: list[Syntax],
    where: Location,
    item: Expr | None = None,
) -> Apply:
    """`item` is the first argument of a kind's own rule."""
    first = (present(item),) if item else ()
    wanted = [(var.name, var.type) for var in rule.parameters[len(first) :]]
    args = first + _arguments(code, rule.name, wanted, given, where)
    for var, arg in zip(rule.parameters, args, strict=True):
        code.names.handed.setdefault(var, []).append(arg)
        labels = (each[0] for each in given if each.rule == "named" and each[0].text == var.name)
        code.names.locals_read.update((label.where, var) for label in labels)
    if rule.role != "value":
        return Apply(where, BOOL, rule, args)
    body = code.names.bodies.get(rule)
    if body is None:
        raise error_at(where, "A value is not known before play begins.", "not-constant")
    if rule.result is None and body.is_running:
        raise error_at(where, f"'{rule.name}' calls itself, so give it a 'type'.", "wrong-type")
    if rule.result is None:
        body.get()
    if rule.result is None:
        raise already_reported()
    return Apply(where, rule.result, rule, args)


def call_extension(
    code: ExpressionChecker, name: str, given: list[Syntax], where: Location
) -> Expr:
    model = code.names.extensions[name]
    types = {
        key: arg.type for (key, _), arg in zip(model.extension.parameters, model.args, strict=True)
    }
    result = model.type
    if open_ := [key for key, type_ in types.items() if type_.item_kind is code.names.any_kind]:
        # A plain `Item` stands for whatever kind this call gives it first.
        by_name = {each[0].text: each[1] for each in given if each.rule == "named"}
        first = by_name.get(open_[0]) or dict(zip(types, given, strict=False)).get(open_[0])
        kind = code.check(first).type.item_kind if first else None
        if kind is None:
            raise error_at(
                first.where if first else where,
                f"{name} needs items as '{open_[0]}'.",
                "wrong-type",
            )
        types = {key: _settled(type_, code.names.any_kind, kind) for key, type_ in types.items()}
        result = _settled(result, code.names.any_kind, kind)
    args = _arguments(code, name, list(types.items()), given, where)
    return replace(model, where=where, type=result, args=args)


def _settled(type_: Type, placeholder: Kind, kind: Kind) -> Type:
    if type_.element:
        return replace(type_, element=_settled(type_.element, placeholder, kind))
    return replace(type_, kind=kind) if type_.kind is placeholder else type_


def _arguments(
    code: ExpressionChecker,
    callee: str,
    parameters: Sequence[tuple[str, Type]],
    given: list[Syntax],
    where: Location,
) -> tuple[Expr, ...]:
    types, found = dict(parameters), {}
    for position, syntax in enumerate(given):
        if syntax.rule == "named":
            name, syntax = syntax[0].text, syntax[1]
        elif position < len(parameters):
            name = parameters[position][0]
        else:
            takes = ", ".join(types) or "no arguments"
            raise error_at(
                syntax.where,
                f"This is one argument too many: {callee} takes {takes}.",
                "wrong-arguments",
            )
        if name not in types:
            hint = suggest(name, types)
            raise error_at(
                given[position].where,
                f"{callee} has no argument '{name}'.{hint}",
                "wrong-arguments",
            )
        if name in found:
            raise error_at(
                given[position].where, f"The argument '{name}' is given twice.", "duplicate"
            )
        found[name] = code.typed(syntax, types[name])
    if missing := [name for name in types if name not in found]:
        message = f"{callee} needs the argument '{missing[0]}'."
        if kind := types[missing[0]].kind:
            options = "players where it != me" if kind.name == "Player" else kind.name
            message += f" To let a player pick it, first 'choose {missing[0]} from {options}'."
        raise error_at(where, message, "wrong-arguments")
    return tuple(found[name] for name in types)
