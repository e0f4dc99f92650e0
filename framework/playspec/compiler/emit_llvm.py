"""Prints the IR as LLVM assembly. No other part of the compiler knows LLVM."""

from __future__ import annotations

from playspec.compiler import ir

_MEMORY = "ptr noalias %state, ptr noalias %context, ptr noalias %scratch"
_PASSED = "ptr %state, ptr %context, ptr %scratch"
_BANKS = {
    "small": ("%state", "i16"),
    "numbers": ("%state", "i32"),
    "words": ("%state", "i64"),
    "context": ("%context", "i64"),
    "scratch": ("%scratch", "i32"),
    "ledger": ("%scratch", "i64"),  # the history filter has this in its place
}
_PLAIN = {"+": "add nsw", "-": "sub nsw", "*": "mul nsw", "&": "and", "|": "or", "^": "xor"}
_PLAIN |= {"<<": "shl", ">>": "lshr", "wrapping_add": "add", "wrapping_mul": "mul"}
_TESTS = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle"}
_INTRINSICS = {
    "min": "smin.i64(i64 {}, i64 {})",
    "max": "smax.i64(i64 {}, i64 {})",
    "count_bits": "ctpop.i64(i64 {})",
    "lowest_bit": "cttz.i64(i64 {}, i1 false)",
    "leading_zeros": "ctlz.i64(i64 {}, i1 false)",
    "deposit": "x86.bmi.pdep.64(i64 {}, i64 {})",
}
_TRAITS = {"fail": "cold noinline", "ask": "noinline", "ask_untimed": "inlinehint"}
_TRAITS |= {"copy_fields": "cold noinline", "log_word": "alwaysinline"}
# A loop of few turns only grows, and compiles more slowly, with vectors or a second copy.
_FEW_TURNS, _WITH_SHORT_LOOPS = 32, ("undo_to",)
_SHORT_LOOP = '!{!"llvm.loop.isvectorized", i32 1}, !{!"llvm.loop.unroll.runtime.disable"}'
_SELDOM_RUN = "noinline minsize optsize"
_DECLARATIONS = """
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.cttz.i64(i64, i1)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.x86.bmi.pdep.64(i64, i64)
"""


def emit_llvm(module: ir.Module, flags: dict[str, int]) -> str:
    """Defines `@f.enter`, and leaves `ir.EXTERNAL` to the bridge."""
    banks, lines = dict(_BANKS), [_DECLARATIONS]
    for name, values in module.tables.items():
        values = values or [0]
        low, high = min(values), max(values)
        type_ = "i16" if 0 <= low <= high < 2**16 else "i32" if max(~low, high) < 2**31 else "i64"
        banks[name] = f"@t.{name}", type_
        cells = ", ".join(f"{type_} {value}" for value in values)
        lines.append(f"@t.{name} = private constant [{len(values)} x {type_}] [{cells}]")
    constants, hints = module.constants | flags, list[str]()
    for function in ir.reachable(module, flags):
        lines += _Printer(banks, constants, hints).function(function)
    return "\n".join(lines + hints)


class _Printer:
    def __init__(
        self, banks: dict[str, tuple[str, str]], constants: dict[str, int], hints: list[str]
    ) -> None:
        self._banks, self._constants, self._hints = banks, constants, hints
        self._has_short_loops = False
        self._lines: list[str] = []
        self._locals: dict[str, None] = {}
        self._exits: dict[str, str] = {}
        self._count = 0

    def function(self, function: ir.Function) -> list[str]:
        self._has_short_loops = function.name in _WITH_SHORT_LOOPS
        for name in function.parameters:
            self._lines.append(f"store i64 %a.{name}, ptr {self._local(name)}")
        self._body(function.body)
        parameters = "".join(f", i64 %a.{name}" for name in function.parameters)
        special = _SELDOM_RUN if function.is_one_of_many else _TRAITS.get(function.name, "")
        traits = f"nounwind {special}{' inlinehint' * function.is_worth_inlining}"
        head = f"define internal i64 @f.{function.name}({_MEMORY}{parameters}) {traits} {{"
        slots = [f"%v.{name} = alloca i64" for name in self._locals]
        return [head, *slots, *self._lines, "ret i64 0", "}"]

    def _local(self, name: str) -> str:
        self._locals[name] = None
        return f"%v.{name}"

    def _value(self, instruction: str) -> str:
        self._count += 1
        self._lines.append(f"%t{self._count} = {instruction}")
        return f"%t{self._count}"

    def _label(self) -> str:
        self._count += 1
        return f"b{self._count}"

    def _loop_hints(self) -> int:
        number = len(self._hints)
        self._hints.append(f"!{number} = distinct !{{!{number}, {_SHORT_LOOP}}}")
        return number

    def _jump(self, target: str, next_block: str) -> None:
        self._lines.append(f"br label %{target}\n{next_block}:")

    def _body(self, body: list[ir.Statement]) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, statement: ir.Statement) -> None:
        emit = self._lines.append
        match statement:
            case ir.Set(name, value):
                emit(f"store i64 {self._expr(value)}, ptr {self._local(name)}")
            case ir.Store(bank, at, value):
                type_, stored = self._banks[bank][1], self._expr(value)
                stored = stored if type_ == "i64" else self._value(f"trunc i64 {stored} to {type_}")
                emit(f"store {type_} {stored}, ptr {self._address(bank, at)}")
            case ir.If(str(name), then, otherwise) if name in self._constants:
                self._body(then if self._constants[name] else otherwise)
            case ir.If(condition, then, otherwise):
                test, yes, done = self._test(condition), self._label(), self._label()
                no = self._label() if otherwise else done
                emit(f"br i1 {test}, label %{yes}, label %{no}\n{yes}:")
                self._body(then)
                self._jump(done, no)
                if otherwise:
                    self._body(otherwise)
                    self._jump(done, done)
            case ir.Loop(label, body):
                top, self._exits[label] = self._label(), self._label()
                self._jump(top, top)
                self._body(body)
                is_short = self._has_short_loops or 0 < (statement.turns or 0) <= _FEW_TURNS
                hints = f", !llvm.loop !{self._loop_hints()}" if is_short else ""
                emit(f"br label %{top}{hints}\n{self._exits[label]}:")
            case ir.Block(label, body):
                self._exits[label] = self._label()
                self._body(body)
                self._jump(self._exits[label], self._exits[label])
            case ir.Break(label):
                self._jump(self._exits[label], self._label())
            case ir.Call(result, function, args):
                values = "".join(f", i64 {self._expr(arg)}" for arg in args)
                returned = self._value(f"call i64 @f.{function}({_PASSED}{values})")
                emit(f"store i64 {returned}, ptr {self._local(result)}")
            case ir.Return(value):
                emit(f"ret i64 {self._expr(value)}\n{self._label()}:")

    def _address(self, bank: str, at: ir.Expr) -> str:
        base, type_ = self._banks[bank]
        return self._value(f"getelementptr inbounds {type_}, ptr {base}, i64 {self._expr(at)}")

    def _test(self, expr: ir.Expr) -> str:
        if isinstance(expr, ir.Op) and expr.name in _TESTS:
            left, right = self._expr(expr.left), self._expr(expr.right)
            return self._value(f"icmp {_TESTS[expr.name]} i64 {left}, {right}")
        return self._value(f"icmp ne i64 {self._expr(expr)}, 0")

    def _expr(self, expr: ir.Expr) -> str:
        if isinstance(expr, int):
            return str(int(expr))
        if isinstance(expr, str):
            if expr in self._constants:
                return str(self._constants[expr])
            return self._value(f"load i64, ptr {self._local(expr)}")
        if isinstance(expr, ir.Load):
            type_ = self._banks[expr.bank][1]
            loaded = self._value(f"load {type_}, ptr {self._address(expr.bank, expr.at)}")
            widen = "zext" if type_ == "i16" else "sext"
            return loaded if type_ == "i64" else self._value(f"{widen} {type_} {loaded} to i64")
        if isinstance(expr, ir.Select):
            test, one, other = self._test(expr[0]), self._expr(expr[1]), self._expr(expr[2])
            return self._value(f"select i1 {test}, i64 {one}, i64 {other}")
        if expr.name in _TESTS:
            return self._value(f"zext i1 {self._test(expr)} to i64")
        left, right = self._expr(expr.left), self._expr(expr.right)
        if expr.name in _PLAIN:
            return self._value(f"{_PLAIN[expr.name]} i64 {left}, {right}")
        if expr.name in _INTRINSICS:
            return self._value("call i64 @llvm." + _INTRINSICS[expr.name].format(left, right))
        return self._divide(expr.name, left, right)

    def _divide(self, sign: str, left: str, right: str) -> str:
        """LLVM rounds towards zero, and the language rounds down."""
        rest = self._value(f"srem i64 {left}, {right}")
        differ = self._value(f"icmp slt i64 {self._value(f'xor i64 {rest}, {right}')}, 0")
        adjust = self._value(f"and i1 {differ}, {self._value(f'icmp ne i64 {rest}, 0')}")
        if sign == "%":
            extra = self._value(f"select i1 {adjust}, i64 {right}, i64 0")
            return self._value(f"add i64 {rest}, {extra}")
        extra = self._value(f"sext i1 {adjust} to i64")
        return self._value(f"add i64 {self._value(f'sdiv i64 {left}, {right}')}, {extra}")
