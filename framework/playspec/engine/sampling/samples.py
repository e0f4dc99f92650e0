"""Deals one sample for a caller, or many for a bot."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from playspec.engine.execution.native_trial import has_native_code
from playspec.engine.execution.position import Origin, Position
from playspec.engine.observing.moments import Memory, first_moment_of
from playspec.engine.sampling.guessing import guess
from playspec.errors import Fault, PluginError
from playspec.runtime import generator, machine

if TYPE_CHECKING:
    from playspec.engine.sampling.belief import Belief

_MIXING, _MIXING_PER_MOVE = 600, 2  # the effort for one sample
_MOST_POOL_BYTES = 2**23
_MOST_GUESSES = 64


def _new_belief(
    position: Position, seat: int, seed: int, *, is_long: bool = False, ignores_logs: bool = False
) -> Belief:
    """On the optimised build, where that is ready or worth compiling."""
    from playspec.engine.sampling.belief import Belief  # late, for a quicker start

    game = position._origin.game
    is_worth_it = game._build == "fast" or (is_long and game._build != "python")
    runner = game._runner_for("traced" if is_worth_it or "traced" in game._runners else "checked")
    return Belief(runner, seat, seed, ignores_logs=ignores_logs)


def become_sample(position: Position, seat: int, seed: int, *, ignores_logs: bool = False) -> bool:
    """Turns the position into a sample of itself. False if it had to be a guess."""
    real, has_secrets = Position()._take(position), position._runner.catalog.model.has_secrets
    if has_secrets and has_native_code():
        stream = generator.derive_seed(seed, machine.PLAYER_SLOTS)
        belief = _new_belief(real, seat, stream, ignores_logs=ignores_logs)
        if belief.follow(real) and belief.find():
            belief.mix(_MIXING + _MIXING_PER_MOVE * belief.moves_fitted)
            position._data, position._history, position._moment = (
                bytearray(belief.world()),
                None,
                None,
            )
            position._run(position._data, machine.RESEED, seed)
            origin, end = real._origin, bytes(position._data)
            position._origin = Origin(origin.game, None, origin.reflexes, belief.past(), end)
            return True
    guess(position, seat + 1, seed)
    position._moment = first_moment_of(position, Memory(seat, real))
    return not has_secrets


class Worlds:
    """A bot's samples, from one decision to the next."""

    def __init__(self, seat: int) -> None:
        self._seat = seat
        self._belief: Belief | None = None

    def of(
        self, real: Position, seed: int, effort: int, most: int, *, is_long: bool
    ) -> tuple[list[bytes], bool]:
        """Up to `most` states, whose dice and whose others' secret picks are still to be drawn;
        and whether they are only guesses."""
        most = max(1, min(most, _MOST_POOL_BYTES // len(real._data)))
        if not real._runner.catalog.model.has_secrets:
            return [bytes(real._data)], False
        if has_native_code():
            belief = self._belief
            if belief is None or not belief.can_follow(real):
                belief = _new_belief(real, self._seat, seed, is_long=is_long)
            self._belief = belief if belief.follow(real) else None
            if self._belief and belief.find():
                return belief.worlds(effort, most), False
        guesses = []
        for number in range(min(most, _MOST_GUESSES)):
            with suppress(Fault, PluginError):  # the bot meets it again, and counts it
                guess(
                    each := Position()._take(real),
                    self._seat + 1,
                    generator.game_seed(seed, number),
                )
            guesses.append(bytes(each._data))
        return guesses, True
