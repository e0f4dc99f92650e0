"""One game being played by people and bots."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from playspec.bots.registry import make_bot
from playspec.compiler.program import machine
from playspec.engine.game import Game
from playspec.engine.narration import Decision, Event
from playspec.engine.records import Record, save_record
from playspec.engine.reflexes import Profile
from playspec.engine.state import History, State
from playspec.engine.watching import WatchedState
from playspec.errors import IllegalMove, PlayspecError, UsageError
from playspec.table.hints import Hints


class Line(TypedDict):
    """A line of a log."""

    move: int  # how many moves had been made, with this one; 0 for the setup
    about: str  # move, timeout, mistake, roll, log, reveal or lose
    time: int
    text: str


@dataclass(frozen=True)
class _Turn:
    """A move, and the state before it."""

    data: bytearray
    history: History
    decision: Decision
    events: list[Event]
    is_forced: bool
    has_taught: bool


class Sitting:
    """Seats count from 0, and times are in ms on the game's clock. It is for one thread at a time.

    `bots` has for each seat a bot's name, or None for a person; the default is all people. Bots
    never move by themselves: see `due` and `thinker`. A call that raises changes nothing.

    `moves` are made first, as far as they apply, so a sitting is rebuilt, on the same rules or on
    changed ones, from its `seed` and `moves`. `dropped` then has those that were not made, and
    `why_dropped` the reason. With `has_onlookers`, people without a seat are watching.
    """

    def __init__(
        self,
        game: Game,
        seed: int | None = None,
        bots: Sequence[str | None] | None = None,
        reflexes: Profile | Sequence[Profile] | None = None,
        moves: Iterable[Decision] = (),
        *,
        has_onlookers: bool = False,
    ) -> None:
        origin = game._origin(seed, reflexes)
        self.game, self.seed, self.has_onlookers = game, origin.seed or 0, has_onlookers
        self.bots = list(bots or [None] * game.players)
        if len(self.bots) != game.players:
            raise UsageError(f"This game has {game.players} seats, not {len(self.bots)}.")
        self.people = [seat for seat, name in enumerate(self.bots) if name is None]
        self._minds = {
            seat: make_bot(name, self.seed, game._blueprint.available)
            for seat, name in enumerate(self.bots)
            if name is not None
        }
        self._passes = {"pass", *Hints(game._blueprint).layout.texts("passes")}
        self.state = WatchedState(origin)  # it holds every secret; change it only through `move`
        self.version = 0  # grows with each change, also with an undo
        self._setup = self.state.step.events
        self._turns: list[_Turn] = []
        self.dropped: list[Decision] = []
        self.why_dropped = ""
        self._catch_up(list(moves))
        self.state._observers = game._observers
        self._make_forced_passes()

    @classmethod
    def resume(
        cls,
        record: Record,
        bots: Sequence[str | None] | None = None,
        reflexes: Profile | Sequence[Profile] | None = None,
    ) -> Sitting:
        """Goes on from the end of a record, once that has been verified."""
        steps = (state.step.decision for state in record.replay(observed=False))
        return cls(record.game, record.seed, bots, reflexes, [each for each in steps if each])

    def save(self, path: Path) -> None:
        """Writes a record, which tells every secret."""
        save_record(self.state, path)

    @property
    def moves(self) -> list[Decision]:
        """Each move's seat, text and time, forced passes included. A timeout has no seat."""
        return [turn.decision for turn in self._turns]

    def state_after(self, moves: int) -> State:
        """A copy of the game as it stood after so many moves, for stepping through it."""
        state = self.state.clone()
        if 0 <= moves < len(self._turns):
            state._data, state._history = self._turns[moves].data.copy(), self._turns[moves].history
        return state

    def log(self, seat: int | None, since: int = 0) -> list[Line]:
        """What this seat saw, or with None what all saw, from the move numbered `since` on."""
        viewers = self.state._machine().everyone if seat is None else 1 << seat + 1
        steps = [self._setup, *(turn.events for turn in self._turns)]
        return [
            Line(move=number, about=event.about, time=event.time, text=event.text(viewers))
            for number, events in enumerate(steps[since:], since)
            for event in events
            if event.is_for_players
        ]

    def move(self, seat: int, text: str, at: int | None = None, prompt: int | None = None) -> None:
        """Makes a move and then any forced passes, or raises an IllegalMove or a Fault.

        `at` defaults to the clock's time. `prompt` is that of the scene which the move answers.
        """
        self.state._admit(seat, at, prompt)
        self._play(Decision(seat, text, self.state.time if at is None else at))

    def timeout(self) -> None:
        """Lets `state.deadline` pass."""
        self._play(Decision(None, "timeout", self.state.time))

    def due(self, seat: int) -> int | None:
        """When this seat's reflexes let it move, or None if it has nothing to do.

        With no clock running that is now. It may be after `state.deadline`, which then comes
        first. It tells whether the seat has a right move, so show it to nobody.
        """
        m = self.state._machine()
        if seat not in self.state.actors:
            return None
        if not self.is_against_the_clock:
            return self.state.time
        wake = m.wake[seat + 1]
        return max(wake >> 10, m.time) + m.paused if wake else None

    @property
    def is_against_the_clock(self) -> bool:
        """Whether the open question is a race, or has a deadline."""
        m = self.state._machine()
        is_race = bool(m.race) and m.race == m.question
        return not self.state.is_over and (is_race or m.deadline != machine.NEVER)

    def thinker(self, seat: int) -> Callable[[], str]:
        """A function that gives the move of this seat's bot, with the slips of its reflexes.

        It works on a copy, so it may run on another thread while the sitting goes on.
        """
        state, mind, slip = self.state.clone(), self._minds[seat], self.slipper(seat)
        return lambda: slip(state.describe(mind.choose(state.seat(seat))))

    def slipper(self, seat: int) -> Callable[[str], str]:
        """A function that may turn a bot's move into a mistake, as its reflexes have it."""
        state, luck = self.state.clone(), random.Random(f"{self.seed} {seat} {len(self._turns)}")
        rate = state._origin.reflexes[seat].mistakes if self.is_against_the_clock else 0

        def slip(text: str) -> str:
            if luck.random() >= rate:
                return text
            wrong = set(state.legal_actions(seat)) - set(state.seat(seat).legal_actions())
            slips = [
                t for t in map(state.describe, sorted(wrong)) if t.split()[0] == text.split()[0]
            ]
            return luck.choice(slips or [text])

        return slip

    def undoable(self, seat: int) -> int:
        """How many moves `undo` would take back for this seat; 0 if it would refuse."""
        for count, turn in enumerate(reversed(self._turns), 1):
            if turn.has_taught:
                break
            if turn.decision.seat == seat and not turn.is_forced:
                return count
        return 0

    def undo(self, seat: int) -> list[Decision]:
        """Takes back the seat's last move and all since, exactly, and gives those moves.

        If anyone has learned anything from those moves, by a draw, a reveal, a roll or a secret
        choice, it raises an IllegalMove with the code `no-undo`. The caller asks for consent.
        """
        if not (count := self.undoable(seat)):
            if any(turn.decision.seat == seat and not turn.is_forced for turn in self._turns):
                reason = "That move stands: something has been drawn, shown or rolled since."
                raise IllegalMove("no-undo", reason)
            raise IllegalMove("no-undo", f"p{seat + 1} has made no move to take back.")
        undone = self.moves[-count:]
        self.go_back_to(len(self._turns) - count)
        return undone

    def go_back_to(self, moves: int) -> None:
        if moves < len(self._turns):
            turn = self._turns[moves]
            self.state._data, self.state._history = turn.data, turn.history
            del self._turns[moves:]
            self.version += 1

    def _catch_up(self, moves: list[Decision]) -> None:
        for number, move in enumerate(moves):
            try:
                self._make(move)
            except PlayspecError as error:
                self.dropped, self.why_dropped = moves[number:], str(error)
                return

    def _play(self, move: Decision) -> None:
        before = len(self._turns)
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
            state.apply(state.parse(move.text, move.seat), move.seat, move.time)
        decision, events = state.step.decision or move, state.step.events
        has_taught = _has_taught(before, state, events)
        self._turns.append(
            _Turn(before._data, before._history, decision, events, is_forced, has_taught)
        )
        self.version += 1

    def _make_forced_passes(self) -> None:
        while passes := [(s, text) for s in self.people if (text := self._forced_pass(s))]:
            self._make(Decision(*passes[0], self.state.time))

    def _forced_pass(self, seat: int | None) -> str | None:
        """A person's only move, if it is a pass and its haste would tell nobody a secret."""
        state = self.state
        if seat not in self.people or seat not in state.actors or self.is_against_the_clock:
            return None
        state._machine().peeked = 0
        actions = state.legal_actions(seat)
        if len(actions) != 1 or (text := state.describe(actions[0])) not in self._passes:
            return None
        # The engine asks for a lone `pass` only when skipping the question would tell.
        would_tell = text == "pass" or state._machine().peeked
        return None if would_tell and (len(self.people) > 1 or self.has_onlookers) else text


def _has_taught(before: State, after: State, events: list[Event]) -> bool:
    old, new, description = before._machine(), after._machine(), after._runner.catalog.description
    if (
        old.words[machine.GAME_STREAM] != new.words[machine.GAME_STREAM]
        or old.picked & ~new.picked
        or any(event.about == "reveal" for event in events)
        or (after.is_over and any(field.visible != "everyone" for field in description.fields))
    ):
        return True
    for kind in (each for each in description.kinds if each.is_secret):
        start = new.kind_seen[kind.number]
        seen = slice(start + kind.first_piece, start + len(kind.faces))
        if any(now & ~then for then, now in zip(old.small[seen], new.small[seen], strict=True)):
            return True
    return False
