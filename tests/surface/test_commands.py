"""The commands, with their arguments, flags and defaults, are those in commands.txt."""

import inspect
import re
from enum import Enum
from typing import get_args, get_origin

import typer

from helpers import ROOT
from playspec.cli.app import app
from surface.pinning import assert_pinned


def spelt(annotation):
    if get_origin(annotation) is list:
        return f"{spelt(get_args(annotation)[0])}..."
    if options := [each for each in get_args(annotation) if each is not type(None)]:
        return spelt(options[0])
    if issubclass(annotation, Enum):
        return "|".join(each.value for each in annotation)
    return annotation.__name__.lower()


def described(parameter, annotation):
    type_, declared = get_args(annotation)
    is_flag = parameter.param_type_name == "option"
    words = (
        [*parameter.opts, *parameter.secondary_opts] if is_flag else [parameter.metavar.strip("[]")]
    )
    words += [] if type_ is bool else [spelt(type_)]
    words += ["required"] if parameter.required else []
    words += [] if parameter.default in (None, ...) or type_ is bool else [f"= {parameter.default}"]
    limits = {"from": declared.min, "to": declared.max}
    return " ".join(words + [f"{word} {n}" for word, n in limits.items() if n is not None])


def live_commands():
    """Arguments are in their order, and flags are sorted, since theirs does not matter."""
    group = typer.main.get_command(app)
    yield from (flag for each in group.params for flag in each.opts)
    for registered in sorted(app.registered_commands, key=lambda each: each.name):
        declared = inspect.signature(registered.callback).parameters
        parameters = [each for each in group.commands[registered.name].params if not each.hidden]
        lines = [described(each, declared[each.name].annotation) for each in parameters]
        yield registered.name
        yield from (f"  {line}" for line in lines if not line.startswith("-"))
        yield from sorted(f"  {line}" for line in lines if line.startswith("-"))


def test_the_commands_are_as_pinned():
    assert_pinned("commands.txt", list(live_commands()))


def test_the_manual_has_every_command_and_flag():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    names = {line.split()[0] for line in live_commands() if not line.split()[0].isupper()}
    assert {name for name in names if not re.search(rf"[`\[ ]{name}\b", manual)} == set()
