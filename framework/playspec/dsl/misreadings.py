"""Warns of valid code that does not do what a reader would take it to do."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import BOOL
from playspec.dsl.rulebook import Rulebook
from playspec.errors import Problem


def misreadings(book: Rulebook, nodes: Iterable[t.Node]) -> Iterable[Problem]:
    found = (
        Problem(message, node.where, "misread-code")
        for node in nodes
        for message in _doubts(book, node)
    )
    return {each.where: each for each in found}.values()


def _doubts(book: Rulebook, node: t.Node) -> Iterator[str]:
    match node:
        case t.Op(operator=ops.COUNT, args=(counted,)):
            yield from _of_a_count(counted)
        case t.Assign() if re.search(r"\s=-|=-\s", node.where.text):
            yield "'=-' sets it to a negative number. To take away, write '-='."
        case t.For(var=var, source=t.Op(operator=ops.PLAYERS | ops.CLOCKWISE)) if var.name != "_":
            if not t.uses(node.body, var) and t.uses(tuple(_changed_by(node.body)), book.me):
                yield (
                    f"'me' stays the same player all through this loop. For each in turn, write "
                    f"'{var.name}' in its place. Or call the loop's name '_'."
                )


def _changed_by(block: t.Block) -> Iterator[t.Expr]:
    for node in t.walk(block):
        if isinstance(node, t.Assign | t.Transfer):
            yield node.target if isinstance(node, t.Assign) else node.place


def _of_a_count(counted: t.Expr) -> Iterator[str]:
    each = t.unwrapped(counted, ops.DISTINCT)
    if not isinstance(each, t.Each) or each.name is not t.Iteration.MAP:
        return
    body, code = t.unwrapped(each.body, ops.FACE), each.body.where.text
    if each is counted and body.type == BOOL:
        yield f"This counts them all, whether or not {code}. For those that pass, write 'sum'."
    elif each is not counted and _may_be_blank(body) and not _is_filtered(each.source):
        yield (
            f"Where {code} is empty, that counts as one more. To leave those out, add "
            "a test, as in 'for card in me.hand where it.type'."
        )


def _may_be_blank(value: t.Expr) -> bool:
    if not isinstance(value, t.Read) or not value.field.is_constant or not value.type.optional:
        return False
    return not all(value.field.start(item.face) for item in value.field.holder.items)


def _is_filtered(source: t.Expr) -> bool:
    """Or it may be, as a local or a value."""
    return not isinstance(source, t.Read)
