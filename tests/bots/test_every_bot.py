from functools import cache

import pytest

import playspec
from bots.strength import lowest_share, wins
from helpers import fields, play
from playspec import lab

load = cache(playspec.load)
THINKERS = ["greedy", "search:iterations=60"]


@pytest.mark.parametrize("written", THINKERS)
def test_swapping_unseen_cards_changes_no_choice(written):
    state, swaps = load("hearts").start(seed=2), 0
    while not state.is_over:
        seat = state.player
        swapped = state.sample(seat, seed=swaps)
        swaps += fields(swapped) != fields(state)
        action, other = (
            playspec.bot(written, seed=5).choose(s.seat(seat)) for s in (state, swapped)
        )
        assert action == other
        state.apply(action)
    assert swaps > 40


@pytest.mark.parametrize("written", THINKERS)
def test_it_cannot_see_a_hidden_card_or_the_next_roll(make, written):
    game = make("""
        components:
          Card: {items: [red, black]}
          Table: {fields: {deck: {type: pile of Card, visible: nobody}}}
        phases:
          main: {steps: [deal, guessing]}
          deal: |
            move Card to deck
            shuffle deck
          guessing: {turns: p1}
        actions:
          guess:
            in: guessing
            args: {card: Card, side: 1..2}
            do: win p1 if first(deck) == card and roll(2) == side else p2
    """)
    assert 30 <= sum(wins(game, written, 2 * number) for number in range(200)) <= 70


@pytest.mark.parametrize("written", THINKERS)
def test_a_move_that_is_seen_to_fault_is_avoided(make, written):
    state = make("""
        phases:
          main: {turns: players}
        actions:
          split: {in: main, args: {ways: 0..2}, do: win me + 6 // ways}
    """).start(1)
    for seed in range(5):
        action = playspec.bot(written, seed=seed).choose(state.seat(0))
        assert state.describe(action) == "split 1"  # 6 seats on is the mover, and 3 the rival


def test_a_score_line_may_hold_only_at_the_end(make):
    state = make("""
        components:
          Player: {fields: {share: int}}
        phases:
          main: {turns: players}
        actions:
          take: {in: main, args: {share: 1..3}, do: me.share = share}
        scoring: {lines: {part: me.share + 6 // p2.share}}
    """).start(1)
    for _ in range(2):
        state.apply(playspec.bot("greedy", seed=1).choose(state.seat(state.player)))
    assert fields(state)["p2.share"] == 3


KEYS = """
    components:
      Key: {items: {gold: 2, tin: 6}}
      Player: {fields: {ring: {type: zone of Key, visible: owner}}}
      Table: {fields: {chest: {type: zone of Key, visible: nobody}}}
    phases:
      main: {steps: [deal, waiting, opening]}
      deal: |
        move Key to chest
        for p in players: move 1 from chest[gold] to p.ring
      waiting: {turns: players}
      opening: |
        for p in players: move first(p.ring[gold]) to chest
    actions:
      knock: {in: waiting, args: {times: OPTIONS}}
"""


@pytest.mark.parametrize("options", ["1..2", "'1..min(2, 2 // count(p1.ring[gold]))'"])
@pytest.mark.parametrize("written", [*THINKERS, "trier"])
def test_no_sample_holds_what_the_rules_cannot_deal(make, write, written, options):
    """Each player really holds gold. If a sample gave the rival tin, the rules would fault."""
    game = make(KEYS.replace("OPTIONS", options), plugins=[write("mine.py", PLUGIN)])
    results = lab.simulate(game, 12, seed=1, bots=written)
    assert (results["games"], results["faulted"]) == (12, 0)
    assert results["imagined_faults"] == {"count": 0, "first": ""}


@pytest.mark.parametrize("written", THINKERS)
def test_a_fault_in_a_move_that_is_only_tried_ends_no_game(make, written):
    game = make("""
        components: {Player: {fields: {share: int}}}
        phases: {main: {turns: p1}}
        actions: {take: {in: main, args: {n: 0..2}, do: me.share = 2 // n}}
        scoring: {lines: {part: me.share}}
    """)
    results = lab.simulate(game, 12, seed=1, bots=written)
    assert (results["games"], results["faulted"]) == (12, 0)
    assert results["imagined_faults"]["count"] > 0
    assert "game.yaml:" in results["imagined_faults"]["first"]


def test_a_plugins_bot_whose_sample_faults_moves_at_random(make, write):
    state = make("""
        phases: {main: {turns: p1}}
        actions: {go: {in: main, args: {n: 0..1}, do: win me + 2 // n}}
    """).start(1)
    trier = playspec.bot("trier", seed=1, plugins=[write("mine.py", PLUGIN)])
    assert {state.describe(trier.choose(state.seat(0))) for _ in range(20)} == {"go 0", "go 1"}


PLUGIN = """
    import playspec

    def worth(number: int) -> int:
        if number == 9:
            raise KeyboardInterrupt
        return 10 // number

    class Trier:
        def __init__(self, seed):
            pass

        def choose(self, seat):
            seat.sample(1).apply(action := seat.legal_actions()[0])
            return action

    @playspec.hookimpl
    def playspec_functions():
        return [worth]

    @playspec.hookimpl
    def playspec_bots():
        return {"trier": Trier}
"""


@pytest.mark.parametrize("written", THINKERS)
def test_rules_may_call_a_plugin_while_it_looks_ahead(make, write, written):
    def choice(numbers):
        spec = f"""
            plugins: [mine]
            components:
              Player: {{fields: {{points: int}}}}
            phases:
              main: {{turns: players}}
            actions:
              take: {{in: main, args: {{number: {numbers}}}, do: me.points = worth(number)}}
            scoring: {{lines: {{points: me.points}}}}
        """
        state = make(spec, seats=1, plugins=[write("mine.py", PLUGIN)]).start(1)
        return state.describe(playspec.bot(written, seed=1).choose(state.seat(0)))

    assert choice("2..5") == "take 2"
    assert choice("0..2") == "take 1"  # 0 makes the plugin fail
    with pytest.raises(KeyboardInterrupt):
        choice("8..9")


@pytest.mark.parametrize("build", ["checked", "fast"])
@pytest.mark.parametrize("written", [*THINKERS, "trier"])
def test_thinking_is_neither_counted_nor_heard(write, written, build):
    state, heard = load("pig", build=build).start(1), []
    bot = playspec.bot(written, seed=1, plugins=[write("mine.py", PLUGIN)])
    runner, cells = state._runner, state._runner.local.context.cells
    before, cells.is_counting = sum(cells.counts), 1
    try:
        with runner.heard_by(lambda *event: heard.append(event) or 0):
            action = bot.choose(state.seat(0))
            assert (sum(cells.counts), heard) == (before, [])
            state.apply(action)
    finally:
        cells.is_counting = 0
    assert sum(cells.counts) > before
    assert bool(heard) == (build == "checked")


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("clever", "no bot 'clever'. Choose from: random, greedy, search, .*tribes_bot"),
        ("search:depth=3", "no option 'depth'. Choose from: iterations, seconds, rollout"),
        ("search:iteration=3", "Did you mean 'iterations'"),
        ("search:seed=3", "no option 'seed'"),
        ("search:1000", "no option '1000'"),
        ("random:fast=1", "It takes none"),
        ("search:iterations=0", "'iterations' .* whole number from 1 .*, not 0"),
        ("search:iterations=1.5", "not 1.5"),
        ("search:iterations", "not ''"),
        ("search:iterations=5,iterations=6", "given 'iterations' twice"),
        ("search:seconds=soon", "'seconds' .* above 0, such as 0.5, not 'soon'"),
        ("search:seconds=nan", "not nan"),
        ("search:seconds=inf", "not inf"),
        ("search:rollout=-1", "from 0"),
        ("greedy:samples=0", "'samples' of the bot greedy"),
    ],
)
def test_a_wrong_bot_is_refused_with_what_is_valid(written, message):
    with pytest.raises(playspec.UsageError, match=message):
        playspec.bot(written)


@pytest.mark.parametrize("written", ["random", *THINKERS])
def test_a_seat_that_is_not_asked_has_no_choice(written):
    with pytest.raises(playspec.UsageError, match="Seat 1 has no move"):
        playspec.bot(written).choose(load("pig").start(1).seat(1))


def test_greedy_takes_a_win_and_otherwise_varies():
    state = load("tic-tac-toe").start(1)
    assert len({playspec.bot("greedy", seed=seed).choose(state.seat(0)) for seed in range(60)}) == 9
    play(state, "p1 mark a1", "p2 mark a2", "p1 mark b1", "p2 mark b2")
    for seed in range(10):
        assert state.describe(playspec.bot("greedy", seed=seed).choose(state.seat(0))) == "mark c1"


@pytest.mark.parametrize(
    ("name", "players", "written", "games"),
    [
        ("connect-four", 2, "search:iterations=200", 20),
        ("pig", 2, "search:iterations=100", 20),
        ("hearts", 4, "search:iterations=100", 60),
        ("big-points", 3, "search:iterations=100", 20),
        ("big-points", 3, "greedy", 80),
    ],
)
def test_it_beats_random(name, players, written, games):
    won = sum(wins(load(name, players), written, number) for number in range(games))
    assert lowest_share(won, games) > 1 / players


@pytest.mark.parametrize(
    "written", [pytest.param("search:iterations=20", marks=pytest.mark.soak), "tribes_bot"]
)
def test_it_beats_random_at_five_tribes(written):
    assert all(wins(load("five-tribes"), written, number) for number in range(6))


def test_the_five_tribes_bot_refuses_other_games():
    with pytest.raises(playspec.PluginError, match="plays Five Tribes, and not pig"):
        playspec.bot("tribes_bot").choose(load("pig").start(1).seat(0))


COIN = """
    import random
    import playspec

    class Coin:
        def __init__(self, seed):
            self.dice = random.Random(seed)

        def choose(self, seat):
            return self.dice.choice(seat.legal_actions())

    @playspec.hookimpl
    def playspec_bots():
        return {"coin": Coin}
"""


def test_a_plugins_bots_in_two_seats_do_not_pick_alike(make, write):
    body = """
        components: {Player: {fields: {shown: int}}}
        phases: {main: {together: players}}
        actions: {show: {in: main, args: {n: 1..2}, do: me.shown = n}}
        metrics: {alike: 1 if p1.shown == p2.shown else 0}
    """
    game = make(body, plugins=[write("coin.py", COIN)])
    alike = lab.simulate(game, 100, seed=1, bots="coin")["metrics"]["alike"]["mean"]
    assert 0.3 < alike < 0.7  # two fair coins, within four standard deviations
