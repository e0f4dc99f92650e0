"""A small structured language over 64-bit integers. Everything is lowered to it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from playspec.runtime.bits import OPERATORS


class Load(NamedTuple):
    """An element of a bank of memory (see runtime.machine) or of a constant table."""

    bank: str
    at: Expr


class Op(NamedTuple):
    """One of `OPERATORS`. None of them checks anything."""

    name: str
    left: Expr
    right: Expr


class Select(NamedTuple):
    """Both sides may be worked out, so both must be safe."""

    condition: Expr
    then: Expr
    otherwise: Expr


Expr: TypeAlias = int | str | Load | Op | Select  # a string names a variable

# As the condition of an `If`, each is true in one build alone.
CHECKED, PROFILED, LEARNING = "CHECKED", "PROFILED", "LEARNING"
TRACED = "TRACED"  # likewise, in that build and in the checked one
CAN_DEPOSIT = "CAN_DEPOSIT"  # likewise, where the processor has a quick `deposit`
# Functions that a bridge supplies.
EXTERNAL = ("host", "mark", "observe", "add_up", "respond", "write_row", "fill_bytes")


def flags_of(build: str, *, can_deposit: bool = False) -> dict[str, int]:
    flags = {CHECKED: build == "checked", PROFILED: build == "profiled"}
    flags[LEARNING] = build == "learning"
    flags[TRACED] = build in ("checked", "traced")
    flags[CAN_DEPOSIT] = can_deposit and build != "checked"
    return {name: int(is_set) for name, is_set in flags.items()}


class Set(NamedTuple):
    name: str
    value: Expr


class Store(NamedTuple):
    bank: str
    at: Expr
    value: Expr


class If(NamedTuple):
    condition: Expr
    then: list[Statement]
    otherwise: list[Statement]


class Loop(NamedTuple):
    """Repeats until a `Break`. `turns` bounds it, if anything does; a fault is at `site`."""

    label: str
    body: list[Statement]
    turns: int | None = None
    site: int = 0
    real_turns: Expr | None = None  # at most, as far as is known when it begins


class Block(NamedTuple):
    label: str
    body: list[Statement]


class Break(NamedTuple):
    label: str


class Call(NamedTuple):
    result: str
    function: str
    args: tuple[Expr, ...]


class Return(NamedTuple):
    value: Expr


class Wait(NamedTuple):
    """Stops until the game is resumed. The resume pass removes it."""

    site: int


Statement: TypeAlias = Set | Store | If | Loop | Block | Break | Call | Return | Wait


class Buffer(NamedTuple):
    """A list in scratch memory, `offset` from the function's own start."""

    offset: int
    capacity: int  # in a frame
    too_long: int = 0  # if it can be longer in scratch, the site of the fault when it is saved


@dataclass
class Function:
    name: str
    parameters: list[str]
    body: list[Statement]
    site: int = 0  # 0 for the runtime
    waits: bool = False
    is_recursive: bool = False
    is_trial: bool = False  # its changes to the state are logged, and then undone
    is_one_of_many: bool = False  # and so seldom run, and not worth the optimiser's time
    is_worth_inlining: bool = False
    buffers: dict[str, Buffer] = field(default_factory=dict)  # by the variable for its length
    secrets: dict[str, int] = field(default_factory=dict)  # variables that hold secret kinds
    blanks: dict[str, int] = field(default_factory=dict)  # for others that rest on a secret


@dataclass
class Module:
    functions: dict[str, Function] = field(default_factory=dict)
    tables: dict[str, list[int]] = field(default_factory=dict)
    constants: dict[str, int] = field(default_factory=dict)  # read as if they were variables


def op(name: str, left: Expr, right: Expr = 0) -> Expr:
    """An `Op`, unless it can be worked out now."""
    if isinstance(left, int) and isinstance(right, int) and (right or name not in ("//", "%")):
        return OPERATORS[name](left, right)
    if (name, right) in (("+", 0), ("-", 0), ("|", 0), ("*", 1), ("//", 1), ("&", -1)):
        return left
    if (name, left) in (("+", 0), ("|", 0)):
        return right
    return 0 if name in ("*", "&") and 0 in (left, right) else Op(name, left, right)


def add(*terms: Expr) -> Expr:
    total: Expr = 0
    for term in terms:
        total = total if isinstance(term, int) else op("+", total, term)
    return op("+", total, sum(term for term in terms if isinstance(term, int)))


def select(condition: Expr, then: Expr, otherwise: Expr) -> Expr:
    if isinstance(condition, int):
        return then if condition else otherwise
    return Select(condition, then, otherwise)


def fail(site: Expr, detail: Expr = 0) -> list[Statement]:
    """Adds a site to the chain of a fault, and leaves the function."""
    return [Call("_", "fail", (site, detail)), Return("_")]


def bodies(statement: Statement) -> tuple[list[Statement], ...]:
    if isinstance(statement, If):
        return statement.then, statement.otherwise
    return (statement.body,) if isinstance(statement, Loop | Block) else ()


def walk(body: list[Statement], flags: dict[str, int] | None = None) -> Iterator[Statement]:
    pending = body[::-1]
    while pending:
        statement = pending.pop()
        yield statement
        match statement:
            case If(str(name), then, otherwise) if flags and name in flags:
                pending += (then if flags[name] else otherwise)[::-1]
            case _:
                for inner in reversed(bodies(statement)):
                    pending += inner[::-1]


def variables(expr: Expr) -> Iterator[str]:
    if isinstance(expr, str):
        yield expr
    elif not isinstance(expr, int):  # all but a Select start with a name that is no variable
        for part in expr if isinstance(expr, Select) else expr[1:]:
            yield from variables(part)


def reachable(module: Module, flags: dict[str, int]) -> list[Function]:
    """The functions that a build needs, from its one way in."""
    found = {"enter": module.functions["enter"]}
    pending = [found["enter"]]
    while pending:
        for each in walk(pending.pop().body, flags):
            if (
                isinstance(each, Call)
                and each.function not in found
                and each.function not in EXTERNAL
            ):
                found[each.function] = module.functions[each.function]
                pending.append(found[each.function])
    return list(found.values())
