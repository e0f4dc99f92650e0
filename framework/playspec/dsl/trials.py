"""Checks `after(effect(...), expression)`. The compiler checks all that the effect sets off."""

from __future__ import annotations

from playspec.dsl.operands import Call
from playspec.dsl.tree import Expr, Trial
from playspec.errors import error_at


def after(call: Call) -> Expr:
    tried, look = call.given
    if tried.rule not in ("call", "method"):
        message = "after takes a call of an effect first, as in after(put(cell), not in_check)."
        raise error_at(tried.where, message, "wrong-arguments")
    if getattr(call.code.names.globals.get(tried[0].text), "role", "") == "action":
        message = f"'{tried[0].text}' is an action. Put its 'do' in an effect, and try that."
        raise error_at(tried.where, message, "wrong-arguments")
    effect, body = call.code.effect(tried), call.code.check(look, call.expected)
    return Trial(call.where, body.type, effect, body)
