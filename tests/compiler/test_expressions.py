"""Generated expressions, each written in the language and in Python, must agree in every build."""

import random

import pytest

from helpers import BUILDS, evaluate

RANKS = {"ace": 1, "two": 2, "jack": 2, "king": 5}
ORDER = list(RANKS)
ENVIRONMENT = {
    "n": 7,
    "m": -3,
    "big": 2_000_000_000,
    "numbers": [3, -1, 3, 0, 8],
    "hand": ["ace", "ace", "jack", "king"],
    "deck": ["king", "two", "ace", "two"],
    "empty": [],
    "wide": ["ace", "king"],
}
GAME = """
    components:
      Card:
        fields: {rank: int}
        items:
          ace: {copies: 70, rank: 1}
          two: {copies: 2, rank: 2}
          jack: {rank: 2}
          king: {copies: KINGS, rank: 5}
      Table:
        fields:
          n: int = 7
          m: int = -3
          big: int = 2000000000
          numbers: list of int = [3, -1, 3, 0, 8]
          box: zone of Card
          hand: zone of Card
          empty: zone of Card
          wide: {type: zone of Card, visible: nobody}
          deck: pile of Card
    values:
      at_least: {args: {cards: list of Card, rank: int}, is: cards where it.rank >= rank}
      evens:
        args: {given: list of int}
        is: |
          let found: list of int = []
          for each in given:
            if each % 2 == 0: found += [each]
          return found
    phases:
      main: |
        move Card to box
        for card in [ace, ace, jack, king]: move 1 from box[card] to hand
        for card in [king, two, ace, two]: move 1 from box[card] to back of deck
        for card in [ace, king]: move last(box[card]) to wide
"""


class Faulted(Exception):
    pass


def fit(number):
    if not -(2**31) <= number < 2**31:
        raise Faulted
    return number


def without(values, dropped):
    kept = list(values)
    for each in dropped:
        if each in kept:
            kept.remove(each)
    return kept


def take_while(values, test):
    return values[: next((i for i, each in enumerate(values) if not test(each)), len(values))]


# For each type, forms as (the language, Python, the types of the holes).
FORMS = {
    "int": [
        *[(f"({{}} {sign} {{}})", f"fit({{}} {sign} {{}})", "int int") for sign in "+-*%"],
        ("({} // {})", "fit({} // {})", "int int"),
        ("min({}, {})", "min({}, {})", "int int"),
        ("({} or {})", "({} or {})", "int int"),
        ("({} if {} else {})", "({} if {} else {})", "int bool int"),
        ("count({})", "len({})", "cards"),
        ("sum({})", "fit(sum({}))", "ints"),
        ("max({})", "max({}, default=0)", "ints"),
        ("first({})", "({} + [0])[0]", "ints"),
        ("last({})", "([0] + {})[-1]", "ints"),
        ("{}[{}]", "{}[{}]", "ints small"),
    ],
    "bool": [
        *[(f"({{}} {s} {{}})", f"({{}} {s} {{}})", "int int") for s in ("<", ">=", "==", ">")],
        ("({} < {} <= {})", "({} < {} <= {})", "small int int"),
        *[(f"({{}} {s} {{}})", f"({{}} {s} {{}})", "bool bool") for s in ("and", "or")],
        ("(not {})", "(not {})", "cards"),
        ("({} in {})", "({} in {})", "card cards"),
        ("({} not in {})", "({} not in {})", "small ints"),
        ("all({})", "all({})", "ints"),
        ("any(c.rank > {} for c in {})", "any(RANKS[c] > {} for c in {})", "small cards"),
        ("({} == {})", "({} == {})", "ints ints"),
    ],
    "ints": [
        ("[{}, {}]", "[{}, {}]", "small small"),
        ("({}..{})", "list(range({}, {} + 1))", "small small"),
        ("(c.rank for c in {})", "[RANKS[c] for c in {}]", "cards"),
        ("({} where it > {})", "[x for x in {} if x > {}]", "ints small"),
        ("({} while it != {})", "take_while({}, lambda x: x != {})", "ints small"),
        ("(x + y for x in {} for y in {})", "[x + y for x in {} for y in {}]", "list list"),
        ("sorted({} by -it)", "sorted({}, key=lambda x: -x)", "ints"),
        ("evens({})", "[x for x in {} if x % 2 == 0]", "ints"),
    ],
    "cards": [
        ("{}[{}]", "[c for c in {} if c == {}]", "cards card"),
        ("({} where it.rank == {})", "[c for c in {} if RANKS[c] == {}]", "cards small"),
        ("({} where it.rank != {})", "[c for c in {} if RANKS[c] != {}]", "cards small"),
        ("({} where it != {})", "[c for c in {} if c != {}]", "cards card"),
        ("({} where it.rank < 5 and {})", "[c for c in {} if RANKS[c] < 5 and {}]", "cards truth"),
        ("at_least({}, {})", "[c for c in {} if RANKS[c] >= {}]", "cards small"),
        ("({} - [{}])", "without({}, [{}])", "cards card"),
        ("sorted({} by it.rank % 2, it)", "sorted({}, key=by_parity)", "cards"),
    ],
}
for kind in ("ints", "cards"):
    FORMS[kind] += [
        ("({} + {})", "({} + {})", f"{kind} {kind}"),
        ("({} - {})", "without({}, {})", f"{kind} {kind}"),
        ("({} or {})", "({} or {})", f"{kind} {kind}"),
        ("({} if {} else {})", "({} if {} else {})", f"{kind} truth {kind}"),
        ("{}[{}:{}]", "{}[{}:{}]", f"{kind} small small"),
        ("{}[:{}]", "{}[:{}]", f"{kind} small"),
        ("distinct({})", "list(dict.fromkeys({}))", kind),
        ("reversed({})", "{}[::-1]", kind),
    ]
LEAVES = {
    "small": ["0", "1", "2", "(-1)", "(-2)", "5", "n", "m", "(n - 5)"],
    "int": ["0", "2", "(-4)", "n", "m", "big"],
    "truth": ["(n > 0)", "(m > 0)"],
    "bool": ["(n > 0)", "(m > 0)"],
    "list": ["numbers", "[1, 2]"],
    "ints": ["numbers", "[4, 1, 4]"],
    "cards": ["hand", "deck", "empty", "wide", "[jack, ace]"],
    "card": ORDER,
}


def generate(chance, kind, depth):
    if depth == 0 or kind not in FORMS:
        return (leaf := chance.choice(LEAVES[kind])), leaf
    ours, python, holes = chance.choice(FORMS[kind])
    parts = [generate(chance, hole, chance.randrange(depth)) for hole in holes.split()]
    return ours.format(*(p[0] for p in parts)), python.format(*(p[1] for p in parts))


def by_parity(card):
    return RANKS[card] % 2, ORDER.index(card)


def in_python(code):
    try:
        return eval(code, globals() | ENVIRONMENT | {name: name for name in ORDER})
    except (Faulted, ZeroDivisionError, IndexError):
        return "fault"


@pytest.mark.parametrize("kings", [3, 300], ids=["bit sets", "wide zones"])
@pytest.mark.parametrize("build", BUILDS)
def test_generated_expressions_agree_with_python(make, build, kings):
    chance = random.Random(f"{build} {kings}")
    count = 15 if build == "fast" else 120
    pairs = [generate(chance, kind, 4) for kind in FORMS for _ in range(count)]
    found = evaluate(make(GAME.replace("KINGS", str(kings))), [ours for ours, _ in pairs], build)
    for (ours, python), value in zip(pairs, found, strict=True):
        assert ("fault" if isinstance(value, str) else value) == in_python(python), ours


def test_the_first_of_equals_is_the_extreme(make):
    asked = ["min(deck + hand by it.rank % 2)", "max(hand + deck by it.rank % 2)", "max(empty)"]
    assert evaluate(make(GAME.replace("KINGS", "3")), asked) == ["two", "ace", None]


@pytest.mark.parametrize("build", BUILDS)
def test_a_filter_without_a_branch_never_follows_a_field_of_none(make, build):
    """The cell before `home` holds 30,000, which as an item would point far outside the state."""
    game = make("""
        components:
          Town: {items: {rome: {size: 3}}, fields: {size: int}}
          Cell:
            grid: {columns: 2, rows: 1}
            fields: {before: int = 30000 * 65536, home: Town = rome}
        phases: {main: "a1.before += 0\\na1.home = rome"}
    """)
    asked = [
        "count(((cell + east for cell in Cell where it.before) where it) where it.home.size == 3)"
    ]
    asked += ["count(ray(b1, east) where it.home.size == 3)"]
    assert evaluate(game, asked, build) == [1, 0]
