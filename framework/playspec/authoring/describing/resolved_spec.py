"""The merged spec as YAML, with the file and line that each part came from."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playspec.authoring.creating.yaml_text import inline, scalar
from playspec.engine.blueprint import Blueprint
from playspec.engine.naming import place_of, title_of
from playspec.errors import Location
from playspec.spec.nodes import Map, Node, Seq, Text, plain
from playspec.spec.reader import FORMAT
from playspec.spec.shorthand import RowKey

_COMMENT_COLUMN = 60


def resolved_data(blueprint: Blueprint) -> dict[str, Any]:
    """The spec, and under `origins` the path, file and line of each value in it."""
    root = _with_settings(blueprint)
    data = {"spec": _header(blueprint) | plain(root), "origins": list(_origins(root, []))}
    return data | ({"figures": figures} if (figures := _figures_set(blueprint)) else {})


def _figures_set(blueprint: Blueprint) -> dict[str, str]:
    """Of items, which have no line in the spec if they are in a table."""
    return {name: code for name, code in blueprint.parameters.items() if "." in name}


def resolved_text(blueprint: Blueprint) -> str:
    spec = blueprint.spec
    paths = [file.path for file in spec.sources.files]
    # Each file goes by the end of its path, unless that is shared.
    ends = [Path(path).name for path in paths]
    labels = {
        p: end if ends.count(end) == 1 else "/".join(Path(p).parts[-2:])
        for p, end in zip(paths, ends, strict=True)
    }
    lines = [f"# {title_of(spec.name, spec.mods)}, merged from:"]
    lines += [f"#   {_on_a_line(path)}" for path in paths]
    figures = _figures_set(blueprint).items()
    lines += [f"#   --set {_on_a_line(f'{name}={code}')}" for name, code in figures]
    lines += [f"{key}: {value}" for key, value in _header(blueprint).items()]
    for line, where in _block(_with_settings(blueprint), 0, None):
        if where:
            path = where.source.path
            origin = f"{labels[path]}:{where.line}" if path in labels else path
            line = f"{line:<{_COMMENT_COLUMN - 2}}  # {_on_a_line(origin)}"
        lines.append(line)
    return "\n".join(lines) + "\n"


def _on_a_line(text: str) -> str:
    return text if text.isprintable() else scalar(text)


def _header(blueprint: Blueprint) -> dict[str, Any]:
    plugins = list(dict.fromkeys(map(str, blueprint.spec.plugins)))
    return {"playspec": FORMAT} | ({"plugins": plugins} if plugins else {})


def _with_settings(blueprint: Blueprint) -> Map:
    """The parameters that the command line set, in place of the spec's."""
    root = _copy(blueprint.spec.root)
    for name, code in blueprint.parameters.items():
        if "." in name:
            continue
        parameters = root["parameters"] = _copy(root.section("parameters"))
        parameter = parameters[name] = _copy(parameters.section(name))
        parameter["is"] = Text.given(code, "--set")
    return root


def _copy(node: Map) -> Map:
    other = Map(node.where)
    other.update(node)
    return other


def _origins(node: Map, path: list[str]) -> Iterator[dict[str, Any]]:
    for key, value in node.pairs():
        if isinstance(value, Map) and value:
            yield from _origins(value, [*path, str(key)])
        else:
            where = _origin(key, value)
            yield {"path": [*path, str(key)], **place_of(where)}


def _origin(key: Text, value: Node) -> Location:
    """A key that a mod sets again keeps its old position, so the value's is the true one."""
    is_own = value is None or value.where.source is key.where.source
    return key.where if is_own or value is None else value.where


def _block(node: Map, depth: int, outer: Location | None) -> Iterator[tuple[str, Location | None]]:
    """A named part has its origin, and so has whatever lies in another file than its parent."""
    margin = "  " * depth
    are_rows = all(isinstance(key, RowKey) for key in node)
    for key, value in node.pairs():
        where = _origin(key, value)
        is_part = depth <= 1 or isinstance(value, Map)
        noted = where if is_part or not outer or outer.source is not where.source else None
        lead = f"{margin}-" if are_rows else f"{margin}{scalar(key)}:"
        if isinstance(value, Map) and value and not are_rows:
            yield from [] if depth else [("", None)]
            yield lead, noted if depth else None
            yield from _block(value, depth + 1, where)
        elif isinstance(value, Text) and _fits_a_block(value):
            yield f"{lead} |{'' if value.endswith(chr(10)) else '-'}", noted
            yield from ((f"{margin}  {line}".rstrip(), None) for line in value.splitlines())
        else:
            yield f"{lead} {_inline(value, in_block=True)}", noted


def _fits_a_block(text: str) -> bool:
    return "\n" in text and not text[0].isspace() and text.replace("\n", "").isprintable()


def _inline(node: Node, *, in_block: bool = False) -> str:
    if isinstance(node, Map | Seq):
        return inline(node, has_nulls=True)
    return "null" if node is None else scalar(node, in_block=in_block)
