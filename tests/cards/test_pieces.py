"""Twins, and pieces that are made and destroyed."""

import pytest

import playspec
from helpers import BUILDS, evaluate, fields, legal, play
from playspec.table.scenery import Scenery

HEAD = """
components:
  Card:
    fields: {power: int = 1, marks: list of int, bond: optional Card, lit: bool}
    POOL
    items:
      wolf: 2
      bear: 1
      cub:
        copies: 0
        triggers:
          cry: {after: wait, do: cries += 1}
  Player:
    fields: {den: zone of Card, hand: {type: zone of Card, visible: owner}}
  Table:
    fields: {cries: int, left: int, chosen: optional Card, same: bool}
triggers:
  gone: {leaves: Player.den, do: left += 1}
phases:
  main: {steps: [setup, acting]}
  setup: move Card to p1.den
  acting: {repeat: forever}
actions:
  wait: {in: acting}
  howl:
    in: acting
    args: {leader: "me.den[wolf]"}
    do: "for beast in me.den where it is not leader: beast.power += 1"
  breed: {in: acting, args: {n: 1..3}, do: make n of cub in me.den}
  hide: {in: acting, do: make cub in me.hand}
  spoil:
    in: acting
    do: |
      for beast in me.den[cub]:
        beast.power = 9
        beast.marks = [1, 2]
        beast.lit = true
  cull: {in: acting, do: "destroy me.den[cub]"}
  pick: {in: acting, do: "chosen = first(me.den[cub])"}
  swap:
    in: acting
    do: |
      let old = first(me.den[cub])
      destroy old
      let new = make old in me.den
      same = new is old or new is chosen
"""


@pytest.fixture(params=BUILDS[::2])
def start(make, request):
    return lambda: make(HEAD.replace("POOL", "pool: 3"), build=request.param).start(seed=0)


def test_each_other_beast_includes_the_twin(start):
    found = fields(play(start(), "p1 howl wolf"))
    assert (found["wolf.power"], found["bear.power"]) == ([1, 2], [2])


def test_is_goes_by_the_piece_and_a_bare_name_by_the_item(make):
    one, other = "p1.den[wolf][0]", "p1.den[wolf][1]"
    cases = {
        f"{one} is {other}": False,
        f"{one} == {other}": True,
        f"{one} is {one}": True,
        f"{other} is wolf": True,
        f"name_of({one}) is {other}": True,
        f"{one} is not bear": True,
        "chosen is none": True,
        f"{one} is chosen": False,
        "me is p1": True,
    }
    assert evaluate(make(HEAD.replace("POOL", "")), cases) == list(cases.values())


def test_spares_do_not_exist_until_they_are_made(start):
    state = play(start(), "p1 wait")
    assert fields(state)["p1.den"] == ["wolf", "wolf", "bear"]
    assert (fields(state)["cries"], fields(state)["cub.power"]) == (0, [])
    assert fields(play(state, "p1 breed 2", "p1 wait"))["cries"] == 2
    found = fields(play(state, "p1 cull", "p1 wait"))
    assert (found["cries"], found["left"], found["cub.power"]) == (2, 2, [])


def test_a_piece_that_is_made_again_is_as_new(start):
    found = fields(play(start(), "p1 breed 3", "p1 spoil", "p1 cull", "p1 breed 3"))
    assert (found["cub.power"], found["cub.marks"]) == ([1, 1, 1], [[], [], []])
    assert found["cub.lit"] == [False] * 3


def test_an_empty_pool_is_a_fault_at_the_make(start):
    state = play(start(), "p1 breed 3")
    with pytest.raises(playspec.Fault, match=r"game.yaml:\d+:\d+: The pool is empty: all 3 "):
        play(state, "p1 breed 1")
    assert len(fields(state)["p1.den"]) == 6


def test_a_new_piece_is_never_one_that_is_still_referred_to(start):
    state = play(start(), "p1 breed 1", "p1 pick")
    for _ in range(7):
        assert fields(play(state, "p1 swap"))["same"] is False


def test_a_piece_made_in_a_hand_is_secret_whoever_saw_it_before(start):
    state = play(start(), "p1 breed 3", "p1 cull", "p1 hide")
    assert (fields(state, 0)["p1.hand"], fields(state, 1)["p1.hand"]) == (["cub"], ["?"])


def test_a_pool_holds_64_of_each_item_that_may_be_made(make):
    game = make(
        """
        components:
          Card: {items: {wolf: 2, cub: 0, imp: 0}}
          Table: {fields: {row: zone of Card}}
        effects:
          summon: {args: {what: Card, n: int}, do: make n of what in row}
        phases: {main: {repeat: forever}}
        actions:
          all: {in: main, do: "summon(cub, 64)"}
          one: {in: main, do: "summon(cub, 1)"}
        """
    )
    assert [each.spares for each in game._catalog.model.kinds["Card"].items] == [0, 64, 0]
    with pytest.raises(playspec.Fault, match="all 64 of these"):
        play(game.start(0), "p1 all", "p1 one")


def test_the_new_words_are_still_free_as_names(make):
    game = make(
        """
        components:
          Table: {fields: {is: int = 2, as: list of int, make: int}}
        values:
          twice: {args: {make: list of int}, is: "make[0] in [2, 5]"}
        effects:
          destroy: {args: {is: int}, do: make += is}
        phases:
          main: |
            as = [is, is]
            as[0] = 5
            if as[:1] and twice(as): make = is
            destroy(as[0])
            choose 1 is from [2, 5]
        """
    )
    assert (fields(game.start(0))["make"], legal(game.start(0))) == (7, ["is 2", "is 5"])


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("make 3 cub in me.den", "'make 3 of wolf in me.field'"),
        ("make p1 in me.den", "Expected Card here"),
        ("make cub in cries", "Expected a zone, pile or slot"),
        ("destroy me", "Only pieces that can lie in a place"),
        ("same = me.den is me.hand", "For collections, write '=='"),
    ],
)
def test_a_slip_is_explained(make, line, complaint):
    with pytest.raises(playspec.SpecError, match=complaint):
        make(HEAD.replace("POOL", "").replace("move Card to p1.den", line))


def test_a_move_that_needs_the_twin_finds_it(make):
    body = """
    components:
      Card:
        active_in: den
        items:
          wolf:
            copies: 2
            actions:
              lick: {in: acting, args: {other: den}, if: other is not this}
      Table: {fields: {den: zone of Card}}
    phases:
      main: {steps: [setup, acting]}
      setup: move Card to den
      acting: {}
    """
    assert legal(make(body).start(0)) == ["lick wolf wolf"]
    pair = "actions: {pair: {in: acting, args: {a: den, b: den}, if: a is not b}}"
    assert "pair wolf wolf@2" in legal(make(body + pair).start(0))


def test_the_table_writes_each_copys_fields_on_it(make):
    game = make(HEAD.replace("POOL", ""))
    scene = Scenery(game).scene(play(game.start(0), "p1 howl wolf@2"), 1)
    den = next(each for each in scene["players"][0]["entries"] if each["name"] == "den")
    assert den["pieces"] == ["Card:wolf", "Card:wolf", "Card:bear"]
    assert den["marks"] == ["power 2", "power 1", "power 2"]
