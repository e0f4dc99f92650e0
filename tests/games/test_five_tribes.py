"""Five Tribes: its legal moves against a plain search, and the mod fair-start."""

import random

import pytest

import playspec

TILES = [column + row for row in "12345" for column in "abcdef"]


def offset(a, b):
    return abs(ord(a[0]) - ord(b[0])), abs(int(a[1]) - int(b[1]))


ADJACENT = {a: [b for b in TILES if sum(offset(a, b)) == 1] for a in TILES}


def drops(board, hand, here, came_from):
    """Each drop that begins a whole legal move, by trying every path and order of colours."""
    for tile in ADJACENT[here]:
        if tile == came_from:
            continue
        for meeple in set(hand):
            rest = list(hand)
            rest.remove(meeple)
            if rest:
                after = {**board, tile: [*board[tile], meeple]}
                is_legal = any(drops(after, rest, tile, here))
            else:
                is_legal = meeple in board[tile]
            if is_legal:
                yield f"drop {meeple} {tile}"


def lifts(board):
    for tile in TILES:
        if any(drops({**board, tile: []}, board[tile], tile, None)):
            yield f"lift {tile}"


def board_of(state):
    fields = state.view(0)["fields"]
    return {tile: fields[f"{tile}.meeples"] for tile in TILES}


def moves_of(state):
    return {state.describe(action): action for action in state.legal_actions()}


def after(state, action):
    child = state.clone()
    child.apply(action)
    return child


@pytest.mark.parametrize("players", [2, 4])
def test_legal_lifts_and_drops_are_those_that_a_plain_search_finds(players):
    game = playspec.load("five-tribes", players)
    hand_sizes = set()
    for seed in range(8):
        state, dice = game.start(seed), random.Random(seed)
        hand, path = [], []
        while not state.is_over:
            moves = moves_of(state)
            if hand:
                assert set(moves) == set(drops(board_of(state), hand, path[-1], path[-2]))
            elif any(move.startswith("lift ") for move in moves):
                assert set(moves) == set(lifts(board_of(state)))
            move = dice.choice(sorted(moves))
            match move.split():
                case ["lift", tile]:
                    hand, path = board_of(state)[tile], [None, tile]
                    hand_sizes.add(len(hand))
                case ["drop", meeple, tile]:
                    hand.remove(meeple)
                    path.append(tile)
            state.apply(moves[move])
        fields = state.view(0)["fields"]
        if all(fields[f"p{seat + 1}.camels"] for seat in range(players)):
            assert not any(lifts(board_of(state)))
    # The spec takes short cuts from four meeples up, so the games must get that far.
    assert hand_sizes >= {1, 2, 3, 4, 5, 6}


def opening_wages(game, seed):
    """What each opening Builder move pays, found by playing every opening move."""
    state = game.start(seed)
    while "bid 0" in moves_of(state) or "bid 1" in moves_of(state):
        moves = moves_of(state)
        state.apply(moves.get("bid 0", moves.get("bid 1")))
    purse = f"p{state.player + 1}.coins"
    coins = state.view(state.player)["fields"][purse]
    states = [state]
    for _ in range(4):  # a lift and three drops
        states = [after(each, action) for each in states for action in each.legal_actions()]
    paid = [
        after(each, moves_of(each)["build 0"]) for each in states if "build 0" in moves_of(each)
    ]
    return [each.view(state.player)["fields"][purse] - coins for each in paid]


@pytest.mark.parametrize(("parameters", "most"), [({}, 12), ({"best_opening_wage": 10}, 10)])
def test_fair_start_caps_every_opening_builder_move(parameters, most):
    game = playspec.load("five-tribes", mods=["fair-start"], parameters=parameters)
    for seed in range(5):
        assert 0 < max(opening_wages(game, seed)) <= most


def test_without_fair_start_some_opening_pays_more():
    game = playspec.load("five-tribes")
    assert any(max(opening_wages(game, seed)) > 12 for seed in range(5))


def test_fair_start_only_swaps_meeples():
    plain, fair = playspec.load("five-tribes"), playspec.load("five-tribes", mods=["fair-start"])
    for seed in range(5):
        dealt, swapped = plain.start(seed), fair.start(seed)
        assert all(len(meeples) == 3 for meeples in board_of(swapped).values())
        before, now = (each.view(0)["fields"] for each in (dealt, swapped))
        assert {name for name in now if now[name] != before[name]} <= {
            f"{tile}.meeples" for tile in TILES
        }


def test_fair_start_refuses_a_cap_that_it_cannot_reach():
    game = playspec.load("five-tribes", mods=["fair-start"], parameters={"best_opening_wage": 0})
    with pytest.raises(playspec.PlayspecError, match="down to 0 coins"):
        game.start(0)
