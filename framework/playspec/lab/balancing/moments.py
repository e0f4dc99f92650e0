"""The moments of a game at which a seat comes by an item of the kind, where experiments begin."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from playspec.engine.following import SETUP
from playspec.engine.interventions import Interventions
from playspec.engine.state import Seat, State

Chooser = Callable[[Seat], int]


class Moment(NamedTuple):
    """A piece moved in a step; or with no `piece`, the step's move only named a face."""

    step: int
    mover: int
    face: int
    is_named: bool
    piece: int = 0
    source: int = 0
    target: int = 0


class Played(NamedTuple):
    seed: int
    actions: list[int]
    moments: list[Moment]

    def before(self, changes: Interventions, step: int) -> State:
        state = changes.start(self.seed)
        for action in self.actions[: max(step, 0)]:
            state.apply(action)
        return state


def play(changes: Interventions, seed: int, choose: Chooser) -> Played:
    state, faces = changes.start(seed), changes.kind.faces
    played, lying = Played(seed, [], []), [0] * len(changes.pieces)

    def moments(step: int, mover: int, named: list[int]) -> Iterator[Moment]:
        if (now := changes.lying(state)) != lying:
            for piece, source, target in zip(changes.pieces, lying, now, strict=True):
                if source != target:
                    is_named = faces[piece] in named
                    yield Moment(step, mover, faces[piece], is_named, piece, source, target)
            lying[:] = now
        elif named:
            yield Moment(step, mover, named[0], is_named=True)

    played.moments.extend(moments(SETUP, 0, []))
    while (seat := state.player) is not None:
        state.apply(action := choose(state.seat(seat)))
        played.moments.extend(moments(len(played.actions), seat, changes.faces_in(action)))
        played.actions.append(action)
    return played
