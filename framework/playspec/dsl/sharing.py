"""Joins the code that a kind's items give for one rule, so that what is alike is compiled once.

Cells that differ only in their figures have one *shape*. Each shape becomes one rule, which reads
the figures from a table, and a binary search on the item's shape picks the rule to call.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.boards import add_data
from playspec.dsl.kinds import BOOL, INT, Field, Item, Kind
from playspec.dsl.scope import Scope
from playspec.errors import Location
from playspec.spec.nodes import Text

Check = Callable[[Scope, Text], t.Block]


class _Cell(NamedTuple):
    item: Item
    text: Text
    body: t.Block
    nodes: list[t.Node]
    figures: dict[int, int]  # by their positions among the nodes


@dataclass(frozen=True)
class Dispatcher:
    """`model` has the name, role and result of each shape's rule. `scope` has `this`."""

    scope: Scope
    model: t.Rule
    check: Check

    @property
    def _this(self) -> t.Local:
        var = self.scope.locals["this"]
        assert var
        return t.local(var, self.model.where)

    @property
    def _kind(self) -> Kind:
        assert self._this.type.kind
        return self._this.type.kind

    def dispatch(self, cells: Mapping[Item, Text], default: t.Block) -> t.Block:
        """Runs the cell of `this`, or else the default."""
        shapes: dict[Hashable, list[_Cell]] = defaultdict(list)
        for item, text in cells.items():
            with self.scope.names.recovering():
                cell = _read(item, text, self.check(self.scope, text))
                is_shared = not any(map(self._belongs_to_its_cell, cell.nodes))
                shapes[_shape(cell) if is_shared else item].append(cell)
        if not shapes or self.scope.names.problems:
            return default
        where, numbers, figures = self.model.where, self._column(), list[Field]()
        arms = [default]
        for alike in shapes.values():
            numbers.starts |= {cell.item.face: len(arms) for cell in alike}
            arms.append(self._arm(alike, figures))
        shape = t.Var("(shape)", INT)
        found = t.Let(where, shape, t.Read(where, INT, numbers, self._this))
        return found, *_binary_search(t.local(shape, where), arms, 0)

    def _column(self) -> Field:
        return add_data(self._kind, f"(code {len(self._kind.fields)})", INT, lambda _: 0)

    def _is_outer(self, var: t.Var) -> bool:
        return any(var is each for each in self.scope.locals.values())

    def _assigns_argument(self, node: t.Node) -> bool:
        target = node.target if isinstance(node, t.Assign) else None
        return isinstance(target, t.Local) and self._is_outer(target.var)

    def _belongs_to_its_cell(self, node: t.Node) -> bool:
        """Reports name the very cell that ends a game."""
        is_decisive = isinstance(node, t.Command) and node.name in (t.Verb.WIN, t.Verb.LOSE)
        is_end = isinstance(node, t.End) and node.phase is None
        return is_decisive or is_end or self._assigns_argument(node)

    def _arm(self, alike: Sequence[_Cell], figures: list[Field]) -> t.Block:
        first, where, this = alike[0], self.model.where, self._this
        if any(map(self._assigns_argument, first.nodes)):  # which a call would not hand back
            return (t.Scope(where, first.body),)
        body = first.body
        if holes := self._tabulate(alike, figures):
            body = self.check(replace(self.scope, figures=holes), first.text)
        used = (node.var for node in t.walk(body) if isinstance(node, t.Local))
        parameters = tuple(dict.fromkeys([this.var, *filter(self._is_outer, used)]))
        rule = replace(self.model, parameters=parameters, guard=None, body=body, is_item_code=True)
        self.scope.names.item_code.append(rule)
        for position, node in enumerate(first.nodes if alike[1:] else ()):
            twins = {cell.item.face: cell.nodes[position].where for cell in alike[1:]}
            self.scope.names.twins[node.where] = twins
        args = tuple(t.local(var, where) for var in parameters)
        call = t.Apply(where, rule.result or BOOL, rule, args)
        return (t.Return(where, call) if rule.result else t.Perform(where, call),)

    def _tabulate(self, alike: Sequence[_Cell], figures: list[Field]) -> dict[Location, t.Expr]:
        """Puts the figures that differ into columns, which all shapes share, and reads them."""
        holes: dict[Location, t.Expr] = {}
        for position in alike[0].figures:
            node, values = alike[0].nodes[position], [cell.figures[position] for cell in alike]
            assert isinstance(node, t.Const)
            if min(values) == max(values) or node.where in holes:
                continue
            figures += [self._column()] if len(holes) == len(figures) else []
            column = figures[len(holes)]
            column.starts |= {c.item.face: value for c, value in zip(alike, values, strict=True)}
            read = t.Read(node.where, node.type, column, self._this)
            holes[node.where] = read if node.type.kind else _within(read, min(values), max(values))
        return holes


def _within(number: t.Expr, low: int, high: int) -> t.Expr:
    """Changes no value, but tells the compiler this shape's own bounds."""
    for operator, bound in (ops.LARGER, low), (ops.SMALLER, high):
        number = t.Op(number.where, INT, operator, (number, t.Const(number.where, INT, bound)))
    return number


def _binary_search(shape: t.Local, arms: Sequence[t.Block], first: int) -> t.Block:
    if len(arms) == 1:
        return arms[0]
    half = len(arms) // 2
    is_lower = t.boolean(ops.LESS, shape, t.Const(shape.where, INT, first + half))
    lower = _binary_search(shape, arms[:half], first)
    return (t.If(shape.where, is_lower, lower, _binary_search(shape, arms[half:], first + half)),)


def _read(item: Item, text: Text, body: t.Block) -> _Cell:
    """A figure is a number in digits, or an item that is handed to a rule."""
    nodes = list(t.walk(body))
    handed = {arg for node in nodes if isinstance(node, t.Apply) for arg in node.args}
    figures = {
        position: node.value
        for position, node in enumerate(nodes)
        if isinstance(node, t.Const) and isinstance(node.value, int)
        if (node in handed if node.type.kind else node.type == INT and node.where.text.isdigit())
    }
    return _Cell(item, text, body, nodes, figures)


def _shape(cell: _Cell) -> Hashable:
    """Equal for two cells if their trees are the same but for figures and positions."""
    variables: dict[t.Var, int] = {}

    def outline(part: object) -> Hashable:
        if isinstance(part, t.Var):
            return variables.setdefault(part, len(variables)), part.name, part.type
        if isinstance(part, tuple):
            return tuple(map(outline, part))
        if isinstance(part, t.Node | Location):
            return "(node)"
        return part if isinstance(part, Hashable) else id(part)

    return len(cell.body), *(
        (type(node), node.type)
        if isinstance(node, t.Const) and position in cell.figures
        else (type(node), *map(outline, vars(node).values()))
        for position, node in enumerate(cell.nodes)
    )
