"""Finds whether machine code runs here. LLVM aborts if not, so another process tries."""

from __future__ import annotations

import os
import signal
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from playspec.engine.execution import cache as stored
from playspec.errors import UsageError

if TYPE_CHECKING:
    from subprocess import CompletedProcess

_SWITCH = "PLAYSPEC_NATIVE"
_WHAT_IS_LOST = (
    "Python plays the same games instead, far more slowly, and bots only guess at secrets. "
    "At a table, greedy stands in for the bots search and expert."
)


def run_assembler(argument: str, text: bytes) -> CompletedProcess[bytes]:
    import subprocess  # slow to import

    command = [sys.executable, "-P", str(Path(__file__).with_name("assembler.py")), argument]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    done = subprocess.run(command, input=text, capture_output=True, env=environment)
    if done.returncode == -signal.SIGINT:
        raise KeyboardInterrupt
    return done


@cache
def has_native_code() -> bool:
    if os.environ.get(_SWITCH) == "0":
        return False
    if obstacle := _obstacle():
        print(f"Machine code cannot run here: {obstacle}. {_WHAT_IS_LOST}", file=sys.stderr)
        os.environ[_SWITCH] = "0"  # so that no worker says it again
    return not obstacle


def require_native_code(purpose: str) -> None:
    if not has_native_code():
        raise UsageError(f"{purpose} needs machine code, which does not run here.")


def _obstacle() -> str:
    """Only success is remembered, so a computer that is put right is tried again."""
    if not (found := find_spec("llvmlite")) or not found.origin:
        return "llvmlite is not installed"
    key = stored.key_of("trial", sys.executable, sys.version, os.stat(found.origin).st_mtime)
    if stored.fetch(key):
        return ""
    try:
        done = run_assembler("trial", b"")
    except OSError:  # no process can be started, which says nothing of machine code
        return ""
    if done.stdout == b"4":
        stored.store(key, done.stdout)
        return ""
    said = done.stderr.decode(errors="replace").strip().splitlines()
    return said[-1].rstrip(".") if said else f"a trial of it ended with the code {done.returncode}"
