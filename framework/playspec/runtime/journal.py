"""The journal: what chance decided in one call, and what one player, the `witness`, noticed.

An entry is a word: a tag, and below it a `subject`, a `detail` and a `place`, or else a number.
A subject is a piece, numbered across all kinds by `kind_base`.
"""

# Chance. Each of these can be given back to the game, as an outcome that is wished for.
INDEX = 0  # the number is which outcome
FRACTION = 1  # the same, in parts of 2**32, so that it holds for any number of outcomes
DRAWN = 2  # the detail is a guess at the subject's index, and the place stands for its pool
# What became of secret pieces.
SHUFFLED_LAST = 3  # the one piece of a pile that no step of its shuffle drew
NAMED = 4  # in a move: the detail is the argument's position, and the place is the mover
FORGOTTEN = 5  # a shuffle, after which no piece is followed from the move that named it
MOVED_TO = 6  # the detail has the flags below; arrivals that a log tells as one share a place
SHOWN = 7  # by `reveal`
GLIMPSED = 8  # it came into view, with no line in the log
# The rest.
MADE_BY = 9  # the number is a player whose move is told now
HEARD = 10  # the number is a hash of something that is told on purpose
LOGGED = 11  # the same, of a `log` line

IN_SIGHT, IS_NEWS, TO_ZONE, WAS_DRAWN = 1, 2, 4, 8
LEFT_SIGHT = 16  # it was drawn from where the witness could see it, and so is missed there
WHOLE_ARGUMENT = 1 << 15  # in the detail of NAMED: it is secret whatever becomes of it

OF_A_PILE = 1  # in the pool of DRAWN, which is otherwise twice a zone's number, or 0

TAG_SHIFT, PLACE_SHIFT, DETAIL_SHIFT = 56, 40, 24
IS_PUBLIC = 1 << 60  # of an outcome that all players see
NUMBER_MASK = (1 << TAG_SHIFT) - 1
SUBJECT_MASK = (1 << DETAIL_SHIFT) - 1
HALF_WORD = 2**16 - 1


def entry_of(tag: int, subject: int, detail: int, place: int) -> int:
    fields = (place & HALF_WORD) << PLACE_SHIFT | (detail & HALF_WORD) << DETAIL_SHIFT
    return tag << TAG_SHIFT | fields | subject


def numbered(tag: int, number: int) -> int:
    return tag << TAG_SHIFT | number & NUMBER_MASK


def tag_of(entry: int) -> int:
    return entry >> TAG_SHIFT & 15


def detail_of(entry: int) -> int:
    return entry >> DETAIL_SHIFT & HALF_WORD


def place_in(entry: int) -> int:
    return entry >> PLACE_SHIFT & HALF_WORD
