"""Using the action of an item that is not yours: `other.invoke()` and `can(other.invoke)`."""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.coercion import face, present
from playspec.dsl.kinds import BOOL, Kind, item_type, list_type
from playspec.dsl.parser import Syntax
from playspec.dsl.reach import parts_of
from playspec.dsl.rulebook import Action, Loan, Rulebook
from playspec.dsl.scope import Names
from playspec.errors import Location, error_at


def is_power(names: Names, kind: Kind, name: str) -> bool:
    return (kind, name) in names.item_actions and (kind, name) not in names.kind_rules


def use(names: Names, item: t.Expr, name: Syntax, given: list[Syntax], where: Location) -> t.Apply:
    if given:
        message = f"'{name.text}' is an action, so the player picks its arguments. Give none."
        raise error_at(given[0].where, message, "wrong-arguments")
    return t.Apply(where, BOOL, _rules(names, item, name)[0], (present(item),))


def can_use(names: Names, item: t.Expr, name: Syntax, where: Location) -> t.Apply:
    if not item.type.kind or not is_power(names, item.type.kind, name.text):
        message = f"can needs a phase or an item's action, and no {item.type} has '{name.text}'."
        raise error_at(name.where, message, "unknown-name")
    return t.Apply(where, BOOL, _rules(names, item, name)[1], (present(item),))


def _rules(names: Names, item: t.Expr, name: Syntax) -> tuple[t.Rule, t.Rule]:
    """One uses the action, and one tests it. Their bodies must wait for all the actions."""
    kind, where = item.type.kind, name.where
    assert kind
    if (kind, name.text) not in names.borrowed:
        title, lender = f"{kind.name}.{name.text}", (t.Var("lender", item_type(kind)),)
        rules = (
            t.Rule(title, "use of", where, lender),
            t.Rule(title, "test of", where, lender, BOOL),
        )
        names.borrowed[kind, name.text] = rules
        names.item_code += rules
    return names.borrowed[kind, name.text]


def settle_loans(names: Names, book: Rulebook) -> None:
    """An action that borrows is not lent, or two mimics would copy each other for ever."""
    for (kind, name), (using, testing) in names.borrowed.items():
        loan = Loan(using, testing, {})
        for action in book.actions:
            carrier, nodes = action.carrier, t.walk((parts_of(action), action.rule.body))
            borrows = any(isinstance(n, t.Apply) and n.rule in (using, testing) for n in nodes)
            if carrier and (carrier.kind, action.move.name) == (kind, name) and not borrows:
                with names.recovering():
                    loan.lenders[action] = _lender(action, using)
        book.loans.append(loan)
        # For the model and the warnings. `flow` writes the bodies that are compiled.
        me = t.local(book.me, using.where)
        answers = (t.Answer(a.move.where, a.move, (performing(a),)) for a in loan.lenders)
        using.body = (t.Ask(using.where, "one", me, tuple(answers), if_stuck=()),)
        tried = (t.Answer(each.move.where, each.move) for each in loan.lenders)
        testing.body = (t.Ask(using.where, "one", me, tuple(tried), if_stuck=()),)


def performing(action: Action) -> t.Statement:
    rule = action.rule
    args = tuple(t.local(var, rule.where) for var in rule.parameters)
    return t.Perform(rule.where, t.Apply(rule.where, BOOL, rule, args))


def _lender(action: Action, using: t.Rule) -> t.Argument:
    """The move's first argument: the piece that is lent, if it is of this action's item."""
    carrier, where = action.carrier, using.where
    assert carrier
    if action.rule.parameters[0] is not carrier.this:
        message = f"{action.rule.name} sees the arguments of its phase, so it works only there."
        raise error_at(where, message, "not-allowed-here")
    this, number = carrier.this, carrier.items[0].face
    lent = t.Op(where, list_type(this.type), ops.LIST, (t.local(using.parameters[0], where),))
    fits = t.boolean(ops.EQUAL, face(t.local(this, where)), t.Const(where, this.type, number))
    options = t.Each(where, lent.type, t.Iteration.WHERE, lent, this, fits)
    return t.Argument(where, this, options, face=number)
