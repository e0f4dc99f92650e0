"""Puts the model together."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from playspec.dsl.modelling.components import (
    amounts_in,
    computed_field,
    modelled_field,
    modelled_kind,
    modelled_type,
)
from playspec.dsl.modelling.layout import NoSuchItem, layout_problems, modelled_layout
from playspec.dsl.modelling.names import modelled_names
from playspec.dsl.modelling.rules import modelled_rules
from playspec.dsl.modelling.written import Written
from playspec.dsl.rulebook import Rulebook
from playspec.errors import Problem, Source
from playspec.model.game import Model
from playspec.model.layout import Layout
from playspec.model.parameters import Parameter
from playspec.model.rules import Scoring
from playspec.model.spans import Remark
from playspec.spec.merge import Spec
from playspec.spec.nodes import on_one_line, text_of


def build_model(spec: Spec, book: Rulebook, files: Sequence[Source]) -> Model:
    """`files` are those that its spans count."""
    written, root = Written(spec, files), spec.root

    def remarks(problems: Iterable[Problem]) -> tuple[Remark, ...]:
        return tuple(
            Remark(each.message, written.span(each.where), each.code, isinstance(each, NoSuchItem))
            for each in problems
        )

    declared, scoring = root.section("parameters"), root.section("scoring")
    amounts = amounts_in(book)
    model = Model(
        name=spec.name,
        text=text_of(root),
        stand_ins=on_one_line(root.get("stand_ins")),
        mods=spec.mods,
        seats=book.seats,
        seat_range=tuple(spec.seats),
        is_timed=book.is_real_time or bool(book.timer),
        has_turn_timer=bool(book.timer),
        parameters={
            str(name): Parameter(
                modelled_type(c.type), c.value, text_of(declared.section(name)), book.domains[name]
            )
            for name, c in book.parameters.items()
        },
        kinds={
            str(kind.name): modelled_kind(kind, number, written)
            for number, kind in enumerate(book.kinds.values())
        },
        fields=tuple(
            modelled_field(f, written, is_amount=f in amounts)
            for f in book.fields
            if f.name.isidentifier()
        ),
        rules=modelled_rules(book, written),
        scoring=Scoring(
            text_of(scoring),
            tuple(map(str, scoring.texts("ties"))),
            tuple(book.titles),
            on_one_line(scoring.get("teams")),
            book.fixed_teams,
            str(book.team_kind.name) if book.team_kind else "",
            book.last_standing,
        ),
        names=tuple(modelled_names(book, written)),
        layout=Layout(),
        layout_problems=(),
        warnings=remarks(dict.fromkeys(book.warnings)),
        decks=tuple(book.decks),
        computed=tuple(computed_field(rule, written) for rule in book.computed),
    )
    hints = root.section("layout")
    problems = remarks([*book.layout_problems, *layout_problems(hints, model)])
    return replace(model, layout=modelled_layout(hints, model), layout_problems=problems)
