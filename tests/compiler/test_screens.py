"""What a screen settles, and that it leaves every fault where it was. The fuzzer tries the rest."""

import pytest

import playspec
from playspec.compiler.lower.screens import screening
from playspec.engine.blueprint import Blueprint

BOARD = """playspec: 1
name: board
players: 2
components:
  Cell:
    grid: {columns: 9, rows: 9}
    fields: {disc: optional Player, height: int}
    items: {d5: {disc: p2}, e5: {disc: p2}, f5: {disc: p1}, h8: {disc: p2}, i9: {disc: p1}}
phases:
  main: {turns: players, if_stuck: end game}
actions:
  place:
    in: main
    args: {cell: Cell where not it.disc}
    if: any(flanks(cell, way) for way in [east, northeast, south])
    do: cell.height += 1
values:
  flanks:
    args: {cell: Cell, way: Direction}
    is: |
      FLANKS
"""
BY_RAY = """let line = ray(cell, way) while it.disc == me + 1
      return line and last(line) + way and (last(line) + way).disc == me"""
BY_STEPS = """let next = cell + way
      let met = 0
      while next and next.disc == me + 1:
        next = next + way
        met += 1
      return met > 0 and next != none and next.disc == me"""
BY_LOOP = """let is_met = false
      for each in ray(cell, way):
        if each.disc != me + 1: return is_met and each.disc == me
        is_met = true
      return false"""


@pytest.fixture
def board(tmp_path):
    def write(flanks):
        (path := tmp_path / "game.yaml").write_text(BOARD.replace("FLANKS", flanks))
        return path

    return write


@pytest.mark.parametrize("flanks", [BY_RAY, BY_STEPS, BY_LOOP])
def test_a_line_is_settled_for_the_whole_board_however_it_is_worded(board, monkeypatch, flanks):
    settle, found = screening._settle, []
    monkeypatch.setattr(screening, "_settle", lambda *a: found.append(settle(*a)) or found[-1])
    Blueprint.find(board(flanks)).stage("ir")
    assert found and all(is_exact for _, _, is_exact in found)


def test_a_screen_lists_the_moves_that_the_rules_allow(board):
    state = playspec.load(board(BY_STEPS), build="fast").start(0)
    assert [state.describe(each) for each in state.legal_actions()] == ["place c5", "place g7"]


def test_a_fault_in_one_space_is_not_screened_away(board):
    path = board("return (cell + way).disc == me")
    with pytest.raises(playspec.Fault, match="This is none"):
        playspec.load(path, build="fast").playouts(1, seed=0)
