import _thread
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import log, sqrt

import pytest

import playspec
from helpers import play
from playspec.adapters import pettingzoo_env
from playspec.engine.search import tree_search as searching
from playspec.engine.search.lookahead import Imagination
from playspec.runtime import machine, tree

load = cache(playspec.load)
SQUARES = [column + row for row in "123" for column in "abc"]
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def choices(state, written="search", seat=None, seeds=8):
    side = state.seat(state.player if seat is None else seat)
    return {state.describe(playspec.bot(written, seed=seed).choose(side)) for seed in range(seeds)}


def searched(state, simulations, seed=1):
    seat = state.seat(state.player)
    with Imagination().looking_ahead(seat, seed, effort=3000, worlds=100, is_long=True) as ahead:
        search = searching.Search(ahead, seed)
        search.run(simulations)
    return search


@cache
def minimax(mine, theirs):
    """The result of tic-tac-toe for whoever is to move."""
    if any(theirs >= set(map(int, line)) for line in LINES):
        return -1
    free = set(range(9)) - mine - theirs
    return max((-minimax(theirs, mine | {square}) for square in free), default=0)


def test_it_plays_tic_tac_toe_as_well_as_minimax():
    dice = random.Random(1)
    for seed in range(25):
        state, mine, theirs = load("tic-tac-toe").start(seed), frozenset(), frozenset()
        while not state.is_over:
            chosen = playspec.bot("search:iterations=4000", seed=seed).choose(
                state.seat(state.player)
            )
            square = SQUARES.index(state.describe(chosen)[-2:])
            assert -minimax(theirs, mine | {square}) == minimax(mine, theirs)
            action = dice.choice(state.legal_actions())
            mine, theirs = theirs, mine | {SQUARES.index(state.describe(action)[-2:])}
            state.apply(action)


@pytest.mark.parametrize("name", ["tic-tac-toe", "kuhn-poker"])
def test_as_python_it_grows_the_same_tree(name):
    native, python = (searched(load(name, build=b).start(3), 150) for b in ("fast", "python"))
    assert python._native is None and native._native is not None
    assert native.results() == python.results()
    assert sum(visits for visits, _ in native.results().values()) == 150


@pytest.mark.parametrize("visits", [1, 7, 1023, 1024, 50_000])
def test_the_upper_bound_is_that_of_ucb1(visits):
    m = tree.Tree(bytearray(8 * (tree.FIRST_NODE + 2 * tree.NODE_WORDS)), bytearray(8), None, None)
    m.most_nodes = 1
    node = tree.add_child(m, 0, 5)
    m.visits[node], m.total[node] = visits - 1, (visits - 1) * machine.BEST // 4
    m.availability[node] = 3 * visits
    tree.record_visit(m, node, machine.BEST // 4)
    exact = 0.25 + 0.6 * sqrt(log(3 * visits) / visits)
    assert tree.upper_bound(m, node) / machine.BEST == pytest.approx(exact, abs=0.002)


def test_where_it_returns_to_python_changes_nothing(monkeypatch):
    state = load("pig").start(1)
    whole = searched(state, 3000).results()
    monkeypatch.setattr(searching, "SLICE_SECONDS", 0)
    monkeypatch.setattr(searching, "_FIRST_ROOM", 40)
    assert searched(state, 3000).results() == whole


def test_a_full_tree_stops_growing_and_goes_on_searching(monkeypatch):
    monkeypatch.setattr(searching, "MOST_NODES", 100)
    monkeypatch.setattr(searching, "_FIRST_ROOM", 40)
    search = searched(load("tic-tac-toe").start(1), 5000)
    assert (search.tree.nodes, search.tree.simulations) == (100, 5000)
    assert len(search._memory) < 8 * (tree.FIRST_NODE + 200 * tree.NODE_WORDS)


def test_threads_choose_as_one_does():
    def results(seed):
        return searched(load("pig").start(seed), 2000, seed).results()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(results, range(8))) == [results(seed) for seed in range(8)]


def test_ctrl_c_gets_in():
    seat, bot = load("pig").start(1).seat(0), playspec.bot("search:iterations=1000000000", seed=1)
    playspec.bot("search:iterations=1", seed=1).choose(seat)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
        bot.choose(seat)
    assert choices(load("pig").start(1), "search:seconds=0.001") <= {"roll", "stop"}


def test_nobody_answers_a_secret_pick(make):
    # Hiding wins half the time; but never, against someone who could see the hiding place.
    state = make("""
        components:
          Player: {fields: {side: int}}
        phases:
          main: {steps: [picking, result]}
          picking: {together: players}
          result: |
            if p1.side == 0: win p1 if roll(4) == 1 else p2
            else: win p2 if p1.side == p2.side else p1
        actions:
          fight: {in: picking, if: me == p1}
          go: {in: picking, args: {side: 1..2}, do: me.side = side}
    """).start(1)
    assert choices(state, "search:iterations=3000", seeds=20) == {"go 1", "go 2"}
    assert choices(state, seat=1, seeds=20) == {"go 1", "go 2"}


def test_alone_it_seeks_the_best_expected_score(make):
    spec = """
        components:
          Player: {fields: {points: int}}
        phases:
          main: {turns: players}
        actions:
          sure: {in: main, do: me.points = 1004}
          gamble: {in: main, do: me.points = 1000 + roll(12)}
          long_shot: {in: main, do: me.points = 1000 + 15 * (roll(6) // 6)}
        scoring: {lines: {points: me.points}}
    """
    game = make(spec, seats=1)
    assert set().union(*(choices(game.start(seed), seeds=2) for seed in range(10))) == {"gamble"}


def test_each_of_three_players_seeks_their_own_win(make):
    # If p2 is asked, they take the win rather than do p1 a favour.
    spec = """
        phases:
          main: {turns: p1}
          asked: {turns: p2}
        actions:
          ask: {in: main, do: run asked}
          chance: {in: main, do: win p1 if roll(2) == 1 else p3}
          favour: {in: asked, args: {way: 1..5}, do: win p1}
          take: {in: asked, do: win p2}
    """
    assert choices(make(spec, seats=3).start(1)) == {"chance"}


def test_partners_would_rather_win_together_than_not_at_all(make):
    state = make("""
        phases:
          main: {turns: p1}
        actions:
          leave: {in: main, do: end game}
          finish: {in: main, do: win players}
          fail: {in: main, do: lose players}
    """).start(1)
    assert choices(state) == choices(state, "greedy") == {"finish"}


def test_in_a_race_any_actor_may_search(make):
    state = make("""
        phases:
          main: {race: players}
        actions:
          grab: {in: main, args: {which: 1..4}, do: win me if which == 3 else me + 1}
    """).start(1)
    for written in "search", "greedy":
        assert choices(state, written, seat=0) == choices(state, written, seat=1) == {"grab 3"}


ENDLESS = """
    components:
      Player: {fields: {points: int}}
    phases:
      main: {turns: players, until: "false"}
    actions:
      take: {in: main, args: {points: 0..3}, do: me.points += points}
"""


def test_an_estimate_cuts_rollouts_short(make):
    state = make(ENDLESS + "    scoring: {estimate: me.points}").start(1)
    assert choices(state, "search:iterations=5000") == choices(state, "greedy") == {"take 3"}
    state = make(ENDLESS + "    scoring: {lines: {points: -me.points}}").start(1)
    assert choices(state, "search:rollout=0") == {"take 0"}
    search = searched(state, 1000)  # with no limit, the first rollout never ends
    assert (search.faults.count, "The game has passed" in search.faults.first) == (1, True)


def test_it_blocks_a_line_in_connect_four():
    moves = ["p1 drop a6", "p2 drop g6", "p1 drop a6", "p2 drop f6", "p1 drop a6"]
    assert choices(play(load("connect-four").start(1), *moves)) == {"drop a6"}


def test_it_plans_for_each_outcome_of_a_roll(make):
    # Matching the roll always wins, but averaged over the rolls it seems to win one time in four.
    state = make("""
        components:
          Table: {fields: {die: int}}
        phases:
          main: {turns: p1}
          matching: {}
        actions:
          settle: {in: main, do: win p1 if roll(2) == 1 else p2}
          gamble:
            in: main
            do: |
              die = roll(4)
              run matching
          call: {in: matching, args: {number: 1..4}, do: win p1 if number == die else p2}
    """).start(1)
    assert choices(state) == {"gamble"}


def test_it_keeps_its_tree():
    state, bot = load("tic-tac-toe").start(1), playspec.bot("search:iterations=3000", seed=1)
    state.apply(bot.choose(state.seat(0)))
    state.apply(state.legal_actions()[0])
    bot.choose(state.seat(0))
    assert sum(visits for visits, _ in bot._searcher._trees[0].results().values()) > 3008


def test_it_can_seek_the_expected_score_or_the_win(make):
    state = make("""
        components:
          Player: {fields: {points: int}}
        phases:
          main: {turns: p1}
        actions:
          sure: {in: main, do: me.points = 2}
          long_shot: {in: main, do: me.points = 21 * (roll(3) // 3) - 1}
        scoring: {lines: {points: me.points}}
    """).start(1)
    assert choices(state, "search:aim=score") == {"long_shot"}
    assert choices(state, "search:aim=win") == {"sure"}


@pytest.mark.parametrize("build", ["fast", "python"])
def test_an_evaluator_values_the_leaves_in_batches(build):
    game, sizes = load("tic-tac-toe", build=build), []
    corner = pettingzoo_env(game).columns.index("c3.mark=p1")

    def evaluator(observations, seats):
        sizes.append(len(observations))
        assert (observations[range(len(seats)), seats] == 1).all()  # each is its mover's
        return [[own, -own] for own in observations[:, corner]]

    bot = playspec.bot("search:iterations=64,batch=8", seed=1, evaluator=evaluator)
    state = game.start(1)
    assert state.describe(bot.choose(state.seat(0))) == "mark c3"
    assert sizes == [8] * 8
    with pytest.raises(playspec.UsageError, match=r"shape \(32, 2\)"):
        playspec.bot("search", evaluator=lambda *_: [0.5]).choose(state.seat(0))
