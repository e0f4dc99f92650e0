"""One game as it was asked for, and its builds: from the cache, or compiled when first needed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from os.path import realpath
from pathlib import Path
from typing import NamedTuple

from msgspec import msgpack

from playspec.compiler.program import Description, Program, compile_spec, settings_of, stage_text
from playspec.engine.execution import cache
from playspec.errors import Problem, Source, SpecError, UsageError, suggest
from playspec.files import guessed_encodings
from playspec.hooks.registry import Plugin, Plugins
from playspec.hooks.signatures import Extension
from playspec.model.game import Model
from playspec.model.parameters import Setting
from playspec.progress import working
from playspec.spec.given_decks import DeckLists, read_given_decks
from playspec.spec.library import Library
from playspec.spec.merge import Spec, merge, named_plugins
from playspec.spec.nodes import Text
from playspec.spec.sources import Sources


def as_code(value: object) -> str:
    """A parameter's value from Python, in the spec language. A string is taken as code."""
    if isinstance(value, list | tuple | range):
        return f"[{', '.join(map(as_code, value))}]"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


class Compiled(NamedTuple):
    """What is cached beside the machine code."""

    model: Model
    description: Description

    def as_bytes(self) -> bytes:
        try:
            return msgpack.encode(self, enc_hook=str)  # a name may still be the spec's `Text`
        except UnicodeEncodeError as error:  # from a flag or a plugin, since files are decoded
            raise UsageError(f"{error.object!r} holds bytes that are not text.") from None

    @classmethod
    def from_bytes(cls, data: bytes) -> Compiled:
        compiled: Compiled = msgpack.decode(data, type=cls)
        return compiled


@dataclass
class Blueprint:
    sources: Sources
    players: int | None = None  # None for the fewest
    parameters: Mapping[str, str] = field(default_factory=dict)
    available: Plugins = field(default_factory=Plugins)
    probes: Sequence[Text] = ()
    given_code: dict[str, bytes] = field(default_factory=dict, init=False)  # by build

    @classmethod
    def find(
        cls,
        game: str | Path,
        players: int | None = None,
        mods: Iterable[str | Path] = (),
        parameters: Mapping[str, object] | None = None,
        plugins: Iterable[str | Path] = (),
        decks: DeckLists | None = None,
    ) -> Blueprint:
        available = Plugins(plugins)
        values = {name: as_code(value) for name, value in (parameters or {}).items()}
        with working("Reading the files"):
            sources = Library(available).gather(game, mods)
        return cls(sources.with_decks(read_given_decks(decks or {})), players, values, available)

    @cached_property
    def plugins(self) -> list[Plugin]:
        """Those that the files or the user named, in the order of their names."""
        found = dict(self.available.given)
        if any("plugins" in file.text for file in self.sources.files):
            for name in named_plugins(self.sources):
                found[name] = self.available.named(name, name.where)
        return [found[name] for name in sorted(found)]

    @cached_property
    def extensions(self) -> dict[str, Extension]:
        return {each.name: each for plugin in self.plugins for each in plugin.extensions()}

    @cached_property
    def files(self) -> list[Source]:
        """What a site's file number refers to."""
        texts = *self.probes, *self.settings.values()
        files = [*self.sources.files, *(each.where.source for each in texts)]
        may_trade = any("trading" in file.text for file in files)  # a warm start merges nothing
        return [*dict.fromkeys(files), *(self.spec.written_out if may_trade else ())]

    @cached_property
    def settings(self) -> dict[str, Text]:
        return {name: Text.given(code, f"--set {name}") for name, code in self.parameters.items()}

    @cached_property
    def warnings(self) -> list[Problem]:
        return self.warnings_of(self.model)

    def warnings_of(self, model: Model) -> list[Problem]:
        """Where a file could have been meant otherwise than it was read."""
        found = (each.problem(self.files) for each in model.warnings)
        return [*guessed_encodings(self.sources.files), *found]

    @cached_property
    def spec(self) -> Spec:
        with working("Reading the files"):
            return merge(self.sources)

    def _checked_seats(self) -> int:
        """The number of players, once it and the parameters' names are known to be right."""
        spec = self.spec
        seats = spec.seats[0] if self.players is None else self.players
        if type(seats) is not int or seats not in spec.seats:
            (text,) = spec.root.texts("players")
            message = f"{spec.name} is for {text.replace('..', ' to ')} players, not {seats!r}."
            raise UsageError(str(Problem(message, text.where)))
        for seat in self.sources.decks:
            if "decks" not in spec.root:
                raise UsageError(f"{spec.name} takes no deck lists: its spec has no 'decks'.")
            if seat >= seats:
                raise UsageError(f"There is a deck for p{seat + 1}, but only {seats} play.")
        known = spec.root.section("parameters")
        for name in self.parameters:
            if name not in known and "." not in str(name):
                hint = suggest(str(name), known) or " It has none."
                raise UsageError(f"{spec.name} has no parameter '{name}'.{hint}")
        return seats

    def without_mods(self) -> Blueprint:
        """With the same players and parameters, as far as the game alone can have them."""
        sources = self.sources
        theirs = {file for mod in sources.mods for file in sources.files_of(mod)}
        own = tuple(file for file in sources.attachments if file not in theirs)
        plain = Blueprint(Sources(sources.games, (), own), available=self.available)
        seats = self._checked_seats()
        plain.players = seats if seats in plain.spec.seats else plain.spec.seats[0]
        if len(self.parameters) > 1 and (whole := plain._with(self.parameters)):
            return whole
        for name, code in self.parameters.items():
            plain = plain._with({name: code}) or plain
        return plain

    def _with(self, parameters: Mapping[str, str]) -> Blueprint | None:
        """None if the game does not check with these too."""
        changed = replace(self, parameters={**self.parameters, **parameters})
        try:
            changed.model  # noqa: B018 - reading it is the check
        except (SpecError, UsageError):
            return None
        return changed

    def checked_settings(self) -> list[Setting]:
        """Each parameter's value and domain, without compiling."""
        return settings_of(self.spec, self._checked_seats(), self.settings, self.plugins)

    def stage(self, name: str) -> str:
        seats = self._checked_seats()
        return stage_text(name, self.spec, seats, self.settings, self.plugins, self.files)

    @cached_property
    def program(self) -> Program:
        spec, seats = self.spec, self._checked_seats()
        with working("Checking the rules"):
            return compile_spec(spec, seats, self.settings, self.plugins, self.probes, self.files)

    @cached_property
    def _key(self) -> str | None:
        """None if the rules depend on more than a key can hold, such as a plugin's items."""
        hooks = {hook for plugin in self.plugins for hook in plugin.hooks}
        if self.probes or hooks & {"playspec_generators", "playspec_check"}:
            return None
        texts = self.sources.as_data(), [file.sheet for file in self.sources.files]
        signatures = [(each.plugin, each.signature) for each in self.extensions.values()]
        return cache.key_of(texts, repr(self.players), dict(self.parameters), signatures)

    @cached_property
    def compiled(self) -> Compiled:
        if self._key and (stored := cache.fetch(self._key)):
            return Compiled.from_bytes(stored)
        # By way of bytes, so that a cold start has the same plain data as a warm one.
        stored = Compiled(self.program.model, self.program.description).as_bytes()
        if self._key:
            cache.store(self._key, stored)
        return Compiled.from_bytes(stored)

    @property
    def model(self) -> Model:
        """Reading it checks the game, unless that is in the cache."""
        return self.compiled.model

    @property
    def description(self) -> Description:
        return self.compiled.description

    def check_layout(self) -> None:
        """Raises a SpecError that locates each hint that names nothing."""
        if errors := self.layout_errors(self.model):
            raise SpecError(*errors)

    def layout_errors(self, model: Model) -> list[Problem]:
        """One for each hint in this blueprint's model that names nothing.

        A hint is only ignored if what it names may have been taken away later: by a mod, by a game
        that extends this one, by a parameter, or by having fewer players.
        """
        sources, found = self.sources, model.layout_problems
        if self.parameters:
            found = tuple(each for each in found if not each.is_about_an_item)
        if sources.mods or sources.games[1:]:
            own = sources.mods or sources.files_of(sources.games[-1])
            found = tuple(each for each in found if self.files[each.where.file] in own)
        if found and model.seat_range[-1] != model.seats:
            fullest = replace(self, players=model.seat_range[-1]).model.layout_problems
            found = tuple(each for each in found if each.where in {p.where for p in fullest})
        return [each.problem(self.files) for each in found]

    def refuse_as_output(self, path: Path) -> None:
        """An output replaces an earlier one, but must never replace the rules."""
        if any(realpath(path) == realpath(each.path) for each in self.files):
            raise UsageError(f"{path} is one of the game's own files. Write to another.")

    def machine_code(self, build: str) -> bytes:
        from playspec.engine.execution import linker  # late, so that validating loads no LLVM

        def assembly() -> str:
            program = self.program
            with working("Writing the code out"):
                return program.llvm(build, can_deposit=linker.can_deposit())

        if build in self.given_code:
            return self.given_code[build]
        key = (self._key, build) if self._key else None
        return linker.cached_object(key, assembly, linker.GAME, optimise=build != "checked")
