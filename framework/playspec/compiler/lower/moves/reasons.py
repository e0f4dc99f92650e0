"""Lets the checked build say why one action, `explained`, is not among the legal ones.

It can also say which of several twins each legal action names.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from playspec.compiler import ir
from playspec.compiler.description import Note
from playspec.compiler.lower import calls
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.moves.plans import MovePlan
from playspec.compiler.lower.unit import Unit
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.modelling.components import modelled_type
from playspec.errors import Location
from playspec.runtime.machine import EVERY_OPTION, EXPLAINED


@contextmanager
def _on_the_way(b: Builder, plan: MovePlan, position: int, action: ir.Expr) -> Iterator[None]:
    """Runs if the arguments bound so far are those of the explained action."""
    with b.when(ir.CHECKED), b.when(ir.op("<=", action, cell("explained"))):  # noqa: SIM117
        with b.when(ir.op("<", cell("explained"), ir.add(action, plan.stride(position - 1)))):
            yield


def _say(b: Builder, words: list[str], where: Location, shown: list[t.Expr]) -> None:
    words = [*words, *(each.where.text for each in shown)]
    note = Note("reason", words, [modelled_type(each.type) for each in shown], b.site(where))
    b.call("tell", EXPLAINED, b.unit.note(note), calls.pack(b, calls.values_of(b, shown)), 0, 0)


def seeking(b: Builder, plan: MovePlan, position: int, action: ir.Expr) -> None:
    """Unless a later reason replaces it, the next argument was not among its options."""
    argument = plan.move.arguments[position]
    with _on_the_way(b, plan, position, action):
        _say(b, ["carrier" if argument.face else "options", str(position)], argument.where, [])


def failed(b: Builder, plan: MovePlan, position: int, action: ir.Expr, test: t.Expr) -> None:
    inner = _unwrapped(test)
    is_comparing = isinstance(inner, t.Op) and inner.operator.compares
    parts = map(_unwrapped, inner.args) if isinstance(inner, t.Op) and is_comparing else [inner]
    own = [each.var for each in plan.move.arguments]
    shown = [each for each in parts if _is_worth_showing(b.unit, each, own)]
    is_limit = any(isinstance(n, t.Read) and n.field.origin == "engine" for n in t.walk(test))
    with _on_the_way(b, plan, position, action):
        _say(b, ["limit" if is_limit else "condition", ""], test.where, [] if is_limit else shown)


def listed(b: Builder, plan: MovePlan, action: ir.Expr) -> None:
    if any(each.numbers_alike for each in plan.arguments):
        variables = [each.var for each in plan.move.arguments]
        with b.when(ir.CHECKED), b.when(ir.op("==", cell("explained"), EVERY_OPTION)):
            types = [modelled_type(each.type) for each in variables]
            note = b.unit.note(Note("option", [], types, b.site(plan.move.where)))
            at = calls.pack(b, [b.values[each] for each in variables])
            b.call("tell", EXPLAINED, note, at, 0, action)


def _unwrapped(expr: t.Expr) -> t.Expr:
    while isinstance(expr, t.Op) and expr.operator.wraps:
        expr = expr.args[0]
    return expr


def _is_worth_showing(unit: Unit, expr: t.Expr, own: list[t.Var]) -> bool:
    is_literal = isinstance(expr, t.Const) and expr.where.text not in unit.book.parameters
    is_dull = is_literal or expr.type.base in ("bool", "none")
    held = (n for n in t.walk(expr) if isinstance(n, t.Local) and n.var not in own)
    holds_secrets = any(unit.analysis.flow.secrets_in(each) for each in held)
    return not is_dull and not holds_secrets and not _reads_secrets(unit, expr, set())


def _reads_secrets(unit: Unit, root: object, met: set[t.Rule]) -> bool:
    """Whether it may tell the mover something that their view does not."""
    for node in t.walk(root):
        if isinstance(node, t.Foreign | t.Can) or (
            isinstance(node, t.Op) and node.operator.locates_piece
        ):
            return True
        if isinstance(node, t.Read) and node.field.is_hidden:
            is_mine = isinstance(node.item, t.Local) and node.item.var is unit.book.me
            if not (is_mine and node.field.visible == "owner"):
                return True
        elif (isinstance(node, t.Read) and node.field.holder.is_secret) or (
            isinstance(node, t.Apply) and node.rule.changes_me
        ):
            return True
        elif isinstance(node, t.Apply) and node.rule not in met:
            met.add(node.rule)
            if _reads_secrets(unit, unit.plain.bodies[node.rule], met):
                return True
    return False
