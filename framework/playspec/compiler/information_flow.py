"""Which rolls and choices go only into secrets, and which locals hold what came out of one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from playspec.compiler.flow import Plain
from playspec.compiler.flow_graph import (
    FlowGraph,
    Sink,
    Way,
    hides_pieces,
    is_secret_kind,
    measured_by,
)
from playspec.compiler.kept_locals import MayWait, kept_in
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import Kind


@dataclass
class InformationFlow:
    """Each answer is worked out when it is first asked for."""

    _plain: Plain
    _may_wait: MayWait

    def __post_init__(self) -> None:
        plain = self._plain
        self.has_secret_values = any(each.is_secret_value for each in plain.fields)
        self.has_secrets = any(each.is_hidden for each in plain.fields)
        self._graph = FlowGraph(plain)
        self.sources = self._graph.sources

    def is_secret(self, source: t.Var | t.Op) -> bool:
        """Of a move's argument or a roll. Others may still learn what it leads to."""
        return source in self._secret

    def is_open_chance(self, chance: t.Op) -> bool:
        """Whether all that comes of this `random` is in public."""
        is_hidden = chance in self._feeding_secrets or chance in self._kept_in_mind
        return not is_hidden and not self.secrets_in(chance.args) and not is_secret_kind(chance)

    def is_open_kind(self, kind: Kind) -> bool:
        """Whether all that comes of shuffling and drawing its pieces is in public."""
        return not kind.is_secret and kind not in self._feeding_secrets

    def rests_on_secret(self, var: t.Var) -> bool:
        """Of a local that holds no secret pieces, since those are hidden by who has seen them."""
        is_own = var is self._plain.book.me or hides_pieces(var.type)
        return not is_own and bool(self._taint.get(var))

    def is_secret_kept(self, var: t.Var) -> bool:
        """Whether it may bring something of a secret from before a question."""
        return self.has_secrets and self.rests_on_secret(var) and var in self._kept_in_mind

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

    def _leading_to(self, sinks: Iterable[Hashable], *ways: Way) -> set[Hashable]:
        before: dict[Hashable, list[Hashable]] = defaultdict(list)
        for source, target, way in self._graph.edges:
            before[target] += [source] if way in ways else []
        return set(_spread(dict.fromkeys(sinks), before))

    @cached_property
    def _secret(self) -> set[Hashable]:
        if not self.has_secret_values:
            return set()
        kept, shown = ([each] for each in (Sink.SECRET_VALUE, Sink.IN_PUBLIC))
        deciding = self._leading_to(kept, *Way) - self._leading_to(shown, Way.DATA, Way.CONTROL)
        return (self._leading_to(kept, Way.DATA) | deciding) - self._leading_to(shown, Way.DATA)

    @cached_property
    def _feeding_secrets(self) -> set[Hashable]:
        values = self._leading_to([Sink.SECRET_VALUE], Way.DATA, Way.CONTROL)
        places = self._leading_to([Sink.HIDDEN_PLACE], Way.DATA, Way.CONTROL)
        return values | {each for each in places if not isinstance(each, Kind)}

    @cached_property
    def _kept_in_mind(self) -> set[Hashable]:
        """What leads to something that outlasts a question, where no view shows it."""
        kept: set[Hashable] = set()
        for rule, body in self._plain.bodies.items() if self.has_secrets else ():
            for each in kept_in(body, rule.parameters, self._may_wait):
                kept |= {each} if isinstance(each, t.Var) else self.sources(each)
        return self._leading_to(kept, Way.DATA, Way.CONTROL)

    def _after(self, *ways: Way) -> dict[Hashable, list[Hashable]]:
        """Within a rule and through its calls' arguments, but not by whether a rule runs."""
        after: dict[Hashable, list[Hashable]] = defaultdict(list)
        for source, target, way in self._graph.edges:
            after[source] += [target] if way in ways and not isinstance(target, t.Rule) else []
        return after

    @cached_property
    def _told(self) -> set[Hashable]:
        rolls = (node for node in self._nodes() if t.operands(node, ops.ROLL))
        sources: list[Hashable] = [
            *rolls,
            *(v for v in self._graph.choices if not hides_pieces(v.type)),
        ]
        told = dict.fromkeys(each for each in sources if each not in self._secret)
        return set(_spread(told, self._after(Way.DATA)))

    @cached_property
    def _rolled_writes(self) -> set[Hashable]:
        rolls = (s for s in self._secret if isinstance(s, t.Op) and s.operator.is_chance)
        return set(_spread(dict.fromkeys(rolls), self._after(Way.DATA, Way.CONTROL)))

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
            for var in self._graph.choices
            if self.is_secret(var) and (options := var.drawn_from or var.origin)
        }
        after = self._after(Way.DATA, Way.CONTROL)
        links = {
            source: [v for v in targets if v not in cleared] for source, targets in after.items()
        }
        return _spread(looks, links)

    @cached_property
    def _measured(self) -> set[t.Expr]:
        return {each for node in self._nodes() for each in measured_by(node)}

    def _nodes(self) -> Iterator[t.Node]:
        return t.walk(tuple(self._plain.bodies.values()) if self.has_secrets else ())

    def _is_look(self, node: t.Expr) -> bool:
        if isinstance(node, t.Op):
            is_locating = node.operator.locates_piece and is_secret_kind(node.args[0])
            return is_locating or (node.operator.is_chance and self.is_secret(node))
        return isinstance(node, t.Read) and node.field.is_hidden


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
