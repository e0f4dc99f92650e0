"""The functions that a spec can call: those of `operators.py`, and the shorthands.

A shorthand is checked into other nodes, so it has no bound, fold or lowering of its own.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from playspec.dsl import (
    board_functions,
    borrowing,
    repetitions,
    series,
    teams,
    tile_functions,
    trials,
    walk_functions,
)
from playspec.dsl import operators as ops
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.coercion import coerce, face
from playspec.dsl.kinds import BOOL, INT, Type
from playspec.dsl.operands import Call, check_call, element_or_none
from playspec.dsl.operator_entry import Operator
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import Can, Each, Expr, Iteration, Op, Var, local
from playspec.errors import Location, error_at
from playspec.model.series import Form

_MANY = 16


class Function(NamedTuple):
    fewest: int  # arguments
    most: int
    check: Callable[[Call], Expr]


def function_for(entry: Operator) -> Function:
    return Function(len(entry.takes), len(entry.takes), partial(check_call, entry))


def call_function(
    code: ExpressionChecker, name: str, given: list[Syntax], where: Location, expected: Type | None
) -> Expr:
    fewest, most, check = FUNCTIONS[name]
    if not fewest <= len(given) <= most:
        wanted = f"{fewest} argument{'s' * (fewest != 1)}{' or more' * (most > fewest)}"
        raise error_at(where, f"{name} takes {wanted}, not {len(given)}.", "wrong-arguments")
    return check(Call(code, name, given, where, expected))


def _source_and_key(call: Call) -> tuple[Expr, Syntax | None]:
    """Of a first argument that may be `XS by KEY`."""
    first = call.given[0]
    return (call.source(first[0]), first[1]) if first.rule == "by" else (call.source(first), None)


def _key(code: ExpressionChecker, syntax: Syntax | None, var: Var, where: Location) -> Expr:
    key = code.check(syntax) if syntax else local(var, where)
    return face(key) if key.type.kind else coerce(key, INT)


def _extreme(of_two: Operator, of_collection: Iteration, call: Call) -> Expr:
    if len(call.given) > 1:
        result, *others = (call.code.typed(each, INT) for each in call.given)
        for other in others:
            result = Op(call.where, INT, of_two, (result, other))
        return result
    source, by = _source_and_key(call)
    var, inner = call.code.over(source)
    key = _key(inner, by, var, call.where)
    return Each(call.where, element_or_none(source.type), of_collection, source, var, key)


def _sorted(call: Call) -> Expr:
    source, by = _source_and_key(call)
    type_ = replace(source.type, order="pile" if source.type.order == "pile" else "listed")
    # The sort is stable, so sorting by the last key first gives the order of all the keys.
    for syntax in reversed([by, *call.given[1:]]):
        var, inner = call.code.over(source)
        key = _key(inner, syntax, var, call.where)
        source = Each(call.where, type_, Iteration.SORT, source, var, key)
    return source


def _can(call: Call) -> Expr:
    if (power := call.given[0]).rule == "attribute":
        return borrowing.can_use(call.code.names, call.code.check(power[0]), power[1], call.where)
    phase = call.code.names.rule(call.given[0].text, call.given[0].where, "phase")
    if phase.parameters:
        raise error_at(call.where, "can needs a phase without arguments.", "wrong-arguments")
    return Can(call.where, BOOL, phase)


_SHORTHANDS = {
    "after": Function(2, 2, trials.after),
    "around": Function(1, 1, board_functions.nearby),
    "can": Function(1, 1, _can),
    "distance": Function(2, 2, board_functions.distance),
    "max": Function(1, _MANY, partial(_extreme, ops.LARGER, Iteration.MAX)),
    "min": Function(1, _MANY, partial(_extreme, ops.SMALLER, Iteration.MIN)),
    "neighbours": Function(1, 1, board_functions.nearby),
    "sorted": Function(1, _MANY, _sorted),
    "times_seen": Function(1, 4 * _MANY, repetitions.times_seen),
    "games_played": Function(0, 0, series.earlier),
    **dict.fromkeys(Form._fields[1:], Function(1, 1, series.earlier)),
    "team_of": Function(1, 1, teams.team_of),
    "touching": Function(2, 2, board_functions.touching),
    "offset": Function(3, 3, board_functions.offset),
    "connected": Function(2, 2, partial(walk_functions.flooding, ops.CONNECTED, ops.CONNECTED_BY)),
    "groups": Function(1, 1, partial(walk_functions.flooding, ops.GROUPS, ops.GROUPS_BY)),
    "longest_route": Function(1, 2, walk_functions.longest_route),
    "cover": Function(2, 3, tile_functions.cover),
    "turns": Function(1, 1, tile_functions.turns),
    "turns_and_flips": Function(1, 1, tile_functions.turns_and_flips),
    "edge": Function(2, 3, tile_functions.edge),
    "fits": Function(2, 3, tile_functions.fits),
    "feature": Function(2, 2, partial(tile_functions.along_feature, ops.FEATURE)),
    "joined": Function(4, 4, partial(tile_functions.along_feature, ops.JOINED)),
    "open_ends": Function(2, 2, partial(tile_functions.along_feature, ops.OPEN_ENDS)),
}
_ENTRIES = {each.name: function_for(each) for each in ops.entries() if each.is_function}
FUNCTIONS: dict[str, Function] = dict(sorted((_ENTRIES | _SHORTHANDS).items()))
