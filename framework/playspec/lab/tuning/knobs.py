"""The figures that may be tuned: what they are now, and how a mod sets them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml

from playspec.engine.blueprint import as_code
from playspec.engine.game import Game, blueprint_of, model_of
from playspec.errors import UsageError, suggest
from playspec.model.game import Model
from playspec.spec.reader import FORMAT
from playspec.spelling import Spellings


class Knob(NamedTuple):
    path: tuple[str, ...]  # in a mod
    now: str | None  # as code, if that is known


def knob_named(model: Model, name: str) -> Knob:
    """A parameter; or `ITEM.FIELD`, perhaps with the kind in front and a key behind."""
    if name in model.parameters:
        return Knob(("parameters", name), as_code(model.value_of(name)))
    first, _, after_kind = name.partition(".")
    for kind in model.kinds.values():
        rest = after_kind if first == kind.name else name
        spellings = Spellings((each.word, each.label) for each in kind.items)
        for cut in (at for at, letter in enumerate(rest) if letter == "."):
            words, (field, *key) = spellings.find(rest[:cut]), rest[cut + 1 :].split(".")
            declared = model.field_named.get((kind.name, field))
            if len(words) == 1 and (
                declared or field == "copies" or model.carried_by.get((kind.name, ""))
            ):
                face = kind.face_of[words[0]]
                now = str(kind.items[face - 1].copies) if field == "copies" else None
                if declared and declared.is_constant and not declared.key:
                    now = as_code(model.plain(declared.type, declared.data[face - 1]))
                item = kind.items[face - 1].label
                is_unique = sum(each.label == item for each in kind.items) == 1
                return Knob(
                    (
                        "components",
                        kind.name,
                        "items",
                        item if is_unique else words[0],
                        field,
                        *key,
                    ),
                    now,
                )
    hint = suggest(name, model.parameters)
    raise UsageError(f"{model.name} has no parameter or item's figure '{name}'.{hint}")


def as_mod(game: Game, values: Mapping[str, object], name: str, text: str) -> str:
    """It also has what was set, and requires the mods that were in use."""
    mod: dict[str, Any] = {"playspec": FORMAT, "mod": name, "extends": game.name, "text": text}
    if game.mods:
        mod["require"] = list(game.mods)
    for setting, value in {**blueprint_of(game).parameters, **values}.items():
        *path, last = knob_named(model_of(game), setting).path
        node = mod
        for key in path:
            node = node.setdefault(key, {})
        node[last] = _as_data(str(value))
    return yaml.safe_dump(mod, allow_unicode=True, sort_keys=False, width=100)


def _as_data(code: str) -> object:
    return int(code) if code.removeprefix("-").isdecimal() else code
