"""Lets functions stop at a question and go on later, from a frame in the state.

A function that can wait gets two more parameters: its frame, and the point to resume at, or 0.
Its variables stay in registers, and those still needed are saved only when it does wait. A frame
is the point, the caller's frame, and those variables. To resume, guards skip to the point.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import accumulate

from playspec.compiler import ir
from playspec.compiler.subset import cell
from playspec.runtime.machine import WAIT
from playspec.runtime.sampling import BLANK_SLOT, LIST_SLOT, WORD_SLOT

DEEPEST_WAITING = 24

_REBUILT = frozenset(["frame", "resume", "base", "free", ir.CHECKED, ir.PROFILED, ir.TRACED])


@dataclass
class _Point:
    function: ir.Function  # as it was before this pass
    callee: str | None
    saved: dict[str, int]  # each variable's word in the frame
    size: int


def add_resumption(
    module: ir.Module, first_frame: int, field_slots: list[tuple[int, int, int]], too_deep: int
) -> ir.Module:
    """The module with its waiting functions rewritten, `play` and `resume`, and `STATE_WORDS`."""
    module = ir.Module(dict(module.functions), dict(module.tables), dict(module.constants))
    points: list[_Point] = []
    waiting = {name: function for name, function in module.functions.items() if function.waits}
    for name, function in waiting.items():
        rewriter = _Rewriter(function, set(waiting), set(module.constants), points, too_deep)
        module.functions[name] = rewriter.rewrite()
    start = ir.Call("status", "game", (first_frame, 0, 0))
    no_caller = _store("frame_caller", first_frame, 0)
    module.functions["play"] = ir.Function("play", [], [no_caller, start, ir.Return("status")])
    module.functions["resume"] = ir.Function("resume", ["point", "frame"], _dispatch(points))
    slots, starts = list(field_slots), [0]
    for point in points:
        starts.append(len(slots))
        for name, word in point.saved.items():
            if name in point.function.blanks:
                slots.append((point.function.blanks[name], BLANK_SLOT, word))
            elif name in point.function.secrets:
                kind, is_list = point.function.secrets[name], name in point.function.buffers
                slots.append((kind, LIST_SLOT, 2 * word) if is_list else (kind, WORD_SLOT, word))
    module.tables["slots"] = [number for slot in slots for number in slot]
    module.tables["frame_slots"] = [*starts, len(slots)]
    saved = [
        [-word if name in point.function.buffers else word for name, word in point.saved.items()]
        for point in points
    ]
    module.tables["saved_words"] = [word for words in saved for word in words]
    module.tables["saved_from"] = [*accumulate(map(len, saved), initial=0)]
    again = max((point.size for point in points if point.function.is_recursive), default=0)
    words = _deepest("game", points, {}) + DEEPEST_WAITING * again
    module.constants["STATE_WORDS"] = first_frame + words + 1
    return module


def _deepest(name: str, points: list[_Point], known: dict[str, int]) -> int:
    if name not in known:
        known[name] = 0
        known[name] = max(
            (
                point.size + (_deepest(point.callee, points, known) if point.callee else 0)
                for point in points
                if point.function.name == name
            ),
            default=0,
        )
    return known[name]


def _store(name: str, frame: ir.Expr | None, value: ir.Expr) -> ir.Store:
    at = cell(name, frame)
    assert isinstance(at, ir.Load)
    return ir.Store(*at, value)


def _dispatch(points: list[_Point]) -> list[ir.Statement]:
    last = {point.function.name: (number, point) for number, point in enumerate(points, 1)}
    body: list[ir.Statement] = []
    for name, (number, point) in last.items():
        unused = (0,) * len(point.function.parameters)
        call = ir.Call("status", name, ("frame", "point", *unused))
        body.append(ir.If(ir.op("<=", "point", number), [call, ir.Return("status")], []))
    return body


class _Rewriter:
    def __init__(
        self,
        function: ir.Function,
        waiting: set[str],
        constants: set[str],
        points: list[_Point],
        too_deep: int,
    ) -> None:
        self._function, self._waiting, self._points = function, waiting, points
        self._unsaved, self._too_deep = _REBUILT | constants, too_deep
        self._live_after: dict[int, set[str]] = {}
        self._restores: list[ir.Statement] = []

    def rewrite(self) -> ir.Function:
        function = self._function
        self._live(function.body, set(), {})
        start = next(at for at, each in enumerate(function.body) if each[0] == "free")
        body = self._guard(function.body[:start] + function.body[start + 1 :])
        # A variable can be saved on a path that never set it, and a sample reads every frame.
        saved = {
            name for point in self._points if point.function is function for name in point.saved
        }
        zeros = [ir.Set(name, 0) for name in sorted(saved - set(function.parameters))]
        body = [function.body[start], *zeros, *self._restores, *body]
        return replace(function, parameters=["frame", "resume", *function.parameters], body=body)

    def _is_point(self, each: ir.Statement) -> bool:
        is_call = isinstance(each, ir.Call) and each.function in self._waiting
        return is_call or isinstance(each, ir.Wait)

    def _has_point(self, statement: ir.Statement) -> bool:
        return any(map(self._is_point, ir.walk([statement])))

    def _live(
        self, body: list[ir.Statement], live: set[str], exits: dict[str, set[str]]
    ) -> set[str]:
        """The variables needed before `body`, given those needed after it and after each label."""
        for each in reversed(body):
            match each:
                case ir.Set(name, value):
                    live = live - {name} | {*ir.variables(value)}
                case ir.Store(_, at, value):
                    live = live | {*ir.variables(at), *ir.variables(value)}
                case ir.Return(value):
                    live = {*ir.variables(value)}
                case ir.Break(label):
                    live = exits[label]
                case ir.Wait():
                    self._live_after[id(each)] = live
                case ir.Call(result, _, args):
                    live = self._live_after[id(each)] = live - {result}
                    live = live | {name for arg in args for name in ir.variables(arg)}
                case ir.If(condition, then, otherwise):
                    either = self._live(then, live, exits) | self._live(otherwise, live, exits)
                    live = either | {*ir.variables(condition)}
                case ir.Block(label, inner):
                    live = self._live(inner, live, exits | {label: live})
                case ir.Loop(label, inner):
                    leaving = exits | {label: live}
                    live = self._live(inner, set(), leaving)
                    if self._has_point(each):
                        self._live(inner, live, leaving)
        return live

    def _guard(self, body: list[ir.Statement]) -> list[ir.Statement]:
        holders = [at for at, statement in enumerate(body) if self._has_point(statement)]
        guarded: list[ir.Statement] = []
        start = 0
        for at in holders:
            if body[start:at]:
                guarded.append(ir.If("resume", [], body[start:at]))
            inner = self._enter(body[at])
            is_ahead = ir.op("<=", "resume", len(self._points))
            guarded += inner if at == holders[-1] else [ir.If(is_ahead, inner, [])]
            start = at + 1
        return guarded + body[start:]

    def _enter(self, statement: ir.Statement) -> list[ir.Statement]:
        match statement:
            case ir.If(condition, then, otherwise):
                then = self._guard(then)
                is_inside = ir.op("<=", "resume", len(self._points))
                taken = ir.If("resume", [ir.Set("taken", is_inside)], [ir.Set("taken", condition)])
                return [taken, ir.If("taken", then, self._guard(otherwise))]
            case ir.Loop() | ir.Block():
                return [statement._replace(body=self._guard(statement.body))]
            case ir.Call(result, callee, args):
                save, size = self._add_point(statement, callee)
                inner = ir.add("frame", size)
                link = _store("frame_caller", inner, "frame")
                call = ir.Call(result, callee, (inner, 0, *args))
                stop = ir.If(ir.op("==", result, WAIT), [link, *save], [])
                resumed: list[ir.Statement] = [ir.Set(result, cell("result")), ir.Set("resume", 0)]
                return [ir.If("resume", resumed, [call, stop])]
        save, _ = self._add_point(statement, None)
        return [ir.If("resume", [ir.Set("resume", 0)], [_store("top", None, "frame"), *save])]

    def _add_point(
        self, statement: ir.Statement, callee: str | None
    ) -> tuple[list[ir.Statement], int]:
        """The code that saves this point's frame and waits, and the frame's size."""
        number, buffers = len(self._points) + 1, self._function.buffers
        save: list[ir.Statement] = [_store("frame_site", "frame", number)]
        restore: list[ir.Statement] = []
        saved, size = {}, 1
        for name in sorted(self._live_after[id(statement)] - self._unsaved):
            saved[name], word = size, ir.add("frame", size)
            if buffer := buffers.get(name):
                at, scratch = ir.op("*", word, 2), ir.add("base", buffer.offset)
                if buffer.too_long:
                    overflows = ir.op("<", buffer.capacity, name)
                    save.append(ir.If(overflows, ir.fail(buffer.too_long, name), []))
                save.append(ir.Call("_", "save_list", (at, scratch, name)))
                restore.append(ir.Call(name, "restore_list", (at, scratch)))
                size += buffer.capacity // 2 + 1
            else:
                save.append(ir.Store("words", word, name))
                restore.append(ir.Set(name, ir.Load("words", word)))
                size += 1
        if callee is None:
            overflows = ir.op("<=", "STATE_WORDS", ir.add("frame", size))
            save.insert(0, ir.If(overflows, ir.fail(self._too_deep), []))
        self._restores.append(ir.If(ir.op("==", "resume", number), restore, []))
        self._points.append(_Point(self._function, callee, saved, size))
        return [*save, ir.Return(WAIT)], size
