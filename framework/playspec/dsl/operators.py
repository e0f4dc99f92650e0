"""The table of operators and built-in functions: all that is known of each, but for its lowering.

`operator_entry.py` says what each part of an entry means.
"""

from __future__ import annotations

import operator

from playspec.dsl import folds, intervals
from playspec.dsl.folds import plain
from playspec.dsl.operator_entry import Gives, Operator, Takes


def entries() -> list[Operator]:
    return [each for each in globals().values() if isinstance(each, Operator)]


# An entry's first line is its name and types.
# fmt: off

# Arithmetic

ADD = Operator(
    "+", (Takes.NUMBER, Takes.NUMBER), Gives.NUMBER,
    fold=plain(operator.add), interval=intervals.added,
)
SUBTRACT = Operator(
    "-", (Takes.NUMBER, Takes.NUMBER), Gives.NUMBER,
    fold=plain(operator.sub), interval=intervals.subtracted,
)
MULTIPLY = Operator(
    "*", (Takes.NUMBER, Takes.NUMBER), Gives.NUMBER,
    fold=plain(operator.mul), interval=intervals.multiplied,
)
DIVIDE = Operator(
    "//", (Takes.NUMBER, Takes.NUMBER), Gives.NUMBER,
    fold=plain(operator.floordiv), interval=intervals.divided,
)
MODULO = Operator(
    "%", (Takes.NUMBER, Takes.NUMBER), Gives.NUMBER,
    fold=plain(operator.mod), interval=intervals.remainder,
)
SMALLER = Operator(
    "smaller", (Takes.NUMBER, Takes.NUMBER), Gives.NUMBER,
    fold=plain(min), interval=intervals.smaller, is_safe_to_speculate=True,
)
LARGER = Operator(
    "larger", (Takes.NUMBER, Takes.NUMBER), Gives.NUMBER,
    fold=plain(max), interval=intervals.larger, is_safe_to_speculate=True,
)

# Comparisons and logic

EQUAL = Operator(
    "==", (Takes.SINGLE, Takes.SINGLE), Gives.TRUTH,
    fold=plain(operator.eq), is_safe_to_speculate=True, compares=True,
)
UNEQUAL = Operator(
    "!=", (Takes.SINGLE, Takes.SINGLE), Gives.TRUTH,
    fold=plain(operator.ne), is_safe_to_speculate=True, compares=True,
)
LESS = Operator(
    "<", (Takes.SINGLE, Takes.SINGLE), Gives.TRUTH,
    fold=plain(operator.lt), is_safe_to_speculate=True, compares=True,
)
AT_MOST = Operator(
    "<=", (Takes.SINGLE, Takes.SINGLE), Gives.TRUTH,
    fold=plain(operator.le), is_safe_to_speculate=True, compares=True,
)
IDENTICAL = Operator("is", (Takes.SINGLE, Takes.SINGLE), Gives.TRUTH, fold=folds.identical)
SAME = Operator("same", (Takes.COLLECTION, Takes.COLLECTION), Gives.TRUTH, compares=True)
CONTAINS = Operator(
    "contains", (Takes.COLLECTION, Takes.SINGLE), Gives.TRUTH, fold=folds.contains, compares=True
)
NOT = Operator(
    "not", (Takes.TRUTH,), Gives.TRUTH,
    fold=plain(operator.not_), is_safe_to_speculate=True, wraps=True,
)
AND = Operator(
    "and", (Takes.TRUTH, Takes.TRUTH), Gives.TRUTH,
    fold_lazily=folds.both, is_safe_to_speculate=True,
)
OR = Operator(
    "or", (Takes.TRUTH, Takes.TRUTH), Gives.TRUTH,
    fold_lazily=folds.either, is_safe_to_speculate=True,
)
EITHER = Operator(
    "either", (Takes.ANYTHING, Takes.ANYTHING), Gives.INFERRED,
    fold_lazily=folds.either, interval=intervals.of_either_side, length=intervals.longer_side,
    picks_a_side=True,
)
IF = Operator(
    "if", (Takes.TRUTH, Takes.ANYTHING, Takes.ANYTHING), Gives.INFERRED,
    fold_lazily=folds.if_else, interval=intervals.of_either_side, length=intervals.longer_side,
    picks_a_side=True,
)

# Conversions, which the checker puts in

TRUTH = Operator(
    "truth", (Takes.ANYTHING,), Gives.TRUTH, fold=plain(bool), is_safe_to_speculate=True, wraps=True
)
FIT = Operator(
    "fit", (Takes.SINGLE,), Gives.INFERRED,
    fold=folds.fit, interval=intervals.of_its_type, wraps=True,
)
FACE = Operator(
    "face", (Takes.SINGLE,), Gives.ITS_TYPE, fold=folds.face, is_safe_to_speculate=True, wraps=True
)
ORDINAL = Operator(
    "ordinal", (Takes.PIECE,), Gives.NUMBER, fold=lambda op, item: folds.face(op, item) - 1
)

# Making collections

LIST = Operator(
    "list", (Takes.SINGLE,), Gives.INFERRED,
    is_variadic=True, fold=lambda _, *values: values, interval=intervals.of_any_operand,
    length=lambda _, op: len(op.args),
)
RANGE = Operator(
    "range", (Takes.NUMBER, Takes.NUMBER), Gives.INFERRED,
    fold=folds.numbers, interval=intervals.ranged, length=intervals.range_length,
    has_no_repeats=True,
)
CONCAT = Operator(
    "concat", (Takes.COLLECTION, Takes.COLLECTION), Gives.INFERRED,
    fold=plain(operator.add), interval=intervals.of_any_operand,
    length=lambda bounds, op: sum(map(bounds.length, op.args)),
)
REPLACED = Operator(
    "replaced", (Takes.COLLECTION, Takes.NUMBER, Takes.SINGLE), Gives.ITS_TYPE,
    length=intervals.as_long_as_first,
)
SLICE = Operator(
    "slice", (Takes.COLLECTION, Takes.NUMBER, Takes.NUMBER), Gives.ITS_TYPE,
    fold=lambda _, values, start, stop: values[start:stop], length=intervals.slice_length,
    narrows=True,
)
MATCHING = Operator(
    "matching", (Takes.COLLECTION, Takes.SINGLE), Gives.ITS_TYPE, fold=folds.matching, narrows=True
)
WITHOUT = Operator(
    "without", (Takes.COLLECTION, Takes.COLLECTION), Gives.ITS_TYPE,
    fold=folds.without, narrows=True,
)
REVERSED = Operator(
    "reversed", (Takes.COLLECTION,), Gives.ITS_TYPE,
    is_function=True, fold=lambda _, values: values[::-1], narrows=True,
)
DISTINCT = Operator(
    "distinct", (Takes.COLLECTION,), Gives.ITS_TYPE,
    is_function=True, fold=folds.distinct, length=intervals.distinct_length, narrows=True,
    has_no_repeats=True,
)

# One value of a collection

INDEX = Operator(
    "index", (Takes.COLLECTION, Takes.NUMBER), Gives.INFERRED,
    fold=plain(operator.getitem), interval=intervals.of_first,
)
COUNT = Operator(
    "count", (Takes.COLLECTION,), Gives.NUMBER,
    is_function=True, fold=plain(len), interval=lambda bounds, op: (0, bounds.length(op.args[0])),
)
SUM = Operator(
    "sum", (Takes.NUMBERS,), Gives.NUMBER,
    is_function=True, fold=plain(sum), interval=intervals.summed,
)
ANY = Operator("any", (Takes.TRUTHS,), Gives.TRUTH, is_function=True, fold=plain(any))
ALL = Operator("all", (Takes.TRUTHS,), Gives.TRUTH, is_function=True, fold=plain(all))
FIRST = Operator(
    "first", (Takes.COLLECTION,), Gives.ITS_ELEMENT,
    is_function=True, fold=lambda _, values: values[0] if values else 0,
    interval=intervals.of_first_or_zero,
)
LAST = Operator(
    "last", (Takes.COLLECTION,), Gives.ITS_ELEMENT,
    is_function=True, fold=lambda _, values: values[-1] if values else 0,
    interval=intervals.of_first_or_zero,
)

# Chance

RANDOM = Operator(
    "random", (Takes.COLLECTION,), Gives.ITS_ELEMENT,
    is_function=True, interval=intervals.of_first_or_zero, is_chance=True,
)
ROLL = Operator(
    "roll", (Takes.NUMBER,), Gives.NUMBER,
    is_function=True, interval=lambda bounds, op: (1, max(1, bounds.interval(op.args[0])[1])),
    is_chance=True,
)

# Players and places

PLAYERS = Operator(
    "players", (), Gives.INFERRED,
    fold_lazily=folds.players, length=intervals.each_piece_once, has_no_repeats=True,
)
CLOCKWISE = Operator(
    "clockwise", (Takes.PLAYER,), Gives.ITEMS_OF_ITS_KIND,
    is_function=True, length=intervals.each_piece_once, has_no_repeats=True,
)
SEAT_AFTER = Operator("seat_after", (Takes.PLAYER, Takes.NUMBER), Gives.ITS_TYPE)
PLACE_OF = Operator(
    "place_of", (Takes.PIECE,), Gives.ITEMS_OF_ITS_KIND,
    is_function=True, length=intervals.each_piece_once, locates_piece=True,
)
OWNER_OF = Operator(
    "owner_of", (Takes.PIECE,), Gives.PLAYER_OR_NONE, is_function=True, locates_piece=True
)
NAME_OF = Operator("name_of", (Takes.PIECE,), Gives.ITS_TYPE, is_function=True, fold=folds.face)
# A piece of this item from its pool, as new. Only a `Let` may hold it, since it changes the state.
SPARE = Operator("spare", (Takes.PIECE,), Gives.ITS_TYPE)
# False for a piece that waits in its pool.
EXISTS = Operator("exists", (Takes.PIECE,), Gives.TRUTH)

# Repetition

# Of the remembered positions, and then of each part of the present one.
TIMES_SEEN = Operator(
    "times_seen", (Takes.ANYTHING,), Gives.NUMBER,
    is_variadic=True, interval=lambda bounds, op: (0, bounds.length(op.args[0])),
)

# Boards

STEP = Operator(
    "step", (Takes.SINGLE, Takes.DIRECTION), Gives.INFERRED,
    fold=folds.step, is_safe_to_speculate=True,
)
SHIFT = Operator("shift", (Takes.SINGLE, Takes.NUMBER), Gives.INFERRED, fold=folds.shift)
RAY = Operator(
    "ray", (Takes.SPACE, Takes.DIRECTION), Gives.ITEMS_OF_ITS_KIND,
    is_function=True, length=intervals.each_piece_once, has_no_repeats=True,
)
CONNECTED = Operator(
    "connected", (Takes.SPACE, Takes.SPACES), Gives.ITEMS_OF_ITS_KIND,
    is_function=True, length=intervals.each_piece_once, has_no_repeats=True,
)
GROUPS = Operator(
    "groups", (Takes.SPACES,), Gives.ITEMS_OF_ITS_KIND,
    is_function=True, length=intervals.each_piece_once, has_no_repeats=True,
)
SPACE_AT = Operator("space_at", (Takes.NUMBER, Takes.NUMBER), Gives.INFERRED, fold=folds.space_at)
# Each of the spaces once, in the order declared, and without none.
UNION = Operator(
    "union", (Takes.SPACES,), Gives.ITEMS_OF_ITS_KIND,
    fold=lambda _, spaces: tuple(sorted({*spaces} - {0})), length=intervals.distinct_length,
    has_no_repeats=True,
)

# Those that follow take an `Each` as a function of one space, which they call where they need to.

# The last operand is where each space leads.
CONNECTED_BY = Operator(
    "connected_by", (Takes.SPACE, Takes.SPACES, Takes.SPACES), Gives.ITEMS_OF_ITS_KIND,
    fold_lazily=folds.only_in_play, length=intervals.each_piece_once, has_no_repeats=True,
)
GROUPS_BY = Operator(
    "groups_by", (Takes.SPACES, Takes.SPACES), Gives.ITEMS_OF_ITS_KIND,
    fold_lazily=folds.only_in_play, length=intervals.each_piece_once, has_no_repeats=True,
)
# From the length of each space that a route may use, and those that it cannot pass.
LONGEST_ROUTE = Operator(
    "longest_route", (Takes.NUMBERS, Takes.SPACES), Gives.NUMBER, fold_lazily=folds.only_in_play
)

# Tiles. The last two operands are each space's tile and turn.

_LAID = Takes.COLLECTION, Takes.NUMBERS
FITS = Operator("fits", (Takes.SPACE, Takes.PIECE, Takes.NUMBER, *_LAID), Gives.TRUTH)
EDGE = Operator("edge", (Takes.SINGLE, Takes.DIRECTION, Takes.NUMBER, *_LAID), Gives.INFERRED)
FEATURE = Operator(
    "feature", (Takes.SPACE, Takes.PIECE, *_LAID), Gives.ITEMS_OF_ITS_KIND,
    length=intervals.each_piece_once, has_no_repeats=True,
)
JOINED = Operator(
    "joined", (Takes.SPACE, Takes.PIECE, Takes.SPACE, Takes.PIECE, *_LAID), Gives.TRUTH
)
OPEN_ENDS = Operator(
    "open_ends", (Takes.SPACE, Takes.PIECE, *_LAID), Gives.NUMBER, interval=intervals.open_ends
)

# Shapes

COVER = Operator(
    "cover", (Takes.SPACES, Takes.SPACE, Takes.NUMBER), Gives.ITEMS_OF_ITS_KIND,
    fold=folds.cover, length=intervals.as_long_as_first,
)
TURNS = Operator(
    "turns", (Takes.SPACES,), Gives.INFERRED,
    fold=folds.turns(may_flip=False), interval=lambda *_: (0, 5), length=lambda *_: 6,
    has_no_repeats=True,
)
TURNS_AND_FLIPS = Operator(
    "turns_and_flips", (Takes.SPACES,), Gives.INFERRED,
    fold=folds.turns(may_flip=True), interval=lambda *_: (0, 11), length=lambda *_: 12,
    has_no_repeats=True,
)

# What only `weave` and `flow` write

# `owner_of`, for the rule that the piece itself carries: this is no look at a secret.
CARRIED_BY = Operator("carried_by", (Takes.PIECE,), Gives.PLAYER_OR_NONE)
# The item whose field a place is, from the number of the place.
HOLDER_OF = Operator("holder_of", (Takes.NUMBER,), Gives.INFERRED, locates_piece=True)
# Always true. It notes a look at a hidden place, if that holds anything.
PEEK = Operator("peek", (Takes.ANYTHING,), Gives.TRUTH)
HAS_LOST = Operator("has_lost", (Takes.PLAYER,), Gives.TRUTH)
# The time on the clock after so long.
DUE = Operator("due", (Takes.NUMBER,), Gives.NUMBER)
IS_LATE = Operator("is_late", (Takes.PLAYER,), Gives.TRUTH)  # with their latest move
FORM = Operator("form", (Takes.NUMBER, Takes.PLAYER), Gives.INFERRED)  # see `model/series.py`
