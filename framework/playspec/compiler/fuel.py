"""Makes rules pay for their steps, so that none can hang the process.

Code with a small, known cost is not metered at all: whoever calls it pays for it in one go.
"""

from __future__ import annotations

from dataclasses import replace

from playspec.compiler import ir
from playspec.compiler.subset import cell

_FREE_STEPS = 4096
_MOST_OVERPAID = 256  # a loop that might cost more pays for its real length, as it begins
_CALL = 8
_UNPAID = ("fail", "note_look", "note_look_at", "note_use_of")  # the notes are only for a listener


def charge_fuel(module: ir.Module, runtime_cost: int) -> ir.Module:
    """The same module with the payments put in. A call of the runtime costs `runtime_cost`."""
    meter = _Meter(module, runtime_cost)
    for name in module.functions:
        meter.function(name)
    return replace(module, functions=module.functions | meter.metered)


class _Meter:
    def __init__(self, module: ir.Module, runtime_cost: int) -> None:
        self._functions, self._runtime_cost = module.functions, runtime_cost
        self._costs: dict[str, int] = {}
        self.metered: dict[str, ir.Function] = {}

    def function(self, name: str) -> int:
        """What its caller pays."""
        function = self._functions.get(name)
        if function is None or not function.site:
            return self._runtime_cost
        if name not in self._costs:
            self._costs[name] = _CALL
            body, cost = self._body(function.body)
            if function.is_recursive or cost > _FREE_STEPS:
                body = self._pay(cost, function.site) + body
            else:
                self._costs[name] += cost
            self.metered[name] = replace(function, body=body)
        return self._costs[name]

    def _body(self, body: list[ir.Statement]) -> tuple[list[ir.Statement], int]:
        """A metered copy, and the cost that is still to be paid."""
        metered, total = [], 0
        for statement in body:
            copy, cost = self._statement(statement)
            metered.append(copy)
            total += cost
        return metered, total

    def _statement(self, each: ir.Statement) -> tuple[ir.Statement, int]:
        if isinstance(each, ir.Call):
            return each, 0 if each.function in _UNPAID else self.function(each.function)
        if isinstance(each, ir.If):
            if each.condition == ir.PROFILED:
                return each, 0
            then, one = self._body(each.then)
            otherwise, other = self._body(each.otherwise)
            return ir.If(each.condition, then, otherwise), 1 + max(one, other)
        if not isinstance(each, ir.Block | ir.Loop):
            return each, 1
        body, inner = self._body(each.body)
        cost = 1 + inner
        if isinstance(each, ir.Block):
            return ir.Block(each.label, body), cost
        if each.turns is not None and each.turns * cost <= _FREE_STEPS:
            loop = each._replace(body=body)
            if isinstance(each.real_turns, int | None) or each.turns * cost <= _MOST_OVERPAID:
                return loop, each.turns * cost
            due = ir.op("*", ir.op("max", each.real_turns, 0), cost)
            return ir.If(1, [*self._pay(due, each.site), loop], []), 1
        return each._replace(body=self._pay(cost, each.site) + body), 1

    def _pay(self, cost: ir.Expr, site: int) -> list[ir.Statement]:
        fuel = cell("fuel")
        assert isinstance(fuel, ir.Load)
        return [
            ir.Store(fuel.bank, fuel.at, ir.op("-", fuel, cost)),
            ir.If(ir.op("<", fuel, 0), ir.fail(site), []),
        ]
