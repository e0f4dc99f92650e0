"""Calls between running rules and plugins' Python, in both directions."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.catalog import Catalog, Raw
from playspec.engine.execution.faults import location_of
from playspec.engine.plugins.proxy import PluginCall, Table
from playspec.errors import PluginError, Problem
from playspec.hooks.registry import blamed_on
from playspec.runtime import machine

Enter = Callable[[int, int, int], int]


class _Signal(BaseException):
    """Carries a fault or an ended phase up through the plugin, past its own `except` clauses."""

    def __init__(self, status: int) -> None:
        self.status = status


def run_export(
    catalog: Catalog,
    m: machine.Machine,
    enter: Enter,
    export: int,
    player: int,
    args: Sequence[Raw],
    free: int,
) -> Raw:
    """Calls a rule, with scratch memory from `free` on. Gives its value or its signal."""
    lists: list[int] = []
    cells: list[int] = []
    for arg in args:
        cells += [free + len(lists), len(arg)] if isinstance(arg, list) else [arg]
        lists += arg if isinstance(arg, list) else []
    at, end = free + len(lists), free + len(lists) + len(cells)
    if end > m.scratch_size:
        raise ValueError("These lists are too long, or the calls go too deep.")
    for index, value in enumerate(lists + cells, free):
        m.scratch[index] = value
    m.first_free = end
    status = enter(export, player, at)
    result = catalog.description.exports[export].result
    if result and result.order and status != machine.FAULT:
        return m.scratch[m.result : m.result + status].tolist()
    return status


def call_plugin(
    blueprint: Blueprint,
    catalog: Catalog,
    m: machine.Machine,
    enter: Enter,
    number: int,
    at: int,
    free: int,
    player: int,
) -> int:
    note = catalog.description.notes[number]
    plugin, name, *writes = note.words
    extension, where = blueprint.extensions[name], location_of(catalog, blueprint.files, note.site)
    out, room = m.scratch[at], m.scratch[at + 1]

    def run_rule(export: int, args: Sequence[Raw]) -> Raw:
        result = run_export(catalog, m, enter, export, player, args, free)
        if result in (machine.FAULT, machine.UNWIND):
            raise _Signal(machine.FAULT if result == machine.FAULT else machine.UNWIND)
        return result

    call = PluginCall(catalog, m, run_rule, player, None if note.result else writes)
    raws = catalog.unpack(m, note.types, at + 2)
    args = [call.wrap(type_, raw) for type_, raw in zip(note.types, raws, strict=True)]
    try:
        with blamed_on(plugin, f"in {name}", where):
            result = extension.function(*[Table(call)] * extension.takes_table, *args)
        raw = call.unwrap(note.result, result) if note.result else 0
        if isinstance(raw, list) and len(raw) > room:
            raise ValueError(f"A list may have at most {room:,} entries.")
        if not note.result and result is not None:
            raise ValueError(f"An effect returns nothing, not {result!r}.")
    except _Signal as signal:
        return signal.status
    except ValueError as error:
        wanted = f" for {note.result}" if note.result else ""
        message = f"In the plugin '{plugin}', {name} returned a wrong value{wanted}. {error}"
        raise PluginError(str(Problem(message, where))) from None
    finally:
        call.is_open = False
    if not isinstance(raw, list):
        return raw
    for index, value in enumerate(raw, out):
        m.scratch[index] = value
    return len(raw)
