"""Checks documents against the JSON Schemas, and words the failures for designers."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from playspec.errors import MOST_PROBLEMS, Location, Problem, suggest
from playspec.files import folder_of
from playspec.spec.nodes import USE_A_BLOCK, Map, Node, Seq, Text, plain

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

VISIBILITIES = ("everyone", "owner", "others", "top", "nobody")
# The keys inside these are names, where all others are the schema's.
OF_NAMES = frozenset(
    ("parameters", "components", "fields", "phases", "actions", "effects", "values", "triggers")
) | {"lines", "invariants", "metrics", "args", "offer", "totals"}

_CODE = re.compile(r"(.* )?(for|if|while|repeat) ")
_TYPE_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
    "object": "keys with values",
    "array": "a list",
}


@cache
def _validator(name: str) -> Validator:
    # Imported late: a run from a warm cache never needs them.
    from jsonschema import Draft202012Validator
    from referencing import Registry, Resource

    schemas = {
        file.name: json.loads(file.read_text(encoding="utf-8"))
        for file in folder_of("playspec_schemas").iterdir()
        if file.name.endswith(".json")
    }
    registry: Registry[Any] = Registry().with_resources(
        (file, Resource.from_contents(schema)) for file, schema in schemas.items()
    )
    return Draft202012Validator(schemas[f"{name}.schema.json"], registry=registry)


def fits(data: object, name: str) -> bool:
    return _validator(name).is_valid(data)  # type: ignore[arg-type]


def schema_problems(document: Map, name: str) -> list[Problem]:
    """All that keeps `document` from fitting the schema of a game, mod, scenario or record."""
    errors = _validator(name).iter_errors(plain(document))
    found = (problem for error in errors for problem in _explain(error, document))
    problems = list(islice(found, MOST_PROBLEMS))
    return sorted(problems, key=lambda problem: problem.where.start if problem.where else 0)


def _follow(document: Map, error: ValidationError) -> tuple[Node, Location, str]:
    node: Node = document
    where, name = document.where, "This file"
    for step in error.absolute_path:
        if isinstance(node, Map):
            where, name = node.key(str(step)).where, f"'{step}'"
            node = node[str(step)]
        elif isinstance(node, Seq):
            node, name = node[int(step)], "This entry"
            where = where if node is None else node.where
    return node, where, name


def _slip(node: Node, types: list[str]) -> str:
    """The likely cause of a value of the wrong shape."""
    if node == {}:
        return " There is nothing after its ':'."
    if isinstance(node, Map) and any(map(_CODE.match, node)):
        return f" {USE_A_BLOCK}"
    if isinstance(node, Text) and re.match(r"\w+:\S", node):
        return " Put a space after ':'."
    if isinstance(node, Text) and re.search(r"(?i)\.(csv|xlsx)\b", node):
        return f" To read a file, write 'table: {node}'."
    if isinstance(node, Text) and types == ["array"]:
        return " Put it in square brackets."
    if isinstance(node, Seq) and "string" in types:
        return " It takes one, and not a list."
    return ""


def _explain(error: ValidationError, document: Map) -> Iterator[Problem]:
    node, where, name = _follow(document, error)
    rule: Any = error.validator_value
    schema: Any = error.schema
    if error.validator == "additionalProperties" and isinstance(node, Map):
        known = schema.get("properties", {})
        above = ""  # a key that holds names of the author's own
        for key, value in node.pairs():
            if key in known:
                above = key if key in OF_NAMES and isinstance(value, Map) else ""
            else:
                hint = f" {USE_A_BLOCK}" if _CODE.match(key) else suggest(key, known)
                hint += f" If it is one of the '{above}', indent it further." * bool(above)
                yield Problem(f"Unknown key '{key}'.{hint}", key.where, "unknown-key")
    elif error.validator == "required" and isinstance(node, Map):
        for key in rule:
            if key not in node:
                yield Problem(f"{name} needs the key '{key}'.", where, "missing-key")
    elif error.validator == "type":
        types = [rule] if isinstance(rule, str) else rule
        scalars = ("integer", "boolean") if "string" in types else ()
        words = [_TYPE_WORDS[each] for each in types if each not in ("null", *scalars)]
        yield Problem(
            f"{name} must be {' or '.join(words)}.{_slip(node, types)}", where, "bad-value"
        )
    elif error.validator == "enum":
        hint = suggest(str(node), [str(each) for each in rule if each is not None])
        if isinstance(node, Text) and node.style and node in [str(e).lower() for e in rule]:
            hint = " Write it without quotes."
        yield Problem(
            f"{name} cannot be '{error.instance}'.{hint}",
            node.where if node else where,
            "bad-value",
        )
    else:
        yield Problem(
            f"{name} is not valid. {schema.get('description', error.message)}", where, "bad-value"
        )
