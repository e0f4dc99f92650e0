"""The swaps that the evidence points to, where a step showed or named other pieces."""

from playspec.runtime.filtering.changes import (
    NO_PIECE,
    can_swap,
    swap_twins,
)
from playspec.runtime.filtering.digits import list_named
from playspec.runtime.filtering.ledger import (
    ALL_MISSED,
    BLOCKERS,
    NO_CHOICE,
    Ledger,
    draw_below,
    frontier,
)
from playspec.runtime.filtering.mismatches import times_named, wanted_face, was_refused
from playspec.runtime.filtering.partners import ANYONE, pick_copy, pick_piece, swap_soundly
from playspec.runtime.filtering.survey import (
    is_pooled,
)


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
                put_instead(m, unmatched_copy(m, face, m.label[used]), m.label[used])
            used += 1
    for index in range(0 if extras else min(count, m.stuck_count)):
        put_in_order(m, index, min(count, m.stuck_count))


def put_instead(m: Ledger, wanted: int, piece: int) -> None:
    """If they are in different pools, the wanted one must first enter the other's.

    It can take the place only of a piece that the witness had not seen when it went in.
    """
    if wanted and m.pool[wanted] != m.pool[piece] and m.free_from[piece] and draw_below(m, 8):
        piece = least_seen(m, piece, wanted)
        if m.free_from[piece] and draw_below(m, 2):
            spare_a_copy(m, piece)
    if not m.has_twins:
        swap_soundly(m, piece, wanted)


def least_seen(m: Ledger, piece: int, wanted: int) -> int:
    """One of those in the piece's pool that have gone unseen for longest."""
    count = 0
    for index in range(m.loose_count):
        other = m.loose[index]
        if is_pooled(m, other, piece) and can_swap(m, other, wanted):
            count = 0 if m.free_from[other] < m.free_from[piece] else count
            count += m.free_from[other] <= m.free_from[piece]
            is_taken = m.free_from[other] <= m.free_from[piece] and not draw_below(m, count)
            piece = other if is_taken else piece
    return piece


def spare_a_copy(m: Ledger, piece: int) -> None:
    """Where a new copy turned up, a known one of this pool might have done so in its stead."""
    count = 0
    known = NO_PIECE
    fresh = NO_PIECE
    for index in range(m.loose_count):
        other = m.loose[index]
        first = m.first_copy[other]
        for twin in range(first, first + m.copies[other] * is_pooled(m, other, piece)):
            if twin != other and m.debut[twin] >= max(m.free_from[other], 1):
                count += 1
                if not draw_below(m, count):
                    known = other
                    fresh = twin
    if count:
        swap_twins(m, known, fresh, m.debut[fresh])


def unmatched_copy(m: Ledger, face: int, partner: int) -> int:
    piece = NO_PIECE
    for _ in range(8):
        piece = pick_copy(m, face, partner, ANYONE)
        if not m.is_matched[piece]:
            break
    return piece


def put_in_order(m: Ledger, index: int, count: int) -> None:
    """Swaps a piece that its group has too many of for one that its group lacks."""
    here = m.stuck_sighted[index]
    if m.face[here] != wanted_face(m, index) and surplus(m, index, m.face[here], count) > 0:
        for other in range(count):
            face = m.face[m.stuck_sighted[other]]
            is_astray = face != wanted_face(m, other) and surplus(m, index, face, count) < 0
            if is_astray and surplus(m, other, face, count) > 0:
                swap_soundly(m, here, m.stuck_sighted[other])


def surplus(m: Ledger, index: int, face: int, count: int) -> int:
    """How many more of this face there are than there should be, in that sighting's group."""
    at = index
    while at and m.stuck_group[at - 1] == m.stuck_group[index]:
        at -= 1
    total = 0
    while at < count and m.stuck_group[at] == m.stuck_group[index]:
        total += (m.face[m.stuck_sighted[at]] == face) - (wanted_face(m, at) == face)
        at += 1
    return total


def hand_over_named(m: Ledger, step: int) -> None:
    """Gives the mover the pieces that the real move named."""
    named = list_named(m, m.action[step], m.missed[step])
    for index in range(named):
        face = m.named[index]
        if held_copies(m, face, m.mover[step]) < times_named(m, face, index + 1):
            hand_over(m, face, m.mover[step], named)


def held_copies(m: Ledger, face: int, holder: int) -> int:
    count = 0
    for piece in range(m.first_copy[face], m.first_copy[face] + m.copies[face]):
        count += m.holders[piece] >> holder & 1
    return count


def hand_over(m: Ledger, face: int, holder: int, named: int) -> None:
    """The piece is chosen twice, so that both of the swap are from one pool."""
    first = m.kind_first[m.kind_of[face]]
    end = m.kind_end[m.kind_of[face]]
    wanted = pick_copy(m, face, pick_piece(m, first, end, NO_PIECE, holder), ANYONE)
    for _ in range(8 if wanted else 0):
        piece = pick_piece(m, first, end, wanted, holder)
        face = m.face[piece]
        if not piece or held_copies(m, face, holder) > times_named(m, face, named):
            swap_soundly(m, piece, wanted)
            return


def take_away_blockers(m: Ledger, step: int) -> None:
    """A move may be allowed only for want of others, as when one cannot follow suit."""
    for index in range(1 + draw_below(m, BLOCKERS)):
        is_named = m.blocker[index] != NO_CHOICE and list_named(m, m.blocker[index], 0)
        piece = pick_copy(m, m.named[0], NO_PIECE, m.mover[step]) if is_named else NO_PIECE
        if piece:
            kind = m.kind_of[piece]
            swap_soundly(
                m, piece, pick_piece(m, m.kind_first[kind], m.kind_end[kind], piece, ANYONE)
            )
