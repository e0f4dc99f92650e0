"""Finds what is valid but probably not meant: names, phases, triggers and mods with no effect."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from playspec.dsl import tree as t
from playspec.dsl.alike_moves import alike_moves
from playspec.dsl.checker import check
from playspec.dsl.misreadings import misreadings
from playspec.dsl.parser import words_in
from playspec.dsl.player_traps import player_traps
from playspec.dsl.reach import Reach, parts_of, written_rules
from playspec.dsl.rulebook import Action, Rulebook, Trigger
from playspec.dsl.stale_turns import stale_turns
from playspec.errors import Problem, Source, SpecError
from playspec.hooks.registry import Plugin
from playspec.spec.idle import idle_mods, repeated_games
from playspec.spec.libraries import is_library
from playspec.spec.merge import Spec, merge
from playspec.spec.nodes import Map, Node, Seq, Text
from playspec.spec.reader import glance_at

_PROSE = ("text", "stand_ins", "prompt")
_Finder = Callable[[Rulebook], list[Problem]]  # of what only a later pass can see


def find_warnings(
    spec: Spec,
    plugins: list[Plugin],
    other_mods: Sequence[Source],
    scenarios: Sequence[Source],
    more: _Finder,
) -> list[Problem]:
    """For a spec with no errors. What only the game's other mods or scenarios use counts as used.

    A file is judged with the files that it builds on: it is no fault of a game that a mod, or a
    game that extends it, leaves some of its rules out.
    """
    sources = spec.sources
    found = list(idle_mods(sources))
    with suppress(SpecError):  # a game may be whole only with a mod
        found += repeated_games(sources)
        alone = merge(replace(sources, mods=())) if sources.mods else spec
        spare = _words_in([*other_mods, *sources.mods])
        own = sources.files_of(sources.games[-1])
        found += _without_effect(alone, plugins, own, spare, _words_in(scenarios), more)
    if sources.mods:
        unloaded = [each for each in other_mods if each.path not in {m.path for m in sources.mods}]
        later = [document for mod in sources.mods for document in glance_at(mod)[1:]]
        spare = _words_in(unloaded).union(*map(_words, later))
        own = [file for mod in sources.mods for file in sources.files_of(mod)]
        with suppress(SpecError):  # the user's --set or --players may be what makes it valid
            found += _without_effect(spec, plugins, own, spare, _words_in(scenarios), more)
    order = {file: number for number, file in enumerate(sources.files)}
    return sorted(
        found, key=lambda p: (order[p.where.source], p.where.start) if p.where else (0, 0)
    )


def _without_effect(
    spec: Spec,
    plugins: list[Plugin],
    own: list[Source],
    spare: set[str],
    tested: set[str],
    more: _Finder,
) -> list[Problem]:
    # Conditions are not weighed, so the number of players plays no part.
    book = check(spec, spec.seats[-1], {}, plugins)
    found = [*Reach(book, spare).problems(), *_unused_locals(book), *stale_turns(book)]
    found += [*alike_moves(book), *more(book)]
    found += [*player_traps(book, spec.root), *misreadings(book, _all_nodes(book))]
    unused = _unused_names(spec, book, spare, tested, has_python=bool(plugins))
    found += (each for each in unused if not (each.where and is_library(each.where.source)))
    return [problem for problem in found if problem.where and problem.where.source in own]


def _words(node: Node) -> Iterator[str]:
    """Those in values, but for prose and comments. A scenario's keys are code too."""
    if isinstance(node, Text):
        yield from words_in(node)
    elif isinstance(node, Seq):
        yield from (word for each in node for word in _words(each))
    elif isinstance(node, Map):
        for key, value in node.pairs():
            if key not in _PROSE or not isinstance(value, Text):
                yield from _words(value)
            if key in ("expect", "layout") and isinstance(value, Map):
                yield from _keys(value)


def _keys(node: Map) -> Iterator[str]:
    for key, value in node.pairs():
        yield from _words(key)
        yield from _keys(value) if isinstance(value, Map) else ()


def _words_in(files: Iterable[Source]) -> set[str]:
    words: set[str] = set()
    for file in files:
        with suppress(SpecError):  # its errors are reported when it is used
            words.update(*map(_words, glance_at(file)))
    return words


def _unused_names(
    spec: Spec, book: Rulebook, spare: set[str], tested: set[str], *, has_python: bool
) -> Iterator[Problem]:
    """By words, as parameters and kinds leave no trace in the typed tree."""
    root = spec.root
    mentions = Counter(_words(root))
    for table in spec.tables.values():
        chunks = set(table.text.replace("#", " ").split())
        mentions.update(word for chunk in chunks for word in words_in(chunk))
    mentions.update(spare)

    def unused(what: str, name: Text, node: Map) -> Iterator[Problem]:
        if mentions[name] <= list(_words(node)).count(name):
            message = f"The {what} '{name}' is never used. Use it, or remove it."
            yield Problem(message, name.where, "unused-name")

    for section in ("parameters", "effects", "values"):
        for name, node in root.entries(section):
            if section != "values" or name not in tested:
                yield from unused(section.removesuffix("s"), name, node)
    carried: list[Action | Trigger] = [*book.actions, *book.triggers]
    carriers = {each.carrier.kind for each in carried if each.carrier}
    for name, node in root.entries("components") if not has_python else ():  # it may read any
        kind = book.kinds[name]
        is_named = any(mentions[item.name] for item in kind.items)
        if name not in ("Player", "Table") and kind not in carriers and not is_named:
            yield from unused("kind", name, node)
        for field, field_node in node.entries("fields"):
            if not any(
                each.where.cell for each in kind.items if each.face in kind.fields[field].starts
            ):
                yield from unused("field", field, field_node)
    called = {node.rule for node in _all_nodes(book) if isinstance(node, t.Apply)}
    for rule in (*book.effects, *book.values):
        word = rule.name.rpartition(".")[2]
        if word != rule.name and rule not in called and word not in spare | tested:
            message = f"No rule uses {rule.name}, so its items' code never runs."
            yield Problem(message, rule.where, "unused-name")


def _all_nodes(book: Rulebook) -> Iterator[t.Node]:
    reports = *book.ties, *book.estimates, *book.item_code, *book.audiences.values()
    return t.walk(tuple(map(parts_of, [*written_rules(book), *reports, *book.computed])))


def _unused_locals(book: Rulebook) -> Iterator[Problem]:
    for rule in (*written_rules(book), *book.item_code):
        nodes = list(t.walk(parts_of(rule)))
        used = {node.var for node in nodes if isinstance(node, t.Local)}
        for node in nodes:
            if isinstance(node, t.Let) and node.var not in used:
                message = f"The local '{node.var.name}' is never used. Use it, or remove it."
                yield Problem(message, node.where, "unused-name")
