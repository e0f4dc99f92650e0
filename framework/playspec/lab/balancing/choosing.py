"""Chooses the experiment that suits a kind, from some random games."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from playspec.bots.uniform import RandomBot
from playspec.engine.dice import Dice
from playspec.engine.game import model_of
from playspec.engine.interventions import Amount, Interventions
from playspec.engine.state import State
from playspec.errors import Fault, UsageError, suggest
from playspec.lab.balancing import moments
from playspec.lab.balancing.methods import Gains, Give, Method, Redeal, Swap
from playspec.lab.balancing.moments import Played
from playspec.lab.balancing.prices import is_a_cost
from playspec.lab.simulation.setups import Setup
from playspec.model.components import Field

METHODS = "give", "swap", "withhold"
_GAMES, _TRIALS, _MOST_FACES = 60, 12, 40
_MOSTLY = 0.85
_Change = tuple[
    int, int, list[int], bool
]  # two faces, a seat's numbers, and whether all else is alike


class Survey:
    def __init__(self, setup: Setup, changes: Interventions) -> None:
        self._setup, self._changes, self._games = setup, changes, list[Played]()
        self._faces, self.cost = range(1, len(changes.kind.items) + 1), ""
        for seed in range(_GAMES):
            try:
                self._games.append(moments.play(changes, seed, RandomBot(seed).choose))
            except Fault:
                if seed == _GAMES - 1 and not self._games:
                    raise
        if not any(each.actions for each in self._games):
            raise UsageError("Nobody has a move in this game, so there is no position to change.")

    def method(self, by: str | None, place: str | None) -> Method | None:
        """The first that works for most items, or else the one that works for more than others."""
        if by not in (None, *METHODS):
            raise UsageError(f"An item is priced by give, swap or withhold, and not by {by!r}.")
        tried: list[tuple[float, int, Method]] = []
        for method in self._candidates(self._named(place) if place else None, by):
            if by in (None, method.name):
                tried.append((self._coverage(method), -len(tried), method))
                if tried[-1][0] >= 0.5:
                    break
        return max(tried, key=lambda each: each[:2])[2] if tried else None

    def _named(self, name: str) -> Field:
        kind, places = self._changes.kind.name, self._changes.places
        own = (p.field for p in places if p.field and p.owner is not None)
        fields = {each.name: each for each in own if each.type.base == kind}
        if (name := name.removeprefix("Player.")) not in fields:
            hint = suggest(name, fields) or f" They have none for a {kind}."
            raise UsageError(f"Players have no place '{name}'.{hint}")
        return fields[name]

    @cached_property
    def _in_transit(self) -> frozenset[str]:
        """The places whose pieces mostly go on to another seat, as a hand does in a draft."""
        places, balance = self._changes.places, Counter[str]()
        for moment in (each for game in self._games for each in game.moments):
            source, target = places[moment.source], places[moment.target]
            if source.field and source.holder is not None:
                balance[source.field.label] += (
                    1 if target.holder not in (None, source.holder) else -1
                )
        used = {places[m.target].field for game in self._games for m in game.moments}
        kept = {each.label for each in used if each and each.holder == "Player"} - {*+balance}
        return frozenset(+balance if kept else ())

    def _usual_place(self, at_setup: bool) -> tuple[Field | None, int]:
        """Where most items first come to a seat, and how many pieces do.

        A card that is played comes to another of its places, but was theirs already.
        """
        changes, faces = self._changes, defaultdict[str, list[int]](list)
        fields = {each.field.label: each.field for each in changes.places if each.field}
        for game in self._games:
            had = set[int]()
            for moment in game.moments:
                into = changes.places[moment.target].field
                gains = Gains(into, self._in_transit, at_setup)
                if into and moment.piece not in had and gains.seat_of(changes, moment) is not None:
                    faces[into.label].append(moment.face)
                if gains.holder(changes, moment.target) is not None:
                    had.add(moment.piece)
        label = max(faces, key=lambda each: (len({*faces[each]}), len(faces[each])), default="")
        return fields.get(label), len(faces[label])

    def _candidates(self, place: Field | None, by: str | None) -> Iterator[Method]:
        (first, dealt), (later, _) = self._usual_place(True), self._usual_place(False)
        at_setup = Gains(place or first, self._in_transit, at_setup=True)
        in_play = Gains(place or later, self._in_transit)
        is_dealt_out = 2 * dealt >= len(self._changes.pieces) * len(self._games)
        for gains in (at_setup, in_play) if is_dealt_out else (in_play, at_setup):
            found = (gains.seat_of(self._changes, m) for game in self._games for m in game.moments)
            if gains.place and any(seat is not None for seat in found):
                bonuses = self._bonuses(gains)
                if gains.place.place != "slot" and (bonuses is not None or by == "give"):
                    yield Give(gains, self._sides, bonuses or {})
                yield Redeal(gains) if gains.at_setup else Swap(gains)
        if place and place.place != "slot":
            yield Give(at_setup, self._sides)
        if any(each.is_named for game in self._games for each in game.moments):
            yield Swap(Gains(None))
        if any(self._changes.referred_to(self._changes.start(g.seed), 0) for g in self._games):
            yield Redeal(Gains(None, at_setup=True))

    @property
    def _sides(self) -> Sequence[Sequence[int]] | None:
        scoring = model_of(self._setup.game).scoring
        if self._setup.is_cooperative or (scoring.teams and not scoring.fixed_teams):
            return None
        return scoring.fixed_teams or [[seat] for seat in range(self._setup.players)]

    def _coverage(self, method: Method) -> float:
        """The share of some items that it can be tried on, and whose games then seldom fault."""
        faces = self._faces[:: len(self._faces) // _MOST_FACES + 1]
        done, failed = Counter[int](), Counter[int]()
        for game, face in ((each, face) for each in self._games[:_TRIALS] for face in faces):
            try:
                ((_, arms),) = method.arms(
                    self._changes, game, [face], Dice(game.seed), self._setup.players
                )
                if arms:
                    self._changes.play_out(arms.having.clone())
                    done[face] += 1
            except Fault:
                failed[face] += 1
        return sum(done[face] > 4 * failed[face] for face in faces) / len(faces)

    def _bonuses(self, gains: Gains) -> dict[Amount, Sequence[int]] | None:
        """What gaining an item adds to a seat's numbers, by its data. Its price is left out.

        None if gaining one does more than that, which putting it in its place would pass over.
        """
        changes = self._changes
        if gains.at_setup:
            starts = (changes.start(game.seed) for game in self._games)
            numbers = {tuple(self._numbers(state)) for state in starts}
            return {} if len(numbers) == 1 else None
        found, bonuses = [*self._swaps(gains)], dict[Amount, Sequence[int]]()
        are_alike = [is_alike for *_, is_alike in found]
        for at, amount in enumerate(changes.amounts):
            columns: list[tuple[str, int, Sequence[int]]] = [("", 1, [0] * len(self._faces))]
            columns += [(name, sign, data) for name, data in self._data() for sign in (-1, 1)]
            fits = [
                [gap[at] == sign * (data[new - 1] - data[old - 1]) for new, old, gap, _ in found]
                for _, sign, data in columns
            ]
            best = max(range(len(columns)), key=lambda number: sum(fits[number]))
            are_alike = [a and b for a, b in zip(are_alike, fits[best], strict=True)]
            name, sign, data = columns[best]
            if name and sum(fits[best]) >= _MOSTLY * len(found):
                if sign < 0 and is_a_cost(name):
                    self.cost = self.cost or name
                else:
                    bonuses[amount] = [sign * each for each in data]
        votes = defaultdict[int, int](int)
        for (face, *_), is_alike in zip(found, are_alike, strict=True):
            votes[face] += 1 if is_alike else -1
        return None if any(each < 0 for each in votes.values()) else bonuses

    def _data(self) -> Iterator[tuple[str, Sequence[int]]]:
        """Each column of numbers that the kind has."""
        for name, field in model_of(self._setup.game).data_fields(self._changes.kind.name).items():
            if field.type.base == "int":
                rows = ((each,) if isinstance(each, int) else each for each in field.data)
                yield from ((name, column) for column in zip(*rows, strict=False))

    def _numbers(self, state: State) -> list[int]:
        return [
            n for seat in range(self._setup.players) for n in self._changes.amounts_of(state, seat)
        ]

    def _swaps(self, gains: Gains) -> Iterator[_Change]:
        """How a step that gains a piece ends otherwise if it gains another."""
        changes, swap = self._changes, Swap(gains)
        for game in self._games[: 2 * _TRIALS]:
            if not (moment := gains.pick(changes, game, Dice(game.seed))):
                continue
            seat, action = gains.seat_of(changes, moment) or 0, game.actions[moment.step]
            before, usual = (game.before(changes, moment.step + each) for each in (0, 1))
            for face in self._faces:
                with suppress(Fault):
                    other = swap.swapped(changes, before, usual, action, moment, face)
                    if other and changes.question_at(other) == changes.question_at(usual):
                        yield face, moment.face, *self._gap(other, usual, seat)

    def _gap(self, state: State, usual: State, seat: int) -> tuple[list[int], bool]:
        changes, seats = self._changes, range(self._setup.players)
        new, old = ([changes.amounts_of(each, n) for n in seats] for each in (state, usual))
        gap = [a - b for a, b in zip(new.pop(seat), old.pop(seat), strict=True)]
        return gap, new == old and changes.holdings_of(state) == changes.holdings_of(usual)
