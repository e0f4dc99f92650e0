"""The virtual clock: reaction times, who wakes next, and mistakes.

Wake times are in 1/1024 ms, so that seats with the same whole millisecond still get a fair order.
"""

from playspec.runtime.bits import shift_right
from playspec.runtime.chance import below, next_word
from playspec.runtime.machine import CLOCK_STREAM, LATE, TIMED_OUT, Machine
from playspec.runtime.signals import tell

MILLION = 1_000_000
ONE = 1 << 24


def reaction(m: Machine, player: int) -> int:
    """Log-normal about the median, from four uniform numbers and a limit for e**x."""
    word = next_word(m, CLOCK_STREAM)
    total = 0
    for part in range(4):
        total += shift_right(word, 13 * part) & 8191
    normal = (total - 16382) * 3547  # in units of 1 / ONE: the sum's deviation is 4730
    factor = ONE + normal * (m.temper[player] // (MILLION + 1)) // 256_000
    for _ in range(8):
        factor = factor * factor >> 24
    return (m.median[player] * factor >> 14) + shift_right(word, 54) | 1


def begin_survey(m: Machine, question: int, deadline: int) -> None:
    if m.race != question:
        put_all_to_sleep(m)
    m.race = question
    m.deadline = deadline
    m.actors = 0
    m.ready = 0
    m.willing = 0


def put_all_to_sleep(m: Machine) -> None:
    for player in range(1, m.seats + 1):
        m.wake[player] = 0


def note_options(m: Machine, player: int, count: int) -> None:
    """A seat whose options depend on a secret stays an actor, or that would tell the secret."""
    if count:
        m.ready |= 1 << player
    if count or m.wrong_count:
        m.willing |= 1 << player
    if count or m.wrong_count or m.peeked:
        m.actors |= 1 << player


def wake_next(m: Machine) -> int:
    """Sets `player` to the first to react, or gives 0 if nobody has a move."""
    awake = m.ready or m.willing
    first = 0
    for player in range(1, m.seats + 1):
        if not awake >> player & 1:
            m.wake[player] = 0
        else:
            if not m.wake[player]:
                m.wake[player] = (m.time << 10) + reaction(m, player)
            if not first or m.wake[player] < m.wake[first]:
                first = player
    m.player = first
    return first


def redraw_wake_times(m: Machine) -> None:
    """For a sample. The seat being asked stays the first."""
    for player in range(1, m.seats + 1):
        m.wake[player] = (m.time << 10) + reaction(m, player) if m.actors >> player & 1 else 0
    for player in range(1, m.seats + 1):
        sooner = m.wake[player]
        if sooner and sooner < m.wake[m.player]:
            m.wake[player] = m.wake[m.player]
            m.wake[m.player] = sooner


def time_out(m: Machine, is_idle: int) -> int:
    """`is_idle` if nobody had a move, so that nothing was asked."""
    m.time = max(m.time, m.deadline)
    m.timeouts += 1
    put_all_to_sleep(m)
    tell(m, TIMED_OUT, is_idle, 0, 0, 0)
    return LATE


def react(m: Machine, player: int, answer: int) -> int:
    """What becomes of a headless move: it is made at the wake time, unless late or fumbled."""
    wake = m.wake[player] >> 10
    if wake > m.deadline:
        return time_out(m, 0)
    m.time = max(m.time, wake)
    if m.wrong_count and below(m, CLOCK_STREAM, MILLION) < m.temper[player] % (MILLION + 1):
        return fumble(m, answer)
    return answer


def fumble(m: Machine, answer: int) -> int:
    """A random mistake in the same action, if that has any."""
    move = 1
    while m.move_ends[move] <= answer:
        move += 1
    first = 0
    alike = 0
    for index in range(m.wrong_count):
        if m.wrong[index] >= m.move_ends[move - 1] and m.wrong[index] < m.move_ends[move]:
            first = first if alike else index
            alike += 1
    return m.wrong[first + below(m, CLOCK_STREAM, alike)] if alike else answer
