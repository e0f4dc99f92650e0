"""run and replay."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from playspec.bots.registry import make_bot
from playspec.cli import options as o
from playspec.cli.narrating import Storyteller
from playspec.cli.output import complain, say
from playspec.engine.records import Record, save_record
from playspec.engine.watching import WatchedState
from playspec.errors import Fault, UsageError
from playspec.files import shown_path
from playspec.hooks.registry import Plugins
from playspec.lab.authoring.new_files import refuse_if_there, write_new
from playspec.lab.authoring.scenario_writer import scenario_text, what_holds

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
    choice = o.GameOptions(game, players, mod, settings, plugin)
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
    to: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after this many moves.")
    ] = None,
    scenario: Annotated[
        Path | None, typer.Option(help="Write the position to this new file, as a scenario.")
    ] = None,
    trace: Trace = False,
    as_json: o.Json = False,
) -> None:
    """Replay a record, and verify it move by move."""
    if scenario:
        refuse_if_there(scenario)
    record, decisions = Record(file, Plugins(plugin or ())), []
    teller = Storyteller(with_trace=trace, as_json=as_json)
    for warning in record.warnings:
        complain(warning)
    for state in record.replay():
        teller.tell(state)
        decisions += [state.step.decision] if state.step.decision else []
        if len(decisions) == to:
            break
    if to is not None and len(decisions) < to:
        raise UsageError(f"This record has {len(decisions)} moves, so --to cannot be {to}.")
    if scenario:
        game, title = record.game, f"The position after {len(decisions)} moves of {file.name}"
        checks = what_holds(state)
        text = scenario_text(scenario, title, game, record.seed, decisions, checks, game.mods)
        write_new({scenario: text.encode()})
    teller.conclude(state)
    if not as_json:
        say(f"The record is verified{'' if to is None else f' up to move {to}'}.")
        if scenario:
            say(f"Wrote the scenario {shown_path(scenario)}.")
