"""Finds the game that a file belongs to, from its text and the folders around it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from playspec.authoring.packing import host_for
from playspec.authoring.testing.scenario_reader import scenario_files
from playspec.errors import PlayspecError
from playspec.files import read_source
from playspec.hooks.registry import Plugins
from playspec.spec.library import GAME_FILE, Library
from playspec.spec.reader import glance_at

_DEEPEST = 4  # folders below a game's


class Subject(NamedTuple):
    """What is checked together."""

    game: Path
    mod: Path | None = None
    scenario: Path | None = None
    company: tuple[str, ...] = ()  # the other mods that one of the mod's documents is `with`

    @property
    def main_file(self) -> Path:
        return self.scenario or self.mod or self.game


def text_of(path: Path) -> str:
    with suppress(PlayspecError):
        return read_source(path).text
    return ""


def _top_key(text: str, key: str) -> str | None:
    """By its look, since the YAML may be broken just now."""
    found = re.search(rf"""(?m)(?:^|^\{{[^{{\n]*?)"?\b{key}"?:\s*["']?([^\s"',}}]*)""", text)
    return found[1] if found else None


def _game_above(path: Path) -> Path | None:
    files = (folder / GAME_FILE for folder in path.parents[:_DEEPEST])
    return next(filter(text_of, files), None)


def subject_of(path: Path, plugins: Plugins) -> Subject | None:
    """None for a file that is nothing to do with Playspec."""
    text, above = text_of(path), _game_above(path)
    is_ours = _top_key(text, "playspec") is not None
    if _top_key(text, "mod") is not None and (is_ours or above):
        return Subject(_host(path, text, above, plugins), mod=path)
    if above and _top_key(text, "scenario") is not None:
        return Subject(above, scenario=path)
    if path.name == GAME_FILE or (is_ours and _top_key(text, "name") is not None):
        return Subject(path)
    if above and path.parent.name == "mods" and path.suffix == ".yaml":
        return Subject(above, mod=path)
    return Subject(above) if above else None


def _host(mod: Path, text: str, above: Path | None, plugins: Plugins) -> Path:
    library, name = Library(plugins), _top_key(text, "extends")
    if above and name in ("any", None, _top_key(text_of(above), "name")):
        return above
    with suppress(PlayspecError):
        if found := host_for(mod, library, plugins):
            return found
    games = library.games()
    return games.get(name or "") or above or min(games.values(), key=lambda f: f.stat().st_size)


def dependants(subject: Subject, names: Sequence[re.Pattern[str]]) -> Iterator[Subject]:
    """The subject's game, with the mods and the games beside it that may have these names."""
    name, folder = _top_key(text_of(subject.game), "name"), subject.game.parent
    siblings = sorted(folder.parent.glob(f"*/{GAME_FILE}"))
    heirs = [each for each in siblings if name and _top_key(text_of(each), "extends") == name]
    for game in (subject.game, *heirs):
        yield Subject(game)
        for mod in sorted(game.parent.glob("mods/[!.]*.yaml")):
            if any(each.search(text_of(mod)) for each in names):
                yield from _in_each_company(game, mod)
    yield from _in_each_company(subject.game, subject.mod) if subject.mod else ()


def _in_each_company(game: Path, mod: Path) -> Iterator[Subject]:
    yield Subject(game, mod)
    with suppress(PlayspecError):
        for document in glance_at(read_source(mod))[1:]:
            yield Subject(game, mod, company=tuple(map(str, document.texts("with"))))


def scenarios_of(subject: Subject) -> list[Path]:
    homes = subject.game.parent, subject.game.parent / "mods", subject.main_file.parent
    return [file for home in homes for file in scenario_files(home / "scenarios")]
