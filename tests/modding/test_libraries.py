import shutil

import pytest

import playspec
from helpers import fields, legal, play

SALE = """
    use:
      auction: {award: me.lots += 1, least_raise: 2}
    components:
      Player: {fields: {coins: int = 6, lots: int}}
    phases:
      main: {steps: [bidding, auction]}
      bidding: p1.coins -= 1
    values:
      sale: 3
"""


def test_a_librarys_inner_names_give_way_and_its_settings_hold(make):
    state = play(make(SALE).start(0), "p1 bid 2")
    assert legal(state) == ["bid 4", "bid 5", "bid 6", "drop_out"]
    play(state, "p2 bid 4", "p1 drop_out")
    assert [fields(state)[key] for key in ("p1.coins", "p2.coins", "p2.lots")] == [5, 2, 1]


@pytest.mark.parametrize(("setting", "coins"), [("", 5), (", least_price: -9", 7)])
def test_a_discount_pays_the_buyer_only_if_the_game_says_so(make, setting, coins):
    game = make(
        f"""
        use:
          market-row: {{price_of: card.cost - 3{setting}}}
        components:
          Card: {{fields: {{cost: int}}, items: {{pin: {{cost: 1}}}}}}
          Player: {{fields: {{coins: int = 5, bought: zone of Card}}}}
          Table: {{fields: {{deck: pile of Card}}}}
        phases:
          main: {{steps: [opening, shopping]}}
          opening: move Card to market
          shopping: {{turns: p1}}
        """
    )
    assert fields(play(game.start(0), "p1 buy pin"))["p1.coins"] == coins


def test_two_uses_keep_apart(make):
    game = make(
        """
        use:
          art: {library: auction, award: me.points += 1}
          land: {library: auction, award: me.points += 10, coins: gold, opener: p2}
        components:
          Player: {fields: {coins: int = 3, gold: int = 2, points: int}}
        phases:
          main: {steps: [art_auction, land_auction]}
        scoring: {lines: {all: me.points + 100 * me.gold}}
        """
    )
    moves = "p1 art_bid 3", "p2 art_drop_out", "p2 land_bid 2", "p1 land_drop_out"
    assert play(game.start(0), *moves).scores == [201, 10]


def test_a_mod_changes_a_setting_and_attaches_inside(make, write):
    mod = write(
        "fee.yaml",
        """
        playspec: 1
        mod: fee
        extends: demo
        use: {auction: {least_bid: 4}}
        triggers: {fee: {after: auction_sale, do: p2.coins += 1}}
        actions: {drop_out: {if: me.coins < 6 or price > 0}}
        """,
    )
    state = make(SALE, mods=[mod]).start(0)
    assert legal(state) == ["bid 4", "bid 5", "drop_out"]
    assert fields(play(state, "p1 bid 5", "p2 drop_out"))["p2.coins"] == 7


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("auction: {", "auctoin: {", r"game.yaml:5:3: There is no library.*Did you mean 'auction'"),
        ("least_raise", "least_rise", "game.yaml:5:.*no setting 'least_rise'. Did you mean"),
        ("coins: int", "gold: int", "game.yaml:5:3: The library 'auction' needs 'coins'"),
        ("least_raise: 2", "coins: me.gold", "game.yaml:5:.*takes a name"),
        ("me.lots +=", "me.lost +=", "game.yaml:5:23: Player has no field 'lost'"),
        ("sale: 3", "price: 3", "game.yaml:12:3: The library 'auction' gives 'price' too"),
    ],
)
def test_a_slip_is_told_in_the_games_own_file(make, old, new, error):
    with pytest.raises(playspec.SpecError, match=error):
        make(SALE.replace(old, new))


def test_a_fault_in_a_renamed_library_points_at_its_line(make, write):
    library = "playspec: 1\nlibrary: split\ncomponents: {Table: {fields: {pot: int}}}\n"
    write("demo/libraries/split.yaml", f"{library}phases:\n  share: pot = pot + 6 // pot\n")
    game = make("use: {a_long_name: {library: split}}\nphases: {main: run a_long_name_share}")
    with pytest.raises(playspec.Fault, match=r"split.yaml:5:22: This divides by zero"):
        game.start(0)


def test_a_record_carries_its_own_copy(make, write, cli, tmp_path):
    library = "playspec: 1\nlibrary: pick\nphases: {picking: choose n from 1..9}\n"
    write("demo/libraries/pick.yaml", library)
    make("use: {pick: {}}\nphases: {main: {steps: [picking]}}")
    assert cli("run", "demo", "--record", "game.json")[0] == 0
    shutil.rmtree(tmp_path / "demo")
    assert cli("replay", "game.json")[1].endswith("The record is verified.\n")


def test_a_prefix_leaves_the_languages_own_words_alone(make, write):
    write(
        "demo/libraries/dice.yaml",
        """
        playspec: 1
        library: dice
        components:
          Table: {fields: {owner: Player = p2}}
          Player: {fields: {pips: {type: int, visible: owner}}}
        phases: {rolling: {turns: players}}
        actions: {roll: {in: rolling, do: me.pips = 6 + roll(1)}}
        """,
    )
    game = make("use: {my: {library: dice}}\nphases: {main: {steps: [my_rolling]}}")
    state = play(game.start(), "p1 my_roll")
    assert [fields(state, seat)["p1.my_pips"] for seat in (0, 1)] == [7, "?"]
