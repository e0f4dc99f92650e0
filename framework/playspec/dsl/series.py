"""The functions that tell of a series' earlier games. Outside a series there were none."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import BOOL, INT, Field
from playspec.dsl.operands import Call
from playspec.dsl.scope import Names
from playspec.model.series import Form


def earlier(call: Call) -> t.Expr:
    """Each is kept in a field, which a game that never asks does not have."""
    names, where = call.code.names, call.where
    player = names.kinds["Player"]
    type_ = BOOL if call.name == "won_last" else INT
    made = Field(player, f"({call.name})", type_, where, origin="engine", is_written=True)
    field = player.fields.setdefault(made.name, made)
    first = t.Const(where, names.me.type, 1)
    return t.Read(
        where, type_, field, call.code.typed(call.given[0], first.type) if call.given else first
    )


def taking_results(names: Names) -> Iterator[t.Statement]:
    """For the start of a game."""
    for number, name in enumerate(Form._fields):
        if field := names.kinds["Player"].fields.get(f"({name})"):
            for seat in range(1, names.seats + 1):
                where, player = field.where, t.Const(field.where, names.me.type, seat)
                given = t.Op(where, field.type, ops.FORM, (t.Const(where, INT, number), player))
                yield t.Assign(where, t.Read(where, field.type, field, player), given)
