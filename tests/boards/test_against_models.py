"""Tiles, shapes and routes on random boards, against plain models in complex numbers and graphs."""

import cmath
import math
import random

import networkx
import pytest

from helpers import evaluate, legal

ROOT_3 = math.sqrt(3)
# A board's outline, its sides, the angle of its first side, and the centre of a column and row.
BOARDS = {
    "grid": ("grid: {columns: 4, rows: 4}", 4, 90, lambda c, r: complex(c, r)),
    "hex": (
        "hex: {columns: 4, rows: 4}",
        6,
        90,
        lambda c, r: complex(c * ROOT_3 / 2, r - (c % 2 == 0) / 2),
    ),
    "rhombus": (
        "rhombus: {columns: 4, rows: 4, row_1: top}",
        6,
        60,
        lambda c, r: complex(c + r / 2, -r * ROOT_3 / 2),
    ),
}
PARTS = {"sea": "wet", "lake": "wet", "moor": "dry"}


def centres_on(board):
    centre = BOARDS[board][3]
    return {f"{'abcd'[c]}{r + 1}": centre(c + 1, r + 1) for r in range(4) for c in range(4)}


def rounded(point):
    return round(point.real * 1000 + 0.123), round(point.imag * 1000 + 0.123)


def edge_points(board, centre, turn, per_side):
    """The middle of each edge of a tile as it is listed."""
    _, sides, angle, _ = BOARDS[board]
    for side in range(sides):
        out = cmath.rect(1, math.radians(angle) - math.tau * (side + turn) / sides)
        for n in range(per_side):
            yield rounded(centre + out / 2 + out * -1j * (n - (per_side - 1) / 2) / 10)


@pytest.mark.parametrize(("board", "per_side"), [("grid", 3), ("hex", 1), ("rhombus", 2)])
def test_edges_match_and_join_where_they_meet(make, board, per_side):
    dice, centres, (outline, sides, *_) = random.Random(board), centres_on(board), BOARDS[board]
    tiles = {f"t{n}": dice.choices([*PARTS], k=sides * per_side) for n in range(5)}
    laid = {c: (dice.choice([*tiles]), dice.randrange(sides)) for c in dice.sample([*centres], 12)}
    game = make(f"""
    components:
      Land: {{items: [wet, dry]}}
      Part:
        fields: {{land: Land}}
        items: { ({part: {"land": land} for part, land in PARTS.items()}) }
      Tile:
        fields: {{edges: list of Part}}
        items: { ({name: {"edges": edges} for name, edges in tiles.items()}) }
      Cell:
        {outline}
        tiles: {{edges: tile.edges, turn: turn, match: land}}
        fields: {{tile: optional Tile, turn: int}}
        items: { ({cell: {"tile": tile, "turn": turn} for cell, (tile, turn) in laid.items()}) }
    phases: {{main: ""}}
    """)

    def edges(cell, tile, turn):
        return zip(edge_points(board, centres[cell], turn, per_side), tiles[tile], strict=True)

    def facing(cell, point):
        """Each other space that has this edge, with the part there if it has a tile."""
        for other in centres.keys() - {cell}:
            for at, part in edges(other, *laid.get(other, ("t0", 0))):
                yield from [(other, other in laid and part)] * (at == point)

    def fits(tile, cell, turn):
        pairs = ((part, p) for at, part in edges(cell, tile, turn) for _, p in facing(cell, at))
        return all(PARTS[own] == PARTS[other] for own, other in pairs if other)

    nodes, ends = [(cell, part) for cell in centres for part in PARTS], []
    graph = networkx.empty_graph(nodes)
    for cell in laid:
        for point, part in edges(cell, *laid[cell]):
            for other, theirs in facing(cell, point):
                if not theirs:
                    ends.append((cell, part))
                elif PARTS[theirs] == PARTS[part]:
                    graph.add_edge((cell, part), (other, theirs))
    features = [networkx.node_connected_component(graph, node) for node in nodes]
    each = "for c in Cell for p in Part"
    expected = {
        f"fits(t1, c, n) for c in Cell for n in 0..{sides - 1}": [
            fits("t1", cell, turn) for cell in centres for turn in range(sides)
        ],
        f"joined(c, p, d, q) {each} for d in Cell for q in Part": [
            node in feature for feature in features for node in nodes
        ],
        f"open_ends(c, p) {each}": [sum(end in f for end in ends) for f in features],
        f"x {each} for x in sorted(feature(c, p))": [
            cell for f in features for cell in centres if cell in {at for at, _ in f}
        ],
        f"edge(c, {'south' if board == 'hex' else 'east'}, 0) for c in Cell": [
            tiles[laid[c][0]][((3 if board == "hex" else 1) - laid[c][1]) % sides * per_side]
            if c in laid
            else None
            for c in centres
        ],
    }
    assert max(map(len, features)) > 3
    assert evaluate(game, expected) == [*expected.values()]


def test_a_tile_has_one_turn_for_each_way_that_it_can_look(make):
    game = make("""
    components:
      Part:
        fields: {is_road: bool, has_inn: bool}
        items:
          grass: {}
          a: {is_road: true}
          b: {is_road: true}
          inn: {is_road: true, has_inn: true}
      Tile:
        fields: {edges: list of Part, toll: optional Part}
        items:
          green: {edges: [grass, grass, grass, grass]}
          straight: {edges: [a, grass, a, grass]}
          bend: {edges: [a, a, grass, grass]}
          bridge: {edges: [a, b, a, b]}
          bends: {edges: [a, a, b, b]}
          turnpike: {edges: [a, a, b, b], toll: a}
          halt: {edges: [a, grass, inn, grass]}
      Cell:
        grid: {grows: 1}
        tiles: {edges: tile.edges, turn: turn, match: is_road}
        fields: {tile: slot of Tile, turn: 0..3}
    phases: {main: ""}
    """)
    assert evaluate(game, ["count(turns(tile)) for tile in Tile"]) == [[1, 2, 4, 1, 2, 4, 4]]


SHAPES = {"one": "b2", "bar": "a1 b1 c1", "hook": "b1 a1 a2 a3", "skew": "a1 b1 b2 c2", "no": ""}


@pytest.mark.parametrize("board", BOARDS)
def test_each_placement_of_a_shape_is_listed_once(make, board):
    centres, (outline, sides, *_) = centres_on(board), BOARDS[board]
    names = {rounded(point): name for name, point in centres.items()}
    game = make(f"""
    components:
      Cell: {{{outline}}}
      Piece:
        fields: {{cells: list of Cell}}
        items: { ({name: {"cells": cells.split()} for name, cells in SHAPES.items()}) }
    phases: {{main: {{repeat: 1}}}}
    actions:
      put:
        in: main
        args: {{piece: Piece, turn: turns_and_flips(piece.cells), cell: Cell}}
        if: cover(piece.cells, cell, turn)
    """)

    def covered(piece, turn, cell):
        points = [centres[each] - centres[SHAPES[piece][:2]] for each in SHAPES[piece].split()]
        points = [-point.conjugate() for point in points] if turn >= sides else points
        spin = cmath.rect(1, -math.tau * turn / sides)
        spaces = [names.get(rounded(centres[cell] + point * spin)) for point in points]
        return spaces if all(spaces) else []

    every = [(p, turn, cell) for p in SHAPES for turn in range(2 * sides) for cell in centres]
    wanted = {(move[0], frozenset(covered(*move))) for move in every if covered(*move)}
    moves = (text.split()[1:] for text in legal(game.start(0)))
    listed = [(piece, frozenset(covered(piece, int(turn), cell))) for piece, turn, cell in moves]
    assert len(listed) == len(wanted) and set(listed) == wanted
    loops = f"for p in Piece for n in 0..{2 * sides - 1} for c in Cell"
    probes = [f"x {loops} for x in cover(p.cells, c, n)", "cover(hook.cells, c3, 1)"]
    probes.append(f"cover(hook.cells, c3, {2 * sides})")
    spaces, folded, fault = evaluate(game, probes)
    assert spaces == [space for move in every for space in covered(*move)]
    assert folded == covered("hook", 1, "c3") and f"There is no turn {2 * sides}." in fault


def test_the_longest_route_is_the_longest_of_all_trails(make):
    dice = random.Random(1)
    graph = networkx.gnm_random_graph(7, 12, seed=1)
    graph = networkx.relabel_nodes(graph, lambda n: f"c{n}")
    miles = {f"{a}-{b}": dice.randint(1, 6) for a, b in map(sorted, graph.edges)}
    game = make(f"""
    components:
      City:
        graph: true
        items: { ({city: {"links": [*graph[city]]} for city in graph}) }
      Road:
        sides_of: City
        fields: {{miles: int}}
        items: { ({road: {"miles": n} for road, n in miles.items()}) }
    phases: {{main: ""}}
    """)

    def longest(city, roads, stops):
        onward = ((r, r.replace(city, "").strip("-")) for r in roads if city in r)
        lengths = (
            miles[r] + (c not in stops and longest(c, roads - {r}, stops)) for r, c in onward
        )
        return max(lengths, default=0)

    expected = {}
    for size in range(12):
        roads, stops = dice.sample([*miles], size), dice.sample([*graph], size % 3)
        listed = ", ".join(f'Road."{road}"' for road in roads)
        probe = f"longest_route([{listed}] by it.miles, [{', '.join(stops)}])"
        expected |= {probe: max(longest(c, {*roads}, stops) for c in graph)} if size else {}
        cities = dice.sample([*graph], 2 + size % 5)
        part = graph.subgraph(cities)
        paths = (p for a in part for b in part for p in networkx.all_simple_paths(part, a, b))
        expected[f"longest_route([{', '.join(cities)}])"] = max(map(len, paths), default=1)
    assert evaluate(game, expected) == [*expected.values()]
