"""Adds each move as a row to the CSV file named by PLAYSPEC_MOVE_LOG, or to moves.csv."""

import csv
import io
import os
from pathlib import Path

import playspec

_HEADER = ("game", "seed", "number", "seat", "text", "time")


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking a name for a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


@playspec.hookimpl
def playspec_move(move: playspec.Move) -> None:
    row = (_as_text(move.game), move.seed, move.number, move.seat, _as_text(move.text), move.time)
    path, text = Path(os.environ.get("PLAYSPEC_MOVE_LOG", "moves.csv")), io.StringIO()
    with path.open("a", encoding="utf-8", newline="") as file:
        csv.writer(text, lineterminator="\n").writerows([row] if file.tell() else [_HEADER, row])
        file.write(text.getvalue())  # in one write, so that the file never ends in half a row
