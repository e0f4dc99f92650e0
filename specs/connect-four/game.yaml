playspec: 1
name: connect-four
text: Drop discs into seven columns. Four in a line wins.
players: 2
include: [layout.yaml]

parameters:
  line: {is: 4, range: 1.., text: How many discs in a line win.}

components:
  Cell:
    grid: {columns: 7, rows: 6}
    fields: {disc: optional Player}

phases:
  main:
    text: Take turns until somebody wins. A full board is a draw.
    prompt: Pick a column to drop a disc into. {line} in a line wins.
    turns: players
    until: all(top.disc for top in tops)

actions:
  drop:
    text: Drop a disc in at the top of a column. It falls to the lowest free cell.
    in: main
    args:
      top: tops where not it.disc
    do: |
      let cell = last(ray(top, south) while not it.disc) or top
      cell.disc = me
      for way in [north, east, northeast, southeast]:
        if 1 + streak(cell, way) + streak(cell, way.opposite) >= line: win me

values:
  tops: Cell where it.row == 6
  streak:
    args: {cell: Cell, way: Direction}
    is: count(ray(cell, way) while it.disc == cell.disc)
