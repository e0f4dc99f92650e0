"""Finds files that miss their aim: idle mods, those that repeat the game, and parts left out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from os.path import realpath

from playspec.errors import Problem, Source, SpecError
from playspec.spec.merge import Spec, is_section, merge
from playspec.spec.nodes import Map, Node, Seq
from playspec.spec.reader import glance_at
from playspec.spec.schema import schema_problems
from playspec.spec.sources import Sources


def idle_mods(sources: Sources) -> Iterator[Problem]:
    """One that brings in another mod or a plugin, or has a `with` document, is never idle."""
    for mod in sources.mods:
        head, *later = glance_at(mod)
        if later or head.texts("require") or head.texts("plugins") or "use" in head:
            continue
        with suppress(SpecError):  # it may remove what another mod adds
            if _rules(sources, mod) == _rules(sources):
                message = (
                    f"The mod '{head['mod']}' changes nothing: the game is the same without it."
                )
                yield Problem(message, head.key("mod").where, "mod-changes-nothing")


def repeated_games(sources: Sources) -> Iterator[Problem]:
    """A mod that repeats `main` means to play again, but nothing is put back or added up."""
    repeating = [
        main.key("repeat")
        for mod in sources.mods
        if "repeat" in (main := glance_at(mod)[0].section("phases").section("main"))
    ]
    if repeating:
        main = merge(replace(sources, mods=())).root.section("phases").section("main")
        message = (
            "This repeats the game without putting its pieces back or keeping its scores. "
            "To play several games, use --series."
        )
        if not main.keys() & {"repeat", "until", "turns"}:
            yield from (Problem(message, each.where, "repeated-game") for each in repeating)


def stray_parts(sources: Sources, nearby: Iterable[Source]) -> Iterator[Problem]:
    """Those of the files beside a game's that would be valid in its `include`."""
    loaded = {realpath(file.path) for file in sources.files}
    for file in nearby:
        with suppress(SpecError):
            if realpath(file.path) not in loaded and not schema_problems(
                part := glance_at(file)[0], "part"
            ):
                message = f"This file is no part of the game. Add '{file.name}' to its 'include'."
                yield Problem(message, part.key(next(iter(part))).where, "unused-file")


def _rules(sources: Sources, *mods: Source) -> object:
    spec = merge(replace(sources, mods=mods))
    return _comparable(spec, spec.root, ())


def _comparable(spec: Spec, node: Node, path: tuple[str, ...]) -> object:
    """Keeps the order of keys, which is the order of items and options."""
    if isinstance(node, Map):
        pairs = [(key, _comparable(spec, each, (*path, key))) for key, each in node.pairs()]
        return [(key, each) for key, each in pairs if each != [] or not is_section((*path, key))]
    if isinstance(node, Seq):
        return tuple(_comparable(spec, each, path) for each in node)
    if node is not None and node.where in spec.tables:
        return spec.tables[node.where].text.strip()
    return node and node.strip()
