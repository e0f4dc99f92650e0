playspec: 1
name: hex
text: Join your two sides of a rhombus with a chain of stones.
players: 2
include: [layout.yaml]

parameters:
  size: {is: 11, range: 1.., text: How many cells lie along each side.}

components:
  Cell:
    rhombus: {columns: size, rows: size, row_1: top}
    fields: {stone: optional Player}

phases:
  main:
    text: Take turns until somebody wins. The board cannot fill up without a winner.
    prompt: >-
      Put a stone on a free cell. ↕ must join the top to the bottom, and ↔ the left to the right.
    turns: players
    repeat: forever

actions:
  place:
    text: >
      Put a stone on a free cell. The first player wins by joining the top and the bottom, and the
      second by joining the left and the right.
    in: main
    args:
      cell: Cell where not it.stone
    do: |
      cell.stone = me
      let chain = connected(cell, Cell where it.stone == me)
      let lines = (each.row if me == p1 else each.column) for each in chain
      if 1 in lines and size in lines: win me
