"""What can be said before play about who sees the elements of a collection."""

from __future__ import annotations

from playspec.compiler.lower.simplify import roots, shape_of, simplify
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


def locates_pieces(code: object) -> bool:
    return any(isinstance(node, t.Op) and node.operator.locates_piece for node in t.walk(code))


def only_names(unit: Unit, options: t.Expr) -> bool:
    """Whether these come from the kind itself, as when guessing a card, and not from any place."""
    return not locates_pieces(options) and all(isinstance(r, t.Const) for r in roots(unit, options))


def is_seen(unit: Unit, root: t.Expr, by_me: bool) -> bool:
    """Whether everyone is sure to know all of it; or with `by_me`, at least `me` is."""
    if not isinstance(root, t.Read):
        return False
    if not root.field.place or not root.field.is_hidden:
        return bool(root.field.place) or root.field.is_constant
    return root.field.visible == "owner" and by_me and is_me(unit, root.item)


def has_secret_order(unit: Unit, pieces: t.Expr) -> bool:
    """Whether some of these come in the order declared, and somebody may not know them."""
    kind, pieces = pieces.type.item_kind, simplify(unit, pieces)
    if not kind or not kind.is_secret or unit.book.is_of_revision_1:
        return False
    is_ordered = pieces.type.order != "none"
    match pieces:
        case t.Const():
            return False
        case t.Op(operator=ops.CONCAT):
            return any(has_secret_order(unit, part) for part in pieces.args)
        case t.Bind() | t.Each(name=t.Iteration.FLATTEN):
            return has_secret_order(unit, pieces.body)
        case t.Each(name=t.Iteration.MAP):
            return has_secret_order(unit, pieces.source)
        case t.Each(name=t.Iteration.WHERE) if is_ordered:
            return has_secret_order(unit, pieces.source)
    return not is_ordered and not all(is_seen(unit, r, by_me=False) for r in roots(unit, pieces))


def is_picked_by_rank(unit: Unit, pieces: t.Expr, followed: set[t.Var] | None = None) -> bool:
    """Whether a piece on show may be among these for how it compares with unseen ones."""
    if not unit.analysis.has_reveals:
        return False
    followed = set() if followed is None else followed  # an effect may call itself
    match simplify(unit, pieces):
        case t.Op(operator=ops.FIRST | ops.LAST | ops.INDEX | ops.SLICE, args=(source, *_)):
            is_ranked = _ranks_secrets(unit, source)
        case t.Each(name=t.Iteration.MIN | t.Iteration.MAX | t.Iteration.WHILE, source=source):
            is_ranked = _ranks_secrets(unit, source)
        case t.Each(name=t.Iteration.WHERE | t.Iteration.SORT, source=source):
            is_ranked = is_picked_by_rank(unit, source, followed)
        case t.Each(body=body) | t.Bind(body=body):
            is_ranked = is_picked_by_rank(unit, body, followed)
        case t.Op(args=args):
            alike = (each for each in args if each.type.item_kind is pieces.type.item_kind)
            is_ranked = any(is_picked_by_rank(unit, each, followed) for each in alike)
        case t.Local(var=t.Var(origin=t.Expr() as origin, is_chosen=False)):
            is_ranked = is_picked_by_rank(unit, origin, followed)
        case t.Local(var=var) if var not in followed and not var.is_chosen:
            followed.add(var)
            given = unit.analysis.arguments.get(var, ())
            is_ranked = any(is_picked_by_rank(unit, each, followed) for each in given)
        case _:
            return False
    # To reveal this very pick is to tell its rank on purpose.
    shown = unit.analysis.shown_before.get(pieces.where, ())
    return is_ranked and shape_of(pieces) not in map(shape_of, t.walk(tuple(shown)))


def _ranks_secrets(unit: Unit, source: t.Expr) -> bool:
    if t.operands(source, ops.MATCHING):  # copies of one item
        return False
    return any(has_secret_order(unit, each) for each in (source, *roots(unit, source)))


def is_me(unit: Unit, expr: t.Expr) -> bool:
    return isinstance(expr, t.Local) and expr.var is unit.book.me
