"""Reads a board's shape from its component, and gives the names of its spaces."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import boards, outlines
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import Kind, Shape
from playspec.dsl.parser import parse_formula
from playspec.dsl.table_cells import words_in
from playspec.errors import Location, error_at, suggest
from playspec.spec.nodes import Map, Text

MOST_PIECES = 10_000

SHAPE_KEYS: dict[str, Shape] = {"track": "track", "ring": "ring", "grid": "grid", "hex": "hex"}
SHAPE_KEYS |= {"graph": "graph", "sides_of": "sides", "corners_of": "corners"}


def check_size(size: int, where: Location) -> None:
    if size > MOST_PIECES:
        raise error_at(
            where, f"A kind has at most {MOST_PIECES:,} pieces, not {size:,}.", "over-limit"
        )


def space_names(code: Expressions, kind: Kind, node: Map) -> list[str]:
    if kind.shape in boards.TILED:
        return _tiles(code, kind, node.section(kind.shape))
    if text := node.text(f"{kind.shape}_of"):
        board = code.names.kinds.get(text)
        shapes = (
            boards.TILED if kind.shape == "corners" else (*boards.TILED, "graph", "track", "ring")
        )
        if board is None or board.shape not in shapes:
            hint = suggest(text, [k.name for k in code.names.kinds.values() if k.shape in shapes])
            raise error_at(
                text.where, f"'{text}' is no board that has {kind.shape}.{hint}", "unknown-name"
            )
        kind.part_of = code.names.filled(board)
        return list(outlines.derive(board, kind.shape))
    if kind.shape in ("track", "ring") and (text := node.text(kind.shape)):
        span = parse_formula(text)
        first, last = map(code.number, span.given) if span.rule == "range" else (1, 0)
        if first > last:
            raise error_at(
                text.where, f"A {kind.shape} is a range of numbers, such as 1..10.", "bad-value"
            )
        check_size(last - first + 1, text.where)
        return [str(number) for number in range(first, last + 1)]
    return []


def _tiles(code: Expressions, kind: Kind, node: Map) -> list[str]:
    def side(key: str) -> int:
        text = node.text(key)
        if text is None or (size := code.number(parse_formula(text))) < 1:
            raise error_at(
                (text or node).where, f"A {kind.shape} needs '{key}', at least 1.", "missing-key"
            )
        return size

    columns, rows = side("columns"), side("rows")
    if columns > boards.WIDEST_GRID:
        raise error_at(
            kind.where, f"A {kind.shape} has at most {boards.WIDEST_GRID} columns.", "over-limit"
        )
    check_size(columns * rows, kind.where)
    kind.counts_from_top = node.text("row_1") == "top"
    names = [boards.cell_name(c + 1, r + 1) for r in range(rows) for c in range(columns)]
    for hole in node.texts("without"):
        if hole not in names or len(names) == 1:
            raise error_at(hole.where, f"There is no space '{hole}' to leave out.", "unknown-name")
        names.remove(hole)
    return names


def graph_links(kind: Kind, nodes: dict[str, list[Map]]) -> Iterator[tuple[int, int]]:
    """`nodes` has the parts of the spec that describe each item. The last with `links` counts."""
    for name, parts in nodes.items():
        given = [part.texts("links") for part in parts if "links" in part]
        for link in (
            word for text in (given[-1] if given else []) for word in words_in(text, kind)
        ):
            assert isinstance(link, Text)
            if len(found := kind.find(link)) != 1:
                hint = suggest(link, kind.named)
                raise error_at(
                    link.where,
                    f"This links to '{link}', which is no {kind.name}.{hint}",
                    "unknown-name",
                )
            yield kind.named[name].face, found[0].face
