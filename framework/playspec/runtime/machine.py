"""The memory that a game runs in, and the codes that pass through it.

A state is one block, seen as `small` (16 bits), `numbers` (32) or `words` (64). The `context`
and the `scratch` lists belong to one thread, and hold nothing from one call to the next.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

MOST_MOVES = 100_000
MOST_OPTIONS = 65_536
MOST_STEPS = 400_000_000
LONGEST_CHAIN = 256
TALLY_WORDS = 262_144
PLAYER_SLOTS = 16
NEVER = 2**60

# What a rule returns in place of a value.
WAIT, UNWIND, FAULT = -(2**62), 1 - 2**62, 2 - 2**62
# Answers that are not moves.
SKIPPED, STUCK, LATE, REDRAW = -1, -2, -3, -4
# What a question does when it is reached.
WAITING, AUTOMATIC, LISTING, ANSWERING, TIMING_OUT = range(5)
# What `enter` can be asked to do.
START, APPLY, LIST, TIME_OUT, ASK_AGAIN, SAMPLE, PLAY_OUT, RUN_RULE, SCORE, TALLY = range(10)
# The same, for a bot that looks ahead. Each gives FAULT, or else the player who moves next.
REWIND, TRY_MOVE, ROLL_OUT, JUDGE = range(10, 14)
# What a move is worth to a bot, from 0 for the worst. An outcome may also be undecided.
BEST, UNDECIDED = 1 << 16, -1
# What `keeps_tally` can be, other than 0.
BRIEF_ROWS, FULL_ROWS = 1, 2
# What the host is told. All but PLUGIN need the checked build and a listener.
PLUGIN, CHOSE, PLAYED, TIMED_OUT, MOVED, REVEALED, SHUFFLED, NOTED, EXPLAINED = range(9)
# Chance, whose result the listener may replace.
ROLLED, DRAWING, PICKING = range(9, 12)
# A fault's detail, where one site can fail in several ways.
TOO_MANY_OPTIONS, TOO_MANY_MOVES = 1, 2

_STATE_CELLS, _ROWS = 17, 8
GAME_STREAM, CLOCK_STREAM, BOT_STREAMS, STREAM_STRIDE = 0, 1, _STATE_CELLS - _ROWS, _ROWS


def header_words(seats: int) -> int:
    return _STATE_CELLS + seats * _ROWS


class Cell:
    def __init__(self, bank: str, at: int) -> None:
        self.bank, self.at = bank, at

    def __get__(self, machine: object, _: type) -> int:
        value: int = getattr(machine, self.bank)[self.at] if machine else self.at
        return value

    def __set__(self, machine: object, value: int) -> None:
        getattr(machine, self.bank)[self.at] = value


class Row:
    def __init__(self, bank: str, at: int, stride: int = 1) -> None:
        self.bank, self.at, self.stride = bank, at, stride

    def __get__(self, machine: object, _: type) -> memoryview:
        row: memoryview = getattr(machine, self.bank)[self.at :: self.stride]
        return row


def _per_player(row: int) -> Row:
    return Row("words", BOT_STREAMS + row, _ROWS)


_PLAYERS, _CHAIN = 40, 40 + 5 * PLAYER_SLOTS
_RIGHT = _CHAIN + 2 * LONGEST_CHAIN
_TALLY = _RIGHT + 2 * (MOST_OPTIONS + 1)
CONTEXT_WORDS = _TALLY + TALLY_WORDS


class Machine:
    """On the class, a cell reads as its index; on an instance, as its value."""

    # The state. Words 0 and 1, and each player's row 0, are generators.
    time = Cell("words", 2)  # ms, not counting `paused`
    paused = Cell("words", 3)
    deadline = Cell("words", 4)
    race = Cell("words", 5)  # the question that the wake times belong to
    top = Cell("words", 6)  # the innermost waiting frame
    question = Cell("words", 7)
    actors = Cell("words", 8)
    player = Cell("words", 9)  # 0 once the game is over
    moves = Cell("words", 10)
    timeouts = Cell("words", 11)
    lost = Cell("words", 12)
    winners = Cell("words", 13)
    is_decided = Cell("words", 14)  # by `win`, rather than by score
    picked = Cell("words", 15)  # who has made a secret choice that has not resolved
    ended_at = Cell("words", 16)  # the site of the `win`, `lose` or `end game`, if there was one
    wake = _per_player(1)
    pick = _per_player(2)
    decisions = _per_player(3)
    score = _per_player(4)
    lost_at = _per_player(5)
    median = _per_player(6)
    temper = _per_player(7)  # spread in thousandths, times a million and one, plus rate in ppm

    # The context. The bridge knows the first six by number.
    host_object = Cell("context", 0)
    state_object = Cell("context", 1)
    scratch_address = Cell("context", 2)
    backup_address = Cell("context", 3)
    count = Cell("context", 4)
    wrong_count = Cell("context", 5)
    mode = Cell("context", 6)
    answer = Cell("context", 7)
    seat = Cell("context", 8)  # 0 for whoever is next
    at = Cell("context", 9)  # -1 for no given time
    peeked = Cell("context", 10)
    fuel = Cell("context", 11)
    most_steps = Cell("context", 12)
    budget = Cell("context", 13)
    unwinding = Cell("context", 14)
    unwound_at = Cell("context", 15)
    result = Cell("context", 16)
    chain_length = Cell("context", 17)
    listening = Cell("context", 18)
    ready = Cell("context", 19)
    willing = Cell("context", 20)
    game = Cell("context", 21)
    is_midgame = Cell("context", 22)
    total_moves = Cell("context", 23)
    tally_length = Cell("context", 24)
    keeps_tally = Cell("context", 25)
    skips_invariants = Cell("context", 26)
    is_showing = Cell("context", 27)
    is_counting = Cell("context", 28)
    explained = Cell("context", 29)  # -1 for no action
    running = Cell("context", 30)  # the site of the statement, in the profiled build
    follows_secret = Cell("context", 31)  # the mover cannot know the last move: a secret choice
    have_all_lost = Cell("context", 32)
    wins = Row("context", _PLAYERS)
    given_median = Row("context", _PLAYERS + PLAYER_SLOTS)
    given_temper = Row("context", _PLAYERS + 2 * PLAYER_SLOTS)
    outcome = Row("context", _PLAYERS + 3 * PLAYER_SLOTS)
    lead = Row("context", _PLAYERS + 4 * PLAYER_SLOTS)
    chain = Row("context", _CHAIN)
    right = Row("context", _RIGHT)
    wrong = Row("context", _RIGHT + MOST_OPTIONS + 1)
    tally = Row("context", _TALLY)
    counts = Row("context", CONTEXT_WORDS)  # by counter, then by player, with 0 for no seat

    # Constants of one game.
    checked = 1
    can_deposit = 0
    seats: int
    everyone: int
    kinds: int
    field_words: int
    lines: int
    ties: int
    invariants: int
    metrics: int
    scratch_size: int
    reported: int  # counters, of actions and triggers, that come first and are in both builds
    holdables: int  # items of the kinds that a player can hold

    # Tables of one game: by kind, by `kind_base[kind] + piece`, by place, and others.
    kind_first: Sequence[int]
    kind_end: Sequence[int]
    kind_words: Sequence[int]
    kind_where: Sequence[int]
    kind_seen: Sequence[int]
    kind_secret: Sequence[int]
    kind_base: Sequence[int]
    kind_places: Sequence[int]
    kind_holdable: Sequence[int]  # where its items start among the holdables, or -1
    face: Sequence[int]
    first_copy: Sequence[int]
    copies: Sequence[int]
    place_at: Sequence[int]
    place_capacity: Sequence[int]  # 0 for a zone
    place_viewers: Sequence[int]
    place_top_viewers: Sequence[int]
    place_owner: Sequence[int]
    initial: Sequence[int]
    move_ends: Sequence[int]
    ranks: Sequence[int]
    frame_slots: Sequence[int]  # by wait site; entry 0 is for the fields
    slots: Sequence[int]

    # Functions that the compiler writes, and the call back into Python.
    play: Callable[[], int]
    resume: Callable[[int, int], int]
    run_rule: Callable[[int, int, int, int], int]
    host: Callable[[int, int, int, int, int], int]

    def __init__(
        self, state: bytearray, context: bytearray, scratch: bytearray, facts: Mapping[str, Any]
    ) -> None:
        view = memoryview(state)
        self.small, self.numbers, self.words = view.cast("H"), view.cast("i"), view.cast("q")
        self.context, self.scratch = memoryview(context).cast("q"), memoryview(scratch).cast("i")
        self._facts = facts

    def __getattr__(self, name: str) -> Any:
        try:
            return self._facts[name]
        except KeyError:
            raise AttributeError(name) from None
