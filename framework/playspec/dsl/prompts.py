"""Checks the names in each `prompt`."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl.scope import Names
from playspec.errors import Problem, suggest
from playspec.model.prose import PLACEHOLDER
from playspec.spec.nodes import Map, Text

_ASKING = "phases", "actions", "effects", "triggers"


def prompt_problems(names: Names, root: Map) -> Iterator[Problem]:
    fields = (*names.kinds["Table"].fields.values(), *names.kinds["Player"].fields.values())
    known = [*names.parameters, *(f.name for f in fields if not f.is_constant and not f.key)]
    computed = (key for key, node in root.section("layout").entries("fields") if "is" in node)
    known += (name for key in computed if "." not in (name := key.removeprefix("Player.")))
    for prompt in _prompts(root):
        for found in (each for each in PLACEHOLDER.finditer(prompt) if each[1] not in known):
            message = (
                "A prompt can name a parameter, or a field of the Table or the player that "
                f"changes, and '{found[1]}' is none.{suggest(found[1], known)}"
            )
            yield Problem(message, prompt.locate(*found.span(1)), "unknown-name")


def _prompts(holder: Map) -> Iterator[Text]:
    for section in _ASKING:
        yield from (text for _, rule in holder.entries(section) for text in rule.texts("prompt"))
    for section in ("components", "items"):
        yield from (text for _, each in holder.entries(section) for text in _prompts(each))
