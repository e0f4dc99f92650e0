"""A whole course of training, and the cache in which its result is kept."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from itertools import chain, islice

from playspec.bots.expert import files
from playspec.bots.expert.knowledge import WORK_A_SECOND, Knowledge
from playspec.bots.expert.learning import ROUNDS, learn
from playspec.bots.expert.matches import Matches
from playspec.engine.execution import cache
from playspec.engine.features.enriching import VARIABLE
from playspec.engine.features.planner import survey_of
from playspec.engine.game import Game, blueprint_of, model_of
from playspec.errors import PlayspecError, UsageError
from playspec.model.fingerprint import fingerprint
from playspec.progress import bar

MOST_JOBS = 4  # that have anything to do
_USUAL_MINUTES, _LONGEST = 3, 100_000
_FOR_MATCHES, _FOR_A_MOD = 0.08, 0.25  # of the work
_FOR_THE_DUEL = 0.1  # of the work of learning
_BEFORE_THE_DUEL = 0.7  # of each course
_ERRING = 2  # an erratic player begins one turn in so many at random
_LEAST_IN_COMMON = 0.7  # of the terms, for a mod to start from its game's bot


class Stopped(KeyboardInterrupt):
    """Ctrl-C, with what had been learned by then. That is in the cache too."""

    def __init__(self, known: Knowledge) -> None:
        super().__init__()
        self.known = known


def work_in(minutes: float | str | None) -> int:
    if minutes is None:
        minutes = os.environ.get("PLAYSPEC_TRAINING_MINUTES") or _USUAL_MINUTES
    with suppress(ValueError):
        if 0 < float(minutes) <= _LONGEST:
            return max(int(60 * float(minutes) * WORK_A_SECOND), 10**6)
    raise UsageError(f"Minutes of training are a number above 0, such as 0.5, not {minutes!r}.")


def _key(game: Game) -> str:
    return f"{fingerprint(model_of(game))}-{files.FORMAT}"


def cached(game: Game) -> Knowledge | None:
    """It may be of a course that was cut short: see `is_complete`."""
    if data := cache.fetch(_key(game), cache.BOT):
        with suppress(PlayspecError):
            return files.from_bytes(data, game, "")
    return None


def learned(game: Game, jobs: int | None = None) -> Knowledge:
    """From the cache, or else by the usual course."""
    known = cached(game)
    return known if known and known.is_complete else train(game, start=known, jobs=jobs)


def train(
    game: Game,
    minutes: float | None = None,
    seed: int = 0,
    jobs: int | None = None,
    start: Knowledge | None = None,
) -> Knowledge:
    """With a `start` it goes on: for that many more minutes, or else to the usual total."""
    work = work_in(minutes)
    known = start or Knowledge(game, survey_of(game))
    is_inherited = not start and _inherit(known, jobs)
    if minutes is None and not known.is_complete:
        work = max(int(work * (_FOR_A_MOD if is_inherited else 1)) - known.work, work // 10)
    matches = 0 if is_inherited and minutes is None else int(_FOR_MATCHES * work)
    stop, strength, known.strength = threading.Event(), known.strength, ""
    try:
        with _threads(jobs, stop) as pool, bar(f"Learning {files.title_of(game)}", work) as advance:
            arena, learning = Matches(seed, pool.map, stop), work - matches
            rounds = (
                _better_of_two(known, learning, arena)
                if known.has_rivals and not is_inherited
                else learn(known, learning, seed, pool.map, stop)
            )
            for done in chain(rounds, arena.choose_style(known, matches) if matches else ()):
                advance(done)
    except KeyboardInterrupt:
        known.strength = ""
        _keep(known)
        raise Stopped(known) from None
    known.strength = known.strength or strength
    _keep(known)
    return known


def _better_of_two(known: Knowledge, work: int, arena: Matches) -> Iterator[int]:
    """Self-play can settle on a poor way to play. An erratic rival frees it in some games, and
    misleads it in others. So one course has such rivals, and the winner of a duel goes on.
    """
    other, duel, before = copy(known), int(_FOR_THE_DUEL * work), known.work
    each = int((work - duel) / (1 + _BEFORE_THE_DUEL))
    plain = learn(known, each, arena.seed, arena.map_, arena.stop)
    varied = learn(other, each, arena.seed, arena.map_, arena.stop, _ERRING)
    for course in plain, varied:
        yield from islice(course, int(_BEFORE_THE_DUEL * ROUNDS))
    if (yield from arena.beats(other, known, duel)):
        other.work += known.work - before
        known.become(other)
        for done in varied:
            known.become(other)
            yield done
    else:
        known.work += other.work - before
        yield from plain


@contextmanager
def _threads(jobs: int | None, stop: threading.Event) -> Iterator[ThreadPoolExecutor]:
    with ThreadPoolExecutor(min(jobs or os.cpu_count() or 1, MOST_JOBS)) as pool:
        try:
            yield pool
        finally:
            stop.set()


def _keep(known: Knowledge) -> None:
    """Unless the cache has a bot that was trained for longer."""
    earlier = cached(known.game)
    if known.games and known.work >= (earlier.work if earlier else 0):
        cache.store(_key(known.game), files.as_bytes(known), cache.BOT)


def _inherit(known: Knowledge, jobs: int | None) -> bool:
    """Whether it is a small change of a game, whose bot it now has."""
    blueprint = blueprint_of(known.game)
    if not blueprint.sources.mods and not blueprint.parameters:
        return False
    try:
        base = Game(replace(blueprint, parameters={}).without_mods())
    except PlayspecError:  # it may need its mod
        return False
    if base.players != known.game.players:
        return False
    theirs, ours = set(Knowledge(base, survey_of(base)).terms.names), set(known.terms.names)
    if len(theirs & ours) < _LEAST_IN_COMMON * max(len(theirs), len(ours)):
        return False
    parent = learned(base, jobs)
    known.style, known.spread, known.stake = parent.style, parent.spread, parent.stake
    known.strength = f"It started from the bot of {base.name}, and plays in the same style."
    names = [name * (VARIABLE not in name) for name in parent.terms.names]
    known.adopt_by_name(names, parent.value)
    return True
