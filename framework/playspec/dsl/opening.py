"""What comes before `main`: earlier results, the decks, and the triggers on a game's start."""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.first_player import first_player
from playspec.dsl.general_triggers import performed
from playspec.dsl.kinds import BOOL, INT, Field, list_type
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import Names
from playspec.dsl.series import taking_results
from playspec.errors import Location


def add_opening(names: Names, book: Rulebook, dealing: t.Block) -> None:
    where = dealing[0].where if dealing else book.main.where
    play: t.Statement = t.Perform(where, t.Apply(book.main.where, BOOL, book.main))
    steps = [*taking_results(names), *dealing, *performed(book, "any game", "before", where)]
    if names.first_player:
        steps += (restart(book, field, where) for field in book.starting_seats)
        first = t.Op(where, list_type(names.me.type), ops.LIST, (first_player(names, where),))
        play = t.For(where, names.me, first, (play,))
    if steps:
        book.opening = t.Rule("play", "start of", where, body=(*steps, play))
        book.item_code.append(book.opening)


def restart(book: Rulebook, field: Field, where: Location) -> t.Statement:
    """Puts a field back to its start."""
    if field not in book.starting_seats:
        return t.Reset(where, field)
    target = t.Read(where, field.type, field, t.Const(where, INT, 1))
    return t.Assign(where, target, book.starting_seats[field], fires_triggers=False)
