"""A friend's mod from its file to the table, and a series there, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect

from docs.test_examples import BLOCK
from helpers import ROOT
from table.browser.visiting import WIN, Server, order, play, seat

pytestmark = pytest.mark.xdist_group("chromium")


def test_the_manuals_pack_is_installed_and_played(write, cli, browse, tmp_path, monkeypatch):
    for _, title, text in BLOCK.findall((ROOT / "docs/sharing.md").read_text(encoding="utf-8")):
        if title:
            write(title, text.replace("Acorn,3,10,\n", ""))
    assert cli("pack", "lucky-charms/lucky-charms.yaml")[0] == 0
    shutil.rmtree(tmp_path / "lucky-charms")
    monkeypatch.setenv("PLAYSPEC_DATA", str(tmp_path / "data"))
    assert cli("install", "lucky-charms.zip")[0] == 0
    flags = "pig", "--mod", "turn-timer", "--series", 2
    with Server(tmp_path / "tables.sqlite", *flags) as server:
        lobby = browse(server.url)
        expect(lobby.get_by_role("checkbox", name="turn-timer")).to_be_checked()
        lobby.get_by_role("checkbox", name="lucky-charms").check()
        lobby.get_by_text("What it changes").nth(1).click()
        expect(lobby.get_by_text("New in the box: 3 of Charm.")).to_be_visible()
        lobby.get_by_role("button", name="Lay the table").click()
        lobby.get_by_role("link", name="Sit: p1").click()
        expect(lobby.locator("#title")).to_contain_text("lucky-charms + turn-timer Game 1 of 2")
        lobby.wait_for_function("[...document.images].some((each) => each.naturalWidth > 0)")
        lobby.get_by_role("button", name="I am ready").click()
        expect(lobby.locator("#countdown")).to_be_visible()
        expect(lobby.locator("#status")).to_contain_text("Your move")


def test_each_link_leads_to_its_players_next_seat(server, visit):
    asked = order("tic-tac-toe", [seat(name="Ann"), seat(name="Bob")]) | {"series": 2}
    keys = [each["key"] for each in server.request("POST", "/api/tables", asked)[1]["seats"]]
    play(first := [visit(server, key) for key in keys], *WIN)
    assert first[0].ask({"type": "rematch"}) == {"type": "done"}
    ann, bob = (visit(server, v.until(lambda table: table["rematch"])["rematch"]) for v in first)
    assert (ann.until()["scene"]["seat"], ann.table["seats"][0]["name"]) == (1, "Bob")
    assert bob.ask({"type": "resign"}) == {"type": "done"}
    series = ann.until(lambda table: table["is_over"])["series"]
    assert series["rows"][1:] == [["Ann", "1", "0", "1", "2"], ["Bob", "0", "0", "0", "0"]]
    assert series["verdict"] == "Ann wins the series, on games won."


def test_a_turn_timer_moves_for_a_person(server, visit):
    table = server.lay("tic-tac-toe", mods=["turn-timer"], parameters={"seconds_a_move": "1"})
    people = [visit(server, key) for key in table["keys"]]
    for each in people:
        each.ask({"type": "ready", "is_ready": True})
    people[1].after(1)
    assert "p1 ran out of time" in people[1].log[-1]["text"]
