"""Plays a position on to its end, natively and at random."""

from __future__ import annotations

from playspec.engine.state import State
from playspec.runtime import generator, machine

_SLICE = 20_000  # moves between returns to Python, which lets Ctrl-C in


def play_out(
    state: State, number: int = 0, *, most_moves: int | None = None, is_arranged: bool = False
) -> None:
    """Plays a copy, and raises its fault, if any. Each `number` makes other choices.

    Number 0 makes the moves that a playout from the state's seed would.
    """
    runner, data = state._runner, state._data.copy()
    m = runner.machine(data)
    if state.is_over:
        return
    for player in range(1, m.seats + 1) if number else ():
        stream = generator.bot_stream(player)
        m.words[stream] = generator.derive_seed(m.words[stream], number)
    if most_moves is not None:
        m.moves = machine.MOST_MOVES - most_moves
    m.game, m.is_midgame, m.skips_invariants = 0, 1, int(is_arranged)
    m.keeps_tally = machine.BRIEF_ROWS  # so that the metrics are worked out too
    try:
        while not m.game:
            m.budget, m.tally_length = _SLICE, 0
            if runner.play(data, runner.local.buffer, machine.PLAY_OUT, 0, 1, 0):
                raise runner.fault(state._origin.seed)
    finally:
        m.skips_invariants = 0
