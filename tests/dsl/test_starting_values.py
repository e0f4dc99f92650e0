"""A starting value may read any other, whichever is declared first."""

import pytest

import playspec

HEAD = "playspec: 1\nname: shop\nplayers: 1\n"


def said(write, components, words):
    text = f"{HEAD}components: {components}\nphases: {{main: {{do: 'log \"{words}\"'}}}}"
    return playspec.load(write("shop/game.yaml", text)).start(0).log(0)[0]


def test_two_kinds_read_each_other(write):
    components = """
      Card: {fields: {cost: int, home: int}, items: {a: {home: s.size}, b: {cost: 4}}}
      Shop:
        fields: {size: int = 3, price: int, total: int = sum(c.cost + c.home for c in Card)}
        items: {s: {price: b.cost}}"""
    assert "3 4 7" in said(write, components, "{a.home} {s.price} {s.total}")


def test_an_item_reads_a_later_one_and_its_own_default(write):
    components = "{Card: {fields: {n: int = 5}, items: {a: {n: b.n + 1}, b: {n: b.n * 2}}}}"
    assert "11 10" in said(write, components, "{a.n} {b.n}")


def test_values_that_wait_for_each_other_are_refused(write):
    components = "{Card: {fields: {n: int}, items: {a: {n: b.n}, b: {n: a.n}}}}"
    with pytest.raises(playspec.SpecError, match="'n' depends on itself"):
        said(write, components, "")
