"""Writes a game of tiles, shapes and walks, on a board of any outline."""

import random
import re

SQUARE, FLAT = "north|east|south|west", "north|northeast|southeast|south"
POINTED = "east|northeast|southwest|northwest"
BOARDS = [
    ("grid: {columns: 3, rows: 3}", 4, SQUARE),
    ("grid: {columns: 8, rows: 8, row_1: top}", 4, SQUARE),
    ("grid: {columns: 28, rows: 3, without: [b2]}", 4, SQUARE),
    ("grid: {grows: 3}", 4, SQUARE),
    ("hex: {columns: 4, rows: 4}", 6, FLAT),
    ("rhombus: {columns: 4, rows: 5, row_1: top}", 6, POINTED),
    ("hexagon: {side: 3}", 6, POINTED),
    ("hexagon: {grows: 4}", 6, POINTED),
]

PHRASES = {
    "small": "0|1|-1|2|pot % 3|-(pot % 2)",
    "cell": """
        spot | spot | (<maybe> or spot) | (first(<cells>) or spot) | (last(<cells>) or spot)
    """,
    "maybe": """
        (spot + <way>) | (<maybe> + <way>) | Cell[pot % 5, <small>] | Cell[2, 1]
        offset(<cell>, <small>, <small>) | offset(<maybe>, 1, <small>)
    """,
    "links": """
        [<way>, <way>] | me.ways | <way> | around(it) | it + <way> | (neighbours(it) where it.tile)
        [offset(it, 1, <small>), it + <way>] | (me.ways if it.keeper else [<way>])
    """,
    "cells": """
        (Cell where it.tile) | (Cell where it.keeper == me) | [spot] | around(spot)
        (<cells> where not it.tile) | neighbours(<cells>) | around(<cells>) | (<cells> + <way>)
        offset(<cells>, <small>, <small>) | neighbours(<cells> by <links>) | ray(<cell>, <way>)
        connected(<cell>, <cells> by <links>) | connected(spot, Cell by <links>)
        groups(<cells> by <links>) | touching(touching(<cells>, Side), Cell)
        feature(<cell>, <part>) | cover(<shape>, <cell>, pot % 8) | cover(<cells>, <cell>)
    """,
    "shape": "bar.cells | hook.cells | held.cells",
    "part": "sea|lake|moor | (edge(<maybe>, <way>) or sea) | (edge(spot, me.ways[0], 0) or moor)",
    "number": """
        count(<cells>) | open_ends(<cell>, <part>) | joined(<cell>, <part>, <cell>, <part>)
        fits(first(bag) or t0, <cell>, pot) | sum(turns(<shape>)) | sum(turns_and_flips(<shape>))
        longest_route(<cells>[:6]) | longest_route(<cells>[:6] by it.turn - 1, <cells>)
        longest_route(touching(<cells>[:2], Side), touching(<cell>, Corner)) | (spot in <cells>)
        distance(spot, <cell>) | count(neighbours(<cell> by <links>))
    """,
}

GAME = """\
playspec: 1
name: boards
players: 2
components:
  Part:
    fields: {is_wet: bool}
    items: {sea: {is_wet: true}, lake: {is_wet: true}, moor: {}}
  Tile:
    fields: {edges: list of Part}
    items: TILES
  Piece:
    fields: {cells: list of Cell}
    items: {bar: {cells: "Cell[:2]"}, hook: {cells: "around(Cell[4])[:3]"}}
  Cell:
    BOARD
    tiles: {edges: tile.edges, turn: turn<|, match: is_wet>}
    fields: {tile: slot of Tile, turn: 0..5, keeper: optional Player}
  Side: {sides_of: Cell}
  Corner: {corners_of: Cell}
  Player:
    fields: {ways: "list of Direction = [<way>, <way>]"}
  Table:
    fields:
      bag: {type: pile of Tile, visible: <nobody|everyone>}
      drawn: slot of Tile
      held: Piece = hook
      pot: int = 1
      spot: Cell = Cell[count(Cell) // 2]
phases:
  main: {steps: [setup, rounds]}
  setup: |
    move Tile to bag
    shuffle bag
    move 1 from bag to spot.tile
  rounds: {turns: players, steps: [draw, laying, covering, upkeep], repeat: 3}
  draw: "if not drawn: move 1 from bag to drawn"
  laying: {if_stuck: pot += 1}
  covering: {if_stuck: pot += 2}
  upkeep: |
    held = random(Piece)
    pot = (pot * 3 + <number> + 5 * <number> + 7 * <number>) % 1000
    for cell in <cells>: pot = (pot * 2 + cell.column + 3 * cell.row) % 1000
actions:
  lay:
    in: laying
    args:
      cell: neighbours(Cell where it.tile) where not it.tile
      turn: turns(drawn)
    if: <fits(drawn, cell, turn)|true>
    do: |
      move drawn to cell.tile
      cell.turn = turn
      spot = cell
  claim:
    in: covering
    args:
      cell: <cells>
      other: neighbours(cell by <links>)
    do: other.keeper = me
  put:
    in: covering
    args:
      turn: turns_and_flips(held.cells)
      cell: around(spot) where cover(held.cells, it, turn)
    do: |
      for each in cover(held.cells, cell, turn): each.keeper = me
scoring:
  lines:
    points: pot + count(Cell where it.keeper == me)
"""


def write_boards(seed):
    dice = random.Random(seed)
    board, sides, ways = BOARDS[seed % len(BOARDS)]
    size = sides * dice.choice([1, 1, 2, 3])
    edges = (dice.choices(["sea", "lake", "moor"], [4, 1, 1], k=size) for _ in range(4))
    tiles = {f"t{n}": {"copies": 2, "edges": each} for n, each in enumerate(edges)}

    def fill(text, depth=0):
        def hole(found):
            if "|" in found[1]:
                return dice.choice(found[1].split("|"))
            forms = ways if found[1] == "way" else PHRASES[found[1]]
            forms = [each.strip() for each in re.split(r"[|\n]", forms) if each.strip()]
            plain = [each for each in forms if "<" not in each.replace("<way>", "")]
            return fill(dice.choice(forms if depth < 2 else plain), depth + 1)

        return re.sub(r"<([\w|][^<>]*)>", hole, text)

    return fill(GAME.replace("BOARD", board).replace("TILES", str(tiles)))
