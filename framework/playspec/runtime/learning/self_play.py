"""Every player plans their own turns: to record games to learn from, or to see how a plan ends."""

from playspec.runtime.learning.imagining import (
    draw,
    draw_below,
    follow_plan,
    imagine,
    load_state,
    save_state,
    step,
    value_now,
)
from playspec.runtime.learning.planning import plan_turn
from playspec.runtime.learning.reading import note_what_is_known, read_state
from playspec.runtime.learning.valuing import (
    ALL,
    WORST,
    forget_bases,
    read_result,
    read_rules,
    rebase,
)
from playspec.runtime.learning.workspace import CUT_SHORT, GOING_ON, Workspace
from playspec.runtime.machine import FAULT, JUDGE, PLAYER_SLOTS, ROLL_OUT, START

FADING = 3  # of the effort, from each move of a turn to the next


def take_turn(m: Workspace, is_exploring: int) -> None:
    """In `actual`, which must be the state as well, and is afterwards too.

    A plan's last moves are mostly its first guess, so the rest is revised after each move.
    """
    m.viewer = m.player
    m.is_guessing = 1
    m.plan_length = 0
    effort = m.effort
    plan_turn(m, is_exploring)
    while take_step(m):
        m.effort //= FADING
        plan_turn(m, 0)
    m.effort = effort


def take_step(m: Workspace) -> int:
    """Whether the plan goes on. Its first step is taken out of it."""
    load_state(m, m.actual)
    before = m.moves
    m.mover = m.player
    note_what_is_known(m, m.viewer)
    goes_on = m.plan_length and step(m, m.plan[0], 0)
    if m.mover > 0 and m.moves == before:  # the guess offered what the game does not
        m.mover = m.host(ROLL_OUT, 1, 0, 0)
    save_state(m, m.actual)
    m.plan_length = max(m.plan_length - 1, 0)
    for depth in range(m.plan_length):
        m.plan[depth] = m.plan[depth + 1]
    return goes_on and m.plan_length > 0


def play_games(m: Workspace, games: int, end: int) -> None:
    """Until so many are over, the work reaches `end`, or there is no room for more rows."""
    while (
        m.games < games
        and m.work < end
        and m.kept < m.most_kept
        and m.rows + 3 * PLAYER_SLOTS < m.most_rows
    ):
        if m.is_midgame:
            load_state(m, m.actual)
            take_turn(m, not draw_below(m, m.erring if m.player == m.erratic else m.exploring))
            m.turns += 1
            m.unrecorded |= 1 << m.viewer
        else:
            forget_bases(m)
            m.mover = FAULT if m.host(START, draw(m), 0, 0) == FAULT else m.player
            save_state(m, m.actual)
            m.unrecorded = 0
            m.erratic = draw_below(m, 2 * m.seats) + 1 if m.erring else 0
        m.is_midgame = m.mover > 0 and m.moves < m.most_moves
        if not m.is_midgame:
            record_end(m)
        elif not m.picked:
            record_views(m)


def record_views(m: Workspace) -> None:
    """Of those who have just moved and, now and then, of someone else."""
    m.unrecorded |= 2 << draw_below(m, 2 * m.seats)
    for viewer in range(1, m.seats + 1):
        if m.unrecorded >> viewer & 1 and viewer != m.erratic:
            read_state(m, viewer)
            read_rules(m, viewer, ALL, 0)
            m.work += 10 * m.readers + 400 * (m.length - m.kept)  # with its terms, later
            m.kept = m.length
            add_row(m, viewer, GOING_ON)
    m.unrecorded = 0


def record_end(m: Workspace) -> None:
    """A game that drags on is won by nobody."""
    is_sound = m.mover != FAULT and m.host(JUDGE, -1, 0, 0) != FAULT
    for viewer in range(1, m.seats + 1):
        read_result(m, viewer)
        add_row(m, viewer, m.result if is_sound else CUT_SHORT)
    m.games += 1


def add_row(m: Workspace, viewer: int, outcome: int) -> None:
    m.row_game[m.rows] = m.games
    m.row_viewer[m.rows] = viewer
    m.row_end[m.rows] = m.kept
    m.row_outcome[m.rows] = outcome
    m.row_own[m.rows] = m.own_points
    m.row_rival[m.rows] = m.rival_points
    m.rows += 1


def play_on(m: Workspace, sample: int, turns: int) -> int:
    """Follows the plan in one of the given worlds, and then so many turns.

    Gives the viewer's mean value along the way. Later values see further, but are more by luck.
    """
    viewer = m.viewer
    salt = m.salt
    m.is_guessing = 0
    if imagine(m, sample) == FAULT:
        return WORST
    m.dice = salt + sample
    rebase(m, viewer)
    follow_plan(m, 0)
    save_state(m, m.actual)
    total = 0
    counted = 0
    value = 0
    turn = 0
    while turn <= turns or not counted:
        if turn and m.mover > 0:
            take_turn(m, 0)
            m.viewer = viewer
            value = value_now(m)
        elif not turn:
            value = value_now(m)
        turn += 1
        if m.mover <= 0 or not m.picked:
            total += value * turn
            counted += turn
    m.salt = salt
    return total // counted


def play_out(m: Workspace, sample: int, most_moves: int) -> int:
    """Follows the plan in one of the given worlds, and then random moves. Gives the value then."""
    m.is_guessing = 0
    if imagine(m, sample) == FAULT:
        return WORST
    rebase(m, m.viewer)
    follow_plan(m, 0)
    end = m.moves + most_moves
    for _ in range(most_moves):
        if m.mover <= 0 or m.moves >= end:
            break
        m.mover = m.host(ROLL_OUT, end - m.moves, 0, 0)
    return value_now(m)
