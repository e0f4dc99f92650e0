"""The outcome of one scenario or check."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    name: str
    where: str
    failure: str | None = None
    seed: int | None = None  # of the random game that met a fault
    scenario: str | None = None  # the file that the fault was written to
