"""Makes a Typer command of a function whose parameters may be whole groups of flags."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import is_dataclass
from typing import Any

from playspec.cli.output import only_json_on_stdout


def _parameters(function: Callable[..., object]) -> dict[str, inspect.Parameter]:
    declared = inspect.signature(function, eval_str=True).parameters
    return {name: each.replace(kind=each.KEYWORD_ONLY) for name, each in declared.items()}


def as_command(function: Callable[..., None]) -> Callable[..., None]:
    """Typer reads flags from one signature, so each dataclass's fields are written out in it."""
    flags: list[inspect.Parameter] = []
    groups: dict[str, tuple[Any, list[str]]] = {}
    for name, parameter in _parameters(function).items():
        group = parameter.annotation
        if isinstance(group, type) and is_dataclass(group):
            fields = _parameters(group)
            flags += fields.values()
            groups[name] = group, list(fields)
        else:
            flags.append(parameter)

    def command(**given: Any) -> None:
        for name, (group, fields) in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields})
        with only_json_on_stdout() if given.get("as_json") else nullcontext():
            function(**given)

    command.__doc__ = function.__doc__
    command.__signature__ = inspect.Signature(flags)  # type: ignore[attr-defined]
    return command
