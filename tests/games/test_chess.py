"""Chess agrees with OpenSpiel move for move, and with the published counts of legal moves."""

import random
import re
from collections import Counter

import pytest

import playspec

ROLES = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
LETTERS = {role: letter for letter, role in ROLES.items()}

# Each with White to move: its men, the rooks that may castle, and the leaves at each depth.
POSITIONS = {
    "Kiwipete": (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R",
        ("a1, h1", "a8, h8"),
        [48, 2039, 97862],
    ),
    "pins in passing": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8", ("", ""), [14, 191, 2812, 43238]),
    "promotions": (
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1",
        ("", "a8, h8"),
        [6, 264, 9467, 422333],
    ),
}


@pytest.fixture(scope="module")
def chess():
    return playspec.load("chess", build="fast")


def perft(state, depth):
    """The number of ways to play each number of moves, from one up."""
    actions = state.legal_actions()
    counts = [len(actions)] + [0] * (depth - 1)
    for action in actions if depth > 1 else ():
        (child := state.clone()).apply(action)
        for level, count in enumerate(perft(child, depth - 1), 1):
            counts[level] += count
    return counts


def mod_for(men, rooks):
    """Sets up the men of a position in Forsyth's notation."""
    squares = [column + row for row in "87654321" for column in "abcdefgh"]
    letters = re.sub(r"\d", lambda gap: " " * int(gap[0]), men).replace("/", "")
    lines = [
        f"{square}.man = {'white' if letter.isupper() else 'black'}_{ROLES[letter.lower()]}"
        for square, letter in zip(squares, letters, strict=True)
        if letter != " "
    ]
    lines += [f"p{seat}.unmoved_rooks = [{each}]" for seat, each in enumerate(rooks, 1)]
    head = "playspec: 1\nmod: position\nextends: chess\nphases:\n  setup: |\n"
    return head + "".join(f"    {line}\n" for line in lines)


def test_perft_from_the_start(chess):
    assert perft(chess.start(0), 4) == [20, 400, 8902, 197281]


@pytest.mark.parametrize("name", POSITIONS)
def test_perft_from_a_test_position(name, write):
    men, rooks, counts = POSITIONS[name]
    game = playspec.load("chess", mods=[write("position.yaml", mod_for(men, rooks))])
    assert perft(game.start(0), len(counts)) == counts


def in_long_notation(text, seat):
    name, *words = text.split()
    if name == "castle":
        return f"e{'18'[seat]}{'g' if words == ['east'] else 'c'}{'18'[seat]}"
    return "".join(LETTERS.get(word, word) for word in words)


def play_in_lockstep(chess, pyspiel, pick, met):
    ours, theirs = chess.start(0), pyspiel.load_game("chess").new_initial_state()
    while not ours.is_over:
        assert theirs.current_player() == 1 - ours.player  # their White is player 1
        board = theirs.board()
        their_moves = {
            pyspiel.chess.action_to_move(action, board).to_lan(): action
            for action in theirs.legal_actions()
        }
        moves = {in_long_notation(ours.describe(a), ours.player): a for a in ours.legal_actions()}
        assert moves.keys() == their_moves.keys()
        move = pick(sorted(moves))
        met[ours.describe(moves[move]).split()[0]] += 1
        ours.apply(moves[move])
        theirs.apply_action(their_moves[move])
    assert theirs.is_terminal()
    assert ours.winners == [1 - seat for seat, value in enumerate(theirs.returns()) if value > 0]
    quiet = ours.view(None)["fields"]["quiet_moves"]
    met["mate" if ours.winners else "fifty moves" if quiet == 100 else "another draw"] += 1


def test_random_games_agree_with_openspiel(chess):
    pyspiel, pick, met = pytest.importorskip("pyspiel"), random.Random(1).choice, Counter()
    for _ in range(40):
        play_in_lockstep(chess, pyspiel, pick, met)
    assert set(met) == {"move", "promote", "castle", "mate", "fifty moves", "another draw"}


def test_games_that_dither_are_drawn_when_openspiel_draws_them(chess):
    pyspiel, dice, met = pytest.importorskip("pyspiel"), random.Random(2), Counter()
    played = ["", ""]

    def mostly_take_back(moves):
        back = played[-2][2:4] + played[-2][:2]
        played.append(back if back in moves and dice.random() < 0.8 else dice.choice(moves))
        return played[-1]

    for _ in range(100):
        play_in_lockstep(chess, pyspiel, mostly_take_back, met)
    assert met["another draw"] > 90 and met["move"] < 100 * 100
