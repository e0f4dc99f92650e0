"""Plays games for a report, and gives a row of numbers for each: see the runtime's `tally`."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Generator, Iterator, Sequence

from playspec.engine.execution import counters
from playspec.engine.execution.faults import location_of
from playspec.engine.execution.runner import Runner
from playspec.engine.game import Game
from playspec.engine.playouts import FULL_ROWS, play_games
from playspec.engine.reflexes import Profile, read_reflexes
from playspec.engine.state import Seat, State
from playspec.engine.watched_state import WatchedState
from playspec.errors import Fault, Location, PlayspecError, PluginError
from playspec.model.series import Series
from playspec.runtime import machine

SEED, MOVES, TIME, WINNERS, SCORES = range(5)  # the first columns
_SLICE = 2**16  # moves
_ENDINGS = "win ", "lose ", "end "


class GameFailed(Exception):
    """A rule or a plugin went wrong in the game with this number."""

    def __init__(self, number: int, message: str) -> None:
        self.number, self.message = number, message


class Tally:
    """Each `_at` is the column at which that part of a row begins."""

    def __init__(self, game: Game, reflexes: Profile | Sequence[Profile] | None) -> None:
        self._game, self._profiles, players = game, reflexes, game.players
        self.reflexes = read_reflexes(reflexes, players)
        model, description = game._catalog.model, game._catalog.description
        self.metrics = [each.name for each in model.with_role("metric")]
        self.lines = [each.name for each in model.with_role("line")]
        counted = description.counters[: description.facts["reported"]]
        self.counted = [(each.about, each.name) for each in counted]
        holdable = description.facts["kind_holdable"]
        self.kinds = [kind for kind in model.kinds.values() if holdable[kind.number] >= 0]
        self.metrics_at = SCORES + 2 * players
        self.ending_at = self.metrics_at + len(self.metrics)
        self.lines_at = self.ending_at + 1
        self.rules_at = self.lines_at + len(self.lines) * players
        self.items_at = self.rules_at + len(self.counted) * (players + 1)
        self.began_at = self.items_at + sum(len(kind.items) for kind in self.kinds) * players
        self.teams_at = self.began_at + players
        self.width = self.teams_at + players * bool(model.scoring.teams)
        if self.width > machine.TALLY_WORDS:
            raise PlayspecError(f"{game.name} has too many items and rules to report on.")

    @property
    def is_observed(self) -> bool:
        """Whether a plugin hears of each move, which needs the checked build and one thread."""
        return bool(self._game._observers)

    def compile(self) -> None:
        self._runner()

    def _runner(self) -> Runner:
        return self._game._runner_for("checked" if self.is_observed else "fast")

    def ending_statement(self, number: int) -> Location | None:
        """The statement that ended a game, from the number in its row. None if play ran out."""
        game = self._game
        return location_of(game._catalog, game._blueprint.files, number)

    def ending_rules(self) -> Iterator[tuple[int, str]]:
        """The number of each statement that may end a game, and what its rule is called."""
        for number, site in enumerate(self._game._catalog.description.sites):
            if (where := self.ending_statement(number)) and where.text.startswith(_ENDINGS):
                yield number, site.title

    def random_games(self, numbers: range, seed: int) -> Generator[array[int], None, None]:
        """Plays natively, giving rows every few ms. A failure comes after the rows before it."""
        counters.forget_counts(runner := self._runner())
        try:
            with counters.counting(runner):
                yield from play_games(runner, numbers, seed, self.reflexes, rows=FULL_ROWS)
        except (Fault, PluginError) as fault:
            yield array("q", counters.unread_rows(runner))
            raise GameFailed(counters.game_in_play(runner), str(fault)) from None

    def random_game(self, seed: int, series: Series) -> array[int]:
        """Natively, with the moves that the bot `random` would make."""
        origin = self._game._origin(seed, self._profiles, series)
        state = State()._begin(origin, runner := self._runner())
        while not state.is_over:
            if runner.play(state._data, runner.local.buffer, machine.ROLL_OUT, _SLICE, 0, 0) < 0:
                raise runner.fault(seed)
        return array("q", counters.full_row(state))

    def one_game(
        self, seed: int, choose: Callable[[Seat], int], series: Series | None = None
    ) -> array[int]:
        """Plays move by move. What `choose` only tries out is not counted."""
        counters.forget_counts(runner := self._runner())
        origin = self._game._origin(seed, self._profiles, series)
        with counters.counting(runner):
            observers = self._game._observers
            state = WatchedState(origin, observers) if observers else State()._begin(origin, runner)
        while (seat := state.player) is not None:
            action = choose(state.seat(seat))
            with counters.counting(runner):
                state.apply(action)
        with counters.counting(runner):
            return array("q", counters.full_row(state))
