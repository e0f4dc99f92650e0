"""What surrounds `main`: earlier results, the decks, and the triggers on `any game`."""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.acting import as_player
from playspec.dsl.first_player import first_player, players_of
from playspec.dsl.general_triggers import performed
from playspec.dsl.kinds import BOOL, INT, Field
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import Names
from playspec.dsl.series import taking_results
from playspec.errors import Location


def add_opening(names: Names, book: Rulebook, dealing: t.Block) -> None:
    where = dealing[0].where if dealing else book.main.where
    play: t.Statement = t.Perform(where, t.Apply(book.main.where, BOOL, book.main))
    steps = [*taking_results(names), *dealing, *performed(book, "first player", "before", where)]
    rest = *performed(book, "any game", "before", where), play
    if names.turning:
        names.turning.body = tuple(restart(book, field, where) for field in book.starting_seats)
        book.item_code.append(names.turning)
        rest = (as_player(names.me, first_player(names, where), rest),)
    if len(body := (*steps, *rest)) > 1:
        book.opening = t.Rule("play", "start of", where, body=body)
        book.item_code.append(book.opening)


def add_closing(names: Names, book: Rulebook) -> None:
    """`me` is the first player who is still in, since only such a one can be asked."""
    where, seat = book.main.where, t.Var("seat", names.me.type)
    if body := performed(book, "any game", "after", where):
        players = players_of(book, where)
        has_lost = t.boolean(ops.HAS_LOST, t.local(seat, where))
        key = t.Op(where, INT, ops.IF, (has_lost, t.Const(where, INT, 1), t.Const(where, INT, 0)))
        first = t.Each(where, seat.type, t.Iteration.MIN, players, seat, key)
        book.closing = t.Rule("play", "end of", where, body=(as_player(names.me, first, body),))
        book.item_code.append(book.closing)


def restart(book: Rulebook, field: Field, where: Location) -> t.Statement:
    """Puts a field back to its start."""
    if field not in book.starting_seats:
        return t.Reset(where, field)
    target = t.Read(where, field.type, field, t.Const(where, INT, 1))
    return t.Assign(where, target, book.starting_seats[field], fires_triggers=False)
