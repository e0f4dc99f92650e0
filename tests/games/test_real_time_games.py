"""What the three real-time games do over whole games, which a scenario cannot show."""

import functools
import itertools
import math
import random
import statistics

import pytest

import playspec

ANIMAL_MODS = ("donkey", "dog", "cow", "parrot")
COMBINATIONS = [mods for size in range(5) for mods in itertools.combinations(ANIMAL_MODS, size)]
COMBINATIONS.append((*ANIMAL_MODS, "rulebook"))
SOUNDS = {
    "cat": "meow",
    "cow": "moo",
    "dog": "woof",
    "donkey": "heehaw",
    "goat": "baa",
    "parrot": "ouch",
}

GOAT_MOD = """
    playspec: 1
    mod: goat
    extends: tarantel-tango
    text: A goat leaps over the next player, and over one more edge.
    triggers:
      goat_leaps_a_player:
        modifies: turn_step
        if: last_card.animal == goat
        is: 2 * result
      goat_leaps_an_edge:
        modifies: edge_step
        if: last_card.animal == goat
        is: result + 1
"""


@functools.cache
def load(name, players, *mods):
    return playspec.load(name, players=players, mods=mods)


def decisions(game, seed):
    """Plays random right moves, and gives the state before each, with the move as text."""
    state, rng = game.start(seed=seed), random.Random(seed)
    while not state.is_over:
        action = rng.choice(state.legal_actions())
        yield state, state.describe(action)
        state.apply(action)


def transcript(game):
    return [(state.player, state.time, move) for state, move in decisions(game, seed=1)]


def animal(card):
    return card.rstrip("12P")


def right_answer(fields, seats, mods):
    """The seat and the move that TT-25 and TT-29 ask for, with the goat's rule if it is on."""
    *earlier, card = laid = fields["laid"]
    rule = animal(card) if animal(card) in mods else None
    sounds = [SOUNDS[animal(card)]] * {"1": 1, "2": 2}.get(card[-1], 0)
    turn_step, edge_step = 1, 2 if card.endswith("P") else 1
    if rule == "donkey":
        edge_step = 0
    elif rule == "cow":
        turn_step, edge_step, sounds = 0, 1, []
    elif rule == "parrot" and earlier and not sounds:
        sounds = [SOUNDS[animal(earlier[-1])]] * (2 if card.endswith("P") else 1)
    elif rule == "goat":
        turn_step, edge_step = 2, edge_step + 1
    if "dog" in mods and sum(animal(each) == "dog" for each in laid) % 2:
        if "rulebook" in mods:
            edge_step = -edge_step
        else:
            turn_step = -turn_step
    seat = (int(fields["layer"][1:]) - 1 + turn_step) % seats
    edge = (int(fields["last_edge"]) + edge_step) % 5
    return seat, f"lay {'_'.join(sounds) or 'silence'} {edge}"


def check_answers(game, mods, seeds):
    """Checks every answer of these games, and gives the rounds as they stood at each."""
    rounds = []
    for seed in seeds:
        for state, move in decisions(game, seed):
            if move.startswith("lay"):
                fields = state.view(None)["fields"]
                assert len(state.legal_actions()) == 1
                assert (state.player, move) == right_answer(fields, game.players, mods), fields
                rounds.append(fields["laid"])
    return rounds


@pytest.mark.parametrize("mods", COMBINATIONS, ids=lambda mods: "+".join(mods) or "none")
@pytest.mark.soak
def test_animal_mods_follow_the_table_in_any_order(mods):
    game = load("tarantel-tango", 3, *mods)
    rounds = check_answers(game, mods, seeds=[1])
    assert {animal(laid[-1]) for laid in rounds} == set(SOUNDS)

    # Rotations, both ways round, put each pair in both orders, and each mod in every position.
    rotations = [mods[first:] + mods[:first] for first in range(len(mods))]
    expected = transcript(game)
    for order in sorted({*rotations, *(each[::-1] for each in rotations)} - {mods}):
        assert transcript(load("tarantel-tango", 3, *order)) == expected, order


@pytest.mark.parametrize("others", [ANIMAL_MODS, (*ANIMAL_MODS, "rulebook")], ids="+".join)
def test_a_users_own_animal_combines_with_all_four(write, others):
    goat = write("goat.yaml", GOAT_MOD)
    game = playspec.load("tarantel-tango", players=5, mods=[goat, *others])
    rounds = check_answers(game, {"goat", *others}, seeds=range(5))

    neighbours = {(animal(laid[-2]), animal(laid[-1])) for laid in rounds if len(laid) > 1}
    for other in ANIMAL_MODS:
        assert {(other, "goat"), ("goat", other)} <= neighbours


def margin(games, chance):
    """Half the width of the 99.9% interval for a number of wins."""
    return 3.29 * math.sqrt(games * chance * (1 - chance))


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("profile", ["average", "average:spread=0"])
def test_equal_profiles_have_equal_chances(seats, profile):
    result = load("seven-ate-nine", seats).playouts(8000, seed=1, reflexes=profile)
    fair_share = sum(result.wins) / seats
    for wins in result.wins:
        assert abs(wins - fair_share) < margin(result.games, 1 / seats)


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("profile", "sign"),
    [("average:median=600", 1), ("average:mistakes=0.2", -1)],
    ids=["quicker", "sloppier"],
)
def test_a_quicker_seat_wins_more_and_a_sloppier_one_less(seat, profile, sign):
    reflexes = [profile if each == seat else "average" for each in range(2)]
    result = load("seven-ate-nine", 2).playouts(4000, seed=1, reflexes=reflexes)
    assert sign * (result.wins[seat] - result.games / 2) > margin(result.games, 1 / 2)


# The figures below come from simulations of the rules that did not use this engine.


@pytest.mark.parametrize(
    ("name", "seats", "mods", "fewest", "most"),
    [
        ("seven-ate-nine", 2, (), 130, 140),
        ("seven-ate-nine", 4, (), 130, 140),
        ("super-circles", 2, (), 125, 140),
        ("super-circles", 4, ("rulebook",), 115, 135),
    ],
)
def test_races_without_mistakes_are_as_long_as_expected(name, seats, mods, fewest, most):
    result = load(name, seats, *mods).playouts(1000, seed=1, reflexes="average:mistakes=0")
    assert 0.95 * fewest < result.moves / result.games < 1.05 * most


def test_about_half_of_two_player_games_of_seven_ate_nine_stall():
    # This holds for erratic players. Steady ones stay level, and two games in three then stall.
    stalled, rng = 0, random.Random(1)
    for seed in range(400):
        state = load("seven-ate-nine", 2).start(seed=seed, reflexes="mistakes=0,spread=1")
        while not state.is_over:
            state.apply(rng.choice(state.legal_actions()))
        assert max(state.scores) == 0  # somebody went out
        stalled += state.view(None)["fields"]["stalls"] > 0
    assert 0.4 < stalled / 400 < 0.6


@pytest.mark.parametrize(("seats", "median"), [(2, 550), (5, 136)])
def test_tarantel_tango_is_as_long_as_expected_with_one_mistake_in_twenty(seats, median):
    game = load("tarantel-tango", seats)
    cards_laid = [sum(move != "slap" for _, move in decisions(game, seed)) for seed in range(150)]
    assert statistics.median(cards_laid) == pytest.approx(median, rel=0.2)
