"""Works out expressions that need no state: parameters, starting values and constant filters."""

from __future__ import annotations

from collections.abc import Callable
from itertools import compress
from typing import Any

from playspec.dsl.folds import LONGEST_LIST, Elements
from playspec.dsl.kinds import Field, Value
from playspec.dsl.operator_entry import CannotFold
from playspec.dsl.tree import Bind, Const, Each, Expr, Iteration, Local, Op, Read, Var
from playspec.model.components import LARGEST, SMALLEST

__all__ = ["LONGEST_LIST", "ConstantFolder", "NotConstant", "TooLarge"]

_MOST_STEPS = 300_000


def _by_key(values: Elements, keys: list[int]) -> Elements:
    return tuple(values[at] for at in sorted(range(len(keys)), key=keys.__getitem__))


# From the source's elements, and what the body gives for each.
_ITERATIONS: dict[Iteration, Callable[[Elements, list[Any]], Value]] = {
    Iteration.WHERE: lambda values, keys: tuple(compress(values, keys)),
    Iteration.WHILE: lambda values, keys: values[: [*keys, 0].index(0)],
    Iteration.MAP: lambda _, keys: tuple(keys),
    Iteration.FLATTEN: lambda _, keys: tuple(value for key in keys for value in key),
    Iteration.SORT: _by_key,
    Iteration.MIN: lambda values, keys: values[keys.index(min(keys))] if keys else 0,
    Iteration.MAX: lambda values, keys: values[keys.index(max(keys))] if keys else 0,
}


class NotConstant(Exception):
    def __init__(self, expr: Expr, reason: str = "This is not known before play begins.") -> None:
        super().__init__(reason)
        self.expr = expr


class TooLarge(NotConstant):
    pass


class ConstantFolder:
    """`seats` is the value of `players`, or None if that can change."""

    def __init__(
        self,
        seats: int | None,
        known: dict[Var, Value] | None = None,
        work_out: Callable[[Field, int], None] | None = None,
    ) -> None:
        self.seats, self._work_out = seats, work_out
        self._known: dict[Var, Value] = known or {}
        self._steps = 0

    def value(self, expr: Expr) -> Value:
        value = self._fold(expr)
        if isinstance(value, tuple):
            if len(value) > LONGEST_LIST:
                raise TooLarge(expr, f"A list holds at most {LONGEST_LIST:,} entries.")
            self._steps += len(value) // 16
            return value
        if not SMALLEST <= value <= LARGEST:
            raise TooLarge(expr, f"This overflows: numbers run from {SMALLEST} to {LARGEST}.")
        return int(value)

    def _fold(self, expr: Expr) -> Any:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooLarge(expr, f"This takes more than {_MOST_STEPS:,} steps to work out.")
        match expr:
            case Const():
                return expr.value
            case Local() if expr.var in self._known:
                return self._known[expr.var]
            case Read() if expr.field.is_constant:
                if not (item := self._fold(expr.item)):
                    raise NotConstant(expr, "This reads a field of none.")
                face = expr.field.holder.faces[item]
                if self._work_out:
                    self._work_out(expr.field, face)
                return expr.field.start(face)
            case Bind():
                return self._with(expr.var, self.value(expr.value), expr.body)
            case Each():
                return self._each(expr)
            case Op():
                return self._operate(expr)
        raise NotConstant(expr)

    def _with(self, var: Var, value: Value, body: Expr) -> Any:
        self._known[var] = value
        return self.value(body)

    def _each(self, expr: Each) -> Any:
        values = self._fold(expr.source)
        keys = [self._with(expr.var, value, expr.body) for value in values]
        return _ITERATIONS[expr.name](values, keys)

    def _operate(self, expr: Op) -> Any:
        operator = expr.operator
        try:
            if operator.fold_lazily:
                return operator.fold_lazily(self, expr)
            values = [self.value(arg) for arg in expr.args]  # an operand is the first to be blamed
            if operator.fold:
                return operator.fold(expr, *values)
        except CannotFold as refusal:
            raise NotConstant(expr, *refusal.args) from None
        except ZeroDivisionError:
            raise NotConstant(expr, "This divides by zero.") from None
        except IndexError:
            raise NotConstant(expr, "This index is outside the list.") from None
        raise NotConstant(expr)
