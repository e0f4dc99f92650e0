"""Decides which boards a game's table has, and lays them out empty."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from playspec.compiler.program import FieldInfo
from playspec.engine.execution.catalog import Catalog
from playspec.table.geometry import Cell, Plan, Point, plan_of, points_of
from playspec.table.hints import PARTS, Hints, data_fields
from playspec.table.looks import Look, item_id, spoken
from playspec.table.scene import Board, Space


class Boards:
    """A kind is drawn if its items hold something, or if something can stand on it."""

    def __init__(self, catalog: Catalog, hints: Hints, items: dict[str, Look]) -> None:
        self._catalog, self._hints, self._items = catalog, hints, items
        self._kinds = catalog.kinds
        self.fields = [
            field
            for field in catalog.description.fields
            if not field.is_constant
            and field.name.isidentifier()
            and hints.field(field).text("display") != "hidden"
        ]
        self.space_of: dict[str, str] = {}  # for each item that is drawn as a space, that space
        wanted = {f.type.base if self.is_position(f) else f.holder for f in self.fields}
        wanted |= {self._board_under(kind) for kind in wanted}
        hinted = [str(name) for name, _ in hints.layout.entries("components")]
        boards_first = sorted(self._kinds, key=lambda kind: not hints.shape(kind))
        self.empty = [
            board
            for kind in dict.fromkeys([*hinted, *boards_first])
            if kind in wanted - {"Table", "Player"} and hints.shape(kind) not in PARTS
            for board in self._boards_of(kind)
        ]
        for board in self.empty:
            parts = (*board["spaces"], *board["sides"], *board["corners"])
            self.space_of |= {space["id"]: space["id"] for space in parts}
        for kind in self._kinds:
            self.space_of |= self._spaces_named(kind, "drawn_on")

    def is_position(self, field: FieldInfo) -> bool:
        """Whether the field says where on a board its holder stands."""
        is_one = not (field.place or field.type.order)
        return is_one and bool(self._hints.shape(field.type.base))

    def _board_under(self, kind: str) -> str:
        node, field = self._hints.declaration(kind), self._hinted_field(kind, "drawn_on")
        whole = node.text("sides_of") or node.text("corners_of")
        return field.type.base if field else str(whole or kind)

    def _hinted_field(self, kind: str, key: str) -> FieldInfo | None:
        return data_fields(self._catalog, kind).get(self._hints.kind(kind).text(key) or "")

    def _spaces_named(self, kind: str, key: str) -> dict[str, str]:
        """For each item, by id, the space that this hint's field names."""
        if not (field := self._hinted_field(kind, key)):
            return {}
        ids = [item_id(kind, name) for name in self._kinds[kind].items]
        named = {each: self._items[each]["data"][field.name] for each in ids}
        return {each: item_id(field.type.base, name) for each, name in named.items() if name}

    def _boards_of(self, kind: str) -> Iterator[Board]:
        title = str(self._hints.kind(kind).text("title") or kind)
        elsewhere = self._spaces_named(kind, "drawn_on")
        split = self._hinted_field(kind, "split_by")
        groups = defaultdict[str, list[str]](list)
        for name in self._kinds[kind].items:
            if (id_ := item_id(kind, name)) not in elsewhere:
                groups[f" {self._items[id_]['data'][split.name]}" if split else ""].append(name)
        for suffix, names in groups.items():
            plan = self._plan(kind, names)
            spaces = [self._space(kind, n, plan.outline(n), plan.cells[n]) for n in names]
            yield Board(
                id=kind + suffix,
                kind=kind,
                title=title + spoken(suffix),
                shape=plan.shape,
                width=max(x for space in spaces for x, _ in space["points"]),
                height=max(y for space in spaces for _, y in space["points"]),
                spaces=spaces,
                sides=self._parts(kind, "sides_of", plan),
                corners=self._parts(kind, "corners_of", plan),
                links=[(item_id(kind, a), item_id(kind, b)) for a, b in plan.links],
            )

    def _plan(self, kind: str, names: list[str]) -> Plan:
        field, places = self._hinted_field(kind, "placed_by"), self._spaces_named(kind, "placed_by")
        if not field or any(item_id(kind, name) not in places for name in names):
            return plan_of(self._catalog, self._hints, kind, names)
        board = field.type.base
        under = plan_of(self._catalog, self._hints, board, self._kinds[board].items)
        at = {name: self._items[places[item_id(kind, name)]]["name"] for name in names}
        cells = {name: under.cells[space] for name, space in at.items()}
        return Plan(under.shape, cells, {name: under.centres[space] for name, space in at.items()})

    def _parts(self, board: str, key: str, plan: Plan) -> list[Space]:
        hints = self._hints
        return [
            self._space(kind, name, points, (0, 0))
            for kind in self._kinds
            if hints.declaration(kind).text(key) == board
            for name, points in points_of(self._catalog, hints, kind, board, plan).items()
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
            entries=[],
            markers=[],
        )
