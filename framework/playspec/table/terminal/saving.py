"""Saves the game at the terminal as a record, and knows whether that is needed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from playspec.engine.records import save_record
from playspec.table.sitting import Sitting


@dataclass
class Saver:
    """`path` is a file that may be written without asking."""

    sitting: Sitting
    path: Path | None
    command_to_resume: Callable[[Path], str]
    saved_version: int

    @property
    def has_unsaved_moves(self) -> bool:
        return self.sitting.version != self.saved_version

    def free_path(self) -> Path:
        stem = Path(self.sitting.game.name).name
        names = (f"{stem}{f'-{number}' * (number > 1)}.json" for number in count(1))
        return next(path for path in map(Path, names) if not path.exists())

    def save(self, path: Path | None = None) -> str:
        path = path or self.path or self.free_path()
        save_record(self.sitting.state, path)
        self.path, self.saved_version = path, self.sitting.version
        sequel = f" To go on: {self.command_to_resume(path)}" * (not self.sitting.state.is_over)
        return f"Saved to {path}.{sequel}"
