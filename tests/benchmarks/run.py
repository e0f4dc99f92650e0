"""Prints every benchmark's rows. Name some, such as `playouts`, to run only those."""

import importlib
import sys
from pathlib import Path

HERE = Path(__file__).parent


def main(names):
    missed = 0
    for name in names or sorted(p.stem for p in HERE.glob("*.py") if "def rows(" in p.read_text()):
        if name == "run":
            continue
        print(f"\n## {name}\n\n| Work | Measured | Target | Met |\n|---|---|---|---|")
        for what, measured, target, is_met in importlib.import_module(name).rows():
            missed += not is_met
            print(f"| {what} | {measured} | {target} | {'yes' if is_met else 'NO'} |", flush=True)
    print(f"\n{missed} target{'s' * (missed != 1)} missed")


if __name__ == "__main__":
    main(sys.argv[1:])
