"""A table's own copy of its game, so that no later edit or release changes a game in play."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property

from playspec.errors import Source
from playspec.spec.sources import Sources

_GROUPS = "sources", "mods", "attachments"


@dataclass(frozen=True)
class SpecCopy:
    """The files, players and parameters, as JSON. The database stores this text."""

    json: str

    @classmethod
    def of(cls, sources: Sources, players: int, parameters: dict[str, str]) -> SpecCopy:
        groups = zip(_GROUPS, (sources.games, sources.mods, sources.attachments), strict=True)
        files = {key: [{"name": f.name, "text": f.text} for f in group] for key, group in groups}
        return cls(
            json.dumps(files | {"players": players, "parameters": parameters}, sort_keys=True)
        )

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.json.encode()).hexdigest()

    @property
    def parameters(self) -> dict[str, str]:
        return self.parts()[2]

    def parts(self) -> tuple[Sources, int, dict[str, str]]:
        """The first arguments of a Blueprint."""
        data = json.loads(self.json)
        groups = (tuple(_source(**file) for file in data[key]) for key in _GROUPS)
        return Sources(*groups), data["players"], data["parameters"]


def without_paths(sources: Sources) -> Sources:
    groups = sources.games, sources.mods, sources.attachments
    return Sources(*(tuple(_source(file.name, file.text) for file in each) for each in groups))


def _source(name: str, text: str) -> Source:
    """Errors reach visitors, so they say only where a file is within its game."""
    owner, _, attachment = name.partition(":")
    return Source(name, f"{owner.partition('/')[0]}/{attachment}" if attachment else name, text)
