"""Bad input gets a clear refusal and changes nothing."""

import json
import socket

import pytest
from starlette.datastructures import Headers
from websockets.exceptions import ConnectionClosed, InvalidStatus

from helpers import ROOT
from playspec.table.browser.hosts import HostCheck
from table.browser.visiting import order, play, seat

pytestmark = pytest.mark.xdist_group("server")


def test_it_listens_on_loopback(server):
    assert server.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "elsewhere.invalid"}, "wrong-host"),
        ({"Host": "localhost.elsewhere.invalid"}, "wrong-host"),
        ({"Host": "[::1"}, "wrong-host"),
        ({"Origin": "http://elsewhere.invalid"}, "wrong-origin"),
        ({"Origin": "http://127.0.0.1:1"}, "wrong-origin"),
        ({"Origin": "null"}, "wrong-origin"),
    ],
)
def test_other_hosts_and_origins_are_refused(server, headers, code):
    status, answer = server.request("POST", "/api/tables", order("tic-tac-toe"), **headers)
    assert (status, answer["code"]) == (403, code)


@pytest.mark.parametrize(
    ("listening_on", "host", "is_answered"),
    [
        ("127.0.0.1", "192.0.2.7:8000", False),
        ("0.0.0.0", "192.0.2.7:8000", True),
        ("0.0.0.0", "[2001:db8::7]:8000", True),
        ("0.0.0.0", "elsewhere.invalid", False),
        ("0.0.0.0", "", False),
        ("127.0.0.1", "den.test", True),
    ],
)
def test_only_a_server_on_a_network_answers_to_any_address(listening_on, host, is_answered):
    check = HostCheck(None, listening_on, ["https://Den.test:8443"])
    assert (check.refusal_for(Headers({"host": host})) is None) == is_answered


def test_a_socket_is_for_the_servers_own_pages(server, visit):
    key = server.lay("tic-tac-toe")["keys"][0]
    with pytest.raises(InvalidStatus, match="403"):
        visit(server, key, origin="http://elsewhere.invalid")
    assert visit(server, key, origin=server.url.rstrip("/")).until()["moves"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (order(str(ROOT / "specs/pig")), "not-offered"),
        (order("specs/pig"), "not-offered"),
        (order("big-points", mods=["specs/big-points/mods/rulebook.yaml"]), "not-offered"),
        (order("big-points", mods=[["rulebook"]]), "malformed"),
        (order("pig", [seat(), seat("search:seconds=9999")]), "not-offered"),
        (order("pig", [seat(), seat("random", reflex="median=0")]), "not-offered"),
        (order("pig") | {"plugins": ["move_log"]}, "malformed"),
        (order("pig") | {"seed": 1}, "malformed"),
        (order("pig", [seat(), "bot"]), "malformed"),
        (order("pig", [seat(), seat(name="x" * 25)]), "malformed"),
        (order("pig", parameters={"target": "count(Player)"}), "malformed"),
        (order("pig", parameters={"goal": "5"}), "not-playable"),
        (order("pig", 0), "not-playable"),
        ("[", "malformed"),
    ],
)
def test_an_order_can_ask_only_for_what_the_lobby_offers(server, body, code):
    status, answer = server.request("POST", "/api/tables", body)
    assert 400 <= status < 500
    assert answer["code"] == code
    assert answer["message"]


def test_an_oversized_order_is_refused(server):
    padded = json.dumps(order("tic-tac-toe")) + " " * 140_000
    assert server.request("POST", "/api/tables", padded)[0] == 413


def test_bad_messages_change_nothing(server, visit):
    table = server.lay("tic-tac-toe")
    first, second = visitors = [visit(server, key) for key in table["keys"]]
    move = {"type": "move", "text": "mark a1", "prompt": first.until()["prompt"]}
    refused = [
        (first, "mark a1", "malformed"),
        (first, b"\xff", "malformed"),
        (first, "[" * 4000, "malformed"),
        (first, {"type": ["move"]}, "malformed"),
        (first, move | {"text": 7}, "malformed"),
        (first, move | {"text": "\ud800"}, "malformed"),
        (first, move | {"seat": 1}, "malformed"),
        (first, move | {"text": "x" * 5000}, "too-large"),
        (first, move | {"text": "mark z9"}, "not-legal"),
        (first, move | {"prompt": "0.7"}, "stale"),
        (first, {"type": "look", "after": 1}, "stale"),
        (first, {"type": "consent", "agrees": True}, "stale"),
        (first, {"type": "scenario", "after": 0}, "not-yours"),
        (second, move, "out-of-turn"),
        (visit(server, table["spectators"]), move, "not-yours"),
    ]
    assert [who.ask(message)["code"] for who, message, _ in refused] == [r[2] for r in refused]
    play(visitors, "p1 mark a1", "p2 mark b1")
    assert first.ask(move | {"text": "mark c3"})["code"] == "stale"
    assert [line["text"] for line in second.log] == ["p1 mark a1", "p2 mark b1"]


def test_a_huge_frame_closes_only_its_socket(server, visit):
    key = server.lay("tic-tac-toe")["keys"][0]
    with pytest.raises(ConnectionClosed, match="1009"):
        visit(server, key).ask("x" * 70_000)
    assert visit(server, key).move("mark a1") == {"type": "done"}


def test_a_flood_is_refused_and_hinders_no_other_seat(server, visit):
    first, second = (visit(server, key) for key in server.lay("tic-tac-toe")["keys"])
    second.until()
    for _ in range(1000):
        second.socket.send("{}")
    assert any(second.hear().get("code") == "too-frequent" for _ in range(1000))
    assert first.move("mark a1") == {"type": "done"}


@pytest.mark.parametrize(("link", "most"), [("seat", 8), ("spectators", 50)])
def test_a_link_is_open_in_only_so_many_places(server, visit, link, most):
    table = server.lay("tic-tac-toe")
    key = table["keys"][0] if link == "seat" else table["spectators"]
    admitted = [visit(server, key) for _ in range(most)]
    for visitor in admitted:
        visitor.until()
    assert visit(server, key).hear()["code"] == "full"

    other = visit(server, table["keys"][1])
    other.until()
    admitted[0].close()
    other.hear()  # the table, since somebody has left
    assert visit(server, key).until()["made"] == 0


def test_only_a_tables_own_keys_open_or_close_it(server, visit):
    table = server.lay("tic-tac-toe")
    assert visit(server, "guess").hear()["code"] == "no-table"
    assert server.request("DELETE", f"/api/tables/{table['keys'][0]}")[0] == 403
    seated = visit(server, table["keys"][0])
    seated.until()
    assert server.request("DELETE", f"/api/tables/{table['owner']}")[0] == 200
    assert seated.hear()["code"] == "no-table"
    assert visit(server, table["keys"][1]).hear()["code"] == "no-table"


def test_a_wrong_call_is_explained(cli, tmp_path):
    database = "--database", tmp_path / "tables.sqlite"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, printed = cli("serve", "--port", taken.getsockname()[1], *database)
    assert code == 2
    assert "Choose another --port" in printed
    assert "Did you mean 'hearts'?" in cli("serve", "heart", "--port", 0, *database)[1]
