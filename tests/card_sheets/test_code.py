"""Columns that hold code: effects, values and triggers."""

import csv
import io
import json

import pytest

import playspec
from helpers import BUILDS, evaluate, fields, legal, play

RULES = """
    phases:
      main: {steps: [deal, turn]}
      deal: |
        move Card to deck
        move DEALT from deck to p1.hand
      turn: {turns: p1, repeat: 6, optional: true}
    actions:
      play:
        in: turn
        args: {card: me.hand}
        do: |
          move card to me.played
          card.on_play(me + 1)
      rest: {in: turn, do: gain(1)}
    effects:
      damage: {args: {who: Player, amount: int}, do: who.life -= amount}
      gain: {args: {amount: int}, do: me.life += amount}
    values: {luck: 10}
    scoring: {lines: {alive: me.life}}
"""
ON_PLAY = "effects: {on_play: {args: {target: Player}}}\n"
PLAIN = "effects: {on_play: {args: {target: Player}, do: ''}}\n"


def rules(dealt=99):
    return RULES.replace("DEALT", str(dealt))


def table(*rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


def lives(state):
    return [fields(state)[f"p{seat}.life"] for seat in (1, 2)]


SPELLS = table(
    ["Name", "Copies", "Text", "On play"],
    ["Hot Coal", 2, "Deal 2.", "damage(target, 2)"],
    ["Sun Lance", 1, "Deal 5.", "damage(target, 5)"],
    ["Pebble", 1, "Nothing.", "-"],
    ["Herb Tea", 1, "Heal 3, and draw.", "me.life += 3\nmove 1 from deck to me.hand"],
    ["Two Ways", 1, "Choose.", "choose n from 1..3\ntarget choose m from [n, 7]\ngain(n * m)"],
)


@pytest.mark.parametrize(
    ("build", "file"), [*((each, "cards.csv") for each in BUILDS), ("checked", "cards.xlsx")]
)
def test_each_card_does_what_its_cell_says(load, build, file):
    rules_ = rules().replace("p1.hand\n", "p1.hand\n        move first(p1.hand[Pebble]) to deck\n")
    state = load(SPELLS, ON_PLAY, rules_, file, build=build).start(seed=1)
    assert lives(play(state, "p1 play Hot_Coal", "p1 play Sun_Lance")) == [0, -7]
    assert "play Pebble" not in legal(state)
    assert lives(play(state, "p1 play Herb_Tea", "p1 play Pebble")) == [3, -7]
    assert legal(play(state, "p1 play Two_Ways", "p1 n 2"), 1) == ["m 2", "m 7"]
    assert lives(play(state, "p2 m 7")) == [17, -7]


def test_bots_records_and_coverage_know_the_cells(lay_out, cli, write):
    lay_out(SPELLS, ON_PLAY, rules())
    arguments = "--seed", 1, "--bot", "search:iterations=300", "--record", "game.json"
    code, printed = cli("run", "demo", *arguments)
    assert (code, "p1 wins" in printed) == (0, True)
    assert cli("replay", "game.json")[0] == 0
    scenario = (
        "playspec: 1\nscenario: Coal\nsteps:\n  - {move: p1 play Hot_Coal, expect: {p2.life: -2}}"
    )
    file = write("demo/scenarios/coal.yaml", scenario)
    code, printed = cli("test", "demo", file, "--coverage")
    assert (code, "Sun_Lance.on_play" in printed, "Hot_Coal.on_play" in printed) == (0, True, False)


def test_the_kinds_code_is_for_cards_with_none_and_both_conditions_hold(load):
    cards = table(
        ["Name", "Cost", "On play", "On play.if"],
        ["plain", 1, "", ""],
        ["own", 1, "gain(10 * this.cost)", ""],
        ["shy", 1, "gain(100)", "me.life > 50"],
        ["dear", 9, "gain(1000)", "TRUE"],
    )
    keys = """
        fields: {cost: int}
        effects:
          on_play: {args: {target: Player}, if: this.cost < 5, do: gain(1)}
    """
    state = load(cards, keys, rules()).start()
    moves = (f"p1 play {card}" for card in ("plain", "own", "shy", "dear"))
    assert [lives(play(state, move))[0] for move in moves] == [1, 11, 11, 11]


def test_values_take_arguments_and_may_recurse(load):
    cards = table(
        ["Name", "Worth", "Playable", "On play"],
        ["one", "1.0", "yes", "gain(1)"],
        ["pair", "2 * one.worth(n)", "me.life > 0", ""],
        ["stair", "0 if n == 0 else n + this.worth(n - 1)", "", ""],
        ["long", "let x = n\nif x > 2: return 50\nreturn 60", "no", ""],
        ["blank", "", "", ""],
    )
    keys = ON_PLAY + "values:\n  worth: {args: {n: int}, is: -1}\n  playable: true"
    keys += "\nitems: {blank: {}}"
    asked = ["c.worth(4) for c in Card", "Card where it.playable", "Card where it.on_play"]
    assert evaluate(load(cards, keys, rules()), asked) == [
        [1, 2, 10, 50, -1],
        ["one", "stair", "blank"],
        ["one"],
    ]


def test_a_card_can_run_anothers_effect_or_its_own(load):
    cards = table(
        ["Name", "On play"],
        ["Hot Coal", "damage(target, 2)"],
        ["Mirror", '"Hot Coal".on_play(me)\nhot_coal.on_play(target)'],
        ["Spiral", "gain(2)\nif me.life < 5: this.on_play(target)"],
    )
    state = load(cards, ON_PLAY, rules()).start()
    assert lives(play(state, "p1 play Mirror")) == [-2, -2]
    assert lives(play(state, "p1 play Spiral")) == [6, -2]


def reacting(load, *rows, keys="", **options):
    """A game in which p1 has played every card but `stone`."""
    cards = table(*rows, ["stone", *[""] * (len(rows[0]) - 1)])
    keys = (
        f"{PLAIN}active_in: Player.played\ntriggers: {{power: {{{keys}}}}}\nitems: {{stone: {{}}}}"
    )
    dealt = rules().replace("p1.hand\n", "p1.played\n        move stone to p1.hand\n")
    return load(cards, keys, dealt, **options)


def test_each_row_says_when_its_trigger_fires(load):
    state = reacting(
        load,
        ["Name", "Copies", "Power.when", "Power", "Power.limit"],
        ["echo", 2, "after rest", "owner.life += 10", ""],
        ["once", 1, "After rest", "owner.life += 100", "1 per main"],
        ["picky", 1, "after rest if me.life > 130", "p2.life += 1", ""],
        ["watch", 1, "after Card.on_play if item == stone", "target.life += 1000", ""],
        ["unmade", 0, "after rest", "owner.life += 5000", ""],
    ).start()
    assert lives(play(state, "p1 rest")) == [121, 0]
    assert lives(play(state, "p1 rest")) == [142, 1]
    assert lives(play(state, "p1 play stone")) == [142, 1001]


def test_rows_fire_in_their_order_although_their_limits_differ(load):
    state = reacting(
        load,
        ["Name", "Power", "Power.limit"],
        ["first", "p2.life = 10 * p2.life + 1", ""],
        ["second", "p2.life = 10 * p2.life + 2", "1 per main"],
        ["third", "p2.life = 10 * p2.life + 3", ""],
        keys="after: rest",
    ).start()
    assert lives(play(state, "p1 rest"))[1] == 123


def test_a_before_trigger_assigns_and_an_instead_of_replaces(load):
    state = reacting(
        load,
        ["Name", "Power.when", "Power"],
        ["double", "before gain", "amount *= 2"],
        ["triple", "before gain", "amount *= 3"],
        ["plus", "before gain", "amount += 1"],
        ["first", "instead of play", "p2.life += 1"],
        ["second", "instead of play", "p2.life += 10"],
    ).start()
    assert lives(play(state, "p1 rest")) == [7, 0]
    assert lives(play(state, "p1 play stone", "p1 play stone")) == [7, 2]


def test_cells_modify_a_value_by_priority_and_then_by_row(load):
    game = reacting(
        load,
        ["Name", "Power", "Power.if", "Power.priority"],
        ["plus", "result + 1", "", ""],
        ["double", "result * 2", "result > 0", ""],
        ["never", "result * 9", "result < 0", ""],
        ["early", "result * 10", "", "5"],
        keys="modifies: luck",
    )
    assert evaluate(game, ["luck"]) == [202]


def test_an_offer_names_its_card(load):
    state = reacting(
        load,
        ["Name", "Power", "Power.if"],
        ["Red Pill", "owner.life += 10 * n", ""],
        ["Blue Pill", "owner.life += 100 * n", "n == 2"],
        keys="after: rest, offer: {n: 1..2}",
    ).start()
    assert set(legal(play(state, "p1 rest"))) == {"pass", "power Red_Pill 1", "power Red_Pill 2"}
    assert set(legal(play(state, "p1 power Red_Pill 2"))) == {"pass", "power Blue_Pill 2"}
    assert lives(play(state, "p1 power Blue_Pill 2")) == [221, 0]


def test_no_cards_trigger_fires_inside_itself_but_anothers_does(load):
    rows = ["Name", "Power"], ["ten", "gain(10)"], ["hundred", "gain(100)"]
    state = reacting(load, *rows, keys="after: gain").start()
    # 1 sets off 10, and within it 100; then 100, and within it 10.
    assert lives(play(state, "p1 rest")) == [221, 0]


def test_a_mod_changes_a_cell_adds_a_card_and_attaches_to_all(load, write):
    mod = """
        playspec: 1
        mod: hot
        extends: demo
        components:
          Card:
            items:
              Hot Coal: {on_play: "damage(target, 20)"}
              sun_lance: {on_play: ""}
              New Moon: {on_play: gain(300)}
        triggers:
          tip: {after: Card.on_play, if: item == New_Moon, do: me.life += 1}
    """
    state = load(SPELLS, ON_PLAY, rules(), mods=[write("hot.yaml", mod)]).start()
    moves = "p1 play Hot_Coal", "p1 play Sun_Lance", "p1 play New_Moon"
    assert lives(play(state, *moves)) == [301, -20]


@pytest.mark.parametrize("file", ["cards.csv", "cards.xlsx"])
def test_every_broken_cell_is_reported_at_its_place(lay_out, cli, file):
    cards = table(
        ["Name", "Cost", "Copies", "On play", "Power.when", "Power"],
        ["a", 1, 1, 'log "hi"\ndamage(targt, 2)', "", ""],
        ["b", "many", 1, "damage(target)", "", ""],
        ["c", 1, "lots", "me.life +== 1", "after rset", "gain(1)"],
        ["d", 1, 1, "", "whenever", "gain(1)"],
    )
    lay_out(cards, ON_PLAY + "fields: {cost: int}\ntriggers: {power: {}}", rules(), file)
    code, printed = cli("validate", "demo")
    cells = [(2, "On play"), (3, "Cost"), (3, "On play"), (4, "Copies"), (4, "On play")]
    cells += [(4, "Power.when"), (5, "Power.when")]
    assert [c for c in cells if f"Row {c[0]}, column '{c[1]}'" not in printed] == []
    assert (code, 'damage(targt, 2)",,\n       ^^^^^\n' in printed) == (1, True)
    assert ("This is cell D2 of 'Cards'." in printed) == (file == "cards.xlsx")
    assert len(json.loads(cli("validate", "demo", "--json")[1])["problems"]) == len(cells)


@pytest.mark.parametrize("build", BUILDS)
def test_a_fault_in_shared_code_names_the_cards_own_cell(load, build):
    cards = table(
        ["Name", "On play"],
        ["fine", "gain(6 // (me.life + 1))"],
        ["also", "gain(6 // (me.life + 2))"],
        ["broken", "gain(6 // (me.life + 0))"],
    )
    with pytest.raises(playspec.Fault) as caught:
        play(load(cards, ON_PLAY, rules(), build=build).start(), "p1 play broken")
    assert "cards.csv:4:13: Row 4, column 'On play': This divides by zero" in str(caught.value)


@pytest.mark.parametrize("column", ["Power.if", "Power"])
def test_a_fault_in_a_shared_trigger_names_the_cards_own_cell(load, column):
    def row(name, gap):
        gaps = {"Power.if": 1, "Power": 1} | {column: gap}
        return (
            name,
            f"6 // (p2.life + {gaps['Power.if']}) > 0",
            f"gain(6 // (p2.life + {gaps['Power']}))",
        )

    rows = ["Name", "Power.if", "Power"], row("fine", 2), row("broken", 0), row("also", 3)
    with pytest.raises(playspec.Fault, match=f"Row 3, column '{column}': This divides by zero"):
        play(reacting(load, *rows, keys="after: rest").start(), "p1 rest")


def test_code_that_no_rule_runs_is_warned_of(lay_out, cli):
    lay_out("Name,On play\nelk,me.life += 1", "effects: {on_play: {}}")
    assert "No rule uses Card.on_play" in cli("validate", "demo")[1]
