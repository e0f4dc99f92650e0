"""What a trial costs in a large state."""

import tempfile
from pathlib import Path

from measuring import ratio
from playouts import games_of

import playspec

# Each move tries 16 small changes. The ballast is only there to make the state large.
TRYING = """playspec: 1
name: trying
players: 2
parameters: {size: 1}
components:
  Cell: {grid: {columns: 4, rows: 4}, fields: {height: int}}
  Table: {fields: {ballast: {type: list of int, capacity: size}}}
effects:
  dig: {args: {cell: Cell}, do: cell.height -= 1}
phases:
  main: {turns: players, repeat: 5000}
actions:
  work: {in: main, args: {cell: Cell}, if: "after(dig(cell), cell.height) < 0", do: dig(cell)}
"""


def rows():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "game.yaml")).write_text(TRYING)
        small, large = (playspec.load(path, parameters={"size": n}) for n in (1, 30_000))
    times, speed = ratio(games_of(small), games_of(large), rounds=15)
    sizes = (len(each.start()._data) for each in (large, small))
    what = "a trial in a state of {:,} bytes, against {:,}".format(*sizes)
    nanoseconds = 1e9 / (speed * 2 * 5000 * 16)
    yield what, f"{times:.2f}x the time; {nanoseconds:.0f} ns a trial", "1.2x", times <= 1.2
