"""A turn-based game as an OpenSpiel game."""

from __future__ import annotations

import json
import random
from collections.abc import Callable
from typing import Any

import pyspiel

from playspec.adapters.rewards import checked_reward, final_rewards
from playspec.engine.action_space import ActionSpace
from playspec.engine.game import Game, model_of, random_play
from playspec.engine.state import State
from playspec.errors import PlayspecError, UsageError
from playspec.model.components import LARGEST, SMALLEST

_TRIAL_GAMES = 200
_Type = pyspiel.GameType


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: Game, reward: str | None, general_sum: bool) -> None:
        model, actions = model_of(game), ActionSpace(game)
        if model.is_timed:
            raise UsageError(f"{game.name} is played against a clock, which OpenSpiel lacks.")
        if actions.size > LARGEST:
            raise UsageError(f"{game.name} has {actions.size:,} actions, too many for OpenSpiel.")
        lines = len(model.with_role("line"))
        self.rules, self.actions = game, actions
        self.reward = checked_reward(reward or ("score" if lines else "win"))
        self.total = None if general_sum else _constant_total(game, self.reward)
        utility = _Type.Utility.CONSTANT_SUM if self.total else _Type.Utility.ZERO_SUM
        about = _Type(
            short_name=f"playspec_{game.name.replace('-', '_')}",
            long_name=game.name,
            dynamics=_Type.Dynamics.SEQUENTIAL,
            chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
            information=_Type.Information.IMPERFECT_INFORMATION,
            utility=_Type.Utility.GENERAL_SUM if self.total is None else utility,
            reward_model=_Type.RewardModel.TERMINAL,
            max_num_players=game.players,
            min_num_players=game.players,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=True,
            provides_observation_tensor=False,
        )
        is_open_ended = self.reward == "score" and lines
        sizes = pyspiel.GameInfo(
            num_distinct_actions=max(actions.size, 1),
            max_chance_outcomes=actions.widest_chance,
            num_players=game.players,
            min_utility=SMALLEST * lines if is_open_ended else -1,
            max_utility=LARGEST * lines if is_open_ended else 1,
            utility_sum=self.total,
            max_game_length=actions.most_moves,
        )
        super().__init__(about, sizes, {})

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self.rules.start(0, explicit_chance=True))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if not isinstance(iig_obs_type, pyspiel.IIGObservationType):  # it may be the parameters
            return _Observer(has_perfect_recall=False, is_public=False)
        recalls, private = iig_obs_type.perfect_recall, iig_obs_type.private_info
        is_public = private == pyspiel.PrivateInfoType.NONE and not recalls
        is_a_seats = private == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not iig_obs_type.public_info or not (is_public or is_a_seats):
            raise UsageError(
                "An observer sees what is public with one player's secrets, or else only what is"
                " public and without perfect recall."
            )
        return _Observer(has_perfect_recall=recalls, is_public=is_public)


def _constant_total(game: Game, reward: str) -> int | None:
    """What the rewards add up to in every one of some random games, if that is one number."""
    totals = set()
    for seed in range(_TRIAL_GAMES):
        *_, state = random_play(game, seed, random.Random(seed))
        totals.add(sum(final_rewards(state, reward)))
        if len(totals) > 1:
            return None
    return totals.pop()


class SpielState(pyspiel.State):  # type: ignore[misc]
    """`game_state` is the Playspec state behind it."""

    def __init__(self, game: SpielGame, state: State) -> None:
        super().__init__(game)
        self.game_state, self._reward, self._total = state, game.reward, game.total

    def current_player(self) -> int:
        if (seat := self.game_state.player) is not None:
            return seat
        ids = pyspiel.PlayerId
        return int(ids.CHANCE if self.game_state.is_chance else ids.TERMINAL)

    def is_terminal(self) -> bool:
        return self.game_state.is_over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.game_state.chance_outcomes()

    def returns(self) -> list[float]:
        if not self.game_state.is_over:
            return [0.0] * int(self.num_players())
        rewards = final_rewards(self.game_state, self._reward)
        if self._total not in (None, sum(rewards)):
            raise PlayspecError(
                f"This game was taken to have a constant sum of {self._total}, as in"
                f" {_TRIAL_GAMES} random games, but it has ended with {rewards}."
                " Pass general_sum=True."
            )
        return [*map(float, rewards)]

    def information_state_string(self, player: int | None = None) -> str:
        return self.game_state.information_state(
            self.current_player() if player is None else player
        )

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> SpielState:
        """Its `history()` starts empty: a sample has no list of outcomes, and ours has secrets."""
        sample = self.game_state.sample(player_id, int(sampler() * 2**53))
        return SpielState(self.get_game(), sample)

    def __str__(self) -> str:
        return "\n".join(map(self.information_state_string, range(self.num_players())))

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.game_state.legal_actions())

    def _apply_action(self, action: int) -> None:
        self.game_state.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return str(self.get_game().actions.describe(action))
        return self.game_state.describe(action) if self.game_state.is_chance else f"chance {action}"


class _Observer:
    """OpenSpiel's way to a seat's strings. There are no tensors."""

    tensor = None

    def __init__(self, *, has_perfect_recall: bool, is_public: bool) -> None:
        self._has_perfect_recall, self._is_public = has_perfect_recall, is_public
        self.dict: dict[str, object] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        pass

    def string_from(self, state: SpielState, player: int) -> str:
        if self._has_perfect_recall:
            return state.game_state.information_state(player)
        view = state.game_state.view(None if self._is_public else player)
        return json.dumps(view, ensure_ascii=False)
