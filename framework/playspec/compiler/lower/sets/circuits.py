"""Formulas over the sets of one kind. What is equal is shared, and what is known is folded.

A formula is built first and emitted afterwards, so its cost is known before it is chosen.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from playspec.compiler import ir
from playspec.compiler.layout import as_words, zone_words
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.sets.recipes import Recipe, Work
from playspec.dsl.kinds import Kind


@dataclass(frozen=True, eq=False)
class Gate:
    """A set. It has no bit outside `possible`, and a constant has all of those."""

    circuit: Circuit
    name: str
    parts: tuple[Gate, ...]
    possible: int
    shift: int = 0
    recipe: Recipe | None = None

    @property
    def is_constant(self) -> bool:
        return self.name == "constant"

    def _covers(self, other: Gate) -> bool:
        return self is other or (self.is_constant and not other.possible & ~self.possible)

    def __and__(self, other: Gate) -> Gate:
        possible = self.possible & other.possible
        if self._covers(other) or other._covers(self):
            return other if self._covers(other) else self
        return self.circuit.gate("&", (self, other), possible)

    def __or__(self, other: Gate) -> Gate:
        if self._covers(other) or other._covers(self):
            return self if self._covers(other) else other
        return self.circuit.gate("|", (self, other), self.possible | other.possible)

    def __invert__(self) -> Gate:
        if self.name == "~":
            return self.parts[0]
        absent = self.possible if self.is_constant else 0
        return self.circuit.gate("~", (self,), self.circuit.full.possible & ~absent)

    def moved(self, shift: int, onto: int) -> Gate:
        """Each bit so many places higher, or lower, if it lands on one of `onto`."""
        possible = self.possible << shift if shift > 0 else self.possible >> -shift
        return self.circuit.gate("moved", (self,), possible & onto, shift)


class Circuit:
    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self._gates: dict[Hashable, Gate] = {}  # each after its parts
        self.empty, self.full = self.constant(0), self.constant((1 << len(kind.pieces)) - 1)

    def __len__(self) -> int:
        return len(self._gates)

    def constant(self, bits: int) -> Gate:
        return self._gates.setdefault(("constant", bits), Gate(self, "constant", (), bits))

    def given(self, key: Hashable, recipe: Recipe) -> Gate:
        gate = Gate(self, "given", (), self.full.possible, recipe=recipe)
        return self._gates.setdefault(("given", key), gate)

    def holding(self, words: Sequence[ir.Expr]) -> Gate:
        return self.given(tuple(words), lambda _: words.__getitem__)  # type: ignore[arg-type,return-value]

    def gate(self, name: str, parts: tuple[Gate, ...], possible: int, shift: int = 0) -> Gate:
        if not possible or all(each.is_constant for each in parts):
            return self.constant(possible)
        if len(parts) == 2 and any(a.name == "~" and a.parts[0] in parts for a in parts):
            return self.empty if name == "&" else self.full
        key = name, frozenset(parts), possible, shift
        return self._gates.setdefault(key, Gate(self, name, parts, possible, shift))

    def needed_for(self, results: Sequence[Gate]) -> list[Gate]:
        needed = set(results)
        for gate in reversed(self._gates.values()):
            needed.update(gate.parts if gate in needed else ())
        return [gate for gate in self._gates.values() if gate in needed]

    def emit(self, b: Builder, *results: Gate, work: Work | None = None) -> list[list[ir.Expr]]:
        """The words of each result. A word may be the very variable that was given."""
        held: dict[Gate, list[ir.Expr]] = {}
        for gate in self.needed_for(results):
            parts = [held[each] for each in gate.parts]
            held[gate] = [b.atom(word) for word in self._words(gate, parts, work or b.scalar)]
        return [held[each] for each in results]

    def _words(self, gate: Gate, parts: list[list[ir.Expr]], work: Work) -> list[ir.Expr]:
        possible, indexes = as_words(self.kind, gate.possible), range(zone_words(self.kind))
        if gate.is_constant:
            return [*possible]
        if gate.recipe:
            mask = gate.recipe(work)
            return [ir.op("&", mask(n), possible[n]) for n in indexes]
        if gate.name == "~":
            return [ir.op("^", parts[0][n], possible[n]) for n in indexes]
        if gate.name == "moved":
            return [ir.op("&", _shifted(parts[0], gate.shift, n), possible[n]) for n in indexes]
        return [ir.op(gate.name, one, other) for one, other in zip(*parts, strict=True)]


def _shifted(words: list[ir.Expr], shift: int, index: int) -> ir.Expr:
    whole, rest = divmod(shift, 64)
    near, far = (
        words[at] if 0 <= at < len(words) else 0 for at in (index - whole, index - whole - 1)
    )
    return ir.op("|", ir.op("<<", near, rest), ir.op(">>", far, 64 - rest)) if rest else near
