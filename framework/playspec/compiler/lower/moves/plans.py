"""How a move and its arguments are numbered. `numbering.py` works these plans out."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import comb, prod

from playspec.compiler.bounds import Bounds
from playspec.dsl import operators as ops
from playspec.dsl import tree as t


@dataclass(frozen=True)
class Clues:
    """The pieces that decide which names are options, where the chooser may not know them all."""

    pieces: tuple[t.Expr, ...]
    within: t.Expr | None  # a collection that every option must be in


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
    clues: Clues | None = None
    merges_zones: bool = False  # the unseen pieces of one zone share a position

    @property
    def places_unseen(self) -> bool:
        return self.may_be_unseen and self.options.type.order != "none" and not self.clues

    @property
    def blind_label(self) -> int | None:
        """The lowest label of an unseen piece, if one label can stand for several of them."""
        kind, is_shared = self.options.type.item_kind, self.merges_zones or not self.places_unseen
        return len(kind.faces) if kind and self.may_be_unseen and is_shared else None

    @property
    def needs_labels(self) -> bool:
        return self.numbers_alike or self.may_be_unseen or self.sizes is not None

    def most_options(self, bounds: Bounds) -> int:
        length = bounds.length(self.options)
        if self.clues and self.clues.within:
            length = max(length, bounds.length(self.clues.within))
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
    is_of_revision_1: bool

    @property
    def end(self) -> int:
        return self.first + self.stride(-1)

    @cached_property
    def tests_blind_pick(self) -> bool:
        """Whether it may matter to the move's legality which piece a `?` stands for."""
        for position, each in enumerate(self.arguments, 1):
            # A later blind pick is drawn from what the earlier one has really left.
            later = [a.argument for a in self.arguments[position:] if a.blind_label is None]
            tests = (*self.move.conditions, *later)
            if each.blind_label is not None and _looks_at(tests, each.argument.var):
                return not self.is_of_revision_1
        return False

    def stride(self, position: int) -> int:
        return prod(each.radix for each in self.arguments[position + 1 :])


def _looks_at(code: object, var: t.Var) -> bool:
    """Whether it uses the variable for more than its size."""
    nodes = list(t.walk(code))
    counted = {each for node in nodes for each in t.operands(node, ops.COUNT, ops.TRUTH)}
    return any(isinstance(n, t.Local) and n.var is var and n not in counted for n in nodes)
