"""States that look the same to a person, on which to work out what they are shown."""

from __future__ import annotations

from playspec.engine.execution.position import Position
from playspec.engine.sampling.guessing import guess
from playspec.errors import Fault
from playspec.model.components import Field
from playspec.model.game import Model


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
