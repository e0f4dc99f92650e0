"""What the engine must know to run a compiled game, beyond its model. It is plain data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from playspec.model.components import Type
from playspec.model.spans import Span

# The messages of the sites that others must recognise. A question's depends on the fault.
QUESTION, BROKEN_INVARIANT = "(question)", "This invariant does not hold."
ITEM_CODE = "(item code)"  # a call of code that items share; its detail is the item's face
NO_MOVE = "make any legal move here."


class Storage(NamedTuple):
    """Where a field lies in a state: see the compiler's layout."""

    bank: str
    start: int
    stride: int
    first_place: int
    planes: int
    viewers: int
    memory: int


class StoredField(NamedTuple):
    """Any field that is part of a position, the engine's own included. Kinds go by number."""

    holder: int
    contents: int  # or -1
    is_place: bool
    bank: str
    start: int
    stride: int
    viewers: int


class ArgumentInfo(NamedTuple):
    """A digit of an action's number: a label, less `low`, or the rank of several labels."""

    name: str
    base: str
    low: int
    labels: int
    radix: int
    fewest: int  # -1 for a single value
    is_carrier: bool
    is_secret: bool  # it goes only into secrets, so only the mover is told it
    ranks: int  # for a pick of several, where its rows start in that table


class MoveInfo(NamedTuple):
    name: str
    first: int
    arguments: list[ArgumentInfo]


class Site(NamedTuple):
    """Where something happens, and what a fault there says. `{}` stands for its detail."""

    span: Span
    title: str
    message: str

    @property
    def is_question(self) -> bool:
        return self.message == QUESTION

    @property
    def is_invariant(self) -> bool:
        return self.message == BROKEN_INVARIANT

    @property
    def is_item_code(self) -> bool:
        return self.message == ITEM_CODE

    @property
    def is_stuck(self) -> bool:
        return self.message.endswith(NO_MOVE)


class Note(NamedTuple):
    """Something that running code tells Python, with values of these types."""

    about: str
    words: list[str]
    types: list[Type]
    site: int
    result: Type | None = None


class Export(NamedTuple):
    """A rule that Python may call."""

    role: str
    name: str
    parameters: list[Type]
    result: Type | None


class Counter(NamedTuple):
    """Counts how often something runs, and for which seat."""

    about: str  # action or trigger; in the checked build also phase, effect, value, if or else
    name: str
    site: int


class Description(NamedTuple):
    state_words: int
    facts: Mapping[str, Any]  # the runtime's constants and tables
    storage: Mapping[str, Storage]  # of each field that can change, by its label
    stored_fields: list[StoredField]
    moves: list[MoveInfo]
    sites: list[Site]
    notes: list[Note]
    exports: list[Export]
    counters: list[Counter]
    twins: Mapping[Span, Mapping[int, Span]]  # as in the rulebook
