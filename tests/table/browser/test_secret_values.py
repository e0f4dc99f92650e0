"""What a page is sent depends on no value, roll or argument that is kept from its seat."""

import pytest

from secret_games import VAULTS, two_worlds
from table.browser.test_secrets import seated_in_turn
from table.browser.visiting import Server, play

pytestmark = pytest.mark.xdist_group("server")


def test_only_the_keeper_of_the_secrets_receives_other_bytes(make, tmp_path, visit):
    transcripts = []
    for world in two_worlds(make(VAULTS)):
        with Server(tmp_path / f"{world.seed}.sqlite", "demo", "--seed", world.seed) as server:
            first, _, watcher = visitors = seated_in_turn(server, server.lay("demo"), visit)
            play(visitors, *world.moves)
            assert first.move("rob 2")["code"] == "not-legal"
            assert first.undo()["code"] == "no-undo"
            for visitor in (first, watcher):
                assert visitor.ask({"type": "look", "after": 2})["type"] == "past"
            transcripts.append([visitor.heard for visitor in visitors])
    assert [a == b for a, b in zip(*transcripts, strict=True)] == [True, False, True]
