"""Invitations, stand-ins, resigning, rematches and the host's list, through the protocol."""

import http.client
import ssl

import pytest
import trustme
from websockets.sync.client import connect

from table.browser.visiting import DONE, PATIENCE, WIN, Server, guest, order, play, seat

pytestmark = pytest.mark.xdist_group("server")


def sit(number, key):
    return {"type": "sit", "seat": number, "name": "Guest", "key": key}


def hand_over(number):
    return {"type": "hand_over", "seat": number}


def listing(server, *owners, host=""):
    return server.request("POST", "/api/listing", {"host": host, "owners": owners})[1]


def test_a_guests_key_reaches_nobody_else(server, visit):
    table, key = server.lay("kuhn-poker", [seat(), guest()]), "the-key-of-a-guest-00001"
    assert table["keys"][1] is None
    host, door, late = (visit(server, k) for k in (table["keys"][0], *[table["invitation"]] * 2))
    assert host.until()["invitation"] == table["invitation"]
    assert door.until()["scene"]["seat"] is None

    for who, message, code in [
        (host, sit(1, key), "not-yours"),
        (visit(server, table["spectators"]), sit(1, key), "not-yours"),
        (door, sit(0, key), "stale"),
        (door, sit(2, key), "malformed"),
        (door, sit(1, "short"), "malformed"),
        (door, sit(1, table["keys"][0]), "not-saved"),
    ]:
        assert who.ask(message)["code"] == code
    assert door.ask(sit(1, key)) == {"type": "seated", "key": key}
    assert late.ask(sit(1, key[::-1]))["code"] == "stale"

    assert visit(server, key).until()["scene"]["seat"] == 1
    assert host.until(lambda t: t["seats"][1]["is_here"])["seats"][1]["name"] == "Guest"
    told = [*host.heard, *late.heard, str(listing(server, host=server.host_key))]
    assert not any(key in each for each in told)


@pytest.mark.soak
def test_a_seat_goes_to_a_bot_and_comes_back(server, visit):
    table = server.lay("tic-tac-toe")
    first, second = visitors = [visit(server, key) for key in table["keys"]]
    play(visitors, "p1 mark a1")
    assert first.ask(hand_over(1))["code"] == "not-yours"
    assert first.undo() == DONE
    second.close()
    first.until(lambda t: t["undo"] and not t["seats"][1]["is_here"])
    assert visit(server, table["spectators"]).ask(hand_over(1))["code"] == "not-yours"

    assert first.ask(hand_over(1)) == DONE
    assert first.after(0)["undo_answer"] == {"seat": 0, "refused_by": None}  # a bot need not agree
    assert first.move("mark b2") == DONE
    first.after(2)

    second = visit(server, table["keys"][1])
    assert second.until()["seats"][1]["has_stand_in"]
    assert second.ask({"type": "take_back"}) == DONE
    play([first, second], f"p1 {first.table['moves'][0]['text']}")
    assert second.move(second.table["moves"][0]["text"]) == DONE


def test_a_resignation_ends_a_game_of_two_and_a_bot_plays_on_among_more(server, visit):
    table = server.lay("tic-tac-toe")
    first, second = (visit(server, key) for key in table["keys"])
    assert second.ask({"type": "resign"}) == DONE
    assert first.until(lambda t: t["is_over"])["moves"] == []
    assert first.move("mark a1")["code"] == "game-over"
    assert second.ask({"type": "take_back"})["code"] == "not-yours"
    assert server.request("GET", f"/api/records/{table['keys'][0]}")[1]["result"] is None
    assert listing(server, table["owner"])[0]["is_over"]

    first = visit(server, server.lay("big-points", 3)["keys"][0])
    assert first.ask({"type": "resign"}) == DONE
    assert not first.until(lambda t: t["made"])["is_over"]


def test_a_rematch_keeps_people_and_settings_and_all_outlives_the_server(tmp_path, visit):
    with Server(tmp_path / "tables.sqlite", "pig") as server:
        table = server.lay("pig", [seat(name="Host"), guest()], parameters={"target": "7"})
        visit(server, table["invitation"]).ask(sit(1, key := "k" * 24))
        first, second = (visit(server, each) for each in (table["keys"][0], key))
        assert second.ask({"type": "rematch"})["code"] == "not-over"
        assert second.ask({"type": "resign"}) == DONE
        assert [each.ask({"type": "rematch"}) for each in (second, first)] == [DONE, DONE]
        keys = [each.until(lambda t: t["rematch"])["rematch"] for each in (first, second)]
        assert not any(keys[1] in each for each in first.heard)
        server.kill()
        server.start()

        assert visit(server, key).until()["rematch"] == keys[1]
        again = visit(server, keys[1])
        assert (again.until()["scene"]["seat"], again.table["is_over"]) == (1, False)
        assert [each["name"] for each in again.table["seats"]] == ["Host", "Guest"]
        assert "Target (7)" in again.heard[0]
        new, old = listing(server, table["owner"])
        assert [each["key"] for each in new["seats"]] == [keys[0], None]
        assert (new["is_over"], old["is_over"]) == (False, True)


def test_the_host_finds_every_table_on_another_port_and_nobody_else_does(
    tmp_path, monkeypatch, visit
):
    monkeypatch.setenv("PLAYSPEC_DATA", str(tmp_path / "playspec"))
    with Server(None, "tic-tac-toe") as server:
        table = server.lay("tic-tac-toe")
        play([visit(server, key) for key in table["keys"]], *WIN)
    (kept,) = tmp_path.glob("playspec/*.sqlite")
    for file in kept.parent.iterdir():  # as if it had been served on a port of its own
        file.rename(file.with_name(file.name.replace("-0.", "-8000.")))
    with Server(None, "tic-tac-toe") as moved, Server(None, "tic-tac-toe") as beside:
        assert moved.host_key == server.host_key != beside.host_key
        (found,) = listing(moved, host=moved.host_key)
        assert (found["owner"], found["made"], found["is_over"]) == (table["owner"], 5, True)
        assert listing(moved) == listing(moved, table["keys"][0], host=beside.host_key) == []


def test_a_seat_is_not_for_both_a_bot_and_a_guest(server):
    both = order("pig", [seat(), guest() | {"bot": "random"}])
    assert server.request("POST", "/api/tables", both)[1]["code"] == "malformed"


def test_https_from_a_given_certificate(tmp_path, cli):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(certificate)
    issued.private_key_pem.write_to_path(key)
    flags = "--certificate", certificate, "--private-key", key
    with Server(tmp_path / "tables.sqlite", *flags) as server:
        assert server.url.startswith("https://")
        lobby = http.client.HTTPSConnection("127.0.0.1", server.port, context=trust)
        lobby.request("GET", "/")
        assert b"Lay the table" in lobby.getresponse().read()
        lobby.close()
        address = server.socket_url("none").replace("ws:", "wss:")
        with connect(address, ssl=trust, proxy=None, origin=server.url.rstrip("/")) as socket:
            assert "no-table" in socket.recv(PATIENCE)

    for given, reason in [
        (flags[:2], "Give a PEM certificate and its key"),
        (flags[2:], "goes with --certificate"),
        (("--certificate", tmp_path / "nothing.pem"), "There is no file"),
    ]:
        code, printed = cli("serve", "--port", 0, "--database", tmp_path / "other.sqlite", *given)
        assert (code, reason in printed) == (2, True)
