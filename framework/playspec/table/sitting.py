"""One game being played at a table: its moves, each seat's log, forced passes and undo."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from typing import TypedDict, cast

from playspec.engine.game import Game, model_of
from playspec.engine.live import LiveGame, Preview
from playspec.engine.naming import seat_name
from playspec.engine.observation import Decision, Observation
from playspec.engine.records import Record
from playspec.engine.reflexes import Profile
from playspec.engine.state import State
from playspec.errors import IllegalMove, PlayspecError
from playspec.model.series import Series


class Line(TypedDict):
    """A line of a log."""

    move: int  # how many moves had been made, with this one; 0 for the setup
    about: str  # move, timeout, mistake, roll, log, reveal, draw, lose, change or round
    time: int
    text: str
    cause: str  # the phase, trigger or piece, unless it is the move itself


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
        series: Series | None = None,
    ) -> None:
        self._live = live = LiveGame(game, seed, reflexes, series)
        self.series = series  # as it stood before this game
        self.game, self.seed, self.has_spectators = game, live.seed, has_spectators
        self.people = list(range(game.players) if people is None else people)
        self.state = live.state  # it holds every secret; change it only through `move`
        self.version = 0  # grows with each change, also with an undo
        self.dropped: list[Decision] = []
        self.why_dropped = ""
        self._passes = {"pass", *model_of(game).layout.passes}
        self._forced: list[bool] = []  # for each move
        self._catch_up(list(moves))
        live.start_observing()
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
        moves = [each for each in steps if each]
        return cls(record.game, record.seed, people, reflexes, moves, series=record.series)

    @property
    def moves(self) -> list[Decision]:
        """Each move's seat, text and time, forced passes included. A timeout has no seat."""
        return [turn.decision for turn in self._live.turns]

    @property
    def move_count(self) -> int:
        return len(self._live.turns)

    def state_after(self, moves: int) -> State:
        """A copy of the game as it stood after so many moves, for stepping through it."""
        return self._live.state_after(moves)

    def observe(self, seat: int | None) -> Observation:
        return self._live.observe(seat)

    def log(self, seat: int | None, since: int = 0) -> list[Line]:
        """What this seat saw, or with None what all saw, from the move numbered `since` on.

        The opening deal is left out, as it lies on the table.
        """
        events = self.observe(seat).events(since)
        return [cast(Line, each._asdict()) for each in events if each.move or each.about != "draw"]

    def glimpse(self, seat: int | None, move: int) -> State | None:
        """The table as it was for a moment in that move, such as with a whole trick on it."""
        return self._live.glimpse(move, seat)

    def previews(self, seat: int, texts: Sequence[str]) -> dict[str, Preview]:
        """What each of these would do, of those that are legal. A race leaves no time for that."""
        if seat not in self.state.actors or self.is_against_the_clock:
            return {}
        wanted, actions = set(texts), self.state.legal_actions(seat)
        legal = {text: each for each in actions if (text := self.state.describe(each)) in wanted}
        return dict(zip(legal, self._live.previews(seat, [*legal.values()]), strict=True))

    def move(self, seat: int, text: str, at: int | None = None) -> None:
        """Makes a move and then any forced passes, or raises an IllegalMove or a Fault.

        `at` defaults to the clock's time.
        """
        self._play(Decision(seat, text, self.state.time if at is None else at))

    def was_beaten_to(self, seat: int, text: str, seen: int) -> bool:
        """Whether the move was right after `seen` moves, and another seat's has made it wrong."""

        def is_right(state: State) -> bool:
            actions = state.seat(seat).legal_actions() if seat in state.actors else []
            return text in map(state.describe, actions)

        movers = {move.seat for move in self.moves[seen:]}
        is_overtaken = bool(movers - {None}) and seat not in movers
        return is_overtaken and is_right(self.state_after(seen)) and not is_right(self.state)

    def timeout(self) -> None:
        """Lets `state.deadline` pass."""
        self._play(Decision(None, "timeout", self.state.time))

    @property
    def is_against_the_clock(self) -> bool:
        return self._live.is_against_the_clock

    def due(self, seat: int) -> int | None:
        """When this seat's reflexes let it move, or None if it has nothing to do.

        With no clock running that is now. It may be after `state.deadline`, which then comes
        first. It tells whether the seat has a right move, so show it to nobody.
        """
        if seat not in self.state.actors:
            return None
        return self._live.wake_time(seat) if self.is_against_the_clock else self.state.time

    def with_slips(self, seat: int, text: str) -> str:
        """A bot's move or, as often as its reflexes have it, a mistake in the same action."""
        state, luck = self.state, random.Random(f"{self.seed} {seat} {self.move_count}")
        if not self.is_against_the_clock or luck.random() >= self._live.reflexes[seat].mistakes:
            return text
        wrong = set(state.legal_actions(seat)) - set(state.seat(seat).legal_actions())
        slips = [t for t in map(state.describe, sorted(wrong)) if t.split()[0] == text.split()[0]]
        return luck.choice(slips or [text])

    def undoable(self, seat: int) -> int:
        """How many moves `undo` would take back for this seat; 0 if it would refuse."""
        turns = zip(reversed(self._live.turns), reversed(self._forced), strict=True)
        for count, (turn, is_forced) in enumerate(turns, 1):
            if turn.revealed_information or seat in turn.may_have_told:
                break
            if turn.decision.seat == seat and not is_forced:
                return count
        return 0

    def check_undo(self, seat: int) -> None:
        """Refuses if anyone has learned anything since: by a draw, a reveal, a roll or a choice.

        Also if the rules have looked at what is kept from this seat, as a shot or a guess does.
        """
        if self.undoable(seat):
            return
        if any(
            move.seat == seat and not was
            for move, was in zip(self.moves, self._forced, strict=True)
        ):
            reason = "That move stands: something has been drawn, shown or rolled since."
            raise IllegalMove("no-undo", reason)
        raise IllegalMove("no-undo", f"{seat_name(seat)} has made no move to take back.")

    def undo(self, seat: int) -> None:
        """Takes back the seat's last move and all since, exactly. The caller asks for consent."""
        self.check_undo(seat)
        self.go_back_to(self.move_count - self.undoable(seat))

    def go_back_to(self, moves: int) -> None:
        if moves < self.move_count:
            self._live.go_back_to(moves)
            del self._forced[moves:]
            self.version += 1

    def _catch_up(self, moves: list[Decision]) -> None:
        for number, move in enumerate(moves):
            try:
                self._make(move)
            except PlayspecError as error:
                self.dropped, self.why_dropped = moves[number:], str(error)
                return

    def _play(self, move: Decision) -> None:
        before = self.move_count
        try:
            self._make(move)
            self._make_forced_passes()
        except BaseException:
            self.go_back_to(before)
            raise

    def _make(self, move: Decision) -> None:
        is_forced = move.text in self._passes and self._forced_pass(move.seat) == move.text
        self._live.play(move)
        self._forced.append(is_forced)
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
        would_tell = text == "pass" or self._live.options_depend_on_secrets(seat)
        return None if would_tell and (len(self.people) > 1 or self.has_spectators) else text
