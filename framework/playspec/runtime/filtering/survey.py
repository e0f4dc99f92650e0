"""Reads off the candidate's tape which pieces could change places unnoticed, and from when."""

from playspec.runtime.filtering.ledger import NO_STEP, SALT, STEP_HEAD, Ledger, frontier
from playspec.runtime.filtering.noticing import is_sighting, viewers_at
from playspec.runtime.journal import (
    DRAWN,
    FORGOTTEN,
    FRACTION,
    IS_PUBLIC,
    NAMED,
    OF_A_PILE,
    SHUFFLED_LAST,
    SUBJECT_MASK,
    place_in,
    tag_of,
)

NEVER_DRAWN = -1
POOL_BITS = 16


def note_whereabouts(m: Ledger) -> None:
    """Of the state in which a replay has stopped."""
    for piece in range(m.subjects):
        if m.seen_at[piece]:
            m.lies_in[piece] = m.small[m.where_at[piece]]
            m.is_known[piece] = m.small[m.seen_at[piece]] >> m.witness & 1
            m.holders[piece] = holders_of(m, piece)


def holders_of(m: Ledger, piece: int) -> int:
    """Who sees it where it lies in the state, unless the witness does."""
    viewers = viewers_at(m, m.small[m.where_at[piece]])
    return 0 if viewers >> m.witness & 1 else viewers


def survey(m: Ledger) -> None:
    if m.is_surveyed:
        return
    m.is_surveyed = 1
    for piece in range(m.subjects):
        m.last_drawn[piece] = NEVER_DRAWN
        m.pool[piece] = 2 * m.lies_in[piece]
        m.free_from[piece] = 0
        m.debut[piece] = NEVER_DRAWN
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
            m.debut[piece] = m.debut[piece] if m.free_from[piece] else m.last_drawn[piece]
            m.free_from[piece] = step + 1
        else:
            m.is_needed_later[piece] = step > frontier(m)
    elif tag_of(entry) == NAMED:
        if piece and ahead >= 0 and m.last_drawn[piece] == NEVER_DRAWN:  # placed by its owner
            m.last_drawn[piece] = step
            m.pool[piece] = place_in(entry) + 1 << POOL_BITS
    elif tag_of(entry) <= SHUFFLED_LAST and not entry & IS_PUBLIC:
        m.outcome_count += 1
        pool = place_in(entry)
        is_in_time = tag_of(entry) >= DRAWN and ahead >= pool & OF_A_PILE
        if is_in_time and (pool or m.last_drawn[piece] == NEVER_DRAWN):  # a pick starts no pool
            m.last_drawn[piece] = step
            m.pool[piece] = pool_of(entry, step)
            m.free_from[piece] = min(m.free_from[piece], step)


def is_variable(entry: int) -> int:
    """Whether it makes sense to draw this outcome again by itself, unlike a step of a shuffle."""
    if tag_of(entry) == DRAWN:
        return not entry & IS_PUBLIC and not place_in(entry) & OF_A_PILE
    return tag_of(entry) == FRACTION


def is_pinned(m: Ledger, piece: int) -> int:
    """Whether the witness has seen it since chance last touched it."""
    if m.last_drawn[piece] == NEVER_DRAWN:
        return m.is_known[piece] or m.free_from[piece] > 0
    return m.free_from[piece] > m.last_drawn[piece]


def is_pooled(m: Ledger, one: int, other: int) -> int:
    return m.kind_of[one] == m.kind_of[other] and m.pool[one] == m.pool[other]


def first_drawn(m: Ledger, one: int, other: int) -> int:
    """The earlier of the steps in which chance last touched them."""
    if min(m.last_drawn[one], m.last_drawn[other]) == NEVER_DRAWN:
        return max(max(m.last_drawn[one], m.last_drawn[other]), 0)
    return min(m.last_drawn[one], m.last_drawn[other])


def unnoticed_from(m: Ledger, one: int, other: int) -> int:
    """The step from which swapping them is likeliest to leave the earlier evidence as it is."""
    earliest = max(m.free_from[one], m.free_from[other])
    if m.pool[one] == m.pool[other]:
        return max(first_drawn(m, one, other), earliest)
    return max(last_together(m, one, other, earliest), earliest)


def last_together(m: Ledger, one: int, other: int, earliest: int) -> int:
    """Of two that are in different pools now: the latest step by which both were drawn from one."""
    latest = min(max(m.last_drawn[one], m.last_drawn[other]), m.taped - 1)
    pool_of_one = m.pool[one]
    pool_of_other = m.pool[other]
    for step in range(latest, earliest - 1, -1):
        for at in range(m.tape_at[step + 1] - 1, m.tape_at[step] + STEP_HEAD - 1, -1):
            entry = m.tape[at]
            if (tag_of(entry) == DRAWN or tag_of(entry) == SHUFFLED_LAST) and place_in(entry):
                pool = pool_of(entry, step)
                pool_of_one = pool if entry & SUBJECT_MASK == one else pool_of_one
                pool_of_other = pool if entry & SUBJECT_MASK == other else pool_of_other
                if pool_of_one == pool_of_other:
                    return min(step, pool_of_one >> POOL_BITS) if pool_of_one & OF_A_PILE else step
    return 0


def pool_of(entry: int, step: int) -> int:
    """Each shuffle of a pile is a pool, and so are all the draws from one zone."""
    return place_in(entry) | step << POOL_BITS if place_in(entry) & OF_A_PILE else place_in(entry)
