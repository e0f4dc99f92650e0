"""Checks a call that stands as a statement: of an effect, a plugin or a built-in verb."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import calls, pools, repetitions
from playspec.dsl.expressions import Expressions
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import (
    Foreign,
    Perform,
    Statement,
)
from playspec.errors import error_at


def check_call(code: Expressions, syntax: Syntax) -> Iterator[Statement]:
    call = syntax[0]
    if call.rule == "name":
        code.names.rule(call.text, call.where, "effect")
        raise error_at(call.where, f"To call this effect, write {call.text}().", "code-syntax")
    if call.rule == "method":
        yield Perform(call.where, calls.call_method(code, call, "effect"))
        return
    if call.rule == "attribute" and any(call[1].text == n for _, n in code.names.kind_rules):
        raise error_at(call.where, f"To call an effect, write {call.text}().", "code-syntax")
    if call.rule != "call":
        raise error_at(
            syntax.where, "This works out a value, and does nothing with it.", "code-syntax"
        )
    name, given = call[0].text, call[1].given
    found, own = code.names.extensions.get(name), code.names.globals.get(name)
    if found and not found.extension.returns and getattr(own, "role", "") != "effect":
        foreign = calls.call_extension(code, name, given, call.where)
        assert isinstance(foreign, Foreign)
        for field in foreign.writes:
            field.is_written = True
        yield Perform(call.where, foreign)
    elif name in repetitions.VERBS and getattr(own, "role", "") != "effect":
        yield from repetitions.check_memory_statement(code, call)
    elif name == "destroy" and name not in code.names.globals and len(given) == 1:
        yield pools.destroying(code, given[0])
    else:
        rule = code.names.rule(name, call[0].where, "effect")
        yield Perform(call.where, calls.call_rule(code, rule, given, call.where))
