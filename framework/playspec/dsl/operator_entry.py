"""What an entry in the table of operators holds. The entries are in `operators.py`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any, Protocol, TypeAlias

from playspec.dsl.kinds import Type, Value
from playspec.model.components import LARGEST, SMALLEST

Interval: TypeAlias = tuple[int, int]  # the least and the greatest value, both included

ANY_NUMBER: Interval = SMALLEST, LARGEST


class Takes(Enum):
    """What an operand must be. `functions.py` fits a call's arguments to these."""

    NUMBER = auto()
    TRUTH = auto()
    PIECE = auto()  # any item but none
    PLAYER = auto()
    SPACE = auto()
    DIRECTION = auto()  # on the first operand's board
    COLLECTION = auto()
    NUMBERS = auto()  # or truths, which keep their type
    TRUTHS = auto()
    SPACES = auto()  # of the first operand's board
    SINGLE = auto()  # anything but a collection
    ANYTHING = auto()


class Gives(Enum):
    """The type of a result. "Its" refers to the first operand."""

    NUMBER = auto()
    TRUTH = auto()
    PLAYER_OR_NONE = auto()
    ITS_TYPE = auto()
    ITS_ELEMENT = auto()  # which is none, or 0, if the collection is empty
    ITEMS_OF_ITS_KIND = auto()
    INFERRED = auto()  # from the code around it, so not for a function


class Typed(Protocol):
    @property
    def type(self) -> Type: ...


class Use(Typed, Protocol):
    """A `tree.Op`, as its entry sees it."""

    @property
    def args(self) -> Sequence[Typed]: ...


class Measurer(Protocol):
    """Gives the bounds of one of `op.args`."""

    def interval(self, expr: Any) -> Interval: ...

    def length(self, expr: Any) -> int: ...


class Evaluator(Protocol):
    """Gives the constant value of one of `op.args`."""

    seats: int | None  # None if `players` can change

    def value(self, expr: Any) -> Value: ...


class CannotFold(Exception):
    """Raised by a `fold`, with the reason if the operands would fault."""


@dataclass(frozen=True, eq=False, repr=False)
class Operator:
    """An operator or a built-in function. Leaving a part out is safe, and only costs speed,
    except that `length`, `is_chance` and `locates_piece` must be given where they apply."""

    name: str
    takes: tuple[Takes, ...]
    gives: Gives
    _: KW_ONLY
    is_function: bool = False  # a spec calls it by its name
    is_variadic: bool = False  # any number of operands, all alike; not for a function

    # Constant folding. With neither, it is always worked out in play.
    fold: Callable[..., Any] | None = None  # from the `Use`, and then each operand's value
    fold_lazily: Callable[[Evaluator, Use], Any] | None = None  # asks for the operands it needs

    # Bounds. The compiler drops checks and sizes lists by them, so they must always hold.
    interval: Callable[[Measurer, Use], Interval] | None = None  # of a number, or of the elements
    length: Callable[[Measurer, Use], int] | None = None  # the most elements of a collection

    is_chance: bool = False  # it draws a random number
    is_safe_to_speculate: bool = False  # it is cheap, cannot fault, and looks nothing else up
    narrows: bool = False  # its elements are some of its first operand's, which bounds them too
    picks_a_side: bool = False  # it is one of its last two operands
    has_no_repeats: bool = False  # no two of its elements are `==`
    locates_piece: bool = False  # it looks at where a piece lies, which may be a secret
    compares: bool = False  # a refused move's reason shows both operands
    wraps: bool = False  # such a reason shows its operand in its stead

    def __repr__(self) -> str:
        return f"<operator {self.name}>"
