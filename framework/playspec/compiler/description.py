"""All that the engine knows about a compiled game. It is plain data, cached as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from playspec.errors import Cell, Location, Source

# The messages of the sites that others must recognise. A question's depends on the fault.
QUESTION, BROKEN_INVARIANT = "(question)", "This invariant does not hold."
ITEM_CODE = "(item code)"  # a call of code that items share; its detail is the item's face
NO_MOVE = "make any legal move here."


class TypeInfo(NamedTuple):
    base: str  # "int", "bool", "none", or the name of a kind; of the elements, for a list
    optional: bool = False
    order: str = ""  # for a list: "listed", "pile" or "none"
    low: int | None = None
    high: int | None = None


class KindInfo(NamedTuple):
    name: str
    number: int
    items: list[str]
    labels: list[str]
    texts: list[str]
    faces: list[int]
    first_piece: int
    is_secret: bool


class FieldInfo(NamedTuple):
    holder: str
    name: str
    type: TypeInfo
    place: str
    visible: str
    countable: bool
    is_constant: bool
    bank: str
    start: int
    stride: int
    first_place: int
    planes: int
    key: str  # the kind that it has an entry for each item of, or empty

    @property
    def label(self) -> str:
        return self.name if self.holder == "Table" else f"{self.holder}.{self.name}"


class ArgumentInfo(NamedTuple):
    """A digit of an action's number: a label, less `low`, or the rank of several labels."""

    name: str
    base: str
    low: int
    labels: int
    radix: int
    fewest: int  # -1 for a single value
    is_carrier: bool


class MoveInfo(NamedTuple):
    name: str
    first: int
    arguments: list[ArgumentInfo]


class Span(NamedTuple):
    """A place in the sources. `file` is -1 for none of them."""

    file: int
    start: int
    length: int
    cell: Cell | None = None

    def location(self, files: Sequence[Source]) -> Location | None:
        return Location(files[self.file], *self[1:]) if self.file >= 0 else None


class Site(NamedTuple):
    """Where something happens, and what a fault there says. `{}` stands for its detail."""

    span: Span
    title: str
    message: str

    @property
    def is_question(self) -> bool:
        return self.message == QUESTION

    @property
    def is_invariant(self) -> bool:
        return self.message == BROKEN_INVARIANT

    @property
    def is_item_code(self) -> bool:
        return self.message == ITEM_CODE

    @property
    def is_stuck(self) -> bool:
        return self.message.endswith(NO_MOVE)


class Note(NamedTuple):
    """Something that running code tells Python, with values of these types."""

    about: str
    words: list[str]
    types: list[TypeInfo]
    site: int
    result: TypeInfo | None = None


class Export(NamedTuple):
    """A rule that Python may call."""

    role: str
    name: str
    parameters: list[TypeInfo]
    result: TypeInfo | None


class Counter(NamedTuple):
    """Counts how often something runs, and for which seat."""

    about: str  # action or trigger; in the checked build also phase, effect, value, if or else
    name: str
    site: int


class Description(NamedTuple):
    name: str
    mods: list[str]
    seats: int
    seat_range: list[int]
    is_timed: bool
    state_words: int
    titles: list[tuple[int, str]]
    facts: dict[str, Any]  # the runtime's constants and tables
    parameters: dict[str, tuple[TypeInfo, Any]]
    kinds: list[KindInfo]
    fields: list[FieldInfo]
    moves: list[MoveInfo]
    sites: list[Site]
    notes: list[Note]
    exports: list[Export]
    counters: list[Counter]
    twins: dict[Span, dict[int, Span]]  # as in the rulebook
    warnings: list[tuple[str, Span]]


def description_as_json(description: Description) -> Description:
    twins = [(span, list(others.items())) for span, others in description.twins.items()]
    return description._replace(twins=twins)  # type: ignore[arg-type]


def description_from_json(data: list[Any]) -> Description:
    def type_(row: Any) -> Any:
        return row and TypeInfo(*row)

    def span(row: Any) -> Span:
        return Span(*row[:3], row[3] and Cell(*row[3]))  # type: ignore[call-arg]

    raw: Any = Description(*data)
    return raw._replace(  # type: ignore[no-any-return]
        parameters={name: (type_(row), value) for name, (row, value) in raw.parameters.items()},
        kinds=[KindInfo(*row) for row in raw.kinds],
        fields=[FieldInfo(*row)._replace(type=type_(row[2])) for row in raw.fields],
        moves=[
            MoveInfo(n, first, [ArgumentInfo(*a) for a in args]) for n, first, args in raw.moves
        ],
        counters=[Counter(*row) for row in raw.counters],
        sites=[Site(span(where), *rest) for where, *rest in raw.sites],
        twins={span(k): {face: span(each) for face, each in v} for k, v in raw.twins},
        warnings=[(message, span(where)) for message, where in raw.warnings],
        notes=[Note(a, w, [*map(type_, types)], s, type_(r)) for a, w, types, s, r in raw.notes],
        exports=[Export(a, n, [*map(type_, types)], type_(r)) for a, n, types, r in raw.exports],
    )
