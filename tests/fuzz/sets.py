"""Writes a game that is all filters, counts and picks, which the compiler turns into bit sets."""

import random
import re

BOARDS = [
    ("grid: {columns: 3, rows: 3}", "north|east|southwest|northwest"),
    ("grid: {columns: 8, rows: 8}", "north|south|west|northeast|southeast"),
    ("grid: {columns: 2, rows: 7, row_1: top}", "north|east|northwest"),
    ("grid: {columns: 5, rows: 4, without: [b2]}", "north|west|northeast"),
    ("grid: {columns: 9, rows: 8}", "south|east"),
    ("grid: {columns: 20, rows: 14}", "north|west"),
    ("hex: {columns: 4, rows: 3}", "north|southeast"),
    ("track: 1..64", "forward|backward"),
    ("ring: 1..7", "forward|backward"),
]

PHRASES = {
    "cell test": """
        $.keeper == me | $.keeper != me | not $.keeper | $.keeper | $.lit | not $.lit
        $.lit == flag | $.keeper == me + 1 | $.keeper == spot.keeper | $ != spot | $ < spot
        $.height > 0 | $.paint == colour | $.keeper == (spot + <way>).keeper | flag
        ($.paint and $.paint.is_warm == flag) | (not $.keeper or $.keeper.luck > pot % 3)
        ($.keeper or me) == p1 | distance($, spot) == 2
        (<cell test> or <cell test>) | (<cell test> and <cell test>) | not (<cell test>)
    """,
    "card test": """
        $.rank == pot % 4 | $.rank < pot % 5 | $.rank >= 2 | pot % 3 <= $.rank | $.rank != 12 // pot
        $ == two | $ != first(market) | $.marked | not $.marked | (<card test> or <card test>)
    """,
    "cells": """
        Cell | Cell | neighbours(spot) | around(spot) | ray(spot, <way>) | ray(spot, me.ways[0])
        (<cells> where <cell test it>) | (Cell where <cell test it>)
        (<cells> while <cell test it>) | (ray(spot, <way>) while <cell test it>)
        (<cells> or <cells>) | (<cells> if flag else <cells>)
    """,
    "cards": """
        me.hand | market | Card | (<cards> where <card test it>) | (me.hand where <card test it>)
        (<cards> while <card test it>) | <cards>[two] | <cards>[first(market)]
        (<cards> or <cards>) | distinct(<cards>)
    """,
    "number": """
        count(<cells>) | count(<cards>) | (spot in <cells>) | (two in <cards>) | (not <cells>)
        any(<cell test x> for x in <cells>) | all(<cell test x> for x in <cells>)
        any(<card test x> for x in <cards>) | all(<card test x> for x in <cards>)
        (spot in near(spot)) | (not near(spot)) | any(<cell test x> for x in near(spot))
        all(<cell test x> for y in <cells>[:3] for x in near(y))
        any(<cell test x> for y in <cells>[:3] for x in <cells>)
        count((Cell where it.keeper) where it.keeper.luck == 1)
        sum(count(Cell where distance(it, x) == 2) for x in <cells>[:2])
        after(meddle(spot), pot + count(market)) | count(after(meddle(spot), <cells>))
        sum(x.rank for x in <cards>) | sum(x.height for x in <cells>)
    """,
    "change": """
        spot = first(<cells>) or spot | spot = last(<cells>) or spot | flag = not flag
        for x in <cells>[:3]: x.keeper = me | for x in <cells>: x.lit = roll(3) == 1
        spot.keeper = none | spot.paint = colour | colour = random(Colour) | spot.height += 1
        move <cards>[:2] to market | move 2 from market to me.hand | move <cards> to me.hand
        for x in <cards>[:2]: x.marked = true | chosen = last(<cards>) | chosen = first(<cards>)
        pot += count(me.hand where it.rank == roll(3))
    """,
    "tried change": """
        at.keeper = me | at.lit = not at.lit | for x in <cells>: x.height += 1 | pot += 1
        move Card[:3] to market | me.ways = reversed(me.ways) | if flag: win me | spot = at
        at.paint = none | if after(nudge(), flag): at.keeper = none
    """,
    "near": """
        <cells> | <cells> + <cells> | (ray(at, <way>) where <cell test it>)[:1] | [] | [at, spot]
        x for way in [<way>, <way>] for x in ray(at, way) while <cell test it>
        (at + way for way in me.ways) where it | Cell where distance(at, it) == 3
    """,
    "targets": """
        (origin + way for way in me.ways) where it | neighbours(origin) | around(origin)
        (origin + way for way in [<way>, <way>]) where it and <cell test it>
        neighbours(origin) where <cell test it> | Cell where it.keeper == origin.keeper
    """,
    "step test": """
        <cell test target> | <cell test origin> | target > origin | true
        (<step test> or <step test>) | <step test> and <step test> | not (<step test>)
    """,
}

GAME = """\
playspec: 1
name: sets
players: <2|3>
components:
  Colour: {fields: {is_warm: bool}, items: {red: {is_warm: true}, blue: <1|2>}}
  Cell:
    BOARD
    fields:
      keeper: optional Player
      lit: {type: bool = <true|false><|, resets: round>}
      paint: optional Colour
      height: int
  Card:
    fields: {rank: int, marked: bool}
    items: [{name: two, rank: 2}, {name: "c{rank}", rank: 1..<8|70|300>, copies: <1|1|1|3>}]
  Player:
    fields:
      hand: {type: zone of Card, visible: <owner|everyone>}
      ways: list of Direction
      luck: int
    items: {p2: {luck: 1}}
  Table:
    fields: {market: zone of Card, pot: int = 1, flag: bool, chosen: optional Card,
             spot: Cell = first(Cell), colour: Colour = red}
phases:
  main: {steps: [setup, rounds]}
  setup: |
    move Card to market
    spot = random(Cell)
    for player in players:
      move 5 from market to player.hand
      player.ways = [<way>, <way>, <way>]
    for cell in Cell:
      if roll(2) == 1: cell.keeper = random(players)
  rounds: {steps: [round], repeat: 3}
  round: {steps: [marking, stepping, laying, upkeep]}
  marking: {turns: players, if_stuck: pot += 1}
  stepping: {turns: players, if_stuck: pot += 2}
  laying: {<turns|together>: players, if_stuck: pot += 3}
  upkeep: |
    <change>
    <change>
    <change>
    pot = (pot * 3 + <number> + 5 * <number>) % 1000
actions:
  mark:
    in: marking
    args:
      cell: <cells>
    if: <cell test cell><| and after(meddle(cell), not cell.lit or pot % 2)>
    do: |
      cell.keeper = me
      spot = cell
      <change>
  step:
    in: stepping
    args:
      origin: Cell where <cell test it>
      target: <targets>
    if: (<step test>)<|| and after(step, origin.lit or pot % 2)>
    do: |
      target.keeper = origin.keeper
      origin.lit = not origin.lit
      spot = target
  lay:
    in: laying
    args:
      laid: <|2 from |0..2 from |1..min(pot, 3) from ><me.hand|me.hand|(me.hand where it.rank != 3)>
    do: move laid to market
effects:
  nudge: flag = not flag
  meddle:
    args: {at: Cell}
    do: |
      <tried change>
      <tried change>
values:
  near:
    args: {at: Cell}
    type: list of optional Cell
    is: |
      let turn = pot % 2
      if turn: return <near>
      return <near>
scoring:
  lines:
    points: pot + count(Cell where it.keeper == me) + sum(card.rank for card in me.hand)
"""


def write_sets(seed):
    dice = random.Random(seed)
    board, ways = dice.choice(BOARDS)

    def fill(text, subject="", depth=0):
        def hole(found):
            name, _, own = found[1].partition(" test ")
            name += " test" * bool(own)
            if "|" in name:
                return dice.choice(name.split("|"))
            forms = ways if name == "way" else PHRASES[name]
            forms = [each.strip() for each in re.split(r"[|\n]", forms) if each.strip()]
            form = dice.choice([each for each in forms if depth < 2 or f"<{name}" not in each])
            return fill(form, own or subject, depth + 1).replace("$", own or subject)

        return re.sub(r"<([\w|][^<>]*)>", hole, text)

    game = fill(GAME.replace("BOARD", board))
    # A field that changes makes copies differ, so some games have none.
    return game.replace("x.marked = true", "pot += 1") if seed % 2 else game
