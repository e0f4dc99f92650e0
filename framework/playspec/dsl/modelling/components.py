"""The model's kinds, boards and fields."""

from __future__ import annotations

from typing import cast

from playspec.dsl import boards, kinds, outlines
from playspec.dsl import tree as t
from playspec.dsl.modelling.written import Written
from playspec.dsl.reach import parts_of, written_rules
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.visibility import SOME
from playspec.model.components import POINTED, Board, Field, Item, Kind, Shape, Tiling, Type
from playspec.spec.nodes import Map, on_one_line, text_of


def modelled_type(type_: kinds.Type) -> Type:
    each = type_.each if type_.is_list else type_
    low, high = each.bounds or (None, None)
    base = str(each.kind.name) if each.kind else each.base
    return Type(base, each.optional, type_.order if type_.is_list else "", low, high)


def modelled_kind(kind: kinds.Kind, number: int, written: Written) -> Kind:
    node = written.root.section("components").section(kind.name)
    return Kind(
        str(kind.name),
        number,
        tuple(map(_item, kind.items)),
        kind.faces,
        kind.pieces.start,
        kind.is_secret,
        _board(kind) if kind.shape else None,
        text_of(node),
        on_one_line(node.get("stand_ins")),
    )


def _item(item: kinds.Item) -> Item:
    text = " ".join(item.text.split())
    return Item(
        str(item.name), str(item.label), item.copies, text, item.notes, item.code, item.spares
    )


def amounts_in(book: Rulebook) -> set[kinds.Field]:
    """The numbers that some rule works out from what they were."""
    code = tuple(map(parts_of, [*written_rules(book), *book.item_code]))
    return {
        node.target.field
        for node in t.walk(code)
        if isinstance(node, t.Assign) and isinstance(node.target, t.Read)
        if (node.target.type.each if node.target.field.key else node.target.type).base == "int"
        if node.target.field.key
        or any(isinstance(n, t.Read) and n.field is node.target.field for n in t.walk(node.value))
    }


def modelled_field(field: kinds.Field, written: Written, *, is_amount: bool) -> Field:
    node = written.node_at(field.where) if field.origin == "spec" else Map(field.where)
    has_starts = not field.is_constant and bool(field.starts or field.default)
    return Field(
        str(field.holder.name),
        str(field.name),
        modelled_type(field.type),
        str(field.key.name) if field.key else "",
        field.place,
        field.visible,
        on_one_line(node.get("visible")) if field.visible == SOME else "",
        field.countable,
        field.is_constant,
        tuple(field.start(item.face) for item in field.holder.items if field.is_constant),
        field.origin != "spec",
        on_one_line(node.get("type")),
        text_of(node),
        written.span(field.where),
        is_amount,
        tuple(field.start(item.face) for item in field.holder.items if has_starts),
        on_one_line(node.get("resets")),
    )


def computed_field(rule: t.Rule, written: Written) -> Field:
    holder, _, name = rule.name.rpartition(".")
    assert rule.result
    return Field(
        holder or "Table",
        name,
        modelled_type(rule.result),
        key="",
        place="",
        visible="everyone",
        seen_by="",
        countable=False,
        is_constant=False,
        data=(),
        is_built_in=False,
        declared="",
        text=text_of(written.node_at(rule.where)),
        where=written.span(rule.where),
    )


def _board(kind: kinds.Kind) -> Board:
    def lists(name: str) -> tuple[tuple[int, ...], ...]:
        starts = (kind.fields[name].start(item.face) for item in kind.items)
        return cast(tuple[tuple[int, ...], ...], tuple(starts))

    shape, whole = cast(Shape, kind.shape), kind.part_of
    near = lists("(neighbours)"), lists("(around)")
    if whole is None:
        cells = _cells(kind) if shape in boards.TILED else ()
        laid = (f for f in kind.shapes if f.is_constant and f.origin == "spec")
        shapes = tuple((str(field.holder.name), field.name) for field in laid)
        return Board(
            shape, *near, cells=cells, grows=kind.grows, tiling=_tiling(kind), shapes=shapes
        )
    ends = outlines.derive(whole, shape).values()
    if whole.shape not in boards.TILED:
        joins = tuple(tuple(sorted(cast(frozenset[int], each))) for each in ends)
        return Board(shape, *near, str(whole.name), joins=joins)
    left, top = _top_left(whole)
    outlined = (cast(frozenset[tuple[int, int]], each) for each in ends)
    points = tuple(tuple(sorted((x - left, top - y) for x, y in each)) for each in outlined)
    return Board(shape, *near, str(whole.name), points=points)


def _tiling(board: kinds.Kind) -> Tiling | None:
    if (given := board.tiling) is None:
        return None
    turn, match = (each.name if each else "" for each in (given.turn, given.match))
    return Tiling(given.tile.name, given.edges.name, turn, match)


def _is_from_a1(board: kinds.Kind) -> bool:
    """Whether it is drawn from its first column and row, even if they are left out."""
    return not board.grows and board.shape not in POINTED


def _top_left(board: kinds.Kind) -> tuple[int, int]:
    if _is_from_a1(board):
        return 1, -1 if board.counts_from_top else 2 * board.coordinates[-1][1] + 1
    xs, ys = zip(*board.by_centre, strict=True)
    return min(xs) - 1, max(ys) + (2 if board.shape in POINTED else 1)


def _cells(board: kinds.Kind) -> tuple[tuple[int, int], ...]:
    if _is_from_a1(board):
        last = board.coordinates[-1][1]
        return tuple(
            (column - 1, row - 1 if board.counts_from_top else last - row)
            for column, row in board.coordinates
        )
    (left, top), (wide, high) = _top_left(board), (1, 3) if board.shape in POINTED else (2, 2)
    return tuple(((x - left - 1) // wide, (top - y) // high) for x, y in board.by_centre)
