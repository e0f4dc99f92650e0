"""The `play` command."""

from __future__ import annotations

from os.path import isfile, realpath
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli import options as o
from playspec.cli.options import command_line
from playspec.cli.output import complain, say
from playspec.engine.naming import seat_name
from playspec.errors import UsageError

_USUAL_BOT = "search:seconds=0.5"

GameOrRecord = Annotated[
    str, typer.Argument(metavar="GAME", help="A game's name or path, or a saved game's .json file.")
]
Seats = Annotated[
    list[str] | None,
    typer.Option(
        "--seat",
        metavar="SEAT",
        help="A person's seat: p1 (the default), p2... or all. Repeatable.",
    ),
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="BOT",
        help="Who has the other seats: once for all of them, or once for each. "
        f"The default is {_USUAL_BOT}.",
    ),
]


def play(
    game: GameOrRecord,
    players: o.Players = None,
    seat: Seats = None,
    bot: Bots = None,
    mod: o.Mods = None,
    settings: o.Settings = None,
    plugin: o.PluginNames = None,
    deck: o.Decks = None,
    seed: o.Seed = None,
    reflex: o.Reflexes = None,
    record: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new file, to which the game is saved on leaving."),
    ] = None,
) -> None:
    """Play in the terminal, with friends and bots."""
    from playspec.engine.records import Record
    from playspec.hooks.registry import Plugins
    from playspec.table.sitting import Sitting
    from playspec.table.terminal.loop import TerminalTable
    from playspec.table.terminal.saving import Saver

    path = Path(game)
    is_saved = path.suffix == ".json" or (isfile(path) and path.suffix not in (".yaml", ".yml"))
    is_saved_back = is_saved and (record is None or realpath(record) == realpath(path))
    if record and not is_saved_back and isfile(record):
        go_on = command_line("play", record, {})
        raise UsageError(f"{record} exists. Choose another --record, or go on with: {go_on}")
    if is_saved:
        if players or mod or settings or deck or seed is not None:
            raise UsageError("A saved game keeps its own players, mods, parameters and seed.")
        saved = Record(path, Plugins(plugin or ()))
        for warning in saved.warnings:
            complain(warning)
        people, bots = _seating(saved.game.players, seat, bot)
        sitting, record = Sitting.resume(saved, people, reflex), record or path
    else:
        loaded = o.GameOptions(game, players, mod, settings, plugin, deck).load()
        people, bots = _seating(loaded.players, seat, bot)
        sitting = Sitting(loaded, seed, people, reflex)

    def command_to_resume(path: Path) -> str:
        flags = {"--seat": seat, "--bot": bot, "--reflex": reflex, "--plugin": plugin}
        return command_line("play", path, flags)

    saver = Saver(sitting, record, command_to_resume, sitting.version)
    table = TerminalTable(sitting, bots, saver)
    if record and not is_saved_back:
        saver.save()  # so that a path that cannot be written is found before the game
    is_cut_short = True
    try:
        table.run()
        is_cut_short = False
    except EOFError:
        is_cut_short = False
    finally:
        if saver.has_unsaved_moves and (saver.path or is_cut_short):
            say(saver.save())


def _seating(
    players: int, seats: list[str] | None, bots: list[str] | None
) -> tuple[list[int], dict[int, str]]:
    """The people's seats, and the bot at each of the others."""
    names, chosen = [*map(seat_name, range(players))], seats or ["p1"]
    for name in chosen:
        if name not in (*names, "all"):
            hint = f"Choose from: {', '.join(names)}, all. More players need --players."
            raise UsageError(f"There is no seat '{name}'. {hint}")
    people = [seat for seat, name in enumerate(names) if name in chosen or "all" in chosen]
    others, given = [seat for seat in range(players) if seat not in people], bots or [_USUAL_BOT]
    if len(given) not in (1, len(others)):
        raise UsageError(
            f"Give one --bot for all other seats, or one for each of the {len(others)}."
        )
    return people, dict(zip(others, given * len(others), strict=False))
