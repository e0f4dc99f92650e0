"""An item's name as people write it, and the word that stands for it in code and in moves."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable


def is_word(name: str) -> bool:
    """Whether it can stand in a move's text as it is."""
    return bool(name) and name != "none" and not re.search(r"[\s?@\"]", name)


def word_for(name: str) -> str:
    """`Spark` stays as it is, and `Hunter's Horn` gives `Hunters_Horn`. It may be empty."""
    return name if is_word(name) else "_".join(parts_of(name))


def parts_of(name: str) -> list[str]:
    """Its runs of letters and digits, in any script. An apostrophe does not end one."""
    letters = re.sub("['\u2019\ufe00-\ufe0f\u20e3]", "", name)  # and the marks inside an emoji
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


def folded(name: str) -> str:
    """The same for all spellings that differ only in letter case, spaces and punctuation."""
    return "_".join(parts_of(name)).casefold()


class Spellings:
    """Finds items by their names as written, or failing that by any other spelling."""

    def __init__(self, words_and_labels: Iterable[tuple[str, str]] = ()) -> None:
        self._exact: dict[str, dict[str, None]] = defaultdict(dict)
        self._loose: dict[str, dict[str, None]] = defaultdict(dict)
        for word, label in words_and_labels:
            self.add(word, label)

    def add(self, word: str, label: str) -> None:
        self._exact[label][word] = None
        for key in {folded(word), folded(label)}:
            if any(map(str.isalpha, key)):  # or -1 would be another spelling of 1
                self._loose[key][word] = None

    def find(self, text: str) -> list[str]:
        """The words of all the items that it could mean."""
        return list(self._exact.get(text) or self._loose.get(folded(text)) or ())
