"""What a game is made of: kinds, items, fields, and the types of values."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from playspec.errors import Location
from playspec.spelling import Spellings

Value: TypeAlias = int | tuple[int, ...]
Shape: TypeAlias = Literal[
    "", "track", "ring", "grid", "hex", "rhombus", "hexagon", "graph", "sides", "corners"
]
Order: TypeAlias = Literal["none", "listed", "pile"]


@dataclass(eq=False)
class Item:
    name: str
    copies: int
    where: Location
    label: str = ""  # its name as written, of which `name` is the word
    text: str = ""
    notes: dict[str, str] = field(default_factory=dict)  # its cells that no rule reads, by heading
    code: dict[str, str] = field(default_factory=dict)  # what it gives for its kind's rules
    face: int = 0
    pieces: range = range(0)  # its copies, and then its spares
    spares: int = 0  # further pieces, which exist only while `make` has them in play

    def __post_init__(self) -> None:
        self.label = self.label or self.name


@dataclass(eq=False)
class Kind:
    """Items are numbered from 1, which is their `face`; 0 is none.

    If a kind has copies or can be hidden, its pieces get further numbers after the faces. A face
    then stands for the name alone, so that writing `fakir` points at nobody's card.
    """

    name: str
    where: Location
    shape: Shape = ""
    counts_from_top: bool = False
    part_of: Kind | None = None  # the board whose sides or corners these are
    # Of squares and hexes: each space's column and row, in order; and the face at each centre.
    coordinates: list[tuple[int, int]] = field(default_factory=list, repr=False)
    by_centre: dict[tuple[int, int], int] = field(default_factory=dict, repr=False)
    has_holes: bool = False
    grows: int = 0  # how far from its centre, if it is a board that grows
    shapes: list[Field] = field(default_factory=list, repr=False)  # the fields that are laid on it
    tiling: Tiling | None = field(default=None, repr=False)
    is_secret: bool = False
    is_singled_out: bool = False  # some `is` makes it matter which of two copies a player takes
    items: list[Item] = field(default_factory=list, repr=False)
    fields: dict[str, Field] = field(default_factory=dict, repr=False)
    spellings: Spellings = field(
        default_factory=Spellings, repr=False
    )  # of names that people wrote

    def fill(self, items: list[Item]) -> None:
        self.items = items
        first = len(items) + 1 if self.has_copies else 1
        for face, item in enumerate(items, 1):
            item.face, item.pieces = face, range(first, first + item.copies + item.spares)
            first = item.pieces.stop

    @cached_property
    def has_copies(self) -> bool:
        """Whether pieces are numbered apart from faces."""
        return self.is_secret or any(item.copies != 1 or item.spares for item in self.items)

    @cached_property
    def named(self) -> dict[str, Item]:
        return {item.name: item for item in self.items}

    def find(self, text: str) -> list[Item]:
        """The item with this word, or else those whose names can be spelled so."""
        words = [text] if text in self.named else self.spellings.find(text)
        return [self.named[word] for word in words if word in self.named]

    @cached_property
    def faces(self) -> tuple[int, ...]:
        """The face of every number that a value of this kind can be."""
        copies = [item.face for item in self.items for _ in item.pieces] if self.has_copies else []
        return (*range(len(self.items) + 1), *copies)

    @property
    def copies_can_differ(self) -> bool:
        """Whether it can matter which copy is taken. Known only once all the rules are checked."""
        if self.is_singled_out:
            return True
        return any(each.origin == "spec" and not each.is_constant for each in self.fields.values())

    @property
    def has_spares(self) -> bool:
        return any(item.spares for item in self.items)

    @property
    def pieces(self) -> range:
        return range(len(self.items) + 1 if self.has_copies else 1, len(self.faces))


@dataclass(frozen=True)
class Type:
    base: Literal["int", "bool", "item", "list", "none"]
    kind: Kind | None = None
    optional: bool = False
    element: Type | None = None  # None for the empty list, which fits any
    order: Order = "listed"
    bounds: tuple[int, int] | None = None

    @property
    def is_list(self) -> bool:
        return self.base == "list"

    @property
    def each(self) -> Type:
        return self.element or NONE

    @property
    def item_kind(self) -> Kind | None:
        """The kind of this item, or of this collection's items."""
        return self.each.kind if self.is_list else self.kind

    @property
    def blank(self) -> int:
        return self.bounds[0] if self.bounds else 0

    def or_none(self) -> Type:
        return replace(self, optional=True) if self.base == "item" else self

    def __str__(self) -> str:
        if self.is_list:
            return f"list of {self.element}" if self.element else "empty list"
        if self.kind:
            return f"optional {self.kind.name}" if self.optional else self.kind.name
        return f"{self.bounds[0]}..{self.bounds[1]}" if self.bounds else self.base


INT, BOOL, NONE = Type("int"), Type("bool"), Type("none")


def item_type(kind: Kind, *, optional: bool = False) -> Type:
    return Type("item", kind, optional)


def list_type(element: Type | None, order: Order = "listed") -> Type:
    return Type("list", element=element, order=order)


def common_type(one: Type, other: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    if one == other:
        return one
    if {one.base, other.base} == {"item", "none"}:
        return (one if one.kind else other).or_none()
    if one.base != other.base or one.kind is not other.kind:
        return None
    if not one.is_list:
        return Type(one.base, one.kind, one.optional or other.optional)
    if not one.element or not other.element:
        return one if one.element else other
    element = common_type(one.element, other.element)
    orders = {one.order, other.order}
    order: Order = "pile" if "pile" in orders else "listed" if "listed" in orders else "none"
    return element and list_type(element, order)


@dataclass(eq=False)
class Field:
    holder: Kind
    name: str
    type: Type
    where: Location
    place: Literal["", "zone", "pile", "slot"] = ""
    visible: str = "everyone"
    countable: bool = False
    capacity: int | None = None
    key: Kind | None = None  # for `T by Kind`, which is kept as a list with an entry for each item
    refills_from: Field | None = None
    origin: Literal["spec", "board", "engine"] = "spec"
    is_written: bool = False
    default: Value | None = None
    starts: dict[int, Value] = field(default_factory=dict, repr=False)  # by face

    @property
    def label(self) -> str:
        return self.name if self.holder.name == "Table" else f"{self.holder.name}.{self.name}"

    @property
    def is_constant(self) -> bool:
        """Whether it is only data about items, which need not be kept in a state."""
        return not (self.is_written or self.place or self.holder.name in ("Table", "Player"))

    @property
    def is_hidden(self) -> bool:
        return self.visible != "everyone" and not self.countable

    @property
    def is_secret_value(self) -> bool:
        """Whether it is hidden and no place, so that not even its size is public."""
        return self.is_hidden and not self.place

    @property
    def contents(self) -> Kind:
        kind = self.type.item_kind
        assert kind is not None
        return kind

    def start(self, face: int) -> Value:
        value = self.starts.get(face, self.default)
        if value is not None:
            return value
        if self.key:
            return (self.type.each.blank,) * len(self.key.items)
        return () if self.type.is_list else self.type.blank


class Tiling(NamedTuple):
    """A board's `tiles`."""

    tile: Field  # of a space
    edges: Field  # of a tile: the part of it at each edge, clockwise
    turn: Field | None  # of a space
    match: Field | None  # of a part
    size: int  # how many edges a tile has
    where: Location


Uses: TypeAlias = dict[Item | Location, set[Location]]
