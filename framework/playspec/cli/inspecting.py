"""list, show and plugins."""

from __future__ import annotations

import json
import shutil
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.options import GameName, GameOptions, Json, Mods, Players, PluginNames, Settings
from playspec.cli.output import complain, printable, say, say_json, say_table
from playspec.errors import PlayspecError, UsageError
from playspec.files import written_whole
from playspec.hooks.registry import Plugin, Plugins, installed
from playspec.spec.library import Library
from playspec.spec.nodes import Map
from playspec.spec.reader import read_documents


class Form(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"


_FORMS = {".md": Form.markdown, ".html": Form.html, ".htm": Form.html}


def _text(node: Map) -> str:
    return " ".join((node.text("text") or "").split())


def list_games(plugin: PluginNames = None, as_json: Json = False) -> None:
    """List the installed games."""
    library, games = Library(Plugins(plugin or ())), []
    for name in library.games():
        try:
            heads = [read_documents(source)[0] for _, source in library.lineage(name)]
        except PlayspecError as error:
            complain(str(error))
            continue
        players = next((str(h["players"]) for h in reversed(heads) if "players" in h), "")
        mods = list(library.mods(name))
        games.append({"name": name, "players": players, "mods": mods, "text": _text(heads[-1])})
    if as_json:
        return say_json(games)
    rows = [(game["name"], game["players"], game["text"]) for game in games]
    say_table(("Game", "Players", "About"), rows)


def show(
    game: GameName,
    players: Players = None,
    mod: Mods = None,
    settings: Settings = None,
    plugin: PluginNames = None,
    resolved: Annotated[
        bool, typer.Option("--resolved", help="The merged spec, with where each part came from.")
    ] = False,
    with_hooks: Annotated[
        bool, typer.Option("--hooks", help="All that a mod can attach to, with its arguments.")
    ] = False,
    form: Annotated[
        Form | None, typer.Option("--format", help="The default is text, or follows --out.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write to this file.")] = None,
    as_json: Json = False,
) -> None:
    """Print a game's rulebook, its merged spec, or its hooks."""
    from playspec.lab.describing import attachment_points, document, outline
    from playspec.lab.describing.resolved_spec import resolved_data, resolved_text
    from playspec.lab.describing.rulebook import rulebook
    from playspec.lab.describing.written_game import Reading

    if resolved and with_hooks:
        raise UsageError("Give --resolved or --hooks, but not both.")
    if form and (resolved or as_json):
        raise UsageError(f"--format cannot go with {'--json' if as_json else '--resolved'}.")
    blueprint = GameOptions(game, players, mod, settings, plugin).blueprint()
    if out and any(out.resolve() == Path(file.path).resolve() for file in blueprint.files):
        raise UsageError(f"{out} is one of the game's own files. Give --out another.")
    if resolved:
        if blueprint.parameters:
            blueprint.description  # noqa: B018 - checks them. Otherwise a broken spec is shown too.
        return _put(_json(resolved_data(blueprint)) if as_json else resolved_text(blueprint), out)
    if as_json and not with_hooks:
        return _put(_json(outline.summary(blueprint, game)), out)
    reading = Reading(blueprint)
    if as_json:
        return _put(_json([asdict(hook) for hook in attachment_points.hooks(reading)]), out)
    if with_hooks:
        pages = attachment_points.hooks_document(reading)
    else:
        pages = rulebook(reading, outline.mod_texts(blueprint, game))
    form = form or _FORMS.get(out.suffix.lower() if out else "", Form.text)
    if form == Form.text:
        return _put(
            document.as_text(pages, min(max(shutil.get_terminal_size((100, 24)).columns, 40), 100)),
            out,
        )
    _put((document.as_html if form == Form.html else document.as_markdown)(pages), out)


def _json(data: object) -> str:
    return json.dumps(data, indent=2) + "\n"


def _put(text: str, out: Path | None) -> None:
    if out is None:
        return say(text.removesuffix("\n"))
    with written_whole(out) as file:
        file.write(printable(text))
    say(f"Wrote {out}")


def plugins(plugin: PluginNames = None, as_json: Json = False) -> None:
    """List the plugins, and what each adds."""
    available, found = Plugins(plugin or ()), []
    for name in sorted({*installed(), *available.given}):
        try:
            each = available.named(name)
            found.append({"name": name, "version": each.version, "adds": _additions(each)})
        except PlayspecError as error:
            if name in available.given:
                raise
            found.append({"name": name, "version": "", "adds": [f"nothing. {error}"]})
    if as_json:
        return say_json(found)
    rows = [(each["name"], each["version"], "\n".join(each["adds"])) for each in found]
    say_table(("Plugin", "Version", "Adds"), rows)


def _additions(plugin: Plugin) -> list[str]:
    watching = {"check": "a check of specs", "move": "an observer of moves"}
    watching["result"] = "an observer of results"
    return [
        *(f"{'function' if e.returns else 'effect'} {e.signature}" for e in plugin.extensions()),
        *(f"generator {name}" for name in plugin.generators()),
        *(f"bot {pair[0]}" for pair in plugin.call("playspec_bots")),
        *(f"game {path.name}" for path in plugin.paths("playspec_games")),
        *(f"mod {path.stem}" for path in plugin.paths("playspec_mods")),
        *(words for hook, words in watching.items() if f"playspec_{hook}" in plugin.hooks),
    ]
