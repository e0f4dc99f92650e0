"""The keys and types of every `--json` output, and of `--out`, are in json.txt and results.txt.

Each output is made in several ways, so that every list has entries and every null is met.
"""

import csv
import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from helpers import ROOT
from lab_games import FAIR
from surface.pinning import assert_pinned

GAME = """
    playspec: 1
    name: tiny
    text: A race to draw a card.
    stand_ins: The cards.
    players: 2
    parameters: {odds: 4, spare: 0}
    components:
      Card: {items: [ace, king, joker]}
      Player: {fields: {hand: zone of Card}}
      Table: {fields: {deck: pile of Card, n: int}}
    phases:
      main: {steps: [deal, play, close]}
      deal: |
        move [ace, king] to deck
        shuffle deck
      play: {race: players, deadline: 700}
      close: |
        n = 1 // (roll(odds) - 1 + spare)
        if n > 5: reset(0)
        if n == 1 and not p2.hand: lose p2 "Too slow"
    actions:
      draw: {in: play, do: move 1 from deck to me.hand}
      never: {in: play, if: n > 5}
    effects:
      reset: {args: {level: int}, do: n = level}
    values:
      held: me.hand where it != joker
    triggers:
      tip: {after: draw, do: n += 1}
      untipped: {after: never, do: n += 1}
    scoring:
      lines: {cards: count(held)}
      titles: {1: Quick}
    metrics: {last: n}
"""
CALM = """
    playspec: 1
    name: calm
    players: 1
    parameters: {unused: 1}
    phases: {main: choose n from 1..2}
"""
PAIRS = """
    playspec: 1
    name: pairs
    players: 4
    components: {Card: {items: [ace]}, Player: {fields: {hand: zone of Card}}}
    decks: {in: Player.hand, lists: {one: {ace: 1}, two: {ace: 2}}}
    phases: {main: win p1}
    scoring: {teams: 2}
"""
WORK = """
    playspec: 1
    name: work
    players: 2
    components: {Player: {fields: {pay: int}}}
    phases: {main: {turns: players}}
    actions: {toil: {in: main, do: me.pay += roll(3)}, rest: {in: main, do: me.pay += roll(3)}}
    triggers: {wage: {after: toil, do: me.pay += 1}}
    scoring: {lines: {wages: me.pay}}
"""
MOD = "playspec: 1\nmod: sure\nextends: tiny\nparameters: {odds: 2}\n"
STORY = "playspec: 1\nscenario: Start\nsteps: [{over: false}]\n"

# The same few settings throughout, since each is compiled. A quarter of the plain games fault.
SORTING = '"if first(sorted((1..roll(900)) by it * 7 % 11)) > 5: win me"'
PLAIN, SAFE = "tiny --players 2", "tiny --players 2 --mod sure --set spare=1"
SWEEP = f"{PLAIN} --vary spare=0,0+1"
PLAY = "--games 200 --seed 1 --bot random --bot random:"
COMMANDS = {
    "list": [""],
    "plugins": [""],
    "show": [SAFE],
    "show --hooks": [SAFE],
    "show --changes": [SAFE],
    "show --resolved": [PLAIN],
    "validate": ["calm", "tiny --set odds=thre", "tiny --mod gone.yaml"],
    "test": ["tiny --games 20 --coverage", "tiny tiny/scenarios/start.yaml"],
    "run": [*(f"{SAFE} --seed {seed} --record game.json" for seed in range(6)), "loss"],
    "run --series 2": ["work --seed 1", "work --seed 1 --until 3"],
    "replay": ["game.json", "game.json --to 0"],
    "simulate": [
        f"{SAFE} {PLAY} --reflex quick --reflex slow",
        *(f"{PLAIN} --games 1 --seed {seed}" for seed in range(12)),
        "calm --games 1",
        "work --games 600 --seed 1",
        "market --games 60 --seed 1",
        "market --games 1 --seed 1",
        "pairs --games 20 --seed 1 --deck p1=one",
    ],
    "simulate --series 2": [f"{PLAIN} --games 40 --seed 1", "work --until 9 --games 20 --seed 1"],
    "simulate --profile": [f"{SAFE} --games 1 --seed 1", "slow --games 1 --seed 1"],
    "compare": [f"{SAFE} {PLAY}", f"{SAFE} --games 5000 --seed 1"],
    "sweep": [f"{SWEEP} {PLAY}"],
    "balance": [
        "market --kind Card --games 40 --seed 1",
        "market --kind Guild --games 2 --seed 1",
        "tiny --players 2 --kind Card --games 40 --seed 1",
    ],
    "tune": [f"{SWEEP.replace('0+1', '1')} --aim moves=1 --aim fair --games 20 --seed 1"],
    "ladder": [
        f"{PLAIN} --bot random --bot greedy:samples=1 --games 20 --seed 1",
        "calm --bot random --bot random: --games 2",
    ],
    "matchups": ["pairs one two --games 20 --seed 1"],
    "train": ["calm --minutes 0.0001"],
}
BESIDE_A_SUMMARY = {"tested", "findings", "unplayed", "values", "differences", "summary"}
BESIDE_A_SUMMARY |= {"text", "changes", "played_by", "followed", "openings", "lead"}
BESIDE_A_SUMMARY |= {"item_use", "choices"}
# The keys under these are a spec's own names. Under the opaque ones, so is the whole shape.
BY_NAME = ("parameters", "decks", "stand_ins", "arguments", "lines", "metrics", "values", "printed")
OPAQUE = ("spec", "parameter_values")
TYPES = {str: "text", int: "int", float: "float", bool: "bool", dict: "object", type(None): "null"}


@pytest.fixture(autouse=True)
def games(write):
    write("tiny/game.yaml", GAME)
    write("tiny/mods/sure.yaml", MOD)
    write("tiny/scenarios/start.yaml", STORY)
    write("pairs/game.yaml", PAIRS)
    write("market/game.yaml", f"\n    playspec: 1\n    name: market\n    players: 2{FAIR}")
    write("work/game.yaml", WORK)
    write("calm/game.yaml", CALM)
    write("slow/game.yaml", CALM.replace("choose n from 1..2", SORTING))
    write("loss/game.yaml", CALM.replace("choose n from 1..2", 'lose me "No luck"'))


class Shapes(defaultdict):
    """For each output, the types met at each path. What outputs share is listed only once."""

    def __init__(self):
        super().__init__(lambda: defaultdict(set))

    def add(self, output, value, path=""):
        key, keys = path.rpartition(".")[2], set(value) if isinstance(value, dict) else set()
        shared = "rate" if {"share", "count"} <= keys else "mean" if "sd" in keys else None
        if {"faults", "seats"} <= keys:
            shared = "summary"
        if shared and output != f"a {shared}":
            self[output][path or "(top)"].add(shared)
            self.add(f"a {shared}", {name: value[name] for name in keys - BESIDE_A_SUMMARY})
            keys &= BESIDE_A_SUMMARY
        elif isinstance(value, list):
            for each in value:
                self.add(output, each, f"{path}[]")
        elif key == "topic":
            self[output][path].add(f'"{value}"')
        elif key in OPAQUE or not isinstance(value, dict):
            self[output][path].add(TYPES[type(value)])
            return
        for name in keys:
            inner = "*" if key in BY_NAME else name
            self.add(output, value[name], f"{path}.{inner}".lstrip("."))

    def lines(self):
        for output, paths in sorted(self.items()):
            yield output
            yield from (f"  {path}: {' | '.join(sorted(paths[path]))}" for path in sorted(paths))


def test_the_json_is_as_pinned(cli, monkeypatch):
    shapes = Shapes()

    def add(command, arguments):
        printed = cli(*command.split(), *arguments.split(), "--json")[1]
        assert printed.startswith("{"), printed
        shapes.add(command, json.loads(printed))

    monkeypatch.setenv("PLAYSPEC_DATA", "data")
    for packed, file in (("calm", "calm.zip"), ("tiny/mods/sure.yaml", "sure.zip")):
        cli("pack", packed), cli("install", file)
    for command, calls in COMMANDS.items():
        for arguments in calls:
            add(command, arguments)
    monkeypatch.setitem(sys.modules, "scipy", None)  # as without the extra
    add("simulate", f"{PLAIN} {PLAY}")
    assert_pinned("json.txt", list(shapes.lines()))


def test_the_results_file_is_as_pinned(cli):
    lines = []
    for command in f"simulate {PLAIN}", f"compare {SAFE}", f"sweep {SWEEP}":
        for file in "rows.csv", "rows.jsonl":
            cli(*command.split(), "--games", 30, "--seed", 1, "--out", file)
        rows = [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()]
        cells = [{k: "" if v is None else str(v) for k, v in row.items()} for row in rows]
        assert list(csv.DictReader(Path("rows.csv").read_text().splitlines())) == cells
        assert {row["playspec"] for row in rows} == {1}
        lines.append(command.split()[0])
        for column in (each for each in rows[0] if not each.startswith("p2_")):
            types = sorted({TYPES[type(row[column])] for row in rows})
            lines.append(f"  {column}: {' | '.join(types)}")
    assert_pinned("results.txt", lines)


def test_the_manual_has_every_key():
    pinned = Path(__file__).with_name("json.txt").read_text(encoding="utf-8")
    paths = re.findall(r"^  (\w\S*):", pinned, re.MULTILINE)
    keys = set(re.findall(r"\w+", " ".join(paths)))
    manual = (ROOT / "docs/json.md").read_text(encoding="utf-8")
    assert keys - set(re.findall(r"`(\w+)", manual)) == set()
