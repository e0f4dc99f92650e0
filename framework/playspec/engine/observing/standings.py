"""How a game stands for each seat: score lines, titles, and why a seat lost."""

from __future__ import annotations

from dataclasses import dataclass

from playspec.engine.execution.position import Position

MATES = "team-mates"  # stands beside the score lines, so that they add up to the team's total


@dataclass(frozen=True)
class Standing:
    seat: int
    score: int
    lines: dict[str, int]
    title: str | None
    has_won: bool
    has_lost: bool
    reason: str | None  # given by `lose`


def score_lines(position: Position) -> dict[str, int]:
    """Each line's number among the exports, by its name."""
    exports = position._runner.catalog.description.exports
    return {each.name: number for number, each in enumerate(exports) if each.role == "line"}


def points(position: Position, line: int, seat: int) -> int:
    value = position._evaluate(line, seat + 1)
    assert isinstance(value, int)
    return value


def standings(position: Position) -> list[Standing]:
    """With nothing concealed. A seat that has lost has no score and no title."""
    catalog, m, found = position._runner.catalog, position._machine(), []
    for seat, score in enumerate(position._scores()):
        has_won = bool(m.winners >> seat + 1 & 1)
        has_mates = bool(catalog.model.scoring.teams and score_lines(position) and not m.player)
        if m.lost >> seat + 1 & 1:
            reason = catalog.description.notes[m.lost_at[seat + 1]].words[0] or None
            found.append(
                Standing(
                    seat, score, {MATES: score} if has_mates else {}, None, has_won, True, reason
                )
            )
            continue
        titles = [title for lowest, title in catalog.model.scoring.titles if score >= lowest]
        lines = {name: points(position, n, seat) for name, n in score_lines(position).items()}
        lines |= {MATES: score - sum(lines.values())} if has_mates else {}
        title = titles[-1] if titles else None
        found.append(Standing(seat, score, lines, title, has_won, False, None))
    return found
