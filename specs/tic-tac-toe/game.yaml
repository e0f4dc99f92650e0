playspec: 1
name: tic-tac-toe
text: Mark the cells of a three by three grid. Three in a line wins.
players: 2
include: [layout.yaml]

components:
  Cell:
    grid: {columns: 3, rows: 3}
    fields: {mark: optional Player}

phases:
  main:
    text: Take turns until somebody wins. A full grid is a draw.
    prompt: Mark a free cell. Three in a line wins.
    turns: players
    until: all(cell.mark for cell in Cell)

actions:
  mark:
    text: Mark a free cell.
    in: main
    args:
      cell: Cell where not it.mark
    do: |
      cell.mark = me
      for way in [north, east, northeast, southeast]:
        if mine(cell, way) + mine(cell, way.opposite) == 2: win me

values:
  mine:
    args: {cell: Cell, way: Direction}
    is: count(ray(cell, way) where it.mark == me)
