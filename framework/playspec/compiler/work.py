"""Makes code count the work that it does.

Training is budgeted by that count and not by a clock, so that a seed always gives the same bot.
"""

from __future__ import annotations

from dataclasses import replace

from playspec.compiler import ir
from playspec.compiler.subset import cell

_CALL, _PLUGIN = 4, 40_000


def count_work(module: ir.Module, flags: dict[str, int]) -> ir.Module:
    """Each call and each turn of a loop adds about as much as it has statements."""

    def paid(body: list[ir.Statement], extra: int = 0) -> list[ir.Statement]:
        return [_add(extra + round(cost(body))), *map(inner, body)]

    def inner(each: ir.Statement) -> ir.Statement:
        match each:
            case ir.Loop():
                return each._replace(body=paid(each.body))
            case ir.Block():
                return each._replace(body=[*map(inner, each.body)])
            case ir.If(condition, then, otherwise):
                return ir.If(condition, [*map(inner, then)], [*map(inner, otherwise)])
            case ir.Call(_, "host"):
                return ir.If(1, [_add(_PLUGIN), each], [])
        return each

    def cost(body: list[ir.Statement]) -> float:
        return sum(map(cost_of, body))

    def cost_of(each: ir.Statement) -> float:
        match each:
            case ir.If(str(name), then, otherwise) if name in flags:
                return cost(then if flags[name] else otherwise)
            case ir.If(_, then, otherwise):
                return 1 + (cost(then) + cost(otherwise)) / 3
            case ir.Block(_, body):
                return cost(body)
        return 1

    functions = {f.name: replace(f, body=paid(f.body, _CALL)) for f in ir.reachable(module, flags)}
    return replace(module, functions=functions)


def _add(work: int) -> ir.Store:
    counter = cell("work")
    assert isinstance(counter, ir.Load)
    return ir.Store(counter.bank, counter.at, ir.op("+", counter, work))
