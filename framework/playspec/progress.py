"""Lets long work say what it is doing. Only a terminal is shown anything that moves."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn

Display = Callable[[str], AbstractContextManager[object]]

display: ContextVar[Display] = ContextVar("display", default=nullcontext)
is_shown = ContextVar("is_shown", default=True)


def working(what: str) -> AbstractContextManager[object]:
    return display.get()(what)


@cache
def _console() -> Console:
    from rich.console import Console

    return Console(stderr=True)


def live(*columns: ProgressColumn | str) -> Progress:
    from rich.progress import Progress

    # By default rich would take what a plugin prints out of a pipe, and show it beside the bar.
    redirect = sys.stdout.isatty()
    return Progress(*columns, console=_console(), transient=True, redirect_stdout=redirect)


@contextmanager
def bar(what: str, total: int) -> Iterator[Callable[[int], object]]:
    """For work of minutes, which elsewhere than in a terminal is told in one line."""
    if not (is_shown.get() and sys.stderr.isatty()):
        if is_shown.get():
            print(f"{what}...", file=sys.stderr)
        yield int
        return
    from rich.markup import escape
    from rich.progress import Progress

    with live(*Progress.get_default_columns()) as shown:
        yield partial(shown.advance, shown.add_task(escape(what), total=total))
