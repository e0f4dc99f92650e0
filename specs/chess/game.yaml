playspec: 1
name: chess
text: Checkmate the rival king. The first player has the white men.
players: 2
include: [layout.yaml]
components:
  Role: {items: [pawn, knight, bishop, rook, queen, king]}
  Man:
    fields: {side: Player, role: Role}
    items: [{name: "white_{role}", side: p1, role: Role},
            {name: "black_{role}", side: p2, role: Role}]
  Square: {grid: {columns: 8, rows: 8}, fields: {man: optional Man}}
  Player:
    fields: {home: int, ahead: Direction, aslant: list of Direction, unmoved_rooks: list of Square}
    items:
      p1: {home: 1, ahead: north, aslant: [northwest, northeast], unmoved_rooks: [a1, h1]}
      p2: {home: 8, ahead: south, aslant: [southwest, southeast], unmoved_rooks: [a8, h8]}
  Table: {fields: {passed: optional Square, quiet_moves: int}}  # passed by a pawn's double step
phases:
  main: {steps: [setup, play]}
  setup: |
    let back_row = [rook, knight, bishop, queen, king, bishop, knight, rook]
    for player in players:
      for square in Square where it.row == player.home:
        square.man = man_of(player, back_row[square.column - 1])
        (square + player.ahead).man = man_of(player, pawn)
  play: {steps: [draws, turn], turns: players, repeat: forever}
  draws: |
    if quiet_moves == 0: forget(seen)
    remember(seen)
    if seen == 3 or nobody_can_mate or (quiet_moves == 100 and can(turn)): win nobody
  turn: {prompt: "Pick a man, and the squares that it may go to light up. Checkmate wins.", if_stuck: "win [me + 1] if in_check else nobody"}
actions:
  move:
    in: turn
    args: {origin: my_men where not promotes(it), target: targets(origin)}
    do: make_move(origin, target, origin.man.role)
  promote:
    in: turn
    args: {origin: my_men where promotes(it), target: targets(origin), role: "Role - [pawn, king]"}
    do: make_move(origin, target, role)
  castle:
    in: turn
    args: {way: [east, west]}
    if: first(ray(my_king, way) where it.man) in me.unmoved_rooks and
      not any(is_attacked(square) for square in [my_king] + ray(my_king, way)[:2])
    do: |
      shift(last(ray(my_king, way)), my_king + way)
      make_move(my_king, my_king + way + way, king)
effects:
  shift:
    args: {origin: Square, target: Square}
    do: |
      if target == passed and origin.man.role == pawn: (target + me.ahead.opposite).man = none
      target.man = origin.man
      origin.man = none
  make_move:
    args: {origin: Square, target: Square, becomes: Role}
    do: |
      let role = origin.man.role
      quiet_moves = 0 if role == pawn or target.man else quiet_moves + 1
      shift(origin, target)
      target.man = man_of(me, becomes)
      passed = origin + me.ahead if role == pawn and target in ray(origin, me.ahead)[1:] else none
      if role == king: me.unmoved_rooks = []
      for player in players: player.unmoved_rooks -= [origin, target]
values:
  my_men: Square where it.man and it.man.side == me
  my_king: first(my_men where it.man.role == king)
  in_check: is_attacked(my_king)
  is_attacked:  # by a rival man that a like man of mine would attack from there
    args: {square: Square}
    is: any(s.man == man_of(me + 1, role) for role in Role for s in attacks(square, role))
  attacks:
    args: {s: Square, role: Role}
    is: |
      if role == pawn: return (s + way for way in me.aslant) where it
      if role == knight: return Square where distance(s, it) == 3 and it.row != s.row and it.column != s.column
      if role == bishop: return slides(s, [northeast, southeast, southwest, northwest])
      if role == rook: return slides(s, [north, east, south, west])
      if role == queen: return slides(s, Direction)
      return around(s)
  slides:
    args: {s: Square, ways: list of Direction}
    is: t for way in ways for t in (ray(s, way) while not it.man) + (ray(s, way) where it.man)[:1]
  targets:
    args: {s: Square}
    is: |
      let reach = attacks(s, s.man.role) where s.man.role != pawn or it.man or it == passed
      if s.man.role == pawn: reach += (ray(s, me.ahead) while not it.man)[:2 if s.row in [2, 7] else 1]
      return reach where it not in my_men and not after(shift(s, it), in_check)
  promotes: {args: {s: Square}, is: s.man.role == pawn and (s + me.ahead).row == (me + 1).home}
  man_of: {args: {side: Player, role: Role}, is: first(Man where it.side == side and it.role == role)}
  seen: times_seen(Square.man, Player.unmoved_rooks, me, can_take_passed, capacity=101)
  can_take_passed: passed and any(s.man.role == pawn and passed in targets(s) for s in my_men)
  nobody_can_mate: |
    let men = Square where it.man and it.man.role != king
    if count(men) == 1 and men[0].man.role == knight: return true
    return all(s.man.role == bishop and distance(s, men[0]) % 2 == 0 for s in men)
