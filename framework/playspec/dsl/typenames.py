"""Reads types as specs spell them."""

from __future__ import annotations

from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import BOOL, INT, Kind, Type, item_type, list_type
from playspec.dsl.parser import Syntax, parse
from playspec.dsl.scope import Names, Scope, check_argument_name
from playspec.dsl.tree import Var
from playspec.errors import error_at, suggest
from playspec.spec.nodes import Map, Text

PLACES = ("zone", "pile", "slot")


def read_type(names: Names, syntax: Syntax) -> Type:
    if syntax.rule == "name":
        return {"int": INT, "bool": BOOL}.get(syntax.text) or item_type(read_kind(names, syntax))
    if syntax.rule == "range":
        low, high = (Expressions(Scope(names)).number(end) for end in syntax.given)
        if low > high:
            raise error_at(
                syntax.where, "A range runs from its lowest number to its highest.", "bad-value"
            )
        return Type("int", bounds=(low, high))
    if syntax.rule == "optional_type" and syntax[0].text == "optional":
        return item_type(read_kind(names, syntax[1]), optional=True)
    if syntax.rule == "container_type" and syntax[0].text == "list":
        element = read_type(names, syntax[1])
        if not element.is_list:
            return list_type(element)
    if syntax.rule == "container_type" and syntax[0].text in PLACES:
        raise error_at(
            syntax.where,
            f"Only a field can be a {syntax[0].text}. Use 'list of'.",
            "not-allowed-here",
        )
    if syntax.text.isdecimal():
        message = (
            f"A field needs a type. For a number that starts at this, write 'int = {syntax.text}'."
        )
        raise error_at(syntax.where, message, "wrong-type")
    hint = suggest(syntax[0].text, ["optional", "list", *PLACES]) if syntax.parts else ""
    raise error_at(
        syntax.where,
        "This is not a type. Types are int, 1..6, bool, Kind, optional Kind, list of Kind, "
        f"and for fields zone, pile or slot of Kind.{hint if 'Did you' in hint else ''}",
        "wrong-type",
    )


def read_kind(names: Names, syntax: Syntax) -> Kind:
    if syntax.text == names.any_kind.name and syntax.where.source.name == "(plugin)":
        return names.any_kind
    if syntax.text in names.kinds and syntax.text != "Table":
        names.note_use(names.kinds[syntax.text], syntax.where)
        return names.kinds[syntax.text]
    known = [name for name in (*names.kinds, "int", "bool") if name not in ("Table", syntax.text)]
    raise error_at(
        syntax.where,
        f"There is no kind '{syntax.text}'.{suggest(syntax.text, known)}",
        "unknown-name",
    )


def parse_type(names: Names, text: Text) -> Type:
    return read_type(names, parse(text, "declared")[0])


def read_parameters(names: Names, node: Map) -> tuple[Var, ...]:
    parameters = []
    for name, text in node.section("args").pairs():
        check_argument_name(name)
        if isinstance(text, Text):
            parameters.append(Var(name, parse_type(names, text)))
    return tuple(parameters)
