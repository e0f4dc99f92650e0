import pytest

import playspec
from helpers import fields, moves_in, play
from playspec.engine.observing import moments

GLIMPSE = """
components:
  Card: {items: [red, blue]}
  Player: {fields: {hand: {type: slot of Card, visible: owner}}}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      face_up: slot of Card
phases:
  main: {steps: [deal, asking]}
  deal: |
    move Card to deck
    shuffle deck
    move 1 from deck to PLACE
    move PLACE to deck
    shuffle deck
  asking: {turns: players}
actions:
  wait: {in: asking}
"""


def deals(game):
    """Each way that the two shuffles can go, with the card that was first on top."""
    for first in "red", "blue":
        for second in "red", "blue":
            state = game.start(explicit_chance=True)
            for card in first, second:
                state.apply(state.parse(f"shuffle {card}"))
            yield first, state


def told_apart(game, seat):
    found = {}
    for card, state in deals(game):
        found.setdefault(state.information_state(seat), set()).add(card)
    return sorted(map(sorted, found.values()))


def test_a_seat_recalls_a_card_that_it_held_and_no_other_seat_does(make):
    game = make(GLIMPSE.replace("PLACE", "p1.hand"))
    assert told_apart(game, 0) == [["blue"], ["red"]]
    assert told_apart(game, 1) == [["blue", "red"]]
    for card, state in deals(game):
        assert (state.log(0), state.log(1), state.log(None)) == ([f"p1 draws {card}"], [], [])


def test_all_recall_a_card_that_lay_face_up_for_an_instant(make):
    game = make(GLIMPSE.replace("PLACE", "face_up"))
    assert told_apart(game, 0) == told_apart(game, 1) == [["blue"], ["red"]]


def test_a_deal_is_one_line_of_the_log():
    state = playspec.load("hearts").start(seed=1)
    (line,) = (each for each in state.log(2) if "draws" in each)
    assert sorted(line.removeprefix("p3 draws ").split(", ")) == sorted(fields(state)["p3.hand"])


def test_the_order_of_moves_is_recalled():
    game = playspec.load("tic-tac-toe")
    one = play(game.start(1), "p1 mark a1", "p2 mark b2", "p1 mark c3")
    other = play(game.start(1), "p1 mark c3", "p2 mark b2", "p1 mark a1")
    assert one.view(1) == other.view(1)
    assert one.information_state(1) != other.information_state(1)


def test_a_secret_choice_is_known_only_to_its_maker(make):
    game = make("""
        phases: {main: {together: players}}
        actions: {bid: {in: main, args: {n: 1..2}}}
    """)
    low, high = (play(game.start(1), f"p1 bid {n}") for n in (1, 2))
    assert low.information_state(0) != high.information_state(0)
    assert low.information_state(1) == high.information_state(1)


@pytest.mark.parametrize("build", ["checked", "fast"])
def test_a_sample_has_its_seats_information_and_nothing_of_the_others(build):
    game = playspec.load("kuhn-poker", build=build)
    states = [play(game.start(seed), "p1 check") for seed in range(20)]
    for state in states:
        assert state.sample(1, 5).information_state(1) == state.information_state(1)
    guesses = {(s.information_state(1), s.sample(1, 5).information_state(0)) for s in states}
    assert len(guesses) == 3  # one for each card of p2's


def test_each_move_is_replayed_once_however_often_the_past_is_read(monkeypatch):
    made, real = [], moments.Narrator
    monkeypatch.setattr(moments, "Narrator", lambda runner: made.append(1) or real(runner))
    state, stepwise = playspec.load("connect-four").start(1), []
    for _ in range(6):
        state = state.clone()
        state.apply(state.legal_actions()[0])
        stepwise.append((state.log(0), state.information_state(1)))
    assert len(made) == 7
    at_once = play(playspec.load("connect-four").start(1), *moves_in(stepwise[-1][0]))
    assert (at_once.log(0), at_once.information_state(1)) == stepwise[-1]
