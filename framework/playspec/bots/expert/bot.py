"""The bot itself, which finds out its game from the seat. NumPy is loaded only then."""

from __future__ import annotations

import signal
import threading
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from playspec import progress
from playspec.bots.choosing import choices_of
from playspec.bots.options import duration, one_of
from playspec.bots.search import SearchBot
from playspec.engine.game import Game, game_at, kept_with
from playspec.engine.state import Seat
from playspec.errors import PlayspecError, UsageError
from playspec.extras import missing, require_extra
from playspec.files import read_bytes, shown_path

if TYPE_CHECKING:
    from playspec.bots.expert.knowledge import Knowledge
    from playspec.bots.expert.playing import Player

LIBRARIES = "numpy", "scipy"
_lock = threading.RLock()


class _Level(NamedTuple):
    thought: float  # ms
    noise: float  # the most by which it misjudges a plan; a win is worth about 1
    iterations: int  # of the search that stands in for it


LEVELS = {
    "beginner": _Level(0.3, 0.5, 8),
    "casual": _Level(1, 0.15, 60),
    "strong": _Level(15, 0, 1000),
    "best": _Level(400, 0, 20_000),
}


class ExpertBot:
    """`thought` is the ms of work for a decision, which is counted and so always plays alike.

    Unless it `waits`, `search` stands in until the cache has a bot for the game.
    """

    def __init__(
        self,
        seed: int,
        level: str = "strong",
        thought: float | None = None,
        seconds: float | None = None,
        file: str | None = None,
    ) -> None:
        self._level = LEVELS[one_of("expert", "level", level, LEVELS)]
        self._seconds = inf if seconds is None else duration("expert", "seconds", seconds)
        is_by_the_clock = seconds is not None and not self._level.noise
        usual = 1000 * self._seconds if is_by_the_clock else self._level.thought
        self._thought = usual if thought is None else duration("expert", "thought", thought)
        if file == "":
            raise UsageError("The option 'file' of the bot expert needs the name of a bot's file.")
        self._file, self._seed, self.waits = file and str(file), seed, True
        self._stand_in = SearchBot(
            seed, None if is_by_the_clock else self._level.iterations, seconds
        )
        self._player: Player | None = None
        self.imagined = self._stand_in.imagined

    def choose(self, seat: Seat) -> int:
        choices_of(seat)
        if not (known := self.knowledge(game_at(seat))):
            return self._stand_in.choose(seat)
        from playspec.bots.expert.knowledge import WORK_A_SECOND
        from playspec.bots.expert.playing import Player, Thought

        self._player = self._player or Player(self._seed, self.imagined)
        noise = self._level.noise
        thought = Thought(int(self._thought * WORK_A_SECOND / 1000), self._seconds, noise)
        return self._player.choose(seat, known, "planning" if noise else known.style, thought)

    def knowledge(self, game: Game) -> Knowledge | None:
        """It is read or learned once for each loaded game."""
        held = _held(game)
        if self._file not in held:
            if missing(*LIBRARIES) and not self.waits and not self._file:
                return None
            require_extra("lab", "The bot expert", *LIBRARIES)
            with _lock:
                if self._file not in held and (known := self._fetch(game)):
                    held[self._file] = known
        return held.get(self._file)

    def _fetch(self, game: Game) -> Knowledge | None:
        from playspec.bots.expert import files, training

        if self._file:
            path = Path(self._file).expanduser()
            return files.from_bytes(read_bytes(path), game, shown_path(path))
        if self.waits:
            return training.learned(game)
        known = training.cached(game)
        return known if known and known.is_complete else None

    def packed(self, game: Game) -> tuple[str | None, bytes]:
        """For `unpack`, in another process."""
        from playspec.bots.expert import files

        known = self.knowledge(game)
        assert known
        return self._file, files.as_bytes(known)


def _held(game: Game) -> dict[str | None, Knowledge]:
    """By file, or None for the cache's."""
    held: dict[str | None, Knowledge] = kept_with(game).setdefault(ExpertBot, {})
    return held


def unpack(game: Game, file: str | None, data: bytes) -> None:
    require_extra("lab", "The bot expert", *LIBRARIES)
    from playspec.bots.expert import files

    _held(game)[file] = files.from_bytes(data, game, file or "The expert")


def teach_meanwhile(game: Game) -> None:
    """In one process for each game, which ends with this one at the latest."""
    import multiprocessing

    kept = kept_with(game)
    if multiprocessing.Process not in kept and not missing(*LIBRARIES):
        spawning = multiprocessing.get_context("spawn")
        kept[multiprocessing.Process] = spawning.Process(
            None, learn_quietly, args=[game], daemon=True
        )
        kept[multiprocessing.Process].start()


def learn_quietly(game: Game) -> None:
    """For a process of its own, which leaves the result in the cache."""
    from playspec.bots.expert import training

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    progress.is_shown.set(False)
    try:
        training.learned(game, jobs=1)
    except PlayspecError:  # whoever plays the game is told of that
        return
