"""How the cost grows with the games, the board and the deck; and how soon a command starts."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import ratio

import playspec

# Each move fills one cell, and the rules look at every cell to list it: ten times the work.
BOARD = """playspec: 1
name: board
players: 2
parameters: {size: 1}
components:
  Cell: {grid: {columns: 10, rows: 10 * size}, fields: {stone: optional Player}}
phases:
  main: {turns: players, repeat: 20}
actions:
  put: {in: main, args: {cell: Cell where not it.stone}, do: cell.stone = me}
"""
# The whole deck is shuffled, drawn and played: ten times the work.
DECK = """playspec: 1
name: deck
players: 2
parameters: {size: 1}
components:
  Card: {fields: {rank: int}, items: [{name: "c{rank}", rank: 1..10, copies: 5 * size}]}
  Player: {fields: {hand: {type: zone of Card, visible: owner}}}
  Table: {fields: {deck: {type: pile of Card, visible: nobody}, played: pile of Card}}
phases:
  main: {steps: [deal, play]}
  deal: |
    move Card to deck
    shuffle deck
    for player in players: move 5 from deck to player.hand
  play: {turns: players, until: count(played) == count(Card)}
actions:
  lay:
    in: play
    args: {card: me.hand}
    do: |
      move card to played
      move 1 from deck to me.hand
"""
IMPORTS = [sys.executable, "-c", "import typer, lark, jsonschema, llvmlite.binding"]
RUN = [sys.executable, "-m", "playspec", "run", "big-points", "--seed", "1"]


def growth(what, spec, unit, size=1):
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.yaml")).write_text(spec)
        small, large = (playspec.load(path, parameters={"size": n}) for n in (size, 10 * size))
    times, _ = ratio(
        lambda n: getattr(small.playouts(n, seed=1), unit),
        lambda n: getattr(large.playouts(n, seed=1), unit),
    )
    memory = len(large.start()._data) / len(small.start()._data)
    return what, times, memory


def seconds(command):
    started = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def rows():
    game = playspec.load("connect-four")
    times, _ = ratio(
        lambda n: len([game.playouts(2000, seed=1) for _ in range(n)]),
        lambda n: len([game.playouts(20_000, seed=1) for _ in range(n)]),
    )
    yield "ten times the games", f"{times:.1f}x the time", "11x", times <= 11
    for what, times, memory in (
        growth("1,000 cells against 100, each an option of every move", BOARD, "moves"),
        growth("500 cards against 50, each drawn and played", DECK, "games"),
        growth("5,000 cards against 500", DECK, "games", size=10),
    ):
        measured = f"{times:.1f}x the time, {memory:.1f}x the state"
        yield what, measured, "12x, 10x", times <= 12 and memory <= 10
    seconds(RUN)
    times = statistics.median(seconds(RUN) / seconds(IMPORTS) for _ in range(7))
    yield "run big-points, warm, as a process", f"{times:.1f}x the imports", "3x", times <= 3
