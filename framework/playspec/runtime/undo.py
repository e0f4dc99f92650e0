"""The undo log, by which a trial costs what it changes.

It lies in the context from `undo_at`, as pairs of a word's index and its old value. When it is
full, the fields are copied once to the room behind it, and nothing more need be logged.
"""

from playspec.runtime.machine import Machine

MOST_LOGGED = 65_536
LOG_WORDS = 2 * MOST_LOGGED


def log_word(m: Machine, word: int) -> None:
    """Before a change to this word of the state."""
    top = m.undo_top
    if top < LOG_WORDS:
        m.context[m.undo_at + top] = word
        m.context[m.undo_at + top + 1] = m.words[word]
        m.undo_top = top + 2
    else:
        copy_fields(m)


def copy_fields(m: Machine) -> None:
    for word in range(m.field_words if m.undo_top == LOG_WORDS else 0):
        m.context[m.undo_at + LOG_WORDS + word] = m.words[word]
    m.undo_top = LOG_WORDS + 1


def undo_to(m: Machine, mark: int) -> None:
    """`mark` is what `undo_top` was, at a time when no copy had been made."""
    top = m.undo_top
    if top > LOG_WORDS:
        for word in range(m.field_words):
            m.words[word] = m.context[m.undo_at + LOG_WORDS + word]
        top = LOG_WORDS
    while top > mark:
        top -= 2
        m.words[m.context[m.undo_at + top]] = m.context[m.undo_at + top + 1]
    m.undo_top = mark
