import csv

import pytest

import playspec
from helpers import evaluate, finish
from playspec.adapters import compact

DECKS = """
    plugins: [decks]
    components:
      Suit: {items: [clubs, diamonds, hearts, spades]}
      Colour: {items: [B, G, P]}
      Card:
        fields: {rank: int, suit: optional Suit}
        items: [{generate: french_deck, lowest: 7, jokers: 2}]
      Domino: {fields: {pips: int}, items: [{generate: dominoes}]}
      Circle:
        fields: {order: list of Colour}
        items: [{generate: permutations, of: [B, G, P], copies: 3}]
    phases: {main: ""}
"""


def test_decks_makes_cards_dominoes_and_permutations(make):
    facts = {
        "count(Card)": 34,
        "[QS.rank, joker.rank]": [12, 0],
        '["7H".suit, joker.suit]': ["hearts", None],
        "[count(Domino), sum(each.pips for each in Domino)]": [28, 168],
        "count(Circle)": 18,
        "GPB.order": ["G", "P", "B"],
    }
    assert evaluate(make(DECKS), facts) == list(facts.values())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("dominoes", "dominos", "Did you mean 'dominoes'"),
        ("lowest: 7", "lowest: 1", "game.yaml:10:24: The plugin 'decks' failed in french_deck"),
        ("lowest: 7", "low: 7", "unexpected keyword argument 'low'"),
        ("plugins: [decks]", "", "List its plugin under 'plugins'"),
    ],
)
def test_a_wrong_use_of_a_generator_is_located(make, old, new, words):
    with pytest.raises(playspec.PlayspecError, match=words):
        make(DECKS.replace(old, new))


def test_move_log_writes_a_row_for_each_move_and_keeps_text_as_text(make, tmp_path):
    body = "phases: {main: {turns: players}}\nactions: {'=1+1': {in: main}}"
    finish(make(body).start(seed=1))
    assert not (tmp_path / "moves.csv").exists()  # being installed does not switch it on
    finish(make(body, plugins=["move_log"]).start(seed=9))
    assert list(csv.reader((tmp_path / "moves.csv").read_text().splitlines())) == [
        ["game", "seed", "number", "seat", "text", "time"],
        ["demo", "9", "1", "0", "'=1+1", "0"],
        ["demo", "9", "2", "1", "'=1+1", "0"],
    ]


def test_routes_work_on_any_board(make):
    game = make("""
        plugins: [routes]
        components:
          Cell: {grid: {columns: 3, rows: 3}}
          City:
            graph: true
            items: {hub: {links: [a, b, c]}, a: {}, b: {}, c: {links: d}, d: {}, far: {}}
        phases: {main: ""}
    """)
    facts = {
        "longest_trail(City)": 3,
        "longest_trail(Cell - [b2])": 8,
        "longest_trail(Cell)": 10,  # 12 links, and four odd corners leave a path of two unused
        "longest_trail(City[:0])": 0,
        "shortest_path(a, d, City)": ["a", "hub", "c", "d"],
        "shortest_path(a, far, City)": [],
        "count(shortest_path(a1, c1, Cell - [b1, b2]))": 7,
    }
    assert evaluate(game, facts) == list(facts.values())


def test_trial_games_reach_no_observer(make, tmp_path, monkeypatch):
    monkeypatch.setattr(compact, "_DECISIONS", 10)
    body = "phases: {main: {turns: players}}\nactions: {bow: {in: main}}"
    assert compact.compact_actions(make(body, plugins=["move_log"])).size == 1
    assert not (tmp_path / "moves.csv").exists()
