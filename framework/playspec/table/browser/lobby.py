"""What the lobby offers, and the check that an order asks for nothing else."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

from playspec.bots.registry import make_bot
from playspec.engine.artwork import folders_of
from playspec.engine.reflexes import PRESETS
from playspec.engine.shelf import Shelf, mod_text
from playspec.engine.spec_copy import SpecCopy
from playspec.errors import PlayspecError, suggest
from playspec.files import read_source
from playspec.hooks.registry import Plugins
from playspec.model.parameters import Setting
from playspec.packs.label import is_pack
from playspec.table.browser.refusals import Refusal, check_keys, check_name
from playspec.table.browser.settings import Settings

T = TypeVar("T")

_USUAL_BOTS = "search", "greedy", "random", "expert", "expert:level=casual", "expert:level=beginner"
_ORDER = {"game": str, "mods": list, "parameters": dict, "seats": list}
_SEAT = {"name": str, "bot": str, "reflex": str}
_PLAIN_VALUE = re.compile(r'[\w ,."\[\]-]{1,200}')


def _choose(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        hint = suggest(name, known)
        raise Refusal("not-offered", f"There is no {what} '{name[:60]}' here.{hint}")


def _check_plain(parameters: dict[str, Any]) -> None:
    for name, value in parameters.items():
        if not isinstance(value, str) or not _PLAIN_VALUE.fullmatch(value):
            message = f"The parameter '{name[:60]}' takes a number, a name, or a [list, of, them]."
            raise Refusal("malformed", message)


def _control(setting: Setting) -> dict[str, Any]:
    """As parameters.js takes it."""
    name, value, text, domain = setting
    form = "menu" if domain.choices else {"int": "number", "bool": "switch"}.get(domain.base)
    return {
        "name": name,
        "value": value,
        "text": text,
        "takes": str(domain),
        "form": form if form and not domain.is_list else "text",
        "choices": domain.choices,
        **domain.range._asdict(),
    }


class Lobby:
    """Visitors pick from lists. Nothing that they send is ever taken as a path or a plugin."""

    def __init__(self, plugins: Plugins, settings: Settings) -> None:
        game, bots, self._settings = settings.game, settings.bots, settings
        for bot in bots:
            make_bot(bot, 0, plugins)  # a wrong name stops the server now, and not a game later
        self._library, self._bots = Shelf(plugins), dict.fromkeys([*bots, *_USUAL_BOTS])
        self._folders: dict[tuple[str, ...], list[Path]] = {}
        self._reading = asyncio.Lock()
        self._files = self._library.games()
        self.folder: Path | None = None  # a designer's
        self.saves = 0  # how often a file in it has changed
        if game is not None:
            file = self._library.game_file(game)
            read_source(file)
            if file != self._files.get(game) and not is_pack(game):
                file = file.resolve()
                self.folder = file.parent
            self._files = {file.parent.name: file}
        self._given = self._library.given_mods(settings.mods, self._files)

    def watched_folders(self) -> list[Path]:
        """The designer's game, and those that it extends."""
        (file,) = self._files.values()
        try:
            return [path.resolve().parent for path, _ in self._library.lineage(file)]
        except PlayspecError:
            return [file.parent]

    async def _read(self, work: Callable[[], T]) -> T:
        """One thread at a time reads specs, or they would crowd out the tables."""
        async with self._reading:
            return await asyncio.to_thread(work)

    async def menu(self) -> dict[str, Any]:
        def summaries() -> list[dict[str, str]]:
            if self._settings.game is None:  # a pack may have been installed meanwhile
                self._files = self._library.games()
            return [self._summary(name) for name in self._files]

        return {
            "games": await self._read(summaries),
            "series": self._settings.series,
            "until": self._settings.until,
            "bots": list(self._bots),
            "reflexes": list(PRESETS),
            "saves": self.saves if self.folder else None,
        }

    def _summary(self, name: str) -> dict[str, str]:
        try:
            return {"name": name, **self._library.lid(self._files[name])._asdict()}
        except PlayspecError:
            return {"name": name, "players": "", "text": "Its files cannot be read."}

    async def details(
        self, game: str, mods: list[str], players: int | None, parameters: dict[str, str]
    ) -> dict[str, Any]:
        """The choices that a game leaves open, given those that have been made."""
        _check_plain(parameters)
        return await self._read(lambda: self._details(game, mods, players, parameters))

    def _details(
        self, game: str, mods: list[str], count: int | None, typed: dict[str, str]
    ) -> dict[str, Any]:
        chosen = self._mods(game, mods)
        found = self._library.choices(self._files[game], chosen, count, typed)
        players, is_timed, parameters, decks = found
        texts = {name: mod_text(path) for name, path in self._offered(game).items()}
        general = self._library.mods_for_any_game()
        return {
            "players": players,
            "is_timed": is_timed,
            "mods": [
                {
                    "name": name,
                    "text": "Its file cannot be read." if text is None else text,
                    "is_given": name in self._given.get(game, ()),
                    "is_for_any_game": name in general,
                }
                for name, text in texts.items()
            ],
            "parameters": [_control(each) for each in parameters],
            "decks": decks,
        }

    async def spec(
        self, game: str, mods: list[str], players: int, parameters: dict[str, str], decks: list[str]
    ) -> SpecCopy:
        """Reads the files as they are now."""

        def copy() -> SpecCopy:
            chosen = self._mods(game, mods)
            return self._library.copy(self._files[game], chosen, players, parameters, decks)

        return await self._read(copy)

    async def folders(self, game: str, mods: list[str]) -> list[Path]:
        """Where a table's pictures are now. None at all if its game is no longer on offer."""

        def find() -> list[Path]:
            chosen = self._mods(game, mods)
            return folders_of(self._library.gather(self._files[game], chosen))

        if (key := (game, *mods)) not in self._folders:
            try:
                self._folders[key] = await self._read(find)
            except PlayspecError:
                return []
        return self._folders[key]

    def _offered(self, game: str) -> dict[str, Path]:
        given = self._given.get(game, {})
        return given | self._library.every_mod(self._files[game]) | given

    async def with_and_without(
        self, game: str, mod: str, players: int | None
    ) -> tuple[SpecCopy, SpecCopy]:
        def copies() -> tuple[SpecCopy, SpecCopy]:
            mods = self._mods(game, [mod])
            return self._library.with_and_without(self._files[game], mods, players)

        return await self._read(copies)

    def _mods(self, game: str, mods: list[str]) -> list[Path]:
        _choose("game", game, self._files)
        offered = self._offered(game) if mods else {}
        for mod in mods:
            _choose("mod", mod, offered)
        return [offered[mod] for mod in mods]

    def check(self, order: dict[str, Any]) -> None:
        check_keys(order, _ORDER, {"series": int, "until": int})
        if not all(isinstance(mod, str) for mod in order["mods"]):
            raise Refusal("malformed", "'mods' must be a list of names.")
        _check_plain(order["parameters"])
        for seat in order["seats"]:
            check_keys(seat, _SEAT, {"deck": str, "is_open": bool})
            _choose("reflex", seat["reflex"], PRESETS)
            if seat["bot"]:
                _choose("bot", seat["bot"], self._bots)
                if seat.get("is_open"):
                    raise Refusal("malformed", "A seat is for a bot or for a guest, not both.")
            check_name(seat["name"])
