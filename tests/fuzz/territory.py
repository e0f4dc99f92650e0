"""Writes a game of floods, lines and searches by hand, on a board of 63 to 400 spaces.

The compiler makes shifts, screens and marks of these. A few of its phrases can fault.
"""

import random
import re

SQUARE = "north|east|south|west|northeast|southwest|northwest"
BOARDS = [
    ("grid: {columns: 8, rows: 8}", SQUARE),
    ("rhombus: {columns: 11, rows: 11}", "east|west|northeast|southwest|northwest|southeast"),
    ("grid: {columns: 20, rows: 20}", SQUARE),
    ("grid: {columns: 9, rows: 7, row_1: top}", SQUARE),
    ("grid: {columns: 13, rows: 5}", SQUARE),
    ("hex: {columns: 9, rows: 8}", "north|south|northeast|southwest"),
    ("grid: {columns: 64, rows: 2}", SQUARE),
    ("grid: {columns: 3, rows: 43, row_1: top}", SQUARE),
    ("grid: {columns: 9, rows: 9, without: [b2, e5]}", SQUARE),
    ("hexagon: {side: 6}", "east|west|northeast|southeast"),
    ("grid: {columns: 19, rows: 19}", SQUARE),
    ("grid: {columns: 70, rows: 3}", SQUARE),
]

# `$` is the space that a phrase is about, and `@` is the direction.
PHRASES = {
    "look": """
        $.stone == me | $.stone == me + 1 | not $.stone | $.stone | $.stone != me | $.lit
        $.stone == spot.stone | $ != spot | $ != ko | $.row > 2 | $.height > 0
        ($.row + $.column) % 3 == 0 | ($.stone and $.stone.luck == 1) | $.column in [1, 4]
        (<look> or <look>) | (<look> and <look>) | (ko and $.stone == ko.stone)
    """,
    "way": "<compass> | <compass> | <compass> | me.ahead",
    "line": """
        (ray($, @) while <look it>) | (ray($, @) while it.stone) | (ray($, @) where <look it>)
        ((ray($, @) while <look it>) where <look it>) | ray($, @)
    """,
    "near": """
        neighbours($) | around($) | (neighbours($) where <look it>) | neighbours($ by [@, <way>])
        (neighbours($) while <look it>) | <line> | (<near> + <near>) | (<near> or <near>)
        taken($, @) | neighbours(neighbours($)) | (y for w in ways for y in taken($, w))
        distinct(<near>) | (<near> if <look> else [])
    """,
    "maybe": """
        ($ + @) | ($ + @ + <way>) | first(<line>) | last(<line>) | (last(<line>) + @)
        (<maybe> or <maybe>) | (<maybe> if <look> else none) | first(<near>)
    """,
    "test": """
        <look> | not <near> | <near> | any(<look x> for x in <near>) | spot in <near>
        all(<look x> for x in <near>) | count(<near>) <sign> <0|0|1|2> | <maybe> | <maybe> == ko
        <maybe> != spot | is_good(<maybe>) | flanks($, @) | any(flanks($, w) for w in ways)
        sum(count(taken($, w)) for w in ways) > <0|1> | is_safe($) | not is_safe($)
        liberties($) <sign> <0|1|2> | (<test> or <test>) | (<test> and <test>) | not (<test>)
        any(x.stone == $.stone for x in neighbours($)) | after(put($), liberties($) > 1)
        (flag or <test>) | (pot > 800 and <risk>) | ($.height > 0 and <risk>)
        (<look> and <look> and <look> and <risk>)
    """,
    "risk": """
        ($ + @).lit | 9 // (pot % 4) > 2 | $.lit == ko.lit | $.stone.luck == 1 | <line>[0].lit
    """,
    "room": """
        (Cell where <look it>) | (Cell where it.stone == $.stone) | (Cell where it.stone != me)
        (Cell where not it.stone) | <near>
    """,
    "links": "[<compass>, <compass>] | around(it) | [me.ahead, <compass>] | offset(it, 1, 2)",
    "area": """
        connected($, <room>) | connected($, <room>) | connected($, <room> by <links>) | chain($)
        by_hand($) | neighbours(<area>) | (<area> where <look it>) | (<area> + <compass>)
        (neighbours(<area>) - <area>) | groups(<room>) | groups(<room> by <links>) | <line>
        distinct(n for p in <area> for n in neighbours(p) where <look it>) | <room>
        (n for p in chain($) for n in around(p)) | (Cell where <test it>)
        ((p + <compass> for p in <area>) where it) | neighbours(<area> by <links>)
    """,
    "use": """
        count(held) | (not held) | (spot in held) | any(<look x> for x in held) | (ko in held)
        all(<look x> for x in held) | sum(x.row for x in held) | max(x.column for x in held)
        count(neighbours(held)) | (first(held) == spot) | (last(held) or spot).column
        count(connected(spot, held)) | (3 in (x.row for x in held)) | count(distinct(held))
        any(n.lit for x in held for n in neighbours(x)) | sum(x.row for x in held[:2])
        count(distinct(x.row for x in held)) | (max(held by it.height) or spot).row
    """,
    "number": """
        count(<area>) | (not <area>) | (count(<area>) <sign> <0|1|3>) | (ko in <area>)
        any(<look x> for x in <area>) | all(<look n> for p in <area> for n in neighbours(p))
        sum(x.column for x in <area>[:3]) | any(<test x> for x in Cell where <look it>)
    """,
    "sign": "> | >= | == | != | < | <=",
    "flanking": """
        let line = ray(at, way) while <look it> ; if not line: return false ; \
            let past = last(line) + way ; return past != none and <look past>
        let n = count(ray(at, way) while <look it>) ; let all_of = ray(at, way) ; \
            return n > 0 and n <sign> count(all_of) and (n == count(all_of) or <look all_of[n]>)
        let next = at + way ; let n = 0 ; while next and <look next>: ;   next = next + way ; \
              n += 1 ; return n > <0|0|1> and is_good(next)
        let is_met = false ; for x in ray(at, way): ;   if <look x>: return is_met ; \
              if <look x>: return false ;   is_met = true ; return <true|false>
        return count(taken(at, way)) > 0
    """,
    "taking": """
        let line = <line> ; if is_good(last(line) + way): return line ; return []
        let line: list of Cell = [] ; let next = at + way ; while next and <look next>: ; \
              line += [next] ;   next = next + way ; return line if is_good(next) else []
    """,
    "searching": """
        let found = [at] ; let i = 0 ; while i < min(count(found), 40): ;   for w in ways: ; \
                let next = found[i] + w ; \
                if next and <look next> and next not in found: found += [next] ; \
              i += 1 ; return found
        let found = [at] ; let todo = [at] ; while todo and count(found) < 40: ; \
              let here = last(todo) ;   todo = todo[:-1] ;   for n in neighbours(here): ; \
                if n not in found and <look n>: ;       found = found + [n] ; \
                  todo += [n] ; return found
        let found = [at] ; repeat 3: ; \
              found += (neighbours(found) where <look it> and it not in found) ; \
              if spot in found: found -= [spot] ; return found
    """,
}

GAME = """\
playspec: 1
name: territory
players: 2
components:
  Cell:
    BOARD
    fields: {stone: optional Player, lit: bool, height: int}
  Player:
    fields: {luck: int, ahead: Direction = <compass>}
    items: {p2: {luck: 1, ahead: <compass>}}
  Table:
    fields: {pot: int = 1, flag: bool, ko: optional Cell, spot: Cell = first(Cell)}
phases:
  main: {steps: [setup, rounds]}
  setup: |
    for cell in Cell:
      if roll(5) > <1|2|3>: cell.stone = random(players)
      cell.lit = roll(2) == 1
  rounds: {turns: players, steps: [placing, marking, resting, upkeep], repeat: 3}
  placing: {if_stuck: pot += 1}
  marking: {optional: true}
  resting: {if_stuck: pot += 3}
  upkeep: |
    let held = <area spot>
    flag = not flag
    pot = (pot * 3 + <use> + 5 * <use> + 7 * <number spot> + 11 * <number spot>) % 1000
    for cell in <held|chain(spot)|by_hand(spot)>: pot = (pot * 2 + cell.column + cell.row) % 1000
actions:
  rest: {in: <placing|marking|resting>, if: <flag|pot % 3|true>, do: pot += 1}
  place:
    in: placing
    args:
      cell: Cell where <look it>
    if: <test cell>
    do: |
      put(cell)
      spot = cell
  wait: {in: <placing|marking|resting>, if: <not flag|true>, do: pot += 2}
  mark:
    in: marking
    args:
      cell: Cell where <test it>
    if: <test cell>
    do: |
      cell.height += 1
      ko = cell if cell.lit else none
effects:
  put:
    args: {at: Cell}
    do: at.stone = me
values:
  ways: "[<compass>, <compass>, <compass>]"
  is_good:
    args: {at: optional Cell}
    is: at != none and <look at>
  chain:
    args: {at: Cell}
    is: |
      <return connected(at, Cell where it.stone == at.stone)|CHAIN>
  liberties:
    args: {at: Cell}
    is: count(distinct(n for p in chain(at) for n in neighbours(p) where <look it>))
  is_safe:
    args: {at: Cell}
    is: |
      for n in neighbours(at):
        if <look n>: return <true|false>
        if <look n> and liberties(n) <sign> 1: return <true|false>
      return <true|false>
  flanks:
    args: {at: Cell, way: Direction}
    is: |
      <flanking at>
  taken:
    args: {at: Cell, way: Direction}
    type: list of Cell
    is: |
      <taking at>
  by_hand:
    args: {at: Cell}
    is: |
      <searching at>
scoring:
  lines:
    points: pot + count(Cell where it.stone == me)
"""
CHAIN = "let colour = at.stone ; return connected(at, Cell where it.stone == colour)"


def _forms(text):
    """Split at each line's end and each bar, but for those inside a hole."""
    joined = text.replace(";             ", "; ")
    return [each.strip() for each in re.split(r"\n| \| ", joined) if each.strip()]


def write_territory(seed):
    dice = random.Random(seed)
    board, compass = BOARDS[seed % len(BOARDS)]

    def fill(text, subject="", way="", depth=0):
        def hole(found):
            if "|" in found[1] or found[1] == "compass":
                return dice.choice((compass if found[1] == "compass" else found[1]).split("|"))
            name, _, own = found[1].partition(" ")
            forms = _forms(PHRASES[name])
            deep = ("<test", "<area", f"<{name}")
            form = dice.choice([f for f in forms if depth < 2 or not any(d in f for d in deep)])
            going = "way" if name in ("flanking", "taking") else way or fill("<way>", way="-")
            filled = fill(form, own or subject, going, depth + 1)
            return filled.replace("$", own or subject).replace("@", going)

        return re.sub(r"<(\w[^<>]*)>", hole, text)

    return fill(GAME.replace("BOARD", board)).replace("CHAIN", CHAIN).replace(" ; ", "\n      ")
