"""The game as a plugin's Python sees it: read by name, and changed through the engine."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from playspec.engine.execution.catalog import Catalog, Raw, seats_in
from playspec.errors import suggest
from playspec.model.components import LARGEST, Board, Field, Type
from playspec.runtime import chance, machine, places


@dataclass
class PluginCall:
    """One call of a plugin. `writes` is None for a function, which may change nothing."""

    catalog: Catalog
    memory: machine.Machine
    run_rule: Callable[[int, Sequence[Raw]], Raw]
    player: int
    writes: list[str] | None
    is_open: bool = True

    @property
    def m(self) -> machine.Machine:
        if not self.is_open:
            raise RuntimeError("A table or item was kept from an earlier call. Keep it in a field.")
        return self.memory

    def wrap(self, type_: Type, raw: int | Sequence[int]) -> Any:
        if not isinstance(raw, int):
            return [self.wrap(type_, each) for each in raw]
        if type_.base in self.catalog.kinds and raw:
            return Item(self, type_.base, raw)
        return self.catalog.plain(type_, raw)

    def unwrap(self, type_: Type, value: object) -> Raw:
        if not type_.order:
            return self._number(type_, value)
        if not isinstance(value, list | tuple):
            raise ValueError(f"Expected a list, not {value!r}.")
        return [self._number(type_, each) for each in value]

    def _number(self, type_: Type, value: object) -> int:
        if isinstance(value, Item) and value._kind == type_.base:
            value._call.m  # noqa: B018 - refuses an item from another call
            return value._number
        return self.catalog.number(type_, value)

    def field(self, kind: str, name: str) -> Field:
        if (kind, name) not in self.catalog.fields:
            known = [each for holder, each in self.catalog.fields if holder == kind]
            raise AttributeError(f"{kind} has no field '{name}'.{suggest(name, known)}")
        return self.catalog.fields[kind, name]

    def real_piece(self, kind: str, number: int) -> int:
        info = self.catalog.kinds[kind]
        copies = [number] if number >= info.first_piece else self.catalog.pieces(info, number)
        if len(copies) != 1:
            raise ValueError(f"'{self.catalog.item_name(kind, number)}' is a name, not one piece.")
        return copies[0]

    def read(self, field: Field, holder: int) -> Any:
        holder = holder if field.is_constant else self.real_piece(field.holder, holder)
        value = self.wrap(field.type, self.catalog.read(self.m, field, holder))
        if field.visible != "everyone" and not field.countable:
            self.m.unknown_to = -1
            self.m.peeked |= bool(value) or not field.place
            self.m.unseen_by |= 0 if field.place else ~self.catalog.viewers(self.m, field, holder)
        if field.place:
            return Place(value if field.type.order else [value] * bool(value), field, holder)
        return value

    def may_change(self, field: Field | None) -> None:
        if self.writes is None:
            raise RuntimeError("A function cannot change the game or roll. Make it an effect.")
        if field and field.label not in self.writes:
            raise RuntimeError(f"It changes {field.label}, which is not among its writes.")

    def write(self, field: Field, holder: int, raw: Raw) -> None:
        self.may_change(field)
        self.run_rule(self.export("plugin's change of", field.label), [holder, raw])

    def export(self, role: str, name: str) -> int:
        exports = enumerate(self.catalog.description.exports)
        return next((n for n, each in exports if (each.role, each.name) == (role, name)), -1)

    def assign(self, field: Field, holder: int, value: object) -> None:
        if field.place:
            raise RuntimeError(f"{field.label} holds pieces, so change it with table.move.")
        raw = self.unwrap(field.type, value)
        if (
            field.key
            and isinstance(raw, list)
            and len(raw) != len(self.catalog.kinds[field.key].items)
        ):
            raise ValueError(f"{field.label} needs one entry for each {field.key}.")
        self.write(field, holder, raw)


class Item:
    """A piece, space or player. Its fields are attributes. Copies of a piece are equal."""

    __slots__ = ("_call", "_kind", "_number")
    _is_playspec_item = True  # for `hooks`, which reads annotations and cannot import this class
    _kind: str
    _number: int
    _call: PluginCall

    def __init__(self, call: PluginCall, kind: str, number: int) -> None:
        for name, value in (("_call", call), ("_kind", kind), ("_number", number)):
            object.__setattr__(self, name, value)

    @property
    def name(self) -> str:
        return self._call.catalog.item_name(self._kind, self._number)

    def __getattr__(self, name: str) -> Any:
        return self._call.read(self._call.field(self._kind, name), self._number)

    def __setattr__(self, name: str, value: object) -> None:
        self._call.assign(self._call.field(self._kind, name), self._number, value)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Item):
            return (self._kind, self.name) == (other._kind, other.name)
        return self.name == other

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return self.name


class Place(list[Item]):
    """What a zone, pile or slot held when it was read. A pile is listed from the top."""

    def __init__(self, pieces: Iterable[Item], field: Field, holder: int) -> None:
        super().__init__(pieces)
        self._field, self._holder = field, holder


def _near(space: Item, lists: Callable[[Board], Sequence[Sequence[int]]]) -> list[Item]:
    kind = space._call.catalog.kinds[space._kind]
    if kind.board is None:
        raise AttributeError(f"{kind.name} is no board.")
    return [Item(space._call, kind.name, face) for face in lists(kind.board)[space._number - 1]]


class Table:
    """The game during one call. Its attributes are the spec's global names.

    Those are Table fields, parameters, kinds (as lists of their pieces), and values, which are
    functions if they take arguments. A member here hides a spec's name, so none may be added.
    """

    __slots__ = ("_call",)
    _call: PluginCall

    def __init__(self, call: PluginCall) -> None:
        object.__setattr__(self, "_call", call)

    @property
    def me(self) -> Item:
        return Item(self._call, "Player", self._call.player)

    @property
    def players(self) -> list[Item]:
        m = self._call.m
        return [Item(self._call, "Player", seat + 1) for seat in seats_in(m.everyone & ~m.lost)]

    def roll(self, sides: int) -> int:
        """A number from 1 to `sides`, from the game's own dice."""
        self._call.may_change(None)
        sides = self._call.catalog.number(Type("int", low=1, high=LARGEST), sides)
        return chance.roll(self._call.m, sides, 1, 0)

    def move(self, pieces: Item | Iterable[Item], to: Place) -> None:
        """Moves pieces as the statement does. Both places must be among the effect's writes."""
        call, catalog = self._call, self._call.catalog
        kind = catalog.kinds[to._field.type.base]
        given = [pieces] if isinstance(pieces, Item) else list(pieces)
        for number in [call._number(Type(kind.name), each) for each in given]:
            piece = call.real_piece(kind.name, number)
            if source := catalog.place_of(call.m, kind, piece):
                call.may_change(catalog.field_of_place(source))
            call.write(to._field, to._holder, [piece])

    def shuffle(self, place: Place) -> None:
        call, field = self._call, place._field
        call.may_change(field)
        kind = call.catalog.kinds[field.type.base]
        places.shuffle(call.m, kind.number, call.catalog.place_number(field, place._holder))

    def neighbours(self, space: Item) -> list[Item]:
        return _near(space, lambda board: board.neighbours)

    def around(self, space: Item) -> list[Item]:
        return _near(space, lambda board: board.around)

    def __getattr__(self, name: str) -> Any:
        call, catalog = self._call, self._call.catalog
        if name in catalog.kinds:
            return call.wrap(Type(name), catalog.pieces(catalog.kinds[name]))
        if name in catalog.model.parameters:
            return call.wrap(*catalog.model.parameters[name][:2])
        if (number := call.export("value", name)) < 0:
            return call.read(call.field("Table", name), 1)
        export = catalog.description.exports[number]

        def value(*args: object) -> Any:
            if len(args) != len(export.parameters):
                raise TypeError(f"{name} takes {len(export.parameters)} arguments.")
            raws = [call.unwrap(*pair) for pair in zip(export.parameters, args, strict=True)]
            assert export.result and call.m
            return call.wrap(export.result, call.run_rule(number, raws))

        return value if export.parameters else value()

    def __setattr__(self, name: str, value: object) -> None:
        self._call.assign(self._call.field("Table", name), 1, value)
