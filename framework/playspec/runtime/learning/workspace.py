"""The memory in which states are read as features, and turns are planned."""

from __future__ import annotations

from collections.abc import Callable

from playspec.runtime.machine import PLAYER_SLOTS, Machine
from playspec.runtime.memory import Block, Cell, Records, Row

ONE = 1 << 23  # as a feature's amount, which leaves room for the 24 halvings of an order
UNIT = 1 << 20  # as a value
FINE = 64  # parts of a point
HIDDEN = 32  # sums that a value is made of
LONGEST_LEFT = 2  # usual games
SUM_WORDS = HIDDEN // 2  # that they take, as 32-bit floats
BINS = 32
PROMISES = 2039
FIRST_ENTRIES, ORDERED_ENTRIES = 8, 24  # of a list of numbers, and of one of items
LONGEST_PLAN, MOST_CANDIDATES, STRANGERS = 24, 64, 16

# What a reader makes of its cell.
NUMBER, ITEM, ZONE, ITEMS, NUMBERS, UNSEEN_VALUE = range(6)
BINNED, SIZE, BINNED_ENTRIES, PAIR, STANDINGS, HOLDING = range(6, 12)
# Where a player stands among those who have something on an item.
ALONE, AHEAD, LEVEL, BEHIND, RANKS = range(5)
# As a row's outcome, for one that is not the end of a game.
GOING_ON, CUT_SHORT = -1, -2

_header = Block("ledger")


def _of_game(name: str) -> Cell:
    declared: Cell = vars(Machine)[name]
    return declared


def _row_of_game(name: str) -> Row:
    declared: Row = vars(Machine)[name]
    return declared


class Workspace:
    """Takes the machine's place. The state and the context are still the game's."""

    entrance = _header.cell()
    state_words = _header.cell()
    field_words = _header.cell()
    seats = _header.cell()
    dice = _header.cell()

    # The features of a state are a list of entries, each a column and an amount.
    entries_at = _header.cell()
    kept = _header.cell()  # those that belong to recorded rows, and are not to be written over
    length = _header.cell()
    per_entry = Records("ledger", base=entries_at)
    column = per_entry.field()
    amount = per_entry.field()

    # The first columns of what the state's header holds.
    seat_column = _header.cell()
    actors_column = _header.cell()
    lost_column = _header.cell()
    over_column = _header.cell()
    clock_column = _header.cell()  # 0 in a game with no clock
    variables = _header.cell()  # for a value: by wait site, a table of words and their columns
    questions = _header.cell()  # a table of columns, by site
    own_question = _header.cell()  # for a value: the offset to such a column for who is asked
    width = _header.cell()

    # A reader turns one cell, or the list that starts there, into entries. A table is an index of
    # the ledger. The other indexes are of the small cells, and 0 if they do not apply.
    readers = _header.cell()
    readers_at = _header.cell()
    per_reader = Records("ledger", base=readers_at)
    reading = per_reader.field()
    at = per_reader.field()
    is_wide = per_reader.field()
    first_column = per_reader.field()
    is_guarded = per_reader.field()  # by one of the next three
    viewers_at = per_reader.field()
    holder_seen_at = per_reader.field()
    holder_place_at = per_reader.field()
    faces = per_reader.field()  # a table, by piece
    unseen_column = per_reader.field()  # 0 unless its pieces can be hidden
    seen_at = per_reader.field()
    first_piece = per_reader.field()
    memory = per_reader.field()
    extent = per_reader.field()  # a zone's words, the way through a list, or a pair's second faces
    order_offset = per_reader.field()  # to the columns of an order
    second_at = per_reader.field()
    second_faces = per_reader.field()
    claimant = per_reader.field()  # of a holding: the player whom the cell must name, or 0
    stamp = per_reader.field()

    # Who has seen each piece: pairs of a first small cell and an end.
    sightings = _header.cell()
    sightings_end = _header.cell()
    # Each cell of a secret value: its index, whether it is wide, and the index of its viewers.
    secrets = _header.cell()
    secrets_end = _header.cell()
    has_secrets = _header.cell()

    # Score lines, and those of the spec's values that serve as features.
    rules = _header.cell()
    rules_at = _header.cell()
    per_rule = Records("ledger", base=rules_at)
    export = per_rule.field()
    subject = per_rule.field()  # `me`, or 0 for the viewer
    argument = per_rule.field()  # or 0 for `me`; with owners, how many items there are
    owner_at = per_rule.field()  # if any, the first small cell that names an item's owner
    reads = per_rule.field()  # a mask of fields
    known_to = per_rule.field()
    rule_column = per_rule.field()
    is_binned = per_rule.field()
    is_line = per_rule.field()

    # The network. Each viewer has a state that it was last summed for, as most of one stays put.
    weights = _header.row(PLAYER_SLOTS)  # addresses
    head = _header.cell()  # an address
    bases = _header.row(PLAYER_SLOTS)
    sums = _header.row(PLAYER_SLOTS)
    spare_sums = _header.cell()
    no_sums = _header.cell()
    dependants = _header.cell()  # a table, by word, of where that word's readers begin
    fields_in = _header.cell()  # a table, by word, of masks of fields
    changed_fields = _header.cell()
    results = _header.row(PLAYER_SLOTS)  # of the rules, in each base
    changed = _header.cell()
    dirty = _header.cell()
    epoch = _header.cell()

    # What a player seeks.
    side = _header.row(PLAYER_SLOTS)
    lines = _header.cell()
    own_worth = _header.cell()  # of FINE points, in UNIT * UNIT
    rival_worth = _header.cell()
    win_worth = _header.cell()  # in UNIT
    usual_moves = _header.cell()
    points = _header.row(PLAYER_SLOTS)
    own_points = _header.cell()
    rival_points = _header.cell()
    result = _header.cell()

    # Planning.
    actions = _header.cell()
    first_moves = _header.cell()  # a table, by action, of the lowest number of its moves
    pass_move = _header.cell()  # or -1
    viewer = _header.cell()
    effort = _header.cell()
    noise = _header.cell()  # the most that is added to a plan's value, by chance
    is_guessing = _header.cell()  # from `actual`, rather than rewinding to worlds that were given
    salt = _header.cell()
    mover = _header.cell()
    stream = _header.cell()
    known = _header.cell()
    is_surprised = _header.cell()
    actual = _header.cell()
    strangers = _header.cell()  # states of other games, whose secret values a guess borrows
    snapshots = _header.cell()
    snapped = _header.row(LONGEST_PLAN + 1)  # the node whose state each snapshot is
    path = _header.row(LONGEST_PLAN + 1)
    plan = _header.row(LONGEST_PLAN)
    is_revising = _header.cell()  # the rest of an earlier plan
    cursor = _header.cell()  # the next move of `plan` that a dive would copy
    plan_length = _header.cell()
    nodes = _header.cell()
    most_nodes = _header.cell()
    nodes_at = _header.cell()
    per_node = Records("ledger", base=nodes_at)
    action = per_node.field()
    parent = per_node.field()
    child = per_node.field()  # the first. They lie side by side, with the untried ones last.
    children = per_node.field()
    tried = per_node.field()
    unfinished = per_node.field()  # children below which there is more to try
    is_mixed = per_node.field()  # whether its children are of several actions
    may_pass = per_node.field()
    toll = per_node.field()  # what the moves that lead here must earn
    best = per_node.field()
    total = per_node.field()  # of a leaf's samples
    samples = per_node.field()
    doubt = per_node.field()  # how many more samples must agree before its value is taken as exact
    promise = _header.row(PROMISES)  # by a hash of an action: how often it has begun the best plan
    candidates = _header.cell()
    candidate = _header.row(MOST_CANDIDATES + 1)
    faults = _header.cell()
    first_fault = _header.cell()  # room for its chain

    # Self-play records rows: what a viewer saw, or how their game ended.
    exploring = _header.cell()  # one turn in so many begins with a random move
    erring = _header.cell()  # the same for an erratic player, or 0 if no game has one
    is_midgame = _header.cell()
    most_moves = _header.cell()
    erratic = _header.cell()  # this game's erratic player, if there is such a seat
    unrecorded = _header.cell()  # those who have moved since their last row
    games = _header.cell()
    turns = _header.cell()
    most_kept = _header.cell()
    rows = _header.cell()
    most_rows = _header.cell()
    rows_at = _header.cell()
    per_row = Records("ledger", base=rows_at)
    row_game = per_row.field()
    row_viewer = per_row.field()
    row_end = per_row.field()
    row_outcome = per_row.field()
    row_own = per_row.field()
    row_rival = per_row.field()

    # Games that are stepped side by side. The arrays that the caller reads are given by address.
    lanes = _header.cell()
    lane = _header.cell()
    seed = _header.cell()
    lane_states = _header.cell()
    next_states = _header.cell()
    observations = _header.cell()
    masks = _header.cell()
    mask_width = _header.cell()
    listed = _header.cell()  # a sorted table of the actions that have a place of their own, or 0
    listed_count = _header.cell()
    spare_actions = _header.cell()  # by lane: those that stand in the mask's other places
    pays_score = _header.cell()
    rewards = _header.cell()
    lanes_at = _header.cell()
    per_lane = Records("ledger", base=lanes_at)
    lane_action = per_lane.field()
    lane_player = per_lane.field()
    lane_is_done = per_lane.field()
    lane_deals = per_lane.field()

    # The game's own.
    player, actors, lost, winners = map(_of_game, ("player", "actors", "lost", "winners"))
    picked, question, moves, top = map(_of_game, ("picked", "question", "moves", "top"))
    frame_site, frame_caller = map(_row_of_game, ("frame_site", "frame_caller"))
    time, deadline, mode, work = map(_of_game, ("time", "deadline", "mode", "work"))
    game_stream, clock_stream = map(_of_game, ("game_stream", "clock_stream"))
    count, wrong_count, unseen_by = map(_of_game, ("count", "wrong_count", "unseen_by"))
    have_all_lost, chain_length = map(_of_game, ("have_all_lost", "chain_length"))
    right, wrong, score, outcome = map(_row_of_game, ("right", "wrong", "score", "outcome"))
    chain_site, chain_detail = map(_row_of_game, ("chain_site", "chain_detail"))

    # What the bridge supplies: the game, and all that is done in floating point.
    host: Callable[[int, int, int, int], int]
    add_up: Callable[[int, int, int], int]
    respond: Callable[[int], int]
    write_row: Callable[[int], int]
    fill_bytes: Callable[[int, int, int], int]

    def __init__(self, state: bytearray, context: bytearray, ledger: bytearray) -> None:
        view = memoryview(state)
        self.small, self.numbers, self.words = view.cast("H"), view.cast("i"), view.cast("q")
        self.context, self.ledger = memoryview(context).cast("q"), memoryview(ledger).cast("q")


HEADER_WORDS = _header.size
