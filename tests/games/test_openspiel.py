"""The classics agree with OpenSpiel, an independent implementation, move for move.

Playspec decides chance, and OpenSpiel is fed the same outcomes, read from the seats' views.
"""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

import playspec

pyspiel = pytest.importorskip("pyspiel")

KUHN_CARDS = ["J", "Q", "K"]
KUHN_MOVES = {"check": 0, "fold": 0, "bet": 1, "call": 1}
HEARTS_CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
HEARTS_IDS = {card: number for number, card in enumerate(HEARTS_CARDS)}
POINT_CARDS = {card for card in HEARTS_CARDS if card.endswith("H")} | {"QS"}


@cache
def load(name, players=None):
    return playspec.load(name, players, build="fast")


def fields(state, seat=None):
    return state.view(seat)["fields"]


def agreed_moves(ours, theirs, their_action):
    """Checks who moves and how, and gives the action of each engine by the text of the move."""
    assert not theirs.is_terminal()
    assert ours.actors == [theirs.current_player()]
    texts = {action: ours.describe(action) for action in ours.legal_actions()}
    moves = {text: (action, their_action(text)) for action, text in texts.items()}
    assert sorted(moves[text][1] for text in texts.values()) == theirs.legal_actions()
    return moves


def play_move(ours, theirs, their_action, pick):
    moves = agreed_moves(ours, theirs, their_action)
    text = pick(list(moves))
    ours.apply(moves[text][0])
    theirs.apply_action(moves[text][1])
    return text


def agreed_winners(ours, theirs):
    assert theirs.is_terminal()
    assert ours.winners == [seat for seat, value in enumerate(theirs.returns()) if value > 0]
    return tuple(ours.winners)


def column_and_row(cell):
    return ord(cell[0]) - ord("a"), int(cell[1]) - 1


def tic_tac_toe_action(text, theirs):
    column, row = column_and_row(text.removeprefix("mark "))
    return 3 * row + column


def connect_four_action(text, theirs):
    return column_and_row(text.removeprefix("drop "))[0]


def breakthrough_action(text, theirs):
    (column, row), (new_column, _) = map(column_and_row, text.split()[1:])
    way = 3 * theirs.current_player() + new_column - column + 1
    step = (((7 - row) * 8 + column) * 6 + way) * 2
    # The lowest bit marks a capture, which our text does not mention.
    return step + 1 if step + 1 in theirs.legal_actions() else step


def play_board_game(name, their_action, seed, pick):
    ours = load(name).start(seed)
    theirs = pyspiel.load_game(name.replace("-", "_")).new_initial_state()
    while not ours.is_over:
        play_move(ours, theirs, lambda text: their_action(text, theirs), pick)
    return agreed_winners(ours, theirs)


@pytest.mark.parametrize(
    ("name", "their_action", "games", "endings"),
    [
        ("tic-tac-toe", tic_tac_toe_action, 500, {(0,), (1,), ()}),
        ("connect-four", connect_four_action, 1000, {(0,), (1,), ()}),
        ("breakthrough", breakthrough_action, 200, {(0,), (1,)}),
    ],
    ids=["tic-tac-toe", "connect-four", "breakthrough"],
)
def test_board_games_agree(name, their_action, games, endings):
    pick = random.Random(1).choice
    assert {play_board_game(name, their_action, seed, pick) for seed in range(games)} == endings


def play_pig(players, seed, pick):
    ours = load("pig", players).start(seed)
    theirs = pyspiel.load_game("pig", {"players": players}).new_initial_state()
    at_stake = 0
    while not ours.is_over:
        play_move(ours, theirs, ["roll", "stop"].index, pick)
        before, at_stake = at_stake, fields(ours)["at_stake"]
        if theirs.is_chance_node():
            die = at_stake - before if at_stake else 1
            theirs.apply_action(die - 1)
    assert str(theirs).startswith(f"Scores: {' '.join(map(str, ours.scores))},")
    return agreed_winners(ours, theirs), fields(ours)["decisions"]


@pytest.mark.parametrize(("players", "games"), [(2, 200), (3, 30)])
def test_pig_agrees(players, games):
    pick = random.Random(1).choice
    endings = {play_pig(players, seed, pick)[0] for seed in range(games)}
    assert endings == {(seat,) for seat in range(players)}


@pytest.mark.parametrize("last_move", ["roll", "stop"])
def test_pig_agrees_on_a_draw_at_the_horizon(last_move):
    moves = iter(["roll"] * 9 + ["stop"] * 990 + [last_move])
    assert play_pig(2, 1, lambda _: next(moves)) == ((), 1000)


def test_kuhn_poker_agrees_in_all_30_games():
    pick, games = random.Random(1).choice, set()
    for seed in range(500):
        ours = load("kuhn-poker").start(seed)
        theirs = pyspiel.load_game("kuhn_poker").new_initial_state()
        for card in kuhn_deal(ours):
            theirs.apply_action(KUHN_CARDS.index(card))
        while not ours.is_over:
            play_move(ours, theirs, KUHN_MOVES.get, pick)
        agreed_winners(ours, theirs)
        assert ours.scores == theirs.returns()
        games.add(tuple(theirs.history()))
    assert len(games) == 30


def kuhn_deal(state):
    return tuple(fields(state, seat)[f"p{seat + 1}.card"] for seat in range(2))


def hearts_cards(text):
    return tuple(HEARTS_IDS[card] for card in text.split()[1:])


def pass_cards(ours, theirs, rng, *, lists_every_pass):
    """One pass of ours is three decisions of theirs, which may come in any order."""
    for seat in range(4):
        assert ours.actors == list(range(seat, 4))
        actions, hand = ours.legal_actions(seat), theirs.legal_actions()
        assert len(actions) == 286
        if lists_every_pass:
            passes = {hearts_cards(ours.describe(action)) for action in actions}
            assert passes == set(combinations(hand, 3))
        action = rng.choice(actions)
        for card in hearts_cards(ours.describe(action)):
            assert theirs.current_player() == seat
            assert card in theirs.legal_actions()
            theirs.apply_action(card)
        ours.apply(action, seat)


def play_hearts(seed, pick):
    ours = load("hearts").start(seed)
    theirs = pyspiel.load_game("hearts").new_initial_state()
    offset = fields(ours)["offset"]
    theirs.apply_action(offset)
    hands = [fields(ours, seat)[f"p{seat + 1}.hand"] for seat in range(4)]
    for cards in zip(*hands, strict=True):
        for card in cards:
            theirs.apply_action(HEARTS_IDS[card])
    if offset:
        pass_cards(ours, theirs, random.Random(seed), lists_every_pass=seed < 20)
    while not ours.is_over:
        seat = ours.player
        play_move(ours, theirs, lambda text: hearts_cards(text)[0], lambda t, s=seat: pick(s, t))
    assert theirs.is_terminal()
    assert ours.scores == theirs.returns()
    return ours


def test_hearts_agrees():
    rng = random.Random(1)
    played = (play_hearts(seed, lambda _, texts: rng.choice(texts)) for seed in range(400))
    assert {fields(state)["offset"] for state in played} == {0, 1, 2, 3}


@pytest.mark.parametrize("shooter", [1, 3])
def test_hearts_agrees_on_shooting_the_moon(shooter):
    def pick(seat, texts):
        """The shooter plays high. The others follow suit low, and throw their high cards away."""
        has_one_suit = len({text[-1] for text in texts}) == 1
        return (min if has_one_suit and seat != shooter else max)(texts, key=hearts_cards)

    played = (play_hearts(seed, pick) for seed in range(20, 3000))
    moon = next(s for s in played if set(fields(s)[f"p{shooter + 1}.taken"]) >= POINT_CARDS)
    assert moon.scores == [26 if seat == shooter else 0 for seat in range(4)]


def perft(roots, depth):
    """The number of states at each depth from 1, and of finished games by their winners."""
    nodes, endings = [0] * depth, Counter()

    def visit(state, level):
        for action in state.legal_actions():
            child = state.clone()
            child.apply(action)
            nodes[level] += 1
            if child.is_over:
                endings[tuple(child.winners)] += 1
            elif level + 1 < depth:
                visit(child, level + 1)

    for root in roots:
        visit(root, 0)
    return nodes, endings


def test_tic_tac_toe_perft():
    nodes, endings = perft([load("tic-tac-toe").start(0)], 9)
    assert nodes == [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]
    assert endings == {(0,): 131184, (1,): 77904, (): 46080}


def test_connect_four_perft():
    nodes, endings = perft([load("connect-four").start(0)], 7)
    assert nodes == [7, 49, 343, 2401, 16807, 117649, 823536]
    assert endings == {(0,): 13032}


def test_breakthrough_perft():
    assert perft([load("breakthrough").start(0)], 4) == ([22, 484, 11132, 256036], {})


def test_kuhn_poker_perft():
    deals = {kuhn_deal(state): state for state in map(load("kuhn-poker").start, range(100))}
    nodes, endings = perft(deals.values(), 4)
    assert [len({first for first, _ in deals}), len(deals), *nodes] == [3, 6, 12, 24, 12, 0]
    assert endings.total() == 30
