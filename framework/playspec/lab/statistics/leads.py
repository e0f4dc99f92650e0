"""The lead over time, and whether it is over too soon."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from scipy import special

from playspec.engine.following import STAGES
from playspec.lab.simulation.setups import Setup
from playspec.lab.simulation.sums import Sums
from playspec.lab.statistics import formatting, intervals
from playspec.lab.statistics.findings import Claim
from playspec.lab.statistics.summary import Figures, deviation
from playspec.model.prose import spoken

_HALF, _LAST = STAGES // 2, STAGES - 1
_OFTEN = 0.3  # of games with a leader at half time, for the score to be the measure
_FEWEST_GAMES = 30
_COMEBACKS = 0.6  # of an even game's, below which the leader runs away
_GROWTH = 1.2  # of the lead; one that is dealt and never grows wins by definition


def lead_of(setup: Setup, sums: Sums) -> Figures | None:
    """By the score; or if that says little until the end, by whatever best tells the winner."""
    counts, tracks = sums.followed.counts, setup.follower.tracks
    if not (games := counts["decided",]) or not tracks:
        return None
    track, sign = 0, 1
    if not setup.lines or counts["ahead", 0, 1, _HALF] < _OFTEN * games:
        decided = [(m.bit_count(), n) for m, n in sums.followed.winners.items() if m]
        winners = sum(count * n for count, n in decided if count < setup.players)
        by_lot = winners / (games * setup.players)

        def merit(way: tuple[int, int]) -> float:
            return counts["kept", *way, _LAST] - counts["ahead", *way, _LAST] * by_lot

        track, sign = max(((n, s) for n in range(len(tracks)) for s in (1, -1)), key=merit)
        if merit((track, sign)) < 2 * math.sqrt(games):
            return None

    def mean(about: str, stage: int) -> Figures:
        total, squares = (counts[each, track, sign, stage] for each in (about, f"{about}²"))
        return intervals.mean(total / games, deviation(total, squares, games), games)

    stages = []
    for stage in range(STAGES):
        ahead, kept = (counts[each, track, sign, stage] for each in ("ahead", "kept"))
        figures = {"stage": (stage + 1) / (STAGES + 1), "has_leader": intervals.rate(ahead, games)}
        leader_wins = intervals.rate(kept, ahead) if ahead else None
        stages.append(figures | {"leader_wins": leader_wins, "margin": mean("margin", stage)})
    most = "highest" if setup.lines and not track else "most"
    return {
        "name": tracks[track],
        "text": f"the {most if sign > 0 else 'least'} {_in_words(setup, tracks[track])}",
        "games": games,
        "changes": mean("changes", 0),
        "stages": stages,
    }


def _in_words(setup: Setup, track: str) -> str:
    return "in " * (track in setup.follower.counts_pieces) + spoken(track)


def in_an_even_game(rivals: int) -> float:
    """How often the leader at half time wins, if both halves' points come alike and by luck."""
    nodes, weights = special.roots_hermitenorm(24)
    # For one player's halves x and y, the chance that a rival is behind both then and at the end.
    x, y = nodes[:, None], nodes[None, :]
    first, total = x + 0 * y + 1e-9, (x + y) / math.sqrt(2) + 1e-9
    behind = _both_below(first, total, math.sqrt(0.5))
    return float(rivals * weights @ behind ** (rivals - 1) @ weights / (2 * math.pi))


def _both_below(h: Any, k: Any, rho: float) -> Any:
    """The bivariate normal distribution, by Owen's T."""
    scale = math.sqrt(1 - rho**2)
    owens = special.owens_t(h, (k - rho * h) / (h * scale)) + special.owens_t(
        k, (h - rho * k) / (k * scale)
    )
    return (special.ndtr(h) + special.ndtr(k)) / 2 - owens - (h * k < 0) / 2


def runaway_claims(lead: Figures | None, rivals: int) -> Iterator[Claim]:
    if not lead or lead["stages"][_HALF]["has_leader"]["count"] < _FEWEST_GAMES:
        return
    half, even = lead["stages"][_HALF], in_an_even_game(rivals)
    rate, limit = half["leader_wins"], 1 - _COMEBACKS * (1 - even)
    p = intervals.p_of_count(rate["count"], half["has_leader"]["count"], (even + limit) / 2)
    text = (
        f"It is nearly over at half time. Whoever then has {lead['text']} wins "
        f"{formatting.rate(rate)} of games, against {even:.0%} if both halves counted alike."
    )
    weight = (rate["interval"][0] - even) * half["has_leader"]["share"]
    first, last = (lead["stages"][at]["margin"]["mean"] for at in (0, _LAST))
    runs_away = rate["share"] > limit and last > _GROWTH * first
    yield Claim("lead", lead["name"], p if runs_away else 1, weight, text)
