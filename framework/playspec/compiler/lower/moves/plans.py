"""How a move and its arguments are numbered. `numbering.py` works these plans out."""

from __future__ import annotations

from dataclasses import dataclass
from math import comb, prod

from playspec.compiler.bounds import Bounds
from playspec.dsl import tree as t


@dataclass(frozen=True)
class ArgumentPlan:
    argument: t.Argument
    options: t.Expr
    low: int
    labels: int
    numbers_alike: bool = False  # alike pieces are separate options: name, name@2...
    may_be_unseen: bool = False
    sizes: range | None = None  # for a pick of several
    ranks: int = 0  # where its rows start in that table

    @property
    def places_unseen(self) -> bool:
        return self.may_be_unseen and self.options.type.order != "none"

    @property
    def needs_labels(self) -> bool:
        return self.numbers_alike or self.may_be_unseen or self.sizes is not None

    def most_options(self, bounds: Bounds) -> int:
        length = bounds.length(self.options)
        return length if self.sizes is None else sum(comb(length, size) for size in self.sizes)

    def picks_below(self, size: int) -> int:
        assert self.sizes is not None
        return sum(comb(self.labels + each - 1, each) for each in range(self.sizes.start, size))

    @property
    def radix(self) -> int:
        return self.labels if self.sizes is None else max(1, self.picks_below(self.sizes.stop))


@dataclass(frozen=True)
class MovePlan:
    move: t.Move
    first: int
    arguments: list[ArgumentPlan]

    @property
    def end(self) -> int:
        return self.first + self.stride(-1)

    def stride(self, position: int) -> int:
        return prod(each.radix for each in self.arguments[position + 1 :])
