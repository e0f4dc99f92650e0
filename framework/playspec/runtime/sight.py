"""Who can see into a place, and who remembers what a field names."""

from playspec.runtime.bits import lowest_bit, shift_left
from playspec.runtime.machine import Machine


def viewers_of(m: Machine, place: int) -> int:
    """A mask of players. Where an expression gives them, the state has its latest value."""
    if m.has_audiences:  # noqa: SIM102 - alone, the test is dropped from other games unread
        if m.place_viewers_at[place]:
            return m.small[m.place_viewers_at[place]]
    return m.place_viewers[place]


def top_of(m: Machine, pile: int) -> int:
    at = m.place_at[pile]
    return m.small[at + m.small[at]]


def watchers_of(m: Machine, piece: int, place: int) -> int:
    """Who can see the piece where it lies. Having seen it earlier does not count."""
    if m.place_top_viewers[place] and top_of(m, place) == piece:
        return m.place_top_viewers[place]
    return viewers_of(m, place)


def note_look(m: Machine, kind: int, place: int) -> None:
    """What comes of the rules' reading it may be news to whoever does not know its pieces."""
    at = m.place_at[place]
    if m.place_capacity[place]:
        for index in range(m.small[at]):
            note_look_at(m, kind, m.small[at + 1 + index])
    else:
        for word in range(m.kind_words[kind]):
            rest = m.words[at + word]
            while rest:
                bit = lowest_bit(rest)
                rest ^= shift_left(1, bit)
                note_look_at(m, kind, m.kind_first[kind] + 64 * word + bit)


def note_look_at(m: Machine, kind: int, piece: int) -> None:
    m.unseen_by |= ~m.small[m.kind_seen[kind] + piece]
    note_use_of(m, kind, piece)


def note_use_of(m: Machine, kind: int, piece: int) -> None:
    """The rules go by what this piece is, wherever they got it from."""
    if piece >= m.kind_first[kind]:
        if m.kind_base[kind] + piece == m.excused:
            m.has_used_excused = 1
        else:
            m.unknown_to |= ~m.small[m.kind_seen[kind] + piece]


def remember_references(m: Machine, kind: int) -> None:
    """Before pieces are lost track of: who knows what a field names goes on knowing that."""
    for reference in range(m.kind_references[kind], m.kind_references[kind + 1]):
        at = m.reference_at[reference]
        memory = m.reference_memory[reference]
        if m.reference_is_list[reference]:
            for cell in range(at + 1, at + 1 + m.numbers[at]):
                m.numbers[cell + memory] |= witnesses_of(m, kind, m.numbers[cell])
        else:
            m.small[at + memory] |= witnesses_of(m, kind, m.small[at])


def witnesses_of(m: Machine, kind: int, piece: int) -> int:
    """Nobody, for a bare name or none."""
    return m.small[m.kind_seen[kind] + piece] & m.everyone if piece >= m.kind_first[kind] else 0
