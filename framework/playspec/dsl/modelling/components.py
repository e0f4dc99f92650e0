"""The model's kinds, boards and fields."""

from __future__ import annotations

from typing import cast

from playspec.dsl import boards, kinds, outlines
from playspec.dsl.modelling.written import Written
from playspec.model.components import Board, Field, Item, Kind, Shape, Type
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


def modelled_field(field: kinds.Field, written: Written) -> Field:
    node = written.node_at(field.where) if field.origin == "spec" else Map(field.where)
    return Field(
        str(field.holder.name),
        str(field.name),
        modelled_type(field.type),
        str(field.key.name) if field.key else "",
        field.place,
        field.visible,
        field.countable,
        field.is_constant,
        tuple(field.start(item.face) for item in field.holder.items if field.is_constant),
        field.origin != "spec",
        on_one_line(node.get("type")),
        text_of(node),
        written.span(field.where),
    )


def _board(kind: kinds.Kind) -> Board:
    def lists(name: str) -> tuple[tuple[int, ...], ...]:
        starts = (kind.fields[name].start(item.face) for item in kind.items)
        return cast(tuple[tuple[int, ...], ...], tuple(starts))

    shape, whole = cast(Shape, kind.shape), kind.part_of
    near = lists("(neighbours)"), lists("(around)")
    if whole is None:
        return Board(shape, *near, cells=_cells(kind) if shape in boards.TILED else ())
    ends = outlines.derive(whole, shape).values()
    if whole.shape not in boards.TILED:
        joins = tuple(tuple(sorted(cast(frozenset[int], each))) for each in ends)
        return Board(shape, *near, str(whole.name), joins=joins)
    top = -1 if whole.counts_from_top else 2 * _last_row(whole) + 1
    outlined = (cast(frozenset[tuple[int, int]], each) for each in ends)
    points = tuple(tuple(sorted((x - 1, top - y) for x, y in each)) for each in outlined)
    return Board(shape, *near, str(whole.name), points=points)


def _last_row(board: kinds.Kind) -> int:
    return boards.column_and_row(board.items[-1])[1]


def _cells(board: kinds.Kind) -> tuple[tuple[int, int], ...]:
    last = _last_row(board)
    return tuple(
        (column - 1, row - 1 if board.counts_from_top else last - row)
        for column, row in map(boards.column_and_row, board.items)
    )
