"""What names mean: the game's globals, and the locals of the code being checked."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Generic, TypeAlias, TypeVar

from playspec.dsl.kinds import Field, Item, Kind, Type, Uses, item_type
from playspec.dsl.parser import KEYWORDS
from playspec.dsl.tree import Const, Expr, Foreign, Rule, Var
from playspec.errors import MOST_PROBLEMS, Location, Problem, SpecError, error_at, suggest
from playspec.hooks.signatures import ANY_ITEM
from playspec.spec.any_game import unsuited
from playspec.spec.merge import Spec
from playspec.spec.nodes import Text
from playspec.spelling import folded

SPECIAL = frozenset(["me", "it", "players", "nobody", "game"])
TRIGGER_NAMES = ("this", "owner", "result")

_T = TypeVar("_T")


class Later(Generic[_T]):
    """Work done when its result is first needed, since declarations come in any order."""

    def __init__(self, name: Text, work: Callable[[], _T]) -> None:
        self._name, self._work, self.where = name, work, name.where
        self._results: list[_T] = []
        self.is_running = self._has_failed = False

    @property
    def has_finished(self) -> bool:
        return bool(self._results)

    def get(self) -> _T:
        if self._has_failed:
            raise already_reported()
        if self.is_running:
            raise error_at(self._name.where, f"'{self._name}' depends on itself.", "circular")
        if not self._results:
            self.is_running = True
            try:
                self._results.append(self._work())
            except SpecError:
                self._has_failed = True
                raise
            finally:
                self.is_running = False
        return self._results[0]


def already_reported() -> SpecError:
    """Stops the check of code that depends on something whose own error is on the list."""
    return SpecError()


class EnoughProblems(Exception):
    """Ends the check, since a list any longer would be slow to make and no use to read."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems


Global: TypeAlias = Kind | Field | Rule | Later[Const] | None


class Names:
    """The globals of one game, and the problems found in it so far."""

    def __init__(self, spec: Spec, seats: int, player: Kind) -> None:
        self._spec, self.seats = spec, seats
        self.me = Var("me", item_type(player))
        self.any_kind = Kind(ANY_ITEM, player.where)
        self.kinds: dict[str, Kind] = {}
        self.globals: dict[str, Global] = {}  # None for one whose declaration was wrong
        self.broken_fields: set[tuple[Kind, str]] = set()
        self.items: dict[Kind, Later[None]] = {}
        self.work_out: Callable[[Field, int], None] | None = None  # see `Starts.work_out`
        self.parameters: dict[str, Later[Const]] = {}
        self.extensions: dict[str, Foreign] = {}
        self.bodies: dict[Rule, Later[None]] = {}
        self.kind_rules: dict[tuple[Kind, str], Rule] = {}
        self.item_code: list[Rule] = []
        self.deputies: dict[Rule, Rule] = {}  # each calls its key as another player
        self.handed: dict[Var, list[Expr]] = {}  # what calls give for each argument
        self.made: list[Expr] = []  # the item of each `make`
        self.borrowed: dict[tuple[Kind, str], tuple[Rule, Rule]] = {}  # see `borrowing.py`
        self.item_actions: set[tuple[Kind, str]] = set()
        self.team: Rule | None = None  # a number that is the same for team-mates
        self.picks_first_player: Location | None = None  # see `first_player.py`
        self.first_player: Field | None = None
        self.turning: Rule | None = None  # gives fields that start as a seat their new start
        self.named_seats: list[Location] = []
        self.games_files = {*spec.sources.files, *spec.written_out} - {*spec.for_any_game}
        self.spares: Mapping[str, Mapping[str, int]] = {}  # by kind and then item
        self.twins: dict[Location, dict[int, Location]] = {}
        self.unread_columns: dict[Kind, dict[str, Text]] = {}  # headings, by their folded form
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.uses: Uses = {}
        self.locals_read: dict[Location, Var] = {}
        self._declared_at: dict[str, Location] = {}

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Notes an error and carries on, so that one run reports them all."""
        try:
            yield
        except SpecError as error:
            self.report(*error.problems)

    def report(self, *problems: Problem) -> None:
        self.problems += (each for each in problems if each not in self.problems)
        if len(self.problems) >= MOST_PROBLEMS:
            raise EnoughProblems(self.problems) from None

    def unsuited(self, reason: str, where: Location) -> SpecError:
        """For a rule that needs something which this game lacks."""
        if mod := self._spec.for_any_game.get(where.source):
            return unsuited(mod, self._spec.name, reason, where)
        return error_at(where, f"This does not suit {self._spec.name}: {reason}.", "unsuited-mod")

    def declare(self, name: Text, meaning: Global, *, in_code: bool = True) -> None:
        if in_code:
            check_name(name)
        if name in self._declared_at:
            raise error_at(
                name.where, f"'{name}' is already used, at {self._declared_at[name]}.", "duplicate"
            )
        self._declared_at[name], self.globals[name] = name.where, meaning

    def note_use(self, meaning: Item | Kind | Field | Rule | Later[Const], where: Location) -> None:
        key = meaning if isinstance(meaning, Item) else meaning.where
        self.uses.setdefault(key, set()).add(where)

    def filled(self, kind: Kind) -> Kind:
        if kind in self.items:
            self.items[kind].get()
        return kind

    def items_named(self, name: str) -> list[tuple[Kind, Item]]:
        """Those with this word, or else those whose names can be spelled so."""
        kinds = self.ready_kinds()
        exact = [(kind, kind.named[name]) for kind in kinds if name in kind.named]
        return exact or [(kind, item) for kind in kinds for item in kind.find(name)]

    def ready_kinds(self) -> list[Kind]:
        busy = {kind for kind, later in self.items.items() if later.is_running}
        return [self.filled(kind) for kind in self.kinds.values() if kind not in busy]

    def rule(self, name: str, where: Location, *roles: str) -> Rule:
        found = self.globals.get(name)
        if isinstance(found, Rule) and found.role in roles:
            self.note_use(found, where)
            return found
        if name in self.globals and found is None:
            raise already_reported()
        known = [key for key, rule in self.globals.items() if getattr(rule, "role", "") in roles]
        raise error_at(
            where,
            f"There is no {' or '.join(roles)} '{name}'.{suggest(name, known)}",
            "unknown-name",
        )

    def field(self, kind: Kind, name: str, where: Location) -> Field:
        if name in self.filled(kind).fields:
            self.note_use(kind.fields[name], where)
            return kind.fields[name]
        if (kind, name) in self.broken_fields:
            raise already_reported()
        known = [each for each in kind.fields if each.isidentifier()]
        hint = suggest(name, [*known, *(rule for each, rule in self.kind_rules if each is kind)])
        if heading := self.unread_columns.get(kind, {}).get(folded(name)):
            hint = f" Its column '{heading}' is only text until '{name}' is among its 'fields'."
        elif (kind.name, name) == ("Player", "score"):
            hint += " To test a score in a scenario, write 'scores: {p1: 6}'."
        raise error_at(where, f"{kind.name} has no field '{name}'.{hint}", "unknown-name")


def check_name(name: Text) -> None:
    if name in KEYWORDS or name in SPECIAL:
        raise error_at(
            name.where, f"'{name}' is a word of the language. Pick another name.", "bad-name"
        )
    if not name.isidentifier():
        message = f"'{name}' cannot be a name: use letters, digits and '_', and no digit first."
        raise error_at(name.where, message, "bad-name")


def check_argument_name(name: Text) -> None:
    check_name(name)
    if name in TRIGGER_NAMES:
        message = f"A trigger has its own '{name}', which would hide this one. Pick another name."
        raise error_at(name.where, message, "bad-name")


@dataclass
class Returns:
    """What a value's `return` statements have given so far."""

    rule: Rule
    is_declared: bool


@dataclass(frozen=True)
class Scope:
    names: Names
    locals: dict[str, Var | None] = field(default_factory=dict)  # None after a wrong `let`
    pure: str | None = None  # if set, what kind of code this is, for the error
    returns: Returns | None = None
    assignable: set[Var] = field(default_factory=set)
    figures: Mapping[Location, Expr] = field(default_factory=dict)  # to stand in for literals
    action: Rule | None = None  # the one whose `if` this is
    is_opening: bool = False  # whether `me = P` may stand here

    def including(self, *variables: Var) -> Scope:
        return replace(self, locals=self.locals | {var.name: var for var in variables})

    def purely(self, what: str) -> Scope:
        return replace(self, pure=self.pure or what)

    @property
    def player(self) -> Type:
        return self.names.me.type
