"""Renames a library's names, in its keys and in its code, and keeps their positions."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from playspec.errors import Location
from playspec.spec.nodes import Map, Node, Seq, Text
from playspec.spec.schema import OF_NAMES, VISIBILITIES

_PROSE = ("text", "stand_ins", "icon", "colour", "display")
_TEMPLATES = ("prompt", "label", "caption", "title", "name", "art")
_HOOKS, _GENERAL = ("before", "after", "modifies"), re.compile(r"any \w+")  # as `any turn`
_OWN_WORDS = {"visible": VISIBILITIES, "row_1": ("top", "bottom")}  # the schema's, by key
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


class NewNames(NamedTuple):
    """An action may be called `roll`, while `roll(6)` is still the language's."""

    of_words: Mapping[str, str]
    never_called: Collection[str] = ()

    def of(self, word: re.Match[str]) -> str | None:
        is_call = word.string.startswith("(", word.end())
        return None if is_call and word[0] in self.never_called else self.of_words.get(word[0])

    def without(self, words: Collection[str]) -> NewNames:
        return self._replace(of_words={k: v for k, v in self.of_words.items() if k not in words})


def renamed(document: Map, names: NewNames) -> Map:
    return _mapping(document, names, has_names=False)


def _mapping(node: Map, names: NewNames, *, has_names: bool, are_items: bool = False) -> Map:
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


def _item(node: Map, names: NewNames) -> Map:
    copy = Map(node.where)
    for key, value in node.pairs():
        is_field = key not in (*_PROSE, *_TEMPLATES, "copies", "actions", "triggers")
        copy[_text(key, names) if is_field else key] = _node(value, names, "" if is_field else key)
    return copy


def _node(node: Node, names: NewNames, key: str) -> Node:
    if isinstance(node, Map):
        return _mapping(node, names, has_names=key in OF_NAMES, are_items=key == "items")
    if isinstance(node, Seq):
        copy = Seq(node.where)
        copy.extend(_node(each, names, key) for each in node)
        return copy
    if node is None or key in _PROSE or (key in _HOOKS and _GENERAL.fullmatch(node)):
        return node
    names = names.without(_OWN_WORDS[key]) if key in _OWN_WORDS else names
    return _text(node, names, is_template=key in _TEMPLATES)


def _text(text: Text, names: NewNames, *, is_template: bool = False) -> Text:
    words: list[re.Match[str]] = []
    for found in (_IN_A_TEMPLATE if is_template else _IN_CODE).finditer(text):
        is_string = found[0].startswith('"')
        words += _IN_A_TEMPLATE.finditer(text, *found.span()) if is_string else [found]
    new, positions, done = "", [], 0
    for word, name in zip(words, map(names.of, words), strict=True):
        if name is None:
            continue
        new += text[done : word.start()] + name
        positions += [*range(done, word.start()), *[word.start()] * (len(name) - 1), word.end() - 1]
        done = word.end()
    if not done:
        return text
    result = _Renamed(new + text[done:], text.where, text.style)
    assert isinstance(result, _Renamed)
    result.original, result.positions = text, [*positions, *range(done, len(text))]
    return result
