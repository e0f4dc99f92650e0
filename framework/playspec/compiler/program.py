"""The compiler as the engine sees it. The passes load only when something must be compiled."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from playspec.compiler.description import (
    ArgumentInfo,
    Counter,
    Description,
    Export,
    MoveInfo,
    Note,
    Site,
    StoredField,
)
from playspec.errors import Problem, Source, error_at
from playspec.model.game import Model
from playspec.model.parameters import Setting

if TYPE_CHECKING:
    from playspec.compiler.advice import Advice
    from playspec.compiler.ir import Module
    from playspec.dsl.rulebook import Rulebook
    from playspec.hooks.registry import Plugin
    from playspec.spec.merge import Spec
    from playspec.spec.nodes import Text

__all__ = [
    "ArgumentInfo",
    "Counter",
    "Description",
    "Export",
    "MoveInfo",
    "Note",
    "Program",
    "Site",
    "StoredField",
    "compile_spec",
    "faster_forms",
    "filter_llvm",
    "learning_llvm",
    "search_llvm",
    "secrets_shown",
    "settings_of",
    "stage_text",
]


@dataclass(frozen=True)
class Program:
    model: Model
    description: Description
    module: Module

    def llvm(self, build: str, *, can_deposit: bool = False) -> str:
        from playspec.compiler.emit_llvm import emit_llvm
        from playspec.compiler.ir import flags_of
        from playspec.compiler.work import count_work

        flags = flags_of(build, can_deposit=can_deposit)
        module = count_work(self.module, flags) if build == "learning" else self.module
        return emit_llvm(module, flags)

    def python(self) -> str:
        from playspec.compiler.emit_python import emit_python

        return emit_python(self.module)


def search_llvm() -> str:
    from playspec.compiler.emit_llvm import emit_llvm
    from playspec.compiler.ir import flags_of
    from playspec.compiler.subset import search_module

    return emit_llvm(search_module(), flags_of("fast"))


def filter_llvm() -> str:
    from playspec.compiler.emit_llvm import emit_llvm
    from playspec.compiler.ir import flags_of
    from playspec.compiler.subset import filter_module

    return emit_llvm(filter_module(), flags_of("fast"))


def learning_llvm() -> str:
    from playspec.compiler.emit_llvm import emit_llvm
    from playspec.compiler.ir import flags_of
    from playspec.compiler.subset import learning_module

    return emit_llvm(learning_module(), flags_of("fast"))


def compile_spec(
    spec: Spec,
    seats: int,
    parameters: dict[str, Text],
    plugins: list[Plugin],
    probes: Sequence[Text],
    files: Sequence[Source],
) -> Program:
    from playspec.compiler.passes import run_passes
    from playspec.dsl.checker import check
    from playspec.dsl.modelling.game import build_model

    with _not_too_deep(spec):
        book = check(spec, seats, parameters, plugins, probes)
        return Program(build_model(spec, book, files), *run_passes(book, files))


def settings_of(
    spec: Spec, seats: int, parameters: dict[str, Text], plugins: list[Plugin]
) -> list[Setting]:
    """Much quicker than compiling, as it reads no rule."""
    from playspec.dsl.checker import check_settings

    with _not_too_deep(spec):
        return check_settings(spec, seats, parameters, plugins)


def secrets_shown(book: Rulebook) -> list[Problem]:
    """Warnings, which need the rules with their triggers and phases written out."""
    from playspec.compiler.leak_warnings import leak_warnings
    from playspec.compiler.passes import Passes

    passes = Passes(book, ())
    return leak_warnings(passes.plain, passes.analysis)


def stage_text(
    stage: str,
    spec: Spec,
    seats: int,
    parameters: dict[str, Text],
    plugins: list[Plugin],
    files: Sequence[Source],
) -> str:
    """The game as one of the passes leaves it, for people to read."""
    from playspec.compiler.passes import Passes
    from playspec.compiler.stages import print_stage
    from playspec.dsl.checker import check

    with _not_too_deep(spec):
        return print_stage(stage, Passes(check(spec, seats, parameters, plugins), files))


def faster_forms(
    spec: Spec, seats: int, parameters: dict[str, Text], plugins: list[Plugin]
) -> list[Advice]:
    """The code of a valid game that could be written in a faster way."""
    from playspec.compiler import advice
    from playspec.compiler.passes import Passes
    from playspec.dsl.checker import check

    return advice.faster_forms(Passes(check(spec, seats, parameters, plugins), ()).plain)


@contextmanager
def _not_too_deep(spec: Spec) -> Iterator[None]:
    try:
        yield
    except RecursionError:
        message = "The rules are nested too deeply to compile. Shorten the longest chain of them."
        raise error_at(spec.root.where, message, "over-limit") from None
