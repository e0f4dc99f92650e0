"""Changes the candidate until it fits all the evidence, by local search.

Where a step shows or names another piece than the real one did, the two are swapped. That is first
only patched into the nearest checkpoint, and a replay verifies the patches later. Where the
evidence gives no such hint, changes are tried at random, and kept unless they fit worse.
"""

from playspec.runtime.bits import lowest_bit
from playspec.runtime.filtering.changes import NO_PIECE, begin_change, can_swap, redraw_some, swap
from playspec.runtime.filtering.digits import digit_of, face_labelled, move_of, read_labels
from playspec.runtime.filtering.ledger import (
    ALL_MISSED,
    BLOCKERS,
    GRADE_BITS,
    NO_CHOICE,
    NO_STEP,
    PLAYED_GRADE,
    Ledger,
    draw_below,
    frontier,
)
from playspec.runtime.filtering.mismatches import wanted_face
from playspec.runtime.filtering.replaying import NEEDS_ROOM, checkpoint_before, keep_draft, replay
from playspec.runtime.filtering.survey import is_pinned, survey, unnoticed_from

HINTED_TRIES = 3  # before anything else is tried
PATIENCE = 100  # tries without progress, before a change for the worse is kept
KICKS_PER_RESTART = 32
ANYONE = -1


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
    can_patch = m.swap_count and m.failures < HINTED_TRIES and frontier(m) > m.careful_until
    if not m.swap_count:
        change_at_random(m)
    is_kick = m.failures >= PATIENCE << lowest_bit(m.kicks + 1)
    if is_kick:
        kick(m)
    start = checkpoint_before(m, frontier(m) if can_patch else min(m.first_changed, frontier(m)))
    m.failures += 1
    if m.unverified < start and not can_patch:
        m.must_verify = 1
        return
    grade = replay(m, start)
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


def was_refused(m: Ledger) -> int:
    return m.grade - (frontier(m) << GRADE_BITS) < PLAYED_GRADE


def kick(m: Ledger) -> None:
    begin_change(m)
    m.kicks += 1
    if m.kicks % KICKS_PER_RESTART:
        change_at_random(m)
    else:
        m.is_afresh = 1
        m.first_changed = 0
        m.careful_until = 0


def change_at_random(m: Ledger) -> None:
    if m.variables and (not m.loose_count or draw_below(m, 2)):
        redraw_some(m)
    elif m.loose_count:
        for _ in range(1 + draw_below(m, 2) * draw_below(m, 4)):
            kind = m.kind_of[m.loose[draw_below(m, m.loose_count)]]
            one = pick_piece(m, m.kind_first[kind], m.kind_end[kind], NO_PIECE, ANYONE)
            swap_soundly(m, one, pick_piece(m, m.kind_first[kind], m.kind_end[kind], one, ANYONE))
    if m.first_changed == NO_STEP:  # all that chance touched has been seen: some other history
        m.is_afresh = 1
        m.first_changed = draw_below(m, frontier(m) + 1)


def swap_soundly(m: Ledger, one: int, other: int) -> None:
    """From the likeliest step, until that has failed."""
    step = unnoticed_from(m, one, other)
    if m.failures and not draw_below(m, 4):
        step = draw_below(m, frontier(m) + 1) if draw_below(m, 2) else 0
    swap(m, one, other, min(step, frontier(m)))


def pick_piece(m: Ledger, first: int, end: int, partner: int, holder: int) -> int:
    """One of a range, likelier the less a swap would disturb. Only one that `holder` holds."""
    total = 0
    picked = NO_PIECE
    for piece in range(first, end):
        is_free = can_swap(m, piece, partner) if partner else m.renamed[piece] == piece
        if is_free and (holder == ANYONE or m.holders[piece] >> holder & 1):
            weight = 1 if is_pinned(m, piece) else 256
            weight *= 1 if m.is_needed_later[piece] else 16
            if partner:
                weight *= 64 if m.pool[piece] == m.pool[partner] else 1
                weight *= 4 if m.lies_in[piece] != m.lies_in[partner] else 1
            else:
                weight *= 4 if m.holders[piece] else 1
            total += weight
            picked = piece if draw_below(m, min(total, 1 << 30)) < weight else picked
    return picked


def pick_copy(m: Ledger, face: int, partner: int, holder: int) -> int:
    return pick_piece(m, m.first_copy[face], m.first_copy[face] + m.copies[face], partner, holder)


def follow_hints(m: Ledger) -> None:
    step = frontier(m)
    if not was_refused(m):
        show_the_same(m)
    elif m.mover[step] and m.missed[step] != ALL_MISSED:
        hand_over_named(m, step)
        if not m.swap_count:
            take_away_blockers(m, step)


def show_the_same(m: Ledger) -> None:
    """Swaps the pieces that should not have been sighted for those that should; or reorders."""
    count = m.wanted_count
    for subject in range(m.subjects):
        m.is_matched[subject] = 0
    for index in range(count):
        m.is_matched[wanted_face(m, index)] += 1
    extras = 0
    for index in range(m.stuck_count):
        piece = m.stuck_sighted[index]
        if m.is_matched[m.face[piece]]:
            m.is_matched[m.face[piece]] -= 1
            m.is_matched[piece] = 1
        else:
            m.label[extras] = piece
            extras += 1
    used = 0
    for index in range(count):
        face = wanted_face(m, index)
        if used < extras and m.is_matched[face] and m.kind_of[face] == m.kind_of[m.label[used]]:
            m.is_matched[face] -= 1
            if not m.failures or not used or draw_below(m, 2):
                swap_soundly(m, m.label[used], unmatched_copy(m, face, m.label[used]))
            used += 1
    for index in range(0 if extras else min(count, m.stuck_count)):
        put_in_order(m, index, min(count, m.stuck_count))


def unmatched_copy(m: Ledger, face: int, partner: int) -> int:
    piece = NO_PIECE
    for _ in range(8):
        piece = pick_copy(m, face, partner, ANYONE)
        if not m.is_matched[piece]:
            break
    return piece


def put_in_order(m: Ledger, index: int, count: int) -> None:
    here = m.stuck_sighted[index]
    for later in range(index + 1, count if m.face[here] != wanted_face(m, index) else 0):
        there = m.stuck_sighted[later]
        if m.face[there] == wanted_face(m, index) and m.face[there] != wanted_face(m, later):
            swap_soundly(m, here, there)


def hand_over_named(m: Ledger, step: int) -> None:
    """Gives the mover the pieces that the real move named."""
    action = m.action[step]
    move = move_of(m, action)
    for argument in range(m.move_arguments[move], m.move_arguments[move + 1]):
        kind = m.argument_kind[argument]
        if kind >= 0 and not m.missed[step] >> argument - m.move_arguments[move] & 1:
            alike = 0
            for index in range(read_labels(m, argument, digit_of(m, action, move, argument))):
                face = face_labelled(m, argument, m.label[index])
                alike = alike + 1 if index and m.label[index] == m.label[index - 1] else 1
                if face and held_copies(m, face, m.mover[step]) < alike:
                    hand_over(m, face, m.mover[step])


def held_copies(m: Ledger, face: int, holder: int) -> int:
    count = 0
    for piece in range(m.first_copy[face], m.first_copy[face] + m.copies[face]):
        count += m.holders[piece] >> holder & 1
    return count


def hand_over(m: Ledger, face: int, holder: int) -> None:
    """The piece is chosen twice, so that both of the swap are from one pool."""
    first = m.kind_first[m.kind_of[face]]
    end = m.kind_end[m.kind_of[face]]
    wanted = pick_copy(m, face, pick_piece(m, first, end, NO_PIECE, holder), ANYONE)
    if wanted:
        swap_soundly(m, pick_piece(m, first, end, wanted, holder), wanted)


def take_away_blockers(m: Ledger, step: int) -> None:
    """A move may be allowed only for want of others, as when one cannot follow suit."""
    for index in range(1 + draw_below(m, BLOCKERS)):
        action = m.blocker[index]
        move = move_of(m, action)
        last = m.move_arguments[move + 1] if action != NO_CHOICE else 0
        for argument in range(m.move_arguments[move], last):
            kind = m.argument_kind[argument]
            if kind >= 0 and read_labels(m, argument, digit_of(m, action, move, argument)):
                face = face_labelled(m, argument, m.label[0])
                piece = pick_copy(m, face, NO_PIECE, m.mover[step]) if face else NO_PIECE
                if piece:
                    other = pick_piece(m, m.kind_first[kind], m.kind_end[kind], piece, ANYONE)
                    swap_soundly(m, piece, other)
