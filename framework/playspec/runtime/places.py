"""Zones, piles and slots, and who has seen the pieces in them.

A zone is a bit set. One of more than FEW_WORDS is followed by a bit for each word that is not
empty, so that reading it costs what it holds. A pile is its size and then its pieces from the
bottom, with zeros after them; a slot is a pile of one. Each piece knows its place, and place 0 is
nowhere.
"""

from playspec.runtime.bits import count_bits, deposit, lowest_bit, shift_left, shift_right
from playspec.runtime.chance import by_chance
from playspec.runtime.journal import GLIMPSED, HEARD, SHOWN
from playspec.runtime.machine import (
    DRAWING,
    MOVED,
    OF_A_SHUFFLE,
    OF_A_ZONE,
    REVEALED,
    SHUFFLED,
    Machine,
)
from playspec.runtime.sight import remember_references, top_of, viewers_of, watchers_of
from playspec.runtime.signals import tell
from playspec.runtime.tracing import trace, trace_move, trace_piece, trace_shuffle

FULL = -1
FEW_WORDS = 4
ON_SHOW = 1  # among the bits of who has seen a piece: it was revealed since the last question


def place_size(m: Machine, kind: int, place: int) -> int:
    at = m.place_at[place]
    if m.place_capacity[place]:
        return m.small[at]
    size = 0
    for word in range(m.kind_words[kind] if place else 0):
        size += count_bits(m.words[at + word])
    return size


def list_place(m: Machine, kind: int, place: int, out: int) -> int:
    """Copies a place to scratch: a pile from the top, a zone as declared. Gives its size."""
    at = m.place_at[place]
    size = 0
    if m.place_capacity[place]:
        size = m.small[at]
        for index in range(size):
            m.scratch[out + index] = m.small[at + size - index]
    elif place:
        for word in range(m.kind_words[kind]):
            rest = m.words[at + word]
            while rest:
                bit = lowest_bit(rest)
                rest ^= shift_left(1, bit)
                m.scratch[out + size] = m.kind_first[kind] + 64 * word + bit
                size += 1
    return size


def flip(m: Machine, kind: int, piece: int, zone: int) -> None:
    bit = piece - m.kind_first[kind]
    at = m.place_at[zone]
    word = m.words[at + (bit >> 6)] ^ shift_left(1, bit & 63)
    m.words[at + (bit >> 6)] = word
    if m.kind_words[kind] > FEW_WORDS:
        at += m.kind_words[kind] + (bit >> 12)
        others = m.words[at] & ~shift_left(1, bit >> 6 & 63)
        m.words[at] = others | shift_left(word != 0, bit >> 6 & 63)


def take_out(m: Machine, kind: int, piece: int, place: int) -> None:
    if m.place_capacity[place]:
        at = m.place_at[place]
        index = at + m.small[at]
        above = 0
        while above != piece:
            here = m.small[index]
            m.small[index] = above
            above = here
            index -= 1
        m.small[at] -= 1
    elif place:
        flip(m, kind, piece, place)


def put_in(m: Machine, kind: int, piece: int, place: int, to_back: int) -> None:
    m.small[m.kind_where[kind] + piece] = place
    if m.place_capacity[place]:
        at = m.place_at[place]
        index = at + m.small[at] + 1
        m.small[at] += 1
        while to_back and index > at + 1:
            m.small[index] = m.small[index - 1]
            index -= 1
        m.small[index] = piece
    elif place:
        flip(m, kind, piece, place)


def transfer(m: Machine, kind: int, piece: int, place: int, to_back: int, is_blind: int) -> int:
    """Moves a piece, and gives the place that it left, or FULL. A blind piece was drawn unseen."""
    source = m.small[m.kind_where[kind] + piece]
    capacity = m.place_capacity[place]
    if capacity and source != place and m.small[m.place_at[place]] == capacity:
        return FULL
    if source != place or capacity:
        take_out(m, kind, piece, source)
        put_in(m, kind, piece, place, to_back)
        if m.kind_secret[kind]:
            follow(m, kind, piece, source, place, is_blind)
            trace_move(m, kind, piece, source, place, is_blind)
        tell(m, MOVED, kind, piece, source, place)
    return source


def follow(m: Machine, kind: int, piece: int, source: int, place: int, is_blind: int) -> None:
    """Updates who knows a piece that has just moved, and who still knows the zone it left."""
    watchers = watchers_of(m, piece, place)
    seen = m.small[m.kind_seen[kind] + piece]
    if seen & ON_SHOW and not is_blind:
        watchers = m.everyone
    if m.place_capacity[source]:
        show_top(m, kind, source)
    elif source:
        outside = m.everyone & ~viewers_of(m, source)
        forget_one_copy(m, kind, piece, source, outside & watchers & ~seen)
        if outside & ~watchers and place_size(m, kind, source):
            forget_zone(m, kind, source, outside & ~watchers)
            seen &= ~outside
        if is_blind and not outside:
            remember_references(m, kind)
            seen = 0
    m.small[m.kind_seen[kind] + piece] = seen | watchers


def show_top(m: Machine, kind: int, pile: int) -> None:
    if m.place_top_viewers[pile] and top_of(m, pile):
        m.small[m.kind_seen[kind] + top_of(m, pile)] |= m.place_top_viewers[pile]


def forget_one_copy(m: Machine, kind: int, piece: int, zone: int, players: int) -> None:
    """These players cannot tell `piece` from a copy that they know in the zone."""
    copies = m.copies[m.kind_base[kind] + piece]
    if copies > 1 and players and zone:
        remember_references(m, kind)
        first = m.first_copy[m.kind_base[kind] + piece] - m.kind_first[kind]
        for word in range(first >> 6, (first + copies + 63) >> 6):
            rest = m.words[m.place_at[zone] + word] & shift_left(-1, max(first - 64 * word, 0))
            while rest and 64 * word + lowest_bit(rest) < first + copies:
                copy = m.kind_first[kind] + 64 * word + lowest_bit(rest)
                rest ^= shift_left(1, lowest_bit(rest))
                knowing = m.small[m.kind_seen[kind] + copy] & players if copy != piece else 0
                m.small[m.kind_seen[kind] + copy] ^= knowing
                players ^= knowing


def forget_zone(m: Machine, kind: int, zone: int, players: int) -> None:
    remember_references(m, kind)
    for word in range(m.kind_words[kind]):
        rest = m.words[m.place_at[zone] + word]
        while rest:
            bit = lowest_bit(rest)
            rest ^= shift_left(1, bit)
            piece = m.kind_first[kind] + 64 * word + bit
            m.small[m.kind_seen[kind] + piece] &= ~(players | ON_SHOW)


def reveal(m: Machine, kind: int, piece: int) -> None:
    if m.kind_secret[kind]:
        place = m.small[m.kind_where[kind] + piece]
        if not m.place_capacity[place]:
            unaware = m.everyone & ~m.small[m.kind_seen[kind] + piece]
            forget_one_copy(m, kind, piece, place, unaware)
        m.small[m.kind_seen[kind] + piece] = m.everyone
    trace_piece(m, SHOWN, kind, piece, m.everyone)
    tell(m, REVEALED, kind, piece, 0, 0)


def reveal_all(m: Machine, kind: int, at: int, length: int) -> None:
    """Shown together, so that each copy counts as a different one."""
    for index in range(length):
        reveal(m, kind, m.scratch[at + index])
    for index in range(length if m.kind_secret[kind] else 0):
        m.small[m.kind_seen[kind] + m.scratch[at + index]] = m.everyone | ON_SHOW
        m.is_showing = 1


def reveal_to(m: Machine, kind: int, at: int, length: int, players: int) -> None:
    """As `reveal_all`, to a mask of players. The pieces are not left on show."""
    for index in range(length if players else 0):
        piece = m.scratch[at + index]
        if m.kind_secret[kind]:
            place = m.small[m.kind_where[kind] + piece]
            if not m.place_capacity[place]:
                unaware = players & ~m.small[m.kind_seen[kind] + piece]
                forget_one_copy(m, kind, piece, place, unaware)
        trace_piece(m, SHOWN, kind, piece, players)
        if m.traced:  # noqa: SIM102 - alone, so that other builds drop it unread
            if players >> m.witness & 1:  # they are told whose it is
                trace(m, HEARD, m.place_owner[m.small[m.kind_where[kind] + piece]])
        tell(m, REVEALED, kind, piece, players, 0)
    for index in range(length if m.kind_secret[kind] else 0):
        m.small[m.kind_seen[kind] + m.scratch[at + index]] |= players


def let_see(m: Machine, kind: int, place: int, players: int, free: int) -> None:
    """Sets who sees into a place whose `visible` is an expression."""
    newcomers = players & ~viewers_of(m, place)
    m.small[m.place_viewers_at[place]] = players
    for index in range(list_place(m, kind, place, free) if newcomers else 0):
        m.small[m.kind_seen[kind] + m.scratch[free + index]] |= newcomers
        trace_piece(m, GLIMPSED, kind, m.scratch[free + index], newcomers)


def stop_showing(m: Machine) -> None:
    m.is_showing = 0
    for kind in range(m.kinds):
        for piece in range(m.kind_first[kind], m.kind_end[kind] if m.kind_secret[kind] else 0):
            m.small[m.kind_seen[kind] + piece] &= ~ON_SHOW


def shuffle(m: Machine, kind: int, place: int) -> None:
    """Fisher-Yates from the top. A zone has no order, so it is only forgotten."""
    at = m.place_at[place]
    if m.place_capacity[place]:
        for last in range(m.small[at], 1, -1):
            other = at + 1 + by_chance(m, last, OF_A_SHUFFLE, kind, at + 1)
            piece = m.small[other]
            m.small[other] = m.small[at + last]
            m.small[at + last] = piece
        if m.kind_secret[kind]:
            remember_references(m, kind)
            for index in range(at + 1, at + 1 + m.small[at]):
                m.small[m.kind_seen[kind] + m.small[index]] = viewers_of(m, place)
            show_top(m, kind, place)
    elif place and m.kind_secret[kind]:
        forget_zone(m, kind, place, m.everyone & ~viewers_of(m, place))
    trace_shuffle(m, kind, place)
    tell(m, SHUFFLED, kind, place, 0, 0)


def nth_bit(m: Machine, word: int, rank: int) -> int:
    """The position of the set bit that has `rank` others below it."""
    if m.can_deposit:
        return lowest_bit(deposit(shift_left(1, rank), word))
    position = 0
    for level in range(5, -1, -1):
        width = 1 << level
        lower = count_bits(shift_right(word, position) & ((1 << width) - 1))
        is_above = rank >= lower
        position += width * is_above
        rank -= lower * is_above
    return position


def next_draw(m: Machine, kind: int, place: int) -> int:
    """The top of a pile, a random piece of a zone, or 0."""
    size = place_size(m, kind, place)
    if not size:
        return 0
    if m.place_capacity[place]:
        piece = top_of(m, place)
    else:
        rank = by_chance(m, size, OF_A_ZONE, kind, place)
        at = m.place_at[place]
        while rank >= count_bits(m.words[at]):
            rank -= count_bits(m.words[at])
            at += 1
        piece = m.kind_first[kind] + 64 * (at - m.place_at[place]) + nth_bit(m, m.words[at], rank)
    return tell(m, DRAWING, kind, piece, place, 0) or piece
