"""Runs a game's Python dump behind the same four functions as the native bridge."""

from __future__ import annotations

import ctypes
import operator
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from playspec.runtime import machine


def load_dump(source: str, host_of: Callable[[bytearray], Any]) -> list[Callable[..., Any]]:
    """`host_of` gives the `Context` that owns a buffer. Threads take turns at its globals."""
    module: dict[str, Any] = {}
    exec(compile(source, "<playspec dump>", "exec"), module)
    lock = threading.RLock()
    banks = ("small", "numbers", "words", "context", "scratch")

    def call(state: bytearray, context: bytearray, *request: int) -> int:
        owner = host_of(context)
        m = owner.machine(state)
        with lock:
            outer = {name: module.get(name) for name in (*banks, "f_host")}
            module.update({name: getattr(m, name) for name in banks})
            module["f_host"] = partial(owner.host, state)
            try:
                return int(module["f_enter"](*(_word(each) for each in request)))
            finally:
                module.update(outer)

    def change(state: bytearray, context: bytearray, *request: int) -> int:
        backup, status = bytes(state), machine.FAULT
        try:
            status = call(state, context, *request)
        finally:
            if status:
                state[:] = backup
        return status

    def legal(state: bytearray, context: bytearray, player: int, with_mistakes: int) -> Any:
        if status := call(state, context, machine.LIST, player, 0, 0):
            return status
        m = host_of(context).machine(state)
        right = m.right[: m.count].tolist()
        return right + m.wrong[: m.wrong_count].tolist() if with_mistakes or not right else right

    return [call, change, call, legal]


def _word(value: int) -> int:
    number = operator.index(value)
    if ctypes.c_int64(number).value != number:
        raise OverflowError(number)
    return number
