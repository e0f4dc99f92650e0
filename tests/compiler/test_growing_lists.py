"""A list that code builds has room for what the code puts in it."""

import pytest

import playspec
from helpers import evaluate, fields, legal, play

GAME = """
components:
  Gem: {items: [ruby, opal]}
  Table: {fields: {n: int = 30000, total: int}}
values:
  pile_of:
    args: {size: int}
    is: |
      let gems: list of Gem = []
      while count(gems) < size: gems += [ruby]
      return gems
  squares: |
    let found: list of int = []
    for a in 1..30:
      for b in 1..30: found = [a * b] + found + [0]
    return found
  doubled: |
    let gems = [ruby, opal]
    repeat 10: gems += gems
    return gems
  size_of: {args: {gems: list of Gem}, is: count(gems)}
  walked:
    args: {path: list of Gem}
    type: list of Gem
    is: path if count(path) == 150 else walked(path + [opal])
  price: "[ruby]"
triggers:
  dearer: {modifies: price, is: result + pile_of(9)}
phases:
  main: |
    let bought: list of Gem = []
    repeat 7:
      choose gem from Gem
      bought += [gem]
    total = count(bought[opal])
    choose size from [1000, 2000]
    let hoard = pile_of(size)
    choose gem from Gem
    total = count(hoard)
"""


@pytest.fixture
def game(make):
    return make(GAME)


def test_a_list_grows_to_the_limit_however_it_is_built(game):
    sizes = {
        "size_of(pile_of(n))": 30000,
        "count(squares)": 1800,
        "count(doubled)": 2048,
        "count(walked([]))": 150,
        "count(price)": 10,
        "sorted(1..n by -it)[-2]": 2,
    }
    *found, past = evaluate(game, [*sizes, "count(pile_of(n + 1))"])
    assert found == list(sizes.values())
    assert "This list can hold only 30,000 entries." in past


def test_a_list_grows_across_questions_in_a_small_state(game):
    state = play(game.start(1), *["p1 gem opal"] * 6, "p1 gem ruby")
    assert fields(state)["total"] == 6 and len(state._data) < 8000
    with pytest.raises(playspec.Fault, match=r"2,000 entries while a question waits.*'capacity'"):
        play(state, "p1 size 2000")
    assert fields(play(state, "p1 size 1000", "p1 gem ruby"))["total"] == 1000


def test_longer_lists_do_not_give_a_move_too_many_combinations(make):
    game = make("""
    components: {Gem: {items: [a, b, c, d, e, f, g, h]}, Table: {fields: {n: int = 2}}}
    phases:
      main: |
        let gems: list of Gem = []
        while count(gems) < n: gems += [Gem[count(gems)]]
        choose 1..count(gems) some from gems
    """)
    assert legal(game.start(1)) == ["some a", "some b", "some a b"]
