"""Keeps what the witness noticed of the real game. Nothing else of it is kept."""

from playspec.runtime.filtering.digits import without_missed
from playspec.runtime.filtering.ledger import ALL_MISSED, Ledger
from playspec.runtime.filtering.noticing import as_evidence, is_heard, notice
from playspec.runtime.journal import IS_PUBLIC
from playspec.runtime.machine import FAULT


def record_step(m: Ledger) -> int:
    """After a call of the real game."""
    step = m.steps
    m.mover[step] = m.chooser
    m.action_time[step] = m.chosen_at
    m.missed[step] = ALL_MISSED if m.chooser and m.chooser != m.witness else 0
    m.action[step] = m.chosen if m.chooser == m.witness else 0
    m.open_step[m.chooser] = step
    if notice(m) == FAULT:
        return FAULT
    for player in range(1, m.seats + 1):
        if m.made_by >> player & 1 and player != m.witness:
            tell_move(m, player, m.told_move[player])
    m.real_digest[step] = m.digest
    m.real_sketch_low[step] = m.sketch[0]
    m.real_sketch_high[step] = m.sketch[1]
    end = m.pins_at[step]
    for at in range(m.journal_length):
        if m.journal[at] & IS_PUBLIC:
            m.evidence[end] = m.journal[at]
            end += 1
    m.words_at[step] = end
    for at in range(m.journal_length):
        if is_heard(m, m.journal[at]):
            m.evidence[end] = m.journal[at]
            end += 1
    m.faces_at[step] = end
    for index in range(m.sighted_count):
        m.evidence[end + index] = as_evidence(m, index)
    m.pins_at[step + 1] = end + m.sighted_count
    m.steps = step + 1
    m.unverified = min(m.unverified, step)
    m.must_verify = 1
    return 0


def tell_move(m: Ledger, player: int, action: int) -> None:
    """A secret pick is told some steps after it was made."""
    step = m.open_step[player]
    m.missed[step] = m.missed_by[player]
    m.action[step] = without_missed(m, action, m.missed_by[player])
    m.unverified = min(m.unverified, step)
