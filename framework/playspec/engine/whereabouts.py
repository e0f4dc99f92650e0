"""For the lab: a game's items, the places that they can lie in, and the moves that name them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from playspec.engine.execution.move_text import MoveText
from playspec.engine.game import Game
from playspec.model.components import Field, Kind

_MOST_KEPT = 100_000  # actions, with what they name


class Place(NamedTuple):
    field: Field | None = None  # None for nowhere
    owner: int | None = None  # a seat

    @property
    def holder(self) -> int | None:
        """The seat that has what lies here at hand, which it does not in its face-down deck."""
        return self.owner if self.field and self.field.visible != "nobody" else None

    @property
    def is_blind(self) -> bool:
        """Whether what comes from here is a matter of luck."""
        return bool(self.field and (self.field.visible != "everyone" or self.field.place == "pile"))


class Naming(NamedTuple):
    """An argument of a move, with an item that it names."""

    move: str
    argument: str
    item: int
    is_carrier: bool  # the move is that item's own action


class Whereabouts:
    """Boards and players are not among the `items`. `cells` has each piece's place in a state."""

    def __init__(self, game: Game) -> None:
        catalog = game._catalog
        facts, self._moves = catalog.description.facts, MoveText(catalog)
        self.places = [Place()] * len(facts["place_owner"])
        for field in (each for each in catalog.model.fields if each.place):
            for holder in catalog.kinds[field.holder].pieces:
                player = facts["place_owner"][number := catalog.place_number(field, holder)]
                self.places[number] = Place(
                    field, player - 1 if 0 < player <= game.players else None
                )
        placed = {each.field.type.base for each in self.places if each.field}
        named = {argument.base for move in catalog.description.moves for argument in move.arguments}
        self.items: list[tuple[Kind, int]] = []  # each with its face
        self.cells, self.item_of = list[int](), list[int]()
        self._first_item: dict[str, int] = {}
        for kind in catalog.kinds.values():
            if kind.name in placed | named and not kind.board and kind.name != "Player":
                self._first_item[kind.name] = first = len(self.items)
                self.items += ((kind, face) for face in range(1, len(kind.items) + 1))
                for piece in kind.pieces if kind.name in placed else ():
                    self.cells.append(facts["kind_where"][kind.number] + piece)
                    self.item_of.append(first + kind.faces[piece] - 1)
        self._kinds, self._named = catalog.kinds, dict[int, tuple[Naming, ...]]()

    def named_by(self, action: int) -> tuple[Naming, ...]:
        if (found := self._named.get(action)) is None:
            if len(self._named) > _MOST_KEPT:
                self._named.clear()
            found = self._named[action] = tuple(self._namings(action))
        return found

    def _namings(self, action: int) -> Iterator[Naming]:
        move, numbers = self._moves.numbers(action)
        for argument, pieces in zip(move.arguments, numbers, strict=True):
            if (first := self._first_item.get(argument.base)) is not None:
                faces = self._kinds[argument.base].faces
                for face in sorted({faces[each] for each in pieces if 0 < each < len(faces)}):
                    yield Naming(move.name, argument.name, first + face - 1, argument.is_carrier)
