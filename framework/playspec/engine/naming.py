"""How games, seats and counts are named, the same in every output."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from playspec.engine.blueprint import Blueprint
from playspec.errors import Location
from playspec.spec.nodes import text_of
from playspec.spec.reader import read_documents


def identity_of(blueprint: Blueprint) -> dict[str, Any]:
    """The keys by which JSON says what it is about. `parameters` and `decks` have those given."""
    model = blueprint.model
    return {
        "game": model.name,
        "mods": list(model.mods),
        "parameters": dict(blueprint.parameters),
        "players": model.seats,
        "decks": {seat_name(seat): deck.label for seat, deck in blueprint.sources.decks.items()},
    }


def place_of(where: Location) -> dict[str, Any]:
    return {"file": where.source.path, "line": where.line}


def title_of(game: str, changes: Iterable[str]) -> str:
    return " + ".join([game, *changes])


def mods_in_words(blueprint: Blueprint) -> dict[str, str]:
    """The text of each mod that is loaded."""
    heads = (read_documents(source)[0] for source in blueprint.sources.mods)
    return {str(head["mod"]): text_of(head) for head in heads}


def own_decks(blueprint: Blueprint) -> list[str]:
    """The names of the game's deck lists."""
    return [str(name) for name in blueprint.spec.root.section("decks").section("lists")]


def seat_name(seat: int) -> str:
    return f"p{seat + 1}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
