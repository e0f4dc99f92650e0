"""The lobby's controls, and a group's evening at the table, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from table.browser.clicking import PHONE, sit, wait_for_move
from table.browser.visiting import Server

pytestmark = pytest.mark.xdist_group("chromium")

DIALS = """
playspec: 1
name: dials
players: 2..3
parameters:
  rounds: {is: count(players), range: 1..2 * count(players), text: How long it lasts.}
  trump: {is: red, choices: [red, blue]}
  is_doubled: false
components:
  Suit: {items: [red, blue, green]}
  Table: {fields: {left: int = rounds * (2 if is_doubled else 1), suit: Suit = trump}}
phases: {main: {turns: players}}
actions: {wait: {in: main, do: left -= 1}}
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.soak
def test_a_designers_lobby_has_controls_and_forgets_an_error_that_is_mended(
    write, browse, tmp_path
):
    write("dials/game.yaml", DIALS.replace("-= 1", "-= won"))
    with Server(tmp_path / "tables.sqlite", "dials") as server:
        lobby = browse(server.url)
        lobby.get_by_text("Parameters").click()
        rounds = lobby.get_by_role("spinbutton", name="How long it lasts.")
        expect(rounds).to_have_attribute("max", "4")
        lobby.get_by_label("Players").select_option("3")
        expect(rounds).to_have_value("3")
        rounds.fill("7")
        rounds.blur()
        expect(lobby.get_by_role("alert")).to_contain_text("from 1 to 6, not 7")
        rounds.fill("6")
        lobby.get_by_role("checkbox", name="is doubled").check()
        expect(lobby.locator("[name=trump] option")).to_have_text(["red", "blue"])
        lobby.locator("[name=trump]").select_option("blue")
        expect(lobby.get_by_role("alert")).to_be_hidden()

        button(lobby, "Lay the table").click()
        expect(lobby.get_by_role("alert")).to_contain_text("Unknown name 'won'")
        write("dials/game.yaml", DIALS)
        expect(lobby.get_by_role("alert")).to_be_hidden()
        button(lobby, "Lay the table").click()
        lobby.get_by_role("link", name="Sit: p1").click()
        expect(lobby.locator("#supply")).to_contain_text(re.compile("left12.*blue"))

        elsewhere = browse(server.url, **PHONE)
        expect(elsewhere.locator("#order")).to_be_visible()
        expect(elsewhere.locator("#tables article")).to_have_count(0)
        elsewhere.goto(f"{server.url}#{server.host_key}")
        expect(elsewhere.locator("#tables h2")).to_have_text("Dials Not begun")
        assert elsewhere.url == server.url


def test_a_friend_is_invited_is_refused_an_undo_leaves_and_plays_again(server, browse):
    host = browse(server.url)
    host.get_by_role("button", name="Tic Tac Toe").click()
    host.get_by_label("Seat 2", exact=True).select_option("Invited friend")
    button(host, "Lay the table").click()
    newest = host.locator("#tables article").first
    expect(newest).to_contain_text("1 seat open")
    invitation = newest.get_by_label("Link for Invitation").input_value()
    copy = button(newest, "Copy").first.element_handle()
    copy.click()
    host.wait_for_function("button => button.textContent === 'Copied'", arg=copy)
    host.wait_for_function("button => button.textContent === 'Copy'", arg=copy)
    newest.get_by_role("link", name="Sit: p1").click()

    friend = browse(invitation, **PHONE)
    friend.get_by_label("Your name").fill("South")
    button(friend, "Take seat 2").tap()
    expect(friend.locator("#own")).to_contain_text("South")
    button(friend, "Undo").tap()
    expect(friend.get_by_role("alert")).to_contain_text("no move to take back")

    host.locator("[data-lit]").first.click()
    wait_for_move(host, 1)
    button(host, "Undo").click()
    expect(button(friend, "Refuse")).to_be_in_viewport(ratio=1)
    button(friend, "Refuse").tap()
    expect(host.locator("#requests")).to_contain_text(re.compile("South.*refused the undo"))

    friend.goto("about:blank")
    button(host, "Let a bot play").click()
    wait_for_move(host, 2)
    friend.goto(invitation)
    friend.get_by_role("link", name="Go back to South's seat").tap()
    button(friend, "Take my seat back").tap()

    friend.once("dialog", lambda question: question.accept())
    button(friend, "Seats").tap()
    button(friend, "Resign").tap()
    button(friend, "Close").tap()
    expect(friend.locator("#ending")).to_be_in_viewport()
    expect(host.locator("#ending h2")).to_contain_text("South resigned")
    button(host, "Rematch").click()
    friend.get_by_role("link", name="Join the rematch").tap()
    expect(host.locator("[data-lit]")).to_have_count(9)
    wait_for_move(friend, 0)
    expect(friend.locator("#own")).to_contain_text("South")


def test_one_page_holds_all_the_seats(server, browse):
    page = sit(browse, server, ",".join(server.lay("tic-tac-toe")["keys"]))
    for made, player in enumerate(["p1", "p2", "p1"]):
        expect(page.locator("#tabs [aria-pressed=true]")).to_contain_text(player)
        page.locator(f"body[data-made='{made}'] [data-lit]").first.click()
        wait_for_move(page, made + 1)
    expect(page.locator("#tabs [aria-pressed=true]")).to_contain_text("p2")
    button(page, "Undo").click()
    wait_for_move(page, 1)

    page = sit(browse, server, ",".join(server.lay("kuhn-poker")["keys"]))
    card = page.locator("#own .card")
    first = card.inner_text()
    page.locator("[data-move=bet]").click()
    button(page, "Pass the screen to p2").click()
    expect(button(page, "I am p2")).to_be_visible()
    expect(card).to_be_hidden()
    button(page, "I am p2").click()
    expect(card).to_be_visible()
    assert card.inner_text() != first
