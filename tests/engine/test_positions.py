"""States that are pickled, keyed and given."""

import multiprocessing
import pickle
from itertools import permutations

import pytest

import playspec
from helpers import fields, finish, legal, play


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def test_a_state_goes_to_another_process_and_back_with_its_plugin(make, write):
    plugin = """
        import playspec
        def twice(number: int) -> int: return 2 * number
        @playspec.hookimpl
        def playspec_functions(): return [twice]
    """
    spec = """
        plugins: [doubling]
        components: {Player: {fields: {points: int}}}
        phases: {main: {turns: players, repeat: 1500}}
        actions: {go: {in: main, do: me.points += twice(roll(6))}}
        scoring: {lines: {total: me.points}}
    """
    state = make(spec, plugins=[path := write("doubling.py", plugin)]).start(1)
    for _ in range(2900):
        state.apply(0)
    path.unlink()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        ended = pool.apply(finish, [state])
    assert ended.is_over and ended.scores == finish(state).scores
    assert ended._origin.game is state._origin.game


def test_samples_and_explicit_states_keep_their_past():
    game = playspec.load("kuhn-poker")
    explicit = game.start(explicit_chance=True)
    explicit.apply(explicit.legal_actions()[0])
    assert again(explicit).chance_outcomes() == explicit.chance_outcomes() != []
    while explicit.is_chance:
        explicit.apply(explicit.legal_actions()[-1])
    given = play(game.start(1, given={"p1.stake": 2}), "p1 check")
    for state in play(explicit, "p1 bet"), play(game.start(1), "p1 bet").sample(1, 5), given:
        twin = again(state)
        assert (twin.log(1), twin.key(), legal(twin)) == (state.log(1), state.key(), legal(state))


def test_tic_tac_toe_has_5478_keys():
    level, keys = [playspec.load("tic-tac-toe").start(1)], set()
    while level:
        keys |= {state.key() for state in level}
        children = {}
        for state, action in ((s, a) for s in level for a in s.legal_actions()):
            (child := state.clone()).apply(action)
            children[child.key()] = child
        level = [*children.values()]
    assert len(keys) == 5478


def test_a_key_knows_what_no_view_does_and_not_the_dice_or_which_copy(make):
    game = make("""
        components:
          Card: {items: {fish: 2, gold: 1}}
          Table: {fields: {deck: {type: pile of Card, visible: nobody}, used: bool}}
        phases:
          main: {steps: [deal, rounds]}
          deal: |
            move Card to deck
            shuffle deck
          rounds: {repeat: 3}
        actions:
          wait: {in: rounds}
          once: {in: rounds, limit: 1 per main}
    """)
    keys = {}
    for seed in range(40):
        state = game.start(seed)
        keys.setdefault(tuple(fields(state)["deck"]), set()).add(state.key())
    assert [len(each) for each in keys.values()] == [1, 1, 1] and len(
        set.union(*keys.values())
    ) == 3
    ways = [(), ("p1 wait",), ("p1 once",), *permutations(["p1 wait", "p1 once"])]
    found = [play(game.start(1), *moves).key() for moves in ways]
    assert len(set(found)) == 4 and found[3] == found[4]


def test_a_position_can_be_given():
    game = playspec.load("tic-tac-toe")
    state = game.start(given={"a1.mark": "p1", "Cell.mark": {"a1": "p1", "a2": "p1", "b1": None}})
    assert "mark a1" not in legal(state)
    assert play(state, "p1 mark a3").winners == [0]
    assert state.log(None) == ["p1 mark a3"]
    poker = playspec.load("kuhn-poker").start(1, given={"p1.card": "K", "p2.card": "J", "deck": []})
    assert play(poker, "p1 bet", "p2 call").scores == [2, -2]  # though an invariant is broken
    with pytest.raises(playspec.UsageError, match=r"given\['a1.mrak'\].*Did you mean 'a1.mark'"):
        game.start(given={"a1.mrak": "p1"})
    with pytest.raises(playspec.UsageError, match="Player has no 'p7'"):
        game.start(given={"a1.mark": "p7"})
