"""The `train` command."""

from __future__ import annotations

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from playspec.cli.options import GameOptions, Json
from playspec.cli.output import say, say_json
from playspec.engine.game import blueprint_of
from playspec.extras import require_extra
from playspec.files import shown_path, written_whole


def train(
    chosen: GameOptions,
    minutes: Annotated[
        float | None,
        typer.Option(metavar="N", help="Roughly how long, on one core. The default is 3."),
    ] = None,
    more: Annotated[
        bool, typer.Option("--more", help="Go on from the bot in the cache, and not afresh.")
    ] = False,
    seed: Annotated[
        int, typer.Option(min=0, max=2**63 - 1, metavar="N", help="Decides its games.")
    ] = 0,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Threads. The bot does not depend on it.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write it here, for expert:file=FILE.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Teach the bot expert a game by self-play, and say how strong it has become."""
    require_extra("lab", "Training", "numpy", "scipy")
    from playspec.bots.expert import files, training

    game, stopped = chosen.load(), None
    with ExitStack() as stack:
        if out:
            blueprint_of(game).refuse_as_output(out)
        file = out and stack.enter_context(written_whole(out, binary=True))
        try:
            known = training.train(
                game, minutes, seed, jobs, training.cached(game) if more else None
            )
        except training.Stopped as stop:
            known, stopped = stop.known, stop
            if not known.games:
                raise
        if file:
            file.write(files.as_bytes(known))
    if as_json:
        facts = {"game": game.name, "players": game.players, "games": known.games}
        say_json(facts | {"style": known.style, "strength": known.strength})
    else:
        say(f"The expert has learned {files.title_of(game)} from {known.games:,} games.")
        say(known.strength or "It was stopped early. To go on from there, use --more.")
        if out:
            say(f"Wrote {shown_path(out)}. Play it with --bot expert:file={shown_path(out)}")
    if stopped:
        raise stopped
