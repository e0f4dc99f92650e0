import random
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from editor_client import Editor, path_of, uri_of

pytestmark = pytest.mark.xdist_group("editor")

GAME = """\
playspec: 1
name: demo
players: 2
include: [rules.yaml]
use: {auction: {}}
components:
  Suit: {items: [sun, moon]}
  Card:
    table: cards.csv
    fields:
      cost: {type: int, text: What it takes to play.}
      suit: Suit
  Player:
    fields: {coins: int = 9, hand: {type: zone of Card, visible: owner}}
phases:
  main: {steps: [dealing, auction, turn]}
  dealing: |
    for player in players:
      move Card to player.hand
    move fire_bolt to p1.hand
  turn: {turns: players}
scoring: {lines: {rich: me.coins}}
layout:
  components:
    Card: {caption: "{cost}", items: {fire_bolt: {colour: red}}}
"""
RULES = """\
actions:
  play:
    in: turn
    args: {card: me.hand}
    do: |
      let price = card.cost
      if card.suit == sun:
        pay(amount=price)
      log "🔥 {card.cost}"
effects:
  pay:
    text: Coins go to the bank.
    args: {amount: int}
    do: me.coins -= amount
"""
MOD = """\
playspec: 1
mod: dear
extends: demo
effects:
  pay: {do: me.coins -= 2 * amount}
triggers:
  tip: {after: pay, do: me.coins -= fire_bolt.cost}
"""
SCENARIO = """\
playspec: 1
scenario: A card has its cost
start: turn
given: {p1.hand: [fire_bolt]}
steps:
  - move: p1 play fire_bolt
    expect: {p1.coins: 6, fire_bolt.cost: 3}
"""
GAME_FILE, RULES_FILE, MOD_FILE = "demo/game.yaml", "demo/rules.yaml", "demo/mods/dear.yaml"


@pytest.fixture(scope="module")
def server():
    editor = Editor()
    yield editor
    editor.quit()


@pytest.fixture
def editor(server, write):
    write(GAME_FILE, GAME), write(RULES_FILE, RULES), write(MOD_FILE, MOD)
    write("demo/cards.csv", "Name,Cost,Suit\nFire Bolt,3,sun\nMist,1,moon\n")
    write("demo/scenarios/paying.yaml", SCENARIO)
    yield server
    server.close_all()


def errors(marks):
    return [(m.range.start.line + 1, m.code) for m in marks if m.severity == 1]


def test_errors_and_warnings_come_as_they_are_typed(editor):
    assert errors(editor.type(RULES_FILE)) == []
    (mark,) = editor.type(RULES_FILE, RULES.replace("{card.cost}", "{card.cots}"))
    assert "Did you mean 'cost'?" in mark.message
    assert mark.range == lsp.Range(lsp.Position(8, 20), lsp.Position(8, 24))  # the flame is two
    (mark,) = editor.type(RULES_FILE, RULES + "  spare: me.coins += 1\n")
    assert (mark.severity, mark.code, mark.range.start.line) == (2, "unused-name", 14)
    assert not editor.type(RULES_FILE, RULES.replace("\n", "\r\n"))


def test_an_edit_marks_the_other_files_that_it_breaks(editor):
    editor.type(GAME_FILE, GAME.replace("turn]", "go]").replace("  turn:", "  go:"))
    editor.until(lambda: errors(editor.marks.get(uri_of(RULES_FILE), ())) == [(3, "unknown-name")])
    editor.type(GAME_FILE, GAME)
    editor.until(lambda: not editor.marks[uri_of(RULES_FILE)])


@pytest.mark.parametrize(
    ("good", "broken", "error"),
    [
        ("let price = card.cost", "let price = card.", (6, "code-syntax")),
        ("if card.suit == sun:", "if card.suit ==", (7, "code-syntax")),
        ("    in: turn", "    inn: turn", (3, "unknown-key")),
        ("args: {card: me.hand}", "args: {card: me.hand", (5, "yaml-syntax")),
    ],
)
def test_one_broken_line_does_not_silence_the_rest(editor, good, broken, error):
    text = RULES.replace(good, broken).replace("me.coins -=", "me.gold -=")
    found = errors(editor.type(RULES_FILE, text.replace('log "', 'log "{nothing} ')))
    assert found[0] == error and (14, "unknown-name") in found and len(found) <= 3
    assert (9, "unknown-name") in found or error[1] != "code-syntax"


def test_mods_scenarios_sheets_and_unsaved_games_are_checked_and_other_files_are_not(editor, write):
    assert errors(editor.type(MOD_FILE, MOD.replace("after: pay", "after: pat"))) == [
        (7, "unknown-name")
    ]
    scenario = SCENARIO.replace("p1.coins", "p1.gold")
    assert errors(editor.type("demo/scenarios/paying.yaml", scenario)) == [(7, "unknown-name")]
    sheet = "Name,Cost,Suit\nFire Bolt,3,sun\nMist,1,mon\n"
    assert errors(editor.type("demo/cards.csv", sheet)) == [(3, "unknown-name")]
    new = "playspec: 1\nname: new\nplayers: 1\nphases: {main: win you}"
    assert errors(editor.type("untitled:Untitled-1", new)) == [(4, "unknown-name")]
    assert not editor.type(write("compose.yaml", "name: web\nservices: ["))


def offered(editor, file, text):
    editor.type(file, text.replace("§", ""))
    place = editor.at(file, text.partition("§")[0], text.index("§"))
    items = editor.ask("completion", lsp.CompletionParams(**place))
    return [each.label for each in sorted(items, key=lambda each: each.sort_text)]


@pytest.mark.parametrize(
    ("good", "typed", "first", "absent"),
    [
        ("= card.cost", "= card.§", ["cost", "suit"], "coins"),
        ("= card.cost", "= max(1, count(me.h§", ["has_dropped_out", "coins", "hand"], "cost"),
        ("== sun:", "== §", ["card", "price", "sun", "moon"], "mist"),
        ("{card.cost}", "{card.§}", ["cost", "suit"], "hand"),
        ("do: me.coins -= amount", "do: me.§", ["has_dropped_out", "coins", "hand"], "suit"),
        ("in: turn", "in: §", ["auction"], "pay"),
    ],
)
def test_completion_goes_by_type(editor, good, typed, first, absent):
    labels = offered(editor, RULES_FILE, RULES.replace(good, typed))
    assert labels[: len(first)] == first and absent not in labels


def test_hooks_keys_and_statements_are_completed(editor):
    hooks = offered(editor, MOD_FILE, MOD.replace("after: pay", "after: §"))
    assert {"pay", "play", "turn", "any turn"} <= {*hooks} and not {"rich", "any score"} & {*hooks}
    assert {"if", "limit"} <= {*offered(editor, RULES_FILE, RULES.replace("in: turn", "§"))}
    starts = offered(editor, RULES_FILE, RULES.replace("pay(amount=price)", "§"))
    assert {"pay", "move", "price"} <= {*starts}


def test_hover_gives_type_and_text(editor):
    def hover(words, inside=0):
        return editor.ask("hover", lsp.HoverParams(**editor.at(RULES_FILE, words, inside)))

    assert hover("cost").contents.value == "field Card.cost: int\nWhat it takes to play."
    assert hover("pay(").contents.value == "effect pay(amount: int)\nCoins go to the bank."
    assert hover("card.suit").contents.value == "card: Card"
    assert hover("let") is None


def lines(locations):
    return sorted((path_of(each.uri).name, each.range.start.line + 1) for each in locations)


def test_definitions_and_uses_cross_includes_mods_and_libraries(editor):
    def definition(file, words):
        return lines(editor.ask("definition", lsp.DefinitionParams(**editor.at(file, words))))

    assert definition(MOD_FILE, "pay, do") == [("rules.yaml", 11)]
    assert definition(MOD_FILE, "fire_bolt") == [("cards.csv", 2)]
    assert definition(RULES_FILE, "price)") == [("rules.yaml", 6)]
    assert definition(GAME_FILE, "auction, turn")[0][0] == "auction.yaml"
    asked = lsp.ReferenceParams(lsp.ReferenceContext(False), **editor.at(RULES_FILE, "pay("))
    uses = [("dear.yaml", 5), ("dear.yaml", 7), ("rules.yaml", 8)]
    assert lines(editor.ask("references", asked)) == uses


def rename(editor, file, words, new):
    edit = editor.ask("rename", lsp.RenameParams(new_name=new, **editor.at(file, words)))
    for uri, changes in edit.changes.items():
        rows = [row.encode("utf-16-le") for row in path_of(uri).read_text("utf-8").split("\n")]
        for each in reversed(changes):
            start, end, row = each.range.start, each.range.end, rows[each.range.start.line]
            text = each.new_text.encode("utf-16-le")
            rows[start.line] = row[: 2 * start.character] + text + row[2 * end.character :]
        path_of(uri).write_text("\n".join(row.decode("utf-16-le") for row in rows), "utf-8")


@pytest.mark.parametrize(
    ("file", "word"),
    [(RULES_FILE, "cost"), (MOD_FILE, "pay"), (GAME_FILE, "fire_bolt"), (RULES_FILE, "amount")],
)
def test_a_rename_reaches_every_file_and_changes_no_rule(editor, cli, file, word):
    rename(editor, file, word, "x_new")
    texts = [each.read_text("utf-8") for each in Path("demo").rglob("*.*")]
    assert sum(text.lower().replace(" ", "_").count(word) for text in texts) == (word == "cost")
    assert cli("validate", "demo", "--mod", "dear")[0] == 0


@pytest.mark.parametrize(
    ("file", "words", "new", "reason"),
    [
        (RULES_FILE, "cost", "suit", "given twice"),
        (RULES_FILE, "price", "sun", "With that name|taken for something else"),
        (RULES_FILE, "price", "2x", "cannot be a name"),
        (GAME_FILE, "auction, turn", "sale", "not yours|With that name"),
    ],
)
def test_a_rename_that_is_not_safe_is_refused(editor, file, words, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        rename(editor, file, words, new)


def test_it_survives_any_text(editor):
    luck = random.Random(1)
    odd = [*"{}[]:\"'&*!|\t\x00\r\u2028\ufeff🔥", "\n", "- ", "(" * 300, "e\u0301"]
    for _ in range(12):
        letters = list(GAME)
        for _ in range(luck.randint(1, 5)):
            letters.insert(luck.randrange(len(letters)), luck.choice(odd))
        marks = editor.type(GAME_FILE, "".join(letters))
        assert not [each for each in marks if "cannot be checked" in each.message]
        place = editor.at(GAME_FILE, "") | {"position": lsp.Position(luck.randrange(40), 9)}
        editor.ask("hover", lsp.HoverParams(**place))
        editor.ask("completion", lsp.CompletionParams(**place))
    assert errors(editor.type(GAME_FILE, "")) == [(1, "yaml-syntax")]


def test_it_runs_no_plugin_that_a_spec_merely_names(editor, write):
    write("demo/sly.py", "open(__file__ + '.ran', 'w')")
    (mark,) = editor.type(GAME_FILE, GAME + "plugins: [sly]\n")
    assert "is not installed" in mark.message and not Path("demo/sly.py.ran").exists()


def test_a_rename_minds_what_else_a_mod_or_a_scenario_has(editor, cli, write):
    head = "playspec: 1\nextends: demo\n"
    write("demo/mods/more.yaml", f"{head}mod: more\nscoring: {{lines: {{extra: 100}}}}")
    with pytest.raises(JsonRpcException, match="taken for something else"):
        rename(editor, GAME_FILE, "rich", "extra")
    later = "with: more\neffects: {pay: {text: Cafe\u0301, do: me.coins -= amount}}"
    write("demo/mods/both.yaml", f"{head}mod: both\n---\n{later}")
    rename(editor, RULES_FILE, "amount", "sum_due")
    assert "me.coins -= sum_due}" in Path("demo/mods/both.yaml").read_text("utf-8")
    editor.close_all()
    write(RULES_FILE, RULES.replace("let price = card.cost", "choose price from 1..3"))
    write(MOD_FILE, MOD), Path("demo/mods/both.yaml").unlink()
    write("demo/scenarios/paying.yaml", SCENARIO + "  - move: p1 price 2\n")
    rename(editor, RULES_FILE, "price", "offer")
    assert "p1 offer 2" in Path("demo/scenarios/paying.yaml").read_text()
