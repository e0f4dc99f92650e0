"""The sets of a game's mods that are worth trying together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from playspec.errors import PlayspecError
from playspec.spec.library import Library
from playspec.spec.reader import read_documents

MOST_FOR_EVERY_SET = 6


def mod_combinations(
    library: Library, game: str | Path, always: Sequence[str] = ()
) -> Iterator[list[str]]:
    """Every set or, of many mods, each one, each pair and as many as go together.

    A set with a declared conflict is left out, as is one that `require` makes the same as another.
    """
    names = list(library.mods(game))

    def loaded(mods: Sequence[str]) -> frozenset[str] | None:
        try:
            files = library.gather(game, [*always, *mods]).mods
        except PlayspecError:
            return frozenset([*always, *mods])  # trying them says what is wrong
        heads = [read_documents(file)[0] for file in files]
        found = frozenset(str(head.get("mod")) for head in heads)
        return None if any(found.intersection(h.texts("conflict")) for h in heads) else found

    largest = len(names) if len(names) <= MOST_FOR_EVERY_SET else 2
    sets = [list(each) for size in range(1, largest + 1) for each in combinations(names, size)]
    most: list[str] = []
    for name in names:
        most += [name] * (loaded([*most, name]) is not None)
    seen = {loaded([])}
    for mods in (*sets, most):
        if (key := loaded(mods)) is not None and key not in seen:
            seen.add(key)
            yield [*always, *mods]
