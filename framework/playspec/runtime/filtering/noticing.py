"""Sums up what the witness noticed in a step: the events of its journal, and the view after it.

The `digest` is equal just if all of that is. The `sketch` has a byte for each of a few lanes, so
that a repair can tell whether it is getting nearer.
"""

from playspec.runtime.bits import shift_left, wrapping_add
from playspec.runtime.filtering.ledger import EPOCH_SHIFT, LANES, Ledger
from playspec.runtime.generator import mix
from playspec.runtime.journal import (
    FORGOTTEN,
    GLIMPSED,
    HEARD,
    IN_SIGHT,
    IS_NEWS,
    LEFT_SIGHT,
    LOGGED,
    MADE_BY,
    MOVED_TO,
    NAMED,
    NUMBER_MASK,
    SHOWN,
    SUBJECT_MASK,
    TO_ZONE,
    WAS_DRAWN,
    WHOLE_ARGUMENT,
    detail_of,
    place_in,
    tag_of,
)
from playspec.runtime.machine import FAULT, LIST

CONCEALED = 2**34
OF_EVENTS, OF_MOVES, OF_THE_HEADER = 1 << 60, 2 << 60, 3 << 60  # to keep keys apart


def notice(m: Ledger) -> int:
    """Gives FAULT or 0."""
    for lane in range(LANES):
        m.lane[lane] = 0
    m.sighted_count = 0
    m.epoch = 0
    notice_events(m)
    notice_gaps(m)
    notice_places(m)
    notice_fields(m)
    status = notice_header(m)
    m.digest = 0
    m.sketch[0] = 0
    m.sketch[1] = 0
    for lane in range(LANES):
        m.digest = wrapping_add(m.digest, m.lane[lane])
        m.sketch[lane >> 3] |= shift_left(m.lane[lane] & 255, 8 * (lane & 7))
    return status


def note(m: Ledger, lane: int, key: int, value: int) -> None:
    lane &= LANES - 1
    m.lane[lane] = wrapping_add(m.lane[lane], mix(mix(key) ^ value))


def is_sighting(entry: int) -> int:
    """Whether the witness saw which piece it is, and may not have known."""
    if tag_of(entry) == MOVED_TO:
        return detail_of(entry) & (IS_NEWS | WAS_DRAWN)
    return tag_of(entry) == SHOWN or tag_of(entry) == GLIMPSED


def is_heard(m: Ledger, entry: int) -> int:
    return tag_of(entry) == HEARD or (tag_of(entry) == LOGGED and not m.ignores_logs)


def add_sighting(m: Ledger, piece: int, group: int) -> None:
    """Those from `group` on came in no order, and so are kept by their faces."""
    at = m.sighted_count
    if at < 2 * m.subjects:
        m.sighted_count += 1
        m.sighted_epoch[at] = m.epoch
        m.sighted_group[at] = group
        while at > group and m.face[m.sighted[at - 1]] > m.face[piece]:
            m.sighted[at] = m.sighted[at - 1]
            at -= 1
        m.sighted[at] = piece


def notice_events(m: Ledger) -> None:
    m.made_by = 0
    line = 0
    zone = 0  # that the latest pieces came to, from alike places
    group = 0
    for at in range(m.journal_length):
        entry = m.journal[at]
        tag = tag_of(entry)
        if is_sighting(entry):
            into = place_in(entry) if tag == MOVED_TO and detail_of(entry) & TO_ZONE else 0
            is_told = tag == SHOWN or (tag == MOVED_TO and detail_of(entry) & IS_NEWS)
            if not into or into != zone:
                group = m.sighted_count
                line += is_told != 0
            zone = into
            add_sighting(m, entry & SUBJECT_MASK, group)
            if is_told:
                note(m, line, OF_EVENTS + line, m.face[entry & SUBJECT_MASK])
        elif is_heard(m, entry):
            line += 1
            zone = 0
            note(m, line, OF_EVENTS + line, entry)
        elif tag == MADE_BY:
            m.made_by |= 1 << (entry & NUMBER_MASK)
            m.missed_by[entry & NUMBER_MASK] = 0
        elif tag == NAMED:
            notice_argument(m, at)
        elif tag == FORGOTTEN:
            m.met_shuffle = 1
            m.epoch += 1
            group = m.sighted_count


def notice_argument(m: Ledger, at: int) -> None:
    """A piece is named to those who see where it lies, or the first place that it goes to."""
    entry = m.journal[at]
    mover = place_in(entry)
    position = detail_of(entry) & ~WHOLE_ARGUMENT
    if mover != m.witness:
        is_known = not detail_of(entry) & WHOLE_ARGUMENT and comes_into_sight(m, at)
        m.missed_by[mover] |= shift_left(not is_known, position)
        face = m.face[entry & SUBJECT_MASK] if is_known else 0
        note(m, 0, OF_MOVES + (mover << 16) + position, face)


def comes_into_sight(m: Ledger, named_at: int) -> int:
    piece = m.journal[named_at] & SUBJECT_MASK
    for at in range(named_at + 1, m.journal_length):
        entry = m.journal[at]
        if tag_of(entry) == FORGOTTEN:
            return 0
        if tag_of(entry) == SHOWN and entry & SUBJECT_MASK == piece:
            return 1
        if tag_of(entry) == MOVED_TO and entry & SUBJECT_MASK == piece:
            return detail_of(entry) & IN_SIGHT
    return 0


def notice_gaps(m: Ledger) -> None:
    """The view says which pieces were drawn out of sight, though not which of them went where."""
    group = m.sighted_count
    for at in range(m.journal_length):
        entry = m.journal[at]
        if tag_of(entry) == MOVED_TO and detail_of(entry) & LEFT_SIGHT:
            piece = entry & SUBJECT_MASK
            if not viewers_at(m, m.small[m.where_at[piece]]) >> m.witness & 1:
                add_sighting(m, piece, group)


def viewers_at(m: Ledger, place: int) -> int:
    at = m.place_viewers_at[place]
    return m.small[at] if at else m.place_viewers[place]


def look_at(m: Ledger, subject: int) -> int:
    """Its face, or 0 if the witness does not know it."""
    if m.seen_at[subject]:
        return m.face[subject] * (m.small[m.seen_at[subject]] >> m.witness & 1)
    return m.face[subject]


def notice_places(m: Ledger) -> None:
    for kind in range(m.kinds):
        total = 0
        if m.kind_places[kind] < m.kind_places[kind + 1]:
            for piece in range(m.kind_first[kind], m.kind_end[kind]):
                place = m.small[m.where_at[piece]]
                look = look_at(m, piece)
                is_in_zone = (place != 0) & (m.place_capacity[place] == 0)
                total = wrapping_add(total, mix(place << 40 | look) & -is_in_zone)
        for place in range(m.kind_places[kind], m.kind_places[kind + 1]):
            at = m.place_at[place]
            size = m.small[at] if m.place_capacity[place] else 0
            for index in range(1, size + 1):
                look = look_at(m, m.kind_base[kind] + m.small[at + index])
                total = wrapping_add(total, mix(place << 40 | index << 24 | look) if look else 0)
            total = wrapping_add(total, mix(place << 40 | size << 24) if size else 0)
            if size and m.place_has_top[place]:
                add_sighting(m, m.kind_base[kind] + m.small[at + size], m.sighted_count)
        m.lane[0] = wrapping_add(m.lane[0], total)


def notice_fields(m: Ledger) -> None:
    for field in range(m.fields):
        first = m.kind_first[m.field_holders[field]]
        for entry in range(m.kind_end[m.field_holders[field]] - first):
            holder = look_at(m, first + entry)
            key = field << 40 | holder << 16
            viewers = m.small[m.field_viewers[field] + entry] if m.field_viewers[field] else -1
            at = m.field_at[field] + entry * m.field_stride[field]
            if holder and not viewers >> m.witness & 1:
                note(m, 0, key, CONCEALED)
            elif holder and m.field_stride[field] == 1:
                note(m, field + holder, key, value_at(m, field, at))
            elif holder:
                length = cell_at(m, field, at)
                note(m, 0, key, length)
                for index in range(1, length + 1):
                    note(m, 5 * holder + index, key | index, value_at(m, field, at + index))


def cell_at(m: Ledger, field: int, at: int) -> int:
    return m.small[at] if m.field_is_small[field] else m.numbers[at]


def value_at(m: Ledger, field: int, at: int) -> int:
    if m.field_values[field] < 0:
        return cell_at(m, field, at)
    subject = m.field_values[field] + cell_at(m, field, at)
    if m.field_memory[field] and cell_at(m, field, at + m.field_memory[field]) >> m.witness & 1:
        return m.face[subject]
    return look_at(m, subject)


def notice_header(m: Ledger) -> int:
    asking = m.title[m.question] if m.actors else 0
    note(m, 1, OF_THE_HEADER + (m.actors << 16) + m.lost, asking)
    note(m, 1, OF_THE_HEADER + m.time + m.paused, m.deadline)
    for player in range(1, 1 if m.player else m.seats + 1):
        note(m, player, OF_THE_HEADER + (m.winners << 16) + player, m.score[player])
    if m.actors >> m.witness & 1 and not m.ignores_logs:
        if m.player != m.witness and m.host(LIST, m.witness, 0, 0) == FAULT:
            return FAULT
        total = 0
        for index in range(m.count):
            total = wrapping_add(total, mix(m.right[index] + 1))
        for index in range(m.wrong_count):
            total = wrapping_add(total, mix(m.wrong[index] + 1))
        note(m, 2, OF_MOVES, total)
    return 0


def as_evidence(m: Ledger, index: int) -> int:
    return m.sighted_epoch[index] << EPOCH_SHIFT | m.face[m.sighted[index]]
