"""What specs and mods are written against: the keys, the language, and the shipped games' names."""

import json
import re

from games.playthroughs import GAMES
from helpers import ROOT
from playspec.dsl.functions import FUNCTIONS
from playspec.dsl.kind_rules import RULE_KEYS
from playspec.dsl.parser import KEYWORDS
from playspec.dsl.repetitions import VERBS
from playspec.dsl.soft_words import SOFT_WORDS
from playspec.engine.blueprint import Blueprint
from playspec.files import read_source
from playspec.hooks.registry import Plugins, installed
from playspec.model.rules import GENERAL_HOOKS
from playspec.spec.declarations import declarations
from playspec.spec.libraries import shipped_libraries
from playspec.spec.library import Library
from playspec.spec.reader import read_documents
from playspec.spec.shorthand import expand
from surface.pinning import assert_pinned

SECTIONS = "parameters", "components", "phases", "actions", "effects", "values", "triggers"
LATER_MODS = {"as-reviewed"}  # on a line of their own, since a released line never changes


def keys_in(schema, path):
    """Each key by its path in the schema, with the words that it may be."""
    if isinstance(schema, list):
        for each in schema:
            yield from keys_in(each, path)
    elif isinstance(schema, dict):
        yield from (f"{path} = {word}" for word in schema.get("enum", ()) if word)
        for keyword, inner in schema.items():
            for name, part in (
                inner.items() if keyword in ("properties", "$defs") else [("", inner)]
            ):
                yield from [f"{path}.{name}"] * (keyword == "properties")
                yield from keys_in(part, f"{path}.{name}".rstrip("."))


def live_keys():
    found = set()
    for file in (ROOT / "schemas").glob("*.schema.json"):
        found |= set(keys_in(json.loads(file.read_text("utf-8")), file.name.partition(".")[0]))
    return sorted(found)


def test_the_keys_and_the_language_are_as_pinned():
    functions = [f"{name}, {fewest} to {most}" for name, (fewest, most, _) in FUNCTIONS.items()]
    words = [*(f"word {each}" for each in KEYWORDS), *(f"function {each}" for each in functions)]
    assert_pinned("keys.txt", [*live_keys(), *sorted(words), *later_words()])


def later_words():
    """Those that are not reserved, and so stand in no other list."""
    yield from (f"statement {each}" for each in sorted([*SOFT_WORDS, *VERBS]))
    yield from (f"hook {name}: {' '.join(keys)}" for name, (keys, _) in GENERAL_HOOKS.items())
    yield from (f"columns of {section}: {' '.join(keys)}" for section, keys in RULE_KEYS.items())
    market = Blueprint.find(ROOT / "examples/river-market").spec.root
    written = (each for each in declarations(market) if each.name.where.source.name == "(trading)")
    yield f"trading: {' '.join(sorted(each.name for each in written))}"


def test_a_terminal_of_two_words_ends_in_a_reserved_one():
    """Two free names can stand side by side, as in `choose n cards from ...`."""
    grammar = (ROOT / "framework/playspec/dsl/grammar.lark").read_text(encoding="utf-8")
    assert {"of"} <= set(re.findall(r"/\w+ \+(\w+)", grammar)) <= KEYWORDS


def test_the_manual_has_every_key():
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    keys = {line.rpartition(".")[2] for line in live_keys() if not re.search("^record| = ", line)}
    assert {key for key in keys if not re.search(rf"[`{{ ]{key}[`:]", manual)} == set()


def names_in(game):
    root = Blueprint.find(game).spec.root
    mods = Library(Plugins()).mods(game).keys()
    yield from (("mods", mods - LATER_MODS), ("later mods", mods & LATER_MODS))
    yield from ((section, root.section(section)) for section in SECTIONS)
    yield "score lines", root.section("scoring").section("lines")
    yield from (
        (f"fields of {k}", node.section("fields")) for k, node in root.entries("components")
    )


def test_the_shipped_games_and_plugins_keep_their_names():
    """A mod attaches to any of them."""
    lines = [
        f"{game}, {what}: {' '.join(sorted(names))}"
        for game in GAMES
        for what, names in names_in(game)
        if names
    ]
    for name, file in (Library(Plugins()).mods_for_any_game() | shipped_libraries()).items():
        expand(document := read_documents(read_source(file))[0])
        lines.append(f"{name}: {' '.join(sorted(each.name for each in declarations(document)))}")
    for name in sorted(installed()):
        plugin = Plugins([name]).given[name]
        offered = [*(each.signature for each in plugin.extensions()), *plugin.generators()]
        offered += dict(plugin.call("playspec_bots"))
        lines.append(f"plugin {name}: {'; '.join(sorted(offered))}".strip())
    assert_pinned("shipped.txt", lines)
