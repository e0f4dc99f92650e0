playspec: 1
name: go
text: Nine by nine, with simple ko, no suicide, area scoring and a komi of 7.5. It ends after 162 moves.
players: 2

components:
  Point:
    grid: {columns: 9, rows: 9}
    fields: {stone: optional Player}
  Table:
    fields: {ko: optional Point, passes: int, moves: int}

phases:
  main:
    turns: players
    until: passes == 2 or moves == 162

actions:
  place:
    in: main
    args: {point: Point where not it.stone}
    if: point != ko and not is_suicide(point)
    do: |
      point.stone = me
      let taken: list of Point = []
      for next in neighbours(point):
        if next.stone == me + 1 and liberties(next) == 0:
          for dead in group(next):
            dead.stone = none
            taken = taken + [dead]
      ko = none
      if count(taken) == 1 and count(group(point)) == 1 and liberties(point) == 1: ko = taken[0]
      passes = 0
      moves += 1
  pass:
    in: main
    do: |
      ko = none
      passes += 1
      moves += 1

values:
  group:
    args: {point: Point}
    is: connected(point, Point where it.stone == point.stone)
  liberties:
    args: {point: Point}
    is: count(distinct(next for each in group(point) for next in neighbours(each) where not it.stone))
  is_suicide:
    args: {point: Point}
    is: |
      for next in neighbours(point):
        if not next.stone: return false
        if next.stone == me and liberties(next) > 1: return false
        if next.stone != me and liberties(next) == 1: return false
      return true
  is_mine:
    args: {point: Point}
    is: |
      if point.stone: return point.stone == me
      let border = (next.stone for each in group(point) for next in neighbours(each) where it.stone)
      return any(border) and all(colour == me for colour in border)

scoring:
  lines:
    area: 2 * count(Point where is_mine(it))
    komi: 15 if me == p2 else 0
