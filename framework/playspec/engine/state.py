"""A game in progress."""

from __future__ import annotations

import sys
from typing import Any

from playspec.engine.execution.catalog import seats_in
from playspec.engine.execution.position import Position, prompt_number
from playspec.engine.information import information_at
from playspec.engine.integers import integer_or
from playspec.engine.naming import seat_name
from playspec.engine.observation import Observation
from playspec.engine.observing.moments import latest_moment
from playspec.engine.observing.refusals import why_not
from playspec.engine.pickling import flattened, restored
from playspec.engine.position_key import position_key
from playspec.engine.sampling.samples import become_sample
from playspec.errors import IllegalMove, UsageError, suggest
from playspec.runtime import machine

LATEST_TIME = 2**40

_APPLY, _FAULT = machine.APPLY, machine.FAULT
_PLAYER = 8 * machine.Machine.player + (7 if sys.byteorder == "big" else 0)


def checked_seed(seed: object) -> int:
    number = integer_or(seed, -1)
    if not 0 <= number < 2**63:
        raise UsageError(f"A seed is a whole number from 0 to 2**63 - 1, not {seed!r}.")
    return number


class State(Position):
    """One game in progress, with all of its secrets. Get one from `Game.start`.

    Seats count from 0. An action is an int that holds for this loaded game; its text is stable.
    A call that raises leaves the state as it was.
    """

    __slots__ = ()

    @property
    def is_over(self) -> bool:
        return not self._data[_PLAYER]

    @property
    def player(self) -> int | None:
        """The seat that moves next in headless play, or None once the game is over."""
        player = self._data[_PLAYER]
        return player - 1 if player else None

    @property
    def is_chance(self) -> bool:
        """Whether chance is to be decided next. That needs `start(explicit_chance=True)`."""
        return False

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """While `is_chance`, each action that `apply` takes, with its probability."""
        return []

    @property
    def actors(self) -> list[int]:
        """Every seat that may move now: several in a race or a secret choice."""
        return seats_in(self._machine().actors)

    @property
    def time(self) -> int:
        """The clock, in ms."""
        m = self._machine()
        return m.time + m.paused

    @property
    def deadline(self) -> int | None:
        """The last time at which a move is accepted, if there is one."""
        m = self._machine()
        return None if m.deadline == machine.NEVER else m.deadline + m.paused

    @property
    def scores(self) -> list[int]:
        """A number for each seat. Without score lines, a winner has 1 and the others 0."""
        return self._scores()

    @property
    def winners(self) -> list[int]:
        """The seats that won: none before the end, or after a draw."""
        return seats_in(self._machine().winners)

    def legal_actions(self, seat: int | None = None) -> list[int]:
        """The right moves of `player`; or, given a seat, all of its moves, mistakes included."""
        if seat is not None:
            return self._actions_of(seat, with_mistakes=True)
        runner = self._runner
        actions: list[int] = runner.legal(self._data, runner.local.buffer, 0, 0)
        if type(actions) is not list:
            raise runner.fault(self._origin.seed)
        return actions

    def apply(
        self,
        action: int,
        seat: int | None = None,
        *,
        at: int | None = None,
        prompt: int | None = None,
    ) -> None:
        """Makes a move, or raises `IllegalMove`.

        With neither `seat` nor `at`, `player` moves when its reflexes allow, so against a clock
        the move may come too late or turn into a mistake. Otherwise exactly this move is made, at
        that time. Pass the `prompt` of the view that the move answers to refuse a repeated one.
        """
        if seat is at is prompt is None:
            player, time = 0, -1
        else:
            player, time = self._admit(seat, at, prompt)
        runner = self._runner
        try:
            status = runner.change(self._data, runner.local.buffer, _APPLY, action, player, time)
        except (TypeError, OverflowError):
            runner.moves.describe(action)
            raise
        if status:
            if status == _FAULT:
                raise runner.fault(self._origin.seed)
            self._admit(seat, None, None)
            raise self._not_legal(self.describe(action), seat)
        self._history = self._history, action.__index__(), player, time

    def timeout(self) -> None:
        """Lets the deadline pass with no move."""
        self._refuse_if_over()
        if self.deadline is None:
            raise IllegalMove("no-deadline", "There is no deadline to let pass.")
        self._run(self._data, machine.TIME_OUT)
        self._history = self._history, None, 0, -1

    def describe(self, action: int) -> str:
        """The action as text, such as `drop elder b2`."""
        return self._runner.moves.describe(action)

    def parse(self, text: str, seat: int | None = None) -> int:
        """The legal action that this text names, for `player` or for the given seat."""
        player, _ = self._admit(seat, None, None)
        action = self._runner.moves.find(str(text), self.legal_actions(player - 1))
        if action is None:
            raise self._not_legal(str(text), seat)
        return action

    def clone(self) -> State:
        """An independent copy. It holds the same dice, so it foresees them: give bots a `seat`."""
        copy: State = self._runner.state_class()
        copy._data, copy._history, copy._moment = self._data.copy(), self._history, self._moment
        copy._origin, copy._runner = self._origin, self._runner
        return copy

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that this seat knows, as JSON-ready data. None gives what every seat knows."""
        seat = None if seat is None else self._player_at(seat) - 1
        return Observation(self, seat).view()

    def log(self, seat: int | None) -> list[str]:
        """What has happened so far, as this seat saw it."""
        seat = None if seat is None else self._player_at(seat) - 1
        latest_moment(self)  # so that this state keeps what the observation works out
        return [*map(str, Observation(self, seat).events())]

    def information_state(self, seat: int) -> str:
        """All that this seat has observed, in order: equal just if it cannot tell two games apart.

        It is a key, whose wording may change between releases.
        """
        return information_at(latest_moment(self), self._player_at(seat) - 1)

    def key(self) -> bytes:
        """Equal for equal positions, secrets included, however they came about."""
        return position_key(self._runner.catalog, self._machine())

    def sample(self, seat: int, seed: int) -> State:
        """A game that could have happened, as far as this seat can tell, dealt from `seed`.

        It depends on nothing else. Where none is found, it only looks the same to the seat.
        """
        sample = State.clone(self)
        become_sample(sample, self._player_at(seat) - 1, checked_seed(seed))
        return sample

    def seat(self, seat: int) -> Seat:
        """What a bot is given: this seat's side of the game, and nothing more."""
        return Seat(self, self._player_at(seat) - 1)

    def __repr__(self) -> str:
        status = "over" if self.is_over else f"seat {self.player} to move"
        return (
            f"<State of {self._runner.catalog.model.name}: {self._machine().moves} moves, {status}>"
        )

    def __reduce__(self) -> tuple[object, ...]:
        return restored, (self._origin.game, flattened(self))

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, _: object) -> State:
        return self.clone()

    @property
    def _seats(self) -> int:
        return self._runner.catalog.model.seats

    def _sample_for_a_bot(self, seat: int, seed: int) -> State:
        return self.sample(seat, seed)

    def _player_at(self, seat: object) -> int:
        number = integer_or(seat, -1)
        if not 0 <= number < self._seats:
            raise UsageError(f"Seats count from 0 to {self._seats - 1}, so there is no {seat!r}.")
        return number + 1

    def _actions_of(self, seat: int, *, with_mistakes: bool) -> list[int]:
        player = self._player_at(seat)
        if player != self._data[_PLAYER] and seat not in self.actors:
            return []
        return self._options(player, with_mistakes=with_mistakes)

    def _refuse_if_over(self) -> None:
        if self.is_over:
            raise IllegalMove("game-over", "The game is over.")

    def _admit(self, seat: int | None, at: int | None, prompt: int | None) -> tuple[int, int]:
        """The player and time of a live move, if it may be made at all."""
        player, m = self._data[_PLAYER] if seat is None else self._player_at(seat), self._machine()
        now, deadline = m.time + m.paused, self.deadline
        time = now if at is None else integer_or(at, LATEST_TIME)
        if time >= LATEST_TIME:
            raise UsageError(f"A time is a whole number of ms below 2**40, not {at!r}.")
        self._refuse_if_over()
        if time < now:
            message = f"Time cannot run backwards: it is {now} ms, and this move is at {at} ms."
            raise IllegalMove("time-backwards", message)
        if prompt is not None and prompt != prompt_number(m, player):
            message = f"This move is for prompt {prompt} of p{player}, which is not the open one."
            raise IllegalMove("stale", message)
        if not m.actors >> player & 1:
            asked = ", ".join(map(seat_name, self.actors))
            raise IllegalMove("out-of-turn", f"p{player} may not move now: it is up to {asked}.")
        if deadline is not None and time > deadline:
            raise IllegalMove("late", f"At {at} ms this move is late: it was due by {deadline} ms.")
        return player, time

    def _not_legal(self, text: str, seat: int | None) -> IllegalMove:
        seat = self._data[_PLAYER] - 1 if seat is None else seat
        hint = suggest(text, map(self.describe, self.legal_actions(seat)[:1000]))
        reason = why_not(self._origin.game._runner_for("checked"), self._data, seat + 1, text)
        message = f"'{text}' is not a legal move for {seat_name(seat)} now."
        return IllegalMove("not-legal", f"{message}\n{reason}" if reason else message + hint)


class Seat:
    """All that a bot is given. Nothing that it returns depends on what this seat cannot know."""

    __slots__ = ("_has_guessed", "_state", "index")

    def __init__(self, state: State, index: int) -> None:
        self._state, self._has_guessed = state, False
        self.index = index

    def view(self) -> dict[str, Any]:
        return self._state.view(self.index)

    def log(self) -> list[str]:
        return self._state.log(self.index)

    def legal_actions(self) -> list[int]:
        """The right moves, or mistakes if there are no others. Empty if it is not being asked."""
        return self._state._actions_of(self.index, with_mistakes=False)

    def describe(self, action: int) -> str:
        return self._state.describe(action)

    def sample(self, seed: int) -> State:
        """A full state that fits all that this seat has observed, to search in."""
        sample = self._state._sample_for_a_bot(self.index, seed)
        self._has_guessed |= sample._runner.catalog.model.has_secrets and not sample._origin.past
        return sample
