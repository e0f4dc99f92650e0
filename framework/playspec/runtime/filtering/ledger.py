"""The memory of a history filter, beside the state and the context of the game that it replays."""

from __future__ import annotations

from playspec.runtime.bits import shift_right, wrapping_add
from playspec.runtime.generator import GAMMA, mix
from playspec.runtime.machine import PLAYER_SLOTS, Machine
from playspec.runtime.memory import Block, Cell, Records, Row

NO_STEP = 2**40
ALL_MISSED = -1  # of a move's arguments: not even its name is known
NO_CHOICE = -1
EPOCH_SHIFT = 32  # a sighting in the evidence is a face, and above it an epoch
LANES, BLOCKERS = 16, 8
# A step on a tape is these two words, and then entries of the journal.
CHOICE, SALT, STEP_HEAD = 0, 1, 2
# A grade is how far a replay got: its step, and below that how nearly that step fitted.
GRADE_BITS = 32
PLAYED_GRADE = 1 << 20

_header, _game = Block("ledger"), vars(Machine)


def _table() -> Records:
    return Records("ledger", base=_header.cell())


class Ledger:
    """Takes the machine's place in the filter. Its pieces are a journal's subjects."""

    # Given at the start.
    entrance = _header.cell()
    state_words = _header.cell()
    seats = _header.cell()
    kinds = _header.cell()
    subjects = _header.cell()
    fields = _header.cell()
    move_count = _header.cell()
    stride = _header.cell()  # steps from one checkpoint to the next
    ignores_logs = _header.cell()  # and the witness's own options, to find what those give away
    dice = _header.cell()
    tape_room = _header.cell()

    effort = _header.cell()  # the steps that may be replayed before returning
    pays_for_fuel = _header.cell()  # not in mixing, or a better compiler would deal other samples
    alarm = _header.cell()  # why it must return sooner
    steps = _header.cell()  # of evidence
    open_step = _header.row(PLAYER_SLOTS)  # each player's latest move

    # The candidate.
    grade = _header.cell()
    taped = _header.cell()  # steps on its tape, which may go on past the first that does not fit
    unverified = _header.cell()  # from this step on, its checkpoints were patched or are stale
    must_verify = _header.cell()
    careful_until = _header.cell()  # patches have failed up to this step
    stuck_count = _header.cell()
    stuck_epoch = _header.cell()  # the shuffles in that step before it first showed something else
    wanted_at = _header.cell()  # in `evidence`: the faces that should have been sighted then
    wanted_count = _header.cell()
    blocker = _header.row(BLOCKERS)  # some moves that were legal where the real one was not
    is_surveyed = _header.cell()
    variables = _header.cell()  # its hidden rolls, draws and choices
    outcome_count = _header.cell()
    loose_count = _header.cell()

    # The search.
    best_grade = _header.cell()
    failures = _header.cell()
    kicks = _header.cell()
    stuck_digest = _header.cell()
    swept = _header.cell()  # variables, from the latest back, in this pass
    passes = _header.cell()
    dwelt = _header.cell()  # on the current one
    breadth = _header.cell()  # the most options that a hidden choice of no pieces has had
    setbacks = _header.cell()  # verifications that have failed since one last passed
    boldness = _header.cell()  # how many swaps to try at once, or 0 for any number

    # The change that is being tried.
    first_changed = _header.cell()
    swap_count = _header.cell()
    redrawn_from = _header.cell()  # a range of variables, of which one in `redraw_odds` is redrawn
    redrawn_to = _header.cell()
    redraw_odds = _header.cell()
    redraw_salt = _header.cell()
    exchanged = _header.row(2)  # two steps whose hidden choices change places
    has_twins = _header.cell()  # two copies are swapped, which changes earlier sightings
    is_afresh = _header.cell()  # the tape is ignored
    drafted = _header.cell()  # the steps that the replay wrote
    met_shuffle = _header.cell()

    # What the witness noticed in the latest step.
    digest = _header.cell()
    sketch = _header.row(2)
    lane = _header.row(LANES)
    sighted_count = _header.cell()
    epoch = _header.cell()  # the shuffles so far; and then as `stuck_epoch`
    first_sighted = _header.cell()  # of that epoch, in this list and in the evidence alike
    made_by = _header.cell()
    missed_by = _header.row(PLAYER_SLOTS)

    per_kind = _table()
    kind_first = per_kind.field()
    kind_end = per_kind.field()
    kind_places = per_kind.field()  # with one more record, for the end of the last
    kind_base = per_kind.field()

    per_subject = _table()
    face = per_subject.field()
    kind_of = per_subject.field()
    first_copy = per_subject.field()
    copies = per_subject.field()
    where_at = per_subject.field()
    seen_at = per_subject.field()  # 0 unless it is a piece that can be hidden
    # As the survey of the tape finds it.
    last_drawn = per_subject.field()
    pool = per_subject.field()
    free_from = per_subject.field()  # the first step from which nobody would notice a swap
    debut = per_subject.field()  # the step that drew it for its first sighting
    is_needed_later = per_subject.field()
    lies_in = per_subject.field()
    is_known = per_subject.field()
    holders = per_subject.field()  # who can see it where it lies, if the witness cannot
    loose = per_subject.field()  # a list: the pieces that the witness has not seen since drawn
    # In the change.
    renamed = per_subject.field()
    renamed_from = per_subject.field()
    swapped = per_subject.field()  # a list: one piece of each swap
    is_matched = per_subject.field()

    per_sighting = _table()  # there is room for `2 * subjects`
    sighted = per_sighting.field()
    sighted_group = per_sighting.field()  # alike for those that came in no order
    stuck_group = per_sighting.field()
    sighted_epoch = per_sighting.field()
    stuck_sighted = per_sighting.field()  # by the candidate, in the epoch that does not fit
    label = per_sighting.field()
    named = per_sighting.field()

    per_place = _table()
    place_at = per_place.field()
    place_capacity = per_place.field()
    place_viewers = per_place.field()
    place_viewers_at = per_place.field()
    place_has_top = per_place.field()

    per_field = _table()
    field_is_small = per_field.field()
    field_at = per_field.field()
    field_stride = per_field.field()
    field_holders = per_field.field()  # a kind
    field_values = per_field.field()  # the base of a kind, or -1
    field_viewers = per_field.field()
    field_memory = per_field.field()

    per_move = _table()
    move_first = per_move.field()
    move_name = per_move.field()
    move_has_namesake = per_move.field()
    move_has_pieces = per_move.field()
    move_arguments = per_move.field()  # with one more record, likewise

    per_argument = _table()
    argument_stride = per_argument.field()
    argument_radix = per_argument.field()
    argument_low = per_argument.field()
    argument_labels = per_argument.field()
    argument_fewest = per_argument.field()
    argument_ranks = per_argument.field()
    argument_kind = per_argument.field()  # -1 unless it is secret

    per_rank = _table()
    ranks = per_rank.field()
    per_site = _table()
    title = per_site.field()

    per_step = _table()
    mover = per_step.field()  # 0 if time ran out
    action = per_step.field()  # with 0 for each digit that was missed
    action_time = per_step.field()
    missed = per_step.field()  # a mask of its arguments
    real_digest = per_step.field()
    real_sketch_low = per_step.field()
    real_sketch_high = per_step.field()
    pins_at = (
        per_step.field()
    )  # in `evidence`: the public outcomes, what was heard, and the faces sighted
    words_at = per_step.field()
    faces_at = per_step.field()
    tape_at = per_step.field()
    draft_at = per_step.field()
    variables_before = per_step.field()

    per_evidence = _table()
    evidence = per_evidence.field()
    per_tape = _table()
    tape = per_tape.field()
    per_draft = _table()
    draft = per_draft.field()
    # Copies of the state. Checkpoint 0 is the end of a candidate that fits.
    per_checkpoint = _table()
    checkpoint = per_checkpoint.field()
    per_draft_checkpoint = _table()
    draft_checkpoint = per_draft_checkpoint.field()

    # The game's state.
    small: memoryview
    numbers: memoryview
    words: memoryview
    game_stream: Cell = _game["game_stream"]
    time: Cell = _game["time"]
    paused: Cell = _game["paused"]
    deadline: Cell = _game["deadline"]
    question: Cell = _game["question"]
    actors: Cell = _game["actors"]
    player: Cell = _game["player"]
    lost: Cell = _game["lost"]
    winners: Cell = _game["winners"]
    score: Row = _game["score"]

    # The game's context.
    witness: Cell = _game["witness"]
    fuel: Cell = _game["fuel"]
    count: Cell = _game["count"]
    wrong_count: Cell = _game["wrong_count"]
    right: Row = _game["right"]
    wrong: Row = _game["wrong"]
    outcomes: Row = _game["outcomes"]
    outcomes_given: Cell = _game["outcomes_given"]
    outcomes_used: Cell = _game["outcomes_used"]
    has_pins: Cell = _game["has_pins"]
    pins: Row = _game["pins"]
    pins_given: Cell = _game["pins_given"]
    pins_used: Cell = _game["pins_used"]
    journal: Row = _game["journal"]
    journal_length: Cell = _game["journal_length"]
    chooser: Cell = _game["chooser"]
    chosen: Cell = _game["chosen"]
    chosen_at: Cell = _game["chosen_at"]
    told_move: Row = _game["told_move"]

    def __init__(self, memory: bytearray) -> None:
        self.ledger = memoryview(memory).cast("q")

    def host(self, request: int, a: int, b: int, c: int) -> int:
        raise NotImplementedError("The filter runs only as machine code.")


HEADER_WORDS = _header.size


def draw(m: Ledger) -> int:
    m.dice = wrapping_add(m.dice, GAMMA)
    return shift_right(mix(m.dice), 1)


def draw_below(m: Ledger, bound: int) -> int:
    return shift_right(draw(m), 31) * bound >> 32


def frontier(m: Ledger) -> int:
    """The first step that the candidate does not fit."""
    return m.grade >> GRADE_BITS
