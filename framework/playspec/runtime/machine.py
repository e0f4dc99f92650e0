"""The memory that a game runs in, and the codes that pass through it.

A state is one block, seen as `small` (16 bits), `numbers` (32) or `words` (64). The `context`
and the `scratch` lists belong to one thread, and hold nothing from one call to the next.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from mmap import mmap
from typing import Any

from playspec.runtime.memory import Block, Records, Row

MOST_MOVES = 100_000
WIDEST_SET = 8  # words, of a board's set that is kept in variables
MOST_OPTIONS = 65_536
MOST_STEPS = 400_000_000
EVERY_OPTION = -2  # as `explained`: tell which piece each option that has a twin stands for
MOST_OUTCOMES = 65_536  # of explicit chance, between two moves
LONGEST_CHAIN = 256
TALLY_WORDS = 262_144
LONGEST_JOURNAL = TALLY_WORDS - MOST_OUTCOMES  # of one call
PLAYER_SLOTS = 16
NEVER = 2**60
NO_TIME = -1  # of a move that is made when the mover's reflexes allow

# What a rule returns in place of a value.
WAIT, UNWIND, FAULT = -(2**62), 1 - 2**62, 2 - 2**62
REFUSED = 1  # what `enter` gives for an illegal move
# Answers that are not moves.
SKIPPED, STUCK, LATE, REDRAW = -1, -2, -3, -4
# What a question does when it is reached.
WAITING, AUTOMATIC, LISTING, ANSWERING, TIMING_OUT = range(5)
# Whether the clock runs for a question, and whether being late means no move or a random one.
UNTIMED, ON_THE_CLOCK, ON_A_TIMER = range(3)
# What `enter` can be asked to do.
START, APPLY, LIST, TIME_OUT, ASK_AGAIN, SAMPLE, PLAY_OUT, RUN_RULE, SCORE, TALLY = range(10)
# To exchange two pieces wherever they are; and to give a sample dice of its own.
EXCHANGE, RESEED = 10, 11
EVALUATE = -1  # an export, for a player, with at most one argument
# The same, for a bot that looks ahead. Each gives FAULT, or else the player who moves next.
REWIND, TRY_MOVE, ROLL_OUT, JUDGE = range(12, 16)
# What a move is worth to a bot, from 0 for the worst. An outcome may also be undecided.
BEST_BITS = 16
BEST, UNDECIDED = 1 << BEST_BITS, -1
# What `keeps_tally` can be, other than 0.
BRIEF_ROWS, FULL_ROWS = 1, 2
# What the host is told. All but PLUGIN need the checked build and a listener.
PLUGIN, CHOSE, PLAYED, TIMED_OUT, MOVED, REVEALED, SHUFFLED, NOTED, EXPLAINED = range(9)
# Chance, whose result the listener may replace.
ROLLED, DRAWING, PICKING = range(9, 12)
# Explicit chance has no outcome yet. The host is told which of these it is, and replies nothing.
UNDECIDED_CHANCE = 12
OF_A_DIE, OF_OPTIONS, OF_A_SHUFFLE, OF_A_ZONE, OF_PIECES = range(5)
# A fault's detail, where one site can fail in several ways.
TOO_MANY_OPTIONS, TOO_MANY_MOVES = 1, 2

_header, _context = Block("words"), Block("context")


class Machine:
    """A game's memory by name. On the class, a cell reads as its index."""

    # The state begins with these. A stream is the state of a generator: see `chance`.
    game_stream = _header.cell()
    clock_stream = _header.cell()
    time = _header.cell()  # ms, not counting `paused`
    paused = _header.cell()
    deadline = _header.cell()
    race = _header.cell()  # the question that the wake times belong to
    top = _header.cell()  # the innermost waiting frame
    question = _header.cell()
    actors = _header.cell()
    player = _header.cell()  # 0 once the game is over
    moves = _header.cell()
    timeouts = _header.cell()
    late = _header.cell()  # those whose latest move a timer made
    lost = _header.cell()
    winners = _header.cell()
    is_decided = _header.cell()  # by `win`, rather than by score
    picked = _header.cell()  # who has made a secret choice that has not resolved
    ended_at = _header.cell()  # the site of the `win`, `lose` or `end game`, if there was one
    is_arranged = _header.cell()  # by hand, so that no invariant need hold

    # Then comes a record for each player.
    per_player = Records("words", _header.size, first=1)
    bot_stream = per_player.field()
    wake_tick = per_player.field()  # see `clock`; 0 while asleep
    pick = per_player.field()
    decisions = per_player.field()
    began_at = per_player.field()  # the first move that they made while nobody else was asked
    score = per_player.field()
    lost_at = per_player.field()
    median = per_player.field()  # of the reaction time, in ms
    spread, mistake_rate = per_player.halves()  # in thousandths, and in millionths

    # The first word of a waiting frame, by the frame's address, as `compiler.resume` writes it.
    frame_site, frame_caller = Records("words").halves()

    # The context.
    host_object = _context.cell()
    state_object = _context.cell()
    scratch_address = _context.cell()
    backup_address = _context.cell()
    count = _context.cell()
    wrong_count = _context.cell()
    mode = _context.cell()
    answer = _context.cell()
    seat = _context.cell()  # 0 for whoever is next
    at = _context.cell()  # the time of the answer, or NO_TIME
    peeked = _context.cell()
    fuel = _context.cell()
    most_steps = _context.cell()
    budget = _context.cell()
    unwinding = _context.cell()
    unwound_at = _context.cell()
    result = _context.cell()
    chain_length = _context.cell()
    listening = _context.cell()
    ready = _context.cell()
    willing = _context.cell()
    game = _context.cell()
    is_midgame = _context.cell()
    total_moves = _context.cell()
    tally_length = _context.cell()
    keeps_tally = _context.cell()
    skips_invariants = _context.cell()
    is_showing = _context.cell()
    is_counting = _context.cell()
    explained = _context.cell()  # -1 for no action, or EVERY_OPTION
    running = _context.cell()  # the site of the statement, in the profiled build
    follows_secret = _context.cell()  # the mover cannot know the last move: a secret choice
    have_all_lost = _context.cell()
    first_free = _context.cell()  # for RUN_RULE: scratch is unused from here on
    chance_is_explicit = _context.cell()
    outcomes_given = _context.cell()
    outcomes_used = _context.cell()
    has_pins = _context.cell()  # whether public outcomes are given apart from the others
    pins_given = _context.cell()
    pins_used = _context.cell()
    witness = _context.cell()  # the player for whom a journal is kept, or 0
    journal_length = _context.cell()
    chooser = _context.cell()  # with a witness: who made the move, or 0 if time ran out
    chosen = _context.cell()
    chosen_at = _context.cell()
    unseen_by = _context.cell()  # those who do not know one of the secrets that were read
    # For a listener: the same of what the rules do, without the lists of moves and the invariants.
    unknown_to = _context.cell()
    excused = _context.cell()  # a piece whose use is noted in the next cell instead
    has_used_excused = _context.cell()
    worlds = _context.cell()  # how many states are kept behind this one, to rewind to
    told_move = _context.row(PLAYER_SLOTS)  # with a witness: the latest that each player's log has
    work = _context.cell()  # in the learning build: see `compiler.work`
    undo_top = _context.cell()  # the words of the undo log that are in use
    found_set = _context.row(WIDEST_SET)  # the result of a value that is asked for its members
    wins = _context.row(PLAYER_SLOTS)
    given_median = _context.row(PLAYER_SLOTS)
    given_spread = _context.row(PLAYER_SLOTS)
    given_mistake_rate = _context.row(PLAYER_SLOTS)
    given_form = _context.row(8 * PLAYER_SLOTS)  # by figure, and then by player
    outcome = _context.row(PLAYER_SLOTS)
    lead = _context.row(PLAYER_SLOTS)
    points = _context.row(PLAYER_SLOTS)
    team = _context.row(PLAYER_SLOTS)  # see `teams`
    mates = _context.row(PLAYER_SLOTS)
    chain_site = _context.row(LONGEST_CHAIN)
    chain_detail = _context.row(LONGEST_CHAIN)
    right = _context.row(MOST_OPTIONS + 1)
    wrong = _context.row(MOST_OPTIONS + 1)
    tally = _context.row(TALLY_WORDS)
    outcomes = _context.row(MOST_OUTCOMES)
    # Games are never tallied while they are traced, so these share that room.
    pins = Row("context", tally.at)
    journal = Row("context", tally.at + MOST_OUTCOMES)
    # Last, since its length depends on the game. By counter, then by player, with 0 for no seat.
    counts = _context.row(0)

    # Constants of one game.
    checked = traced = 1
    can_deposit = 0
    seats: int
    everyone: int
    kinds: int
    field_words: int
    lines: int
    ties: int
    invariants: int
    metrics: int
    team_rule: int
    scratch_size: int
    has_audiences: int  # whether an expression says who sees some field
    undo_at: int  # in the context, behind the counts, if the game has trials
    reported: int  # counters, of actions and triggers, that come first and are in both builds
    holdables: int  # items of the kinds that a player can hold

    # Tables of one game: by kind, by `kind_base[kind] + piece`, by place, and others.
    kind_first: Sequence[int]
    kind_end: Sequence[int]
    kind_words: Sequence[int]
    kind_where: Sequence[int]
    kind_seen: Sequence[int]
    kind_secret: Sequence[int]
    kind_is_open: Sequence[int]  # whether all that comes of drawing its pieces is public
    kind_references: Sequence[int]
    kind_base: Sequence[int]
    kind_places: Sequence[int]
    kind_holdable: Sequence[int]  # where its items start among the holdables, or -1
    face: Sequence[int]
    first_copy: Sequence[int]
    copies: Sequence[int]
    place_at: Sequence[int]
    place_capacity: Sequence[int]  # 0 for a zone
    place_viewers: Sequence[int]
    place_viewers_at: Sequence[int]  # among the small cells, or 0 if they never change
    place_top_viewers: Sequence[int]
    place_owner: Sequence[int]
    initial: Sequence[int]
    move_ends: Sequence[int]
    ranks: Sequence[int]
    saved_from: Sequence[int]  # by wait site less 1, into the next
    saved_words: Sequence[int]  # of its frame; negative for a list
    frame_slots: Sequence[int]  # by wait site; entry 0 is for the fields
    slots: Sequence[int]  # those that can refer to a piece, each a record of these three
    per_slot = Records("slots")
    slot_kind = per_slot.field()
    slot_shape = per_slot.field()
    slot_at = per_slot.field()
    references: Sequence[int]  # the spec's fields that can name a secret piece, likewise
    per_reference = Records("references")
    reference_at = per_reference.field()
    reference_is_list = per_reference.field()
    reference_memory = per_reference.field()  # from each cell to the mask of who remembers it

    # Functions that the compiler writes, and the call back into Python.
    play: Callable[[], int]
    resume: Callable[[int, int], int]
    run_rule: Callable[[int, int, int, int], int]
    host: Callable[[int, int, int, int, int], int]

    def __init__(
        self,
        state: bytearray,
        context: bytearray,
        scratch: bytearray | mmap,
        facts: Mapping[str, Any],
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


CONTEXT_WORDS = _context.size  # without the counts
# A stream is passed around as the index of its word.
GAME_STREAM, CLOCK_STREAM = Machine.game_stream, Machine.clock_stream
BOT_STREAMS: int = vars(Machine)["bot_stream"].at
STREAM_STRIDE = Machine.per_player.size


def header_words(seats: int) -> int:
    return _header.size + seats * Machine.per_player.size
