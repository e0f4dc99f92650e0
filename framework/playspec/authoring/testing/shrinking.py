"""Shrinks a random game that met a fault to a few moves that meet the same one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from playspec.bots.uniform import RandomBot
from playspec.engine.execution.counters import (
    game_in_play,
)
from playspec.engine.game import Game
from playspec.engine.internals import new_origin, runner_for, start_on
from playspec.engine.observing.events import Decision
from playspec.engine.playouts import BRIEF_ROWS, game_seed, play_games
from playspec.engine.scenarios.endings import play_out
from playspec.engine.state import State
from playspec.errors import Fault
from playspec.runtime import machine

_ENDLESS = -1  # as a cause; the others are sites
_FURTHER_GAMES, _MOST_EXAMPLES = 300, 12  # looked through for a shorter game with the same fault
_PATIENCE = 300_000  # moves spent on shrinking. Counted, so that any machine finds the same.
_LONG_GAME = 3000  # moves after which a game is taken for endless, until that is confirmed
_PLAY_OUTS = 3


class _Move(NamedTuple):
    seat: int
    action: int | None  # None lets the deadline pass
    time: int


_Trial = Callable[[list[_Move]], list[_Move] | None]  # gives the moves that showed the fault


@dataclass(frozen=True)
class ShortGame:
    """These decisions from this seed meet the fault, or else `play_outs` games from there do."""

    about: str  # stuck-player, broken-invariant, endless-game or fault
    fault: str
    seed: int
    decisions: list[Decision]
    play_outs: int = 0


def shrink_fault(game: Game, seed: int) -> ShortGame | None:
    """None if the random game with this seed meets no fault."""
    return _Shrinker(game).run(seed)


class _Shrinker:
    def __init__(self, game: Game) -> None:
        self._game, self._runner = game, runner_for(game, "checked")
        self._patience, self._wanted, self._message = _PATIENCE, 0, ""

    def run(self, seed: int) -> ShortGame | None:
        try:
            play_out(self._start(seed))
            return None
        except Fault as fault:
            self._wanted, self._message = self._cause(), str(fault)
        if self._wanted == _ENDLESS:
            return self._trap(seed)
        games = ((each, self._random_game(each)) for each in [seed, *self._alike(seed)])
        examples = [(s, moves) for s, moves in games if self._fails(s, moves) is not None]
        if not examples:  # no move meets it, so it lies in a metric
            return self._short_game(seed, [], play_outs=1)
        seed, moves = min(examples, key=lambda each: len(each[1]))
        self._patience = _PATIENCE
        moves = self._shrunk(moves, lambda fewer: self._fails(seed, fewer))
        self._fails(seed, moves)
        return self._short_game(seed, moves)

    def _start(self, seed: int) -> State:
        return start_on(self._game, seed, "checked")

    def _cause(self) -> int:
        """Of the fault that has just been raised."""
        cells = self._runner.local.context.cells
        site, detail = cells.chain_site[0], cells.chain_detail[0]
        is_question = self._runner.catalog.description.sites[site].is_question
        return _ENDLESS if is_question and detail == machine.TOO_MANY_MOVES else site

    def _alike(self, seed: int) -> Iterator[int]:
        """The seeds of other games with the same fault."""
        first, reflexes = 0, new_origin(self._game, seed).reflexes
        for _ in range(_MOST_EXAMPLES):
            try:
                numbers = range(first, _FURTHER_GAMES)
                for _rows in play_games(self._runner, numbers, seed, reflexes, rows=BRIEF_ROWS):
                    pass
                return
            except Fault:
                number = game_in_play(self._runner)
                first = number + 1
                if self._cause() == self._wanted:
                    yield game_seed(seed, number)

    def _random_game(self, seed: int, most: int = machine.MOST_MOVES) -> list[_Move]:
        """The moves as they were really made, since against a clock some are late or fumbled."""
        moves: list[_Move] = []

        def hear(m: machine.Machine, event: int, a: int, b: int, *_: int) -> int:
            if event == machine.CHOSE:
                moves.append(_Move(a - 1, b, m.time + m.paused))
            elif event == machine.TIMED_OUT and not a:
                moves.append(_Move(0, None, m.time + m.paused))
            return 0

        bot = RandomBot(seed)
        with suppress(Fault), self._runner.heard_by(hear):
            state = self._start(seed)
            while state.player is not None and len(moves) < most:
                state.apply(bot.choose(state.seat(state.player)))
        return moves

    def _follow(self, seed: int, moves: list[_Move], made: list[_Move]) -> State:
        """Makes those of the moves that still can be made, by whoever is now asked."""
        state = self._start(seed)
        self._patience -= len(moves) + 1
        for seat, action, time in moves:
            if state.player is None:
                break
            deadline = state.deadline
            if action is None:
                if deadline is not None:
                    made.append(_Move(0, None, deadline))
                    state.timeout()
                continue
            seat = seat if seat in state.actors else state.player
            if action in state.legal_actions(seat):
                time = max(state.time, time if deadline is None else min(time, deadline))
                made.append(_Move(seat, action, time))
                state.apply(action, seat, at=time)
        return state

    def _fails(self, seed: int, moves: list[_Move]) -> list[_Move] | None:
        made: list[_Move] = []
        try:
            self._follow(seed, moves, made)
        except Fault as fault:
            if self._cause() == self._wanted:
                self._message = str(fault)
                return made
        return None

    def _never_ends(self, state: State, most: int | None) -> bool:
        for number in range(_PLAY_OUTS if most else 1):
            try:
                play_out(state, number, most_moves=most)
                return False
            except Fault:
                self._patience -= (most or 0) // 4
                if self._cause() != _ENDLESS:
                    return False
        return True

    def _trap(self, seed: int) -> ShortGame:
        """The fewest moves after which only the loop's actions are left, and it never ends."""
        game, split = self._random_game(seed, _LONG_GAME), self._runner.moves.split
        loop = {split(a)[0].name for _, a, _ in game[_LONG_GAME // 2 :] if a is not None}

        def trial(moves: list[_Move], most: int | None = _LONG_GAME) -> list[_Move] | None:
            made: list[_Move] = []
            with suppress(Fault):
                state = self._follow(seed, moves, made)
                is_looping = loop.issuperset(split(a)[0].name for a in state.legal_actions())
                if is_looping and self._never_ends(state, most):
                    return made
            return None

        for length in (0, *(2**n for n in range(_LONG_GAME.bit_length() + 1))):
            if (moves := trial(game[:length])) is not None:
                moves = self._shrunk(moves, trial)
                if trial(moves, None) is not None:
                    return self._short_game(seed, moves, play_outs=_PLAY_OUTS)
                break
        return self._short_game(seed, [], play_outs=1)

    def _shrunk(self, moves: list[_Move], trial: _Trial) -> list[_Move]:
        """Leaves out long runs of moves and then short ones, until none can go."""
        a_round, before = 2 * self._game.players, None
        while before != len(moves):
            before = len(moves)
            halves = (before >> n for n in range(1, before.bit_length()))
            for size in sorted({*halves, *range(1, a_round + 1)}, reverse=True):
                at = 0
                while at + size <= len(moves) and self._patience > 0:
                    if (fewer := trial(moves[:at] + moves[at + size :])) is not None:
                        moves = fewer
                    else:
                        at += size if size > a_round else 1
        return moves

    def _short_game(self, seed: int, moves: list[_Move], play_outs: int = 0) -> ShortGame:
        describe = self._runner.moves.describe
        decisions = [
            Decision(None, "timeout", time) if a is None else Decision(seat, describe(a), time)
            for seat, a, time in moves
        ]
        return ShortGame(self._about(), self._message, seed, decisions, play_outs)

    def _about(self) -> str:
        if self._wanted == _ENDLESS:
            return "endless-game"
        site = self._runner.catalog.description.sites[self._wanted]
        if site.is_invariant:
            return "broken-invariant"
        return "stuck-player" if site.is_stuck else "fault"
