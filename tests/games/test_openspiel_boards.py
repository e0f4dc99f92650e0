"""Hex, Othello and go agree with OpenSpiel move for move, on boards of several sizes."""

import random

import pytest

import playspec
from games.test_openspiel import perft, play_move

pyspiel = pytest.importorskip("pyspiel")


def play_both(name, games, size, **theirs):
    """Yields each finished pair of games."""
    game = playspec.load(name, parameters={"size": size} if theirs else {})
    their_game, pick = pyspiel.load_game(name, theirs), random.Random(size).choice

    def their_action(text):
        if text == "pass":
            return size * size
        cell = text.removeprefix("place ")
        return (int(cell[1:]) - 1) * size + ord(cell[0]) - ord("a")

    for seed in range(games):
        ours, other = game.start(seed), their_game.new_initial_state()
        while not ours.is_over:
            play_move(ours, other, their_action, pick)
        assert other.is_terminal()
        yield ours, other


def winners(theirs):
    return [seat for seat, value in enumerate(theirs.returns()) if value > 0]


@pytest.mark.parametrize(("size", "games"), [(11, 6), (4, 50)])
def test_hex_agrees(size, games):
    pairs = list(play_both("hex", games, size, board_size=size))
    assert all(ours.winners == winners(theirs) for ours, theirs in pairs)
    assert {ours.winners[0] for ours, _ in pairs} == {0, 1}


def test_othello_agrees():
    pairs = list(play_both("othello", 80, 8))
    assert all(ours.winners == (winners(theirs) or [0, 1]) for ours, theirs in pairs)
    assert {len(ours.winners) for ours, _ in pairs} == {1, 2}
    assert any(64 in theirs.history() for _, theirs in pairs)  # a pass


def test_othello_perft():
    start = playspec.load("othello").start(0)
    assert perft([start], 6) == ([4, 12, 56, 244, 1396, 8200], {})


@pytest.mark.parametrize(
    ("size", "games", "endings"),
    [(3, 200, {(0,), (1,), ()}), (9, 10, {(0,), (1,)})],
)
def test_go_agrees(size, games, endings):
    """On the smallest board, positions come back and the moves run out."""
    pairs = list(play_both("go", games, size, board_size=size))
    assert all(ours.winners == winners(theirs) for ours, theirs in pairs)
    assert {tuple(ours.winners) for ours, _ in pairs} >= endings
