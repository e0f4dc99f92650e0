"""Many games, with running statistics. Memory does not grow with the number of games."""

from __future__ import annotations

import csv
import io
import math
import threading
from array import array
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from operator import mul
from typing import IO, Any

from playspec.bots.registry import make_bot
from playspec.engine.game import Game
from playspec.engine.outcome import evaluate_all
from playspec.engine.playouts import BRIEF_ROWS, game_seed, play_games
from playspec.engine.reflexes import Profile, read_reflexes

_LARGEST_BATCH = 2000
_MOVES, _TIME, _WINNERS, _SCORES = 1, 2, 3, 4  # columns of a row, which starts with the seed


@dataclass
class _Spread:
    """Whole-number sums, so that the result is the same however the games are split up."""

    count: int = 0
    total: int = 0
    squares: int = 0
    ends: list[int] = field(default_factory=list)

    def add(self, values: Sequence[int]) -> None:
        self.count += len(values)
        self.total += sum(values)
        self.squares += sum(map(mul, values, values))
        ends = [*self.ends, min(values), max(values)]
        self.ends = [min(ends), max(ends)]

    def summary(self) -> dict[str, float]:
        variance = (self.count * self.squares - self.total**2) / max(
            self.count * (self.count - 1), 1
        )
        mean, (low, high) = self.total / self.count, self.ends
        return {"mean": mean, "sd": math.sqrt(variance), "min": low, "max": high}


class Simulation:
    """`bots` has a name for each seat. Game i depends only on the seed and i."""

    def __init__(
        self, game: Game, seed: int, bots: Sequence[str], reflexes: Sequence[Profile] | None = None
    ) -> None:
        self._game, self._seed, self._bots, self._profiles = game, seed, bots, reflexes
        self._reflexes = read_reflexes(reflexes, game.players)
        self._description = game._catalog.description
        self._metrics = [each.name for each in self._description.exports if each.role == "metric"]
        self._width = _SCORES + 2 * game.players + len(self._metrics)
        self._is_native = set(bots) == {"random"} and not game._observers
        self._spreads = [_Spread() for _ in range(self._width)]
        self._winners: Counter[int] = Counter()
        self._stop = threading.Event()

    def run(
        self, games: int, jobs: int, out: IO[str] | None, advance: Callable[[int], object]
    ) -> dict[str, Any]:
        if out:
            csv.writer(out, lineterminator="\n").writerow(self._header())
        done = 0
        for rows in self._in_order(games, jobs):
            columns = [rows[column :: self._width] for column in range(self._width)]
            self._winners.update(columns[_WINNERS])
            for column in (_MOVES, _TIME, *range(_SCORES, self._width)):
                self._spreads[column].add(columns[column])
            if out:
                out.write(self._as_csv(done, columns))
            done += len(columns[0])
            advance(len(columns[0]))
        return self._summary(games)

    def _in_order(self, games: int, jobs: int) -> Iterator[array[int]]:
        if not self._is_native:  # Python holds the GIL, so threads would only shuffle the log
            yield from map(self._step_through, range(games))
            return
        self._game._runner_for("fast")
        size = max(1, min(_LARGEST_BATCH, games // (50 * jobs)))
        pending: deque[Future[array[int]]] = deque()
        with ThreadPoolExecutor(jobs) as pool:
            try:
                for start in range(0, games, size):
                    pending.append(pool.submit(self._play, range(start, min(start + size, games))))
                    if len(pending) > 2 * jobs:
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
            finally:
                self._stop.set()

    def _play(self, numbers: range) -> array[int]:
        rows, runner = array("q"), self._game._runner_for("fast")
        for part in play_games(runner, numbers, self._seed, self._reflexes, rows=BRIEF_ROWS):
            if self._stop.is_set():
                break
            rows += part
        return rows

    def _step_through(self, number: int) -> array[int]:
        game, seed = self._game, game_seed(self._seed, number)
        bots = [make_bot(name, seed, game._blueprint.available) for name in self._bots]
        state = game.start(seed, self._profiles)
        while (seat := state.player) is not None:
            state.apply(bots[seat].choose(state.seat(seat)))
        m, metrics = state._machine(), evaluate_all(state, "metric").values()
        decisions = m.decisions[1 : game.players + 1]
        return array(
            "q", [seed, m.moves, m.time, m.winners >> 1, *state.scores, *decisions, *metrics]
        )

    def _header(self) -> list[str]:
        seats = [f"p{seat + 1}" for seat in range(self._game.players)]
        by_seat = [f"{seat}_{what}" for what in ("won", "score", "moves") for seat in seats]
        timed = ["time_ms"] if self._description.is_timed else []
        # The prefix also keeps a spreadsheet from taking a metric's name for a formula.
        return ["game", "seed", "moves", *timed, *by_seat, *(f"metric_{m}" for m in self._metrics)]

    def _as_csv(self, first: int, columns: list[array[int]]) -> str:
        won = [
            [mask >> seat & 1 for mask in columns[_WINNERS]] for seat in range(self._game.players)
        ]
        leading = columns[: _WINNERS if self._description.is_timed else _TIME]
        numbers, text = range(first, first + len(columns[0])), io.StringIO()
        rows = zip(numbers, *leading, *won, *columns[_SCORES:], strict=True)
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue()

    def _summary(self, games: int) -> dict[str, Any]:
        game, spreads = self._game, self._spreads
        seats = [
            {
                "seat": seat,
                "bot": self._bots[seat],
                "wins": sum(times for mask, times in self._winners.items() if mask >> seat & 1),
                "score": spreads[_SCORES + seat].summary(),
                "moves": spreads[_SCORES + game.players + seat].summary(),
            }
            for seat in range(game.players)
        ]
        metrics = zip(self._metrics, spreads[_SCORES + 2 * game.players :], strict=True)
        return {
            "game": game.name,
            "mods": game.mods,
            "players": game.players,
            "seed": self._seed,
            "games": games,
            "no_winner": self._winners[0],
            "shared": sum(times for mask, times in self._winners.items() if mask.bit_count() > 1),
            "moves": spreads[_MOVES].summary(),
            "time_ms": spreads[_TIME].summary() if self._description.is_timed else None,
            "seats": seats,
            "metrics": {name: spread.summary() for name, spread in metrics},
        }
