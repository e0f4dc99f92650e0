"""Shows long work in a terminal: the compiler's stages, and the games of a run."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from playspec.progress import live

_PATIENCE_SECONDS = 0.5  # work that is done sooner shows nothing


@contextmanager
def progress_bar(
    games: int | None,
) -> Iterator[tuple[Callable[[int], object] | None, Callable[[int], object]]]:
    """Gives a function that advances it, and one that sets its total."""
    if not sys.stderr.isatty():
        yield None, int
        return
    from rich.progress import MofNCompleteColumn, Progress

    with live(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
        task = bar.add_task("Playing", total=games)
        yield partial(bar.advance, task), lambda total: bar.update(task, total=total)


@contextmanager
def spinner(what: str) -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return

    def show() -> None:
        from rich.progress import SpinnerColumn, TimeElapsedColumn

        spinning = live(SpinnerColumn("line"), "{task.description}", TimeElapsedColumn())
        shown.enter_context(spinning).add_task(what)

    with ExitStack() as shown:
        (timer := threading.Timer(_PATIENCE_SECONDS, show)).start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
