"""Checks assignments: to a local, a field, or one entry of either."""

from __future__ import annotations

from dataclasses import replace

from playspec.dsl import operators as ops
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.coercion import coerce
from playspec.dsl.overloads import combine
from playspec.dsl.parser import Syntax
from playspec.dsl.scope import SPECIAL, Scope
from playspec.dsl.tree import Assign, Block, Const, Expr, Let, Local, Op, Read, Var, local, operands
from playspec.errors import error_at, suggest


def check_assignment(code: ExpressionChecker, syntax: Syntax) -> Block:
    where, sign, lets = syntax.where, syntax[1].text[:-1], []

    def once(expr: Expr) -> Expr:
        if isinstance(expr, Const | Local):
            return expr
        lets.append(Let(where, var := Var("(kept)", expr.type), expr))
        return local(var, expr.where)

    name = syntax[0].text
    is_known = name in code.scope.locals or name in code.names.globals or name in SPECIAL
    is_known = is_known or name in code.names.kinds["Player"].fields  # which has a hint of its own
    if syntax[0].rule == "name" and not is_known and not sign:
        hint = suggest(name, [*code.scope.locals, *code.names.globals], "")
        hint += f" To make a local, write 'let {name} = ...'."
        raise error_at(syntax[0].where, f"Unknown name '{name}'.{hint}", "unknown-name")
    written = code.check(syntax[0])
    entry = operands(written, ops.INDEX)
    target = assignable(code.scope, entry[0] if entry else written)
    if isinstance(target, Read) and target.field.key and not entry:
        raise error_at(
            target.where,
            f"Assign one entry, as in {target.field.name}[...].",
            "not-allowed-here",
        )
    if isinstance(target, Read) and (sign or entry):
        target = replace(target, item=once(target.item))
    old: Expr = target
    if entry:
        old = Op(written.where, target.type.each, ops.INDEX, (target, once(entry[1])))
    value = code.check(syntax[2], None if sign and old.type.kind else old.type)
    value = coerce(combine(code, sign, old, value, where) if sign else value, old.type)
    if isinstance(old, Op):
        value = Op(where, target.type, ops.REPLACED, (*old.args, value))
    return *lets, Assign(where, target, value)


def assignable(scope: Scope, target: Expr) -> Local | Read:
    """Checks the target of an `Assign`, and notes that it is no constant."""
    if isinstance(target, Local) and target.var in scope.assignable:
        target.var.is_assigned = True
        return target
    if not isinstance(target, Read) or target.field.origin != "spec":
        message = "Only a field, a 'let', or an argument in a 'before' trigger can be assigned."
        raise error_at(target.where, message, "not-allowed-here")
    if scope.pure:
        raise error_at(
            target.where,
            f"A field cannot be changed in {scope.pure}.",
            "not-allowed-here",
        )
    if target.field.place:
        raise error_at(
            target.where,
            f"Use 'move' to change what is in a {target.field.place}.",
            "not-allowed-here",
        )
    target.field.is_written = True
    return target
