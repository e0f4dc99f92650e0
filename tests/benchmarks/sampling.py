"""What samples that fit cost the search, beside the first release, whose samples need not."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import playspec

GAMES, ROUNDS = 4, 3


def seconds_a_search():
    """In the tricks of Hearts. Passing is left out, since its many options hide all else."""
    game, spent = playspec.load("hearts", build="fast"), []
    for seed in range(GAMES + 1):
        state, mover = game.start(seed), playspec.bot("random", seed=seed)
        searchers = [playspec.bot("search", seed=seed) for _ in range(game.players)]
        while not state.is_over:
            seat = state.seat(state.player)
            if 1 < len(seat.legal_actions()) <= 13:
                started = time.process_time()
                searchers[seat.index].choose(seat)
                spent += [time.process_time() - started] * bool(seed)  # the first game compiles
            state.apply(mover.choose(seat))
    return statistics.fmean(spent)


def rows():
    from sheets import first_release

    def measured(environment):
        command = [sys.executable, __file__]
        return float(
            subprocess.run(command, env=environment, capture_output=True, check=True).stdout
        )

    with tempfile.TemporaryDirectory() as folder:
        old = first_release(Path(folder))
        share = statistics.median(measured(old) / measured(None) for _ in range(ROUNDS))
    yield "Search simulations in Hearts", f"{share:.2f}x the first release", "0.5x", share >= 0.5


if __name__ == "__main__":
    print(seconds_a_search())
