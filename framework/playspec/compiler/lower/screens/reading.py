"""Runs a test in every lane at once, through the values that it calls: abstract interpretation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeAlias

from playspec.compiler.lower.harmless import (
    is_for_coverage,
    is_harmless,
    is_harmless_itself,
    is_harmless_rule,
)
from playspec.compiler.lower.screens import operations
from playspec.compiler.lower.screens.frames import MOST_UNROLLED, Frame
from playspec.compiler.lower.screens.lanes import Many, Several, Truth, Value, any_of
from playspec.dsl import operators as ops
from playspec.dsl import tree as t

Scope: TypeAlias = dict[t.Var, Value]  # a variable that is not in it is the same in every lane
Path: TypeAlias = tuple[Truth, Scope]  # the lanes that get this far, and what they hold
Run: TypeAlias = Callable[[t.Block, Truth, Scope], Path]

_MOST_STEPS = 3000
_MOST_COST = 12_000


class TooLarge(Exception):
    pass


class _Unreadable(Exception):
    """The rule has a statement that cannot be followed in all lanes at once."""


class Reader:
    def __init__(self, frame: Frame) -> None:
        self._f, self._unit, self._steps = frame, frame.unit, 0

    def value(self, expr: t.Expr, scope: Scope) -> Value:
        f = self._f
        self._steps += 1
        if self._steps > _MOST_STEPS or f.cost > _MOST_COST:
            raise TooLarge
        if isinstance(expr, t.Local):
            return scope.get(expr.var, expr)
        is_list_call = isinstance(expr, t.Apply) and expr.type.is_list
        if (shared := self._shared(expr, scope)) and not (is_list_call and self._is_fixed(expr)):
            return f.shared(shared)
        match expr:
            case t.Read():
                return operations.read(f, expr, self.value(expr.item, scope))
            case t.Op(operator=ops.AND | ops.OR | ops.IF | ops.EITHER):
                return self._branches(expr, scope)
            case t.Op(operator=ops.CONNECTED_BY | ops.GROUPS_BY):
                pass
            case t.Op():
                return operations.operate(f, expr, [self.value(each, scope) for each in expr.args])
            case t.Bind() if expr.var is not self._unit.book.me:
                return self.value(
                    expr.body, scope | {expr.var: self._kept(expr.var, expr.value, scope)}
                )
            case t.Each():
                return self._each(expr, scope)
            case t.Apply():
                return self._call(expr, scope)
        return self._unknown(is_harmless(self._unit, expr))

    def _unknown(self, is_safe: bool) -> Value:
        self._f.risk(self._f.false if is_safe else self._f.true)
        return None

    def _is_fixed(self, call: t.Expr) -> bool:
        """Whether it calls a value that is only a constant, such as a list of directions."""
        assert isinstance(call, t.Apply)
        match self._unit.plain.bodies[call.rule]:
            case (t.Return(value=t.Expr() as value),):
                return self._unit.constant(value) is not None
        return False

    def _shared(self, expr: t.Expr, scope: Scope) -> t.Expr | None:
        """The expression in terms of what is outside the test, if all lanes agree on it."""
        used = {n.var for n in t.walk(expr) if isinstance(n, t.Local) and n.var in scope}
        given = {var: each for var in used if isinstance(each := scope[var], t.Expr)}
        if len(given) < len(used):
            return None

        def substituted(node: t.Node) -> t.Node:
            if not isinstance(node, t.Local) or node.var not in given:
                return node
            value = given[node.var]
            return replace(value, type=node.type) if isinstance(value, t.Const) else value

        return t.rewrite(expr, substituted) if used else expr

    def _kept(self, holder: t.Var | t.Rule, expr: t.Expr, scope: Scope) -> Value:
        """A value that is stored, as a list may be too long to be."""
        value = self.value(expr, scope)
        if expr.type.is_list and self._f.longest(value, expr) > self._unit.bounds.room_for(holder):
            self._f.risk(self._f.true)
        return value

    def _where(self, lanes: Truth, expr: t.Expr, scope: Scope) -> Value:
        if not lanes.maybe.possible:
            return self._f.false if expr.type.base == "bool" else None
        with self._f.within(lanes):
            return self.value(expr, scope)

    def _branches(self, expr: t.Op, scope: Scope) -> Value:
        f, first = self._f, self.value(expr.args[0], scope)
        holds = f.truth(first)
        if expr.operator is ops.AND:
            return holds & f.truth(self._where(holds, expr.args[1], scope))
        other = self._where(~holds, expr.args[-1], scope)
        if expr.operator is ops.OR:
            return holds | f.truth(other)
        one = first if expr.operator is ops.EITHER else self._where(holds, expr.args[1], scope)
        return f.merged([(holds, one), (~holds, other)], expr.type)

    # Collections

    def _each(self, expr: t.Each, scope: Scope) -> Value:
        f, source = self._f, self.value(expr.source, scope)
        is_pipeline = expr.name not in (t.Iteration.MIN, t.Iteration.MAX, t.Iteration.SORT)
        if isinstance(source, Many) and is_pipeline:
            return self._each_of_many(expr, source, scope)
        if is_pipeline and (listed := f.several(source)):
            return self._each_of_several(expr, listed, scope)
        return self._unknown(
            is_harmless_itself(self._unit, expr) and is_harmless(self._unit, expr.body)
        )

    def _each_of_several(self, expr: t.Each, source: Several, scope: Scope) -> Value:
        f, is_running = self._f, self._f.true
        found: list[tuple[Truth, Value]] = []
        for lanes, element in source.elements:
            value = self._where(lanes & is_running, expr.body, scope | {expr.var: element})
            if expr.name in (t.Iteration.MAP, t.Iteration.FLATTEN):
                found.append((lanes, value))
                continue
            found.append((lanes & is_running & f.truth(value), element))
            if expr.name is t.Iteration.WHILE:
                is_running &= ~lanes | f.truth(value)
        found = [each for each in found if each[0].maybe.possible]
        if expr.name is not t.Iteration.FLATTEN:
            return Several(tuple(found))
        parts = [(lanes, part) for lanes, part in found if isinstance(part, Several)]
        if len(parts) < len(found):
            return operations.united(f, found, expr)
        return Several(tuple((a & b, each) for a, part in parts for b, each in part.elements))

    def _each_of_many(self, expr: t.Each, source: Many, scope: Scope) -> Value:
        """The body is read in the lanes of the elements, where only what is shared is known."""
        f, line = self._f, source.line
        inner = {var: each if isinstance(each, t.Expr) else None for var, each in scope.items()}
        with f.within(source.meets):
            value = self.value(expr.body, inner | {expr.var: source.element})
        if expr.name is t.Iteration.MAP:
            return Many(source.meets, value, source.most, line if value is f.own else None)
        if expr.name is t.Iteration.FLATTEN:
            part = f.spaces(value) if expr.type.each == f.subject.type else None
            if not (is_safe := is_harmless_itself(self._unit, expr)) or not part:
                return self._unknown(is_safe)
            further = cache(lambda wanted: source.meets(part.meets(wanted)))
            return Many(further, f.own, source.most * part.most)
        holds = f.truth(value)
        if line and expr.name is t.Iteration.WHERE:
            line = replace(line, wanted=line.wanted & holds)
        elif line and line.wanted == f.true:
            line = replace(line, open=line.open & holds)
        elif expr.name is t.Iteration.WHILE:
            return None
        meets = line.meets if line else lambda wanted: source.meets(wanted & holds)
        return replace(source, meets=cache(meets), line=line)

    # Rules

    def _call(self, call: t.Apply, scope: Scope) -> Value:
        f, rule = self._f, call.rule
        pairs = zip(rule.parameters, call.args, strict=True)
        given = {var: self._kept(var, arg, scope) for var, arg in pairs}
        if rule in self._unit.analysis.recursive or not rule.result:
            return self._unknown(is_safe=False)
        before, results = f.trouble, list[tuple[Truth, Value]]()
        try:
            lanes, _ = self._block(self._unit.plain.bodies[rule], (f.true, given), rule, results)
        except _Unreadable:
            f.trouble = before
            return self._unknown(is_harmless_rule(self._unit, rule))
        return f.merged([*results, (lanes, None)], rule.result)

    def _block(
        self, body: t.Block, path: Path, rule: t.Rule, results: list[tuple[Truth, Value]]
    ) -> Path:
        f, (lanes, scope) = self._f, path

        def run(inner: t.Block, lanes: Truth, scope: Scope) -> Path:
            return self._block(inner, (lanes, scope), rule, results)

        for node in body:
            if not lanes.maybe.possible:
                break
            match node:
                case t.Let(var=var) | t.Assign(target=t.Local(var=var)):
                    if var is self._unit.book.me:
                        raise _Unreadable
                    with f.within(lanes):
                        scope = scope | {var: self._kept(var, node.value, scope)}
                case t.Return(value=t.Expr() as value, scope=None):
                    with f.within(lanes):
                        results.append((lanes, self._kept(rule, value, scope)))
                    lanes = f.false
                case t.If():
                    holds = f.truth(self._where(lanes, node.condition, scope))
                    sides = (node.then, lanes & holds), (node.otherwise, lanes & ~holds)
                    lanes, scope = self._joined([run(*each, scope) for each in sides], scope)
                case t.For() if node.var is not self._unit.book.me:
                    if not (listed := f.several(self._where(lanes, node.source, scope))):
                        raise _Unreadable
                    lanes, scope = self._loop(node, listed, (lanes, scope), run)
                case t.While():
                    left: list[Path] = []
                    inner = scope
                    while lanes.maybe.possible:
                        if len(left) > MOST_UNROLLED:
                            raise _Unreadable
                        holds = f.truth(self._where(lanes, node.condition, inner))
                        left.append((lanes & ~holds, inner))
                        lanes, inner = run(node.body, lanes & holds, inner)
                    lanes, scope = self._joined(left, scope)
                case _ if not is_for_coverage(node):
                    raise _Unreadable
        return lanes, scope

    def _loop(self, node: t.For, listed: Several, path: Path, run: Run) -> Path:
        lanes, scope = path
        for having, element in listed.elements:
            turn = run(node.body, lanes & having, scope | {node.var: element})
            lanes, scope = self._joined([turn, (lanes & ~having, scope)], scope)
        return lanes, scope

    def _joined(self, paths: list[Path], before: Scope) -> Path:
        """Where paths meet again. Only the variables from before they parted are left."""
        f = self._f
        scope = {
            var: f.merged([(lanes, each[var]) for lanes, each in paths], var.type) for var in before
        }
        return any_of(f.circuit, (lanes for lanes, _ in paths)), scope
