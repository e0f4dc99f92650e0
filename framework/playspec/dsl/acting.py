"""Code that runs with another player as `me`: `as rival:`, `rival.points` and `rival.draw(2)`."""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import present
from playspec.dsl.kinds import BOOL, Kind, list_type
from playspec.dsl.scope import Names


def as_player(me: t.Var, player: t.Expr, body: t.Block) -> t.Statement:
    """A loop over that one player, since only a loop may bind `me`."""
    return t.For(
        player.where, me, t.Op(player.where, list_type(me.type), ops.LIST, (player,)), body
    )


def with_me(names: Names, player: t.Expr, body: t.Block) -> t.Statement:
    """As in a turn, a question to a player who has lost ends it."""
    is_value = isinstance(body[0], t.Return) and body[0].value if body else False
    return as_player(names.me, player, body if is_value else (t.Catch(player.where, None, body),))


def players_rule(names: Names, kind: Kind, name: str, role: str) -> t.Rule | None:
    """The game's own value or effect, where a player has no field of this name."""
    rule = names.globals.get(name)
    is_players = kind is names.me.type.kind and name not in kind.fields
    return rule if is_players and isinstance(rule, t.Rule) and rule.role == role else None


def called_as(names: Names, player: t.Expr, call: t.Apply) -> t.Apply:
    """The arguments are still worked out with the caller's `me`."""
    rule, where = call.rule, call.rule.where
    if rule not in names.deputies:
        given = t.Var("player", names.me.type), *(t.Var(v.name, v.type) for v in rule.parameters)
        who, *args = (t.local(var, where) for var in given)
        inner = t.Apply(where, rule.result or BOOL, rule, tuple(args))
        step = t.Return(where, inner) if rule.result else t.Perform(where, inner)
        body = (with_me(names, who, (step,)),)
        deputy = t.Rule(rule.name, "call of", where, given, rule.result, body=body, changes_me=True)
        names.deputies[rule] = deputy
        names.item_code.append(deputy)
    return t.Apply(call.where, call.type, names.deputies[rule], (present(player), *call.args))
