"""Lists the features of a state as one player sees it. Nothing that is kept from them is read."""

from playspec.runtime.bits import count_bits, lowest_bit, shift_right, wrapping_add, wrapping_mul
from playspec.runtime.generator import GAMMA, mix
from playspec.runtime.learning.workspace import (
    AHEAD,
    ALONE,
    BEHIND,
    BINNED,
    BINNED_ENTRIES,
    BINS,
    FIRST_ENTRIES,
    HOLDING,
    ITEM,
    ITEMS,
    LEVEL,
    NUMBER,
    NUMBERS,
    ONE,
    ORDERED_ENTRIES,
    PAIR,
    RANKS,
    SIZE,
    STANDINGS,
    UNSEEN_VALUE,
    ZONE,
    Workspace,
)
from playspec.runtime.machine import NEVER

EXACT_BINS = 12  # from -1 or less; after those, two for each doubling
LARGEST_SUM, LARGEST_VARIABLE = 2**31, 1000


def emit(m: Workspace, column: int, amount: int) -> None:
    m.column[m.length] = column
    m.amount[m.length] = amount
    m.length += 1


def bin_of(number: int) -> int:
    if number < EXACT_BINS - 1:
        return max(number + 1, 0)
    doublings = 0
    while number >= 16:
        number >>= 1
        doublings += 1
    return min(EXACT_BINS + 2 * doublings + (number >= 12), BINS - 1)


def read_state(m: Workspace, viewer: int) -> None:
    m.length = m.kept
    read_header(m, viewer)
    read_fields(m, viewer)


def read_fields(m: Workspace, viewer: int) -> None:
    for reader in range(m.readers):
        if m.reading[reader] != ITEM or m.small[m.at[reader]]:  # most of a board is empty
            read(m, reader, viewer, ONE)


def read_header(m: Workspace, viewer: int) -> None:
    emit(m, m.seat_column + viewer - 1, ONE)
    for player in range(1, m.seats + 1):
        if m.actors >> player & 1:
            emit(m, m.actors_column + player - 1, ONE)
        if m.lost >> player & 1:
            emit(m, m.lost_column + player - 1, ONE)
    if m.actors:
        is_own = m.actors >> viewer & 1
        emit(m, m.ledger[m.questions + m.question] + is_own * m.own_question, ONE)
    if not m.player:
        emit(m, m.over_column, ONE)
    if m.clock_column and m.deadline != NEVER:
        emit(m, m.clock_column, (m.deadline - m.time) * ONE // 1000)
    if m.variables and m.player:
        read_variables(m)


def read_variables(m: Workspace) -> None:
    """Of the rules that wait. Often only these say how many rounds are left."""
    frame = m.top
    while frame:
        site = m.variables + m.frame_site[frame] - 1
        for at in range(m.ledger[site], m.ledger[site + 1], 2):
            number = max(-1, min(m.words[frame + m.ledger[at]], LARGEST_VARIABLE))
            emit(m, m.ledger[at + 1], number * ONE)
            emit(m, m.ledger[at + 1] + 1 + bin_of(number), ONE)
        frame = m.frame_caller[frame]


def cell_at(m: Workspace, reader: int, index: int) -> int:
    return m.numbers[index] if m.is_wide[reader] else m.small[index]


def read(m: Workspace, reader: int, viewer: int, unit: int) -> None:
    if m.is_guarded[reader] and not is_in_sight(m, reader, viewer, unit):
        return
    reading = m.reading[reader]
    at = m.at[reader]
    column = m.first_column[reader]
    if reading == ZONE:
        read_zone(m, reader, viewer, unit)
    elif reading == SIZE:
        emit(m, column + bin_of(size_of(m, at, m.extent[reader])), unit)
    elif reading == BINNED:
        emit(m, column + bin_of(cell_at(m, reader, at)), unit)
    elif reading == STANDINGS:
        read_standings(m, reader, unit)
    elif cell_at(m, reader, at):
        if reading == ITEM:
            emit(m, column_of(m, reader, m.small[at], at, viewer), unit)
        elif reading == NUMBER:
            emit(m, column, cell_at(m, reader, at) * unit)
        elif reading == PAIR:
            read_pair(m, reader, unit)
        elif reading == HOLDING:
            read_holding(m, reader, unit)
        elif reading == ITEMS:
            read_items(m, reader, viewer, unit)
        elif reading == NUMBERS:
            read_numbers(m, reader, unit)
        elif reading == BINNED_ENTRIES:
            for index in range(at + 1, at + 1 + m.numbers[at]):
                emit(m, column + bin_of(m.numbers[index]), unit)


def size_of(m: Workspace, zone: int, words: int) -> int:
    size = 0
    for word in range(zone, zone + words):
        size += count_bits(m.words[word])
    return size


def is_in_sight(m: Workspace, reader: int, viewer: int, unit: int) -> int:
    """A piece that is unseen or out of play has no fields, but a secret value counts as unseen."""
    if m.holder_seen_at[reader] and not m.small[m.holder_seen_at[reader]] >> viewer & 1:
        return 0
    if m.holder_place_at[reader] and not m.small[m.holder_place_at[reader]]:
        return 0
    if m.viewers_at[reader] and not m.small[m.viewers_at[reader]] >> viewer & 1:
        if m.reading[reader] == UNSEEN_VALUE:
            emit(m, m.first_column[reader], unit)
        return 0
    return 1


def column_of(m: Workspace, reader: int, piece: int, at: int, viewer: int) -> int:
    if m.unseen_column[reader] and piece >= m.first_piece[reader]:
        knowing = m.small[m.seen_at[reader] + piece]
        if m.memory[reader]:
            knowing |= cell_at(m, reader, at + m.memory[reader])
        if not knowing >> viewer & 1:
            return m.unseen_column[reader]
    return m.first_column[reader] + m.ledger[m.faces[reader] + piece] - 1


def read_zone(m: Workspace, reader: int, viewer: int, unit: int) -> None:
    for word in range(m.extent[reader]):
        rest = m.words[m.at[reader] + word]
        while rest:
            piece = m.first_piece[reader] + 64 * word + lowest_bit(rest)
            emit(m, column_of(m, reader, piece, 0, viewer), unit)
            rest &= wrapping_add(rest, -1)


def read_items(m: Workspace, reader: int, viewer: int, unit: int) -> None:
    """A pile is kept with its top last."""
    length = cell_at(m, reader, m.at[reader])
    for place in range(length):
        at = m.at[reader] + (length - place if m.extent[reader] < 0 else place + 1)
        if cell_at(m, reader, at):
            column = column_of(m, reader, cell_at(m, reader, at), at, viewer)
            emit(m, column, unit)
            if m.order_offset[reader] and place < ORDERED_ENTRIES:
                emit(m, column + m.order_offset[reader], (ONE >> place) * (1 if unit > 0 else -1))


def read_numbers(m: Workspace, reader: int, unit: int) -> None:
    at = m.at[reader]
    column = m.first_column[reader]
    total = 0
    for place in range(m.numbers[at]):
        total += m.numbers[at + 1 + place]
        if place < FIRST_ENTRIES:
            emit(m, column + 2 + place, m.numbers[at + 1 + place] * unit)
    emit(m, column, m.numbers[at] * unit)
    emit(m, column + 1, max(-LARGEST_SUM, min(total, LARGEST_SUM)) * unit)


def read_pair(m: Workspace, reader: int, unit: int) -> None:
    """The first cell is not blank. A cell with no faces is a truth, or as the second a number."""
    first = m.ledger[m.faces[reader] + m.small[m.at[reader]]] - 1 if m.faces[reader] else 0
    column = m.first_column[reader] + first * m.extent[reader]
    if m.second_faces[reader]:
        emit(m, column + m.ledger[m.second_faces[reader] + m.small[m.second_at[reader]]], unit)
    elif m.numbers[m.second_at[reader]]:
        emit(m, column, m.numbers[m.second_at[reader]] * unit)


def read_holding(m: Workspace, reader: int, unit: int) -> None:
    """The first cell is not blank. The second is a player's number, or their zone."""
    at = m.second_at[reader]
    if not m.claimant[reader] or m.small[m.at[reader]] == m.claimant[reader]:
        held = size_of(m, at, m.extent[reader]) if m.extent[reader] else m.numbers[at]
        emit(m, m.first_column[reader], held * unit)


def read_standings(m: Workspace, reader: int, unit: int) -> None:
    """Of a number for each player, such as their workers on a space."""
    most = 0
    second = 0
    for player in range(1, m.seats + 1):
        number = cell_at(m, reader, m.at[reader] + player)
        second = max(second, min(number, most))
        most = max(most, number)
    for player in range(1, (m.seats if most else 0) + 1):
        number = cell_at(m, reader, m.at[reader] + player)
        if number > 0:
            top = ALONE if not second else AHEAD if most > second else LEVEL
            rank = top if number == most else BEHIND
            emit(m, m.first_column[reader] + (player - 1) * RANKS + rank, unit)


def digest(m: Workspace, viewer: int, total: int) -> int:
    """Of a number and what the viewer sees; never 0. As a sum, it ignores the entries' order."""
    read_state(m, viewer)
    for entry in range(m.kept, m.length):
        total = wrapping_add(
            total, wrapping_mul(mix(wrapping_add(m.column[entry], GAMMA)), m.amount[entry])
        )
    return shift_right(mix(total), 14) | 1


def count_known(m: Workspace, viewer: int) -> int:
    """A checksum of the pieces that the viewer knows."""
    total = 0
    for pair in range(m.sightings, m.sightings_end, 2):
        for at in range(m.ledger[pair], m.ledger[pair + 1]):
            total += (m.small[at] >> viewer & 1) * at
    return total


def note_what_is_known(m: Workspace, viewer: int) -> None:
    m.stream = m.game_stream ^ m.clock_stream
    m.known = count_known(m, viewer)


def has_had_news(m: Workspace, viewer: int) -> int:
    """Whether dice were rolled, or a piece came into view, since that was last noted."""
    return m.stream != m.game_stream ^ m.clock_stream or m.known != count_known(m, viewer)
