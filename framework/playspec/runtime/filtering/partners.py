"""Picks pieces to swap, and the step to swap them from, so as to disturb little else."""

from playspec.runtime.filtering.changes import (
    NO_PIECE,
    can_swap,
    swap,
)
from playspec.runtime.filtering.ledger import (
    Ledger,
    draw_below,
    frontier,
)
from playspec.runtime.filtering.survey import (
    first_drawn,
    is_pinned,
    is_pooled,
    unnoticed_from,
)

ANYONE = -1


def swap_soundly(m: Ledger, one: int, other: int) -> None:
    """From the likeliest step, until that has failed."""
    step = unnoticed_from(m, one, other)
    if m.failures and one and is_pinned(m, one) and m.copies[one] > 1 and draw_below(m, 2):
        # A twin may have been played in its stead, and need not have been a twin at all.
        one = m.first_copy[one] + draw_below(m, m.copies[one])
        step = first_drawn(m, one, other)
    if m.failures and not draw_below(m, 4):
        step = draw_below(m, frontier(m) + 1) if draw_below(m, 2) else 0
    swap(m, one, other, min(step, frontier(m)))


def pick_piece(m: Ledger, first: int, end: int, partner: int, holder: int) -> int:
    """One of a range, likelier the less a swap would disturb. Only one that `holder` holds."""
    total = 0
    picked = NO_PIECE
    for piece in range(first, end):
        is_free = can_swap(m, piece, partner) if partner else m.renamed[piece] == piece
        if is_free and (holder == ANYONE or m.holders[piece] >> holder & 1):
            weight = 1 if is_pinned(m, piece) else 64
            weight *= 1 if m.is_needed_later[piece] else 8
            if partner:
                weight *= 256 if is_pooled(m, piece, partner) else 1 if m.free_from[piece] else 16
                weight *= 4 if m.lies_in[piece] != m.lies_in[partner] else 1
            else:
                weight *= 4 if m.holders[piece] else 1
            total += weight
            picked = piece if draw_below(m, min(total, 1 << 30)) < weight else picked
    return picked


def pick_copy(m: Ledger, face: int, partner: int, holder: int) -> int:
    return pick_piece(m, m.first_copy[face], m.first_copy[face] + m.copies[face], partner, holder)
