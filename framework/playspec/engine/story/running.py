"""The story of a game that is being played, for its author."""

from __future__ import annotations

from playspec.engine.execution.position import Position
from playspec.engine.observing.fields import ALL_KNOWING
from playspec.engine.observing.moments import frozen
from playspec.engine.story.rounds import RoundCounter
from playspec.engine.story.story import Told, told_by
from playspec.engine.story.telling import Teller
from playspec.engine.watched_state import WatchedState


class RunningStory:
    """Tells one game as it goes, with nothing hidden."""

    def __init__(self) -> None:
        self._before: Position | None = None
        self._rounds: RoundCounter | None = None

    def tell(self, state: WatchedState) -> list[Told]:
        """What its latest step did."""
        before, self._before = self._before, frozen(state)
        self._rounds = self._rounds or RoundCounter(state._runner.catalog.model)
        teller = Teller(before, state.step, self._before, ALL_KNOWING)
        return list(told_by(teller.lines(), teller.time, state._machine().moves, self._rounds))
