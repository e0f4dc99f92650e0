"""Writes each phase out as loops, calls and questions, which leaves only plain rules."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from playspec.compiler.added_fields import AddedFields
from playspec.compiler.firing import note
from playspec.compiler.questioning import around_a_move, with_general_triggers
from playspec.compiler.weave import Woven, route_changes
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.acting import as_player
from playspec.dsl.borrowing import performing
from playspec.dsl.general_triggers import followed_by, performed
from playspec.dsl.kinds import BOOL, INT, Field, item_type, list_type
from playspec.dsl.rulebook import Action, Loan, Phase, Rulebook
from playspec.dsl.statements import repeated


@dataclass(frozen=True, eq=False)
class HasMoves(t.Expr):
    moves: tuple[t.Move, ...]


@dataclass
class Plain:
    """`possible` has the rule that `can` calls, and `writers` those that plugins' effects do."""

    book: Rulebook
    fields: list[Field]  # the rulebook's and the added ones, in the order of their kinds
    bodies: dict[t.Rule, t.Block]
    possible: dict[t.Rule, t.Rule]
    writers: dict[Field, t.Rule]


def flow(woven: Woven) -> Plain:
    book, added = woven.book, woven.added.copy()

    def write_out(node: t.Node) -> t.Node:
        if not isinstance(node, t.Play):
            return node
        return _Flow(woven, book.phases[node.phase], added).play()

    bodies = {
        rule: route_changes(book, t.rewrite(body, write_out) if rule in book.phases else body)
        for rule, body in woven.bodies.items()
    }
    if book.hooks:
        bodies = {r: t.rewrite(b, partial(with_general_triggers, book)) for r, b in bodies.items()}
    possible = {}
    for rule in book.phases:
        moves = tuple(woven.moves[action] for action in book.actions if rule in action.phases)
        possible[rule] = t.Rule(rule.name, "test of", rule.where, result=BOOL)
        bodies[possible[rule]] = (t.Return(rule.where, HasMoves(rule.where, BOOL, moves)),)
    for loan in book.loans:
        bodies |= {rule: route_changes(book, body) for rule, body in _lend(woven, loan).items()}
    calls = [node for node in t.walk(tuple(bodies.values())) if isinstance(node, t.Foreign)]
    writers = {field: _writer(field) for call in calls for field in call.writes}
    bodies |= {rule: route_changes(book, rule.body) for rule in writers.values()}
    return Plain(book, added.among(book), bodies, possible, writers)


def _lend(woven: Woven, loan: Loan) -> dict[t.Rule, t.Block]:
    where, answers = loan.using.where, []
    for action, lender in loan.lenders.items():
        move, count = woven.lent[action]
        done: t.Block = (performing(action),)
        if count:  # the action counts each use, and this one is not its holder's
            less = t.Op(where, INT, ops.SUBTRACT, (count, t.Const(where, INT, 1)))
            done = t.Assign(where, count, less), *done
        if move.mistake:
            done = (t.If(where, move.mistake, (t.Scope(where, action.if_mistake),), done),)
        answers.append(t.Answer(where, replace(move, arguments=(lender, *move.arguments)), done))
    ask = t.Ask(where, "one", t.local(woven.book.me, where), tuple(answers), if_stuck=())
    test = HasMoves(where, BOOL, tuple(each.move for each in answers))
    return {loan.using: (ask,) if answers else (), loan.testing: (t.Return(where, test),)}


def _writer(field: Field) -> t.Rule:
    """Assigns a field, or moves a piece to a place."""
    where = field.where
    item = t.Var("item", item_type(field.holder))
    value = t.Var("value", list_type(item_type(field.contents)) if field.place else field.type)
    target, given = t.Read(where, field.type, field, t.local(item, where)), t.local(value, where)
    write = (
        t.Transfer(where, given, None, target) if field.place else t.Assign(where, target, given)
    )
    return t.Rule(field.label, "plugin's change of", where, (item, value), body=(write,))


class _Flow:
    def __init__(self, woven: Woven, phase: Phase, added: AddedFields) -> None:
        self._woven, self._phase, self._where = woven, phase, phase.rule.where
        self._me, self._added = woven.book.me, added
        self._actions = [action for action in woven.book.actions if phase.rule in action.phases]
        self._acted = t.Var("acted", BOOL, is_assigned=True)
        self._due = t.Var("due", INT)
        self._leave = t.Return(self._where, scope="phase")

    def _truth(self, value: bool) -> t.Const:
        return t.Const(self._where, BOOL, int(value))

    def _stop_if(self, condition: t.Expr | None) -> t.Block:
        return (t.If(self._where, condition, (self._leave,)),) if condition else ()

    def play(self) -> t.Statement:
        phase, where = self._phase, self._where
        lap = self._lap()
        if phase.script is not None and (phase.laps or phase.forever or phase.until):
            lap = (note(where, "lap", phase.rule.name), *lap)
        if phase.optional:
            idle = t.boolean(ops.NOT, t.local(self._acted, where))
            fresh = t.Let(where, self._acted, self._truth(False))
            lap = (fresh, *lap, *self._stop_if(idle))
        if phase.laps:
            lap = repeated(phase.laps, lap)
        elif phase.forever or phase.until:
            lap = (t.While(where, self._truth(True), lap),)
        start = self._set_deadline() if phase.style == "race" else ()
        return t.Scope(where, (*self._stop_if(phase.until), *start, *lap), "phase")

    def _set_deadline(self) -> t.Block:
        if not (deadline := self._phase.deadline):
            return ()
        return (t.Let(self._where, self._due, t.Op(self._where, INT, ops.DUE, (deadline,))),)

    def _lap(self) -> t.Block:
        """`until` is tested after each turn, which is before whatever comes next."""
        phase, where, seats = self._phase, self._where, self._phase.seats
        stop = self._stop_if(phase.until)
        if phase.style == "race" and seats:
            return self._ask(seats), *stop
        if phase.style == "together" and seats:
            return *self._together(seats), *stop
        me = t.local(self._me, where)
        if phase.script is None:
            turn: t.Block = (*self._set_deadline(), self._ask(me))
        else:
            turn = (t.Scope(where, phase.script),)
        if seats is None:
            return *turn, *stop
        if phase.rule in self._woven.book.turns:
            turn = self._as_any_turn(turn)
        if phase.skip_if:
            turn = (t.If(where, phase.skip_if, (), turn),)
        return (self._take_turns(seats, turn, stop),)

    def _as_any_turn(self, turn: t.Block) -> t.Block:
        book, where = self._woven.book, self._where
        before, after = (performed(book, "any turn", w, where) for w in ("before", "after"))
        if not book.has_nested_turns or not (before or after):
            return *before, *followed_by(book, turn, after)
        field = self._added.engine_field(book.kinds["Table"], "in a turn", BOOL)
        is_inside, was = t.Read(where, BOOL, field, t.Const(where, INT, 1)), t.Var("was", BOOL)
        was_inside = t.local(was, where)
        is_out = t.boolean(ops.OR, was_inside, t.boolean(ops.HAS_LOST, t.local(self._me, where)))
        leaving = t.Assign(where, is_inside, was_inside), t.If(where, is_out, (), after)
        return (
            t.Let(where, was, is_inside),
            t.If(where, was_inside, (), before),
            t.Assign(where, is_inside, self._truth(True)),
            *followed_by(book, (t.Catch(where, None, turn),), leaving),
        )

    def _take_turns(self, seats: t.Expr, turn: t.Block, then: t.Block = ()) -> t.Statement:
        where, seat = self._where, t.Var("seat", self._me.type)
        player = t.local(seat, where)
        own_turn = as_player(self._me, player, (t.Catch(where, None, turn),))
        is_in = t.boolean(ops.NOT, t.boolean(ops.HAS_LOST, player))
        return t.For(where, seat, seats, (t.If(where, is_in, (own_turn, *then)),))

    def _ask(self, seats: t.Expr) -> t.Ask:
        phase, where = self._phase, self._where
        is_race = phase.style == "race"
        answers = tuple(
            t.Answer(where, self._woven.moves[action], self._resolve(action))
            for action in self._actions
        )
        return t.Ask(
            where,
            "race" if is_race else "one",
            seats,
            answers,
            self._passing(),
            phase.if_stuck and (t.Scope(where, phase.if_stuck),),
            t.local(self._due, where) if phase.deadline else None,
            (t.Scope(where, phase.if_late), *([self._leave] if is_race else [])),
        )

    def _passing(self) -> t.Answer | None:
        return t.Answer(self._where, self._woven.passing) if self._phase.optional else None

    def _resolve(self, action: Action) -> t.Block:
        where, rule = self._where, action.rule
        args = tuple(t.local(var, where) for var in rule.parameters)
        done: t.Statement = t.Perform(where, t.Apply(where, BOOL, rule, args))
        if mistake := action.move.mistake:
            punished = t.Scope(
                where, (note(where, "mistake"), *action.if_mistake), title=action.move.title
            )
            done = t.If(where, mistake, (punished,), (done,))
        acted = t.Assign(where, t.local(self._acted, where), self._truth(True))
        return (acted, done) if self._phase.optional else (done,)

    def _together(self, seats: t.Expr) -> t.Block:
        """Every pick is read while the state is still the one in which it was made."""
        phase, where, me = self._phase, self._where, t.local(self._me, self._where)

        def kept(name: str, var: t.Var) -> t.Read:
            assert self._me.type.kind
            made = self._added.engine_field(
                self._me.type.kind, f"{phase.rule.name} {name}", var.type
            )
            return t.Read(where, var.type, made, me)

        choice = kept("choice", t.Var("choice", INT))

        def noting(number: int) -> t.Statement:
            return t.Assign(where, choice, t.Const(where, INT, number))

        def case(number: int, block: t.Block) -> t.Statement:
            return t.If(where, t.boolean(ops.EQUAL, choice, t.Const(where, INT, number)), block)

        answers, cases = [], []
        for number, action in enumerate(self._actions, 2):
            move = self._woven.moves[action]
            slots = {a.var: kept(f"{number} {a.var.name}", a.var) for a in move.arguments}
            keep = (t.Assign(where, slot, t.local(var, where)) for var, slot in slots.items())
            answers.append(t.Answer(where, move, (noting(number), *keep)))
            recall = (t.Let(where, var, slot) for var, slot in slots.items())
            forget = (
                t.Assign(where, slot, t.Const(where, slot.type, () if slot.type.is_list else 0))
                for slot in slots.values()
            )
            resolved = around_a_move(self._woven.book, self._resolve(action), me)
            cases.append(case(number, (*recall, *forget, *resolved)))
        passing = self._passing()
        if passing and (passed := around_a_move(self._woven.book, (), me)):
            passing = replace(passing, then=(noting(-1),))
            cases.append(case(-1, passed))
        stuck = None if phase.if_stuck is None else (noting(1),)
        cases.append(case(1, (t.Scope(where, phase.if_stuck or ()),)))
        var = t.Var("seats", seats.type, origin=seats)
        order = t.local(var, where)
        return (
            t.Let(where, var, seats),
            t.Reset(where, choice.field),
            t.Ask(where, "together", order, tuple(answers), passing, stuck),
            self._take_turns(order, tuple(cases)),
        )
