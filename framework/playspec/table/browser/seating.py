"""Who sits where at a table, and how the table was laid."""

from __future__ import annotations

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from playspec.model.series import Series

STAND_IN = "search"  # the bot that plays for a person
KEY = re.compile(r"[\w-]{24}", re.ASCII)


class Seating(NamedTuple):
    name: str
    bot: str | None  # None for a person
    reflex: str
    # Who was given a person's link: whoever laid the table, nobody yet, or an invited guest.
    holder: Literal["host", "nobody", "guest"] = "host"
    stand_in: str | None = None  # a bot that is playing for the person
    has_resigned: bool = False

    @property
    def played_by(self) -> str | None:
        """None while a person plays it."""
        return self.bot or self.stand_in

    @property
    def is_open(self) -> bool:
        return self.holder == "nobody"


class Link(NamedTuple):
    """What a key allows at its table."""

    role: Literal["player", "spectator", "owner", "invitation"]
    seat: int | None = None


@dataclass(frozen=True)
class Setup:
    game: str
    mods: list[str]
    folder: str | None  # a designer's
    seed: int
    seats: list[Seating]
    series: Series | None = None  # as it stood before this game


def new_key() -> str:
    return secrets.token_urlsafe(18)


def people_of(seats: Sequence[Seating]) -> list[int]:
    """The seats that people are playing now."""
    return [seat for seat, seating in enumerate(seats) if not seating.played_by]


def is_given_up(seats: Sequence[Seating]) -> bool:
    """Whether resignations have left only one player, or only bots."""
    rest = [seating for seating in seats if not seating.has_resigned]
    return len(rest) < len(seats) and (len(rest) < 2 or all(seating.bot for seating in rest))


def links_for(seats: Sequence[Seating]) -> list[Link]:
    """Those that a new table starts with."""
    taken = (seat for seat, each in enumerate(seats) if not each.bot and not each.is_open)
    invitation = [Link("invitation")] * any(seating.holder != "host" for seating in seats)
    players = [Link("player", seat) for seat in taken]
    return [*players, *invitation, Link("spectator"), Link("owner")]
