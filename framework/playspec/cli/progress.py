"""Shows long work in a terminal: the compiler's stages, and the games of a run."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn

_PATIENCE_SECONDS = 0.5  # work that is done sooner shows nothing


@cache
def _console() -> Console:
    from rich.console import Console

    return Console(stderr=True)


def _live(*columns: ProgressColumn | str) -> Progress:
    from rich.progress import Progress

    # By default rich would take what a plugin prints out of a pipe, and show it beside the bar.
    redirect = sys.stdout.isatty()
    return Progress(*columns, console=_console(), transient=True, redirect_stdout=redirect)


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int], object] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import MofNCompleteColumn, Progress

    with _live(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
        yield partial(bar.advance, bar.add_task("Playing", total=games))


@contextmanager
def spinner(what: str) -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return

    def show() -> None:
        from rich.progress import SpinnerColumn, TimeElapsedColumn

        live = _live(SpinnerColumn("line"), "{task.description}", TimeElapsedColumn())
        shown.enter_context(live).add_task(what)

    with ExitStack() as shown:
        (timer := threading.Timer(_PATIENCE_SECONDS, show)).start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
