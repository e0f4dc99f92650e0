"""One game being played at a table: its moves, each seat's log, forced passes and undo."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from playspec.engine import live
from playspec.engine.game import Game
from playspec.engine.inside import (
    Snapshot,
    blueprint_of,
    machine_of,
    new_origin,
    restore,
    snapshot,
)
from playspec.engine.observing.events import Decision, Event
from playspec.engine.records import Record
from playspec.engine.reflexes import Profile
from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState
from playspec.errors import IllegalMove, PlayspecError
from playspec.table.hints import Hints


class Line(TypedDict):
    """A line of a log."""

    move: int  # how many moves had been made, with this one; 0 for the setup
    about: str  # move, timeout, mistake, roll, log, reveal or lose
    time: int
    text: str


@dataclass(frozen=True)
class _Made:
    before: Snapshot
    decision: Decision
    events: list[Event]
    is_forced: bool
    has_taught: bool


class Sitting:
    """Seats count from 0, and times are in ms on the game's clock. It is for one thread at a time.

    `people` are the seats that people have; the default is all. The caller moves for the bots,
    with `due` and `with_slips`. A call that raises leaves the game as it was.

    `moves` are made first, as far as they apply, so a sitting is rebuilt, on the same rules or on
    changed ones, from its `seed` and `moves`. `dropped` then has those that were not made, and
    `why_dropped` the reason.
    """

    def __init__(
        self,
        game: Game,
        seed: int | None = None,
        people: Iterable[int] | None = None,
        reflexes: Profile | Sequence[Profile] | None = None,
        moves: Iterable[Decision] = (),
        *,
        has_spectators: bool = False,
    ) -> None:
        origin = new_origin(game, seed, reflexes)
        self.game, self.seed, self.has_spectators = game, origin.seed or 0, has_spectators
        self.people = list(range(game.players) if people is None else people)
        self.state = WatchedState(origin)  # it holds every secret; change it only through `move`
        self.version = 0  # grows with each change, also with an undo
        self.dropped: list[Decision] = []
        self.why_dropped = ""
        self._reflexes, self._setup = origin.reflexes, self.state.step.events
        self._passes = {"pass", *Hints(blueprint_of(game)).layout.texts("passes")}
        self._made: list[_Made] = []
        self._catch_up(list(moves))
        live.start_observing(self.state)
        self._make_forced_passes()

    @classmethod
    def resume(
        cls,
        record: Record,
        people: Iterable[int] | None = None,
        reflexes: Profile | Sequence[Profile] | None = None,
    ) -> Sitting:
        """Goes on from the end of a record, once that has been verified."""
        steps = (state.step.decision for state in record.replay(observed=False))
        return cls(record.game, record.seed, people, reflexes, [each for each in steps if each])

    @property
    def moves(self) -> list[Decision]:
        """Each move's seat, text and time, forced passes included. A timeout has no seat."""
        return [made.decision for made in self._made]

    @property
    def move_count(self) -> int:
        return len(self._made)

    def state_after(self, moves: int) -> State:
        """A copy of the game as it stood after so many moves, for stepping through it."""
        state = self.state.clone()
        if 0 <= moves < len(self._made):
            restore(state, self._made[moves].before)
        return state

    def log(self, seat: int | None, since: int = 0) -> list[Line]:
        """What this seat saw, or with None what all saw, from the move numbered `since` on."""
        viewers = machine_of(self.state).everyone if seat is None else 1 << seat + 1
        steps = [self._setup, *(made.events for made in self._made)]
        return [
            Line(move=number, about=event.about, time=event.time, text=event.text(viewers))
            for number, events in enumerate(steps[since:], since)
            for event in events
            if event.is_for_players
        ]

    def move(self, seat: int, text: str, at: int | None = None) -> None:
        """Makes a move and then any forced passes, or raises an IllegalMove or a Fault.

        `at` defaults to the clock's time.
        """
        self._play(Decision(seat, text, self.state.time if at is None else at))

    def timeout(self) -> None:
        """Lets `state.deadline` pass."""
        self._play(Decision(None, "timeout", self.state.time))

    @property
    def is_against_the_clock(self) -> bool:
        return live.is_against_the_clock(self.state)

    def due(self, seat: int) -> int | None:
        """When this seat's reflexes let it move, or None if it has nothing to do.

        With no clock running that is now. It may be after `state.deadline`, which then comes
        first. It tells whether the seat has a right move, so show it to nobody.
        """
        if seat not in self.state.actors:
            return None
        return live.wake_time(self.state, seat) if self.is_against_the_clock else self.state.time

    def with_slips(self, seat: int, text: str) -> str:
        """A bot's move or, as often as its reflexes have it, a mistake in the same action."""
        state, luck = self.state, random.Random(f"{self.seed} {seat} {len(self._made)}")
        if not self.is_against_the_clock or luck.random() >= self._reflexes[seat].mistakes:
            return text
        wrong = set(state.legal_actions(seat)) - set(state.seat(seat).legal_actions())
        slips = [t for t in map(state.describe, sorted(wrong)) if t.split()[0] == text.split()[0]]
        return luck.choice(slips or [text])

    def undoable(self, seat: int) -> int:
        """How many moves `undo` would take back for this seat; 0 if it would refuse."""
        for count, made in enumerate(reversed(self._made), 1):
            if made.has_taught:
                break
            if made.decision.seat == seat and not made.is_forced:
                return count
        return 0

    def check_undo(self, seat: int) -> None:
        """Refuses if anyone has learned anything since: by a draw, a reveal, a roll or a choice."""
        if self.undoable(seat):
            return
        if any(made.decision.seat == seat and not made.is_forced for made in self._made):
            reason = "That move stands: something has been drawn, shown or rolled since."
            raise IllegalMove("no-undo", reason)
        raise IllegalMove("no-undo", f"p{seat + 1} has made no move to take back.")

    def undo(self, seat: int) -> None:
        """Takes back the seat's last move and all since, exactly. The caller asks for consent."""
        self.check_undo(seat)
        self.go_back_to(len(self._made) - self.undoable(seat))

    def go_back_to(self, moves: int) -> None:
        if moves < len(self._made):
            restore(self.state, self._made[moves].before)
            del self._made[moves:]
            self.version += 1

    def _catch_up(self, moves: list[Decision]) -> None:
        for number, move in enumerate(moves):
            try:
                self._make(move)
            except PlayspecError as error:
                self.dropped, self.why_dropped = moves[number:], str(error)
                return

    def _play(self, move: Decision) -> None:
        before = len(self._made)
        try:
            self._make(move)
            self._make_forced_passes()
        except BaseException:
            self.go_back_to(before)
            raise

    def _make(self, move: Decision) -> None:
        state, before = self.state, self.state.clone()
        is_forced = move.text in self._passes and self._forced_pass(move.seat) == move.text
        if move.seat is None:
            state.timeout()
        else:
            state.apply(state.parse(move.text, move.seat), move.seat, at=move.time)
        decision, events = state.step.decision or move, state.step.events
        has_taught = live.has_taught(before, state)
        self._made.append(_Made(snapshot(before), decision, events, is_forced, has_taught))
        self.version += 1

    def _make_forced_passes(self) -> None:
        while passes := [(s, text) for s in self.people if (text := self._forced_pass(s))]:
            self._make(Decision(*passes[0], self.state.time))

    def _forced_pass(self, seat: int | None) -> str | None:
        """A person's only move, if it is a pass and its haste would tell nobody a secret."""
        state = self.state
        if seat not in self.people or seat not in state.actors or self.is_against_the_clock:
            return None
        actions = state.legal_actions(seat)
        if len(actions) != 1 or (text := state.describe(actions[0])) not in self._passes:
            return None
        # The engine asks for a lone `pass` only when skipping the question would tell.
        would_tell = text == "pass" or live.options_depend_on_secrets(state, seat)
        return None if would_tell and (len(self.people) > 1 or self.has_spectators) else text
