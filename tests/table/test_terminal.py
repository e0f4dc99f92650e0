import io
import json

import pytest
from rich.text import Text

from playspec.table.scenery import Scenery
from playspec.table.terminal.canvas import Canvas
from playspec.table.terminal.menu import Menu

BOTH = ("--seat", "all")


@pytest.fixture
def play(cli, monkeypatch, write):
    """Runs `play` with these lines typed, parted by semicolons."""
    monkeypatch.setenv("COLUMNS", "100")

    def run(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{t}\n" for t in typed.split(";"))))
        return cli("play", *arguments)

    return run


def saved_moves(path):
    return [(move["seat"], move["text"]) for move in json.loads(path.read_text())["moves"]]


def test_a_game_is_played_by_number_and_by_text(play):
    code, printed = play("1;mark a2;B1;mark b2;c1", "tic-tac-toe", *BOTH)
    assert code == 0
    last = printed.rpartition("Tic-tac-toe")[2]
    assert "2 │ O │ O │   │" in last
    assert "1 │ X │ X │ X │" in last
    assert last.endswith("p1 wins.\n")
    assert "Pass the keyboard" not in printed


def test_bad_input_is_refused_and_the_game_goes_on(play, tmp_path):
    typed = "0;99;²;mark z9;[/bold;wait;undo;help nonsense;save no/such/folder.json;b2;save"
    code, printed = play(typed, "tic-tac-toe", *BOTH)
    assert code == 0
    for refusal in (
        "The moves are numbered from 1 to 9.",
        "'mark z9' is not a legal move",
        "'[/bold' is not a legal move",
        "No clock is running",
        "p1 has made no move to take back.",
        "There is nothing to say about 'nonsense'.",
        "cannot write this file",
    ):
        assert refusal in printed
    assert saved_moves(tmp_path / "tic-tac-toe.json") == [(0, "mark b2")]


def test_undo_needs_consent_and_a_saved_game_is_resumed(play, tmp_path):
    _, printed = play("a1;undo;n;undo;y;b2;a3;save game.json;quit", "tic-tac-toe", *BOTH)
    assert "To go on: playspec play game.json --seat all" in printed
    assert saved_moves(tmp_path / "game.json") == [(0, "mark b2"), (1, "mark a3")]
    _, printed = play("c1;quit", "game.json", *BOTH)
    assert "3 │ O │" in printed
    assert saved_moves(tmp_path / "game.json")[2:] == [(0, "mark c1")]


def test_nothing_is_lost_or_replaced_unasked(play, write, tmp_path):
    notes = write("tic-tac-toe.json", "mine")
    play("a1;save tic-tac-toe.json;n;quit;y", "tic-tac-toe", *BOTH)
    assert notes.read_text() == "mine"
    assert saved_moves(tmp_path / "tic-tac-toe-2.json") == [(0, "mark a1")]


def test_record_does_not_replace_a_saved_game(play, tmp_path):
    play("a1;quit", "tic-tac-toe", *BOTH, "--record", "game.json")
    code, printed = play("quit", "tic-tac-toe", *BOTH, "--record", "game.json")
    assert (code, "go on with: playspec play game.json" in printed) == (2, True)
    play("b1;quit", "game.json", *BOTH, "--record", "./game.json")
    assert saved_moves(tmp_path / "game.json") == [(0, "mark a1"), (1, "mark b1")]


def test_bytes_that_are_not_text_are_refused_like_any_other_line(cli, monkeypatch, write):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xff\n"), encoding="utf-8"))
    code, printed = cli("play", "tic-tac-toe", *BOTH)
    assert (code, "is not a legal move" in printed) == (0, True)


def test_a_refusal_tells_no_secret_at_a_shared_keyboard(play, make):
    make("""
        components:
          Player: {fields: {coins: {type: int = 47, visible: owner, countable: true}}}
        phases:
          main: {turns: players}
        actions:
          rest: {in: main}
          rob: {in: main, if: p2.coins > 50}
    """)
    assert "p2.coins" not in play(";rob", "demo", *BOTH)[1]
    assert "p2.coins > 50" in play("rob", "demo", "--bot", "random")[1]


@pytest.mark.soak
def test_a_hint_finds_the_win(play):
    _, printed = play("a1;a2;b1;b2;hint", "tic-tac-toe", *BOTH)
    assert "Try: 1 mark c1" in printed


def test_each_person_sees_only_their_own_card_after_a_pause(play):
    _, printed = play(";check;", "kuhn-poker", *BOTH)
    before, first, second = printed.split("Pass the keyboard to ")
    cards = [[c for c in ("Jack", "Queen", "King") if c in part] for part in (first, second)]
    assert "card" not in before
    assert (first[:2], second[:2]) == ("p1", "p2")
    assert [len(each) for each in cards] == [1, 1]
    assert cards[0] != cards[1]


def test_the_clock_stops_for_a_person_until_they_wait(play, make):
    make("""
        phases:
          main: {race: players, deadline: 1000}
        actions:
          grab: {in: main, do: win me}
    """)
    flags = ("demo", "--bot", "random", "--reflex", "median=200,spread=0", "--reflex")
    _, printed = play("grab", *flags, "median=400,spread=0")
    assert "The clock is stopped" in printed
    assert printed.endswith("p1 wins.\n")
    assert play("wait", *flags, "median=400,spread=0")[1].endswith("p2 wins.\n")
    assert play("wait", *flags, "median=4000,spread=0")[1].endswith("Nobody wins.\n")


def test_a_fault_saves_the_game_and_text_stays_text(play, make, tmp_path):
    make("""
        components:
          Player: {fields: {gold: int}}
        phases:
          main: {turns: players, repeat: 2}
        actions:
          earn: {in: main, do: me.gold += 1}
          split: {in: main, do: me.gold = 1 // (me.gold - 1)}
        layout: {title: "[red]Gold\\u202e"}
    """)
    code, printed = play("earn;earn;split", "demo", *BOTH)
    assert code == 1
    assert "[red]Gold\ufffd" in printed
    assert saved_moves(tmp_path / "demo.json") == [(0, "earn"), (1, "earn")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tic-tac-toe", "--seat", "p3"], "There is no seat 'p3'."),
        (["tic-tac-toe", *["--bot", "random"] * 3], "Give one --bot for all other seats"),
        (["saved.json", "--seed", 0], "A saved game keeps its own"),
    ],
)
def test_a_wrong_call_is_explained(play, arguments, message):
    code, printed = play("", *arguments)
    assert (code, message in printed) == (2, True)


def test_completion_offers_the_next_word_of_the_legal_moves(make):
    game = make("""
        components:
          Good: {items: {fish: {text: Cheap.}, fur: {}, gold: {}}}
        phases:
          main: {turns: players}
        actions:
          sell: {in: main, text: Sell some., args: {good: Good, many: 1..2}}
          stop: {in: main}
          keep: {in: main, args: {goods: 2 from Good}}
    """)
    scenery = Scenery(game)
    menu = Menu(scenery.moves(game.start(1), 0), scenery.items)
    assert menu.completions("s") == {"sell": "Sell some.", "stop": ""}
    assert menu.completions("sell f") == {"fish": "Cheap.", "fur": ""}
    assert list(menu.completions("sell fur ")) == ["1", "2"]
    assert [move["text"] for move in menu.narrowed("gold 2")] == ["sell gold 2"]
    assert list(menu.completions("keep gold ")) == ["fish", "fur"]
    assert menu.named("keep gold fish")["text"] == "keep fish gold"
    assert menu.named("sell gold") is None


@pytest.mark.parametrize("icon", ["♥\ufe0f", "👩\u200d🚀"])
def test_a_symbol_of_several_code_points_takes_two_columns(icon):
    canvas = Canvas()
    canvas.write(0, 0, Text(icon))
    canvas.write(3, 0, Text("|"))
    assert [line.plain for line in canvas.lines()] == [f"{icon} |"]


def test_roads_wells_and_wide_letters_are_drawn_in_place(play, make):
    make("""
        components:
          Cell: {grid: {columns: 2, rows: 1}, fields: {mark: optional Player}}
          Side: {sides_of: Cell, fields: {road: bool}}
          Hex: {hex: {columns: 2, rows: 2, row_1: top}}
          Corner: {corners_of: Hex, fields: {well: bool}}
        phases:
          main: {turns: players}
        actions:
          work:
            in: main
            do: |
              Cell.a1.mark = me
              Side."a1-b1".road = true
              Corner."a1-b1-a2".well = true
        layout:
          components: {Player: {items: {p1: {icon: 王}}}}
          fields: {Corner.well: {icon: o}}
    """)
    lines = play("work", "demo", *BOTH)[1].rpartition("demo")[2].splitlines()
    assert any("│王 ║   │" in line for line in lines)
    # The well is at a1's lower right corner, which is where a2's top edge ends.
    assert any(" \\_______o " in line for line in lines)
