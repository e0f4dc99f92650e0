"""Prints. Users' text stays text: no markup is read in it, and no control code gets through."""

from __future__ import annotations

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Sequence

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(printable(text))


def say_wrapped(text: str, indent: int) -> None:
    width, margin = max(shutil.get_terminal_size((100, 24)).columns, 40), " " * indent
    say(textwrap.fill(text, width, initial_indent=margin, subsequent_indent=margin + "  "))


def complain(text: str) -> None:
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)


def say_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def say_table(
    header: Sequence[str], rows: Sequence[Sequence[object]], *, numeric: bool = False
) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, show_header=any(header))
    for position, title in enumerate(header):
        justify = "right" if numeric and position else "left"
        table.add_column(Text(printable(title)), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 100, highlight=False)
    with console.capture() as drawn:
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))
