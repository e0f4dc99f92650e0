"""Makes rules pay for their steps, so that none can hang the process.

Code with a small, known cost is not metered at all: whoever calls it pays for it in one go.
"""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.subset import cell

_FREE_STEPS = 4096
_CALL = 8


def charge_fuel(module: ir.Module, runtime_cost: int) -> None:
    meter = _Meter(module, runtime_cost)
    for name in module.functions:
        meter.function(name)


class _Meter:
    def __init__(self, module: ir.Module, runtime_cost: int) -> None:
        self._functions, self._runtime_cost = module.functions, runtime_cost
        self._costs: dict[str, int] = {}

    def function(self, name: str) -> int:
        function = self._functions.get(name)
        if function is None or not function.site:
            return self._runtime_cost
        if name not in self._costs:
            self._costs[name] = _CALL
            cost = self._body(function.body)
            if function.is_recursive or cost > _FREE_STEPS:
                function.body[:0] = self._pay(cost, function.site)
            else:
                self._costs[name] += cost
        return self._costs[name]

    def _body(self, body: list[ir.Statement]) -> int:
        return sum(map(self._statement, body))

    def _statement(self, statement: ir.Statement) -> int:
        if isinstance(statement, ir.If) and statement.condition == ir.PROFILED:
            return 0
        if isinstance(statement, ir.Call):
            return 0 if statement.function == "fail" else self.function(statement.function)
        cost = 1 + max(map(self._body, ir.bodies(statement)), default=0)
        if not isinstance(statement, ir.Loop):
            return cost
        if statement.turns is not None and statement.turns * cost <= _FREE_STEPS:
            return statement.turns * cost
        statement.body[:0] = self._pay(cost, statement.site)
        return 1

    def _pay(self, cost: int, site: int) -> list[ir.Statement]:
        fuel = cell("fuel")
        assert isinstance(fuel, ir.Load)
        return [
            ir.Store(fuel.bank, fuel.at, ir.op("-", fuel, cost)),
            ir.If(ir.op("<", fuel, 0), ir.fail(site), []),
        ]
