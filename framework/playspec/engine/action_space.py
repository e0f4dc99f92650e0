"""All the moves that a game could ever offer, for learning libraries that need a fixed set."""

from __future__ import annotations

from playspec.engine.execution.move_text import MoveText
from playspec.engine.game import Game


class ActionSpace(MoveText):
    """Actions run from 0 to below `size`. `questions` has all that a view's `asking` can be."""

    def __init__(self, game: Game) -> None:
        super().__init__(game._catalog)
        sites = game._catalog.description.sites
        self.size = self._ends[-1]
        self.questions = list(dict.fromkeys(site.title for site in sites if site.is_question))
