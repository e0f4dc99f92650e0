"""Words a fault from the chain of sites that the running code left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from playspec.compiler.program import Site
from playspec.engine.execution.catalog import Catalog
from playspec.errors import Fault, Location, Problem, Source
from playspec.runtime import machine

_LONGEST_SHOWN = 16
_AT_A_QUESTION = {
    machine.TOO_MANY_OPTIONS: "There are over {:,} legal moves here. Ask for the move in steps.",
    machine.TOO_MANY_MOVES: f"The game has passed {machine.MOST_MOVES:,} moves. Does it ever end?",
}


def location_of(catalog: Catalog, files: Sequence[Source], number: int) -> Location | None:
    return catalog.description.sites[number].span.location(files)


def _chain(catalog: Catalog, m: machine.Machine) -> list[Site]:
    """From the fault outwards. In code that items share, each site is in the item's own."""
    description, sites, face = catalog.description, [], 0
    for entry in reversed(range(m.chain_length)):
        site = description.sites[m.chain_site[entry]]
        if site.is_item_code:
            face = m.chain_detail[entry]
        else:
            own = description.twins.get(site.span, {}).get(face, site.span)
            sites.append(site._replace(span=own))
    return sites[::-1]


def read_fault(
    catalog: Catalog, files: Sequence[Source], m: machine.Machine, seed: int | None
) -> Fault:
    (first, *callers), detail = _chain(catalog, m), m.chain_detail[0]
    message = first.message.replace("{}", f"{detail:,}")
    if first.is_question:
        message = _AT_A_QUESTION[detail].format(m.most_legal)
    elif "{player}" in message:
        message = message.replace("{player}", catalog.item_name("Player", detail))
    lines = [str(Problem(message, first.span.location(files))), f"In {first.title}"]
    for site, times in list(Counter(callers).items())[:_LONGEST_SHOWN]:
        again = f" ({times} times)" if times > 1 else ""
        lines.append(f"  from {site.title}, {site.span.location(files)}{again}")
    if seed is not None:
        lines.append(f"The game's seed is {seed}.")
    return Fault("\n".join(lines), seed)
