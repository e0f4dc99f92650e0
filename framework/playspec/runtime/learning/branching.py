"""The tree of a turn's plans: a node's children, and which of them to try next."""

from playspec.runtime.generator import mix
from playspec.runtime.learning.imagining import draw, draw_below
from playspec.runtime.learning.valuing import WORST
from playspec.runtime.learning.workspace import PROMISES, UNIT, Workspace

FEW_OPTIONS = 8
MOST_SKIPPED = 2  # moves of the best plan, to find one that is still on offer
# Where it could pass, the best of many idle moves would win by the value's noise alone.
MARGIN = UNIT // 200


def expand(m: Workspace, node: int) -> None:
    """With as many of the options as there is room for."""
    options = min(m.count or m.wrong_count, m.most_nodes - m.nodes)
    m.child[node] = m.nodes
    m.children[node] = options
    m.unfinished[node] = options
    m.tried[node] = 0
    m.may_pass[node] = 0
    lowest = m.right[0] if m.count else m.wrong[0]
    highest = lowest
    for index in range(options):
        move = m.right[index] if m.count else m.wrong[index]
        m.action[m.nodes + index] = move
        m.may_pass[node] |= move == m.pass_move
        lowest = min(lowest, move)
        highest = max(highest, move)
    m.is_mixed[node] = action_of(m, lowest) != action_of(m, highest)
    m.nodes += options


def action_of(m: Workspace, move: int) -> int:
    low = 0
    high = m.actions
    while low + 1 < high:
        middle = (low + high) >> 1
        if m.ledger[m.first_moves + middle] <= move:
            low = middle
        else:
            high = middle
    return low


def promising_child(m: Workspace, node: int) -> int:
    """The best of a random few, which needs no scale for the values."""
    rarity = (1 << draw_below(m, 4)) - 1
    choice = 0
    highest = 0
    for child in range(m.child[node], m.child[node] + m.children[node]):
        if m.unfinished[child]:
            luck = draw(m)
            rank = (luck >> 40) + 4 * WORST - (1 << 22) if luck & rarity else m.best[child]
            if not choice or rank > highest:
                choice = child
                highest = rank
    return choice


def untried_child(m: Workspace, node: int, depth: int) -> int:
    """After a change early on, the best plan's ending is often kept."""
    first = m.child[node] + m.tried[node]
    is_copying = not m.tried[node] and (depth or not m.candidates)
    chosen = planned_child(m, node) if is_copying else 0
    if not chosen:
        m.cursor += 1
        chosen = fresh_child(m, node)
    move = m.action[chosen]
    m.action[chosen] = m.action[first]
    m.action[first] = move
    m.tried[node] += 1
    m.parent[first] = node
    m.toll[first] = m.toll[node] + (MARGIN if m.may_pass[node] and move != m.pass_move else 1)
    m.unfinished[first] = 0
    m.best[first] = 2 * WORST
    return first


def planned_child(m: Workspace, node: int) -> int:
    """The one that comes soonest in what is left of the best plan, or 0."""
    for at in range(m.cursor, min(m.cursor + MOST_SKIPPED + 1, m.plan_length)):
        for child in range(m.child[node], m.child[node] + m.children[node]):
            if m.action[child] == m.plan[at]:
                m.cursor = at + 1
                return child
    return 0


def fresh_child(m: Workspace, node: int) -> int:
    """Of many first moves there may be time for only some, and those are mostly the usual ones."""
    first = m.child[node] + m.tried[node]
    end = m.child[node] + m.children[node]
    chosen = of_untried_action(m, node) if m.is_mixed[node] and m.tried[node] < FEW_OPTIONS else 0
    if chosen:
        return chosen
    chosen = first + draw_below(m, end - first)
    if not node and m.children[0] > FEW_OPTIONS and draw(m) % 3:
        for child in range(first, end):
            if m.promise[m.action[child] % PROMISES] > m.promise[m.action[chosen] % PROMISES]:
                chosen = child
    return chosen


def of_untried_action(m: Workspace, node: int) -> int:
    """Or 0. Each action is as likely, so that a pass is not lost among thirty ways to sell."""
    first = m.child[node] + m.tried[node]
    tried = 0  # as bits, which actions may share
    for child in range(m.child[node], first):
        tried |= 1 << action_of(m, m.action[child]) % 62
    salt = draw(m)
    chosen = 0
    highest = -1
    for child in range(first, m.child[node] + m.children[node]):
        action = action_of(m, m.action[child])
        rank = (mix(salt + action) >> 8 & 65535) << 20 | draw(m) >> 44
        if not tried >> action % 62 & 1 and rank > highest:
            chosen = child
            highest = rank
    return chosen
