"""Counts moves from a space to one beside it, for all the spaces at once.

On a regular board of one word, a step in a given direction adds the same to every space's number.
So a set of targets, shifted by that, is the set of the spaces from which the step may be made.
"""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.layout import words_of, zone_words
from playspec.compiler.lower import runs
from playspec.compiler.lower.builder import Builder
from playspec.compiler.lower.moves import listing
from playspec.compiler.lower.moves.pickers import Draw, Picker
from playspec.compiler.lower.moves.plans import MovePlan
from playspec.compiler.lower.sets import bitsets, masks
from playspec.compiler.lower.sets.recipes import Recipe
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.speculation import drops_none, is_safe_to_speculate
from playspec.compiler.lower.unit import Unit
from playspec.compiler.subset import cell
from playspec.dsl import boards
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Kind, item_type, list_type

Origins = Callable[[Builder, ir.Expr], ir.Expr]  # those that pass a test, stepping in a direction


def picker(unit: Unit, plan: MovePlan, origins: t.Expr) -> Picker | None:
    board, target = origins.type.item_kind, plan.arguments[-1]
    if len(plan.arguments) != 2 or target.needs_labels or not board or zone_words(board) > 1:
        return None
    var, options = target.argument.var, simplify(unit, target.options)
    tests = [(test, var) for test in reversed(listing.conditions_at(plan.move, 2))]
    while isinstance(options, t.Each) and options.name is t.Iteration.WHERE:
        tests.append((options.body, options.var))
        options = simplify(unit, options.source)
    may_meet_none = options.type.each.optional and not (tests and drops_none(*tests[-1]))
    if board.shape not in ("grid", "track") or may_meet_none:
        return None
    steps = _Steps(unit, board, plan.arguments[0].argument.var)
    if not steps.is_regular:
        return None
    ways = steps.ways(options)
    found = [each for test in tests if ways and (each := steps.passing(*test))]
    if ways is None or len(found) < len(tests):
        return None

    def digits(b: Builder, draw: Draw) -> list[ir.Expr]:
        spaces = steps.pick(b, origins, ways, found, draw)
        return [ir.op("-", n, each.low) for n, each in zip(spaces, plan.arguments, strict=True)]

    return digits


class _Steps:
    def __init__(self, unit: Unit, board: Kind, origin: t.Var) -> None:
        self._unit, self._board, self._origin = unit, board, origin
        self._targets = [
            {space: to for space in board.pieces if (to := boards.step(board, space, way))}
            for way in ("", *boards.DIRECTIONS)
        ]
        strides = [{to - space for space, to in each.items()} for each in self._targets]
        self.is_regular = all(len(each) <= 1 for each in strides)
        self._strides = [min(each, default=0) for each in strides]

    def _is_origin(self, expr: t.Expr) -> bool:
        return isinstance(expr, t.Local) and expr.var is self._origin

    def ways(self, targets: t.Expr) -> t.Expr | None:
        """The directions that give these targets, in their order."""
        match targets:
            case t.Each(
                name=t.Iteration.MAP, body=t.Op(operator=ops.STEP, args=(start, t.Local(var=way)))
            ):
                ways = simplify(self._unit, targets.source)
                is_plain = (
                    is_safe_to_speculate(self._unit, ways.item)
                    if isinstance(ways, t.Read)
                    else isinstance(ways, t.Const)
                )
                fits = way is targets.var and self._unit.bounds.length(ways) <= 64
                is_shared = not t.uses(ways, self._origin)
                return ways if is_plain and fits and is_shared and self._is_origin(start) else None
            case t.Read(field=field) if field.is_constant and self._is_origin(targets.item):
                return self._ways_to(targets) if targets.type.item_kind is self._board else None
        return None

    def _ways_to(self, near: t.Read) -> t.Expr | None:
        """For data such as `neighbours`, if it is the same steps from every space."""
        lists = {space: near.field.start(space) for space in self._board.pieces}
        pairs = {(s, to) for s, each in lists.items() if isinstance(each, tuple) for to in each}
        used = (way for way, steps in enumerate(self._targets) if steps and steps.items() <= pairs)
        ways = sorted(used, key=self._strides.__getitem__)
        for space, listed in lists.items():
            if listed != tuple(to for way in ways if (to := self._targets[way].get(space))):
                return None
        direction = item_type(self._unit.book.kinds["Direction"])
        return t.Const(near.where, list_type(direction), tuple(ways))

    def passing(self, test: t.Expr, target: t.Var) -> Origins | None:
        unit, test = self._unit, simplify(self._unit, test)
        if not t.uses(test, target):
            own = masks.safe_recipe(unit, test, self._origin)
            return own and (lambda b, _: _word(b, own))
        if not t.uses(test, self._origin):
            far = masks.safe_recipe(unit, test, target)
            return far and (lambda b, way: self._stepped_back(b, _word(b, far), way))
        match test:
            case t.Op(operator=ops.NOT, args=(subject,)):
                inner = self.passing(subject, target)
                return inner and (lambda b, way: ir.op("^", inner(b, way), -1))
            case t.Op(operator=ops.AND | ops.OR):
                one, other = (self.passing(each, target) for each in test.args)
                sign = "&" if test.operator is ops.AND else "|"
                return one and other and (lambda b, way: ir.op(sign, one(b, way), other(b, way)))
        outcomes = [
            {at: unit.constant(test, {self._origin: at, target: to}) for at, to in steps.items()}
            for steps in self._targets
        ]
        if any(None in each.values() for each in outcomes):
            return None
        words = [words_of(self._board, filter(each.get, each))[0] for each in outcomes]
        return lambda _, way: masks.fixed(unit, words)(way)

    def _stepped_back(self, b: Builder, targets: ir.Expr, way: ir.Expr) -> ir.Expr:
        """A rotation serves both ways. What wraps round is no step on the board."""
        word, stride = b.atom(targets), masks.fixed(self._unit, self._strides)(way)
        right, left = ir.op("&", stride, 63), ir.op("&", ir.op("-", 0, stride), 63)
        return ir.op("|", ir.op(">>", word, right), ir.op("<<", word, left))

    def pick(
        self, b: Builder, origins: t.Expr, ways: t.Expr, tests: list[Origins], draw: Draw
    ) -> tuple[ir.Expr, ir.Expr]:
        """`tally` has each origin's number of moves in binary, a word for each digit."""
        unit, most, where = self._unit, self._unit.bounds.length(ways), ways.where
        on_board = masks.fixed(unit, [words_of(self._board, each)[0] for each in self._targets])
        start, listed, met = (
            b.keep(bitsets.bits(b, origins).word(0)),
            runs.run(b, ways),
            b.keep(0),
        )
        tally = [b.keep(0) for _ in range(min(most, len(boards.DIRECTIONS)).bit_length())]
        with b.counting(0, listed.length, most, where) as index:
            way = b.keep(listed.at(index))
            is_new = ir.add(ir.op("&", ir.op(">>", met, way), 1), -1)
            carry = b.keep(ir.op("&", ir.op("&", start, on_board(way)), is_new))
            b.set(met, ir.op("|", met, ir.op("<<", 1, way)))
            for test in tests:
                b.set(carry, ir.op("&", carry, test(b, way)))
            b.set(cell("right", index), carry)
            for digit in tally:
                b.set(digit, ir.op("^", digit, carry))
                b.set(carry, ir.op("&", carry, ir.op("^", digit, -1)))

        def moves_in(mask: ir.Expr) -> ir.Expr:
            counts = (ir.op("count_bits", ir.op("&", digit, mask)) for digit in tally)
            return b.keep(ir.add(*(ir.op("*", each, 1 << n) for n, each in enumerate(counts))))

        rank, bit, open_ways = b.keep(draw(moves_in(-1))), b.keep(0), b.keep(0)
        for width in 32, 16, 8, 4, 2, 1:
            lower = moves_in(b.keep(ir.op("<<", (1 << width) - 1, bit)))
            is_past = b.keep(ir.op("-", 0, ir.op("<=", lower, rank)))
            b.set(bit, ir.add(bit, ir.op("&", is_past, width)))
            b.set(rank, ir.op("-", rank, ir.op("&", is_past, lower)))
        with b.counting(0, listed.length, most, where) as index:
            is_open = ir.op("&", ir.op(">>", cell("right", index), bit), 1)
            b.set(open_ways, ir.op("|", open_ways, ir.op("<<", is_open, index)))
        stride = masks.fixed(unit, self._strides)(listed.at(b.call("nth_bit", open_ways, rank)))
        return ir.add(bit, 1), ir.add(bit, stride, 1)


def _word(b: Builder, recipe: Recipe) -> ir.Expr:
    return recipe(lambda shared: b.keep(b.scalar(shared)))(0)
