"""Labels for the options of a move, and the numbering of picks of several.

A label is what an action's number holds in place of a piece, so it says no more than the chooser
knows: a face; a later copy's number, for `name@2`; or past all numbers, for an unseen piece.
"""

from playspec.runtime.chance import bring_forward, by_chance
from playspec.runtime.machine import MOST_OPTIONS, OF_OPTIONS, OF_PIECES, Machine


def label_pieces(
    m: Machine,
    kind: int,
    at: int,
    length: int,
    labels: int,
    chooser: int,
    numbers_alike: int,
    places_unseen: int,
) -> None:
    """Writes a label for each piece of a scratch list. Chooser 0 sees everything.

    `numbers_alike` tells copies apart by number, and `places_unseen` unseen pieces by position.
    """
    base = m.kind_base[kind]
    for index in range(length):
        piece = m.scratch[at + index]
        label = m.face[base + piece]
        if not is_known(m, kind, piece, chooser):
            label = m.kind_end[kind] + (index + 1 if places_unseen else 0)
        elif numbers_alike:
            earlier = 0
            for before in range(index):
                other = m.scratch[at + before]
                earlier += m.face[base + other] == label and is_known(m, kind, other, chooser)
            if earlier and earlier < m.copies[base + piece]:
                label = m.first_copy[base + piece] + earlier
        m.scratch[labels + index] = label


def is_known(m: Machine, kind: int, piece: int, player: int) -> int:
    if not player or not m.kind_secret[kind] or piece < m.kind_first[kind]:
        return 1
    return m.small[m.kind_seen[kind] + piece] >> player & 1


def take_labelled(
    m: Machine, kind: int, at: int, labels: int, length: int, label: int, unseen: int
) -> int:
    """Removes the first option with this label; of unseen pieces in a zone, a random one.

    The labels are sorted, so alike options lie side by side.
    """
    first = 0
    while first < length and m.scratch[labels + first] != label:
        first += 1
    if first == length:
        return 0
    if label == unseen:
        alike = count_labelled(m, labels, length, label)
        bring_forward(m, at + first + by_chance(m, alike, OF_PIECES, kind, at + first), at + first)
    m.scratch[labels + first] = -1
    return m.scratch[at + first]


def count_labelled(m: Machine, labels: int, length: int, label: int) -> int:
    alike = 0
    for index in range(length):
        alike += m.scratch[labels + index] == label
    return alike


def merge_zones(m: Machine, kind: int, at: int, length: int, labels: int) -> None:
    """Gives each unseen piece of a zone the position of the first option there, seen or not."""
    where = m.kind_where[kind]
    for index in range(length):
        if m.scratch[labels + index] > m.kind_end[kind]:
            place = m.small[where + m.scratch[at + index]]
            for before in range(0 if m.place_capacity[place] or not place else index):
                other = m.scratch[at + before]
                if other >= m.kind_first[kind] and m.small[where + other] == place:
                    m.scratch[labels + index] = m.kind_end[kind] + before + 1
                    break


def take_merged(
    m: Machine, kind: int, at: int, labels: int, length: int, label: int, unseen: int
) -> int:
    """As `take_labelled`, where labels past `unseen` are positions that several may share."""
    is_drawn = label > unseen and count_labelled(m, labels, length, label) > 1
    return take_labelled(m, kind, at, labels, length, label, label if is_drawn else unseen)


def draw_unseen(m: Machine, ways: int) -> int:
    """Which of the legal ways to make a blind pick is taken."""
    return by_chance(m, ways, OF_OPTIONS, 0, 0)


def is_right(m: Machine, action: int, start: int, end: int) -> int:
    """Whether the action is in this stretch of the right moves."""
    index = min(end, MOST_OPTIONS)
    while index > start and m.right[index - 1] != action:
        index -= 1
    return index > start


def is_wrong(m: Machine, action: int, start: int, end: int) -> int:
    """Whether the action is in this stretch of the mistakes."""
    index = min(end, MOST_OPTIONS)
    while index > start and m.wrong[index - 1] != action:
        index -= 1
    return index > start


def next_prefix(m: Machine, labels: int, length: int, chosen: int, size: int) -> int:
    """Steps `size` rising indexes to their next distinct labels, leaving room for one more."""
    for position in range(size - 1, -1, -1):
        index = m.scratch[chosen + position]
        label = m.scratch[labels + index]
        last = length - 1 - size + position
        while index <= last and m.scratch[labels + index] == label:
            index += 1
        if index <= last:
            for later in range(position, size):
                m.scratch[chosen + later] = index + later - position
            return 1
    return 0


def unrank(m: Machine, rank: int, size: int, table: int, radix: int, out: int) -> None:
    """The rising labels of a pick. Row i of `ranks` is what each label adds in position i."""
    label = radix - 1
    for position in range(size, 0, -1):
        while m.ranks[table + position * radix + label] > rank:
            label -= 1
        rank -= m.ranks[table + position * radix + label]
        m.scratch[out + position - 1] = label
