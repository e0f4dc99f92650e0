"""Prints a layout and the IR as text, for reading."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.compiler import ir
from playspec.compiler.layout import Layout


def print_layout(layout: Layout) -> Iterator[str]:
    yield f"{layout.words} words before the frames"
    for field, storage in layout.fields.items():
        extras = {
            "capacity": storage.capacity,
            "first place": storage.first_place,
            "planes at": storage.planes,
        }
        given = "".join(f", {name} {value}" for name, value in extras.items() if value)
        yield f"{field.label}: {storage.bank}[{storage.start} + {storage.stride} * n]{given}"


def print_module(module: ir.Module) -> Iterator[str]:
    yield from (f"{name} = {value}" for name, value in module.constants.items())
    yield from (f"{name} = {values}" for name, values in module.tables.items())
    for function in module.functions.values():
        notes = " waits" * function.waits + " recurses" * function.is_recursive
        yield from ("", f"function {function.name}({', '.join(function.parameters)}){notes}")
        yield from _body(function.body, "  ")


def _body(body: list[ir.Statement], indent: str) -> Iterator[str]:
    for statement in body:
        yield indent + _head(statement)
        for number, inner in enumerate(ir.bodies(statement)):
            if number and inner:
                yield f"{indent}else"
            yield from _body(inner, indent + "  ")


def _head(statement: ir.Statement) -> str:
    match statement:
        case ir.Set(name, value):
            return f"{name} = {_expr(value)}"
        case ir.Store(bank, at, value):
            return f"{bank}[{_expr(at)}] = {_expr(value)}"
        case ir.If(condition):
            return f"if {_expr(condition)}"
        case ir.Loop(label, _, turns):
            return f"loop {label}" + ("" if turns is None else f", at most {turns} turns")
        case ir.Block(label):
            return f"block {label}"
        case ir.Break(label):
            return f"break {label}"
        case ir.Call(result, function, args):
            return f"{result} = {function}({', '.join(map(_expr, args))})"
        case ir.Return(value):
            return f"return {_expr(value)}"
        case ir.Wait():
            return "wait"


def _expr(expr: ir.Expr) -> str:
    match expr:
        case ir.Load(bank, at):
            return f"{bank}[{_expr(at)}]"
        case ir.Select():
            return f"select({', '.join(map(_expr, expr))})"
        case ir.Op(name, left, right) if name.isidentifier():
            return f"{name}({_expr(left)}, {_expr(right)})"
        case ir.Op(name, left, right):
            return f"({_expr(left)} {name} {_expr(right)})"
    return str(expr)
