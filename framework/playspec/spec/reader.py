"""Turns YAML text into nodes, and YAML's own errors into ones that say what to do."""

from __future__ import annotations

import re
from collections.abc import Iterator

import yaml

from playspec.errors import Location, Source, SpecError, error_at
from playspec.spec.nodes import Map, Node, Seq, Text

DEEPEST_NESTING = 40
MOST_NODES = 500_000

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_QUOTE_IT = "If this line is code, put it in quotes, or in a block that starts with '|'."


def read_documents(source: Source, most_nodes: int = MOST_NODES) -> list[Map]:
    """The file's documents, of which there is at least one."""
    refuse_control_characters(source)
    try:
        documents = list(_Composer(source, most_nodes).documents())
    except yaml.MarkedYAMLError as error:
        raise _explain(error, source) from None
    if not documents:
        raise error_at(Location(source, 0), "This file is empty.", "yaml-syntax")
    return documents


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
    if source.text[start : start + 1] == "\t":
        advice = "Indent with spaces, not tabs."
    else:
        advice = f"Check the indentation and the brackets. {_QUOTE_IT}"
    return error_at(
        Location(source, start), f"This is not valid YAML: {error.problem}. {advice}", "yaml-syntax"
    )


class _Composer:
    """Composes from parser events, since PyYAML's composer has no bound on depth or aliases."""

    def __init__(self, source: Source, most_nodes: int) -> None:
        self._source, self._most_nodes = source, most_nodes
        self._events: Iterator[yaml.Event] = yaml.parse(source.text, Loader=_LOADER)
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._count = 0

    def documents(self) -> Iterator[Map]:
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                first = next(self._events)
                root = self._node(first, 0)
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
        where, count_before = self._where(event), self._count
        if depth > DEEPEST_NESTING:
            raise error_at(
                where, f"This is nested more than {DEEPEST_NESTING} levels deep.", "over-limit"
            )
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise error_at(
                    where, f"No anchor '&{event.anchor}' comes before this.", "yaml-syntax"
                )
            node, size = self._anchors[event.anchor]
            self._grow(size, where)
            return node
        self._grow(1, where)
        if getattr(event, "tag", None):
            raise error_at(
                where, f"A spec has no YAML tags, which start with '!'. {_QUOTE_IT}", "yaml-syntax"
            )
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, where)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Seq(where)
            while not isinstance(inner := next(self._events), yaml.SequenceEndEvent):
                node.append(self._node(inner, depth + 1))
        else:
            node = self._mapping(where, depth)
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = node, self._count - count_before
        return node

    def _grow(self, size: int, where: Location) -> None:
        self._count += size
        if self._count > self._most_nodes:
            raise error_at(
                where, f"This file expands to more than {self._most_nodes:,} values.", "over-limit"
            )

    def _scalar(self, event: yaml.ScalarEvent, where: Location) -> Node:
        if _UNPRINTABLE.search(event.value):
            raise error_at(where, "This text holds a control character.", "encoding")
        if not event.style and event.value in ("null", "~"):
            return None
        if not event.style and not event.value:
            return Map(where)  # a key with nothing after it is an empty part, never a removal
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
            if key.count(")") > key.count("("):
                message = "Inside { }, YAML splits code at each comma. Put the code in quotes."
                raise error_at(key.where, message, "yaml-syntax")
            mapping[key] = self._node(next(self._events), depth + 1)
        return mapping
