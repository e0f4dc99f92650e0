"""What the tables draw of boards that grow, of tiles and of shapes."""

import re

import pytest

import playspec
from helpers import ROOT, play
from playspec.table.scenery import Scenery
from playspec.table.terminal.menu import Menu
from playspec.table.terminal.screen import Screen

PATCHES = """
    components:
      Land: {items: [moor, river]}
      Tile:
        fields: {edges: list of Land}
        items: {spring: {edges: [river, moor, moor, moor]}}
      Patch:
        fields: {cells: list of Cell}
        items: {ell: {cells: [centre, e1, e2, n1]}}
      Cell:
        grid: {grows: 4}
        tiles: {edges: tile.edges, turn: turn}
        fields: {tile: optional Tile, turn: 0..3, height: int = 1}
      Table:
        fields: {drawn: Tile = spring}
    phases:
      main: {steps: [laying, sewing]}
      laying: {}
      sewing: {}
    actions:
      lay:
        in: laying
        args: {cell: [e1], turn: turns(drawn)}
        do: |
          cell.tile = drawn
          cell.turn = turn
      sew:
        in: sewing
        args: {patch: Patch, turn: turns_and_flips(patch.cells), cell: [s3]}
        do: cell.height += 1
"""


def drawn(scenery, state, width):
    lines = Screen(scenery.scene(state, 0), None, ["", ""]).lines(width)
    return "\n".join(line.plain.rstrip() for line in lines)


def test_a_board_that_grows_is_drawn_where_it_is_used_with_its_tiles_as_they_lie(make):
    game = make(PATCHES)
    scenery, state = Scenery(game), game.start(0)
    (board,) = scenery.scene(state, 0)["boards"]
    assert {space["name"] for space in board["spaces"]} == {"centre", "n1", "e1", "s1", "w1"}
    assert (board["width"], board["height"]) == (3, 3)
    pictures = [move["words"][1]["picture"] for move in scenery.moves(state, 0)]
    assert [each["edges"].index("Land:river") for each in pictures] == [0, 1, 2, 3]

    play(state, "p1 lay e1 1")
    spaces = {s["name"]: s for s in scenery.scene(state, 0)["boards"][0]["spaces"]}
    assert set(spaces) == {"centre", "n1", "e1", "s1", "w1", "n1e1", "e2", "s1e1", "s3"}
    assert spaces["e1"]["edges"] == ["Land:moor", "Land:river", "Land:moor", "Land:moor"]
    assert (spaces["e1"]["x"], spaces["e1"]["y"]) == (2.5, 1.5)
    assert re.search(r"mmm.*\n.* m +height 1 +r .*\n.*mmm", drawn(scenery, state, 52))

    moves = scenery.moves(state, 0)
    menu = Menu(moves, scenery.items)
    assert [line.plain.rstrip() for line in menu.pictures([moves[1], moves[4]], 40)] == [
        "ell 1  ell 4",
        "@ #        #",
        "#      # # @",
        "#",
    ]


@pytest.mark.parametrize(
    ("board", "cell", "picture"),
    [
        (
            "rhombus: {columns: 2, rows: 2, row_1: top}",
            "a2",
            "  a   b\n 1  ·   ·\n   2  ●   ·\n",
        ),
        ("hexagon: {side: 2}", "c1", "   3  ·   ·\n 2  ·   ·   ·\n  a1  ·   ●\n    b   c\n"),
    ],
)
def test_pointed_hexes_are_drawn_in_rows_that_slant(make, board, cell, picture):
    game = make(f"""
    components: {{Cell: {{{board}, fields: {{stone: optional Player}}}}}}
    phases: {{main: {{repeat: 1}}}}
    actions: {{put: {{in: main, args: {{cell: Cell}}, do: cell.stone = me}}}}
    """)
    assert drawn(Scenery(game), play(game.start(0), f"p1 put {cell}"), 20).startswith(picture)


def test_the_example_keeps_a_small_state():
    state = playspec.load(ROOT / "examples/fenland", 3).start(0)
    assert len(state._data) < 32 * 1024


def test_parts_with_one_initial_are_drawn_apart(make):
    game = make(PATCHES.replace("moor", "ridge"))
    text = drawn(Scenery(game), play(game.start(0), "p1 lay e1 0"), 80)
    assert all(each in text for each in ("r ridge", "R river", "RRR", "rrr"))


def test_a_view_has_every_space_of_a_growing_board(make):
    state = make(PATCHES).start(0)
    before = state.view(0)["fields"]
    after = play(state, "p1 lay e1 1").view(0)["fields"]
    assert list(before) == list(after) and len(before) == 1 + 3 * 11 * 11
    assert {key: each for key, each in after.items() if each != before[key]} == {
        "e1.tile": "spring",
        "e1.turn": 1,
    }
    assert [before[f"e1.{name}"] for name in ("tile", "turn", "height")] == [None, 0, 1]


def test_parts_that_match_share_a_colour(make):
    lands = "{fields: {is_wet: bool}, items: {moor: {}, river: {is_wet: true}, heath: {}}}"
    body = PATCHES.replace("{items: [moor, river]}", lands)
    items = Scenery(make(body.replace("turn: turn}", "turn: turn, match: is_wet}"))).items
    moor, river, heath = (items[f"Land:{name}"]["colour"] for name in ("moor", "river", "heath"))
    assert moor and river and moor == heath != river


def test_what_stands_on_a_corner_leaves_room_for_the_road_beside_it(make):
    game = make("""
    components:
      Hex: {hexagon: {side: 2}, fields: {number: int = 8}}
      Path: {sides_of: Hex, fields: {road: optional Player}}
      Site: {corners_of: Hex, fields: {town: optional Player, size: int}}
    phases: {main: {}}
    actions:
      build:
        in: main
        do: |
          let site = first(touching(b2, Site))
          site.town = p1
          site.size = 2
          for path in touching(site, Path): path.road = p2
          b2.number += 1
    """)
    board = drawn(Scenery(game), play(game.start(0), "p1 build"), 80).partition("1, 2… size")[0]
    assert (board.count("●2"), board.replace("▲ p2", "").count("▲")) == (1, 3)
