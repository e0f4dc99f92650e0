"""How each item was drawn, offered, taken and played, in the games that were followed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from playspec.lab.simulation.followed_sums import WHOLE
from playspec.lab.simulation.setups import Setup, as_written
from playspec.lab.simulation.sums import Key, Sums
from playspec.lab.statistics import intervals
from playspec.lab.statistics.formatting import in_words
from playspec.lab.statistics.summary import Figures, fortunes

_AS_A_RULE, _NEARLY_ALL = 0.75, 0.8


class Uses:
    """Rates are of seats: each counts once in a game, however often it had the chance."""

    def __init__(self, setup: Setup, sums: Sums) -> None:
        self._setup, self._items = setup, setup.follower.whereabouts.items
        self.holders, self._counts = dict(sums.followed.holders), sums.followed.counts
        self._seats = sums.followed.games * setup.players
        self._choices: list[Key] = sorted(key[1:] for key in self.holders if key[0] == "offered")
        self._by_item = defaultdict[object, list[Key]](list)
        for each in self._choices:
            self._by_item[each[2]].append(each)
        self._ways = self._usual_ways()
        for use, about in ("taken", "takes"), ("played", "plays"):
            for item in range(len(self._items)):
                if not any(self._does(about, each) for each in self._by_item[item]):
                    self.holders.pop((use, item), None)

    def _usual_ways(self) -> dict[tuple[str, str], Key]:
        """By kind and `takes` or `plays`: the move and argument that most often does that."""
        times: dict[tuple[str, str], dict[Key, int]] = defaultdict(lambda: defaultdict(int))
        for choice, about in ((each, a) for each in self._choices for a in ("takes", "plays")):
            if self._does(about, choice):
                kind = self._items[int(choice[2])][0].name
                times[about, kind][choice[:2]] += self._counts[about, *choice]
        return {key: max(ways, key=ways.__getitem__) for key, ways in times.items()}

    def _does(self, about: str, choice: Key) -> bool:
        """As a rule, and not as an attack now and then sends its own card to the grave."""
        return self._counts[about, *choice] > _AS_A_RULE * self._counts["times", *choice]

    def by_kind(self) -> Iterator[list[int]]:
        for _, items in groupby(range(len(self._items)), lambda n: self._items[n][0].name):
            yield [*items]

    def name(self, item: int) -> str:
        kind, face = self._items[item]
        return f"{kind.name}.{self._setup.item_names[kind.name][kind.words[face - 1]]}"

    def in_a_sentence(self, item: int) -> str:
        kind, _, label = self.name(item).partition(".")
        return f"the {kind.lower()} {in_words(label)}"

    def figures(self) -> Figures:
        return {
            "item_use": [each for items in self.by_kind() for each in self._of_kind(items)],
            "choices": [*map(self._of_choice, self._choices)],
        }

    def _of_kind(self, items: list[int]) -> list[Figures]:
        entries = [
            {
                "name": self.name(item),
                "drawn": self._use("drawn", item),
                "offered": self._offered("takes", item),
                "take_rate": self._rate_of("takes", item),
                "taken": self._use("taken", item),
                "playable": self._offered("plays", item),
                "play_rate": self._rate_of("plays", item),
                "played": self._use("played", item),
            }
            for item in items
        ]
        is_used = any(each[use] for each in entries for use in ("drawn", "taken", "played"))
        return entries if is_used else []

    def _of_choice(self, choice: Key) -> Figures:
        move, argument, item = choice
        return {
            "action": as_written(str(move), self._setup.carriers),
            "argument": argument,
            "name": self.name(int(item)),
            "offered": self.holders["offered", *choice].seats / self._seats,
            "take_rate": self._take_rate(choice),
            "each_game": self._counts["times", *choice] * self._setup.players / self._seats,
            "chosen": self._use("chosen", *choice),
        }

    def _use(self, *key: str | int) -> Figures | None:
        if not (holders := self.holders.get(key)):
            return None
        when = self._counts["when", *key] / (WHOLE * holders.seats)
        return fortunes(holders) | {"of_seats": holders.seats / self._seats, "when": when}

    def _choice_of(self, about: str, item: int) -> Key:
        """An item that is played by an action of its own has that in place of its kind's way."""
        way = self._ways.get((about, self._items[item][0].name), ())
        if ("offered", *way, item) in self.holders:
            return *way, item
        own = (each for each in self._by_item[item] if self._does(about, each))
        return max(own, key=lambda each: self._counts[about, *each], default=())

    def _offered(self, about: str, item: int) -> float | None:
        if (about, self._items[item][0].name) not in self._ways:
            return None
        holders = self.holders.get(("offered", *self._choice_of(about, item)))
        return holders.seats / self._seats if holders else 0.0

    def _rate_of(self, about: str, item: int) -> Figures | None:
        return self._take_rate(choice) if (choice := self._choice_of(about, item)) else None

    def _take_rate(self, choice: Key) -> Figures:
        offered, chosen = self.holders["offered", *choice], self.holders.get(("chosen", *choice))
        count, squares = (chosen.seats, chosen.seats_squared) if chosen else (0, 0)
        seats = offered.seats, offered.seats_squared
        error = intervals.ratio_error(count, squares, self._counts["both", *choice], *seats)
        share = count / offered.seats
        interval = intervals.of_clustered_share(share, error, offered.seats, offered.games)
        return {"count": count, "share": share, "interval": interval}

    def appeal(self, items: list[int]) -> Iterator[tuple[str, str, dict[int, Figures]]]:
        """For taking and for playing: its verb, who had the chance, and each item's rate.

        Each rate also says `among` how many games there was a chance.
        """
        taken, played = dict[int, Figures](), dict[int, Figures]()
        # One that can never be played is dead if nearly all others can, and otherwise a mere score.
        way = self._ways.get(("plays", self._items[items[0]][0].name), ())
        playable = sum(("offered", *way, each) in self.holders for each in items)
        for item in items:
            if choice := self._choice_of("takes", item):
                among = self.holders["offered", *choice].games
                taken[item] = _of_games(self._take_rate(choice)["share"], among)
            had = [h for use in ("drawn", "taken") if (h := self.holders.get((use, item)))]
            if had and (playable >= _NEARLY_ALL * len(items) or self._choice_of("plays", item)):
                used, most = self.holders.get(("played", item)), max(had, key=lambda h: h.seats)
                played[item] = _of_games(min(used.seats / most.seats, 1) if used else 0, most.games)
        yield "taken", "who could take it", taken
        yield "played", "who had it", played


def _of_games(share: float, games: int) -> Figures:
    """Seats at one table are not independent, so each game counts as one trial."""
    interval = intervals.of_share(share * games, games)
    return {"count": share * games, "among": games, "share": share, "interval": interval}
