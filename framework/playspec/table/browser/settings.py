"""What the person who starts the server decides. A visitor can change none of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from playspec.engine.narration import Decision
from playspec.engine.state import State
from playspec.table.browser.rules import WriteRulebook


@dataclass(frozen=True)
class Settings:
    game: str | None
    host: str
    port: int
    names: Sequence[str]
    database: Path
    most_tables: int
    think: float  # seconds for one move of a bot
    bots: Sequence[str]  # besides the built-in ones
    plugins: tuple[str, ...]
    seed: int | None
    write_rulebook: WriteRulebook
    save_scenario: Callable[[Path, State, Sequence[Decision]], None]
    tell_host: Callable[[str], None]
