"""Works out expressions that need no state: parameters, starting values and constant filters."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from playspec.dsl import boards
from playspec.dsl.kinds import LARGEST, SMALLEST, Type, Value
from playspec.dsl.tree import Bind, Const, Each, Expr, Local, Op, Read, Var

LONGEST_LIST = 30_000
_MOST_STEPS = 300_000

_PLAIN: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    "not": operator.not_,
    "truth": bool,
    "smaller": min,
    "larger": max,
    "list": lambda *values: values,
    "concat": operator.add,
    "index": operator.getitem,
    "slice": lambda values, start, stop: values[start:stop],
    "reversed": lambda values: values[::-1],
    "count": len,
    "sum": sum,
    "any": any,
    "all": all,
    "first": lambda values: values[0] if values else 0,
    "last": lambda values: values[-1] if values else 0,
}


class NotConstant(Exception):
    def __init__(self, expr: Expr, reason: str = "This is not known before play begins.") -> None:
        super().__init__(reason)
        self.expr = expr


class TooLarge(NotConstant):
    pass


class Folder:
    """`seats` is the value of `players`, or None if that can change."""

    def __init__(self, seats: int | None, known: dict[Var, Value] | None = None) -> None:
        self._seats = seats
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
                return expr.field.start(expr.field.holder.faces[item])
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
        pairs = list(zip(keys, values, strict=True))
        match expr.name:
            case "where":
                return tuple(value for key, value in pairs if key)
            case "while":
                return values[: [*keys, 0].index(0)]
            case "map":
                return tuple(keys)
            case "flatten":
                return tuple(value for key in keys for value in key)
            case "sort":
                return tuple(value for _, value in sorted(pairs, key=lambda pair: pair[0]))
        pick = min if expr.name == "min" else max
        return pick(pairs, key=lambda pair: pair[0], default=(0, 0))[1]

    def _operate(self, expr: Op) -> Any:
        name, args = expr.name, expr.args
        if name == "if":
            return self.value(args[1] if self.value(args[0]) else args[2])
        if name == "and":
            return self.value(args[0]) and self.value(args[1])
        if name in ("or", "either"):
            return self.value(args[0]) or self.value(args[1])
        if name == "players" and self._seats is not None:
            return tuple(range(1, self._seats + 1))
        values: list[Any] = [self.value(arg) for arg in args]
        try:
            if name in _PLAIN:
                return _PLAIN[name](*values)
            return _operate_on_items(expr, *values)
        except ZeroDivisionError:
            raise NotConstant(expr, "This divides by zero.") from None
        except IndexError:
            raise NotConstant(expr, "This index is outside the list.") from None


def _face(type_: Type, value: int) -> int:
    return type_.item_kind.faces[value] if type_.item_kind else value


def _operate_on_items(expr: Op, first: Any = None, second: Any = None, *_: Any) -> Any:
    type_ = expr.args[0].type if expr.args else expr.type
    match expr.name:
        case "face":
            return _face(type_, first)
        case "ordinal":
            return _face(type_, first) - 1
        case "range":
            return tuple(range(first, min(second, first + LONGEST_LIST) + 1))
        case "fit":
            low, high = expr.type.bounds or (1, LARGEST)
            if not low <= first <= high:
                raise NotConstant(expr, f"This does not fit the type {expr.type}.")
            return first
        case "contains":
            return any(_face(type_, each) == _face(type_, second) for each in first)
        case "matching":
            return tuple(each for each in first if _face(type_, each) == _face(type_, second))
        case "distinct":
            return tuple(dict.fromkeys(_face(type_, each) for each in first))
        case "without":
            dropped, kept = [_face(type_, each) for each in second], []
            for each in first:
                if _face(type_, each) in dropped:
                    dropped.remove(_face(type_, each))
                else:
                    kept.append(each)
            return tuple(kept)
        case "shift" if type_.kind:
            return boards.shift(type_.kind, _face(type_, first), second)
        case "step" if type_.kind:
            return boards.step(type_.kind, _face(type_, first), boards.DIRECTIONS[second - 1])
    raise NotConstant(expr)
