"""run and replay."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playspec.bots.registry import lineup_of, make_lineup
from playspec.cli.options import (
    GameOptions,
    Json,
    PlayOptions,
    PluginNames,
    SeriesOptions,
    saying_how_to_repeat,
)
from playspec.cli.output import complain, outlasting_the_reader, say, say_json
from playspec.cli.printing_series import heading_of, say_standings
from playspec.engine.game import Game, blueprint_of
from playspec.engine.internals import new_origin, observers_of
from playspec.engine.records import Record, save_record
from playspec.engine.series import moved_on, new_series, next_game, numbered, seed_of_next
from playspec.engine.watched_state import WatchedState
from playspec.errors import Fault, UsageError
from playspec.files import shown_path
from playspec.hooks.registry import Plugins

if TYPE_CHECKING:
    from playspec.cli.narrating import Storyteller
    from playspec.engine.execution.position import Origin

Trace = Annotated[bool, typer.Option("--trace", help="Show each phase, and each trigger with why.")]


def run(
    chosen: GameOptions,
    play: PlayOptions,
    series_options: SeriesOptions,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the game to this file.")
    ] = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Play a game or a series with bots, and narrate it."""
    from playspec.cli.narrating import Storyteller

    game, told = chosen.load(), list[object]()
    series = new_series(game, series_options.series, series_options.until)
    origin = new_origin(game, play.seed, play.reflexes, series)
    lineup, first_seed = lineup_of(play.bots or "random", game.players), origin.seed or 0
    with (
        outlasting_the_reader() if record else nullcontext(),
        saying_how_to_repeat(chosen, replace(play, seed=first_seed), series and series_options),
    ):
        while True:
            teller = Storyteller(with_trace=trace, as_json=as_json)
            if series and not as_json:
                say(heading_of(series))
            state = _narrated(game, origin, lineup, teller, record and numbered(record, series))
            if not series:
                return teller.conclude(state)
            series, told = series.after(state.scores, state.winners), [*told, teller.as_data(state)]
            if not as_json:
                teller.conclude(state)
                say_standings(series)
            if series.is_over:
                break
            game, lineup = next_game(game), moved_on(lineup)
            reflexes = moved_on([each.figures for each in origin.reflexes])
            origin = new_origin(game, seed_of_next(origin.seed or 0, series), reflexes, series)
    if as_json:
        sums = {"totals": series.totals, "wins": series.wins, "winners": series.leaders}
        say_json({"seed": first_seed, "series": series.as_data() | sums, "games": told})


def _narrated(
    game: Game, origin: Origin, lineup: list[str], teller: Storyteller, record: Path | None
) -> WatchedState:
    if record:
        blueprint_of(game).refuse_as_output(record)
    bots = make_lineup(lineup, origin.seed or 0, blueprint_of(game).available)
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
    return state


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
    with outlasting_the_reader() if scenario else nullcontext():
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
