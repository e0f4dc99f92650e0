"""Decides what there is to cut out: which kinds are cards, tiles or tokens, and what each shows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle
from typing import Literal, NamedTuple

from playspec.engine.artwork import wanted_by
from playspec.model.components import Item, Kind
from playspec.model.game import Model
from playspec.model.prose import listed, spoken
from playspec.table.boards import Boards
from playspec.table.geometry import Point, outline_about
from playspec.table.looks import Look, facts_of, item_id
from playspec.table.pictures import Picture

# In millimetres.
SIZES = {
    "poker": (63.0, 88.0),
    "bridge": (57.0, 88.0),
    "mini": (44.0, 67.0),
    "tarot": (70.0, 120.0),
    "square": (63.0, 63.0),
    "token": (17.0, 17.0),
}
_SMALL_SPACE, _LARGE_SPACE = 24.0, 48.0  # for one token, and for several or a tile
_FLAVOUR, _LONGEST_FIGURE = re.compile(r"(?i)flavou?r|lore|quote"), 24
_BACKS = "#20574b", "#7a2f3a", "#2c4a7c", "#6b4e1f", "#4d3470", "#3d4650"
_SPARES = 6  # of an item that is only ever made in play


class Edge(NamedTuple):
    part: str
    label: str
    colour: str | None


@dataclass(frozen=True)
class Face:
    """All that is printed on one piece. Two that are equal need not be printed again."""

    kind: str
    word: str
    label: str
    icon: str = ""
    colour: str | None = None
    figures: tuple[str, ...] = ()
    text: str = ""
    art: str = ""  # its file
    stripes: tuple[tuple[str, str | None], ...] = ()  # each symbol and colour, outermost first
    edges: tuple[Edge, ...] = ()
    cells: tuple[Point, ...] = ()  # the centres of a shape's spaces
    players: tuple[int, ...] = ()  # the numbers that it is for, if others have another version

    @property
    def name(self) -> str:
        return f"{self.label} {for_players(self.players)}" if self.players else self.label


def for_players(numbers: tuple[int, ...]) -> str:
    return f"for {listed([*map(str, numbers)], 'or')} player{'s' * (numbers != (1,))}"


class Back(NamedTuple):
    game: str
    title: str
    colour: str


@dataclass
class Stack:
    """Pieces of one size, each with its number of copies."""

    title: str
    form: Literal["card", "tile", "token", "shape"]
    size: tuple[float, float]
    copies: dict[Face, int] = field(default_factory=dict)
    has_backs: bool = False
    outline: tuple[Point, ...] = ()  # of a tile, or of one space of a shape, about its centre
    unit: float = 0  # the width of a space
    kind: str = ""  # or none for the markers
    back: Back = Back("", "", _BACKS[0])  # noqa: RUF009


class Box:
    """What a game has for one number of players."""

    def __init__(self, model: Model, looks: dict[str, Look]) -> None:
        self.model, self.looks, self.boards = model, looks, Boards(model, looks)
        self._art = {(each.kind, each.word): each.file for each in wanted_by(model)}

    def stacks(self) -> Iterator[Stack]:
        layout, colours = self.model.layout, cycle(_BACKS)
        for kind in self.model.kinds.values():
            if self._is_a_piece(kind) and layout.kind(kind.name).print != "none":
                stack = self._empty_stack(kind)
                colour = next(colours) if stack.has_backs else _BACKS[0]
                stack.kind = kind.name
                stack.back = Back(layout.title or self.model.name, stack.title, colour)
                for item in (each for each in kind.items if each.copies or each.spares):
                    stack.copies[self.face(kind, item)] = item.copies or min(item.spares, _SPARES)
                yield stack

    def space_width(self, kind: str) -> float:
        """A board's `print` may give it, as a size."""
        if size := _size_of(self.model.layout.kind(kind).print):
            return size[0]
        board, held = (
            self.model.kinds[kind].board,
            [f for f in self.boards.fields if f.holder == kind],
        )
        is_roomy = not board or board.tiling or held[1:] or any(f.type.order for f in held)
        is_roomy = is_roomy or any(self.model.layout.field(f).display == "ground" for f in held)
        return _LARGE_SPACE if is_roomy and not (board and board.shapes) else _SMALL_SPACE

    def face(self, kind: Kind, item: Item) -> Face:
        look, hints = self.looks[item_id(kind.name, item.word)], self.model.layout
        has_own_caption = hints.item(kind.name, item.word).caption or hints.kind(kind.name).caption
        figures = [look["caption"]] if has_own_caption else self._figures(kind, item, look)
        flavour = (text for heading, text in item.notes.items() if _FLAVOUR.search(heading))
        picture, stripes = look["picture"], (self.looks[each] for each in look["stripes"])
        parts = [self.looks[each] for each in picture["edges"]] if picture else []
        return Face(
            kind.name,
            item.word,
            look["label"],
            look["icon"],
            look["colour"],
            tuple(filter(None, figures)),
            "\n\n".join(filter(None, [look["text"], *flavour])),
            self._art.get((kind.name, item.word), ""),
            tuple((each["icon"] or each["label"], each["colour"]) for each in stripes),
            tuple(
                Edge(each["name"], each["icon"] or each["label"], each["colour"]) for each in parts
            ),
            _from_the_corner(picture) if picture and not parts else (),
        )

    def _figures(self, kind: Kind, item: Item, look: Look) -> list[str]:
        """Its data; the numbers that it starts with; and the short cells that no rule reads."""
        figures = [*facts_of(look, self.looks, self.model, self.model.figure_fields(kind.name))]
        notes = (e for e in item.notes_for_players.items() if 0 < len(e[1]) <= _LONGEST_FIGURE)
        return figures + [f"{head} {text}" for head, text in notes if not _FLAVOUR.search(head)]

    def left_out(self) -> list[str]:
        """The kinds whose items have words that are on no piece."""
        kinds = (each for each in self.model.kinds.values() if not each.board)
        wordy = (kind for kind in kinds if any(item.text for item in kind.items))
        return [
            kind.name
            for kind in wordy
            if not self.model.layout.kind(kind.name).print.startswith("none")
            if not self._is_a_piece(kind) or self._empty_stack(kind).form in ("token", "shape")
        ]

    def _is_a_piece(self, kind: Kind) -> bool:
        """It lies in a place, stands on a board, is laid on one, or is given a size."""
        if kind.board or kind.name in ("Player", "Table"):
            return False
        is_held = any(f.place and f.type.base == kind.name for f in self.model.fields)
        stands = any(
            f.holder == kind.name and self.boards.is_position(f) for f in self.boards.fields
        )
        return (
            is_held
            or stands
            or bool(self._picture(kind) or self.model.layout.kind(kind.name).print)
        )

    def _picture(self, kind: Kind) -> Picture | None:
        pictures = (self.looks[item_id(kind.name, word)]["picture"] for word in kind.words)
        return next(filter(None, pictures), None)

    def _empty_stack(self, kind: Kind) -> Stack:
        model, hints = self.model, self.model.layout.kind(kind.name)
        title, faces = hints.title or spoken(kind.name), [self.face(kind, e) for e in kind.items]
        places = [f for f in model.fields if f.place and f.type.base == kind.name]
        on_boards = [f for f in places if model.kinds[f.holder].board]
        if size := _size_of(hints.print):
            is_card = min(size) > 30
            return Stack(title, "card" if is_card else "token", size, has_backs=is_card)
        if board := self._board_under(kind):
            unit, outline = self.space_width(board.name), tuple(outline_about(board.shape))
            cells = [cell for face in faces for cell in face.cells] or [(0.0, 0.0)]
            wide, high = (
                unit * (max(cell[axis] for cell in cells) + 2 * max(p[axis] for p in outline))
                for axis in (0, 1)
            )
            form: Literal["shape", "tile"] = "shape" if any(f.cells for f in faces) else "tile"
            return Stack(title, form, (wide, high), {}, kind.is_secret, outline, unit)
        has_words = any(face.text or face.art or face.figures for face in faces)
        is_card = bool(places) and (kind.is_secret or has_words) and not on_boards
        is_card |= kind.is_secret and any(f.holder == "Player" for f in places) and len(faces) > 12
        size = SIZES["poker" if is_card else "token"]
        return Stack(title, "card" if is_card else "token", size, has_backs=is_card)

    def _board_under(self, kind: Kind) -> Kind | None:
        """Of a kind whose pieces fill whole spaces."""
        for board in self.model.kinds.values():
            if board.board and any(holder == kind.name for holder, _ in board.board.shapes):
                return board
            tiling = board.board and board.board.tiling
            for each in (
                f for f in self.model.fields if (f.holder, f.type.base) == (board.name, kind.name)
            ):
                is_ground = self.model.layout.field(each).display == "ground" and board.board
                if is_ground or (tiling and tiling.tile == each.name):
                    return board
        return None


def _size_of(hint: str) -> tuple[float, float] | None:
    if "x" in hint:
        wide, _, high = hint.partition("x")
        return float(wide), float(high)
    return SIZES.get(hint)


def _from_the_corner(picture: Picture) -> tuple[Point, ...]:
    left, top = (min(each) for each in zip(*picture["centres"], strict=True))
    return tuple((x - left, y - top) for x, y in picture["centres"])
