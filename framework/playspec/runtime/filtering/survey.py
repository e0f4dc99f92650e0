"""Reads off the candidate's tape which pieces could change places unnoticed, and from when."""

from playspec.runtime.filtering.ledger import NO_STEP, SALT, STEP_HEAD, Ledger, frontier
from playspec.runtime.filtering.noticing import is_sighting
from playspec.runtime.journal import (
    DRAWN,
    FORGOTTEN,
    FRACTION,
    IS_PUBLIC,
    OF_A_PILE,
    SHUFFLED_LAST,
    SUBJECT_MASK,
    place_in,
    tag_of,
)

NEVER_DRAWN = -1


def note_whereabouts(m: Ledger) -> None:
    """Of the state in which a replay has stopped."""
    for piece in range(m.subjects):
        if m.seen_at[piece]:
            place = m.small[m.where_at[piece]]
            m.lies_in[piece] = place
            at = m.place_viewers_at[place]
            viewers = m.small[at] if at else m.place_viewers[place]
            m.holders[piece] = 0 if viewers >> m.witness & 1 else viewers


def survey(m: Ledger) -> None:
    if m.is_surveyed:
        return
    m.is_surveyed = 1
    for piece in range(m.subjects):
        m.last_drawn[piece] = NEVER_DRAWN
        m.pool[piece] = 2 * m.lies_in[piece]
        m.free_from[piece] = 0
        m.is_needed_later[piece] = 0
    m.variables = 0
    m.outcome_count = 0
    for step in range(m.taped):
        m.variables_before[step] = m.variables
        m.variables += m.tape[m.tape_at[step] + SALT] != 0 and step <= frontier(m)
        ahead = m.stuck_epoch if step == frontier(m) else NO_STEP if step < frontier(m) else -1
        for at in range(m.tape_at[step] + STEP_HEAD, m.tape_at[step + 1]):
            survey_entry(m, m.tape[at], step, ahead)
            ahead -= tag_of(m.tape[at]) == FORGOTTEN
            m.variables += step <= frontier(m) and is_variable(m.tape[at])
    m.loose_count = 0
    for piece in range(m.subjects):
        if m.seen_at[piece] and not is_pinned(m, piece):
            m.loose[m.loose_count] = piece
            m.loose_count += 1


def survey_entry(m: Ledger, entry: int, step: int, ahead: int) -> None:
    """`ahead` is how many shuffles are still to come before the first mismatch."""
    piece = entry & SUBJECT_MASK
    if is_sighting(entry):
        if ahead > 0:
            m.free_from[piece] = step + 1
        else:
            m.is_needed_later[piece] = step > frontier(m)
    elif tag_of(entry) <= SHUFFLED_LAST and not entry & IS_PUBLIC:
        m.outcome_count += 1
        pool = place_in(entry)
        is_in_time = tag_of(entry) >= DRAWN and ahead >= pool & OF_A_PILE
        if is_in_time and (pool or m.last_drawn[piece] == NEVER_DRAWN):  # a pick starts no pool
            m.last_drawn[piece] = step
            m.pool[piece] = pool | step << 16 if pool & OF_A_PILE else pool
            m.free_from[piece] = min(m.free_from[piece], step)


def is_variable(entry: int) -> int:
    """Whether it makes sense to draw this outcome again by itself, unlike a step of a shuffle."""
    if tag_of(entry) == DRAWN:
        return not entry & IS_PUBLIC and not place_in(entry) & OF_A_PILE
    return tag_of(entry) == FRACTION


def is_pinned(m: Ledger, piece: int) -> int:
    """Whether the witness has seen it since chance last touched it."""
    return m.free_from[piece] > max(m.last_drawn[piece], 0)


def first_drawn(m: Ledger, one: int, other: int) -> int:
    """The earlier of the steps in which chance last touched them."""
    if min(m.last_drawn[one], m.last_drawn[other]) == NEVER_DRAWN:
        return max(max(m.last_drawn[one], m.last_drawn[other]), 0)
    return min(m.last_drawn[one], m.last_drawn[other])


def unnoticed_from(m: Ledger, one: int, other: int) -> int:
    """The step from which swapping them is likeliest to leave the earlier evidence as it is."""
    return max(first_drawn(m, one, other), max(m.free_from[one], m.free_from[other]))
