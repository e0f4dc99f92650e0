"""What the person who starts the server decides. A visitor can change none of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from playspec.engine.blueprint import Blueprint
from playspec.engine.observation import Decision
from playspec.engine.state import State
from playspec.model.game import Model


@dataclass(frozen=True)
class Settings:
    game: str | None
    mods: Sequence[str]  # offered besides each game's own, and ticked
    series: int | None  # what the lobby starts with, as is the next
    until: int | None
    host: str
    port: int
    allowed_hosts: Sequence[str]
    certificate: Path | None
    private_key: Path | None  # if it is not in the certificate's file
    database: Path | None  # None for one in the user's data folder
    most_tables: int
    think: float  # seconds for one move of a bot
    count_in: float  # seconds before a stopped clock goes on
    bots: Sequence[str]  # besides the built-in ones
    plugins: tuple[str, ...]
    seed: int | None
    report: Callable[[str], None]  # prints in the server's terminal, which no visitor sees
    # These are the work of `authoring`, which `table` may not import.
    write_rulebook: Callable[[Model], object]
    write_changes: Callable[[Blueprint, Blueprint], list[str]]
    save_scenario: Callable[[Path, State, Sequence[Decision]], None]
