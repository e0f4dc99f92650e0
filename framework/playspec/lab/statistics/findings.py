"""What stands out, in plain words, once the number of things tested is allowed for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from playspec.lab.simulation.setups import Measure, Setup
from playspec.lab.simulation.sums import Holders, Sums
from playspec.lab.statistics import formatting, intervals
from playspec.lab.statistics.summary import Figures
from playspec.lab.statistics.teams import Teams

_HOLDERS = {
    "item": "Players who end with {} win",
    "action": "Players who use {} win",
    "trigger": "Players for whom {} fires win",
}


class Claim(NamedTuple):
    """Something that was tested. Within a topic, the greatest `weight` is told first."""

    topic: str
    name: str
    p: float
    weight: float
    text: str


def conclude(claims: Sequence[Claim]) -> dict[str, Any]:
    """Of the claims that hold about one thing, only the weightiest is kept."""
    p_values = intervals.corrected([claim.p for claim in claims])
    topics = list(dict.fromkeys(claim.topic for claim in claims))
    upheld = [c._replace(p=p) for c, p in zip(claims, p_values, strict=True) if p < intervals.ALPHA]
    findings: dict[tuple[str, str], dict[str, object]] = {}
    for topic, name, p, _, text in sorted(upheld, key=lambda c: (topics.index(c.topic), -c.weight)):
        findings.setdefault((topic, name), {"topic": topic, "name": name, "p": p, "text": text})
    return {"tested": len(claims), "findings": list(findings.values())}


def claims_about(setup: Setup, sums: Sums, figures: Figures) -> Iterator[Claim]:
    if not sums.games:
        return
    teams = Teams(setup, sums)
    if setup.players > 1:
        for team in _worth_testing(figures["teams"]):
            yield _claim_of_wins("wins", f"The team {team['name']}", team, team["games"])
        is_even = not setup.is_timed or len(set(setup.reflexes)) == 1
        for seat in () if teams.are_fixed else _worth_testing(figures["seats"]):
            who = f"Seat {seat['name']}" + ("" if is_even else ", with its own reflexes,")
            yield _claim_of_wins("wins", who, seat, sums.games)
        for bot in _worth_testing(figures["bots"]):
            yield _claim_of_wins("bot_wins", f"The bot {bot['name']}", bot, sums.games)
    for topic in _HOLDERS:
        for each in (each for each in figures[f"{topic}s"] if each["holders"]):
            holders = sums.holders[Measure(topic, each["name"])]
            p, expected = _test_holders(holders, setup.players, sums, teams.largest)
            if p is not None:
                low, high = (rate := each["holders"]["win_rate"])["interval"]
                side = "more" if rate["share"] > expected else "less"
                text = (
                    f"{_HOLDERS[topic].format(_in_a_sentence(topic, each['name']))} {side} often: "
                    f"{formatting.rate(rate)}, against {expected:.1%} by chance."
                )
                yield Claim(topic, each["name"], p, max(low - expected, expected - high), text)


def _in_a_sentence(topic: str, name: str) -> str:
    """`Card.High Priest` would read as two things."""
    kind, _, label = name.partition(".")
    return f"the {kind} '{label}'" if topic == "item" and " " in label else name


def _worth_testing(rivals: list[Figures]) -> list[Figures]:
    """Of two rivals, one's gain is the other's loss."""
    if len(rivals) != 2:
        return rivals
    return [max(rivals, key=lambda each: each["win_rate"]["share"] - each["fair_share"])]


def _claim_of_wins(topic: str, who: str, figures: Figures, games: int) -> Claim:
    rate, fair = figures["win_rate"], figures["fair_share"]
    p = intervals.p_of_count(rate["count"], games, fair) if 0 < fair < 1 else 1.0
    side = "more" if rate["share"] > fair else "less"
    text = f"{who} wins {side} than a fair share: {formatting.rate(rate)}, against {fair:.1%}."
    return Claim(topic, figures["name"], p, abs(rate["share"] - fair), text)


def _test_holders(h: Holders, players: int, sums: Sums, team: int) -> tuple[float | None, float]:
    """The p-value, and the win rate that chance would give. Both are Mantel and Haenszel's test.

    Holders are set against the others at their own table. Alone, or where all win or lose
    together, games that have a holder are set against games that have none. Team-mates win
    together and may well hold alike, so the variance allows for the largest `team` doing both.
    """
    if h.chance_spread:
        expected = h.seats_by_winners / players
        variance = team * h.chance_spread / (players**2 * (players - 1))
        return intervals.p_of_excess(h.wins - expected, variance), expected / h.seats
    games, everyone = sums.games, (1 << players) - 1
    share = sum(n for (_, winners), n in sums.outcomes.items() if winners) / games
    if any(winners not in (0, everyone) for _, winners in sums.outcomes):
        return None, share
    scatter = (h.seats_squared - h.seats**2 / games) * games / max(games - 1, 1)
    weight = h.seats / h.games_held  # so that the variance is in games, as the test expects
    excess, variance = (h.wins - h.seats * share) / weight, share * (1 - share) * scatter
    return intervals.p_of_excess(excess, variance / weight**2), share
