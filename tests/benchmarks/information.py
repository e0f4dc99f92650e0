"""The cost of an information state of Leduc poker, beside OpenSpiel's."""

import pyspiel
from measuring import ratio

import playspec


def decisions(state, children, is_decision):
    yield from [state] * is_decision(state)
    for child in children(state):
        yield from decisions(child, children, is_decision)


def children(state):
    for action in state.legal_actions():
        (child := state.clone()).apply(action)
        yield child


def reading(states, read):
    def work(passes):
        for _ in range(passes):
            for state in states:
                read(state, 0)
        return passes

    return work


def rows():
    game, peer = playspec.load("leduc-poker"), pyspiel.load_game("leduc_poker")
    ours = [*decisions(game.start(explicit_chance=True), children, lambda s: s.player is not None)]
    theirs = [
        *decisions(
            peer.new_initial_state(),
            lambda state: map(state.child, state.legal_actions()),
            pyspiel.State.is_player_node,
        )
    ]
    theirs_read = reading(theirs, pyspiel.State.information_state_string)
    speed, _ = ratio(reading(ours, playspec.State.information_state), theirs_read)
    what = "information_state at each decision of Leduc's tree, from the second pass on"
    yield what, f"{1 / speed:.1f}x OpenSpiel's time", "3x", 1 / speed <= 3

    def first_reading(passes):
        for seed in range(passes):
            state = game.start(seed)
            state.apply(state.legal_actions()[0])
            state.information_state(1)
        return 2 * passes  # the deal and the move

    speed, _ = ratio(first_reading, lambda passes: theirs_read(passes) * len(theirs))
    what = "The same for a position that is new"
    yield what, f"{1 / speed:.0f}x OpenSpiel's time", "3x", 1 / speed <= 3
