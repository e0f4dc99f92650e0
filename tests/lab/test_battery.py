"""Each check of the battery must be able to fail, so each is shown an engine with its fault."""

from functools import wraps

import pytest

import playspec
from playspec.authoring.testing.battery import Battery
from playspec.engine.execution.move_text import MoveText
from playspec.engine.execution.position import Position
from playspec.engine.observation import Observation
from playspec.engine.observing.events import _Word
from playspec.engine.state import State

REAL_SAMPLE, REAL_APPLY, REAL_VIEW = State.sample, State.apply, Observation.view


def failures(game):
    return {v.name: v.failure for v in Battery(game, games=5, positions=6).run() if v.failure}


def shallow_clone(state):
    copy = object.__new__(State)
    for slot in Position.__slots__:
        setattr(copy, slot, getattr(state, slot))
    return copy


def view_with_the_dice(observation):
    return REAL_VIEW(observation) | {"dice": observation._m.words[0]}


@wraps(REAL_APPLY)
def apply_without_prompt(state, action, seat=None, at=None, *, prompt=None):
    REAL_APPLY(state, action, seat, at=at)


@pytest.mark.parametrize(
    ("owner", "name", "fault", "words"),
    [
        (State, "sample", lambda state, seat, seed: state.clone(), "Every sample is the same"),
        (
            State,
            "sample",
            lambda s, seat, seed: REAL_SAMPLE(s, seat, 1),
            "Every sample is the same",
        ),
        (State, "sample", lambda s, seat, seed: REAL_SAMPLE(s, 0, seed), "can tell a sample apart"),
        (Observation, "view", view_with_the_dice, "can tell a sample apart"),
        (State, "apply", apply_without_prompt, "An illegal move had an effect"),
        (MoveText, "describe", lambda moves, action: "same", "Two legal moves read the same"),
    ],
)
def test_the_battery_finds_a_planted_fault(monkeypatch, owner, name, fault, words):
    game = playspec.load("hearts")
    monkeypatch.setattr(owner, name, fault)
    assert any(words in failure for failure in failures(game).values())


def test_the_battery_finds_a_clone_that_shares_its_state(monkeypatch):
    battery = Battery(playspec.load("pig"), positions=6)
    assert battery._picked
    monkeypatch.setattr(State, "clone", shallow_clone)
    with pytest.raises(playspec.PlayspecError, match="changed the original"):
        battery._clones_are_independent()


def test_the_battery_finds_a_log_that_tells_a_secret(make, monkeypatch):
    game = make("""
        components:
          Card: {items: [a, b, c, d, e, f]}
          Table: {fields: {deck: {type: pile of Card, visible: nobody}}}
        phases: {main: {steps: [setup, play]}, play: {turns: players, repeat: 9}, setup: "move Card to deck\\nshuffle deck"}
        actions: {peek: {in: play, do: 'log "{first(deck)}"'}}
    """)  # noqa: E501
    assert failures(game) == {}
    monkeypatch.setattr("playspec.engine.observing.events._Word", lambda text, *_: _Word(text))
    assert "The log tells" in failures(game)["a move's log tells no secret"]


def test_the_battery_finds_a_rare_stuck_player(make):
    game = make("""
        components: {Table: {fields: {die: int}}}
        phases: {main: "die = roll(40)\\nrun play", play: {}}
        actions: {go: {in: play, if: die != 17}}
    """)
    first = next(Battery(game).run())
    assert "p1 cannot make any legal move" in first.failure


def test_the_battery_finds_a_question_that_only_a_secret_brings(make):
    body = """
        components:
          Card: {items: [a, b, c, d]}
          Player: {fields: {hand: {type: zone of Card, visible: owner}}}
          Table: {fields: {deck: {type: pile of Card, visible: nobody}}}
        phases:
          main: "move Card to deck\\nshuffle deck\\nmove 2 from deck to p2.hand\\nrun play"
          play: {repeat: 9}
          reply: {turns: p2, optional: true}
        actions:
          strike: {in: play, do: "CONDITION run reply"}
          dodge: {in: reply, if: a in me.hand}
    """
    assert failures(make(body.replace("CONDITION ", ""))) == {}
    found = failures(make(body.replace("CONDITION", "if a in p2.hand:")))
    assert list(found) == ["being asked to act or pass tells no secret"]
