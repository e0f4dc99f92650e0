"""Refuses a trial or a remembered position that depends on what not everybody can know.

That is a secret; and for a trial, also chance or an answer. A trial may use what its own player
sees, such as `me.hand`. This takes the plain rules, since a trigger or a mod may bring any of
them in.
"""

from __future__ import annotations

from playspec.compiler.analysis import Analysis
from playspec.compiler.flow import Plain
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.errors import error_at


def refuse_what_is_unknowable(plain: Plain, analysis: Analysis) -> None:
    for whole in (*analysis.trials, *analysis.repetitions):
        what = "trial" if isinstance(whole, t.Trial) else "position"
        own = _own_secrets(whole, plain, analysis) if isinstance(whole, t.Trial) else set()
        for node in (each for each in analysis.nodes_run_by(whole) if each not in own):
            if deed := _open_outcome(node) or _look_at_a_secret(plain, node):
                message = f"This {deed}, so it cannot be part of the {what} at {whole.where}."
                if not _look_at_a_secret(plain, node):
                    message += " Try an effect that leaves this out."
                elif what == "trial" and isinstance(node, t.Read) and node.field.visible == "owner":
                    message += f" It may use only its own player's, as 'me.{node.field.name}'."
                raise error_at(node.where, message, "not-allowed-here")


def _own_secrets(trial: t.Trial, plain: Plain, analysis: Analysis) -> set[t.Node]:
    """The uses of what only `me` sees, less those that may run with another player as `me`."""
    me, nodes = plain.book.me, list(analysis.nodes_run_by(trial))
    as_others = tuple(node.body for node in nodes if isinstance(node, t.For) and node.var is me)
    own: set[t.Node] = {
        node
        for node in nodes
        if isinstance(node, t.Read) and node.field.visible == "owner"
        if isinstance(node.item, t.Local) and node.item.var is me
    }
    return own.difference(analysis.nodes_run_by(as_others))


def _open_outcome(node: t.Node) -> str | None:
    match node:
        case t.Ask():
            return "asks a player"
        case t.Op() if node.operator.is_chance:
            return "is left to chance"
        case t.Command(name=t.Verb.SHUFFLE):
            return "is left to chance"
        case t.Transfer(count=t.Expr()) if _may_draw_at_random(node.pieces):
            return "may draw at random"
        case t.Foreign() if not node.extension.returns:
            return "runs a plugin's effect, which cannot be undone"
    return None


def _may_draw_at_random(pieces: t.Expr) -> bool:
    if isinstance(pieces, t.Read) and pieces.field.refills_from:
        return True
    kind = pieces.type.item_kind
    are_alike = t.operands(pieces, ops.MATCHING) and kind and not kind.copies_can_differ
    return pieces.type.order == "none" and not are_alike


def _look_at_a_secret(plain: Plain, node: t.Node) -> str | None:
    match node:
        case t.Read(field=field) | t.LiesIn(field=field, among_places=False) if field.is_hidden:
            return f"uses {field.label}, which is secret"
        case t.LiesIn(piece=t.Local(var=t.Var(name="(left)")), field=field) if field.is_hidden:
            return f"looks at what leaves {field.label}, which is secret"
        case t.Op(args=(piece, *_)) if node.operator.locates_piece:
            if (kind := piece.type.kind) and kind.is_secret:
                return f"looks at where a {kind.name} lies, which may be secret"
        case t.Foreign() if node.extension.takes_table or any(a.type.item_kind for a in node.args):
            if any(field.is_hidden for field in plain.fields):
                return "calls a plugin, which may read a secret"
    return None
