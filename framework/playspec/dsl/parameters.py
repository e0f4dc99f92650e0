"""Works out a parameter's value, and holds it to its range, choices and length."""

from __future__ import annotations

import re
from dataclasses import replace

from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import Type, Value, list_type
from playspec.dsl.lookup import quoted
from playspec.dsl.parser import parse, parse_formula
from playspec.dsl.tree import Const, Expr
from playspec.errors import SpecError, error_at, suggest
from playspec.model.parameters import Domain, Interval
from playspec.spec.nodes import Map, Seq, Text

_OWN_WORDS = "For words of your own, declare a kind, as in 'Level: {items: [easy, hard]}'."


def check_parameter(
    code: Expressions, name: Text, node: Map, override: Text | None
) -> tuple[Const, Domain]:
    """`override` takes the place of the value in the spec, which still gives the type."""
    written = node.get("is")
    if not isinstance(written, Text | Seq):
        raise error_at(name.where, f"The parameter '{name}' needs a value.", "missing-key")
    choices = _choices(code, node)
    expr = code.check(parse_formula(written), _hint(choices, written))
    domain = _domain(code, name, node, expr.type, choices)
    if override is not None:
        expr = _overridden(code, name, override, expr.type, domain)
    value = code.constant(expr)
    if fault := _fault(domain, expr.type, value):
        where = (written if override is None else override).where
        message = f"'{name}' takes {domain}, not {fault}."
        limits = [node.key(key).where for key in ("range", "choices", "length") if key in node]
        if override is None and where.source != limits[0].source:
            message += f" To allow it, give other limits here than those at {limits[0]}."
        raise error_at(where, message, "bad-value")
    return Const(name.where, expr.type, value), domain


def spelled(type_: Type, value: Value) -> str:
    """As code."""
    if isinstance(value, tuple):
        return f"[{', '.join(spelled(type_.each, each) for each in value)}]"
    if type_.base in ("int", "bool"):
        return str(value if type_.base == "int" else bool(value)).lower()
    kind = type_.kind
    return quoted(kind.items[kind.faces[value] - 1].name) if kind and value else "none"


def _hint(choices: Expr | None, written: Text | Seq) -> Type | None:
    """Settles which kind a name belongs to, if several have it."""
    if choices is None:
        return None
    return choices.type if isinstance(written, Seq) else choices.type.each


def _choices(code: Expressions, node: Map) -> Expr | None:
    if not isinstance(written := node.get("choices"), Text | Seq):
        return None
    try:
        return code.collection(parse_formula(written))
    except SpecError as error:
        raise SpecError(
            *(
                replace(each, message=f"{each.message} {_OWN_WORDS}")
                if each.code == "unknown-name"
                else each
                for each in error.problems
            )
        ) from None


def _domain(code: Expressions, name: Text, node: Map, type_: Type, choices: Expr | None) -> Domain:
    each = type_.each if type_.is_list else type_
    misfits = {
        "range": each.base not in ("int", "none") and "Only numbers have a range. Use 'choices'.",
        "length": not type_.is_list and f"Only a list has a length, and '{name}' is not one.",
        "choices": "range" in node and "Give 'range' or 'choices', but not both.",
    }
    for key, message in misfits.items():
        if message and key in node:
            raise error_at(node.key(key).where, message, "not-allowed-here")
    words: tuple[str, ...] = ()
    if choices:
        wanted = list_type(each.or_none()) if each.base != "none" else choices.type
        values = code.constant(code.typed(parse_formula(_node(node, "choices")), wanted))
        assert isinstance(values, tuple)
        if not values:
            raise error_at(choices.where, "There is nothing here to choose from.", "bad-value")
        words = tuple(dict.fromkeys(spelled(wanted.each, value) for value in values))
    elif each.kind:
        words = (*(quoted(item.name) for item in each.kind.items), *["none"] * each.optional)
    span, length = _interval(code, node.text("range")), _interval(code, node.text("length"))
    return Domain(each.base, type_.is_list, span, length, words, is_narrowed=bool(choices))


def _node(node: Map, key: str) -> Text | Seq:
    found = node[key]
    assert isinstance(found, Text | Seq)
    return found


def _interval(code: Expressions, text: Text | None) -> Interval:
    """`1..6`, `1..` with no end, `..6` with no start, or one number."""
    if text is None:
        return Interval()
    if (end := len(text.rstrip())) > 2 and text[:end].endswith(".."):
        return Interval(low=code.number(parse(text, "formula", slice(0, end - 2))[0]))
    if end > 2 and text.startswith(".."):
        return Interval(high=code.number(parse(text, "formula", slice(2, end))[0]))
    if re.fullmatch(r"\d+ *(-|to) *\d+", text):
        raise error_at(text.where, "Write a range with two dots, as in 1..6.", "bad-value")
    syntax = parse_formula(text)
    low, high = map(code.number, syntax.given if syntax.rule == "range" else [syntax, syntax])
    if low > high:
        message = "A range runs from its lowest number to its highest."
        raise error_at(text.where, message, "bad-value")
    return Interval(low, high)


def _overridden(code: Expressions, name: Text, override: Text, type_: Type, domain: Domain) -> Expr:
    """A lone word that does not fit is a slip in a setting, and is not told as one in code."""
    try:
        return code.typed(parse_formula(override), type_)
    except SpecError as error:
        word, codes = override.strip(), {each.code for each in error.problems}
        if not word.replace(".", "", 1).replace("_", "").isalnum() or codes <= {"circular"}:
            raise
        near = suggest(word, domain.choices or code.names.parameters.keys() - {name})
        message = f"'{name}' takes {domain}, not '{word}'.{near * ('Did you' in near)}"
        raise error_at(override.where, message, error.problems[0].code) from None


def _fault(domain: Domain, type_: Type, value: Value) -> str:
    """What is outside the domain, in words; or nothing."""
    entries = value if isinstance(value, tuple) else (value,)
    if not domain.length.holds(len(entries)):
        return f"a list of {len(entries)}"
    for entry in entries:
        word = spelled(type_.each if type_.is_list else type_, entry)
        if not domain.range.holds(entry) or (domain.is_narrowed and word not in domain.choices):
            return f"a list with {word}" if type_.is_list else word
    return ""
