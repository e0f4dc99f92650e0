"""Words a fault from the chain of sites that the running code left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from playspec.engine.catalog import Catalog
from playspec.errors import Fault, Location, Problem, Source
from playspec.runtime import machine

_LONGEST_SHOWN = 16
_AT_A_QUESTION = {
    machine.TOO_MANY_OPTIONS: "There are over {:,} legal moves here. Ask for the move in steps.",
    machine.TOO_MANY_MOVES: f"The game has passed {machine.MOST_MOVES:,} moves. Does it ever end?",
}


def location_of(catalog: Catalog, files: Sequence[Source], number: int) -> Location | None:
    site = catalog.description.sites[number]
    return Location(files[site.file], site.start, site.length) if site.file >= 0 else None


def read_fault(
    catalog: Catalog, files: Sequence[Source], m: machine.Machine, seed: int | None
) -> Fault:
    sites = catalog.description.sites
    (first, *callers), detail = m.chain[: 2 * m.chain_length : 2].tolist(), m.chain[1]
    message = sites[first].message.replace("{}", f"{detail:,}")
    if sites[first].is_question:
        message = _AT_A_QUESTION[detail].format(m.most_legal)
    elif "{player}" in message:
        message = message.replace("{player}", catalog.item_name("Player", detail))
    lines = [str(Problem(message, location_of(catalog, files, first))), f"In {sites[first].title}"]
    for number, times in list(Counter(callers).items())[:_LONGEST_SHOWN]:
        again = f" ({times} times)" if times > 1 else ""
        lines.append(f"  from {sites[number].title}, {location_of(catalog, files, number)}{again}")
    if seed is not None:
        lines.append(f"The game's seed is {seed}.")
    return Fault("\n".join(lines), seed)
