"""run and replay."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from playspec.bots.registry import make_bot
from playspec.cli import options as o
from playspec.cli.output import complain, say
from playspec.cli.storyteller import Storyteller
from playspec.engine.records import Record, save_record
from playspec.engine.watching import WatchedState
from playspec.errors import Fault
from playspec.hooks.registry import Plugins

Trace = Annotated[bool, typer.Option("--trace", help="Show each phase, and each trigger with why.")]


def run(
    game: o.GameName,
    players: o.Players = None,
    mod: o.Mods = None,
    settings: o.Settings = None,
    plugin: o.PluginNames = None,
    seed: o.Seed = None,
    bot: o.Bots = None,
    reflex: o.Reflexes = None,
    record: Annotated[Path | None, typer.Option(help="Save the game to this file.")] = None,
    trace: Trace = False,
    as_json: o.Json = False,
) -> None:
    """Play one game with bots, and narrate it."""
    choice = o.Choice(game, players, mod, settings, plugin)
    loaded, teller = choice.load(), Storyteller(with_trace=trace, as_json=as_json)
    origin, names = loaded._origin(seed, reflex), o.bot_for_each_seat(bot, loaded.players)
    bots = [make_bot(name, origin.seed or 0, loaded._blueprint.available) for name in names]
    with choice.saying_how_to_repeat(bot, reflex):
        state = WatchedState(origin, loaded._observers)
        teller.tell(state)
        try:
            while (seat := state.player) is not None:
                state.apply(bots[seat].choose(state.seat(seat)))
                teller.tell(state)
        except Fault:
            if not as_json:
                teller.tell(state)
            if record:
                save_record(state, record)
            raise
    teller.conclude(state)
    if record:
        save_record(state, record)


def replay(
    file: Annotated[Path, typer.Argument(help="A record, as saved by run --record.")],
    plugin: o.PluginNames = None,
    trace: Trace = False,
    as_json: o.Json = False,
) -> None:
    """Replay a record, and verify it move by move."""
    record, teller = (
        Record(file, Plugins(plugin or ())),
        Storyteller(with_trace=trace, as_json=as_json),
    )
    for warning in record.warnings:
        complain(warning)
    for state in record.replay():
        teller.tell(state)
    teller.conclude(state)
    if not as_json:
        say("The record is verified.")
