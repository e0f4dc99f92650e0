import json
import re
from html.parser import HTMLParser

import pytest
import yaml
from markdown_it import MarkdownIt

from playspec.authoring.creating.yaml_text import scalar
from playspec.engine.blueprint import Blueprint
from playspec.table.looks import all_looks

MARKUP = "<script>x</script> *a* | [b](c) `d` _e_ &amp;"
GAME = f"""
    playspec: 1
    name: demo
    text: "{MARKUP}"
    players: 2..3
    parameters: {{goal: 3, spare: "010"}}
    components:
      Card:
        stand_ins: The costs.
        table: cards.csv
        fields: {{cost: int}}
        items:
          imp:
            triggers:
              nip: {{after: pay, do: owner.coins += 1, text: Take a coin.}}
      Player: {{fields: {{coins: int, hand: {{type: zone of Card, visible: owner}}}}}}
    phases:
      main: {{steps: [deal, turn]}}
      deal: |
        # everything goes to p1
        move Card to p1.hand
      turn: {{turns: players, optional: true, text: Buy.}}
    actions:
      buy: {{in: turn, args: {{card: me.hand}}, do: "pay(price(card))", text: Buy a card.}}
    effects:
      pay: {{args: {{amount: int}}, do: me.coins -= amount}}
    values:
      price: {{args: {{card: Card}}, is: card.cost}}
    scoring:
      lines: {{wealth: me.coins + goal}}
"""
MOD = "playspec: 1\nmod: dear\nextends: demo\ntext: A higher goal.\nparameters:\n  goal: 5\n"


@pytest.fixture
def show(write, cli):
    write("demo/game.yaml", GAME)
    write("demo/cards.csv", f"name,copies,cost,text\nimp,2,4,Small.\nogre,1,7,{MARKUP}\n")
    write("demo/mods/dear.yaml", MOD)
    return lambda *flags: cli("show", "demo", *flags)[1]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(text)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts += [data.strip()] * bool(data.strip())


def test_the_reference_tells_the_game_in_order(show):
    rest = " ".join(show("--code", "--mod", "dear").split())
    for words in (
        "demo + dear, for 2 to 3 players",
        "Stand-ins",
        "Card: The costs.",
        "dear: A higher goal.",
        "Card (3)",
        "imp 2 4",
        "ogre 1 7",
        "hand: zone of Card. Only its owner sees it.",
        "move Card to p1.hand",
        "turn: Buy. In turn: players. Do one of these, or pass.",
        "buy (card): Buy a card.",
        "imp (Card): Small. nip: After pay. Take a coin.",
        "wealth me.coins + goal",
        "goal = 5",
    ):
        assert words in rest
        rest = rest[rest.index(words) :]


def test_wide_letters_keep_a_tables_columns_in_line(show, write):
    write("demo/cards.csv", "name,copies,cost\nimp,2,4\n巨魔王,1,7\n")
    lines = [line.strip() for line in show("--code").splitlines()]
    assert {"imp     2       4", "巨魔王  1       7"} <= set(lines)


@pytest.mark.parametrize("name", ["rules.md", "rules.html"])
def test_a_designers_text_is_never_markup(show, tmp_path, name):
    show("--code", "--out", name)
    text = (tmp_path / name).read_text()
    page = Page(MarkdownIt().enable("table").render(text) if name.endswith("md") else text)
    assert (page.tags & {"script", "em", "a"}, {"h1", "table", "pre"} - page.tags) == (set(), set())
    assert page.texts[page.texts.index("ogre") :][:4] == ["ogre", "1", "7", MARKUP]


def test_the_resolved_spec_says_where_parts_came_from_and_is_the_same_game(show, write, cli):
    text = show("--resolved", "--mod", "dear")
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert {"is: 5 # dear.yaml:6", "buy: # game.yaml:23"} <= set(lines)
    assert yaml.safe_load(text)["parameters"] == {"goal": {"is": 5}, "spare": {"is": "010"}}
    write("demo/flat.yaml", text)
    merged, flat = (
        json.loads(cli("run", *game, "--seed", 1, "--json")[1])
        for game in (["demo", "--mod", "dear"], ["demo/flat.yaml"])
    )
    assert flat == merged | {"mods": []}
    origins = json.loads(show("--resolved", "--mod", "dear", "--json"))["origins"]
    assert {
        "path": ["parameters", "goal", "is"],
        "file": "demo/mods/dear.yaml",
        "line": 6,
    } in origins


def test_every_hook_that_is_listed_takes_a_trigger_that_uses_its_arguments(show, write, cli):
    hooks = {each["name"]: each for each in json.loads(show("--hooks", "--json"))["hooks"]}
    names = "main deal turn buy pay price wealth Player.coins Player.hand"
    assert list(hooks) == names.split()
    assert hooks["Player.coins"]["arguments"] == {"item": "Player", "old": "int", "new": "int"}
    assert "price(card: Card, result: int)" in show("--hooks")
    triggers = {}
    for name, hook in hooks.items():
        for key in hook["keys"]:
            uses = " and ".join(f"{each} == {each}" for each in ["me", *hook["arguments"]])
            body = {"is": "result"} if key == "modifies" else {"do": "me.coins += 1"}
            triggers[f"t{len(triggers)}"] = {key: name, "if": uses, **body}
    write(
        "all.yaml",
        json.dumps({"playspec": 1, "mod": "all", "extends": "demo", "triggers": triggers}),
    )
    assert cli("validate", "demo", "--mod", "all.yaml", "--players", 2)[0] == 0


def test_show_does_not_write_over_the_game(show, tmp_path):
    assert "one of the game's own files" in show("--resolved", "--out", "demo/game.yaml")
    assert "Buy a card." in (tmp_path / "demo/game.yaml").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "a: b",
        "a #b",
        'Card."2C"',
        "?3",
        "p1 go ?",
        "[x]",
        "a, b",
        "null",
        "",
        " a",
        "-",
        "-1",
        "é\n\x85",
        "a:",
    ],
)
def test_any_text_reads_back(text):
    written = f"a: {scalar(text, in_block=True)}\nb: [{scalar(text)}]"
    assert yaml.load(written, yaml.BaseLoader) == {"a": text, "b": [text]}


def test_the_rulebook_for_players_has_no_code_and_no_rule_numbers(cli):
    text = cli("show", "five-tribes-solo")[1]
    headings = re.findall(r"^(.+)\n-+$", text, re.MULTILINE)
    assert headings[:3] == ["Set-up", "How to play", "Winning and losing"]
    assert headings.index("Cards and pieces") > 2
    assert (
        re.findall(r"F[ST]-\d+|\bzone of\b|\bme\.|\w_\w| == ", text.partition("Mods that")[0]) == []
    )
    ends = " ".join(text.partition("Winning and losing")[2].split())
    assert "Yazid has at least as many Viziers" in ends


def test_the_rulebook_has_every_item_of_a_long_table(show, write):
    rows = "".join(f"card{n},1,1,Omen {n}.\n" for n in range(125))
    write("demo/cards.csv", f"name,copies,cost,text\nimp,2,4,Small.\n{rows}")
    assert show().count("Omen") == 125


FIGHT = """
    playspec: 1
    name: fight
    players: 2
    components:
      Ore: {items: [tin, iron_ore]}
      Card:
        fields: {goal: int, hp: int, price: int by Ore}
        items: {orc: {goal: 1, hp: 37, price: [0, 2]}, elf: {goal: 2, price: [0, 0]}}
      Table: {fields: {row: zone of Card}}
    phases: {main: orc.hp -= orc.goal}
"""
TOUGH = """
    playspec: 1
    mod: tough
    extends: fight
    components: {Card: {items: {orc: {hp: 50}, imp: {goal: 3}}}}
"""


def test_a_starting_figure_is_in_the_rulebook_and_in_a_mods_changes(cli, write):
    write("fight/game.yaml", FIGHT), write("fight/mods/tough.yaml", TOUGH)
    assert re.search(r"orc +1 +iron ore 2 +37", cli("show", "fight")[1])
    assert "orc (Card) has hp 50 (was 37)." in cli("show", "fight", "--mod=tough", "--changes")[1]


def test_a_price_names_its_parts_in_words_and_a_blank_one_is_left_out(write):
    looks = all_looks(Blueprint.find(write("fight/game.yaml", FIGHT)).model)
    assert looks["Card:orc"]["caption"] == "goal 1 price iron ore 2"
    assert looks["Card:elf"]["caption"] == "goal 2"


def test_a_mod_is_not_credited_with_a_setting(cli, write):
    write("fight/game.yaml", FIGHT), write("fight/mods/tough.yaml", TOUGH)
    settings = "--set=imp.goal=4", "--set=orc.goal=5"
    code, said = cli("show", "fight", "--mod=tough", "--changes", *settings)
    assert code == 0 and "hp 50" in said and "goal" not in said
