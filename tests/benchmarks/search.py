"""The tree search beside OpenSpiel's MCTSBot: its speed, and its points with equal time."""

import statistics
import time

import pyspiel
from measuring import ratio

import playspec

SIMULATIONS = 10_000
MATCH_GAMES, THEIR_SIMULATIONS = 200, 500


def their_bot(game, simulations, seed, *, solves):
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, rollouts, 2.0, simulations, 1000, solves, seed, False)


def speed(name, simulations):
    seat = playspec.load(name, build="fast").start(seed=1).seat(0)
    peer = pyspiel.load_game(name.replace("-", "_"))

    def ours(searches):
        for seed in range(searches):
            playspec.bot(f"search:iterations={simulations}", seed=seed).choose(seat)
        return searches * simulations

    def theirs(searches):
        bots = (their_bot(peer, simulations, seed, solves=False) for seed in range(searches))
        return sum(bot.mcts_search(peer.new_initial_state()).explore_count for bot in bots)

    return ratio(ours, theirs)


def match():
    """Our share of the points, and of the CPU time. Their bot also solves endgames."""
    game, peer = playspec.load("connect-four", build="fast"), pyspiel.load_game("connect_four")
    start = peer.new_initial_state()
    opponent = their_bot(peer, THEIR_SIMULATIONS, 0, solves=True)
    spent = {"ours": [], "theirs": [timed(opponent.step, start)[1] for _ in range(20)]}
    points = 0.0
    for number in range(MATCH_GAMES):
        state, mirror, seat = game.start(seed=number), start.clone(), number % 2
        opponent = their_bot(peer, THEIR_SIMULATIONS, number, solves=True)
        while not state.is_over:
            if state.player == seat:
                # A little under their mean time for a move, to pay for setting the search up.
                seconds = 0.9 * statistics.fmean(spent["theirs"])
                bot = playspec.bot(f"search:seconds={seconds}", seed=len(spent["ours"]))
                action, used = timed(bot.choose, state.seat(seat))
                column = "abcdefg".index(state.describe(action)[-2])
            else:
                column, used = timed(opponent.step, mirror)
            spent["ours" if state.player == seat else "theirs"].append(used)
            state.apply(state.parse(f"drop {'abcdefg'[column]}6"))
            mirror.apply_action(column)
        points += (mirror.returns()[seat] + 1) / 2
    return points / MATCH_GAMES, statistics.fmean(spent["ours"]) / statistics.fmean(spent["theirs"])


def timed(choose, position):
    started = time.process_time()
    return choose(position), time.process_time() - started


def rows():
    for name, simulations, least in ("connect-four", SIMULATIONS, 4), ("breakthrough", 2000, 4):
        times, rate = speed(name, simulations)
        measured = f"{times:.1f}x OpenSpiel ({rate:,.0f} a second)"
        yield f"Search simulations, {name}", measured, f"{least}x", times >= least
    share, time_used = match()
    yield (
        f"Points from OpenSpiel's MCTSBot in {MATCH_GAMES} games of connect-four",
        f"{share:.0%}, with {time_used:.2f}x its time a move",
        "60%, with no more time",
        share >= 0.6 and time_used <= 1,
    )
