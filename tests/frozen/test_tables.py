"""The tables that the first release kept open whole, by the links that it gave out.

The cards and dice are those that its players were shown. All else follows from the rules.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from table.browser.visiting import Server, Visitor

FROZEN = Path(__file__).parent / "release-1"
LINKS = json.loads((FROZEN / "tables-links.json").read_text(encoding="utf-8"))

pytestmark = pytest.mark.xdist_group("frozen-tables")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    copy = tmp_path_factory.mktemp("frozen") / "tables.sqlite"
    with Server(shutil.copyfile(FROZEN / "tables.sqlite", copy), "--think", 0.01) as running:
        yield running


def follow(server, link):
    page, _, key = link.partition("#")
    assert server.request("GET", page)[0] == 200
    return closing(Visitor(server, key))


def told(visitor):
    return [line["text"] for line in visitor.log]


def test_a_finished_game_of_kuhn_poker_has_its_end_and_its_record(server):
    links = LINKS["kuhn-poker"]
    for seat, link in [*enumerate(links["seats"]), (None, links["spectators"])]:
        with follow(server, link) as visitor:
            table = visitor.until()
        assert (table["scene"]["seat"], table["scene"]["winners"]) == (seat, [1])
        assert [each["name"] for each in table["seats"]] == ["North", "South"]
        assert told(visitor) == ["p1 bet", "p2 call", "J is shown", "Q is shown"]
    record = server.request("GET", f"/api/records/{links['spectators'].partition('#')[2]}")[1]
    assert record["result"]["scores"] == [-2, 2]  # the queen takes an ante and a bet


def test_a_game_of_pig_goes_on_against_its_bot(server):
    with follow(server, LINKS["pig"]["seats"][0]) as person:
        assert [each["bot"] for each in person.until()["seats"]] == [None, "random"]
        assert told(person) == ["p1 roll", "A d6 shows 2", "p1 roll", "A d6 shows 6"]
        assert person.move("stop") == {"type": "done"}
        table = person.until(lambda table: table["made"] > 3)
    assert table["scene"]["scores"][0]["total"] == 2 + 6
    assert told(person)[5] in ("p2 roll", "p2 stop")
