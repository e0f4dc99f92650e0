"""All the moves that a game could ever offer, for learning libraries that need a fixed set."""

from __future__ import annotations

from playspec.engine.execution.move_text import MoveText
from playspec.engine.game import Game
from playspec.model.components import LARGEST
from playspec.runtime.machine import MOST_MOVES


class ActionSpace(MoveText):
    """Actions run from 0 to below `size`."""

    def __init__(self, game: Game) -> None:
        super().__init__(game._catalog)
        self._game = game
        self.size = self._ends[-1]
        self.most_moves, self.state_bytes = MOST_MOVES, 8 * game._catalog.description.state_words
        widths = [len(kind.faces) for kind in game._catalog.kinds.values()]
        widths.append(game._catalog.description.facts.get("widest_chance", 0))
        has_python = any(not each.returns for each in game._blueprint.extensions.values())
        self.widest_chance = LARGEST if has_python else max(widths)  # a plugin may roll any die

    def __reduce__(self) -> tuple[object, ...]:
        return ActionSpace, (self._game,)
