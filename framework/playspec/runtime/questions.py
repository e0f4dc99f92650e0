"""What happens at a question, once its legal moves are listed, and at the end of a game."""

from playspec.runtime.bits import count_bits, lowest_bit
from playspec.runtime.clock import react, time_out, to_ms
from playspec.runtime.generator import below, bot_stream
from playspec.runtime.machine import (
    ANSWERING,
    AUTOMATIC,
    CHOSE,
    CLOCK_STREAM,
    FAULT,
    GAME_STREAM,
    LATE,
    LISTING,
    MOST_MOVES,
    NEVER,
    ON_A_TIMER,
    TIMING_OUT,
    TOO_MANY_MOVES,
    TOO_MANY_OPTIONS,
    WAIT,
    WAITING,
    Machine,
)
from playspec.runtime.places import nth_bit, stop_showing
from playspec.runtime.signals import fail, tell
from playspec.runtime.teams import find_teams, share_scores, tie_break, with_mates
from playspec.runtime.tracing import trace_decision

MOST_LEGAL = 60_000  # less than the buffers hold, which lets most listers skip their test for room
STEPS_PER_MOVE_BITS = 8  # 256 steps cost as much of a budget as one move


def is_playing_out(m: Machine) -> int:
    """Whether a question needs only a random answer, and nothing else is due at it."""
    return m.mode == AUTOMATIC and m.budget > 0 and not (m.has_reveals and m.is_showing)


def random_rank(m: Machine, player: int, count: int) -> int:
    return below(m, bot_stream(player), count)


def charge_budget(m: Machine) -> None:
    """For a move and the fuel burnt since the last, so that a budget lasts about a fixed time."""
    m.budget -= 1 + (m.most_steps - m.fuel >> STEPS_PER_MOVE_BITS)


def accept_at_once(m: Machine, question: int, player: int, answer: int) -> int:
    charge_budget(m)
    return accept(m, question, player, answer)


def ask_untimed(m: Machine, question: int, player: int, count: int, free: int) -> int:
    """Asks one player, off the clock. Small enough to inline, with a short way for playouts."""
    if not m.checked and is_playing_out(m) and count > 0 and count <= MOST_LEGAL:
        return accept_at_once(m, question, player, m.right[random_rank(m, player, count)])
    m.actors = 1 << player
    m.player = player
    return ask(m, question, player, count, 0, free)


def ask(m: Machine, question: int, player: int, count: int, timing: int, free: int) -> int:
    """Gives the answer, LATE, WAIT or FAULT. Scratch is unused from `free` on."""
    if count > MOST_LEGAL or m.wrong_count > MOST_LEGAL:
        return fail(m, question, TOO_MANY_OPTIONS)
    mode = m.mode
    if m.is_showing:
        stop_showing(m)
    if m.checked and mode <= AUTOMATIC and check_invariants(m, free) == FAULT:
        return FAULT
    if mode == AUTOMATIC and m.budget > 0:
        answer = random_option(m, bot_stream(player), count)
        charge_budget(m)
    elif mode == ANSWERING and is_offered(m, count):
        answer = m.answer
        m.mode = WAITING
    elif mode == TIMING_OUT and timing == ON_A_TIMER:
        m.mode = WAITING
        m.at = m.deadline + m.paused
        answer = random_option(m, CLOCK_STREAM, count)
    elif mode == TIMING_OUT:
        m.mode = WAITING
        return time_out(m, 0)
    else:
        m.count = count
        if mode != LISTING:
            m.question = question
            m.deadline = m.deadline if timing else NEVER
        return WAIT
    if timing == ON_A_TIMER:
        return accept(m, question, player, beat_the_timer(m, player, answer, count))
    return accept(m, question, player, keep_time(m, player, answer, timing))


def beat_the_timer(m: Machine, player: int, answer: int, count: int) -> int:
    """A move at the very deadline is late, so that a record's time says which were."""
    time = m.at - m.paused if m.at >= 0 else min(to_ms(m.wake_tick[player]), m.deadline)
    is_late = time >= m.deadline
    m.time = max(m.time, time)
    m.late = m.late & ~(1 << player) | is_late << player
    m.wake_tick[player] = 0
    return random_option(m, CLOCK_STREAM, count) if is_late and m.at < 0 else answer


def random_option(m: Machine, stream: int, count: int) -> int:
    if count:
        return m.right[below(m, stream, count)]
    return m.wrong[below(m, stream, m.wrong_count)]


def redraw_pick(m: Machine, count: int, if_none: int) -> int:
    """In a sample, stands in for a secret choice that somebody else has made."""
    if not count and not m.wrong_count:
        return if_none
    return random_option(m, GAME_STREAM, min(count, MOST_LEGAL))


def is_offered(m: Machine, count: int) -> int:
    for index in range(count):
        if m.right[index] == m.answer:
            return 1
    for index in range(m.wrong_count):
        if m.wrong[index] == m.answer:
            return 1
    return 0


def keep_time(m: Machine, player: int, answer: int, is_timed: int) -> int:
    if not is_timed:
        if m.at >= 0:
            m.paused = m.at - m.time
        return answer
    if m.at >= 0:
        m.time = m.at - m.paused
    else:
        answer = react(m, player, answer)
    m.wake_tick[player] = 0
    return answer


def accept(m: Machine, question: int, player: int, answer: int) -> int:
    if m.moves + m.timeouts >= MOST_MOVES:
        return fail(m, question, TOO_MANY_MOVES)
    m.fuel = m.most_steps
    m.seat = 0
    if answer != LATE:
        m.moves += 1
        m.decisions[player] += 1
        if not m.began_at[player] and not m.picked and not m.actors & m.actors - 1:
            m.began_at[player] = m.moves
        trace_decision(m, player, answer)
        tell(m, CHOSE, player, answer, 0, 0)
    return answer


def keep_pick(m: Machine, player: int, answer: int) -> None:
    m.pick[player] = answer
    m.picked |= 1 << player
    m.actors &= ~(1 << player)


def next_to_pick(m: Machine) -> int:
    m.player = lowest_bit(m.actors)
    return m.seat or m.player


def seat_after(m: Machine, player: int, steps: int) -> int:
    """Counts clockwise among those still playing. A dummy sits after the last seat."""
    if not m.lost and player <= m.seats:
        return (player - 1 + steps) % m.seats + 1
    playing = m.everyone & ~m.lost
    if not playing or not steps:
        return player
    before = count_bits(playing & (1 << min(player, m.seats + 1)) - 1)
    is_absent = player > m.seats or m.lost >> player & 1
    return nth_bit(m, playing, (before + steps - (is_absent and steps > 0)) % count_bits(playing))


def check_invariants(m: Machine, free: int) -> int:
    first = m.lines + m.ties + m.metrics
    unknown_to = m.unknown_to
    has_used_excused = m.has_used_excused
    for rule in range(first, first if m.skips_invariants | m.is_arranged else first + m.invariants):
        if m.run_rule(rule, max(m.player, 1), free, free) == FAULT:
            return FAULT
    m.unknown_to = unknown_to
    m.has_used_excused = has_used_excused
    return 0


def add_up_scores(m: Machine, free: int) -> int:
    if m.team_rule >= 0 and find_teams(m, free) == FAULT:
        return FAULT
    for player in range(1, m.seats + 1):
        total = 0
        for line in range(0 if m.lost >> player & 1 else m.lines):
            points = m.run_rule(line, player, free, free)
            if points == FAULT:
                return FAULT
            total += points
        m.score[player] = total
    if m.team_rule >= 0:
        share_scores(m)
    return 0


def best_of(m: Machine, players: int, tie: int, free: int) -> int:
    """Those with the highest score, or with the highest tie-break if `tie` is not negative."""
    best = 0
    leaders = 0
    for player in range(1, m.seats + 1):
        if players >> player & 1:
            value = m.score[player] if tie < 0 else tie_break(m, tie, player, free)
            if value == FAULT:
                return FAULT
            if not leaders or value > best:
                best = value
                leaders = 0
            leaders |= (value == best) << player
    return leaders


def finish(m: Machine, free: int) -> int:
    if m.is_showing:
        stop_showing(m)
    m.player = 0
    m.actors = 0
    m.deadline = NEVER
    if add_up_scores(m, free) == FAULT:
        return FAULT
    if not m.is_decided and (m.lines or m.ties or m.lost):
        leaders = m.everyone & ~m.lost
        for tie in range(-1, m.ties):
            leaders = best_of(m, leaders, tie, free)
            if leaders == FAULT:
                return FAULT
        m.winners = leaders
    if m.team_rule >= 0:
        m.winners = with_mates(m, m.winners)
    for player in range(1, 1 if m.lines else m.seats + 1):
        m.score[player] = m.winners >> player & 1
    return check_invariants(m, free) if m.checked else 0
