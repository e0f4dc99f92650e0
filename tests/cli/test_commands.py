import csv
import io
import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import time
import tomllib

import pytest

from helpers import ROOT
from playspec.engine import blueprint

COMMAND = [sys.executable, "-m", "playspec"]
FAULTY = """
    playspec: 1
    name: faulty
    players: 2..3
    components: {Table: {fields: {n: int}}}
    phases:
      main: |
        choose pick from 0..9
        n = 1 // (pick + roll(30) - 1)
"""


def test_list_and_show_describe_the_games(cli):
    games = {each["name"]: each for each in json.loads(cli("list", "--json")[1])["games"]}
    mods = [each["name"] for each in games["big-points"]["available_mods"]]
    assert mods == ["as-reviewed", "reverse-stairs", "rulebook"]
    assert games["big-points"]["player_counts"] == [2, 3, 4, 5]
    code, shown = cli("show", "big-points", "--code", "--mod", "reverse-stairs")
    assert (code, "staircase = [0, 1, 2, 3, 4]" in shown, "spend_black" in shown) == (0, True, True)


def test_show_says_when_a_game_holds_stand_ins(cli):
    assert "Stand-ins" in cli("show", "dino-business")[1]
    assert "Stand-ins" not in cli("show", "big-points")[1]


def test_plugins_says_what_each_adds(cli):
    listed = json.loads(cli("plugins", "--json")[1])["plugins"]
    found = {each["name"]: each["adds"] for each in listed}
    assert found["move_log"] == [{"topic": "observer", "name": "moves"}]
    assert {"topic": "generator", "name": "french_deck"} in found["decks"]
    assert "generator french_deck" in cli("plugins")[1]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("run big-pints", 2, "Did you mean 'big-points'?"),
        (
            "run big-points --players 9",
            2,
            "game.yaml:4:10: big-points is for 2 to 5 players, not 9",
        ),
        ("run big-points --mod rulebok", 2, "Did you mean 'rulebook'?"),
        ("run big-points --set stairs=1", 2, "Did you mean 'staircase'?"),
        ("run big-points --set staircase", 2, "--set takes NAME=VALUE"),
        ("run big-points --bot a --bot b --bot c", 2, "one for each of the 2"),
        ("run big-points --seed -1", 2, "--seed"),
        ("run seven-ate-nine --reflex median=-5", 2, "median must be a time from 0"),
        ("simulate pig --games 0", 2, "--games"),
        ("run gone/game.yaml", 1, "gone/game.yaml: cannot read this file"),
        ("run pig --mod gone.yaml", 1, "gone.yaml: cannot read this file"),
        ("run pig --plugin gone.py", 1, "no such plugin file"),
        ("replay gone.json", 1, "gone.json: cannot read this file"),
        ("run pig --record gone/game.json", 1, "gone/game.json: cannot write this file"),
        ("simulate pig --report .", 1, "not an ordinary file"),
        ("show pig --out rules.pdf", 2, "Give --format"),
        ("validate pig --watch --json", 2, "cannot go with --watch"),
    ],
)
def test_a_wrong_call_exits_with_a_reason(write, cli, arguments, code, words):
    found, printed = cli(*arguments.split())
    assert (found, words in printed) == (code, True), printed


def test_validate_tries_every_number_of_players(write, cli):
    write("g/game.yaml", FAULTY.replace("n: int", "n: int = 1 // (3 - count(players))"))
    assert cli("validate", "g", "--players", 2) == (0, "faulty is valid.\n")
    code, printed = cli("validate", "g", "--json")
    (problem,) = json.loads(printed)["problems"]
    assert (code, problem["file"], problem["line"], problem["column"]) == (1, "g/game.yaml", 4, 40)


def test_validate_loads_no_llvm():
    code = "from playspec.cli import main\nimport sys, atexit\n"
    code += "atexit.register(lambda: print('llvmlite.binding' in sys.modules))\n"
    done = subprocess.run(
        [sys.executable, "-c", code + "main(['validate', 'pig'])"], capture_output=True
    )
    assert done.stdout.split()[-2:] == [b"valid.", b"False"]


def test_text_from_a_spec_stays_text(write, cli):
    write(
        "g/game.yaml",
        "playspec: 1\nname: g\nplayers: 1\nphases: {main: {do: '', text: '[red]hi[/]'}}",
    )
    assert "[red]hi[/]" in cli("show", "g")[1]
    write("g/game.yaml", "playspec: 1\ntext: \x1b[2Jgone")
    assert "\x1b" not in cli("validate", "g")[1]


def test_the_dice_of_the_set_up_are_told_only_on_request(write, cli, monkeypatch):
    write(
        "g/game.yaml",
        """playspec: 1
name: g
players: 1
components: {Table: {fields: {hills: int, rain: int}}}
phases:
  main: {steps: [setup, days]}
  setup: hills = roll(4)
  days: {steps: [weather, working], repeat: 2}
  weather: rain = roll(6)
  working: {turns: p1}
actions: {work: {in: working, do: hills += 1}}
""",
    )
    printed = cli("run", "g", "--seed", 1)[1]
    assert (printed.count("A d4"), printed.count("A d6")) == (0, 2)
    assert "hills: " in printed
    assert "A d4" in cli("run", "g", "--seed", 1, "--trace")[1]
    monkeypatch.setattr("sys.stdin", io.StringIO("log\n"))
    news, _, whole = cli("play", "g", "--seed", 1)[1].partition("p1> ")
    assert ("A d4" in news, "A d6" in news, "A d4" in whole) == (False, True, True)


def test_trace_shows_which_trigger_fired_and_why(cli):
    printed = cli("run", "tarantel-tango", "--mod", "dog", "--seed", 1, "--trace")[1]
    assert "as card.animal == dog [" in " ".join(printed.split())
    assert " s] p1 open " in printed


def test_a_seed_gives_the_same_file_for_any_number_of_jobs(write, cli, tmp_path):
    command = "simulate", "big-points", "--players", 3, "--games", 700, "--seed", 5, "--json"
    reports = {cli(*command, "--jobs", jobs, "--out", f"{jobs}.csv")[1] for jobs in (1, 2, 7)}
    (text,) = {(tmp_path / f"{jobs}.csv").read_text() for jobs in (1, 2, 7)}
    rows, (report,) = list(csv.DictReader(text.splitlines())), map(json.loads, reports)
    assert [int(row["game_number"]) for row in rows] == list(range(700))
    assert len({row["seed"] for row in rows}) == 700
    scores, second = [int(row["p2_score"]) for row in rows], report["seats"][1]
    assert second["win_rate"]["count"] == sum(int(row["p2_won"]) for row in rows)
    assert second["score"]["mean"] == pytest.approx(statistics.mean(scores))
    assert second["score"]["sd"] == pytest.approx(statistics.stdev(scores))
    row = rows[123]
    alone = json.loads(cli("run", "big-points", "--players", 3, "--seed", row["seed"], "--json")[1])
    assert [s["score"] for s in alone["standings"]] == [int(row[f"p{n}_score"]) for n in (1, 2, 3)]
    assert (
        len(alone["moves"]) == int(row["moves"]) == sum(int(row[f"p{n}_moves"]) for n in (1, 2, 3))
    )


def test_an_observer_changes_no_result(write, cli, tmp_path):
    command = "simulate", "seven-ate-nine", "--games", 4, "--seed", 5, "--json"
    assert cli(*command) == cli(*command, "--plugin", "move_log")
    moves = 4 * json.loads(cli(*command)[1])["moves"]["mean"]
    assert len((tmp_path / "moves.csv").read_text().splitlines()) == moves + 1


def test_a_fault_in_a_run_gives_a_command_that_repeats_it(write, cli):
    write("g/game.yaml", FAULTY)
    code, printed = cli("simulate", "g", "--players", 3, "--games", 9000, "--jobs", 2)
    assert (code, "games faulted" in printed, "Mean score" in printed) == (1, True, True)
    code, again = cli(*printed.split("To see it happen: playspec ")[1].split())
    assert (code, "g/game.yaml:8:9: This divides by zero" in again) == (1, True)


def test_a_fault_that_only_a_bot_foresees_is_reported_and_ends_no_game(write, cli):
    write("g/game.yaml", FAULTY.replace("pick + roll(30) - 1", "pick"))
    code, printed = cli("simulate", "g", "--bot", "greedy:samples=2", "--games", 5, "--jobs", 2)
    assert (code, "Bots met 10 faults while looking ahead" in printed) == (0, True)
    assert "g/game.yaml:8:9: This divides by zero" in printed


def test_no_output_replaces_a_file_of_the_game(write, cli):
    write("g/game.yaml", FAULTY.replace("components: {", "components: {Card: {table: cards.csv}, "))
    table = write("g/cards.csv", "name\nace\n")
    for command, flag in ("simulate", "--out"), ("simulate", "--report"), ("run", "--record"):
        code, printed = cli(command, "g", flag, "g/cards.csv")
        assert (code, "one of the game's own files" in printed) == (2, True)
    assert table.read_text() == "name\nace\n"


def test_a_scenario_compiles_its_game_once_and_an_error_in_the_game_is_said_once(
    write, cli, monkeypatch
):
    compiled, real = [], blueprint.compile_spec
    monkeypatch.setattr(blueprint, "compile_spec", lambda *a: compiled.append(a) or real(*a))
    write("g/game.yaml", FAULTY.replace("roll(30)", "roll(31)"))  # so that it is not in the cache
    story = "playspec: 1\nscenario: Start\nsteps: [{expect: {n: 0}}]\n"
    write("s.yaml", f"{story}---\n{story}")
    assert (cli("test", "g", "s.yaml")[0], len(compiled)) == (0, 1)
    write("g/game.yaml", FAULTY.replace("roll(30)", "rol(30)"))
    code, printed = cli("test", "g", "s.yaml")
    assert (code, printed.count("Did you mean 'roll'?"), "FAIL" in printed) == (1, 1, False)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_stops_a_long_run_and_reports_what_has_finished(tmp_path):
    arguments = ["simulate", "pig", "--games", "1000000000000", "--jobs", "2", "--out", "out.csv"]
    with subprocess.Popen(
        [*COMMAND, *arguments, "--json"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            while not any(each.stat().st_size for each in tmp_path.iterdir()):
                assert process.poll() is None
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            printed, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, errors.split()[:2]) == (130, [b"Stopped", b"early,"])
    (file,) = tmp_path.iterdir()
    rows = file.read_text().splitlines()[1:]
    assert (file.name, len(rows)) == ("out.csv", json.loads(printed)["games"])


@pytest.mark.parametrize(
    ("game", "flags"),
    [
        ("big-points", ["--mod", "rulebook", "--set", "staircase=[9,3,2,1,0]", "--players", "4"]),
        ("tarantel-tango", ["--reflex", "median=1500", "--set", "penalty_limit=12"]),
        ("dino-business", []),
    ],
)
def test_a_record_replays_in_a_new_process_without_its_game(write, cli, tmp_path, game, flags):
    shutil.copytree(ROOT / "specs" / game, tmp_path / "mine")
    played = cli("run", "mine", *flags, "--seed", 2, "--record", "game.json", "--json")[1]
    shutil.rmtree(tmp_path / "mine")
    assert str(tmp_path) not in (tmp_path / "game.json").read_text()
    environment = os.environ | {"PLAYSPEC_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(
        [*COMMAND, "replay", "game.json", "--json"], capture_output=True, env=environment
    )
    assert (done.returncode, json.loads(done.stdout)) == (0, json.loads(played))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:700], "This record is damaged, or is not JSON"),
        (lambda text: "[1]", "Expected keys with values"),
        (lambda text: text.replace('"seed": 2', '"seed": 3'), "At the start, Space."),
        (lambda text: text.replace('"seed"', '"sead"'), "Did you mean 'seed'?"),
        (lambda text: text.replace('"playspec": 2', '"playspec": 3'), "has format 3"),
        (lambda text: text.replace('"players": 2', '"players": 9'), "does not fit its game"),
        (lambda text: text.replace('"text": "advance', '"text": "advence', 1), "Move 1 cannot be"),
        (lambda text: text.replace('{"seat": 0', '{"seat": 7', 1), "Move 1 cannot be made"),
        (lambda text: text.replace("to me.discs", "to box", 1), "After move 2, "),
        (lambda text: text.replace('"scores": [', '"scores": [1'), "but its moves lead to"),
        (lambda text: text.replace("move Disc to", "move Disk to"), "Did you mean 'Disc'?"),
    ],
)
def test_a_damaged_record_is_a_located_error(write, cli, tmp_path, damage, words):
    cli("run", "big-points", "--seed", 2, "--record", "game.json")
    write("game.json", damage((tmp_path / "game.json").read_text()))
    code, printed = cli("replay", "game.json")
    assert (code, words in printed, "game.json" in printed) == (1, True, True), printed[-600:]


def test_a_game_that_asks_nothing_is_narrated_and_recorded(write, cli):
    write("z/game.yaml", "{playspec: 1, name: z, players: 2, phases: {main: win me}}")
    code, printed = cli("run", "z", "--record", "z.json")
    assert (code, "p1 wins" in printed, cli("replay", "z.json")[0]) == (0, True, 0)


def test_a_mod_that_is_found_by_name_must_have_that_name(write, cli):
    write("z/game.yaml", "{playspec: 1, name: z, players: 2, phases: {main: win me}}")
    write("z/mods/mine.yaml", "playspec: 1\nmod: cats\nextends: z\nplayers: 3")
    code, printed = cli("run", "z", "--mod", "mine")
    assert (code, "mine.yaml:2:6" in printed, "'mod: mine'" in printed) == (1, True, True)
    assert cli("run", "z", "--mod", "z/mods/mine.yaml")[0] == 0


def test_the_version_is_the_projects(cli):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert cli("--version") == (0, f"playspec {project['version']}\n")
