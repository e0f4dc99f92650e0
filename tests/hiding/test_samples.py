"""A sample is a game that could have happened, as far as its seat can tell."""

import random
from collections import Counter

import pytest

import playspec
from helpers import fields, finish, play
from hiding.small_games import distance_from, generate, information_sets
from playspec import lab
from playspec.engine.internals import is_guess
from playspec.engine.sampling import belief

SAMPLES = 250


def played(game, seed, moves):
    state, pick = game.start(seed), random.Random(seed).choice
    for _ in range(moves):
        if not state.is_over:
            state.apply(pick(state.legal_actions()))
    return state


@pytest.mark.parametrize("seed", [1, 10])
def test_all_the_histories_of_an_information_set_have_one_story(make, seed):
    alike = []
    information_sets(make(generate(seed)), 0, lambda a, b: alike.append(a.log(0) == b.log(0)))
    assert set(alike) == {True}


@pytest.mark.parametrize("seed", [1, 4, 6, 10, 11, 18, 20, 21])
def test_samples_reach_just_the_states_that_fit_and_as_often_as_chance_does(
    make, monkeypatch, seed
):
    """Once by rejection, as small games are sampled; and once by repair, as large ones are."""
    sets = sorted(information_sets(make(generate(seed)), 0), key=lambda each: -len(each[1]))
    for small_game, (state, chances) in [(32, sets[0]), (0, sets[0]), (0, sets[len(sets) // 3])]:
        monkeypatch.setattr(belief, "_SMALL_GAME", small_game)
        reached, distance = distance_from(chances, state, 0, SAMPLES)
        total = sum(chances.values())
        assert {each for each in chances if chances[each] > total / 30} <= reached <= set(chances)
        assert (
            distance < 0.05 + 0.65 * (len(chances) / SAMPLES) ** 0.5
        )  # noise is about 0.4 of that


@pytest.mark.parametrize("seed", range(4))
def test_no_sample_of_hearts_holds_a_suit_that_its_player_has_shown_to_lack(seed):
    state, pick, lacks = playspec.load("hearts").start(seed), random.Random(seed).choice, set()
    while len(fields(state)["p1.hand"]) > 6 or not lacks:
        action, led = pick(state.legal_actions()), fields(state)["led"]
        if led and not state.describe(action).endswith(led):
            lacks.add((f"p{state.player + 1}.hand", led))
        state.apply(action)
    assert lacks
    samples = [fields(state.sample(number % 4, number)) for number in range(40)]
    assert not [c for each in samples for hand, suit in lacks for c in each[hand] if c[1] == suit]
    assert len({str(each) for each in samples}) > 30


@pytest.mark.parametrize(
    ("name", "moves"), [("hearts", 30), ("seven-ate-nine", 40), ("liars-dice", 1)]
)
def test_a_sample_has_the_seats_past_and_depends_on_nothing_else(name, moves):
    state = played(playspec.load(name), 3, moves)
    twin = state.sample(1, seed=1)
    assert twin.information_state(1) == state.information_state(1)
    assert twin.log(1) == state.log(1)
    assert any(fields(state.sample(1, seed)) != fields(state) for seed in range(5))
    assert fields(twin.sample(1, seed=2)) == fields(state.sample(1, seed=2))
    later = finish(twin.clone())
    assert later.sample(0, seed=3).information_state(0) == later.information_state(0)


def test_every_build_deals_the_same_sample():
    builds = ("checked", "fast", "python")
    states = [played(playspec.load("leduc-poker", build=build), 5, 3) for build in builds]
    samples = [[fields(state.sample(0, seed)) for seed in range(10)] for state in states]
    assert samples[0] == samples[1] == samples[2]


GEMS = """
    components:
      Gem:
        fields: {worth: int, polish: int}
        items: {ruby: {worth: 9, copies: 2}, flint: 6, jet: 1}
      Player: {fields: {purse: {type: zone of Gem, visible: owner}, gain: int}}
      Table:
        fields:
          rich: {type: pile of Gem, visible: nobody}
          poor: {type: pile of Gem, visible: nobody}
    phases:
      main: {steps: [deal, digging]}
      deal: |
        move Gem[ruby] to rich
        move Gem[flint] to poor
        shuffle rich
        shuffle poor
        move 1 from rich to p2.purse
        move 2 from poor to p2.purse
        for gem in p2.purse: gem.polish = 1 + gem.worth
      digging: {turns: p1}
    actions:
      dig: {in: digging, do: me.gain = first(rich).worth}
      beg: {in: digging, do: me.gain = 5}
    scoring: {lines: {gained: me.gain}}
"""


def test_two_decks_stay_apart_and_a_boxed_piece_stays_in_the_box(make):
    game = make(GEMS)
    for seed in range(10):
        sample = fields(game.start(1).sample(0, seed))
        assert (sample["rich"], sample["p2.purse"]) == (["ruby"], ["ruby", "flint", "flint"])
        assert (sample["ruby.polish"], sorted(sample["flint.polish"])) == (
            [0, 10],
            [0] * 4 + [1] * 2,
        )
    state = game.start(1)
    assert state.describe(playspec.bot("search", seed=1).choose(state.seat(0))) == "dig"


ROLES = """
    components:
      Player: {fields: {is_spy: {type: bool, visible: owner}}}
      Table: {fields: {accused: optional Player}}
    phases:
      main: {steps: [deal, night, day]}
      deal: random(players).is_spy = true
      night:
        turns: players
        do: |
          if me.is_spy:
            choose target from players
            accused = target
          else:
            choose target from players
            accused = target
      day: {turns: p1}
    actions:
      sleep: {in: day}
"""


def test_two_questions_that_read_alike_tell_nothing(make):
    starts = map(make(ROLES, seats=3).start, range(20))
    state = next(each for each in starts if not fields(each)["p1.is_spy"])
    play(state, "p1 target p2", "p2 target p3", "p3 target p1")
    spies = Counter(fields(state.sample(0, seed))["p2.is_spy"] for seed in range(200))
    assert 70 < spies[True] < 130


def test_twenty_dice_that_were_shown_are_found_again(make):
    game = make(
        """
        components:
          Player: {fields: {cup: {type: list of int, visible: owner}}}
        phases:
          main: {steps: [rolling, waiting, showing], repeat: 3}
          rolling: |
            for p in players:
              p.cup = []
              repeat 5: p.cup += [roll(6)]
          waiting: {turns: p1}
          showing: "for p in players: reveal p.cup"
        actions: {wait: {in: waiting}}
        """,
        seats=4,
    )
    state = played(game, 1, 2)
    sample = state.sample(0, 1)
    assert sample.log(0) == state.log(0)
    assert fields(sample)["p1.cup"] == fields(state)["p1.cup"]
    assert fields(sample)["p2.cup"] != fields(state)["p2.cup"]


LOCK = """
    components:
      Player: {fields: {code: {type: int, visible: owner}}}
      Table: {fields: {check: int}}
    phases:
      main: |
        let code = roll(2000000000)
        p2.code = code
        check = p2.code // 2
        run trying
        p1.code = code
      trying: {turns: p1}
    actions:
      try: {in: trying, args: {n: 1..3}}
"""


def test_where_no_history_is_found_a_bot_moves_and_the_report_says_so(make, monkeypatch, cli):
    monkeypatch.setattr(belief, "BUDGET", 1000)
    monkeypatch.setattr(belief, "_WORTH_COMPILING", 500)
    state = (game := make(LOCK)).start(1)
    sample = state.sample(0, 1)
    assert is_guess(sample)
    assert (sample.view(0), fields(sample)["p2.code"]) == (state.view(0), 0)
    assert fields(finish(sample))["p1.code"] == 1  # nor did the waiting rule keep it
    results = lab.simulate(game, 3, seed=1, bots="greedy", jobs=1)
    assert (results["games"], results["faulted"], results["guessed_decisions"]) == (3, 0, 3)
    printed = cli("simulate", "demo", "--games", 2, "--bot", "greedy", "--jobs", 1)[1]
    assert "At 2 decisions a bot found no game that fits" in " ".join(printed.split())


def test_a_deal_face_up_to_several_zones_is_found(make):
    spec = """
        components:
          Card: {fields: {n: int}, items: [{name: "c{n}", n: 1..60}]}
          Player: {fields: {spread: zone of Card}}
          Table: {fields: {deck: {type: pile of Card, visible: nobody}}}
        phases:
          main: {steps: [deal, waiting]}
          deal: |
            move Card to deck
            shuffle deck
            for p in players: move 14 from deck to p.spread
          waiting: {turns: p1}
        actions: {wait: {in: waiting}}
    """
    game = make(spec, seats=4)
    assert not any(is_guess(game.start(seed).sample(0, seed)) for seed in range(10))


def test_cards_dealt_from_an_open_zone_are_known_as_a_set_and_not_by_hand(make):
    spec = """
        components:
          Card: {fields: {n: int}, items: [{name: "c{n}", n: 1..99}]}
          Player: {fields: {hand: {type: zone of Card, visible: owner}}}
          Table: {fields: {box: zone of Card}}
        phases:
          main: {steps: [deal, waiting]}
          deal: |
            move Card to box
            for p in players: move 5 from box to p.hand
          waiting: {turns: p1}
        actions: {wait: {in: waiting}}
    """
    state = make(spec, seats=3).start(1)
    samples = [state.sample(0, seed) for seed in range(10)]
    assert not any(map(is_guess, samples))
    dealt = {*fields(state)["p2.hand"], *fields(state)["p3.hand"]}
    assert {card for each in samples for card in fields(each)["p2.hand"]} == dealt
