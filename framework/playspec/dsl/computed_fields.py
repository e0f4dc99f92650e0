"""Checks the fields that a layout works out, for the tables to show."""

from __future__ import annotations

from collections.abc import Callable

from playspec.dsl.kinds import Kind, item_type
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import Names
from playspec.dsl.tree import Rule, Var
from playspec.errors import error_at, suggest
from playspec.spec.nodes import Map, Text


def check_computed_fields(
    names: Names, book: Rulebook, layout: Map, check_value: Callable[[Rule, object], None]
) -> None:
    """Like any wrong hint, a wrong one stops no game, since a mod may remove what it reads."""
    others, names.problems = names.problems, book.layout_problems
    try:
        for label, node in layout.entries("fields"):
            if "is" in node:
                before = len(names.problems)
                with names.recovering():
                    this = Var("this", item_type(_holder(names, label)))
                    rule = Rule(str(label), "computed", label.where, (this,))
                    check_value(rule, node.get("is"))
                    if len(names.problems) == before:
                        book.computed.append(rule)
    finally:
        names.problems = others


def _holder(names: Names, label: Text) -> Kind:
    holder, _, name = label.rpartition(".")
    if (kind := names.kinds.get(holder or "Table")) is None or holder == "Table":
        hint = suggest(holder, names.kinds) if kind is None else f" Write just '{name}'."
        raise error_at(label.where, f"There is no field '{label}'.{hint}", "unknown-name")
    if name in kind.fields:
        message = f"'{label}' is a field already, so it takes no 'is'. Pick another name."
        raise error_at(label.where, message, "duplicate")
    if kind.is_secret or len(kind.pieces) != len(kind.items):
        message = "'is' needs a component whose items have no copies and are never hidden."
        raise error_at(label.where, message, "wrong-type")
    return kind
