"""States that report what each move brings about: for narration, logs, records and observers."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from playspec.engine.execution.runner import Runner
from playspec.engine.observing.events import Narrator, Step
from playspec.engine.state import Origin, State, calls_in
from playspec.hooks.registry import Plugin
from playspec.hooks.specifications import Move, Result
from playspec.runtime import machine


def begin(state: State, origin: Origin, runner: Runner) -> None:
    """Plays a new state up to its first decision."""
    state._data, state._history = runner.new_state(), None
    state._origin, state._runner = origin, runner
    runner.local.context.set_reflexes(origin.reflexes)
    state._run(state._data, machine.START, origin.seed or 0)


class WatchedState(State):
    """`step` is what the latest call did. Its clones are plain states, which nobody observes."""

    __slots__ = ("_narrator", "_observers")

    def __init__(
        self, origin: Origin, observers: Sequence[Plugin] = (), narrator: Narrator | None = None
    ) -> None:
        runner = origin.game._runner_for("checked")
        self._narrator, self._observers = narrator or Narrator(runner), observers
        self._data, self._history, self._runner = bytearray(), None, runner
        self._watch(partial(begin, self, origin, runner))

    @classmethod
    def continuing(cls, state: State, narrator: Narrator | None = None) -> WatchedState:
        """A watched copy of a state."""
        copy, runner = object.__new__(cls), state._origin.game._runner_for("checked")
        copy._data, copy._history, copy._origin = state._data.copy(), state._history, state._origin
        copy._runner, copy._narrator, copy._observers = runner, narrator or Narrator(runner), ()
        return copy

    @property
    def step(self) -> Step:
        return self._narrator.step

    def apply(
        self,
        action: int,
        seat: int | None = None,
        *,
        at: int | None = None,
        prompt: int | None = None,
    ) -> None:
        self._watch(partial(State.apply, self, action, seat, at=at, prompt=prompt))

    def timeout(self) -> None:
        self._watch(super().timeout)

    def ask_again(self) -> None:
        """After the state was changed from outside, so that the open question is met afresh."""
        self._watch(partial(self._run, self._data, machine.ASK_AGAIN))

    def _watch(self, change: Callable[[], None]) -> None:
        data, history = self._data.copy(), self._history
        with self._runner.heard_by(self._narrator.hear):
            self._narrator.begin()
            change()
        try:
            self._report()
        except BaseException:
            self._data, self._history = data, history
            raise

    def _report(self) -> None:
        name, seed, decision = self._origin.game.name, self._origin.seed or 0, self.step.decision
        for plugin in self._observers:
            if decision:
                m = self._machine()
                number = m.moves + m.timeouts
                move = Move(name, seed, number, decision.seat, decision.text, decision.time)
                plugin.call("playspec_move", move=move)
            if self.is_over:
                plugin.call("playspec_result", result=Result(name, seed, self.scores, self.winners))


def replayed(state: State) -> Iterator[WatchedState]:
    """Plays the state's game again, and gives it at the start and after each call."""
    calls = calls_in(state._history)
    yield (again := WatchedState(state._origin))
    for action, player, time in calls:
        if action is None:
            again.timeout()
        elif player:
            again.apply(action, player - 1, at=time)
        else:
            again.apply(action)
        yield again


def retrace(state: State) -> Iterator[Step]:
    return iter(()) if state._origin.seed is None else (each.step for each in replayed(state))
