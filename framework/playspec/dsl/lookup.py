"""Finds what a name in code stands for: a local, else a global, else an item."""

from __future__ import annotations

from dataclasses import replace

from playspec.dsl import operators as ops
from playspec.dsl.kinds import INT, Field, Item, Kind, Type, item_type, list_type
from playspec.dsl.scope import TRIGGER_NAMES, Scope, already_reported
from playspec.dsl.tree import Const, Each, Expr, Iteration, Op, Read, Rule, Var, boolean, local
from playspec.errors import Location, error_at, suggest


def look_up(scope: Scope, name: str, where: Location, expected: Type | None) -> Expr | Rule:
    """A rule is a value, which is yet to be called."""
    names = scope.names
    if name in scope.locals:
        if (var := scope.locals[name]) is None:
            raise already_reported()
        names.locals_read[where] = var
        return local(var, where)
    if name == "me":
        return local(names.me, where)
    if name == "players":
        return Op(where, list_type(scope.player), ops.PLAYERS)
    if name == "nobody":
        return Const(where, list_type(scope.player), ())
    if (declared := names.globals.get(name)) and getattr(declared, "role", "value") == "value":
        names.note_use(declared, where)
    if name in names.parameters:
        return replace(names.parameters[name].get(), where=where)
    match meaning := names.globals.get(name):
        case Kind():
            return _pieces_of(scope, names.filled(meaning), where)
        case Field():
            return Read(where, meaning.type, meaning, Const(where, INT, 1))
        case Rule(role="value"):
            return meaning
        case Rule() if not names.items_named(name):
            message = f"The {meaning.role} '{name}' has no value to use here."
            raise error_at(where, message, "wrong-type")
        case None if name in names.globals:
            raise already_reported()
    return find_item(scope, name, where, expected)


def _pieces_of(scope: Scope, kind: Kind, where: Location) -> Expr:
    """Those in the box, and in play also those that have been made."""
    order = list_type(item_type(kind), "listed" if kind.shape else "none")
    if not kind.has_spares or scope.pure == "a component":
        boxed = (piece for item in kind.items for piece in item.pieces[: item.copies])
        return Const(where, order, tuple(boxed))
    every = Const(where, order, tuple(kind.pieces))
    var = Var("it", order.each, drawn_from=every)
    return Each(where, order, Iteration.WHERE, every, var, boolean(ops.EXISTS, local(var, where)))


def quoted(word: str) -> str:
    return word if word.isidentifier() else f'"{word}"'


def find_item(scope: Scope, name: str, where: Location, expected: Type | None) -> Expr:
    """Where kinds share the name, the expected kind comes first, and then Player."""
    kind, item = _item_named(scope, name, where, expected)
    scope.names.note_use(item, where)
    return Const(where, item_type(kind), item.face)


def _item_named(
    scope: Scope, name: str, where: Location, expected: Type | None
) -> tuple[Kind, Item]:
    names, kind = scope.names, expected.item_kind if expected else None
    if kind and name in names.filled(kind).named:
        return kind, kind.named[name]
    found = names.items_named(name)
    found = [pair for pair in found if pair[0] is kind] or found
    if len(found) == 1 or (found and found[0][0] is scope.player.kind):
        return found[0]
    if found:
        spellings = " or ".join(f"{kind.name}.{quoted(item.name)}" for kind, item in found[:12])
        raise error_at(
            where, f"Several items are named '{name}'. Write {spellings}.", "ambiguous-name"
        )
    if name == "it" or name in TRIGGER_NAMES:
        raise error_at(where, f"'{name}' has no meaning here.", "unknown-name")
    if (this := scope.locals.get("this")) and name in ("self", str(this.type).lower()):
        message = f"Unknown name '{name}'. In an item's own code, it is 'this'."
        raise error_at(where, message, "unknown-name")
    if this and this.type.kind and name in this.type.kind.fields:
        message = f"Unknown name '{name}'. The item's own field is 'this.{name}'."
        raise error_at(where, message, "unknown-name")
    if name in names.kinds["Player"].fields:
        message = f"Unknown name '{name}'. Each player has their own: write 'me.{name}'."
        raise error_at(where, message, "unknown-name")
    if name == "empty":
        message = "Unknown name 'empty'. To say that the deck is empty, write 'not deck'."
        raise error_at(where, message, "unknown-name")
    known = [*scope.locals, *names.globals, "me", "players", "true", "false", "none"]
    known += [
        item.name for each in ([kind] if kind else names.ready_kinds()) for item in each.items
    ]
    raise error_at(where, f"Unknown name '{name}'.{suggest(name, known)}", "unknown-name")
