"""balance, tune, ladder and matchups, on games whose answers are known."""

import math
import signal
from pathlib import Path

import pandas
import pytest

import playspec
from lab_games import FAIR, assert_covers, named, topics
from playspec import lab
from playspec.engine.internals import snapshot
from playspec.engine.interventions import Interventions

SHOP = """
    components:
      Relic:
        fields: {worth: int, price: int}
        items:
          crown: {worth: 10, price: 3, copies: 4}
          cup: {worth: 2, price: 1, copies: 4}
          ring: {worth: 2, price: 2, copies: 4}
      Player: {fields: {relics: zone of Relic, coins: int = 20, fame: int}}
      Table: {fields: {shop: zone of Relic}}
    phases:
      main: {steps: [stock, buying]}
      stock: move Relic to shop
      buying: {turns: players, repeat: 2}
    actions:
      buy:
        in: buying
        args: {relic: shop}
        do: |
          move relic to me.relics
          me.coins -= relic.price
          me.fame += GAIN
    scoring: {lines: {renown: me.fame}}
"""
ROLES = """
    components:
      Role: {fields: {life: int}, items: {giant: {life: 30}, elf: {life: 10}}}
      Ghost: {items: [boo]}
      Player: {fields: {role: optional Role, health: int}}
    phases:
      main: {steps: [deal, rest]}
      deal: |
        for player in players:
          player.role = random(Role)
          player.health = player.role.life
      rest: {turns: players, do: choose n from 1..2}
    scoring: {lines: {alive: me.health}}
"""
DECKS = """
    components:
      Sign: {items: [rock, paper, scissors]}
      Player: {fields: {hand: zone of Sign}}
    decks: {in: Player.hand, lists: {stone: {rock: 1}, sheet: {paper: 1}, blade: {scissors: 1}}}
    phases:
      main: |
        choose n from 1..2
        for player in players:
          let pair = [first(player.hand), first((player + 1).hand)]
          if pair == [rock, scissors] or pair == [scissors, paper] or pair == [paper, rock]:
            win player
"""


def points(results):
    return {each["name"]: each["points"]["mean"] for each in results["items"]}


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_an_item_that_is_worth_ten_points_is_priced_so(make, seats):
    game = make(FAIR, seats, parameters={"dragon.points": 10})
    results = lab.balance(game, "card", 60, seed=1, out="worth.csv")
    assert points(results) == dict.fromkeys(["ant", "bee", "cat", "eel", "fox"], 0) | {"dragon": 10}
    assert results["items"][0]["points"]["interval"] == [10, 10] and results["by"] == "give"
    assert topics(results)[0] == ("item", "Card.dragon")
    assert pandas.read_csv("worth.csv").iloc[0][["item", "points"]].tolist() == ["dragon", 10]


def test_points_that_come_with_the_gain_count_and_the_price_is_shown(make):
    results = lab.balance(make(SHOP.replace("GAIN", "relic.worth")), "Relic", 20, seed=1)
    assert points(results) == {"crown": 10, "cup": 2, "ring": 2}
    assert (results["cost_field"], results["items"][0]["cost"]) == ("price", 3)


def test_a_gain_that_giving_would_pass_over_is_priced_by_a_swap(make):
    game = make(SHOP.replace("GAIN", "7 * (relic == cup)"), seats=1)
    results = lab.balance(game, "Relic", 40, seed=1, items=["cup"])
    assert (results["by"], points(results)) == ("swap", {"cup": 7})


def test_a_role_is_priced_with_its_setup_and_what_nobody_gets_is_listed(make, cli):
    results = lab.balance(game := make(ROLES), "Role", 20, seed=1)
    assert (results["by"], points(results)) == ("withhold", {"giant": 20, "elf": -20})
    assert "ever dealt" in lab.balance(game, "Ghost", 5)["unpriced"][0]["reason"]
    assert "Boo" in cli("balance", "demo", "--kind", "Ghost")[1]
    for flags, words in {"--kind Rol": "'Role'", "--kind Role --item elv": "'elf'"}.items():
        code, printed = cli("balance", "demo", *flags.split())
        assert code == 2 and words in printed


@pytest.mark.parametrize("runs", [12, pytest.param(200, marks=pytest.mark.soak)])
def test_the_interval_of_an_items_wins_covers(make, runs):
    # The one dragon always wins, where half would be fair.
    game = make(FAIR, parameters={"dragon.points": 10**6, "dragon.cost": 1, "dragon.copies": 1})
    results = [lab.balance(game, "Card", 40, seed=n, items=["dragon", "ant"]) for n in range(runs)]
    assert_covers([named(each["items"], "dragon")["wins"]["interval"] for each in results], 0.5)
    assert_covers([named(each["items"], "ant")["wins"]["interval"] for each in results], 0)


def test_games_go_where_the_doubt_is_for_any_jobs(make):
    game = make(FAIR, parameters={"dragon.points": 40})
    results = lab.balance(game, "Card", precision=3, seed=1)
    assert lab.balance(game, "Card", precision=3, seed=1, jobs=2) == results
    assert all(
        high - low <= 0.06 for each in results["items"] for low, high in [each["wins"]["interval"]]
    )
    assert named(results["items"], "dragon")["trials"] > named(results["items"], "ant")["trials"]


def test_ctrl_c_keeps_the_prices_so_far(make):
    def press(_):
        signal.raise_signal(signal.SIGINT)

    with pytest.raises(lab.Interrupted) as stop:
        lab.balance(make(FAIR), "Card", 10**9, bots="greedy", progress=press, report="r.html")
    assert stop.value.results["items"] and "Stopped early" in Path("r.html").read_text()


@pytest.mark.soak
def test_tuning_finds_the_fair_value_and_its_mod_plays_as_was_confirmed(make, cli):
    body = FAIR.replace("+= head_start", "+= head_start - 80").replace("0, guild_b", "160, guild_b")
    vary = {"head_start": range(0, 161, 40), "dragon.points": [1]}
    results = lab.tune(make(body), vary, ["fair"], 1000, seed=1, out="even.yaml", report="r.html")
    assert results["values"] == {"head_start": 80, "dragon.points": 1}
    (aim,) = results["aims"]
    assert (aim["base"]["met"], aim["changed"]["met"]) == (False, True)
    confirmed = results["changed"]
    modded = lab.simulate(playspec.load("demo", mods=["even.yaml"]), 3000, seed=confirmed["seed"])
    assert modded["seats"] == confirmed["seats"]
    for aim, words in {"movs=3": "'moves'", "draws=5": "a share", "fairer": "An aim is"}.items():
        code, printed = cli("tune", "demo", "--vary", "head_start=1..3", "--aim", aim)
        assert code == 2 and words in printed


def test_the_search_finds_the_bottom_of_a_bowl_in_few_tries():
    from playspec.lab.tuning.search import search

    losses = search([200, 30], (0, 0), lambda at: math.dist(at, (137, 8)) ** 2, 60, lambda: 0)
    assert len(losses) == 60 and min(losses.values()) <= 4


def test_a_ladder_is_in_order_and_a_rating_gap_is_that_of_the_result():
    game, bots = playspec.load("tic-tac-toe"), ["random", "search:iterations=200", "greedy"]
    results = lab.ladder(game, bots, 40, seed=1)
    assert [each["name"] for each in results["entrants"]] == [bots[1], "greedy", "random"]
    two = lab.ladder(game, ["greedy", "random"], 300, seed=1)
    gap, share = two["entrants"][0]["rating"]["mean"] - 1500, two["matchups"][0]["share"]
    assert 2 * gap == pytest.approx(400 * math.log10(share / (1 - share)), rel=0.01)


def test_equal_bots_are_rated_equal_though_the_first_seat_is_better():
    game = playspec.load("tic-tac-toe")
    bots = ["greedy:samples=1", "greedy:samples=2"]
    results = [lab.ladder(game, bots, 15, seed=seed) for seed in range(12)]
    assert_covers(
        [named(each["entrants"], bots[0])["rating"]["interval"] for each in results], 1500
    )


def test_each_deck_beats_one_and_loses_to_one(make, cli):
    results = lab.matchups(make(DECKS), games=10, seed=1, report="r.html")
    shares = {(each["name"], each["rival"]): each["share"] for each in results["matchups"]}
    assert shares == {("stone", "sheet"): 0, ("stone", "blade"): 1, ("sheet", "blade"): 0}
    assert "takes no deck lists" in cli("matchups", "pig")[1]


def test_swapping_pieces_that_are_never_hidden_leaves_the_rest_of_the_state_alone():
    changes = Interventions(playspec.load("big-points"), None, "Disc")
    state, (one, *_, other) = changes.start(1), changes.pieces
    there = changes.exchanged(state, one, other)
    assert changes.lying(there)[0] == changes.lying(state)[-1] != changes.lying(state)[0]
    assert snapshot(changes.exchanged(there, one, other)) == snapshot(changes.anew(state))


def test_a_penalty_on_gaining_an_item_is_no_price(make):
    results = lab.balance(make(SHOP.replace("GAIN", "-relic.worth")), "Relic", 20, seed=1)
    assert points(results) == {"crown": -10, "cup": -2, "ring": -2}


def test_a_game_that_always_faults_says_so(make):
    with pytest.raises(playspec.Fault, match="zero"):
        lab.balance(make(SHOP.replace("GAIN", "1 // me.fame")), "Relic", 5)


def test_one_changed_game_is_a_number(make):
    results = lab.balance(make(FAIR, 1, parameters={"dragon.points": 10}), "card", 1, seed=1)
    assert {type(each["changed_games"]) for each in results["items"]} == {int}
