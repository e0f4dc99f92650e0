"""What the checks of calls and operators need from the checker of expressions."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Self

from playspec.dsl import operators as ops
from playspec.dsl.coercion import coerce, collection, truth
from playspec.dsl.constants import ConstantFolder, NotConstant, TooLarge
from playspec.dsl.kinds import BOOL, INT, Type, Value
from playspec.dsl.parser import Syntax
from playspec.dsl.scope import Scope
from playspec.dsl.tree import Apply, Const, Expr, Node, Op, Read, Var, operands, rewrite
from playspec.errors import Problem, error_at

_CONNECTIVES = {"and": ops.AND, "or": ops.OR}  # by their rules in the grammar


class ExpressionChecker(ABC):
    """`expected` is only a hint that settles which kind an item's name belongs to."""

    def __init__(self, scope: Scope) -> None:
        self.scope, self.names = scope, scope.names

    @abstractmethod
    def check(self, syntax: Syntax, expected: Type | None = None) -> Expr:
        """The typed tree of any expression."""

    @abstractmethod
    def effect(self, syntax: Syntax) -> Apply:
        """A call of one of the spec's effects."""

    def typed(self, syntax: Syntax, wanted: Type) -> Expr:
        return coerce(self.check(syntax, wanted), wanted)

    def condition(self, syntax: Syntax) -> Expr:
        if connective := _CONNECTIVES.get(syntax.rule):
            parts = self.condition(syntax[0]), self.condition(syntax[1])
            return Op(syntax.where, BOOL, connective, parts)
        return truth(self.in_doubt(syntax, self.check(syntax)))

    def in_doubt(self, syntax: Syntax, tested: Expr) -> Expr:
        """Warns if what is tested is just an item's name, as in `it.type == Food or Shop`."""
        is_name = syntax.rule in ("name", "quoted") and syntax.text not in self.names.parameters
        if is_name and isinstance(tested, Const) and tested.type.base == "item":
            message = (
                f"{syntax.text} alone is always true. Say in full what is compared with it, as in "
                f"'it.type == {syntax.text}', also after an 'or'."
            )
            self.names.warnings.append(Problem(message, syntax.where, "always-true"))
        return tested

    def collection(self, syntax: Syntax, expected: Type | None = None) -> Expr:
        return collection(self.check(syntax, expected))

    def constant(self, expr: Expr) -> Value:
        def from_p1(node: Node) -> Node:
            """Who goes first has no bearing on a size, such as `count(players)`."""
            starts = operands(node, ops.CLOCKWISE)
            is_players = any(isinstance(s, Read) and s.field is first for s in starts)
            return (
                replace(node, operator=ops.PLAYERS, args=())
                if is_players and isinstance(node, Op)
                else node
            )

        if first := self.names.first_player:
            expr = rewrite(expr, from_p1)
        try:
            return ConstantFolder(self.names.seats, work_out=self.names.work_out).value(expr)
        except TooLarge as error:
            raise error_at(error.expr.where, str(error), "over-limit") from None
        except NotConstant as error:
            raise error_at(error.expr.where, str(error), "not-constant") from None

    def number(self, syntax: Syntax) -> int:
        value = self.constant(self.typed(syntax, INT))
        assert isinstance(value, int)
        return value

    def over(self, source: Expr, name: str = "it") -> tuple[Var, Self]:
        """A variable for each element of `source`, and a checker that knows it."""
        var = Var(name, source.type.each, drawn_from=source)
        return var, type(self)(self.scope.including(var))
