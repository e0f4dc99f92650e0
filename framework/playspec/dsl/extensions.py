"""Brings plugins into a game: their functions, effects and checks."""

from __future__ import annotations

from playspec.dsl.actions import read_spot
from playspec.dsl.kinds import BOOL
from playspec.dsl.scope import Names
from playspec.dsl.tree import Const, Foreign
from playspec.dsl.typenames import parse_type
from playspec.errors import Location, Problem, SpecError, error_at
from playspec.hooks.registry import Plugin, blamed_on
from playspec.hooks.signatures import Extension
from playspec.spec.merge import Spec
from playspec.spec.nodes import Map, Node, Text, plain

MOST_ARGUMENTS = 16


def _named_at(spec: Spec, plugin: str) -> Location:
    return next((name.where for name in spec.plugins if name == plugin), spec.root.where)


def declare_extensions(names: Names, spec: Spec, plugins: list[Plugin]) -> None:
    for plugin in plugins:
        where = _named_at(spec, plugin.name)
        for extension in plugin.extensions():
            try:
                names.extensions[extension.name] = _model_call(names, extension, where)
            except SpecError as error:
                about = f"The plugin '{plugin.name}' does not fit, in {extension.signature}."
                names.problems += [
                    Problem(f"{about} {p.message}", where, "plugin") for p in error.problems
                ]


def _model_call(names: Names, extension: Extension, where: Location) -> Foreign:
    """A call whose arguments only carry their types."""
    name = extension.name
    if other := names.extensions.get(name):
        raise error_at(where, f"The plugin '{other.extension.plugin}' has it too.", "duplicate")
    if len(extension.parameters) > MOST_ARGUMENTS:
        raise error_at(where, f"It may take at most {MOST_ARGUMENTS} arguments.", "over-limit")
    types = [
        parse_type(names, Text.given(spelled, "(plugin)")) for _, spelled in extension.parameters
    ]
    result = (
        parse_type(names, Text.given(extension.returns, "(plugin)")) if extension.returns else BOOL
    )
    writes = tuple(read_spot(names, Text(str(each), where)).field for each in extension.writes)
    return Foreign(where, result, extension, tuple(Const(where, each, 0) for each in types), writes)


def run_checks(names: Names, spec: Spec, plugins: list[Plugin]) -> None:
    for plugin in plugins:
        found = plugin.call("playspec_check", spec=plain(spec.root))
        with blamed_on(plugin.name, "in playspec_check", _named_at(spec, plugin.name)):
            for path, message in found:
                where = _follow(spec.root, path.split("."))
                names.problems.append(
                    Problem(f"{message} (from the plugin '{plugin.name}')", where, "plugin")
                )


def _follow(root: Map, keys: list[str]) -> Location:
    node: Node = root
    where = root.where
    for key in keys:
        if isinstance(node, Map) and key in node:
            where, node = node.key(key).where, node[key]
    return where
