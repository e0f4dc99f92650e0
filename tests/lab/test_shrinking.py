"""Each game has one planted fault, to which the shortest way is plain from its rules."""

import json

import pytest
import yaml

GAME = """
    playspec: 1
    name: demo
    players: 2
    components: {Table: {fields: {keys: int, steps: int, locked: bool}}}
    phases:
      main: {turns: players, until: steps >= 40}
    actions:
      walk: {in: main, if: not locked, do: steps += 1}
      wait: {in: main, if: not locked}
      key: {in: main, if: not locked and keys < 3, do: keys += 1}
      lock: {in: main, if: keys == 3 and not locked, do: locked = true}
"""
TRAP = ["p1 key", "p2 key", "p1 key", "p2 lock"]
ENDLESS = GAME.replace("wait: {in: main, if: not locked}", "wait: {in: main}")
BROKEN = GAME + "    invariants: {few_keys: keys < 2}\n"
RACE = BROKEN.replace("turns: players", "race: players, deadline: 100000")


def hunt(cli, *flags):
    results = json.loads(cli("test", *(flags or ["demo"]), "--json", "--games", 20)[1])["results"]
    return [each for each in results if each["failure"]]


def moves_in(path):
    steps = yaml.safe_load(path.read_text())["steps"]
    moves = (step.get("move", []) for step in steps)
    return [move for each in moves for move in ([each] if isinstance(each, str) else each)]


@pytest.mark.parametrize(
    ("game", "name", "moves", "words", "mended"),
    [
        (GAME, "stuck-player", TRAP, "p1 cannot make any", ("locked = true", "steps = 40")),
        (ENDLESS, "endless-game", TRAP, "Does it ever end?", ("locked = true", "steps += 1")),
        (BROKEN, "broken-invariant", TRAP[:2], "invariant does not hold", ("keys < 2", "keys < 4")),
    ],
    ids=["stuck", "endless", "invariant"],
)
def test_a_fault_becomes_the_shortest_scenario_which_passes_once_it_is_mended(
    write, cli, tmp_path, game, name, moves, words, mended
):
    write("demo/game.yaml", game)
    (found,) = hunt(cli)
    path = f"demo/scenarios/{name}.yaml"
    assert (found["scenario"], moves_in(tmp_path / path)) == (path, moves)
    again = hunt(cli)
    assert [words in each["failure"] for each in again] == [True, True]
    assert len(list(tmp_path.glob("demo/scenarios/*"))) == 1
    write("demo/game.yaml", game.replace(*mended))
    assert cli("test", "demo", path)[0] == 0


def test_a_fault_in_a_race_is_kept_with_its_times_and_overwrites_nothing(write, cli, tmp_path):
    write("demo/game.yaml", RACE)
    mine = "playspec: 1\nscenario: Mine\nsteps: [{over: false}]"
    old = write("demo/scenarios/broken-invariant.yaml", mine)
    (found,) = hunt(cli)
    assert (old.read_text(), found["scenario"]) == (mine, "demo/scenarios/broken-invariant-2.yaml")
    assert [move[3:] for move in moves_in(tmp_path / found["scenario"])] == ["key", "key"]
    assert "few_keys" in cli("test", "demo", found["scenario"])[1]


@pytest.mark.parametrize(
    "fault",
    ["triggers: {t: {before: main, do: me.n = 1 // (me.n - 1)}}", "metrics: {m: 1 // (me.n - 1)}"],
)
def test_a_fault_in_a_mod_of_an_installed_game_is_kept_here(write, cli, fault):
    fields = "components: {Player: {fields: {n: int = 1}}}"
    write("mods/bad.yaml", f"playspec: 1\nmod: bad\nextends: tic-tac-toe\n{fields}\n{fault}")
    (found,) = hunt(cli, "tic-tac-toe", "--mod", "mods/bad.yaml")
    code, printed = cli("test", "tic-tac-toe", found["scenario"])
    assert (found["scenario"], code, "divides by zero" in printed) == ("fault.yaml", 1, True)


@pytest.mark.parametrize(
    ("game", "flags", "to"),
    [
        ("big-points", ["--mod", "rulebook", "--set", "staircase=[9,3,2,1,0]"], [9]),
        ("kuhn-poker", [], [0, None]),
        ("seven-ate-nine", [], [12]),
    ],
)
def test_any_position_of_a_record_becomes_a_scenario(write, cli, tmp_path, game, flags, to):
    cli("run", game, *flags, "--seed", 2**63 - 1, "--record", "game.json")
    recorded = json.loads((tmp_path / "game.json").read_text())["moves"]
    for number in to:
        path, limit = tmp_path / f"at {number}.yaml", [] if number is None else ["--to", number]
        assert cli("replay", "game.json", *limit, "--scenario", path)[0] == 0
        assert moves_in(path) == [f"p{m['seat'] + 1} {m['text']}" for m in recorded[:number]]
        assert cli("test", game, path)[0] == 0
    text = path.read_text()
    assert "already there" in cli("replay", "game.json", "--scenario", path)[1]
    assert "--to cannot be 999" in cli("replay", "game.json", "--to", 999)[1]
    assert (path.read_text(), "expect" in yaml.safe_load(text)["steps"][-1]) == (text, True)
