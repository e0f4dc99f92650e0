playspec: 1
name: hex
text: The first player joins top and bottom, and the second left and right. There is no swap.
players: 2

components:
  Cell:
    rhombus: {columns: 11, rows: 11}
    fields: {stone: optional Player}

phases:
  main: {turns: players, repeat: forever}

actions:
  place:
    in: main
    args: {cell: Cell}
    if: not cell.stone
    do: |
      cell.stone = me
      let chain = connected(cell, Cell where it.stone == me)
      if me == p1 and any(each.row == 1 for each in chain) and any(each.row == 11 for each in chain): win me
      if me == p2 and any(each.column == 1 for each in chain) and any(each.column == 11 for each in chain): win me
