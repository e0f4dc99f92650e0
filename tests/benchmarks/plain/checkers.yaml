playspec: 1
name: checkers
text: Captures are forced. Forty moves without one are a draw.
players: 2

components:
  Square:
    grid: {columns: 8, rows: 8}
    fields: {man: optional Player, is_king: bool}
  Player:
    fields: {ahead: list of Direction, far_row: int}
    items:
      p1: {ahead: [northeast, northwest], far_row: 8}
      p2: {ahead: [southeast, southwest], far_row: 1}
  Table:
    fields: {jumper: optional Square, quiet_moves: int}

phases:
  main: {steps: [setup, play]}
  setup: |
    for square in Square where (it.column + it.row) % 2 == 0:
      if square.row <= 3: square.man = p1
      if square.row >= 6: square.man = p2
  play:
    turns: players
    repeat: forever
    if_stuck: win me + 1
  jumping_on: {}

actions:
  step:
    in: play
    args:
      origin: Square where it.man == me
      way: ways(origin)
    if: not must_jump and origin + way and not (origin + way).man
    do: |
      shift(origin, origin + way)
      quiet_moves += 1
      if quiet_moves >= 40: win nobody
  jump:
    in: [play, jumping_on]
    args:
      origin: Square where it.man == me and (not jumper or it == jumper)
      way: ways(origin)
    if: can_jump(origin, way)
    do: |
      let over = origin + way
      let landing = over + way
      over.man = none
      over.is_king = false
      shift(origin, landing)
      quiet_moves = 0
      jumper = none
      if any(can_jump(landing, next_way) for next_way in ways(landing)):
        jumper = landing
        run jumping_on

effects:
  shift:
    args: {origin: Square, target: Square}
    do: |
      target.man = me
      target.is_king = origin.is_king or target.row == me.far_row
      origin.man = none
      origin.is_king = false

values:
  ways:
    args: {square: Square}
    is: "[northeast, northwest, southeast, southwest] if square.is_king else me.ahead"
  can_jump:
    args: {square: Square, way: Direction}
    is: |
      let over = square + way
      if not over or not over.man or over.man == me: return false
      let landing = over + way
      return landing != none and not landing.man
  must_jump: any(can_jump(square, way) for square in (Square where it.man == me) for way in ways(square))
