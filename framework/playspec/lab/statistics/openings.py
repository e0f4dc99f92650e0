"""Wins by what a seat is dealt or chooses at the start, such as a role or a faction."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from playspec.engine.game import model_of
from playspec.lab.simulation.setups import Setup
from playspec.lab.simulation.sums import Holders, Sums
from playspec.lab.statistics import intervals
from playspec.lab.statistics.formatting import in_words, ordinal
from playspec.lab.statistics.summary import Figures, fortunes
from playspec.model.components import Field
from playspec.model.prose import spoken

_MOST_NUMBERS = 12  # different ones
_MOST_MATCHED = 16
_USUAL = 0.8  # of seats that have one, or else it is no part of the start


class Value(NamedTuple):
    number: int
    name: str
    who: str  # the players who have it
    holders: Holders


class Opening(NamedTuple):
    number: int
    name: str
    values: list[Value]


class Openings:
    def __init__(self, setup: Setup, sums: Sums) -> None:
        self._setup, self._followed = setup, sums.followed

    def found(self) -> Iterator[Opening]:
        """What always goes with one seat is left to the seats' own figures."""
        followed, seatings = self._followed, defaultdict[object, set[object]](set)
        for key in (each for each in followed.counts if each[0] == "seated"):
            seatings[key[1]].add(key[2:])
        for number, (field, names_an_item) in enumerate(self._setup.follower.traits):
            held = {int(k[2]): h for k, h in followed.holders.items() if k[:2] == ("trait", number)}
            seats = sum(each.seats for each in held.values())
            is_usual = seats >= _USUAL * followed.games * self._setup.players
            is_varied = len(held) > 1 and len(seatings[number]) > self._setup.players
            if is_usual and is_varied and (names_an_item or len(held) <= _MOST_NUMBERS):
                values = [Value(n, *self._in_words(field, n), held[n]) for n in sorted(held)]
                yield Opening(number, field.name, values)

    def _in_words(self, field: Field, value: int) -> tuple[str, str]:
        what, yes = spoken(field.name), "yes" if value else "no"
        if field.holder == "Table" and field.type.order:
            return ordinal(value), f"Players who start {ordinal(value)} in the {what}"
        if field.holder == "Table":
            return yes, f"Players who {'' if value else 'do not '}start as the {what}"
        if field.type.base == "bool":
            return yes, f"Players who start with{'out' * (not value)} '{what}'"
        if field.type.base == "int":
            return str(value), f"Players who start with {value} {what}"
        label = model_of(self._setup.game).kinds[field.type.base].items[value - 1].label
        return label, f"Players whose {what} is {in_words(label)}"

    def figures(self) -> list[Figures]:
        return [
            {
                "name": opening.name,
                "values": [
                    {"name": name, "fair_share": h.seats_by_winners / self._setup.players / h.seats}
                    | fortunes(h)
                    for _, name, _, h in opening.values
                ],
                "matchups": [*self._matchups(opening)],
            }
            for opening in self.found()
        ]

    def _matchups(self, opening: Opening) -> Iterator[Figures]:
        """With two players."""
        values = opening.values if 2 < len(opening.values) <= _MOST_MATCHED else []
        counts = self._followed.counts
        for own, other in ((a, b) for a in values for b in values if a.number < b.number):
            met = "met", opening.number, own.number, other.number
            if any(results := [counts[*met, result] for result in (1, 0, -1)]):
                yield matchup(own.name, other.name, *results)


def matchup(name: str, rival: str, wins: int, draws: int, losses: int) -> Figures:
    """In the share, a draw counts as half."""
    points, games = wins + draws / 2, wins + draws + losses
    record = {"wins": wins, "draws": draws, "losses": losses}
    share = {"share": points / games, "interval": intervals.of_share(points, games)}
    return {"name": name, "rival": rival, **record, **share}
