"""What a few random games say of a game: its length, its stakes, and which rules are features."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean, pstdev
from typing import NamedTuple

from playspec.compiler.program import Export
from playspec.engine.execution.runner import Context, Runner
from playspec.engine.features.enriching import FEW_ITEMS, RuleFeature, owner_field
from playspec.errors import PluginError
from playspec.runtime import machine

_GAMES, _MOST_WORK = 300, 10**9
_LONGEST = 3000  # moves of a random game
_POSITIONS = 48
_MOST_UNKNOWN = 0.1  # of the positions, in which a public rule's result may rest on a secret
_LEAST_BUDGET, _BUDGET_IN_MOVES = 8000, 3  # the work for all the values that are read


class Survey(NamedTuple):
    moves: int  # of a usual game
    move_work: int
    spread: float  # of the final scores
    is_cooperative: bool
    rules: list[RuleFeature]


class RandomGames:
    """They have fixed seeds, so all that comes of them depends on the rules alone."""

    def __init__(self, runner: Runner, context: Context) -> None:
        self.runner, self.context, self.cells = runner, context, context.cells

    def ask(self, state: bytearray, request: int, a: int = 0, b: int = 0, c: int = 0) -> int:
        with suppress(PluginError):
            return self.runner.call(state, self.context.buffer, request, a, b, c)
        return machine.FAULT

    def after(self, seed: int, moves: int) -> bytearray | None:
        """None after a fault."""
        state = self.runner.new_state()
        if self.ask(state, machine.START, seed):
            return None
        m = self.context.machine(state)
        while m.player and m.moves + m.timeouts < moves:
            if self.ask(state, machine.ROLL_OUT, moves - m.moves - m.timeouts) == machine.FAULT:
                return None
        return state

    def midway(self, count: int, length: int) -> list[bytearray]:
        """Spread over games of that length."""
        found = (self.after(n, (2 * n + 1) * length // (2 * count)) for n in range(count))
        return [each for each in found if each]


def survey(games: RandomGames) -> Survey:
    model, cells = games.runner.catalog.model, games.cells
    lengths, scores, outcomes = list[int](), list[int](), list[set[int]]()
    began, is_decided = cells.work, False
    for seed in range(_GAMES):
        if cells.work - began > _MOST_WORK and lengths:
            break
        if (state := games.after(seed, _LONGEST)) and not games.ask(state, machine.JUDGE, -1) < 0:
            m = games.context.machine(state)
            lengths.append(m.moves)
            scores += m.score[1 : model.seats + 1]
            outcomes.append(set(m.outcome[1 : model.seats + 1]))
            is_decided |= bool(m.winners or m.lost)
    moves, work = round(fmean(lengths or [1])), (cells.work - began) // max(sum(lengths), 1)
    positions = games.midway(_POSITIONS, moves)
    return Survey(
        max(moves, 1),
        max(work, 1),
        max(pstdev(scores or [0]), 1),
        is_decided and all(len(each) == 1 for each in outcomes),
        _useful_rules(games, positions, max(_LEAST_BUDGET, int(_BUDGET_IN_MOVES * work))),
    )


def _useful_rules(
    games: RandomGames, positions: Sequence[bytearray], budget: int
) -> list[RuleFeature]:
    """The lines, and the values that tell most for their work, as far as a seat can know them."""
    guesses = [bytearray(each) for each in positions]  # by the first player
    for seed, each in enumerate(guesses):
        games.ask(each, machine.SAMPLE, 1, seed)
    chosen = []
    values: dict[tuple[tuple[int, ...], ...], tuple[float, int, str]] = {}
    for number, export in enumerate(games.runner.catalog.description.exports):
        probe = _Probe(games, number, export, positions, guesses)
        if export.role == "line" and probe.is_known(1):
            is_public = games.runner.catalog.model.seats == 1 or probe.is_known(2)
            chosen.append(RuleFeature(export.name, is_public))
        elif export.role == "feature" and probe.is_usable and probe.is_known(1):
            began, results = games.cells.work, tuple(probe.results(each, 1) for each in positions)
            work = (games.cells.work - began) // len(positions or [0])
            variety = len({sum(each) for each in results} if probe.owner else set(results)) - 1
            if variety > 0:
                values.setdefault(results, (work / variety, work, export.name))
    for _, work, name in sorted(values.values()):
        if work <= budget:
            budget -= work
            chosen.append(RuleFeature(name))
    return chosen


class _Probe:
    def __init__(
        self,
        games: RandomGames,
        number: int,
        export: Export,
        positions: Sequence[bytearray],
        guesses: Sequence[bytearray],
    ) -> None:
        self._games, self._number, self._pairs = (
            games,
            number,
            [*zip(positions, guesses, strict=True)],
        )
        model, types = games.runner.catalog.model, export.parameters
        kind = model.kinds[types[0].base] if types and types[0].base != "Player" else None
        self._kind, self.owner = kind, kind and owner_field(model, kind)
        self.is_usable = not kind or bool(self.owner) or len(kind.items) <= FEW_ITEMS

    def results(self, state: bytearray, me: int) -> tuple[int, ...]:
        games, arguments = self._games, [me]
        if self.owner:
            owners = games.runner.catalog.read_all(games.context.machine(state), self.owner)
            arguments = [at for at, owner in enumerate(owners, 1) if owner == me]
        elif self._kind:
            arguments = [*self._kind.pieces]
        found = (games.ask(state, machine.EVALUATE, self._number, me, each) for each in arguments)
        return tuple(0 if each == machine.FAULT else each for each in found)

    def is_known(self, me: int) -> bool:
        """Whether the first player can nearly always work out that player's results."""
        unknown = 0
        for state, guess in self._pairs:
            self._games.cells.unseen_by = 0
            is_alike = self.results(state, me) == self.results(guess, me)
            unknown += not is_alike or self._games.cells.unseen_by >> 1 & 1
        return unknown <= _MOST_UNKNOWN * len(self._pairs)
