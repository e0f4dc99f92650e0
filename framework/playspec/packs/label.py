"""What is known of a pack without opening it. This is all that a command's start imports."""

from __future__ import annotations

from pathlib import Path
from typing import Literal, NamedTuple

PLUGINS = "plugins"  # the folder of a pack's Python


class Label(NamedTuple):
    """What a pack says that it holds. A game's `extends` is empty."""

    kind: Literal["game", "mod"]
    name: str
    extends: str = ""

    @property
    def main_file(self) -> str:
        return f"{self.name}/{'game' if self.kind == 'game' else self.name}.yaml"

    def __str__(self) -> str:
        game = "any game" if self.extends == "any" else self.extends
        return f"the {self.kind} {self.name}{f' for {game}' * bool(game)}"


def is_pack(given: str | Path) -> bool:
    return Path(given).suffix.lower() == ".zip"
