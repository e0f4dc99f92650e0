"""How each player stands, as a bot sees it."""

from playspec.runtime.bits import count_bits
from playspec.runtime.machine import BEST, FAULT, UNDECIDED, Machine
from playspec.runtime.questions import add_up_scores
from playspec.runtime.teams import find_teams, share_scores, side_of

LONGEST_LEAD = 2**32


def judge(m: Machine, estimate: int) -> int:
    """Sets each `outcome`, `points` and `lead`. `estimate` is that rule of the spec, or -1."""
    if m.team_rule >= 0:
        find_teams(m, 0)  # like a score line, it need only hold at the end
    if m.player and score_so_far(m, estimate) == FAULT:
        return FAULT
    m.have_all_lost = m.lost & m.everyone == m.everyone
    for player in range(1, m.seats + 1):
        m.outcome[player] = outcome_of(m, player)
        m.points[player] = max(-LONGEST_LEAD, min(m.score[player], LONGEST_LEAD))
        m.lead[player] = max(-LONGEST_LEAD, min(lead_of(m, player), LONGEST_LEAD))
    return 0


def score_so_far(m: Machine, estimate: int) -> int:
    """Score lines need only hold at the end: while one of them faults, everyone is level."""
    if estimate < 0 and add_up_scores(m, 0) != FAULT:
        return 0
    for player in range(1, m.seats + 1):
        is_level = estimate < 0 or m.lost >> player & 1
        points = 0 if is_level else m.run_rule(estimate, player, 0, 0)
        if points == FAULT:
            return FAULT
        m.score[player] = points
    if m.team_rule >= 0:
        share_scores(m)
    return 0


def outcome_of(m: Machine, player: int) -> int:
    """A shared win is worth more than a draw, or partners would not care to win together."""
    if m.winners >> player & 1:
        return (BEST + BEST // (1 + count_bits(m.winners & ~side_of(m, player)))) >> 1
    if m.winners or not side_of(m, player) & ~m.lost:
        return 0
    if m.player:
        return UNDECIDED
    return BEST // m.seats if m.seats > 1 else 0


def lead_of(m: Machine, player: int) -> int:
    """The points ahead of the best rival; or just the points, with no rival."""
    best = 0
    has_rival = 0
    for other in range(1, m.seats + 1):
        if not side_of(m, player) >> other & 1 and not m.lost >> other & 1:
            best = max(best, m.score[other]) if has_rival else m.score[other]
            has_rival = 1
    return m.score[player] - best
