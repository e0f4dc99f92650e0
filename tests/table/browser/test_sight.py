"""All that decides a move is in sight, and is drawn for what it is, in Chromium."""

import pytest
from playwright.sync_api import expect

from table.browser.clicking import sit, wait_for_move
from table.browser.visiting import READY, Server, play, seat

pytestmark = pytest.mark.xdist_group("chromium")

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const { x, y, width, height } = each.getBoundingClientRect();
    return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((each) => each.textContent)"""
FAR = """
playspec: 1
name: far
players: 1
components:
  Home: {grid: {columns: 3, rows: 9}, fields: {n: int}}
  Away: {track: 1..4, fields: {n: int}}
phases: {main: {turns: p1}}
actions:
  stay: {in: main, args: {space: Home}, do: space.n += 1}
  go: {in: main, args: {space: Away}, do: space.n += 1}
"""
ZOO = """
playspec: 1
name: zoo
players: 4
components:
  Card: {items: [{name: "card{n}", n: 1..60, text: It does what a card does.}], fields: {n: int}}
  Space: {grid: {columns: 2, rows: 1}}
  Pen:
    fields: {space: Space, park: int, keeper: optional Player, food: slot of Food}
    items: [{name: "pen{park}{space}", space: Space, park: 1..2}]
  Food: {items: {hay: 1}}
  Vet: {items: [p1a, p2a, p2b, p3_nurse]}
  Job: {items: [gate], fields: {queue: list of Player}}
  Player: {fields: {hand: zone of Card, bid: int}}
  Table: {fields: {shop: zone of Card, guard: optional Job, vets: list of Vet}}
phases:
  main: {steps: [deal, keeping]}
  deal: |
    move Card[:14] to shop
    move Card[14:27] to p1.hand
    move hay to pen1b1.food
    gate.queue += [p2]
    vets = [p1a, p2b, p3_nurse]
    p1.bid = roll(1) - 1
  keeping: {turns: p1}
actions:
  keep:
    in: keeping
    args: {space: Space, price: 0..1}
    do: |
      first(Pen where it.space == space and it.park == 1).keeper = me
      me.bid = price
      log "The zoo is full"
scoring: {lines: {pens: count(Pen where it.keeper == me), debts: -1}}
layout:
  components:
    Pen: {placed_by: space, split_by: park}
  fields:
    Pen.shut: {is: this.park == 2, display: faded}
    shop: {display: cards}
  actions:
    keep: {label: look after}
"""


@pytest.mark.soak
def test_a_crowded_table_fits_and_its_stand_in_spaces_can_be_clicked(write, browse, tmp_path):
    write("zoo/game.yaml", ZOO)
    with Server(tmp_path / "tables.sqlite", "zoo") as server:
        key = server.lay("zoo", [seat(name=f"Bartholomew {n}") for n in range(4)])["keys"][0]
        phone = sit(browse, server, key, **PHONE)
        assert phone.evaluate(OUT_OF_SIGHT, "#own h2, #totals b, #status") == []
        page = sit(browse, server, key, **DESKTOP)
        page.wait_for_selector("#words.due", state="detached")
        wanted = "main .card, .space[data-lit], #scores td, #choices button:not([hidden])"
        assert page.evaluate(OUT_OF_SIGHT, wanted) == []
        expect(page.locator("#scores td")).to_have_count(12)
        expect(page.locator("#scores tbody th")).to_have_text(["pens", "debts (points)"])
        vets = ["Bartholomew 0's vet", "Bartholomew 1's vet b", "Bartholomew 2's nurse"]
        expect(page.locator("[data-entry=vets] .piece")).to_have_text(vets)
        expect(page.locator("#log [data-about=roll]")).to_have_class("set-up")
        expect(page.locator(".space[data-faded]")).to_have_count(2)
        expect(page.locator(".list-item .token.pawn")).to_have_count(1)

        page.locator("[data-lit][data-pick='Pen:pen1a1']").click()
        page.locator("[data-word='0']").click()
        wait_for_move(page, 1)
        expect(page.locator("#log [data-about=move]")).to_contain_text("look after a1 price 0")
        expect(page.locator(".space .mark.pawn")).to_have_count(1)
        expect(page.locator("#ending")).to_contain_text("The zoo is full")


def test_choices_that_are_out_of_sight_are_pointed_to(write, tmp_path, browse):
    write("far/game.yaml", FAR)
    with Server(tmp_path / "t.sqlite", tmp_path / "far") as server:
        page = sit(browse, server, server.lay("far", [seat()])["keys"][0], **PHONE)
        page.get_by_role("button", name="More to pick from: Away").click()
        expect(page.get_by_role("button", name="More to pick from: Away")).to_be_hidden()


def test_a_phone_shows_every_call_against_the_clock(server, browse, visit):
    slow = dict.fromkeys(["opening_time", "answer_time", "slap_time"], "600000")
    keys = server.lay("tarantel-tango", 2, parameters=slow)["keys"]
    seats, phone = [visit(server, key) for key in keys], sit(browse, server, keys[1], **PHONE)
    for each in seats:
        each.ask(READY)
    for each in seats:
        each.until(lambda table: not table["unready"])
    play(seats, "p1 open 0")
    expect(phone.locator("#words [data-word]")).to_have_count(13)
    phone.wait_for_selector("#words.due", state="detached")
    assert phone.evaluate(OUT_OF_SIGHT, "#words [data-word]") == []
