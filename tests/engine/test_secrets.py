from collections import Counter

import pytest

from helpers import fields, finish, legal, play

TABLE = """
components:
  Card: {items: ITEMS, active_in: Player.hand}
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      kept: optional Card
      coins: {type: int = 3, visible: owner, countable: true}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      stack: {type: pile of Card, visible: top}
      tray: {type: zone of Card, visible: nobody}
      open: zone of Card
"""
ASK = "p2 choose pause from [0]"
DEAL = ["move Card to deck", "shuffle deck", "for p in players: move 2 from deck to p.hand"]


@pytest.fixture
def game(make):
    def make_game(*script, items="[a, b, c, d, e, f]", more=""):
        lines = "".join(f"    {line}\n" for line in (*script, "choose done from [0]"))
        return make(TABLE.replace("ITEMS", items) + f"phases:\n  main: |\n{lines}{more}")

    return make_game


@pytest.mark.parametrize(
    ("script", "label", "seen"),
    [
        (["move [a, b] to p2.hand"], "p2.hand", ["?", "?"]),
        (["move [a, b] to p1.hand"], "p1.hand", ["a", "b"]),
        (["move [a, b] to p1.hand", "move a to p2.hand"], "p2.hand", ["a"]),
        (["move [a, b] to p2.hand", "reveal b"], "p2.hand", ["b", "?"]),
        (["move [a, b] to open", "move open to deck"], "deck", ["b", "a"]),
        (["move [a, b] to open", "move open to deck", "shuffle deck"], "deck", ["?", "?"]),
        (["move [a, b] to stack"], "stack", ["b", "a"]),
        (["move [a, b, c] to back of stack"], "stack", ["a", "?", "?"]),
        (["move [a, b, c] to back of stack", "move a to open"], "stack", ["b", "?"]),
        (["move [a, b, c] to p2.hand", "reveal p2.hand", "move a to open"], "p2.hand", ["b", "c"]),
        (
            ["move [a, b, c] to p2.hand", "reveal p2.hand", ASK, "move a to tray"],
            "p2.hand",
            ["?", "?"],
        ),
        (["move [a, b, c] to p2.hand", "reveal p2.hand", ASK, "move a to tray"], "tray", ["?"]),
        (["move [a, b] to open", "move 1 from open to p2.hand"], "p2.hand", ["?"]),
        (["move a to p2.hand", "p2.kept = first(p2.hand)"], "p2.kept", "?"),
        (["move a to p2.hand", "p2.kept = a"], "p2.kept", "a"),
        (["move [a, b] to p2.hand", "reveal a", "move a to back of deck"], "deck", ["a"]),
        (
            ["move [a, b] to p2.hand", "reveal p2.hand", "move 1 from p2.hand to tray"],
            "tray",
            ["?"],
        ),
        ([], "p2.coins", 3),
    ],
)
def test_what_the_first_seat_knows(game, script, label, seen):
    assert fields(finish(game(*script).start(seed=1)), 0)[label] == seen


@pytest.mark.parametrize("which", ["first", "last"])
def test_a_copy_that_is_shown_leaving_may_be_the_known_one(game, which):
    script = (
        "move Card to p2.hand",
        "reveal first(p2.hand)",
        ASK,
        f"move {which}(p2.hand[a]) to open",
    )
    assert fields(finish(game(*script, items="{a: 2, b: 1}").start()), 0)["p2.hand"] == ["?", "?"]


def test_unseen_options_are_named_by_their_place(game):
    state = game(*DEAL, "reveal last(deck)", "choose x from deck", "choose y from p2.hand")
    state = state.start(seed=1)
    assert legal(state) == [f"x {fields(state)['deck'][1]}", "x ?1"]
    assert legal(play(state, "p1 x ?1")) == ["y ?"]


def test_an_unseen_piece_of_a_zone_is_taken_at_random(game):
    stealing = game("move [a, b, c] to p2.hand", "choose x from p2.hand", "move x to p1.hand")
    taken = Counter(fields(play(stealing.start(s), "p1 x ?"))["p1.hand"][0] for s in range(150))
    assert min(taken[name] for name in "abc") > 30


def test_a_guess_names_every_card_wherever_it_lies(game):
    guessing = game(*DEAL, "choose x from Card", "p1.kept = x", "p1.coins = x in p2.hand")
    state = guessing.start(seed=1)
    assert legal(state) == [f"x {name}" for name in "abcdef"]
    held = fields(state)["p2.hand"][0]
    play(state, f"p1 x {held}")
    assert fields(state)["p1.coins"] == 1
    assert {fields(state.sample(0, seed))["p1.kept"] for seed in range(10)} == {held}


def test_samples_are_uniform_over_what_is_unknown(game):
    state = game(*DEAL).start(seed=1)
    hands = Counter(tuple(fields(state.sample(0, seed))["p2.hand"]) for seed in range(600))
    assert len(hands) == 6
    assert 70 < min(hands.values()) <= max(hands.values()) < 130


def test_a_sample_renames_pieces_in_fields_and_in_waiting_rules(game):
    script = ["let held = p2.hand", "p2 choose x from held", "p2.kept = x", "choose n from [0]"]
    state = game(*DEAL, *script, "move x to stack", "move held - [x] to open").start(seed=1)
    state.apply(state.legal_actions()[0])
    for seed in range(12):
        twin = state.sample(0, seed)
        hand, kept = fields(twin)["p2.hand"], fields(twin)["p2.kept"]
        after = fields(play(twin, "p1 n 0"))
        assert (after["stack"], sorted([kept, *after["open"]])) == ([kept], hand)


def test_a_sample_does_not_foresee_the_dice(game):
    state = game("choose n from [0]", "p1.coins = roll(1000000)").start(seed=1)
    rolls = {fields(play(each, "p1 n 0"))["p1.coins"] for each in (state.clone(), state.clone())}
    assert len(rolls) == 1
    assert fields(play(state.sample(0, seed=2), "p1 n 0"))["p1.coins"] not in rolls


def test_games_that_differ_only_in_secrets_look_the_same(game):
    script = "p2 choose x from p2.hand", "move x to tray", 'log "{p2} hides {x}"'
    hiding, seen = game(*DEAL, *script), {}
    for seed in range(60):
        state = hiding.start(seed)
        state.apply(state.legal_actions()[seed % 2])
        told = state.view(0), state.log(0), legal(state, 0), legal(state.sample(0, 1), 0)
        assert seen.setdefault(tuple(fields(state)["p1.hand"]), told) == told
        assert state.log(0)[1:] == ["p2 x ?", "p2 hides ?"]
        assert state.log(1)[1] == f"p2 x {fields(state)['tray'][0]}"
    assert len(seen) < 20  # so most of the games were compared with another


REACTIONS = {
    "an optional phase": (
        "[a, b]",
        "  blow: {turns: p2, optional: true}\nactions: {dodge: {in: blow, if: a in me.hand}}",
    ),
    "an item's action": (
        "{a: {actions: {dodge: {in: blow}}}, b: {}}",
        "  blow: {turns: p2, optional: true}",
    ),
    "an item's offer": (
        "{a: {triggers: {dodge: {before: blow, if: owner != me, offer: {}}}}, b: {}}",
        "  blow: ''",
    ),
}


@pytest.mark.parametrize("form", REACTIONS)
def test_being_asked_tells_nothing_about_a_hidden_hand(game, form):
    items, more = REACTIONS[form]
    holding, lacking, empty = (
        game(f"move {hand} to p2.hand", "run blow", items=items, more=more).start()
        for hand in ("a", "b", "open")
    )
    assert (holding.view(0), holding.actors) == (lacking.view(0), [1])
    assert (len(legal(holding)), legal(lacking)) == (2, ["pass"])
    assert legal(empty) == ["done 0"]  # the size of a hand is public


BIDDING = """  bidding: {together: players}
actions:
  bid: {in: bidding, args: {n: 0..2}, do: me.coins -= n}
"""


def test_secret_picks_both_count_in_any_order_and_stay_secret(game):
    start = game("run bidding", more=BIDDING).start(seed=1)
    low, high = (play(start.clone(), f"p2 bid {n}") for n in (0, 2))
    assert (low.view(0), low.log(0), low.actors) == (high.view(0), [], [0])
    assert high.view(1)["picked"] == "bid 2"
    found = fields(play(high, "p1 bid 1"))
    assert (found["p1.coins"], found["p2.coins"], high.log(0)[:2]) == (
        2,
        1,
        ["p1 bid 1", "p2 bid 2"],
    )


def test_a_sample_redraws_the_picks_of_others_and_keeps_ones_own(game):
    state = play(game("run bidding", more=BIDDING).start(seed=1), "p2 bid 2")

    def coins(seat):
        return {fields(play(state.sample(seat, s), "p1 bid 0"))["p2.coins"] for s in range(30)}

    assert (coins(0), coins(1)) == ({1, 2, 3}, {1})
