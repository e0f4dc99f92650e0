"""Applies the settings that name an item's figure, as in `--set Spark.cost=2`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping

from playspec.dsl.kinds import Kind
from playspec.errors import UsageError, suggest
from playspec.spec.nodes import Map, Text
from playspec.spelling import folded


def _readings(name: str) -> Iterator[tuple[str, str]]:
    """Each way to split it into an item and a key, since either may hold a dot."""
    for at in (at for at, letter in enumerate(name) if letter == "."):
        yield name[:at].strip('"'), name[at + 1 :]


class ItemSettings:
    """Each kind takes those that fit one of its items, and each must be taken just once."""

    def __init__(self, settings: Mapping[str, Text]) -> None:
        self._settings = {name: value for name, value in settings.items() if "." in name}
        self._taken: dict[str, list[str]] = defaultdict(list)

    def take(
        self, kind: Kind, find: Callable[[str], list[str]], keys: Collection[str]
    ) -> Iterator[tuple[str, Map]]:
        """`find` gives the items that a name could mean. Gives each item, and what is set on it."""
        by_spelling = {folded(key): key for key in keys} | {key: key for key in keys}
        set_by: dict[tuple[str, str, str], str] = {}
        for name, value in self._settings.items():
            for item, rest in _readings(name.removeprefix(f"{kind.name}.")):
                whole, dot, part = rest.partition(".")
                if key := by_spelling.get(whole) or by_spelling.get(folded(whole)):
                    for word in find(item):
                        if (other := set_by.setdefault((word, key, folded(part)), name)) != name:
                            raise UsageError(f"'{other}' and '{name}' set the same thing.")
                        self._taken[name].append(f"{kind.name}.{word}.{rest}")
                        node = Map(value.where)
                        node[Text(key + dot + part, value.where)] = value
                        yield word, node

    def check_all_taken(self, keys: Mapping[Kind, Collection[str]]) -> None:
        for name in self._settings:
            if len(taken := self._taken[name]) > 1:
                raise UsageError(f"'{name}' could mean several items. Write {' or '.join(taken)}.")
            if not taken:
                raise UsageError(_why_not(name, keys))


def _why_not(name: str, keys: Mapping[Kind, Collection[str]]) -> str:
    for kind, known in keys.items():
        for item, key in _readings(name.removeprefix(f"{kind.name}.")):
            if kind.find(item):
                return f"{kind.name} has no field '{key}' to set.{suggest(key, known)}"
    item = name.rpartition(".")[0]
    hint = suggest(item, [each.name for kind in keys for each in kind.items])
    return f"There is no item '{item}', so '{name}' cannot be set.{hint}"
