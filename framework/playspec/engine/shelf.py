"""The games and mods on offer, and what their files say before any rule is checked."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from playspec.engine.blueprint import Blueprint
from playspec.engine.spec_copy import SpecCopy, without_paths
from playspec.errors import PlayspecError, SpecError
from playspec.files import read_source, shown_path
from playspec.model.parameters import Setting
from playspec.spec.given_decks import typed_deck
from playspec.spec.library import Library
from playspec.spec.merge import merge
from playspec.spec.nodes import text_of
from playspec.spec.reader import read_documents


class Lid(NamedTuple):
    """What a game's own files say of it. `players` is as written."""

    players: str
    text: str


class Choices(NamedTuple):
    """What a game leaves open."""

    players: list[int]
    is_timed: bool
    parameters: list[Setting]
    decks: list[str]  # the names of its lists


class Shelf(Library):
    def lid(self, game: Path) -> Lid:
        heads = [read_documents(source)[0] for _, source in self.lineage(game)]
        players = next((str(head["players"]) for head in reversed(heads) if "players" in head), "")
        return Lid(players, text_of(heads[-1]))

    def choices(
        self,
        game: Path,
        mods: Iterable[Path],
        players: int | None = None,
        parameters: Mapping[str, str] | None = None,
    ) -> Choices:
        """`players` and `parameters` are taken as far as this game, with these mods, has them."""
        plan = Blueprint(without_paths(self.gather(game, mods)), available=self._plugins)
        spec, known = plan.spec, plan.spec.root.section("parameters")
        plan.players = players if players in spec.seats else None
        plan.parameters = {k: v for k, v in (parameters or {}).items() if k in known}
        return Choices(
            list(spec.seats),
            any("race" in each or "deadline" in each for _, each in spec.root.entries("phases")),
            plan.checked_settings(),
            list(spec.root.section("decks").section("lists")),
        )

    def given_mods(
        self, mods: Iterable[str], games: Mapping[str, Path]
    ) -> dict[str, dict[str, Path]]:
        """By game and then by name, for each of these games that the mod is for."""
        found: dict[str, dict[str, Path]] = {name: {} for name in games}
        for mod in mods:
            refusals = []
            for name, game in games.items():
                try:
                    path = self.mod_file(mod, game)
                    merge(sources := self.gather(game, [path]))
                except PlayspecError as error:
                    refusals.append(error)
                else:
                    own = next(each for each in sources.mods if each.path == shown_path(path))
                    found[name][Path(own.name).stem] = path
            if len(refusals) == len(games):
                raise next((each for each in refusals if not _is_for_another(each)), refusals[0])
        return found

    def with_and_without(
        self, game: Path, mods: Iterable[Path], players: int | None
    ) -> tuple[SpecCopy, SpecCopy]:
        modded = Blueprint(self.gather(game, mods), available=self._plugins)
        modded.players = players if players in modded.spec.seats else None
        one, other = (
            SpecCopy.of(each.sources, each.players or each.spec.seats[0], {})
            for each in (modded, modded.without_mods())
        )
        return one, other

    def copy(
        self,
        game: Path,
        mods: Iterable[Path],
        players: int,
        parameters: dict[str, str],
        decks: Sequence[str] = (),
    ) -> SpecCopy:
        """Of the files as they are now. A seat's deck is a list's name, a list's text, or empty."""
        given = {seat: typed_deck(seat, text) for seat, text in enumerate(decks) if text.strip()}
        return SpecCopy.of(self.gather(game, mods).with_decks(given), players, parameters)


def _is_for_another(error: PlayspecError) -> bool:
    return isinstance(error, SpecError) and error.problems[0].code == "mod-conflict"


def mod_text(path: Path) -> str | None:
    """None if the file cannot be read."""
    try:
        return text_of(read_documents(read_source(path))[0])
    except PlayspecError:
        return None
