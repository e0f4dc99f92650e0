"""Figures as text, the same in the terminal, in findings and on the page."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from playspec.lab.simulation.setups import Measure

HOLDER_TOPICS = ("action", "trigger", "item")
SHARE_TOPICS = ("wins", "bot wins", "no winner", "ending")

_PHRASES = {
    "wins": "{}'s win rate",
    "bot wins": "{}'s win rate",
    "no winner": "the share of games with no winner",
    "ending": "the share of games that end with {}",
    "score": "{}'s score",
    "bot score": "{}'s score",
    "line": "the score line {}",
    "metric": "the metric {}",
    "action": "the use of {}",
    "trigger": "the firing of {}",
    "item": "the number of {} held",
}


def phrase(measure: Measure) -> str:
    if measure.topic == "length":
        return "the length in moves" if measure.name == "moves" else "the length in ms"
    return _PHRASES[measure.topic].format(measure.name)


def label(measure: Measure) -> str:
    """For a table or an axis."""
    topic, name = measure
    if topic in ("wins", "bot wins", "score", "bot score"):
        return f"{name} {topic.removeprefix('bot ')}"
    if topic in ("line", *HOLDER_TOPICS):
        return f"{topic} {name}"
    return name or topic


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _places(interval: list[float] | None, usual: int, unit: float = 1) -> int:
    """Enough that a narrow interval does not read as none."""
    reach = (interval[1] - interval[0]) / 2 / unit if interval else 0
    return next((n for n in range(usual, 5) if not 0 < reach < 0.5 * 10**-n), 5)


def rate(figures: Mapping[str, Any]) -> str:
    interval = figures["interval"]
    places = _places(interval, 1, 0.01)
    share, *ends = (
        f"{100 * each:.{0 if each in (0, 1) else places}f}"
        for each in (figures["share"], *(interval or ()))
    )
    return f"{share}% ({' to '.join(ends)})" if ends else f"{share}%"


def mean(figures: Mapping[str, Any], unit: float = 1, sign: str = "") -> str:
    interval = figures["interval"]
    places = _places(interval, 2, unit)
    reach = f" ± {(interval[1] - interval[0]) / 2 / unit:,.{places}f}" if interval else ""
    return f"{figures['mean'] / unit:{sign},.{places}f}{reach}"


def level(topic: str, value: float) -> str:
    return f"{value:.1%}" if topic in SHARE_TOPICS else f"{value:,.{2 + (abs(value) < 1)}f}"


def change(difference: Mapping[str, Any]) -> str:
    if difference["topic"] not in SHARE_TOPICS:
        return mean(difference, sign="+")
    places = _places(difference["interval"], 1, 0.01)
    low, high = (f"{100 * end:+.{places}f}" for end in difference["interval"])
    return f"{100 * difference['mean']:+.{places}f} points ({low} to {high})"


def point(values: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def title(figures: Mapping[str, Any]) -> str:
    settings = (f"{name}={value}" for name, value in figures["parameters"].items())
    return " + ".join([figures["game"], *figures["mods"], *settings])


def seeds(fault: Mapping[str, Any]) -> str:
    listed, more = (
        (str(each["seed"]) for each in fault["first"]),
        fault["count"] - len(fault["first"]),
    )
    return f"Seeds: {', '.join(listed)}" + (f", and {more:,} more." if more else ".")
