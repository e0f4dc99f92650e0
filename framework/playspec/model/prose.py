"""A spec's names and texts, as people read them."""

from __future__ import annotations

import re
from collections.abc import Sequence

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")  # in a name, a label, a prompt or a log line
_CITATIONS = re.compile(r"(^|(?<=\. ))([A-Z]+-\d+[,.]( |$))+")


def spoken(name: str) -> str:
    return name.replace("_", " ")


def prose(text: str | None) -> str:
    """A text on one line, without the numbers of the rules that its sentences open by citing."""
    return _CITATIONS.sub("", " ".join((text or "").split()))


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def singular(noun: str) -> str:
    """Good enough for the names of counters, and it leaves alone what it is unsure of."""
    is_plain = noun.endswith("s") and not noun.endswith(("ss", "us", "is", "ies", "hes", "xes"))
    return noun[:-1] if is_plain else noun
