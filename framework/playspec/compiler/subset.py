"""Translates the runtime, which is written in a subset of Python, to the IR.

The subset has integers, `if`, `while`, `for` over a range, and calls. A function's first
parameter may be `m`, the machine, whose attributes are memory, tables and generated functions.
A function whose name begins with an underscore is left as Python.
"""

from __future__ import annotations

import ast
import inspect
import pkgutil
from functools import cache
from importlib import import_module
from types import ModuleType

from playspec.compiler import ir
from playspec.runtime import (
    chance,
    clock,
    entry,
    filtering,
    generator,
    journal,
    learning,
    lists,
    options,
    order,
    places,
    questions,
    repetitions,
    sampling,
    search,
    sight,
    signals,
    standing,
    tally,
    teams,
    tracing,
    tree,
    undo,
)
from playspec.runtime.filtering.ledger import Ledger
from playspec.runtime.learning.workspace import Workspace
from playspec.runtime.machine import Machine
from playspec.runtime.memory import Cell, Row

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
_OPERATORS: dict[type, str] = {
    **_SIGNS,
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: "<",
    ast.GtE: "<=",
}
_INTRINSICS = {"shift_left": "<<", "shift_right": ">>"} | {
    name: name
    for name in (
        "min",
        "max",
        "count_bits",
        "lowest_bit",
        "deposit",
        "wrapping_add",
        "wrapping_mul",
    )
}


@cache
def runtime_functions() -> dict[str, ir.Function]:
    """What every game's module holds."""
    rules = (chance, clock, lists, options, order, places, questions, sampling, signals)
    tracers = (journal, sight, tracing)
    others = (entry, generator, repetitions, standing, tally, teams, undo)
    return _translated((*rules, *tracers, *others), Machine)


def search_module() -> ir.Module:
    """The tree search, which is the same for all games."""
    return ir.Module(_translated((generator, search, tree), tree.Tree), dict(tree.TABLES))


def filter_module() -> ir.Module:
    """The history filter, which is the same for all games too."""
    return ir.Module(_translated((generator, journal, *_modules_of(filtering)), Ledger))


def learning_module() -> ir.Module:
    """Features, values and plans: likewise."""
    return ir.Module(_translated((generator, *_modules_of(learning)), Workspace))


def _modules_of(package: ModuleType) -> list[ModuleType]:
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [import_module(each.name) for each in found]


def _translated(modules: tuple[ModuleType, ...], memory: type) -> dict[str, ir.Function]:
    return {
        node.name: _Translator(module, memory).function(node)
        for module in modules
        for node in ast.parse(inspect.getsource(module)).body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
    }


def cell(name: str, index: ir.Expr | None = None, memory: type = Machine) -> ir.Expr:
    """An attribute of the machine, or an element of one."""
    declared = vars(memory).get(name)
    if isinstance(declared, Cell):
        return ir.Load(declared.bank, declared.at)
    if index is None:
        return name.upper()
    if isinstance(declared, Row):
        base = ir.Load(declared.base.bank, declared.base.at) if declared.base else 0
        return ir.Load(declared.bank, ir.add(ir.op("*", index, declared.stride), base, declared.at))
    return ir.Load(name, index)


class _Translator:
    def __init__(self, module: ModuleType, memory: type) -> None:
        self._globals, self._memory = vars(module), memory
        self._out: list[ir.Statement] = []
        self._loops: list[str] = []
        self._count = 0

    def function(self, node: ast.FunctionDef) -> ir.Function:
        parameters = [f"{each.arg}_" for each in node.args.args if each.arg != "m"]
        return ir.Function(node.name, parameters, self._body(node.body))

    def _fresh(self) -> str:
        self._count += 1
        return f"t{self._count}"

    def _kept(self, value: ir.Expr) -> str:
        self._out.append(ir.Set(name := self._fresh(), value))
        return name

    def _body(self, nodes: list[ast.stmt]) -> list[ir.Statement]:
        outer, self._out = self._out, []
        for node in nodes:
            self._statement(node)
        inner, self._out = self._out, outer
        return inner

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self._expr(value)
            case ast.Assign([target], value):
                self._assign(target, self._expr(value))
            case ast.AugAssign(target, sign, value):
                self._assign(target, self._expr(ast.BinOp(target, sign, value)))
            case ast.Return(result):
                self._out.append(ir.Return(self._expr(result) if result else 0))
            case ast.If(test, body, orelse):
                condition = self._expr(test)
                self._out.append(ir.If(condition, self._body(body), self._body(orelse)))
            case ast.Break():
                self._out.append(ir.Break(self._loops[-1]))
            case ast.While(test, body):
                self._loops.append(self._fresh())
                stop = ast.If(ast.UnaryOp(ast.Not(), test), [ast.Break()], [])
                self._out.append(ir.Loop(self._loops[-1], self._body([stop, *body])))
                self._loops.pop()
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), args), body):
                self._count_through(f"{name}_", [self._expr(arg) for arg in args], body)
            case _:
                raise NotImplementedError(ast.unparse(node))

    def _count_through(self, name: str, args: list[ir.Expr], body: list[ast.stmt]) -> None:
        start, stop, step = [0, *args, 1] if len(args) == 1 else [*args, 1][:3]
        stop, label = self._kept(stop), self._fresh()
        self._out.append(ir.Set(name, start))
        is_done = ir.op("<=", name, stop) if step == -1 else ir.op("<=", stop, name)
        self._loops.append(label)
        inner = [ir.If(is_done, [ir.Break(label)], []), *self._body(body)]
        self._out.append(ir.Loop(label, [*inner, ir.Set(name, ir.add(name, step))]))
        self._loops.pop()

    def _assign(self, target: ast.expr, value: ir.Expr) -> None:
        place = self._expr(target)
        if isinstance(place, ir.Load):
            self._out.append(ir.Store(place.bank, place.at, value))
        else:
            self._out.append(ir.Set(str(place), value))

    def _expr(self, node: ast.expr) -> ir.Expr:
        match node:
            case ast.Constant(int(value)):
                return int(value)
            case ast.Name(name):
                return int(self._globals[name]) if name.isupper() else f"{name}_"
            case ast.Attribute(ast.Name("m"), name):
                return cell(name, None, self._memory)
            case ast.Subscript(ast.Attribute(ast.Name("m"), name), index):
                return cell(name, self._expr(index), self._memory)
            case ast.BinOp(left, sign, right):
                return ir.op(_OPERATORS[type(sign)], *self._operands([left, right]))
            case ast.Compare(left, [test], [right]):
                sides = self._operands([left, right])
                is_mirrored = isinstance(test, ast.Gt | ast.GtE)
                return ir.op(_OPERATORS[type(test)], *(sides[::-1] if is_mirrored else sides))
            case ast.UnaryOp(ast.Not(), operand):
                return ir.op("==", self._expr(operand), 0)
            case ast.UnaryOp(ast.USub(), operand):
                return ir.op("-", 0, self._expr(operand))
            case ast.UnaryOp(ast.Invert(), operand):
                return ir.op("^", self._expr(operand), -1)
            case ast.BoolOp(sign, [first, *rest]):
                name = self._kept(self._expr(first))
                other = self._into(name, ast.BoolOp(sign, rest) if rest[1:] else rest[0])
                is_and = isinstance(sign, ast.And)
                self._out.append(ir.If(name if is_and else ir.op("==", name, 0), other, []))
                return name
            case ast.IfExp(test, body, orelse):
                name, condition = self._fresh(), self._expr(test)
                self._out.append(ir.If(condition, self._into(name, body), self._into(name, orelse)))
                return name
            case ast.Call(ast.Name(name), args) if name in _INTRINSICS:
                return ir.op(_INTRINSICS[name], *self._operands(args))
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("m"), name), args):
                values = self._operands([arg for arg in args if getattr(arg, "id", "") != "m"])
                self._out.append(ir.Call(result := self._fresh(), name, tuple(values)))
                return result
        raise NotImplementedError(ast.unparse(node))

    def _operands(self, nodes: list[ast.expr]) -> list[ir.Expr]:
        """Left to right: a call may change memory that an earlier operand has read."""
        values = []
        for position, node in enumerate(nodes):
            value, later = self._expr(node), nodes[position + 1 :]
            calls = any(isinstance(part, ast.Call) for each in later for part in ast.walk(each))
            values.append(self._kept(value) if calls and isinstance(value, tuple) else value)
        return values

    def _into(self, name: str, node: ast.expr) -> list[ir.Statement]:
        outer, self._out = self._out, []
        value = self._expr(node)
        inner, self._out = self._out, outer
        return [*inner, ir.Set(name, value)]
