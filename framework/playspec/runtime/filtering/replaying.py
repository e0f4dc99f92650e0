"""Replays the changed tape as a draft, until a step does not fit; and keeps a draft."""

from playspec.runtime.bits import shift_right
from playspec.runtime.filtering.changes import write_changed
from playspec.runtime.filtering.digits import appearance, move_of
from playspec.runtime.filtering.ledger import (
    BLOCKERS,
    CHOICE,
    GRADE_BITS,
    NO_CHOICE,
    SALT,
    STEP_HEAD,
    Ledger,
    draw,
    draw_below,
)
from playspec.runtime.filtering.mismatches import nearness, nearness_of_refusal, note_mismatch
from playspec.runtime.filtering.noticing import is_sighting, notice
from playspec.runtime.filtering.survey import note_whereabouts
from playspec.runtime.generator import mix
from playspec.runtime.journal import DRAWN, FORGOTTEN, IS_PUBLIC, tag_of
from playspec.runtime.machine import (
    APPLY,
    EXCHANGE,
    FAULT,
    LIST,
    MOST_OUTCOMES,
    MOST_STEPS,
    REFUSED,
    START,
    TIME_OUT,
)

MET_FAULT, NEEDS_ROOM = 2, 3  # alarms
FUEL_PER_STEP = 16_384
MOST_BREADTH = 1000


def checkpoint_before(m: Ledger, step: int) -> int:
    return step - step % m.stride


def replay(m: Ledger, start: int) -> int:
    """From a checkpoint, and gives the draft's grade. Swaps that begin sooner are patched in."""
    if start:
        restore(m, start)
    m.met_shuffle = 0
    m.draft_at[start] = m.tape_at[start]
    for step in range(start, m.steps):
        m.drafted = step
        at = m.draft_at[step]
        if at + STEP_HEAD + m.tape_at[m.taped] - m.tape_at[min(step, m.taped)] > m.tape_room:
            m.alarm = NEEDS_ROOM
            return 0
        status = play_step(m, step, at)
        burnt = MOST_STEPS - m.fuel if m.pays_for_fuel or status == FAULT else 0
        m.effort -= 1 + (m.journal_length >> 4) + burnt // FUEL_PER_STEP
        if status == REFUSED:
            return step << GRADE_BITS | nearness_of_refusal(m, step)
        if status == FAULT or notice(m) == FAULT:
            m.alarm = MET_FAULT
            return step << GRADE_BITS
        if not write_step(m, step, at):
            return 0
        m.drafted = step + 1
        if m.digest != m.real_digest[step]:
            return step << GRADE_BITS | nearness(m, step)
        if (step + 1) % m.stride == 0:
            save(m, (step + 1) // m.stride)
    return m.steps << GRADE_BITS


def restore(m: Ledger, step: int) -> None:
    at = step // m.stride * m.state_words
    for word in range(m.state_words):
        m.words[word] = m.checkpoint[at + word]
    for index in range(m.swap_count):
        one = m.swapped[index]
        if m.renamed_from[one] < step:
            base = m.kind_base[m.kind_of[one]]
            m.host(EXCHANGE, m.kind_of[one], one - base, m.renamed[one] - base)
    save(m, step // m.stride)


def save(m: Ledger, number: int) -> None:
    at = number * m.state_words
    for word in range(m.state_words):
        m.draft_checkpoint[at + word] = m.words[word]


def play_step(m: Ledger, step: int, at: int) -> int:
    end = at
    if step < m.taped and not m.is_afresh:
        end = write_changed(m, step, at)
    else:
        m.draft[at + CHOICE] = NO_CHOICE
        m.draft[at + SALT] = 0
    given = 0
    for index in range(at + STEP_HEAD, end):
        entry = m.draft[index]
        if tag_of(entry) <= DRAWN and not entry & IS_PUBLIC and given < MOST_OUTCOMES:
            m.outcomes[given] = entry
            given += 1
    m.outcomes_given = given
    m.pins_given = min(m.words_at[step] - m.pins_at[step], MOST_OUTCOMES)
    for index in range(m.pins_given):
        m.pins[index] = m.evidence[m.pins_at[step] + index]
    if not step:
        m.count = 0  # a start that asks nothing would leave another game's moves listed
        return call_game(m, START, draw(m), step)
    if not m.mover[step]:
        return call_game(m, TIME_OUT, 0, step)
    has_namesake = m.mover[step] != m.witness and m.move_has_namesake[move_of(m, m.action[step])]
    if m.missed[step] or has_namesake:
        return choose(m, step, at)
    m.draft[at + CHOICE] = m.action[step]
    m.draft[at + SALT] = 0
    return call_game(m, APPLY, m.action[step], step)


def call_game(m: Ledger, request: int, a: int, step: int) -> int:
    m.journal_length = 0
    m.outcomes_used = 0
    m.pins_used = 0
    m.game_stream = draw(m)
    return m.host(request, a, m.mover[step], m.action_time[step])


def choose(m: Ledger, step: int, at: int) -> int:
    """Makes a move that looks as the real one did.

    A choice of pieces is kept while it can be. Any other is the option whose hash is lowest: that
    is uniform, and changes as seldom as it can when the options do.
    """
    wanted = appearance(m, m.action[step], m.missed[step])
    for attempt in range(2 if step < m.taped and m.draft[at + CHOICE] != NO_CHOICE else 0):
        kept = m.tape[m.tape_at[step] + CHOICE] if attempt else m.draft[at + CHOICE]
        if m.move_has_pieces[move_of(m, kept)] and appearance(m, kept, m.missed[step]) == wanted:
            status = call_game(m, APPLY, kept, step)
            if status != REFUSED:
                m.draft[at + CHOICE] = kept
                return status
    if m.host(LIST, m.mover[step], 0, 0) == FAULT:
        return FAULT
    salt = m.draft[at + SALT] or draw(m) | 1
    choice = NO_CHOICE
    lowest = 0
    for index in range(m.count + m.wrong_count):
        action = m.right[index] if index < m.count else m.wrong[index - m.count]
        rank = shift_right(mix(salt ^ mix(action)), 1)
        is_lower = choice == NO_CHOICE or rank < lowest
        if is_lower and appearance(m, action, m.missed[step]) == wanted:
            choice = action
            lowest = rank
    m.effort -= m.count >> 6
    if choice != NO_CHOICE and not m.move_has_pieces[move_of(m, choice)]:
        m.breadth = max(m.breadth, min(m.count, MOST_BREADTH))
    m.draft[at + SALT] = salt
    m.draft[at + CHOICE] = choice
    return REFUSED if choice == NO_CHOICE else call_game(m, APPLY, choice, step)


def write_step(m: Ledger, step: int, at: int) -> int:
    """Keeps the journal's outcomes and sightings. Gives whether there was room."""
    later = m.tape_at[m.taped] - m.tape_at[min(step + 1, m.taped)]
    end = at + STEP_HEAD
    if end + m.journal_length + later > m.tape_room:
        m.alarm = NEEDS_ROOM
        return 0
    for index in range(m.journal_length):
        entry = m.journal[index]
        if tag_of(entry) <= FORGOTTEN or is_sighting(entry):
            m.draft[end] = entry
            end += 1
    m.draft_at[step + 1] = end
    return 1


def keep_draft(m: Ledger, start: int, grade: int) -> None:
    """The draft becomes the candidate, with the change made to the steps that it did not play."""
    first = min(m.first_changed, start)
    for step in range(first, start):
        m.draft_at[step] = m.tape_at[step]
        write_changed(m, step, m.tape_at[step])
    taped = m.drafted if m.is_afresh else max(m.taped, m.drafted)
    for step in range(m.drafted, taped):
        m.draft_at[step + 1] = write_changed(m, step, m.draft_at[step])
    for at in range(m.draft_at[first], m.draft_at[taped]):
        m.tape[at] = m.draft[at]
    for step in range(first, taped + 1):
        m.tape_at[step] = m.draft_at[step]
    m.taped = taped
    m.grade = grade
    m.is_surveyed = 0
    reached = grade >> GRADE_BITS
    for word in range(
        max(start // m.stride, 1) * m.state_words, (reached // m.stride + 1) * m.state_words
    ):
        m.checkpoint[word] = m.draft_checkpoint[word]
    for word in range(m.state_words if reached == m.steps else 0):
        m.checkpoint[word] = m.words[word]
    note_whereabouts(m)
    note_mismatch(m, reached, m.drafted > reached)
    for index in range(BLOCKERS):
        m.blocker[index] = m.right[draw_below(m, m.count)] if m.count else NO_CHOICE
