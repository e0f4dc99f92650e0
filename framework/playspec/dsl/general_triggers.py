"""What every game has for a trigger to attach to, such as `any turn`; and why one may lack it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from playspec.dsl import acting
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.kinds import BOOL, INT
from playspec.dsl.reach import parts_of
from playspec.dsl.rulebook import Action, Phase, Rulebook, Trigger
from playspec.dsl.scope import Names
from playspec.errors import Location, error_at
from playspec.model.rules import GENERAL_HOOKS
from playspec.spec.nodes import Text

_LINE = "house_rules"  # where a trigger's own name is taken


def general_target(names: Names, book: Rulebook, when: str, text: Text) -> t.Rule:
    """Each has a rule of its own for each key, which the passes call where it applies."""
    if when not in (keys := GENERAL_HOOKS[text][0]):
        message = f"'{text}' takes {' or '.join(map(repr, keys))}."
        raise error_at(text.where, message, "not-allowed-here")
    if (text, when) not in book.hooks:
        is_value = when == "modifies"
        rule = t.Rule(str(text), "value" if is_value else "point", text.where)
        rule.result = INT if is_value else None
        book.hooks[str(text), when] = rule
    return book.hooks[text, when]


def settle_general_triggers(names: Names, book: Rulebook) -> None:
    """Once all the rules are read."""
    book.turns = _turns(book) if book.hooks else []
    inner = (each for rule in book.turns for each in _called(book, _code_of(book, rule)))
    book.has_nested_turns = any(each in book.turns for each in inner)
    for (name, _), rule in book.hooks.items():
        if reason := _lack(book, name):
            raise names.unsuited(reason, rule.where)
        if name == "any score":
            _add_line(names, book, rule)
        elif name == "any deadline":
            rule.body = (t.Return(rule.where, t.Const(rule.where, INT, 0)),)
            book.values.append(rule)
            call = t.Apply(rule.where, INT, rule)
            book.timer = acting.called_as(names, t.local(names.me, rule.where), call).rule


def _lack(book: Rulebook, name: str) -> str:
    if name == "any turn" and not book.turns:
        return "no phase has 'turns' in which a player is asked"
    if name in ("any deadline", "any timeout") and book.is_real_time:
        return "it is played against a clock of its own"
    if name == "any score" and not book.lines:
        return "it keeps no score"
    if name == "any score" and not _may_end_by_score(book):
        return "it is won outright, whatever the scores"
    return ""


def _add_line(names: Names, book: Rulebook, total: t.Rule) -> None:
    """The change is a line of its own, so that the lines still add up to the score."""
    first, *others = (each for each in book.triggers if each.target is total)
    where, name = first.where, first.name.rpartition(".")[2]
    points: Iterator[t.Expr] = (t.Apply(where, INT, line) for line in book.lines)
    before = reduce(lambda a, b: t.Op(where, INT, ops.ADD, (a, b)), points)
    total.body = (t.Return(where, before),)
    change = t.Op(where, INT, ops.SUBTRACT, (t.Apply(where, INT, total), before))
    name = _LINE if others or name in names.globals else name
    line = t.Rule(name, "value", where, result=INT, body=(t.Return(where, change),))
    book.values += total, line
    book.lines.append(line)


def _code_of(book: Rulebook, rule: t.Rule) -> tuple[object, ...]:
    """With that of a phase's actions, and of the triggers on any of them."""
    actions = [each for each in book.actions if rule in each.phases]
    rules = [rule, *(each.rule for each in actions)]
    holders: list[Action | Trigger] = [
        *actions,
        *(each for each in book.triggers if each.target in rules),
    ]
    own = parts_of(book.phases[rule]) if rule in book.phases else ()
    return *own, *(each.body for each in rules), *map(parts_of, holders)


def _reached(book: Rulebook, start: t.Rule, stops: list[t.Rule]) -> list[t.Rule]:
    found = [start]
    for rule in found:
        code = () if rule in stops else t.walk(_code_of(book, rule))
        called = (node.rule for node in code if isinstance(node, t.Apply) and not node.rule.result)
        found += (each for each in dict.fromkeys(called) if each not in found)
    return found


def _called(book: Rulebook, code: object) -> list[t.Rule]:
    calls = (node for node in t.walk((code,)) if isinstance(node, t.Apply))
    starts = dict.fromkeys(each.rule for each in calls if not each.rule.result)
    return list(dict.fromkeys(each for rule in starts for each in _reached(book, rule, [])))


def followed_by(book: Rulebook, body: t.Block, after: t.Block) -> t.Block:
    """Even if `body` ends a phase, which a mod for any game cannot foresee."""
    if not after:
        return body
    code = body, *(_code_of(book, rule) for rule in _called(book, body))
    anywhere = [each for each in book.triggers if each.target not in book.phases]
    ends = (node for node in t.walk((code, *map(parts_of, anywhere))) if isinstance(node, t.End))
    phases = list(dict.fromkeys(each.phase for each in ends if each.phase))
    if not phases:
        return *body, *after
    where, ended = after[0].where, t.Var("(ended)", INT, is_assigned=True)

    def is_(number: int) -> t.Expr:
        return t.boolean(ops.EQUAL, t.local(ended, where), t.Const(where, INT, number))

    def note(number: int) -> t.Statement:
        mark = t.Assign(where, t.local(ended, where), t.Const(where, INT, number))
        return t.If(where, is_(0), (mark,))

    body = *body, note(-1)
    for number, phase in enumerate(phases, 1):
        body = t.Catch(where, phase, body), note(number)
    again = (t.If(where, is_(n), (t.End(where, phase),)) for n, phase in enumerate(phases, 1))
    return t.Let(where, ended, t.Const(where, INT, 0)), *body, *after, *again


def _turns(book: Rulebook) -> list[t.Rule]:
    """The phases with `turns` that ask, less those that are only ever inside another's turn."""

    def asks(rule: t.Rule) -> bool:
        is_asking = rule in book.phases and book.phases[rule].script is None
        return is_asking or any(isinstance(node, t.Ask) for node in t.walk(_code_of(book, rule)))

    taken = (rule for rule, phase in book.phases.items() if phase.style == "turns")
    asking = [rule for rule in taken if any(map(asks, _reached(book, rule, [])))]
    return [rule for rule in _reached(book, book.main, asking) if rule in asking]


def _may_end_by_score(book: Rulebook) -> bool:
    rules = [*book.phases, *book.effects, *book.item_code]
    code = [*(_code_of(book, rule) for rule in rules), *map(parts_of, book.triggers)]
    ended = {node.phase for node in t.walk(tuple(code)) if isinstance(node, t.End)}

    def finishes(phase: Phase, inside: frozenset[Phase]) -> bool:
        if phase.rule in ended or phase.rule.guard or phase.until or phase in inside:
            return True
        if phase.forever and not phase.optional:
            return False
        for step in phase.script or ():
            called = step.call if isinstance(step, t.Perform) else None
            inner = book.phases.get(called.rule) if isinstance(called, t.Apply) else None
            if _decides(step) or (inner and not finishes(inner, inside | {phase})):
                return False
        return True

    return None in ended or finishes(book.phases[book.main], frozenset())


def _decides(step: t.Statement) -> bool:
    if isinstance(step, t.If):
        return any(map(_decides, step.then)) and any(map(_decides, step.otherwise))
    return isinstance(step, t.Command) and step.name is t.Verb.WIN


def performed(book: Rulebook, name: str, when: str, where: Location) -> t.Block:
    """The call that fires these triggers, if the game has any."""
    rule = book.hooks.get((name, when))
    return (t.Perform(where, t.Apply(where, BOOL, rule)),) if rule else ()
