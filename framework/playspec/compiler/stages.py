"""What `show --stage` prints. Only the passes up to that stage are run."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from playspec.compiler.emit_llvm import emit_llvm
from playspec.compiler.emit_python import emit_python
from playspec.compiler.ir import flags_of
from playspec.compiler.passes import Passes
from playspec.compiler.print_ir import print_layout, print_module
from playspec.compiler.print_tree import print_plain, print_rulebook, print_woven
from playspec.errors import UsageError, suggest

STAGES: dict[str, Callable[[Passes], Iterable[str]]] = {
    "checked": lambda passes: print_rulebook(passes.book),
    "woven": lambda passes: print_woven(passes.woven),
    "plain": lambda passes: print_plain(passes.plain),
    "layout": lambda passes: print_layout(passes.layout),
    "ir": lambda passes: print_module(passes.lowered.module),
    "fuel": lambda passes: print_module(passes.metered),
    "resume": lambda passes: print_module(passes.resumable),
    "llvm": lambda passes: emit_llvm(passes.linked, flags_of("fast")).splitlines(),
    "python": lambda passes: emit_python(passes.linked).splitlines(),
}


def print_stage(name: str, passes: Passes) -> str:
    if name not in STAGES:
        raise UsageError(f"There is no stage '{name}'.{suggest(name, STAGES)}")
    return "".join(f"{line}\n" for line in STAGES[name](passes))
