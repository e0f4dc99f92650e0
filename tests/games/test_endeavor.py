"""What no scenario can show, since it takes two games."""

import random

import playspec


def test_there_is_no_chance_after_set_up():
    """EN-4. A sample draws all dice afresh, so any later chance would set two samples apart."""
    state, picker = playspec.load("endeavor").start(seed=1), random.Random(1)
    one, other = state.sample(0, seed=1), state.sample(0, seed=2)
    while not one.is_over:
        action = picker.choice(one.legal_actions())
        one.apply(action)
        other.apply(action)
        assert one.view(0) == other.view(0)
