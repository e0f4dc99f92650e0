"""Makes a kind of `State` whose three busiest members are native: see bridge/stepping.ll.

A method written in Python costs more than the move that it makes.
"""

from __future__ import annotations

import ctypes
import inspect
import itertools
import sys
from functools import cache
from typing import Any, NoReturn, TypeVar, cast

from playspec.engine.execution.runner import Runner
from playspec.errors import UsageError
from playspec.runtime.machine import NO_TIME

_State = TypeVar("_State")

_WORD = 8  # bytes, in which the bridge counts
_PY_TP_MEMBERS, _PY_T_OBJECT_EX = 72, 16  # of Python's stable ABI, like the structure below


class _MemberDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("type", ctypes.c_int),
        ("offset", ctypes.c_ssize_t),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


_type_slot = ctypes.PYFUNCTYPE(ctypes.POINTER(_MemberDef), ctypes.py_object, ctypes.c_int)(
    ("PyType_GetSlot", ctypes.pythonapi)
)


def state_class(runner: Runner, base: type[_State]) -> type[_State]:
    """A subclass of `base`; or `base` itself, if there is no native code or it cannot serve."""
    code, data, history = runner.code, _word_of(base, "_data"), _word_of(base, "_history")
    if code is None or data is None or history is None:
        return base
    code.set_number("data_slot", data)
    code.set_number("history_slot", history)
    objects = {
        "thread_local": runner.local,
        "buffer_name": sys.intern("buffer"),
        "raise_fault": _raise_fault,
        "raise_unstarted": _raise_unstarted,
        "none": None,
        "no_player": 0,
        "no_time": NO_TIME,
    }
    for name, value in objects.items():
        code.set_object(name, value)
    members = {"__slots__": (), "__doc__": base.__doc__, "__module__": base.__module__}
    made: Any = type(base.__name__, (base,), members | {"_code": code})
    for name in "legal_actions", "apply":
        code.set_object(f"python_{name}", method := getattr(base, name))
        setattr(made, name, code.method(made, name, _as_builtin_doc(method)))
    made.is_over = property(code.method(made, "is_over", ""))
    return cast("type[_State]", made)


def _raise_fault(state: Any) -> NoReturn:
    raise state._runner.fault(state._origin.seed)


def _raise_unstarted(_: object) -> NoReturn:
    raise UsageError("This state holds no game. Get one from Game.start.")


def _word_of(base: type, name: str) -> int | None:
    """The word of an instance that holds this slot, or None unless it proves to be a plain one."""
    descriptor = inspect.getattr_static(base, name, None)
    if not inspect.ismemberdescriptor(descriptor):
        return None
    offset = _declared_offset(descriptor.__objclass__, name)
    if offset is None or offset % _WORD or not 0 < offset <= base.__basicsize__ - _WORD:
        return None
    probe: object = object.__new__(base)
    setattr(probe, name, marker := object())
    is_there = ctypes.c_uint64.from_address(id(probe) + offset).value == id(marker)
    return offset // _WORD if is_there else None


def _declared_offset(owner: type, name: str) -> int | None:
    """In bytes, from the class's table of members, which ends with a nameless entry."""
    table = _type_slot(owner, _PY_TP_MEMBERS)
    for member in itertools.takewhile(lambda each: each.name, table or ()):
        if (member.name, member.type, member.flags) == (name.encode(), _PY_T_OBJECT_EX, 0):
            return int(member.offset)
    return None


@cache
def _as_builtin_doc(method: object) -> str:
    """With the signature in front, in the form that `help` and `inspect` read."""
    assert inspect.isfunction(method)
    _, *parameters = inspect.signature(method).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return f"{method.__name__}($self, /, {str(bare)[1:]}\n--\n\n{inspect.getdoc(method)}"
