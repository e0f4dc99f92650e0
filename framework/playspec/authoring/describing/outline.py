"""A game's outline: its mods, parameters and named parts, as `show --json` gives them."""

from __future__ import annotations

from typing import Any

from playspec.authoring.describing.common import stand_ins
from playspec.engine.blueprint import Blueprint
from playspec.engine.naming import identity_of, mods_in_words, place_of
from playspec.engine.shelf import mod_text
from playspec.spec.library import Library

_UNREADABLE = "(This file cannot be read. Validate the game with it.)"


def mod_texts(blueprint: Blueprint, game: str) -> dict[str, str]:
    """Of the game's own mods, and of those that are loaded from elsewhere."""
    texts = {}
    for name, path in Library(blueprint.available).mods(game).items():
        texts[name] = _UNREADABLE if (text := mod_text(path)) is None else text
    return texts | mods_in_words(blueprint)


def available_mods(blueprint: Blueprint, game: str) -> list[dict[str, str]]:
    return [{"name": name, "text": text} for name, text in mod_texts(blueprint, game).items()]


def outline(blueprint: Blueprint, game: str) -> dict[str, Any]:
    model = blueprint.model
    return identity_of(blueprint) | {
        "player_counts": list(model.seat_range),
        "text": model.text,
        "stand_ins": stand_ins(model),
        "available_mods": available_mods(blueprint, game),
        "parameter_values": {name: model.value_of(name) for name in model.parameters},
        "parts": [
            {"topic": each.topic, "name": each.name, "text": each.text, **place_of(where)}
            for each in model.names
            if not each.owner and (where := each.where.location(blueprint.files))
        ],
    }
