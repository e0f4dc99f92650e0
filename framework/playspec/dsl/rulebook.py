"""A checked game: what the checker makes and the compiler takes."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from playspec.dsl.kinds import Field, Item, Kind, Uses
from playspec.dsl.tree import Argument, Block, Const, Expr, Move, Rule, Var
from playspec.errors import Location, Problem
from playspec.model.components import Deck
from playspec.model.parameters import Domain


@dataclass(frozen=True)
class Limit:
    times: Expr
    phase: Rule


@dataclass(frozen=True)
class Spot:
    """A field of one item, or of any item if `face` is 0."""

    field: Field
    face: int = 0


@dataclass(frozen=True)
class Carrier:
    """The items that carry a rule, and the places where that is active. None means anywhere."""

    kind: Kind
    items: tuple[Item, ...]
    this: Var
    active_in: tuple[Spot, ...] | None


@dataclass(eq=False)
class Action:
    rule: Rule
    move: Move
    phases: list[Rule]
    carrier: Carrier | None = None
    limit: Limit | None = None
    if_mistake: Block = ()


@dataclass(eq=False)
class Loan:
    """Items' actions of one name, as `other.invoke()` uses them and `can` tests them."""

    using: Rule
    testing: Rule
    lenders: dict[Action, Argument]  # with the argument that finds the piece


@dataclass(eq=False)
class Phase:
    rule: Rule
    script: Block | None = None  # None if it asks for an action
    style: Literal["", "turns", "race", "together"] = ""
    seats: Expr | None = None
    laps: Expr | None = None
    forever: bool = False
    until: Expr | None = None
    skip_if: Expr | None = None
    optional: bool = False
    if_stuck: Block | None = None
    deadline: Expr | None = None
    if_late: Block = ()
    resets: list[Field] = field(default_factory=list)


@dataclass(eq=False)
class Trigger:
    name: str
    where: Location
    when: str
    target: Rule
    owner: Var
    priority: int
    carrier: Carrier | None = None
    owner_is: Expr | None = None
    spot: Spot | None = None
    result: Var | None = None  # what `modifies` changes
    holder: Var | None = None  # whose place a piece enters or leaves
    condition: Expr | None = None
    limit: Limit | None = None
    offer: Move | None = None
    body: Block = ()

    @property
    def names_by_face(self) -> dict[int, tuple[str, Location]]:
        """Where several items share it, what reports call each one's."""
        items, name = self.carrier.items if self.carrier else (), self.name.rpartition(".")[2]
        return {each.face: (f"{each.name}.{name}", each.where) for each in items if items[1:]}


@dataclass(eq=False)
class Rulebook:
    seats: int
    me: Var
    kinds: dict[str, Kind]
    parameters: dict[str, Const] = field(default_factory=dict)
    domains: dict[str, Domain] = field(default_factory=dict)  # of the parameters
    phases: dict[Rule, Phase] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)
    effects: list[Rule] = field(default_factory=list)
    values: list[Rule] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)  # in firing order
    setters: dict[Field, Rule] = field(default_factory=dict)  # for fields that have triggers
    arrivals: dict[Kind, Rule] = field(default_factory=dict)  # for kinds whose places have them
    audiences: dict[Field, Rule] = field(default_factory=dict)  # where `visible` is an expression
    lines: list[Rule] = field(default_factory=list)
    ties: list[Rule] = field(default_factory=list)
    titles: list[tuple[int, str]] = field(default_factory=list)
    invariants: list[Rule] = field(default_factory=list)
    metrics: list[Rule] = field(default_factory=list)
    estimates: list[Rule] = field(default_factory=list)  # at most one: how well `me` stands
    teams: list[Rule] = field(default_factory=list)  # at most one: alike for team-mates
    fixed_teams: tuple[tuple[int, ...], ...] = ()  # seats from 0, if they are known before play
    team_kind: Kind | None = None  # whose items the teams are
    last_standing: bool = False
    loans: list[Loan] = field(default_factory=list)
    opening: Rule | None = None  # see `opening.py`
    hooks: dict[tuple[str, str], Rule] = field(default_factory=dict)  # see `general_triggers.py`
    turns: list[Rule] = field(default_factory=list)  # the phases whose turns are `any turn`
    timer: Rule | None = None  # gives `any deadline` for a player
    first_player: Field | None = None
    closing: Rule | None = None  # the triggers on a game's end
    starting_seats: dict[Field, Expr] = field(default_factory=dict)  # see `first_player.py`
    has_nested_turns: bool = False
    decks: list[Deck] = field(default_factory=list)  # each seat's
    probes: list[Rule] = field(default_factory=list)  # expressions that scenarios ask about
    computed: list[Rule] = field(default_factory=list)  # the layout's fields, named by their labels
    layout_problems: list[Problem] = field(default_factory=list)  # those in their expressions
    item_code: list[Rule] = field(default_factory=list)  # what items give for their kind's rules
    # For a position in code that several items share, the same position in each other item's own.
    twins: dict[Location, dict[int, Location]] = field(default_factory=dict)
    # Where each name is used: by the item, or for any other name by where it is declared.
    uses: Uses = field(default_factory=dict)
    is_of_revision_1: bool = False  # a stored game, whose moves may rest on what then leaked
    warnings: list[Problem] = field(default_factory=list)  # that every command tells

    @property
    def main(self) -> Rule:
        return next(rule for rule in self.phases if rule.name == "main")

    @property
    def is_real_time(self) -> bool:
        return any(each.deadline or each.style == "race" for each in self.phases.values())

    @property
    def fields(self) -> list[Field]:
        return [each for kind in self.kinds.values() for each in kind.fields.values()]
