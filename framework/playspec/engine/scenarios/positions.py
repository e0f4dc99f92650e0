"""Sets a position up by hand, from the `given` of a scenario."""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from playspec.engine.execution.catalog import Catalog
from playspec.errors import Location, error_at, suggest
from playspec.model.components import Field, Kind, Type
from playspec.runtime import machine, places
from playspec.spec.nodes import Map, Node, Seq, Text, plain

_Setting = tuple[Field, int, Node, Location]  # with no node, back to the starting value


class Arranger:
    def __init__(self, catalog: Catalog, m: machine.Machine) -> None:
        self._catalog, self._m = catalog, m
        self._placed: dict[str, list[int]] = {name: [] for name in catalog.kinds}
        self.takings: list[str] = []

    def arrange(self, given: Map) -> None:
        catalog, m = self._catalog, self._m
        for field, holder, _, _ in self._all_settings(given, of_places=True):
            held = catalog.read(m, field, holder)
            for piece in held if isinstance(held, list) else [held] * bool(held):
                catalog.put(m, catalog.kinds[field.type.base], piece, 0)
        # Places come first, since `wolf@2` may be the second wolf that they are given.
        self._set_all(self._all_settings(given, of_places=True))
        self._set_all(self._all_settings(given, of_places=False))

    def _all_settings(self, given: Map, *, of_places: bool) -> list[_Setting]:
        settings = (each for key, node in given.pairs() for each in self._settings(key, node))
        return [each for each in settings if bool(each[0].place) == of_places]

    def _set_all(self, settings: list[_Setting]) -> None:
        for field, holder, node, where in settings:
            try:
                self._set(field, holder, node)
            except ValueError as error:
                raise error_at(where, str(error)) from None

    def _settings(self, key: Text, node: Node) -> Iterator[_Setting]:
        catalog = self._catalog
        holder, _, name = key.rpartition(".")
        kind, _, item = holder.partition(".") if "." in holder else ("", "", holder)
        if not holder or (holder in catalog.kinds and (holder, name) in catalog.fields):
            kind, item = holder or "Table", ""
        elif not kind:
            word = item.partition("@")[0]
            kinds = [
                each
                for each in catalog.kinds
                if catalog.word_for(each, word) in catalog.kinds[each].face_of
            ]
            kind = next((each for each in kinds if (each, name) in catalog.fields), "")
        field = catalog.fields.get((kind, name))
        if field is None:
            known = [
                f"{holder}.{f}" if holder else f
                for k, f in catalog.fields
                if holder or k == "Table"
            ]
            raise error_at(key.where, f"There is no field '{key}'.{suggest(key, known)}")
        if field.is_constant:
            raise error_at(key.where, f"No rule changes {field.label}, so it cannot be given.")
        if kind == "Table":
            yield field, 1, node, key.where
        elif item:
            yield from ((field, each, node, key.where) for each in self._holders(kind, item, key))
        elif isinstance(node, Map):
            listed = {h: (v, k.where) for k, v in node.pairs() for h in self._holders(kind, k, k)}
            for each in catalog.pieces(catalog.kinds[kind]):
                yield field, each, *listed.get(each, (None, key.where))
        else:
            raise error_at(key.where, f"Give {key} as a mapping from items to values.")

    def _holders(self, kind: str, item: str, key: Text) -> list[int]:
        """Every copy of the item, or with `name@2` just that one."""
        name, _, copy = item.partition("@")
        faces = self._catalog.kinds[kind].face_of
        if (name := self._catalog.word_for(kind, name)) not in faces:
            raise error_at(key.where, f"{kind} has no item '{name}'.{suggest(name, faces)}")
        copies = self._catalog.pieces(self._catalog.kinds[kind], faces[name])
        if self._catalog.kinds[kind].spares or self._catalog.model.decks:
            copies = self._placed_first(self._catalog.kinds[kind], copies)
        found = [each for number, each in enumerate(copies, 1) if copy in ("", str(number))]
        if copy and not found:
            raise error_at(key.where, f"There is no '{item}'. The game has {len(copies)} of them.")
        return found

    def _placed_first(self, kind: Kind, copies: list[int]) -> list[int]:
        """With pools and deck lists, an author cannot know which copies a place will be given."""
        catalog, placed = self._catalog, self._placed[kind.name]
        lying = [catalog.place_of(self._m, kind, piece) for piece in placed]

        def order(piece: int) -> tuple[int, int]:
            place = lying[placed.index(piece)]
            is_zone = catalog.field_of_place(place).place == "zone"
            return lying.index(place), piece if is_zone else placed.index(piece)

        first = sorted((each for each in copies if each in placed), key=order)
        return first + [each for each in copies if each not in placed]

    def _set(self, field: Field, holder: int, node: Node) -> None:
        catalog, m, type_ = self._catalog, self._m, field.type
        values = [_data(each, field) for each in (node if isinstance(node, Seq) else [node])]
        if field.place:
            kind, place = catalog.kinds[type_.base], catalog.place_number(field, holder)
            if field.place == "slot" and len(values) > 1:
                raise ValueError("A slot holds one piece.")
            for value in values:
                if value is not None:
                    catalog.put(m, kind, self._fetch(kind, catalog.number(type_, value)), place)
            return
        if node is None or field.key:
            start = machine.Machine(bytearray(array("q", m.initial)), bytearray(), bytearray(), {})
            catalog.write(m, field, holder, catalog.read(start, field, holder))
            if field.key and node is not None:
                if not isinstance(node, Map):
                    raise ValueError(f"Give {field.label} as a mapping by {field.key}.")
                bank, at = catalog.cell(m, field, holder)
                for key, entry in node.pairs():
                    face = catalog.number(Type(field.key), str(key))
                    bank[at + face] = catalog.number(type_, _data(entry, field))
            return
        numbers = self._refer(field, [catalog.number(type_, value) for value in values])
        if len(numbers) > catalog.capacity(field) if type_.order else isinstance(node, Seq):
            raise ValueError(f"This is too many values for {field.label}.")
        catalog.write(m, field, holder, numbers if type_.order else numbers[0])

    def _fetch(self, kind: Kind, face: int) -> int:
        """A copy that is out of play, or else one from the largest place."""
        catalog, m, placed = self._catalog, self._m, self._placed[kind.name]
        spare = [each for each in catalog.pieces(kind, face) if each not in placed]
        if not spare:
            raise ValueError(f"The game has too few '{kind.words[face - 1]}' for this.")

        def reluctance(piece: int) -> tuple[bool, int]:
            place = catalog.place_of(m, kind, piece)
            return bool(place), -places.place_size(m, kind.number, place)

        placed.append(min(spare, key=reluctance))
        if place := catalog.place_of(m, kind, placed[-1]):
            field = catalog.field_of_place(place)
            holder = place - catalog.place_number(field, 0)
            whose = f"{catalog.item_name(field.holder, holder)}." * (field.holder != "Table")
            self.takings.append(f"'given' takes {kind.words[face - 1]} from {whose}{field.name}")
        return placed[-1]

    def _refer(self, field: Field, faces: list[int]) -> list[int]:
        """A name stands for a piece that has just been placed, if there is one."""
        kind = self._catalog.kinds.get(field.type.base)
        spare, numbers = list(self._placed[kind.name]) if kind else [], []
        for face in faces:
            numbers.append(next((p for p in spare if kind and kind.faces[p] == face), face))
            spare = [piece for piece in spare if piece != numbers[-1]]
        return numbers


def _data(node: Node, field: Field) -> object:
    if not isinstance(node, Text):
        return plain(node)
    if field.type.base in ("int", "bool"):
        return plain(Text(node, node.where))
    return None if node == "none" else str(node)
