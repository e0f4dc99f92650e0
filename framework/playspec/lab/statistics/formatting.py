"""Figures as text, the same in the terminal, in findings and on the page."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from playspec.engine.naming import title_of
from playspec.lab.simulation.setups import Measure
from playspec.model.prose import capitalised, spoken

HOLDER_TOPICS = ("action", "trigger", "item")
SHARE_TOPICS = ("wins", "place_wins", "bot_wins", "no_winner", "ending")

_PHRASES = {
    "wins": "{}'s win rate",
    "place_wins": "the win rate of whoever starts {}",
    "bot_wins": "{}'s win rate",
    "no_winner": "the share of games with no winner",
    "ending": "the share of games with the ending '{}'",
    "score": "{}'s score",
    "bot_score": "{}'s score",
    "line": "the score line {}",
    "metric": "the metric {}",
    "action": "the use of {}",
    "trigger": "the firing of {}",
    "item": "the number of {} held",
}


def phrase(measure: Measure) -> str:
    if measure.topic == "length":
        return "the length in moves" if measure.name == "moves" else "the length in ms"
    return _PHRASES[measure.topic].format(name_of(measure))


def ordinal(number: int | str) -> str:
    return f"{number}{ {'1': 'st', '2': 'nd', '3': 'rd'}.get(str(number), 'th') }"


def in_words(name: str) -> str:
    """A rule's, a field's or an item's name, as a rulebook would print it."""
    return capitalised(re.sub(r"(?<=[^\W\d])\.(?=[^\W\d])", ": ", spoken(name)))


def name_of(measure: Measure) -> str:
    topic, name = measure
    if topic in ("line", "metric", *HOLDER_TOPICS):
        return in_words(name.partition(".")[2] if topic == "item" else name)
    return ordinal(name) if topic == "place_wins" else name


def label(measure: Measure) -> str:
    """For a table or an axis."""
    topic, name = measure
    if topic in ("wins", "bot_wins", "score", "bot_score"):
        return f"{name} {topic.removeprefix('bot_')}"
    if topic == "place_wins":
        return f"{ordinal(name)} to start wins"
    if topic in ("line", *HOLDER_TOPICS):
        return f"{name_of(measure)} ({name.partition('.')[0] if topic == 'item' else topic})"
    if topic == "metric":
        return in_words(name)
    return "time in ms" if measure == ("length", "time") else name or topic.replace("_", " ")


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


def mean(figures: Mapping[str, Any], unit: float = 1, sign: str = "", places: int = 2) -> str:
    interval = figures["interval"]
    places = _places(interval, places, unit)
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


def title(summary: Mapping[str, Any]) -> str:
    given = summary["parameters"] | summary["decks"]
    settings = (f"{name}={value}" for name, value in given.items())
    return title_of(summary["game"], [*summary["mods"], *settings])


def seeds(fault: Mapping[str, Any]) -> str:
    listed = [str(each["seed"]) for each in fault["examples"]]
    more = fault["count"] - len(listed)
    return f"Seeds: {', '.join(listed)}" + (f", and {more:,} more." if more else ".")


def turned(matchup: Mapping[str, Any]) -> dict[str, Any]:
    """A match-up as the rival sees it."""
    names = {"name": matchup["rival"], "rival": matchup["name"], "share": 1 - matchup["share"]}
    return names | {"interval": [1 - end for end in matchup["interval"][::-1]]}
