"""Plays `search` against `random` in each competitive turn-based game.

Each is played with its fewest and its most players. It passes when the 99% interval of the
search's outright wins lies above a fair share.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from scipy.stats import binomtest

import playspec
from playspec.engine.blueprint import Blueprint

SPECS = Path(__file__).parents[2] / "specs"
BOT = "search:iterations=100"
GAMES_BY_LENGTH = {100: 40, 5: 500, 0: 5000}  # the fewer the moves, the more is down to luck
AT_LEAST_NINE_IN_TEN = ("five-tribes", "carson-city", "assyria")  # for two players


def wins(game, written, number):
    """Whether the bot alone wins this game. Its seat goes round with the number."""
    state, seat = game.start(seed=number), number % game.players
    ours, others = playspec.bot(written, seed=number), playspec.bot("random", seed=number)
    while not state.is_over:
        state.apply((ours if state.player == seat else others).choose(state.seat(state.player)))
    return state.winners == [seat]


def lowest_share(won, games):
    return binomtest(won, games).proportion_ci(0.99).low


def cases(names):
    for name in names:
        model = Blueprint.find(name).model
        if not model.is_timed:
            counts = {model.seat_range[0], model.seat_range[-1]} - {1}
            yield from ((name, players) for players in sorted(counts))


def main(names):
    failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for name, players in cases(names):
            game = playspec.load(name, players, build="fast")
            length = game.playouts(20, seed=1).moves / 20
            games = next(games for moves, games in GAMES_BY_LENGTH.items() if length > moves)
            won = sum(pool.map(partial(wins, game, BOT), range(games)))
            least = 0.9 if players == 2 and name in AT_LEAST_NINE_IN_TEN else 0
            low = lowest_share(won, games)
            is_met = low > 1 / players and won >= least * games
            failed += not is_met
            result = f"won {won} of {games}, at least {low:.0%}{'' if is_met else ' FAILED'}"
            print(f"{name}, {players} players: {result}", flush=True)
    print(f"{failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or sorted(path.parent.name for path in SPECS.glob("*/game.yaml"))))
