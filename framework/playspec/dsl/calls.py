"""Checks calls: of built-in functions, of a spec's own rules, and of plugins."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from playspec.dsl import geography
from playspec.dsl.coercion import coerce, face, present, truth
from playspec.dsl.model import BOOL, INT, Kind, Type, list_type
from playspec.dsl.parser import Syntax
from playspec.dsl.scope import already_reported
from playspec.dsl.tree import Apply, Can, Each, Expr, Op, Rule, Var, local
from playspec.errors import Location, error_at, suggest

if TYPE_CHECKING:
    from playspec.dsl.expressions import Expressions


def call(code: Expressions, syntax: Syntax, expected: Type | None) -> Expr:
    """A call whose result is used."""
    name, given, names = syntax[0].text, syntax[1].given, code.names
    rule = names.globals.get(name)
    if isinstance(rule, Rule) and rule.role == "value" and (rule.parameters or not given):
        return call_rule(code, rule, given, syntax.where)
    if name in FUNCTIONS:
        fewest, most, check = FUNCTIONS[name]
        if not fewest <= len(given) <= most:
            wanted = f"{fewest} argument{'s' * (fewest != 1)}{' or more' * (most > fewest)}"
            raise error_at(
                syntax.where, f"{name} takes {wanted}, not {len(given)}.", "wrong-arguments"
            )
        return check(Call(code, name, given, syntax.where, expected))
    if name in names.extensions and names.extensions[name].extension.returns:
        return call_extension(code, name, given, syntax.where)
    if isinstance(rule, Rule) or name in names.extensions:
        raise error_at(
            syntax.where, f"'{name}' gives no value for these arguments.", "wrong-arguments"
        )
    if name in names.globals and rule is None:
        raise already_reported()
    values = [key for key, rule in names.globals.items() if getattr(rule, "role", "") == "value"]
    hint = suggest(name, [*values, *FUNCTIONS, *names.extensions])
    raise error_at(
        syntax[0].where, f"There is no value or function '{name}'.{hint}", "unknown-name"
    )


def call_rule(code: Expressions, rule: Rule, given: list[Syntax], where: Location) -> Apply:
    args = _arguments(code, rule.name, [(v.name, v.type) for v in rule.parameters], given, where)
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


def call_extension(code: Expressions, name: str, given: list[Syntax], where: Location) -> Expr:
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
    code: Expressions,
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
        raise error_at(where, f"{callee} needs the argument '{missing[0]}'.", "wrong-arguments")
    return tuple(found[name] for name in types)


@dataclass(frozen=True)
class Call:
    code: Expressions
    name: str
    given: list[Syntax]
    where: Location
    expected: Type | None

    def source(self) -> Expr:
        hint = self.expected
        if hint and not hint.is_list:
            hint = list_type(hint) if hint.kind else None
        syntax = self.given[0]
        return self.code.collection(syntax[0] if syntax.rule == "by" else syntax, hint)

    def op(self, type_: Type, *args: Expr) -> Op:
        return Op(self.where, type_, self.name, args)

    def plain(self) -> Expr:
        """The first argument, for a function that takes no `by`."""
        return self.code.check(self.given[0]) if self.given[0].rule == "by" else self.source()

    def chance(self) -> None:
        if what := self.code.scope.pure:
            message = f"{self.name} cannot be used in {what}. Keep its result in a field."
            raise error_at(self.where, message, "not-allowed-here")


def _count(call: Call) -> Expr:
    return call.op(INT, call.plain())


def _sum(call: Call) -> Expr:
    return call.op(INT, coerce(source := call.plain(), _numbers(source)))


def _numbers(source: Expr) -> Type:
    return list_type(BOOL if source.type.element == BOOL else INT)


def _any_or_all(call: Call) -> Expr:
    source = call.plain()
    var, _ = call.code.over(source)
    test = truth(local(var, call.where))
    return call.op(BOOL, Each(call.where, list_type(BOOL), "map", source, var, test))


def _same_type(call: Call) -> Expr:
    source = call.plain()
    return call.op(source.type, source)


def _one_of(call: Call) -> Expr:
    if call.name == "random":
        call.chance()
    source = call.plain()
    return call.op(source.type.each.or_none() if source.type.each.kind else _bare(source), source)


def _bare(source: Expr) -> Type:
    return replace(source.type.each, bounds=None)


def _key(code: Expressions, syntax: Syntax | None, var: Var, where: Location) -> Expr:
    key = code.check(syntax) if syntax else local(var, where)
    return face(key) if key.type.kind else coerce(key, INT)


def _extreme(call: Call) -> Expr:
    if len(call.given) > 1:
        result, *others = (call.code.typed(each, INT) for each in call.given)
        for other in others:
            name = "smaller" if call.name == "min" else "larger"
            result = Op(call.where, INT, name, (result, other))
        return result
    source, first = call.source(), call.given[0]
    var, inner = call.code.over(source)
    key = _key(inner, first[1] if first.rule == "by" else None, var, call.where)
    type_ = _bare(source).or_none()
    return Each(call.where, type_, "min" if call.name == "min" else "max", source, var, key)


def _sorted(call: Call) -> Expr:
    source, (first, *others) = call.source(), call.given
    type_ = replace(source.type, order="pile" if source.type.order == "pile" else "listed")
    # The sort is stable, so sorting by the last key first gives the order of all the keys.
    for syntax in reversed([first[1] if first.rule == "by" else None, *others]):
        var, inner = call.code.over(source)
        source = Each(call.where, type_, "sort", source, var, _key(inner, syntax, var, call.where))
    return source


def _roll(call: Call) -> Expr:
    call.chance()
    return call.op(INT, call.code.typed(call.given[0], INT))


def _piece(call: Call) -> Expr:
    piece = call.code.check(call.given[0])
    if not piece.type.kind:
        raise error_at(
            piece.where, f"{call.name} needs a piece, but this is {piece.type}.", "wrong-type"
        )
    return present(piece)


def _place_of(call: Call) -> Expr:
    piece = _piece(call)
    return call.op(list_type(piece.type), piece)


def _owner_of(call: Call) -> Expr:
    return call.op(call.code.scope.player.or_none(), _piece(call))


def _clockwise(call: Call) -> Expr:
    player = call.code.scope.player
    return call.op(list_type(player), call.code.typed(call.given[0], player))


def _can(call: Call) -> Expr:
    phase = call.code.names.rule(call.given[0].text, call.given[0].where, "phase")
    if phase.parameters:
        raise error_at(call.where, "can needs a phase without arguments.", "wrong-arguments")
    return Can(call.where, BOOL, phase)


_MANY = 16
FUNCTIONS: dict[str, tuple[int, int, Callable[[Call], Expr]]] = {
    "all": (1, 1, _any_or_all),
    "any": (1, 1, _any_or_all),
    "around": (1, 1, geography.nearby),
    "can": (1, 1, _can),
    "clockwise": (1, 1, _clockwise),
    "connected": (2, 2, geography.connected),
    "count": (1, 1, _count),
    "distance": (2, 2, geography.distance),
    "distinct": (1, 1, _same_type),
    "first": (1, 1, _one_of),
    "groups": (1, 1, geography.groups),
    "last": (1, 1, _one_of),
    "max": (1, _MANY, _extreme),
    "min": (1, _MANY, _extreme),
    "neighbours": (1, 1, geography.nearby),
    "owner_of": (1, 1, _owner_of),
    "random": (1, 1, _one_of),
    "ray": (2, 2, geography.ray),
    "reversed": (1, 1, _same_type),
    "roll": (1, 1, _roll),
    "sorted": (1, _MANY, _sorted),
    "sum": (1, 1, _sum),
    "touching": (2, 2, geography.touching),
    "place_of": (1, 1, _place_of),
}
