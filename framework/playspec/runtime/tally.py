"""Rows of results, one for each game.

A brief row is the seed, moves, time and winners; each score; each seat's decisions; each metric.
A full row goes on with the site that ended the game, or 0. Then, with an entry for each seat, come
each score line, each reported counter, and how many of each holdable item the seat ends with.
A counter has one more entry in front, for the times that it ran for no seat.
Then comes each seat's `began_at`. In a game with teams, each seat's team comes last.
"""

from playspec.runtime.machine import FAULT, FULL_ROWS, Machine

# The first columns of a row.
SEED, MOVES, TIME, WINNERS, FIRST_SCORE = range(5)


def row_width(m: Machine) -> int:
    brief = FIRST_SCORE + 2 * m.seats + m.metrics
    if m.keeps_tally != FULL_ROWS:
        return brief
    by_seat = m.lines + m.reported + m.holdables + 1 + (m.team_rule >= 0)
    return brief + 1 + m.reported + by_seat * m.seats


def tally_game(m: Machine, seed: int) -> int:
    at = m.tally_length
    m.tally[at + SEED] = seed
    m.tally[at + MOVES] = m.moves
    m.tally[at + TIME] = m.time
    m.tally[at + WINNERS] = m.winners >> 1
    for player in range(1, m.seats + 1):
        m.tally[at + FIRST_SCORE - 1 + player] = m.score[player]
        m.tally[at + FIRST_SCORE - 1 + m.seats + player] = m.decisions[player]
    at += FIRST_SCORE + 2 * m.seats
    for metric in range(m.metrics):
        value = m.run_rule(m.lines + m.ties + metric, 1, 0, 0)
        if value == FAULT:
            return FAULT
        m.tally[at + metric] = value
    if m.keeps_tally == FULL_ROWS and tally_details(m, at + m.metrics) == FAULT:
        return FAULT
    m.tally_length += row_width(m)
    return 0


def tally_details(m: Machine, at: int) -> int:
    """Clears the reported counters, ready for the next game."""
    m.tally[at] = m.ended_at
    for line in range(m.lines):
        for player in range(1, m.seats + 1):
            points = 0 if m.lost >> player & 1 else m.run_rule(line, player, 0, 0)
            if points == FAULT:
                return FAULT
            m.tally[at + player] = points
        at += m.seats
    for entry in range(m.reported * (m.seats + 1)):
        m.tally[at + 1 + entry] = m.counts[entry]
        m.counts[entry] = 0
    at += m.reported * (m.seats + 1)
    for index in range(1, m.holdables * m.seats + 1):
        m.tally[at + index] = 0
    for kind in range(m.kinds):
        first = m.kind_holdable[kind]
        for piece in range(m.kind_first[kind], m.kind_end[kind] if first >= 0 else 0):
            owner = m.place_owner[m.small[m.kind_where[kind] + piece]]
            if owner and owner <= m.seats:
                m.tally[at + (first + m.face[m.kind_base[kind] + piece] - 1) * m.seats + owner] += 1
    at += m.holdables * m.seats
    for player in range(1, m.seats + 1):
        m.tally[at + player] = m.began_at[player]
        if m.team_rule >= 0:
            m.tally[at + m.seats + player] = m.run_rule(m.team_rule, player, 0, 0)
    return 0
