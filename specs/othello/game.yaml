playspec: 1
name: othello
text: Flank your rival's discs to flip them. The most discs win.
players: 2
include: [layout.yaml]

components:
  Cell:
    grid: {columns: 8, rows: 8, row_1: top}
    fields: {disc: optional Player}
    items: {d4: {disc: p2}, e4: {disc: p1}, d5: {disc: p1}, e5: {disc: p2}}

phases:
  main:
    text: Take turns until neither player can place a disc.
    prompt: Put a disc where it traps a line of your rival's discs, which then turn over.
    turns: players
    until: not (openings(p1) or openings(p2))

actions:
  place:
    text: Put a disc where it flanks a line of your rival's, and flip every line that it flanks.
    in: main
    args:
      cell: openings(me)
    do: |
      for way in ways where flanks(cell, it, me):
        for other in ray(cell, way) while it.disc != me: other.disc = me
      cell.disc = me
  pass:
    text: Pass only if you cannot place a disc.
    in: main
    if: not openings(me)

values:
  ways: [north, northeast, east, southeast, south, southwest, west, northwest]
  flanks:
    text: Whether one or more of the rival's discs lie that way, and then one of the player's.
    args: {cell: Cell, way: Direction, player: Player}
    is: |
      let beyond = last(ray(cell, way) while it.disc == player + 1) + way
      return beyond and beyond.disc == player
  openings:
    args: {player: Player}
    is: Cell where not it.disc and any(flanks(it, way, player) for way in ways)

scoring:
  lines:
    discs: count(Cell where it.disc == me)
