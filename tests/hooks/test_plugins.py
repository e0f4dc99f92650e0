import json

import pytest

import playspec
from helpers import fields, finish, legal, play

GAME = """
    plugins: [mine]
    parameters: {bonus: 5}
    components:
      Card: {items: {ace: {copies: 2, rank: 1}, king: {rank: 13}}, fields: {rank: int}}
      Player: {fields: {coins: 0..99, hand: zone of Card}}
      Table: {fields: {deck: pile of Card, changes: int, pot: int}}
    values:
      worth: {args: {cards: list of Card}, is: sum(card.rank for card in cards)}
      broken: 1 // pot
    phases:
      main: {steps: [setup, play]}
      setup: move Card to deck
      play: {turns: players}
    actions:
      go:
        in: play
        do: |
          pot = 0
          CALL
    triggers:
      counted: {after: Player.coins, do: changes += 1}
      dealt: {enters: Player.hand, do: changes += 10}
      rich: {after: Player.coins, if: new == 99, do: win item}
"""
HEAD = "import playspec\nfrom typing import Annotated\nfrom playspec import Item, Table\n"


@pytest.fixture
def using(make, write):
    def load(call, code, hook="functions", **options):
        offer = f"\n@playspec.hookimpl\ndef playspec_{hook}():\n    return [f]\n" if hook else ""
        path = write("mine.py", HEAD + code + offer)
        return make(GAME.replace("CALL", call), plugins=[path], **options)

    return load


def test_a_function_takes_and_gives_typed_values(using):
    code = """
def f(table: Table, cards: list[Annotated[Item, "Card"]], low: bool) -> list[Item]:
    assert (table.worth(cards), table.bonus, table.me, len(table.Card)) == (15, 5, "p1", 3)
    return [card for card in cards if (card.rank < 5) == low]
""".replace("-> list[Item]", '-> list[Annotated[Item, "Card"]]')
    state = play(using("move f(deck, true) to me.hand", code).start(), "p1 go")
    assert fields(state)["p1.hand"] == ["ace", "ace"]


EFFECT = """
@playspec.writes("Player.coins", "Player.hand", "deck")
def f(table: Table, most: int) -> None:
    table.me.coins += table.roll(most)
    table.shuffle(table.deck)
    table.move(table.deck[0], table.me.hand)
"""


@pytest.mark.parametrize("build", ["checked", "fast", "python"])
def test_an_effect_fires_triggers_and_keeps_clones_exact(using, build):
    state = using("f(50)", EFFECT, "effects", build=build).start(seed=1)
    before, clone = fields(state), finish(state.clone())
    assert (fields(state), fields(clone)["changes"]) == (before, 22)
    assert fields(finish(state)) == fields(clone)


def test_an_effect_runs_in_playouts_and_can_end_the_game(using):
    code = '@playspec.writes("Player.coins")\ndef f(table: Table) -> None:\n'
    code += "    try:\n        table.me.coins = 99\n    except Exception:\n        pass\n    1 / 0"
    assert using("f()", code, "effects").playouts(10, seed=1) == playspec.Playouts(10, 10, [10, 0])


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise KeyError('oops')", "failed in f: KeyError: 'oops' ("),
        ("raise SystemExit(3)", "failed in f: SystemExit"),
        ("return 'three'", "returned a wrong value for int"),
        ("return 2**40", "returned a wrong value"),
        ("return True", "returned a wrong value"),
        ("return table.pott", "Did you mean 'pot'?"),
        ("table.pot = 1", "A function cannot change the game"),
        ("return table.roll(6)", "A function cannot change the game or roll"),
    ],
)
def test_a_failing_function_is_named_with_the_spec_line(using, body, words):
    game = using("me.coins = 1\n          pot = f()", f"def f(table: Table) -> int:\n    {body}")
    state = game.start(seed=1)
    before = bytes(state._data)
    for attempt in (lambda: play(state, "p1 go"), lambda: game.playouts(1)):
        with pytest.raises(playspec.PluginError) as caught:
            attempt()
        assert str(caught.value).startswith("demo/game.yaml:23:13: ")
        assert "plugin 'mine'" in str(caught.value)
        assert words in str(caught.value)
    assert bytes(state._data) == before


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("table.pot = 1", "changes pot, which is not among its writes"),
        ("table.me.coins = 100", "Expected 0..99, not 100"),
        ("table.move(table.deck[0], table.me.hand)", "changes deck, which is not among"),
        ("table.me.hand = []", "change it with table.move"),
        ("table.broken", "divides by zero"),
    ],
)
def test_an_effect_stays_within_what_it_declared(using, body, words):
    code = f'@playspec.writes("Player.coins", "Player.hand")\ndef f(table: Table):\n    {body}'
    with pytest.raises(playspec.PlayspecError, match=words):
        play(using("f()", code, "effects").start(), "p1 go")


def test_ctrl_c_inside_a_plugin_is_not_swallowed(using):
    game = using("pot = f()", "def f() -> int:\n    raise KeyboardInterrupt")
    with pytest.raises(KeyboardInterrupt):
        game.playouts(10)


@pytest.mark.parametrize(
    ("code", "hook", "words"),
    [
        (
            "@playspec.hookimpl\ndef playspec_function(): ...",
            "",
            "Did you mean 'playspec_functions'",
        ),
        ("def playspec_functions(): ...", "", "needs @playspec.hookimpl"),
        ("@playspec.hookimpl\ndef playspec_move(mov): ...", "", "has a wrong signature"),
        ("def f(n) -> int: ...", "functions", "needs a type for 'n'"),
        ("def f() -> float: ...", "functions", "needs a type for its result"),
        ("def f() -> Item: ...", "functions", "must say which kind"),
        ("def f(c: Annotated[Item, 'Crad']) -> int: ...", "functions", "Did you mean 'Card'"),
        ("def f(n: int) -> int: ...", "functions", "f needs the argument 'n'"),
        ("def f(): ...", "effects", "needs @playspec.writes"),
        ("f = 3", "functions", "which is not a function"),
        ("import nowhere", "", "failed to load: ModuleNotFoundError"),
        ("def broken(:", "", "failed to load: SyntaxError"),
    ],
)
def test_a_malformed_plugin_is_refused_at_load(using, code, hook, words):
    with pytest.raises(playspec.PlayspecError, match=words):
        using("pot = f()", code, hook)


def test_a_name_is_the_specs_own_then_a_plugins_and_last_a_built_in_one(using):
    code = """
def count(n: int) -> int: return n + 40
def worth(n: int) -> int: return -1
@playspec.hookimpl
def playspec_functions(): return [count, worth]
"""
    state = play(using("pot = count(2) + worth([king])", code, "").start(), "p1 go")
    assert fields(state)["pot"] == 42 + 13


def test_pluggys_optional_hooks_and_spec_names_work(using):
    code = """
def one() -> int: return 1
def ten() -> int: return 10
@playspec.hookimpl(specname="playspec_functions")
def small(): return [one]
@playspec.hookimpl(specname="playspec_functions")
def large(): return [ten]
@playspec.hookimpl(optionalhook=True)
def playspec_of_a_later_version(): ...
"""
    assert fields(play(using("pot = one() + ten()", code, "").start(), "p1 go"))["pot"] == 11


def test_a_trigger_on_what_python_writes_cannot_ask(make, write):
    path = write(
        "mine.py", HEAD + EFFECT + "@playspec.hookimpl\ndef playspec_effects(): return [f]"
    )
    asking = GAME.replace("CALL", "f(1)").replace("changes += 1}", '"choose n from [1]"}')
    with pytest.raises(playspec.SpecError, match="may ask a question"):
        make(asking, plugins=[path])


@pytest.mark.parametrize("name", ["mine", "mine.py", "./mine.py", "os"])
def test_a_spec_never_runs_python_that_the_user_did_not_name(make, write, tmp_path, name):
    for folder in (".", "demo"):
        write(f"{folder}/mine.py", "open('ran', 'w')")
    with pytest.raises(playspec.PluginError, match=r"game.yaml:4:11: The plugin .* not installed"):
        make(GAME.replace("[mine]", f"[{name}]").replace("CALL", "pot = 1"))
    assert not (tmp_path / "ran").exists()


def test_a_record_never_runs_python_that_the_user_did_not_name(using, cli, tmp_path):
    using("pot = f()", "open('ran', 'w').close()\ndef f() -> int:\n    return 1")
    assert cli("run", "demo", "--plugin", "mine.py", "--record", "game.json")[0] == 0
    assert json.loads((tmp_path / "game.json").read_text())["plugins"] == {"mine": ""}
    (tmp_path / "ran").unlink()
    code, printed = cli("replay", "game.json")
    assert (code, "'mine' is not installed" in printed, (tmp_path / "ran").exists()) == (
        1,
        True,
        False,
    )
    assert cli("replay", "game.json", "--plugin", "mine.py")[0] == 0


def test_a_check_points_at_the_key_that_it_names(using):
    code = """
@playspec.hookimpl
def playspec_check(spec):
    return [(f"actions.{n}", "It has no text.") for n, a in spec["actions"].items() if "text" not in a]
"""  # noqa: E501
    with pytest.raises(playspec.SpecError, match=r"game.yaml:18:3: It has no text. \(from the"):
        using("pot = 1", code, "")


OBSERVER = """
@playspec.hookimpl
def playspec_move(move):
    print("move", move.number, move.seat, move.text)
@playspec.hookimpl
def playspec_result(result):
    print("result", result.seed, result.winners)
"""


def test_observers_hear_real_games_and_not_clones(using, capsys):
    state = using("pot = 1", OBSERVER, "").start(seed=3)
    finish(state.clone()), finish(state.sample(0, 1)), finish(state), state.log(0)
    assert capsys.readouterr().out == "move 1 0 go\nmove 2 1 go\nresult 3 []\n"


def test_a_failing_observer_leaves_the_state_as_it_was(using):
    state = using("pot = 1", OBSERVER.replace("move.text", "1 / 0"), "").start(seed=3)
    with pytest.raises(playspec.PluginError, match="'mine' failed in playspec_move"):
        play(state, "p1 go")
    assert (state.player, legal(state), state.log(0)) == (0, ["go"], [])


BOTS = """
class Fixed:
    def __init__(self, seed, index=0):
        self.index = index
    def choose(self, seat):
        return seat.legal_actions()[self.index] if self.index < 5 else self.index
@playspec.hookimpl
def playspec_bots():
    return {"fixed": Fixed}
"""


def test_a_plugin_adds_a_bot(write, cli):
    write("mine.py", HEAD + BOTS)
    command = "simulate", "tic-tac-toe", "--games", 3, "--plugin", "mine.py", "--json", "--bot"
    seats = json.loads(cli(*command, "fixed")[1])["seats"]
    assert [seat["win_rate"]["count"] for seat in seats] == [3, 0]
    assert "Did you mean 'index'" in cli(*command, "fixed:indx=1")[1]
    assert "chose 77, which is not one of its legal actions" in cli(*command, "fixed:index=77")[1]
