"""Round robins: a ladder of bots, and the match-ups of decks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from playspec.engine.game import Game, blueprint_of, checked_game, model_of, with_decks
from playspec.engine.naming import own_decks
from playspec.engine.reflexes import Profile
from playspec.errors import UsageError
from playspec.extras import require_extra
from playspec.lab.runs import STATISTICS, Run
from playspec.lab.sessions import Session
from playspec.lab.simulation.experiments import Experiment
from playspec.lab.simulation.results_file import RowWriter, is_json_lines
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics.summary import Figures

USUAL_LADDER = "random", "greedy", "search:iterations=100", "search", "expert"
_MOST_ENTRANTS = 40


def ladder(
    game: Game,
    bots: Iterable[str] = USUAL_LADDER,
    games: int | None = None,
    *,
    seed: int | None = None,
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
    """Each pair of bots plays each deal from both sides. It gives `playspec ladder --json`.

    `games` counts deals, 50 by default. In a solo or co-operative game each bot plays them alone.
    """
    pacing = progress, precision, minutes, forecast
    run = Run(games, seed, "random", reflexes, jobs, scheduler, out, report, *pacing, 50)
    entrants, game = _entrants(bots, "bots"), checked_game(game)
    seatings = [*_seatings(run.setup(game), entrants)]
    setups = [Setup(game, each, reflexes, stay_put=True) for each in seatings]
    return _round_robin(run, game, "bot", seatings, setups)


def matchups(
    game: Game,
    decks: Iterable[str | Path] | None = None,
    games: int | None = None,
    *,
    seed: int | None = None,
    bots: str = "random",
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
    """As `ladder`, for deck lists by name or by path, and by default the game's own.

    `games` counts deals, 500 by default. It gives `playspec matchups --json`.
    """
    pacing = progress, precision, minutes, forecast
    run = Run(games, seed, bots, reflexes, jobs, scheduler, out, report, *pacing, 500)
    if not model_of(checked_game(game)).decks:
        raise UsageError(
            f"{game.name} takes no deck lists. For roles or factions that are dealt or chosen, "
            "`simulate` gives the match-ups."
        )
    if (plain := run.setup(game)).rivals:
        raise UsageError("Give one bot for all seats, so that only the decks differ.")
    entrants = _entrants(own_decks(blueprint_of(game)) if decks is None else decks, "decks")
    seatings = [*_seatings(plain, entrants)]
    setups = [Setup(with_decks(game, dict(enumerate(each))), bots, reflexes) for each in seatings]
    return _round_robin(run, game, "deck", seatings, setups)


def _entrants(given: Iterable[str | Path], what: str) -> list[str]:
    names = [*dict.fromkeys(map(str, [given] if isinstance(given, str | Path) else given))]
    if not 2 <= len(names) <= _MOST_ENTRANTS:
        raise UsageError(f"Give from 2 to {_MOST_ENTRANTS} different {what}, not {len(names)}.")
    return names


def _seatings(setup: Setup, entrants: list[str]) -> Iterator[list[str]]:
    """Two entrants take every other seat or team, and then change places."""
    if setup.is_cooperative:
        yield from ([each] * setup.players for each in entrants)
        return
    seats, scoring = range(setup.players), model_of(setup.game).scoring
    teams = scoring.fixed_teams or [(seat,) for seat in seats]
    halves = {seat: number % 2 for number, team in enumerate(teams) for seat in team}
    for pair in combinations(entrants, 2):
        yield from ([each[halves[seat]] for seat in seats] for each in (pair, pair[::-1]))


def _round_robin(
    run: Run, game: Game, topic: str, seatings: list[list[str]], setups: list[Setup]
) -> Figures:
    require_extra("lab", "A tournament", *STATISTICS)
    from playspec.lab.statistics.ratings import Standings

    labels = [{"seating": " v ".join(each)} for each in seatings]
    writer = RowWriter(setups, labels, as_json=is_json_lines(Path(run.out))) if run.out else None
    plain = Setup(game, "random", run.reflexes)

    def study(session: Session) -> Figures:
        experiment = Experiment(setups, session.seed, is_detailed=False, writer=writer)
        standings = partial(Standings, plain, topic, seatings, experiment)
        return standings(session.play(experiment, lambda each: standings(each).reach)).figures()

    return run.carry_out(setups, study)
