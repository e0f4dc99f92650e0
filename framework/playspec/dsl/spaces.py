"""Reads a board's shape from its component, and gives the names of its spaces."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import boards, lattices, outlines
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import Kind, Shape
from playspec.dsl.parser import parse_formula
from playspec.dsl.table_cells import words_in
from playspec.errors import Location, error_at, suggest
from playspec.model.components import column_letters
from playspec.spec.nodes import Map, Text

MOST_PIECES = 10_000

SHAPE_KEYS: dict[str, Shape] = {"track": "track", "ring": "ring", "grid": "grid", "hex": "hex"}
SHAPE_KEYS |= {"rhombus": "rhombus", "hexagon": "hexagon"}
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
    def size(key: str) -> int:
        text = node.text(key)
        if text is None or (number := code.number(parse_formula(text))) < 1:
            raise error_at(
                (text or node).where, f"A {kind.shape} needs '{key}', at least 1.", "missing-key"
            )
        return number

    kind.counts_from_top = node.text("row_1") == "top"
    if "grows" in node:
        if other := next((key for key, _ in node.pairs() if key != "grows"), None):
            message = f"A board that grows has no '{other}'."
            raise error_at(other.where, message, "not-allowed-here")
        if kind.shape not in ("grid", "hexagon"):
            message = "Only a grid or a hexagon grows. For hexes, write 'hexagon'."
            raise error_at(node.key("grows").where, message, "not-allowed-here")
        kind.grows = size("grows")
        # One more ring is there to be looked at, so that what is laid has all its neighbours.
        spaces = {_bearing(*at): at for at in _round_centre(kind, kind.grows + 1, node.where)}
    else:
        if kind.shape == "hexagon":
            side = size("side")
            cells = [(c + side, r + side) for c, r in _round_centre(kind, side - 1, kind.where)]
        else:
            columns, rows = size("columns"), size("rows")
            check_size(columns * rows, kind.where)
            cells = [(c + 1, r + 1) for r in range(rows) for c in range(columns)]
        spaces = {f"{column_letters(column)}{row}": (column, row) for column, row in cells}
    for hole in node.texts("without"):
        if hole not in spaces or len(spaces) == 1:
            raise error_at(hole.where, f"There is no space '{hole}' to leave out.", "unknown-name")
        del spaces[hole]
        kind.has_holes = True
    kind.coordinates = list(spaces.values())
    kind.by_centre = {lattices.centre(kind, *at): n for n, at in enumerate(kind.coordinates, 1)}
    return list(spaces)


def _round_centre(kind: Kind, reach: int, where: Location) -> list[tuple[int, int]]:
    check_size(1 + (4 if kind.shape == "grid" else 3) * reach * (reach + 1), where)
    span = range(-reach, reach + 1)
    return [(c, r) for r in span for c in span if boards.steps_from_centre(kind, c, r) <= reach]


def _bearing(column: int, row: int) -> str:
    """A name that stays the same however far the board may grow."""
    up = f"{'n' if row > 0 else 's'}{abs(row)}" * bool(row)
    across = f"{'e' if column > 0 else 'w'}{abs(column)}" * bool(column)
    return up + across or "centre"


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
