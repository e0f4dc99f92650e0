"""Moves on from one history that fits to another, each about as often as chance would make it.

That is the Metropolis method: a change is as likely as its reverse, and is kept if it fits.
"""

from playspec.runtime.filtering.changes import begin_change, redraw_some, swap
from playspec.runtime.filtering.ledger import GRADE_BITS, NO_STEP, Ledger, draw_below
from playspec.runtime.filtering.replaying import checkpoint_before, keep_draft, replay
from playspec.runtime.filtering.survey import first_drawn, is_pooled, survey, unnoticed_from


def mix_once(m: Ledger) -> None:
    begin_change(m)
    survey(m)
    m.effort -= 1
    way = draw_below(m, 16)
    if m.variables and (way < 4 or not m.loose_count):
        redraw_some(m)
        try_change(m)
    elif way == 15 and m.loose_count:
        swap_any(m)
        try_change(m)
    elif m.loose_count:
        swap_within_pools(m)
        if m.swap_count and not try_change(m):
            m.boldness -= (m.boldness + 2) >> 2
        elif m.boldness:
            m.boldness = min(m.boldness + (m.boldness + 1 >> 1), 4 * m.loose_count)


def deal_afresh(m: Ledger) -> int:
    """Rejection sampling, which is exact, and seldom succeeds unless the game is small."""
    begin_change(m)
    m.is_afresh = 1
    m.first_changed = 0
    return try_change(m)


def try_change(m: Ledger) -> int:
    if m.first_changed == NO_STEP:
        return 0
    start = checkpoint_before(m, min(m.first_changed, m.steps - 1))
    grade = replay(m, start)
    if grade >> GRADE_BITS != m.steps:
        return 0
    keep_draft(m, start, grade)
    return 1


def swap_within_pools(m: Ledger) -> None:
    """Unseen pieces that were shuffled together, unless they lie in one zone."""
    tries = m.boldness
    if not tries:
        tries = 1
        while tries < 4 * m.loose_count and draw_below(m, 4):
            tries *= 2
    for _ in range(tries):
        one = m.loose[draw_below(m, m.loose_count)]
        other = m.loose[draw_below(m, m.loose_count)]
        is_apart = m.lies_in[one] != m.lies_in[other] or m.place_capacity[m.lies_in[one]]
        is_dealt = max(m.last_drawn[one], m.last_drawn[other]) >= 0
        if is_apart and is_dealt and is_pooled(m, one, other):
            swap(m, one, other, unnoticed_from(m, one, other))


def swap_any(m: Ledger) -> None:
    """Also pieces that were seen later on, or that have since been shuffled apart."""
    kind = m.kind_of[m.loose[draw_below(m, m.loose_count)]]
    size = m.kind_end[kind] - m.kind_first[kind]
    one = m.kind_first[kind] + draw_below(m, size)
    other = m.kind_first[kind] + draw_below(m, size)
    step = first_drawn(m, one, other) if draw_below(m, 2) else draw_below(m, m.steps)
    swap(m, one, other, step if draw_below(m, 4) else 0)
