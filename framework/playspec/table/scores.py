"""The score lines that a seat may see while the game goes on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypedDict

from playspec.engine.execution.catalog import seats_in
from playspec.engine.game import Game
from playspec.engine.inside import blueprint_of, catalog_of, machine_of, runner_of, snapshot
from playspec.engine.standings import standings
from playspec.engine.state import State
from playspec.errors import Fault
from playspec.spec.nodes import Map, Node, Seq, Text

_DEALS = 3


class Score(TypedDict):
    """One seat's score. A number is None while it would tell a secret, or cannot be worked out."""

    seat: int
    lines: dict[str, int | None]
    total: int | None
    title: str | None  # at the end
    reason: str | None  # why it lost, at the end


class Scorer:
    """Lines are worked out on samples and never on the true state, so none can tell a secret.

    A line whose code mentions a concealed field is shown only to its own seat, and only if it
    comes out the same however the others' secrets lie.
    """

    def __init__(self, game: Game) -> None:
        self._catalog, root = catalog_of(game), blueprint_of(game).spec.root
        description, self._seats = self._catalog.description, range(game.players)
        self._lines = {e.name: n for n, e in enumerate(description.exports) if e.role == "line"}
        concealed = {f.name for f in description.fields if f.visible != "everyone" or f.countable}
        self._private = {name for name in self._lines if concealed & _reached(root, name)}

    def scores(self, state: State, seat: int | None) -> list[Score]:
        if state.is_over:
            return [
                Score(
                    seat=s.seat, lines=dict(s.lines), total=s.score, title=s.title, reason=s.reason
                )
                for s in standings(state)
            ]
        samples = self._samples(state, seat) if self._lines else []
        found, lost = [], seats_in(machine_of(state).lost)
        for other in self._seats:
            lines = {
                n: self._line(n, samples, other, seat) for n in self._lines if other not in lost
            }
            known = [points for points in lines.values() if points is not None]
            total = sum(known) if lines and len(known) == len(lines) else None
            found.append(Score(seat=other, lines=lines, total=total, title=None, reason=None))
        return found

    def _samples(self, state: State, seat: int | None) -> list[State]:
        try:
            if seat is None:
                for each in self._seats:
                    state = state.sample(each, 0)
                return [state]
            samples = [state.sample(seat, seed) for seed in range(_DEALS if self._private else 1)]
        except Fault:
            return []
        if self._private:
            self._empty_countables(samples[-1], seat)
        return samples

    def _empty_countables(self, sample: State, seat: int) -> None:
        """Samples keep what can be counted, so one of them loses the others' share of that."""
        catalog, m = self._catalog, machine_of(sample)
        for field in (each for each in catalog.description.fields if each.countable):
            for holder in catalog.pieces(catalog.kinds[field.holder]):
                if field.holder == "Player" and holder == seat + 1:
                    continue
                if field.place:
                    held = catalog.read(m, field, holder)
                    for piece in held if isinstance(held, list) else [held] * bool(held):
                        catalog.put(m, catalog.kinds[field.type.base], piece, 0)
                elif field.type.base == "int" and not field.type.order and not field.is_constant:
                    bank, at = catalog.cell(m, field, holder)
                    bank[at] = field.type.low or 0

    def _line(self, name: str, samples: list[State], whose: int, seat: int | None) -> int | None:
        if name in self._private and whose != seat:
            return None
        try:
            values = [
                runner_of(each).evaluate(
                    bytearray(snapshot(each).data), self._lines[name], whose + 1, None
                )
                for each in (samples if name in self._private else samples[:1])
            ]
        except Fault:  # a line need only make sense at the end
            return None
        agree = values and all(value == values[0] for value in values)
        return values[0] if agree and isinstance(values[0], int) else None


def _reached(root: Map, line: str) -> set[str]:
    """Every word in a line's code, in the values that it uses, and in triggers that modify them."""
    rules: list[tuple[str, Node]] = [*root.section("values").items()]
    rules += root.section("scoring").section("lines").items()
    rules += [(name, n) for n in _nodes(root) if isinstance(n, Map) for name in n.texts("modifies")]
    words, waiting = {line}, [line]
    for word in waiting:
        code = (
            t for name, rule in rules if name == word for t in _nodes(rule) if isinstance(t, Text)
        )
        new = set(re.findall(r"\w+", " ".join(code))) - words
        words |= new
        waiting += new
    return words


def _nodes(node: Node) -> Iterator[Node]:
    yield node
    parts = [part for key, part in node.items() if key != "text"] if isinstance(node, Map) else []
    for part in node if isinstance(node, Seq) else parts:
        yield from _nodes(part)
