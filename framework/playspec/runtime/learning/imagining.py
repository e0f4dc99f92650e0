"""Worlds in which a plan is tried, and one step of a plan."""

from playspec.runtime.bits import shift_right, wrapping_add
from playspec.runtime.generator import GAMMA, mix
from playspec.runtime.learning.reading import has_had_news, note_what_is_known
from playspec.runtime.learning.valuing import WORST, value_for
from playspec.runtime.learning.workspace import STRANGERS, Workspace
from playspec.runtime.machine import ANSWERING, FAULT, REWIND, ROLL_OUT, SAMPLE, TRY_MOVE


def draw(m: Workspace) -> int:
    m.dice = wrapping_add(m.dice, GAMMA)
    return shift_right(mix(m.dice), 2)


def draw_below(m: Workspace, bound: int) -> int:
    return shift_right(draw(m), 30) * bound >> 32


def save_state(m: Workspace, at: int) -> None:
    for word in range(m.state_words):
        m.ledger[at + word] = m.words[word]


def load_state(m: Workspace, at: int) -> None:
    m.work += m.state_words
    for word in range(m.state_words):
        m.words[word] = m.ledger[at + word]


def imagine(m: Workspace, sample: int) -> int:
    """The world with this number, with the viewer's options listed. Gives FAULT, or not."""
    if not m.is_guessing:
        return m.host(REWIND, m.viewer, m.salt + sample, m.state_words)
    load_state(m, m.actual)
    borrow_secrets(m, m.strangers + (m.salt + sample) % STRANGERS * m.state_words)
    return m.host(SAMPLE, m.viewer, m.salt + sample, 0)


def borrow_secrets(m: Workspace, stranger: int) -> None:
    """A sample takes too long for self-play, and the real values would let a plan peek."""
    for secret in range(m.secrets, m.secrets_end, 3):
        at = m.ledger[secret]
        if not m.small[m.ledger[secret + 2]] >> m.viewer & 1:
            word = at >> 1 if m.ledger[secret + 1] else at >> 2
            own = m.words[word]
            m.words[word] = m.ledger[stranger + word]
            value = m.numbers[at] if m.ledger[secret + 1] else m.small[at]
            m.words[word] = own
            if m.ledger[secret + 1]:
                m.numbers[at] = value
            else:
                m.small[at] = value


def step(m: Workspace, action: int, is_imagined: int) -> int:
    """Whether the plan may go on: the viewer moves again, and has learned nothing.

    An imagined secret pick is met by random ones, since until then it has changed nothing.
    """
    m.unseen_by = 0
    m.mover = m.host(TRY_MOVE, action, m.viewer, 0)
    is_refused = m.mode == ANSWERING
    m.is_surprised = is_refused or m.unseen_by >> m.viewer & 1
    while is_imagined and m.mover > 0 and m.picked >> m.viewer & 1 and not is_refused:
        m.mover = m.host(ROLL_OUT, 1, 0, 0)
        m.is_surprised = 1
    if m.mover == FAULT:
        note_fault(m)
        return 0
    m.is_surprised |= has_had_news(m, m.viewer)
    return m.mover == m.viewer and not m.is_surprised and m.count + m.wrong_count > 0


def note_fault(m: Workspace) -> None:
    if not m.faults:
        m.ledger[m.first_fault] = m.chain_length
        for link in range(m.chain_length):
            m.ledger[m.first_fault + 1 + 2 * link] = m.chain_site[link]
            m.ledger[m.first_fault + 2 + 2 * link] = m.chain_detail[link]
    m.faults += 1


def follow_plan(m: Workspace, is_imagined: int) -> None:
    m.mover = m.player
    note_what_is_known(m, m.viewer)
    for depth in range(m.plan_length):
        if not step(m, m.plan[depth], is_imagined):
            break


def value_now(m: Workspace) -> int:
    return WORST if m.mover == FAULT else value_for(m, m.viewer)
