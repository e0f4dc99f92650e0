"""A guess: a state that looks the same to a seat, with no regard to how it came about.

It stands in for a sample where no history is known, or none is found. The unseen pieces of each
kind are dealt afresh, and every value that the seat cannot see goes back to its start.
"""

from __future__ import annotations

from array import array

from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.position import Origin, Position
from playspec.model.components import Field
from playspec.runtime import machine


def guess(position: Position, player: int, seed: int) -> None:
    """Turns the position into one, which has no past."""
    catalog, m = position._runner.catalog, position._machine()
    position._history, position._moment = None, None
    position._origin = Origin(position._origin.game, None)
    if fields := [each for each in catalog.model.fields if _can_tell(catalog, each)]:
        initial = bytearray(array("q", catalog.description.facts["initial"]).tobytes())
        start = position._runner.machine(initial)
        for field in fields:
            for holder in catalog.kinds[field.holder].pieces:
                _blank(catalog, m, start, field, holder, 1 << player)
    # Not `_run`, which after a fault would put the real pieces back.
    runner = position._runner
    if runner.call(position._data, runner.local.buffer, machine.SAMPLE, player, seed, 0):
        raise runner.fault(None)


def _can_tell(catalog: Catalog, field: Field) -> bool:
    if field.is_constant or field.place:
        return False
    is_remembered = bool(catalog.storage[field.label].memory)
    return field.is_secret_value or catalog.kinds[field.holder].is_secret or is_remembered


def _blank(
    catalog: Catalog,
    m: machine.Machine,
    start: machine.Machine,
    field: Field,
    holder: int,
    viewer: int,
) -> None:
    knowing = catalog.witnesses(m, catalog.kinds[field.holder], holder)
    if not knowing & catalog.viewers(m, field, holder) & viewer:
        catalog.write(m, field, holder, catalog.read(start, field, holder))
        return
    # A piece that is remembered by its name may be dealt anywhere, so only the name is kept.
    bank, at = catalog.cell(m, field, holder)
    for cell, memory in enumerate(
        catalog.remembering(m, field, holder), at + bool(field.type.order)
    ):
        kind = catalog.kinds[field.type.base]
        if memory & ~catalog.witnesses(m, kind, bank[cell]) & viewer:
            bank[cell] = kind.faces[bank[cell]]
