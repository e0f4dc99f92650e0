"""Runs the property tests for longer: python tests/fuzz/run.py [SECONDS [FIRST_SEED]].

Each case runs in a worker, so that a crash or a hang is reported too. A failing game is shrunk,
and left in a temporary folder.
"""

import faulthandler
import os
import secrets
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from fuzz.boards import write_boards
from fuzz.mutations import write_mutant
from fuzz.programs import write_program
from fuzz.sets import write_sets
from fuzz.territory import write_territory
from fuzz.trial import EVERY_BUILD, try_game
from fuzz.tricks import write_tricks

PATIENCE = 120  # seconds for one case
SHRINKING = 30  # seconds for one failure


def case(seed):
    builds = EVERY_BUILD if seed % 40 == 0 else EVERY_BUILD[:-1]
    if seed % 8 == 7:
        return "sets", {"game.yaml": write_sets(seed // 8)}, EVERY_BUILD
    if seed % 8 == 3:
        return "boards", {"game.yaml": write_boards(seed // 8)}, EVERY_BUILD
    if seed % 16 == 5:
        return "tricks", {"game.yaml": write_tricks(seed // 16)}, EVERY_BUILD
    if seed % 8 == 6:
        return "territory", {"game.yaml": write_territory(seed // 8)}, EVERY_BUILD
    if seed % 4 == 2:
        return "slipped", {"game.yaml": write_program(seed, slips=0.008)}, builds
    if seed % 4:
        return "mutant", write_mutant(seed, largest=40_000 if seed % 20 == 1 else 9_000), builds
    return "generated", {"game.yaml": write_program(seed)}, builds


def attempt(files, seed, builds):
    """The outcome; and for a failure, its traceback."""
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    try:
        return try_game(files, seed, builds), None
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = str(error).partition("\n")[0] if isinstance(error, AssertionError) else ""
        return f"{type(error).__name__} in {frame.name} {cause}", traceback.format_exc()
    finally:
        faulthandler.cancel_dump_traceback_later()


class Worker:
    def __init__(self):
        self._pool = ProcessPoolExecutor(1)

    def close(self):
        self._pool.shutdown()

    def attempt(self, *arguments):
        try:
            return self._pool.submit(attempt, *arguments).result()
        except BrokenProcessPool:
            self._pool = ProcessPoolExecutor(1)
            return "crash or hang", "The process died."


def shrunk(text, still_fails):
    """Drops each line, with those indented under it, that the failure does not need."""
    lines, stop = text.split("\n"), time.monotonic() + SHRINKING

    def margin(at):
        return len(lines[at]) - len(lines[at].lstrip())

    for depth in (2, 4, 6, 8, 10, 2):
        for at in reversed(range(len(lines))):
            if margin(at) == depth and time.monotonic() < stop:
                end = next((n for n in range(at + 1, len(lines)) if margin(n) <= depth), len(lines))
                if still_fails("\n".join(lines[:at] + lines[end:])):
                    del lines[at:end]
    return "\n".join(lines)


def report(worker, seed, outcome, details):
    kind, files, builds = case(seed)

    def still_fails(text):
        return worker.attempt({"game.yaml": text}, seed, builds)[0] == outcome

    if kind != "mutant":
        files["game.yaml"] = shrunk(files["game.yaml"], still_fails)
    folder = Path(tempfile.mkdtemp(prefix=f"playspec-fuzz-{seed}-"))
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    print(f"FAIL  {kind} {seed}: {outcome}\n{details}\nThe game is in {folder}\n", flush=True)


def main(seconds=60, first=None):
    seed = secrets.randbelow(10**9) if first is None else first
    print(f"From seed {seed}, for {seconds} seconds.", flush=True)
    stop, tally, failures = time.monotonic() + seconds, Counter(), set()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PLAYSPEC_CACHE"] = cache
        worker = Worker()
        while time.monotonic() < stop:
            kind, files, builds = case(seed)
            outcome, details = worker.attempt(files, seed, builds)
            tally[kind, outcome] += 1
            if details and outcome not in failures:
                failures.add(outcome)
                report(worker, seed, outcome, details)
            seed += 1
        worker.close()
    for (kind, outcome), count in sorted(tally.items()):
        print(f"{count:7} {kind}: {outcome}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
