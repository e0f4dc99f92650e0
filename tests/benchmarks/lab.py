"""What the lab adds to bare playouts, in time and memory. Each run is a whole process."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

GAME, PLAYERS, GAMES = "big-points", 3, 1_000_000
BARE = f"import playspec; playspec.load('{GAME}', {PLAYERS}).playouts({GAMES}, seed=1)"
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(*arguments):
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL) as run:
        _, status, usage = os.wait4(run.pid, 0)
    assert status == 0, arguments
    megabytes = usage.ru_maxrss * _MAXRSS_UNIT / 1e6
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes)


def simulate(games, *flags):
    command = "simulate", GAME, "--players", PLAYERS, "--games", games, "--seed", 1
    return cost_of("-m", "playspec", *command, *flags)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        report = "--report", Path(folder, "report.html")
        simulate(10, *report)  # fills the caches of machine code and of fonts
        bare, full = cost_of("-c", BARE), simulate(GAMES, *report)
        small = simulate(GAMES // 10, *report)
    ratio = full.cpu_seconds / bare.cpu_seconds
    measured = f"{ratio:.2f}x ({full.cpu_seconds:.1f} s against {bare.cpu_seconds:.1f} s of CPU)"
    yield f"A full report on {GAMES:,} games, against bare playouts", measured, "<= 3x", ratio <= 3

    growth = full.megabytes / small.megabytes - 1
    yield (
        f"Peak memory for {GAMES:,} games, against {GAMES // 10:,}",
        f"{growth:+.1%} ({full.megabytes:.0f} MB against {small.megabytes:.0f} MB)",
        "within 10%, under 300 MB",
        abs(growth) <= 0.1 and full.megabytes < 300,
    )

    # By the clock, so it needs two idle cores.
    one, two = (simulate(2 * GAMES, "--jobs", jobs).seconds for jobs in (1, 2))
    measured = f"{one / two:.2f}x ({two:.1f} s against {one:.1f} s)"
    yield f"Two jobs against one, on {2 * GAMES:,} games", measured, ">= 1.7x", one / two >= 1.7


if __name__ == "__main__":
    for row in rows():
        print(*row, sep=" | ", flush=True)
