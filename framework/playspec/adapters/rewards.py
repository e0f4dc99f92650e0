"""What a finished game is worth to each seat."""

from __future__ import annotations

from playspec.engine.game import Game, model_of
from playspec.engine.observation import Observation
from playspec.engine.state import State
from playspec.errors import UsageError, suggest

_REWARDS = "win", "score"


def checked_reward(reward: str) -> str:
    if reward not in _REWARDS:
        raise UsageError(f"There is no reward '{reward}'.{suggest(str(reward), _REWARDS)}")
    return reward


def reward_for(game: Game, reward: str | None) -> str:
    is_for_points = game.players == 1 and model_of(game).with_role("line")
    return checked_reward(reward or ("score" if is_for_points else "win"))


def final_rewards(state: State, reward: str) -> list[int]:
    if reward == "score":
        return state.scores
    winners, known = state.winners, Observation(state, None)
    seats = range(known.model.seats)
    return [1 if seat in winners else -1 if winners or seat in known.lost else 0 for seat in seats]
