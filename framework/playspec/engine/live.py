"""A game at a table: it keeps each move's events, and can go back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from playspec.engine.execution.catalog import seats_in
from playspec.engine.execution.position import Position
from playspec.engine.game import Game
from playspec.engine.observation import Decision, Observation
from playspec.engine.observing.events import Event
from playspec.engine.reflexes import Profile
from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState
from playspec.runtime import clock, machine


@dataclass(frozen=True)
class Turn:
    """One move or timeout that has been made."""

    decision: Decision
    revealed_information: bool  # whether anyone learned anything from it
    may_have_told: list[int]  # the seats that do not know a value or a piece that it read
    _before: Position
    _events: list[Event]


class LiveGame:
    """`state` holds every secret. It is for bots and records, and changes only through `play`."""

    def __init__(
        self, game: Game, seed: int | None, reflexes: Profile | Sequence[Profile] | None
    ) -> None:
        origin = game._origin(seed, reflexes)
        self.seed, self.reflexes = origin.seed or 0, origin.reflexes
        self.state = WatchedState(origin)
        self.turns: list[Turn] = []
        self._setup = self.state.step.events

    def start_observing(self) -> None:
        """The game's observers hear of the moves from here on, and not of those that led here."""
        self.state._observers = self.state._origin.game._observers

    def observe(self, seat: int | None) -> Observation:
        """As a person in this seat does."""
        past = [self._setup, *(each._events for each in self.turns)]
        return Observation(self.state, seat, keeps_count=False, past=past)

    def play(self, move: Decision) -> None:
        state, before = self.state, Position()._take(self.state)
        state._machine().unseen_by = 0
        if move.seat is None:
            state.timeout()
        else:
            state.apply(state.parse(move.text, move.seat), move.seat, at=move.time)
        made, events = state.step.decision or move, state.step.events
        told = seats_in(state._machine().unseen_by & state._machine().everyone)
        self.turns.append(Turn(made, _revealed_information(before, state), told, before, events))

    def state_after(self, moves: int) -> State:
        """A copy of the game as it stood after so many moves."""
        is_past = 0 <= moves < len(self.turns)
        return self.state.clone()._take(self.turns[moves]._before if is_past else self.state)

    def go_back_to(self, moves: int) -> None:
        self.state._take(self.turns[moves]._before)
        del self.turns[moves:]

    @property
    def is_against_the_clock(self) -> bool:
        """Whether the open question is a race, or has a deadline."""
        m = self.state._machine()
        is_race = bool(m.race) and m.race == m.question
        return not self.state.is_over and (is_race or m.deadline != machine.NEVER)

    def wake_time(self, seat: int) -> int | None:
        """When the seat's reflexes let it move against a clock, or None if it has no right move."""
        m = self.state._machine()
        wake = m.wake_tick[seat + 1]
        return max(clock.to_ms(wake), m.time) + m.paused if wake else None

    def options_depend_on_secrets(self, seat: int) -> bool:
        """Whether listing the seat's moves reads anything that somebody cannot see."""
        copy = self.state.clone()
        copy._machine().peeked = 0
        copy.legal_actions(seat)
        return bool(copy._machine().peeked)


def _revealed_information(before: Position, after: WatchedState) -> bool:
    old, new, model = before._machine(), after._machine(), after._runner.catalog.model
    if (
        old.words[machine.GAME_STREAM] != new.words[machine.GAME_STREAM]
        or old.picked & ~new.picked
        or any(event.about == "reveal" for event in after.step.events)
        or (after.is_over and any(field.visible != "everyone" for field in model.fields))
    ):
        return True
    viewers = after._runner.catalog.viewers
    if any(
        viewers(new, field, holder) & ~viewers(old, field, holder)
        for field in model.fields
        if field.is_secret_value
        for holder in model.kinds[field.holder].pieces
    ):
        return True
    for kind in (each for each in model.kinds.values() if each.is_secret):
        start = new.kind_seen[kind.number]
        seen = slice(start + kind.first_piece, start + len(kind.faces))
        if any(now & ~then for then, now in zip(old.small[seen], new.small[seen], strict=True)):
            return True
    return False
