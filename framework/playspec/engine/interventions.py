"""For the lab's experiments: changes to the pieces of one kind, in the middle of a game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from playspec.engine.execution.catalog import seats_in
from playspec.engine.execution.move_text import MoveText
from playspec.engine.game import Game
from playspec.engine.reflexes import Profile
from playspec.engine.scenarios.givens import begin_anew
from playspec.engine.state import State
from playspec.engine.whereabouts import Whereabouts
from playspec.model.components import Field
from playspec.runtime import machine, places

_ROLLOUT = 10_000  # moves


class Amount(NamedTuple):
    """One of a player's numbers."""

    field: str
    key: int = 0  # a face, if the field is kept by a kind


class Interventions:
    """Each change gives a new state, whose past begins there. No plugin hears of these games."""

    def __init__(self, game: Game, reflexes: Profile | Sequence[Profile] | None, kind: str) -> None:
        self._game, self._reflexes, self._catalog = game, reflexes, game._catalog
        self.kind, self.places = game._catalog.kinds[kind], Whereabouts(game).places
        self._moves, self._fields = MoveText(game._catalog), game._catalog.fields
        has_places = any(each.field and each.field.type.base == kind for each in self.places)
        self.pieces = self.kind.pieces if has_places else range(0)
        own = [f for f in self._fields.values() if f.holder == "Player" and not f.is_constant]
        self.amounts = [
            Amount(field.name, key)
            for field in own
            if field.type.base == "int" and (field.key or not field.type.order)
            for key in (
                range(1, len(game._catalog.kinds[field.key].items) + 1) if field.key else [0]
            )
        ]
        self._references = [f for f in own if f.type.base == kind and not (f.place or f.key)]

    def start(self, seed: int) -> State:
        game = self._game
        return State()._begin(game._origin(seed, self._reflexes), game._runner_for("fast"))

    def lying(self, state: State) -> list[int]:
        """The place of each of `pieces`."""
        at = self._catalog.description.facts["kind_where"][self.kind.number]
        cells = memoryview(state._data).cast("H")
        return cells[at + self.pieces.start : at + self.pieces.stop].tolist()

    def place_of(self, field: Field, seat: int) -> int:
        return self._catalog.place_number(field, seat + 1)

    def referred_to(self, state: State, seat: int) -> set[int]:
        """The faces that a seat's fields name, as a role or a faction."""
        held = (self._catalog.read(state._machine(), each, seat + 1) for each in self._references)
        numbers = (n for each in held for n in ([each] if isinstance(each, int) else each))
        return {self.kind.faces[number] for number in numbers} - {0}

    def amounts_of(self, state: State, seat: int) -> list[int]:
        m = state._machine()
        return [m.numbers[self._cell(m, each, seat)] for each in self.amounts]

    def _cell(self, m: machine.Machine, amount: Amount, seat: int) -> int:
        return self._catalog.cell(m, self._fields["Player", amount.field], seat + 1)[1] + amount.key

    def holdings_of(self, state: State) -> list[int]:
        """The size of each place that a player has, of any kind."""
        m, kinds = state._machine(), self._catalog.kinds
        owned = ((n, p.field) for n, p in enumerate(self.places) if p.field and p.owner is not None)
        return [places.place_size(m, kinds[field.type.base].number, n) for n, field in owned]

    def still_playing(self, state: State) -> list[int]:
        return seats_in(state._machine().everyone & ~state._machine().lost)

    def question_at(self, state: State) -> tuple[int, int]:
        return state._machine().question, state._machine().player

    def luck_of(self, state: State) -> int:
        """It changes with each roll, draw or shuffle."""
        return state._machine().game_stream

    def faces_in(self, action: int) -> list[int]:
        """Those of this kind that an action names."""
        move, numbers = self._moves.numbers(action)
        pairs, faces = zip(move.arguments, numbers, strict=True), self.kind.faces
        own = (n for argument, each in pairs if argument.base == self.kind.name for n in each)
        return [faces[number] for number in own if 0 < number < len(faces)]

    def renamed(self, state: State, action: int, old: int, new: int) -> int | None:
        """The legal action that differs from this one only in naming another face."""
        wanted = [*self._spelled(action)]
        wanted[wanted.index((self.kind.name, old))] = self.kind.name, new
        options = (each for each in state.legal_actions() if new in self.faces_in(each))
        return next((n for n in options if sorted(self._spelled(n)) == sorted(wanted)), None)

    def _spelled(self, action: int) -> Iterator[tuple[str, int]]:
        move, numbers = self._moves.numbers(action)
        yield move.name, -1
        for argument, each in zip(move.arguments, numbers, strict=True):
            faces = self.kind.faces if argument.base == self.kind.name else ()
            yield from ((argument.base, faces[n] if 0 < n < len(faces) else n) for n in each)

    def moved(
        self, state: State, piece: int, place: int, gains: Iterable[tuple[Amount, int]], depth: int
    ) -> State:
        """With no trigger. The place's owner also gets the `gains`, and `depth` picks a spot."""
        m = (changed := state.clone())._machine()
        self._catalog.put(m, self.kind, piece, place)
        if m.place_capacity[place] and self.places[place].holder is None:  # a face-down deck
            bottom = m.place_at[place] + 1
            other = bottom + depth % m.small[bottom - 1]
            m.small[bottom], m.small[other] = m.small[other], m.small[bottom]
        for amount, gain in gains if (seat := self.places[place].owner) is not None else ():
            m.numbers[self._cell(m, amount, seat or 0)] += gain
        begin_anew(changed)
        return changed

    def exchanged(self, state: State, one: int, other: int) -> State:
        changed = state.clone()
        changed._run(changed._data, machine.EXCHANGE, self.kind.number, one, other)
        begin_anew(changed)
        return changed

    def anew(self, state: State, luck: int | None = None) -> State:
        """The same position, perhaps with other dice to come."""
        m = (changed := state.clone())._machine()
        m.game_stream = m.game_stream if luck is None else luck
        begin_anew(changed)
        return changed

    def play_out(self, state: State) -> None:
        """At random and natively. Afterwards only its result may be read."""
        runner, request = state._runner, (machine.ROLL_OUT, _ROLLOUT, 0, 0)
        while not state.is_over:
            if runner.call(state._data, runner.local.buffer, *request) == machine.FAULT:
                raise runner.fault(None)
