"""The pages in Chromium, used as people use them."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from helpers import ROOT, mostly_soak
from table.browser.clicking import PHONE, click_move, sit, wait_for_move
from table.browser.visiting import Server, play, seat

pytestmark = pytest.mark.xdist_group("chromium")

GAMES = sorted(path.parent.name for path in ROOT.glob("specs/*/game.yaml"))
MARKUP = "<img src=x onerror=x()>"


@pytest.mark.soak
def test_two_browsers_finish_big_points(server, browse, visit):
    lobby = browse(server.url)
    lobby.get_by_role("button", name="Big Points").click()
    lobby.get_by_label("Seat 2", exact=True).select_option("Person")
    lobby.get_by_label("Seat 1: name").fill("North")
    lobby.get_by_label("Seat 2: name").fill("South")
    lobby.get_by_label("reverse-stairs").check()
    lobby.get_by_role("button", name="Lay the table").click()
    links = [lobby.get_by_label(f"Link for {who}").input_value() for who in ("North", "South")]
    lobby.get_by_role("link", name="Sit: North").click()
    pages = [lobby, browse(links[1], **PHONE)]
    expect(lobby.locator("#title")).to_have_text("Big Points + reverse-stairs")

    seats = [visit(server, link.partition("#")[2]) for link in links]  # to read what is legal
    while not (table := seats[0].until())["scene"]["over"]:
        (actor,) = table["scene"]["actors"]
        move = seats[actor].after(table["made"])["moves"][0]
        click_move(pages[actor], move, table["made"])
        seats[0].until(lambda later, made=table["made"]: later["made"] > made)

    with lobby.expect_download() as download:
        lobby.get_by_role("link", name="Save the record").click()
    result = json.loads(download.value.path().read_text())["result"]
    for page in pages:
        expect(page.locator("#ending h2")).to_contain_text(["North", "South"][result["winners"][0]])
        expect(page.locator("#ending tfoot td")).to_have_text([*map(str, result["scores"])])

    lobby.get_by_role("button", name="Watch it again").click()
    wait_for_move(lobby, 0)
    lobby.get_by_label("Step forward").click()
    expect(lobby.locator("#status")).to_have_text(f"Replay: after move 1 of {table['made']}")
    expect(lobby.locator("#log [aria-current]").first).to_contain_text("advance")


def test_the_lobby_gives_links_even_where_it_cannot_store_them(server, browse):
    lobby = browse(server.url)
    lobby.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    lobby.get_by_role("button", name="Tic Tac Toe").click()
    lobby.get_by_label("Seat 2", exact=True).select_option("Person")
    lobby.get_by_role("button", name="Lay the table").click()
    expect(lobby.get_by_label("Link for p2")).to_have_value(re.compile(r"/table#[\w-]{24}$"))


@pytest.mark.soak
def test_two_people_race_in_seven_ate_nine(server, browse):
    pages = [sit(browse, server, key) for key in server.lay("seven-ate-nine")["keys"]]
    for page in pages:
        page.get_by_role("button", name="I am ready").click()
    draws, cards = 0, [page.locator("#own [data-lit]") for page in pages]
    while not all(each.count() for each in cards):
        for page in reversed(pages):  # there are no turns
            page.locator("[data-move=draw]").click()
        draws += 2
        for page in pages:
            wait_for_move(page, draws)

    # Both have a card ready for the same centre, and p2 calls first.
    for each in cards:
        each.first.click()
    card = pages[1].locator("#own [data-picked]").first.get_attribute("data-pick").partition(":")[2]
    pages[1].locator(f"[data-word='{card.partition('±')[0]}']").click()
    for page in pages:
        expect(page.locator("[data-entry=centre] .piece")).to_have_attribute(
            "data-pick", f"Card:{card}"
        )
        expect(page.locator("#log li").last).to_contain_text(f"p2: play {card}")


@pytest.mark.parametrize("game", mostly_soak(GAMES, 8))
def test_moves_are_made_by_clicking(server, browse, visit, game):
    """One seat clicks, and the server must hear exactly the move that was meant."""
    players = server.request("GET", f"/api/game?game={game}")[1]["players"][0]
    slow = dict.fromkeys(["opening_time", "answer_time", "slap_time"], "600000")
    table = server.lay(game, players, parameters=slow if game == "tarantel-tango" else {})
    seats, page = (
        [visit(server, key) for key in table["keys"]],
        sit(browse, server, table["keys"][0]),
    )
    for each in seats:
        each.ask({"type": "ready", "is_ready": True})
    for each in seats:
        each.until(lambda table: not table["unready"])
    page.wait_for_selector("#ready", state="detached")
    dice, clicked, on_the_table, has_pieces = random.Random(1), 0, 0, False
    while clicked < 3 and not seats[0].table["scene"]["over"]:
        actor = next(number for number, each in enumerate(seats) if each.table["moves"])
        move, made = dice.choice(seats[actor].table["moves"]), seats[0].table["made"]
        if actor:
            play(seats, f"p{actor + 1} {move['text']}")
            continue
        on_the_table += click_move(page, move, made)
        for each in seats:
            each.until(lambda table, made=made: table["made"] > made)
        told = [line["text"] for line in seats[0].log if line["move"] == made + 1]
        assert seats[0].table["scene"]["picked"] == move["text"] or f"p1 {move['text']}" in told
        clicked, has_pieces = clicked + 1, has_pieces or any(w["space"] for w in move["words"])
    assert clicked
    assert on_the_table or not has_pieces
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size(PHONE["viewport"])
    page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
    assert page.evaluate("document.querySelector('main').scrollWidth") <= 360


def test_a_piece_lights_up_only_where_it_is_taken_from(server, browse, visit):
    table = server.lay("five-tribes")
    seats = [visit(server, key) for key in table["keys"]]
    while True:
        actor = next(number for number, each in enumerate(seats) if each.until()["moves"])
        move, *others = seats[actor].table["moves"]
        if move["name"] == "drop" and len(others) > 3:  # so with two tribes in hand
            break
        play(seats, f"p{actor + 1} {move['text']}")
    page = sit(browse, server, table["keys"][actor])
    expect(page.locator("[data-entry=hand] [data-lit]").first).to_be_visible()
    expect(page.locator(".board .mark[data-lit]")).to_have_count(0)

    hand, picked = page.locator("[data-entry=hand] .piece"), page.locator(".piece[data-picked]")
    for meeple in (hand.first, hand.last):  # a change of mind
        meeple.click()
        expect(picked).to_have_attribute("data-pick", meeple.get_attribute("data-pick"))
    page.keyboard.press("Escape")
    expect(picked).to_have_count(0)


def test_the_keyboard_the_list_undo_and_the_rules(server, browse):
    first, second = (sit(browse, server, key) for key in server.lay("tic-tac-toe")["keys"])
    for key in ("ArrowRight", "ArrowRight"):
        first.keyboard.press(key)
    cell = first.locator(":focus").get_attribute("data-pick").partition(":")[2]
    first.keyboard.press("Enter")
    expect(second.locator("#log li")).to_have_text([re.compile(f"p1: mark {cell}$")])

    second.get_by_label("All moves").focus()
    second.get_by_label("All moves").select_option(label="mark c3")
    second.get_by_role("button", name="Make it").click()
    wait_for_move(second, 2)
    second.get_by_role("button", name="Undo").click()
    first.get_by_role("button", name="Allow").click()
    expect(second.locator("#log li")).to_have_count(1)

    first.get_by_role("button", name="Rules").click()
    expect(first.get_by_role("dialog")).to_contain_text("Three in a line wins.")


@pytest.mark.soak
def test_a_hint_finds_the_win(server, browse):
    pages = [sit(browse, server, key) for key in server.lay("tic-tac-toe")["keys"]]
    for made, cell in enumerate(["a1", "a2", "b1", "b2"]):
        wait_for_move(page := pages[made % 2], made)
        page.get_by_label("All moves").focus()
        page.get_by_label("All moves").select_option(label=f"mark {cell}")
        page.get_by_role("button", name="Make it").click()
    wait_for_move(pages[0], 4)
    expect(pages[1].get_by_role("button", name="Hint")).to_be_disabled()
    pages[0].get_by_role("button", name="Hint").click()
    expect(pages[0].get_by_text("Try: mark c1")).to_be_visible(timeout=60_000)


@pytest.mark.soak
def test_a_page_left_open_over_an_upgrade_reloads(browse, tmp_path):
    upgraded = (
        "from playspec.cli import main; from playspec.table.browser import news;"
        "news._RELEASE += '.1'; main()"
    )
    with Server(tmp_path / "tables.sqlite", "tic-tac-toe") as server:
        page = sit(browse, server, server.lay("tic-tac-toe")["keys"][0])
        server.kill()
        server.entry = "-c", upgraded
        with page.expect_event("load"):
            server.start()
        expect(page.locator("[data-lit]")).to_have_count(9)


def test_a_designers_page_keeps_text_as_text_and_outlives_the_server(write, browse, tmp_path):
    spec = f"""
        playspec: 1
        name: roads
        text: "{MARKUP}"
        players: 1
        components:
          Cell: {{hex: {{columns: 2, rows: 2}}}}
          Side: {{sides_of: Cell, fields: {{road: optional Player}}}}
          Card: {{items: {{spell: {{text: "{MARKUP}"}}}}}}
          Player: {{fields: {{hand: zone of Card}}}}
        phases:
          main: {{steps: [deal, paving]}}
          deal: move Card to p1.hand
          paving: {{turns: players, until: all(side.road for side in Side)}}
        actions:
          pave: {{in: paving, args: {{side: Side where not it.road}}, do: side.road = me}}
        layout: {{fields: {{Player.hand: {{display: cards}}}}}}
    """
    write("roads/game.yaml", spec)
    with Server(tmp_path / "tables.sqlite", "roads") as server:
        page = sit(browse, server, server.lay("roads", [seat(name=MARKUP)])["keys"][0])
        expect(page.locator("#own h2")).to_contain_text(MARKUP)
        expect(page.locator("#own .card")).to_contain_text(MARKUP)
        page.locator(".part[data-lit]").first.click()
        expect(page.locator(".road")).to_have_count(1)

        server.kill()
        expect(page.locator("#connection")).to_have_text("Reconnecting…")
        server.start()
        page.locator(".part[data-lit]").first.click()
        expect(page.locator(".road")).to_have_count(2)

        page.get_by_role("button", name="Save as scenario").click()
        expect(page.get_by_role("alert")).to_have_text("Saved as scenarios/position-1.yaml")
        write("roads/game.yaml", spec.replace("= me", "= mee"))
        expect(page.locator(".problem")).to_contain_text("roads/game.yaml:15")
        assert page.locator("img").count() == 0


def test_of_alike_cards_in_a_row_only_those_on_offer_are_lit(write, browse, tmp_path):
    spec = """
        playspec: 1
        name: market
        players: 1
        components:
          Card: {items: {fish: 3, gold: 1}}
          Table: {fields: {row: pile of Card, basket: zone of Card}}
        phases:
          main: {steps: [deal, buying]}
          deal: |
            move Card[fish][:2] to row
            move gold to row
            move Card[fish][2:] to row
          buying: {repeat: 2}
        actions:
          buy: {in: buying, args: {card: "row[:3]"}, do: move card to basket}
        layout: {fields: {row: {display: cards}}}
    """
    write("market/game.yaml", spec)
    with Server(tmp_path / "tables.sqlite", "market") as server:
        page = sit(browse, server, server.lay("market", 1)["keys"][0])
        cards = page.locator(".card[data-pick]")
        expect(cards).to_have_text([re.compile(name) for name in ("fish", "gold", "fish", "fish")])
        assert [card.get_attribute("data-lit") is not None for card in cards.all()] == [1, 1, 1, 0]
        cards.nth(2).click()
        expect(page.locator("[data-entry=row] .card")).to_have_text(["fish", "gold", "fish"])
