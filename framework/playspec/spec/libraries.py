"""Libraries of rules: finds the one that `use` names, and writes it out for one game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from playspec.errors import Problem, Source, SpecError, error_at, suggest
from playspec.files import folder_of
from playspec.spec.declarations import declarations
from playspec.spec.nodes import Map, Seq, Text
from playspec.spec.reader import read_documents
from playspec.spec.renaming import NewNames, renamed
from playspec.spec.schema import schema_problems
from playspec.spec.shorthand import expand

FOLDER = "libraries"

_SETTABLE = {"parameters": "is", "values": "is", "effects": "do"}
_CALLED = "effects", "values", "phases"
_HEADER = "playspec", "library", "text", "needs", "gives"
_MAKES_ITEMS = {"items", "table", "words_of"}


def shipped_libraries() -> dict[str, Path]:
    return {
        file.stem: file for file in sorted(folder_of("playspec_specs").glob(f"{FOLDER}/*.yaml"))
    }


def file_name(key: Text, use: Map) -> Text:
    """As a record names its copy. Each use has its own, so that their positions differ."""
    name = use.text("library") or key
    return Text(f"{FOLDER}/{name}.yaml{f' ({key})' * (name != key)}", name.where)


def is_library(source: Source) -> bool:
    return f":{FOLDER}/" in source.name


class Use:
    """One entry of `use`, with the library's file. `settings` are as all the mods leave them."""

    def __init__(self, key: Text, settings: Map, source: Source | None) -> None:
        self._key, self._settings = key, settings
        self._name = name = settings.text("library") or key
        if source is None:
            message = f"There is no library '{name}' in the folder '{FOLDER}', or shipped."
            raise error_at(name.where, message + suggest(name, shipped_libraries()), "missing-file")
        self._document = document = _read(source)
        self._gives = [*document.texts("gives")]
        self.needs: dict[str, Text] = {need: need for need, _ in document.section("needs").pairs()}
        self._prefix = re.sub(r"\W", "_", key) + "_"

    def written_out(self, beside: Iterable[Map]) -> Map:
        """`beside` are the documents whose names it must leave alone."""
        names = self._new_names(list(beside))
        given = list(self._given())
        body = Map(self._document.where)
        body.update((key, value) for key, value in self._document.pairs() if key not in _HEADER)
        uncalled = {d.name for d in declarations(body) if d.topic not in _CALLED}
        body = renamed(body, NewNames({**names, **self.needs}, uncalled))
        for topic, name, code in given:
            node = body.section(topic).section(names.get(name, name))
            node[Text(_SETTABLE[topic], code.where)] = code
        return body

    def _given(self) -> Iterator[tuple[str, str, Text | Seq]]:
        """The settings that are code. It notes those that say what a needed name is."""
        settable = {d.name: d.topic for d in declarations(self._document) if d.topic in _SETTABLE}
        for key, value in self._settings.pairs():
            if key == "library":
                continue
            if key not in self.needs and key not in settable:
                hint = suggest(key, [*self.needs, *settable])
                message = f"The library '{self._name}' has no setting '{key}'.{hint}"
                raise error_at(key.where, message, "unknown-key")
            if key in settable and isinstance(value, Text | Seq):
                yield settable[key], key, value
            elif isinstance(value, Text) and value.isidentifier():
                self.needs[key] = value
            else:
                what = "a name, with no 'me.' before it" if key in self.needs else "a value"
                raise error_at(key.where, f"The setting '{key}' takes {what}.", "bad-value")

    def _new_names(self, beside: list[Map]) -> dict[str, str]:
        own = [each.name for each in declarations(self._document)]
        if self._key != self._name:
            return {name: self._prefix + name for name in own}
        taken = {d.name: d for document in beside for d in declarations(document)}
        items = {
            item
            for document in beside
            for _, kind in document.entries("components")
            for item in kind.section("items")
        }
        for name in (each for each in self._gives if each in taken):
            theirs = taken[name]
            if theirs.topic != "components" or _MAKES_ITEMS & theirs.node.keys():
                example = f"'my: {{library: {self._name}}}', which makes its own 'my_{name}'"
                message = (
                    f"The library '{self._name}' gives '{name}' too. Rename or remove this one, "
                    f"or use the library under another name, as in {example}."
                )
                raise error_at(theirs.name.where, message, "duplicate")
        clashing = (each for each in own if each in taken or each in items)
        return {name: self._prefix + name for name in clashing if name not in self._gives}

    def unmet_needs(self, root: Map) -> Iterator[Problem]:
        known = {each.name for each in declarations(root)}
        for _, kind in root.entries("components"):
            known.update(name for key in ("fields", "values") for name, _ in kind.entries(key))
        for need, name in self.needs.items():
            what = self._document.section("needs").text(need)
            if name in known:
                continue
            if need in self._settings:
                message = f"There is no '{name}' in this game.{suggest(name, sorted(known))}"
                yield Problem(message, name.where, "unknown-name")
            else:
                message = (
                    f"The library '{self._name}' needs '{need}': {what} Declare that, "
                    f"or say what it is called here, as in '{need}: my_{need.lower()}'."
                )
                yield Problem(message, self._key.where, "missing-key")


def _read(source: Source) -> Map:
    document, *others = read_documents(source)
    if others:
        raise error_at(others[0].where, "A library's file is one YAML document.", "yaml-syntax")
    if problems := schema_problems(document, "library"):
        raise SpecError(*problems)
    expand(document)
    for _, kind in document.entries("components"):
        if "table" in kind:
            message = "A library reads no table. Let it need the kind, and the game give that."
            raise error_at(kind.key("table").where, message, "not-allowed-here")
    own = [each.name for each in declarations(document)]
    for name in (each for each in document.texts("gives") if each not in own):
        message = f"This library declares no '{name}'.{suggest(name, own)}"
        raise error_at(name.where, message, "unknown-name")
    return document
