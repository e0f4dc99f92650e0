"""Many games of one kind, stepped in one call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from playspec.engine.execution.position import Origin
from playspec.engine.features.bench import Bench, Floorplan, address_of
from playspec.engine.features.observer import observer_of
from playspec.errors import UsageError
from playspec.runtime import generator, machine
from playspec.runtime.learning.requests import RUN_LANES
from playspec.runtime.learning.stepping import DEAL, LOOK, NO_PLACE, STEP, action_at
from playspec.runtime.learning.workspace import Workspace

NO_PLACE_FOR_A_MOVE = (
    "A legal move has no place in the compact action space, which was found by random play. "
    "Use compact=False."
)


class Lanes:
    """It writes into the caller's arrays. Its own rows, such as `actions`, are by lane."""

    def __init__(
        self,
        origin: Origin,
        observations: Any,
        masks: Any,
        listed: Sequence[int] | None,
        *,
        pays_score: bool,
    ) -> None:
        self._origin, self._runner = origin, origin.game._runner_for("fast")
        self._arrays, (count, width) = (observations, masks), masks.shape
        plan = Floorplan(observer_of(self._runner.catalog).columns)
        plan.reserve_entries()
        plan.set(entrance=self._runner.entrance, lanes=count, seed=origin.seed or 0)
        plan.set(observations=address_of(observations), masks=address_of(masks), mask_width=width)
        plan.set(lane_states=plan.reserve(count * plan.state_words), pays_score=pays_score)
        plan.set(next_states=plan.reserve(count * plan.state_words))
        plan.set(lanes_at=plan.reserve(count * Workspace.per_lane.size))
        plan.set(rewards=plan.reserve(count * plan.seats))
        if listed is not None:
            plan.set(listed=plan.add(listed), listed_count=len(listed))
            plan.set(spare_actions=plan.reserve(count * (width - len(listed))))
        self._bench, self._state = Bench(plan), self._runner.new_state()
        self._m = m = self._bench.m
        self.actions, self.players = m.lane_action[:count], m.lane_player[:count]
        self.are_done, self.rewards = (
            m.lane_is_done[:count],
            m.ledger[m.rewards :][: count * m.seats],
        )
        self._deals = m.lane_deals[:count]
        self._run(DEAL)

    def step(self) -> None:
        """Takes `actions`. If that raises, every game is as it was."""
        deals = self._deals.tolist()
        try:
            self._run(STEP)
        except Exception:
            for lane, each in enumerate(deals):
                self._deals[lane] = each
            self._run(LOOK)
            raise

    def action_at(self, lane: int, place: int) -> int:
        return action_at(self._m, lane, place)

    def _run(self, request: int) -> None:
        m, context = self._m, self._runner.local.context
        context.set_reflexes(self._origin.reflexes)
        status = self._bench.call(self._state, context.buffer, RUN_LANES, request)
        if status == machine.FAULT:
            number = m.lane + m.lanes * (self._deals[m.lane] - 1)
            raise self._runner.fault(generator.game_seed(m.seed, number))
        if status:
            empty = "This game ends before anyone has a decision to make."
            raise UsageError(NO_PLACE_FOR_A_MOVE if status == NO_PLACE else empty)
        m.lane_states, m.next_states = m.next_states, m.lane_states
