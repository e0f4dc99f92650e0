"""The data that a scene is made of. All of it is JSON-ready, and all text in it is plain text.

Items are named by id, `Kind:name`, which is a key of the scene's `items`. Positions are in
spaces: one is a unit wide, x runs to the right and y runs down.
"""

from __future__ import annotations

from typing import Any, NotRequired, TypedDict

from playspec.table.looks import Look
from playspec.table.pictures import Picture


class Entry(TypedDict):
    """One field of the Table, of a player or of a space.

    | `form` | `value` | `pieces` |
    |---|---|---|
    | number, flag | An int, a bool | |
    | numbers | A list of them | |
    | tally | A number, truth or label, by item id | |
    | item, slot | | One id, or none |
    | list, zone, pile | | Ids; a pile's top comes first |
    """

    id: str  # `p1.hand`
    name: str  # `hand`
    label: str
    icon: str  # may be empty
    colour: str | None
    text: str
    form: str
    display: str  # icons, names, cards, top, count, ground or faded: see the layout's schema
    value: Any
    pieces: list[str]
    marks: NotRequired[list[str]]  # if any piece has them: for each, its fields that are not blank
    is_concealed: bool  # a secret, or another's countable field: at most the backs of pieces
    is_blank: bool  # 0, false, none or empty


class Marker(TypedDict):
    """Something that stands on a space because a field of its own names it, such as a pawn."""

    item: str | None  # None for a field of the Table, or a list
    label: str
    icon: str
    colour: str | None


class Space(TypedDict):
    """A space, a side or a corner; or on a board of shape `list`, any item that holds things."""

    id: str
    name: str
    x: float  # its centre
    y: float
    column: int  # from 0 at the top left, for drawing in characters; 0 for a side or corner
    row: int
    points: list[tuple[float, float]]  # a space's outline, a side's two ends, or a corner
    colour: str | None  # of its ground
    edges: list[str]  # the ids of the parts at its tile's edges, clockwise as the tile lies
    entries: list[Entry]  # only those that are not blank
    markers: list[Marker]


class Board(TypedDict):
    id: str
    kind: str
    title: str
    shape: str  # grid, hex, rhombus, hexagon, track, ring, graph or list
    grows: bool  # if so, it has only the spaces that are in use, and those beside them
    width: float
    height: float
    spaces: list[Space]
    sides: list[Space]
    corners: list[Space]
    links: list[tuple[str, str]]  # ids of the spaces that a track, ring or graph joins


class Area(TypedDict):
    """What lies before one player."""

    id: str  # `Player:p1`
    name: str
    seat: int | None  # None for a dummy
    entries: list[Entry]


class Score(TypedDict):
    """As in the observation."""

    seat: int
    lines: dict[str, int | None]
    total: int | None
    title: str | None
    reason: str | None


class Scene(TypedDict):
    """`game` to `winners` are as in the view."""

    game: str
    seat: int | None
    over: bool
    actors: list[int]
    asking: str | None
    prompt: int | None
    picked: str | None
    time: int
    deadline: int | None
    lost: list[int]
    winners: list[int] | None
    title: str
    question: str  # in words, if the seat is being asked
    is_timed: bool
    items: dict[str, Look]  # the same in every scene of a game, so it need be sent only once
    boards: list[Board]
    players: list[Area]
    table: list[Entry]
    scores: list[Score]


class Word(TypedDict):
    """One word of a move, after the action's name."""

    text: str
    argument: str  # the words of a pick of several share this, and may be chosen in any order
    item: str | None  # the piece or space that it names, `Kind:?` if unseen; None for a number
    space: str | None  # the id of the space, side or corner to click, if it is drawn as one
    position: int | None  # from 1: the 2 of `fish@2`, or the 3 of `?3`
    places: list[str]  # the ids of the entries that the move may take it from
    picture: Picture | None  # for a turn: the tile or shape, turned so
    # If twins are told apart: which of that item's copies in its one place this is, from 1.
    copy: NotRequired[int]
    mark: NotRequired[str]  # what tells it from the twins that are offered beside it


class Move(TypedDict):
    text: str  # what `Sitting.move` takes
    name: str  # its first word
    help: str  # the action's text
    words: list[Word]
