"""How a game stands for each seat: score lines, titles, and why a seat lost."""

from __future__ import annotations

from dataclasses import dataclass

from playspec.engine.state import State


@dataclass(frozen=True)
class Standing:
    seat: int
    score: int
    lines: dict[str, int]
    title: str | None
    has_won: bool
    has_lost: bool
    reason: str | None  # given by `lose`


def evaluate_all(state: State, role: str, player: int = 1) -> dict[str, int]:
    """The score lines or the metrics, by name."""
    runner, numbers = state._runner, {}
    for number, export in enumerate(runner.catalog.description.exports):
        if export.role == role:
            value = runner.evaluate(state._data, number, player, state._origin.seed)
            assert isinstance(value, int)
            numbers[export.name] = value
    return numbers


def standings(state: State) -> list[Standing]:
    """A seat that has lost has no score and no title."""
    description, m, found = state._runner.catalog.description, state._machine(), []
    for seat, score in enumerate(state.scores):
        if m.lost >> seat + 1 & 1:
            reason = description.notes[m.lost_at[seat + 1]].words[0] or None
            found.append(Standing(seat, score, {}, None, seat in state.winners, True, reason))
            continue
        titles = [title for lowest, title in description.titles if score >= lowest]
        lines, title = evaluate_all(state, "line", seat + 1), titles[-1] if titles else None
        found.append(Standing(seat, score, lines, title, seat in state.winners, False, None))
    return found
