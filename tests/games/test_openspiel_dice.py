"""Liar's Dice agrees with OpenSpiel's, an independent implementation, with its rolls explicit."""

import random

import pytest

import playspec

pyspiel = pytest.importorskip("pyspiel")


def starts(dice, sides):
    ours = playspec.load("liars-dice", parameters={"dice": dice, "sides": sides})
    theirs = pyspiel.load_game("liars_dice", {"numdice": dice, "dice_sides": sides})
    return ours.start(explicit_chance=True), theirs.new_initial_state()


def children(ours, theirs):
    """Checks that the two states agree, and gives each action of ours with theirs."""
    assert (ours.is_over, ours.is_chance) == (theirs.is_terminal(), theirs.is_chance_node())
    if ours.is_over:
        assert ours.winners == [theirs.returns().index(1)]
        return []
    if ours.is_chance:
        assert ours.chance_outcomes() == theirs.chance_outcomes()
        return [(action, action) for action in ours.legal_actions()]
    assert ours.player == theirs.current_player()
    texts = {"-".join(ours.describe(a).split()[1:]) or "Liar": a for a in ours.legal_actions()}
    their_texts = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
    assert texts.keys() == their_texts.keys()
    return [(action, their_texts[text]) for text, action in texts.items()]


def after(ours, theirs, actions):
    (child := ours.clone()).apply(actions[0])
    return child, theirs.child(actions[1])


# Each rising run of the bids is a decision, for each cup that the mover may have.
@pytest.mark.parametrize(("dice", "sides", "sets"), [(1, 3, 2**6 * 3), (2, 2, 2**8 * 3)])
def test_a_small_game_has_openspiels_tree_and_information_sets(dice, sides, sets):
    pairs, pending = set(), [starts(dice, sides)]
    while pending:
        ours, theirs = pending.pop()
        pending += (after(ours, theirs, actions) for actions in children(ours, theirs))
        if ours.player is not None:
            pairs.add((ours.information_state(ours.player), theirs.information_state_string()))
    assert len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs}) == sets


@pytest.mark.parametrize("dice", [1, 5])
def test_random_games_agree(dice):
    rng, start, winners = random.Random(1), starts(dice, 6), set()
    for _ in range(150):
        ours, theirs = start
        while options := children(ours, theirs):
            # Low bids and early calls, or nearly every bid would be a lie.
            ours, theirs = after(ours, theirs, rng.choice(options[:6] + options[-1:]))
        winners.add(tuple(ours.winners))
    assert winners == {(0,), (1,)}
