import pytest

import playspec
from helpers import play

GAME = """
    parameters: {price: 3}
    components:
      Card: {items: {fish: 2, gold: 1, wand: {actions: {wave: {in: play}}}}, active_in: Player.hand}
      Player: {fields: {coins: int = 4, hand: {type: zone of Card, visible: owner}}}
    phases:
      main: "move Card[fish] to p1.hand\\nmove [gold, wand] to p2.hand\\nrun play"
      play: {repeat: forever}
    actions:
      buy:
        in: play
        args: {amount: 1..3}
        if: amount > 0 and amount * price <= me.coins
      sell: {in: play, args: {cards: 1..2 from me.hand}}
      rest: {in: play, limit: 1 per play}
      spy: {in: play, if: "count(p2.hand[gold]) > me.coins"}
"""


@pytest.mark.parametrize("build", ["checked", "fast"])
def test_a_refused_move_says_why(make, build):
    state = play(make(GAME, build=build).start(), "p1 rest")
    reasons = {
        "buy 2": "game.yaml:15:24: This does not hold: amount * price is 6, me.coins is 4.",
        "sell gold fish": "game.yaml:16:34: 'fish gold' is not among the options for cards.",
        "rest": "game.yaml:17:27: This limit has been reached.",
        "wave wand": "This needs a wand that is live, is this player's",
        "spy": "game.yaml:18:24: This does not hold: me.coins is 4.",  # and not what p2 holds
        "bye 1": "Did you mean 'buy 1'?",
    }
    for text, reason in reasons.items():
        with pytest.raises(playspec.IllegalMove) as caught:
            state.parse(text)
        assert reason in str(caught.value)
