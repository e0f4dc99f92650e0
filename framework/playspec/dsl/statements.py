"""Checks a rule's code: its script, its condition or its result."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from playspec.dsl import acting, calls, pools
from playspec.dsl import operators as ops
from playspec.dsl.arguments import check_argument
from playspec.dsl.assignments import check_assignment
from playspec.dsl.call_statements import check_call
from playspec.dsl.expressions import Expressions
from playspec.dsl.first_player import first_player
from playspec.dsl.kinds import BOOL, INT, NONE, common_type
from playspec.dsl.parser import Syntax, is_script, parse, parse_formula
from playspec.dsl.piece_statements import (
    check_move,
    check_place,
    check_players,
    check_reveal,
    check_shuffle,
)
from playspec.dsl.scope import SPECIAL, Scope
from playspec.dsl.tree import (
    Answer,
    Apply,
    Ask,
    Assign,
    Block,
    Command,
    Const,
    Count,
    End,
    Expr,
    For,
    If,
    Let,
    Move,
    Op,
    Perform,
    Return,
    Statement,
    Var,
    Verb,
    While,
    boolean,
    local,
    uses,
    walk,
)
from playspec.dsl.typenames import read_type
from playspec.errors import error_at
from playspec.model.prose import PLACEHOLDER
from playspec.spec.nodes import Seq, Text

_PURE = ("let", "assign", "if", "for", "while", "repeat", "return")  # allowed in a value


def check_script(scope: Scope, text: Text | None) -> Block:
    if text is not None:
        with scope.names.recovering():
            return Statements(scope, text).block(parse(text, "script"))
    return ()


def check_condition(scope: Scope, text: Text | None) -> Expr | None:
    if text is not None:
        with scope.names.recovering():
            return Expressions(scope.purely("a condition")).condition(parse_formula(text))
    return None


def check_result(scope: Scope, node: Text | Seq) -> Block:
    """The body of a value: an expression, or a script that returns on every path."""
    if isinstance(node, Seq) or not is_script(node):
        syntax = parse_formula(node)
        return (_returning(scope, syntax),)
    found = len(scope.names.problems)
    syntax = parse(node, "script")
    body = Statements(scope, node).block(syntax)
    if len(scope.names.problems) == found and not _always_returns(body):
        raise error_at(
            syntax.given[-1].where, "A value must end with 'return' on every path.", "code-syntax"
        )
    return body


def _always_returns(block: Block) -> bool:
    last = block[-1] if block else None
    if isinstance(last, If):
        return _always_returns(last.then) and _always_returns(last.otherwise)
    return isinstance(last, Return)


def _returning(scope: Scope, syntax: Syntax) -> Return:
    assert scope.returns
    rule, code = scope.returns.rule, Expressions(scope)
    if scope.returns.is_declared and rule.result:
        value = code.condition(syntax) if rule.result == BOOL else code.typed(syntax, rule.result)
        return Return(syntax.where, value)
    value = code.check(syntax, rule.result)
    both = common_type(rule.result or value.type, value.type)
    if both is None:
        message = f"This is {value.type}, but an earlier 'return' gave {rule.result}."
        raise error_at(syntax.where, message, "wrong-type")
    rule.result = replace(both, bounds=None)
    return Return(syntax.where, value)


class Statements:
    """Has a method for each rule of the grammar that is a statement."""

    def __init__(self, scope: Scope, text: Text) -> None:
        self._scope, self._text = replace(scope, locals=dict(scope.locals)), text
        self._code, self._names = Expressions(self._scope), scope.names

    def block(self, syntax: Syntax) -> Block:
        checked: list[Statement] = []
        for at, statement in enumerate(syntax.given):
            if statement.rule == "assign" and statement[0].text == "me":
                with self._names.recovering():
                    checked += self._start_with(
                        statement, replace(syntax, parts=syntax.parts[at + 1 :])
                    )
                break
            with self._names.recovering():
                if self._scope.pure and statement.rule == "as":
                    message = "To read a value as another player, write it as in 'rival.points'."
                    raise error_at(statement.where, message, "not-allowed-here")
                if self._scope.pure and statement.rule not in _PURE:
                    message = f"This would change the game, which {self._scope.pure} cannot do."
                    raise error_at(statement.where, message, "not-allowed-here")
                checked += getattr(self, f"_{statement.rule}")(statement)
        return tuple(checked)

    def _inner(self, syntax: Syntax, *variables: Var) -> Block:
        scope = replace(self._scope.including(*variables), is_opening=False)
        return Statements(scope, self._text).block(syntax)

    def _start_with(self, syntax: Syntax, rest: Syntax) -> Block:
        """`me = P`. The first check only notes it, and the second knows that from the start."""
        names, where = self._names, syntax.where
        if not self._scope.is_opening or syntax[1].text != "=":
            message = (
                "To act as another player, write 'as P:'. 'me = P' picks the first player, "
                "and stands only in a trigger with 'before: any game', outside any 'if' or loop."
            )
            raise error_at(where, message, "not-allowed-here")
        names.picks_first_player = where
        player, body = self._code.typed(syntax[2], self._scope.player), self._inner(rest)
        if not names.first_player:
            return body
        first = first_player(names, where)
        assert names.turning
        turn = Perform(where, Apply(where, BOOL, names.turning))
        return (
            Assign(where, first, player),
            turn,
            *([acting.with_me(names, first, body)] if body else []),
        )

    def _new_name(self, name: Syntax) -> str:
        if name.text in SPECIAL:
            raise error_at(name.where, f"'{name.text}' is a word of the language.", "bad-name")
        return Text(name.text, name.where)

    def _let(self, syntax: Syntax) -> Iterator[Statement]:
        name, var = self._new_name(syntax[0]), None
        try:
            if declared := syntax.parts[1]:
                type_ = read_type(self._names, declared)
                value = self._code.typed(syntax[2], type_)
            else:
                value = self._code.check(syntax[2])
                type_ = replace(value.type, bounds=None).or_none()
            if type_.each == NONE and type_.base in ("none", "list"):
                example = "optional Card = none" if type_ == NONE else "list of Card = []"
                raise error_at(
                    syntax.where, f"Give this a type, as in 'let {name}: {example}'.", "wrong-type"
                )
            var = Var(name, type_, origin=value)
            self._scope.assignable.add(var)
            yield Let(syntax.where, var, value)
        finally:
            self._scope.locals[name] = var

    def _assign(self, syntax: Syntax) -> Iterator[Statement]:
        yield from check_assignment(self._code, syntax)

    def _condition(self, syntax: Syntax) -> Expr:
        with self._names.recovering():
            return self._code.condition(syntax)
        return Const(syntax.where, BOOL, 0)

    def _if(self, syntax: Syntax) -> Iterator[Statement]:
        branches = [
            (self._condition(syntax[at]), self._branch("if", syntax[at + 1]))
            for at in range(0, len(syntax.parts) - 1, 2)
        ]
        chain = self._branch("else", last) if (last := syntax.parts[-1]) else ()
        for condition, body in reversed(branches):
            chain = (If(condition.where, condition, body, chain),)
        yield from chain

    def _branch(self, about: str, syntax: Syntax) -> Block:
        return Count(syntax[0].where, about), *self._inner(syntax)

    def _for(self, syntax: Syntax) -> Iterator[Statement]:
        source = self._code.collection(syntax[1])
        var = Var(self._new_name(syntax[0]), source.type.each, drawn_from=source)
        yield For(syntax.where, var, source, self._inner(syntax[2], var))

    def _while(self, syntax: Syntax) -> Iterator[Statement]:
        yield While(syntax.where, self._condition(syntax[0]), self._inner(syntax[1]))

    def _repeat(self, syntax: Syntax) -> Iterator[Statement]:
        yield from repeated(self._code.typed(syntax[0], INT), self._inner(syntax[1]))

    def _as(self, syntax: Syntax) -> Iterator[Statement]:
        where, players, me = syntax.where, check_players(self._code, syntax[0]), self._names.me
        player, kept = Var("(acting)", me.type), []
        if self._scope.locals.get("owner") is me:  # in an item's action, where it must not change
            kept.append(Var("owner", me.type))
        body = self._inner(syntax[1], *kept)
        yield from (Let(where, var, local(me, where)) for var in kept if uses(body, var))
        turn = acting.with_me(self._names, local(player, where), body)
        yield For(where, player, players, (turn,))

    def _return(self, syntax: Syntax) -> Iterator[Statement]:
        value = syntax.parts[0]
        if (value is None) != (self._scope.returns is None):
            message = "Only a value returns something." if value else "Return what?"
            raise error_at(syntax.where, message, "code-syntax")
        yield _returning(self._scope, value) if value else Return(syntax.where)

    def _perform(self, syntax: Syntax) -> Iterator[Statement]:
        return check_call(self._code, syntax)

    def _move(self, syntax: Syntax) -> Iterator[Statement]:
        return check_move(self._code, syntax)

    def _shuffle(self, syntax: Syntax) -> Iterator[Statement]:
        return check_shuffle(self._code, syntax)

    def _reveal(self, syntax: Syntax) -> Iterator[Statement]:
        return check_reveal(self._code, syntax)

    def _make(self, syntax: Syntax) -> Iterator[Statement]:
        first, second, back = syntax[0], syntax.parts[1], syntax.parts[2]
        steps = pools.making(
            self._code, second or first, check_place(self._code, syntax[3]), bool(back)
        )
        yield from repeated(self._code.typed(first, INT), steps) if second else steps

    def _let_make(self, syntax: Syntax) -> Iterator[Statement]:
        name, var = self._new_name(syntax[0]), None
        try:
            place = check_place(self._code, syntax[3])
            steps = pools.making(self._code, syntax[1], place, bool(syntax.parts[2]), name)
            var = steps[0].var
            yield from steps
        finally:
            self._scope.locals[name] = var

    def _destroy(self, syntax: Syntax) -> Iterator[Statement]:
        yield pools.destroying(self._code, syntax[0])

    def _log(self, syntax: Syntax) -> Iterator[Statement]:
        string = syntax[0]
        text = Text(string.text, string.where)
        code = Expressions(self._scope.purely("a log line"))
        values = tuple(
            code.check(parse(text, "formula", slice(*found.span(1)))[0])
            for found in PLACEHOLDER.finditer(text)
        )
        yield Command(syntax.where, Verb.LOG, values, tuple(PLACEHOLDER.split(text[1:-1])[::2]))

    def _choose(self, syntax: Syntax) -> Iterator[Statement]:
        who, name = syntax.parts[0], self._new_name(syntax[2])
        var = None
        try:
            me = local(self._names.me, syntax.where)
            chooser = self._code.typed(who, self._scope.player) if who else me
            argument = check_argument(self._scope, name, syntax.parts[1], syntax[3])
            var = argument.var
        finally:
            self._scope.locals[name] = var
        if any(isinstance(node, Op) and node.operator.is_chance for node in walk(chooser)):
            yield Let(
                syntax.where, drawn := Var("(chooser)", chooser.type, origin=chooser), chooser
            )
            chooser = local(drawn, chooser.where)  # since `any move` names them again
        move = Move(syntax.where, name, f"the choice of {name}", (argument,))
        yield Ask(syntax.where, "one", chooser, (Answer(syntax.where, move),))

    def _run(self, syntax: Syntax) -> Iterator[Statement]:
        phase = self._names.rule(syntax[0].text, syntax[0].where, "phase")
        given = arguments.given if (arguments := syntax.parts[1]) else []
        yield Perform(syntax.where, calls.call_rule(self._code, phase, given, syntax.where))

    def _end(self, syntax: Syntax) -> Iterator[Statement]:
        name = syntax[0]
        phase = None if name.text == "game" else self._names.rule(name.text, name.where, "phase")
        yield End(syntax.where, phase)

    def _win(self, syntax: Syntax) -> Iterator[Statement]:
        yield Command(syntax.where, Verb.WIN, (check_players(self._code, syntax[0]),))

    def _lose(self, syntax: Syntax) -> Iterator[Statement]:
        why = reason.text[1:-1] if (reason := syntax.parts[1]) else ""
        yield Command(syntax.where, Verb.LOSE, (check_players(self._code, syntax[0]),), (why,))


def repeated(times: Expr, body: Block) -> Block:
    where, var = times.where, Var("left", INT, is_assigned=True)
    left = local(var, where)
    count_down = Assign(where, left, Op(where, INT, ops.SUBTRACT, (left, Const(where, INT, 1))))
    more = boolean(ops.LESS, Const(where, INT, 0), left)
    return Let(where, var, times), While(where, more, (count_down, *body))
