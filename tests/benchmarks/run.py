"""Prints every benchmark's rows. Name some, such as `playouts`, to run only those."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def print_group(name):
    print(f"\n## {name}\n\n| Work | Measured | Target | Met |\n|---|---|---|---|")
    for what, measured, target, is_met in importlib.import_module(name).rows():
        print(f"| {what} | {measured} | {target} | {'yes' if is_met else 'NO'} |", flush=True)


def main(names):
    # An installed program has its bytecode, so the processes that are timed keep theirs.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if len(names) == 1:
        return print_group(*names)
    # A child's peak memory starts from its parent's, so each group has a process of its own.
    for name in names or sorted(
        p.stem for p in HERE.glob("*.py") if "\ndef rows(" in p.read_text()
    ):
        subprocess.run([sys.executable, __file__, name], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
