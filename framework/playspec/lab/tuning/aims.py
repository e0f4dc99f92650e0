"""What a designer wants of a game, and how far a summary is from that."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from playspec.errors import UsageError, suggest
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics import formatting
from playspec.lab.statistics.summary import Figures

_NUMBER = r"(-?\d+(?:\.\d+)?)\s*(%?)"
_AIM = re.compile(rf"\s*([^=]+?)\s*=\s*{_NUMBER}(?:\s*\.\.\s*{_NUMBER})?\s*")
_FORMS = "An aim is 'fair', or reads like moves=60, moves=40..80 or draws=0..5%"
_NEAR_A_SHARE, _NEAR_A_NUMBER = 0.025, 0.05  # the second is of the number itself
_MOST_UNDECIDED = 0.6  # of games


class Aim(NamedTuple):
    text: str  # as it was written
    name: str
    low: float = 0
    high: float = 0
    is_share: bool = True

    @property
    def tolerance(self) -> float:
        """How near is near enough. A range has its own room, so there it only weighs a miss."""
        return _NEAR_A_SHARE if self.is_share else _NEAR_A_NUMBER * (max(-self.low, self.high) or 1)

    def levels(self, summary: Figures) -> list[tuple[str, Figures, float]]:
        """What it is about, each with a label and the level that counts as 0."""
        if self.name != "fair":
            return [(self.name, _measures(summary)[self.name], 0)]
        places = [
            e | {"name": f"{formatting.ordinal(e['name'])} to start"} for e in summary["places"]
        ]
        # Teams that are dealt anew each game, and have no names, are judged by their seats.
        teams = [each for each in summary["teams"] if each["games"] == summary["games"]]
        sides = [*(teams or summary["seats"]), *places]
        return [(each["name"], each["win_rate"], each["fair_share"]) for each in sides]

    def _is_void(self, summary: Figures) -> bool:
        """A game that is hardly ever decided is even, but is not what anyone means by fair."""
        if self.name != "fair":
            return False
        undecided = summary["no_winner_rate"]["share"] + summary["shared_win_rate"]["share"]
        return bool(undecided > _MOST_UNDECIDED)

    def _miss(self, figures: Figures, zero: float) -> float:
        value = figures["share" if self.is_share else "mean"] - zero
        return float(max(self.low - value, value - self.high, 0)) / self.tolerance

    def loss(self, summary: Figures) -> float:
        if self._is_void(summary):
            return self.tolerance**-2
        return max(self._miss(figures, zero) for _, figures, zero in self.levels(summary)) ** 2

    def outcome(self, summary: Figures) -> Figures:
        """Of the level that is furthest from it. A narrow interval that holds the aim meets it."""
        label, figures, zero = max(self.levels(summary), key=lambda each: self._miss(*each[1:]))
        shown = formatting.rate(figures) if self.is_share else formatting.mean(figures)
        text = f"{label} wins {shown}, against {zero:.1%}" if self.name == "fair" else shown
        is_met = self._miss(figures, zero) <= (self.low == self.high)
        low, high = figures["interval"] or (-math.inf, math.inf)
        is_narrow = self.low == self.high and high - low <= 4 * self.tolerance
        is_met |= is_narrow and low - zero <= self.high and self.low <= high - zero
        if self._is_void(summary):
            is_met, text = False, "most games have no single winner"
        value = figures["share" if self.is_share else "mean"]
        return {"level": value, "interval": figures["interval"], "met": is_met, "text": text}


def read_aims(written: Iterable[str], setup: Setup) -> list[Aim]:
    shares = ["wins", "draws", *setup.seats]
    numbers = ["moves", "score", *["seconds"] * setup.is_timed, *setup.lines, *setup.metrics]
    aims = []
    for text in [written] if isinstance(written, str) else map(str, written):
        if text.strip() == "fair":
            if setup.is_cooperative:
                raise UsageError("Here all win or lose together, so aim at wins=60% or a score.")
            aims.append(Aim("fair", "fair"))
            continue
        if not (found := _AIM.fullmatch(text)):
            raise UsageError(f"{_FORMS}, and not '{text}'.")
        name, low, high = found[1], float(found[2]), float(found[4] or found[2])
        if name not in shares + numbers:
            raise UsageError(f"There is no '{name}' to aim at.{suggest(name, shares + numbers)}")
        is_share, in_percent = name not in numbers, bool(found[3] or found[5])
        if in_percent and is_share:
            low, high = low / 100, high / 100
        if high < low or (in_percent and not is_share) or (is_share and not 0 <= low <= high <= 1):
            what = "a share, such as 55% or 0..5%" if is_share else "a number, or a range upwards"
            raise UsageError(f"The aim {name} takes {what}, and not '{text}'.")
        aims.append(Aim(text.strip(), name, low, high, is_share))
    if not aims:
        raise UsageError(f"Give something to aim at. {_FORMS}.")
    return aims


def _measures(summary: Figures) -> dict[str, Figures]:
    """The game's own names come before ours."""
    seats, time = summary["seats"], summary["time"]
    found = {each["name"]: each["win_rate"] for each in seats}
    found |= {"wins": seats[0]["win_rate"], "draws": summary["no_winner_rate"]}
    found |= {"moves": summary["moves"], "score": _mean_of([each["score"] for each in seats], 1)}
    found |= {"seconds": _mean_of([time], 1000)} if time else {}
    return {**found, **summary["lines"], **summary["metrics"]}


def _mean_of(means: list[Figures], unit: int) -> Figures:
    """The mean of their intervals is wide enough, however they depend on each other."""
    rows = ([each["mean"], *(each["interval"] or ())] for each in means)
    mean, *interval = (sum(column) / len(means) / unit for column in zip(*rows, strict=True))
    return {"mean": mean, "interval": interval or None}
