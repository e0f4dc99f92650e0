"""States that look the same to a person, on which to work out what they are shown."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from playspec.engine.execution.catalog import Raw
from playspec.engine.execution.position import Position
from playspec.engine.sampling.guessing import guess
from playspec.errors import Fault
from playspec.model.components import Field
from playspec.model.game import Model
from playspec.runtime.machine import Machine

_DEALS = 3


class Guesses:
    """Results are worked out on these and never on the true state, so none can tell a secret.

    One that may read a concealed field is given only to its own seat, and only if it comes out the
    same however the others' secrets lie.
    """

    def __init__(self, position: Position, seat: int | None) -> None:
        self._position, self._seat = position, seat

    @cached_property
    def _worlds(self) -> list[Position]:
        position, model = self._position, self._position._runner.catalog.model
        if self._seat is None:
            worlds = _guess_for_all(position)
        else:
            worlds = guesses_for(position, self._seat, _DEALS if model.private_results else 1)
        for each in worlds if model.computed else ():
            each._runner = position._origin.game._runner_for("checked")  # no other has them
        return worlds

    @property
    def machine(self) -> Machine:
        return self._worlds[0]._machine()

    def agreed(self, export: int, me: int, args: Sequence[Raw], *, is_private: bool) -> Raw | None:
        if not self._worlds or (is_private and me - 1 != self._seat):
            return None
        runner = self._worlds[0]._runner
        context = runner.local.context.cells
        context.unseen_by = 0
        try:
            first, *others = (
                runner.evaluate(each._data, export, me, None, args)
                for each in self._worlds[: None if is_private else 1]
            )
        except Fault:  # a line need only make sense at the end
            return None
        is_sure = all(each == first for each in others) and not context.unseen_by >> me & 1
        return first if is_sure else None


def _guess_for_all(position: Position) -> list[Position]:
    world = Position()._take(position)
    try:
        for player in range(1, position._machine().seats + 1):
            guess(world, player, 0)
    except Fault:
        return []
    return [world]


def guesses_for(position: Position, seat: int, count: int) -> list[Position]:
    """None at all if that fails. Of several, the last has also lost what can be counted."""
    guesses = [Position()._take(position) for _ in range(count)]
    try:
        for seed, each in enumerate(guesses):
            guess(each, seat + 1, seed)
    except Fault:
        return []
    if guesses[1:]:
        _empty_countables(guesses[-1], seat)
    return guesses


def _empty_countables(sample: Position, seat: int) -> None:
    """Samples keep what can be counted, so one of them loses the others' share of that."""
    catalog, m = sample._runner.catalog, sample._machine()
    for field in (each for each in catalog.model.fields if each.countable):
        for holder in catalog.kinds[field.holder].pieces:
            if field.holder == "Player" and holder == seat + 1:
                continue
            if field.place:
                held = catalog.read(m, field, holder)
                for piece in held if isinstance(held, list) else [held] * bool(held):
                    catalog.put(m, catalog.kinds[field.type.base], piece, 0)
            elif not field.is_constant:
                catalog.write(m, field, holder, _blank(catalog.model, field))


def _blank(model: Model, field: Field) -> int | list[int]:
    is_item = field.type.base in model.kinds
    least = int(not field.type.optional) if is_item else field.type.low or 0
    if field.key:
        return [least] * len(model.kinds[field.key].items)
    return [] if field.type.order else least
