"""Bad input gets a clear refusal and changes nothing, and secrets stay on the server."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

import playspec
from helpers import ROOT, fields
from playspec.errors import PlayspecError
from playspec.table.browser.database import Database
from table.browser.visiting import Server, order, play, seat

pytestmark = pytest.mark.xdist_group("server")

WIN = "p1 mark a1", "p2 mark b1", "p1 mark a2", "p2 mark b2", "p1 mark a3"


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
    padded = json.dumps(order("tic-tac-toe")) + " " * 5000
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


def test_only_a_tables_own_keys_open_or_close_it(server, visit):
    table = server.lay("tic-tac-toe")
    assert visit(server, "guess").hear()["code"] == "no-table"
    assert server.request("DELETE", f"/api/tables/{table['keys'][0]}")[0] == 403
    seated = visit(server, table["keys"][0])
    seated.until()
    assert server.request("DELETE", f"/api/tables/{table['owner']}")[0] == 200
    assert seated.hear()["code"] == "no-table"
    assert visit(server, table["keys"][1]).hear()["code"] == "no-table"


def test_the_record_waits_for_the_end(server, visit, cli, write):
    table = server.lay("tic-tac-toe")
    visitors, path = [visit(server, k) for k in table["keys"]], f"/api/records/{table['keys'][1]}"
    play(visitors, *WIN[:-1])
    assert server.request("GET", path)[1]["code"] == "not-over"
    play(visitors, WIN[-1])
    assert visitors[0].undo()["code"] == "no-undo"
    record = server.request("GET", path)[1]
    assert record["result"]["winners"] == [0]
    assert cli("replay", write("game.json", json.dumps(record)))[0] == 0


def test_what_a_seat_receives_does_not_depend_on_others_secrets(tmp_path, visit):
    """Two deals give p1 the same card and p2 different ones, and p2 folds without showing."""
    game = playspec.load("kuhn-poker")
    deals = {seed: fields(game.start(seed)) for seed in range(7_000_001, 7_000_040)}
    (seed, deal), *rest = deals.items()
    other = next(s for s, d in rest if d["p1.card"] == deal["p1.card"] and d != deal)
    transcripts = []
    for each in (seed, other):
        with Server(tmp_path / f"{each}.sqlite", "kuhn-poker", "--seed", each) as server:
            table, visitors = server.lay("kuhn-poker"), []
            for key in (*table["keys"], table["spectators"]):
                visitors.append(visit(server, key))
                visitors[-1].until()
                for earlier in visitors[:-1]:
                    earlier.hear()
            first = visitors[0]
            first.move("fold")
            play(visitors, "p1 bet")
            first.ask({"type": "look", "after": 0})
            visitors[2].ask({"type": "look", "after": 0})
            first.move("call")
            play(visitors, "p2 fold")
            assert first.table["scene"]["over"]
            assert not any(str(each) in text for visitor in visitors for text in visitor.heard)
            transcripts.append([visitor.heard for visitor in visitors])
    assert [a == b for a, b in zip(*transcripts, strict=True)] == [True, False, True]


def test_acknowledged_moves_outlive_a_kill_and_tables_are_capped(tmp_path, visit):
    with Server(
        tmp_path / "tables.sqlite", "--most-tables", 1, "--allow-host", "den.test"
    ) as server:
        table = server.lay("tic-tac-toe")
        visitors = [visit(server, key) for key in table["keys"]]
        play(visitors, *WIN[:3])
        last = {"type": "move", "text": "mark b2", "prompt": visitors[1].table["prompt"]}
        assert visitors[1].ask(last) == {"type": "done"}
        server.kill()
        server.start()
        back = visit(server, table["keys"][1])
        assert back.until()["made"] == 4
        assert [line["text"] for line in back.log] == list(WIN[:4])
        assert back.ask(last)["code"] == "stale"

        assert server.request("POST", "/api/tables", order("pig"))[1]["code"] == "too-many-tables"
        assert server.request("DELETE", f"/api/tables/{table['owner']}", Host="den.test")[0] == 200
        server.lay("tic-tac-toe")


def test_a_database_of_another_format_is_left_alone(tmp_path):
    Database(path := tmp_path / "tables.sqlite").close()
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    with closing(sqlite3.connect(foreign := tmp_path / "other.sqlite")) as database:
        database.execute("CREATE TABLE recipes (name)")
    (text := tmp_path / "notes.txt").write_text("Not a database. " * 20)
    for file, reason in ((path, "format 99"), (foreign, "other program"), (text, "not a database")):
        before = file.read_bytes()
        with pytest.raises(PlayspecError, match=reason):
            Database(file)
        assert file.read_bytes() == before


def test_two_servers_cannot_share_a_database(tmp_path):
    Database(path := tmp_path / "tables.sqlite").close()
    with closing(Database(path)), pytest.raises(PlayspecError, match="another server is using it"):
        Database(path)


def test_a_wrong_call_is_explained(cli, tmp_path):
    database = "--database", tmp_path / "tables.sqlite"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, printed = cli("serve", "--port", taken.getsockname()[1], *database)
    assert code == 2
    assert "Choose another --port" in printed
    assert "Did you mean 'hearts'?" in cli("serve", "heart", "--port", 0, *database)[1]
