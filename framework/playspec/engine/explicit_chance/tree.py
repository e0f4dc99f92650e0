"""The part of a game's tree that has been visited.

Compiled rules cannot stop at chance. So a call is made again from its start for each outcome, with
all the outcomes so far, until it needs no more.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from playspec.engine.execution.position import Origin, Past, Position
from playspec.engine.explicit_chance.outcomes import Outcomes
from playspec.engine.observing.events import Narrator
from playspec.engine.observing.moments import Moment, frozen, paused
from playspec.engine.state import State
from playspec.errors import Fault, PluginError
from playspec.runtime import machine

_MEMORY = 200_000_000  # bytes, roughly, for the nodes that no state holds
_NODE_BYTES = 6_000  # besides its state

Call = Callable[[State], object]


class Pending(NamedTuple):
    """A call that waits for chance."""

    start: Moment | None
    call: Call
    given: tuple[int, ...]
    outcomes: Outcomes


@dataclass(eq=False, slots=True)
class Node:
    """While chance is pending, `moment` is the game as it stood before the first of it."""

    moment: Moment
    pending: Pending | None = None
    children: dict[int, Node] = field(default_factory=dict)  # by action
    way: tuple[Any, object] | None = None  # the parent's, and the step from there


class GameTree:
    """It remembers where each action led, so a second visit costs a lookup, with its past."""

    def __init__(self, origin: Origin) -> None:
        self.origin, self._runner = origin, origin.game._runner_for("checked")
        self._room = _MEMORY // (_NODE_BYTES + len(self._runner.new_state()))
        self._parents: list[Node] = []
        self.root = self.after(None, self._start)

    def child(self, node: Node, action: int) -> Node:
        """Raises IllegalMove for a move that is not legal. An outcome must be a possible one."""
        if pending := node.pending:
            child = self._decided(node, pending, pending.outcomes.actions.index(action))
        else:
            child = self.after(node.moment, lambda state: state.apply(action))
        if len(self._parents) >= self._room:
            parents, self._parents = self._parents, []
            for each in parents:
                each.children = {}
        node.children[action] = child
        self._parents.append(node)
        return child

    def after(self, start: Moment | None, call: Call, given: tuple[int, ...] = ()) -> Node:
        """Where a call leads: to its end, or to the first chance that is not given."""
        narrator, found = Narrator(self._runner), list[Node]()

        def hear(m: machine.Machine, event: int, a: int, b: int, c: int, d: int) -> int:
            if event == machine.UNDECIDED_CHANCE:
                outcomes = Outcomes.heard(self._runner.catalog, m, a, b, c, d)
                moment = Moment(start, paused(self._state_at(start), m.words), narrator.step)
                found.append(Node(moment, Pending(start, call, given, outcomes)))
            return 0 if found else narrator.hear(m, event, a, b, c, d)

        state = self._state_at(start)
        try:
            with self._runner.deciding(given, hear, hears_all=True):
                call(state)
        except (Fault, PluginError):
            if not found:  # or else it followed from an outcome that nobody chose
                raise
        if found:
            return found[0]
        narrator.end(state._machine())
        return Node(Moment(start, _settled(state, narrator, given), narrator.step))

    def _decided(self, node: Node, pending: Pending, outcome: int) -> Node:
        """Only the last outcome's run is narrated, or a long shuffle would be slow."""
        given, found = (*pending.given, outcome), list[Outcomes]()
        if len(given) > machine.MOST_OUTCOMES:
            raise Fault(f"Over {machine.MOST_OUTCOMES:,} things are left to chance at once.", None)

        def hear(m: machine.Machine, _: int, a: int, b: int, c: int, d: int) -> int:
            found.append(Outcomes.heard(self._runner.catalog, m, a, b, c, d))
            return 0

        with suppress(Fault, PluginError), self._runner.deciding(given, hear, hears_all=False):
            pending.call(self._state_at(pending.start))
        if found:
            return Node(node.moment, pending._replace(given=given, outcomes=found[0]))
        return self.after(pending.start, pending.call, given)

    def _start(self, state: State) -> None:
        self._runner.local.context.set_reflexes(self.origin.reflexes)
        state._run(state._data, machine.START, self.origin.seed or 0)

    def _state_at(self, moment: Moment | None) -> State:
        """It has no seed, since none would replay it."""
        state = State()
        if moment:
            state._take(moment.position)
        else:
            state._data, state._history, state._moment = self._runner.new_state(), None, None
        origin = moment.position._origin if moment else self.origin._replace(seed=None)
        state._origin, state._runner = origin, self._runner
        return state


def _settled(state: State, narrator: Narrator, outcomes: tuple[int, ...]) -> Position:
    """With the call that has just ended as the latest of its past, as it was really made."""
    position, origin, decision = frozen(state), state._origin, narrator.step.decision
    if origin.past or not decision:
        player = 0 if decision is None or decision.seat is None else decision.seat + 1
        action, time = narrator.action if player else None, decision.time if decision else 0
        past = Past(origin.past, action, player, time, outcomes)
        position._origin, position._history = origin._replace(past=past, resumed=b""), None
    return position
