"""Plans a turn: a run of the viewer's own moves, up to another's or to something unforeseen.

Plans are tried in one world, and only their ends are valued. The best of them are then tried in
further worlds, by successive halving, as far as their values can depend on the world.
"""

from playspec.runtime.learning.branching import (
    FEW_OPTIONS,
    expand,
    promising_child,
    untried_child,
)
from playspec.runtime.learning.imagining import (
    draw,
    draw_below,
    follow_plan,
    imagine,
    load_state,
    save_state,
    step,
    value_now,
)
from playspec.runtime.learning.reading import note_what_is_known
from playspec.runtime.learning.valuing import WORST, rebase
from playspec.runtime.learning.workspace import LONGEST_PLAN, MOST_CANDIDATES, PROMISES, Workspace
from playspec.runtime.machine import FAULT

NEVER_EXACT = 2**40
OVERRUN = 4  # times the effort, so that a real decision tries every first move
MOST_REVISED = 40  # first moves, which are then all tried whatever the effort
CERTAIN = 1 << 16
MOST_SAMPLES = 256  # of a candidate, in one round


def plan_turn(m: Workspace, is_exploring: int) -> None:
    """Leaves the best in `plan`, which is empty if there is none. What is there is tried first."""
    m.salt = draw(m)
    m.is_revising = m.plan_length > 0
    m.candidates = 0
    if imagine(m, 0) == FAULT or not m.count + m.wrong_count:
        m.plan_length = 0
        return
    m.nodes = 1
    m.best[0] = 2 * WORST
    m.toll[0] = 0
    expand(m, 0)
    if is_exploring:
        m.action[m.child[0]] = m.action[m.child[0] + draw_below(m, m.children[0])]
        m.children[0] = 1
        m.unfinished[0] = 1
    save_state(m, m.snapshots)
    for depth in range(1, LONGEST_PLAN + 1):
        m.snapped[depth] = 0
    rebase(m, m.viewer)
    note_what_is_known(m, m.viewer)
    began = m.work
    while m.unfinished[0] and (not m.candidates or has_time(m, m.work - began)):
        dive(m)
    compare_in_other_worlds(m)
    write_plan(m, m.candidate[0])
    for child in range(m.child[0], m.child[0] + m.tried[0] * (m.children[0] > FEW_OPTIONS)):
        at = m.action[child] % PROMISES
        m.promise[at] += ((m.action[child] == m.plan[0]) * CERTAIN - m.promise[at]) // 32


def has_time(m: Workspace, spent: int) -> int:
    if spent < m.effort or m.tried[0] == m.children[0]:
        return spent < m.effort
    if m.is_revising and m.children[0] <= MOST_REVISED:
        return 1
    return not m.is_guessing and spent < OVERRUN * m.effort


def dive(m: Workspace) -> None:
    """Tries one plan that has not been tried."""
    node = 0
    depth = 0
    while m.tried[node] == m.children[node]:
        node = promising_child(m, node)
        depth += 1
        m.path[depth] = node
    kept = depth
    while kept and m.snapped[kept] != m.path[kept]:
        kept -= 1
    load_state(m, m.snapshots + kept * m.state_words)
    for again in range(kept + 1, depth + 1):
        step(m, m.action[m.path[again]], 1)
        snap(m, m.path[again], again)
    m.cursor = depth if (m.is_revising and not depth) or draw(m) & 1 else LONGEST_PLAN
    while True:
        node = untried_child(m, node, depth)
        depth += 1
        if not step(m, m.action[node], 1) or depth == LONGEST_PLAN or m.nodes == m.most_nodes:
            break
        expand(m, node)
        snap(m, node, depth)
    m.doubt[node] = NEVER_EXACT if m.is_surprised or not m.player else 1
    m.doubt[node] *= m.is_surprised or m.has_secrets
    back_up(m, node, value_now(m) - m.toll[node] + (draw_below(m, m.noise) if m.noise else 0))


def snap(m: Workspace, node: int, depth: int) -> None:
    save_state(m, m.snapshots + depth * m.state_words)
    m.snapped[depth] = node


def back_up(m: Workspace, leaf: int, value: int) -> None:
    m.total[leaf] = value
    m.samples[leaf] = 1
    m.best[leaf] = value
    if value > m.best[0]:
        write_plan(m, leaf)
    node = leaf
    is_finished = 1
    while node:
        node = m.parent[node]
        m.best[node] = max(m.best[node], value)
        m.unfinished[node] -= is_finished
        is_finished = is_finished and not m.unfinished[node]
    m.candidate[m.candidates] = leaf
    sift_up(m, m.candidates)
    m.candidates = min(m.candidates + 1, MOST_CANDIDATES)


def sift_up(m: Workspace, at: int) -> None:
    leaf = m.candidate[at]
    while at and m.best[m.candidate[at - 1]] < m.best[leaf]:
        m.candidate[at] = m.candidate[at - 1]
        at -= 1
    m.candidate[at] = leaf


def write_plan(m: Workspace, leaf: int) -> None:
    m.plan_length = 0
    node = leaf
    while node:
        m.plan_length += 1
        node = m.parent[node]
    for depth in range(m.plan_length - 1, -1, -1):
        m.plan[depth] = m.action[leaf]
        leaf = m.parent[leaf]


def compare_in_other_worlds(m: Workspace) -> None:
    """All meet the same worlds. Afterwards the candidates are in order, with `best` their mean."""
    left = m.candidates
    rounds = 0
    while 1 << rounds < left:
        rounds += 1
    sample = 0
    while left > 1:
        end = m.work + m.effort // rounds
        for _ in range(MOST_SAMPLES):
            sample += 1
            if not try_again(m, left, sample) or m.work >= end:
                break
        for at in range(left):
            m.best[m.candidate[at]] = m.total[m.candidate[at]] // m.samples[m.candidate[at]]
            sift_up(m, at)
        left = (left + 1) >> 1


def try_again(m: Workspace, candidates: int, sample: int) -> int:
    """Gives how many of them were in doubt."""
    doubtful = 0
    for at in range(candidates):
        leaf = m.candidate[at]
        # Where nothing was seen to turn up, only the front runners are worth a second look.
        if m.doubt[leaf] > 1 or (m.doubt[leaf] and at < 2):
            if doubtful:
                load_state(m, m.snapshots)
            elif imagine(m, sample) == FAULT:
                return 1
            else:
                save_state(m, m.snapshots)
            doubtful += 1
            write_plan(m, leaf)
            follow_plan(m, 1)
            value = value_now(m) - m.toll[leaf]
            gap = value - m.total[leaf] // m.samples[leaf]
            if m.doubt[leaf] > 1 or max(gap, -gap) > m.noise + LONGEST_PLAN:
                m.doubt[leaf] = NEVER_EXACT
                m.total[leaf] += value
                m.samples[leaf] += 1
            else:
                m.doubt[leaf] = 0
    return doubtful
