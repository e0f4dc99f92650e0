"""Information-set Monte Carlo tree search. It is compiled once, and calls any game as its host.

Each simulation deals the secrets and the dice afresh, follows the most promising moves that are
legal in that deal, adds a node, and plays on at random or has that position valued. Each player
seeks their own good.
"""

from playspec.runtime.bits import shift_right, wrapping_add
from playspec.runtime.generator import GAMMA, mix
from playspec.runtime.learning.requests import DIGEST, NEWS, NOTE, OBSERVE, VALUE
from playspec.runtime.learning.workspace import UNIT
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
    FOR_POINTS,
    FOR_WINNING,
    LONGEST_PATH,
    ROOM_FOR_LEAVES,
    Tree,
    add_child,
    find_child,
    key_of,
    player_of,
    record_visit,
    upper_bound,
)

MOST_NEW_NODES = 4 * PLAYER_SLOTS  # in one simulation
LONGEST_STRETCH = 256  # of a rollout, in one call
LONGEST_SERIES = 4096
FIRST_SCORES = 64  # which set the scale of the expected score
SETTLED = 8  # visits
LOWEST = -(2**60)
UNTRIED = 2**56  # above any upper bound
FINE = 256  # parts of a point
LOST_GAME_LENGTHS = 0  # the series that is no player's


def enter(m: Tree, simulations: int, room: int) -> int:
    """Searches until that many are done, the effort is spent, or more `room` for nodes is needed.

    Gives FAULT or 0. The next call goes on where this one stopped, even within a rollout. It also
    stops once a batch of leaves is waiting for the evaluator.
    """
    while (
        m.simulations + m.waiting < simulations
        and m.effort > 0
        and m.nodes + MOST_NEW_NODES < room
        and not is_batch_full(m)
    ):
        if not m.is_rolling:
            status = descend(m)
        elif m.mover and m.batch:
            status = set_aside(m)
        elif m.mover and m.total_moves < m.last_move:
            status = roll_on(m)
        else:
            status = backpropagate(m)
        if status == FAULT:
            return FAULT
    return 0


def is_batch_full(m: Tree) -> int:
    return m.batch and (m.waiting == m.batch or m.path_start > ROOM_FOR_LEAVES)


def draw(m: Tree) -> int:
    m.dice = wrapping_add(m.dice, GAMMA)
    return shift_right(mix(m.dice), 1)


def descend(m: Tree) -> int:
    """In a secret choice everyone chooses at the same `fork`, so nobody answers another's pick."""
    m.path_length = m.path_start
    if m.host(REWIND, m.searcher, draw(m), m.state_words) == FAULT:
        return FAULT
    m.effort -= 1
    mover = m.searcher
    fork = m.root
    node = m.root
    is_known = 1
    while mover and m.count + m.wrong_count and m.path_length + 3 <= m.path_start + LONGEST_PATH:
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
        may_vary = is_known and (m.forks[node] or m.visits[node] < SETTLED)
        if may_vary:
            m.observe(NOTE, m.searcher, 0)
        mover = m.host(TRY_MOVE, action, mover, 0)
        if mover == FAULT:
            return FAULT
        if may_vary and mover:
            node = follow_outcome(m, node, m.observe(NEWS, m.searcher, 0))
        if is_known and mover == m.searcher and m.visits[node] == SETTLED:
            m.view[node] = m.observe(DIGEST, m.searcher, 0)
    m.mover = mover
    m.last_move = m.total_moves + m.rollout
    m.is_rolling = 1
    return 0


def follow_outcome(m: Tree, node: int, seen: int) -> int:
    """With progressive widening: where outcomes are many, most stay averaged in the move's node."""
    if not m.first_outcome[node]:
        m.first_outcome[node] = seen | 1
    if m.first_outcome[node] == seen | 1:
        return node
    if not find_child(m, node, key_of(seen, 0)):
        if m.forks[node] * m.forks[node] > m.visits[node]:
            return node
        m.forks[node] += 1
    return follow(m, node, key_of(seen, 0)) or node


def select(m: Tree, parent: int, mover: int) -> int:
    """A random move among those not yet tried here, or else the most promising."""
    salt = draw(m)
    best = LOWEST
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
    if m.has_network:
        for player in range(1, m.seats + 1):
            m.worth[player] = 2 * BEST * m.observe(VALUE, player, 0) // UNIT
    elif m.host(JUDGE, m.estimate, 0, 0) == FAULT:
        return FAULT
    else:
        # Where nearly every random game is lost, holding out longer is the only sign of good play.
        is_hopeless = m.have_all_lost and m.aim != FOR_POINTS and not m.batch
        for_lasting = compare(m, LOST_GAME_LENGTHS, m.total_moves) >> 2 if is_hopeless else 0
        for player in range(1, m.seats + 1):
            m.worth[player] = for_lasting if is_hopeless else worth_of(m, player)
    for index in range(m.path_start, m.path_length):
        node = m.path[index]
        record_visit(m, node, m.worth[player_of(m.key[node])])
    m.simulations += 1
    m.is_rolling = 0
    return 0


def set_aside(m: Tree) -> int:
    """Until it is valued the leaf counts as a loss, which sends the batch's others elsewhere."""
    m.observe(OBSERVE, m.mover, m.observations + m.waiting * m.observation_bytes)
    abandon(m)
    m.simulations -= 1
    m.leaf_mover[m.waiting] = m.mover
    m.leaf_end[m.waiting] = m.path_length
    m.path_start = m.path_length
    m.waiting += 1
    return 0


def settle_leaves(m: Tree) -> None:
    """Once each `leaf_worth` has been given."""
    start = 0
    for leaf in range(m.waiting):
        for index in range(start, m.leaf_end[leaf]):
            node = m.path[index]
            m.total[node] += m.leaf_worth[leaf * PLAYER_SLOTS + player_of(m.key[node])]
            m.mean[node] = m.total[node] // m.visits[node]
        start = m.leaf_end[leaf]
    m.simulations += m.waiting
    m.waiting = 0
    m.path_start = 0


def abandon(m: Tree) -> None:
    """Ends a simulation that has faulted, as the worst result for all who moved in it."""
    for index in range(m.path_start, m.path_length):
        record_visit(m, m.path[index], 0)
    m.simulations += 1
    m.is_rolling = 0


def worth_of(m: Tree, player: int) -> int:
    """Half is for the outcome and half for the lead, which still guides a game all but decided."""
    outcome = m.outcome[player]
    if m.aim == FOR_POINTS:
        return in_proportion(m, player, m.points[player])
    if not m.mover and (m.aim == FOR_WINNING or not m.has_scores):
        return outcome
    for_lead = compare(m, player, m.lead[player])
    if outcome == UNDECIDED:
        outcome = (
            squash(FINE * m.lead[player], mean_deviation(m, player)) if m.seats > 1 else for_lead
        )
    return (outcome + for_lead) >> 1


def in_proportion(m: Tree, series: int, value: int) -> int:
    """Linear, so that the best mean is the best expected score. The first few fix the scale."""
    if m.value_count[series] < FIRST_SCORES:
        return compare(m, series, value)
    gap = FINE * value - m.value_sum[series] // m.value_count[series]
    scale = max(mean_deviation(m, series), FINE)
    return BEST // 2 + BEST // 4 * max(-(scale << 12), min(gap, scale << 12)) // scale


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
