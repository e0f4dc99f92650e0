"""A change to the candidate's tape: pieces swapped from some step on, and variables redrawn."""

from playspec.runtime.bits import wrapping_add
from playspec.runtime.filtering.digits import move_of, renamed_action
from playspec.runtime.filtering.ledger import (
    CHOICE,
    NO_CHOICE,
    NO_STEP,
    SALT,
    STEP_HEAD,
    Ledger,
    draw,
    draw_below,
    frontier,
)
from playspec.runtime.filtering.survey import is_variable
from playspec.runtime.generator import LOW_HALF, mix
from playspec.runtime.journal import DRAWN, FRACTION, NAMED, SUBJECT_MASK, numbered, tag_of

NO_PIECE = 0


def begin_change(m: Ledger) -> None:
    for index in range(m.swap_count):
        one = m.swapped[index]
        other = m.renamed[one]
        m.renamed[m.face[one]] = m.face[one]
        m.renamed[m.face[other]] = m.face[other]
        m.renamed[one] = one
        m.renamed[other] = other
    m.swap_count = 0
    m.first_changed = NO_STEP
    m.redrawn_from = 0
    m.redrawn_to = 0
    m.is_afresh = 0
    m.has_twins = 0
    m.exchanged[0] = NO_STEP
    m.exchanged[1] = NO_STEP


def can_swap(m: Ledger, one: int, other: int) -> int:
    """The game can exchange only secret pieces of one kind, and a hint may name any two."""
    is_untouched = m.renamed[one] == one and m.renamed[other] == other
    are_alike = m.seen_at[one] != 0 and m.seen_at[other] != 0 and m.kind_of[one] == m.kind_of[other]
    return are_alike and is_untouched and m.face[one] != m.face[other]


def swap(m: Ledger, one: int, other: int, step: int) -> None:
    """From that step on, chance and hidden choices do with each what they did with the other."""
    if can_swap(m, one, other):
        m.swapped[m.swap_count] = one
        m.swap_count += 1
        m.first_changed = min(m.first_changed, step)
        pair(m, one, other, step)
        if m.renamed[m.face[one]] == m.face[one] and m.renamed[m.face[other]] == m.face[other]:
            pair(m, m.face[one], m.face[other], step)


def swap_twins(m: Ledger, one: int, other: int, step: int) -> None:
    if m.renamed[one] == one and m.renamed[other] == other:
        m.swapped[m.swap_count] = one
        m.swap_count += 1
        m.first_changed = min(m.first_changed, step)
        m.has_twins = 1
        pair(m, one, other, step)


def backdate(m: Ledger, one: int, step: int) -> None:
    """Has a swap begin sooner."""
    other = m.renamed[one]
    pair(m, one, other, step)
    m.renamed_from[m.face[one]] = step
    m.renamed_from[m.face[other]] = step


def pair(m: Ledger, one: int, other: int, step: int) -> None:
    m.renamed[one] = other
    m.renamed[other] = one
    m.renamed_from[one] = step
    m.renamed_from[other] = step


def redraw_some(m: Ledger) -> None:
    """One variable or several, which are more likely to be recent ones."""
    span = 1
    while span < m.variables and draw_below(m, 4):
        span *= 2
    redraw_from(m, max(m.variables - span, 0) if draw_below(m, 4) else 0)


def redraw_from(m: Ledger, variable: int) -> None:
    """Mostly just one, of that variable and the later ones."""
    several = draw_below(m, 8)
    if several > 1:
        redraw_one(m, variable + draw_below(m, m.variables - variable))
    else:
        redraw_one(m, variable)
        m.redrawn_to = m.variables
        m.redraw_odds = 2 + draw_below(m, m.variables - variable) // 2 if several else 1


def redraw_one(m: Ledger, variable: int) -> None:
    m.redrawn_from = variable
    m.redrawn_to = variable + 1
    m.redraw_odds = 1
    m.redraw_salt = draw(m)
    m.first_changed = min(m.first_changed, step_of(m, variable))


def step_of(m: Ledger, variable: int) -> int:
    step = min(frontier(m), m.taped - 1)
    while m.variables_before[step] > variable:
        step -= 1
    return step


def exchange_choices(m: Ledger) -> None:
    """Two of one player's, as when a long ship lies where the short one should."""
    one = step_of(m, draw_below(m, m.variables))
    other = step_of(m, draw_below(m, m.variables))
    are_choices = m.tape[m.tape_at[one] + SALT] and m.tape[m.tape_at[other] + SALT]
    if one != other and are_choices and m.mover[one] == m.mover[other]:
        m.exchanged[0] = one
        m.exchanged[1] = other
        m.first_changed = min(m.first_changed, min(one, other))


def noise_for(m: Ledger, variable: int) -> int:
    """Its new random number, or 0 if it keeps the old one."""
    if variable < m.redrawn_from or variable >= m.redrawn_to:
        return 0
    noise = mix(wrapping_add(m.redraw_salt, variable))
    return mix(noise) | 1 if (noise & LOW_HALF) * m.redraw_odds >> 32 == 0 else 0


def write_changed(m: Ledger, step: int, out: int) -> int:
    """Copies a step of the tape to the draft, with the change. Gives where that ends."""
    at = m.tape_at[step]
    variable = m.variables_before[step] if step <= frontier(m) else NO_STEP
    choice = m.tape[at + CHOICE]
    m.draft[out + SALT] = m.tape[at + SALT]
    if m.tape[at + SALT]:
        noise = noise_for(m, variable)
        variable += 1
        if step == m.exchanged[0] or step == m.exchanged[1]:
            noise = m.tape[m.tape_at[m.exchanged[step == m.exchanged[0]]] + SALT]
        if noise:
            m.draft[out + SALT] = noise
            choice = NO_CHOICE
        elif m.swap_count and choice != NO_CHOICE and m.move_has_pieces[move_of(m, choice)]:
            choice = renamed_action(m, choice, step)
    m.draft[out + CHOICE] = choice
    for index in range(STEP_HEAD, m.tape_at[step + 1] - at):
        entry = m.tape[at + index]
        if tag_of(entry) >= DRAWN and tag_of(entry) <= NAMED:
            piece = entry & SUBJECT_MASK
            entry += m.renamed[piece] - piece if step >= m.renamed_from[piece] else 0
        if is_variable(entry):
            noise = noise_for(m, variable)
            variable += 1
            entry = numbered(FRACTION, noise & LOW_HALF) if noise else entry
        m.draft[out + index] = entry
    return out + m.tape_at[step + 1] - at
