import pytest

from helpers import evaluate

BOARDS = """
    components:
      Cell: {grid: {columns: 3, rows: 2}}
      Wall: {sides_of: Cell}
      Post: {corners_of: Cell}
      Hex: {hex: {columns: 4, rows: 3, row_1: top, without: d3}}
      Well: {corners_of: Hex}
      Edge: {sides_of: Hex}
      Step: {track: 1..4}
      Hour: {ring: 1..12}
      City:
        graph: true
        items: {rome: {links: paris bern}, paris: {links: [london]}, bern: {}, london: {}, oslo: {}}
      Road: {sides_of: City}
      Table:
        fields: {cell: Cell = b1, hex: Hex = c2, step: Step = 3, hour: Hour = 11, city: City = rome}
    phases: {main: ""}
"""

# Each is worked out from a drawing of the board.
FACTS = {
    "neighbours(cell)": ["a1", "c1", "b2"],
    "around(cell)": ["a1", "c1", "a2", "b2", "c2"],
    "[cell + north, cell + south, cell + northwest]": ["b2", None, "a2"],
    "[step + 1 - 2, step + 2 + 1, step + 2 - 1, last(Step) + 1 + 1]": ["2", None, None, None],
    "ray(cell + west, east)": ["b1", "c1"],
    "distance(Cell.a1, Cell.c2)": 3,
    "[count(Wall), count(Post)]": [17, 12],
    "touching(cell, Wall)": ["a1-b1", "b1-b2", "b1-c1", "b1-south"],
    'touching(Wall."a1-b1", Cell)': ["a1", "b1"],
    'touching(Wall."a1-b1", Post)': ["a1-b1-a2-b2", "a1-southeast"],
    'count(neighbours(Wall."a1-b1"))': 5,
    'count(neighbours("a1-b1-a2-b2"))': 4,
    "neighbours(hex)": ["b1", "c1", "d1", "b2", "d2", "c3"],
    "neighbours(Hex.b1)": ["a1", "c1", "a2", "b2", "c2"],
    "[hex + north, hex + northeast, hex + southeast, hex + southwest]": ["c1", "d1", "d2", "b2"],
    "ray(Hex.a1, southeast)": ["b1", "c2", "d2"],
    "distance(Hex.a3, Hex.d1)": 3,
    "count(touching(hex, Well) where count(touching(it, Hex)) == 3)": 6,
    "count(Well) - count(Edge) + count(Hex)": 1,  # Euler's formula
    "[step + 1, step + 2, step - 2, step - 3]": ["4", None, "1", None],
    "ray(step, backward)": ["2", "1"],
    "[hour + 2, hour - 23, hour + forward]": ["1", "12", "12"],
    "count(ray(hour, forward))": 11,
    "distance(hour, 2)": 3,
    "hour.number": 11,
    "neighbours(paris)": ["rome", "london"],
    "Road": ["rome-paris", "rome-bern", "paris-london"],
    "[distance(bern, london), distance(city, oslo)]": [3, -1],
    "connected(city, City - [paris])": ["rome", "bern"],
    "connected(city, [paris])": [],
    "groups(City - [city])": ["paris", "bern", "oslo"],
}


@pytest.mark.parametrize("build", ["checked", "python"])
def test_geometry(make, build):
    assert dict(zip(FACTS, evaluate(make(BOARDS), FACTS, build), strict=True)) == FACTS
