"""Short matches between the styles, which decide how the expert plays and say how strong it is."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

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


def choose_style(
    known: Knowledge, work: int, seed: int, map_: Map, stop: threading.Event
) -> Iterator[int]:
    """Gives the work as it is done. A challenger must be ahead by over a standard error."""
    thought = min(_THOUGHT, work // (2 * _FEWEST_GAMES * known.survey.moves) + 1)
    each = known.survey.moves * (thought + _OVERHEAD) * (1 if known.has_rivals else 2)
    games = min(max(work // (2 * each), _FEWEST_GAMES), _MOST_GAMES)
    best: Style = "planning"
    challengers: tuple[Style, ...] = "guided search", "search"
    for challenger in challengers:
        play = partial(_pair, known, best, challenger, Thought(thought), stop)
        results = []
        for pair in map_(play, range(games), [game_seed(seed, n) for n in range(games)]):
            results += [pair] if pair else []
            yield work // (2 * games)
        points, wins = known.emphasis
        gaps = [
            wins * (theirs.won - ours.won) + points * (theirs.points - ours.points) / known.spread
            for ours, theirs in results
        ]
        known.strength = _in_words(known, results)
        if gaps[1:] and fmean(gaps) > stdev(gaps) / len(gaps) ** 0.5:
            best = challenger
    known.style = best
    if best == "search":
        known.strength += " So it plays as search does."


def _in_words(known: Knowledge, results: list[tuple[_Result, _Result]]) -> str:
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
    known: Knowledge,
    style: Style,
    other: Style,
    thought: Thought,
    stop: threading.Event,
    number: int,
    seed: int,
) -> tuple[_Result, _Result] | None:
    """Against each other; or with no rivals, each on the same deal."""
    seats = range(known.game.players)
    side = known.planner.sides[number % len(seats)]

    def played(styles: list[Style]) -> list[_Result]:
        state, players = start_unobserved(known.game, seed), [Player(seed) for _ in seats]
        for _ in range(known.most_moves):
            if stop.is_set():
                raise KeyboardInterrupt
            if (seat := state.player) is None:
                break
            state.apply(players[seat].choose(state.seat(seat), known, styles[seat], thought))
        return [_Result(seat in state.winners, points) for seat, points in enumerate(state.scores)]

    def mean(results: list[_Result]) -> _Result:
        return _Result(*map(fmean, zip(*results, strict=True)))

    try:
        if not known.has_rivals:
            return mean(played([style] * len(seats))), mean(played([other] * len(seats)))
        results = played([style if seat in side else other for seat in seats])
    except (Fault, PluginError):
        return None
    return mean([results[n] for n in side]), mean([results[n] for n in seats if n not in side])
