"""The one way in, for Python and for the tree search."""

from playspec.runtime.learning.planning import plan_turn
from playspec.runtime.learning.reading import digest, has_had_news, note_what_is_known, read_state
from playspec.runtime.learning.requests import (
    DIGEST,
    NEWS,
    NOTE,
    OBSERVE,
    PLAN,
    PLAY_GAMES,
    PLAY_ON,
    PLAY_OUT,
    REBASE,
    VALUE,
)
from playspec.runtime.learning.self_play import play_games, play_on, play_out
from playspec.runtime.learning.stepping import run_lanes
from playspec.runtime.learning.valuing import forget_bases, rebase, value_for
from playspec.runtime.learning.workspace import Workspace


def enter(m: Workspace, request: int, a: int, b: int) -> int:
    if request == NOTE:
        note_what_is_known(m, a)
    elif request == NEWS:
        return has_had_news(m, a) and digest(m, a, 0)
    elif request == VALUE:
        return value_for(m, a)
    elif request == DIGEST:
        return digest(m, a, 0 if b else m.moves)
    elif request == OBSERVE:
        read_state(m, a)
        m.write_row(b)
    elif request == REBASE:
        forget_bases(m)
        for viewer in range(1, m.seats + 1):
            rebase(m, viewer)
    elif request == PLAN:
        m.viewer = a
        m.is_guessing = 0
        forget_bases(m)
        plan_turn(m, 0)
    elif request == PLAY_ON:
        return play_on(m, a, b)
    elif request == PLAY_OUT:
        return play_out(m, a, b)
    elif request == PLAY_GAMES:
        play_games(m, a, b)
    else:
        return run_lanes(m, a)
    return 0
