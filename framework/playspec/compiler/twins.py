"""Makes a move's `is` tests narrow its options, before alike pieces become one option.

Otherwise the test would be tried on the first copy alone, and its twin never offered.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def with_twins_apart(move: t.Move, bodies: Mapping[t.Rule, t.Block]) -> t.Move:
    arguments, kept = list(move.arguments), []
    for condition in move.conditions:
        needed = [at for at, each in enumerate(arguments) if t.uses(condition, each.var)]
        last = arguments[needed[-1]] if needed else None
        kind = last.var.type.kind if last else None
        if (
            last
            and kind
            and not kind.copies_can_differ
            and _tests_identity(condition, bodies, set())
        ):
            where, source = last.options.where, last.options
            options = t.Each(where, source.type, t.Iteration.WHERE, source, last.var, condition)
            arguments[needed[-1]] = replace(last, options=options)
        else:
            kept.append(condition)
    is_same = len(kept) == len(move.conditions)
    return move if is_same else replace(move, arguments=tuple(arguments), conditions=tuple(kept))


def _tests_identity(code: object, bodies: Mapping[t.Rule, t.Block], met: set[t.Rule]) -> bool:
    for node in t.walk(code):
        if t.operands(node, ops.IDENTICAL):
            return True
        if isinstance(node, t.Apply) and node.rule not in met:
            met.add(node.rule)
            if _tests_identity(bodies.get(node.rule, node.rule.body), bodies, met):
                return True
    return False
