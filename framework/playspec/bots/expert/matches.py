"""Short matches, which choose between values and between styles, and say how strong it is."""

from __future__ import annotations

import threading
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple, TypeAlias

from playspec.bots.expert.knowledge import Knowledge, Style
from playspec.bots.expert.learning import Map
from playspec.bots.expert.playing import Player, Thought
from playspec.engine.game import start_unobserved
from playspec.errors import Fault, PluginError
from playspec.runtime.generator import game_seed

_THOUGHT, _OVERHEAD = 10**7, 10**6  # the work of a decision
_FEWEST_GAMES, _MOST_GAMES = 4, 160


class _Result(NamedTuple):
    """Of the side that played in one style."""

    won: float
    points: float


class _Entrant(NamedTuple):
    known: Knowledge
    style: Style


_Results: TypeAlias = list[tuple[_Result, _Result]]


@dataclass
class Matches:
    """Each method gives the work as it is done."""

    seed: int
    map_: Map
    stop: threading.Event

    def beats(self, other: Knowledge, known: Knowledge, work: int) -> Generator[int, None, bool]:
        """Whether the other value plays better. Plans need little thought to show that."""
        entrants = _Entrant(known, "planning"), _Entrant(other, "planning")
        results = yield from self._match(*entrants, work, _THOUGHT // 3)
        return sum(_gaps(known, results)) > 0

    def choose_style(self, known: Knowledge, work: int) -> Generator[int, None, None]:
        """A challenger must be ahead by over a standard error."""
        best = _Entrant(known, "planning")
        for challenger in _Entrant(known, "guided search"), _Entrant(known, "search"):
            results = yield from self._match(best, challenger, work // 2, _THOUGHT)
            gaps, known.strength = _gaps(known, results), _in_words(known, results)
            if gaps[1:] and fmean(gaps) > stdev(gaps) / len(gaps) ** 0.5:
                best = challenger
        known.style = best.style
        if best.style == "search":
            known.strength += " So it plays as search does."

    def _match(
        self, ours: _Entrant, theirs: _Entrant, work: int, most_thought: int
    ) -> Generator[int, None, _Results]:
        moves, results = ours.known.survey.moves, []
        thought = min(most_thought, work // (_FEWEST_GAMES * moves) + 1)
        each = moves * (thought + _OVERHEAD) * (1 if ours.known.has_rivals else 2)
        games = min(max(work // each, _FEWEST_GAMES), _MOST_GAMES)
        play = partial(_pair, ours, theirs, Thought(thought), self.stop)
        for pair in self.map_(play, range(games), [game_seed(self.seed, n) for n in range(games)]):
            results += [pair] if pair else []
            yield work // games
        return results


def _gaps(known: Knowledge, results: _Results) -> list[float]:
    """How far the second entrant was ahead in each game."""
    points, wins = known.emphasis
    return [
        wins * (theirs.won - ours.won) + points * (theirs.points - ours.points) / known.spread
        for ours, theirs in results
    ]


def _in_words(known: Knowledge, results: _Results) -> str:
    if not results:
        return "No game against search could be finished."
    ours, theirs = (
        _Result(*map(fmean, zip(*side, strict=True))) for side in zip(*results, strict=True)
    )
    rival = "each search bot" if known.has_rivals and known.game.players > 2 else "search"
    points = f", and scored {ours.points:.1f} to {theirs.points:.1f}" * bool(known.emphasis[0])
    return (
        f"With what it has learned and equal work, it won {ours.won:.0%} of {len(results)} quick "
        f"games, where {rival} won {theirs.won:.0%}{points}."
    )


def _pair(
    ours: _Entrant,
    theirs: _Entrant,
    thought: Thought,
    stop: threading.Event,
    number: int,
    seed: int,
) -> tuple[_Result, _Result] | None:
    """Against each other; or with no rivals, each on the same deal."""
    known, seats = ours.known, range(ours.known.game.players)
    side = known.planner.sides[number % len(seats)]

    def played(entrants: list[_Entrant]) -> list[_Result]:
        state, players = start_unobserved(known.game, seed), [Player(seed) for _ in seats]
        for _ in range(known.most_moves):
            if stop.is_set():
                raise KeyboardInterrupt
            if (seat := state.player) is None:
                break
            state.apply(players[seat].choose(state.seat(seat), *entrants[seat], thought))
        return [_Result(seat in state.winners, points) for seat, points in enumerate(state.scores)]

    def mean(results: list[_Result]) -> _Result:
        return _Result(*map(fmean, zip(*results, strict=True)))

    try:
        if not known.has_rivals:
            return mean(played([ours] * len(seats))), mean(played([theirs] * len(seats)))
        results = played([ours if seat in side else theirs for seat in seats])
    except (Fault, PluginError):
        return None
    return mean([results[n] for n in side]), mean([results[n] for n in seats if n not in side])
