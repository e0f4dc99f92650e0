"""The memory of a search, and the tree of moves that grows in it.

A node is a move by a player, reached by the moves above it whatever was dealt or rolled on the
way. Its children are a linked list in the order of their keys. Node 0 is the root, and as a link
it means none.
"""

from __future__ import annotations

from collections.abc import Callable
from math import log, sqrt

from playspec.runtime.bits import wrapping_mul
from playspec.runtime.machine import BEST, PLAYER_SLOTS, Cell, Machine, Row

LONGEST_PATH = 512
NODE_WORDS = 8
TABULATED = 1024

_PLAYERS = 24
_PATH = _PLAYERS + 4 * PLAYER_SLOTS
FIRST_NODE = _PATH + LONGEST_PATH

# UCB1 adds _CURIOSITY * sqrt(ln(offers) / visits) to a move's mean worth.
_CURIOSITY = 0.6
_OFFERS = [*range(TABULATED), *range(0, TABULATED**2, TABULATED)]
TABLES = {
    "urges": [round(BEST * _CURIOSITY * sqrt(log(max(offers, 1)))) for offers in _OFFERS],
    "doubts": [round(BEST / sqrt(max(visits, 1))) for visits in range(TABULATED)],
}


def _per_node(word: int) -> Row:
    return Row("words", FIRST_NODE + word, NODE_WORDS)


class Tree:
    """Takes the machine's place in the search. Its host is the game, whose state it never sees."""

    # Given at the start. The bridge reads the first two.
    entrance = Cell("words", 0)
    state_address = Cell("words", 1)
    state_words = Cell("words", 2)
    seats = Cell("words", 3)
    searcher = Cell("words", 4)
    has_scores = Cell("words", 5)
    estimate = Cell("words", 6)  # the spec's rule, or -1
    rollout = Cell("words", 7)  # the most random moves before a position is judged
    most_nodes = Cell("words", 8)
    dice = Cell("words", 9)

    nodes = Cell("words", 10)  # besides the root
    simulations = Cell("words", 11)
    effort = Cell("words", 12)  # the moves that may be made before returning
    mover = Cell("words", 13)
    path_length = Cell("words", 14)
    is_rolling = Cell("words", 15)
    last_move = Cell("words", 16)  # of this rollout
    # Surveys of the simulations so far: 0 is of the length of lost games, the rest of leads.
    surveyed = Row("words", _PLAYERS)
    value_sum = Row("words", _PLAYERS + PLAYER_SLOTS)
    gap_sum = Row("words", _PLAYERS + 2 * PLAYER_SLOTS)  # of each value's distance from the mean
    worth = Row("words", _PLAYERS + 3 * PLAYER_SLOTS)
    path = Row("words", _PATH)

    key = _per_node(0)
    sibling = _per_node(1)
    child = _per_node(2)
    offers = _per_node(3)  # how often the move was legal
    visits = _per_node(4)
    total = _per_node(5)
    mean = _per_node(6)
    doubt = _per_node(7)  # BEST / sqrt(visits)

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

    urges, doubts = TABLES["urges"], TABLES["doubts"]

    def __init__(self, memory: bytearray, context: bytearray, host: Callable[..., int]) -> None:
        self.words, self.context = memoryview(memory).cast("q"), memoryview(context).cast("q")
        self.host = host


def key_of(action: int, player: int) -> int:
    return wrapping_mul(action, PLAYER_SLOTS) + player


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
    m.offers[node] = 1
    if before:
        m.sibling[before] = node
    else:
        m.child[parent] = node
    return node


def promise(m: Tree, node: int) -> int:
    """The most that a move may plausibly be worth."""
    offers = m.offers[node]
    if offers >= TABULATED:
        offers = TABULATED + min(offers // TABULATED, TABULATED - 1)
    return m.mean[node] + (m.urges[offers] * m.doubt[node] >> 16)


def credit(m: Tree, node: int, worth: int) -> None:
    visits = m.visits[node] + 1
    m.visits[node] = visits
    m.total[node] += worth
    m.mean[node] = m.total[node] // visits
    halvings = 0
    while visits >= TABULATED:
        visits >>= 2
        halvings += 1
    m.doubt[node] = m.doubts[visits] >> halvings
