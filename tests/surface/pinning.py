"""Compares a part of the public surface with the list of it that is kept in this folder."""

import difflib
from pathlib import Path


def assert_pinned(name, lines):
    pinned = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    diff = "\n".join(difflib.unified_diff(pinned, lines, name, "now", lineterm="", n=2))
    assert not diff, f"A released line never changes or goes. Add new ones to {name}.\n{diff}"
