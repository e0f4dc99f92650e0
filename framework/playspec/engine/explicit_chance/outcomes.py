"""The outcomes of one point of chance, as actions and as text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from playspec.engine.execution.catalog import Catalog
from playspec.model.components import Kind
from playspec.runtime import machine

_VERBS = {machine.OF_A_DIE: "roll", machine.OF_OPTIONS: "option", machine.OF_A_SHUFFLE: "shuffle"}


class Outcomes(NamedTuple):
    """All are equally likely. An action is a piece's place among its kind's, or else a count."""

    verb: str
    actions: Sequence[int]  # in the order in which the runtime numbers them
    kind: Kind | None = None

    @classmethod
    def heard(
        cls, catalog: Catalog, m: machine.Machine, about: int, bound: int, number: int, at: int
    ) -> Outcomes:
        """From the arguments of the runtime's `by_chance`."""
        if about in (machine.OF_A_DIE, machine.OF_OPTIONS):
            return cls(_VERBS[about], range(bound))
        kind = catalog.numbered_kinds[number]
        if about == machine.OF_A_ZONE:
            pieces = [each for each in kind.pieces if catalog.place_of(m, kind, each) == at]
        else:
            bank = m.small if about == machine.OF_A_SHUFFLE else m.scratch
            pieces = bank[at : at + bound].tolist()
        actions = [each - kind.first_piece for each in pieces]
        if min(actions) < 0 or len(set(actions)) < bound:  # items by name, or one piece twice
            return cls("option", range(bound))
        return cls(_VERBS.get(about, "draw"), actions, kind)

    def describe(self, action: int) -> str:
        """A later copy has its number, as in `draw wolf@2`."""
        if self.kind is None:
            return f"{self.verb} {action + 1}"
        piece, faces = self.kind.first_piece + action, self.kind.faces
        copy = faces[self.kind.first_piece : piece + 1].count(faces[piece])
        return f"{self.verb} {self.kind.item(piece).word}{f'@{copy}' * (copy > 1)}"
