"""No move is made that was not meant, and no time is lost to a dead line. In Chromium."""

import re

import pytest
from playwright.sync_api import expect

from table.browser.clicking import PHONE, middle_of, sit, wait_for_move
from table.browser.proxy import Proxy
from table.browser.visiting import DONE, READY, Server

pytestmark = pytest.mark.xdist_group("chromium")

SNAP = """
playspec: 1
name: snap
players: 2
parameters: {patience: 600000}
components:
  Card: {items: [ant, bee, cat]}
  Player: {fields: {tokens: int}}
  Table: {fields: {wanted: Card = ant, misses: int}}
phases:
  main: {race: players, repeat: 50, deadline: patience, if_late: misses += 1}
actions:
  take: {in: main, if: me.tokens < 2, do: me.tokens += 1}
  lay:
    in: main
    args: {card: Card where it == wanted, call: 1..3}
    if: me.tokens > 0
    do: wanted = bee if wanted == ant else ant
"""


@pytest.fixture(scope="module")
def snap(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("races") / "snap").mkdir()
    (folder / "game.yaml").write_text(SNAP, encoding="utf-8")
    with Server(folder.parent / "tables.sqlite", folder, "--count-in", 1) as running:
        yield running


def begin(page, rival):
    assert rival.ask(READY) == DONE
    page.get_by_role("button", name="I am ready").click()
    expect(page.locator("[data-move=take]")).to_be_enabled()


def moves_in(visitor):
    return [line["text"] for line in visitor.log if line["about"] == "move"]


def test_a_double_click_is_one_move_however_slow(server, browse, visit):
    table = server.lay("pig", parameters={"sides": "1000", "target": "100000"})
    page, watcher = sit(browse, server, table["keys"][0]), visit(server, table["spectators"])
    page.locator("[data-move=roll]").click(trial=True)
    spot = middle_of(page, "[data-move=roll]")
    page.mouse.dblclick(*spot, delay=40)
    wait_for_move(page, 1)
    expect(page.locator("#shield")).to_be_hidden()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    page.keyboard.press("ArrowRight")
    page.evaluate("document.querySelector('[data-move=roll]').focus()")
    page.keyboard.down("Enter")
    wait_for_move(page, 2)
    expect(page.locator("#words:not(.due) [data-move=roll]")).to_be_focused()
    page.keyboard.down("Enter")  # held, and so repeated
    page.keyboard.up("Enter")
    page.locator("[data-move=stop]").click()
    watcher.until(lambda table: table["scene"]["actors"] == [1])
    assert moves_in(watcher) == ["p1 roll", "p1 roll", "p1 stop"]


def test_a_control_keeps_its_place_when_it_is_not_offered(snap, browse, visit):
    keys = snap.lay("snap")["keys"]
    page, rival = sit(browse, snap, keys[0], **PHONE), visit(snap, keys[1])
    begin(page, rival)
    take = page.locator("[data-move=take]")
    place = middle_of(page, "[data-move=take]")
    for made in (1, 2):
        take.tap()
        wait_for_move(page, made)
        assert middle_of(page, "[data-move=take]") == place
    expect(take).to_be_disabled()


def test_a_rival_cannot_change_a_half_made_move_and_keys_make_a_whole_one(snap, browse, visit):
    keys = snap.lay("snap")["keys"]
    page, rival = sit(browse, snap, keys[0]), visit(snap, keys[1])
    begin(page, rival)
    page.keyboard.press("t")
    wait_for_move(page, 1)
    page.keyboard.press("a")
    call = "[data-word='2']"
    place = middle_of(page, call)

    assert rival.move("take") == DONE  # which touches nothing that is common
    wait_for_move(page, 2)
    expect(page.locator("#cancel")).to_have_text("Cancel")
    rival.after(2)
    assert rival.move("lay ant 1") == DONE
    expect(page.get_by_role("alert")).to_have_text("p2 was first, so your move was not made.")
    assert middle_of(page, call) == place
    page.click(call)

    for key in "b3":
        page.keyboard.press(key)
    rival.after(4)
    assert moves_in(rival) == ["p1 take", "p2 take", "p2 lay ant 1", "p1 lay bee 3"]

    in_flight = {"type": "move", "text": "lay bee 1", "prompt": rival.table["prompt"], "after": 3}
    assert rival.ask(in_flight)["code"] == "beaten"


@pytest.mark.parametrize("is_cut", [False, True], ids=["silent", "dropped"])
def test_a_dead_line_stops_the_clock_and_it_goes_on_after_a_count_in(snap, browse, visit, is_cut):
    """The deadline falls within the silence, before the server can be sure of it."""
    keys = snap.lay("snap", parameters={"patience": "100"})["keys"]
    with Proxy(snap) as proxy:
        page, rival = sit(browse, proxy, keys[0]), visit(snap, keys[1])
        page.get_by_role("button", name="I am ready").click()
        rival.until(lambda table: table["unready"] == [1])
        proxy.is_passing.clear()
        assert rival.ask(READY) == DONE
        assert rival.until(lambda table: table["clock"]["runs"])["clock"]["count_in"] > 0
        assert rival.move("take")["code"] == "paused"
        if is_cut:
            proxy.cut()

        stopped = rival.until(lambda table: table["unready"] == [0])
        assert (stopped["made"], stopped["clock"]) == (0, {"now": 0, "runs": False})
        expect(page.locator("#status")).to_have_text(re.compile("The clock stops until"))
        proxy.is_passing.set()
        assert rival.until(lambda table: table["clock"]["runs"])["clock"]["count_in"] > 0
        expect(page.locator("#log")).to_contain_text("Time runs out")
