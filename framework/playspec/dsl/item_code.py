"""Checks a rule's script, result or condition, where items may each give their own."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import BOOL, Item
from playspec.dsl.scope import Returns, Scope
from playspec.dsl.sharing import Dispatcher
from playspec.dsl.statements import check_condition, check_result, check_script
from playspec.dsl.table_cells import plain_code
from playspec.errors import error_at
from playspec.spec.nodes import Map, Seq, Text

Cells = Mapping[Item, Text]


def script_of(scope: Scope, rule: t.Rule, node: Map, cells: Cells) -> t.Block:
    """`do` is for the items that give none."""
    return Dispatcher(scope, rule, check_script).dispatch(
        cells, check_script(scope, node.text("do"))
    )


def result_of(
    scope: Scope, rule: t.Rule, node: Map, cells: Cells, items: Sequence[Item]
) -> t.Block:
    """`is` is for those of `items` that give none, so without it they all must."""
    default, lacking = node.get("is"), [item for item in items if item not in cells]
    if isinstance(default, Text | Seq):
        body = check_result(scope, default)
    elif cells and not lacking:
        assert rule.result
        blank = () if rule.result.is_list else rule.result.blank
        body = (t.Return(rule.where, t.Const(rule.where, rule.result, blank)),)
    else:
        whose = f" for '{lacking[0].label}', which gives no code" if cells else ""
        raise error_at(rule.where, f"'{rule.name}' needs 'is': its value{whose}.", "missing-key")
    return Dispatcher(scope, rule, _check_cell).dispatch(cells, body)


def condition_of(scope: Scope, rule: t.Rule, node: Map, cells: Cells) -> t.Expr | None:
    """Both `if` and the item's own condition must hold."""
    shared = check_condition(scope, node.text("if"))
    if not cells:
        return shared
    where, parameters = rule.where, tuple(var for var in scope.locals.values() if var)
    test = t.Rule(rule.name, "condition of", where, parameters, BOOL)
    scope = replace(scope.purely("a condition"), returns=Returns(test, is_declared=True))
    holds = (t.Return(where, t.Const(where, BOOL, 1)),)
    test.body = Dispatcher(scope, test, _check_cell).dispatch(cells, holds)
    scope.names.item_code.append(test)
    own = t.Apply(where, BOOL, test, tuple(t.local(var, where) for var in parameters))
    return t.boolean(ops.AND, shared, own) if shared else own


def _check_cell(scope: Scope, cell: Text) -> t.Block:
    assert scope.returns and scope.returns.rule.result
    return check_result(scope, plain_code(cell, scope.returns.rule.result))
