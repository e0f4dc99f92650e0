"""Writes a game so far as a scenario: its seed, its moves, and what then holds."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from playspec.authoring.creating.editors import schema_line
from playspec.authoring.creating.new_files import write_new
from playspec.authoring.creating.yaml_text import inline, scalar
from playspec.engine.game import Game, blueprint_of, game_of, model_of
from playspec.engine.internals import machine_of, origin_of, runner_of
from playspec.engine.naming import seat_name
from playspec.engine.observing.events import Decision
from playspec.engine.state import State
from playspec.model.series import Result, Series
from playspec.spec.reader import FORMAT

_MOST_EXPECTED, _MOST_LEGAL = 150, 12


def save_position(path: Path, title: str, state: State, decisions: Sequence[Decision]) -> None:
    """Writes a new scenario that makes these moves, and expects all that holds after them."""
    game, seed = game_of(state), origin_of(state).seed or 0
    checks, series = what_holds(state), origin_of(state).series
    text = scenario_text(path, title, game, seed, decisions, checks, game.mods, series)
    write_new({path: text.encode()})


def scenario_text(
    path: Path,
    title: str,
    game: Game,
    seed: int,
    decisions: Sequence[Decision],
    checks: dict[str, Any],
    mods: Sequence[str | Path],
    series: Series | None = None,
) -> str:
    """For the file `path`. `checks` is the last step, and a mod is a name or a file."""
    settings = {
        "players": game.players,
        "mods": [mod if isinstance(mod, str) else _relative(mod, path.parent) for mod in mods],
        "parameters": dict(blueprint_of(game).parameters),
        "decks": {
            seat_name(seat): dict(model_of(game).decks[seat].cards)
            for seat in blueprint_of(game).sources.decks
        },
        "earlier_games": series and [_by_seat(series, each) for each in series.results],
    }
    lines = [
        *schema_line(path, "scenario"),
        f"playspec: {FORMAT}",
        f"scenario: {scalar(title, in_block=True)}",
        *(f"{key}: {inline(value)}" for key, value in settings.items() if value),
        f"seed: {seed}",
        "steps:",
        *_move_steps(game, decisions),
    ]
    for number, (key, value) in enumerate(checks.items()):
        lead = "    " if number else "  - "
        if isinstance(value, dict):
            lines += [f"{lead}{key}:", *(f"      {scalar(k)}: {inline(value[k])}" for k in value)]
        else:
            lines.append(f"{lead}{key}: {inline(value)}")
    return "\n".join(lines) + "\n"


def _by_seat(series: Series, result: Result) -> dict[str, Any]:
    seats = range(series.players)
    winners = [seat_name(seat) for seat in seats if series.player_at(seat) in result.winners]
    return {"scores": series.seated(result.scores), "winners": winners}


def _relative(file: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.resolve().as_posix()


def _move_steps(game: Game, decisions: Sequence[Decision]) -> Iterator[str]:
    """One step for each seat's run of moves or, against a clock, for each move."""
    is_timed = model_of(game).is_timed
    for (seat, time), run in groupby(decisions, lambda d: (d.seat, d.time * is_timed)):
        if seat is None:
            yield f"  - {{at: {time + 1}, text: Time runs out}}"
            continue
        texts = [f"{seat_name(seat)} {each.text}" for each in run]
        move = inline(texts if len(texts) > 1 else texts[0])
        yield f"  - {{at: {time}, move: {move}}}" if is_timed else f"  - move: {move}"


def what_holds(state: State) -> dict[str, Any]:
    """A step that checks this position."""
    checks: dict[str, Any] = {}
    legal = [
        f"{seat_name(s)} {state.describe(a)}" for s in state.actors for a in state.legal_actions(s)
    ]
    if 0 < len(legal) <= _MOST_LEGAL:
        checks["legal"] = legal
    if expected := dict(islice(_fields(state), _MOST_EXPECTED)):
        checks["expect"] = expected
    if not state.is_over:
        return checks | {"to_move": [*map(seat_name, state.actors)]}
    scores = {seat_name(seat): score for seat, score in enumerate(state.scores)}
    return checks | {"winners": [*map(seat_name, state.winners)], "scores": scores}


def _fields(state: State) -> Iterator[tuple[str, Any]]:
    """Those of the table and the players, and then the items' that are not blank."""
    catalog, m, always = runner_of(state).catalog, machine_of(state), ("Table", "Player")
    for field in sorted(catalog.model.fields, key=lambda each: each.holder not in always):
        kind = catalog.kinds[field.holder]
        if field.is_constant or kind.first_piece != 1:  # no expression names one of several copies
            continue
        for holder in catalog.pieces(kind):
            value = catalog.plain(field.type, catalog.read(m, field, holder))
            item = catalog.item_name(kind.name, holder)
            item = item if item.isidentifier() else f'"{item}"'
            named = {"Table": "", "Player": f"{item}."}.get(kind.name, f"{kind.name}.{item}.")
            if value or kind.name in always:
                yield named + field.name, value
