"""Checks `visible`: one of a few words, or an expression that gives the players who see a field."""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import coerce
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import Field, item_type, list_type
from playspec.dsl.parser import parse_formula
from playspec.dsl.scope import Names, Scope
from playspec.errors import error_at, suggest
from playspec.spec.nodes import Map, Seq, Text
from playspec.spec.schema import VISIBILITIES

SOME = "some"  # stands for any expression


def visibility_word(node: Map) -> str:
    visible = node.get("visible", "everyone")
    return str(visible) if isinstance(visible, str) and visible in VISIBILITIES else SOME


def check_word(field: Field, visible: Text | Seq) -> None:
    message = None
    if field.visible in ("others", SOME) and field.countable:
        message = "A 'countable' field is shown to its owner alone. Remove one of the two keys."
    elif field.visible in ("owner", "others") and field.holder.name != "Player":
        does = "see it" if visible == "owner" else "hide it from"
        instead = "owner_of(this)" if field.holder.name != "Table" else "p1"
        message = (
            f"Only a field of Player has an owner to {does}. "
            f"Say who sees it, as in 'visible: {instead}'."
        )
    elif field.visible == "top" and field.place != "pile":
        message = "Only a pile has a top."
    if message:
        raise error_at(visible.where, message, "not-allowed-here")


def check_audience(names: Names, field: Field, visible: Text | Seq) -> t.Rule:
    """A value that takes the field's holder, as `owner` if that is a player and else as `this`."""
    where, player = visible.where, names.me.type
    holder = t.Var("owner" if field.holder.name == "Player" else "this", item_type(field.holder))
    is_word = isinstance(visible, Text) and visible.isidentifier()
    if is_word and visible not in (*names.globals, holder.name, "me", "players"):
        assert isinstance(visible, Text)
        if not names.items_named(visible):
            message = (
                f"'visible' is {', '.join(VISIBILITIES)}, or an expression that gives players."
            )
            raise error_at(where, message + suggest(visible, VISIBILITIES), "unknown-name")
    code = Expressions(Scope(names, pure="'visible'").including(holder))
    seeing = code.check(parse_formula(visible), player)
    if holder.name == "this" and t.uses(seeing, names.me):
        message = "Who sees this cannot depend on 'me'. Keep that player in a field."
        raise error_at(where, message, "not-allowed-here")
    if not seeing.type.is_list:
        seeing = t.Op(where, list_type(seeing.type), ops.LIST, (coerce(seeing, player.or_none()),))
    result = list_type(player.or_none())
    body = (t.Return(where, coerce(seeing, result)),)
    return t.Rule(field.label, "visibility of", where, (holder,), result, body=body)


def check_can_be_secret(field: Field, visible: Text | Seq) -> None:
    """Once the rules are read."""
    if field.is_hidden and field.is_constant:
        message = (
            f"No rule assigns {field.label}, so it is printed in the rules for all to read. "
            "To hide which piece is which, put the pieces in a hidden place."
        )
        raise error_at(visible.where, message, "not-allowed-here")
