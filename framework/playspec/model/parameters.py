"""The figures that may be set before a game, and what each may be set to."""

from __future__ import annotations

from typing import NamedTuple

from playspec.model.components import Raw, Type
from playspec.model.prose import listed

_MOST_NAMED = 12  # choices in a sentence


class Interval(NamedTuple):
    """An end that is None is open."""

    low: int | None = None
    high: int | None = None

    def holds(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )

    def __str__(self) -> str:
        if self.low is None:
            return "" if self.high is None else f"at most {self.high}"
        if self.high is None:
            return f"at least {self.low}"
        return str(self.low) if self.low == self.high else f"{self.low} to {self.high}"


class Domain(NamedTuple):
    """For a list, all but `length` is about its entries."""

    base: str  # int, bool, item or none
    is_list: bool
    range: Interval
    length: Interval
    choices: tuple[str, ...]  # as code; for an item, its whole kind unless it is narrowed
    is_narrowed: bool

    @property
    def is_limited(self) -> bool:
        """By more than its type."""
        return self.is_narrowed or (self.range, self.length) != (Interval(), Interval())

    def __str__(self) -> str:
        """Follows "takes"."""
        if not self.is_list:
            return self._entry
        size = f" of {self.length}" * bool(str(self.length))
        return f"a [list]{size}" + f", each {self._entry}" * (self.base != "none")

    @property
    def _entry(self) -> str:
        if len(self.choices) > _MOST_NAMED:
            return f"one of {', '.join(self.choices[:_MOST_NAMED])}..."
        if self.choices:
            return listed(self.choices, "or")
        if self.base == "bool":
            return "true or false"
        span = str(self.range)
        joint = " of " if span.startswith("at") else " from " if " to " in span else ", only "
        return "a whole number" + f"{joint}{span}" * bool(span)


class Parameter(NamedTuple):
    type: Type
    value: Raw
    text: str
    domain: Domain


class Setting(NamedTuple):
    """A parameter as a form shows it, before the rules have been checked."""

    name: str
    value: str  # as code
    text: str
    domain: Domain
