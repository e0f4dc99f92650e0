"""Builds one function of the IR.

Every function takes `base`, where its scratch lists start, and passes `free` on to those that it
calls. A list argument is two values: where it starts, and its length.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

from playspec.compiler import ir
from playspec.compiler.lower.unit import Unit
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.constants import LONGEST_LIST
from playspec.dsl.kinds import Kind, Type
from playspec.errors import Location
from playspec.runtime.machine import FAULT, UNWIND

Sink = Callable[[ir.Expr], None]  # emits the code for one element of a collection


@dataclass(frozen=True)
class Run:
    """A collection whose elements can be read in any order."""

    length: ir.Expr
    at: Callable[[ir.Expr], ir.Expr]


@dataclass(frozen=True)
class Span:
    """A list in scratch memory. `length` is a variable."""

    start: ir.Expr
    length: str
    capacity: int

    def at(self, index: ir.Expr) -> ir.Expr:
        return ir.Load("scratch", ir.add(self.start, index))

    @property
    def run(self) -> Run:
        return Run(self.length, self.at)


@dataclass(frozen=True)
class Exit:
    """A block that a `return` or an ended phase leaves."""

    label: str
    cleanups: int
    is_catch: bool = False
    name: str | None = None
    into: t.Var | None = None


def _too_long(span: Span) -> str:
    return f"This list can hold only {span.capacity:,} entries."


class Builder(ABC):
    def __init__(self, unit: Unit, name: str, title: str, where: Location) -> None:
        self.unit, self.title, self.where = unit, title, where
        self.function = ir.Function(name, ["base"], [], unit.metered_site(where, title))
        self.values: dict[t.Var, ir.Expr | Span] = {}
        self.sets: dict[t.Var, list[ir.Expr]] = {}  # a set's words, and then whether it falls
        self.marks: dict[t.Var, Span] = {}  # beside a list: whether it holds each piece
        self.exits: list[Exit] = []
        self.cleanups: list[ir.Statement] = []
        self.depth: ir.Expr = 0
        self.result: Span | None = None
        self.statement: t.Statement | None = None  # the one being lowered
        self.is_counted = True  # or else coverage would miss a rule that only trials run
        self._out = self.function.body
        self._count = self._scratch = 0
        self._attempt = ""  # the block that a fault leaves instead

    def finish(self) -> None:
        head: list[ir.Statement] = [ir.Set("free", ir.add("base", self._scratch))]
        if self._scratch:
            site = self.unit.site(self.where, self.title, "The lists in use are too large.")
            head.append(ir.If(ir.op("<", "SCRATCH_SIZE", "free"), ir.fail(site), []))
        self.function.body[:0] = head
        self.unit.module.functions[self.function.name] = self.function
        self.unit.scratch_used.append((self._scratch, self.function.is_recursive))

    # The parts of a node. `dispatch.py` looks their lowerings up.

    @abstractmethod
    def scalar(self, expr: t.Expr) -> ir.Expr:
        """Emits the code for one number, truth or item, and gives its value."""

    @abstractmethod
    def each(self, expr: t.Expr, sink: Sink, *, is_small: bool = False) -> None:
        """Emits a loop over a collection. `sink` is emitted once, or more if it `is_small`."""

    @abstractmethod
    def statements(self, body: t.Block) -> None:
        """Emits a block of the rules."""

    # Variables

    def fresh(self) -> str:
        self._count += 1
        return f"v{self._count}"

    def keep(self, value: ir.Expr) -> str:
        """A new variable that starts with this value."""
        self.set(name := self.fresh(), value)
        return name

    def atom(self, value: ir.Expr) -> ir.Expr:
        """The value in a form that is cheap to use more than once."""
        return value if isinstance(value, int | str) else self.keep(value)

    def parameter(self) -> str:
        self.function.parameters.append(name := self.fresh())
        return name

    def buffer(self, capacity: int, type_: Type | None = None) -> Span:
        span = Span(ir.add("base", self._scratch), self.keep(0), capacity)
        kept, too_long = capacity, 0
        if self.function.waits and capacity == LONGEST_LIST:  # or every state would be huge
            kept = self.unit.bounds.most_kept
            message = (
                f"This rule keeps a list of {{}} entries while a question waits, with room for "
                f"{kept:,}. Keep it in a field, with a 'capacity'."
            )
            too_long = self.site(self.where, message)
        self.function.buffers[span.length] = ir.Buffer(self._scratch, kept, too_long)
        self._scratch += capacity + 1  # for `push_if`
        self._note_secret(span.length, type_)
        return span

    def _note_secret(self, name: ir.Expr, type_: Type | None) -> None:
        if isinstance(name, str) and type_ and (kind := type_.item_kind) and kind.is_secret:
            self.function.secrets[name] = self.number_of(kind)

    def _note_blank(self, var: t.Var, value: ir.Expr | Span) -> None:
        """A value that the variable may have whatever the secrets are, for a guess to give it."""
        if isinstance(value, Span):
            self.function.blanks[value.length] = 0
        elif isinstance(value, str) and var.type.base == "int":
            low, high = self.unit.bounds.interval(t.local(var, self.where))
            self.function.blanks[value] = min(max(0, low), high)
        elif isinstance(value, str):
            self.function.blanks[value] = var.type.kind.pieces.start if var.type.kind else 0

    def define(self, var: t.Var, value: ir.Expr | Span) -> None:
        self.values[var] = value
        if not isinstance(value, Span):
            self._note_secret(value, var.type)
        if self.function.waits and self.unit.analysis.flow.rests_on_secret(var):
            self._note_blank(var, value)

    @contextmanager
    def binding(self, var: t.Var, value: ir.Expr | Span) -> Iterator[None]:
        outer = self.values.get(var)
        self.define(var, value)
        yield
        if outer is not None:
            self.values[var] = outer

    def scalar_of(self, var: t.Var) -> ir.Expr:
        value = self.values[var]
        assert not isinstance(value, Span)
        return value

    @property
    def me(self) -> ir.Expr:
        return self.scalar_of(self.unit.book.me)

    def number_of(self, kind: Kind) -> int:
        return self.unit.layout.kinds[kind]

    # Statements

    def emit(self, *statements: ir.Statement) -> None:
        self._out += statements

    def set(self, name: ir.Expr, value: ir.Expr) -> None:
        """Assigns a variable, or the memory that a `Load` reads."""
        if isinstance(name, ir.Load):
            self.emit(ir.Store(name.bank, name.at, value))
        else:
            self.emit(ir.Set(str(name), value))

    def call(self, function: str, *args: ir.Expr) -> str:
        self.emit(ir.Call(result := self.fresh(), function, args))
        return result

    def site(self, where: Location, message: str = "") -> int:
        return self.unit.site(where, self.title, message)

    def refuse(self, bad: ir.Expr, where: Location, message: str, detail: ir.Expr = 0) -> None:
        if bad != 0 and self._attempt:
            self.break_if(bad, self._attempt)
        elif bad != 0:
            self.emit(ir.If(bad, ir.fail(self.site(where, message), detail), []))

    @contextmanager
    def attempting(self) -> Iterator[str]:
        """For code that changes nothing. A fault only ends it, and sets the variable given."""
        has_failed, chain, outer = self.keep(1), self.keep(cell("chain_length")), self._attempt
        with self.block() as self._attempt:
            yield has_failed
            self.set(has_failed, 0)
        self._attempt = outer
        self.set(cell("chain_length"), chain)

    def push(self, span: Span, value: ir.Expr, where: Location) -> None:
        self.refuse(ir.op("==", span.length, span.capacity), where, _too_long(span))
        self.set(span.at(span.length), value)
        self.set(span.length, ir.add(span.length, 1))

    def push_if(self, holds: ir.Expr, span: Span, value: ir.Expr, where: Location) -> None:
        """With no branch: it is written in any case, and only then counted. For a `buffer`."""
        self.set(span.at(span.length), value)
        self.set(span.length, ir.add(span.length, holds))
        self.refuse(ir.op("<", span.capacity, span.length), where, _too_long(span))

    def leave(self, exit_: Exit | None, value: ir.Expr = 0) -> None:
        """Jumps out to a block's end, or with None returns from the function."""
        self.emit(*reversed(self.cleanups[exit_.cleanups if exit_ else 0 :]))
        self.emit(ir.Break(exit_.label) if exit_ else ir.Return(value))

    def unwind(self) -> None:
        self.leave(next((each for each in reversed(self.exits) if each.is_catch), None), UNWIND)

    def pass_on_fault(self, status: ir.Expr, where: Location) -> None:
        self.refuse(ir.op("==", status, FAULT), where, "")

    def pass_on_signal(self, status: ir.Expr, where: Location) -> None:
        with self.when(status):
            self.pass_on_fault(status, where)
            self.unwind()

    def count(self, about: str, name: str, where: Location, player: ir.Expr = 0) -> None:
        if self.is_counted:
            self.count_on(about, self.unit.counter(about, name, where), player)

    def count_on(self, about: str, counter: ir.Expr, player: ir.Expr) -> None:
        seats = self.unit.book.seats
        with (
            self.when(1 if about in ("action", "trigger") else ir.CHECKED),
            self.when(cell("is_counting")),
        ):
            seat = ir.select(ir.op("<=", player, seats), player, 0)
            entry = cell("counts", ir.add(seat, ir.op("*", counter, seats + 1)))
            self.set(entry, ir.add(entry, 1))

    def mark(self, where: Location) -> None:
        """Says what is running now, for a profiler that looks from another thread."""
        with self.when(ir.PROFILED):
            self.call("mark", self.site(where))

    def peek(self, condition: ir.Expr) -> None:
        """Notes that what is legal has depended on a secret."""
        if self.unit.analysis.watches_secrets:
            self.set(cell("peeked"), ir.op("|", cell("peeked"), condition))

    @contextmanager
    def if_listening(self) -> Iterator[None]:
        with self.when(ir.CHECKED), self.when(cell("listening")):
            yield

    def note_unknown_to(self, players: ir.Expr) -> None:
        """From here on, the story of this step is not told to them in full."""
        with self.when(ir.CHECKED):
            self.set(cell("unknown_to"), ir.op("|", cell("unknown_to"), players))

    @contextmanager
    def outside_the_story(self) -> Iterator[None]:
        """For code that finds a move, and so decides nothing that a story could tell."""
        names = ("unknown_to", "has_used_excused") * self.unit.analysis.flow.has_secrets
        before = [self.keep(cell(name)) for name in names]
        yield
        for name, value in zip(names, before, strict=True):
            with self.when(ir.CHECKED):
                self.set(cell(name), value)

    # Structure

    @contextmanager
    def _into(self, body: list[ir.Statement]) -> Iterator[None]:
        outer, self._out = self._out, body
        yield
        self._out = outer

    def when(self, condition: ir.Expr) -> AbstractContextManager[None]:
        self.emit(statement := ir.If(condition, [], []))
        return self._into(statement.then)

    def unless(self, condition: ir.Expr) -> AbstractContextManager[None]:
        return self.when(ir.op("==", condition, 0))

    def unless_checked(self) -> AbstractContextManager[None]:
        self.emit(ir.If(ir.CHECKED, [], []))
        return self.otherwise()

    def unless_traced(self) -> AbstractContextManager[None]:
        self.emit(ir.If(ir.TRACED, [], []))
        return self.otherwise()

    def otherwise(self) -> AbstractContextManager[None]:
        """The other branch of the `when` that has just closed."""
        statement = self._out[-1]
        assert isinstance(statement, ir.If)
        return self._into(statement.otherwise)

    def break_if(self, condition: ir.Expr, label: str) -> None:
        self.emit(ir.If(condition, [ir.Break(label)], []))

    @contextmanager
    def block(self) -> Iterator[str]:
        self.emit(statement := ir.Block(self.fresh(), []))
        with self._into(statement.body):
            yield statement.label

    @contextmanager
    def loop(
        self,
        turns: int | None,
        where: Location,
        real_turns: ir.Expr | None = None,
        if_long: str = "",
    ) -> Iterator[str]:
        """`if_long` is the fault if it runs out of fuel, where it is not likely to be endless."""
        site = self.site(where, if_long) if if_long else self.unit.metered_site(where, self.title)
        self.emit(statement := ir.Loop(self.fresh(), [], turns, site, real_turns))
        with self._into(statement.body):
            yield statement.label

    @contextmanager
    def counting(self, start: ir.Expr, stop: ir.Expr, turns: int, where: Location) -> Iterator[str]:
        index, stop = self.keep(start), self.atom(stop)
        with self.loop(
            turns, where, ir.op("-", stop, start if isinstance(start, int) else index)
        ) as label:
            self.break_if(ir.op("<=", stop, index), label)
            yield index
            self.set(index, ir.add(index, 1))
