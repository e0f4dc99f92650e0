import json

import pytest

from helpers import ROOT
from playspec.authoring.testing.validation import warnings_for
from playspec.engine.blueprint import Blueprint

GAME = """\
playspec: 1
name: demo
players: 2
parameters:
  prize: 3
components:
  Card: {items: [ace]}
  Table:
    fields:
      deck: pile of Card
      pot: int
phases:
  main: {steps: [deal, play]}
  deal: move Card to deck
  play: {turns: players}
actions:
  take: {in: play, do: pay()}
effects:
  pay: pot += prize
"""
MOD = "playspec: 1\nmod: extra\nextends: demo\n"
COINS = "components: {Player: {fields: {coins: int}}}\n"
SUITS = "components: {Suit: {items: [red]}, Card: {fields: {suit: optional Suit}}}\n"
ALSO = "actions: {also: {in: play, do: '%s'}}"
HAND = "components: {Player: {fields: {hand: zone of Card}}}\n"
BOX = "components: {Table: {fields: {box: zone of Card}}}\n"


@pytest.fixture
def warn(write):
    """The warnings for the game with a further part, and perhaps a mod."""

    def warnings(part="values: {}", mod=None):
        write("demo/game.yaml", GAME + "include: part.yaml")
        write("demo/part.yaml", part)
        mods = [write("extra.yaml", MOD + mod)] if mod is not None else []
        found = warnings_for("demo", Blueprint.find("demo", mods=mods))
        return [f"{each.code}: {each.message}" for each in found]

    return warnings


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("parameters: {bonus: {is: 1, text: the bonus}}", ["unused-name: The parameter 'bonus'"]),
        ("components: {Die: {items: [d6]}}", ["unused-name: The kind 'Die'"]),
        ("components: {Player: {fields: {luck: int}}}", ["unused-name: The field 'luck'"]),
        (COINS + "phases: {play: {until: me.coins > 9}}", ["wrong-player: 'until' is tested"]),
        (COINS + "phases: {play: {until: any(p.coins > 9 for p in players)}}", []),
        ("phases: {play: {until: pot > 9 or ace}}", ["always-true: ace alone is always true"]),
        ("phases: {play: {until: (first(deck) or ace) == ace}}", []),
        (ALSO % "pot =- prize", ["misread-code: '=-' sets it"]),
        (ALSO % "pot = -prize", []),
        (ALSO % "pot = count(c == ace for c in deck)", ["This counts them all"]),
        (ALSO % "pot = sum(c == ace for c in deck)", []),
        (COINS + ALSO % "for p in players: me.coins += 3", ["write 'p' in its place"]),
        (COINS + ALSO % "for p in players: me.coins += p.coins", []),
        (COINS + ALSO % "for p in players where it.coins > me.coins: me.coins += 1", []),
        (HAND + ALSO % "for p in players: move 1 from deck to me.hand", ["write 'p' in its place"]),
        (
            SUITS + ALSO % "pot = count(distinct(c.suit for c in deck))",
            ["c.suit is empty"],
        ),
        (SUITS + ALSO % "pot = count(distinct(c.suit for c in deck where it.suit))", []),
        ("effects: {again: again()}", ["unused-name: The effect 'again'"]),
        ("values:\n  half: |\n    pot // 2  # half", ["unused-name: The value 'half'"]),
        ("triggers: {t: {after: pay, do: let n = 1}}", ["unused-name: The local 'n'"]),
        (
            "phases: {one: run two, two: run one}",
            [f"unreachable-phase: Play never reaches the phase '{n}'" for n in ("one", "two")],
        ),
        (
            "phases: {late: ''}\ntriggers: {t: {after: late, do: run late}}",
            ["unreachable-phase", "never fire: play never reaches the phase 'late'"],
        ),
        (
            "values: {v: 1}\ntriggers: {t: {modifies: v, is: 2}}",
            ["trigger-never-fires: The trigger 't' can never fire: play never reaches the value"],
        ),
        (
            "components: {Table: {fields: {tax: int}}}\ntriggers: {t: {after: tax, do: tax = 0}}",
            ["no rule that is played assigns tax"],
        ),
        (BOX + "triggers: {t: {leaves: box}}", ["no rule that is played moves a piece to box"]),
        (
            "components:\n  Gem: {active_in: bag, items: {ruby: {triggers: {t: {after: pay}}}}}\n"
            "  Table: {fields: {bag: zone of Gem}}",
            ["moves a piece to bag, where it is active"],
        ),
        ("triggers: {t: {after: pay, if: false}}", ["its 'if' is false"]),
        ("triggers: {t: {after: pay, limit: 0 per play}}", ["its limit is 0"]),
        (
            "triggers: {a: {instead_of: pay}, b: {instead_of: pay}, c: {after: pay}}",
            [f"'{name}' can never fire: 'a' always runs instead of pay" for name in "bc"],
        ),
        ("phases: {late: ''}\ntriggers: {t: {after: pot, do: run late}}", []),
        ("triggers: {a: {instead_of: pay, do: pay()}, c: {after: pay}}", []),
        ("triggers: {a: {instead_of: pay, if: pot > 1}, c: {after: pay}}", []),
        ("triggers: {t: {after: pay, if: prize > 5}, u: {before: take}}", []),
        (BOX + "triggers: {t: {enters: box}, u: {after: play, do: move ace to box}}", []),
        ('parameters: {n: 1}\ntriggers:\n  t:\n    after: pay\n    do: |\n      log "#{n}"', []),
    ],
)
def test_what_has_no_effect_is_named_and_nothing_else(warn, part, expected):
    found = warn(part)
    assert len(found) == len(expected), found
    assert all(words in each for words, each in zip(expected, found, strict=True)), found


@pytest.mark.parametrize(
    "mod", ["text: Nothing yet.", "triggers: {}", "parameters: {prize: {is: 3}}"]
)
def test_a_mod_that_changes_nothing_is_named(warn, mod):
    (warning,) = warn(mod=mod)
    assert warning.startswith("mod-changes-nothing: The mod 'extra' changes nothing")


def test_a_mod_is_judged_by_what_it_adds_and_not_by_what_it_leaves_out(warn):
    assert warn(mod="phases: {main: {steps: [deal]}}") == []
    assert warn(mod="parameters: {prize: 4}") == []
    (warning,) = warn(mod="phases: {auction: ''}")
    assert "never reaches the phase 'auction'" in warning


def test_what_a_mod_or_a_scenario_of_the_game_uses_is_used(warn, write):
    part = "phases: {late: ''}\nvalues: {half: pot // 2}"
    assert len(warn(part)) == 2
    write("demo/mods/long.yaml", MOD + "triggers: {t: {after: play, do: run late}}")
    write("demo/scenarios/one.yaml", "scenario: one\nsteps: [{expect: {half: 0}}]")
    assert warn(part) == []


def test_a_file_of_rules_that_nothing_includes_is_named(warn, write):
    write("demo/extra.yaml", MOD)
    write("demo/notes.yaml", "ideas: [more cards]")
    assert warn() == []
    write("demo/late.yaml", "triggers: {t: {after: pay}}")
    assert warn() == [
        "unused-file: This file is no part of the game. Add 'late.yaml' to its 'include'."
    ]


def test_validate_shows_warnings_and_still_succeeds(cli, write):
    write("demo/game.yaml", GAME + "values: {half: pot // 2}")
    code, printed = cli("validate", "demo")
    assert code == 0
    assert printed.startswith("demo/game.yaml:20:10: Warning: The value 'half' is never used.")
    assert printed.endswith("demo is valid, with 1 warning.\n")
    code, printed = cli("validate", "demo", "--json")
    (warning,) = json.loads(printed)["warnings"]
    assert (code, warning["code"], warning["line"], warning["column"]) == (0, "unused-name", 20, 10)


@pytest.mark.parametrize("game", sorted(p.parent.name for p in ROOT.glob("specs/*/game.yaml")))
def test_a_shipped_game_has_no_warnings(game):
    assert [str(each) for each in warnings_for(game, Blueprint.find(game))] == []


def test_an_included_file_is_known_in_a_folder_that_is_reached_by_a_link(
    cli, write, tmp_path, monkeypatch
):
    write("real/game.yaml", "playspec: 1\nname: demo\nplayers: 2\ninclude: rules.yaml")
    write("real/rules.yaml", "phases: {main: ''}")
    (tmp_path / "link").symlink_to(tmp_path / "real")
    monkeypatch.chdir(write("elsewhere/empty", "").parent)
    assert cli("validate", tmp_path / "link") == (0, "demo is valid.\n")


@pytest.mark.parametrize(("turns", "count"), [("", 1), ("turns: players, ", 0)])
def test_me_is_noticed_in_a_phase_that_is_nobodys_turn(warn, turns, count):
    found = warn(mod=f"{COINS}phases: {{deal: {{{turns}do: me.coins += 1}}}}")
    assert sum("Nobody has the turn in 'deal'" in each for each in found) == count
