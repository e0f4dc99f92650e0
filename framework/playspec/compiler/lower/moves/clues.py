"""Options that are written as names, but narrowed by pieces that the chooser may not know.

`Card where it not in discards` is a guess, and `Card where it in rival.hand` would give a hand
away. Only play tells them apart, so such options are names while the chooser knows every piece
that narrows them, and otherwise pieces, of which the unseen are offered as `?`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from playspec.compiler import ir
from playspec.compiler.lower import fields
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.moves.plans import Clues
from playspec.compiler.lower.secrecy import is_me, is_seen, locates_pieces
from playspec.compiler.lower.simplify import roots, simplify
from playspec.compiler.lower.unit import Unit
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import INT, Field, item_type, list_type
from playspec.errors import Location

_AMBIGUOUS = (
    "Which of these may be named depends on pieces that the chooser cannot see, and a name does "
    "not say which copy is meant. Pick from the place itself, as in 'rival.hand where ...'."
)
# For each variable of a rule that is called, its argument if that can be worked out at the move.
_Given = Mapping[t.Var, t.Expr | None]


def clues_to(unit: Unit, move: t.Move, argument: t.Argument, chooser_is_me: bool) -> Clues | None:
    """None if the options are no names, or if the chooser is sure to know all that narrows them."""
    options, var = argument.options, argument.var
    if unit.book.is_of_revision_1:
        return None
    if locates_pieces(options) or not all(map(_holds_names, roots(unit, options))):
        return None
    conditions = [each for each in move.conditions if t.uses(each, var)]
    later = move.arguments[move.arguments.index(argument) :]
    unbound = dict.fromkeys(each.var for each in later)
    search = _Search(unit)
    pieces = tuple(each for code in (options, *conditions) for each in search.of(code, unbound))
    if all(is_seen(unit, each, chooser_is_me) for each in pieces):
        return None
    tests = [(each, var) for each in conditions]
    while isinstance(options := simplify(unit, options), t.Each):
        tests += [(options.body, options.var)] if options.name is t.Iteration.WHERE else []
        options = options.source
    for test, element in tests:
        match t.operands(test, ops.CONTAINS):
            case (source, t.Local() as wanted) if wanted.var is element:
                is_bound = not any(t.uses(source, each) for each in (element, *unbound))
                is_pieces = not any(map(_holds_names, roots(unit, source)))
                if is_bound and is_pieces and not is_seen(unit, source, chooser_is_me):
                    return Clues(pieces, source)
    return Clues(pieces, None)


def names_or_pieces(b: Builder, options: t.Expr, clues: Clues, names: Span, seat: ir.Expr) -> Span:
    """What is offered, given what the options have come to."""
    kind, where, knows = options.type.item_kind, options.where, b.keep(1)
    assert kind
    for clue in clues.pieces:
        _test_knowledge(b, clue, seat, knows)
    room = b.unit.bounds.capacity(clues.within) if clues.within else 0
    offered = b.buffer(max(names.capacity, room), options.type)

    def add_if_named(piece: ir.Expr) -> None:
        with b.block() as done, b.counting(0, names.length, names.capacity, where) as index:
            faces = (fields.face_of(b, kind, each) for each in (piece, names.at(index)))
            with b.when(ir.op("==", *faces)):
                b.push(offered, piece, where)
                b.emit(ir.Break(done))

    with b.when(knows), b.counting(0, names.length, names.capacity, where) as index:
        b.push(offered, fields.face_of(b, kind, names.at(index)), where)
    with b.unless(knows):
        if clues.within:
            with b.when(names.length):
                b.each(clues.within, add_if_named)
        else:
            only_copy = [0, *(i.pieces.start if len(i.pieces) == 1 else -1 for i in kind.items)]
            table = b.unit.table(only_copy[face] for face in kind.faces)
            with b.counting(0, names.length, names.capacity, where) as index:
                piece = b.keep(ir.Load(table, names.at(index)))
                b.refuse(ir.op("<", piece, 0), where, _AMBIGUOUS)
                b.push(offered, piece, where)
    return offered


def _test_knowledge(b: Builder, clue: t.Expr, seat: ir.Expr, knows: str) -> None:
    assert clue.type.item_kind
    kind = b.number_of(clue.type.item_kind)

    def test(piece: ir.Expr) -> None:
        b.set(knows, ir.op("&", knows, b.call("is_known", kind, piece, seat)))

    if clue.type.is_list:
        b.each(clue, test)
    else:
        test(b.atom(b.scalar(clue)))


def _holds_names(root: t.Expr) -> bool:
    """Whether it is the kind, a list of its items, or data about items."""
    if isinstance(root, t.Each) and root.name is t.Iteration.MAP:
        root = t.unwrapped(root.body, ops.FIT)
    return isinstance(root, t.Const) or (isinstance(root, t.Read) and root.field.is_constant)


class _Search:
    """Finds the secret pieces that code looks at, as expressions that are safe to work out first.

    Where it cannot say whose field is read, it takes that field of every holder.
    """

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._entered: set[tuple[t.Rule, tuple[t.Expr | None, ...], bool]] = set()

    def of(self, node: object, given: _Given) -> Iterator[t.Expr]:
        if isinstance(node, tuple):
            yield from (each for part in node for each in self.of(part, given))
        elif isinstance(node, t.Expr) and _is_secret(node) and (own := self._early(node, given)):
            # An argument of a call was searched where it was given.
            is_argument = isinstance(node, t.Local) and node.var in given
            yield from [] if is_argument or isinstance(own, t.Const) else [own]
        elif isinstance(node, t.Node) and not isinstance(node, t.Const):
            yield from self._within(node, given)

    def _within(self, node: t.Node, given: _Given) -> Iterator[t.Expr]:
        parts: object = tuple(vars(node).values())
        match node:
            case t.Op(operator=ops.COUNT | ops.TRUTH, args=(t.Read() as read,)) if read.field.place:
                parts = read.item  # a size is public
            case t.Op(operator=ops.EQUAL | ops.UNEQUAL) if self._unit.book.me not in given and (
                piece := self._asked_if_mine(node)
            ):
                parts = piece
                me = t.local(self._unit.book.me, node.where)
                for field in self._hidden_places(piece):
                    if field.holder is me.type.kind:
                        yield t.Read(node.where, field.type, field, me)
            case t.Op() if node.operator.locates_piece:
                yield from (_of_all(each, node.where) for each in self._hidden_places(node.args[0]))
            case t.Read() if _is_secret(node) and not node.field.is_constant:
                is_open = node.field.place and not node.field.is_hidden
                yield from [] if is_open else [_of_all(node.field, node.where)]
            case t.Each(name=t.Iteration.WHERE):
                # A condition that is the same for every element singles none of them out.
                tests = (each for each in t.conjuncts(node.body) if t.uses(each, node.var))
                parts, given = (node.source, *tests), {**given, node.var: None}
            case t.Each() | t.Bind():
                given = {**given, node.var: None}
            case t.Apply():
                yield from self._called(node, given)
        yield from self.of(parts, given)

    def _called(self, call: t.Apply, given: _Given) -> Iterator[t.Expr]:
        rule, body = call.rule, self._unit.plain.bodies[call.rule]
        is_recursive = rule in self._unit.analysis.recursive
        args = tuple(None if is_recursive else self._early(each, given) for each in call.args)
        is_anothers = rule.changes_me or self._unit.book.me in given
        if (rule, args, is_anothers) not in self._entered:
            self._entered.add((rule, args, is_anothers))
            used = (node.var for node in t.walk(body) if isinstance(node, t.Local))
            inner = dict.fromkeys(var for var in used if var is not self._unit.book.me)
            inner |= {self._unit.book.me: None} if is_anothers else {}
            passed = {v: a for v, a in zip(rule.parameters, args, strict=True) if not v.is_assigned}
            yield from self.of(body, inner | passed)

    def _early(self, expr: t.Expr, given: _Given) -> t.Expr | None:
        """The same value in the move's own variables, if working it out cannot fault."""
        if isinstance(expr, t.Const):
            return expr
        if isinstance(expr, t.Local):
            return given.get(expr.var, expr)
        if isinstance(expr, t.Read) and not expr.field.holder.is_secret:
            is_safe = expr.field.is_constant or not expr.field.holder.has_copies
            item = self._early(expr.item, given) if is_safe else None
            return item and replace(expr, item=item)
        if isinstance(expr, t.Op) and expr.operator in (ops.SEAT_AFTER, ops.FIRST, ops.LAST):
            args = tuple(filter(None, (self._early(each, given) for each in expr.args)))
            is_whole = len(args) == len(expr.args)
            return t.Op(expr.where, expr.type, expr.operator, args) if is_whole else None
        return None

    def _asked_if_mine(self, test: t.Op) -> t.Expr | None:
        """The `x` of `owner_of(x) == me`."""
        for one, other in (test.args, test.args[::-1]):
            if (pieces := t.operands(one, ops.OWNER_OF)) and is_me(self._unit, other):
                return pieces[0]
        return None

    def _hidden_places(self, piece: t.Expr) -> list[Field]:
        places = (each for each in self._unit.book.fields if each.place and each.is_hidden)
        return [each for each in places if each.contents is piece.type.kind]


def _is_secret(expr: t.Expr) -> bool:
    kind = expr.type.item_kind
    return kind is not None and kind.is_secret


def _of_all(field: Field, where: Location) -> t.Expr:
    """What this field holds, for all of its holders together."""
    if field.holder.name == "Table":
        return t.Read(where, field.type, field, t.Const(where, INT, 1))
    holder = t.Var("holder", item_type(field.holder))
    holders = t.Const(where, list_type(holder.type), tuple(field.holder.pieces))
    read = t.Read(where, field.type, field, t.local(holder, where))
    if field.type.is_list:
        return t.Each(where, field.type, t.Iteration.FLATTEN, holders, holder, read)
    return t.Each(where, list_type(field.type), t.Iteration.MAP, holders, holder, read)
