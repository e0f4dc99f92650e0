"""One game with its players, and what each column of its rows holds (see the runtime's `tally`)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from playspec.bots.registry import lineup_of, make_bot
from playspec.compiler.program import KindInfo
from playspec.engine.execution.faults import location_of
from playspec.engine.execution.runner import Runner
from playspec.engine.game import Game
from playspec.engine.inside import (
    blueprint_of,
    catalog_of,
    description_of,
    observers_of,
    runner_for,
)
from playspec.engine.naming import seat_name
from playspec.engine.reflexes import Profile, read_reflexes
from playspec.errors import PlayspecError
from playspec.runtime import machine

SEED, MOVES, TIME, WINNERS, SCORES = range(5)


class Measure(NamedTuple):
    """A whole number that each game yields."""

    topic: str
    name: str


def _distinct_labels(kind: KindInfo) -> dict[str, str]:
    """Each item's name as written, by its word. Namesakes are told apart by their words."""
    uses = Counter(kind.labels)
    return {
        word: label if uses[label] == 1 else f"{label} ({word})"
        for word, label in zip(kind.items, kind.labels, strict=True)
    }


def _as_written(rule: str, carriers: dict[str, str]) -> str:
    item, dot, name = rule.rpartition(".")
    return carriers.get(item, item) + dot + name


class Setup:
    """The bots move one seat on with each game. Reflexes stay with their seats."""

    def __init__(
        self, game: Game, bots: str | Sequence[str], reflexes: Profile | Sequence[Profile] | None
    ) -> None:
        self.game, self.players, self.profiles = game, game.players, reflexes
        self.seats = [seat_name(seat) for seat in range(game.players)]
        self.reflexes = read_reflexes(reflexes, game.players)
        self.lineup = lineup_of(bots, game.players)
        names = list(dict.fromkeys(self.lineup))
        for name in names:
            make_bot(name, 0, blueprint_of(game).available)  # so a wrong one is refused at once
        self.rivals = names if len(names) > 1 else []
        self.rotations = game.players if self.rivals else 1
        self.is_native = names == ["random"] and not observers_of(game)
        self._endings: dict[int, str] = {}
        self._lay_out()

    def _lay_out(self) -> None:
        description, players = description_of(self.game), self.players
        facts, self.is_timed = description.facts, description.is_timed
        self.metrics, self.lines = (
            [each.name for each in description.exports if each.role == role]
            for role in ("metric", "line")
        )
        counted = description.counters[: facts["reported"]]
        names = {kind.name: _distinct_labels(kind) for kind in description.kinds}
        carriers = {word: label for each in names.values() for word, label in each.items()}
        self.rules = [Measure(each.about, _as_written(each.name, carriers)) for each in counted]
        self.items = [
            Measure("item", f"{kind.name}.{item}")
            for kind in description.kinds
            if facts["kind_holdable"][kind.number] >= 0
            for item in names[kind.name].values()
        ]
        self.metrics_at = SCORES + 2 * players
        self.ending_at = self.metrics_at + len(self.metrics)
        self.lines_at = self.ending_at + 1
        self.rules_at = self.lines_at + len(self.lines) * players
        self.items_at = self.rules_at + len(self.rules) * (players + 1)
        self.width = self.items_at + len(self.items) * players
        if self.width > machine.TALLY_WORDS:
            raise PlayspecError(f"{self.game.name} has too many items and rules to report on.")
        self.columns = {Measure("length", "moves"): MOVES}
        if self.is_timed:
            self.columns[Measure("length", "time")] = TIME
        for seat, name in enumerate(self.seats):
            self.columns[Measure("score", name)] = SCORES + seat
            self.columns[Measure("moves", name)] = SCORES + players + seat
        for column, name in enumerate(self.metrics, self.metrics_at):
            self.columns[Measure("metric", name)] = column

    def runner(self) -> Runner:
        """Compiles the build that the games will run on. Only the checked one can be observed."""
        return runner_for(self.game, "checked" if observers_of(self.game) else "fast")

    def seating(self, number: int) -> list[str]:
        """The bot in each seat, in this game of the run."""
        return [self.lineup[(seat - number) % self.players] for seat in range(self.players)]

    def seats_of(self, bot: str, number: int) -> int:
        """As a mask, like a row's winners."""
        return sum(1 << seat for seat, name in enumerate(self.seating(number)) if name == bot)

    def ending(self, site: int) -> str:
        """The statement that ended a game, and where it is written."""
        if site not in self._endings:
            where = location_of(catalog_of(self.game), blueprint_of(self.game).files, site)
            self._endings[site] = (
                f"{where.text} ({PurePath(where.source.path).name}:{where.line})"
                if site and where
                else "played to the end"
            )
        return self._endings[site]
