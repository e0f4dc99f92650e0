"""The outcome of one scenario or check."""

from __future__ import annotations

from dataclasses import dataclass

from playspec.engine.naming import counted


@dataclass(frozen=True)
class Verdict:
    """A scenario has its `file` and `line`, and a check its `players`. These are the JSON keys."""

    name: str
    failure: str | None = None
    file: str | None = None
    line: int | None = None
    players: int | None = None
    seed: int | None = None  # of the random game that met a fault
    scenario: str | None = None  # the file that the fault was written to

    @property
    def where(self) -> str:
        if self.players:
            return counted(self.players, "player")
        return f"{self.file}:{self.line}" if self.line else self.file or "loading"
