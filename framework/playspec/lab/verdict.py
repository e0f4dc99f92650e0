"""The outcome of one scenario or check."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    name: str
    where: str
    failure: str | None = None
