"""Undo, bots, the clock and the designer's reload, through the server's protocol."""

import asyncio
import os
import time

import pytest

from playspec.errors import PlayspecError
from playspec.table.browser.workers import Workers
from table.browser.visiting import DONE, READY, Server, play, seat

pytestmark = pytest.mark.xdist_group("server")


COUNTING = """
playspec: 1
name: counting
players: 2
components:
  Table: {fields: {total: int}}
phases:
  main: {turns: players, until: total >= 20}
actions:
  add: {in: main, args: {amount: 1..3}, do: total += amount}
"""
CRASH = "  crash: {in: main, do: total = 1 // (total - total)}\n"


def test_undo_needs_the_others_consent(server, visit):
    first, second = visitors = [visit(server, key) for key in server.lay("tic-tac-toe")["keys"]]
    opening = first.until()
    play(visitors, "p1 mark a1", "p2 mark b1")
    assert first.undo() == DONE
    assert second.until(lambda t: t["undo"])["undo"] == {"seat": 0, "moves": 2, "waiting_for": [1]}
    assert first.ask({"type": "consent", "agrees": True})["code"] == "stale"
    assert second.ask({"type": "consent", "agrees": False}) == DONE
    assert second.until(lambda table: not table["undo"])["made"] == 2

    assert first.undo() == DONE
    assert second.ask({"type": "consent", "agrees": True}) == DONE
    assert first.after(0)["scene"] == opening["scene"]
    assert first.log == []
    late = {"type": "move", "text": "mark a1", "prompt": opening["prompt"]}
    assert first.ask(late)["code"] == "stale"
    assert first.move("mark c3") == DONE


def test_undo_stops_at_a_roll(server, visit):
    visitors = [visit(server, key) for key in server.lay("pig")["keys"]]
    play(visitors, "p1 roll")
    assert not visitors[0].table["may_undo"]
    assert visitors[0].undo()["code"] == "no-undo"


def test_a_forced_pass_is_made_for_you(server, visit):
    """In Carson City, whoever has placed their last cowboy can only stop."""
    visitors, sent = [visit(server, key) for key in server.lay("carson-city")["keys"]], []
    while visitors[0].until()["made"] == len(sent):
        actor = next(number for number, each in enumerate(visitors) if each.until()["moves"])
        moves = [move["text"] for move in visitors[actor].table["moves"]]
        sent.append(f"p{actor + 1} {next(text for text in moves if text != 'stop')}")
        play(visitors, sent[-1])
    made = [line["text"] for line in visitors[0].log if line["about"] == "move"]
    assert made[: len(sent)] == sent
    assert made[len(sent)] in ("p1 stop", "p2 stop")


def test_thinking_bots_answer_and_need_not_consent(server, visit):
    person = visit(server, server.lay("tic-tac-toe", [seat(), seat("greedy")])["keys"][0])
    assert person.move("mark b2") == DONE
    person.after(2)
    assert person.undo() == DONE
    person.after(0)

    watcher = visit(server, server.lay("tic-tac-toe", [seat("search")] * 2)["spectators"])
    assert watcher.until(lambda table: table["scene"]["over"])["made"] >= 5


def test_a_race_waits_for_everyone_and_its_deadline_passes_by_itself(server, visit):
    table = server.lay("seven-ate-nine", parameters={"idle_limit": "200"})
    first, second = (visit(server, key) for key in table["keys"])
    assert first.ask(READY) == DONE
    assert first.until(lambda t: t["unready"] == [1])["clock"] == {"now": 0, "runs": False}
    assert first.move("draw")["code"] == "paused"
    assert second.ask(READY) == DONE
    assert first.until(lambda table: table["scene"]["over"])["clock"]["now"] > 200
    assert [(line["about"], line["time"]) for line in first.log] == [("timeout", 200)]


def test_no_race_is_won_while_an_undo_stops_the_clock(write, visit, tmp_path):
    write("counting/game.yaml", COUNTING.replace("turns: players", "race: players"))
    with Server(tmp_path / "tables.sqlite", "counting") as server:
        first, second = visitors = [visit(server, key) for key in server.lay("counting")["keys"]]
        assert [each.ask(READY) for each in visitors] == [DONE, DONE]
        play(visitors, "p1 add 1")
        assert first.undo() == DONE
        assert first.move("add 3")["code"] == "paused"
        assert second.ask({"type": "consent", "agrees": False}) == DONE
        assert first.move("add 3") == DONE


def test_a_bot_waits_for_its_reflexes(server, visit):
    table = server.lay("seven-ate-nine", [seat(), seat("random", reflex="slow")])
    person = visit(server, table["keys"][0])
    assert person.ask(READY) == DONE
    person.until(lambda table: table["made"])
    assert person.log[0]["text"] == "p2 draw"
    assert person.log[0]["time"] > 380  # 1100 ms, less the widest spread of 3.5 times 0.3


def test_a_job_is_stopped_when_its_time_is_up():
    async def run():
        workers = Workers(1, idle_seconds=60)
        first = await workers.run(60, os.getpid)
        with pytest.raises(PlayspecError, match="did not finish"):
            await workers.run(0.01, time.sleep, 600)
        with pytest.raises(PlayspecError, match="died"):
            await workers.run(60, os._exit, 1)
        assert await workers.run(60, os.getpid) not in (first, os.getpid())
        await workers.close()

    asyncio.run(run())


def test_a_designers_table_follows_the_files(write, visit, cli, tmp_path):
    def total(table):
        return table["scene"]["table"][0]["value"]

    write("counting/game.yaml", COUNTING + CRASH)
    with Server(tmp_path / "tables.sqlite", "counting") as server:
        assert [game["name"] for game in server.request("GET", "/api/games")[1]["games"]] == [
            "counting"
        ]
        first, _ = visitors = [visit(server, key) for key in server.lay("counting")["keys"]]
        play(visitors, "p1 add 1", "p2 add 3", "p1 add 2")
        assert "counting/game.yaml:10" in visitors[1].move("crash")["message"]

        write("counting/game.yaml", COUNTING.replace("+= amount", "+= amout"))
        assert "counting/game.yaml:9" in first.until(lambda table: table["problem"])["problem"]
        assert total(first.table) == 6

        write("counting/game.yaml", COUNTING.replace("1..3", "1..2"))
        assert first.until(lambda table: table["dropped"] and not table["problem"])["dropped"] == 2
        assert total(first.table) == 1

        write("counting/game.yaml", COUNTING.replace("+= amount", "+= 2 * amount"))
        assert total(first.after(3)) == 12

        proxied = {"additional_headers": {"X-Forwarded-For": "192.0.2.7"}}
        far = visit(server, server.lay("counting")["keys"][0], **proxied)
        assert far.ask({"type": "scenario", "after": 0})["code"] == "not-yours"
        saved = [first.ask({"type": "scenario", "after": moves})["file"] for moves in (3, 1)]
    assert saved == ["scenarios/position-1.yaml", "scenarios/position-2.yaml"]
    assert "total: 12" in (tmp_path / "counting" / saved[0]).read_text()
    assert "total: 2" in (tmp_path / "counting" / saved[1]).read_text()
    code, printed = cli("test", "counting")
    assert code == 0, printed


@pytest.mark.soak
def test_a_bot_does_not_erase_the_moves_that_an_edit_set_aside(write, visit, tmp_path):
    write("counting/game.yaml", COUNTING)
    with Server(tmp_path / "tables.sqlite", "counting", "--think", 0.01) as server:
        table = server.lay("counting", [seat("random"), seat()])
        person = visit(server, table["keys"][1])
        person.after(1)
        assert person.move("add 3") == DONE
        person.after(3)
        before = list(person.log)
        for edit in (COUNTING.replace("1..3", "4..5"), COUNTING):
            write("counting/game.yaml", edit)
            person.until(lambda table, edit=edit: bool(table["dropped"]) == (edit != COUNTING))
            time.sleep(0.2)  # twenty times what the bot needs
        assert person.log == before

        write("counting/game.yaml", "playspec: [")
        person.until(lambda table: table["problem"])
        assert "before the error" in person.ask({"type": "scenario", "after": 0})["message"]
        write("counting/game.yaml", COUNTING.replace("1..3", "4..5"))
        person.until(lambda table: table["dropped"] and not table["problem"])
        assert person.ask({"type": "play_on"}) == DONE
        assert person.after(1)["dropped"] == 0
