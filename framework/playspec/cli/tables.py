"""play."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playspec.cli import options as o
from playspec.cli.output import complain, say
from playspec.errors import UsageError

if TYPE_CHECKING:
    from playspec.table.sitting import Sitting

_USUAL_BOT = "search:seconds=0.5"

GameOrRecord = Annotated[
    str, typer.Argument(metavar="GAME", help="A game's name or path, or a saved game's .json file.")
]
Seats = Annotated[
    list[str] | None,
    typer.Option("--seat", help="A person's seat: p1 (the default), p2... or all. Repeatable."),
]
Bots = Annotated[
    list[str] | None,
    typer.Option("--bot", help="Who has the other seats: once for all of them, or once for each."),
]


def play(
    game: GameOrRecord,
    players: o.Players = None,
    seat: Seats = None,
    bot: Bots = None,
    mod: o.Mods = None,
    settings: o.Settings = None,
    plugin: o.PluginNames = None,
    seed: o.Seed = None,
    reflex: o.Reflexes = None,
    record: Annotated[Path | None, typer.Option(help="Save the game here on leaving.")] = None,
) -> None:
    """Play in the terminal, against bots or with people who share the keyboard."""
    from playspec.table.sitting import Sitting
    from playspec.table.terminal.commands import Saver
    from playspec.table.terminal.host import Host

    path = Path(game)
    if path.suffix == ".json" or (path.is_file() and path.suffix not in (".yaml", ".yml")):
        if players or mod or settings or seed is not None:
            raise UsageError("A saved game keeps its own players, mods, parameters and seed.")
        sitting, record = _resume(path, plugin, seat, bot, reflex), record or path
    else:
        loaded = o.GameOptions(game, players, mod, settings, plugin).load()
        sitting = Sitting(loaded, seed, _seating(loaded.players, seat, bot), reflex)

    def command_to_resume(path: Path) -> str:
        flags = {"--seat": seat, "--bot": bot, "--reflex": reflex, "--plugin": plugin}
        given = [word for flag, values in flags.items() for v in values or () for word in (flag, v)]
        return shlex.join(["playspec", "play", str(path), *given])

    saver = Saver(sitting, record, command_to_resume, sitting.version)
    host = Host(sitting, saver)
    if record and record != path:
        saver.save()  # so that a path that cannot be written is found before the game
    is_cut_short = True
    try:
        host.run()
        is_cut_short = False
    except EOFError:
        is_cut_short = False
    finally:
        if saver.has_unsaved_moves and (saver.path or is_cut_short):
            say(saver.save())


def _resume(
    path: Path,
    plugins: list[str] | None,
    seats: list[str] | None,
    bots: list[str] | None,
    reflexes: list[str] | None,
) -> Sitting:
    from playspec.engine.records import Record
    from playspec.hooks.registry import Plugins
    from playspec.table.sitting import Sitting

    record = Record(path, Plugins(plugins or ()))
    for warning in record.warnings:
        complain(warning)
    return Sitting.resume(record, _seating(record.game.players, seats, bots), reflexes)


def _seating(players: int, seats: list[str] | None, bots: list[str] | None) -> list[str | None]:
    """For each seat its bot, or None for a person."""
    names, people = [f"p{number}" for number in range(1, players + 1)], seats or ["p1"]
    for name in people:
        if name not in (*names, "all"):
            hint = f"Choose from: {', '.join(names)}, all. More players need --players."
            raise UsageError(f"There is no seat '{name}'. {hint}")
    others = [] if "all" in people else [name for name in names if name not in people]
    given = bots or [_USUAL_BOT]
    if len(given) == players != len(others):
        given = [bot for name, bot in zip(names, given, strict=True) if name in others]
    if len(given) not in (1, len(others)):
        raise UsageError(
            f"Give one --bot for all other seats, or one for each of the {len(others)}."
        )
    by_seat = dict(zip(others, given * len(others), strict=False))
    return [by_seat.get(name) for name in names]
