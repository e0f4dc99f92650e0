"""Past a limit, the refusal names it. All run in one process that is capped in memory and time."""

import json
import subprocess
import sys
import zipfile

import pytest

pytest.importorskip("resource")

HEAD = "playspec: 1\nname: demo\nplayers: 2\n"
MAIN = "\nphases: {main: ''}"
CAPPED = """
import json, resource, signal, sys
resource.setrlimit(resource.RLIMIT_DATA, (500 * 2**20, 500 * 2**20))
from playspec.engine.blueprint import Blueprint
from playspec.errors import SpecError
for folder in sys.argv[1:]:
    signal.setitimer(signal.ITIMER_PROF, 20)  # seconds of CPU, after which the process is ended
    try:
        Blueprint.find(folder).program
        print("[]", flush=True)
    except SpecError as error:
        print(json.dumps([f"{each.code}: {each.message}" for each in error.problems]), flush=True)
"""


def chain(first, each, count):
    return "\n".join([first, *(each.format(n=n, last=n - 1) for n in range(1, count))])


def choosing(arguments):
    cards = "components: {C: {fields: {n: int}, items: [{name: 'c{n}', n: 1..1000}]}}\n"
    return cards + f"phases: {{main: {{}}}}\nactions: {{a: {{in: main, args: {{{arguments}}}}}}}"


LAUGHS = chain("a0: &a0 [x]", "a{n}: &a{n} [" + "*a{last}, " * 10 + "]", 30)
CASES = {
    "file size": ("include: huge.yaml", "at most 64 MB"),
    "nesting": ("text: " + "[" * 100_000, "more than 40 levels"),
    "nesting by aliases": (chain("a0: &a0 []", "a{n}: &a{n} [*a{last}]", 900), "40 levels"),
    "aliases": (LAUGHS, "more than 500,000 values"),
    "aliases of text": (f"a: &a {'x' * 10**6}\nb: [{'*a, ' * 10**4}]", "more than 64 MB of text"),
    "long code": ("phases: {main: win " + "me + " * 10**5 + "1}", "at most 100,000 characters"),
    "nested code": ("phases: {main: win " + "-" * 5000 + "1}", "more than 60 levels"),
    "copies": ("components: {C: {items: {c: 2000000000}}}" + MAIN, "at most 10,000 pieces"),
    "a row's combinations": (
        "components: {C: {fields: {a: int, b: int}, items: [{name: c, a: 1..9999, b: 1..9999}]}}"
        + MAIN,
        "at most 10,000 pieces",
    ),
    "a board": ("components: {C: {grid: {columns: 26, rows: 9999999}}}" + MAIN, "at most 10,000"),
    "a track": ("components: {C: {track: 1..2000000000}}" + MAIN, "at most 10,000 pieces"),
    "rows": ("components: {C: {table: long.csv}}" + MAIN, "at most 10,000 rows"),
    "columns": ("components: {C: {table: wide.csv}}" + MAIN, "at most 1,000 columns"),
    "a workbook": ("components: {C: {table: packed.xlsx}}" + MAIN, "unpacks to more than 64 MB"),
    "a constant list": ("parameters: {p: 1..2000000000}" + MAIN, "at most 30,000 entries"),
    "a constant's work": (
        "parameters:\n  p: sum(1 for a in 1..9999 for b in 1..9999 where it < 0)" + MAIN,
        "more than 300,000 steps",
    ),
    "state size": (
        "components: {C: {track: 1..1000, fields: {n: int by C}}}\n"
        "phases: {main: 'first(C).n[last(C)] = 1'}",
        "1,048,576 bytes",
    ),
    "item data": (
        "components: {C: {track: 1..10000, fields: {n: int by C}}}\n"
        "phases: {main: 'if first(C).n[last(C)]: win me'}",
        "1,000,000 entries",
    ),
    "action space": (choosing(", ".join(f"c{n}: C" for n in range(7))), "2^60"),
    "picks": (choosing("cs: 500 from C"), "2^60"),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    root = tmp_path_factory.mktemp("limits")
    bodies = {name: body for name, (body, _) in CASES.items()}
    bodies["many errors"] = chain("values:", "  v{n}: unknown{n}", 3000) + MAIN
    for name, body in bodies.items():
        (root / name).mkdir()
        (root / name / "game.yaml").write_text(HEAD + body, encoding="utf-8")
    with (root / "file size" / "huge.yaml").open("wb") as file:
        file.truncate(2**31)
    (root / "rows" / "long.csv").write_text(chain("name", "c{n}", 200_000))
    (root / "columns" / "wide.csv").write_text("name" + ",x" * 10**6)
    with zipfile.ZipFile(root / "a workbook" / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", bytes(65 * 2**20), compresslevel=1)
    command = [sys.executable, "-c", CAPPED, *(str(root / name) for name in bodies)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    found = dict(zip(bodies, map(json.loads, done.stdout.splitlines()), strict=False))
    assert done.returncode == 0, f"At '{list(bodies)[len(found)]}': {done.stderr}"
    return found


@pytest.mark.parametrize("case", CASES)
def test_past_a_limit_the_refusal_names_it(refusals, case):
    (problem,) = refusals[case]
    assert problem.startswith("over-limit: ")
    assert CASES[case][1] in problem


def test_only_the_first_hundred_errors_are_worked_out(refusals):
    assert len(refusals["many errors"]) == 100
