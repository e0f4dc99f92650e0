"""Reads a board's `tiles`: which field holds a tile, how it is turned, and which edges match."""

from __future__ import annotations

from playspec.dsl import boards
from playspec.dsl.kinds import INT, Field, Kind, Tiling, list_type
from playspec.dsl.lattices import LATTICES
from playspec.dsl.scope import Names
from playspec.errors import error_at
from playspec.spec.nodes import Map

TURNS_ON = "(turns on "


def read_tiling(names: Names, board: Kind, node: Map) -> None:
    """Once every item has its data."""
    if board.shape not in LATTICES:
        message = "Only a board of squares or hexes has 'tiles'."
        raise error_at(node.where, message, "not-allowed-here")
    tile, edges = _tile_and_edges(names, board, node)
    turn = match = None
    if text := node.text("turn"):
        turn = names.field(board, text, text.where)
        if turn.type.base != "int" or turn.origin != "spec" or not _is_public(turn):
            message = f"A tile's turn is a number that all can see, as in '{text}: 0..3'."
            raise error_at(text.where, message, "wrong-type")
    if text := node.text("match"):
        match = names.field(edges.contents, text, text.where)
        if match.type.is_list or match.place:
            raise error_at(text.where, "Edges match by a field of one value.", "wrong-type")
    tiling = Tiling(tile, edges, turn, match, _edges_a_tile(board, edges), node.where)
    tiles = edges.holder
    boards.add_data(
        tiles, turns_name(board), list_type(INT), lambda face: _distinct_turns(board, tiling, face)
    )
    board.tiling = tiling


def turns_name(board: Kind) -> str:
    return f"{TURNS_ON}{board.name})"


def _is_public(field: Field) -> bool:
    return field.visible == "everyone" and not field.countable


def _tile_and_edges(names: Names, board: Kind, node: Map) -> tuple[Field, Field]:
    text = node.text("edges")
    if text is None or "." not in text:
        message = "Name the field that holds a tile, and then its edges: 'edges: tile.edges'."
        raise error_at((text or node).where, message, "missing-key")
    held, _, listed = text.partition(".")
    tile = names.field(board, held, text.locate(0, len(held)))
    if tile.type.kind is None or not _is_public(tile):
        message = f"{tile.label} must hold one tile that all can see, as 'slot of Tile' does."
        raise error_at(text.where, message, "wrong-type")
    edges = names.field(tile.contents, listed, text.locate(len(held) + 1, len(text)))
    part = edges.type.each
    if part.kind is None or part.optional or part.kind.has_copies or edges.place or edges.key:
        message = f"{edges.label} must be a list of items with no copies, as in 'list of Land'."
        raise error_at(text.where, message, "wrong-type")
    return tile, edges


def edges_of(edges: Field, face: int) -> tuple[int, ...]:
    found = edges.start(face)
    assert isinstance(found, tuple)
    return found


def _edges_a_tile(board: Kind, edges: Field) -> int:
    sides, items = len(LATTICES[board.shape].sides), edges.holder.items
    wanted = len(edges_of(edges, 1)) if items else sides
    for item in items:
        if (given := len(edges_of(edges, item.face))) != wanted or not given or given % sides:
            need = f"{sides}, or as many more for each side"
            need = need if given == wanted else f"{wanted}, as '{items[0].label}' has"
            message = f"'{item.label}' has {given} in '{edges.name}', and needs {need}."
            raise error_at(item.where, message, "bad-value")
    return wanted


def _distinct_turns(board: Kind, tiling: Tiling, face: int) -> tuple[int, ...]:
    """Two turns are one if they only swap parts that are alike, as the arms of a crossroads are."""
    edges, parts = edges_of(tiling.edges, face), tiling.edges.contents
    sides = len(LATTICES[board.shape].sides)

    others = [
        field
        for field in tiling.edges.holder.fields.values()
        if field is not tiling.edges and parts in (field.key, field.type.item_kind)
    ]

    def likeness(part: int) -> object:
        data = tuple(field.start(part) for field in parts.fields.values())
        mentions = tuple(_mentions(field, face, parts, part) for field in others)
        return (data, mentions, *parts.items[part - 1].code.items()) if tiling.match else part

    found: dict[object, int] = {}
    for turn in range(sides if tiling.turn else 1):
        cut = len(edges) - turn * len(edges) // sides
        lying = edges[cut:] + edges[:cut]
        found.setdefault(tuple((lying.index(part), likeness(part)) for part in lying), turn)
    return tuple(found.values())


def _mentions(field: Field, tile: int, parts: Kind, part: int) -> object:
    """What another field of a tile says of one of its parts, such as that the inn stands there."""
    value = field.start(tile)
    values = value if isinstance(value, tuple) else (value,)
    return values[part - 1] if field.key is parts else tuple(each == part for each in values)


def check_data_stay(board: Kind) -> None:
    """Once the rules are read, since only then is it known which fields they assign."""
    tiling = board.tiling
    for field in (tiling.edges, tiling.match) if tiling else ():
        if tiling and field and not field.is_constant:
            message = f"'tiles' needs {field.label} to stay as it starts, but it can change."
            raise error_at(tiling.where, message, "not-constant")
