"""A table's own copy of its game, so that no later edit or release changes a game in play."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property

from playspec.engine.blueprint import Blueprint
from playspec.hooks.registry import Plugins
from playspec.spec.sources import Sources


@dataclass(frozen=True)
class SpecCopy:
    """The files, players and parameters, as JSON. The database stores this text."""

    json: str

    @classmethod
    def of(cls, sources: Sources, players: int, parameters: dict[str, str]) -> SpecCopy:
        data = sources.as_data() | {"players": players, "parameters": parameters}
        return cls(json.dumps(data, sort_keys=True))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.json.encode()).hexdigest()

    @property
    def parameters(self) -> dict[str, str]:
        return dict(json.loads(self.json)["parameters"])

    @property
    def decks(self) -> list[str]:
        """The text of each seat's own list, or an empty one."""
        data = json.loads(self.json)
        given = Sources.from_data(data, _path_of).decks
        return [given[seat].source.text if seat in given else "" for seat in range(data["players"])]

    def has_texts_of(self, other: SpecCopy) -> bool:
        """Whether nothing was edited, even if the two are of different revisions."""
        mine, theirs = (json.loads(each.json) | {"revision": None} for each in (self, other))
        return bool(mine == theirs)

    def blueprint(self, plugins: Plugins) -> Blueprint:
        data = json.loads(self.json)
        sources = Sources.from_data(data, _path_of)
        return Blueprint(sources, data["players"], data["parameters"], plugins)


def without_paths(sources: Sources) -> Sources:
    return Sources.from_data(sources.as_data(), _path_of)


def _path_of(name: str) -> str:
    """Errors reach visitors, so they say only where a file is within its game."""
    owner, _, attachment = name.partition(":")
    return f"{owner.partition('/')[0]}/{attachment}" if attachment else name
