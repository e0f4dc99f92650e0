"""OpenSpiel's own games and algorithms are the independent source here."""

import numpy as np
import pytest

import playspec
from playspec.adapters import openspiel_game

pyspiel = pytest.importorskip("pyspiel")

from open_spiel.python import policy  # noqa: E402
from open_spiel.python.algorithms import cfr, exploitability, ismcts, mcts  # noqa: E402

LEDUC_MOVES = {"fold": 0, "call": 1, "raise": 2}


def ours(name, **options):
    return openspiel_game(playspec.load(name), **options)


def test_leduc_has_openspiels_tree_and_information_sets():
    pairs, endings = set(), []

    def visit(state, theirs):
        assert (state.is_over, state.is_chance) == (theirs.is_terminal(), theirs.is_chance_node())
        if state.is_over:
            assert state.scores == theirs.returns()
            return endings.append(state.scores)
        actions = {action: action for action in state.legal_actions()}
        if state.is_chance:
            assert state.chance_outcomes() == theirs.chance_outcomes()
        else:
            assert state.player == theirs.current_player()
            pairs.add((state.information_state(state.player), theirs.information_state_string()))
            actions = {action: LEDUC_MOVES[state.describe(action)] for action in actions}
        assert sorted(actions.values()) == theirs.legal_actions()
        for action, their_action in actions.items():
            (child := state.clone()).apply(action)
            visit(child, theirs.child(their_action))

    start = playspec.load("leduc-poker").start(explicit_chance=True)
    visit(start, pyspiel.load_game("leduc_poker").new_initial_state())
    assert len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs}) == 936
    assert len(endings) == 5520


@pytest.mark.parametrize(
    ("name", "sets"), [("kuhn-poker", 12), pytest.param("leduc-poker", 936, marks=pytest.mark.soak)]
)
def test_random_play_is_as_exploitable_as_in_openspiel(name, sets):
    game, theirs = ours(name), pyspiel.load_game(name.replace("-", "_"))
    uniform = policy.TabularPolicy(game)
    wanted = exploitability.exploitability(theirs, policy.UniformRandomPolicy(theirs))
    assert len(uniform.states) == sets
    assert exploitability.exploitability(game, uniform) == pytest.approx(wanted)


def test_cfr_takes_the_same_course_on_kuhn():
    def course(game):
        solver = cfr.CFRSolver(game)
        for _ in range(30):
            solver.evaluate_and_update_policy()
        return exploitability.exploitability(game, solver.average_policy())

    assert course(ours("kuhn-poker")) == pytest.approx(course(pyspiel.load_game("kuhn_poker")))


def test_the_native_cfr_solves_kuhn():
    solver = pyspiel.CFRPlusSolver(game := ours("kuhn-poker"))
    for _ in range(60):
        solver.evaluate_and_update_policy()
    assert pyspiel.exploitability(game, solver.average_policy()) < 0.005


def test_is_mcts_calls_with_the_king_and_folds_the_jack():
    game, dice = ours("kuhn-poker"), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(random_state=dice)
    bot = ismcts.ISMCTSBot(game, evaluator, 2.0, 60, random_state=dice)
    for card, answer in ("K", "call"), ("J", "fold"):
        state = game.new_initial_state()
        for text in "shuffle Q", f"shuffle {card}", "bet":
            state.apply_action(state.game_state.parse(text))
        best, _ = max(bot.get_policy(state), key=lambda pair: pair[1])
        assert state.action_to_string(best) == answer


@pytest.mark.parametrize("name", ["tic-tac-toe", "leduc-poker"])
def test_it_passes_openspiels_own_checks(name):
    pyspiel.random_sim_test(ours(name), num_sims=3, serialize=False, verbose=False)


def test_a_sum_that_proves_not_to_be_constant_is_an_error(make):
    rare = "phases: {main: 'if roll(100000) == 1: x = 1'}\nscoring: {lines: {x_: x}}\n"
    game = make(rare + "components: {Table: {fields: {x: int}}}")
    with pytest.raises(playspec.PlayspecError, match="general_sum=True"):
        openspiel_game(game).new_initial_state().child(0).returns()
    assert openspiel_game(game, general_sum=True).new_initial_state().child(0).returns() == [1, 1]


def test_a_game_against_the_clock_is_refused():
    with pytest.raises(playspec.UsageError, match="against a clock"):
        ours("seven-ate-nine")


def test_a_public_observer_cannot_tell_two_deals_apart():
    game, private = ours("kuhn-poker"), pyspiel.PrivateInfoType

    def sights(private_info, **others):
        wanted = {"public_info": True, "perfect_recall": False, **others}
        kind = pyspiel.IIGObservationType(private_info=private_info, **wanted)
        observer, seen = game.make_py_observer(kind), set()
        for pick in (0, -1):
            state = game.new_initial_state()
            while state.is_chance_node():
                state.apply_action(state.legal_actions()[pick])
            seen.add(observer.string_from(state, 0))
        return len(seen)

    assert (sights(private.NONE), sights(private.SINGLE_PLAYER)) == (1, 2)
    for kind, others in [
        (private.ALL_PLAYERS, {}),
        (private.NONE, {"perfect_recall": True}),
        (private.SINGLE_PLAYER, {"public_info": False}),
    ]:
        with pytest.raises(playspec.UsageError):
            sights(kind, **others)
