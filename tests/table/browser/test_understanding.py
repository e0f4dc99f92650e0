"""What happened, what is asked, what each choice does, and the pictures, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from table.browser.clicking import sit, wait_for_move
from table.browser.visiting import Server, play

pytestmark = pytest.mark.xdist_group("chromium")

SQUARE = """<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
<script>document.documentElement.id = "ran"</script><rect width="8" height="8"/></svg>"""
GALLERY = """
playspec: 1
name: gallery
players: 2
components:
  Card: {table: cards.csv, fields: {cost: int}}
  Cell: {grid: {columns: 2, rows: 1}, fields: {hung: slot of Card}}
  Player: {fields: {hand: {type: zone of Card, visible: owner}, coins: int = 5}}
  Table: {fields: {sold: zone of Card}}
phases:
  main: {steps: [deal, rounds]}
  deal: |
    move owl to p1.hand
    move fox to p2.hand
    for die in 1..4: p1.coins += roll(1) - 1
  rounds: {steps: [hanging, selling], repeat: 1}
  hanging: {turns: players, prompt: "Hang a picture, with {coins} coins."}
  selling: "for cell in Cell: move cell.hung to sold"
actions:
  hang:
    in: hanging
    args: {card: me.hand}
    do: |
      me.coins -= card.cost
      move card to first(Cell where not it.hung).hung
layout: {components: {Cell: {backdrop: wall.svg}}}
"""


def test_a_table_explains_itself_and_shows_only_the_pictures_that_a_seat_may_see(
    write, browse, visit, cli, tmp_path
):
    write("gallery/game.yaml", GALLERY)
    rows = "owl,2,art\\owl.svg", "fox,3,fox.svg", "cat,1,../cat.svg"
    write("gallery/cards.csv", "\n".join(["name,cost,Art", *rows]))
    for name in ("gallery/art/owl.svg", "gallery/art/fox.svg", "gallery/wall.svg", "cat.svg"):
        write(name, SQUARE)
    assert re.search(r"cards.csv:4:.*outside the game's folder", cli("validate", "gallery")[1])

    with Server(tmp_path / "tables.sqlite", "gallery") as server:
        keys = server.lay("gallery")["keys"]
        page, rival = sit(browse, server, keys[0]), visit(server, keys[1])

        def status(id_):
            return server.request("GET", f"/api/art/{keys[0]}?of={id_}")[0]

        page.wait_for_function("() => document.querySelector('#own img')?.naturalWidth === 8")
        assert [*map(status, ["Card:owl", "Cell:", "Card:fox", "Card:cat"])] == [200, 200, 404, 404]
        alone = browse(f"{server.url}api/art/{keys[0]}?of=Card:owl")
        expect(alone.locator("rect")).to_have_count(1)
        expect(alone.locator("#ran")).to_have_count(0)

        expect(page.locator("#log li:visible")).to_have_text(["Round 1"])
        expect(page.locator("#status")).to_have_text("Your move. Hang a picture, with 5 coins.")
        expect(page.locator("[data-move='hang owl'] .effects")).to_have_text("-2 coins")
        page.locator("[data-move='hang owl']").click()
        wait_for_move(page, 1)
        rival.after(1)
        page.evaluate("() => { window.setTimeout = () => {}; }")  # so that the glimpse lasts
        play([rival, rival], "p2 hang fox")
        expect(page.locator(".board .mark image")).to_have_count(2)
        expect(page.locator("#latest")).to_contain_text("pays 3 coins")
        assert status("Card:fox") == 200
        slides = (
            "() => (document.querySelector('#surface').click(), document.getAnimations().length)"
        )
        assert page.evaluate(slides) >= 2
        expect(page.locator("[data-entry=sold] .piece")).to_have_count(2)
