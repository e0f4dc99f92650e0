"""Checks phases."""

from __future__ import annotations

from typing import Literal

from playspec.dsl import calls
from playspec.dsl.coercion import as_collection, coerce
from playspec.dsl.expressions import Expressions
from playspec.dsl.first_player import in_turn_order
from playspec.dsl.kinds import INT, list_type
from playspec.dsl.parser import parse_formula
from playspec.dsl.rulebook import Phase
from playspec.dsl.scope import Names, Scope
from playspec.dsl.statements import check_condition, check_script
from playspec.dsl.tree import Perform, Play, Rule, Statement
from playspec.errors import Problem, error_at
from playspec.spec.nodes import Map, Seq, Text

_STYLES: tuple[Literal["turns", "race", "together"], ...] = ("turns", "race", "together")
_ONLY_WHEN_ASKING = ("race", "together", "optional", "if_stuck", "deadline", "if_late")
_SETTINGS = ("turns", "until", "skip_if", "optional", "together")  # which are seldom phases
_EXCLUSIVE = (
    ("do", "steps"),
    ("turns", "race"),
    ("turns", "together"),
    ("race", "together"),
    ("together", "deadline"),
    *((script, key) for script in ("do", "steps") for key in _ONLY_WHEN_ASKING),
)


def check_phase(names: Names, rule: Rule, node: Map) -> Phase:
    scope = Scope(names).including(*rule.parameters)
    phase = Phase(rule, optional=node.flag("optional"))
    rule.body = (Play(rule.where, rule),)
    for one, other in _EXCLUSIVE:
        with names.recovering():
            if one in node and other in node:
                message = f"A phase with '{one}' cannot also have '{other}'."
                raise error_at(node.key(other).where, message, "not-allowed-here")
    rule.guard = check_condition(scope, node.text("if"))
    phase.until = check_condition(scope, node.text("until"))
    phase.skip_if = check_condition(scope, node.text("skip_if"))
    with names.recovering():
        if "skip_if" in node and "turns" not in node:
            raise error_at(node.key("skip_if").where, "'skip_if' needs 'turns'.", "missing-key")
    if "do" in node:
        earlier = len(names.problems)
        phase.script = check_script(scope, node.text("do"))
        if rule.name in _SETTINGS and names.problems[earlier:]:
            message = f"If '{rule.name}' belongs to the phase above, indent it further."
            names.problems.append(Problem(message, rule.where, "unknown-key"))
    elif "steps" in node:
        phase.script = tuple(_steps(scope, node))
    if "if_stuck" in node:
        phase.if_stuck = check_script(scope, node.text("if_stuck"))
    phase.if_late = check_script(scope, node.text("if_late"))
    code = Expressions(scope.purely("a phase's settings"))
    for style in _STYLES:
        with names.recovering():
            if isinstance(seats := node.get(style), Text | Seq):
                players = as_collection(code.check(parse_formula(seats), scope.player))
                players = in_turn_order(scope.names, players) if seats == "Player" else players
                phase.style, phase.seats = style, coerce(players, list_type(scope.player))
    with names.recovering():
        phase.forever = node.text("repeat") == "forever"
        if (laps := node.text("repeat")) and not phase.forever:
            phase.laps = code.typed(parse_formula(laps), INT)
    with names.recovering():
        if deadline := node.text("deadline"):
            phase.deadline = code.typed(parse_formula(deadline), INT)
        elif "if_late" in node:
            raise error_at(
                node.key("if_late").where, "'if_late' needs a 'deadline'.", "missing-key"
            )
    return phase


def _steps(scope: Scope, node: Map) -> list[Statement]:
    steps: list[Statement] = []
    for name in node.texts("steps"):
        with scope.names.recovering():
            rule = scope.names.rule(name, name.where, "phase")
            call = calls.call_rule(Expressions(scope), rule, [], name.where)
            steps.append(Perform(name.where, call))
    return steps
