"""Keeps the order of a zone from telling a secret.

A zone is read in the order declared, so when a known piece comes up says how it ranks among the
unseen ones. Each function takes a scratch list, in which a bare name is passed over.
"""

from playspec.runtime.machine import Machine
from playspec.runtime.places import ON_SHOW, show_top
from playspec.runtime.sight import remember_references, viewers_of, witnesses_of


def note_shown(m: Machine, kind: int, at: int, length: int, out: int) -> None:
    """Lists each piece again if it is on show, and otherwise 0."""
    for index in range(length):
        piece = m.scratch[at + index]
        is_shown = piece >= m.kind_first[kind] and m.small[m.kind_seen[kind] + piece] & ON_SHOW
        m.scratch[out + index] = piece if is_shown else 0


def show_again(m: Machine, kind: int, piece: int) -> None:
    """For a piece that was forgotten only because another of the same move went before it."""
    if piece:
        m.small[m.kind_seen[kind] + piece] = m.everyone | ON_SHOW


def note_witnesses(m: Machine, kind: int, at: int, length: int, out: int) -> None:
    for index in range(length):
        m.scratch[out + index] = witnesses_of(m, kind, m.scratch[at + index])


def remind_witnesses(m: Machine, kind: int, at: int, length: int, noted: int) -> None:
    """When all of a zone has gone to another, whoever knew a piece knows where it is."""
    for index in range(length):
        m.small[m.kind_seen[kind] + m.scratch[at + index]] |= m.scratch[noted + index]


def lose_sight(m: Machine, kind: int, piece: int) -> None:
    """A piece that was drawn unseen is not on show, or its next move would tell which it was."""
    if m.small[m.kind_seen[kind] + piece] & m.everyone != m.everyone:
        m.small[m.kind_seen[kind] + piece] &= ~ON_SHOW


def turn_face_down(m: Machine, kind: int, at: int, length: int) -> None:
    """None of these is on show any longer, unless all of them are."""
    shown = ON_SHOW
    for index in range(length):
        if m.scratch[at + index] >= m.kind_first[kind]:
            shown &= m.small[m.kind_seen[kind] + m.scratch[at + index]]
    for index in range(0 if shown else length):
        if m.scratch[at + index] >= m.kind_first[kind]:
            m.small[m.kind_seen[kind] + m.scratch[at + index]] &= ~ON_SHOW


def hide_ranks(m: Machine, kind: int, at: int, length: int) -> None:
    """For pieces picked by how they rank: none stays on show unless all its zone is."""
    for index in range(length):
        piece = m.scratch[at + index]
        zone = m.small[m.kind_where[kind] + piece] if piece >= m.kind_first[kind] else 0
        if zone and not m.place_capacity[zone] and not is_all_shown(m, kind, zone):
            m.small[m.kind_seen[kind] + piece] &= ~ON_SHOW


def is_all_shown(m: Machine, kind: int, zone: int) -> int:
    shown = ON_SHOW
    for piece in range(m.kind_first[kind], m.kind_end[kind]):
        if m.small[m.kind_where[kind] + piece] == zone:
            shown &= m.small[m.kind_seen[kind] + piece]
    return shown | (viewers_of(m, zone) == m.everyone)


def forget_order(m: Machine, kind: int, at: int, length: int) -> None:
    """Whoever does not know all of these that lie in piles forgets the ones that they did."""
    remember_references(m, kind)
    knowing = m.everyone | ON_SHOW
    for index in range(length):
        if pile_of(m, kind, m.scratch[at + index]):
            knowing &= m.small[m.kind_seen[kind] + m.scratch[at + index]]
    for index in range(length):
        piece = m.scratch[at + index]
        pile = pile_of(m, kind, piece)
        if pile:
            m.small[m.kind_seen[kind] + piece] &= knowing | viewers_of(m, pile)
            show_top(m, kind, pile)


def pile_of(m: Machine, kind: int, piece: int) -> int:
    """0 if it lies in no pile."""
    place = m.small[m.kind_where[kind] + piece] if piece >= m.kind_first[kind] else 0
    return place if m.place_capacity[place] > 1 else 0
