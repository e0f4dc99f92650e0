"""The native `apply`, `legal_actions` and `is_over`, and the Python ones that stand in for them."""

import inspect
import sys

import numpy as np
import pytest

import playspec
from helpers import finish
from playspec.engine.execution import native_state

BUILDS = ["checked", "fast", "python"]


@pytest.mark.parametrize(
    "use",
    [
        lambda state: state.apply(0),
        lambda state: state.apply(0, seat=0),
        lambda state: state.legal_actions(),
        lambda state: state.is_over,
    ],
)
def test_a_state_that_no_game_started_is_a_usage_error(use):
    with pytest.raises(playspec.UsageError, match=r"Game\.start"):
        use(type(playspec.load("pig").start(1))())


@pytest.mark.parametrize("build", ["checked", "python"])
@pytest.mark.parametrize("is_plain", [True, False])
def test_the_history_keeps_the_number_and_not_the_array(build, is_plain):
    game = playspec.load("tic-tac-toe", build=build)
    state, twin, reused = game.start(1), game.start(1), np.array(0)
    for _ in range(3):
        reused[()] = action = twin.legal_actions()[0]
        state.apply(reused, *(() if is_plain else (state.player,)))
        twin.apply(action)
    assert state.log(0) == twin.log(0)


def test_a_number_that_is_no_move_leaks_no_references():
    state = playspec.load("pig").start(1)
    numbers = [-(10**6), 10**30]
    before = [sys.getrefcount(each) for each in numbers]
    for index in range(2):
        with pytest.raises(playspec.IllegalMove):
            state.apply(numbers[index])
    assert [sys.getrefcount(each) for each in numbers] == before


RINGING = """
    plugins: [bell]
    components:
      Table: {fields: {pot: int}}
    phases:
      main: {turns: players}
    actions:
      go:
        in: main
        do: |
          ring()
          pot = 1 // pot
"""
BELL = """
    import playspec

    @playspec.writes("pot")
    def ring(table: playspec.Table) -> None:
        print("ring")

    @playspec.hookimpl
    def playspec_effects():
        return [ring]
"""


@pytest.mark.parametrize("build", BUILDS)
def test_a_plugins_effect_runs_once_in_a_move_that_faults(make, write, capsys, build):
    state = make(RINGING, plugins=[write("bell.py", BELL)], build=build).start(5)
    before = state.view(0)
    with pytest.raises(playspec.Fault, match="seed is 5"):
        state.apply(state.legal_actions()[0])
    assert capsys.readouterr().out == "ring\n"
    assert state.view(0) == before


@pytest.mark.parametrize(
    "misplace",
    [
        lambda offset: None,
        lambda offset: offset + 1,
        lambda offset: offset + 8,  # another slot's
        lambda offset: offset + 2**40,
        lambda offset: -offset,
    ],
)
def test_the_python_methods_serve_where_a_slot_is_not_as_declared(monkeypatch, misplace):
    native, real = playspec.load("pig").start(3), native_state._declared_offset
    monkeypatch.setattr(native_state, "_declared_offset", lambda *slot: misplace(real(*slot)))
    plain = playspec.load("pig").start(3)
    assert inspect.isbuiltin(native.apply)
    assert type(plain) is type(plain.clone()) is playspec.State
    for state in (native, plain):
        finish(state)
    assert plain.is_over
    assert plain.log(0) == native.log(0)


def test_slots_are_found_in_any_class_and_other_attributes_are_not_taken_for_them():
    class Moved(playspec.State):
        __slots__ = ("_a", "_data")

    class Computed(playspec.State):
        __slots__ = ()
        _history = property()

    real = playspec.load("pig").start(3)
    assert native_state.state_class(real._runner, Computed) is Computed
    runner = playspec.load("pig").start(3)._runner
    moved = native_state.state_class(runner, Moved)()
    moved._data, moved._history, moved._runner = real._data.copy(), None, runner
    assert inspect.isbuiltin(moved.apply)
    for state in (real, moved):
        state.apply(state.legal_actions()[-1])
    assert (moved._data, moved._history) == (real._data, real._history)
