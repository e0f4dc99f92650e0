"""Who plays with whom. `team_rule` is the export that says so, or -1 in a game with no teams."""

from playspec.runtime.bits import lowest_bit
from playspec.runtime.machine import FAULT, Machine


def find_teams(m: Machine, free: int) -> int:
    """Sets each `team` and `mates`. After a FAULT, everyone is alone."""
    for player in range(1, m.seats + 1):
        m.mates[player] = 1 << player
    for player in range(1, m.seats + 1):
        m.team[player] = m.run_rule(m.team_rule, player, free, free)
        if m.team[player] == FAULT:
            return FAULT
    for player in range(1, m.seats + 1):
        for other in range(1, m.seats + 1):
            m.mates[player] |= (m.team[other] == m.team[player]) << other
    return 0


def side_of(m: Machine, player: int) -> int:
    """The player and their team-mates, as a mask. This and the rest need `find_teams` first."""
    return m.mates[player] if m.team_rule >= 0 else 1 << player


def with_mates(m: Machine, players: int) -> int:
    for player in range(1, m.seats + 1):
        if players >> player & 1:
            players |= side_of(m, player)
    return players


def share_scores(m: Machine) -> None:
    """The first of each team gathers the others' points, and then all have that total."""
    for player in range(1, m.seats + 1):
        if lowest_bit(m.mates[player]) != player:
            m.score[lowest_bit(m.mates[player])] += m.score[player]
    for player in range(1, m.seats + 1):
        m.score[player] = m.score[lowest_bit(m.mates[player])]


def tie_break(m: Machine, tie: int, player: int, free: int) -> int:
    """Added up over those of the team who have not lost."""
    if m.team_rule < 0:
        return m.run_rule(m.lines + tie, player, free, free)
    total = 0
    for other in range(1, m.seats + 1):
        if (m.mates[player] & ~m.lost) >> other & 1:
            value = m.run_rule(m.lines + tie, other, free, free)
            if value == FAULT:
                return FAULT
            total += value
    return total


def is_one_side_left(m: Machine, free: int) -> int:
    """Or none. Gives FAULT if the teams cannot be worked out."""
    left = m.everyone & ~m.lost
    if not left or not m.lost:
        return not left
    if m.team_rule >= 0 and find_teams(m, free) == FAULT:
        return FAULT
    return not left & ~side_of(m, lowest_bit(left))
