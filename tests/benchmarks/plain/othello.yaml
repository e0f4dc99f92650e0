playspec: 1
name: othello
text: Outflank the other's discs to turn them over. Pass only when you must.
players: 2

components:
  Square:
    grid: {columns: 8, rows: 8}
    fields: {disc: optional Player}
  Table:
    fields: {passes: int}

parameters:
  compass: [north, northeast, east, southeast, south, southwest, west, northwest]

phases:
  main: {steps: [setup, play]}
  setup: |
    d5.disc = p1
    e4.disc = p1
    d4.disc = p2
    e5.disc = p2
  play:
    turns: players
    until: passes == 2
    if_stuck: passes += 1

actions:
  place:
    in: play
    args: {square: Square where not it.disc}
    if: any(outflanks(square, way) for way in compass)
    do: |
      for way in compass:
        if outflanks(square, way):
          for each in line(square, way): each.disc = me
      square.disc = me
      passes = 0

values:
  line:
    args: {square: Square, way: Direction}
    is: ray(square, way) while it.disc == me + 1
  outflanks:
    args: {square: Square, way: Direction}
    is: |
      let theirs = line(square, way)
      if not theirs: return false
      let beyond = last(theirs) + way
      return beyond != none and beyond.disc == me

scoring:
  lines:
    discs: count(Square where it.disc == me)
