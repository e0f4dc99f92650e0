"""Makes the code that a trial runs log each word of the state before it changes it.

A function that changes the state gets a second version for trials, so real play logs nothing.
"""

from __future__ import annotations

from dataclasses import replace

from playspec.compiler import ir

_WORD_SHIFTS = {"small": 2, "numbers": 1, "words": 0}  # from an index in each bank to its word


def add_undo_log(module: ir.Module) -> ir.Module:
    """The module must hold the runtime."""
    trials = [function for function in module.functions.values() if function.is_trial]
    if not trials:
        return module
    logger = _Logger(module.functions)
    logged = {each.name: replace(each, body=logger.body(each.body)) for each in trials}
    while logger.wanted:
        function = module.functions[logger.wanted.pop()]
        if (name := _tried(function.name)) not in logged:
            logged[name] = replace(function, name=name, body=logger.body(function.body))
    return replace(module, functions=module.functions | logged)


def _tried(name: str) -> str:
    return f"tried_{name}"


def _changing(functions: dict[str, ir.Function]) -> set[str]:
    """The functions that may leave the state changed. A trial inside a trial undoes itself."""
    found, callers = [], dict[str, list[str]]()
    for name, function in functions.items():
        for each in () if function.is_trial or name == "undo_to" else ir.walk(function.body):
            if isinstance(each, ir.Store) and each.bank in _WORD_SHIFTS:
                found.append(name)
            elif isinstance(each, ir.Call):
                callers.setdefault(each.function, []).append(name)
    for name in found:
        found += callers.pop(name, ())
    return set(found)


class _Logger:
    def __init__(self, functions: dict[str, ir.Function]) -> None:
        self._changing = _changing(functions)
        self.wanted: list[str] = []

    def body(self, body: list[ir.Statement]) -> list[ir.Statement]:
        return [each for statement in body for each in self._statement(statement)]

    def _statement(self, each: ir.Statement) -> list[ir.Statement]:
        match each:
            case ir.Store(bank, at) if bank in _WORD_SHIFTS:
                return [ir.Call("logged", "log_word", (ir.op(">>", at, _WORD_SHIFTS[bank]),)), each]
            case ir.Call(_, function) if function in self._changing:
                self.wanted.append(function)
                return [each._replace(function=_tried(function))]
            case ir.If(condition, then, otherwise):
                return [ir.If(condition, self.body(then), self.body(otherwise))]
            case ir.Loop() | ir.Block():
                return [each._replace(body=self.body(each.body))]
        return [each]
