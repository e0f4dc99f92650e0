"""Takes broken lines out of a text, so that the rest of it can still be read."""

from __future__ import annotations

import re
from itertools import takewhile

from playspec.authoring.editing.places import place_of
from playspec.errors import Source, SpecError
from playspec.spec.reader import read_documents

_BLOCK = re.compile(r"[:-]\s+[|>][-+\d]*\s*(#.*)?$")
_LOOK_BACK = 8  # YAML may notice an open bracket or quote only some lines later


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def inner_lines(lines: list[str], at: int) -> int:
    """How many of those that follow are indented under this one."""
    inner = takewhile(
        lambda each: not each.strip() or indent_of(each) > indent_of(lines[at]), lines[at + 1 :]
    )
    return max((n for n, each in enumerate(inner, 1) if each.strip()), default=0)


def is_in_a_block(lines: list[str], at: int) -> bool:
    depth = indent_of(lines[at])
    for line in reversed(lines[:at]):
        if line.strip() and indent_of(line) < depth:
            if _BLOCK.search(line):
                return True
            depth = indent_of(line)
    return False


def without_statement(lines: list[str], at: int) -> dict[int, str]:
    """The new lines, by their numbers."""
    is_branch = re.match(r"\s*(elif|else)\b", lines[at])
    stand_in = f"{'el' * bool(is_branch)}if true:" if inner_lines(lines, at) else 'log ""'
    return {at: " " * indent_of(lines[at]) + stand_in}


def without_entry(lines: list[str], at: int) -> dict[int, str]:
    return dict.fromkeys(range(at, at + 1 + inner_lines(lines, at)), "")


def without_bad_yaml(lines: list[str], at: int) -> dict[int, str]:
    """The nearest line whose loss lets YAML read further."""
    earlier = [n for n in range(at, -1, -1) if lines[n].strip()][:_LOOK_BACK]
    for changes in (c for n in earlier for c in ({n: ""}, without_entry(lines, n))):
        text = "\n".join(changes.get(n, line) for n, line in enumerate(lines))
        try:
            read_documents(Source("", "", text))
        except SpecError as error:
            if (where := error.problems[0].where) is None or place_of(where).line <= at + 2:
                continue
        return changes
    return {}
