"""What moves, options and reveals may tell about pieces that a seat cannot see."""

import json
from collections import Counter
from pathlib import Path

import pytest

import playspec
from helpers import BUILDS, fields, legal, play
from playspec.table.scenery import Scenery

TABLE = """
components:
  Card:
    fields: {rank: int}
    items: ITEMS
  Player:
    fields:
      hand: {type: zone of Card, visible: owner}
      fan: {type: pile of Card, visible: others}
  Table:
    fields:
      deck: {type: pile of Card, visible: nobody}
      spare: {type: pile of Card, visible: nobody}
      stack: {type: pile of Card, visible: top}
      tray: {type: zone of Card, visible: nobody}
      open: zone of Card
      said: int
values:
  holds: {args: {p: Player, c: Card}, is: c in p.hand}
  owns: {args: {p: Player, c: Card}, is: owner_of(c) == p}
  mine: {args: {c: Card}, is: owner_of(c) == me}
"""
SINGLES = '[{name: "c{rank}", rank: 1..7}]'
PAIRS = '[{name: "c{rank}", rank: 1..4, copies: 2}]'
DEAL = ["move Card to deck", "shuffle deck", "for p in players: move 2 from deck to p.hand"]
# p2 holds c4, which all have just been shown, and two cards that p1 has never seen.
SHOWN = [
    "move Card - [c4] to deck",
    "shuffle deck",
    "move 2 from deck to p2.hand",
    "move c4 to p2.hand",
    "reveal c4",
]
PLACES = ["p1.hand", "p2.hand", "stack"]
SEEDS = range(40)


@pytest.fixture
def game(make):
    def make_game(*script, items=SINGLES, more="", build="checked"):
        lines = "".join(f"    {line}\n" for line in (*script, "choose done from [0]"))
        spec = TABLE.replace("ITEMS", items) + f"phases:\n  main: |\n{lines}{more}"
        return make(spec, seats=3, build=build)

    return make_game


def acting(args, condition="true", do="said = 0"):
    action = f"{{in: turn, args: {args}, if: '{condition}', do: '{do}'}}"
    return f"  turn: {{turns: p1, optional: true}}\nactions:\n  take: {action}\n"


# The order of a zone


@pytest.mark.parametrize(
    ("line", "label", "seen"),
    [
        ("move p2.hand to p3.hand", "p3.hand", ["c4", "?", "?"]),
        ("move p2.hand + open to tray", "tray", ["c4", "?", "?"]),
        ("move p2.hand to tray\n    move tray to p3.hand", "p3.hand", ["c4", "?", "?"]),
        ("move p2.hand to spare", "spare", ["?", "?", "?"]),
        ("move (x for p in players for x in p.hand) to spare", "spare", ["?", "?", "?"]),
        ("move p2.hand to back of spare", "spare", ["?", "?", "?"]),
        ("for x in p2.hand: move x to spare", "spare", ["?", "?", "?"]),
        ("for x in p2.hand: move x to tray", "tray", ["?", "?", "?"]),
        ("move first(p2.hand) to p3.hand", "p3.hand", ["?"]),
        ("move p2.hand[:2] to p3.hand", "p3.hand", ["?", "?"]),
        ("let x = max(p2.hand by it.rank)\n    move x to tray", "tray", ["?"]),
        ("if said: reveal first(p2.hand)\n    move first(p2.hand) to tray", "tray", ["?"]),
        ("move first(p2.hand[c4]) to tray", "tray", ["c4"]),
        ("for x in p2.hand: said += 1", "p2.hand", ["c4", "?", "?"]),
        ("move 1 from p2.hand to tray\n    move tray to p3.hand", "p3.hand", ["?"]),
    ],
)
def test_what_is_known_after_a_move_is_the_same_whatever_was_unseen(game, line, label, seen):
    moving = game(*SHOWN, line)
    views = [fields(moving.start(seed), 0) for seed in SEEDS]
    assert all(view == views[0] for view in views)
    assert views[0][label] == seen


@pytest.mark.parametrize(
    "script",
    [
        ("reveal first(p2.hand)", "move first(p2.hand) to tray"),
        ("let x = first(p2.hand)", "reveal x", "if not said: move x to tray"),
    ],
)
def test_a_pick_by_rank_that_was_shown_as_such_is_followed(game, script):
    moving = game(*SHOWN, *script)
    states = [moving.start(seed) for seed in SEEDS]
    assert all(fields(state, 0)["tray"] == fields(state)["tray"] for state in states)


@pytest.mark.parametrize("build", BUILDS)
def test_a_hand_that_is_passed_on_whole_is_followed_by_those_who_knew_it(game, build):
    dealing = game(*DEAL, build=build)
    passing = game(*DEAL, "move p1.hand to tray", "move tray + p2.hand to p3.hand", build=build)
    for seed in range(5):
        dealt, state = fields(dealing.start(seed)), passing.start(seed)
        for seat in 0, 1:
            assert fields(state, seat)["p3.hand"] == [*dealt[f"p{seat + 1}.hand"], *"????"]


def test_a_pick_by_rank_is_not_followed_once_the_zone_has_changed(game):
    script = "reveal first(p2.hand)", "move 1 from deck to p2.hand", "move first(p2.hand) to tray"
    moving = game(*DEAL, *script)
    assert all(fields(moving.start(seed), 0)["tray"] == ["?"] for seed in SEEDS)


def test_a_pick_by_rank_tells_nothing_when_an_effect_moves_it(game):
    more = "effects: {put: {args: {x: Card}, do: move x to tray}}"
    moving = game(*SHOWN, "put(first(p2.hand))", more=more)
    assert all(fields(moving.start(seed), 0)["tray"] == ["?"] for seed in SEEDS)


def test_a_trigger_between_the_pieces_does_not_tell_their_order(game):
    more = "triggers: {count: {enters: tray, do: 'log \"{piece} goes\"'}}"
    moving = game(*SHOWN, "move p2.hand to tray", more=more)
    assert {tuple(moving.start(seed).log(0)) for seed in SEEDS} == {
        ("c4 is shown", "? goes", "? goes", "? goes")
    }


@pytest.mark.parametrize("line", ["move HELD to spare", "for x in HELD: move x to spare"])
def test_own_cards_gathered_among_unseen_ones_do_not_rank_them(game, line):
    gathering = game(*DEAL, line.replace("HELD", "Card where owner_of(it)"))
    assert all(fields(gathering.start(seed), 0)["spare"] == ["?"] * 6 for seed in SEEDS)


@pytest.mark.parametrize("build", BUILDS)
def test_whoever_knows_a_whole_zone_follows_it_into_a_pile_in_its_order(game, build):
    state = game(*SHOWN, "move p2.hand to spare", build=build).start(1)
    assert fields(state, 1)["spare"] == sorted(fields(state)["spare"], reverse=True)
    shown = game(*SHOWN, "reveal p2.hand", "move p2.hand to spare", build=build).start(1)
    assert fields(shown, 0)["spare"] == fields(state)["spare"]


@pytest.mark.parametrize("condition", ["true", "x.rank > 0"])
def test_a_position_among_options_does_not_rank_the_pieces_of_a_zone(game, condition):
    more = acting("{x: y for p in players for y in p.hand}", condition, "move x to open")
    stealing = game(*SHOWN, "move 1 from deck to p3.hand", "run turn", more=more)
    lowest = Counter()
    for seed in SEEDS:
        state = stealing.start(seed)
        unseen = [card for card in fields(state)["p2.hand"] if card != "c4"]
        assert legal(state) == ["take c4", "take ?1", "take ?4", "pass"]
        lowest[unseen.index(*fields(play(state, "p1 take ?1"))["open"])] += 1
    assert min(lowest[0], lowest[1]) > 8


def test_a_record_of_the_first_release_replays_although_its_moves_rest_on_leaks(cli):
    """That release wrote it. A shown card is followed, cards are stolen by name, an `if` fails."""
    code, printed = cli("replay", Path(__file__).with_name("first_release_leaks.json"))
    assert (code, "is verified" in printed, "p1 steal c" in printed) == (0, True, True)


# Names that a secret narrows

FROM_THE_RIVAL = [
    ("{card: Card where it in p2.hand}", "true"),
    ("{card: Card where it in (me + 1).hand and it.rank > 0}", "true"),
    ("{card: sorted(Card where it in p2.hand by it.rank)}", "true"),
    ("{card: Card}", "card in p2.hand"),
]
IN_OTHER_WORDS = [
    ("{card: '[c1, c2, c3, c4, c5, c6, c7] where it in p2.hand'}", "true"),
    ("{card: 'Card where holds(p2, it)'}", "true"),
    ("{card: 'Card where owns(p2, it)'}", "true"),
    ("{card: 'Card where count(p2.hand[it]) > 0'}", "true"),
    ("{card: Card - deck - p1.hand - p3.hand}", "true"),
    ("{card: Card}", "holds(p2, card)"),
]


@pytest.mark.parametrize(
    ("items", "args", "condition"),
    [(SINGLES, *each) for each in FROM_THE_RIVAL + IN_OTHER_WORDS]
    + [(PAIRS, *each) for each in FROM_THE_RIVAL],
)
def test_a_rivals_cards_are_offered_unseen(game, items, args, condition):
    more = acting(args, condition, "move card to open")
    stealing, lowest = game(*DEAL, "run turn", items=items, more=more), Counter()
    for seed in SEEDS:
        state = stealing.start(seed)
        hand = fields(state)["p2.hand"]
        assert legal(state) == ["take ?", "pass"]
        after = fields(play(state, "p1 take ?"))
        assert sorted(after["open"] + after["p2.hand"]) == hand
        lowest[after["open"][0] == hand[0]] += 1
    assert min(lowest[True], lowest[False]) > 8


def test_a_rivals_card_that_is_known_is_offered_by_name(game):
    state = game(*SHOWN, "choose x from Card where it in p2.hand").start(1)
    assert legal(state) == ["x c4", "x ?"]


@pytest.mark.parametrize("items", [SINGLES, PAIRS])
@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("Card where it not in me.hand", "c2 c3 c4"),
        ("Card where not holds(me, it)", "c2 c3 c4"),
        ("Card where it not in stack", "c1 c2 c4"),
        ("Card where it.rank <= count(p2.hand)", "c1"),
        ("Card where first(p2.hand).rank > 0 and it != c1", "c2 c3 c4"),
    ],
)
def test_a_guess_that_known_pieces_narrow_is_still_by_name(game, items, options, names):
    setup = (f"move 1 from Card[c{n}] to {to}" for n, to in enumerate(PLACES, 1))
    state = game(*setup, f"choose x from {options} and it.rank < 5", items=items).start(1)
    assert legal(state) == [f"x {name}" for name in names.split()]


def test_a_guess_may_leave_out_the_choosers_own_cards_by_their_owner(game):
    script = "move c1 to p1.hand", "move c2 to p2.hand", "choose x from Card where not mine(it)"
    assert legal(game(*script).start(1)) == [f"x c{rank}" for rank in range(2, 8)]


def test_names_of_copies_that_a_secret_narrows_are_a_fault_with_a_way_out(game):
    guessing = game(*DEAL, "choose x from Card where holds(p2, it)", items=PAIRS)
    with pytest.raises(playspec.Fault, match=r"game.yaml:\d+:\d+: .*Pick from the place itself"):
        guessing.start(1)


# Conditions on a blind pick


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize(
    ("args", "condition", "moves", "taken"),
    [
        ("{x: tray}", "x.rank > 5", ["?"], {"c6", "c7"}),
        ("{x: tray, n: 6..9}", "x.rank >= n", ["? 6", "? 7"], {"c7"}),
        ("{x: tray, n: '6..min(x.rank, 9)'}", "true", ["? 6", "? 7"], {"c7"}),
        ("{x: 2 from tray}", "sum(y.rank for y in x) == 11", ["? ?"], {"c4 c7", "c5 c6"}),
        ("{x: 0..2 from tray}", "sum(y.rank for y in x) == 13", ["? ?"], {"c6 c7"}),
    ],
)
def test_a_blind_pick_is_drawn_from_the_pieces_that_meet_its_condition(
    game, build, args, condition, moves, taken
):
    more = acting(args, condition, "move x to open")
    drawing = game("move Card to tray", "run turn", more=more, build=build)
    assert legal(drawing.start(1)) == [*(f"take {each}" for each in moves), "pass"]
    states = (play(drawing.start(seed), f"p1 take {moves[-1]}") for seed in SEEDS)
    assert {" ".join(fields(state)["open"]) for state in states} == taken


def test_a_blind_pick_that_no_piece_allows_is_not_offered(game):
    state = game("move Card to tray", "run turn", more=acting("{x: tray}", "x.rank > 7")).start(1)
    assert legal(state) == ["pass"]


@pytest.mark.parametrize("pieces", ["Card", "c1"])
def test_a_condition_that_always_holds_changes_no_deal(game, pieces):
    def outcomes(condition):
        more = acting("{x: tray}", condition, "move x to open")
        drawing = game(f"move {pieces} to tray", "run turn", "said = roll(999)", more=more)
        return [fields(play(drawing.start(seed), "p1 take ?")) for seed in SEEDS]

    assert outcomes("x.rank > 0") == outcomes("true")


# A place that all but its owner see

FANS = ["move [c3, c1] to back of p1.fan", "move [c2, c4] to back of p2.fan"]


def test_all_but_the_owner_see_the_place(game):
    state = game(*FANS).start(1)
    seen = [state.view(seat)["fields"]["p1.fan"] for seat in (0, 1, 2, None)]
    assert seen == [["?", "?"], ["c3", "c1"], ["c3", "c1"], ["?", "?"]]
    dealt = game(*FANS[1:], "move 2 from Card - [c2, c4] to p1.fan").start(1)
    samples = [fields(dealt.sample(0, seed)) for seed in range(100)]
    assert {each["p1.fan"][0] for each in samples} == {"c1", "c3", "c5", "c6", "c7"}
    assert all(each["p2.fan"] == ["c2", "c4"] for each in samples)


def test_the_owner_picks_by_position_and_the_others_read_the_name(game):
    fans = game(*FANS, "choose x from me.fan", "move x to tray", "choose y from p2.fan")
    state, scenery = fans.start(1), Scenery(fans)
    assert legal(state) == ["x ?1", "x ?2"]
    words = [move["words"][0] for move in scenery.moves(state, 0)]
    assert [(w["position"], w["places"]) for w in words] == [(1, ["p1.fan"]), (2, ["p1.fan"])]
    scenes = [json.dumps(scenery.scene(state, seat)["players"]) for seat in (0, 1)]
    assert ["c3" in scene for scene in scenes] == [False, True]
    play(state, "p1 x ?2")
    assert state.log(0) == ["p2 draws c2, c4", "p1 x ?2"]
    assert state.log(1) == ["p1 draws c3, c1", "p1 x ?2 (c1)"]
    assert [fields(state, seat)["tray"] for seat in (0, 1)] == [["?"], ["c1"]]
    assert legal(state) == ["y c2", "y c4"]


def test_the_rulebook_says_who_sees_it(game, cli):
    game(*FANS)
    assert "Everyone but its owner sees it." in cli("show", "demo", "--code")[1]


@pytest.mark.parametrize(
    ("components", "message"),
    [
        ("Table: {fields: {a: {type: zone of Card, visible: others}}}", "Only a field of Player"),
        (
            "Player: {fields: {a: {type: zone of Card, visible: others, countable: true}}}",
            "shown to its owner alone",
        ),
    ],
)
def test_only_a_players_place_is_hidden_from_its_owner(make, components, message):
    with pytest.raises(playspec.SpecError, match=message):
        make(f"components:\n  Card: {{items: [x]}}\n  {components}\nphases: {{main: win me}}")


@pytest.mark.parametrize(
    "rule", ["actions: {use: {in: main}}", "triggers: {use: {before: main, offer: {}}}"]
)
def test_an_item_cannot_offer_a_move_from_where_its_owner_cannot_see_it(make, rule):
    with pytest.raises(playspec.SpecError, match=r"game.yaml:5:.*cannot see it"):
        make(f"""
            components:
              Card: {{active_in: Player.fan, items: {{x: {{{rule}}}}}}}
              Player: {{fields: {{fan: {{type: pile of Card, visible: others}}}}}}
            phases: {{main: {{turns: players}}}}
        """)


# Revealing to some


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize(
    ("audience", "seats"), [("p1", [0]), ("[p3, p1]", [0, 2]), ("players - [me]", [1, 2])]
)
def test_only_those_who_are_shown_a_piece_know_it(game, build, audience, seats):
    script = (f"reveal first(deck) to {audience}",)
    state = game("move Card to deck", "shuffle deck", *script, build=build).start(1)
    for seat in range(3):
        name = fields(state)["deck"][0] if seat in seats else "?"
        assert fields(state, seat)["deck"] == [name] + ["?"] * 6
        assert state.log(seat) == [f"p{seat + 1} is shown {name}"] * (seat in seats)
        tops = {fields(state.sample(seat, seed))["deck"][0] for seed in range(60)}
        assert len(tops) == (1 if seat in seats else 7)
    assert state.log(None) == []


def test_a_piece_shown_to_one_is_not_followed_by_all(game):
    state = game("move [c1, c2] to p2.hand", "reveal c1 to p1", "move c1 to tray").start(1)
    assert fields(state, 2)["tray"] == ["?"]


def test_showing_to_nobody_shows_nothing(game):
    state = game("move c1 to deck", "reveal deck to nobody").start(1)
    assert (fields(state, 0)["deck"], state.log(0)) == (["?"], [])


def test_a_copy_that_is_shown_again_may_be_the_same_one(game):
    script = "move Card[c1] to p2.hand", "reveal first(p2.hand) to p1", "reveal last(p2.hand) to p1"
    assert fields(game(*script, items=PAIRS).start(1), 0)["p2.hand"] == ["c1", "?"]
    both = game(*script, "reveal p2.hand to p1", items=PAIRS)
    assert fields(both.start(1), 0)["p2.hand"] == ["c1", "c1"]


def test_pieces_are_shown_only_to_players(game):
    with pytest.raises(playspec.SpecError, match="Expected list of Player"):
        game("reveal deck to open")
