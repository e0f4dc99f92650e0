"""A long compile runs in a process of its own, which Ctrl-C ends."""

import signal
import subprocess
import sys

import psutil

from helpers import legal
from playspec.engine.execution import linker

# Every compile is taken for a long one.
ALWAYS_APART = """
import signal
from playspec.cli import main
from playspec.engine.execution import linker
signal.signal(signal.SIGINT, signal.default_int_handler)
linker._LONGEST_AT_ONCE.update({0: 0, 2: 0})
main(["simulate", "demo", "--games", "1", "--jobs", "1"])
"""


def test_code_that_was_compiled_apart_plays(load, monkeypatch):
    monkeypatch.setattr(linker, "_LONGEST_AT_ONCE", {0: 0, 2: 0})
    monkeypatch.setattr(linker, "assemble", None)
    assert legal(load("Name\nFar Off").start()) == ["card Far_Off"]


def test_ctrl_c_ends_a_compile_that_would_never_finish(lay_out):
    lay_out("Name\nLong Wait")
    with subprocess.Popen([sys.executable, "-c", ALWAYS_APART], stderr=subprocess.PIPE) as command:
        parent, compilers = psutil.Process(command.pid), []
        while not compilers and command.poll() is None:
            compilers = [c for c in parent.children() if "assembler" in " ".join(c.cmdline())]
        (compiler,) = compilers
        compiler.suspend()
        command.send_signal(signal.SIGINT)
        _, said = command.communicate(timeout=60)
    assert (command.returncode, b"Traceback" in said) == (130, False)
    assert psutil.wait_procs([compiler], timeout=60)[1] == []
