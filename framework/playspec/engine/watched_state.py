"""States that report what each move brings about: for narration, logs, records and observers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from playspec.engine.execution.position import Origin
from playspec.engine.observing.events import Narrator, Step
from playspec.engine.state import State
from playspec.hooks.registry import Plugin
from playspec.hooks.specifications import Move, Result
from playspec.runtime import machine


class WatchedState(State):
    """`step` is what the latest call did. Its clones are plain states, which nobody observes."""

    __slots__ = ("_narrator", "_observers")

    def __init__(
        self, origin: Origin, observers: Sequence[Plugin] = (), narrator: Narrator | None = None
    ) -> None:
        runner = origin.game._runner_for("checked")
        self._narrator, self._observers = narrator or Narrator(runner), observers
        self._data, self._history, self._runner = bytearray(), None, runner
        self._watch(partial(self._begin, origin, runner))

    @classmethod
    def continuing(cls, state: State, narrator: Narrator | None = None) -> WatchedState:
        """A watched copy of a state."""
        copy, runner = object.__new__(cls), state._origin.game._runner_for("checked")
        copy._take(state)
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

    def _watch(self, change: Callable[[], object]) -> None:
        data, history = self._data.copy(), self._history
        with self._runner.heard_by(self._narrator.hear):
            self._narrator.begin()
            change()
        self._narrator.end(self._machine())
        try:
            self._report()
        except BaseException:
            self._data, self._history = data, history
            raise

    def _report(self) -> None:
        name, seed = self._runner.catalog.model.name, self._origin.seed or 0
        for plugin in self._observers:
            if decision := self.step.decision:
                m = self._machine()
                number = m.moves + m.timeouts
                move = Move(name, seed, number, decision.seat, decision.text, decision.time)
                plugin.call("playspec_move", move=move)
            if self.is_over:
                plugin.call("playspec_result", result=Result(name, seed, self.scores, self.winners))
