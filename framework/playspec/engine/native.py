"""Compiles LLVM assembly with llvmlite, and makes Python builtins of the bridge's functions."""

from __future__ import annotations

import ctypes
import itertools
import threading
from collections.abc import Callable
from functools import cache
from importlib import resources
from string import Template
from typing import Any

import llvmlite.binding as llvm

from playspec.compiler.program import machine, tree

GAME, SEARCH = "bridge.ll", "search.ll"
ENTRIES = {GAME: ("call", "change", "play", "legal", "entrance"), SEARCH: ("search",)}

_METH_FASTCALL = 0x80
_library_numbers = itertools.count()  # ORC never lets a library's name be used again
_lock = threading.Lock()


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("function", ctypes.c_void_p),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


_new_builtin = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p
)(("PyCFunction_NewEx", ctypes.pythonapi))


@cache
def target() -> tuple[str, str, str]:
    """This machine's triple, processor and instruction set."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


@cache
def _jit() -> Any:
    target()
    return llvm.create_lljit_compiler()


@cache
def _bridge(file: str) -> str:
    text = resources.files("playspec.engine").joinpath(file).read_text(encoding="utf-8")
    declared = {**vars(tree.Tree), **vars(machine.Machine)}
    cells = {name: each.at for name, each in declared.items() if hasattr(each, "at")}
    return Template(text).substitute(vars(machine) | cells)


def compile_object(assembly: str, *, optimise: bool, bridge: str = GAME) -> bytes:
    triple, cpu, features = target()
    level = 2 if optimise else 0
    with _lock:
        host = llvm.Target.from_triple(triple).create_target_machine(
            cpu, features, opt=level, reloc="pic", codemodel="small"
        )
        module = llvm.parse_assembly(f"{assembly}\n{_bridge(bridge)}")
        module.triple, module.data_layout = triple, str(host.target_data)
        module.verify()
        # A pass manager aborts the process if it is run twice, so each module gets a new one.
        builder = llvm.create_pass_builder(host, llvm.create_pipeline_tuning_options(level))
        builder.getModulePassManager().run(module, builder)
        code: bytes = host.emit_object(module)
    return code


def link(code: bytes, bridge: str = GAME) -> list[Callable[..., Any]]:
    """The builtins named in `ENTRIES`. Each keeps the library alive, since that owns the code."""
    with _lock:
        builder = llvm.JITLibraryBuilder().add_object_img(code).add_current_process()
        for name in ENTRIES[bridge]:
            builder.export_symbol(name)
        library = builder.link(_jit(), f"game{next(_library_numbers)}")
    builtins = []
    for name in ENTRIES[bridge]:
        definition = _MethodDef(name.encode(), library[name], _METH_FASTCALL, None)
        builtins.append(_new_builtin(ctypes.addressof(definition), (library, definition), None))
    return builtins
