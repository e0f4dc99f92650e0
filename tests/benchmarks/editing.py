"""From an edit to the result of one scenario, and how checking grows with the size of a spec."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

SPECS = Path(__file__).parent.parent.parent / "specs"
IMPORTS = ["-c", "import typer, lark, jsonschema, llvmlite.binding"]
RUNS = 2

CARD = """\
      card{n}:
        rank: {n}
        triggers:
          bonus: {{after: gain{n}, if: owner == me and amount > 1, do: owner.coins += worth{n}}}
"""
PARTS = {
    "values": "  worth{n}: count(me.hand where it.rank > {n}) + pot % 3\n",
    "effects": "  gain{n}:\n    args: {{amount: int}}\n    do: |\n      me.coins += amount\n"
    "      if me.coins > {n}: move 1 from deck to me.hand\n",
    "actions": "  play{n}:\n    in: turn\n    args: {{card: me.hand}}\n    if: card.rank != {n}\n"
    "    do: |\n      move card to back of deck\n      gain{n}(worth{n})\n",
}
GAME = """\
playspec: 1
name: grown
players: 2
phases:
  main: {steps: [deal, turn]}
  deal: |
    move Card to deck
    for player in players: move 3 from deck to player.hand
  turn: {turns: players, repeat: 5}
components:
  Player: {fields: {coins: int, hand: {type: zone of Card, visible: owner}}}
  Table: {fields: {pot: int, deck: {type: pile of Card, visible: nobody}}}
  Card:
    active_in: Player.hand
    fields: {rank: int}
    items:
"""


def process_cost(arguments, environment=os.environ, runs=RUNS):
    """The least CPU seconds and peak memory of some runs of Python, each with an empty cache."""
    costs = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as cache:
            process = subprocess.Popen(
                [sys.executable, *map(str, arguments)],
                env=environment | {"PLAYSPEC_CACHE": cache},
                stdout=subprocess.DEVNULL,
            )
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        assert process.returncode == 0, arguments
        costs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    return tuple(map(min, zip(*costs, strict=True)))


def _testing(game, scenario):
    return process_cost(["-m", "playspec", "test", game, scenario])


def _first_scenario(game, folder):
    """One that has no cases and names no other file, on its own."""
    for path in sorted((game / "scenarios").glob("*.yaml")):
        for document in re.split(r"(?m)^---.*\n", path.read_text(encoding="utf-8")):
            if "scenario:" in document and not re.search(r"cases:|\.yaml", document):
                (folder / "one.yaml").write_text(document, encoding="utf-8")
                return folder / "one.yaml"


def _grown(folder, cards):
    text = GAME + "".join(CARD.format(n=n) for n in range(cards))
    for section, part in PARTS.items():
        text += f"{section}:\n" + "".join(part.format(n=n) for n in range(cards))
    (folder / "game.yaml").write_text(text)
    (folder / "one.yaml").write_text("playspec: 1\nscenario: one\nsteps: [{to_move: p1}]")
    return _testing(folder, folder / "one.yaml")


def _size(game):
    return sum(path.stat().st_size for path in game.glob("*.yaml"))


def rows():
    imports, _ = process_cost(IMPORTS)
    largest = max((path.parent for path in SPECS.glob("*/game.yaml")), key=_size)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for game, target in ((SPECS / "big-points", 8), (largest, 25)):
            seconds, _ = _testing(game, _first_scenario(game, folder))
            measured = f"{seconds / imports:.1f}x the imports ({seconds:.2f} s)"
            what = f"{game.name}: from an edit to one scenario's result"
            yield what, measured, f"at most {target}x", seconds <= target * imports
        costs = [_grown(folder, cards) for cards in (2, 40, 400)]
        for what, start, small, large in zip(("time", "memory"), *costs, strict=True):
            what = f"a spec of 400 cards with rules, against one of 40: {what}"
            measured = f"{large / small:.1f}x"
            if small > 1.05 * start:  # or else the difference is only noise
                measured += f" ({(large - start) / (small - start):.1f}x beyond two cards)"
            yield what, measured, "at most 12x", large <= 12 * small


if __name__ == "__main__":
    for row in rows():
        print(*row, sep=" | ")
