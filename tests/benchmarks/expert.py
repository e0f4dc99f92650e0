"""How well the expert plays after its usual training, and how fast a batch steps.

To run some of the groups in `GROUPS`, name them: `python tests/benchmarks/expert.py yazid dice`.
"""

import itertools
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
import pyspiel
from measuring import ratio
from rivals import FirstRelease, Leduc, OhHell
from sheets import first_release

import playspec
from playspec.adapters import batch
from playspec.lab.statistics.intervals import of_mean, of_share

PLAIN = Path(__file__).parent / "plain"
SECONDS, FEWEST_GAMES = 30, 36  # of play, for each row
EQUAL = 0.01  # seconds for a decision
PUBLISHED = {  # the least share of wins, or None for clear of a fair share
    "assyria": 0.8,
    "big-points": None,
    "carson-city": 0.8,
    "chunky-fighters": None,
    "dino-business": 0.8,
    "endeavor": 0.6,
}
GIFT = """
playspec: 1
mod: gift
extends: five-tribes
triggers:
  gift: {after: setup, do: move anun_nak to p1.djinns}
"""


class Ours:
    """A bot of this release, as a rival."""

    def __init__(self, written):
        self._written, self.seconds = written, 0

    def begin(self, state, seed):
        self._bot = playspec.bot(self._written, seed=seed)

    def hear(self, state, move):
        pass

    def choose(self, seat):
        started = time.process_time()
        move = seat.describe(self._bot.choose(seat))
        self.seconds += time.process_time() - started
        return move


def trained(name, players=None, **changes):
    game = playspec.load(name, players, build="fast", **changes)
    state = game.start(0)
    playspec.bot("expert:thought=1").choose(state.seat(state.player))
    return game


def played(game, seed, seats):
    state, everyone = game.start(seed), dict.fromkeys(seats)
    for each in everyone:
        each.begin(state, seed)
    while not state.is_over:
        move = seats[state.player].choose(state.seat(state.player))
        state.apply(state.parse(move))
        for each in everyone:
            each.hear(state, move)
    return state


def for_a_while(play, rounds=1, seconds=SECONDS):
    """The results of `play(number)`, in whole rounds."""
    results, end = [], time.perf_counter() + seconds
    while len(results) < FEWEST_GAMES or len(results) % rounds or time.perf_counter() < end:
        results.append(play(len(results)))
    return results


def match(game, written, rival):
    """One expert in each seat of each deal in turn: its wins, its leads, and its share of time."""
    expert, players = Ours(written), game.players

    def play(number):
        deal, seat = divmod(number, players)
        state = played(game, deal, [expert if n == seat else rival for n in range(players)])
        others = (sum(state.scores) - state.scores[seat]) / (players - 1)
        return (seat in state.winners) / max(len(state.winners), 1), state.scores[seat] - others

    wins, leads = zip(*for_a_while(play, players), strict=True)
    return wins, leads, expert.seconds, rival.seconds / (players - 1)


def rate(wins):
    low, high = of_share(sum(wins), len(wins))
    return f"{fmean(wins):.0%} ({100 * low:.0f} to {100 * high:.0f}) of {len(wins)} games", low


def mean(values, places=1):
    low, high = of_mean(fmean(values), stdev(values) / len(values) ** 0.5, len(values))
    return f"{fmean(values):.{places}f} ± {(high - low) / 2:.{places}f}", low, high


def tribes(old):
    game = trained("five-tribes", 2)
    with closing(FirstRelease(old, "five-tribes", 2, "search")) as search:
        played(game, 0, [search, search])
    wins, _, seconds, _ = match(game, "expert:thought=50", Ours("tribes_bot"))
    share = seconds / len(wins) / (search.seconds / 2)
    measured = f"{rate(wins)[0]}, in {share:.2f}x the time of the first release's search"
    is_met = fmean(wins) >= 0.75 and share <= 0.25
    yield "Five Tribes against tribes_bot", measured, "75%, in 0.25x", is_met


def published(old, names=PUBLISHED):
    for name in names:
        game, least = trained(name), PUBLISHED[name]
        with closing(FirstRelease(old, name, game.players, f"search:seconds={EQUAL}")) as search:
            wins, _, ours, theirs = match(game, f"expert:seconds={EQUAL}", search)
        text, low = rate(wins)
        is_met = fmean(wins) >= least if least else low > 1 / game.players
        target = f"{least:.0%}" if least else "Clear of a fair share"
        measured = f"{text}, in {ours / theirs:.2f}x its time"
        yield f"{name} against the first release's search", measured, target, is_met


def among_themselves(name, players):
    game = trained(name, players)
    seats = [Ours("expert")] * players
    return for_a_while(lambda seed: played(game, seed, seats))


def yazid(_):
    ends = among_themselves("five-tribes-solo", 1)
    wins, scores = [bool(each.winners) for each in ends], [each.scores[0] for each in ends]
    is_met = fmean(wins) >= 0.9 and fmean(scores) > 190
    yield "Against Yazid", f"{rate(wins)[0]}; mean {mean(scores)[0]}", "90%; 190", is_met


def scores(_):
    for name, least in ("carson-city", 40), ("endeavor", 45):
        means = [fmean(each.scores) for each in among_themselves(name, 4)]
        yield f"Mean score among four, {name}", mean(means)[0], least, fmean(means) >= least


def dice(_):
    points = [each.scores[0] for each in among_themselves(PLAIN / "five-dice.yaml", 1)]
    yield "Five-dice solitaire", mean(points)[0], 210, fmean(points) >= 210


def secrets(_):
    for name, rival in (PLAIN / "oh-hell.yaml", OhHell(300, 8)), ("leduc-poker", Leduc(1000, 8)):
        game = trained(name)
        for seed in range(10):
            played(game, seed, [rival] * game.players)
        seconds, rival.seconds = 0.8 * rival.seconds / rival.choices, 0
        _, leads, ours, theirs = match(game, f"expert:seconds={seconds}", rival)
        text, low, _ = mean(leads, 2)
        measured = f"A lead of {text} points, in {ours / theirs:.2f}x its time"
        yield f"{game.name} against OpenSpiel's IS-MCTS", measured, "Ahead", low > 0


def power(_):
    """The holder's score, less the djinn's printed points, against the same deals without it."""
    plain = trained("five-tribes", 2)
    with tempfile.TemporaryDirectory() as folder:
        (mod := Path(folder, "gift.yaml")).write_text(GIFT)
        given = trained("five-tribes", 2, mods=[mod], parameters={"anun_nak.points": 0})
    seats = [Ours("expert:thought=3")] * 2
    gains = for_a_while(
        lambda seed: played(given, seed, seats).scores[0] - played(plain, seed, seats).scores[0],
        seconds=5 * SECONDS,  # two scores differ by some 30 points through luck alone
    )
    measured = f"{mean(gains)[0]} points"
    yield "A free Anun-Nak, worth no points", measured, "No loss", fmean(gains) >= 0


def batches(_):
    games, dice = batch(playspec.load("connect-four"), 256, seed=1), np.random.default_rng(1)
    peer = pyspiel.load_game("connect_four")

    def ours(steps):
        for _ in range(steps):
            games.step((games.masks * dice.random(games.masks.shape, np.float32)).argmax(1))
        return steps * len(games.players)

    def theirs(steps):
        state, picks = peer.new_initial_state(), itertools.cycle(dice.random(997).tolist())
        for pick in itertools.islice(picks, steps):
            np.asarray(state.observation_tensor(), np.float32)
            actions = state.legal_actions()
            state.apply_action(actions[int(pick * len(actions))])
            state = peer.new_initial_state() if state.is_terminal() else state
        return steps

    times, speed = ratio(ours, theirs)
    measured = f"{times:.1f}x OpenSpiel ({speed:,.0f} steps a second)"
    yield "A batch of 256 games of connect four, with observations", measured, "10x", times >= 10


GROUPS = tribes, published, yazid, scores, dice, secrets, power, batches


def rows(names=()):
    with tempfile.TemporaryDirectory() as folder:
        old = first_release(Path(folder))
        yield from published(old, [each for each in names if each in PUBLISHED])
        for group in GROUPS:
            if not names or group.__name__ in names:
                yield from group(old)


if __name__ == "__main__":
    for row in rows(sys.argv[1:]):
        print(*row, sep=" | ", flush=True)
