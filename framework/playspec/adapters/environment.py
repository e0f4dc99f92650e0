"""A game as a PettingZoo environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv

from playspec.adapters.compact import compact_actions
from playspec.adapters.planes import Planes
from playspec.adapters.rewards import final_rewards, reward_for
from playspec.adapters.steps import MOST_WHOLE_MOVES, CompactMoves, SpelledMoves, WholeMoves
from playspec.bots import Bot
from playspec.engine.action_space import ActionSpace
from playspec.engine.game import Game, fresh_seed
from playspec.engine.integers import integer_or
from playspec.engine.numbers import names_of, observe
from playspec.engine.playouts import game_seed
from playspec.engine.reflexes import Profile
from playspec.engine.state import State, checked_seed
from playspec.errors import IllegalMove, UsageError, suggest

LARGEST = 2.0**31
LONGEST_MASK = 2**24


class Environment(AECEnv):  # type: ignore[misc]
    """Agent `player_0` is seat 0. `columns` names the numbers of an observation."""

    def __init__(
        self,
        game: Game,
        *,
        reward: str | None,
        spelled: bool | None,
        reflexes: Profile | Sequence[Profile] | None,
        render_mode: str | None,
        compact: bool,
        planes: bool,
    ) -> None:
        super().__init__()
        self.metadata = {"name": game.name, "render_modes": ["ansi"], "is_parallelizable": False}
        actions, self._reward = ActionSpace(game), reward_for(game, reward)
        self.render_mode = render_mode and _one_of("render mode", render_mode, ["ansi"])
        game.start(seed=0, reflexes=reflexes)  # so that wrong reflexes are refused at once
        self._game, self._reflexes = game, reflexes
        if compact and spelled:
            raise UsageError("Actions can be compact or spelled, but not both.")
        self.spelled = (
            actions.size > MOST_WHOLE_MOVES and not compact if spelled is None else spelled
        )
        self._steps = (SpelledMoves if self.spelled else WholeMoves)(actions)
        self._steps = CompactMoves(actions, compact_actions(game)) if compact else self._steps
        self._planes = Planes(game) if planes else None
        self.plane_names = self._planes.names if self._planes else []
        if self._steps.size > LONGEST_MASK:
            way = "Give its numbers smaller ranges." if self.spelled else "Use spelled=True."
            raise UsageError(
                f"{game.name} has {self._steps.size:,} actions, too many to mask. {way}"
            )
        self.columns = names_of(game) + self._steps.columns
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        size, width = max(self._steps.size, 1), len(self.columns)
        self.action_spaces = {agent: spaces.Discrete(size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-LARGEST, LARGEST, (width,), np.float32),
                action_mask=spaces.Box(0, 1, (size,), np.int8),
            )
            for agent in self.possible_agents
        }
        if self._planes:
            for space in self.observation_spaces.values():
                space["planes"] = spaces.Box(-LARGEST, LARGEST, self._planes.shape)
        self._seed, self._games, self._plan = fresh_seed(), 0, -1
        self._state: State | None = None

    @property
    def game_state(self) -> State:
        """The game itself, secrets and all. Read it, but make moves with `step`."""
        if self._state is None:
            raise UsageError("Call reset() first.")
        return self._state

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[_one_of("agent", agent, self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[_one_of("agent", agent, self.possible_agents)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals the game that `Game.start(seed)` does. Later deals with no seed follow from it."""
        if seed is not None:
            self._seed, self._games = checked_seed(seed), 0
        deal = game_seed(self._seed, self._games) if self._games else self._seed
        self._games += 1
        self._state = self._game.start(seed=deal, reflexes=self._reflexes)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._ask_next()

    def observe(self, agent: str) -> dict[str, Any]:
        state, mask = self.game_state, np.zeros(max(self._steps.size, 1), np.int8)
        seat = self.possible_agents.index(_one_of("agent", agent, self.possible_agents))
        observe(state, seat, numbers := np.zeros(len(self.columns), np.float32))
        if seat == state.player:
            mask[list(self._steps.legal())] = 1
            if self.spelled:  # half a move is its maker's secret
                numbers[-self._steps.size :] = self._steps.said()
        seen = {"observation": numbers, "action_mask": mask}
        return seen | {"planes": self._planes.of(numbers)} if self._planes else seen

    def step(self, action: Any) -> None:
        """An action that the mask rules out raises `IllegalMove`, and changes nothing."""
        state = self.game_state
        if isinstance(action, np.ndarray) and action.size == 1:
            action = action.item()
        if state.is_over or (action is None and self.truncations.get(self.agent_selection)):
            if action is not None or not self.agents:
                raise IllegalMove("game-over", "The game is over. Each agent steps once with None.")
            self._was_dead_step(None)
            return
        if integer_or(action, -1) not in self._steps.legal():
            message = f"{action!r} is not in the action mask of {self.agent_selection}."
            raise IllegalMove("not-legal", message)
        if (move := self._steps.take(int(action))) is not None:
            state.apply(move)
            self._ask_next()

    def describe(self, action: int) -> str:
        """An action as text: a whole move, or one word of it."""
        if not 0 <= integer_or(action, -1) < self._steps.size:
            raise IllegalMove("not-legal", f"{action!r} is not an action of this environment.")
        return self._steps.describe(action)

    def ask(self, bot: Bot) -> int:
        """The action that a Playspec bot would take for the selected agent."""
        state = self.game_state
        if state.player is None:
            raise IllegalMove("game-over", "The game is over.")
        if self._plan < 0 or not self._steps.said().any():
            self._plan = bot.choose(state.seat(state.player))
        if (step := self._steps.towards(self._plan)) is None:
            raise UsageError("A bot cannot finish a move that was begun differently.")
        return step

    def render(self) -> str | None:
        """What every seat knows, a field a line."""
        if not self.render_mode:
            logger.warn('render() gives nothing, as the environment has no render_mode="ansi".')
            return None
        fields = self.game_state.view(None)["fields"]
        return "\n".join(f"{label}: {value}" for label, value in fields.items())

    def close(self) -> None:
        self._state = None

    def _ask_next(self) -> None:
        state = self.game_state
        self._plan, self.agent_selection = -1, self.possible_agents[state.player or 0]
        self._steps.begin(state.legal_actions())
        if state.is_over:
            rewards = final_rewards(state, self._reward)
            self.rewards = dict(zip(self.agents, map(float, rewards), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()


def _one_of(what: str, name: str, known: list[str]) -> str:
    if name not in known:
        raise UsageError(f"There is no {what} '{name}'.{suggest(str(name), known)}")
    return name
