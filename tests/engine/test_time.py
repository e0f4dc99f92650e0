import pytest

import playspec
from helpers import fields, finish, legal

RACE = """
    components:
      Player: {fields: {taps: int, slips: int, done: bool}}
      Table: {fields: {late: bool}}
    phases:
      main: {steps: [tapping, answering]}
      tapping:
        race: players
        until: sum(player.taps for player in players) == 20
        deadline: 60000
        if_late: late = true
      answering: {turns: players, deadline: 1000, if_late: me.slips += 100}
    actions:
      tap:
        in: tapping
        if: not me.done
        args: {n: 1..3}
        do: me.taps += 1
        mistake: n != 1
        if_mistake: me.slips += 1
      rest: {in: tapping, if: me == p1 and not me.done and me.slips > 99, do: me.done = true}
      think: {in: answering, do: "choose n from [1]"}
    scoring: {lines: {tapped: me.taps}}
"""
EXACT = {"spread": 0, "mistakes": 0}


def move(state, seat, text, at):
    state.apply(state.parse(text, seat), seat=seat, at=at)


def test_bots_get_the_right_moves_and_a_live_seat_gets_mistakes_too(make):
    state = make(RACE).start(seed=1)
    assert (state.actors, legal(state)) == ([0, 1], ["tap 1"])
    assert legal(state, seat=1) == ["tap 1", "tap 2", "tap 3"]
    move(state, 1, "tap 3", at=5)
    assert (fields(state)["p2.slips"], fields(state)["p2.taps"], state.time) == (1, 0, 5)


def test_each_refusal_has_its_reason_and_changes_nothing(make):
    state = make(RACE).start(seed=1)
    (tap,) = state.legal_actions()
    state.apply(tap, seat=0, at=500, prompt=0)

    def refusal(*arguments, **options):
        before = bytes(state._data)
        with pytest.raises(playspec.IllegalMove) as caught:
            state.apply(*arguments, **options)
        assert bytes(state._data) == before
        return caught.value.code

    assert refusal(tap, seat=0, at=500, prompt=0) == "stale"
    assert refusal(tap, seat=1, at=499) == "time-backwards"
    assert refusal(tap, seat=1, at=60_001) == "late"
    assert refusal(tap + 3, seat=1, at=600) == "not-legal"
    state.apply(tap, seat=1, at=60_000, prompt=0)  # exactly on the deadline is in time
    state.timeout()
    assert refusal(state.legal_actions()[0], seat=1, at=60_000) == "out-of-turn"
    assert refusal(state.legal_actions()[0], seat=0, prompt=1) == "stale"
    state.timeout(), state.timeout()
    assert refusal(tap, seat=0) == "game-over"


def test_a_deadline_is_for_a_whole_race_or_for_each_turn(make):
    state = make(RACE).start(seed=1)
    move(state, 0, "tap 1", at=50_000)
    assert state.deadline == 60_000
    state.timeout()
    assert (fields(state)["late"], state.time, state.deadline) == (True, 60_000, 61_000)
    state.timeout()
    assert (fields(state)["p1.slips"], state.player, state.deadline) == (100, 1, 62_000)


def test_a_choice_stops_the_clock(make):
    state = make(RACE.replace("do: me.taps += 1", 'do: "choose m from [1]"')).start(seed=1)
    move(state, 0, "tap 1", at=1000)
    assert state.deadline is None
    with pytest.raises(playspec.IllegalMove, match="no deadline"):
        state.timeout()
    move(state, 0, "m 1", at=100_000)
    assert state.deadline == 159_000


def test_timers_survive_the_moves_of_others(make):
    state = make(RACE).start(seed=1, reflexes=[EXACT | {"median": 300}, EXACT | {"median": 1000}])
    moves = []
    for _ in range(5):
        seat = state.player
        state.apply(state.legal_actions()[0])
        moves.append((seat, state.time))
    assert moves == [(0, 300), (0, 600), (0, 900), (1, 1000), (0, 1200)]


def test_a_seat_that_is_slower_than_the_deadline_is_late(make):
    state = finish(make(RACE).start(seed=1, reflexes=[EXACT | {"median": m} for m in (1000, 1001)]))
    assert (fields(state)["p1.slips"], fields(state)["p2.slips"]) == (0, 100)


def test_the_profile_turns_moves_into_mistakes_at_its_rate(make):
    game = make(RACE)
    ends = [
        fields(finish(game.start(seed, reflexes="median=100,mistakes=0.25"))) for seed in range(40)
    ]
    slips = sum(end["p1.slips"] + end["p2.slips"] for end in ends)
    assert slips / (slips + 20 * 40) == pytest.approx(0.25, abs=0.04)


def test_seats_with_the_same_time_are_equally_likely_to_be_first(make):
    game = make(RACE)
    assert 160 < sum(game.start(seed, reflexes=EXACT).player for seed in range(400)) < 240


def test_a_race_that_nobody_can_enter_runs_out_or_is_stuck(make):
    idle = RACE.replace("if: not me.done\n", "if: me.done\n")
    assert make(idle).start().time == 60_000
    with pytest.raises(playspec.Fault, match="Nobody can make any legal move"):
        make(idle.replace("deadline: 60000", "").replace("if_late: late = true", "")).start()


@pytest.mark.parametrize(
    ("reflexes", "words"),
    [
        ("median=-1", "median must be a time from 0"),
        ({"mistakes": 1.5}, "mistakes must be a rate from 0 to 1"),
        ("spread=nan", "spread must be a number"),
        ("quik", "Did you mean 'quick'?"),
        ("slow:medain=5", "Did you mean 'median'?"),
        (["quick"] * 3, "one for each of the 2"),
        (7, "is not a reflex"),
    ],
)
def test_a_wrong_profile_is_a_clear_error(make, reflexes, words):
    with pytest.raises(playspec.UsageError) as caught:
        make(RACE).start(seed=1, reflexes=reflexes)
    assert words in str(caught.value)
