"""Checks `teams`: a number of them, lists of seats, or what each player's team is known by."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from playspec.dsl import acting
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import coerce, ordinal, truth
from playspec.dsl.constants import ConstantFolder, NotConstant
from playspec.dsl.kinds import INT, list_type
from playspec.dsl.operands import Call
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import Later, Names
from playspec.errors import Location, error_at
from playspec.spec.merge import MOST_SEATS
from playspec.spec.nodes import Map, Seq, Text

_SEATS = [f"p{seat + 1}" for seat in range(MOST_SEATS)]


def declare_teams(
    names: Names, book: Rulebook, scoring: Map, check_value: Callable[[t.Rule, object], None]
) -> None:
    """The rule gives team-mates one number. With no team, p1 has -1, and so on."""
    book.last_standing = scoring.flag("last_standing")
    if isinstance(node := scoring.get("teams"), Text | Seq):
        key = scoring.key("teams")
        names.team = rule = t.Rule("teams", "team", key.where)
        names.bodies[rule] = Later(key, partial(_check, names, book, rule, node, check_value))
        book.teams.append(rule)


def _check(
    names: Names,
    book: Rulebook,
    rule: t.Rule,
    node: Text | Seq,
    check_value: Callable[[t.Rule, object], None],
) -> None:
    where = node.where
    if isinstance(node, Seq):
        key = _by_seat(names, _listed(node), where)
    else:
        check_value(rule, node)
        if rule.result is None or not isinstance(last := rule.body[0], t.Return) or not last.value:
            raise error_at(where, "'teams' is one expression. Call a value here.", "code-syntax")
        key, book.team_kind = _key_of(names, last.value), last.value.type.kind
    rule.result, rule.body = INT, (t.Return(where, key),)


def _listed(teams: Seq) -> dict[int, int]:
    """Each seat's team. A seat that is empty at this table may be listed too."""
    found: dict[int, int] = {}
    for number, team in enumerate(teams):
        if not isinstance(team, Seq):
            message = "List each team's seats, as in [[p1, p3], [p2, p4]]."
            raise error_at(teams.where, message, "bad-value")
        for seat in (each for each in team if isinstance(each, Text)):
            if seat not in _SEATS:
                message = f"A team lists seats, from p1 to {_SEATS[-1]}, and not '{seat}'."
                raise error_at(seat.where, message, "unknown-name")
            if found.setdefault(_SEATS.index(seat), number) != number:
                raise error_at(seat.where, f"{seat} is in two teams.", "duplicate")
    return found


def _by_seat(names: Names, teams: dict[int, int], where: Location) -> t.Expr:
    keys = tuple(teams.get(seat, -1 - seat) for seat in range(len(names.kinds["Player"].items)))
    table = t.Const(where, list_type(INT), keys)
    return t.Op(where, INT, ops.INDEX, (table, ordinal(t.local(names.me, where))))


def _key_of(names: Names, value: t.Expr) -> t.Expr:
    where = value.where
    if value.type.is_list:
        message = f"This is {value.type}. 'teams' needs one value, which team-mates have alike."
        raise error_at(where, message, "wrong-type")
    if value.type.kind:
        return t.Op(where, INT, ops.IF, (truth(value), ordinal(value), _by_seat(names, {}, where)))
    with suppress(NotConstant):
        count = ConstantFolder(names.seats).value(coerce(value, INT))
        if not isinstance(count, int) or count < 1:
            raise error_at(where, "There must be at least 1 team.", "bad-value")
        return _by_seat(names, {seat: seat % count for seat in range(names.seats)}, where)
    return coerce(value, INT)


def settle_teams(names: Names, book: Rulebook) -> None:
    """Once it is known which fields change: notes the teams, if nothing in play decides them."""
    if names.team is None:
        return
    (result,) = names.team.body
    assert isinstance(result, t.Return) and result.value
    teams: dict[object, list[int]] = {}
    with suppress(NotConstant):
        for seat in range(names.seats):
            key = t.rewrite(result.value, partial(_at_start, names, seat + 1))
            team = ConstantFolder(None, {names.me: seat + 1}).value(key)
            teams.setdefault(team, []).append(seat)
        book.fixed_teams = tuple(map(tuple, teams.values()))


def _at_start(names: Names, player: int, node: t.Node) -> t.Node:
    """A player's field that no rule assigns."""
    if isinstance(node, t.Read) and not node.field.is_written and not node.field.place:
        is_mine = isinstance(node.item, t.Local) and node.item.var is names.me
        return t.Const(node.where, node.type, node.field.start(player)) if is_mine else node
    return node


def team_of(call: Call) -> t.Expr:
    names, where = call.code.names, call.where
    if (rule := names.team) is None:
        raise error_at(where, "This game has no teams. Give 'scoring' its 'teams'.", "missing-key")
    names.bodies[rule].get()
    player = call.code.typed(call.given[0], names.me.type)
    players = t.Op(where, list_type(names.me.type), ops.PLAYERS)
    wanted, (var, _) = t.Var("(team)", INT), call.code.over(players)
    theirs, its = (
        acting.called_as(names, each, t.Apply(where, INT, rule))
        for each in (player, t.local(var, where))
    )
    is_mate = t.boolean(ops.EQUAL, its, t.local(wanted, where))
    mates = t.Each(where, players.type, t.Iteration.WHERE, players, var, is_mate)
    return t.Bind(where, mates.type, wanted, theirs, mates)
