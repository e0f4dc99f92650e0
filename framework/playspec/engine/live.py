"""A game at a table: it keeps each move's events, and can go back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from playspec.engine.execution.catalog import seats_in
from playspec.engine.execution.position import Position
from playspec.engine.game import Game
from playspec.engine.observation import Decision, Observation
from playspec.engine.observing.moments import Moment, frozen
from playspec.engine.reflexes import Profile
from playspec.engine.state import State
from playspec.engine.story.previews import Preview, previews_of
from playspec.engine.story.telling import Teller
from playspec.engine.watched_state import WatchedState
from playspec.model.series import Series
from playspec.runtime import clock, machine

__all__ = ["LiveGame", "Preview"]


@dataclass(frozen=True)
class Turn:
    """One move or timeout that has been made."""

    decision: Decision
    revealed_information: bool  # whether anyone learned anything from it
    may_have_told: list[int]  # the seats that do not know a value or a piece that it read


class LiveGame:
    """`state` holds every secret. It is for bots and records, and changes only through `play`."""

    def __init__(
        self,
        game: Game,
        seed: int | None,
        reflexes: Profile | Sequence[Profile] | None,
        series: Series | None = None,
    ) -> None:
        origin = game._origin(seed, reflexes, series)
        self.seed, self.reflexes = origin.seed or 0, origin.reflexes
        self.state = WatchedState(origin)
        self.turns: list[Turn] = []
        self._past = [Moment(None, frozen(self.state), self.state.step)]

    def start_observing(self) -> None:
        """The game's observers hear of the moves from here on, and not of those that led here."""
        self.state._observers = self.state._origin.game._observers

    def observe(self, seat: int | None) -> Observation:
        """As a person in this seat does."""
        return Observation(self.state, seat, keeps_count=False, past=self._past.copy())

    def play(self, move: Decision) -> None:
        state, before = self.state, self._past[-1].position
        state._machine().unseen_by = 0
        if move.seat is None:
            state.timeout()
        else:
            state.apply(state.parse(move.text, move.seat), move.seat, at=move.time)
        told = seats_in(state._machine().unseen_by & state._machine().everyone)
        self.turns.append(
            Turn(state.step.decision or move, _revealed_information(before, state), told)
        )
        self._past.append(Moment(self._past[-1], frozen(state), state.step))

    def state_after(self, moves: int) -> State:
        """A copy of the game as it stood after so many moves."""
        is_past = 0 <= moves < len(self.turns)
        return self.state.clone()._take(self._past[moves].position if is_past else self.state)

    def glimpse(self, move: int, seat: int | None) -> State | None:
        """A position within that move which is worth a look, and can only be observed."""
        moment, viewers = self._past[move], self.state._machine().everyone
        teller = Teller(None, moment.step, moment.position, viewers if seat is None else 2 << seat)
        position = teller.glimpse()
        return None if position is None else self.state.clone()._take(position)

    def previews(self, seat: int, actions: Sequence[int]) -> Iterator[Preview]:
        return previews_of(frozen(self.state), seat, actions)

    def go_back_to(self, moves: int) -> None:
        self.state._take(self._past[moves].position)
        del self.turns[moves:], self._past[moves + 1 :]

    @property
    def is_against_the_clock(self) -> bool:
        """Whether the open question is a race, or has a deadline other than a turn timer's."""
        m = self.state._machine()
        if self.state._runner.catalog.model.has_turn_timer:
            return False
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
