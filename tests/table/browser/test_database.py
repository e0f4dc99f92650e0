"""What is acknowledged is kept: over a kill, a full disk, and a change of the game's files."""

import shutil
import sqlite3
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest

from playspec.errors import PlayspecError
from playspec.table.browser import database
from playspec.table.browser.database import Database
from table.browser.visiting import DONE, WIN, Server, order, play, seat

pytestmark = pytest.mark.xdist_group("server")


WALKING = """
playspec: 1
name: walking
players: 2
components:
  Table: {fields: {steps: int}}
phases:
  main: {turns: players, repeat: 5}
actions:
  walk: {in: main, args: {far: 1..3}, do: steps += far}
"""


def run(path, query):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(query).fetchall()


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
    run(path, "PRAGMA user_version = 99")
    run(foreign := tmp_path / "other.sqlite", "CREATE TABLE recipes (name)")
    (text := tmp_path / "notes.txt").write_text("Not a database. " * 20)
    reasons = {path: "format 99.* newer release", foreign: "other program", text: "not a database"}
    for file, reason in reasons.items():
        before = file.read_bytes()
        with pytest.raises(PlayspecError, match=reason):
            Database(file)
        assert file.read_bytes() == before


def test_two_servers_cannot_share_a_database(tmp_path):
    Database(path := tmp_path / "tables.sqlite").close()
    with closing(Database(path)), pytest.raises(PlayspecError, match="another server is using it"):
        Database(path)


def test_an_older_format_is_migrated_whole_or_not_at_all(tmp_path, monkeypatch):
    Database(path := tmp_path / "tables.sqlite").close()
    released, step = database.MIGRATIONS, "CREATE TABLE notes (text)"
    monkeypatch.setattr(database, "MIGRATIONS", [*released, step, "DROP TABLE nothing_such"])
    with pytest.raises(PlayspecError, match="no such table"):
        Database(path)
    assert run(path, "PRAGMA user_version") == [(len(released),)]

    monkeypatch.setattr(database, "MIGRATIONS", [*released, step])
    Database(path).close()
    assert run(path, "PRAGMA user_version") == [(len(released) + 1,)]
    assert run(path, "SELECT * FROM notes") == []


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="It needs Linux's prlimit.")
def test_what_the_disk_refuses_does_not_happen(tmp_path, visit):
    with Server(tmp_path / "tables.sqlite", "tic-tac-toe", "--think", 0.01) as server:
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        first, second = visitors = [visit(server, k) for k in server.lay("tic-tac-toe")["keys"]]
        against_a_bot = server.lay("tic-tac-toe", [seat("random"), seat()])
        play(visitors, "p1 mark a1")
        assert first.undo() == DONE

        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        assert second.move("mark b1")["code"] == "not-saved"
        assert second.ask({"type": "consent", "agrees": True})["code"] == "not-saved"
        assert server.request("POST", "/api/tables", order("tic-tac-toe"))[1]["code"] == "not-saved"
        person = visit(server, against_a_bot["keys"][1])
        assert "could not save" in person.until(lambda table: table["problem"])["problem"]
        assert person.table["made"] == 0

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert person.after(1)["problem"] is None
        play(visitors, "p2 mark c1")
        assert [line["text"] for line in first.log] == ["p1 mark a1", "p2 mark c1"]
    kept = run(tmp_path / "tables.sqlite", "SELECT text FROM moves WHERE table_id = 1")
    assert kept == [("mark a1",), ("mark c1",)]


def test_a_table_keeps_its_own_rules_and_its_moves_whatever_happens(write, visit, tmp_path):
    write("walking/game.yaml", WALKING)
    with Server(path := tmp_path / "tables.sqlite", "walking") as server:
        sound, damaged = (server.lay("walking") for _ in range(2))
        for table in (sound, damaged):
            play([visit(server, key) for key in table["keys"]], "p1 walk 3", "p2 walk 1")
    shutil.rmtree(tmp_path / "walking")
    run(path, "UPDATE tables SET folder = NULL")  # as for a shipped game
    run(path, "UPDATE moves SET text = 'fly' WHERE table_id = 2 AND number = 0")

    with Server(path) as server:
        first = visit(server, sound["keys"][0])
        assert first.move("walk 2") == DONE
        assert first.after(3)["scene"]["table"][0]["value"] == 6
        assert visit(server, damaged["keys"][0]).hear()["code"] == "not-playable"
        assert "'fly' is not a legal move" in server.stop()
    assert run(path, "SELECT text FROM moves WHERE table_id = 2") == [("fly",), ("walk 1",)]
    assert [file.name for file in tmp_path.iterdir()] == ["tables.sqlite"]


def test_a_commit_reaches_the_disk_on_macos_too(tmp_path):
    with closing(Database(tmp_path / "tables.sqlite")) as opened:
        assert opened._db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_script_is_sent_as_javascript_whatever_the_system_calls_it(tmp_path):
    code = "import mimetypes as m, playspec.cli as c; m.add_type('text/plain', '.js'); c.main()"
    with (
        Server(tmp_path / "tables.sqlite", entry=("-c", code)) as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection,
    ):
        connection.request("HEAD", "/static/table.js")
        assert connection.getresponse().headers.get_content_type() == "text/javascript"
