"""Runs the passes in order, from a checked game to its IR and its description."""

from __future__ import annotations

from collections.abc import Sequence

from playspec.compiler import ir
from playspec.compiler.analysis import Analysis
from playspec.compiler.bounds import Bounds
from playspec.compiler.description import Description, Storage
from playspec.compiler.flow import flow
from playspec.compiler.fuel import charge_fuel
from playspec.compiler.layout import LARGEST_STATE, Layout
from playspec.compiler.lower.rules import lower_game
from playspec.compiler.lower.unit import Unit
from playspec.compiler.resume import add_resumption
from playspec.compiler.subset import runtime_functions
from playspec.compiler.weave import weave
from playspec.dsl.rulebook import Rulebook
from playspec.errors import Source, error_at


def run_passes(book: Rulebook, files: Sequence[Source]) -> tuple[Description, ir.Module]:
    plain = flow(weave(book))
    analysis = Analysis(plain)
    layout = Layout(book)
    unit = Unit(files, plain, analysis, Bounds(plain, analysis), layout)
    lower_game(unit)
    module, main = unit.module, book.main
    charge_fuel(module, 16 + max(len(kind.pieces) for kind in layout.kinds) // 4)
    too_deep = unit.site(main.where, "the phase main", "Too many questions are open at once.")
    words = layout.words + add_resumption(module, layout.words, layout.slots, too_deep)
    if 8 * words > LARGEST_STATE:
        message = f"The lists that rules keep across a question pass {LARGEST_STATE:,} bytes."
        raise error_at(main.where, message, "over-limit")
    module.functions |= runtime_functions()
    return _describe(book, unit, words), module


def _describe(book: Rulebook, unit: Unit, words: int) -> Description:
    module, layout = unit.module, unit.layout
    constants = {name.lower(): value for name, value in module.constants.items()}
    data = {layout.fields[field].bank for field in book.fields if field.is_constant}
    tables = {name: table for name, table in layout.tables.items() if name not in data}
    sited = {site.span for site in unit.sites}
    return Description(
        state_words=words,
        facts=constants | tables | {"move_ends": module.tables["move_ends"]},
        storage={
            field.label: Storage(at.bank, at.start, at.stride, at.first_place, at.planes)
            for field, at in layout.fields.items()
            if field.origin == "spec" and not field.is_constant
        },
        moves=unit.moves,
        sites=unit.sites,
        notes=unit.notes,
        exports=unit.exports,
        counters=list(unit.counters),
        twins={
            span: {face: unit.span(each) for face, each in others.items()}
            for where, others in book.twins.items()
            if (span := unit.span(where)) in sited
        },
    )
