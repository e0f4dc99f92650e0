"""Random playouts of specs that were written from the manual and never tuned, beside OpenSpiel.

`python tests/benchmarks/plain.py go hex` measures only those. An argument such as `go=PATH` sets
any other spec beside OpenSpiel's game of that name.
"""

import random
import statistics
import sys
from pathlib import Path

import pyspiel
from measuring import ratio
from playouts import games_of

import playspec

PLAIN = Path(__file__).parent / "plain"
PEERS = {
    "go": "go(board_size=9)",
    "hex": "hex",
    "othello": "othello",
    "chess": "chess",
    "checkers": "checkers",
    "mancala": "mancala",
    "backgammon": "backgammon",
    "leduc-poker": "leduc_poker",
    "liars-dice": "liars_dice",
    "oh-hell": "oh_hell",
}
OURS = ("go", "hex", "othello", "chess")
_DEALS = 34


def native_playouts(name):
    """From several deals, which are not timed, since a search from a chance node crashes."""
    game, chance, roots = pyspiel.load_game(name), random.Random(1), []
    for _ in range(_DEALS if game.new_initial_state().is_chance_node() else 1):
        roots.append(root := game.new_initial_state())
        while root.is_chance_node():
            root.apply_action(chance.choices(*zip(*root.chance_outcomes(), strict=True))[0])

    def work(games):
        each = -(-games // len(roots))
        evaluator = pyspiel.RandomRolloutEvaluator(each, 1)
        bot = pyspiel.MCTSBot(game, evaluator, 2.0, 1, 1000, False, 1, False)
        for root in roots:
            bot.mcts_search(root)
        return each * len(roots)

    return work


def measure(game, peer):
    times, speed = ratio(games_of(game), native_playouts(peer))
    moves = game.playouts(100, seed=1).moves / 100
    return times, f"{times:.2f}x OpenSpiel; {speed:,.0f} games/s, {moves:.0f} moves each"


def plain_game(name):
    """Chess and Leduc are the shipped specs."""
    path = PLAIN / f"{name}.yaml"
    return playspec.load(path if path.exists() else name)


def rows():
    found = []
    for name, peer in PEERS.items():
        times, measured = measure(plain_game(name), peer)
        found.append(times)
        yield f"plain {name}", measured, "1x", times >= 1
    mean = statistics.geometric_mean(found)
    yield "geometric mean of those ten", f"{mean:.1f}x OpenSpiel", "5x", mean >= 5
    for name in OURS:
        times, measured = measure(playspec.load(name), PEERS[name])
        yield f"our own {name}", measured, "3x", times >= 3
    times, measured = measure(playspec.load("go", parameters={"size": 19}), "go")
    yield "our own go, 19 by 19", measured, "1x", times >= 1


if __name__ == "__main__":
    for argument in sys.argv[1:] or PEERS:
        name, _, path = argument.partition("=")
        game = playspec.load(path) if path else plain_game(name)
        print(f"{argument}: {measure(game, PEERS[name])[1]}", flush=True)
