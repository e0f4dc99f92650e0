"""The runtime, run as the plain Python that it is written in."""

import itertools
import math
import statistics
from collections import Counter

import pytest

from playspec.engine.reflexes import Reflex
from playspec.runtime import (
    clock,
    entry,
    generator,
    lists,
    machine,
    options,
    places,
    questions,
    tree,
)
from playspec.runtime.bits import signed
from playspec.runtime.machine import CONTEXT_WORDS, MOST_STEPS, Machine, header_words
from playspec.runtime.memory import Block, Cell, Records, Row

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
    m.game_stream = 1234567  # the reference implementation's first outputs for this seed
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [generator.next_word(m, 0) for _ in expected] == [signed(each) for each in expected]


def test_a_bounded_number_has_no_bias(m):
    # Without the rejection step, a bound of 3 * 2**29 favours two residues of 3 by a half.
    assert is_uniform(Counter(generator.below(m, 0, 3 * 2**29) % 3 for _ in range(6000)), 3)


def test_runs_with_different_seeds_share_no_game():
    one, other = ({generator.game_seed(seed, n) for n in range(5000)} for seed in (1, 2))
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
    m.median[1], m.spread[1] = 700, 400
    times = [clock.reaction(m, 1) / 1024 for _ in range(4000)]
    assert statistics.median(times) == pytest.approx(700, rel=0.03)
    assert statistics.stdev(map(math.log, times)) == pytest.approx(0.4, rel=0.05)


def test_declarations_number_themselves():
    block = Block("words")

    class Memory:
        first = block.cell()
        three = block.row(3)
        last = block.cell()
        records = Records("words", block.size, first=1)
        whole = records.field()
        low, high = records.halves()
        after = records.field()

    memory, view = Memory(), memoryview(bytearray(8 * 11))
    memory.words, memory.numbers = view.cast("q"), view.cast("i")
    memory.first, memory.three[2], memory.last = 1, 2, 3
    memory.whole[1], memory.after[1], memory.whole[2], memory.after[2] = 4, 5, 6, 7
    assert memory.words.tolist() == [1, 0, 0, 2, 3, 4, 0, 5, 6, 0, 7]
    memory.low[2], memory.high[2] = 8, -9
    assert memory.numbers[18:20].tolist() == [8, -9]
    assert (Memory.last, block.size, Memory.records.size) == (4, 5, 3)


def test_the_fields_of_a_state_fill_its_header_and_none_overlap():
    state = bytearray(8 * header_words(3))
    m = Machine(state, bytearray(8), bytearray(4), {})
    for name, field in vars(Machine).items():
        if isinstance(field, Cell) and field.bank == "words":
            assert getattr(m, name) == 0, name
            setattr(m, name, -1)
        elif isinstance(field, Row) and field.bank in ("words", "numbers") and "frame" not in name:
            for player in (1, 2, 3):
                assert getattr(m, name)[player] == 0, name
                getattr(m, name)[player] = -1
    assert set(state) == {255}


def test_a_name_in_the_bridge_means_one_place():
    """The bridge's files take their offsets from both classes at once."""
    own = vars(tree.Tree)
    shared = [name for name, each in vars(Machine).items() if hasattr(each, "at") and name in own]
    assert "right" in shared
    assert [name for name in shared if own[name] is not vars(Machine)[name]] == []


def test_a_reflex_reaches_the_state_whole_even_at_its_limits(m):
    m.field_words, m.play = 0, lambda: 0
    Reflex(3_600_000, 2, 1).give_to(m, 1)
    Reflex(0, 0.001, 0.000_001).give_to(m, 4)
    entry.start(m, 7)
    figures = [(m.median[p], m.spread[p], m.mistake_rate[p]) for p in (1, 4)]
    assert figures == [(3_600_000, 2000, 1_000_000), (0, 1, 1)]


@pytest.mark.parametrize("rate", [0, 0.25, 1])
def test_mistakes_come_at_their_rate_whatever_the_spread(m, rate):
    m.move_ends, m.wrong_count, m.wrong[0] = [0, 10], 1, 7
    m.spread[1], m.mistake_rate[1] = 2000, round(rate * 1_000_000)
    answers = [clock.react(m, 1, 3) for _ in range(2000)]
    assert answers.count(7) / 2000 == pytest.approx(rate, rel=0.15)


def test_seats_that_wake_in_the_same_millisecond_take_fair_turns(m):
    m.time, m.ready, firsts = 5000, m.everyone, Counter()
    for player in range(1, 5):
        m.median[player] = 300
    for _ in range(1000):
        clock.put_all_to_sleep(m)
        firsts[clock.wake_next(m)] += 1
        assert clock.to_ms(m.wake_tick[m.player]) == 5300
    assert is_uniform(firsts, 4)


def test_a_rule_is_run_with_its_arguments_and_the_free_scratch(m):
    m.run_rule, m.first_free = lambda *given: given, 90
    assert entry.enter(m, machine.RUN_RULE, 5, 2, 80) == (5, 2, 80, 90)


@pytest.mark.parametrize(
    "answer",
    [lambda m: questions.accept_at_once(m, 1, 1, 0), lambda m: questions.ask(m, 1, 1, 1, 0, 0)],
)
def test_a_random_move_is_charged_for_itself_and_for_the_steps_before_it(m, answer):
    m.checked, m.mode, m.at, m.budget = 0, machine.AUTOMATIC, machine.NO_TIME, 100
    m.most_steps, m.fuel = MOST_STEPS, MOST_STEPS - 3 * 256
    answer(m)
    assert (m.budget, m.moves) == (96, 1)


@pytest.mark.parametrize(
    ("numbers_alike", "places_unseen", "expected"),
    [(0, 0, [1, 1, 5, 5]), (1, 0, [1, 2, 5, 5]), (0, 1, [1, 1, 8, 9]), (1, 1, [1, 2, 8, 9])],
)
def test_labels_tell_apart_only_what_is_asked(m, numbers_alike, places_unseen, expected):
    """Pieces 1 and 2 are copies that the chooser has seen; 3 and 4 are unseen."""
    m.kind_secret, m.kind_base, m.kind_end, m.kind_seen = [1], [0], [5], [500]
    m.face, m.first_copy, m.copies = [0, 1, 1, 2, 3], [0, 1, 1, 3, 4], [0, 2, 2, 1, 1]
    m.small[501] = m.small[502] = 1 << 1
    for index in range(4):
        m.scratch[index] = index + 1
    options.label_pieces(m, 0, 0, 4, 10, 1, numbers_alike, places_unseen)
    assert m.scratch[10:14].tolist() == expected


def test_keys_of_the_tree_rise_with_the_action_and_give_their_player_back():
    moves = list(itertools.product((0, 1, 2**40), (1, 2, 15)))
    keys = [tree.key_of(*move) for move in moves]
    assert keys == sorted(set(keys))
    assert [tree.player_of(key) for key in keys] == [player for _, player in moves]
