"""Turns LLVM assembly into an object file, here or in a process that Ctrl-C can end.

It imports nothing of Playspec's, so that it starts quickly when it is run as that process.
"""

from __future__ import annotations

import os
import signal
import sys
from functools import cache

import llvmlite.binding as llvm


@cache
def host_target() -> tuple[str, str, str]:
    """This machine's triple, processor and instruction set."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def assemble(text: str, level: int) -> bytes:
    triple, cpu, features = host_target()
    # The global context would keep every game's constants and types for good.
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        host = llvm.Target.from_triple(triple).create_target_machine(
            cpu, features, opt=level, reloc="pic", codemodel="small"
        )
        module.triple, module.data_layout = triple, str(host.target_data)
        module.verify()
        # A pass manager aborts the process if it is run twice, so each module gets a new one.
        tuning = llvm.create_pipeline_tuning_options(level)
        builder = llvm.create_pass_builder(host, tuning)
        with builder, builder.getModulePassManager() as manager:
            manager.run(module, builder)
        code: bytes = host.emit_object(module)
    return code


def assemble_apart(text: str, level: int) -> bytes | None:
    """LLVM cannot be interrupted, but a process can. Gives None if none could do the work."""
    import subprocess  # slow to import

    command = [sys.executable, "-P", __file__, str(level)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, env=environment)
    except OSError:
        return None
    if done.returncode == -signal.SIGINT:
        raise KeyboardInterrupt
    return None if done.returncode else done.stdout


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.stdout.buffer.write(assemble(sys.stdin.buffer.read().decode(), int(sys.argv[1])))
