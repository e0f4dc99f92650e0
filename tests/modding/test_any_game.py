from textwrap import dedent

import pytest

import playspec
from helpers import fields, finish, legal, play
from playspec.authoring.testing.battery import Battery

RACE = """
    playspec: 1
    name: race
    players: 3
    components:
      Player: {fields: {steps: int, purse: {type: int = 4, visible: owner}}}
      Table: {fields: {caller: {type: Player = p2, resets: round}}}
    phases:
      main: {steps: [setup, round, vote]}
      setup: p3.steps = 5
      round: {turns: players, steps: [walking, tax]}
      walking: {optional: true}
      tax: {turns: players, do: me.purse -= 1}
      vote: {together: players, optional: true}
    actions:
      walk: {in: [walking, vote], args: {far: 1..3}, do: me.steps += far}
      dare:
        in: walking
        do: |
          caller choose gift from 1..2
          me.steps += gift
      leap: {in: walking, do: win me}
    scoring:
      lines: {distance: me.steps}
"""


@pytest.fixture
def race(write):
    write("race/game.yaml", RACE)

    def load(mod, **options):
        if "\n" in mod:
            mod = write("mine.yaml", f"playspec: 1\nmod: mine\nextends: any\n{mod}")
        return playspec.load("race", mods=[mod], **options)

    return load


def test_triggers_fire_at_each_turn_and_move_and_at_any_end(race):
    counters = "components: {Player: {fields: {turns: int, moves: int, ends: int}}}"
    game = race(
        f"""{counters}
triggers:
  turn: {{after: any turn, do: me.turns += 1}}
  move: {{before: any move, do: me.moves += 1}}
  end:
    after: any game
    do: |
      for player in players: player.ends += 1
      win max(players by it.moves)
"""
    )
    state = play(game.start(0), "p1 dare", "p2 gift 2", "p2 pass", "p3 walk 1")
    assert [fields(state)[f"p{n}.turns"] for n in (1, 2, 3)] == [1, 1, 1]  # and none for the tax
    play(state, "p1 pass", "p2 walk 1", "p3 walk 1")
    assert [fields(state)[f"p{n}.moves"] for n in (1, 2, 3)] == [2, 3, 2]
    assert state.winners == [1]
    leapt = play(game.start(0), "p1 dare", "p2 gift 1", "p2 pass", "p3 leap")
    assert (fields(leapt)["p1.ends"], leapt.winners) == (1, [1])


def test_another_first_player_plays_the_same_game_turned(race):
    game, plain, openers = race("random-first"), playspec.load("race"), set()
    for seed in range(12):
        state, usual = game.start(seed), plain.start(seed)
        openers.add(first := state.player)
        for text in ("dare", "gift 2", "walk 3", "dare", "gift 1"):
            assert state.player == (usual.player + first) % 3
            state.apply(state.parse(text)), usual.apply(usual.parse(text))
        assert [state.scores[(seat + first) % 3] for seat in range(3)] == [2, 3, 6]
    assert openers == {0, 1, 2}


def test_a_handicap_is_a_line_for_the_seat_that_is_named(write):
    write("race/game.yaml", RACE)
    chosen = {"handicap_seat": "p2", "handicap_points": 7}
    game = playspec.load("race", mods=["handicap", "random-first"], parameters=chosen)
    for seed in range(6):
        state = game.start(seed)
        ahead = (state.player + 2) % 3
        assert state.scores == [5 * (seat == ahead) + 7 * (seat == 1) for seat in range(3)]


def test_open_hands_show_what_only_its_owner_saw(race):
    assert fields(race("open-hands").start(0), 0)["p2.purse"] == 4
    assert fields(playspec.load("race").start(0), 0)["p2.purse"] != 4


def test_a_move_is_made_for_whoever_runs_out_of_time(race):
    game = race("turn-timer", parameters={"seconds_a_move": 10})
    state = game.start(0)
    assert state.deadline == 10_000
    state.apply(state.parse("dare"), 0, at=4000)
    assert (state.deadline, legal(state)) == (14_000, ["gift 1", "gift 2"])
    state.timeout()
    assert fields(state)["p1.steps"] in (1, 2) and state.deadline == 24_000
    assert [line for line in state.log(0) if "ran out" in line] == [
        "p2 ran out of time, so that move was made at random"
    ]
    play(state, "p2 pass", "p3 pass", "p2 walk 1")
    state.timeout(), state.timeout()
    assert state.is_over
    late = [line.split()[0] for line in state.log(0) if "ran out" in line]
    assert late == ["p2", "p1", "p3"]


def test_slow_bots_are_late_and_quick_ones_are_not(race):
    game = race("turn-timer", parameters={"seconds_a_move": 2})
    for reflex, is_late in (("median=100,spread=0", False), ("median=9000,spread=0", True)):
        log = finish(game.start(1, reflexes=reflex)).log(0)
        assert any("ran out" in line for line in log) == is_late


@pytest.mark.parametrize(
    ("game", "mod", "reason"),
    [
        ("tic-tac-toe", "handicap", "it keeps no score"),
        ("pig", "handicap", "it is won outright"),
        ("pig", "open-hands", "no player holds anything"),
        ("breakthrough", "random-first", "different ways, at .*game.yaml"),
        ("seven-ate-nine", "turn-timer", "a clock of its own"),
    ],
)
def test_a_mod_says_why_it_does_not_suit_a_game(game, mod, reason):
    with pytest.raises(playspec.SpecError, match=f"'{mod}' does not suit {game}: .*{reason}"):
        playspec.load(game, mods=[mod])


def test_a_mod_for_any_game_replaces_nothing(race):
    with pytest.raises(playspec.SpecError, match=r"its own 'tax', at race/game\.yaml:12"):
        race("parameters: {tax: 1}\n")


def test_me_is_assigned_only_at_the_start(race):
    with pytest.raises(playspec.SpecError, match="before: any game"):
        race("triggers: {late: {after: any turn, do: me = p2}}\n")


def test_repeating_main_is_told_to_be_no_series(cli, write):
    write("race/game.yaml", RACE)
    write("thrice.yaml", "{playspec: 1, mod: thrice, extends: race, phases: {main: {repeat: 3}}}")
    assert "use --series" in cli("validate", "race", "--mod", "thrice.yaml")[1]


def test_they_pass_the_battery_together():
    game = playspec.load("kuhn-poker", mods=["random-first", "turn-timer", "handicap"])
    assert [each.failure for each in Battery(game, games=20).run() if each.failure] == []


def small(write, rules, mod, players=2):
    write("small/game.yaml", f"playspec: 1\nname: small\nplayers: {players}\n{dedent(rules)}")
    mod = write("mine.yaml", f"playspec: 1\nmod: mine\nextends: any\n{dedent(mod)}")
    return playspec.load("small", mods=[mod])


def values(state, *names):
    return [fields(state)[name] for name in names]


SECOND = "triggers: {second_starts: {before: any game, do: me = p2}}"


def test_the_table_is_turned_before_the_games_own_opening_triggers(write):
    rules = """
        components:
          Player: {fields: {coins: int}}
          Table: {fields: {dealer: Player = p1, opener: Player = p1}}
        triggers:
          start:
            before: any game
            do: |
              p2.coins += 6
              dealer = p3
              me.coins += 1
        phases: {main: {turns: Player}}
        actions: {go: {in: main}}
    """
    state = small(write, rules, SECOND, players=3).start(0)
    assert values(state, "p1.coins", "p2.coins", "p3.coins") == [0, 1, 6]
    assert values(state, "dealer", "opener") == ["p1", "p2"]
    assert state.actors == [1]


def test_a_game_that_makes_up_for_going_second_is_not_turned(write):
    rules = """
        components: {Player: {fields: {coins: int = 5}, items: {p2: {coins: 6}}}}
        phases: {main: {turns: players}}
        actions: {go: {in: main}}
    """
    with pytest.raises(playspec.SpecError, match="seats start with different coins"):
        small(write, rules, SECOND)


COUNTING = """
    components: {Player: {fields: {began: int, ended: int, moved: int}}}
    triggers:
      a: {before: any turn, do: me.began += 1}
      b: {after: any turn, do: me.ended += 1}
      c: {after: any move, do: me.moved += 1}
"""


def test_a_move_that_ends_a_phase_is_still_followed(write):
    rules = """
        phases:
          main: {steps: [round, coda]}
          round: {turns: players, repeat: forever, steps: [rolling]}
          rolling: {repeat: forever}
          coda: {turns: "[p1]"}
        actions:
          stop: {in: rolling, do: end rolling}
          quit: {in: rolling, do: end round}
          bow: {in: coda}
    """
    state = small(write, rules, COUNTING).start(0)
    play(state, "p1 stop", "p2 quit")
    assert values(state, "p1.ended", "p1.moved", "p2.ended", "p2.moved") == [1, 1, 1, 1]
    assert legal(state) == ["bow"]


def test_a_phase_is_a_turn_only_when_it_is_outside_another(write):
    rules = """
        phases:
          main: {steps: [vote, play, vote]}
          play: {turns: "[p1]"}
          vote: {turns: players}
        actions:
          call: {in: play, do: run vote}
          aye: {in: vote}
    """
    state = small(write, rules, COUNTING).start(0)
    play(state, "p1 aye", "p2 aye", "p1 call", *["p1 aye", "p2 aye"] * 2)
    assert values(state, "p1.began", "p1.ended", "p2.began", "p2.ended") == [3, 3, 2, 2]


@pytest.mark.parametrize(
    ("limit", "deadline"), [("9 if me == p2 else 4", 9), ("4 if me == p1 else 0", None)]
)
def test_those_who_choose_together_share_the_longest_time(write, limit, deadline):
    rules = "phases: {main: {together: players}}\nactions: {go: {in: main, args: {n: 1..2}}}"
    game = small(write, rules, f"triggers: {{slow: {{modifies: any deadline, is: {limit}}}}}")
    assert game.start(0).deadline == deadline


def test_the_end_is_asked_of_a_player_who_is_still_in(write):
    rules = "phases: {main: {turns: '[p1]'}}\nactions: {go: {in: main, do: lose me}}"
    mod = "triggers: {last: {after: any game, do: choose n from 1..3}}"
    state = small(write, rules, mod, players=3).start(0)
    play(state, "p1 go")
    assert state.actors == [1]


def test_a_mod_for_any_game_cannot_reset_the_games_library(write):
    rules = """
        use: {auction: {award: me.coins += 1}}
        components: {Player: {fields: {coins: int = 5}}}
        phases: {main: {steps: [auction]}}
    """
    with pytest.raises(playspec.SpecError, match="it uses 'auction' too"):
        small(write, rules, "use: {auction: {award: me.coins += 9}}")


def test_two_mods_cannot_both_pick_the_first_player(race, write):
    mod = write("second.yaml", f"playspec: 1\nmod: second\nextends: any\n{SECOND}")
    with pytest.raises(playspec.SpecError, match="picks the first player, and so does"):
        playspec.load("race", mods=[mod, "random-first"])
