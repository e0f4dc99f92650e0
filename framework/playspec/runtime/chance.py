"""All the rules' chance. It comes from the game's own dice, unless its outcomes are given."""

from playspec.runtime.bits import count_bits, lowest_bit, shift_left
from playspec.runtime.generator import LOW_HALF, below, mix
from playspec.runtime.journal import (
    DRAWN,
    FRACTION,
    HEARD,
    INDEX,
    IS_PUBLIC,
    NUMBER_MASK,
    OF_A_PILE,
    SUBJECT_MASK,
    detail_of,
    entry_of,
    numbered,
    tag_of,
)
from playspec.runtime.machine import (
    GAME_STREAM,
    OF_A_DIE,
    OF_A_SHUFFLE,
    OF_A_ZONE,
    OF_OPTIONS,
    OF_PIECES,
    ROLLED,
    UNDECIDED_CHANCE,
    Machine,
)
from playspec.runtime.signals import tell
from playspec.runtime.tracing import trace, write_entry

NONE_FITS = -1


def by_chance(m: Machine, bound: int, about: int, kind: int, at: int) -> int:
    """A number below `bound`. `kind` and `at` locate the pieces that it chooses among.

    For a die or options, `kind` says instead whether everyone sees the outcome.
    """
    if m.traced:  # noqa: SIM102 - alone, the test is dropped from the fast build unread
        if m.chance_is_explicit and bound > 1:
            return as_given(m, bound, about, kind, at)
    return below(m, GAME_STREAM, bound)


def as_given(m: Machine, bound: int, about: int, kind: int, at: int) -> int:
    """Takes the next of `outcomes`, or of `pins` for what is public, if it fits.

    With no witness, the host hears of the first that is lacking, and throws away what follows.
    """
    is_public = kind if about <= OF_OPTIONS else m.kind_is_open[kind]
    wish = NONE_FITS
    if is_public and m.has_pins:
        wish = m.pins[m.pins_used] if m.pins_used < m.pins_given else NONE_FITS
        m.pins_used += 1
    else:
        wish = m.outcomes[m.outcomes_used] if m.outcomes_used < m.outcomes_given else NONE_FITS
        if m.outcomes_used == m.outcomes_given and not m.witness:
            m.host(UNDECIDED_CHANCE, about, bound, kind, at)
        m.outcomes_used += 1
    index = index_of(m, wish, bound, about, kind, at)
    if index == NONE_FITS:
        wish = NONE_FITS
        index = below(m, GAME_STREAM, bound)
    if m.witness:
        if about > OF_OPTIONS:
            piece = m.kind_base[kind] + piece_at(m, index, about, kind, at)
            pool = 0 if about == OF_PIECES else 2 * at + OF_A_PILE * (about == OF_A_SHUFFLE)
            wish = entry_of(DRAWN, piece, index, pool)
        elif is_public:
            wish = numbered(INDEX, index)
        elif tag_of(wish) != FRACTION:
            within = max(mix(m.game_stream) & LOW_HALF, bound)
            wish = numbered(FRACTION, ((index << 32) + within) // bound)
        write_entry(m, wish | IS_PUBLIC * is_public)
    return index


def index_of(m: Machine, wish: int, bound: int, about: int, kind: int, at: int) -> int:
    if tag_of(wish) == INDEX and wish & NUMBER_MASK < bound:
        return wish & NUMBER_MASK
    if tag_of(wish) == FRACTION:
        return (wish & LOW_HALF) * bound >> 32
    piece = (wish & SUBJECT_MASK) - m.kind_base[kind]
    if tag_of(wish) != DRAWN or about <= OF_OPTIONS or piece < 0 or piece >= m.kind_end[kind]:
        return NONE_FITS
    if about == OF_A_ZONE:
        return rank_in_zone(m, kind, piece, at)
    if detail_of(wish) < bound and piece_at(m, detail_of(wish), about, kind, at) == piece:
        return detail_of(wish)
    for index in range(bound):
        if piece_at(m, index, about, kind, at) == piece:
            return index
    return NONE_FITS


def piece_at(m: Machine, index: int, about: int, kind: int, at: int) -> int:
    if about != OF_A_ZONE:
        return m.small[at + index] if about == OF_A_SHUFFLE else m.scratch[at + index]
    word = m.place_at[at]
    while index >= count_bits(m.words[word]):
        index -= count_bits(m.words[word])
        word += 1
    rest = m.words[word]
    for _ in range(index):
        rest ^= shift_left(1, lowest_bit(rest))
    return m.kind_first[kind] + 64 * (word - m.place_at[at]) + lowest_bit(rest)


def rank_in_zone(m: Machine, kind: int, piece: int, zone: int) -> int:
    if piece < m.kind_first[kind] or m.small[m.kind_where[kind] + piece] != zone:
        return NONE_FITS
    bit = piece - m.kind_first[kind]
    rank = count_bits(m.words[m.place_at[zone] + (bit >> 6)] & ~shift_left(-1, bit & 63))
    for word in range(bit >> 6):
        rank += count_bits(m.words[m.place_at[zone] + word])
    return rank


def roll(m: Machine, sides: int, is_public: int, purpose: int) -> int:
    """`purpose` is one more than the number of a note, or 0."""
    value = by_chance(m, sides, OF_A_DIE, is_public, 0) + 1
    if is_public:
        trace(m, HEARD, mix(sides << 32 | value))
    return tell(m, ROLLED, sides, value, is_public, purpose) or value


def pick_some(m: Machine, kind: int, at: int, length: int, wanted: int) -> None:
    """Brings `wanted` random entries of a scratch list to its front, keeping the rest in order."""
    for done in range(wanted):
        chosen = at + done + by_chance(m, length - done, OF_PIECES, kind, at + done)
        bring_forward(m, chosen, at + done)


def bring_forward(m: Machine, source: int, to: int) -> None:
    value = m.scratch[source]
    for index in range(source, to, -1):
        m.scratch[index] = m.scratch[index - 1]
    m.scratch[to] = value
