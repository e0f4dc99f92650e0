"""Prints how a series stands, between its games."""

from __future__ import annotations

from playspec.cli.output import say, say_table
from playspec.engine.naming import seat_name
from playspec.model.prose import listed
from playspec.model.series import Series, letter_of, standings_table, verdict


def heading_of(series: Series) -> str:
    seats = range(series.players)
    who = [f"{letter_of(series.player_at(seat))} is {seat_name(seat)}" for seat in seats]
    return f"{series.title}: {listed(who)}."


def say_standings(series: Series, you: list[int] | None = None) -> None:
    """`you` are the players who are people."""
    names = [letter_of(p) + " (you)" * ([p] == you) for p in range(series.players)]
    header, *rows = standings_table(series, names)
    say()
    say_table(header, rows, numeric=True)
    say(verdict(series, names) if series.is_over else "")
