"""Teams, and the last one standing."""

import pytest

import playspec
from helpers import evaluate, play
from playspec import lab

GAME = """
components:
  Side: {items: [good, evil]}
  Player:
    fields: {points: int, spare: int, side: optional Side}
phases:
  main: {steps: [sides, acting]}
  sides: |
    p1.side = evil
    p2.side = good
    p3.side = good
  acting: {turns: players}
actions:
  score: {in: acting, args: {who: players, n: 0..2}, do: who.points += n}
  save: {in: acting, do: me.spare += 1}
  oust: {in: acting, args: {who: players}, do: lose who}
  claim: {in: acting, if: me.spare == 0 and me == p2, do: win me}
scoring:
  last_standing: true
  lines: {earned: me.points}
  ties: [me.spare]
"""


def teamed(make, teams, **options):
    return make(f"{GAME}  teams: {teams}\n", seats=4, **options)


@pytest.mark.parametrize(
    ("teams", "mates", "scores", "winners"),
    [
        ("2", ["p2", "p4"], [3, 2, 3, 2], [0, 2]),
        ("[[p1, p2], [p4, p6]]", ["p1", "p2"], [1, 1, 2, 2], [2, 3]),
        ("me.side", ["p2", "p3"], [1, 2, 2, 2], [1, 2, 3]),
        ("me == p1", ["p2", "p3", "p4"], [1, 4, 4, 4], [1, 2, 3]),
    ],
)
def test_a_team_adds_up_its_points(make, teams, mates, scores, winners):
    game = teamed(make, teams)
    moves = "p1 score p1 1", "p2 score p2 0", "p3 score p3 2", "p4 score p4 2"
    state = play(game.start(0), *moves)
    assert (state.scores, state.winners) == (scores, winners)
    assert evaluate(game, ["team_of(p2)"]) == [mates]


@pytest.mark.parametrize("build", ["checked", "python"])
def test_a_team_wins_together(make, build):
    game = teamed(make, 2, build=build)
    assert play(game.start(0), "p1 save", "p2 claim").winners == [1, 3]
    tied = play(game.start(0), "p1 save", "p2 save", "p3 score p3 0", "p4 save")
    assert tied.winners == [1, 3]
    state = play(game.start(0), "p1 oust p2", "p3 oust p1")
    assert not state.is_over
    assert play(state, "p4 oust p3").winners == [1, 3]


def test_the_last_player_left_wins_at_once(make):
    state = play(make(GAME, seats=3).start(0), "p1 oust p3")
    assert not state.is_over
    assert play(state, "p2 oust p1").winners == [1]


@pytest.mark.parametrize("name", ["greedy", "search"])
def test_a_bot_helps_its_partner_rather_than_itself(make, name):
    game = make(
        """
        components: {Player: {fields: {points: int}}}
        phases: {main: {}}
        actions:
          keep: {in: main, do: p1.points = 3}
          pass: {in: main, do: p3.points = 5}
        scoring: {teams: 2, lines: {earned: me.points + 2 * (me == p2) + 2 * (me == p4)}}
        """,
        seats=4,
    )
    state = game.start(0)
    assert state.describe(playspec.bot(name, seed=0).choose(state.seat(0))) == "pass"


def test_a_report_counts_by_team(make):
    game = make(
        """
        components:
          Side: {items: [good, evil]}
          Player: {fields: {side: Side = good}}
        phases:
          main: |
            random(players).side = evil
            win first(players where it.side == good)
        scoring: {teams: me.side}
        """,
        seats=3,
    )
    results = lab.simulate(game, 60, seed=1)
    assert {t["name"]: t["win_rate"]["count"] for t in results["teams"]} == {"good": 60, "evil": 0}
    assert results["shared_win_rate"]["count"] == 0
    assert [each["name"] for each in results["findings"]] in (["good"], ["evil"])


def test_a_bot_with_a_whole_team_of_two_has_half_for_its_share(make):
    game = make("phases: {main: win p1}\nscoring: {teams: 2}", seats=4)
    results = lab.simulate(game, 4, seed=1, bots=["random", "greedy"] * 2)
    assert [each["fair_share"] for each in results["bots"]] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("teams", "complaint"),
    [("0", "at least 1 team"), ("[[p1], [p1]]", "two teams"), ("players", "needs one value")],
)
def test_wrong_teams_are_explained(make, teams, complaint):
    with pytest.raises(playspec.SpecError, match=complaint):
        teamed(make, teams)
