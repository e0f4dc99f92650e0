"""Turns YAML text into nodes, and YAML's own errors into ones that say what to do."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

import yaml

from playspec.errors import Location, Source, SpecError, error_at, name_lookalike
from playspec.files import LARGEST_FILE
from playspec.spec.nodes import Map, Node, Seq, Text

FORMAT = 1
DEEPEST_NESTING = 40
MOST_NODES = 500_000

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# An odd space in a line's indentation, or a wide colon after its key.
_LOOKALIKES = re.compile(r"(?m)^[ ]*([\u00a0\u3000])|^[ ]*\w+(\uff1a|:[\u00a0\u3000])")
_TIGHT_COLON = re.compile(r"(?m)^[ ]*\w+:(?=\S)")
_NO_COLON = re.compile(r"\s*(\w+)( [^:\n]*)?\n")
_WITH_POINT_ZERO = re.compile(r"(-?[0-9]+)\.00?")  # 1.000 may be a thousand
_TOO_DEEP = f"This is nested more than {DEEPEST_NESTING} levels deep."
_QUOTE_IT = "If this line is code, put it in quotes, or in a block that starts with '|'."


def read_documents(source: Source, most_nodes: int = MOST_NODES, newest: int = FORMAT) -> list[Map]:
    """The file's documents, of which there is at least one."""
    refuse_control_characters(source)
    try:
        documents = list(_Composer(source, most_nodes, newest).documents())
    except yaml.MarkedYAMLError as error:
        raise _explain(error, source) from None
    if not documents:
        raise error_at(Location(source, 0), "This file is empty.", "yaml-syntax")
    return documents


@lru_cache(maxsize=64)
def glance_at(source: Source) -> tuple[Map, ...]:
    """The documents, read once for all who only look at them."""
    return tuple(read_documents(source))


def refuse_control_characters(source: Source) -> None:
    if found := _UNPRINTABLE.search(source.text):
        raise error_at(
            Location(source, found.start()), "This is a control character, not text.", "encoding"
        )


def _explain(error: yaml.MarkedYAMLError, source: Source) -> SpecError:
    mark = error.problem_mark
    if error.context_mark and (not mark or mark.index >= len(source.text.rstrip())):
        mark = error.context_mark
    start = min(mark.index if mark else 0, len(source.text))
    if "nesting depth" in str(error.problem):  # libyaml looks ahead, and has a limit of its own
        return error_at(Location(source, start), _TOO_DEEP, "over-limit")
    if source.text[start : start + 1] == "\t":
        advice = "Indent with spaces, not tabs."
    elif odd := _LOOKALIKES.search(source.text, _line_before(source.text, start), start + 80):
        start, advice = odd.end() - 1, name_lookalike(odd[0][-1])
    elif tight := _TIGHT_COLON.search(source.text, _line_before(source.text, start), start):
        start, advice = tight.end() - 1, "Put a space after ':'."
    elif re.search("expected ':'|mapping values", str(error.problem)) and (
        bare := _NO_COLON.match(source.text, _line_before(source.text, start), start)
    ):
        start, advice = bare.start(1), f"Is ':' missing after '{bare[1]}'?"
    else:
        advice = f"Check the indentation and the brackets. {_QUOTE_IT}"
    return error_at(
        Location(source, start), f"This is not valid YAML: {error.problem}. {advice}", "yaml-syntax"
    )


def _as_yaml(text: str) -> str:
    """JSON may escape an emoji in two halves, which YAML refuses. Later positions are kept."""

    def joined(string: re.Match[str]) -> str:
        with suppress(ValueError):
            if not _UNPRINTABLE.search(value := json.loads(string[0])):
                return json.dumps(value, ensure_ascii=False).ljust(len(string[0]))
        return string[0]

    if text.lstrip()[:1] != "{" or not re.search(r"\\u[dD][89abAB]", text):
        return text
    return re.sub(r'"(?:[^"\\\n]|\\.)*+"', joined, text)


def _line_before(text: str, at: int) -> int:
    return text.rfind("\n", 0, max(text.rfind("\n", 0, at), 0)) + 1


class _Composer:
    """Composes from parser events, since PyYAML's composer has no bound on depth or aliases."""

    def __init__(self, source: Source, most_nodes: int, newest: int) -> None:
        self._source, self._most_nodes, self._newest = source, most_nodes, newest
        self._events: Iterator[yaml.Event] = yaml.parse(_as_yaml(source.text), Loader=_LOADER)
        self._anchors: dict[str, Node] = {}
        self._count = self._letters = 0

    def documents(self) -> Iterator[Map]:
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                self._anchors.clear()  # in YAML, an anchor lasts for its own document
                first = next(self._events)
                root = self._node(first, 0)
                if isinstance(root, Text) and (odd := _LOOKALIKES.match(root)):
                    where = root.locate(odd.end() - 2, odd.end())
                    raise error_at(where, name_lookalike(odd[0][-1]), "yaml-syntax")
                if not isinstance(root, Map):
                    message = "Expected keys with values here, starting with 'playspec: 1'."
                    raise error_at(self._where(first), message, "yaml-syntax")
                if root:
                    yield root

    def _where(self, event: yaml.Event) -> Location:
        assert event.start_mark and event.end_mark
        start = event.start_mark.index
        return Location(self._source, start, event.end_mark.index - start)

    def _node(self, event: yaml.Event, depth: int) -> Node:
        where = self._where(event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                message = f"No anchor '&{event.anchor}' comes before this."
                raise error_at(where, message, "yaml-syntax")
            return self._copy(self._anchors[event.anchor], depth, where)
        self._admit(depth, len(getattr(event, "value", "")), where)
        if getattr(event, "tag", None):
            message = f"A spec has no YAML tags, which start with '!'. {_QUOTE_IT}"
            raise error_at(where, message, "yaml-syntax")
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, where)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Seq(where)
            while not isinstance(inner := next(self._events), yaml.SequenceEndEvent):
                node.append(self._node(inner, depth + 1))
        else:
            node = self._mapping(where, depth)
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = node
        return node

    def _copy(self, node: Node, depth: int, alias: Location) -> Node:
        """An alias counts in full against the limits, and merging may change it on its own."""
        self._admit(depth, len(node) if isinstance(node, Text) else 0, alias)
        if isinstance(node, Seq):
            entries = Seq(node.where)
            entries.extend(self._copy(each, depth + 1, alias) for each in node)
            return entries
        if isinstance(node, Map):
            mapping = Map(node.where)
            for key, value in node.pairs():
                self._admit(depth, len(key), alias)
                mapping[key] = self._copy(value, depth + 1, alias)
            return mapping
        return node

    def _admit(self, depth: int, letters: int, where: Location) -> None:
        self._count, self._letters = self._count + 1, self._letters + letters
        if depth > DEEPEST_NESTING:
            message = _TOO_DEEP
        elif self._count > self._most_nodes:
            message = f"This file expands to more than {self._most_nodes:,} values."
        elif self._letters > LARGEST_FILE:
            message = f"This file expands to more than {LARGEST_FILE >> 20} MB of text."
        else:
            return
        raise error_at(where, message, "over-limit")

    def _scalar(self, event: yaml.ScalarEvent, where: Location) -> Node:
        if _UNPRINTABLE.search(event.value):
            raise error_at(where, "This text holds a control character.", "encoding")
        if not event.style and event.value in ("null", "~"):
            return None
        if not event.style and not event.value:
            return Map(where)  # a key with nothing after it is an empty part, never a removal
        if not event.style and (whole := _WITH_POINT_ZERO.fullmatch(event.value)):
            return Text(whole[1], where)
        return Text(event.value, where, event.style or "")

    def _mapping(self, where: Location, depth: int) -> Map:
        mapping = Map(where)
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key = self._node(event, depth + 1)
            if not isinstance(key, Text):
                raise error_at(
                    self._where(event), f"A key must be a name. {_QUOTE_IT}", "yaml-syntax"
                )
            if key in mapping:
                line = mapping.key(key).where.line
                raise error_at(
                    key.where, f"'{key}' is given twice: here and on line {line}.", "duplicate"
                )
            if key.startswith(("\u00a0", "\u3000")):
                message = "This line is indented with a wide or no-break space. Use plain spaces."
                raise error_at(key.where, message, "yaml-syntax")
            if key.count(")") > key.count("(") or key.count("]") > key.count("["):
                message = "Inside { }, YAML splits code at each comma. Put the code in quotes."
                raise error_at(key.where, message, "yaml-syntax")
            value = mapping[key] = self._node(next(self._events), depth + 1)
            if depth == 0 and key == "playspec" and isinstance(value, Text):
                _refuse_newer(value, self._newest)
        return _with_merged_keys(mapping) if "<<" in mapping else mapping


def _refuse_newer(version: Text, newest: int) -> None:
    """As soon as it is read, since whatever else is wrong here may be right in that format."""
    is_number = re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})*", version)
    if is_number and [int(part) for part in version.split(".")] > [newest, 0, 0]:
        message = (
            f"This file is from a newer Playspec: it has format {version}, "
            f"and this Playspec reads {newest}. Upgrade Playspec."
        )
        raise error_at(version.where, message, "newer-format")


def _with_merged_keys(mapping: Map) -> Map:
    """YAML's `<<: *anchor`, which gives the keys that the mapping does not give itself."""
    key, value = mapping.key("<<"), mapping.pop("<<")
    for other in value if isinstance(value, Seq) else [value]:
        if not isinstance(other, Map):
            message = "'<<' takes keys with values, as in '<<: *anchor'."
            raise error_at(key.where, message, "yaml-syntax")
        for name, node in other.pairs():
            mapping.setdefault(name, node)
    return mapping
