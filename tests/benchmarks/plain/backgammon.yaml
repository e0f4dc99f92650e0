playspec: 1
name: backgammon
text: One game, with no doubling cube. A move is one checker and one die.
players: 2

components:
  Point:
    track: 1..24
    fields: {holder: optional Player, checkers: 0..15}
  Player:
    fields: {bar: 0..15, borne_off: 0..15, way: int}
    items:
      p1: {way: 1}
      p2: {way: -1}
  Table:
    fields:
      dice: {type: list of int, capacity: 4}
      starter: Player = p1

phases:
  main: {steps: [setup, play]}
  setup: |
    for point in Point:
      for player in players:
        let left = pips(point) if player == p1 else 25 - pips(point)
        if left in [24, 13, 8, 6]:
          point.holder = player
          point.checkers = 2 if left == 24 else 3 if left == 8 else 5
    while not dice or dice[0] == dice[1]: dice = [roll(6), roll(6)]
    starter = p1 if dice[0] > dice[1] else p2
  play:
    turns: clockwise(starter)
    repeat: forever
    do: |
      if not dice:
        dice = [roll(6), roll(6)]
        if dice[0] == dice[1]: dice = dice + dice
      while any(can_use(die) for die in dice): run moving
      dice = []
  moving: {}

actions:
  enter:
    in: moving
    args: {die: 1..6}
    if: me.bar > 0 and die in dice and is_open(entry(die)) and (after(come_in(die), can_go_on) or may_stop_after(die))
    do: come_in(die)
  advance:
    in: moving
    args:
      die: 1..6
      point: Point where it.holder == me
    if: me.bar == 0 and die in dice and can_move(point, die) and (after(go(point, die), can_go_on) or may_stop_after(die))
    do: |
      go(point, die)
      if me.borne_off == 15: win me

effects:
  land:
    args: {point: Point}
    do: |
      if point.holder and point.holder != me:
        point.holder.bar += 1
        point.checkers = 0
      point.holder = me
      point.checkers += 1
  come_in:
    args: {die: int}
    do: |
      me.bar -= 1
      land(entry(die))
      dice = dice - [die]
  go:
    args: {point: Point, die: int}
    do: |
      point.checkers -= 1
      if point.checkers == 0: point.holder = none
      let target = point + die * me.way
      if target: land(target)
      else: me.borne_off += 1
      dice = dice - [die]

values:
  pips:
    args: {point: Point}
    is: 25 - point.number if me == p1 else point.number
  entry:
    args: {die: int}
    is: first(Point where pips(it) == 25 - die)
  is_open:
    args: {point: Point}
    is: point.holder == me or point.checkers <= 1
  furthest: max(pips(point) for point in Point where it.holder == me)
  can_move:
    args: {point: Point, die: int}
    is: |
      let target = point + die * me.way
      if target: return is_open(target)
      return furthest <= 6 and (pips(point) == die or pips(point) == furthest)
  can_use:
    args: {die: int}
    is: |
      if me.bar > 0: return is_open(entry(die))
      return any(can_move(point, die) for point in Point where it.holder == me)
  can_go_on: not dice or any(can_use(die) for die in dice)
  may_stop_after:
    text: Both dice must be played if they can be, and otherwise the higher.
    args: {die: int}
    is: |
      if count(dice) != 2 or dice[0] == dice[1]: return true
      if any(leads_on(each) for each in dice): return false
      return die == max(dice) or not can_use(max(dice))
  leads_on:
    args: {die: int}
    is: |
      if me.bar > 0: return is_open(entry(die)) and after(come_in(die), can_go_on)
      return any(can_move(point, die) and after(go(point, die), can_go_on) for point in Point where it.holder == me)

scoring:
  lines:
    home: me.borne_off
