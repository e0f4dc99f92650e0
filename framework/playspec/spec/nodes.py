"""YAML as the rest of Playspec sees it: text, lists and mappings that know where they stand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeAlias

from playspec.errors import Location, Source

USE_A_BLOCK = "A script of several lines starts with '|', as in 'do: |'."


class Text(str):
    """A scalar, kept as it was written until its type is known."""

    where: Location
    style: str  # "" if plain, else the quote or block indicator

    def __new__(cls, value: str, where: Location, style: str = "") -> Text:
        text = super().__new__(cls, value)
        text.where, text.style = where, style
        return text

    @classmethod
    def given(cls, value: str, origin: str) -> Text:
        """Text that comes from no file, such as the value of a flag."""
        return cls(value, Location(Source(origin, origin, value), 0, len(value)))

    def locate(self, start: int, end: int) -> Location:
        """Where the characters from `start` to `end` of this text stand in the file."""
        if not self._offsets:
            return self.where
        last = len(self._offsets) - 1
        first = self._offsets[min(start, last)]
        final = self._offsets[min(max(end - 1, start), last)]
        return Location(self.where.source, first, final - first + 1, self.where.cell)

    @cached_property
    def _offsets(self) -> list[int]:
        # Indentation, folding and quotes only add or drop characters, so the rest match in order.
        raw, at = self.where.source.text, self.where.start
        end = at + self.where.length
        if self.style in ("|", ">"):
            at = raw.find("\n", at) + 1
        offsets = []
        for letter in self:
            found = -1 if letter.isspace() else raw.find(letter, at, end)
            offsets.append(found if found >= 0 else max(self.where.start, at - 1))
            at = max(at, found + 1)
        return offsets


class Seq(list["Node"]):
    def __init__(self, where: Location) -> None:
        super().__init__()
        self.where = where


class Map(dict[str, "Node"]):
    """A mapping whose keys are `Text`. The getters rely on the schema having passed."""

    def __init__(self, where: Location) -> None:
        super().__init__()
        self.where = where
        self.replaces = False  # true if a mod's mapping takes the place of the old one whole
        self.dropped: set[str] = set()  # keys that were here until a mod set them to None

    def pairs(self) -> Iterator[tuple[Text, Node]]:
        for key, value in self.items():
            assert isinstance(key, Text)
            yield key, value

    def key(self, name: str) -> Text:
        return next(key for key, _ in self.pairs() if key == name)

    def text(self, key: str) -> Text | None:
        value = self.get(key)
        return value if isinstance(value, Text) else None

    def texts(self, key: str) -> list[Text]:
        """A key that takes one name or a list of them."""
        value = self.get(key)
        values = value if isinstance(value, Seq) else [value]
        return [each for each in values if isinstance(each, Text)]

    def flag(self, key: str) -> bool:
        return str(self.get(key)).lower() == "true"

    def section(self, key: str) -> Map:
        value = self.get(key)
        return value if isinstance(value, Map) else Map(self.where)

    def entries(self, key: str) -> Iterator[tuple[Text, Map]]:
        """The named parts of a section."""
        for name, value in self.section(key).pairs():
            if isinstance(value, Map):
                yield name, value


Node: TypeAlias = Text | Seq | Map | None  # None is an explicit `null`, which removes a key


def plain(node: Node) -> Any:
    """The JSON data that an editor would make of this node."""
    if isinstance(node, Map):
        return {str(key): plain(value) for key, value in node.items()}
    if isinstance(node, Seq):
        return [plain(each) for each in node]
    if node is None:
        return None
    if not node.style and node.lower() in ("true", "false"):
        return node.lower() == "true"
    if not node.style and len(node) < 40 and node.isascii() and node.removeprefix("-").isdigit():
        return int(node)
    return str(node)


def on_one_line(node: Node) -> str:
    if isinstance(node, Seq):
        return f"[{', '.join(map(on_one_line, node))}]"
    return " ".join(node.split()) if isinstance(node, Text) else ""


def text_of(node: Map) -> str:
    return on_one_line(node.text("text"))
