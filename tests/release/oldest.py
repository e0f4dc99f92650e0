"""Prints pip constraints that hold each dependency at the oldest version that we claim."""

import re
import tomllib
from pathlib import Path

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
    "project"
]


def constraints():
    extras = (each for name, each in PROJECT["optional-dependencies"].items() if name != "dev")
    for requirement in sorted({*PROJECT["dependencies"], *(r for each in extras for r in each)}):
        bound = re.match(r"([\w-]+)>=([\d.]+)", requirement)
        if requirement.startswith("playspec["):
            continue
        assert bound, f"{requirement} needs a lower bound."
        yield f"{bound[1]}=={bound[2]}"


if __name__ == "__main__":
    print(*constraints(), sep="\n")
