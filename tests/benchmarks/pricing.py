"""`balance` on all the djinns, beside a `compare` for each, to one precision with one bot."""

import statistics
import sys
import tempfile
from pathlib import Path

import playspec
from lab import cost_of
from playspec.engine.game import model_of

FLAGS = "--bot", "greedy:samples=1", "--precision", 8, "--seed", 1
COMPARED = "jafaar", "sloar"  # one that only scores, and one that changes the play
GIFT = """
playspec: 1
mod: gift
extends: five-tribes
triggers:
  gift: {after: setup, do: move %s to p1.djinns}
"""


def rows(*flags):
    (game := playspec.load("five-tribes")).playouts(1)
    djinns, seconds = len(model_of(game).kinds["Djinn"].items), []
    ours = cost_of("-m", "playspec", "balance", "five-tribes", "--kind", "Djinn", *FLAGS, *flags)
    with tempfile.TemporaryDirectory() as folder:
        for djinn in COMPARED:
            (mod := Path(folder, "gift.yaml")).write_text(GIFT % djinn + f"# {folder}\n")  # cold
            command = "compare", "five-tribes", "--mod", mod
            seconds.append(cost_of("-m", "playspec", *command, *FLAGS).cpu_seconds)
    theirs = djinns * statistics.fmean(seconds)
    share = ours.cpu_seconds / theirs
    measured = f"{share:.2f}x ({ours.cpu_seconds:.0f} s against {theirs:.0f} s of CPU)"
    yield f"balance on {djinns} djinns, against a compare for each", measured, "0.2x", share <= 0.2


if __name__ == "__main__":
    for row in rows(*sys.argv[1:]):
        print(*row, sep=" | ", flush=True)
