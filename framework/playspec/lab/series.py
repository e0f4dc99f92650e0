"""`simulate` of whole series: who wins them, and how long they last."""

from __future__ import annotations

import time
from array import array
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from threading import Event

from playspec.bots.registry import imagined_faults, make_lineup
from playspec.engine.game import Game, blueprint_of
from playspec.engine.playouts import game_seed
from playspec.engine.series import moved_on, next_game, seed_of_next
from playspec.engine.tally import SCORES, WINNERS
from playspec.errors import Fault, PluginError
from playspec.extras import require_extra
from playspec.lab.runs import STATISTICS, Run
from playspec.lab.sessions import Session
from playspec.lab.simulation.batches import Abandoned, chooser
from playspec.lab.simulation.results_file import as_text, is_json_lines, table_text
from playspec.lab.simulation.scheduling import Yield
from playspec.lab.simulation.setups import Setup
from playspec.lab.simulation.sums import Sums
from playspec.lab.statistics.summary import Figures, reach_of, troubles
from playspec.model.series import Series, letter_of
from playspec.spec.reader import FORMAT


@dataclass
class _Played(Yield):
    winners: Counter[tuple[int, ...]] = field(default_factory=Counter)
    # How often each player had each total; and as player -1, how often it took so many games.
    figures: Counter[tuple[int, int]] = field(default_factory=Counter)
    unfinished: int = 0  # of those with no length, in which no total was ever reached
    sums: Sums = field(default_factory=Sums)  # only for what went wrong
    rows: list[list[object]] = field(default_factory=list)

    def add(self, other: _Played) -> None:
        self.deals, self.unfinished = self.deals + other.deals, self.unfinished + other.unfinished
        self.winners.update(other.winners)
        self.figures.update(other.figures)
        self.sums.add(other.sums)


@dataclass
class _Work:
    """`setups` has one for each seating. Series n is the one that `run` plays from its seed."""

    setups: list[Setup]
    seed: int
    empty: Series
    largest_batch: int = 1000

    def seconds_for(self, deals: int, pace: Yield) -> float:
        return deals * pace.playing_seconds / pace.deals

    def play(self, numbers: range, stop: Event) -> _Played:
        started, played = time.perf_counter(), _Played(len(numbers))
        for number in numbers:
            seed = game_seed(self.seed, number)
            try:
                series = self._series(seed, played.sums, stop)
            except (Fault, PluginError) as fault:
                played.sums.add_fault(str(fault), number, seed, self.setups[0].lineup)
                blanks = [None] * (1 + 3 * self.empty.players)
                played.rows.append([FORMAT, number, seed, *blanks, str(fault).partition("\n")[0]])
                continue
            played.winners[tuple(leaders := series.leaders)] += 1
            played.figures.update([*enumerate(series.totals), (-1, len(series.results))])
            played.unfinished += not (series.length or series.has_reached_its_total)
            won = (int(player in leaders) for player in range(series.players))
            figures = len(series.results), *won, *series.totals, *series.wins
            played.rows.append([FORMAT, number, seed, *figures, None])
        played.seconds = played.playing_seconds = time.perf_counter() - started
        return played

    def _series(self, seed: int, sums: Sums, stop: Event) -> Series:
        series, setups = self.empty, cycle(self.setups)
        while not series.is_over:
            row = _one_game(next(setups), seed, series, sums, stop)
            winners = [seat for seat in range(series.players) if row[WINNERS] >> seat & 1]
            series = series.after(row[SCORES : SCORES + series.players], winners)
            seed = seed_of_next(seed, series)
        return series


def _one_game(setup: Setup, seed: int, series: Series, sums: Sums, stop: Event) -> array[int]:
    if stop.is_set():
        raise Abandoned
    if setup.is_native:
        return setup.random_game(seed, series)
    bots = make_lineup(setup.lineup, seed, blueprint_of(setup.game).available)
    try:
        return setup.one_game(seed, chooser(bots, stop, []), series)
    finally:
        sums.imagined.add(imagined_faults(bots))


def simulate_series(run: Run, game: Game, empty: Series) -> Figures:
    require_extra("lab", "A simulation of series", *STATISTICS)
    setups = [Setup(game, run.bots, run.reflexes, stay_put=True)]
    for _ in range(1, min(game.players, empty.length or game.players)):
        last = setups[-1]
        reflexes = moved_on([each.figures for each in last.reflexes])
        setups.append(Setup(next_game(last.game), moved_on(last.lineup), reflexes, stay_put=True))
    letters = [*map(letter_of, range(game.players))]
    names = ["playspec", "series_number", "seed", "games"]
    names += [*(f"{p}_{what}" for what in ("won", "total", "games_won") for p in letters), "fault"]
    as_json = bool(run.out) and is_json_lines(Path(run.out or ""))

    def study(session: Session) -> Figures:
        from playspec.lab.statistics.series import conclude_series, series_entrants

        work, total, goal = _Work(setups, session.seed, empty), _Played(), session.pacing.first_goal
        session.write("" if as_json else table_text(names, [names], as_json=False))
        while total.deals < goal and session.goes_on:
            for each in session.gather(work, range(total.deals, goal)):
                total.add(each)
                rows = each.rows if as_json else ([*map(as_text, row)] for row in each.rows)
                session.write(table_text(names, rows, as_json=as_json) if run.out else "")
            entrants = series_entrants(setups[0].lineup, total.winners, total.figures)
            goal = session.pacing.next_goal(goal, reach_of(each["win_rate"] for each in entrants))
        found = conclude_series(setups[0], empty, total.winners, total.figures, total.unfinished)
        return found | {"seed": session.seed, **troubles(total.sums)}

    return run.carry_out(setups, study)
