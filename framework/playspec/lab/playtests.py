"""Many games of one setup, with statistics. Memory does not grow with the number of games."""

from __future__ import annotations

from typing import Unpack

from playspec.engine.game import Game
from playspec.lab.runs import Options, Results, Run
from playspec.lab.simulation.experiments import Experiment, Harvest
from playspec.lab.statistics.summary import Summary


def simulate(game: Game, games: int = 1000, **options: Unpack[Options]) -> Results:
    """Plays many games, and gives what `playspec simulate --json` prints.

    Game i depends only on the seed and i, so `jobs` and `scheduler` change no result. A game that
    faults does not raise: see `faulted` and `faults`. Without the `lab` extra, each interval is
    None, and there are no details or findings.
    """
    return Run(games, **options).carry_out([game], [{}], _conclude)


def _conclude(experiment: Experiment, harvest: Harvest) -> Results:
    (setup,), (sums,) = experiment.setups, harvest.sums
    results = Summary(setup, sums, is_detailed=experiment.is_detailed).figures(experiment.seed)
    if experiment.is_detailed:
        from playspec.lab.statistics.findings import claims_about, conclude

        results |= conclude(list(claims_about(setup, sums, results)))
    return results
