"""Decides which boards a game's table has, and lays them out empty."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from playspec.model.components import Field
from playspec.model.game import Model
from playspec.model.prose import spoken
from playspec.table.geometry import Cell, Plan, Point, plan_of, points_of
from playspec.table.looks import Look, item_id
from playspec.table.scene import Board, Space


class Boards:
    """A kind is drawn if its items hold something, or if something can stand on it."""

    def __init__(self, model: Model, items: dict[str, Look]) -> None:
        self._model, self._layout, self._kinds = model, model.layout, model.kinds
        self._items = items
        drawn = [
            field
            for field in (*model.fields, *model.computed)
            if not field.is_constant and model.layout.field(field).display != "hidden"
        ]
        self.marks = [field for field in drawn if self._is_mark(field)]
        self.fields = [field for field in drawn if field not in self.marks]
        self.space_of: dict[str, str] = {}  # for each item that is drawn as a space, that space
        wanted = {f.type.base if self.is_position(f) else f.holder for f in self.fields}
        wanted |= {field.type.base for field in self.fields if self.is_region(field)}
        wanted |= {self._board_under(kind) for kind in wanted}
        boards_first = sorted(self._kinds, key=lambda kind: not self._kinds[kind].board)
        self.empty = [
            board
            for kind in dict.fromkeys([*model.layout.components, *boards_first])
            if kind in wanted - {"Table", "Player"} and not self._whole_of(kind)
            for board in self._boards_of(kind)
        ]
        for board in self.empty:
            parts = (*board["spaces"], *board["sides"], *board["corners"])
            self.space_of |= {space["id"]: space["id"] for space in parts}
        for kind in self._kinds:
            self.space_of |= self._spaces_named(kind, model.layout.kind(kind).drawn_on)
        self._placed = defaultdict[str, list[str]](list)
        for kind in self._kinds:
            for space, under in self._spaces_named(kind, model.layout.kind(kind).placed_by).items():
                self._placed[under] += [space] * (space in self.space_of)

    def _is_mark(self, field: Field) -> bool:
        """Whether it is written on each card where that lies, since its copies may differ."""
        kind = self._kinds[field.holder]
        places = [f.holder for f in self._model.fields if f.place and f.type.base == kind.name]
        is_card = kind.is_secret or bool(kind.spares)
        is_single = not (field.place or field.type.order or self.is_position(field))
        is_off_boards = {"Table", "Player"}.issuperset(places)
        return is_card and is_single and is_off_boards and not field.is_concealed

    def is_position(self, field: Field) -> bool:
        """Whether the field says where on a board its holder stands."""
        is_one = not (field.place or field.type.order)
        kind = self._kinds.get(field.type.base)
        return is_one and bool(kind and (kind.board or self._layout.kind(kind.name).drawn_on))

    def is_region(self, field: Field) -> bool:
        """Whether it is a list of spaces that is marked on their board, such as a fleet."""
        is_list = field.type.order and not (field.place or field.key)
        kind = self._kinds.get(field.type.base)
        is_marked = self._layout.field(field).display in ("", "icons")
        is_held = field.holder in ("Table", "Player")
        return bool(is_list and is_marked and is_held and kind and kind.board)

    def placed_on(self, item: str) -> list[str]:
        """The spaces that take this item's position, by `placed_by`."""
        return self._placed.get(item, [])

    def is_on_a_board(self, item: str) -> bool:
        """Rather than in a list, or not drawn at all."""
        space = self._items.get(self.space_of.get(item, ""))
        return bool(space and self._kinds[space["kind"]].board)

    def _whole_of(self, kind: str) -> str:
        """The board whose sides or corners these are, if they are."""
        board = self._kinds[kind].board
        return board.part_of if board else ""

    def _board_under(self, kind: str) -> str:
        field = self._data_field(kind, self._layout.kind(kind).drawn_on)
        return field.type.base if field else self._whole_of(kind) or kind

    def _data_field(self, kind: str, name: str) -> Field | None:
        return self._model.data_fields(kind).get(name)

    def _spaces_named(self, kind: str, field_name: str) -> dict[str, str]:
        """For each item, by id, the space that this field of it names."""
        if not (field := self._data_field(kind, field_name)):
            return {}
        ids = [item_id(kind, name) for name in self._kinds[kind].words]
        named = {each: self._items[each]["data"][field.name] for each in ids}
        return {each: item_id(field.type.base, name) for each, name in named.items() if name}

    def _boards_of(self, kind: str) -> Iterator[Board]:
        hints = self._layout.kind(kind)
        elsewhere = self._spaces_named(kind, hints.drawn_on)
        split = self._data_field(kind, hints.split_by)
        groups = defaultdict[str, list[str]](list)
        for name in self._kinds[kind].words:
            if (id_ := item_id(kind, name)) not in elsewhere:
                groups[f" {self._items[id_]['data'][split.name]}" if split else ""].append(name)
        for suffix, names in groups.items():
            plan = self._plan(kind, names)
            spaces = [self._space(kind, n, plan.outline(n), plan.cells[n]) for n in names]
            yield Board(
                id=kind + suffix,
                kind=kind,
                title=(hints.title or kind) + spoken(suffix),
                shape=plan.shape,
                grows=bool((board := self._kinds[kind].board) and board.grows),
                width=max(x for space in spaces for x, _ in space["points"]),
                height=max(y for space in spaces for _, y in space["points"]),
                spaces=spaces,
                sides=self._parts(kind, "sides", plan),
                corners=self._parts(kind, "corners", plan),
                links=[(item_id(kind, a), item_id(kind, b)) for a, b in plan.links],
            )

    def _plan(self, kind: str, names: list[str]) -> Plan:
        placed_by = self._layout.kind(kind).placed_by
        field, places = self._data_field(kind, placed_by), self._spaces_named(kind, placed_by)
        if not field or any(item_id(kind, name) not in places for name in names):
            return plan_of(self._kinds[kind], self._layout, names)
        board = self._kinds[field.type.base]
        under = plan_of(board, self._layout, board.words)
        at = {name: self._items[places[item_id(kind, name)]]["name"] for name in names}
        cells = {name: under.cells[space] for name, space in at.items()}
        return Plan(under.shape, cells, {name: under.centres[space] for name, space in at.items()})

    def _parts(self, board: str, shape: str, plan: Plan) -> list[Space]:
        return [
            self._space(kind.name, name, points, (0, 0))
            for kind in self._kinds.values()
            if kind.shape == shape and self._whole_of(kind.name) == board
            for name, points in points_of(kind, self._kinds[board], plan).items()
        ]

    def _space(self, kind: str, name: str, points: list[Point], cell: Cell) -> Space:
        x, y = (round(sum(each) / len(points), 3) for each in zip(*points, strict=True))
        return Space(
            id=item_id(kind, name),
            name=name,
            x=x,
            y=y,
            column=cell[0],
            row=cell[1],
            points=points,
            colour=self._items[item_id(kind, name)]["colour"],
            edges=[],
            entries=[],
            markers=[],
        )
