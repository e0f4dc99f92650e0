"""The score lines that a seat may see while the game goes on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, cast

from playspec.engine.execution.catalog import seats_in
from playspec.engine.execution.position import Position
from playspec.engine.observing.guesses import Guesses
from playspec.engine.observing.standings import MATES, score_lines, standings


class Score(NamedTuple):
    """One seat's score. A number is None while it would tell a secret, or cannot be worked out."""

    seat: int
    lines: dict[str, int | None]
    total: int | None
    title: str | None = None  # at the end
    reason: str | None = None  # why it lost, at the end


def known_scores(position: Position, guesses: Guesses) -> list[Score]:
    m, lines = position._machine(), score_lines(position)
    if not m.player:
        return [Score(s.seat, {**s.lines}, s.score, s.title, s.reason) for s in standings(position)]
    private, found = position._runner.catalog.model.private_results, []
    for other in range(m.seats):
        sure = {} if other in seats_in(m.lost) else lines
        known = {
            name: cast(int | None, guesses.agreed(line, other + 1, (), is_private=name in private))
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
