"""Works out from a rule's typed tree what it reads, writes, rolls, asks and calls."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from playspec.dsl import tree as t
from playspec.dsl.kinds import Field, Kind
from playspec.dsl.modelling.turning import turned_pieces
from playspec.dsl.rulebook import Action, Carrier, Rulebook, Trigger
from playspec.model.rules import Footprint, Origin, Question


class Footprints:
    """`numbers` has the number in the model of each rule and trigger."""

    def __init__(self, book: Rulebook, numbers: Mapping[t.Rule | Trigger, int]) -> None:
        self._book, self._numbers = book, numbers
        self._triggers: dict[t.Rule | Field, list[Trigger]] = defaultdict(list)
        self._places: dict[Kind, list[Field]] = defaultdict(list)
        self._actions: dict[t.Rule, list[Action]] = defaultdict(list)
        for trigger in book.triggers:
            target = book.main if trigger.target.role == "point" else trigger.target
            self._triggers[trigger.spot.field if trigger.spot else target].append(trigger)
        for field in (each for each in book.fields if each.place):
            self._places[field.contents].append(field)
        for action in book.actions:
            for phase in action.phases:
                self._actions[phase].append(action)

    def of(
        self,
        code: object,
        rule: t.Rule | None,
        carrier: Carrier | None = None,
        owner: t.Var | None = None,
    ) -> Footprint:
        """`code` is all that the rule holds. A trigger has an `owner`, and no `rule`."""
        nodes = list(self._nodes(code, set()))
        reads = [field for node in nodes for field in self._read_by(node)]
        reads += (spot.field for spot in (carrier.active_in or () if carrier else ()))
        if carrier and any(isinstance(node, t.Local) and node.var is owner for node in nodes):
            reads += self._places[carrier.kind]
        writes = [field for node in nodes for field in self._written_by(node)]
        writes += self._book.phases[rule].resets if rule in self._book.phases else ()
        called: list[t.Rule | Trigger] = [each for node in nodes for each in self._callees(node)]
        called += (
            [*self._triggers[rule], *(each.rule for each in self._actions[rule])] if rule else []
        )
        called += (trigger for field in writes for trigger in self._triggers[field])
        return Footprint(
            _labels(reads),
            _labels(writes),
            any(map(_rolls, nodes)),
            tuple(self._question(node) for node in nodes if isinstance(node, t.Move)),
            tuple(dict.fromkeys(self._numbers[each] for each in called if each in self._numbers)),
            tuple(dict.fromkeys(filter(None, map(_ending, nodes)))),
        )

    def _nodes(self, code: object, met: set[t.Rule]) -> Iterator[t.Node]:
        """With those of the items' code that it calls, and of the moves that `can` tries."""
        assigned: set[t.Node] = set()
        for node in t.walk(code):
            if isinstance(node, t.Assign):
                assigned |= set() if node.target in t.walk(node.value) else {node.target}
            if node not in assigned:
                yield node
            if isinstance(node, t.Apply) and not (node.rule in self._numbers or node.rule in met):
                met.add(node.rule)
                yield from self._nodes(node.rule.body, met)
            if isinstance(node, t.Can) and node.phase not in met:
                met.add(node.phase)
                for move in (each.move for each in self._actions[node.phase]):
                    yield from self._nodes((move.arguments, move.conditions, move.mistake), met)

    def _callees(self, node: t.Node) -> list[t.Rule | Trigger]:
        if isinstance(node, t.Can):
            tried = (self._triggers[action.rule] for action in self._actions[node.phase])
            return [each for triggers in tried for each in triggers if each.when == "modifies"]
        return [node.rule] if isinstance(node, t.Apply) else []

    def _read_by(self, node: t.Node) -> list[Field]:
        match node:
            case t.Read(field=field):
                return [field]
            case t.Op(args=(piece, *_)) if node.operator.locates_piece and piece.type.kind:
                return self._places[piece.type.kind]
            case t.Can():
                carriers = (each.carrier for each in self._actions[node.phase] if each.carrier)
                return [field for each in carriers for field in self._places[each.kind]]
            case t.Foreign() if node.extension.takes_table or any(
                a.type.item_kind for a in node.args
            ):
                return [field for field in self._book.fields if not field.is_constant]  # it may
        return []

    def _written_by(self, node: t.Node) -> list[Field]:
        match node:
            case t.Assign(target=t.Read(field=field)):
                return [field]
            case t.Foreign():
                return list(node.writes)
            case t.Transfer():
                return [*self._places_of(node.pieces), *self._places_of(node.place)]
            case t.Command(name=t.Verb.SHUFFLE):
                return self._places_of(node.args[0])
        return []

    def _places_of(self, pieces: t.Expr) -> list[Field]:
        """Where these may lie, or be drawn from when that is empty."""
        if isinstance(pieces, t.Read) and pieces.field.place:
            return [*filter(None, (pieces.field, pieces.field.refills_from))]
        return self._places[pieces.type.item_kind] if pieces.type.item_kind else []

    def _question(self, move: t.Move) -> Question:
        origins = {
            str(each.var.name): tuple(dict.fromkeys(self._origins(each.options, set())))
            for each in move.arguments
        }
        return Question(str(move.name), origins, dict(turned_pieces(move, self._book.me)))

    def _origins(self, expr: t.Expr, met: set[t.Rule | t.Var]) -> Iterator[Origin]:
        """The fields that hold its elements, and not those that only filter or order them."""
        parts: list[t.Expr] = []
        match expr:
            case t.Read(field=field) if field.origin == "spec":
                is_mine = isinstance(expr.item, t.Local) and expr.item.var is self._book.me
                yield Origin(str(field.holder.name), str(field.name), is_mine)
            case t.Each(name=t.Iteration.MAP | t.Iteration.FLATTEN) | t.Bind():
                parts = [expr.body]
            case t.Each():
                parts = [expr.source]
            case t.Local(var=var) if var not in met:
                met.add(var)
                parts = [*filter(None, (var.origin, var.drawn_from))]
            case t.Apply(rule=rule) if rule.changes_me:
                called = (n for n in t.walk(rule.body) if isinstance(n, t.Apply))
                yield from (o._replace(is_mine=False) for o in self._origins(next(called), met))
            case t.Apply(rule=rule) if rule not in met:
                met.add(rule)
                bodies = rule.body, *(each.body for each in self._triggers[rule])
                parts = [n.value for n in t.walk(bodies) if isinstance(n, t.Return) and n.value]
                parts += (each for each in expr.args if _holds_alike(each, expr))
            case t.Op():
                given = expr.args[:1] if expr.operator.narrows else expr.args
                parts = [each for each in given if each.type.item_kind is expr.type.item_kind]
        for part in parts:
            yield from self._origins(part, met)


def _holds_alike(part: t.Expr, whole: t.Expr) -> bool:
    return part.type.is_list and part.type.item_kind is whole.type.item_kind


def _labels(fields: list[Field]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(str(each.label) for each in fields if each.name.isidentifier()))


def _rolls(node: t.Node) -> bool:
    """A draw from what has no order is by chance, and so is the refill of a pile."""
    if isinstance(node, t.Transfer):
        refills = isinstance(node.pieces, t.Read) and node.pieces.field.refills_from is not None
        return node.count is not None and (refills or node.pieces.type.order == "none")
    if isinstance(node, t.Foreign):
        return node.extension.takes_table and not node.extension.returns  # it may
    if isinstance(node, t.Command):
        return node.name is t.Verb.SHUFFLE
    return isinstance(node, t.Op) and node.operator.is_chance


def _ending(node: t.Node) -> str:
    match node:
        case t.Command(name=t.Verb.WIN):
            return "win"
        case t.Command(name=t.Verb.LOSE):
            return " ".join(["lose", *node.words]).strip()
        case t.End(phase=None):
            return "end"
    return ""
