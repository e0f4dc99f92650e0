"""Writes the journal of what the `witness` notices, so that two histories can be compared.

It must tell apart just what `engine/observing/events.py` does. The `fast` build has none of it.
"""

# ruff: noqa: SIM102 - a test of the build must stand alone to be dropped unread

from playspec.runtime.bits import shift_right
from playspec.runtime.generator import mix
from playspec.runtime.journal import (
    FORGOTTEN,
    GLIMPSED,
    IN_SIGHT,
    IS_NEWS,
    LEFT_SIGHT,
    MADE_BY,
    MOVED_TO,
    NAMED,
    OF_A_PILE,
    SHUFFLED_LAST,
    TO_ZONE,
    WAS_DRAWN,
    entry_of,
    numbered,
)
from playspec.runtime.machine import LONGEST_JOURNAL, Machine
from playspec.runtime.sight import viewers_of, watchers_of

NO_KIND, UNKNOWN = -1, 2**33


def write_entry(m: Machine, entry: int) -> None:
    if m.journal_length < LONGEST_JOURNAL:
        m.journal[m.journal_length] = entry
        m.journal_length += 1


def trace(m: Machine, tag: int, number: int) -> None:
    if m.traced:
        if m.witness:
            write_entry(m, numbered(tag, number))


def trace_decision(m: Machine, player: int, action: int) -> None:
    if m.traced:
        m.chooser = player
        m.chosen = action
        m.chosen_at = m.time + m.paused


def trace_piece(m: Machine, tag: int, kind: int, piece: int, players: int) -> None:
    if m.traced:
        if m.witness and players >> m.witness & 1:
            write_entry(m, entry_of(tag, m.kind_base[kind] + piece, 0, 0))


def trace_move(m: Machine, kind: int, piece: int, source: int, place: int, is_blind: int) -> None:
    if m.traced:
        if m.witness:
            flags = 0
            watchers = watchers_of(m, piece, place)
            audience = watchers & ~viewers_of(m, source)
            if watchers >> m.witness & 1:
                flags = IN_SIGHT | WAS_DRAWN * is_blind | TO_ZONE * (not m.place_capacity[place])
                flags |= IS_NEWS * (audience >> m.witness & 1)
            elif is_blind and viewers_of(m, source) >> m.witness & 1:
                flags = LEFT_SIGHT
            line = mix(place << 32 | audience << 1 | (m.place_owner[source] != 0)) | 1
            write_entry(m, entry_of(MOVED_TO, m.kind_base[kind] + piece, flags, line))


def trace_shuffle(m: Machine, kind: int, place: int) -> None:
    if m.traced:
        if m.witness:
            write_entry(m, numbered(FORGOTTEN, 0))
            at = m.place_at[place]
            size = m.small[at] if m.kind_secret[kind] and m.place_capacity[place] else 0
            if size:
                last = m.kind_base[kind] + m.small[at + 1]
                write_entry(m, entry_of(SHUFFLED_LAST, last, 0, 2 * (at + 1) + OF_A_PILE))
            for index in range(size):
                piece = m.small[at + 1 + index]
                trace_piece(m, GLIMPSED, kind, piece, viewers_of(m, place))


def trace_told_move(m: Machine, mover: int, action: int) -> None:
    m.told_move[mover] = action
    trace(m, MADE_BY, mover)


def trace_argument(m: Machine, kind: int, piece: int, position: int, mover: int) -> None:
    """A piece that the mover named, and whether the witness sees where it lies."""
    if m.witness and piece >= m.kind_first[kind]:
        subject = m.kind_base[kind] + piece
        place = m.small[m.kind_where[kind] + piece]
        if m.small[m.kind_seen[kind] + piece] >> mover & 1:
            write_entry(m, entry_of(NAMED, subject, position, mover))
            if watchers_of(m, piece, place) >> m.witness & 1:
                write_entry(m, entry_of(MOVED_TO, subject, IN_SIGHT, place))


def trace_secret_argument(m: Machine, detail: int, mover: int) -> None:
    if m.witness:
        write_entry(m, entry_of(NAMED, 0, detail, mover))


def hash_value(m: Machine, kind: int, value: int, is_masked: int) -> int:
    """Pieces go by their faces. If `is_masked`, all that the witness does not know are alike."""
    if kind == NO_KIND:
        return value
    is_hidden = is_masked and m.kind_secret[kind] and value >= m.kind_first[kind]
    if is_hidden and not m.small[m.kind_seen[kind] + value] >> m.witness & 1:
        return UNKNOWN
    return m.face[m.kind_base[kind] + value]


def trace_value(m: Machine, tag: int, kind: int, value: int, is_masked: int) -> None:
    trace(m, tag, mix(hash_value(m, kind, value, is_masked) + 1))


def trace_list(
    m: Machine, tag: int, kind: int, at: int, length: int, is_masked: int, is_ordered: int
) -> None:
    """Unknown pieces are only counted, since where they come in the list is not told."""
    unordered = length
    for index in range(length):
        value = hash_value(m, kind, m.scratch[at + index], is_masked)
        if is_ordered and value != UNKNOWN:
            trace(m, tag, mix(value + 1))
        else:
            unordered += shift_right(mix(value + 1), 24)
    trace(m, tag, mix(unordered))
