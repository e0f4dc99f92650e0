"""Every move has its own text, also where two picks of several could run together."""

import pytest

import playspec
from helpers import fields, legal, play
from playspec.adapters.steps import SpelledMoves
from playspec.authoring.testing.validation import warnings_for
from playspec.engine.action_space import ActionSpace
from playspec.engine.blueprint import Blueprint
from playspec.engine.records import Record, save_record
from playspec.hooks.registry import Plugins
from playspec.table.scenery import Scenery
from playspec.table.terminal.menu import Menu

GAME = """
components:
  Spice: {items: [clove, mace, salt]}
  Boat: {items: [dhow, junk]}
  Table: {fields: {sold: list of Spice, bought: list of Spice}}
phases:
  main: {turns: players}
actions:
  barter:
    in: main
    args: {mine: 0..2 from Spice, yours: 0..2 from Spice}
    if: count(mine) + count(yours) < 4
    do: |
      sold = mine
      bought = yours
  ship: {in: main, args: {cargo: 1..2 from Spice, fleet: 1..2 from Boat}}
  swap: {in: main, args: {two: 2 from Spice, some: 1..2 from Spice}}
"""


@pytest.fixture
def game(make):
    return make(GAME)


def test_each_move_reads_back_from_its_own_text(game):
    state = game.start(1)
    texts = legal(state)
    assert len(set(texts)) == len(texts) == (7 * 7 - 3 * 3) + 6 * 3 + 3 * 6
    assert [*map(state.parse, texts)] == state.legal_actions()
    assert {"barter /", "barter / salt", "barter clove mace / salt"} < set(texts)
    assert {"ship clove mace dhow", "swap clove mace salt"} < set(texts)  # which are clear enough
    play(state, "p1 barter salt clove / mace")
    assert fields(state) == {"sold": ["clove", "salt"], "bought": ["mace"]}
    assert state.log(1)[0] == "p1 barter clove salt / mace"


def test_a_refusal_has_its_reason(game):
    with pytest.raises(playspec.IllegalMove, match="This does not hold"):
        game.start(1).parse("barter clove mace / clove salt")


def test_a_record_with_no_dividers_replays_the_moves_that_were_made(game, tmp_path):
    state = play(game.start(1), "p1 barter clove mace / salt", "p2 barter clove / mace salt")
    save_record(state, path := tmp_path / "old.json")
    path.write_text(path.read_text("utf-8").replace(" / ", " "), "utf-8")
    sold = [fields(each)["sold"] for each in Record(path, Plugins()).replay()]
    assert sold == [[], ["clove", "mace"], ["clove"]]


def test_an_agent_that_spells_its_moves_reaches_each(game):
    steps, actions = SpelledMoves(ActionSpace(game)), game.start(1).legal_actions()
    for action in actions:
        steps.begin(actions)
        while (taken := steps.take(steps.towards(action))) is None:
            pass
        assert taken == action


def test_the_terminal_shows_and_takes_the_divider(game):
    scenery = Scenery(game)
    menu = Menu(scenery.moves(game.start(1), 0), scenery.items)
    assert menu.named("barter mace clove / salt")["text"] == "barter clove mace / salt"
    assert menu.named("barter clove mace salt") is None
    assert set(menu.completions("barter clove mace ")) == {"/"}
    assert "barter / salt" in "".join(map(str, menu.lines(menu.moves, 100, in_full=True)))


@pytest.mark.parametrize(("options", "codes"), [("Tool", ["alike-moves"]), ("players", [])])
def test_an_items_action_that_reads_as_the_games_own_draws_a_warning(make, options, codes):
    make(f"""
    components:
      Tool:
        items:
          saw: {{actions: {{use: {{in: main}}}}}}
          axe: {{actions: {{use: {{in: main}}}}}}
    phases: {{main: {{turns: players}}}}
    actions: {{use: {{in: main, args: {{what: {options}}}}}}}
    """)
    assert {each.code for each in warnings_for("demo", Blueprint.find("demo"))} == set(codes)
