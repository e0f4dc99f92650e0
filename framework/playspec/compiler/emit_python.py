"""Prints the IR as Python that runs, for debugging and as a check on the native code."""

from __future__ import annotations

from playspec.compiler import ir

_INFIX = ("+", "-", "*", "//", "%", "&", "|", "^", "==", "!=", "<", "<=")
_NAMED = {"<<": "shift_left", ">>": "shift_right"}
_HEAD = """\
# Before calling f_enter, bind small, numbers, words, context, scratch and f_host.
from playspec.runtime.bits import (
    count_bits, leading_zeros, lowest_bit, shift_left, shift_right, wrapping_add, wrapping_mul,
)
"""


def emit_python(module: ir.Module) -> str:
    flags = ir.flags_of("checked")
    lines = [_HEAD, *(f"{name} = {value}" for name, value in (flags | module.constants).items())]
    lines += [f"{name} = {values or [0]}" for name, values in module.tables.items()]
    for function in ir.reachable(module, flags):
        lines += ["", f"def f_{function.name}({', '.join(function.parameters)}):", " leave = None"]
        _body(function.body, " ", None, lines)
        lines.append(" return 0")
    return "\n".join(lines) + "\n"


def _body(body: list[ir.Statement], indent: str, loop: str | None, lines: list[str]) -> set[str]:
    """Python has no labelled break: `leave` names the label, and what follows is guarded by it.

    Returns the labels that the body may be leaving for.
    """
    leaving: set[str] = set()
    inner, is_guarded = indent, True
    for statement in body:
        if not is_guarded:
            lines.append(f"{indent}if not leave:")
            inner = indent + " "
        labels = _statement(statement, inner, loop, lines)
        leaving, is_guarded = leaving | labels, not labels
    if not body:
        lines.append(f"{indent}pass")
    return leaving


def _statement(each: ir.Statement, indent: str, loop: str | None, lines: list[str]) -> set[str]:
    match each:
        case ir.Set(name, value):
            lines.append(f"{indent}{name} = {_expr(value)}")
        case ir.Store(bank, at, value):
            lines.append(f"{indent}{bank}[{_expr(at)}] = {_expr(value)}")
        case ir.Call(result, function, args):
            lines.append(f"{indent}{result} = f_{function}({', '.join(map(_expr, args))})")
        case ir.Return(value):
            lines.append(f"{indent}return {_expr(value)}")
        case ir.Break(label) if label == loop:
            lines.append(f"{indent}break")
        case ir.Break(label):
            lines.append(f"{indent}leave = {label!r}")
            return {label}
        case ir.If(ir.PROFILED | ir.LEARNING):
            lines.append(f"{indent}pass")
        case ir.If(condition, then, otherwise):
            lines.append(f"{indent}if {_expr(condition)}:")
            leaving = _body(then, indent + " ", loop, lines)
            while (
                len(otherwise) == 1
                and isinstance(chained := otherwise[0], ir.If)
                and chained.condition not in (ir.PROFILED, ir.LEARNING)
            ):
                lines.append(f"{indent}elif {_expr(chained.condition)}:")
                leaving |= _body(chained.then, indent + " ", loop, lines)
                otherwise = chained.otherwise
            if otherwise:
                lines.append(f"{indent}else:")
                leaving |= _body(otherwise, indent + " ", loop, lines)
            return leaving
        case ir.Loop(label, body) | ir.Block(label, body):
            if isinstance(each, ir.Loop):
                lines.append(f"{indent}while not leave:")
                leaving = _body(body, indent + " ", label, lines)
            else:
                leaving = _body(body, indent, loop, lines)
            if label in leaving:
                lines.append(f"{indent}if leave == {label!r}: leave = None")
            return leaving - {label}
    return set()


def _expr(expr: ir.Expr) -> str:
    if isinstance(expr, int | str):
        return str(expr)
    if isinstance(expr, ir.Load):
        return f"{expr.bank}[{_expr(expr.at)}]"
    if isinstance(expr, ir.Select):
        return f"({_expr(expr.then)} if {_expr(expr.condition)} else {_expr(expr.otherwise)})"
    if expr.name in _INFIX:
        return f"({_expr(expr.left)} {expr.name} {_expr(expr.right)})"
    return f"{_NAMED.get(expr.name, expr.name)}({_expr(expr.left)}, {_expr(expr.right)})"
