"""Reads the whole numbers that callers pass, which may be NumPy's."""

from __future__ import annotations

import operator
from typing import Any


def integer_or(value: Any, otherwise: int) -> int:
    """An array has `__index__` too, but raises from it."""
    try:
        return int(operator.index(value))
    except TypeError:
        return otherwise
