"""Refuses a remembered position that depends on what not everybody can know."""

from __future__ import annotations

from playspec.compiler.analysis import Analysis
from playspec.compiler.flow import Plain
from playspec.dsl import tree as t
from playspec.errors import error_at


def refuse_what_is_unknowable(plain: Plain, analysis: Analysis) -> None:
    for count in analysis.repetitions:
        for node in analysis.nodes_run_by(count):
            if deed := _look_at_a_secret(plain, node):
                message = f"This {deed}, so it cannot be part of the position at {count.where}."
                raise error_at(node.where, message, "not-allowed-here")


def _look_at_a_secret(plain: Plain, node: t.Node) -> str | None:
    match node:
        case t.Read(field=field) | t.LiesIn(field=field, among_places=False) if field.is_hidden:
            return f"uses {field.label}, which is secret"
        case t.Op(args=(piece, *_)) if node.operator.locates_piece:
            if (kind := piece.type.kind) and kind.is_secret:
                return f"looks at where a {kind.name} lies, which may be secret"
        case t.Foreign() if node.extension.takes_table or any(a.type.item_kind for a in node.args):
            if any(field.is_hidden for field in plain.fields):
                return "calls a plugin, which may read a secret"
    return None
