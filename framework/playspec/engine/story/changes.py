"""How two states differ, to the eyes of some players."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from playspec.engine.execution.catalog import Catalog
from playspec.engine.observing.fields import UNSEEN, shown
from playspec.model.components import Field
from playspec.runtime.machine import Machine
from playspec.runtime.sight import viewers_of

_Turnover: TypeAlias = dict[int, Counter[str]]  # by place


class Change(NamedTuple):
    """Of a field that is no place. Items go by their words."""

    field: Field
    holder: int
    key: str  # for one entry of a field that is kept by a kind
    old: Any
    new: Any


def steps_among(changes: list[Change]) -> list[tuple[Change, Change]]:
    """Where a value has left one holder and come to one other, as a chessman does: both changes."""
    steps = []
    for left in changes:
        if isinstance(left.old, str) and left.old != UNSEEN and left.new is None:
            alike = [each for each in changes if each.field is left.field and not each.key]
            came = [each for each in alike if each.new == left.old]
            if len(came) == 1 == sum(each.old == left.old for each in alike):
                steps.append((left, came[0]))
    return steps


class Shift(NamedTuple):
    """Pieces that went from one place to another. A place is None where the viewers cannot tell."""

    kind: str
    source: int | None
    place: int | None
    pieces: list[str]


class Comparison:
    def __init__(self, catalog: Catalog, old: Machine, new: Machine, viewers: int) -> None:
        self._catalog, self._old, self._new, self._viewers = catalog, old, new, viewers

    def changes(self) -> Iterator[Change]:
        for field, holder in self._touched(of_places=False):
            if not self._is_seen(field, holder):
                continue
            old, new = (self._value(m, field, holder) for m in (self._old, self._new))
            if not field.key:
                yield from [Change(field, holder, "", old, new)] * (old != new)
                continue
            for key, was, now in zip(self._catalog.kinds[field.key].words, old, new, strict=True):
                yield from [Change(field, holder, key, was, now)] * (was != now)

    def shifts(self) -> Iterator[Shift]:
        """From the two views alone. A piece is followed only if it can have gone nowhere else."""
        left: dict[str, _Turnover] = {}
        came: dict[str, _Turnover] = {}
        for field, holder in self._touched(of_places=True):
            if self._is_seen(field, holder):
                place = self._catalog.place_number(field, holder)
                lost, gained = self._turnover(field, holder)
                left.setdefault(field.type.base, {})[place] = lost
                came.setdefault(field.type.base, {})[place] = gained
        for kind, sources in left.items():
            is_traceable = self._traceable(sources, came[kind])
            self._cancel_unseen(sources, came[kind])
            yield from _matched(kind, sources, came[kind], is_traceable)

    def _traceable(self, left: _Turnover, came: _Turnover) -> Callable[[int, int], bool]:
        """Between players, a piece may be another copy if either has also moved their own."""
        owners = self._new.place_owner
        busy = Counter(owners[at] for at in left if +left[at] or +came[at])

        def is_traceable(source: int, place: int) -> bool:
            giver, taker = owners[source], owners[place]
            return giver == taker or not (giver and taker) or busy[giver] == busy[taker] == 1

        return is_traceable

    def _cancel_unseen(self, left: _Turnover, came: _Turnover) -> None:
        """Unseen pieces that leave one of a player's places may only have gone to another."""
        owners = self._new.place_owner
        for source, place in product(left, came):
            if owners[source] and owners[source] == owners[place]:
                unseen = left[source][UNSEEN]
                left[source] -= Counter({UNSEEN: came[place].total()})
                came[place] -= Counter({UNSEEN: unseen})

    def _turnover(self, field: Field, holder: int) -> tuple[Counter[str], Counter[str]]:
        """Learning or forgetting what a piece is does not move it.

        If a closed place has both lost and gained, the difference leaves out what did both.
        """
        old, new = (_counted(self._value(m, field, holder)) for m in (self._old, self._new))
        lost, gained = old - new, new - old
        blind = self._viewers & ~viewers_of(self._new, self._catalog.place_number(field, holder))
        if lost[UNSEEN] or gained[UNSEEN] or (lost and gained and blind and field.place == "zone"):
            growth = new.total() - old.total()
            return Counter({UNSEEN: max(0, -growth)}), Counter({UNSEEN: max(0, growth)})
        return lost, gained

    def _touched(self, *, of_places: bool) -> Iterator[tuple[Field, int]]:
        for field in self._catalog.model.fields:
            if field.is_constant or bool(field.place) != of_places:
                continue
            at, holders = (
                self._catalog.storage[field.label],
                self._catalog.kinds[field.holder].pieces,
            )
            cells = slice(at.start, at.start + at.stride * len(holders))
            old, new = getattr(self._old, at.bank)[cells], getattr(self._new, at.bank)[cells]
            if old == new:
                continue
            for start, holder in zip(range(0, len(old), at.stride), holders, strict=True):
                if old[start : start + at.stride] != new[start : start + at.stride]:
                    yield field, holder

    def _is_seen(self, field: Field, holder: int) -> bool:
        catalog, kind, known = self._catalog, self._catalog.kinds[field.holder], self._viewers
        for m in (self._old, self._new):
            known &= catalog.witnesses(m, kind, holder)
            known &= catalog.viewers(m, field, holder) if field.is_secret_value else known
            if holder in kind.spares and not catalog.place_of(m, kind, holder):
                return False
        return known == self._viewers

    def _value(self, m: Machine, field: Field, holder: int) -> Any:
        raw, memory = (
            self._catalog.read(m, field, holder),
            self._catalog.remembering(m, field, holder),
        )
        return shown(self._catalog, m, field.type, raw, self._viewers, memory)


def _counted(value: Any) -> Counter[str]:
    return Counter(value if isinstance(value, list) else [value] * (value is not None))


def _matched(
    kind: str, sources: _Turnover, places: _Turnover, is_traceable: Callable[[int, int], bool]
) -> Iterator[Shift]:
    for source, lost in sources.items():
        for place, gained in places.items():
            sure = Counter(
                {
                    word: count
                    for word, count in (lost & gained).items()
                    if word != UNSEEN and sum(bool(each[word]) for each in sources.values()) == 1
                    if sum(each[word] for each in places.values()) == lost[word]
                }
            )
            if sure and is_traceable(source, place):
                lost -= sure
                gained -= sure
                yield Shift(kind, source, place, [*sure.elements()])
    yield from (Shift(kind, at, None, [*each.elements()]) for at, each in sources.items() if +each)
    yield from (Shift(kind, None, at, [*each.elements()]) for at, each in places.items() if +each)
