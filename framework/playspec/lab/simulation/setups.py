"""One game with its players, and the measures that its rows hold."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from playspec.bots.expert.bot import ExpertBot, unpack
from playspec.bots.registry import lineup_of, make_bot
from playspec.engine.game import Game, blueprint_of, model_of
from playspec.engine.interventions import Interventions
from playspec.engine.naming import seat_name
from playspec.engine.reflexes import Profile
from playspec.engine.tally import MOVES, SCORES, TIME, WINNERS, GameFailed, Tally
from playspec.model.components import Kind

if TYPE_CHECKING:
    from playspec.engine.following import Follower

_GAMES_TO_TELL = 60  # whether a game is co-operative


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


def as_written(rule: str, carriers: dict[str, str]) -> str:
    item, dot, name = rule.rpartition(".")
    return carriers.get(item, item) + dot + name


class Setup(Tally):
    """Unless they stay put, the bots move one seat on with each game. Reflexes stay with seats."""

    def __init__(
        self,
        game: Game,
        bots: str | Sequence[str],
        reflexes: Profile | Sequence[Profile] | None,
        stay_put: bool = False,
    ) -> None:
        super().__init__(game, reflexes)
        self.game, self.players, self.profiles = game, game.players, reflexes
        self.seats = [seat_name(seat) for seat in range(game.players)]
        self.lineup = lineup_of(bots, game.players)
        made = {name: make_bot(name, 0, blueprint_of(game).available) for name in self.lineup}
        self.experts = {name: bot for name, bot in made.items() if isinstance(bot, ExpertBot)}
        self.rivals = [*made] if len(made) > 1 and not stay_put else []
        self.rotations = game.players if self.rivals else 1
        self.is_native = [*made] == ["random"] and not self.is_observed
        self._endings: dict[int, str] = {}
        self._interventions: dict[str, Interventions] = {}
        self._name_measures()

    def compile(self) -> None:
        super().compile()
        for each in self.experts.values():
            each.knowledge(self.game)

    def __reduce__(self) -> tuple[object, ...]:
        """With what its experts have learned."""
        experts = [each.packed(self.game) for each in self.experts.values()]
        return _restored, (self.game, self.lineup, self.profiles, not self.rivals, experts)

    @cached_property
    def follower(self) -> Follower:
        from playspec.engine.following import Follower  # which needs numpy

        return Follower(self.game, self.profiles)

    def interventions(self, kind: str) -> Interventions:
        if kind not in self._interventions:
            self._interventions[kind] = Interventions(self.game, self.profiles, kind)
        return self._interventions[kind]

    @cached_property
    def is_cooperative(self) -> bool:
        """Whether all win or lose together, as one who plays alone does."""
        teams, everyone = model_of(self.game).scoring.fixed_teams, (1 << self.players) - 1
        if teams or self.players == 1:
            return len(teams) <= 1
        rows = array("q")
        for number in range(_GAMES_TO_TELL):
            with suppress(GameFailed):
                for each in self.random_games(range(number, number + 1), 0):
                    rows += each
        games = [rows[at : at + self.width] for at in range(0, len(rows), self.width)]
        if not all(
            row[WINNERS] in (0, everyone) and len({*row[SCORES : SCORES + self.players]}) == 1
            for row in games
        ):
            return False
        # Rivals who always draw at random look the same, but for how their games end.
        endings = (self.ending(row[self.ending_at]) for row in games)
        return any(row[WINNERS] for row in games) or any(e.startswith("lose") for e in endings)

    def _name_measures(self) -> None:
        model, players = model_of(self.game), self.players
        names = {kind.name: _distinct_labels(kind) for kind in model.kinds.values()}
        carriers = {word: label for each in names.values() for word, label in each.items()}
        self.is_timed, self.is_real_time = model.is_timed, model.is_real_time
        self.rules = [Measure(about, as_written(name, carriers)) for about, name in self.counted]
        self.item_names, self.carriers = names, carriers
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
        steps = number % self.rotations
        return [self.lineup[(seat - steps) % self.players] for seat in range(self.players)]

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


def _restored(
    game: Game,
    bots: list[str],
    reflexes: Profile | Sequence[Profile] | None,
    stay_put: bool,
    experts: list[tuple[str | None, bytes]],
) -> Setup:
    for file, data in experts:
        unpack(game, file, data)
    return Setup(game, bots, reflexes, stay_put)
