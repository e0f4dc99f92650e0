"""`me = P` as the game starts, which makes P the first player of any game.

The rules are then read as if the table were turned: `players` begins at P, and the game's own `p1`
and `p2` are P and the next. So they are the same rules, with other people in each part.
"""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import ordinal
from playspec.dsl.kinds import INT, Field, Value, list_type
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import Names
from playspec.errors import Location, error_at
from playspec.spec.nodes import Map


def declare(names: Names, where: Location) -> None:
    """Before any rule is read."""
    table = names.kinds["Table"]
    field = Field(table, "(first player)", names.me.type, where, origin="engine", is_written=True)
    field.default = 1
    names.first_player = table.fields[field.name] = field
    names.turning = t.Rule("turning", "start of", where)


def first_player(names: Names, where: Location) -> t.Read:
    assert names.first_player
    return t.Read(where, names.me.type, names.first_player, t.Const(where, INT, 1))


def players_of(book: Rulebook, where: Location) -> t.Expr:
    seat = book.me.type
    if not book.first_player:
        return t.Op(where, list_type(seat), ops.PLAYERS)
    first = t.Read(where, seat, book.first_player, t.Const(where, INT, 1))
    return t.Op(where, list_type(seat), ops.CLOCKWISE, (first,))


def in_turn_order(names: Names, seats: t.Expr) -> t.Expr:
    """`turns: Player`, which elsewhere is the seats as they are numbered."""
    return _seats(names, seats) if names.first_player and isinstance(seats, t.Const) else seats


def turned(names: Names, expr: t.Expr, written: Location) -> t.Expr:
    """`players`, or seats by name, as they are once the first player is known."""
    if isinstance(expr, t.Op) and expr.operator is ops.PLAYERS:
        return t.Op(expr.where, expr.type, ops.CLOCKWISE, (first_player(names, expr.where),))
    is_players = isinstance(expr, t.Const) and expr.type.item_kind is names.me.type.kind
    if not (is_players and isinstance(expr, t.Const) and _has_seats(names, expr.value)):
        return expr
    if written.source not in names.games_files:  # a scenario, or a mod for any game, means the seat
        return expr
    names.named_seats.append(expr.where)
    return _seats(names, expr)


def _has_seats(names: Names, value: Value | None) -> bool:
    values = value if isinstance(value, tuple) else (value or 0,)
    return any(0 < each <= names.seats for each in values)


def _seats(names: Names, given: t.Const) -> t.Expr:
    where, count = given.where, names.seats
    if isinstance(given.value, tuple):
        each = (_seats(names, t.Const(where, given.type.each, value)) for value in given.value)
        return t.Op(where, given.type, ops.LIST, tuple(each))
    if not _has_seats(names, given.value):
        return given
    by_first = tuple((given.value - 1 + steps) % count + 1 for steps in range(count))
    table = t.Const(where, list_type(names.me.type), by_first)
    return t.Op(where, given.type, ops.INDEX, (table, ordinal(first_player(names, where))))


def settle(names: Names, book: Rulebook, layout: Map) -> None:
    """Notes the Table's fields that start as a seat. A game whose seats differ cannot be turned."""
    assert names.first_player
    where, player = names.first_player.where, names.me.type.kind
    if names.seats == 1:
        raise names.unsuited("it has one player", where)
    first, *others = (e for e in book.triggers if e.target is book.hooks["first player", "before"])
    for other in (each for each in others if each.where.source is not first.where.source):
        message = f"This picks the first player, and so does {first.name}, at {first.where}."
        raise error_at(other.where, message, "mod-conflict")
    sides, book.first_player = [], names.first_player
    for field in (each for each in book.fields if each.origin == "spec"):
        starts = [field.start(item.face) for item in field.holder.items]
        is_of_seats = field.type.item_kind is player and any(_has_seats(names, s) for s in starts)
        if field.holder.name == "Table" and is_of_seats and not field.key:
            book.starting_seats[field] = _seats(names, t.Const(field.where, field.type, starts[0]))
            field.is_written = True
            names.named_seats.append(field.where)
            continue
        by_seat = [starts[: names.seats]] if field.holder is player else []
        by_seat += (list(s) for s in starts if field.key is player and isinstance(s, tuple))
        if any(len(set(each)) > 1 for each in by_seat):  # a colour, or a coin for going second
            reason = f"its seats start with different {field.name}, at {field.where}"
            raise names.unsuited(f"{reason}. --series takes turns", where)
        sides += [field.where] * is_of_seats
    hints = layout.section("components").section("Player").entries("items")
    sides += (name.where for name, node in hints if "icon" in node)
    spots = [each.spot for each in book.triggers if each.spot]
    carriers = filter(
        None, [*(e.carrier for e in book.triggers), *(a.carrier for a in book.actions)]
    )
    spots += (spot for each in carriers for spot in each.active_in or ())
    sides += (
        s.field.where for s in spots if s.field.holder is player and 0 < s.face <= names.seats
    )
    if sides and names.named_seats:
        reason = f"its rules give each seat a side of its own, at {sides[0]}. --series takes turns"
        raise names.unsuited(reason, where)
