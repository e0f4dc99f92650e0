"""Lets long work say what it is doing, to whoever cares to show that."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

Display = Callable[[str], AbstractContextManager[object]]

display: ContextVar[Display] = ContextVar("display", default=nullcontext)


def working(what: str) -> AbstractContextManager[object]:
    return display.get()(what)
