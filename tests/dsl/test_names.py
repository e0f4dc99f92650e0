"""What a later Playspec adds must not change the meaning of a spec's names."""

import re

import pytest

from helpers import ROOT, evaluate
from playspec.dsl.boards import DIRECTIONS
from playspec.dsl.functions import FUNCTIONS
from playspec.dsl.items import ITEM_KEYS
from playspec.dsl.parser import KEYWORDS
from playspec.dsl.scope import SPECIAL, TRIGGER_NAMES

MANUAL = (ROOT / "docs" / "language.md").read_text(encoding="utf-8")


def listed(heading):
    (row,) = re.findall(rf"^\| {heading} \|(.*?)\|", MANUAL, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", row))


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("Words of the language", KEYWORDS | SPECIAL),
        ("Names in triggers", TRIGGER_NAMES),
        ("Keys of an item", ITEM_KEYS),
        ("Directions", DIRECTIONS),
    ],
)
def test_the_reserved_names_are_those_that_the_manual_promises(heading, names):
    assert listed(heading) == set(names)


def test_the_grammar_reserves_no_other_word():
    grammar = (ROOT / "framework/playspec/dsl/grammar.lark").read_text(encoding="utf-8")
    assert set(re.findall(r'"([a-z]+)"', grammar)) == KEYWORDS


def test_a_value_may_have_the_name_of_any_built_in_function(make):
    values = "".join(f"\n  {name}: {{args: {{n: int}}, is: n + 100}}" for name in FUNCTIONS)
    game = make("phases: {main: ''}\nvalues:" + values)
    assert evaluate(game, [f"{name}(1)" for name in FUNCTIONS]) == [101] * len(FUNCTIONS)


def test_any_other_name_lives_beside_a_built_in_function(make):
    game = make("""
        parameters: {max: 7}
        components:
          Card: {items: [last, first]}
          Table: {fields: {count: int = 5}}
        values: {sum: 9}
        phases: {main: ""}
    """)
    expressions = ["max(max, 1)", "count(Card) + count", "first(Card) == last", "sum([sum, 1])"]
    assert evaluate(game, expressions) == [7, 7, True, 10]
