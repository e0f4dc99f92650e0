import pytest

import playspec
from helpers import BUILDS, fields, play
from playspec.engine.execution import runner

GAME = """
components:
  Card: {items: {ace: 2}, fields: {worn: int}}
  Table:
    fields:
      zero: int
      die: 1..6
      nothing: optional Card
      few: {type: list of int, capacity: 2}
      spot: slot of Card
      touched: bool
phases:
  main: {}
  never: {}
actions:
  go: {in: main, args: {case: 0..COUNT}, do: attempt(case)}
values:
  bottomless: {args: {n: int}, type: int, is: bottomless(n + 1)}
  forking: {args: {n: int}, type: int, is: forking(n - 1) + forking(n - 1) if n else 0}
effects:
  ping: pong()
  pong: ping()
  nagging: |
    if touched: nagging()
    choose n from [1]
  attempt:
    args: {case: int}
    do: |
      touched = true
"""
CASES = {
    "zero = 1 // zero": "divides by zero",
    "zero = 1 % zero": "divides by zero",
    "zero = (zero - 2147483647 - 1) // (zero - 1)": "overflows to 2,147,483,648",
    "zero = (zero + 65536) * 65536": "overflows",
    "zero = sum([zero + 2147483647, 1])": "overflows",
    "zero = nothing.worn": "This is none",
    "move nothing to spot": "This is none",
    "zero = few[zero]": "The index 0 is outside",
    "die = zero + 7": "This is 7, which is outside 1..6",
    "zero = roll(zero)": "cannot have 0 sides",
    "few = [1, 2, 3]": "can hold only 2 entries",
    "move Card to spot": "already holds a piece",
    "ace.worn = 1": "of which there are several",
    "while true: zero = 0": "endless loop",
    "zero = count(a for a in zero..2000000000 where it < 0)": "endless loop",
    "zero = bottomless(0)": "more than 200 deep",
    "zero = forking(100)": "endless loop",
    "ping()": "more than 200 deep",
    "nagging()": "more than 24 deep",
    "run never": "p1 cannot make any legal move",
    "choose card from Card where it.worn": "p1 cannot make any legal move",
    "end never": "is not running",
}


@pytest.mark.parametrize("build", BUILDS)
def test_each_fault_is_located_and_leaves_the_state_as_it_was(make, build):
    script = "".join(f"      if case == {n}:\n        {code}\n" for n, code in enumerate(CASES))
    state = make(GAME.replace("COUNT", str(len(CASES))) + script, build=build).start(seed=5)
    if build == "python":  # which is slow to use up its fuel
        state._machine().most_steps = 200_000
    before = bytes(state._data)
    for case, (code, words) in enumerate(CASES.items()):
        with pytest.raises(playspec.Fault) as caught:
            play(state, f"p1 go {case}")
        assert words in str(caught.value), code
        assert f"demo/game.yaml:{33 + 2 * case}:" in str(caught.value), code
        assert "from the action go" in str(caught.value) or code == "end never"
        assert (caught.value.seed, bytes(state._data)) == (5, before)
    assert fields(play(state, f"p1 go {len(CASES)}"))["touched"]


def test_the_python_build_tells_an_endless_loop_from_a_long_one(make, monkeypatch):
    monkeypatch.setattr(runner, "_PYTHONS_PATIENCE", 1000)
    body = """
    components: {Table: {fields: {n: int}}}
    phases: {main: {}}
    actions:
      long: {in: main, do: "while n < 5000: n += 1"}
      endless: {in: main, do: "while true: n = 1 - n"}
    """
    state = make(body, build="python").start(0)
    with pytest.raises(playspec.Fault, match=r"game.yaml:8:\d+: .* endless loop"):
        play(state, "p1 endless")
    assert fields(play(state, "p1 long"))["n"] == 5000


def test_a_fault_in_a_playout_gives_the_seed_that_repeats_it(make):
    game = make("""
        components: {Table: {fields: {n: int}}}
        phases:
          main: |
            choose pick from 0..9
            n = 1 // (pick + roll(50) - 1)
    """)
    with pytest.raises(playspec.Fault, match="divides by zero") as caught:
        game.playouts(100_000, seed=1)
    seed = caught.value.seed
    state = game.start(seed)
    with pytest.raises(playspec.Fault, match=f"seed is {seed}"):
        state.apply(playspec.bot("random", seed=seed).choose(state.seat(0)))


def test_a_game_that_never_ends_is_a_fault(make):
    game = make("phases: {main: {turns: players, repeat: forever}}\nactions: {wait: {in: main}}")
    with pytest.raises(playspec.Fault, match="passed 100,000 moves"):
        game.playouts(1, seed=1)


def test_too_many_legal_moves_are_a_fault(make):
    game = make("phases: {main: {}}\nactions: {a: {in: main, args: {x: 1..300, y: 1..300}}}")
    with pytest.raises(playspec.Fault, match="over 60,000 legal moves"):
        game.start()


def test_an_invariant_is_tested_at_each_decision_and_at_the_end(make):
    game = make("""
        components: {Table: {fields: {n: int}}}
        phases: {main: {repeat: 2}}
        actions: {add: {in: main, args: {more: 0..2}, do: n += more}}
        invariants: {small: n < 2}
    """)
    for moves in (["p1 add 2"], ["p1 add 1", "p1 add 1"]):
        with pytest.raises(playspec.Fault, match=r"does not hold[\s\S]*the invariant small"):
            play(game.start(), *moves)


def test_triggers_that_call_each_other_for_ever_fault_with_the_chain(make):
    game = make("""
        components: {Table: {fields: {n: int}}}
        phases: {main: ping()}
        effects: {ping: n += 1, pong: n += 1, loop: loop()}
        triggers:
          answer: {after: ping, do: pong()}
          insist: {after: pong, do: "while true: ping()"}
    """)
    for start in (game.start, lambda: game.playouts(1)):
        with pytest.raises(playspec.Fault) as caught:
            start()
        assert "the trigger insist" in str(caught.value)
        assert "from the trigger answer, demo/game.yaml:8" in str(caught.value)
