playspec: 1
name: go
text: Surround your rival's stones to capture them, and the larger part of the board to win.
players: 2
include: [layout.yaml]

parameters:
  size: {is: 9, range: 2.., text: How many points lie along each side.}
  komi:
    is: 7
    text: White's points for going second. White also wins a tie, so this plays as 7.5.
  most_moves:
    text: The move that ends a game in which the players have not both passed.
    is: 2 * size * size
    range: 1..

components:
  Point:
    grid: {columns: size, rows: size}
    fields: {stone: optional Player}
  Table:
    fields:
      ko: {type: optional Point, text: Where a stone may not be taken back at once.}
      passes: {type: int, text: How many have been made in a row.}
      moves: int

phases:
  main:
    text: Take turns until both pass in a row, or the moves run out.
    prompt: Put a stone on a free point, or pass. Two passes in a row end the game.
    turns: players
    until: passes == 2 or moves == most_moves

actions:
  place:
    text: >
      Put a stone on a free point, but not on the ko, nor where its chain would be left with no
      liberty. If that brings back an earlier position, the game is a draw.
    in: main
    args:
      point: Point where not it.stone
    if: point != ko and (free_beside(point) or after(put(point), liberties(point)))
    do: |
      put(point)
      passes = 0
      moves += 1
      if seen: win nobody
      remember(seen)
  pass:
    in: main
    do: |
      ko = none
      passes += 1
      moves += 1

effects:
  put:
    text: >
      Capture each rival chain that the stone leaves with no liberty. A lone stone that takes one,
      and could be taken back there, makes a ko.
    args: {point: Point}
    do: |
      point.stone = me
      let surrounded = neighbours(point) where it.stone == me + 1 and not liberties(it)
      let captured = distinct(each for rival in surrounded for each in chain(rival))
      for each in captured: each.stone = none
      let is_ko = count(captured) == 1 and count(chain(point)) == 1 and liberties(point) == captured
      ko = first(captured) if is_ko else none

values:
  chain:
    text: The stones of one colour, or the free points, that are joined to this point.
    args: {point: Point}
    is: connected(point, Point where it.stone == point.stone)
  liberties:
    args: {point: Point}
    is: neighbours(chain(point)) where not it.stone
  free_beside:
    args: {point: Point}
    is: neighbours(point) where not it.stone
  is_my_territory:
    text: Whether the free points joined to this one are bordered by my stones alone.
    args: {point: Point}
    is: distinct(each.stone for each in neighbours(chain(point)) where it.stone) == [me]
  seen: times_seen(Point.stone, capacity=most_moves)

scoring:
  lines:
    stones: count(Point where it.stone == me)
    territory: count(Point where not it.stone and is_my_territory(it))
    compensation: komi if me == p2 else 0
  ties: [me == p2]
