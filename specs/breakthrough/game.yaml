playspec: 1
name: breakthrough
text: Race a pawn to the far side of a chessboard.
players: 2
include: [layout.yaml]

components:
  Cell:
    grid: {columns: 8, rows: 8}
    fields: {pawn: optional Player}
  Player:
    fields: {ways: list of Direction, goal: int, pawns: int = 16}
    items:
      p1: {ways: [southwest, south, southeast], goal: 1}
      p2: {ways: [northwest, north, northeast], goal: 8}

phases:
  main:
    steps: [setup, play]
  setup:
    text: The first player fills the top two rows, and the second the bottom two.
    do: |
      for cell in Cell where it.row >= 7: cell.pawn = p1
      for cell in Cell where it.row <= 2: cell.pawn = p2
  play:
    prompt: Move a pawn one row on; it captures diagonally. Reach row {goal_row} to win.
    turns: players
    repeat: forever

actions:
  step:
    text: >
      Move a pawn one row forward, straight or diagonally, to a free cell; or capture diagonally.
      You win on reaching the far row, or on taking the last pawn.
    in: play
    args:
      origin: Cell where it.pawn == me
      target: neighbours(origin by me.ways)
    if: not target.pawn or (target.pawn != me and target.column != origin.column)
    do: |
      let rival = me + 1
      if target.pawn: rival.pawns -= 1
      origin.pawn = none
      target.pawn = me
      if target.row == me.goal or rival.pawns == 0: win me

invariants:
  pawns_are_counted: all(player.pawns == count(Cell where it.pawn == player) for player in players)
