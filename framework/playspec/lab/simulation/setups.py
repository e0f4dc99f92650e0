"""One game with its players, and the measures that its rows hold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from playspec.bots.expert.bot import ExpertBot
from playspec.bots.registry import lineup_of, make_bot
from playspec.engine.game import Game, blueprint_of, model_of
from playspec.engine.naming import seat_name
from playspec.engine.reflexes import Profile
from playspec.engine.tally import MOVES, SCORES, TIME, Tally
from playspec.model.components import Kind


class Measure(NamedTuple):
    """A whole number that each game yields."""

    topic: str
    name: str


def _distinct_labels(kind: Kind) -> dict[str, str]:
    """Each item's name as written, by its word. Namesakes are told apart by their words."""
    uses = Counter(item.label for item in kind.items)
    return {
        item.word: item.label if uses[item.label] == 1 else f"{item.label} ({item.word})"
        for item in kind.items
    }


def _as_written(rule: str, carriers: dict[str, str]) -> str:
    item, dot, name = rule.rpartition(".")
    return carriers.get(item, item) + dot + name


class Setup(Tally):
    """The bots move one seat on with each game. Reflexes stay with their seats."""

    def __init__(
        self, game: Game, bots: str | Sequence[str], reflexes: Profile | Sequence[Profile] | None
    ) -> None:
        super().__init__(game, reflexes)
        self.game, self.players, self.profiles = game, game.players, reflexes
        self.seats = [seat_name(seat) for seat in range(game.players)]
        self.lineup = lineup_of(bots, game.players)
        names = list(dict.fromkeys(self.lineup))
        made = [make_bot(name, 0, blueprint_of(game).available) for name in names]
        self.experts = [each for each in made if isinstance(each, ExpertBot)]
        self.rivals = names if len(names) > 1 else []
        self.rotations = game.players if self.rivals else 1
        self.is_native = names == ["random"] and not self.is_observed
        self._endings: dict[int, str] = {}
        self._name_measures()

    def compile(self) -> None:
        super().compile()
        for each in self.experts:
            each.knowledge(self.game)

    def _name_measures(self) -> None:
        model, players = model_of(self.game), self.players
        names = {kind.name: _distinct_labels(kind) for kind in model.kinds.values()}
        carriers = {word: label for each in names.values() for word, label in each.items()}
        self.is_timed = model.is_timed
        self.rules = [Measure(about, _as_written(name, carriers)) for about, name in self.counted]
        self.items = [
            Measure("item", f"{kind.name}.{item}")
            for kind in self.kinds
            for item in names[kind.name].values()
        ]
        self.columns = {Measure("length", "moves"): MOVES}
        if self.is_timed:
            self.columns[Measure("length", "time")] = TIME
        for seat, name in enumerate(self.seats):
            self.columns[Measure("score", name)] = SCORES + seat
            self.columns[Measure("moves", name)] = SCORES + players + seat
        for column, name in enumerate(self.metrics, self.metrics_at):
            self.columns[Measure("metric", name)] = column

    def seating(self, number: int) -> list[str]:
        """The bot in each seat, in this game of the run."""
        return [self.lineup[(seat - number) % self.players] for seat in range(self.players)]

    def seats_of(self, bot: str, number: int) -> int:
        """As a mask, like a row's winners."""
        return sum(1 << seat for seat, name in enumerate(self.seating(number)) if name == bot)

    def ending(self, site: int) -> str:
        """The statement that ended a game, and where it is written."""
        if site not in self._endings:
            where = self.ending_statement(site)
            self._endings[site] = (
                f"{where.text} ({PurePath(where.source.path).name}:{where.line})"
                if site and where
                else "played to the end"
            )
        return self._endings[site]
