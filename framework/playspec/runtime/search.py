"""Information-set Monte Carlo tree search. It is compiled once, and calls any game as its host.

Each simulation deals the secrets and the dice afresh, follows the most promising moves that are
legal in that deal, adds a node, and plays on at random. Each player seeks their own good.
"""

from playspec.runtime.bits import shift_right, wrapping_add
from playspec.runtime.generator import GAMMA, mix
from playspec.runtime.machine import (
    BEST,
    FAULT,
    JUDGE,
    PLAYER_SLOTS,
    REWIND,
    ROLL_OUT,
    TRY_MOVE,
    UNDECIDED,
)
from playspec.runtime.tree import (
    LONGEST_PATH,
    Tree,
    add_child,
    find_child,
    key_of,
    player_of,
    record_visit,
    upper_bound,
)

MOST_NEW_NODES = 2 * PLAYER_SLOTS  # in one simulation
LONGEST_STRETCH = 256  # of a rollout, in one call
LONGEST_SERIES = 4096
UNTRIED = 2**32  # above any upper bound
FINE = 256  # parts of a point
LOST_GAME_LENGTHS = 0  # the series that is no player's


def enter(m: Tree, simulations: int, room: int) -> int:
    """Searches until that many are done, the effort is spent, or more `room` for nodes is needed.

    Gives FAULT or 0. The next call goes on where this one stopped, even within a rollout.
    """
    while m.simulations < simulations and m.effort > 0 and m.nodes + MOST_NEW_NODES < room:
        if not m.is_rolling:
            status = descend(m)
        elif m.mover and m.total_moves < m.last_move:
            status = roll_on(m)
        else:
            status = backpropagate(m)
        if status == FAULT:
            return FAULT
    return 0


def draw(m: Tree) -> int:
    m.dice = wrapping_add(m.dice, GAMMA)
    return shift_right(mix(m.dice), 1)


def descend(m: Tree) -> int:
    """In a secret choice everyone chooses at the same `fork`, so nobody answers another's pick."""
    m.path_length = 0
    if m.host(REWIND, m.searcher, draw(m), m.state_words) == FAULT:
        return FAULT
    m.effort -= 1
    mover = m.searcher
    fork = 0
    node = 0
    is_known = 1
    while mover and m.count + m.wrong_count and m.path_length + 2 <= LONGEST_PATH:
        if not m.follows_secret:
            if not is_known:
                break
            fork = node
        action = select(m, fork, mover)
        chosen = follow(m, fork, key_of(action, mover))
        if is_known:
            node = chosen if node == fork else follow(m, node, key_of(action, mover))
            is_known = node and m.visits[node]
        m.effort -= 1
        mover = m.host(TRY_MOVE, action, mover, 0)
        if mover == FAULT:
            return FAULT
    m.mover = mover
    m.last_move = m.total_moves + m.rollout
    m.is_rolling = 1
    return 0


def select(m: Tree, parent: int, mover: int) -> int:
    """A random move among those not yet tried here, or else the most promising."""
    salt = draw(m)
    best = -1
    choice = 0
    node = 0
    previous = 0
    for index in range(m.count or m.wrong_count):
        action = m.right[index] if m.count else m.wrong[index]
        key = key_of(action, mover)
        if not index or key < previous:  # options mostly rise, so one pass finds them all
            node = m.child[parent]
        previous = key
        while node and m.key[node] < key:
            node = m.sibling[node]
        if node and m.key[node] == key:
            m.availability[node] += 1
            rank = upper_bound(m, node)
        else:
            rank = UNTRIED + shift_right(mix(salt ^ key), 32)
        if rank > best:
            best = rank
            choice = action
    return choice


def follow(m: Tree, parent: int, key: int) -> int:
    node = find_child(m, parent, key) or add_child(m, parent, key)
    if node:
        m.path[m.path_length] = node
        m.path_length += 1
    return node


def roll_on(m: Tree) -> int:
    before = m.total_moves
    m.mover = m.host(ROLL_OUT, min(m.last_move - before, LONGEST_STRETCH), 0, 0)
    m.effort -= 1 + m.total_moves - before
    return m.mover


def backpropagate(m: Tree) -> int:
    if m.host(JUDGE, m.estimate, 0, 0) == FAULT:
        return FAULT
    # Where nearly every random game is lost, holding out longer is the only sign of good play.
    for_lasting = compare(m, LOST_GAME_LENGTHS, m.total_moves) >> 2 if m.have_all_lost else 0
    for player in range(1, m.seats + 1):
        m.worth[player] = for_lasting if m.have_all_lost else worth_of(m, player)
    for index in range(m.path_length):
        node = m.path[index]
        record_visit(m, node, m.worth[player_of(m.key[node])])
    m.simulations += 1
    m.is_rolling = 0
    return 0


def abandon(m: Tree) -> None:
    """Ends a simulation that has faulted, as the worst result for all who moved in it."""
    for index in range(m.path_length):
        record_visit(m, m.path[index], 0)
    m.simulations += 1
    m.is_rolling = 0


def worth_of(m: Tree, player: int) -> int:
    """Half is for the outcome and half for the lead, which still guides a game all but decided."""
    outcome = m.outcome[player]
    if not m.has_scores and not m.mover:
        return outcome
    for_lead = compare(m, player, m.lead[player])
    if outcome == UNDECIDED:
        outcome = (
            squash(FINE * m.lead[player], mean_deviation(m, player)) if m.seats > 1 else for_lead
        )
    return (outcome + for_lead) >> 1


def compare(m: Tree, series: int, value: int) -> int:
    """How good a value is beside the earlier ones, since games have no scale in common."""
    value *= FINE
    if m.value_count[series] < LONGEST_SERIES:
        m.value_count[series] += 1
        m.value_sum[series] += value
        gap = value - m.value_sum[series] // m.value_count[series]
        m.gap_sum[series] += max(gap, -gap)
    return squash(value - m.value_sum[series] // m.value_count[series], mean_deviation(m, series))


def mean_deviation(m: Tree, series: int) -> int:
    return 1 + m.gap_sum[series] // m.value_count[series]


def squash(points: int, scale: int) -> int:
    """Rises from 0 to BEST, through the middle at no points."""
    return (BEST + BEST * points // (scale + max(points, -points))) >> 1
