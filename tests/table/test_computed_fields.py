"""Fields that a layout works out, and that a seat is told nothing of others' secrets."""

import json
import random

import pytest

import playspec
from helpers import ROOT, play
from playspec.engine.internals import is_guess
from playspec.engine.observation import Observation
from playspec.engine.story.previews import previews_of
from playspec.errors import SpecError
from playspec.table.scenery import Scenery

YARD = """
    components:
      Card: {fields: {worth: int}, items: {low: {worth: 1}, high: {worth: 5}, mid: {worth: 3}}}
      Cell: {grid: {columns: 3, rows: 1}, fields: {dog: optional Player}, items: {a1: {dog: p1}}}
      Player: {fields: {hand: {type: zone of Card, visible: owner}}}
    phases:
      main: {steps: [deal, walking]}
      deal: |
        move low to p1.hand
        move high to p2.hand
      walking: {turns: p1, repeat: 2, prompt: "You hold {worth}, and {free} cells are free."}
    actions:
      walk:
        in: walking
        args: {cell: Cell where not it.dog}
        do: |
          for each in Cell: each.dog = none
          cell.dog = me
    layout:
      fields:
        free: {is: count(Cell where not it.dog)}
        Player.worth: {is: sum(card.worth for card in me.hand)}
        in_all: {is: sum(card.worth for player in players for card in player.hand)}
        Cell.far: {is: this.column == 3, display: faded}
"""


def test_a_computed_field_is_shown_as_far_as_the_seat_can_work_it_out(make):
    game = make(YARD, build="fast")
    state, scenery = game.start(1), Scenery(game)
    scene = scenery.scene(state, 0)
    assert scene["question"] == "You hold 1, and 2 cells are free."
    assert {each["name"]: each["value"] for each in scene["table"]} == {"free": 2}
    worths = [
        e["value"] for area in scene["players"] for e in area["entries"] if e["name"] == "worth"
    ]
    assert worths == [1, None]
    spaces = scene["boards"][0]["spaces"]
    assert [s["name"] for s in spaces for e in s["entries"] if e["display"] == "faded"] == ["c1"]
    assert "free" not in state.view(0)["fields"]
    assert play(state, "p1 walk b1").log(0)[-1] == "p1's dog moves from a1 to b1"


@pytest.mark.parametrize(
    ("hint", "cause"),
    [
        ("odd: {is: count(Cel)}", "Did you mean 'Cell'"),
        ("odd: {is: roll(6)}", "roll"),
        ("Cell.dog: {is: 1}", "is a field already"),
        ("Card.dear: {is: 1}", "never hidden"),
        ("Cel.odd: {is: 1}", "There is no field 'Cel.odd'"),
        ("odd: {is: 1, display: faded}", "needs a truth"),
    ],
)
def test_a_wrong_one_is_located_and_stops_no_headless_game(make, hint, cause):
    game = make(f"{YARD}        {hint}\n")
    assert game.start(1).legal_actions()
    with pytest.raises(SpecError, match=rf"(?s)game.yaml:27:.*{cause}"):
        Scenery(game)


def shown_to(scenery, state, seat):
    """All of a page's news that comes from the game. Its pictures are those that this names."""
    known = Observation(state, seat, keeps_count=False)
    previews = previews_of(state, seat, [each.action for each in known.moves[:12]])
    return json.dumps(
        [scenery.scene_of(known), scenery.moves_of(known), [*previews], known.events()]
    )


@pytest.mark.parametrize(
    "folder",
    [
        path.parent
        for path in sorted([*ROOT.glob("specs/*/game.yaml"), *ROOT.glob("examples/*/game.yaml")])
        if any("visible:" in each.read_text() for each in path.parent.glob("*.yaml"))
    ],
    ids=lambda folder: folder.name,
)
def test_in_every_game_a_seat_is_shown_the_same_in_a_world_that_it_cannot_tell_apart(folder):
    game, dice, compared = playspec.load(folder), random.Random(1), 0
    state, scenery = game.start(1), Scenery(game)
    for number in range(14):
        if state.is_over:
            break
        other = state.sample(seat := state.player, number) if number % 6 in (0, 1) else None
        if other and (not is_guess(other)):
            assert shown_to(scenery, other, seat) == shown_to(scenery, state, seat)
            compared += 1
        state.apply(dice.choice(state.legal_actions()))
    assert compared or not scenery._model.has_secrets
