"""The faster forms that a profile names."""

import pytest

from playspec.compiler.program import faster_forms
from playspec.engine.blueprint import Blueprint

GAME = """playspec: 1
name: slow
players: 2
components:
  Cell: {grid: {columns: 5, rows: 5}, fields: {lit: bool, height: int}}
effects:
  light: {args: {cell: Cell}, do: cell.lit = true}
phases:
  main: {turns: players}
actions:
  act:
    in: main
    args: {origin: Cell, target: TARGETS}
    if: TEST
    do: |
      origin.height += 1
      light(target)
      CODE
"""
QUICK = {"TARGETS": "neighbours(origin)", "TEST": "not target.lit", "CODE": "target.height = 0"}
FLOOD = """let found = [origin]
      while count(found) < 3:
        for next in neighbours(last(found)):
          if next not in found: found += [next]"""
WALK = """let next = origin + north
      while next and next.lit: next = next + north"""


def advice_on(folder, **slow):
    text = GAME
    for hole, code in (QUICK | slow).items():
        text = text.replace(hole, code)
    (folder / "game.yaml").write_text(text)
    plan = Blueprint.find(folder)
    return faster_forms(plan.spec, 2, plan.settings, plan.plugins)


@pytest.mark.parametrize(
    ("slow", "line", "form"),
    [
        ({"CODE": FLOOD}, 19, "connected(x, XS)"),
        ({"CODE": WALK}, 19, "ray(x, way) while C"),
        ({"CODE": "light(sorted(Cell by it.height)[0])"}, 18, "min(XS by KEY)"),
        ({"CODE": "target.height = count(Cell where it.height == 1)"}, 18, "`bool`"),
        ({"TARGETS": "Cell", "TEST": "distance(origin, target) == 1"}, 13, "neighbours(origin)"),
        ({"TEST": "not after(light(target), origin.lit)"}, 14, "QUICK or after"),
    ],
)
def test_a_slow_form_is_found_with_its_line(tmp_path, slow, line, form):
    (found,) = advice_on(tmp_path, **slow)
    assert (found.where.line, form in found.text) == (line, True)


def test_quick_code_gets_no_advice(tmp_path):
    assert advice_on(tmp_path) == []
