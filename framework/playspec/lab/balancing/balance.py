"""`balance`: chooses an experiment, and repeats it for the items that are still in doubt."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from playspec.engine.game import Game, checked_game, model_of
from playspec.engine.reflexes import Profile
from playspec.errors import UsageError, suggest
from playspec.extras import require_extra
from playspec.lab.runs import STATISTICS, Run
from playspec.lab.simulation.results_file import is_json_lines
from playspec.model.components import Kind
from playspec.spelling import Spellings


def balance(
    game: Game,
    kind: str,
    games: int | None = None,
    *,
    items: Iterable[str] | None = None,
    by: str | None = None,
    place: str | None = None,
    seed: int | None = None,
    bots: str | Sequence[str] = "random",
    reflexes: Profile | Sequence[Profile] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    out: str | Path | None = None,
    report: str | Path | None = None,
    progress: Callable[[int], object] | None = None,
    precision: float | None = None,
    minutes: float | None = None,
    forecast: Callable[[int, float], object] | None = None,
) -> dict[str, Any]:
    """What each item of a kind is worth, as `playspec balance --json` prints it.

    `games` counts deals, on each of which every item is tried. `by` is "give", "swap" or
    "withhold", and `place` the players' field that items go to; both are usually found.
    """
    require_extra("lab", "Pricing items", *STATISTICS)
    from playspec.lab.balancing.rounds import price

    pacing = progress, precision, minutes, forecast
    run = Run(games, seed, bots, reflexes, jobs, scheduler, out, report, *pacing)
    found = _kind_named(checked_game(game), kind)
    faces = _faces(found, items)
    as_json = bool(out and is_json_lines(Path(out)))
    setup = run.setup(game)
    return run.carry_out([setup], partial(price, setup, found, faces, by, place, as_json))


def _kind_named(game: Game, name: str) -> Kind:
    kinds = {k: v for k, v in model_of(game).kinds.items() if k not in ("Table", "Player")}
    matches = [each for each in kinds if each.lower() == str(name).lower()]
    if name not in kinds and len(matches) != 1:
        hint = suggest(str(name), kinds) or " It has none."
        raise UsageError(f"{game.name} has no kind of item '{name}'.{hint}")
    return kinds[name if name in kinds else matches[0]]


def _faces(kind: Kind, names: Iterable[str] | None) -> list[int]:
    if names is None:
        return [*kind.face_of.values()]
    spellings, faces = Spellings((each.word, each.label) for each in kind.items), set[int]()
    for name in [names] if isinstance(names, str) else map(str, names):
        if len(words := [name] if name in kind.face_of else spellings.find(name)) != 1:
            raise UsageError(f"{kind.name} has no item '{name}'.{suggest(name, kind.words)}")
        faces.add(kind.face_of[words[0]])
    return sorted(faces)
