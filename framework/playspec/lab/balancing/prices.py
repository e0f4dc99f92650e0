"""Each item's worth as figures, and those that are out of line."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from statistics import median

from playspec.engine.game import model_of
from playspec.lab.balancing.trials import A_WIN, Effects
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics import formatting, intervals
from playspec.lab.statistics.findings import Claim
from playspec.lab.statistics.formatting import in_words
from playspec.lab.statistics.summary import Figures, deviation
from playspec.model.components import Kind

_MOST_FAILURES = 0.1  # of its games; with more, the rest would not be a fair sample
_FEWEST_TRIALS = 30


def is_a_cost(field: str) -> bool:
    return bool(re.search("cost|price", field))


class Prices:
    def __init__(self, setup: Setup, kind: Kind, effects: Effects, cost: str) -> None:
        self._setup, self._kind, self._effects = setup, kind, effects
        fields = model_of(setup.game).data_fields(kind.name).values()
        self._data = {f.name: f.data for f in fields if f.type.base == "int" and not f.is_built_in}
        self.cost = cost or next((name for name in self._data if is_a_cost(name)), None)

    def is_priced(self, face: int) -> bool:
        trials, failed = (self._effects.sums[face, each] for each in ("trials", "failed"))
        return trials > 0 and failed <= _MOST_FAILURES * (trials + failed)

    def _name(self, face: int) -> str:
        return self._setup.item_names[self._kind.name][self._kind.words[face - 1]]

    def effect(self, face: int, measure: str) -> Figures:
        return intervals.mean(*self._sample(face, measure))

    def _error(self, face: int) -> float:
        _, sd, trials = self._sample(face, self.measure)
        return sd / math.sqrt(trials)

    def _sample(self, face: int, measure: str) -> tuple[float, float, int]:
        """The mean, the deviation and the trials.

        Wins get one more trial each way, as Bonett and Price's do, since they seldom change.
        """
        unit = A_WIN if measure == "wins" else 2
        trials, total, squares = (
            self._effects.sums[face, k] for k in ("trials", measure, f"{measure}²")
        )
        mean, added = total / unit / trials, 2 * (measure == "wins")
        spread = deviation(total, squares + added * unit**2, trials + added) / unit
        return mean, spread / math.sqrt(trials / (trials + added)), trials + added

    def items(self, faces: Sequence[int]) -> list[Figures]:
        """The best first."""
        entries = []
        for face in filter(self.is_priced, faces):
            printed = {name: data[face - 1] for name, data in self._data.items()}
            entries.append(
                {
                    "name": self._name(face),
                    "cost": _total(printed[self.cost]) if self.cost else None,
                    "printed": {name: _total(each) for name, each in printed.items()},
                    "trials": self._effects.sums[face, "trials"],
                    "failed": self._effects.sums[face, "failed"],
                    "failure": self._effects.failures.get(face),
                    "changed_games": self._effects.sums[face, "changed"],
                    "wins": self.effect(face, "wins"),
                    "points": self.effect(face, "points") if self._setup.lines else None,
                }
            )
        return sorted(entries, key=lambda each: -each[self.measure]["mean"])

    @property
    def measure(self) -> str:
        """By which items are ranked. Points are the finer of the two."""
        return "points" if self._setup.lines else "wins"

    def unpriced(self, faces: Sequence[int], lack: str) -> Iterator[Figures]:
        for face in (each for each in faces if not self.is_priced(each)):
            reason, failure = lack, self._effects.failures.get(face, "").partition("\n")[0]
            if failure:
                reason = f"{self._effects.sums[face, 'failed']:,} of its games faulted: {failure}"
            yield {"name": self._name(face), "reason": reason}

    def claims(self, items: list[Figures], *, is_net: bool) -> Iterator[Claim]:
        """Against the usual worth at its cost, by Theil and Sen's line, unless that is paid."""
        items = [each for each in items if each["trials"] >= _FEWEST_TRIALS]
        for each in (each for each in items if not each["changed_games"]):
            text = f"{in_words(each['name'])} changed no result in {each['trials']:,} trials."
            p = 0.9 ** each["trials"]  # if it changed one game in ten
            yield Claim("dead", f"{self._kind.name}.{each['name']}", p, 0, text)
        if len(items) < 3:
            return
        costs = [0 if is_net else each["cost"] or 0 for each in items]
        worths = [each[self.measure]["mean"] for each in items]
        faces = {self._name(face): face for face in self._kind.face_of.values()}
        errors = [self._error(faces[each["name"]]) for each in items]
        pairs = [*zip(costs, worths, strict=True)]
        slope = median([(w - v) / (c - b) for c, w in pairs for b, v in pairs if c > b] or [0])
        base = median(worth - slope * cost for cost, worth in pairs)
        doubt = intervals.MEDIANS_NOISE * (2 if slope else 1) * median(errors) ** 2 / len(items)
        for each, (cost, worth), error in zip(items, pairs, errors, strict=True):
            gap = worth - (usual := base + slope * cost)
            p = intervals.p_of_gap(
                gap * (abs(gap) > 1e-9), math.sqrt(error**2 + doubt), each["trials"] - 1
            )
            text = (
                f"{in_words(each['name'])} is {'strong' if gap > 0 else 'weak'}: it is worth "
                f"{worth_in_words(each, self.measure)}, where "
                f"{f'{100 * usual:+.1f}' if self.measure == 'wins' else f'{usual:+.2f}'} is usual"
                f"{f' at a cost of {cost}' * (len({*costs}) > 1)}."
            )
            yield Claim("item", f"{self._kind.name}.{each['name']}", p, abs(gap), text)


def worth_in_words(item: Figures, measure: str) -> str:
    if measure == "points":
        return f"{formatting.mean(item['points'], sign='+')} points"
    return f"{formatting.mean(item['wins'], 0.01, '+', 1)} wins in a hundred games"


def _total(datum: int | tuple[int, ...]) -> int:
    """A cost in several resources counts them all."""
    return datum if isinstance(datum, int) else sum(datum)
