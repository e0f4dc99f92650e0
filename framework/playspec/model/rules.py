"""What the rules say and do, without their code's insides."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from playspec.model.spans import Span

Role: TypeAlias = Literal[
    "phase",
    "action",
    "effect",
    "value",
    "line",
    "trigger",
    "tie",
    "invariant",
    "metric",
    "computed",
]

# What every game has for a trigger to name: the keys that may name it, and what it is.
GENERAL_HOOKS = {
    "any game": (("before", "after"), "The start; and the end, however it comes, before scoring."),
    "any turn": (("before", "after"), "A turn that asks something, and is not inside another."),
    "any move": (("before", "after"), "Any answer to a question, with its player as me."),
    "any deadline": (("modifies",), "How many ms me has to answer a question, or 0 for no limit."),
    "any timeout": (("after",), "That time has run out, and a move is being made at random."),
    "any score": (("modifies",), "The total of me's score lines."),
}


class Origin(NamedTuple):
    """A field that an argument's options come from."""

    holder: str
    name: str
    is_mine: bool  # if so, only the one that `me` holds


class Question(NamedTuple):
    """One shape of move: an action, an offer or a `choose`, with the origins of its arguments."""

    name: str
    origins: Mapping[str, tuple[Origin, ...]]
    # For each argument that turns a tile or a shape: the field that holds it, or with no holder
    # the argument that names it.
    turned: Mapping[str, Origin] = {}


class Footprint(Struct, frozen=True, array_like=True):
    """What one rule's own code does. Fields go by their labels, and rules by their numbers."""

    reads: tuple[str, ...]
    writes: tuple[str, ...]
    rolls: bool
    asks: tuple[Question, ...]
    calls: tuple[int, ...]  # with the triggers that it sets off, and a phase's actions
    ends: tuple[str, ...] = ()  # `win`, `end`, or `lose` and then a space and its reason


class Rule(Struct, frozen=True, array_like=True):
    """`written` has each key's text as its author wrote it, and `options` each argument's."""

    name: str
    role: Role
    where: Span
    text: str
    written: Mapping[str, str]
    options: Mapping[str, str]
    parameters: Mapping[str, str]  # the type of each that a trigger sees
    result: str | None
    footprint: Footprint
    kind: str = ""  # if a kind declares it, or one of that kind's items
    item: str = ""  # the word of that item
    phases: tuple[str, ...] = ()  # those that ask for an action, or that a phase begins
    event: str = ""  # of a trigger: `before`, `after`...
    target: str = ""  # and what it is attached to
    is_optional: bool = False  # a trigger that is offered, or a phase that may be passed

    @property
    def own_name(self) -> str:
        """Without that of the kind or item in front."""
        return self.name.rpartition(".")[2] if self.kind else self.name


class Scoring(Struct, frozen=True):
    text: str
    ties: tuple[str, ...]  # as written
    titles: tuple[tuple[int, str], ...]  # each after the lowest score that earns it
    teams: str = ""  # as written
    fixed_teams: tuple[tuple[int, ...], ...] = ()  # their seats, if nothing in play decides them
    team_kind: str = ""  # if the teams are its items
    last_standing: bool = False


class Name(Struct, frozen=True, array_like=True):
    """`owner` is the kind or item that it belongs to, or empty."""

    topic: str  # parameter, component, field, item, or a rule's role
    name: str
    owner: str
    text: str
    where: Span
    uses: tuple[Span, ...]
