"""What the functions of one game share while they are lowered."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from playspec.compiler import ir
from playspec.compiler.analysis import Analysis
from playspec.compiler.bounds import Bounds
from playspec.compiler.description import Counter, Export, MoveInfo, Note, Site
from playspec.compiler.flow import Plain
from playspec.compiler.layout import Layout
from playspec.compiler.lower.moves.plans import MovePlan
from playspec.compiler.lower.sets.recipes import Recipe
from playspec.dsl import tree as t
from playspec.dsl.constants import ConstantFolder, NotConstant
from playspec.dsl.kinds import Value
from playspec.errors import Location, Source
from playspec.model.spans import Span, Spans

Path = tuple[t.Node, ...]

ENDLESS = "This goes on too long without a decision. Is it an endless loop?"


class Unit:
    def __init__(
        self,
        files: Sequence[Source],
        plain: Plain,
        analysis: Analysis,
        bounds: Bounds,
        layout: Layout,
    ) -> None:
        self.plain, self.book, self.analysis = plain, plain.book, analysis
        self.bounds, self.layout = bounds, layout
        self.module = ir.Module(tables={**layout.tables, "ranks": [], "move_ends": [0]})
        self.module.tables["kind_is_open"] = [
            *map(int, map(analysis.flow.is_open_kind, layout.kinds))
        ]
        self.sites = [Site(Span(-1, 0, 0), "", "")]
        self.notes: list[Note] = []
        self.exports: list[Export] = []
        self.counters: dict[Counter, int] = {}
        self.moves: list[MoveInfo] = []
        self.plans: dict[t.Move, MovePlan] = {}
        self.move_functions: dict[tuple[t.Move, str], str] = {}
        self.trial_functions: dict[t.Trial, str] = {}
        self.member_functions: dict[tuple[t.Rule, tuple[int | None, ...]], str] = {}
        self.simplified: dict[t.Expr, t.Expr] = {}
        self.recipes: dict[tuple[t.Expr, t.Var], Recipe | None] = {}
        self.pair_tables: dict[Hashable, list[int]] = {}
        self.links: dict[tuple[t.Expr, t.Var], tuple[tuple[int, int], ...] | None] = {}
        self.screens: dict[tuple[tuple[t.Expr, t.Var], ...], Any] = {}
        self.harmless_rules: dict[t.Rule, bool] = {}
        self.marked: set[t.Var] = set()
        self.kept_as_sets: set[t.Var] = set()
        self.waiting_to_be_lowered: list[t.Rule] = []
        self.scratch_used: list[tuple[int, bool]] = []  # by function, and whether it recurses
        self.too_deep = 0  # the site of the fault when a state has no room for another frame
        self.span = Spans(files).of
        self._names: dict[t.Rule, str] = {}
        self._site_numbers: dict[Site, int] = {}
        self._tables: dict[tuple[int, ...], str] = {}
        self._phases = {rule: number for number, rule in enumerate(plain.book.phases, 1)}

    def with_module(self, module: ir.Module) -> Unit:
        """The same sites, moves and notes, beside the IR that later passes made of this one's."""
        later = copy(self)
        later.module = module
        return later

    @cached_property
    def _list_variables(self) -> tuple[dict[t.Var, t.Let], dict[t.Var, list[Path]]]:
        lets: dict[t.Var, t.Let] = {}
        paths: dict[t.Var, list[Path]] = defaultdict(list)
        pending: list[tuple[Path, object]] = [((), body) for body in self.plain.bodies.values()]
        while pending:
            path, part = pending.pop()
            if isinstance(part, t.Local) and part.type.is_list:
                paths[part.var].append((*path, part))
            elif isinstance(part, t.Node) and not isinstance(part, t.Const):
                if isinstance(part, t.Let) and part.var.type.is_list:
                    lets[part.var] = part
                path = (*path, part)
                pending += ((path, each) for each in vars(part).values())
            elif isinstance(part, tuple):
                pending += ((path, each) for each in part)
        return lets, paths

    @property
    def lets(self) -> dict[t.Var, t.Let]:
        """The statement that makes each local list."""
        return self._list_variables[0]

    def paths_to(self, var: t.Var) -> list[Path]:
        """For each use of a list variable, the nodes from the top of its rule down to that use."""
        return self._list_variables[1][var]

    def function_for(self, rule: t.Rule) -> str:
        if rule not in self._names:
            self._names[rule] = self.unique_name(rule.name, f"r{len(self._names)}")
            self.waiting_to_be_lowered.append(rule)
        return self._names[rule]

    def is_lowered(self, rule: t.Rule) -> bool:
        return rule in self._names

    def unique_name(self, name: str, prefix: str) -> str:
        """Readable in a dump, whatever script the spec's names are in."""
        return prefix + "_" + "".join(c if c.isascii() and c.isalnum() else "_" for c in name[:40])

    def phase_number(self, phase: t.Rule | None) -> int:
        """What `unwinding` holds while a phase ends. 0 is the whole game."""
        return self._phases[phase] if phase else 0

    def allow_outcomes(self, count: int) -> None:
        """Notes that one roll or random choice can have this many."""
        known = self.module.constants.get("WIDEST_CHANCE", 0)
        self.module.constants["WIDEST_CHANCE"] = max(known, count)

    def site(self, where: Location, title: str, message: str = "") -> int:
        site = Site(self.span(where), title, message)
        if site not in self._site_numbers:
            self._site_numbers[site] = len(self.sites)
            self.sites.append(site)
        return self._site_numbers[site]

    def metered_site(self, where: Location, title: str) -> int:
        return self.site(where, title, ENDLESS)

    def counter(self, about: str, name: str, where: Location) -> int:
        counter = Counter(about, name, self.site(where, name))
        return self.counters.setdefault(counter, len(self.counters))

    def note(self, note: Note) -> int:
        self.notes.append(note)
        return len(self.notes) - 1

    def table(self, values: Iterable[int]) -> str:
        cells = tuple(values)
        if cells not in self._tables:
            self._tables[cells] = f"table_{len(self._tables)}"
            self.module.tables[self._tables[cells]] = list(cells)
        return self._tables[cells]

    def constant(self, expr: t.Expr, known: dict[t.Var, Value] | None = None) -> Value | None:
        """The value, if it needs no state. One that would fault is left to do so in play."""
        try:
            return ConstantFolder(self.analysis.fixed_seats, known).value(expr)
        except NotConstant:
            return None
