"""Changes the candidate until it fits all the evidence, by local search.

Where a step shows or names another piece than the real one did, the two are swapped. That is first
only patched into the nearest checkpoint, and a replay verifies the patches later. Where the
evidence gives no such hint, changes are tried at random, and kept unless they fit worse.
"""

from playspec.runtime.bits import lowest_bit
from playspec.runtime.filtering.changes import (
    NO_PIECE,
    backdate,
    begin_change,
    exchange_choices,
    redraw_from,
    redraw_one,
    redraw_some,
)
from playspec.runtime.filtering.hints import follow_hints
from playspec.runtime.filtering.ledger import (
    GRADE_BITS,
    NO_STEP,
    Ledger,
    draw_below,
    frontier,
)
from playspec.runtime.filtering.mismatches import LANE_BITS, was_refused
from playspec.runtime.filtering.partners import ANYONE, pick_piece, swap_soundly
from playspec.runtime.filtering.replaying import NEEDS_ROOM, checkpoint_before, keep_draft, replay
from playspec.runtime.filtering.survey import (
    last_together,
    survey,
)

HINTED_TRIES = 3  # before anything else is tried
# Tries without progress before a change for the worse is kept, and more for each recent variable.
PATIENCE, PER_VARIABLE, RECENT = 16, 6, 20
KICKS_PER_RESTART = 32
LONGEST_DWELL = 32


def fits(m: Ledger) -> int:
    return frontier(m) == m.steps and m.unverified == NO_STEP


def repair(m: Ledger) -> None:
    begin_change(m)
    is_due = m.must_verify or frontier(m) == m.steps or m.failures >= HINTED_TRIES
    if m.unverified != NO_STEP and is_due:
        verify(m)
        return
    survey(m)
    if m.failures < HINTED_TRIES or draw_below(m, 2):
        follow_hints(m)
    can_patch = m.swap_count and not m.has_twins and m.failures < HINTED_TRIES
    can_patch = can_patch and frontier(m) > m.careful_until
    is_kick = m.failures >= patience(m)
    is_sweep = not is_kick and not m.swap_count and m.variables
    is_sweep = is_sweep and draw_below(m, 4) >= (2 if m.loose_count else 1)
    if is_kick:
        kick(m)
    elif is_sweep:
        redraw_one(m, m.variables - 1 - m.swept % m.variables)
    elif not m.swap_count:
        change_at_random(m)
    start = checkpoint_before(m, frontier(m) if can_patch else min(m.first_changed, frontier(m)))
    m.failures += 1
    if m.unverified < start and not can_patch:
        m.must_verify = 1
        return
    grade = replay(m, start)
    if is_sweep:
        sweep_on(m, grade)
    if m.alarm != NEEDS_ROOM and (is_kick or is_worth_keeping(m, grade)):
        if not can_patch:
            m.unverified = NO_STEP
        elif m.first_changed < start:
            m.unverified = min(m.unverified, m.first_changed)
        m.must_verify = m.met_shuffle
        keep_draft(m, start, grade)
        if is_kick or grade > m.best_grade:
            m.best_grade = grade
            m.failures = 0


def sweep_on(m: Ledger, grade: int) -> None:
    """The variables are redrawn in turn. One that changes only what is wrong anyway is dwelt on."""
    is_level = grade >> LANE_BITS == m.grade >> LANE_BITS and grade >= m.grade
    is_suspect = is_level and not was_refused(m) and m.digest != m.stuck_digest
    m.dwelt += 1 if is_suspect else LONGEST_DWELL // 2 if is_level else LONGEST_DWELL
    m.failures -= is_suspect and not m.passes
    if grade >> GRADE_BITS > frontier(m):
        m.swept = 0
        m.passes = 0
        m.dwelt = 0
    elif m.dwelt >= LONGEST_DWELL:
        m.dwelt = 0
        m.swept += 1
        if m.swept >= min(m.variables, 2 * RECENT << lowest_bit(m.passes + 1)):
            m.swept = 0
            m.passes += 1


def verify(m: Ledger) -> None:
    start = checkpoint_before(m, min(m.unverified, frontier(m)))
    before = frontier(m)
    grade = replay(m, start)
    if m.alarm != NEEDS_ROOM:
        keep_draft(m, start, grade)
        m.unverified = NO_STEP
        m.must_verify = 0
        if frontier(m) < before:
            m.setbacks += 1
            m.careful_until = max(m.careful_until, before if m.setbacks > 2 else frontier(m))
        else:
            m.setbacks = 0
            m.careful_until = max(m.careful_until, before if m.failures >= HINTED_TRIES else 0)
        if frontier(m) != before:
            m.best_grade = grade
            m.failures = 0


def is_worth_keeping(m: Ledger, grade: int) -> int:
    """Having fewer other moves is only a weak sign of being nearer to a refused one."""
    if grade >= m.grade:
        return 1
    return grade >> GRADE_BITS == frontier(m) and was_refused(m) and not draw_below(m, 16)


def patience(m: Ledger) -> int:
    """Now and then it is doubled, or doubled again, since the right amount cannot be known."""
    return PATIENCE + max(m.breadth, PER_VARIABLE) * min(m.variables, RECENT) << lowest_bit(
        m.kicks + 1
    )


def kick(m: Ledger) -> None:
    """The hints are followed even where that spoils an earlier step, which is then repaired."""
    begin_change(m)
    m.kicks += 1
    if m.kicks % KICKS_PER_RESTART:
        if draw_below(m, 2):
            follow_hints(m)
        for index in range(m.swap_count):
            one = m.swapped[index]
            m.first_changed = min(m.first_changed, last_together(m, one, m.renamed[one], 0))
        for index in range(m.swap_count):
            backdate(m, m.swapped[index], m.first_changed)
        if not m.swap_count:
            change_at_random(m)
    else:
        m.is_afresh = 1
        m.first_changed = 0
        m.careful_until = 0


def change_at_random(m: Ledger) -> None:
    own = m.variables_before[frontier(m)] if frontier(m) < m.taped else m.variables
    if own < m.variables and not was_refused(m) and draw_below(m, 2):
        redraw_from(m, own)  # these cost least to try
    elif m.variables and (not m.loose_count or not draw_below(m, 4)):
        exchange_choices(m)
        if m.first_changed == NO_STEP or draw_below(m, 2):
            redraw_some(m)
    elif m.loose_count:
        for _ in range(1 + draw_below(m, 2) * draw_below(m, 4)):
            kind = m.kind_of[m.loose[draw_below(m, m.loose_count)]]
            one = pick_piece(m, m.kind_first[kind], m.kind_end[kind], NO_PIECE, ANYONE)
            swap_soundly(m, one, pick_piece(m, m.kind_first[kind], m.kind_end[kind], one, ANYONE))
    if m.first_changed == NO_STEP:  # all that chance touched has been seen: some other history
        m.is_afresh = 1
        m.first_changed = draw_below(m, frontier(m) + 1)
