"""The `play` command."""

from __future__ import annotations

from os.path import isfile, realpath
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playspec.cli import options as o
from playspec.cli.options import command_line
from playspec.cli.output import complain, say
from playspec.cli.printing_series import heading_of, say_standings
from playspec.engine.naming import seat_name
from playspec.engine.series import moved_on, new_series, next_game, numbered, seed_of_next
from playspec.errors import UsageError
from playspec.model.series import Series

if TYPE_CHECKING:
    from playspec.table.sitting import Sitting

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
    series_options: o.SeriesOptions,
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

    path = Path(game)
    is_saved = path.suffix == ".json" or (isfile(path) and path.suffix not in (".yaml", ".yml"))
    is_saved_back = is_saved and (record is None or realpath(record) == realpath(path))
    if is_saved:
        if players or mod or settings or deck or seed is not None:
            raise UsageError("A saved game keeps its own players, mods, parameters and seed.")
        if series_options != o.SeriesOptions():
            raise UsageError("A saved game keeps to its own series, or to none.")
        _refuse_if_there(None if is_saved_back else record)
        saved = Record(path, Plugins(plugin or ()))
        for warning in saved.warnings:
            complain(warning)
        people, bots = _seating(saved.game.players, seat, bot)
        sitting, record = Sitting.resume(saved, people, reflex), record or path
    else:
        loaded = o.GameOptions(game, players, mod, settings, plugin, deck).load()
        series = new_series(loaded, series_options.series, series_options.until)
        _refuse_if_there(record := record and numbered(record, series))
        people, bots = _seating(loaded.players, seat, bot)
        sitting = Sitting(loaded, seed, people, reflex, series=series)
    flags = {"--seat": seat, "--bot": bot, "--reflex": reflex, "--plugin": plugin}
    while _play_out(sitting, bots, record, flags, is_saved_back) and (last := sitting.series):
        series = last.after(sitting.state.scores, sitting.state.winners)
        say_standings(series, [last.player_at(each) for each in sitting.people])
        if series.is_over:
            return
        who = moved_on([bots.get(each) for each in range(series.players)])
        bots = {at: name for at, name in enumerate(who) if name}
        people, reflex = (
            [at for at, name in enumerate(who) if not name],
            reflex and moved_on(reflex),
        )
        seed = seed_of_next(sitting.seed, series)
        sitting = Sitting(next_game(sitting.game), seed, people, reflex, series=series)
        flags |= {
            "--seat": [*map(seat_name, people)],
            "--bot": [*bots.values()],
            "--reflex": reflex,
        }
        record, is_saved_back = record and _next_record(record, series), False


def _refuse_if_there(record: Path | None) -> None:
    if record and isfile(record):
        go_on = command_line("play", record, {})
        raise UsageError(f"{record} exists. Choose another --record, or go on with: {go_on}")


def _next_record(last: Path, series: Series) -> Path:
    path = numbered(last.with_stem(last.stem.removesuffix(f"-{len(series.results)}")), series)
    _refuse_if_there(path)
    return path


def _play_out(
    sitting: Sitting,
    bots: dict[int, str],
    record: Path | None,
    flags: dict[str, list[str] | None],
    is_saved_back: bool,
) -> bool:
    """Gives whether the people stayed to its end."""
    from playspec.table.terminal.keyboard import read_line
    from playspec.table.terminal.loop import TerminalTable
    from playspec.table.terminal.saving import Saver

    is_sequel = bool(sitting.series and sitting.series.results) and not is_saved_back
    # The earlier results would be lost with a later game, even one that has had no move.
    saved = -1 if is_sequel else sitting.version
    saver = Saver(sitting, record, lambda path: command_line("play", path, flags), saved)
    table = TerminalTable(sitting, bots, saver)
    if record and not is_saved_back:
        saver.save()  # so that a path that cannot be written is found before the game
    is_cut_short = True
    try:
        if sitting.series and is_sequel:
            read_line(f"{heading_of(sitting.series)} Press Enter to begin. ")
        table.run()
        is_cut_short = False
    except EOFError:
        is_cut_short = is_sequel and not sitting.move_count
    finally:
        if saver.has_unsaved_moves and (saver.path or is_cut_short):
            say(saver.save())
    return sitting.state.is_over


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
