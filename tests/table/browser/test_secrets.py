"""What a page is sent depends on nothing that its seat cannot know."""

import json

import pytest

import playspec
from helpers import fields, legal
from helpers import play as play_on
from table.browser.visiting import WIN, Server, play

pytestmark = pytest.mark.xdist_group("server")

# With this, every time that a page is sent comes from the rules, and can be compared too.
STILL_CLOCK = """
from playspec.cli import main
from playspec.table.browser.clock import Clock
Clock.now = 0
main()
"""
SEEDS = range(7_000_001, 7_020_000)


def seated_in_turn(server, table, visit):
    """The seats and then a spectator, each of whom has heard of every arrival."""
    visitors = []
    for key in (*table["keys"], table["spectators"]):
        visitors.append(visit(server, key))
        visitors[-1].until()
        for earlier in visitors[:-1]:
            earlier.hear()
    return visitors


def test_what_a_seat_receives_does_not_depend_on_others_secrets(tmp_path, visit):
    """Two deals give p1 the same card and p2 different ones, and p2 folds without showing."""
    game = playspec.load("kuhn-poker")
    deals = {seed: fields(game.start(seed)) for seed in SEEDS[:40]}
    (seed, deal), *rest = deals.items()
    other = next(s for s, d in rest if d["p1.card"] == deal["p1.card"] and d != deal)
    transcripts = []
    for each in (seed, other):
        with Server(tmp_path / f"{each}.sqlite", "kuhn-poker", "--seed", each) as server:
            visitors = seated_in_turn(server, server.lay("kuhn-poker"), visit)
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


def two_races(draws):
    """Two deals of 7 ate 9 that p1 cannot tell apart, and a move that p2 has in both.

    p2 keeps another card in each, and in only one of them does that card fit too.
    """
    game, found = playspec.load("seven-ate-nine"), {}
    for seed in SEEDS:
        state = play_on(game.start(seed), *draws)
        real, plays = fields(state), [text for text in legal(state, 1) if text != "draw"]
        fitting = {text.split()[1] for text in plays}
        for card in sorted(fitting):
            alike = found.setdefault((*real["centre"], *real["p1.hand"], card), {})
            alike[len(fitting)] = seed
            if len(alike) == 2:
                return list(alike.values()), f"p2 play {card} {card.partition('±')[0]}"
    pytest.fail("No two deals are alike.")


def test_in_a_race_a_seat_receives_nothing_of_anothers_hand(tmp_path, visit):
    draws = "p2 draw", "p1 draw", "p2 draw"
    (seeds, lay_a_card), transcripts = two_races(draws), []
    for seed in seeds:
        arguments = tmp_path / f"{seed}.sqlite", "seven-ate-nine", "--seed", seed
        with Server(*arguments, entry=("-c", STILL_CLOCK)) as server:
            first, second, watcher = visitors = seated_in_turn(
                server, server.lay("seven-ate-nine"), visit
            )
            for seat, unready in ((first, [1]), (second, [])):
                seat.ask({"type": "ready", "is_ready": True})
                for visitor in visitors:
                    visitor.until(lambda table, unready=unready: table["unready"] == unready)
            play(visitors, *draws)
            assert first.move("finish")["code"] == "not-legal"
            assert first.undo()["code"] == "no-undo"
            play(visitors, lay_a_card)
            for visitor in (first, watcher):
                assert visitor.ask({"type": "look", "after": 3})["type"] == "past"
            assert not any(str(seed) in text for visitor in visitors for text in visitor.heard)
            transcripts.append([visitor.heard for visitor in visitors])
    assert [a == b for a, b in zip(*transcripts, strict=True)] == [True, False, True]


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
