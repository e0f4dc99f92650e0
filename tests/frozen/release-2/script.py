"""A researcher's program. What it asserts follows from the games' rules."""

import pickle
from pathlib import Path

import playspec
from playspec.adapters import batch

HERE = Path(__file__).parent

kuhn = playspec.load("kuhn-poker")
state = kuhn.start(explicit_chance=True)
assert state.is_chance and [round(3 * p, 9) for _, p in state.chance_outcomes()] == [1, 1, 1]
while state.is_chance:
    state.apply(state.chance_outcomes()[0][0])
assert state.information_state(0) != state.information_state(1)

game = playspec.load("tic-tac-toe")
one, other = game.start(1), game.start(2)
for each, cells in (one, ("a1", "b2", "c3")), (other, ("c3", "b2", "a1")):
    for cell in cells:
        each.apply(each.parse(f"mark {cell}"))
assert one.key() == other.key() == pickle.loads(pickle.dumps(one)).key()
assert len(game.start(given={"b2.mark": "p2"}).legal_actions()) == 8

games = batch(game, 4, seed=1)
assert games.masks.sum() == 4 * 9
rewards, done = games.step(games.masks.argmax(axis=1))
assert list(games.players) == [1] * 4 and not done.any()

duel = playspec.load(HERE / "lantern-duel.zip", decks={"p1": HERE / "mine.txt"})
assert duel.start(1).view(0)["fields"]["p1.life"] == 20
