"""Compiles LLVM assembly with llvmlite, links it, and makes Python callables of its functions."""

from __future__ import annotations

import ctypes
import re
import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

import llvmlite

from playspec.engine.execution import cache as stored
from playspec.engine.execution.assembler import assemble, host_target, load
from playspec.engine.execution.native_trial import run_assembler
from playspec.progress import working
from playspec.runtime import machine, tree
from playspec.runtime.filtering.ledger import Ledger
from playspec.runtime.learning import workspace

# The files of bridge/ that each kind of module needs.
GAME, SEARCH, FILTER = ("python", "game", "stepping"), ("python", "search"), ("python", "filter")
LEARNING = "python", "learning"

# By the level of optimisation, the most characters of assembly that LLVM takes under a second for.
_LONGEST_AT_ONCE = {0: 4_000_000, 2: 250_000}
_METH_FASTCALL, _METH_KEYWORDS = 0x80, 0x02
_OF_PYTHON = re.compile(r"(?m)^declare \w+ @(Py\w+)")
_lock = threading.Lock()


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


_definitions: list[_MethodDef] = []  # never freed: Python reads one even as it frees its builtin
_new_builtin = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
)(("PyCFunction_NewEx", ctypes.pythonapi))
_new_method = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.py_object, ctypes.c_void_p)(
    ("PyDescr_NewMethod", ctypes.pythonapi)
)


def can_deposit() -> bool:
    """AMD's processors before Zen 3 have the instruction, but are slower with it than without."""
    _, cpu, features = host_target()
    return "+bmi2" in features.split(",") and cpu not in ("bdver4", "znver1", "znver2")


@cache
def _bridge(files: tuple[str, ...]) -> str:
    folder = Path(__file__).parent / "bridge"
    text = "\n".join((folder / f"{name}.ll").read_text(encoding="utf-8") for name in files)
    declared = {**vars(tree.Tree), **vars(machine.Machine)}
    declared["ledger_entrance"] = vars(Ledger)["entrance"]
    declared |= {f"workspace_{name}": each for name, each in vars(workspace.Workspace).items()}
    cells = {name: each.at for name, each in declared.items() if hasattr(each, "at")}
    return Template(text).substitute(vars(workspace) | vars(machine) | cells)


def _assemble_apart(text: str, level: int) -> bytes | None:
    """LLVM cannot be interrupted, but a process can. Gives None if none could do the work."""
    try:
        done = run_assembler(str(level), text.encode())
    except OSError:
        return None
    return None if done.returncode else done.stdout


def compile_object(assembly: str, bridge: tuple[str, ...], *, optimise: bool) -> bytes:
    text, level = f"{assembly}\n{_bridge(bridge)}", 2 if optimise else 0
    with working("Compiling to machine code"):
        if len(text) > _LONGEST_AT_ONCE[level] and (code := _assemble_apart(text, level)):
            return code
        with _lock:
            return assemble(text, level)


def cached_object(
    key: Sequence[str] | None,
    assembly: Callable[[], str],
    bridge: tuple[str, ...],
    *,
    optimise: bool,
) -> bytes:
    """With no key it is compiled every time."""
    name = stored.key_of(*key, llvmlite.__version__, host_target()) if key else None
    if name and (code := stored.fetch(name)):
        return code
    code = compile_object(assembly(), bridge, optimise=optimise)
    if name:
        stored.store(name, code)
    return code


class LinkedCode:
    """Machine code in memory, which is freed with this object."""

    def __init__(self, code: bytes, bridge: tuple[str, ...]) -> None:
        with _lock:
            self._engine = load(code, _OF_PYTHON.findall(_bridge(bridge)))
        self._kept: list[object] = []

    def function(self, name: str) -> Callable[..., Any]:
        """A builtin, which keeps this object alive."""
        builtin: Callable[..., Any] = _new_builtin(self._define(name, _METH_FASTCALL), self, None)
        return builtin

    def method(self, owner: type, name: str, doc: str) -> Any:
        """A method for that class, which must itself keep this object alive."""
        return _new_method(owner, self._define(name, _METH_FASTCALL | _METH_KEYWORDS, doc))

    def set_number(self, name: str, number: int) -> None:
        ctypes.c_int64.from_address(self._engine.get_global_value_address(name)).value = number

    def set_object(self, name: str, value: object) -> None:
        self._kept.append(value)
        self.set_number(name, id(value))

    def _define(self, name: str, flags: int, doc: str = "") -> int:
        made = _MethodDef(
            name.encode(), self._engine.get_function_address(name), flags, doc.encode()
        )
        _definitions.append(made)
        return ctypes.addressof(made)
