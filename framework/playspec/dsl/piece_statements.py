"""Checks the statements that move, shuffle and show pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from playspec.dsl.coercion import as_collection, coerce
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import INT, list_type
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import (
    Command,
    Const,
    Expr,
    If,
    Read,
    Statement,
    Transfer,
    Verb,
    is_place,
)
from playspec.errors import error_at


def check_players(code: Expressions, syntax: Syntax) -> Expr:
    players = as_collection(code.check(syntax, code.scope.player))
    return coerce(players, list_type(code.scope.player))


def check_place(code: Expressions, syntax: Syntax) -> Expr:
    place = code.check(syntax)
    if not is_place(place):
        raise error_at(
            syntax.where, f"Expected a zone, pile or slot, not {place.type}.", "wrong-type"
        )
    return place


def _for_either_place(
    code: Expressions, syntax: Syntax, check: Callable[[Expressions, Syntax], Iterator[Statement]]
) -> Statement:
    """A statement that ends in `A if C else B`, as one for each place."""
    *rest, choice = syntax.parts
    assert choice
    one, other = (tuple(check(code, replace(syntax, parts=(*rest, choice[n])))) for n in (0, 2))
    return If(choice.where, code.condition(choice[1]), one, other)


def check_move(code: Expressions, syntax: Syntax) -> Iterator[Statement]:
    first, source, back, _ = syntax.parts
    assert first
    if syntax[3].rule == "if_else":
        yield _for_either_place(code, syntax, check_move)
        return
    place = check_place(code, syntax[3])
    kind = place.type.item_kind
    pieces = code.check(source or first, place.type)
    if kind is None or pieces.type.item_kind is not kind:
        raise error_at(
            pieces.where, f"This is {pieces.type}, but it moves to {place.type}.", "wrong-type"
        )
    if isinstance(pieces, Const) and isinstance(pieces.value, int):
        item = kind.items[pieces.value - 1]
        if item.copies != 1:
            example = f"move 1 from hand[{item.name}] to ..."
            message = f"There are {item.copies} of these. Say which, as in '{example}'."
            raise error_at(pieces.where, message, "wrong-type")
    if not is_place(pieces):
        pieces = as_collection(pieces)
        pieces = coerce(pieces, list_type(replace(pieces.type.each, optional=False)))
    count = code.typed(first, INT) if source else None
    yield Transfer(syntax.where, pieces, count, place, to_back=back is not None)


def check_shuffle(code: Expressions, syntax: Syntax) -> Iterator[Statement]:
    if syntax[0].rule == "if_else":
        yield _for_either_place(code, syntax, check_shuffle)
    else:
        yield Command(syntax.where, Verb.SHUFFLE, (check_place(code, syntax[0]),))


def check_reveal(code: Expressions, syntax: Syntax) -> Iterator[Statement]:
    shown = code.check(syntax[0])
    audience = (check_players(code, who),) if (who := syntax.parts[1]) else ()
    kind = shown.type.item_kind
    is_secret_value = isinstance(shown, Read) and shown.field.is_secret_value
    if kind is None or not kind.is_secret or is_secret_value:
        yield Command(syntax.where, Verb.TELL, (shown, *audience))
        return
    pieces = as_collection(shown)
    pieces = coerce(pieces, list_type(replace(pieces.type.each, optional=False)))
    yield Command(syntax.where, Verb.REVEAL_TO if audience else Verb.REVEAL, (pieces, *audience))
