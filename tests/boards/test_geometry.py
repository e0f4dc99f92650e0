"""Boards of every outline, and what a set of spaces leads to. Facts are from drawings."""

import pytest

import playspec
from helpers import evaluate, fields, legal, play

BOARDS = """
    components:
      Cell: {grid: {columns: 4, rows: 3}}
      Wall: {sides_of: Cell}
      Post: {corners_of: Cell}
      Wide: {grid: {columns: 54, rows: 1}}
      Slant: {rhombus: {columns: 3, rows: 3, row_1: top}}
      Isle: {hexagon: {side: 3}}
      Path: {sides_of: Isle}
      Site: {corners_of: Isle}
      Plain: {grid: {grows: 2}}
      Hive: {hexagon: {grows: 1}}
      City:
        graph: true
        items: {rome: {links: paris bern}, paris: {links: bern oslo}, bern: {}, oslo: {}}
      Road:
        sides_of: City
        fields: {miles: int = 1}
        items: {rome-bern: {miles: 5}}
      Table:
        fields:
          cell: Cell = b2
          lost: optional Cell
          pair: list of Cell = [c3, a1]
          ways: list of Direction = [west, north]
          slant: Slant = b2
          isle: Isle = c3
          plain: Plain = centre
          two: int = 2
    phases: {main: ""}
"""

FACTS = {
    "[Cell[two, 3], Cell[two - 2, 1], Cell[4, two + 2], Cell[4, 1]]": ["b3", None, None, "d1"],
    "Cell[two * 1000000000, -two * 1000000000]": None,
    "[Wide[24 + two, 1], Wide[25 + two, 1], last(Wide), z1 + east]": ["z1", "aa1", "bb1", "aa1"],
    "[offset(cell, two, -1), offset(cell, 3, 0), offset(lost, 1, 1)]": ["d1", None, None],
    "[cell + north + north + east, lost + north, cell + east + east]": [None, None, "d2"],
    "Cell.a3 + north + north": None,
    "pair + east": ["b1", "d3"],
    "pair + north + north": ["a3"],
    "offset(pair, 1, two)": ["b3"],
    "neighbours(pair)": ["b1", "a2", "c2", "b3", "d3"],
    "neighbours([cell, cell + east])": ["b1", "c1", "a2", "b2", "c2", "d2", "b3", "c3"],
    "around(pair)": ["b1", "a2", "b2", "c2", "d2", "b3", "d3"],
    "neighbours(pair where false)": [],
    "count(touching([cell, cell + east], Wall))": 7,
    "neighbours(cell by ways)": ["a2", "b3"],
    "neighbours(cell + north by ways)": ["a3"],
    "neighbours(pair by ways)": ["a2", "b3"],
    "neighbours(cell by [offset(it, 2, 1), offset(it, 1, 2)])": ["d3"],
    "connected(cell, Cell by ways)": ["b2", "a2", "b3", "a3"],
    "connected(cell, pair + [cell] by around(it))": ["b2", "a1", "c3"],
    "connected(cell, Cell by it + east)": ["b2", "c2", "d2"],
    "groups(Cell by [north, south])": ["a1", "b1", "c1", "d1"],
    "groups(pair + [cell] by around(it))": ["c3"],
    "neighbours(slant)": ["b1", "c1", "a2", "c2", "a3", "b3"],
    "[slant + northeast, slant + southeast, slant + west]": ["c1", "b3", "a2"],
    "[distance(Slant.a1, Slant.c3), distance(Slant.c1, Slant.a3), distance(slant, a1)]": [4, 2, 2],
    "[count(Isle), count(Path), count(Site)]": [19, 72, 54],
    "count(Isle where it.row == row) for row in 1..5": [3, 4, 5, 4, 3],
    "count(Isle where distance(isle, it) == 2)": 12,
    "[Isle[two, 1], Isle[two + 1, 1], isle + northeast]": [None, "c1", "c4"],
    "count(Site where count(touching(it, Isle)) == 3)": 24,
    "neighbours(plain)": ["s1", "w1", "e1", "n1"],
    "[Plain[-two, 1], Plain[0, 0], offset(plain, 3, -3)]": ["n1w2", "centre", "s3e3"],
    "distance(plain, n2w1)": 3,
    "neighbours(Hive.centre)": ["s1", "s1e1", "w1", "e1", "n1w1", "n1"],
    "longest_route(Road)": 4,
    "longest_route(Road by it.miles)": 8,
    "longest_route(Road, [paris])": 3,
    "longest_route(Road, [paris, rome])": 2,
    "longest_route(City)": 4,
    "longest_route(Cell, Cell where it.column == two)": 8,
    "longest_route(touching(isle, Path))": 6,
    "longest_route(touching(isle, Path), touching(isle, Site))": 1,
    "longest_route(pair where false)": 0,
}


@pytest.mark.parametrize("build", ["checked", "python"])
def test_facts(make, build):
    assert dict(zip(FACTS, evaluate(make(BOARDS), FACTS, build), strict=True)) == FACTS


GROWING = """
    components:
      Stone: {items: {stone: 3}}
      Cell:
        grid: {grows: 1}
        fields: {held: slot of Stone, height: int = 1, marks: bool by Player}
      Table:
        fields: {pawn: Cell = centre, bag: zone of Stone}
    phases:
      main: {steps: [setup, play]}
      setup: |
        move Stone to bag
        for cell in Cell: cell.height = 1
      play: {repeat: forever}
    actions:
      put: {in: play, args: {cell: Cell}, do: move 1 from bag to cell.held}
      pile: {in: play, args: {cell: Cell}, do: cell.height += 1}
      mark: {in: play, args: {cell: Cell}, do: "cell.marks[me] = true"}
      walk: {in: play, args: {cell: Cell}, do: pawn = cell}
"""


def test_a_board_that_grows_stops_the_game_at_its_limit(make):
    state = make(GROWING).start(0)
    play(state, "p1 put n1e1", "p1 pile s1", "p1 mark w1", "p1 walk s1w1")
    assert [fields(state)[key] for key in ("n1e1.held", "s1.height")] == ["stone", 2]
    assert "put n2" in legal(state)
    for line, move in enumerate(["put n2", "pile s1w2", "mark s2e2", "walk e2"], 18):
        with pytest.raises(playspec.Fault, match=rf"game.yaml:{line}:\d+: Cell has reached its"):
            play(state, f"p1 {move}")


@pytest.mark.parametrize("board", ["grid", "hexagon"])
def test_a_shape_that_overhangs_beside_what_is_in_use_stops_the_game(make, board):
    game = make(f"""
    components:
      Cell: {{{board}: {{grows: 4}}, fields: {{height: int = 1, stone: slot of Stone}}}}
      Stone: {{items: [flint]}}
    parameters: {{bar: [centre, e1, e2]}}
    phases: {{main: {{repeat: forever}}}}
    actions:
      raise: {{in: main, args: {{cell: [e2, e3]}}, do: cell.height += 1}}
      drop: {{in: main, args: {{cell: [e3]}}, do: move flint to cell.stone}}
      lay: {{in: main, args: {{cell: "Cell where it.row == 0 and cover(bar, it)"}}}}
    """)
    state = play(game.start(0), "p1 raise e2")
    assert "lay e3" in legal(state) and "lay e4" not in legal(state)
    for move in "p1 raise e3", "p1 drop e3":
        with pytest.raises(
            playspec.Fault, match=r"game.yaml:12:\d+: .* this shape would lie over 5"
        ):
            play(state, move)


def test_too_many_routes_are_not_called_an_endless_loop(make):
    game = make("""
    components: {Cell: {grid: {columns: 9, rows: 9}}, Table: {fields: {n: int}}}
    phases: {main: {}}
    actions: {walk: {in: main, do: "n = longest_route(Cell - [a2, a4, a6])"}}
    """)
    state = game.start(0)
    state._machine().most_steps = 100_000
    with pytest.raises(playspec.Fault, match=r"game.yaml:6:\d+: There are too many routes"):
        play(state, "p1 walk")


TILES = "tiles: {edges: tile.edges}, grid: {columns: 2, rows: 2}, fields: {tile: slot of Tile}"


@pytest.mark.parametrize(
    ("board", "edges", "code", "complaint"),
    [
        ("grid: {grows: 49}", "", "", "at most 10,000"),
        ("hexagon: {side: 2000000000}", "", "", "at most 10,000"),
        ("grid: {grows: 2, rows: 3}", "", "", "A board that grows has no 'rows'"),
        ("hex: {grows: 2}", "", "", "For hexes, write 'hexagon'"),
        ("hexagon: {side: 2}", "", "Cell.b2 + north", "A hexagon has no direction 'north'"),
        ("hexagon: {side: 2}", "", "groups(Cell by [east, south])", "no direction 'south'"),
        ("track: 1..3", "", "Cell[1, 2]", "Only a board of squares or hexes"),
        ("track: 1..3", "", "offset(Cell, 1, 2)", "offset works on squares or hexes"),
        ("track: 1..3", "", "groups(Cell by 2)", "Expected directions or spaces of Cell"),
        ("track: 1..3, tiles: {}", "", "", "Only a board of squares or hexes has 'tiles'"),
        ("grid: {grows: 1}", "", "edge(centre, north)", "needs Cell to have 'tiles'"),
        ("grid: {grows: 1}", "", "turns(Cell where roll(2) == 1)", "a shape that never changes"),
        ("grid: {grows: 1}", "", "turns(sea)", "or one of a board's 'tiles'"),
        (TILES, "[sea, sea, sea]", "", "'one' has 3 in 'edges', and needs 4"),
        (TILES, "", "edge(a1, northeast)", "A tile has no side 'northeast'"),
        (TILES, "", "fits(one, a1, 2)", "fits takes only a tile and a space"),
        (TILES, "", "1\n        one.edges = []", "needs Tile.edges to stay as it starts"),
        (TILES.replace("tile.edges", "tile.egdes"), "", "", "Did you mean 'edges'"),
        (TILES.replace("tile.edges", "edges"), "", "", "'edges: tile.edges'"),
        (TILES.replace("slot of Tile", "zone of Tile"), "", "", "must hold one tile"),
    ],
)
def test_a_mistake_is_located(make, board, edges, code, complaint):
    spec = f"""
    components:
      Land: {{items: [sea]}}
      Tile:
        fields: {{edges: list of Land}}
        items: {{one: {{edges: {edges or "[sea, sea, sea, sea]"}}}}}
      Cell: {{{board}}}
    phases:
      main: |
        let x = {code or 1}
    """
    with pytest.raises(playspec.SpecError, match=rf"game.yaml:\d+:\d+: .*{complaint}"):
        make(spec)
