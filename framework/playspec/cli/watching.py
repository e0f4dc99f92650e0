"""--watch: runs a command again whenever one of its files changes."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import typer

from playspec.cli.options import GameOptions
from playspec.cli.output import complain
from playspec.errors import PlayspecError, UsageError
from playspec.hooks.registry import Plugins
from playspec.spec.library import Library

_READ = (".yaml", ".yml", ".csv", ".tsv", ".txt", ".xlsx", ".py")
_DRAFTS = (".", "~$", "#")  # how the working copies of editors and spreadsheets begin


def run_or_watch(
    chosen: GameOptions,
    run: Callable[[], None],
    also: Iterable[Path] = (),
    *,
    is_watching: bool,
    as_json: bool,
) -> None:
    if is_watching and as_json:
        raise UsageError("--json prints one object, so it cannot go with --watch.")
    return watch(chosen, run, also) if is_watching else run()


def watch(chosen: GameOptions, run: Callable[[], None], also: Iterable[Path] = ()) -> None:
    """Calls `run` now and after each change, until Ctrl-C. `also` names further files."""
    import watchfiles

    files = [*(Path(name) for name in (*(chosen.mods or ()), *(chosen.plugins or ()))), *also]
    files += (Path(each.partition("=")[2]) for each in chosen.decks or ())
    folders = _folders(chosen, files)
    if not folders:
        Library(Plugins(chosen.plugins or ())).game_file(chosen.game)  # may say what was meant
        raise UsageError(f"There is no '{chosen.game}' to watch.")
    while True:
        changes = watchfiles.watch(
            *folders,
            watch_filter=lambda _, name: _matters(Path(name)),
            recursive=False,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        with closing(changes):
            next(changes)  # starts the watcher, so that what is saved during a run is not missed
            watched = folders
            while folders == watched:
                _attempt(run)
                complain("\nWatching for changes. Ctrl-C stops.")
                changed = min(name for _, name in next(each for each in changes if each))
                complain(f"\n--- {time.strftime('%H:%M:%S')}  {Path(changed).name} changed ---\n")
                # A broken file names no bases, so those that were known stay watched.
                folders = {each for each in folders | _folders(chosen, files) if each.is_dir()}
                folders = folders or {Path.cwd()}


def _attempt(run: Callable[[], None]) -> None:
    try:
        run()
    except typer.Exit:
        pass
    except PlayspecError as error:
        complain(str(error))


def _matters(path: Path) -> bool:
    is_read = path.suffix.lower() in _READ or (path.is_dir() and path.name != "__pycache__")
    return is_read and not path.name.startswith(_DRAFTS)


def _folders(chosen: GameOptions, files: list[Path]) -> set[Path]:
    """Folders, not files, since many editors save by putting a new file in the old one's place."""
    game = Path(chosen.game)
    found = {each.parent for each in (game, *files) if each.suffix and each.parent.is_dir()}
    trees = [game] if game.is_dir() else []
    with suppress(PlayspecError):
        library = Library(Plugins(chosen.plugins or ()))
        if (own := library.game_file(chosen.game)).is_file():
            trees.append(own.parent)
        trees += [path.parent for path, _ in library.lineage(chosen.game)]
        found |= {path.parent for path in library.mods(chosen.game).values()}
        sources = library.gather(chosen.game, chosen.mods or ())
        found |= {Path(file.path).parent for file in sources.files}
    found.update(folder for tree in trees for folder in _within(tree))
    return {each.resolve() for each in found if each.is_dir()}


def _within(tree: Path) -> Iterator[Path]:
    for folder, inner, _ in os.walk(tree):
        inner[:] = [name for name in inner if not name.startswith((".", "__"))]
        yield Path(folder)
