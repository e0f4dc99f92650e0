"""What one seat knows of a game: the one way that a state's contents leave the engine."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from playspec.engine.execution.catalog import seats_in
from playspec.engine.execution.position import Position, prompt_number
from playspec.engine.observing.computed import computed_fields
from playspec.engine.observing.copies import values_of_copies
from playspec.engine.observing.events import Decision
from playspec.engine.observing.fields import ALL_KNOWING, UNSEEN, Seen, Viewpoint, seen_fields
from playspec.engine.observing.guesses import Guesses
from playspec.engine.observing.moments import Moment, latest_moment
from playspec.engine.observing.moves import Option, Word, options_of
from playspec.engine.observing.scores import Score, known_scores
from playspec.engine.observing.twins import Twin, twins_of
from playspec.engine.story.story import Told, story_of
from playspec.model.components import Field
from playspec.runtime import machine

__all__ = ["UNSEEN", "Decision", "Observation", "Option", "Score", "Seen", "Told", "Twin", "Word"]


class Observation:
    """Of one moment, whatever the state does later. Its larger parts are made when first read.

    `seat` None is a spectator, who knows what every seat knows. Bots keep count of others'
    countable fields, and people do not. `past` has each move's moment, if they have been kept.
    """

    def __init__(
        self,
        position: Position,
        seat: int | None,
        *,
        keeps_count: bool = True,
        past: Sequence[Moment] | None = None,
    ) -> None:
        self._position, self._past = Position()._take(position), past
        self._m = m = self._position._machine()
        runner, player = position._runner, 0 if seat is None else seat + 1
        self._eyes = Viewpoint(m.everyone if seat is None else 1 << player, seat, keeps_count)
        pick = m.pick[player] if m.picked >> player & 1 else -1
        self._guesses = Guesses(self._position, seat)
        self.model, self.seat, self.is_over = runner.catalog.model, seat, not m.player
        self.actors, self.lost = seats_in(m.actors), seats_in(m.lost)
        self.asking = runner.catalog.description.sites[m.question].title if m.actors else None
        self.prompt = None if seat is None else prompt_number(m, player)
        self.picked = runner.moves.describe(pick) if pick >= 0 else None
        self.time = m.time + m.paused
        self.deadline = None if m.deadline == machine.NEVER else m.deadline + m.paused
        self.winners = seats_in(m.winners) if self.is_over else None

    @classmethod
    def of_everything(cls, position: Position, *, as_written: bool = False) -> Observation:
        """Its fields and events hide nothing. It is for an author, and never for a seat."""
        observation = cls(position, None)
        observation._eyes = Viewpoint(ALL_KNOWING, as_written=as_written)
        return observation

    @cached_property
    def fields(self) -> list[Seen]:
        """All that can change."""
        return list(seen_fields(self._position._runner.catalog, self._m, self._eyes))

    def of_copies(self, place: Seen, fields: Sequence[Field]) -> list[list[Any]]:
        """For each piece that is named in the place, in order, its values of these fields."""
        return values_of_copies(self._position._runner.catalog, self._m, self._eyes, place, fields)

    @cached_property
    def moves(self) -> list[Option]:
        """Empty unless the seat is being asked."""
        if self.seat is None or self.seat not in self.actors:
            return []
        return list(options_of(self._position, self.seat, self.fields))

    @cached_property
    def twins(self) -> dict[int, list[Twin | None]]:
        """For each action that may pick between twins, and each of its words: the very piece."""
        if self.seat is None or self.seat not in self.actors:
            return {}
        return twins_of(self._position, self.seat, self.fields)

    @cached_property
    def scores(self) -> list[Score]:
        return known_scores(self._position, self._guesses)

    @cached_property
    def computed(self) -> list[Seen]:
        """The fields that the layout works out."""
        return list(computed_fields(self._position, self._guesses, self._eyes))

    def events(self, since: int = 0) -> list[Told]:
        """The story, from the move with that number on."""
        past = self._past or latest_moment(self._position).lineage()
        return list(story_of(past, since, self._eyes.viewers))

    def values(self) -> dict[str, Any]:
        """Each field by its label. One of an item with copies has a list of the known ones'."""
        kinds = self.model.kinds
        return {
            each.label: each.values[0] if kinds[each.field.holder].first_piece == 1 else each.values
            for each in self.fields
        }

    def view(self) -> dict[str, Any]:
        """In the public shape of `State.view`."""
        return {
            "game": self.model.name,
            "seat": self.seat,
            "over": self.is_over,
            "actors": self.actors,
            "asking": self.asking,
            "prompt": self.prompt,
            "picked": self.picked,
            "time": self.time,
            "deadline": self.deadline,
            "lost": self.lost,
            "scores": self._position._scores() if self.is_over else None,
            "winners": self.winners,
            "fields": self.values(),
        }
