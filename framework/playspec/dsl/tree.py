"""The typed tree: expressions and statements with every name resolved."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, Literal, TypeAlias, TypeVar

from playspec.dsl import operators as ops
from playspec.dsl.kinds import BOOL, Field, Type, Value
from playspec.dsl.operator_entry import Operator
from playspec.errors import Location
from playspec.hooks.signatures import Extension


@dataclass(eq=False)
class Var:
    """A local or an argument. Its origin lets the compiler bound its value."""

    name: str
    type: Type
    origin: Expr | None = field(default=None, repr=False)
    drawn_from: Expr | None = field(default=None, repr=False)
    is_assigned: bool = False
    is_chosen: bool = False  # by a player, as one argument of a move


@dataclass(eq=False)
class Rule:
    """Anything that can be called. It also takes `me`, which is never listed."""

    name: str
    role: str
    where: Location
    parameters: tuple[Var, ...] = ()
    result: Type | None = None
    guard: Expr | None = field(default=None, repr=False)  # unless it holds, nothing runs
    body: Block = field(default=(), repr=False)
    is_item_code: bool = False  # if so, its first argument is the piece whose code it is
    changes_me: bool = False  # if so, it calls another rule with its first argument as `me`


@dataclass(frozen=True, eq=False)
class Node:
    where: Location


@dataclass(frozen=True, eq=False)
class Expr(Node):
    type: Type


@dataclass(frozen=True, eq=False)
class Const(Expr):
    value: Value


@dataclass(frozen=True, eq=False)
class Local(Expr):
    var: Var


@dataclass(frozen=True, eq=False)
class Read(Expr):
    field: Field
    item: Expr


@dataclass(frozen=True, eq=False)
class Op(Expr):
    """An operator or a built-in function."""

    operator: Operator
    args: tuple[Expr, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.operator, Operator):
            raise TypeError(f"{self.operator!r} is no entry of dsl/operators.py.")

    @property
    def name(self) -> str:
        return self.operator.name


class Iteration(StrEnum):
    WHERE = auto()
    WHILE = auto()
    MAP = auto()
    FLATTEN = auto()
    MIN = auto()
    MAX = auto()
    SORT = auto()


@dataclass(frozen=True, eq=False)
class Each(Expr):
    """An operation that works out `body` for each `var` of `source`."""

    name: Iteration
    source: Expr
    var: Var
    body: Expr


@dataclass(frozen=True, eq=False)
class Bind(Expr):
    """`body`, with `value` worked out once as `var`."""

    var: Var
    value: Expr
    body: Expr


@dataclass(frozen=True, eq=False)
class Apply(Expr):
    rule: Rule
    args: tuple[Expr, ...] = ()


@dataclass(frozen=True, eq=False)
class Foreign(Expr):
    """A call of a plugin's function or effect."""

    extension: Extension
    args: tuple[Expr, ...]
    writes: tuple[Field, ...] = ()


@dataclass(frozen=True, eq=False)
class Can(Expr):
    phase: Rule


@dataclass(frozen=True, eq=False)
class Trial(Expr):
    """What `body` would be after the effect. The state stays as it is."""

    call: Apply
    body: Expr


@dataclass(frozen=True, eq=False)
class LiesIn(Expr):
    """Whether `piece` lies in this field of the item `face`, or of any item if that is 0."""

    piece: Expr
    field: Field
    face: int = 0
    among_places: bool = False  # true if `piece` is already the number of a place


@dataclass(frozen=True, eq=False)
class Statement(Node):
    pass


Block: TypeAlias = tuple[Statement, ...]


@dataclass(frozen=True, eq=False)
class Let(Statement):
    var: Var
    value: Expr


@dataclass(frozen=True, eq=False)
class Assign(Statement):
    target: Local | Read
    value: Expr
    fires_triggers: bool = True


@dataclass(frozen=True, eq=False)
class If(Statement):
    condition: Expr
    then: Block
    otherwise: Block = ()


@dataclass(frozen=True, eq=False)
class For(Statement):
    var: Var
    source: Expr
    body: Block


@dataclass(frozen=True, eq=False)
class While(Statement):
    condition: Expr
    body: Block


@dataclass(frozen=True, eq=False)
class Return(Statement):
    """Leaves `scope`, or the innermost one, or else the rule."""

    value: Expr | None = None
    scope: str | None = None


@dataclass(frozen=True, eq=False)
class Scope(Statement):
    """A script inside another rule. What it returns goes to `into`."""

    body: Block
    name: str | None = None
    into: Var | None = None
    title: str | None = None  # how faults name the code inside


@dataclass(frozen=True, eq=False)
class Perform(Statement):
    call: Apply | Foreign


@dataclass(frozen=True, eq=False)
class Transfer(Statement):
    """A `place` that is a `Const` is nowhere."""

    pieces: Expr
    count: Expr | None
    place: Expr
    to_back: bool = False
    then: Rule | None = None  # called with each piece, the place it left and the one it entered


class Verb(StrEnum):
    SHUFFLE = auto()
    REVEAL = auto()
    REVEAL_TO = auto()
    TELL = auto()  # `reveal` of a value: to all, or to a second operand
    WIN = auto()
    LOSE = auto()
    REMEMBER = auto()
    FORGET = auto()
    LOG = auto()
    TRACE = auto()


@dataclass(frozen=True, eq=False)
class Command(Statement):
    """A statement that assigns no field, moves no piece and calls no rule."""

    name: Verb
    args: tuple[Expr, ...] = ()
    words: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Count(Statement):
    """Notes that play got here, for reports and for coverage.

    With a `piece`, each item has its own count, whose name and position are in `by_face`.
    """

    about: str
    name: str = ""
    player: Expr | None = None
    piece: Expr | None = None
    by_face: Mapping[int, tuple[str, Location]] | None = None


@dataclass(frozen=True, eq=False)
class Reset(Statement):
    field: Field


@dataclass(frozen=True, eq=False)
class End(Statement):
    phase: Rule | None  # None ends the game


@dataclass(frozen=True, eq=False)
class Catch(Statement):
    """Where `End` of this phase stops. With no phase, where the turn of a player who lost does."""

    phase: Rule | None
    body: Block


@dataclass(frozen=True, eq=False)
class Once(Statement):
    """Runs `body`, unless it is running already."""

    running: Read
    body: Block


@dataclass(frozen=True, eq=False)
class Play(Statement):
    """Stands for the laps and turns of a phase until the flow pass writes them out."""

    phase: Rule


@dataclass(frozen=True, eq=False)
class Argument(Node):
    var: Var
    options: Expr
    count: tuple[Expr, Expr] | None = None  # the fewest and most to pick, if not just one
    face: int = 0  # if set, the options are copies of this item, which the move names


@dataclass(frozen=True, eq=False)
class Move(Node):
    """One shape of answer to a question: an action, an offer, a `choose` or `pass`."""

    name: str
    title: str
    arguments: tuple[Argument, ...] = ()
    conditions: tuple[Expr, ...] = ()
    mistake: Expr | None = None
    gates: tuple[Expr, ...] = ()  # tested even before the item that carries the move is found


@dataclass(frozen=True, eq=False)
class Answer(Node):
    move: Move
    then: Block = ()


@dataclass(frozen=True, eq=False)
class Ask(Statement):
    """Waits for a move. In a race or a secret choice, `me` becomes whoever made it."""

    style: Literal["one", "race", "together"]
    seats: Expr
    answers: tuple[Answer, ...]
    passing: Answer | None = None
    if_stuck: Block | None = None
    deadline: Expr | None = None  # a time on the clock
    if_late: Block = ()
    timer: Expr | None = None  # if over 0, the ms after which a move is made at random


_N = TypeVar("_N")


def local(var: Var, where: Location) -> Local:
    return Local(where, var.type, var)


def boolean(operator: Operator, *args: Expr) -> Op:
    return Op(args[0].where, BOOL, operator, args)


def operands(expr: Node, *operators: Operator) -> tuple[Expr, ...]:
    """Its operands if it applies one of these operators, and otherwise none."""
    return expr.args if isinstance(expr, Op) and expr.operator in operators else ()


def unwrapped(expr: Expr, operator: Operator) -> Expr:
    """The operand if it applies this operator, and otherwise itself."""
    return (operands(expr, operator) or (expr,))[0]


def walk(root: object) -> Iterator[Node]:
    """Every node at or under `root`, which may be a tuple. Rules and variables are not entered."""
    pending = [root]
    while pending:
        each = pending.pop()
        if isinstance(each, Node):
            yield each
            pending.extend(reversed(vars(each).values()))
        elif isinstance(each, tuple) and each and not isinstance(each[0], int):
            pending.extend(reversed(each))


def rewrite(root: _N, change: Callable[[Node], Node]) -> _N:
    """A copy with `change` applied to each node, from the leaves up. What is the same is shared."""
    result: Any = root
    if isinstance(root, Node):
        parts = {name: rewrite(part, change) for name, part in vars(root).items()}
        if any(part is not vars(root)[name] for name, part in parts.items()):
            result = replace(root, **parts)
        result = change(result)
    elif isinstance(root, tuple):
        copy = tuple(rewrite(part, change) for part in root)
        if any(new is not old for new, old in zip(copy, root, strict=True)):
            result = copy
    rewritten: _N = result
    return rewritten


def uses(root: object, var: Var) -> bool:
    return any(isinstance(node, Local) and node.var is var for node in walk(root))


def conjuncts(condition: Expr) -> tuple[Expr, ...]:
    if sides := operands(condition, ops.AND):
        return tuple(part for each in sides for part in conjuncts(each))
    return (condition,)


def is_place(expr: Expr) -> bool:
    if isinstance(expr, Read):
        return bool(expr.field.place)
    return isinstance(expr, Op) and expr.operator is ops.PLACE_OF
