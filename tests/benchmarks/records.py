"""How a record's size, and the memory to replay it, grow with its moves."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

FLIPS = """\
playspec: 1
name: flips
players: 2
parameters: {moves: 1}
components:
  Card: {items: [{name: "card{rank}", rank: 1..100}], fields: {rank: int}}
  Table: {fields: {row: pile of Card}}
phases:
  main: {steps: [deal, play]}
  deal: move Card to row
  play: {turns: players, repeat: moves // 2}
actions:
  turn_over: {in: play, do: move first(row) to back of row}
"""


def peak_of(*arguments):
    """In MB."""
    command = [sys.executable, "-m", "playspec", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return usage.ru_maxrss / 1024


def rows():
    with tempfile.TemporaryDirectory() as name:
        game, record, sizes = Path(name, "game.yaml"), Path(name, "record.json"), []
        game.write_text(FLIPS)
        for moves in (5000, 50_000):
            peak_of("run", game, "--set", f"moves={moves}", "--record", record, "--json")
            sizes.append(record.stat().st_size)
        growth, peak = sizes[1] / sizes[0], peak_of("replay", record)
        measured = f"{growth:.1f}x the size, {sizes[1] / 1e6:.1f} MB"
        yield "A record of 50,000 moves, against 5,000", measured, "11x", growth <= 11
        yield "Peak memory to replay it", f"{peak:.0f} MB", "500 MB", peak < 500
