"""Merges a game, the games that it extends and its mods into one spec."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

from playspec.errors import Location, Problem, Source, SpecError, error_at, suggest
from playspec.spec import any_game, libraries
from playspec.spec.nodes import Map, Text
from playspec.spec.reader import glance_at, read_documents
from playspec.spec.schema import schema_problems
from playspec.spec.shorthand import expand
from playspec.spec.sources import Sources, deck_files
from playspec.spec.trading import add_trading

MOST_SEATS = 12

_HEADER = ("playspec", "mod", "extends", "require", "conflict", "with", "plugins", "include", "use")


@dataclass(frozen=True)
class Spec:
    sources: Sources
    root: Map
    name: str
    mods: tuple[str, ...]
    seats: range
    plugins: tuple[Text, ...]
    tables: dict[Location, Source]  # by where a component or a deck list names the file
    written_out: tuple[Source, ...] = ()  # rules that a key such as `trading` stands for
    for_any_game: Mapping[Source, str] = field(default_factory=dict)  # such mods' files, and names


@dataclass(frozen=True)
class _Layer:
    """One document of a mod, and the mods whose keys it may replace."""

    mod: str
    document: Map
    after: frozenset[str]


_Step: TypeAlias = tuple[Map, _Layer | None, Source]  # a document, and the file that it is of


def named_plugins(sources: Sources) -> list[Text]:
    """The plugins that these files name. Cheap, since it runs before the cache is asked."""
    files = [glance_at(source) for source in sources.games + sources.mods]
    mods = {documents[0].text("mod") for documents in files}
    return [
        name
        for documents in files
        for document in documents
        if mods.issuperset(document.texts("with"))
        for name in document.texts("plugins")
    ]


def merge(sources: Sources) -> Spec:
    games = [_with_parts(sources, source) for source in sources.games]
    mods = [read_documents(source) for source in sources.mods]
    _validate(games, mods)
    tables: dict[Location, Source] = {}
    for owner, documents in zip(sources.games + sources.mods, games + mods, strict=True):
        for document in documents:
            expand(document)
            tables |= {t.where: sources.attachment(owner, t) for t in deck_files(document)}
            for _, kind in document.entries("components"):
                tables |= {t.where: sources.attachment(owner, t) for t in kind.texts("table")}
    names = [str(documents[0]["name"]) for documents in games]
    for game, *included in games:
        for document in included:
            document.pop("playspec", None)
            _join(game, document)
    layers = _in_order(mods, names)
    owners = {str(each[0]["mod"]): source for each, source in zip(mods, sources.mods, strict=True)}
    steps: list[_Step] = [(g[0], None, s) for g, s in zip(games, sources.games, strict=True)]
    steps += ((layer.document, layer, owners[layer.mod]) for layer in layers)
    general = [str(head["mod"]) for head, *_ in mods if head["extends"] == any_game.ANY_GAME]
    general = [] if any_game.ANY_GAME in names else general  # a game may have that name
    merger = _merged(sources, steps, general, Map(games[-1][0].where))
    if merger.problems:
        raise SpecError(*merger.problems)
    mod_names = tuple(sorted({layer.mod for layer in layers}))
    seats = _seats(merger.root)
    plugins, added = tuple(named_plugins(sources)), add_trading(merger.root)
    files = {file: name for name in general for file in sources.files_of(owners[name])}
    return Spec(sources, merger.root, names[-1], mod_names, seats, plugins, tables, added, files)


def _merged(sources: Sources, steps: list[_Step], general: list[str], root: Map) -> _Merger:
    """A library comes just before the first document to use it, with the settings of them all."""
    merger, settings, used = _Merger(root), _Merger(Map(root.where)), []
    for document, layer, _ in steps:
        settings.add_section(document, "use", layer)
    waiting = dict(settings.root.entries("use"))
    own = [file for owner in sources.games for file in sources.files_of(owner)]
    for document, layer, owner in steps:
        parts: list[Map] = []
        for key in (key for key, _ in document.entries("use") if key in waiting):
            name = f"{owner.name}:{libraries.file_name(key, waiting[key])}"
            source = next((each for each in sources.attachments if each.name == name), None)
            used.append(libraries.Use(key, waiting.pop(key), source))
            parts.append(used[-1].written_out([root, *parts, document]))
        if layer and layer.mod in general:
            any_game.refuse_shared_libraries(document, settings.root, root, layer.mod, own)
            for each in (*parts, document):
                any_game.refuse_namesakes(each, root, layer.mod, own)
            any_game.spell_out_hands(document, root, layer.mod)
        for each in (*parts, document):
            merger.add(each, layer)
    merger.problems += settings.problems
    merger.problems += (problem for use in used for problem in use.unmet_needs(root))
    return merger


def _with_parts(sources: Sources, source: Source) -> list[Map]:
    """A game's document, and then one for each file that it includes."""

    def only_document(file: Source) -> Map:
        first, *others = read_documents(file)
        if others:
            raise error_at(others[0].where, "A game's file is one YAML document.", "yaml-syntax")
        return first

    game = only_document(source)
    return [game, *(only_document(sources.attachment(source, n)) for n in game.texts("include"))]


def _join(game: Map, part: Map) -> None:
    """The files of one game may share a section, but none replaces what another says."""
    for key, value in part.pairs():
        if isinstance(value, Map) and isinstance(old := game.get(key), Map) and not value.replaces:
            _join(old, value)
        elif key in game:
            raise error_at(
                key.where, f"'{key}' is also given at {game.key(key).where}.", "duplicate"
            )
        else:
            game[key] = value


def _validate(games: list[list[Map]], mods: list[list[Map]]) -> None:
    problems = []
    for first, *others in games:
        problems += schema_problems(first, "game")
        problems += [problem for other in others for problem in schema_problems(other, "part")]
    for first, *others in mods:
        problems += schema_problems(first, "mod")
        for key in ("playspec", "mod", "extends"):
            if key not in first:
                hint = " Name its game, or write 'extends: any'." * (key == "extends")
                message = f"A mod needs the key '{key}'.{hint}"
                problems.append(Problem(message, first.where, "missing-key"))
        if "with" in first:
            message = "'with' marks a later document of a mod. Use 'require' for the whole mod."
            problems.append(Problem(message, first.key("with").where, "not-allowed-here"))
        for other in others:
            problems += schema_problems(other, "mod")
            for key in (key for key in ("mod", "extends", "require", "conflict") if key in other):
                message = f"'{key}' is for the whole mod, so it belongs in the first document."
                problems.append(Problem(message, other.key(key).where, "not-allowed-here"))
            if not other.texts("with"):
                message = "A mod's later document needs 'with': the mods that it applies beside."
                problems.append(Problem(message, other.where, "missing-key"))
    if problems:
        raise SpecError(*problems)


def _in_order(mods: list[list[Map]], games: list[str]) -> list[_Layer]:
    """Mods by name, each after those that it requires; then the documents marked `with`."""
    heads = {str(documents[0]["mod"]): documents[0] for documents in mods}
    for name, head in heads.items():
        (base,) = head.texts("extends")
        if base not in (*games, any_game.ANY_GAME):
            hint = " For every game, write 'extends: any'." * (
                base.lower() in ("all", "*", "every")
            )
            message = f"The mod '{name}' is for {base}, not for {games[-1]}.{hint}"
            raise error_at(base.where, message, "mod-conflict")
        for other in head.texts("conflict"):
            if other in heads:
                raise error_at(
                    other.where, f"The mod '{name}' cannot be used with '{other}'.", "mod-conflict"
                )
        for other in head.texts("require"):
            if other not in heads:
                raise error_at(
                    other.where, f"The mod '{name}' needs the mod '{other}'.", "mod-conflict"
                )
    needs = {name: [str(each) for each in heads[name].texts("require")] for name in sorted(heads)}
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        circle = error.args[1]
        message = f"These mods require each other in a circle: {', '.join(circle)}."
        raise error_at(heads[circle[0]].key("require").where, message, "circular") from None
    below: dict[str, frozenset[str]] = {}
    for name in order:
        below[name] = frozenset([name]).union(*(below[other] for other in needs[name]))
    layers = [_Layer(name, heads[name], below[name]) for name in order]
    for head, *others in sorted(mods, key=lambda documents: order.index(str(documents[0]["mod"]))):
        name = str(head["mod"])
        for document in others:
            beside = document.texts("with")
            if all(other in heads for other in beside):
                after = below[name].union(*(below[other] for other in beside))
                layers.append(_Layer(name, document, after))
    return layers


class _Merger:
    def __init__(self, root: Map) -> None:
        self.root = root
        self.problems: list[Problem] = []
        self._claims: list[tuple[tuple[str, ...], _Layer, Location]] = []

    def add(self, document: Map, layer: _Layer | None) -> None:
        body = Map(document.where)
        for key, value in document.pairs():
            if key not in _HEADER and not (layer and key == "text"):
                body[key] = value
        self._merge(self.root, body, (), layer)

    def add_section(self, document: Map, key: str, layer: _Layer | None) -> None:
        if key in document:
            body = Map(document.where)
            body[document.key(key)] = document[key]
            self._merge(self.root, body, (), layer)

    def _merge(self, old: Map, new: Map, path: tuple[str, ...], layer: _Layer | None) -> None:
        for key, value in new.pairs():
            here, before = (*path, str(key)), old.get(key)
            if isinstance(value, Map) and not value.replaces:
                if not isinstance(before, Map):
                    if not is_section(here):
                        self._claim(here, layer, key.where)
                    before = old[key] = Map(value.where)
                self._merge(before, value, here, layer)
                continue
            self._claim(here, layer, key.where)
            if value is not None:
                old[key] = value
            elif len(path) == 3 and path[::2] == ("components", "items"):
                # Rows and tables have no names yet, so the item is removed once they do.
                old.dropped |= {key} & old.keys()
                old[key] = None
            elif key in old:
                del old[key]
            elif not any(claimed == here and by is not layer for claimed, by, _ in self._claims):
                message = f"There is no '{key}' here to remove.{suggest(key, old)}"
                self.problems.append(Problem(message, key.where, "unknown-name"))

    def _claim(self, path: tuple[str, ...], layer: _Layer | None, where: Location) -> None:
        if layer is None:
            return
        for claimed, other, there in self._claims:
            shared = min(path, claimed, key=len)
            if path[: len(shared)] == claimed[: len(shared)] and other.mod not in layer.after:
                message = (
                    f"The mods '{other.mod}' and '{layer.mod}' both set {'.'.join(shared)}: here "
                    f"and at {there}. Use a trigger in one, or let one 'require' the other."
                )
                raise SpecError(
                    Problem(message, where, "mod-conflict"),
                    Problem("The other place:", there, "mod-conflict"),
                )
        self._claims.append((path, layer, where))


def is_section(path: tuple[str, ...]) -> bool:
    """Whether this key only groups named parts, so that several mods may each open it."""
    groups = ("fields", "items", "actions", "triggers", "effects", "values", "columns")
    inside_kind = path[0] == "components" and len(path) in (3, 5) and path[-1] in groups
    always_there = path in (("components", "Table"), ("components", "Player"))
    return (
        len(path) == 1
        or inside_kind
        or always_there
        or (len(path) == 2 and path[0] in ("scoring", "decks", "use"))
    )


def _seats(root: Map) -> range:
    players = root.text("players")
    if players is None:
        raise error_at(root.where, "A game needs 'players', such as 2 or 2..5.", "missing-key")
    fewest, _, most = players.partition("..")
    seats = range(int(fewest), int(most or fewest) + 1)
    if not seats or seats[0] < 1 or seats[-1] > MOST_SEATS:
        raise error_at(
            players.where, f"A game has from 1 to {MOST_SEATS} players, fewest first.", "over-limit"
        )
    return seats
