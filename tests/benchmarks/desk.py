"""From a key in an editor to its diagnostics, and how printing grows with the cards."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

sys.path.append(str(Path(__file__).parent.parent))
from editor_client import Editor

SPECS = Path(__file__).parents[2] / "specs"
ROUNDS = 5
DECK = """\
playspec: 1
name: deck
players: 2
components:
  Card: {table: cards.csv, fields: {cost: int}}
  Player: {fields: {hand: zone of Card}}
phases: {main: win p1}
"""


def seconds(*arguments):
    started = time.perf_counter()
    subprocess.run([sys.executable, "-m", "playspec", *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


def after_an_edit(folder):
    """Both meet a text that they have not seen."""
    largest = max(SPECS.iterdir(), key=lambda g: sum(f.stat().st_size for f in g.glob("*.yaml")))
    file = shutil.copytree(largest, folder / largest.name) / "game.yaml"
    editor, text, pairs = Editor(), file.read_text(), []
    editor.type(file)
    for _ in range(ROUNDS):
        edited, started = f"{text}# {os.urandom(4).hex()}\n", time.perf_counter()
        assert not editor.type(file, edited)
        ours = time.perf_counter() - started
        file.write_text(edited)
        pairs.append((ours, seconds("validate", file)))
    editor.quit()
    return largest.name, statistics.median(a / b for a, b in pairs), min(a for a, _ in pairs)


def printed(folder, count):
    rows = (
        f"Card {n},{n % 9},Draw {n} cards and then discard.,{n % 5}.png\n" for n in range(count)
    )
    (folder / "cards.csv").write_text("name,cost,text,art\n" + "".join(rows))
    taken = seconds("print", folder, "--out", folder / "deck.pdf")
    return taken, (folder / "deck.pdf").read_bytes().count(b"/DCTDecode")


def rows():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        game, share, taken = after_an_edit(folder)
        measured = f"{share:.2f}x, {taken:.2f} s"
        yield (
            f"Diagnostics after an edit to {game}, against `validate`",
            measured,
            "0.5x",
            share <= 0.5,
        )
        (folder / "game.yaml").write_text(DECK)
        for number in range(5):
            Image.effect_noise((800, 600), 40 + number).save(folder / f"{number}.png", "JPEG")
        printed(folder, 5)
        (few, _), (many, pictures) = printed(folder, 200), printed(folder, 2000)
        measured = f"{many / few:.1f}x, {many:.0f} s"
        yield "Printing 2,000 cards, against 200", measured, "12x", many <= 12 * few
        yield "Copies of their 5 pictures in the PDF", pictures, 5, pictures == 5
