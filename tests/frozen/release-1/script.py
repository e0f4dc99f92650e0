"""A user's program. What it asserts follows from the games' rules."""

from pathlib import Path

import playspec
from playspec import adapters, lab

HERE = Path(__file__).parent

game = playspec.load("tic-tac-toe", 2, [], {}, build="fast")
state = game.start(seed=7)
for text in ("mark a1", "mark a2", "mark b1", "mark b2"):
    state.apply(state.parse(text))
assert (game.name, game.players, game.mods, state.player) == ("tic-tac-toe", 2, [], 0)
assert state.view(1)["fields"]["b2.mark"] == "p2" and state.log(None)[0] == "p1 mark a1"
ahead = state.clone()
ahead.apply(playspec.bot("search:iterations=500", seed=1).choose(ahead.seat(0)))
assert (ahead.is_over, ahead.winners, ahead.scores, state.is_over) == (True, [0], [1, 0], False)
try:
    state.apply(state.legal_actions()[0], seat=1)
    raise AssertionError("It was not that seat's turn.")
except playspec.IllegalMove as refusal:
    assert refusal.code == "out-of-turn"

result = game.playouts(20_000, seed=1)
assert result.games == 20_000 and abs(result.wins[0] / 20_000 - 737 / 1260) < 0.02

state = playspec.load("pig", mods=[HERE / "bonus.yaml"]).start(seed=1)
state.apply(state.parse("stop"))
assert state.scores == [1, 0]

state = playspec.load("kuhn-poker").start(seed=3)
seat = state.seat(0)
assert seat.sample(1).view(0) == state.sample(0, seed=2).view(0) == seat.view()
assert [seat.describe(each) for each in seat.legal_actions()] == ["check", "bet"]

state = playspec.load("seven-ate-nine", players=2).start(seed=1, reflexes=["quick", "slow"])
mover = state.actors[-1]
prompt = state.view(mover)["prompt"]
state.apply(state.legal_actions(seat=mover)[0], seat=mover, at=830, prompt=prompt)
assert state.time == 830

orchard = playspec.load("orchard", mods=["windfall"], plugins=[HERE / "gardener.py"])
fields = orchard.start(seed=1).view(0)["fields"]
assert (fields["p2.coins"], len(fields["p1.hand"])) == (3 + 4, 1)

assert lab.simulate(game, 200, seed=1)["games"] == 200
assert lab.compare(game, game, 200, seed=1)["findings"] == []

environment = adapters.pettingzoo_env(game)
environment.reset(seed=1)
assert environment.last()[0]["action_mask"].sum() == 9
