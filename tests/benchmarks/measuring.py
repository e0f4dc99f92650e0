"""Times two pieces of work in turn, so that a noisy machine slows both alike."""

import statistics
import time

ROUNDS = 7
SECONDS = 0.08


def rate(work, size):
    """`work(size)` gives how many units it did; this gives units a CPU second."""
    started = time.process_time()
    units = work(size)
    return units / max(time.process_time() - started, 1e-9)


def calibrated(work):
    size = 1
    work(size)
    while (speed := rate(lambda n: (work(n), n)[1], size)) * SECONDS > 4 * size:
        size *= 4
    return max(1, int(speed * SECONDS))


def ratio(ours, theirs, rounds=ROUNDS):
    """The median of our rate over theirs, and of our own rate."""
    sizes = calibrated(ours), calibrated(theirs)
    pairs = [(rate(ours, sizes[0]), rate(theirs, sizes[1])) for _ in range(rounds)]
    return statistics.median(a / b for a, b in pairs), statistics.median(a for a, _ in pairs)
