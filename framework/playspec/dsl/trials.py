"""Checks `after(effect(...), expression)`. The compiler checks all that the effect sets off."""

from __future__ import annotations

from playspec.dsl.kinds import BOOL
from playspec.dsl.operands import Call
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import Apply, Expr, Trial, local
from playspec.errors import error_at


def after(call: Call) -> Expr:
    tried, look = call.given
    effect = _own_move(call, tried)
    if effect is None and tried.rule not in ("call", "method"):
        message = "after takes a call of an effect first, as in after(put(cell), not in_check)."
        raise error_at(tried.where, message, "wrong-arguments")
    effect, body = effect or call.code.effect(tried), call.code.check(look, call.expected)
    return Trial(call.where, body.type, effect, body)


def _own_move(call: Call, tried: Syntax) -> Apply | None:
    """An action is tried only as the move in question, so its arguments are among their options."""
    if tried.rule not in ("name", "call"):
        return None
    name, own = (tried if tried.rule == "name" else tried[0]).text, call.code.scope.action
    role = getattr(call.code.names.globals.get(name), "role", "")
    is_own = own is not None and name == own.name.rpartition(".")[2]
    if own and is_own and tried.rule == "name":
        args = tuple(local(var, tried.where) for var in own.parameters)
        return Apply(tried.where, BOOL, own, args)
    if is_own and role != "effect":
        message = f"To try this very move, leave out the brackets: after({name}, ...)."
        raise error_at(tried.where, message, "wrong-arguments")
    if role == "action":
        message = (
            f"'{name}' is an action, which only its own 'if' can try. "
            "Put its 'do' in an effect, and try that."
        )
        raise error_at(tried.where, message, "wrong-arguments")
    return None
