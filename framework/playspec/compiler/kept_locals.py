"""Finds what the rules keep in mind while a question waits. No view or log shows that."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from playspec.dsl import operators as ops
from playspec.dsl import tree as t

MayWait = Callable[[object], bool]


def kept_in(block: t.Block, given: Sequence[t.Var], may_wait: MayWait) -> Iterator[t.Var | t.Expr]:
    """The locals that outlast a question untold, and what decides how much is asked."""
    waits = [at for at, node in enumerate(block) if may_wait(node)]
    if not waits:
        return
    made = [(at + 1, node.var) for at, node in enumerate(block) if isinstance(node, t.Let)]
    for start, var in (*((0, each) for each in given), *made):
        wait = next((at for at in waits if at >= start), len(block))
        if t.uses(block[wait:], var) and not _is_told(var, block, start, wait):
            yield var
    for node in (block[at] for at in waits):
        match node:
            case t.If():
                yield node.condition
                yield from kept_in(node.then, (), may_wait)
                yield from kept_in(node.otherwise, (), may_wait)
            case t.For():
                yield node.source
                yield from kept_in(node.body, (), may_wait)
            case t.While():
                yield node.condition
                yield from kept_in(node.body, (), may_wait)
            case t.Scope() | t.Catch() | t.Once():
                yield from kept_in(node.body, (), may_wait)
            case t.Ask():
                for body in (*(each.then for each in node.answers), node.if_stuck, node.if_late):
                    yield from kept_in(body or (), (), may_wait)


def _is_told(var: t.Var, block: t.Block, start: int, wait: int) -> bool:
    """Whether all are told its very value before the question, and it never changes."""
    told: list[t.Expr] = []
    for node in block[start:wait]:
        if isinstance(node, t.Command) and node.name in (t.Verb.LOG, t.Verb.TELL):
            told += node.args if node.name is t.Verb.LOG or len(node.args) == 1 else ()
    changed = [node.target for node in t.walk(block) if isinstance(node, t.Assign)]
    return _has_local(told, var) and not _has_local(changed, var)


def _has_local(exprs: Sequence[t.Expr], var: t.Var) -> bool:
    return any(isinstance(each, t.Local) and each.var is var for each in exprs)


def untold_picks(body: t.Block, may_wait: MayWait) -> Iterator[t.Let]:
    """Each `let x = random(XS)` whose first use comes only after a question."""
    untouched: dict[t.Var, t.Let] = {}
    outlasting: dict[t.Var, t.Let] = {}
    for node in t.walk(body):
        if isinstance(node, t.Let) and t.operands(node.value, ops.RANDOM):
            untouched[node.var] = node
        elif isinstance(node, t.Local):
            untouched.pop(node.var, None)
            if node.var in outlasting:
                yield outlasting.pop(node.var)
        elif untouched and isinstance(node, t.Ask | t.Perform) and may_wait(node):
            asked = (node.seats, *_options_of(node)) if isinstance(node, t.Ask) else node
            outlasting |= {var: let for var, let in untouched.items() if not t.uses(asked, var)}
            untouched.clear()


def _options_of(ask: t.Ask) -> list[t.Expr]:
    return [each.options for answer in ask.answers for each in answer.move.arguments]
