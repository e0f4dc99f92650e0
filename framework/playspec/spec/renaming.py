"""Renames a library's names, in its keys and in its code, and keeps their positions."""

from __future__ import annotations

import re
from collections.abc import Mapping

from playspec.errors import Location
from playspec.spec.nodes import Map, Node, Seq, Text

_PROSE = ("text", "stand_ins", "icon", "colour", "display")
_TEMPLATES = ("prompt", "label", "caption", "title", "name", "art")
# The keys inside these are names, where all others are the schema's.
_OF_NAMES = frozenset(
    ("parameters", "components", "fields", "phases", "actions", "effects", "values", "triggers")
) | {"lines", "invariants", "metrics", "args", "offer", "totals"}
_HOOKS, _GENERAL = ("before", "after", "modifies"), re.compile(r"any \w+")  # as `any turn`
_IN_CODE = re.compile(r'#[^\n]*|"[^"\n]*"|\w+')
_IN_A_TEMPLATE = re.compile(r"\w+(?=[^{}]*\})")


class _Renamed(Text):
    """`positions` has where each of its letters stood in the `original`."""

    original: Text
    positions: list[int]

    def locate(self, start: int, end: int) -> Location:
        last = len(self.positions) - 1
        first, final = (self.positions[min(at, last)] for at in (start, max(end - 1, start)))
        return self.original.locate(first, final + 1)


def renamed(document: Map, names: Mapping[str, str]) -> Map:
    return _mapping(document, names, has_names=False)


def _mapping(
    node: Map, names: Mapping[str, str], *, has_names: bool, are_items: bool = False
) -> Map:
    copy = Map(node.where)
    copy.replaces = node.replaces
    for key, value in node.pairs():
        if are_items and isinstance(value, Map):  # an item keeps its name, and has fields for keys
            copy[key] = _item(value, names)
        elif has_names:
            copy[_text(key, names)] = _node(value, names, "")
        else:
            copy[key] = _node(value, names, key)
    return copy


def _item(node: Map, names: Mapping[str, str]) -> Map:
    copy = Map(node.where)
    for key, value in node.pairs():
        is_field = key not in (*_PROSE, *_TEMPLATES, "copies", "actions", "triggers")
        copy[_text(key, names) if is_field else key] = _node(value, names, "" if is_field else key)
    return copy


def _node(node: Node, names: Mapping[str, str], key: str) -> Node:
    if isinstance(node, Map):
        return _mapping(node, names, has_names=key in _OF_NAMES, are_items=key == "items")
    if isinstance(node, Seq):
        copy = Seq(node.where)
        copy.extend(_node(each, names, key) for each in node)
        return copy
    if node is None or key in _PROSE or (key in _HOOKS and _GENERAL.fullmatch(node)):
        return node
    return _text(node, names, is_template=key in _TEMPLATES)


def _text(text: Text, names: Mapping[str, str], *, is_template: bool = False) -> Text:
    words: list[re.Match[str]] = []
    for found in (_IN_A_TEMPLATE if is_template else _IN_CODE).finditer(text):
        is_string = found[0].startswith('"')
        words += _IN_A_TEMPLATE.finditer(text, *found.span()) if is_string else [found]
    new, positions, done = "", [], 0
    for word in (each for each in words if each[0] in names):
        name = names[word[0]]
        new += text[done : word.start()] + name
        positions += [*range(done, word.start()), *[word.start()] * (len(name) - 1), word.end() - 1]
        done = word.end()
    if not done:
        return text
    result = _Renamed(new + text[done:], text.where, text.style)
    assert isinstance(result, _Renamed)
    result.original, result.positions = text, [*positions, *range(done, len(text))]
    return result
