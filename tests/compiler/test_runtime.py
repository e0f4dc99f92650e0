"""The runtime, run as the plain Python that it is written in."""

import itertools
import math
import statistics
from collections import Counter

import pytest

from playspec.engine.reflexes import Reflex
from playspec.runtime import chance, clock, lists, options, places, questions
from playspec.runtime.bits import signed
from playspec.runtime.machine import CONTEXT_WORDS, Machine

ZONE, PILE, SLOT = 1, 2, 3


@pytest.fixture
def m():
    """Four seats, and pieces 1 to 100 of one open kind, with a zone, a pile and a slot."""
    facts = {
        "seats": 4,
        "everyone": 0b11110,
        "kind_first": [1],
        "kind_words": [2],
        "kind_where": [400],
    }
    facts |= {"kind_secret": [0], "place_at": [0, 60, 600, 800], "place_capacity": [0, 0, 100, 1]}
    return Machine(bytearray(2048), bytearray(8 * CONTEXT_WORDS), bytearray(4096), facts)


def contents(m, place):
    return m.scratch[: places.list_place(m, 0, place, 0)].tolist()


def is_uniform(counts, outcomes):
    expected = counts.total() / outcomes
    chi_squared = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == outcomes and chi_squared < outcomes + 4 * math.sqrt(2 * outcomes)


def test_the_generator_is_splitmix64(m):
    m.words[0] = 1234567  # the reference implementation's first outputs for this seed
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [chance.next_word(m, 0) for _ in expected] == [signed(each) for each in expected]


def test_a_bounded_number_has_no_bias(m):
    # Without the rejection step, a bound of 3 * 2**29 favours two residues of 3 by a half.
    assert is_uniform(Counter(chance.below(m, 0, 3 * 2**29) % 3 for _ in range(6000)), 3)


def test_runs_with_different_seeds_share_no_game():
    one, other = ({chance.game_seed(seed, n) for n in range(5000)} for seed in (1, 2))
    assert (len(one), len(other), one & other) == (5000, 5000, set())


def test_a_piece_is_in_one_place(m):
    for piece in (70, 3, 64, 65):
        places.transfer(m, 0, piece, ZONE, 0, 0)
    for piece, to_back in ((64, 0), (9, 0), (3, 1), (8, 0), (9, 1)):
        places.transfer(m, 0, piece, PILE, to_back, 0)
    assert (contents(m, ZONE), contents(m, PILE)) == ([65, 70], [8, 64, 3, 9])
    assert places.transfer(m, 0, 64, SLOT, 0, 0) == PILE
    assert places.transfer(m, 0, 8, SLOT, 0, 0) == places.FULL
    assert (contents(m, PILE), contents(m, SLOT)) == ([8, 3, 9], [64])


def test_shuffles_and_draws_are_uniform(m):
    for piece, place in itertools.product((1, 33, 63, 98), (ZONE, PILE)):
        places.transfer(m, 0, piece + (place == ZONE), place, 0, 0)
    orders = Counter()
    for _ in range(2400):
        places.shuffle(m, 0, PILE)
        orders[tuple(contents(m, PILE))] += 1
    assert is_uniform(orders, 24)
    draws = Counter(places.next_draw(m, 0, ZONE) for _ in range(2000))
    assert sorted(draws) == [2, 34, 64, 99]
    assert is_uniform(draws, 4)


def test_picks_of_several_step_through_each_multiset_once(m):
    labels = [1, 1, 2, 4, 4, 4, 5]
    for index, value in enumerate([*labels, 0, 1]):
        m.scratch[index] = value
    prefixes = [(1, 1)]
    while options.next_prefix(m, 0, 7, 7, 2):
        prefixes.append((labels[m.scratch[7]], labels[m.scratch[8]]))
    assert prefixes == sorted({pick[:2] for pick in itertools.combinations(labels, 3)})


def test_the_sort_is_stable(m):
    for index, value in enumerate([10, 11, 12, 13, 2, 1, 2, 1]):
        m.scratch[index] = value
    lists.sort_by_keys(m, 0, 4, 4)
    assert m.scratch[:4].tolist() == [11, 13, 10, 12]


@pytest.mark.parametrize(
    ("player", "steps", "expected"), [(1, 1, 3), (3, -1, 1), (2, 1, 3), (2, -1, 1), (4, 2, 3)]
)
def test_counting_round_the_table_skips_whoever_has_lost(m, player, steps, expected):
    m.lost = 1 << 2
    assert questions.seat_after(m, player, steps) == expected


def test_reaction_times_have_the_median_and_spread_of_their_profile(m):
    m.median[1], m.temper[1] = 700, Reflex(700, 0.4, 0.1).temper
    times = [clock.reaction(m, 1) / 1024 for _ in range(4000)]
    assert statistics.median(times) == pytest.approx(700, rel=0.03)
    assert statistics.stdev(map(math.log, times)) == pytest.approx(0.4, rel=0.05)
