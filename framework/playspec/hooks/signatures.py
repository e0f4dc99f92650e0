"""Reads a plugin function's annotations as types of the spec language."""

from __future__ import annotations

import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any

from playspec.errors import PluginError

ANY_ITEM = "_Item"  # the kind of a plain `Item`, which each call settles


@dataclass(frozen=True)
class Extension:
    """A function or effect from a plugin. Its types are written as in a spec."""

    plugin: str
    name: str
    function: Callable[..., Any]
    takes_table: bool
    parameters: tuple[tuple[str, str], ...]
    returns: str | None  # None for an effect
    writes: tuple[str, ...]

    @property
    def signature(self) -> str:
        parameters = ", ".join(f"{name}: {type_}" for name, type_ in self.parameters)
        outcome = f"-> {self.returns}" if self.returns else f"writes {', '.join(self.writes)}"
        return f"{self.name}({parameters}) {outcome}".replace(ANY_ITEM, "item")


def describe(plugin: str, function: Callable[..., Any], *, is_effect: bool) -> Extension:
    if not inspect.isfunction(function):
        raise PluginError(f"The plugin '{plugin}' offers {function!r}, which is not a function.")
    code = function.__code__
    origin = f"{code.co_filename}:{code.co_firstlineno}: In the plugin '{plugin}'"
    origin += f", {function.__name__}"
    try:
        hints = typing.get_type_hints(function, include_extras=True)
    except Exception as error:
        raise PluginError(f"{origin} has an annotation that cannot be read: {error}.") from None

    def type_of(name: str) -> str:
        if spelled := _spell(hints.get(name)):
            return spelled
        part = "its result" if name == "return" else f"'{name}'"
        raise PluginError(
            f"{origin} needs a type for {part}: int, bool, Item, "
            'Annotated[Item, "Card"], an item or None, or a list of one of these.'
        )

    declared = inspect.signature(function).parameters
    if any(each.kind is not each.POSITIONAL_OR_KEYWORD for each in declared.values()):
        raise PluginError(f"{origin} may take only ordinary arguments, without * or /.")
    names = list(declared)
    takes_table = names[:1] == ["table"]
    fields = getattr(function, "playspec_writes", None)
    if is_effect and fields is None:
        raise PluginError(f"{origin} is an effect, so it needs @playspec.writes(...).")
    parameters = tuple((name, type_of(name)) for name in names[takes_table:])
    returns = None if is_effect else type_of("return")
    if returns and ANY_ITEM in returns and not any(ANY_ITEM in each for _, each in parameters):
        raise PluginError(f'{origin} must say which kind it returns: Annotated[Item, "Card"].')
    written = tuple(fields or ()) if is_effect else ()
    return Extension(plugin, function.__name__, function, takes_table, parameters, returns, written)


def _spell(hint: object) -> str | None:
    if hint is int or hint is bool:
        return "int" if hint is int else "bool"
    if isinstance(hint, type) and getattr(hint, "_is_playspec_item", False):
        return ANY_ITEM
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated and isinstance(inner[1], str):
        return inner[1]
    if origin is list and (element := _spell(inner[0])):
        return f"list of {element}"
    if origin in (typing.Union, UnionType) and len(inner) == 2 and NoneType in inner:
        item = _spell(inner[1] if inner[0] is NoneType else inner[0])
        return item and f"optional {item}"
    return None
