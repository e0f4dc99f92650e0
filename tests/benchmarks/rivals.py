"""The expert's rivals that keep a game of their own: the first release's search, and OpenSpiel's.

Each has `begin(state, seed)`, `hear(state, move)` for every move once it is made, and
`choose(seat)`. `seconds` is the CPU time of its choices so far.
"""

import json
import subprocess
import sys
import time

import playspec


class FirstRelease:
    """In a process that imports that release. A seed deals the same game there."""

    def __init__(self, environment, name, players, bot):
        command = [sys.executable, __file__, name, str(players), bot]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, env=environment, text=True, **pipes)
        self.seconds = 0

    def _ask(self, *request):
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def begin(self, state, seed):
        self._ask("begin", seed)

    def hear(self, state, move):
        self._ask("hear", move)

    def choose(self, seat):
        move, seconds = self._ask("choose", seat.index)
        self.seconds += seconds
        return move

    def close(self):
        self._process.communicate()


def serve(name, players, written):
    game = playspec.load(name, int(players), build="fast")
    state = game.start(0)
    playspec.bot("search:iterations=2").choose(state.seat(state.player))  # which links it
    for request, argument in map(json.loads, sys.stdin):
        answer = None
        if request == "begin":
            state, bot = game.start(argument), playspec.bot(written, seed=argument)
        elif request == "hear":
            state.apply(state.parse(argument))
        else:
            started = time.process_time()
            move = state.describe(bot.choose(state.seat(argument)))
            answer = move, time.process_time() - started
        print(json.dumps(answer), flush=True)


class _Spiel:
    """OpenSpiel's native ISMCTSBot, on a mirror of our deal."""

    def __init__(self, simulations, exploration):
        import pyspiel

        self._pyspiel, self._game = pyspiel, pyspiel.load_game(self.NAME)
        self._settings, self.seconds, self.choices = (exploration, simulations), 0, 0

    def begin(self, state, seed):
        spiel, self._mirror = self._pyspiel, self._game.new_initial_state()
        rollouts, policy = spiel.RandomRolloutEvaluator(1, seed), spiel.ISMCTSFinalPolicyType
        rest = -1, policy.MAX_VISIT_COUNT, False, False
        self._bot = spiel.ISMCTSBot(seed, rollouts, *self._settings, *rest)
        seen = [state.view(seat)["fields"] for seat in range(self._game.num_players())]
        for outcome in self._deal(seen):
            self._mirror.apply_action(outcome)

    def hear(self, state, move):
        (action,) = (each for each in self._mirror.legal_actions() if self._text(each) == move)
        self._mirror.apply_action(action)
        if state.is_over:
            assert self._mirror.returns() == state.scores

    def choose(self, seat):
        started = time.process_time()
        action = self._bot.step(self._mirror)
        self.seconds += time.process_time() - started
        self.choices += len(self._mirror.legal_actions()) > 1
        return self._text(action)


class Leduc(_Spiel):
    NAME, CARDS = "leduc_poker", ("JS", "JH", "QS", "QH", "KS", "KH")

    def _deal(self, seen):
        return [self.CARDS.index(each[f"p{seat}.card"]) for seat, each in enumerate(seen, 1)]

    def _text(self, action):
        return self._mirror.action_to_string(action).lower()

    def hear(self, state, move):
        super().hear(state, move)
        if self._mirror.is_chance_node():
            self._mirror.apply_action(self.CARDS.index(state.view(0)["fields"]["shared"]))


class OhHell(_Spiel):
    NAME, CARDS = "oh_hell", tuple(f"{suit}{rank}" for rank in range(2, 15) for suit in "CDSH")

    def _deal(self, seen):
        hands = [each[f"p{seat}.hand"] for seat, each in enumerate(seen, 1)]
        size, dealer, trump = (seen[0][each] for each in ("size", "dealer", "trump"))
        dealer = int(dealer[1:]) - 1
        cards = [card for each in zip(*hands, strict=True) for card in each]
        return [size, dealer, *map(self.CARDS.index, [*cards, trump])]

    def _text(self, action):
        return f"play {self.CARDS[action]}" if action < 52 else f"bid {action - 52}"


if __name__ == "__main__":
    serve(*sys.argv[1:])
