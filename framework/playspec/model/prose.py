"""A spec's names and texts, as people read them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")  # in a name, a label, a prompt or a log line
_CITATION = r"(?P<prefix>[A-Z]+)-\d+(?:, (?P=prefix)-\d+)*\.(?: |$)"
_OPENING, _ANYWHERE = re.compile(f"^{_CITATION}"), re.compile(rf"(?:^|(?<=\. )){_CITATION}")
_FEWEST_CITATIONS = 3


def spoken(name: str) -> str:
    return name.replace("_", " ")


def rule_prefixes(texts: Iterable[str]) -> frozenset[str]:
    """Those that open several of these texts with different numbers, as FT does in `FT-30.`"""
    found = {(each["prefix"], each[0].strip()) for each in map(_OPENING.match, texts) if each}
    counts = Counter(prefix for prefix, _ in found)
    return frozenset(prefix for prefix, count in counts.items() if count >= _FEWEST_CITATIONS)


def uncited(text: str, prefixes: Collection[str], *, only_opening: bool = False) -> str:
    """A text on one line, without the rule numbers that open its sentences."""
    pattern, line = _OPENING if only_opening else _ANYWHERE, " ".join(text.split())
    return pattern.sub(lambda found: found[0] * (found["prefix"] not in prefixes), line).strip()


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def singular(noun: str) -> str:
    """Good enough for the names of counters, and it leaves alone what it is unsure of."""
    is_plain = noun.endswith("s") and not noun.endswith(("ss", "us", "is", "ies", "hes", "xes"))
    return noun[:-1] if is_plain else noun
