"""What the lobby offers, and the check that an order asks for nothing else."""

from __future__ import annotations

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from playspec.engine.reflexes import PRESETS
from playspec.errors import PlayspecError, suggest
from playspec.files import read_source
from playspec.hooks.registry import Plugins
from playspec.spec.library import Library
from playspec.spec.merge import merge
from playspec.spec.nodes import Map
from playspec.spec.reader import read_documents
from playspec.table.browser.guard import Refusal, check_shape
from playspec.table.browser.rules import Rules

LONGEST_NAME = 24

_ORDER = {"game": str, "mods": list, "parameters": dict, "seats": list}
_SEAT = {"name": str, "bot": str, "reflex": str}
_PLAIN_VALUE = re.compile(r"[\w ,.\[\]-]{1,200}")


def _text(node: Map) -> str:
    return " ".join((node.text("text") or "").split())


def _choose(what: str, name: object, known: Collection[str]) -> None:
    if not isinstance(name, str) or name not in known:
        hint = suggest(str(name), known)
        raise Refusal("not-offered", f"There is no {what} '{str(name)[:60]}' here.{hint}")


class Shelf:
    """Visitors pick from lists. Nothing that they send is ever taken as a path or a plugin."""

    def __init__(self, plugins: Plugins, game: str | None, bots: Collection[str]) -> None:
        self._library, self._bots = Library(plugins), bots
        self._files = self._library.games()
        self.folder: Path | None = None  # a designer's
        if game is not None:
            file = self._library.game_file(game)
            read_source(file)
            if file != self._files.get(game):
                file = file.resolve()
                self.folder = file.parent
            self._files = {file.parent.name: file}

    def watched_folders(self) -> list[Path]:
        """The designer's game, and those that it extends."""
        (file,) = self._files.values()
        try:
            return [path.resolve().parent for path, _ in self._library.lineage(file)]
        except PlayspecError:
            return [file.parent]

    def menu(self) -> dict[str, Any]:
        games = [self._summary(name) for name in self._files]
        return {"games": games, "bots": list(self._bots), "reflexes": list(PRESETS)}

    def _summary(self, name: str) -> dict[str, str]:
        try:
            heads = [read_documents(s)[0] for _, s in self._library.lineage(self._files[name])]
        except PlayspecError:
            return {"name": name, "players": "", "text": "Its files cannot be read."}
        players = next((str(head["players"]) for head in reversed(heads) if "players" in head), "")
        return {"name": name, "players": players, "text": _text(heads[-1])}

    def details(self, game: str, mods: list[str]) -> dict[str, Any]:
        """The choices that a game leaves open, once these mods are added."""
        spec = merge(self.rules(game, mods, 0, {}).parts()[0])
        files = self._library.mods(self._files[game])
        return {
            "players": list(spec.seats),
            "is_timed": any("race" in p or "deadline" in p for _, p in spec.root.entries("phases")),
            "mods": [{"name": name, "text": _mod_text(path)} for name, path in files.items()],
            "parameters": [
                {"name": name, "value": node.text("is") or _listed(node), "text": _text(node)}
                for name, node in spec.root.entries("parameters")
            ],
        }

    def rules(self, game: str, mods: list[str], players: int, parameters: dict[str, str]) -> Rules:
        """Reads the files as they are now."""
        _choose("game", game, self._files)
        offered = self._library.mods(self._files[game]) if mods else {}
        for mod in mods:
            _choose("mod", mod, offered)
        sources = self._library.gather(self._files[game], [offered[mod] for mod in mods])
        return Rules.of(sources, players, parameters)

    def check(self, order: dict[str, Any]) -> None:
        check_shape(order, _ORDER)
        for name, value in order["parameters"].items():
            if not isinstance(value, str) or not _PLAIN_VALUE.fullmatch(value):
                message = (
                    f"The parameter '{name[:60]}' takes a number, a name, or a [list, of, them]."
                )
                raise Refusal("malformed", message)
        for seat in order["seats"]:
            check_shape(seat, _SEAT)
            _choose("reflex", seat["reflex"], PRESETS)
            if seat["bot"]:
                _choose("bot", seat["bot"], self._bots)
            if len(seat["name"]) > LONGEST_NAME or not seat["name"].isprintable():
                message = f"A name is at most {LONGEST_NAME} printable characters."
                raise Refusal("malformed", message)


def _listed(parameter: Map) -> str:
    return f"[{', '.join(parameter.texts('is'))}]"


def _mod_text(path: Path) -> str:
    try:
        return _text(read_documents(read_source(path))[0])
    except PlayspecError:
        return "Its file cannot be read."
