"""The benches on which turns are planned, for one game and one aim."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from playspec.engine.execution.builds import Builds
from playspec.engine.execution.runner import Context, Runner
from playspec.engine.features.bench import Bench, Floorplan, address_of
from playspec.engine.features.enriching import RichColumns
from playspec.engine.features.survey import RandomGames, Survey, survey
from playspec.engine.reflexes import read_reflexes
from playspec.errors import Fault
from playspec.runtime import machine
from playspec.runtime.learning import workspace as w
from playspec.runtime.learning.workspace import Workspace

_NODES = 150_000
_MOST_STEPS = machine.MOST_STEPS // 100  # so that an endless loop is soon given up
_NO_PROMISES = memoryview(bytes(8 * w.PROMISES)).cast("q")
_KEPT_ENTRIES, _ROWS = 400_000, 8192


class Aim(NamedTuple):
    """A position's value is these times the viewer's points, the others', and the outcome."""

    own: float
    rival: float
    win: float


class Network(NamedTuple):
    """Arrays of 32-bit floats: see bridge/learning.ll."""

    weights: Sequence[Any]  # by viewer, a row for each column
    head: Any
    aim: Aim


@contextmanager
def apart(game: Builds) -> Iterator[tuple[Runner, Context]]:
    """The learning build, with a context in which nothing is counted or heard."""
    runner = game._runner_for("learning")
    with runner.unobserved() as context:
        context.set_reflexes(read_reflexes(None, runner.catalog.model.seats))
        context.cells.most_steps = _MOST_STEPS
        yield runner, context


def survey_of(game: Builds) -> Survey:
    with apart(game) as (runner, context):
        return survey(RandomGames(runner, context))


class Planner:
    def __init__(self, game: Builds, found: Survey) -> None:
        self.game, self.survey, self._local = game, found, threading.local()
        self.columns = RichColumns(game._catalog, found.rules)
        model = game._catalog.model
        teams = [range(model.seats)] if found.is_cooperative else model.scoring.fixed_teams
        self.sides = [
            next((team for team in teams if seat in team), [seat]) for seat in range(model.seats)
        ]

    @cached_property
    def bare_moves(self) -> set[int]:
        """Those with nothing to pick, such as a pass."""
        return {each.first for each in self.columns.catalog.description.moves if not each.arguments}

    @cached_property
    def _plan(self) -> Floorplan:
        columns, model = self.columns, self.columns.model
        plan, words = Floorplan(columns), columns.catalog.description.facts["field_words"]
        players, size = range(1, model.seats + 1), plan.state_words
        plan.set(entrance=self.game._runner_for("learning").entrance, rules=len(columns.rules))
        plan.set(rules_at=plan.add_records(Workspace.per_rule, columns.rules))
        plan.set(dependants=plan.add_lists([columns.dependants.get(n, ()) for n in range(words)]))
        plan.set(variables=plan.add_lists(columns.variables))
        plan.set(fields_in=plan.add(columns.fields_by_word()))
        plan.set_by_player("results", [plan.reserve(len(columns.rules)) for _ in players])
        plan.set(changed=plan.reserve(words), dirty=plan.reserve(len(columns.readers)))
        plan.set_by_player("bases", [plan.reserve(words) for _ in players])
        plan.set_by_player("sums", [plan.reserve(w.SUM_WORDS) for _ in players])
        plan.set(spare_sums=plan.reserve(w.SUM_WORDS), no_sums=plan.reserve(w.SUM_WORDS))
        plan.set_by_player("side", [sum(2 << seat for seat in side) for side in self.sides])
        plan.set(lines=len(model.with_role("line")), usual_moves=self.survey.moves)
        plan.set(has_secrets=int(model.has_secrets), actual=plan.reserve(size))
        plan.set(snapshots=plan.reserve(size * (w.LONGEST_PLAN + 1)))
        plan.set(first_fault=plan.reserve(2 * machine.LONGEST_CHAIN + 1))
        plan.set(most_nodes=_NODES, nodes_at=plan.reserve(Workspace.per_node.size * _NODES))
        plan.set(most_rows=_ROWS, rows_at=plan.reserve(Workspace.per_row.size * _ROWS))
        plan.most_entries += 2 * plan.state_words
        plan.set(most_kept=_KEPT_ENTRIES)
        plan.reserve_entries(_KEPT_ENTRIES + (model.seats + 2) * plan.most_entries)
        plan.reserve(8 * (model.seats + 2) * len(columns.rules))
        actions = {each.first: each.name for each in columns.catalog.description.moves}
        plan.set(actions=len(actions), first_moves=plan.add(sorted(actions)))
        plan.set(pass_move=next((move for move, name in actions.items() if name == "pass"), -1))
        self._add_secrets(plan)
        return plan

    def _add_secrets(self, plan: Floorplan) -> None:
        catalog, cells = self.columns.catalog, list[int]()
        for field in (each for each in self.columns.fields if each.is_secret_value):
            stored, first = catalog.storage[field.label], catalog.kinds[field.holder].first_piece
            names_a_piece = field.type.base in catalog.kinds and stored.memory  # and is dealt anew
            for cell in () if names_a_piece else self.columns.cells(field):
                for at in range(cell.at, cell.at + stored.stride):
                    cells += at, cell.bank == "numbers", stored.viewers + cell.piece - first
        plan.add_span("secrets", cells)
        if cells:
            with apart(self.game) as (runner, context):
                found = RandomGames(runner, context).midway(2 * w.STRANGERS, self.survey.moves)
            states = (found or [runner.new_state()]) * w.STRANGERS
            later = b"".join(states[len(found) // 2 :][: w.STRANGERS])  # when most are set
            plan.set(strangers=plan.add(array("q", later)))

    def bench(self, network: Network) -> Bench:
        """This thread's, with that network in it. The caller must keep the network alive."""
        if not hasattr(self._local, "bench"):
            self._local.bench = Bench(self._plan)
        bench: Bench = self._local.bench
        m, aim = bench.m, network.aim
        for player, weights in enumerate(network.weights, 1):
            m.weights[player] = address_of(weights)
        m.head = address_of(network.head)
        m.own_worth, m.rival_worth = (round(each * w.UNIT**2 / w.FINE) for each in aim[:2])
        m.win_worth, m.faults, m.kept, m.noise = round(aim.win * w.UNIT), 0, 0, 0
        m.promise[: w.PROMISES] = _NO_PROMISES
        return bench


def first_fault(bench: Bench, runner: Runner, context: Context) -> Fault:
    m, cells = bench.m, context.cells
    cells.chain_length = length = m.ledger[m.first_fault]
    chain = m.ledger[m.first_fault + 1 :][: 2 * length]
    cells.chain_site[:length], cells.chain_detail[:length] = chain[::2], chain[1::2]
    return runner.fault(None)
