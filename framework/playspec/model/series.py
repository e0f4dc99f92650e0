"""A series of games, as plain data. Players count from 0, by their seats in its first game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from playspec.model.components import LARGEST, SMALLEST
from playspec.model.prose import listed

MOST_GAMES = 1000

_MOST_COLUMNS = 6

_T = TypeVar("_T")


class Form(NamedTuple):
    """How one player has fared so far. Each is also a function of the language."""

    games_played: int = 0
    games_won: int = 0
    series_total: int = 0
    last_score: int = 0
    won_last: int = 0


class Result(NamedTuple):
    """Of one game, by player."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


class Series(NamedTuple):
    """It ends after `length` games, or once a total reaches `until`, from either side of 0."""

    players: int
    length: int | None
    until: int | None
    by_points: bool  # whether the totals count before the games won
    results: tuple[Result, ...] = ()

    def player_at(self, seat: int) -> int:
        """In the next game. Whoever sat second sits first, and so on round the table."""
        return (seat + len(self.results)) % self.players

    def seated(self, by_player: Sequence[_T]) -> list[_T]:
        return [by_player[self.player_at(seat)] for seat in range(self.players)]

    def after(self, scores: Sequence[int], winners: Sequence[int]) -> Series:
        """With one more game, whose result is by seat."""
        by_player = tuple(scores[seat] for seat in sorted(range(self.players), key=self.player_at))
        result = Result(by_player, tuple(sorted(map(self.player_at, winners))))
        return self._replace(results=(*self.results, result))

    @property
    def is_sound(self) -> bool:
        """Of one that was read from a file."""
        players = range(self.players)
        return all(
            len(e.scores) == len(players) and {*e.winners} <= {*players} for e in self.results
        )

    @property
    def totals(self) -> list[int]:
        return [sum(each.scores[player] for each in self.results) for player in range(self.players)]

    @property
    def wins(self) -> list[int]:
        return [sum(p in each.winners for each in self.results) for p in range(self.players)]

    @property
    def forms(self) -> list[Form]:
        """By seat, for the next game."""
        if not self.results:
            return [Form()] * self.players
        last, totals = self.results[-1], (max(SMALLEST, min(n, LARGEST)) for n in self.totals)
        played = zip(self.wins, totals, last.scores, strict=True)
        count = len(self.results)
        return self.seated([Form(count, *each, p in last.winners) for p, each in enumerate(played)])

    @property
    def has_reached_its_total(self) -> bool:
        until = self.until or 0
        return bool(until) and any(n >= until if until > 0 else n <= until for n in self.totals)

    @property
    def is_over(self) -> bool:
        return len(self.results) >= (self.length or MOST_GAMES) or self.has_reached_its_total

    @property
    def leaders(self) -> list[int]:
        """Those who win it, if it is over. Where no game was won by anyone, nor is the series."""
        order = (self.totals, self.wins) if self.by_points else (self.wins, self.totals)
        ranks = list(zip(*order, strict=True))
        return [p for p, rank in enumerate(ranks) if rank == max(ranks) and any(self.wins)]

    @property
    def title(self) -> str:
        """Of the next game."""
        length, until = f" of {self.length}", f", until a total of {self.until}"
        return f"Game {len(self.results) + 1}{length * bool(self.length)}{until * bool(self.until)}"

    def as_data(self) -> dict[str, Any]:
        """As records and the tables' database keep it."""
        results = [{"scores": [*e.scores], "winners": [*e.winners]} for e in self.results]
        rules = {"length": self.length, "until": self.until, "by_points": self.by_points}
        return {**rules, "results": results}

    @classmethod
    def from_data(cls, data: Mapping[str, Any], players: int) -> Series:
        results = (Result(tuple(e["scores"]), tuple(e["winners"])) for e in data["results"])
        return cls(players, data["length"], data["until"], data["by_points"], tuple(results))


def letter_of(player: int) -> str:
    """What a player is called who has no name, since their seat changes."""
    return chr(ord("A") + player)


def standings_table(series: Series, names: Sequence[str]) -> list[list[str]]:
    """With its heading. The latest games' scores come before the sums."""
    shown = [*enumerate(series.results, 1)][-_MOST_COLUMNS:]
    rows = [["Player", *(f"Game {number}" for number, _ in shown), "Total", "Games won"]]
    for player, name in enumerate(names):
        figures = *(each.scores[player] for _, each in shown), series.totals[player]
        rows.append([name, *map(str, (*figures, series.wins[player]))])
    return rows


def verdict(series: Series, names: Sequence[str]) -> str:
    """Of one that is over."""
    winners = [names[player] for player in series.leaders]
    how = ", on points" if series.by_points else ", on games won"
    said = f"{listed(winners) or 'Nobody'} win{'s' * (len(winners) < 2)} the series"
    is_cut_short = not series.length and not series.has_reached_its_total
    why = f" No total reached {series.until} in {MOST_GAMES:,} games." * is_cut_short
    return f"{said}{how * bool(winners)}.{why}"
