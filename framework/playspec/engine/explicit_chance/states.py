"""A state whose chance the caller decides."""

from __future__ import annotations

from typing import Any, Self

from playspec.engine.execution.position import Origin
from playspec.engine.explicit_chance.outcomes import Outcomes
from playspec.engine.explicit_chance.tree import GameTree, Node
from playspec.engine.integers import integer_or
from playspec.engine.observing.moments import latest_moment
from playspec.engine.reflexes import Reflex
from playspec.engine.state import State
from playspec.errors import IllegalMove, UsageError, suggest


class ExplicitState(State):
    """While `is_chance`, no seat moves, and the legal actions are the outcomes."""

    __slots__ = ("_node", "_tree")

    def __init__(self, tree: GameTree, node: Node | None = None) -> None:
        self._tree = tree
        self._go_to(node or tree.root)

    @classmethod
    def going_on_from(cls, tree: GameTree, state: State) -> ExplicitState:
        return cls(tree, Node(latest_moment(state), way=(None, state)))

    @property
    def is_chance(self) -> bool:
        return self._node.pending is not None

    @property
    def player(self) -> int | None:
        return None if self._node.pending else super().player

    def chance_outcomes(self) -> list[tuple[int, float]]:
        actions = self.legal_actions() if self._node.pending else []
        return [(action, 1 / len(actions)) for action in actions]

    def legal_actions(self, seat: int | None = None) -> list[int]:
        if (pending := self._node.pending) and seat is None:
            return sorted(pending.outcomes.actions)
        return super().legal_actions(seat)

    def apply(
        self,
        action: int,
        seat: int | None = None,
        *,
        at: int | None = None,
        prompt: int | None = None,
    ) -> None:
        node, is_plain = self._node, seat is at is prompt is None
        if is_plain and type(action) is int and (child := node.children.get(action)):
            return self._go_to(child)
        if not is_plain:
            self._refuse_if_chance()
            child = self._tree.after(
                node.moment, lambda s: s.apply(action, seat, at=at, prompt=prompt)
            )
            return self._take_step(child, (action, seat, at))
        self.describe(action)  # refuses what is no action
        self._take_step(self._tree.child(node, number := action.__index__()), (number, None, None))

    def timeout(self) -> None:
        self._refuse_if_chance()
        self._take_step(self._tree.after(self._node.moment, State.timeout), None)

    def describe(self, action: int) -> str:
        if pending := self._node.pending:
            return pending.outcomes.describe(_possible(pending.outcomes, action))
        return super().describe(action)

    def parse(self, text: str, seat: int | None = None) -> int:
        if not self._node.pending or seat is not None:
            self._refuse_if_chance()
            return super().parse(text, seat)
        actions = {self.describe(action): action for action in self.legal_actions()}
        if text not in actions:
            hint = suggest(str(text), actions)
            raise IllegalMove("not-legal", f"'{text}' is not a possible outcome now.{hint}")
        return actions[text]

    def clone(self) -> Self:
        return type(self)(self._tree, self._node)

    def sample(self, seat: int, seed: int) -> State:
        return self.going_on_from(self._tree, self._sample_for_a_bot(seat, seed))

    def key(self) -> bytes:
        """While chance is pending, it goes by the position before, the move and the outcomes."""
        if not (pending := self._node.pending):
            return super().key()
        before = State()._take(pending.start.position).key() if pending.start else b""
        return before + repr(self._steps()[-len(pending.given) - 1 :]).encode()

    def __reduce__(self) -> tuple[object, ...]:
        origin = self._tree.origin
        return _replayed, (origin.game, origin.seed, origin.reflexes, self._steps())

    def _steps(self) -> list[Any]:
        """From the tree's root, unless the first is a state to go on from."""
        steps, way = [], self._node.way
        while way:
            way, step = way
            steps.append(step)
        return steps[::-1]

    def _take_step(self, node: Node, step: object) -> None:
        node.way = self._node.way, step
        self._go_to(node)

    def __repr__(self) -> str:
        if self._node.pending:
            return f"<State of {self._runner.catalog.model.name}: chance to be decided>"
        return super().__repr__()

    def _sample_for_a_bot(self, seat: int, seed: int) -> State:
        """It rolls its own dice, as a bot expects."""
        if self._node.pending:
            raise UsageError("There is no sample while chance is to be decided. Apply an outcome.")
        return State.sample(self, seat, seed)

    def _actions_of(self, seat: int, *, with_mistakes: bool) -> list[int]:
        if self._node.pending and self._player_at(seat):
            return []
        return super()._actions_of(seat, with_mistakes=with_mistakes)

    def _go_to(self, node: Node) -> None:
        self._take(node.moment.position)
        self._node, self._moment = node, node.moment

    def _refuse_if_chance(self) -> None:
        if self._node.pending:
            raise IllegalMove("out-of-turn", "No seat may move now: chance is to be decided.")


def _replayed(game: Any, seed: int, reflexes: tuple[Reflex, ...], steps: list[Any]) -> State:
    state = ExplicitState(tree := game._tree_for(Origin(game, seed, reflexes)))
    for step in steps:
        if isinstance(step, State):
            state = ExplicitState.going_on_from(tree, step)
        elif step is None:
            state.timeout()
        else:
            state.apply(step[0], step[1], at=step[2])
    return state


def _possible(outcomes: Outcomes, action: object) -> int:
    number = integer_or(action, -1)
    if number not in outcomes.actions:
        raise IllegalMove("not-legal", f"{action!r} is not a possible outcome now.")
    return int(number)
