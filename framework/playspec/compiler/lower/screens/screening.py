"""Goes through the pieces of a set that pass a test, and tests alone only those in doubt.

A screen gives two sets: the pieces that surely pass, and those that may. A piece whose test could
fault or look at a secret is always in doubt. The checked and traced builds screen nothing, so
comparing builds tests all of this.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower import runs
from playspec.compiler.lower.builder import Builder, Sink
from playspec.compiler.lower.harmless import is_harmless
from playspec.compiler.lower.screens.frames import Faults, Frame
from playspec.compiler.lower.screens.reading import Reader, TooLarge
from playspec.compiler.lower.sets import bitsets, masks
from playspec.compiler.lower.sets.circuits import Gate
from playspec.compiler.lower.sets.recipes import is_in_registers
from playspec.compiler.lower.sets.words import Bits
from playspec.compiler.lower.simplify import shape_of, simplify
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t

Test = tuple[t.Expr, t.Var]  # a condition, and the variable in it that is the piece

_FEWEST_PIECES = 16
_MOST_COST_A_PIECE = 32  # operations on words


@dataclass(frozen=True)
class Screen:
    source: t.Expr  # a set
    filters: list[Test]
    conditions: list[Test]
    sure: Gate
    maybe: Gate
    is_exact: bool  # nothing is in doubt but what may fault


def screen_for(unit: Unit, pieces: t.Expr, conditions: Sequence[Test] = ()) -> Screen | None:
    """For a set with filters that are no masks, and then these conditions."""
    filters: list[Test] = []
    kind = pieces.type.item_kind
    if not kind or not is_in_registers(kind) or unit.bounds.length(pieces) < _FEWEST_PIECES:
        return None
    while not bitsets.is_set(unit, pieces := simplify(unit, pieces)):
        if not isinstance(pieces, t.Each) or pieces.name is not t.Iteration.WHERE:
            return None
        filters.insert(0, (pieces.body, pieces.var))
        pieces = pieces.source
    tests = (*filters, *conditions)
    if tests not in unit.screens:
        unit.screens[tests] = _settle(Frame(unit, kind), tests) if tests else None
    gates = unit.screens[tests]
    return gates and Screen(pieces, filters, [*conditions], *gates)


def screen_of_filter(unit: Unit, filtered: t.Each) -> Screen | None:
    """Its loop may be left early, so the screen must settle it all, or else the test be costly."""
    nodes, kind = list(unit.analysis.nodes_run_by(filtered.body)), filtered.var.type.kind
    looks_around = bool(kind and kind.shape) and any(
        t.operands(node, ops.STEP, ops.RAY)
        or (isinstance(node, t.Read) and node.field.origin == "board" and node.type.is_list)
        for node in nodes
    )
    if not looks_around and not any(isinstance(node, t.Apply) for node in nodes):
        return None
    screen = screen_for(unit, filtered)
    return screen if screen and (looks_around or screen.is_exact) else None


def _settle(f: Frame, tests: Sequence[Test]) -> tuple[Gate, Gate, bool] | None:
    reader, holds = Reader(f), f.true
    try:
        for test, var in tests:
            with f.within(holds):
                outcome = f.truth(reader.value(test, {var: f.own}))
            holds &= outcome
    except TooLarge:
        return None
    sure, maybe = holds.sure & ~f.trouble, holds.maybe | f.trouble
    cost = len(f.circuit.needed_for([sure, maybe])) * zone_words(f.kind)
    is_useless = sure is f.circuit.empty and maybe is f.circuit.full
    if is_useless or cost > _MOST_COST_A_PIECE * len(f.kind.pieces):
        return None
    return sure, maybe, holds.sure is holds.maybe


def _emit(b: Builder, screen: Screen) -> tuple[Bits, list[str]]:
    """The pieces that may pass, and the words of those that surely do."""
    known: dict[Hashable, tuple[ir.Expr, ir.Expr]] = {}

    def work(shared: t.Expr) -> ir.Expr:
        expr = shared.expr if isinstance(shared, Faults) else shared
        if (shape := shape_of(expr)) not in known:
            known[shape] = _attempt(b, expr)
        return known[shape][expr is not shared]

    source = bitsets.bits(b, screen.source)
    maybe, sure = [b.keep(each) for each in source.words()], [b.keep(0) for _ in source.words()]
    with b.unless_traced():
        found = screen.sure.circuit.emit(b, screen.sure, screen.maybe, work=work)
        for own, possible, one, other in zip(sure, maybe, *found, strict=True):
            b.set(own, ir.op("&", possible, one))
            b.set(possible, ir.op("&", possible, other))
    return Bits.holding(b, source.kind, maybe, source.where), sure


def _attempt(b: Builder, expr: t.Expr) -> tuple[ir.Expr, ir.Expr]:
    """Its value, or 0; and whether it would fault."""
    if is_harmless(b.unit, expr) and not expr.type.is_list:
        return b.keep(b.scalar(expr)), 0
    value = b.keep(0)
    with b.attempting() as has_failed:
        if expr.type.is_list:
            runs.snapshot(b, expr)
        else:
            b.set(value, b.scalar(expr))
    return value, has_failed


def _passes(b: Builder, tests: list[Test], piece: ir.Expr) -> str:
    holds = b.keep(1)
    for test, var in tests:
        with b.when(holds), b.binding(var, piece):
            b.mark(test.where)
            b.set(holds, b.scalar(test))
    return holds


def each_candidate(b: Builder, screen: Screen, visit: Callable[[ir.Expr, ir.Expr], None]) -> None:
    """Each that passes the filters and may meet the conditions, and whether it surely does."""

    def test(piece: ir.Expr, is_sure: ir.Expr) -> None:
        holds = b.keep(1)
        with b.unless(is_sure):
            b.set(holds, _passes(b, screen.filters, piece))
        with b.when(holds):
            visit(piece, is_sure)

    candidates, sure = _emit(b, screen)
    candidates.each_with_mark(sure, test)


def each_passing(b: Builder, screen: Screen, sink: Sink) -> None:
    each_candidate(b, screen, lambda piece, _: sink(piece))


def all_passing(b: Builder, screen: Screen) -> Bits:
    """Those that pass the filters and meet the conditions."""
    candidates, sure = _emit(b, screen)
    first = candidates.kind.pieces.start

    def test(piece: ir.Expr) -> None:
        holds = _passes(b, [*screen.filters, *screen.conditions], piece)
        alone = masks.only(b.keep(ir.op("*", holds, ir.add(piece, 1 - first))))
        for index, word in enumerate(sure):
            b.set(word, ir.op("|", word, alone(index)))

    passing = Bits.holding(b, candidates.kind, sure, candidates.where)
    candidates.within(masks.negated(passing.word)).each(test)
    return passing
