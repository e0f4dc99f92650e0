"""Which of the things that were tested stand out, once their number is allowed for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics import intervals
from playspec.lab.statistics.context import played_by

_MOST, _MOST_OF_A_TOPIC = 10, 4


class Claim(NamedTuple):
    """Something that was tested. The greatest `weight` is told first."""

    topic: str
    name: str
    p: float
    weight: float
    text: str
    is_correlation: bool = False


def conclude(claims: Sequence[Claim], setups: Sequence[Setup]) -> dict[str, Any]:
    """Of the claims that hold about one thing, only the weightiest is kept."""
    p_values, bots = intervals.corrected([claim.p for claim in claims]), played_by(setups)
    upheld = [c._replace(p=p) for c, p in zip(claims, p_values, strict=True) if p < intervals.ALPHA]
    findings: dict[tuple[str, str], dict[str, object]] = {}
    told = Counter[str]()
    for topic, name, p, _, text, is_correlation in sorted(upheld, key=lambda each: -each.weight):
        if (topic, name) not in findings and told[topic] < _MOST_OF_A_TOPIC:
            told[topic] += 1
            findings[topic, name] = {"topic": topic, "name": name, "p": p, "text": text}
            findings[topic, name] |= {"correlation": is_correlation, "played_by": bots}
    return {"played_by": bots, "tested": len(claims), "findings": [*findings.values()][:_MOST]}
