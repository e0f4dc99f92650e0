"""Adds up who was ahead at each stage, on each track and for either way round."""

from __future__ import annotations

from collections import Counter

import numpy as np

from playspec.lab.simulation.detailed_sums import Numbers
from playspec.lab.simulation.sums import Key

_LOWEST, _WIDEST = -(2**62), 2**24


def lead_sums(standings: Numbers, won: Numbers, sides: Numbers) -> Counter[Key]:
    """`standings` is by stage, track, seat and game. Only games that had losers count."""
    counts = Counter[Key]()
    is_decided = won.any(0) & ~won.all(0)
    counts["decided",] = int(is_decided.sum())
    standings, won, sides = (each[..., is_decided] for each in (standings, won, sides))
    games = np.arange(won.shape[1])
    for sign in (1, -1) if len(games) else ():
        values = sign * standings
        leader = values.argmax(2)  # by stage, track and game
        side = sides[leader, games]
        rivals = np.where(sides != side[:, :, None], values, _LOWEST).max(2)
        margin = (values.max(2) - rivals).clip(0, _WIDEST) * (rivals > _LOWEST)
        is_ahead, wins = margin > 0, won[leader, games] != 0
        changes, has_led, last_side, last_wins = np.zeros((4, *side.shape[1:]), np.int64)
        for stage, ahead in enumerate(is_ahead):
            changes += ahead & (has_led != 0) & (side[stage] != last_side)
            has_led |= ahead
            last_side, last_wins = np.where(
                ahead, [side[stage], wins[stage]], [last_side, last_wins]
            )
        changes += has_led & (last_wins == 0)
        totals = {
            "ahead": is_ahead,
            "kept": is_ahead & wins,
            "margin": margin,
            "margin²": margin**2,
        }
        for about, each in (
            totals | {"changes": changes[None], "changes²": changes[None] ** 2}
        ).items():
            for (stage, track), total in np.ndenumerate(each.sum(-1)):
                counts[about, track, sign, stage] = int(total)
    return counts
