"""The graph of where values go in the plain rules, whatever the order of their statements.

A value flows as *data* where it is copied or computed with, and as *control* where it only decides
what runs.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from enum import Enum, auto

from playspec.compiler.flow import Plain
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Type


class Sink(Enum):
    IN_PUBLIC = auto()
    SECRET_VALUE = auto()
    HIDDEN_PLACE = auto()


class Way(Enum):
    DATA = auto()
    CONTROL = auto()
    OPTIONS = auto()  # it narrows what may be chosen


_Sources = frozenset[Hashable]  # locals, the engine's fields, running rules, and nodes of the tree


class FlowGraph:
    """It is left empty for a game that hides nothing."""

    def __init__(self, plain: Plain) -> None:
        self._plain = plain
        self.edges: list[tuple[Hashable, Hashable, Way]] = []
        self.choices: list[t.Var] = []  # the arguments of moves
        self._looks: dict[t.Rule, _Sources] = {}
        has_secrets = any(each.is_hidden for each in plain.fields)
        for rule, body in plain.bodies.items() if has_secrets else ():
            self._block(body, frozenset([rule]) if rule.result is None else frozenset())

    def _flow(self, sources: Iterable[Hashable], target: Hashable, way: Way = Way.DATA) -> None:
        self.edges += ((source, target, way) for source in sources)

    def _block(self, body: t.Block, control: _Sources) -> None:
        for node in body:
            deciding = self._statement(node, control)
            if deciding and any(isinstance(each, t.Return | t.End) for each in t.walk(node)):
                control |= deciding

    def _statement(self, node: t.Statement, control: _Sources) -> _Sources:
        """Gives what decides which parts of it run."""
        deciding: _Sources = frozenset()
        match node:
            case t.Let():
                self._flow(self.sources(node.value), node.var)
            case t.Assign():
                self._assign(node, control)
            case t.If():
                deciding = self.sources(node.condition)
                self._block(node.then, control | deciding)
                self._block(node.otherwise, control | deciding)
            case t.While():
                self._block(node.body, control | (deciding := self.sources(node.condition)))
            case t.For():
                deciding = self.sources(node.source)
                self._flow(deciding if node.var is not self._plain.book.me else (), node.var)
                self._block(node.body, control | deciding)
            case t.Scope():
                results = (n.value for n in t.walk(node.body) if isinstance(n, t.Return))
                self._flow(self.sources(tuple(results)) if node.into else (), node.into)
                self._block(node.body, control)
            case t.Catch() | t.Once():
                self._block(node.body, control)
            case t.Perform(call=t.Apply() as call):
                for var, arg in zip(call.rule.parameters, call.args, strict=True):
                    self._flow(self.sources(arg), var)
                self._flow(control, call.rule, Way.CONTROL)
            case t.Transfer():
                self._transfer(node, control)
            case t.Ask():
                self._ask(node, control)
            case t.Command(name=t.Verb.TRACE) if node.words[0] != "mistake":
                pass
            case t.Command(name=t.Verb.REVEAL_TO | t.Verb.TELL) if len(node.args) > 1:
                self._flow(self.sources(node) | control, Sink.HIDDEN_PLACE)
            case t.Return() | t.Count():
                pass
            case _:
                self._flow(self.sources(node), Sink.IN_PUBLIC)
                self._flow(control, Sink.IN_PUBLIC, Way.CONTROL)
        return deciding

    def _assign(self, node: t.Assign, control: _Sources) -> None:
        sources, target = self.sources(node.value), node.target
        into: Hashable
        if isinstance(target, t.Local):
            into = target.var
        else:
            field, sources = target.field, sources | self.sources(target.item)
            into = field if field.origin == "engine" else Sink.IN_PUBLIC
            if field.is_hidden:
                self._flow([into := node], Sink.SECRET_VALUE)
        self._flow(sources, into)
        self._flow(control, into, Way.CONTROL)

    def _transfer(self, node: t.Transfer, control: _Sources) -> None:
        """How many pieces go where is public. Which they are may not be."""
        is_open = isinstance(node.place, t.Read) and not node.place.field.is_hidden
        sink = Sink.IN_PUBLIC if is_open else Sink.HIDDEN_PLACE
        self._flow(self.sources(node.pieces), sink)
        self._flow(self.sources((node.place, node.count)), Sink.IN_PUBLIC)
        self._flow(control, sink, Way.CONTROL)
        if node.then:
            self._flow(control, node.then, Way.CONTROL)

    def _ask(self, node: t.Ask, control: _Sources) -> None:
        self._flow(self.sources(node.seats), Sink.IN_PUBLIC)
        self._flow(control, Sink.IN_PUBLIC, Way.CONTROL)
        for answer in node.answers:
            for argument in answer.move.arguments:
                self.choices += [] if argument.face else [argument.var]
                self._flow(self.sources(argument.options), argument.var, Way.OPTIONS)
            self._block(answer.then, control)
        self._block((*(node.if_stuck or ()), *node.if_late), control)

    def sources(self, code: object) -> _Sources:
        """What its value comes from directly."""
        found: set[Hashable] = set()
        measured: set[t.Expr] = set()
        for node in t.walk(code):
            measured.update(measured_by(node))
            match node:
                case t.Local():
                    found.add(node.var)
                case t.Read(field=field) if field.origin == "engine":
                    found.add(field)
                case t.Read(field=field) if field.place and not field.contents.is_secret:
                    found.add(field.contents)
                case t.Read(field=field) if field.is_hidden:
                    found.update([] if field.place and node in measured else [node])
                case t.Op() if node.operator.is_chance:
                    found.add(node)
                case t.Op(args=(piece, *_)) if node.operator.locates_piece:
                    found.update([node] if is_secret_kind(piece) else [])
                case t.Apply():
                    found |= self._looks_of(node.rule)
        return frozenset(found)

    def _looks_of(self, value: t.Rule) -> _Sources:
        """What a value reads besides its arguments."""
        if value not in self._looks:
            self._looks[value] = frozenset()  # while it calls itself
            inside = self.sources(self._plain.bodies[value] if value.result else ())
            self._looks[value] = frozenset(s for s in inside if not isinstance(s, t.Var))
        return self._looks[value]


def is_secret_kind(expr: t.Expr) -> bool:
    return hides_pieces(expr.type)


def hides_pieces(type_: Type) -> bool:
    return type_.item_kind is not None and type_.item_kind.is_secret


def measured_by(node: t.Node) -> Iterator[t.Expr]:
    """A place's size is public, and so may its top be."""
    yield from t.operands(node, ops.COUNT, ops.TRUTH, ops.PEEK)
    tops = (each for each in t.operands(node, ops.FIRST) if isinstance(each, t.Read))
    yield from (each for each in tops if each.field.visible == "top")
