import pytest

from helpers import play
from playspec.engine.observation import Observation

GAME = """
components:
  Card:
    items: {ace: {copies: 4, worth: 5}}
    fields: {worth: int}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      market: zone of Card
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      purse: {type: int = 7, countable: true}
      fame: int = 1
phases:
  main:
    do: |
      move Card to deck
      for player in players: move 1 from deck to player.hand
      move 1 from deck to market
      run turn
  turn: {turns: players, repeat: 1}
actions:
  sell: {in: turn, args: {card: me.hand}, do: move card to market}
  buy: {in: turn, args: {card: market}, do: move card to me.hand}
values:
  held: sum(card.worth for card in me.hand)
scoring:
  lines:
    cards: held
    savings: me.purse
    renown: "me.fame  # whatever is in the hand"
"""


@pytest.fixture
def state(make):
    return make(GAME).start(seed=1)


def test_a_score_line_is_private_if_it_reads_a_secret_and_not_if_it_mentions_one(state):
    own, other = Observation(state, 0).scores
    assert own.lines == {"cards": 5, "savings": 7, "renown": 1}
    assert other.lines == {"cards": None, "savings": None, "renown": 1}
    assert (own.total, other.total) == (13, None)


HOARDS = """
components:
  Gem:
    items: {ruby: {triggers: {bonus: {modifies: gems, if: owner == me, is: result + 5}}}}
  Good: {items: [salt]}
  Player:
    fields:
      hoard: {type: zone of Gem, countable: true}
      stock: {type: int by Good, countable: true}
phases:
  main: {steps: [deal, turn]}
  deal: "move ruby to p2.hoard\\np2.stock[salt] = 7"
  turn: {turns: players}
actions: {go: {in: turn, do: move me.hoard to p1.hoard}}
scoring:
  lines:
    gems: 0
    lead: me.stock[salt] - (me + 1).stock[salt]
    stored: in_python(me)
    mobile: 1 if can(turn) else 0
"""
PLUGIN = """
import playspec

def in_python(player: playspec.Item) -> int:
    return len(player.hoard)

@playspec.hookimpl
def playspec_functions():
    return [in_python]
"""


def test_no_score_line_tells_a_countable_field_by_a_roundabout_way(make, write):
    state = make(HOARDS, plugins=[write("mine.py", PLUGIN)]).start(seed=1)
    own, other = Observation(state, 0).scores
    assert own.lines == {"gems": 0, "lead": None, "stored": 0, "mobile": 1}
    assert other.lines == {"gems": None, "lead": None, "stored": None, "mobile": 1}


def test_each_word_of_a_move_says_where_its_piece_lies(state):
    places = {move.text: move.words[0].places for move in Observation(state, 0).moves}
    assert places == {"sell ace": ("p1.hand",), "buy ace": ("market",)}
    assert Observation(state, 1).moves == []


def test_a_person_does_not_keep_count_and_a_bot_does(state):
    assert Observation(state, 0).values()["p2.purse"] == 7
    seen = Observation(state, 0, keeps_count=False).values()
    assert (seen["p1.purse"], seen["p2.purse"], seen["p2.hand"]) == (7, None, ["?"])


def test_it_stays_as_it_was_when_the_game_goes_on(state):
    earlier = Observation(state, 0)
    play(state, "p1 sell ace")
    assert (earlier.values()["market"], earlier.actors) == (["ace"], [0])
    assert [each.text for each in earlier.events()] == ["p1 draws ace"]
    assert [each.text for each in Observation(state, 1).events(since=1)] == ["p1 sell ace"]
