"""Facts about the plain rules as a whole: what calls what, what waits, and what recurses."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.compiler.flow import Plain
from playspec.compiler.information_flow import InformationFlow
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.errors import Location, error_at

_REVEALS = (t.Verb.REVEAL, t.Verb.REVEAL_TO)


class Analysis:
    def __init__(self, plain: Plain) -> None:
        self._plain, book = plain, plain.book
        self.flow = InformationFlow(plain, self.may_wait)
        nodes = {rule: list(t.walk(body)) for rule, body in plain.bodies.items()}
        everything = [node for found in nodes.values() for node in found]
        calls = {
            rule: {callee for node in found for callee in self._callees(node)}
            for rule, found in nodes.items()
        }
        reached = self._reached = {rule: _reached_from(rule, calls) for rule in calls}
        asking = {r for r, found in nodes.items() if any(isinstance(n, t.Ask) for n in found)}
        self.recursive = {rule for rule in calls if rule in reached[rule]}
        self.waiting = {rule for rule in calls if rule in asking or reached[rule] & asking}
        self.arguments: dict[t.Var, list[t.Expr]] = {}
        for node in everything:
            if isinstance(node, t.Apply):
                for var, arg in zip(node.rule.parameters, node.args, strict=True):
                    self.arguments.setdefault(var, []).append(arg)
        asks = [node for node in everything if isinstance(node, t.Ask)]
        self.watches_secrets = any(ask.passing or ask.style == "race" for ask in asks)
        commands = {node.name for node in everything if isinstance(node, t.Command)}
        self.has_losers, self.has_reveals = t.Verb.LOSE in commands, t.Verb.REVEAL in commands
        self.reveals = [n for n in everything if isinstance(n, t.Command) and n.name in _REVEALS]
        self.shown_before = _shown_before(tuple(plain.bodies.values())) if self.has_reveals else {}
        self.ended = {node.phase for node in everything if isinstance(node, t.End)}
        self.foreign = [node for node in everything if isinstance(node, t.Foreign)]
        self.repetitions = [node for node in everything if t.operands(node, ops.TIMES_SEEN)]
        self.trials = [node for node in everything if isinstance(node, t.Trial)]
        self.has_nested_trials, self.only_tried = self._has_nested_trials(), self._only_tried()
        self.fixed_seats = None if self.has_losers else book.seats
        for call in self.foreign:
            if self.may_wait(call):
                name = call.extension.name
                message = f"{name} is Python, so no trigger on what it writes may ask a question."
                raise error_at(call.where, message, "plugin")

    def _has_nested_trials(self) -> bool:
        """A plugin's function may call any value."""
        inside = self.nodes_run_by(tuple((each.call, each.body) for each in self.trials))
        return any(isinstance(node, t.Trial | t.Foreign) for node in inside)

    def _only_tried(self) -> set[t.Rule]:
        """The rules that nothing but trials can call."""
        inside = set(t.walk(tuple(self.trials)))
        tried = {rule for node in inside for rule in self._callees(node)}
        tried = tried.union(*(self._reached[rule] for rule in tried))
        while played := tried.intersection(
            callee
            for rule, body in self._plain.bodies.items()
            if tried and rule not in tried
            for node in t.walk(body)
            if node not in inside
            for callee in self._callees(node)
        ):
            tried -= played
        return tried - {*self._plain.book.lines}

    def _callees(self, node: t.Node) -> Iterator[t.Rule]:
        if isinstance(node, t.Apply):
            yield node.rule
        elif isinstance(node, t.Can):
            yield self._plain.possible[node.phase]
        elif isinstance(node, t.Transfer) and node.then:
            yield node.then
        elif isinstance(node, t.Foreign):
            yield from (self._plain.writers[field] for field in node.writes)

    def nodes_run_by(self, root: object) -> Iterator[t.Node]:
        """Those of this code, and of the rules that it may call."""
        called = {rule for node in t.walk(root) for rule in self._callees(node)}
        called = called.union(*(self._reached[rule] for rule in called))
        if not called:
            return t.walk(root)
        bodies = (body for rule, body in self._plain.bodies.items() if rule in called)
        return t.walk((root, *bodies))

    def transfers_in(self, root: object) -> list[t.Transfer]:
        """Every `move` that this code may run, also in the rules that it calls."""
        return [node for node in self.nodes_run_by(root) if isinstance(node, t.Transfer)]

    def may_wait(self, root: object) -> bool:
        return any(
            isinstance(node, t.Ask) or not self.waiting.isdisjoint(self._callees(node))
            for node in t.walk(root)
        )


def _reached_from(start: t.Rule, calls: dict[t.Rule, set[t.Rule]]) -> set[t.Rule]:
    reached, pending = set(calls[start]), list(calls[start])
    while pending:
        fresh = calls[pending.pop()] - reached
        reached |= fresh
        pending += fresh
    return reached


def _shown_before(bodies: tuple[t.Block, ...]) -> dict[Location, list[t.Expr]]:
    """For each piece of code, what its own script has surely revealed to all by then."""
    inner = (part for node in t.walk(bodies) for part in vars(node).values())
    found: dict[Location, list[t.Expr]] = {}
    for block in (*bodies, *(each for each in inner if isinstance(each, tuple))):
        for at, step in enumerate(block):
            if isinstance(step, t.Command) and step.name is t.Verb.REVEAL:
                shown, rest = step.args[0], block[at + 1 :]
                later = t.walk(rest) if isinstance(shown, t.Local) else _until_a_change(rest)
                for where in {node.where for node in later}:
                    found.setdefault(where, []).append(shown)
    return found


def _until_a_change(block: t.Block) -> Iterator[t.Node]:
    """The code that runs before any piece can have moved."""
    for node in t.walk(block):
        if isinstance(node, t.Transfer | t.Perform | t.For | t.While | t.Ask):
            first = node.source if isinstance(node, t.For) else node
            yield from () if isinstance(node, t.While | t.Ask) else t.walk(first)
            return
        yield node
