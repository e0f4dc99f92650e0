"""What `show --json` says of a game."""

from __future__ import annotations

from typing import Any

from playspec.engine.blueprint import Blueprint
from playspec.engine.catalog import Catalog
from playspec.errors import PlayspecError
from playspec.files import read_source
from playspec.lab.describing.rulebook import stand_ins
from playspec.lab.describing.written_game import text_of
from playspec.spec.library import Library
from playspec.spec.nodes import Map
from playspec.spec.reader import read_documents

_SECTIONS = ("phases", "actions", "effects", "values", "triggers", "invariants", "metrics")


def mod_texts(blueprint: Blueprint, game: str) -> dict[str, str]:
    """Of the game's own mods, and of those that are loaded from elsewhere."""
    texts = {}
    for name, path in Library(blueprint.available).mods(game).items():
        try:
            texts[name] = text_of(read_documents(read_source(path))[0])
        except PlayspecError:
            texts[name] = "(This file cannot be read. Validate the game with it.)"
    heads = (read_documents(source)[0] for source in blueprint.sources.mods)
    return texts | {str(head["mod"]): text_of(head) for head in heads}


def summary(blueprint: Blueprint, game: str) -> dict[str, Any]:
    catalog, root = Catalog(blueprint.description), blueprint.spec.root
    values = catalog.description.parameters
    return {
        "name": blueprint.spec.name,
        "text": text_of(root),
        "players": str(root["players"]),
        "stand_ins": stand_ins(root),
        "loaded": list(blueprint.spec.mods),
        "mods": mod_texts(blueprint, game),
        "parameters": {
            name: {"value": catalog.plain(*values[name]), "text": text_of(node)}
            for name, node in root.entries("parameters")
        },
        "components": {
            name: _component(catalog, name, node) for name, node in root.entries("components")
        },
        **{key: {name: text_of(node) for name, node in root.entries(key)} for key in _SECTIONS},
        "scoring": {name: text_of(node) for name, node in root.section("scoring").entries("lines")},
    }


def _component(catalog: Catalog, name: str, node: Map) -> dict[str, Any]:
    kind = catalog.kinds[name]
    texts = {key: text_of(item) for key, item in node.entries("items") if key in kind.items}
    return {
        "text": text_of(node),
        "pieces": 0 if name == "Table" else len(catalog.pieces(kind)),
        "fields": list(node.section("fields")),
        "items": {key: text for key, text in texts.items() if text},
    }
