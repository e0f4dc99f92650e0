"""Checks `times_seen`, and the statements `remember` and `forget` that keep its count."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.kinds import INT, Field, item_type, list_type
from playspec.dsl.operands import Call
from playspec.dsl.parser import Syntax
from playspec.errors import error_at

USUAL_POSITIONS = 1000
MOST_POSITIONS = 100_000
HOLDER = "(holder)"  # the variable of a part that is written `Kind.field`
VERBS = {"remember": t.Verb.REMEMBER, "forget": t.Verb.FORGET}

_POSITIONS_PER_FILTER_CELL = 4
_HISTORY = "(positions "


def is_history(field: Field) -> bool:
    return field.name.startswith(_HISTORY)


def times_seen(call: Call) -> t.Expr:
    """Its first operand is the memory, and the others make up the position."""
    code, names = call.code, call.code.names
    rule = code.scope.returns.rule if code.scope.returns else None
    if rule is None or rule not in names.bodies or code.scope.locals:
        message = (
            "times_seen needs a value of its own, with no 'args' or locals, so that 'remember' "
            "can name it. Under 'values', write 'seen: times_seen(...)'."
        )
        raise error_at(call.where, message, "not-allowed-here")
    most, parts = USUAL_POSITIONS, []
    for syntax in call.given:
        if syntax.rule == "named" and syntax[0].text == "capacity":
            if not 1 <= (most := code.number(syntax[1])) <= MOST_POSITIONS:
                message = f"A capacity is from 1 to {MOST_POSITIONS:,} positions."
                raise error_at(syntax.where, message, "over-limit")
        else:
            parts.append(_of_every_holder(code, syntax) or code.check(syntax))
    if not parts:
        message = "Say what makes up the position, as in times_seen(Cell.piece, me)."
        raise error_at(call.where, message, "wrong-arguments")
    table, cells = names.kinds["Table"], -(-most // _POSITIONS_PER_FILTER_CELL)
    memory = Field(table, f"{_HISTORY}{len(table.fields)})", list_type(INT), call.where)
    memory.origin, memory.capacity, memory.default = "engine", cells + 2 * most, (0,) * cells
    table.fields[memory.name] = memory
    read = t.Read(call.where, memory.type, memory, t.Const(call.where, INT, 1))
    return t.Op(call.where, INT, ops.TIMES_SEEN, (read, *parts))


def _of_every_holder(code: ExpressionChecker, syntax: Syntax) -> t.Expr | None:
    """For `Kind.field`, unless that names an item."""
    if syntax.rule != "attribute" or syntax[0].rule != "name":
        return None
    kind, name, where = code.names.kinds.get(syntax[0].text), syntax[1], syntax.where
    if not kind or kind.name == "Table" or code.names.filled(kind).find(name.text.strip('"')):
        return None
    field, holders = code.names.field(kind, name.text, name.where), code.check(syntax[0])
    var = t.Var(HOLDER, item_type(kind), drawn_from=holders)
    read = t.Read(where, field.type, field, t.local(var, where))
    if field.type.is_list:
        return t.Each(where, field.type, t.Iteration.FLATTEN, holders, var, read)
    return t.Each(where, list_type(field.type), t.Iteration.MAP, holders, var, read)


def check_memory_statement(code: ExpressionChecker, call: Syntax) -> Iterator[t.Statement]:
    verb, given = call[0].text, call[1].given
    counts: list[tuple[t.Expr, ...]] = []
    if len(given) == 1 and given[0].rule == "name":
        rule = code.names.rule(given[0].text, given[0].where, "value")
        code.names.bodies[rule].get()
        counts = [*filter(None, (t.operands(n, ops.TIMES_SEEN) for n in t.walk(rule.body)))]
    if not counts:
        message = f"{verb} takes the name of a value that uses times_seen, as in {verb}(seen)."
        raise error_at(call.where, message, "wrong-arguments")
    for args in counts:
        yield t.Command(call.where, VERBS[verb], args if verb == "remember" else args[:1])
