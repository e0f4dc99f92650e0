"""The score lines that a seat may see while the game goes on.

Lines are worked out on guesses and never on the true state, so none can tell a secret. A line that
may read a concealed field is shown only to its own seat, and only if it comes out the same however
the others' secrets lie.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from playspec.engine.execution.catalog import seats_in
from playspec.engine.execution.position import Position
from playspec.engine.observing.guesses import guesses_for
from playspec.engine.observing.standings import MATES, points, score_lines, standings
from playspec.engine.sampling.guessing import guess
from playspec.errors import Fault
from playspec.model.game import Model

_DEALS = 3


class Score(NamedTuple):
    """One seat's score. A number is None while it would tell a secret, or cannot be worked out."""

    seat: int
    lines: dict[str, int | None]
    total: int | None
    title: str | None = None  # at the end
    reason: str | None = None  # why it lost, at the end


def known_scores(position: Position, seat: int | None) -> list[Score]:
    m, lines = position._machine(), score_lines(position)
    if not m.player:
        return [Score(s.seat, {**s.lines}, s.score, s.title, s.reason) for s in standings(position)]
    private = _private_lines(position._runner.catalog.model)
    samples, found = _samples(position, seat, bool(private)) if lines else [], []
    for other in range(m.seats):
        sure = {} if other in seats_in(m.lost) else lines
        own = samples if other == seat else []
        known = {
            name: _agreed(own if name in private else samples[:1], line, other)
            for name, line in sure.items()
        }
        figures = [each for each in known.values() if each is not None]
        found.append(Score(other, known, sum(figures) if len(figures) == len(known) > 0 else None))
    teams = position._runner.catalog.model.scoring.fixed_teams if lines else ()
    shared = {seat: _with_mates(found, seat, team) for team in teams for seat in team}
    return [shared.get(each.seat, each) for each in found]


def _with_mates(scores: list[Score], seat: int, team: tuple[int, ...]) -> Score:
    def added(seats: Iterable[int]) -> int | None:
        figures = [each for other in seats for each in scores[other].lines.values()]
        return None if None in figures else sum(filter(None, figures))

    lines = scores[seat].lines | {MATES: added(set(team) - {seat})}
    return Score(seat, lines, added(team))


def _private_lines(model: Model) -> set[str]:
    concealed = {field.label for field in model.fields if field.is_concealed}
    return {
        line.name
        for line in model.with_role("line")
        if any(concealed.intersection(r.footprint.reads) for r in model.reached_from(line))
    }


def _samples(position: Position, seat: int | None, has_private: bool) -> list[Position]:
    if seat is not None:
        return guesses_for(position, seat, _DEALS if has_private else 1)
    sample = Position()._take(position)
    try:
        for player in range(1, position._machine().seats + 1):
            guess(sample, player, 0)
    except Fault:
        return []
    return [sample]


def _agreed(samples: list[Position], line: int, seat: int) -> int | None:
    if not samples:
        return None
    context = samples[0]._runner.local.context.cells
    context.unseen_by = 0
    try:
        values = {points(each, line, seat) for each in samples}
    except Fault:  # a line need only make sense at the end
        return None
    return values.pop() if len(values) == 1 and not context.unseen_by >> seat + 1 & 1 else None
