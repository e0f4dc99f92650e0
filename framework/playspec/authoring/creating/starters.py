"""`new`: a working game, a copy of one, or a mod, each with a scenario that passes."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from string import Template

from playspec.authoring.creating.editors import MODELINE, editor_files, modeline
from playspec.authoring.creating.new_files import is_installed, refuse_if_there, write_new
from playspec.authoring.creating.scenario_writer import scenario_text, what_holds
from playspec.authoring.creating.yaml_text import scalar
from playspec.bots.uniform import RandomBot
from playspec.engine.blueprint import Blueprint
from playspec.engine.execution.counters import (
    counting,
    counts_of,
)
from playspec.engine.game import Game
from playspec.engine.internals import description_of, new_origin, runner_for
from playspec.engine.observing.events import Decision
from playspec.engine.watched_state import WatchedState
from playspec.errors import PlayspecError, UsageError, suggest
from playspec.files import read_source, shown_path
from playspec.spec.library import GAME_FILE, Library
from playspec.spec.reader import read_documents

_LONGEST_OPENING = 200


@dataclass(frozen=True)
class Starter:
    """The files to edit, and the arguments by which a command finds what was made."""

    files: list[Path]
    arguments: list[str]


def new_game(folder: Path) -> Starter:
    name = name_of(folder)
    refuse_if_there(folder)
    files = {
        GAME_FILE: _filled("game", 0, name=scalar(name)),
        "scenarios/rules.yaml": _filled("scenario", 1),
    }
    return Starter(write_starter(folder, files), [folder.as_posix()])


def copy_game(folder: Path, game: str, original: Blueprint) -> Starter:
    """With its tables, scenarios and mods. The mods now name the copy."""
    name, loaded, library = name_of(folder), Game(original), Library(original.available)
    refuse_if_there(folder)
    *bases, (file, _) = library.lineage(game)
    if bases:
        (base,) = read_documents(original.sources.games[-1])[0].texts("extends")
        is_found = base in library.games() or (folder.resolve().parent / base / GAME_FILE).is_file()
        if not is_found or base == name:
            beside = shown_path(bases[-1][0].parent)
            raise UsageError(f"{loaded.name} extends {base}, so make the copy beside {beside}.")
    files: dict[str, bytes] = {}
    for path in _files_of(file, original):
        inner = GAME_FILE if path == file else path.relative_to(file.parent).as_posix()
        files[inner] = _copied(path, inner, loaded.name, name)
    if not any(re.fullmatch(r"scenarios/[^/]+\.ya?ml", each) for each in files):
        checks = what_holds(loaded.start(seed=0))
        text = scenario_text(Path(), "The game begins", loaded, 0, [], checks, [])
        files["scenarios/opening.yaml"] = headed(text, "scenario", 1)
    return Starter(write_starter(folder, files), [folder.as_posix()])


def new_mod(place: Path, game: str, original: Blueprint) -> Starter:
    """Among the mods of the user's own game; otherwise in a folder of its own."""
    name, loaded, library = name_of(place), Game(original), Library(original.available)
    is_inside = not is_installed(library, game) and place.parent == Path()
    folder = library.game_file(game).parent if is_inside else place
    inner = f"mods/{name}.yaml" if is_inside else f"{name}.yaml"
    refuse_if_there(folder / inner if is_inside else folder)
    if name in library.mods(game):
        raise UsageError(f"{loaded.name} already has a mod named '{name}'.")
    word = re.sub(r"^(?=\d)", "mod_", name.replace("-", "_"))
    hook, decisions, times = _first_action(loaded)
    text = scalar(f"Score a bonus each time that you do {hook}.", in_block=True)
    names = {"name": scalar(name), "game": scalar(loaded.name), "hook": scalar(hook)}
    scenario = f"scenarios/{name}.yaml"
    expected = {"expect": {f"p{seat}.{word}_times": n for seat, n in enumerate(times, 1)}}
    mod = name if is_inside else folder / inner
    title = f"Each {hook} is counted"
    story = scenario_text(folder / scenario, title, loaded, 0, decisions, expected, [mod])
    files = {
        inner: _filled("mod", inner.count("/"), word=word, text=text, **names),
        scenario: headed(story, "scenario", 1),
    }
    return Starter(write_starter(folder, files), [game, "--mod", Path(mod).as_posix()])


def name_of(path: Path) -> str:
    if (
        not re.fullmatch(r"\w[\w-]*", path.name)
        or not f"_{path.name}".replace("-", "").isidentifier()
    ):
        nearest = re.sub(r"\W+", "-", path.name).strip("-")
        hint = suggest(nearest, [nearest]) if nearest and nearest != path.name else ""
        raise UsageError(f"A name has letters, digits, '-' and '_', so not '{path}'.{hint}")
    return path.name


def _filled(schema: str, depth: int, **values: str) -> bytes:
    return headed(Template(template(schema)).substitute(values), schema, depth)


def template(name: str) -> str:
    return resources.files(__package__).joinpath(f"templates/{name}.yaml").read_text("utf-8")


def headed(text: str, schema: str, depth: int) -> bytes:
    """The server looks for the line in each document of a file."""
    line = f"{modeline(schema, depth)}\n"
    text = re.sub(rf"^{re.escape(MODELINE)}.*\n", "", text, flags=re.MULTILINE)
    text = re.sub(r"^--- *\n", lambda found: found[0] + line, text, flags=re.MULTILINE)
    return (text if text.startswith("---") else line + text).encode()


def write_starter(folder: Path, files: dict[str, bytes]) -> list[Path]:
    for_editors = {k: v for k, v in editor_files().items() if not os.path.lexists(folder / k)}
    write_new({folder / name: data for name, data in (files | for_editors).items()})
    return [folder / name for name in files]


def _files_of(game_file: Path, original: Blueprint) -> Iterator[Path]:
    """A game.yaml has its whole folder. A file of another name has only what it reads."""
    root = game_file.parent
    if game_file.name != GAME_FILE:
        prefix = f"{original.sources.games[-1].name}:"
        names = (each.name for each in original.sources.attachments)
        yield from (game_file, *(root / n[len(prefix) :] for n in names if n.startswith(prefix)))
        return
    for folder, inner, files in os.walk(root):
        inner[:] = sorted(name for name in inner if not name.startswith((".", "__")))
        for path in (Path(folder, name) for name in sorted(files) if not name.startswith(".")):
            if path.is_file() and path.resolve().is_relative_to(root.resolve()):
                yield path


def _copied(path: Path, inner: str, old: str, new: str) -> bytes:
    if path.suffix not in (".yaml", ".yml") and inner != GAME_FILE:
        try:
            return path.read_bytes()
        except OSError as error:
            raise PlayspecError(f"{path}: cannot read this file: {error.strerror}.") from None
    source = read_source(path)
    text, documents = source.text, read_documents(source)
    schema = next((key for key in ("mod", "scenario") if key in documents[0]), "part")
    schema = "game" if inner == GAME_FILE else schema
    key = {"game": "name", "mod": "extends"}.get(schema, "")
    for named in (document.text(key) for document in reversed(documents)):
        if named is not None and named == old:
            start, end = named.where.start, named.where.start + named.where.length
            text = text[:start] + scalar(new) + text[end:]
    return headed(text, schema, inner.count("/"))


def _first_action(game: Game) -> tuple[str, list[Decision], list[int]]:
    """An action that comes early, the moves up to it, and how often each seat has then done it."""
    runner, bot = runner_for(game, "checked"), RandomBot(0)
    decisions: list[Decision] = []
    with counting(runner):
        state = WatchedState(new_origin(game, 0))
        while state.player is not None and len(decisions) < _LONGEST_OPENING:
            state.apply(bot.choose(state.seat(state.player)))
            decisions += [state.step.decision] if state.step.decision else []
            for number, counter in enumerate(description_of(game).counters):
                _, *times = counts_of(runner, number)
                if counter.about == "action" and any(times):
                    return counter.name, decisions, times
    return "main", [], [1]  # a game of nothing but `choose`, in which `me` starts as p1
