import ast
import json
import re
from typing import get_args

import pytest

from helpers import ROOT
from playspec.errors import Code

HEAD = "playspec: 1\nname: demo\nplayers: 2\n"
MAIN = "\nphases: {main: ''}"
KINDS = "components: {A: {items: [x]}, B: {items: [x]}}\n"
EXAMPLES = {
    "missing-file": "include: gone.yaml",
    "outside-folder": "include: ../other.yaml",
    "encoding": "text: \x07",
    "yaml-syntax": "phases: {",
    "bad-table": "components: {A: {table: ragged.csv}}" + MAIN,
    "unknown-key": "phase: {}",
    "missing-key": "phases: {start: ''}",
    "bad-value": "phases: [main]",
    "duplicate": "name: again",
    "mod-conflict": "mod: demo",
    "code-syntax": "phases: {main: win win}",
    "unknown-name": "phases: {main: win you}",
    "ambiguous-name": KINDS + "phases: {main: reveal x}",
    "bad-name": "parameters: {while: 1}" + MAIN,
    "wrong-type": "phases: {main: win 1}",
    "wrong-arguments": "values: {v: count()}" + MAIN,
    "not-allowed-here": "values: {v: roll(6)}" + MAIN,
    "not-constant": "parameters: {p: me}" + MAIN,
    "circular": "parameters: {p: p}" + MAIN,
    "over-limit": "components: {A: {items: {x: 10001}}}" + MAIN,
    "plugin": "plugins: not_installed" + MAIN,
    "newer-format": "",
}


def test_the_docs_explain_exactly_the_codes_that_there_are():
    page = (ROOT / "docs" / "errors.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([a-z-]+)` \| \S", page, re.MULTILINE)) == set(get_args(Code))


def test_every_problem_that_validate_can_find_is_given_a_code():
    package = ROOT / "framework" / "playspec"
    without = [
        f"{path.name}:{node.lineno}"
        for layer in ("spec", "dsl", "compiler")
        for path in (package / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("error_at", "Problem")
        and len(node.args) + len(node.keywords) < 3
    ]
    assert without == []


@pytest.mark.parametrize("code", EXAMPLES)
def test_json_gives_each_problem_its_code(cli, write, code):
    head = HEAD.replace("1", "2") if code == "newer-format" else HEAD
    write("demo/game.yaml", head + EXAMPLES[code])
    write("demo/ragged.csv", "name,cost\nace,1,2")
    exit_code, printed = cli("validate", "demo", "--json")
    report = json.loads(printed)
    assert (exit_code, report["valid"]) == (1, False)
    assert [each["code"] for each in report["problems"]] == [code]
