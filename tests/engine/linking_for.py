"""Compiles and links each kind of object for another processor. LLVM aborts if it cannot."""

import sys

import llvmlite.binding as llvm

from playspec.compiler.program import filter_llvm, learning_llvm, search_llvm
from playspec.engine.blueprint import Blueprint
from playspec.engine.execution import linker
from playspec.engine.execution.assembler import Target, assemble, load

triple, level, *games = sys.argv[1:]
llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
target = Target(triple)
builds = "checked", "fast", "traced", "learning", "profiled"
modules = [(Blueprint.find(g).program.llvm(b), linker.GAME) for g in games for b in builds]
modules += (search_llvm(), linker.SEARCH), (filter_llvm(), linker.FILTER)
modules += [(learning_llvm(), linker.LEARNING)]
for assembly, files in modules:
    bridge = linker._bridge(files)
    code = assemble(f"{assembly}\n{bridge}", int(level), target)
    engine = load(code, linker._OF_PYTHON.findall(bridge), target)
    names = [
        line.split("@")[1].split("(")[0] for line in bridge.splitlines() if "define ptr" in line
    ]
    assert names and all(map(engine.get_function_address, names))
print(len(modules))
