"""Follows a game move by move, for the lab: what was offered, what moved, and who was ahead."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from playspec.engine.game import Game
from playspec.engine.reflexes import Profile
from playspec.engine.state import State
from playspec.engine.whereabouts import Whereabouts
from playspec.errors import Fault
from playspec.model.components import Field
from playspec.runtime.machine import GAME_STREAM

STAGES = 9  # after each tenth of a game's moves
SETUP = -1  # as the number of a step
_MOST_CELLS = 2**23  # that are kept of one game


class Transfer(NamedTuple):
    """A piece that lay elsewhere after a step than before it. Items go by `Whereabouts.items`."""

    step: int
    item: int
    source: int
    target: int
    had_chance: bool


class Trail(NamedTuple):
    movers: list[int]
    actions: list[int]
    offered: list[set[int]]  # by seat, all the actions that were ever legal
    transfers: list[Transfer]
    traits: list[list[int | None]]  # by trait and seat; None if it had none that lasted
    standings: NDArray[np.int64]  # by stage, track and seat


class Trait(NamedTuple):
    """What a seat may be dealt or may choose at the start.

    That is a field of its own, or its place in a field of the table's that names players.
    """

    field: Field
    cells: list[int]  # by seat, if it names an item and so may be chosen after the start


class Follower:
    """A track is something by which a seat may be ahead: the score, a number, or a place's size."""

    def __init__(self, game: Game, reflexes: Profile | Sequence[Profile] | None) -> None:
        self._game, self._reflexes, self._catalog = game, reflexes, game._catalog
        self.whereabouts, model = Whereabouts(game), game._catalog.model
        own = [f for f in model.fields if f.holder == "Player" and not f.is_constant and not f.key]
        self.traits = [*self._traits(own)]
        self._has_score = bool(model.with_role("line"))
        self._numbers = [f for f in own if f.type.base == "int" and not f.type.order]
        self._sized = [f for f in own if f.place in ("zone", "pile")]
        self.tracks = [*["score"] * self._has_score, *(f.name for f in self._numbers + self._sized)]
        self.counts_pieces = {each.name for each in self._sized}
        self._number_cells = self._by_seat(self._numbers, self._cell)
        self._sized_places = self._by_seat(self._sized, self._catalog.place_number)
        trait_cells = (cell for each in self.traits for cell in each.cells)
        self._cells = np.array([*self.whereabouts.cells, *trait_cells, 4 * GAME_STREAM], np.intp)

    @property
    def has_anything_to_follow(self) -> bool:
        return bool(self.whereabouts.items or self.traits or self.tracks)

    def _cell(self, field: Field, player: int) -> int:
        stored = self._catalog.storage[field.label]
        return stored.start + (player - 1) * stored.stride + (field.place == "slot")

    def _by_seat(self, fields: list[Field], at: Callable[[Field, int], int]) -> NDArray[np.intp]:
        players = range(1, self._game.players + 1)
        found = np.array([at(field, player) for field in fields for player in players], np.intp)
        return found.reshape(len(fields), len(players))

    def _traits(self, own: list[Field]) -> Iterator[Trait]:
        for field in own:
            if field.type.base != "Player" and (field.place == "slot" or not field.type.order):
                is_item = field.type.base not in ("int", "bool")
                yield Trait(field, self._by_seat([field], self._cell)[0].tolist() * is_item)
        for field in self._catalog.model.fields:
            names_players = field.holder == "Table" and field.type.base == "Player"
            if names_players and not (field.is_constant or field.key or field.place):
                yield Trait(field, [])

    def follow(
        self, seed: int, moves: int, choose: Callable[[int, list[int]], int]
    ) -> Trail | None:
        """Plays it again, by `choose(seat, options)`. None if it has no moves, or too many."""
        if not 0 < moves * len(self._cells) <= _MOST_CELLS:
            return None
        game = self._game
        state = State()._begin(game._origin(seed, self._reflexes), game._runner_for("fast"))
        small, cells = np.frombuffer(state._data, np.uint16), self._cells
        rows, dealt = [small.take(cells)], [self._dealt(state, each) for each in self.traits]
        movers, actions, offered = (
            list[int](),
            list[int](),
            [set[int]() for _ in range(game.players)],
        )
        stops = [moves * stage // (STAGES + 1) for stage in range(STAGES, 0, -1)]
        standings = []
        while (seat := state.player) is not None:
            while stops and stops[-1] <= len(actions):
                stops.pop()
                standings.append(self._standing(state, rows[-1]))
            offered[seat].update(options := state.legal_actions())
            movers.append(seat)
            actions.append(choose(seat, options))
            state.apply(actions[-1])
            rows.append(small.take(cells))
        standings += [self._standing(state, rows[-1])] * len(stops) if stops else []
        table = np.array(rows)
        traits = self._lasting(table[:, len(self.whereabouts.cells) : -1], dealt)
        return Trail(movers, actions, offered, self._transfers(table), traits, np.array(standings))

    def _dealt(self, state: State, trait: Trait) -> list[int | None]:
        field, m, players = trait.field, state._machine(), range(1, self._game.players + 1)
        if field.holder == "Player":
            return [*self._catalog.read_all(m, field)[: len(players)]]
        named = self._catalog.read(m, field, 1)
        if isinstance(named, int):
            return [int(player == named) for player in players]
        return [named.index(player) + 1 if player in named else None for player in players]

    def _lasting(self, table: Any, dealt: list[list[int | None]]) -> list[list[int | None]]:
        """An item counts if a seat has it all through the middle half of the game."""
        moves, seats = len(table) - 1, self._game.players
        first = min(max(moves // 4, seats), moves)
        is_kept = (table[first : max(first, 3 * moves // 4) + 1] == table[first]).all(axis=0)
        held = iter((table[first] * is_kept).tolist())
        for number, (field, cells) in enumerate(self.traits):
            if cells:
                faces = self._catalog.kinds[field.type.base].faces
                dealt[number] = [faces[next(held)] or None for _ in cells]
        return dealt

    def _standing(self, state: State, row: NDArray[np.uint16]) -> NDArray[np.int64]:
        found = np.zeros((len(self.tracks), self._game.players), np.int64)
        first, places = int(self._has_score), self.whereabouts.places
        if self._has_score:
            try:
                found[0] = state._scores()
            except Fault:  # a score line need only hold at the end
                found[0] = 0
        end = first + len(self._numbers)
        found[first:end] = np.frombuffer(state._data, np.int32)[self._number_cells]
        sizes = np.bincount(row[: len(self.whereabouts.cells)], minlength=len(places))
        found[end:] = sizes[self._sized_places]
        return found

    def _transfers(self, table: NDArray[np.uint16]) -> list[Transfer]:
        after = table[:, : len(self.whereabouts.cells)]
        before = np.vstack([np.zeros_like(after[:1]), after[:-1]])
        had_chance = np.append(True, table[1:, -1] != table[:-1, -1])
        steps, pieces = at = np.nonzero(before != after)
        items = np.take(self.whereabouts.item_of, pieces)
        columns = steps + SETUP, items, before[at], after[at], had_chance[steps]
        return [*map(Transfer, *(each.tolist() for each in columns))]
