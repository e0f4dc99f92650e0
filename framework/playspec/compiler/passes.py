"""Runs the passes in order, from a checked game to its IR and its description."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from playspec.compiler import ir
from playspec.compiler.analysis import Analysis
from playspec.compiler.bounds import Bounds
from playspec.compiler.description import Description, Storage, StoredField
from playspec.compiler.flow import Plain, flow
from playspec.compiler.fuel import charge_fuel
from playspec.compiler.knowable import refuse_what_is_unknowable
from playspec.compiler.layout import LARGEST_STATE, Layout
from playspec.compiler.lower.rules import lower_game
from playspec.compiler.lower.unit import Unit
from playspec.compiler.resume import add_resumption
from playspec.compiler.rooms import roomy_bounds
from playspec.compiler.subset import runtime_functions
from playspec.compiler.undo import add_undo_log
from playspec.compiler.weave import Woven, weave
from playspec.dsl.repetitions import is_history
from playspec.dsl.rulebook import Rulebook
from playspec.errors import Source, SpecError, error_at

_LOWERED_TABLES = (
    "move_ends",
    "ranks",
    "kind_is_open",
    "saved_from",
    "saved_words",
    "slots",
    "frame_slots",
)  # which Python reads too


@dataclass
class Passes:
    """What each pass makes of a game, when first asked for. No pass changes what it is given."""

    book: Rulebook
    files: Sequence[Source]
    lets_lists_grow: bool = True

    @cached_property
    def woven(self) -> Woven:
        return weave(self.book)

    @cached_property
    def plain(self) -> Plain:
        return flow(self.woven)

    @cached_property
    def analysis(self) -> Analysis:
        analysis = Analysis(self.plain)
        refuse_what_is_unknowable(self.plain, analysis)
        return analysis

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.plain)

    @cached_property
    def lowered(self) -> Unit:
        bounds = (roomy_bounds if self.lets_lists_grow else Bounds)(self.plain, self.analysis)
        return lower_game(self.plain, self.analysis, bounds, self.layout, self.files)

    @cached_property
    def metered(self) -> ir.Module:
        module, most_pieces = self.lowered.module, max(len(k.pieces) for k in self.layout.kinds)
        return charge_fuel(module, 16 + most_pieces // 4)

    @cached_property
    def resumable(self) -> ir.Module:
        metered, layout = self.metered, self.layout
        module = add_resumption(metered, layout.words, layout.slots, self.lowered.too_deep)
        if 8 * module.constants["STATE_WORDS"] > LARGEST_STATE:
            message = f"The lists that rules keep across a question pass {LARGEST_STATE:,} bytes."
            raise error_at(self.book.main.where, message, "over-limit")
        return module

    @cached_property
    def linked(self) -> ir.Module:
        functions = self.resumable.functions | runtime_functions()
        return add_undo_log(replace(self.resumable, functions=functions))


def run_passes(book: Rulebook, files: Sequence[Source]) -> tuple[Description, ir.Module]:
    passes = Passes(book, files)
    try:
        passes.linked  # noqa: B018
    except SpecError as error:
        # Longer lists may give a move too many combinations, where the usual ones do not.
        if error.problems[0].code != "over-limit":
            raise
        passes = Passes(book, files, lets_lists_grow=False)
    unit = passes.lowered.with_module(passes.linked)
    return _describe(book, unit, unit.module.constants["STATE_WORDS"]), unit.module


def _describe(book: Rulebook, unit: Unit, words: int) -> Description:
    module, layout = unit.module, unit.layout
    constants = {name.lower(): value for name, value in module.constants.items()}
    data = {layout.fields[field].bank for field in book.fields if field.is_constant}
    tables = {name: table for name, table in layout.tables.items() if name not in data}
    sited = {site.span for site in unit.sites}
    return Description(
        state_words=words,
        facts=constants | tables | {name: module.tables[name] for name in _LOWERED_TABLES},
        storage={
            field.label: Storage(
                at.bank, at.start, at.stride, at.first_place, at.planes, at.viewers, at.memory
            )
            for field, at in layout.fields.items()
            if field.origin == "spec" and not field.is_constant
        },
        stored_fields=[
            StoredField(
                layout.kinds[field.holder],
                layout.kinds[kind] if (kind := field.type.item_kind) else -1,
                bool(field.place),
                at.bank,
                at.start,
                at.stride,
                at.viewers,
            )
            for field, at in layout.fields.items()
            if not field.is_constant and not is_history(field)
        ],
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
