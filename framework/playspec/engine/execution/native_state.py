"""Makes a kind of `State` whose three busiest members are native: see bridge/stepping.ll.

A method written in Python costs more than the move that it makes.
"""

from __future__ import annotations

import ctypes
import inspect
import sys
from functools import cache

from playspec.engine.execution.runner import Runner
from playspec.engine.state import State


def state_class(runner: Runner) -> type[State]:
    if (code := runner.code) is None:
        return State
    code.set_object("thread_local", runner.local)
    code.set_object("buffer_name", sys.intern("buffer"))
    for name, value in ("none", None), ("no_player", 0), ("no_time", -1):
        code.set_object(name, value)
    for name in "data", "history":
        code.set_number(f"{name}_slot", _slot_of(f"_{name}"))
    members = {"__slots__": (), "__doc__": State.__doc__, "_code": code}
    made = type(State.__name__, (State,), members | {"__module__": State.__module__})
    for method in State.legal_actions, State.apply:
        name = method.__name__
        code.set_object(f"python_{name}", method)
        setattr(made, name, code.method(made, name, _as_builtin_doc(method)))
    made.is_over = property(code.method(made, "is_over", ""))  # type: ignore[attr-defined]
    return made


@cache
def _slot_of(name: str) -> int:
    """Which word of a state's object holds that attribute."""
    setattr(probe := State(), name, marker := object())
    words = (ctypes.c_size_t * (State.__basicsize__ // 8)).from_address(id(probe))
    return list(words).index(id(marker))


@cache
def _as_builtin_doc(method: object) -> str:
    """With the signature in front, in the form that `help` and `inspect` read."""
    assert inspect.isfunction(method)
    _, *parameters = inspect.signature(method).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return f"{method.__name__}($self, /, {str(bare)[1:]}\n--\n\n{inspect.getdoc(method)}"
