"""Compares the pieces that were sighted in a step with those that should have been.

Each shuffle begins a new epoch, and only the first epoch that differs is of use: what comes after
it rests on other outcomes.
"""

from playspec.runtime.bits import shift_right
from playspec.runtime.filtering.digits import list_named
from playspec.runtime.filtering.ledger import (
    EPOCH_SHIFT,
    GRADE_BITS,
    NO_STEP,
    PLAYED_GRADE,
    Ledger,
    frontier,
)
from playspec.runtime.filtering.noticing import as_evidence, is_heard
from playspec.runtime.filtering.survey import holders_of
from playspec.runtime.journal import SUBJECT_MASK
from playspec.runtime.machine import MOST_OPTIONS

EPOCH_GRADE, MOST_EPOCHS, LANE_BITS = 1 << 22, 1000, 5


def find_epoch(m: Ledger, step: int) -> None:
    """Sets `epoch` and `first_sighted`. With no difference, the epoch is past them all."""
    faces = m.faces_at[step]
    count = m.pins_at[step + 1] - faces
    at = 0
    while at < min(count, m.sighted_count) and m.evidence[faces + at] == as_evidence(m, at):
        at += 1
    m.epoch = m.evidence[faces + at] >> EPOCH_SHIFT if at < count else NO_STEP
    m.epoch = min(m.epoch, m.sighted_epoch[at] if at < m.sighted_count else NO_STEP)
    while at and m.sighted_epoch[at - 1] == m.epoch:
        at -= 1
    m.first_sighted = at


def sighted_in_epoch(m: Ledger) -> int:
    end = m.first_sighted
    while end < m.sighted_count and m.sighted_epoch[end] == m.epoch:
        end += 1
    return end - m.first_sighted


def wanted_in_epoch(m: Ledger, step: int) -> int:
    start = m.faces_at[step] + m.first_sighted
    end = start
    while end < m.pins_at[step + 1] and m.evidence[end] >> EPOCH_SHIFT == m.epoch:
        end += 1
    return end - start


def nearness(m: Ledger, step: int) -> int:
    """By the epoch; by its faces, their order and what was heard; and last by the sketch."""
    find_epoch(m, step)
    faces = m.faces_at[step] + m.first_sighted
    wanted = wanted_in_epoch(m, step)
    for index in range(sighted_in_epoch(m)):
        m.is_matched[m.face[m.sighted[m.first_sighted + index]]] = 0
    for index in range(wanted):
        m.is_matched[m.evidence[faces + index] & SUBJECT_MASK] = 0
    for index in range(wanted):
        m.is_matched[m.evidence[faces + index] & SUBJECT_MASK] += 1
    points = 0
    for index in range(sighted_in_epoch(m)):
        face = m.face[m.sighted[m.first_sighted + index]]
        points += 3 * (m.is_matched[face] > 0)
        points += index < wanted and m.evidence[faces + index] & SUBJECT_MASK == face
        m.is_matched[face] -= 1
    points += words_alike(m, step)
    lanes = equal_bytes(m.sketch[0], m.real_sketch_low[step])
    lanes += equal_bytes(m.sketch[1], m.real_sketch_high[step])
    return PLAYED_GRADE + EPOCH_GRADE * min(m.epoch, MOST_EPOCHS) + (points << LANE_BITS) + lanes


def words_alike(m: Ledger, step: int) -> int:
    count = 0
    real = m.words_at[step]
    for at in range(m.journal_length):
        if real < m.faces_at[step] and is_heard(m, m.journal[at]):
            count += m.journal[at] == m.evidence[real]
            real += 1
    return count


def nearness_of_refusal(m: Ledger, step: int) -> int:
    """By the named pieces that the mover lacks; or if none, by how few other moves there are."""
    named = list_named(m, m.action[step], m.missed[step])
    lacking = 0
    for index in range(named):
        held = 0
        face = m.named[index]
        for piece in range(m.first_copy[face], m.first_copy[face] + m.copies[face]):
            held += holders_of(m, piece) >> m.mover[step] & 1
        lacking += held < times_named(m, face, index + 1)
    return PLAYED_GRADE - 1 - (MOST_OPTIONS + lacking if lacking else min(m.count, MOST_OPTIONS))


def times_named(m: Ledger, face: int, among: int) -> int:
    count = 0
    for index in range(among):
        count += m.named[index] == face
    return count


def equal_bytes(one: int, other: int) -> int:
    count = 0
    for byte in range(8):
        count += not shift_right(one ^ other, 8 * byte) & 255
    return count


def note_mismatch(m: Ledger, step: int, was_played: int) -> None:
    """Keeps what `nearness` has just found, for the repairs to go by."""
    m.stuck_digest = m.digest if was_played else 0
    m.stuck_epoch = m.epoch if was_played else 0
    m.stuck_count = sighted_in_epoch(m) if was_played else 0
    m.wanted_count = wanted_in_epoch(m, step) if was_played else 0
    m.wanted_at = m.faces_at[step] + m.first_sighted
    for index in range(m.stuck_count):
        m.stuck_sighted[index] = m.sighted[m.first_sighted + index]
        m.stuck_group[index] = m.sighted_group[m.first_sighted + index]


def wanted_face(m: Ledger, index: int) -> int:
    return m.evidence[m.wanted_at + index] & SUBJECT_MASK


def was_refused(m: Ledger) -> int:
    return m.grade - (frontier(m) << GRADE_BITS) < PLAYED_GRADE
