"""What the battery's checks share."""

from __future__ import annotations

import json

from playspec.engine.internals import machine_of, origin_of, runner_of
from playspec.engine.observation import Observation
from playspec.engine.state import State
from playspec.errors import PlayspecError


def require(holds: object, state: State, claim: str, detail: str = "") -> None:
    if not holds:
        seed, moves = origin_of(state).seed, machine_of(state).moves
        raise PlayspecError(f"{claim} (seed {seed}, after {moves} moves).\n{detail}".strip())


def everything(state: State) -> str:
    """The whole state by name, so that two states with copies swapped are the same."""
    fields = Observation.of_everything(state).values()
    return json.dumps([fields, state.actors, state.time, state.winners])


def check_pieces(state: State) -> None:
    catalog, m = runner_of(state).catalog, machine_of(state)
    found: dict[tuple[str, int], list[int]] = {}
    for field in (each for each in catalog.fields.values() if each.place):
        for holder in catalog.pieces(catalog.kinds[field.holder]):
            held = catalog.read(m, field, holder)
            for piece in held if isinstance(held, list) else [held] * bool(held):
                place = catalog.place_number(field, holder)
                found.setdefault((field.type.base, piece), []).append(place)
    for kind in catalog.kinds.values():
        for piece in catalog.pieces(kind):
            is_whole = found.get((kind.name, piece), [0]) == [catalog.place_of(m, kind, piece)]
            require(is_whole, state, f"A {kind.name} is lost or doubled")
