"""The virtual clock: reaction times, who wakes next, and mistakes.

Wake times are in ticks of 1/1024 ms, so that seats with the same whole millisecond still get a
fair order. As one number, two of them are ordered by one comparison, at every move of a race.
"""

from playspec.runtime.bits import shift_right
from playspec.runtime.generator import below, next_word
from playspec.runtime.journal import HEARD
from playspec.runtime.machine import CLOCK_STREAM, LATE, NEVER, TIMED_OUT, Machine
from playspec.runtime.signals import tell
from playspec.runtime.tracing import trace

SPREAD_SCALE, RATE_SCALE = 1000, 1_000_000  # what stands for 1 in `spread` and `mistake_rate`
TICK_BITS = 10

# Fixed-point arithmetic, in which ONE stands for 1.
FRACTION_BITS = 24
ONE = 1 << FRACTION_BITS
# The sum of a few uniform numbers is nearly normal. They come from the low bits of one word.
UNIFORMS, UNIFORM_BITS = 4, 13
UNIFORM_MASK = (1 << UNIFORM_BITS) - 1
SUM_MEAN, SUM_DEVIATION = UNIFORMS * UNIFORM_MASK // 2, 4730
NORMAL_STEP = round(ONE / SUM_DEVIATION)
SQUARINGS = 8  # e**x is nearly (1 + x / 2**n) squared n times


def to_ticks(ms: int) -> int:
    return ms << TICK_BITS


def to_ms(ticks: int) -> int:
    return ticks >> TICK_BITS


def reaction(m: Machine, player: int) -> int:
    """In ticks: log-normal about the median, plus up to 1 ms to break ties. It is never 0."""
    word = next_word(m, CLOCK_STREAM)
    total = 0
    for part in range(UNIFORMS):
        total += shift_right(word, UNIFORM_BITS * part) & UNIFORM_MASK
    normal = (total - SUM_MEAN) * NORMAL_STEP
    factor = ONE + normal * m.spread[player] // (SPREAD_SCALE << SQUARINGS)
    for _ in range(SQUARINGS):
        factor = factor * factor >> FRACTION_BITS
    tie_break = shift_right(word, 64 - TICK_BITS)
    return (m.median[player] * factor >> FRACTION_BITS - TICK_BITS) + tie_break | 1


def begin_survey(m: Machine, question: int, deadline: int) -> None:
    if m.race != question:
        put_all_to_sleep(m)
    m.race = question
    m.deadline = deadline
    m.actors = 0
    m.ready = 0
    m.willing = 0


def start_timer(m: Machine, question: int, allowed: int) -> None:
    """For the `actors`, who have so many ms; or with 0, as long as they like."""
    m.race = question
    m.deadline = m.time + allowed if allowed > 0 else NEVER
    for player in range(1, m.seats + 1):
        is_asked = m.actors >> player & 1
        m.wake_tick[player] = to_ticks(m.time) + reaction(m, player) if is_asked else 0


def put_all_to_sleep(m: Machine) -> None:
    for player in range(1, m.seats + 1):
        m.wake_tick[player] = 0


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
            m.wake_tick[player] = 0
        else:
            if not m.wake_tick[player]:
                m.wake_tick[player] = to_ticks(m.time) + reaction(m, player)
            if not first or m.wake_tick[player] < m.wake_tick[first]:
                first = player
    m.player = first
    return first


def redraw_wake_times(m: Machine) -> None:
    """For a sample. The seat being asked stays the first."""
    for player in range(1, m.seats + 1):
        is_awake = m.actors >> player & 1
        m.wake_tick[player] = to_ticks(m.time) + reaction(m, player) if is_awake else 0
    for player in range(1, m.seats + 1):
        sooner = m.wake_tick[player]
        if sooner and sooner < m.wake_tick[m.player]:
            m.wake_tick[player] = m.wake_tick[m.player]
            m.wake_tick[m.player] = sooner


def time_out(m: Machine, is_idle: int) -> int:
    """`is_idle` if nobody had a move, so that nothing was asked."""
    m.time = max(m.time, m.deadline)
    m.timeouts += 1
    put_all_to_sleep(m)
    trace(m, HEARD, TIMED_OUT)
    tell(m, TIMED_OUT, is_idle, 0, 0, 0)
    return LATE


def react(m: Machine, player: int, answer: int) -> int:
    """What becomes of a headless move: it is made at the wake time, unless late or fumbled."""
    wake = to_ms(m.wake_tick[player])
    if wake > m.deadline:
        return time_out(m, 0)
    m.time = max(m.time, wake)
    if m.wrong_count and below(m, CLOCK_STREAM, RATE_SCALE) < m.mistake_rate[player]:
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
