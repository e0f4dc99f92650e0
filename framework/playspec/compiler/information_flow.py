"""Follows values through the rules: which rolls and choices go only into secrets, and which
locals hold what came out of one.

It is flow-insensitive. A value flows as *data* where it is copied or computed with, and as
*control* where it only decides what runs.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from playspec.compiler.flow import Plain
from playspec.compiler.kept_locals import MayWait, kept_in
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Kind, Type


class _Sink(Enum):
    IN_PUBLIC = auto()
    SECRET_VALUE = auto()
    HIDDEN_PLACE = auto()


class _Way(Enum):
    DATA = auto()
    CONTROL = auto()
    OPTIONS = auto()  # it narrows what may be chosen


_Sources = frozenset[Hashable]  # locals, the engine's fields, running rules, and nodes of the tree


@dataclass
class InformationFlow:
    """Each answer is worked out when it is first asked for."""

    _plain: Plain
    _may_wait: MayWait

    def __post_init__(self) -> None:
        plain = self._plain
        self.has_secret_values = any(each.is_secret_value for each in plain.fields)
        self.has_secrets = any(each.is_hidden for each in plain.fields)
        self._edges: list[tuple[Hashable, Hashable, _Way]] = []
        self._looks: dict[t.Rule, _Sources] = {}
        self._choices: list[t.Var] = []
        for rule, body in plain.bodies.items() if self.has_secrets else ():
            self._block(body, frozenset([rule]) if rule.result is None else frozenset())

    def is_secret(self, source: t.Var | t.Op) -> bool:
        """Of a move's argument or a roll. Others may still learn what it leads to."""
        return source in self._secret

    def is_open_chance(self, chance: t.Op) -> bool:
        """Whether all that comes of this `random` is in public."""
        is_hidden = chance in self._feeding_secrets or chance in self._kept_in_mind
        return not is_hidden and not self.secrets_in(chance.args) and not _is_secret_kind(chance)

    def is_open_kind(self, kind: Kind) -> bool:
        """Whether all that comes of shuffling and drawing its pieces is in public."""
        return not kind.is_secret and kind not in self._feeding_secrets

    def rests_on_secret(self, var: t.Var) -> bool:
        """Of a local that holds no secret pieces, since those are hidden by who has seen them."""
        is_own = var is self._plain.book.me or _hides_pieces(var.type)
        return not is_own and bool(self._taint.get(var))

    def is_told(self, var: t.Var) -> bool:
        """Whether it may hold a roll or a choice that every log has."""
        return var in self._told

    def stores_secret_roll(self, node: t.Assign) -> bool:
        return node in self._rolled_writes

    def looks_at_pieces(self, read: t.Read) -> bool:
        """Whether it reads which pieces lie in a hidden place, and not just how many."""
        field = read.field
        is_hidden = bool(field.place) and field.is_hidden and field.contents.is_secret
        return is_hidden and read not in self._measured

    def secrets_in(self, code: object) -> list[t.Expr]:
        """The looks at secrets that its value may rest on."""
        found = (self._taint.get(each) for each in self.sources(code))
        return sorted({each for each in found if each}, key=lambda each: each.where.start)

    # The graph

    def _flow(self, sources: Iterable[Hashable], target: Hashable, way: _Way = _Way.DATA) -> None:
        self._edges += ((source, target, way) for source in sources)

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
                self._flow(control, call.rule, _Way.CONTROL)
            case t.Transfer():
                self._transfer(node, control)
            case t.Ask():
                self._ask(node, control)
            case t.Command(name=t.Verb.TRACE) if node.words[0] != "mistake":
                pass
            case t.Command(name=t.Verb.REVEAL_TO | t.Verb.TELL) if len(node.args) > 1:
                self._flow(self.sources(node) | control, _Sink.HIDDEN_PLACE)
            case t.Return() | t.Count():
                pass
            case _:
                self._flow(self.sources(node), _Sink.IN_PUBLIC)
                self._flow(control, _Sink.IN_PUBLIC, _Way.CONTROL)
        return deciding

    def _assign(self, node: t.Assign, control: _Sources) -> None:
        sources, target = self.sources(node.value), node.target
        into: Hashable
        if isinstance(target, t.Local):
            into = target.var
        else:
            field, sources = target.field, sources | self.sources(target.item)
            into = field if field.origin == "engine" else _Sink.IN_PUBLIC
            if field.is_hidden:
                self._flow([into := node], _Sink.SECRET_VALUE)
        self._flow(sources, into)
        self._flow(control, into, _Way.CONTROL)

    def _transfer(self, node: t.Transfer, control: _Sources) -> None:
        """How many pieces go where is public. Which they are may not be."""
        is_open = isinstance(node.place, t.Read) and not node.place.field.is_hidden
        sink = _Sink.IN_PUBLIC if is_open else _Sink.HIDDEN_PLACE
        self._flow(self.sources(node.pieces), sink)
        self._flow(self.sources((node.place, node.count)), _Sink.IN_PUBLIC)
        self._flow(control, sink, _Way.CONTROL)
        if node.then:
            self._flow(control, node.then, _Way.CONTROL)

    def _ask(self, node: t.Ask, control: _Sources) -> None:
        self._flow(self.sources(node.seats), _Sink.IN_PUBLIC)
        self._flow(control, _Sink.IN_PUBLIC, _Way.CONTROL)
        for answer in node.answers:
            for argument in answer.move.arguments:
                self._choices += [] if argument.face else [argument.var]
                self._flow(self.sources(argument.options), argument.var, _Way.OPTIONS)
            self._block(answer.then, control)
        self._block((*(node.if_stuck or ()), *node.if_late), control)

    def sources(self, code: object) -> _Sources:
        """What its value comes from directly."""
        found: set[Hashable] = set()
        measured: set[t.Expr] = set()
        for node in t.walk(code):
            measured.update(_measured_by(node))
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
                    found.update([node] if _is_secret_kind(piece) else [])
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

    # What follows from it

    def _leading_to(self, sinks: Iterable[Hashable], *ways: _Way) -> set[Hashable]:
        before: dict[Hashable, list[Hashable]] = defaultdict(list)
        for source, target, way in self._edges:
            before[target] += [source] if way in ways else []
        return set(_spread(dict.fromkeys(sinks), before))

    @cached_property
    def _secret(self) -> set[Hashable]:
        if not self.has_secret_values:
            return set()
        kept, shown = ([each] for each in (_Sink.SECRET_VALUE, _Sink.IN_PUBLIC))
        deciding = self._leading_to(kept, *_Way) - self._leading_to(shown, _Way.DATA, _Way.CONTROL)
        return (self._leading_to(kept, _Way.DATA) | deciding) - self._leading_to(shown, _Way.DATA)

    @cached_property
    def _feeding_secrets(self) -> set[Hashable]:
        values = self._leading_to([_Sink.SECRET_VALUE], _Way.DATA, _Way.CONTROL)
        places = self._leading_to([_Sink.HIDDEN_PLACE], _Way.DATA, _Way.CONTROL)
        return values | {each for each in places if not isinstance(each, Kind)}

    @cached_property
    def _kept_in_mind(self) -> set[Hashable]:
        """What leads to something that outlasts a question, where no view shows it."""
        kept: set[Hashable] = set()
        for rule, body in self._plain.bodies.items() if self.has_secrets else ():
            for each in kept_in(body, rule.parameters, self._may_wait):
                kept |= {each} if isinstance(each, t.Var) else self.sources(each)
        return self._leading_to(kept, _Way.DATA, _Way.CONTROL)

    def _after(self, *ways: _Way) -> dict[Hashable, list[Hashable]]:
        """Within a rule and through its calls' arguments, but not by whether a rule runs."""
        after: dict[Hashable, list[Hashable]] = defaultdict(list)
        for source, target, way in self._edges:
            after[source] += [target] if way in ways and not isinstance(target, t.Rule) else []
        return after

    @cached_property
    def _told(self) -> set[Hashable]:
        rolls = (node for node in self._nodes() if t.operands(node, ops.ROLL))
        sources: list[Hashable] = [*rolls, *(v for v in self._choices if not _hides_pieces(v.type))]
        told = dict.fromkeys(each for each in sources if each not in self._secret)
        return set(_spread(told, self._after(_Way.DATA)))

    @cached_property
    def _rolled_writes(self) -> set[Hashable]:
        rolls = (s for s in self._secret if isinstance(s, t.Op) and s.operator.is_chance)
        return set(_spread(dict.fromkeys(rolls), self._after(_Way.DATA, _Way.CONTROL)))

    @cached_property
    def _taint(self) -> dict[Hashable, t.Expr | None]:
        return self.taint(set())

    def taint(self, cleared: set[t.Var]) -> dict[Hashable, t.Expr | None]:
        """For each source that rests on a secret, other than by these locals, one look at it."""
        looks: dict[Hashable, t.Expr | None] = {
            node: node for node in self._nodes() if isinstance(node, t.Expr) and self._is_look(node)
        }
        looks |= {
            var: t.local(var, options.where)
            for var in self._choices
            if self.is_secret(var) and (options := var.drawn_from or var.origin)
        }
        after = self._after(_Way.DATA, _Way.CONTROL)
        links = {
            source: [v for v in targets if v not in cleared] for source, targets in after.items()
        }
        return _spread(looks, links)

    @cached_property
    def _measured(self) -> set[t.Expr]:
        return {each for node in self._nodes() for each in _measured_by(node)}

    def _nodes(self) -> Iterator[t.Node]:
        return t.walk(tuple(self._plain.bodies.values()) if self.has_secrets else ())

    def _is_look(self, node: t.Expr) -> bool:
        if isinstance(node, t.Op):
            is_locating = node.operator.locates_piece and _is_secret_kind(node.args[0])
            return is_locating or (node.operator.is_chance and self.is_secret(node))
        return isinstance(node, t.Read) and node.field.is_hidden


def _measured_by(node: t.Node) -> Iterator[t.Expr]:
    """A place's size is public, and so may its top be."""
    yield from t.operands(node, ops.COUNT, ops.TRUTH, ops.PEEK)
    tops = (each for each in t.operands(node, ops.FIRST) if isinstance(each, t.Read))
    yield from (each for each in tops if each.field.visible == "top")


def _is_secret_kind(expr: t.Expr) -> bool:
    return _hides_pieces(expr.type)


def _hides_pieces(type_: Type) -> bool:
    return type_.item_kind is not None and type_.item_kind.is_secret


def _spread(
    start: dict[Hashable, t.Expr | None], links: dict[Hashable, list[Hashable]]
) -> dict[Hashable, t.Expr | None]:
    """All that the links reach, each with the value of a start that it was reached from."""
    reached, pending = dict(start), list(start)
    while pending:
        each = pending.pop()
        fresh = [other for other in links.get(each, ()) if other not in reached]
        reached |= dict.fromkeys(fresh, reached[each])
        pending += fresh
    return reached
