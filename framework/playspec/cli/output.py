"""Prints. Users' text stays text: no markup is read in it, and no control code gets through."""

from __future__ import annotations

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from typing import Any, TextIO, cast

from playspec.errors import Problem

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_USUAL_WIDTH, _NARROWEST = 100, 40
_MOST_WARNINGS = 5

_real_stdout: ContextVar[TextIO] = ContextVar("real_stdout")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(printable(text))


def line_width() -> int:
    return max(shutil.get_terminal_size((_USUAL_WIDTH, 24)).columns, _NARROWEST)


def say_wrapped(text: str, indent: int) -> None:
    margin = " " * indent
    say(textwrap.fill(text, line_width(), initial_indent=margin, subsequent_indent=margin + "  "))


def complain(text: str) -> None:
    sys.stdout.flush()
    print(printable(text), file=sys.stderr)


def warn_of(problems: Sequence[Problem]) -> None:
    for each in problems[:_MOST_WARNINGS]:
        complain(f"{each.as_warning()}\n")
    if len(problems) > _MOST_WARNINGS:
        complain(f"`playspec validate` lists {len(problems) - _MOST_WARNINGS} more warnings.\n")


@contextmanager
def only_json_on_stdout() -> Iterator[None]:
    """All else that is printed meanwhile, as by a plugin, goes to stderr."""
    token = _real_stdout.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _real_stdout.reset(token)


class _Forgiving:
    """A stream that notes its failure, and drops all that follows."""

    def __init__(self, stream: TextIO, failures: list[OSError]) -> None:
        self._stream, self._failures = stream, failures

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, call: Callable[..., object], *arguments: str) -> None:
        try:
            call(*arguments)
        except OSError as error:
            self._failures.append(error)
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())


@contextmanager
def outlasting_the_reader() -> Iterator[None]:
    """For work that writes a file: a failure to print, as to a closed pipe, waits for its end."""
    failures: list[OSError] = []
    out, err = (cast(TextIO, _Forgiving(each, failures)) for each in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield
    if failures:
        raise failures[0]


def json_text(data: Mapping[str, object]) -> str:
    return json.dumps(data, indent=2, allow_nan=False) + "\n"


def say_json(data: Mapping[str, object]) -> None:
    """Always an object, so that keys can be added."""
    print(json_text(data), end="", file=_real_stdout.get(sys.stdout), flush=True)


def say_table(
    header: Sequence[str], rows: Sequence[Sequence[object]], *, numeric: bool = False
) -> None:
    from rich.console import Console, JustifyMethod
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, show_header=any(header))
    for position, title in enumerate(header):
        justify: JustifyMethod = "right" if numeric and position else "left"
        table.add_column(Text(printable(title)), justify=justify, overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else _USUAL_WIDTH, highlight=False)
    with console.capture() as drawn:
        console.print(table)
    print("\n".join(line.rstrip() for line in drawn.get().splitlines()))
