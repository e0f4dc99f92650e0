"""The memory of a search, and the tree of moves that grows in it.

A node is a move by a player or, as one by player 0, an outcome that the searcher saw after a move.
The first outcome needs no node, and nor do those that are met before there are visits to spare.
Children are a linked list in the order of their keys. Node 0 is the first root, and as a link it
means none.
"""

from __future__ import annotations

from collections.abc import Callable
from math import log, sqrt

from playspec.runtime.bits import wrapping_mul
from playspec.runtime.machine import BEST, BEST_BITS, PLAYER_SLOTS, Machine
from playspec.runtime.memory import Block, Cell, Records, Row

LONGEST_PATH = 512
TABULATED = 1024
ROOM_FOR_LEAVES = 2048
LARGEST_BATCH = 128  # of leaves that wait for an evaluator
FOR_BOTH, FOR_WINNING, FOR_POINTS = range(3)  # aims

# UCB1 adds _EXPLORATION * sqrt(ln(availability) / visits) to a move's mean worth.
_EXPLORATION = 0.6
_AVAILABILITIES = [*range(TABULATED), *range(0, TABULATED**2, TABULATED)]
TABLES = {
    "exploration_terms": [
        round(BEST * _EXPLORATION * sqrt(log(max(times, 1)))) for times in _AVAILABILITIES
    ],
    "inverse_roots": [round(BEST / sqrt(max(visits, 1))) for visits in range(TABULATED)],
}

_header = Block("words")


class Tree:
    """Takes the machine's place in the search. Its host is the game, whose state it never sees."""

    # Given at the start.
    entrance = _header.cell()
    state_address = _header.cell()
    state_words = _header.cell()
    seats = _header.cell()
    searcher = _header.cell()
    has_scores = _header.cell()
    estimate = _header.cell()  # the spec's rule, or -1
    rollout = _header.cell()  # the most random moves before a position is judged
    most_nodes = _header.cell()
    dice = _header.cell()
    aim = _header.cell()
    # The way into `learning`, and the workspace there, which may have a network.
    observer = _header.cell()
    observer_memory = _header.cell()
    has_network = _header.cell()
    # With an evaluator: how many leaves go to it at once, and where their observations are put.
    batch = _header.cell()
    observations = _header.cell()
    observation_bytes = _header.cell()

    root = _header.cell()
    waiting = _header.cell()  # leaves
    path_start = _header.cell()  # behind those of the leaves that wait
    nodes = _header.cell()  # besides the root
    simulations = _header.cell()
    effort = _header.cell()  # the moves that may be made before returning
    mover = _header.cell()
    path_length = _header.cell()
    is_rolling = _header.cell()
    last_move = _header.cell()  # of this rollout
    # Running statistics of the simulations: series 0 is the length of lost games, the rest leads.
    value_count = _header.row(PLAYER_SLOTS)
    value_sum = _header.row(PLAYER_SLOTS)
    gap_sum = _header.row(PLAYER_SLOTS)  # of each value's distance from the mean
    worth = _header.row(PLAYER_SLOTS)
    path = _header.row(LONGEST_PATH + ROOM_FOR_LEAVES)

    leaf_mover = _header.row(LARGEST_BATCH)
    leaf_end = _header.row(LARGEST_BATCH)  # of its path
    leaf_worth = _header.row(LARGEST_BATCH * PLAYER_SLOTS)

    per_node = Records("words", _header.size)
    key = per_node.field()
    sibling = per_node.field()
    child = per_node.field()
    availability = per_node.field()  # how often the move was legal
    visits = per_node.field()
    total = per_node.field()
    mean = per_node.field()
    inverse_root = per_node.field()  # BEST / sqrt(visits)
    first_outcome = per_node.field()  # a digest, like the next
    forks = per_node.field()  # children that are outcomes
    view = per_node.field()  # if the searcher moves next, what they see: to find it again

    # What the game reports.
    count: Cell = vars(Machine)["count"]
    wrong_count: Cell = vars(Machine)["wrong_count"]
    total_moves: Cell = vars(Machine)["total_moves"]
    follows_secret: Cell = vars(Machine)["follows_secret"]
    have_all_lost: Cell = vars(Machine)["have_all_lost"]
    right: Row = vars(Machine)["right"]
    wrong: Row = vars(Machine)["wrong"]
    outcome: Row = vars(Machine)["outcome"]
    lead: Row = vars(Machine)["lead"]
    points: Row = vars(Machine)["points"]

    exploration_terms, inverse_roots = TABLES["exploration_terms"], TABLES["inverse_roots"]

    def __init__(
        self,
        memory: bytearray,
        context: bytearray,
        host: Callable[..., int],
        observe: Callable[..., int],
    ) -> None:
        self.words, self.context = memoryview(memory).cast("q"), memoryview(context).cast("q")
        self.host, self.observe = host, observe


FIRST_NODE, NODE_WORDS = Tree.per_node.start, Tree.per_node.size


def key_of(action: int, player: int) -> int:
    """One number, so that the search's innermost loop compares once for each child."""
    return wrapping_mul(action, PLAYER_SLOTS) + player


def player_of(key: int) -> int:
    return key & PLAYER_SLOTS - 1


def find_child(m: Tree, parent: int, key: int) -> int:
    node = m.child[parent]
    while node and m.key[node] < key:
        node = m.sibling[node]
    return node if node and m.key[node] == key else 0


def add_child(m: Tree, parent: int, key: int) -> int:
    """Gives 0 if the tree is full."""
    if m.nodes >= m.most_nodes:
        return 0
    m.nodes += 1
    node = m.nodes
    before = 0
    after = m.child[parent]
    while after and m.key[after] < key:
        before = after
        after = m.sibling[after]
    m.key[node] = key
    m.sibling[node] = after
    m.availability[node] = 1
    if before:
        m.sibling[before] = node
    else:
        m.child[parent] = node
    return node


def upper_bound(m: Tree, node: int) -> int:
    """UCB1: the most that a move may plausibly be worth."""
    availability = m.availability[node]
    if availability >= TABULATED:
        availability = TABULATED + min(availability // TABULATED, TABULATED - 1)
    return m.mean[node] + (m.exploration_terms[availability] * m.inverse_root[node] >> BEST_BITS)


def record_visit(m: Tree, node: int, worth: int) -> None:
    visits = m.visits[node] + 1
    m.visits[node] = visits
    m.total[node] += worth
    m.mean[node] = m.total[node] // visits
    halvings = 0
    while visits >= TABULATED:
        visits >>= 2
        halvings += 1
    m.inverse_root[node] = m.inverse_roots[visits] >> halvings
