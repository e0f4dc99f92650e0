"""The figures of many series. `figures` counts each player's totals, and as -1 the lengths."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from playspec.engine.game import blueprint_of
from playspec.engine.naming import identity_of
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics import formatting, intervals
from playspec.lab.statistics.context import context_of
from playspec.lab.statistics.findings import Claim, conclude
from playspec.lab.statistics.summary import Figures, deviation
from playspec.model.series import MOST_GAMES, Series, letter_of

Winners: TypeAlias = Counter[tuple[int, ...]]
Tallies: TypeAlias = Counter[tuple[int, int]]


def _mean(figures: Tallies, player: int) -> Figures:
    values = {value: times for (who, value), times in figures.items() if who == player}
    count, total, squares = (sum(v**power * n for v, n in values.items()) for power in range(3))
    sd = deviation(total, squares, count)
    return intervals.mean(total / count, sd, count, (min(values), max(values)))


def series_entrants(lineup: Sequence[str], winners: Winners, figures: Tallies) -> list[Figures]:
    entrants, count = [], winners.total()
    for player, bot in enumerate(lineup if count else ()):
        wins = sum(times for leaders, times in winners.items() if player in leaders)
        rate = intervals.rate(wins, count)
        name, total = letter_of(player), _mean(figures, player)
        entrants.append({"name": name, "bot": bot, "win_rate": rate, "total": total})
    return entrants


def conclude_series(
    setup: Setup, empty: Series, winners: Winners, figures: Tallies, unfinished: int
) -> Figures:
    entrants, chances = series_entrants(setup.lineup, winners, figures), Counter[float]()
    for leaders, times in winners.items():
        chances[len(leaders) / setup.players] += times
    length, claims, summary = _mean(figures, -1) if entrants else None, [], []
    for each in entrants if setup.players > 1 else ():
        rate, fair = each["win_rate"], sum(c * n for c, n in chances.items()) / winners.total()
        text = f"{each['name']} wins {formatting.rate(rate)} of series, where {fair:.1%} is fair."
        p = intervals.p_of_wins(rate["count"], chances)
        claims.append(Claim("series", each["name"], p, rate["share"] - fair, text))
    if length:
        how = "points" if empty.by_points else "games won"
        summary = [
            f"A series lasts {length['mean']:,.1f} games, from {length['min']} to {length['max']}, "
            f"and is decided on {how}. A starts the first game as p1, and B the second."
        ]
    if unfinished:
        summary.append(
            f"In {unfinished:,}, no total reached {empty.until} in {MOST_GAMES:,} games."
        )
    return {
        **identity_of(blueprint_of(setup.game)),
        **context_of(setup),
        "series": {"length": empty.length, "until": empty.until, "by_points": empty.by_points},
        "lineup": setup.lineup,
        "games": winners.total(),
        "entrants": entrants,
        "series_length": length,
        "summary": summary,
        **conclude(claims, [setup]),
    }
