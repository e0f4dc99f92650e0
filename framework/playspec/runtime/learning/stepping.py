"""Many games side by side, each in a lane, for learning libraries."""

from playspec.runtime.generator import game_seed
from playspec.runtime.learning.imagining import load_state, save_state
from playspec.runtime.learning.reading import read_state
from playspec.runtime.learning.workspace import Workspace
from playspec.runtime.machine import FAULT, LIST, START, TRY_MOVE

DEAL, STEP, LOOK = range(3)
NO_PLACE, NO_DECISION = 1, 2  # what can go wrong besides a FAULT
MOST_EMPTY_DEALS = 100


def run_lanes(m: Workspace, request: int) -> int:
    """Writes the next states apart, so that after a failure the old ones still stand."""
    for lane in range(m.lanes):
        m.lane = lane
        status = run_lane(m, lane, request)
        if status:
            return status
        save_state(m, m.next_states + lane * m.state_words)
    return 0


def run_lane(m: Workspace, lane: int, request: int) -> int:
    load_state(m, m.lane_states + lane * m.state_words)
    if request == STEP:
        status = m.host(TRY_MOVE, action_at(m, lane, m.lane_action[lane]), 0, 0)
    else:
        status = m.host(LIST, 0, 0, 0) if request == LOOK else 0
    if status == FAULT:
        return FAULT
    m.lane_is_done[lane] = request == STEP and not m.player
    for player in range(1, m.seats + 1):
        reward = reward_of(m, player) if m.lane_is_done[lane] else 0
        m.ledger[m.rewards + lane * m.seats + player - 1] = reward
    deals = 0
    while not m.player:
        if deals == MOST_EMPTY_DEALS:
            return NO_DECISION
        number = lane + m.lanes * m.lane_deals[lane]
        m.lane_deals[lane] += 1
        deals += 1
        if m.host(START, game_seed(m.seed, number), 0, 0) or m.host(LIST, 0, 0, 0):
            return FAULT
    m.lane_player[lane] = m.player - 1
    status = write_mask(m, lane)
    read_state(m, m.player)
    m.write_row(m.observations + 4 * lane * m.width)
    return status


def reward_of(m: Workspace, player: int) -> int:
    if m.pays_score:
        return m.score[player]
    if m.winners >> player & 1:
        return 1
    return -1 if m.winners or m.lost >> player & 1 else 0


def action_at(m: Workspace, lane: int, place: int) -> int:
    if not m.listed:
        return place
    if place < m.listed_count:
        return m.ledger[m.listed + place]
    return m.ledger[spare_at(m, lane, place)]


def spare_at(m: Workspace, lane: int, place: int) -> int:
    return m.spare_actions + lane * (m.mask_width - m.listed_count) + place - m.listed_count


def write_mask(m: Workspace, lane: int) -> int:
    mask = m.masks + lane * m.mask_width
    m.fill_bytes(mask, 0, m.mask_width)
    spare = m.listed_count
    for index in range(m.count or m.wrong_count):
        action = m.right[index] if m.count else m.wrong[index]
        place = place_of(m, action) if m.listed else action
        if place < 0:
            if spare == m.mask_width:
                return NO_PLACE
            place = spare
            m.ledger[spare_at(m, lane, place)] = action
            spare += 1
        m.fill_bytes(mask + place, 1, 1)
    return 0


def place_of(m: Workspace, action: int) -> int:
    """Or -1."""
    low = 0
    high = m.listed_count
    while low < high:
        middle = (low + high) >> 1
        if m.ledger[m.listed + middle] < action:
            low = middle + 1
        else:
            high = middle
    return low if low < m.listed_count and m.ledger[m.listed + low] == action else -1
