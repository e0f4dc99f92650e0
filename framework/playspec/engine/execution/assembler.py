"""Turns LLVM assembly into an object file, and loads that into memory.

It imports nothing of Playspec's, so that it starts quickly as a process of its own: one that Ctrl-C
can end while it compiles, or one that may abort while it tries whether machine code runs here.
"""

from __future__ import annotations

import ctypes
import signal
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import llvmlite.binding as llvm

# It calls Python and the C library, and reads its own data: all that a linker has to reach.
_TRIAL = """
@digits = private constant [2 x i64] [i64 4, i64 2]
declare ptr @PyLong_FromLongLong(i64)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
define ptr @trial(i64 %size) {
  %copy = alloca [4096 x i64]
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @digits, i64 %size, i1 true)
  %first = load i64, ptr %copy
  %object = call ptr @PyLong_FromLongLong(i64 %first)
  ret ptr %object
}
"""


class Target(NamedTuple):
    triple: str
    cpu: str = ""
    features: str = ""

    def machine(self, level: int) -> Any:
        """The small code model is the quickest, but only on Linux x86-64 does the linker make
        stubs for calls that it cannot reach. `jitdefault` also gives ELF on Windows, for COFF."""
        is_small = self.triple.startswith("x86_64") and "linux" in self.triple
        reloc, model = ("pic", "small") if is_small else ("default", "jitdefault")
        return llvm.Target.from_triple(self.triple).create_target_machine(
            self.cpu, self.features, opt=level, reloc=reloc, codemodel=model, jit=True
        )


@cache
def host_target() -> Target:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return Target(llvm.get_process_triple(), llvm.get_host_cpu_name(), features)


def assemble(text: str, level: int, target: Target | None = None) -> bytes:
    # The global context would keep every game's constants and types for good.
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        machine = (target or host_target()).machine(level)
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        # A pass manager aborts the process if it is run twice, so each module gets a new one.
        tuning = llvm.create_pipeline_tuning_options(level)
        builder = llvm.create_pass_builder(machine, tuning)
        with builder, builder.getModulePassManager() as manager:
            manager.run(module, builder)
        code: bytes = machine.emit_object(module)
    return code


def load(code: bytes, of_python: Iterable[str], target: Target | None = None) -> Any:
    """Gives an engine, with which the code is freed. `of_python` are the functions that it calls.

    Of llvmlite's two linkers, only MCJIT keeps code and data within reach of each other on Arm.
    """
    for name in of_python:
        llvm.add_symbol(name, ctypes.cast(getattr(ctypes.pythonapi, name), ctypes.c_void_p).value)
    machine, empty = (target or host_target()).machine(0), llvm.parse_assembly("")
    empty.triple = machine.triple
    engine = llvm.create_mcjit_compiler(empty, machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine


def _try_out() -> bytes:
    engine = load(assemble(_TRIAL, 2), ["PyLong_FromLongLong"])
    trial = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_int64)(
        engine.get_function_address("trial")
    )
    return b"%d" % trial(16)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    given = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(assemble(given, int(sys.argv[1])) if given else _try_out())
