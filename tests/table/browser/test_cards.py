"""A duel in Chromium: a pasted deck list, and a click on one of two twins."""

import pytest
from playwright.sync_api import expect

from table.browser.visiting import Server

pytestmark = pytest.mark.xdist_group("chromium")

DUEL = """
playspec: 1
name: duel
players: 1
decks: {in: Player.den, lists: {pair: {Wolf: 2}}}
components:
  Card: {fields: {wounds: int}, items: [Wolf]}
  Player: {fields: {den: zone of Card, hand: {type: zone of Card, visible: owner}}}
phases:
  main: {steps: [setup, acting]}
  setup: |
    me.den[1].wounds = 4
    me.den[2].wounds = 8
  acting: {repeat: 3}
actions:
  heal: {in: acting, args: {beast: me.den where it.wounds}, do: beast.wounds -= 1}
"""


@pytest.mark.soak
def test_a_long_list_is_pasted_and_a_click_picks_the_very_twin(write, tmp_path, browse):
    with Server(tmp_path / "tables.sqlite", str(write("duel/game.yaml", DUEL))) as server:
        page = browse(server.link("").partition("table#")[0])
        page.get_by_label("Seat 1: deck", exact=True).select_option("")
        page.get_by_label("Seat 1: deck list").fill(
            "# a note\n" * 900 + "3 Wolf\nSideboard\n1 Wolf"
        )
        page.click("#lay")
        expect(page.locator("#tables .problem")).to_contain_text(
            "902:1: The list is read only as far as", timeout=60_000
        )
        page.get_by_role("link", name="Sit").click()
        expect(page.locator("[data-word='Wolf@2']")).to_contain_text("wounds 8")
        expect(page.locator("[data-entry='p1.den'] [data-lit]")).to_have_count(2)
        page.locator("[data-lit]", has_text="wounds 8").click()
        expect(page.locator(".mark")).to_have_text(["wounds 4", "wounds 7"])
