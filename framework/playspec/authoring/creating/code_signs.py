"""Tells a cell of code from one of prose."""

from __future__ import annotations

import re

from playspec.dsl.functions import FUNCTIONS
from playspec.dsl.parser import Syntax, is_script, parse, parse_formula
from playspec.errors import SpecError
from playspec.spec.nodes import Text


def as_script(cell: Text) -> Syntax | None:
    try:
        script = parse(cell, "script")
    except SpecError:
        return None
    bare = (each[0] for each in script.given if each.rule == "perform")
    are_calls = all(e.rule == "call" and not _is_function(e) and " (" not in e.text for e in bare)
    # Prose such as `lose life` is a statement too, so code must show some sign of being code.
    has_signs = re.search(r"[.(=:]\S|=|\b(me|game|deck|this|target)\b", cell)
    return script if script.given and are_calls and has_signs else None


def _is_function(call: Syntax) -> bool:
    return call[0].text in FUNCTIONS


def as_formula(cell: Text) -> Syntax | None:
    try:
        return parse(cell, "script") if is_script(cell) else parse_formula(cell)
    except SpecError:
        return None


def is_meant_as_code(cell: Text) -> bool:
    """Whether or not it is valid."""
    return bool(re.search(r"\b(me|this|target)\.[a-z]", cell))


def returns(script: Syntax) -> bool:
    return any(each.rule == "return" and each.given for each in script.walk())


def reads_the_game(formula: Syntax) -> bool:
    return any(
        (each.rule == "call" and _is_function(each))
        or (each.rule == "name" and each.text in ("me", "this", "target", "players", "deck"))
        for each in formula.walk()
    )
