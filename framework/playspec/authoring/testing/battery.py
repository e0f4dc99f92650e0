"""The checks that every game must pass, whatever its rules."""

from __future__ import annotations

import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from playspec.authoring.testing.claims import check_pieces, everything, require
from playspec.authoring.testing.secrecy import Secrecy
from playspec.authoring.testing.verdict import Verdict
from playspec.bots.uniform import RandomBot
from playspec.engine.execution.catalog import seats_in
from playspec.engine.execution.runner import Build
from playspec.engine.game import Game, blueprint_of
from playspec.engine.internals import (
    machine_of,
    new_origin,
    runner_for,
    snapshot,
    start_on,
)
from playspec.engine.playouts import BRIEF_ROWS, game_seed, play_games
from playspec.engine.records import Record, save_record
from playspec.engine.state import State
from playspec.errors import Fault, IllegalMove, PlayspecError

_LONGEST_FOLLOWED = 1500  # moves of a game that is followed in Python


def _bytes(state: State) -> bytes:
    return snapshot(state).data


class Battery:
    """Plays `games` random games natively, and looks closely at `positions` of their decisions."""

    def __init__(self, game: Game, games: int = 200, positions: int = 40, seed: int = 0) -> None:
        self._game, self._games, self._positions, self._seed = game, games, positions, seed

    def run(self) -> Iterator[Verdict]:
        checks: dict[str, Callable[[], None]] = {
            "random games finish, and the invariants hold": self._games_finish,
            "each piece is in one place": self._pieces_are_whole,
            "the same seed and moves give the same game": self._chance_is_seeded,
            "a clone is independent": self._clones_are_independent,
            "moves read back from their text": self._text_reads_back,
            "a refused move changes nothing": self._refusals_change_nothing,
            "whoever has lost is not asked, nor anyone after the end": self._nobody_lingers,
            "a sample fits the view, and tells no secret": self._samples_keep_secrets,
            "a move's log tells no secret": lambda: self._secrecy.logs_keep_secrets(),
            "being asked to act or pass tells no secret": lambda: (
                self._secrecy.questions_keep_secrets()
            ),
            "a record replays": self._record_replays,
            "the Python dump plays the same game": self._dump_agrees,
        }
        for name, check in checks.items():
            verdict = Verdict(name, players=self._game.players)
            try:
                check()
            except Fault as fault:
                yield replace(verdict, failure=str(fault), seed=fault.seed)
                return  # the other checks would only meet it again
            except PlayspecError as error:
                verdict = replace(verdict, failure=str(error))
            yield verdict

    def _follow(self, number: int, build: Build = "checked") -> Iterator[State]:
        """Game `number` of the run, at each decision and at its end."""
        game, seed = self._game, game_seed(self._seed, number)
        state = start_on(game, seed, build)
        bot = RandomBot(seed)
        for _ in range(_LONGEST_FOLLOWED):
            yield state.clone()
            if state.player is None:
                return
            state.apply(bot.choose(state.seat(state.player)))

    @cached_property
    def _followed(self) -> list[list[State]]:
        return [list(self._follow(number)) for number in range(3)]

    @cached_property
    def _picked(self) -> list[State]:
        states = [state for game in self._followed for state in game if not state.is_over]
        stride = len(states) // self._positions | 1  # odd, so that it meets every seat
        return states[::stride]

    @cached_property
    def _secrecy(self) -> Secrecy:
        return Secrecy(self._game, self._picked)

    def _games_finish(self) -> None:
        game, origin = self._game, new_origin(self._game, self._seed)
        numbers, runner = range(self._games), runner_for(game, "checked")
        slices = play_games(runner, numbers, self._seed, origin.reflexes, rows=BRIEF_ROWS)
        first = next(rows for rows in slices if rows)
        deque(slices, maxlen=0)  # plays the rest, and keeps none of it
        if (end := self._followed[0][-1]).is_over:
            natively = [first[1], first[4 : 4 + game.players].tolist()]
            require(natively == [machine_of(end).moves, end.scores], end, "A playout differs")

    def _pieces_are_whole(self) -> None:
        for state in self._picked:
            check_pieces(state)

    def _chance_is_seeded(self) -> None:
        """Also when bots think in between, by cloning and sampling."""
        for first, again in zip(self._followed[0], self._follow(0), strict=True):
            require(_bytes(first) == _bytes(again), first, "The game went differently")
        for before, after in zip(self._followed[0][:20], self._followed[0][1:], strict=False):
            state = before.clone()
            state.sample(0, seed=1)
            history = snapshot(after).history
            assert history and history[1] is not None
            state.apply(history[1])
            require(everything(state) == everything(after), after, "Sampling changed the game")

    def _clones_are_independent(self) -> None:
        for state in self._picked:
            before, one, other = _bytes(state), state.clone(), state.clone()
            for copy in (one, other):
                copy.apply(copy.legal_actions()[-1])
            require(_bytes(state) == before, state, "A move on a clone changed the original")
            require(_bytes(one) == _bytes(other), state, "Two clones went different ways")

    def _text_reads_back(self) -> None:
        for state in self._picked:
            for seat in state.actors:
                actions = state.legal_actions(seat)
                texts = [state.describe(action) for action in actions]
                require(len(set(texts)) == len(texts), state, "Two legal moves read the same")
                for action, text in list(zip(actions, texts, strict=True))[:: len(texts) // 4 + 1]:
                    require(state.parse(text, seat) == action, state, f"'{text}' is misread")

    def _refusals_change_nothing(self) -> None:
        for original in self._picked:
            state, seat = original.clone(), original.player or 0
            legal, prompt = state.legal_actions(seat), state.view(seat)["prompt"]
            illegal = next(each for each in range(len(legal) + 1) if each not in legal)
            tries = [(illegal, seat, None), (legal[0], seat, prompt + 1)]
            tries += [
                (legal[0], s, None) for s in range(self._game.players) if s not in state.actors
            ]
            for action, by, answering in tries:
                with suppress(IllegalMove):
                    state.apply(action, by, prompt=answering)
                require(_bytes(state) == _bytes(original), state, "An illegal move had an effect")
            state.apply(legal[0], seat, prompt=prompt)
            once = _bytes(state)
            with suppress(IllegalMove):
                state.apply(legal[0], seat, prompt=prompt)
            require(_bytes(state) == once, state, "A move that was sent twice was made twice")

    def _nobody_lingers(self) -> None:
        for state in (state for game in self._followed for state in game):
            lost = seats_in(machine_of(state).lost)
            require(not set(lost) & set(state.actors), state, "A player who has lost is asked")
            is_asking = bool(state.actors), bool(state.legal_actions())
            require(is_asking == (not state.is_over,) * 2, state, "The end and the moves disagree")

    def _samples_keep_secrets(self) -> None:
        self._secrecy.samples_fit()
        self._secrecy.samples_vary()
        self._secrecy.moves_keep_secrets()

    def _record_replays(self) -> None:
        end = self._followed[0][:300][-1]
        with tempfile.TemporaryDirectory() as folder:
            save_record(end, path := Path(folder, "record.json"))
            record = Record(path, blueprint_of(self._game).available)
            *_, again = record.replay(observed=False)
        require(everything(again) == everything(end), end, "The replay ends elsewhere")

    def _dump_agrees(self) -> None:
        for native, dumped in zip(self._followed[0][:300], self._follow(0, "python"), strict=False):
            require(_bytes(native) == _bytes(dumped), native, "The builds differ")
