"""The layout's keys and the terminal's commands. A release may add to these, and removes none."""

import json

from helpers import ROOT
from playspec.table.looks import COLOURS
from playspec.table.terminal.commands import COMMANDS

SCHEMA = json.loads((ROOT / "schemas/layout.schema.json").read_text(encoding="utf-8"))


def words(found):
    return " ".join(sorted(filter(None, found)))


def test_the_layouts_keys():
    keys = {name: SCHEMA["$defs"][name]["properties"] for name in ("component", "item", "field")}
    assert words(SCHEMA["properties"]) == "actions components fields passes title totals"
    assert words(keys["component"]) == (
        "art backdrop caption colour columns drawn_on items label look_of placed_by print"
        " sorted_by split_by stripes title"
    )
    assert words(keys["item"]) == "art at caption colour icon label text"
    assert words(keys["field"]) == "colour display icon is label logged only_if_any text"
    assert words(keys["field"]["display"]["enum"]) == (
        "cards count faded ground hidden icons names top"
    )


def test_the_named_colours():
    named = "black blue brown green grey orange pink purple red sand teal white yellow"
    assert words(COLOURS) == named
    assert words(SCHEMA["$defs"]["colour"]["pattern"].removeprefix("^(").split("|")[:-1]) == named


def test_the_terminals_commands():
    assert words(COMMANDS) == "help hint log moves quit save undo wait"
