"""What a table must know to run a game for people, and a seat's view does not say."""

from __future__ import annotations

from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState
from playspec.runtime import clock, machine


def start_observing(state: WatchedState) -> None:
    """The game's observers hear of the moves from here on, and not of those that led here."""
    state._observers = state._origin.game._observers


def is_against_the_clock(state: State) -> bool:
    """Whether the open question is a race, or has a deadline."""
    m = state._machine()
    is_race = bool(m.race) and m.race == m.question
    return not state.is_over and (is_race or m.deadline != machine.NEVER)


def wake_time(state: State, seat: int) -> int | None:
    """When the seat's reflexes let it move against a clock, or None if it has no right move."""
    m = state._machine()
    wake = m.wake_tick[seat + 1]
    return max(clock.to_ms(wake), m.time) + m.paused if wake else None


def prompt_of(state: State, seat: int) -> int:
    """As in the seat's view, without the cost of making one."""
    m = state._machine()
    return m.decisions[seat + 1] + m.timeouts


def options_depend_on_secrets(state: State, seat: int) -> bool:
    """Whether listing the seat's moves reads anything that somebody cannot see."""
    copy = state.clone()
    copy._machine().peeked = 0
    copy.legal_actions(seat)
    return bool(copy._machine().peeked)


def has_taught(before: State, after: WatchedState) -> bool:
    """Whether anyone learned anything from the one move between these states."""
    old, new, description = before._machine(), after._machine(), after._runner.catalog.description
    if (
        old.words[machine.GAME_STREAM] != new.words[machine.GAME_STREAM]
        or old.picked & ~new.picked
        or any(event.about == "reveal" for event in after.step.events)
        or (after.is_over and any(field.visible != "everyone" for field in description.fields))
    ):
        return True
    for kind in (each for each in description.kinds if each.is_secret):
        start = new.kind_seen[kind.number]
        seen = slice(start + kind.first_piece, start + len(kind.faces))
        if any(now & ~then for then, now in zip(old.small[seen], new.small[seen], strict=True)):
            return True
    return False
