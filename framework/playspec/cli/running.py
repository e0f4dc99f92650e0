"""run and replay."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from playspec.bots.registry import lineup_of, make_lineup
from playspec.cli.options import GameOptions, Json, PlayOptions, PluginNames, saying_how_to_repeat
from playspec.cli.output import complain, say
from playspec.engine.game import blueprint_of
from playspec.engine.internals import new_origin, observers_of
from playspec.engine.records import Record, save_record
from playspec.engine.watched_state import WatchedState
from playspec.errors import Fault, UsageError
from playspec.files import shown_path
from playspec.hooks.registry import Plugins

Trace = Annotated[bool, typer.Option("--trace", help="Show each phase, and each trigger with why.")]


def run(
    chosen: GameOptions,
    play: PlayOptions,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the game to this file.")
    ] = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Play one game with bots, and narrate it."""
    from playspec.cli.narrating import Storyteller

    game, teller = chosen.load(), Storyteller(with_trace=trace, as_json=as_json)
    if record:
        blueprint_of(game).refuse_as_output(record)
    origin = new_origin(game, play.seed, play.reflexes)
    lineup = lineup_of(play.bots or "random", game.players)
    bots = make_lineup(lineup, origin.seed or 0, blueprint_of(game).available)
    with saying_how_to_repeat(chosen, replace(play, seed=origin.seed)):
        state = WatchedState(origin, observers_of(game))
        teller.tell(state)
        try:
            while (seat := state.player) is not None:
                action = bots[seat].choose(state.seat(seat))
                try:
                    state.apply(action)
                except Fault:
                    teller.tell(state)  # what the move had brought about before it went wrong
                    raise
                teller.tell(state)
        finally:
            if record:
                save_record(state, record)
    teller.conclude(state)


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="RECORD", help="A file from run --record, or a saved game.")
    ],
    plugin: PluginNames = None,
    to: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after this many moves.")
    ] = None,
    scenario: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the position to this new file, as a scenario."),
    ] = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Replay a record, and verify it move by move."""
    from playspec.authoring.creating.new_files import refuse_if_there
    from playspec.authoring.creating.scenario_writer import save_position
    from playspec.cli.narrating import Storyteller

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
        title = f"The position after {len(decisions)} moves of {file.name}"
        save_position(scenario, title, state, decisions)
    teller.conclude(state)
    if not as_json:
        say(f"The record is verified{'' if to is None else f' up to move {to}'}.")
        if scenario:
            say(f"Wrote the scenario {shown_path(scenario)}.")
