"""Deals a state afresh, as far as one player cannot see the difference: see `filtering` for a
deal that also fits the past.

The unseen pieces are put in an order that depends only on public facts, and then replaced by a
shuffle of their sorted list. So the result does not depend on where they really were.
"""

from playspec.runtime.clock import redraw_wake_times
from playspec.runtime.generator import below, seed_streams
from playspec.runtime.lists import sort_by_keys
from playspec.runtime.machine import GAME_STREAM, NEVER, REDRAW, Machine
from playspec.runtime.options import is_known
from playspec.runtime.places import flip, list_place

# The shapes of the slots that can refer to a piece.
SMALL_SLOT, LIST_SLOT, WORD_SLOT = range(3)
BLANK_SLOT = 3  # a local that rests on a secret; in place of a kind, it has a value to take
# Scratch holds rows as long as the kind. The first, at 0, is a table by piece.
OLD_ROW, KEY_ROW, NEW_ROW, PLACE_ROW, SEEN_ROW, SCRATCH_ROWS = range(1, 7)
SEEN_BITS = 16


def forget_chance(m: Machine, player: int, seed: int) -> None:
    reseed(m, seed)
    for other in range(1, m.seats + 1):
        if not m.picked >> other & 1:
            m.pick[other] = 0
        elif other != player:
            m.pick[other] = REDRAW


def reseed(m: Machine, seed: int) -> None:
    seed_streams(m, seed)
    if m.race and m.race == m.question and m.player:
        redraw_wake_times(m)
    else:
        for other in range(1, m.seats + 1):
            m.wake_tick[other] = 0
        m.deadline = NEVER


def blank_locals(m: Machine) -> None:
    frame = m.top if m.player else 0
    while frame:
        for slot in range(
            m.frame_slots[m.frame_site[frame]], m.frame_slots[m.frame_site[frame] + 1]
        ):
            if m.slot_shape[slot] == BLANK_SLOT:
                m.words[frame + m.slot_at[slot]] = m.slot_kind[slot]
        frame = m.frame_caller[frame]


def redeal(m: Machine, player: int) -> None:
    for kind in range(m.kinds):
        if m.kind_secret[kind]:
            redeal_kind(m, kind, player)


def redeal_kind(m: Machine, kind: int, player: int) -> None:
    size = m.kind_end[kind]
    old = OLD_ROW * size
    keys = KEY_ROW * size
    new = NEW_ROW * size
    for piece in range(size):
        m.scratch[piece] = 0
    visit_references(m, kind, player, 0)
    count = gather_unseen(m, kind, player, old, keys)
    filled = 0
    for piece in range(size):
        m.scratch[piece] = piece
        if not is_known(m, kind, piece, player):
            other = below(m, GAME_STREAM, filled + 1)
            m.scratch[new + filled] = m.scratch[new + other]
            m.scratch[new + other] = piece
            filled += 1
    for index in range(count):
        m.scratch[m.scratch[old + index]] = m.scratch[new + index]
    replace_pieces(m, kind, old, new, count)
    visit_references(m, kind, player, 1)


def exchange(m: Machine, kind: int, one: int, other: int) -> None:
    """Two pieces change places, also in fields and waiting rules, and in who has seen them."""
    size = m.kind_end[kind]
    for piece in range(size):
        m.scratch[piece] = other if piece == one else one if piece == other else piece
    for index in range(2):
        m.scratch[OLD_ROW * size + index] = other if index else one
        m.scratch[NEW_ROW * size + index] = one if index else other
    replace_pieces(m, kind, OLD_ROW * size, NEW_ROW * size, 2)
    visit_references(m, kind, 0, 1)


def gather_unseen(m: Machine, kind: int, player: int, out: int, keys: int) -> int:
    """Place by place, and last those that lie nowhere."""
    count = 0
    end = m.kind_places[kind + 1]
    for place in range(m.kind_places[kind], end + 1):
        start = count
        if place < end:
            length = list_place(m, kind, place, out + start)
        else:
            length = list_unplaced(m, kind, out + start)
        for index in range(start, start + length):
            piece = m.scratch[out + index]
            if not is_known(m, kind, piece, player):
                m.scratch[out + count] = piece
                seen = m.small[m.kind_seen[kind] + piece]
                m.scratch[keys + count] = public_order(m.scratch[piece], seen)
                count += 1
        if place == end or not m.place_capacity[place]:
            sort_by_keys(m, out + start, keys + start, count - start)
    return count


def public_order(reference: int, seen: int) -> int:
    """By the first reference to a piece, then by who has seen it: one key, to sort only once."""
    return reference << SEEN_BITS | seen


def list_unplaced(m: Machine, kind: int, out: int) -> int:
    length = 0
    for piece in range(m.kind_first[kind], m.kind_end[kind]):
        if not m.small[m.kind_where[kind] + piece]:
            m.scratch[out + length] = piece
            length += 1
    return length


def replace_pieces(m: Machine, kind: int, old: int, new: int, count: int) -> None:
    places = PLACE_ROW * m.kind_end[kind]
    seen = SEEN_ROW * m.kind_end[kind]
    for index in range(count):
        m.scratch[places + index] = m.small[m.kind_where[kind] + m.scratch[old + index]]
        if m.kind_secret[kind]:
            m.scratch[seen + index] = m.small[m.kind_seen[kind] + m.scratch[old + index]]
    for index in range(count):
        place = m.scratch[places + index]
        m.small[m.kind_where[kind] + m.scratch[new + index]] = place
        if m.kind_secret[kind]:
            m.small[m.kind_seen[kind] + m.scratch[new + index]] = m.scratch[seen + index]
        if place and not m.place_capacity[place]:
            flip(m, kind, m.scratch[old + index], place)
            flip(m, kind, m.scratch[new + index], place)
    for place in range(m.kind_places[kind], m.kind_places[kind + 1]):
        at = m.place_at[place]
        for index in range(m.small[at] if m.place_capacity[place] else 0):
            m.small[at + 1 + index] = m.scratch[m.small[at + 1 + index]]


def visit_references(m: Machine, kind: int, player: int, is_renaming: int) -> None:
    """Goes through fields and waiting frames: to rank the unseen pieces, or to rename them."""
    m.result = 0
    visit_slots(m, kind, 0, 0, player, is_renaming)
    frame = m.top if m.player else 0
    while frame:
        visit_slots(m, kind, m.frame_site[frame], frame, player, is_renaming)
        frame = m.frame_caller[frame]


def visit_slots(
    m: Machine, kind: int, site: int, frame: int, player: int, is_renaming: int
) -> None:
    for slot in range(m.frame_slots[site], m.frame_slots[site + 1]):
        shape = m.slot_shape[slot]
        at = m.slot_at[slot]
        if m.slot_kind[slot] == kind and shape != BLANK_SLOT:
            if shape == SMALL_SLOT:
                m.small[at] = visit(m, kind, m.small[at], player, is_renaming)
            elif shape == WORD_SLOT:
                m.words[frame + at] = visit(m, kind, m.words[frame + at], player, is_renaming)
            else:
                at += 2 * frame
                for index in range(at + 1, at + 1 + m.numbers[at]):
                    m.numbers[index] = visit(m, kind, m.numbers[index], player, is_renaming)


def visit(m: Machine, kind: int, piece: int, player: int, is_renaming: int) -> int:
    if is_renaming:
        return m.scratch[piece]
    if not m.scratch[piece] and not is_known(m, kind, piece, player):
        m.result += 1
        m.scratch[piece] = m.result
    return piece
