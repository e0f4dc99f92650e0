"""What is in the box: kinds, their items and fields, and the shapes of boards."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from string import ascii_lowercase
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from playspec.model.spans import Span

SMALLEST, LARGEST = -(2**31), 2**31 - 1

Raw: TypeAlias = int | tuple[int, ...]  # a number, a truth or an item's number; or a list of them
Shape: TypeAlias = Literal[
    "track", "ring", "grid", "hex", "rhombus", "hexagon", "graph", "sides", "corners"
]
POINTED = "rhombus", "hexagon"  # the boards whose hexes have a corner at the top


def column_letters(column: int) -> str:
    """From 1, as in a spreadsheet: z is followed by aa."""
    rest, letter = divmod(column - 1, 26)
    return (column_letters(rest) if rest else "") + ascii_lowercase[letter]


_ASIDE = re.compile(r"(?i)\b(art|image|picture|notes?|comments?|remarks?|to.?do|status)\b")


class Type(NamedTuple):
    base: str  # "int", "bool", "none", or the name of a kind; of the elements, for a list
    optional: bool = False
    order: str = ""  # for a list: "listed", "pile" or "none"
    low: int | None = None
    high: int | None = None

    def __str__(self) -> str:
        each = f"optional {self.base}" if self.optional else self.base
        each = each if self.low is None else f"{self.low}..{self.high}"
        return f"list of {each}" if self.order else each


class Item(Struct, frozen=True, array_like=True):
    word: str  # as code and moves have it
    label: str  # as its author wrote it
    copies: int
    text: str
    notes: Mapping[str, str]  # its cells that no rule reads, by heading
    code: Mapping[str, str]  # what it gives for its kind's rules
    spares: int = 0  # how many more `make` may have in play at once

    @property
    def notes_for_players(self) -> dict[str, str]:
        """Without those that a designer keeps for themselves."""
        return {head: text for head, text in self.notes.items() if not _ASIDE.search(head)}


class Tiling(NamedTuple):
    """The names of the fields that a board's `tiles` names."""

    tile: str
    edges: str
    turn: str  # empty if its tiles do not turn
    match: str = ""  # empty if a part matches only itself


class Board(Struct, frozen=True):
    """Each tuple has an entry for each space, in the order of the kind's items."""

    shape: Shape
    neighbours: tuple[tuple[int, ...], ...]  # by face
    around: tuple[tuple[int, ...], ...]
    part_of: str = ""  # the board whose sides or corners these are
    # Of squares and hexes: the column and row, from 0 at the top left. A pointed hex is two
    # columns wide.
    cells: tuple[tuple[int, int], ...] = ()
    # Of their sides and corners: the ends, from the top left. A square is 2 wide and 2 high, and a
    # hex 4 wide and 2 high, or if it is pointed 2 and 4.
    points: tuple[tuple[tuple[int, int], ...], ...] = ()
    # Of the sides of any other board: the faces of the two spaces that each joins.
    joins: tuple[tuple[int, ...], ...] = ()
    grows: int = 0  # how far from its centre, if it is a board that grows
    tiling: Tiling | None = None
    shapes: tuple[tuple[str, str], ...] = ()  # the data fields that are laid on it: holder and name


class Kind(Struct, frozen=True, dict=True):
    """Items are numbered from 1, which is their face; 0 is none.

    If the kind has copies or can be hidden, its pieces have further numbers, from `first_piece`.
    """

    name: str
    number: int
    items: tuple[Item, ...]
    faces: tuple[int, ...]  # of every number that a value of this kind can be
    first_piece: int
    is_secret: bool
    board: Board | None
    text: str
    stand_ins: str

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(item.word for item in self.items)

    @cached_property
    def face_of(self) -> Mapping[str, int]:
        return {word: face for face, word in enumerate(self.words, 1)}

    @cached_property
    def spares(self) -> tuple[int, ...]:
        """The pieces of its pools. Each item's come after its copies."""
        ends = accumulate(item.copies + item.spares for item in self.items)
        pairs = zip(self.items, ends, strict=True)
        return tuple(n for item, end in pairs for n in self.pieces[end - item.spares : end])

    @property
    def pieces(self) -> range:
        return range(self.first_piece, len(self.faces))

    @property
    def shape(self) -> str:
        """Empty for a kind that is no board."""
        return self.board.shape if self.board else ""

    def item(self, number: int) -> Item:
        """Of a face or a piece."""
        return self.items[self.faces[number] - 1]


class Field(Struct, frozen=True):
    holder: str
    name: str
    type: Type
    key: str  # the kind that it has an entry for each item of, or empty
    place: str  # "zone", "pile", "slot" or empty
    visible: str  # one of its words, or "some" for an expression
    seen_by: str  # that expression, as written
    countable: bool
    is_constant: bool
    data: tuple[Raw, ...]  # if it is constant, each item's value
    is_built_in: bool  # a board's `column` or `row`, say
    declared: str  # its type and start, as written
    text: str
    where: Span
    is_amount: bool = False  # a number that some rule adds to or takes from
    starts: tuple[Raw, ...] = ()  # if it changes, and need not begin blank: each item's at first
    resets: str = ""  # the phases, as written

    @property
    def label(self) -> str:
        return self.name if self.holder == "Table" else f"{self.holder}.{self.name}"

    @property
    def has_figures(self) -> bool:
        """Whether it is a number that changes, such as hit points, with a start to print."""
        return self.type.base == "int" and bool(self.starts)

    @property
    def is_concealed(self) -> bool:
        """Whether some of those at the table cannot see it."""
        return self.visible != "everyone" or self.countable

    @property
    def is_secret_value(self) -> bool:
        """Whether it is hidden and no place, so that not even its size is public."""
        return self.visible != "everyone" and not self.countable and not self.place


class Deck(NamedTuple):
    """The pieces that one seat starts with."""

    name: str
    cards: tuple[tuple[str, int], ...]  # each by its name as written, with its number of copies
