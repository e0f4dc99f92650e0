"""Checks expressions: resolves names, and gives each part its type."""

from __future__ import annotations

from dataclasses import replace

from playspec.dsl import acting, board_functions, calls, first_player
from playspec.dsl import operators as ops
from playspec.dsl.checking import ExpressionChecker
from playspec.dsl.coercion import coerce, ordinal, present, truth, unify, where_it_is
from playspec.dsl.kinds import (
    BOOL,
    INT,
    NONE,
    Type,
    common_type,
    item_type,
    list_type,
)
from playspec.dsl.lookup import find_item, look_up
from playspec.dsl.overloads import combine, compare
from playspec.dsl.parser import Syntax
from playspec.dsl.tree import (
    Apply,
    Bind,
    Const,
    Each,
    Expr,
    Iteration,
    Op,
    Read,
    Rule,
    Var,
    boolean,
    local,
)
from playspec.errors import Location, error_at, suggest
from playspec.model.components import LARGEST
from playspec.spec.nodes import Text


class Expressions(ExpressionChecker):
    """Has a method for each rule of the grammar that is an expression."""

    def check(self, syntax: Syntax, expected: Type | None = None) -> Expr:
        if self.scope.figures and syntax.where in self.scope.figures:
            return self.scope.figures[syntax.where]
        expr: Expr = getattr(self, f"_{syntax.rule}")(syntax, expected)
        is_a_name = syntax.rule in ("name", "quoted", "attribute") and syntax.text != "Player"
        if self.names.first_player and is_a_name:
            parameter = self.names.parameters.get(syntax.text)
            return first_player.turned(self.names, expr, (parameter or syntax).where)
        return expr

    def effect(self, syntax: Syntax) -> Apply:
        if syntax.rule == "method":
            return calls.call_method(self, syntax, "effect")
        rule = self.names.rule(syntax[0].text, syntax[0].where, "effect")
        return calls.call_rule(self, rule, syntax[1].given, syntax.where)

    # Atoms

    def _number(self, syntax: Syntax, expected: Type | None) -> Expr:
        digits = syntax[0].text
        if expected and expected.kind and digits in self.names.filled(expected.kind).named:
            return find_item(self.scope, digits, syntax.where, expected)
        if len(digits) > 20 or int(digits) > LARGEST:
            raise error_at(syntax.where, f"The largest number is {LARGEST}.", "over-limit")
        return Const(syntax.where, INT, int(digits))

    def _true(self, syntax: Syntax, expected: Type | None) -> Expr:
        return Const(syntax.where, BOOL, 1)

    def _false(self, syntax: Syntax, expected: Type | None) -> Expr:
        return Const(syntax.where, BOOL, 0)

    def _none(self, syntax: Syntax, expected: Type | None) -> Expr:
        return Const(syntax.where, NONE, 0)

    def _quoted(self, syntax: Syntax, expected: Type | None) -> Expr:
        return find_item(self.scope, syntax[0].text[1:-1], syntax.where, expected)

    def _name(self, syntax: Syntax, expected: Type | None) -> Expr:
        found = look_up(self.scope, syntax[0].text, syntax.where, expected)
        return calls.call_rule(self, found, [], syntax.where) if isinstance(found, Rule) else found

    def _needs_hint(self, syntax: Syntax) -> bool:
        """Whether this could be an item of several kinds, so that its neighbour must say."""
        if syntax.rule == "list":
            return all(self._needs_hint(part) for part in syntax.given)
        if syntax.rule not in ("name", "quoted"):
            return syntax.rule == "number"
        name = syntax[0].text.strip('"')
        is_bound = name in self.scope.locals or name in self.names.globals
        return not is_bound and len(self.names.items_named(name)) > 1

    def _pair(self, left: Syntax, right: Syntax, expected: Type | None) -> tuple[Expr, Expr]:
        if self._needs_hint(left) and not self._needs_hint(right):
            second = self.check(right, expected)
            return self.check(left, second.type), second
        first = self.check(left, expected)
        return first, self.check(right, expected if first.type == NONE else first.type)

    def _list(self, syntax: Syntax, expected: Type | None) -> Expr:
        hint = expected.element if expected and expected.is_list else expected
        sure = next((part for part in syntax.given if not self._needs_hint(part)), None)
        checked = {id(sure): self.check(sure, hint)} if sure else {}
        hint = hint or (checked[id(sure)].type if sure else None)
        elements = [checked.get(id(part)) or self.check(part, hint) for part in syntax.given]
        if not elements:
            return Const(syntax.where, list_type(None), ())
        each = elements[0].type
        for element in elements:
            both = common_type(each, element.type)
            if both is None or both.is_list:
                message = f"A list holds single values of one type, but this is {element.type}."
                raise error_at(element.where, message, "wrong-type")
            each = both
        return Op(syntax.where, list_type(each), ops.LIST, tuple(coerce(e, each) for e in elements))

    # Fields, indexes and calls

    def _attribute(self, syntax: Syntax, expected: Type | None) -> Expr:
        base, name = syntax[0], replace(syntax[1], text=syntax[1].text.strip('"'))
        if base.rule == "name" and base.text not in self.scope.locals:
            kind = self.names.kinds.get(base.text)
            if kind and kind.name == "Table":
                field = self.names.field(kind, name.text, name.where)
                return Read(syntax.where, field.type, field, Const(syntax.where, INT, 1))
            if kind and not self.names.filled(kind).find(name.text):
                hint = suggest(name.text, kind.named)
                raise error_at(
                    name.where, f"{kind.name} has no item '{name.text}'.{hint}", "unknown-name"
                )
            if kind:
                self.names.note_use(kind, base.where)
                word, *others = (item.name for item in kind.find(name.text))
                word = name.text if others else word
                return find_item(self.scope, word, syntax.where, item_type(kind))
        item = self.check(base)
        if item.type.base == "int" and name.rule == "NUMBER":
            raise error_at(
                syntax.where, "There are no fractions. Use whole numbers.", "code-syntax"
            )
        if item.type.kind is None:
            raise error_at(
                name.where, f"Only an item has fields, and this is {item.type}.", "wrong-type"
            )
        if value := acting.players_rule(self.names, item.type.kind, name.text, "value"):
            self.names.note_use(value, name.where)
            call = calls.call_rule(self, value, [], syntax.where)
            return acting.called_as(self.names, item, call)
        rule = self.names.kind_rules.get((item.type.kind, name.text))
        if rule:
            self.names.note_use(rule, name.where)
        if rule and rule.role == "value":
            return calls.call_rule(self, rule, [], syntax.where, item)
        # Without brackets, an effect says whether the item has it.
        field = self.names.field(
            item.type.kind, f"(has {name.text})" if rule else name.text, name.where
        )
        return Read(syntax.where, field.type, field, present(item))

    def _index(self, syntax: Syntax, expected: Type | None) -> Expr:
        source = self.collection(syntax[0])
        each = source.type.each
        if isinstance(source, Read) and source.field.key:
            position = ordinal(self.typed(syntax[1], item_type(source.field.key)))
            return Op(syntax.where, each, ops.INDEX, (source, position))
        key = self.check(syntax[1], None if syntax[1].rule == "number" else each)
        if key.type.base == "int":
            return Op(syntax.where, each, ops.INDEX, (source, key))
        if key.type.kind and each.kind and key.type.kind is not each.kind:
            message = f"Expected a {each.kind.name} here, but this is {key.type}.{where_it_is(key)}"
            raise error_at(key.where, message, "wrong-type")
        return Op(syntax.where, source.type, ops.MATCHING, (source, coerce(key, each.or_none())))

    def _coordinates(self, syntax: Syntax, expected: Type | None) -> Expr:
        return board_functions.by_coordinates(self, syntax)

    def _slice(self, syntax: Syntax, expected: Type | None) -> Expr:
        source = self.collection(syntax[0], expected)
        start, stop = (
            self.typed(part, INT) if part else Const(syntax.where, INT, default)
            for part, default in zip(syntax.parts[1:], (0, LARGEST), strict=True)
        )
        return Op(syntax.where, source.type, ops.SLICE, (source, start, stop))

    def _call(self, syntax: Syntax, expected: Type | None) -> Expr:
        return calls.call(self, syntax, expected)

    def _method(self, syntax: Syntax, expected: Type | None) -> Expr:
        return calls.call_method(self, syntax, "value")

    # Operators

    def _negative(self, syntax: Syntax, expected: Type | None) -> Expr:
        zero = Const(syntax.where, INT, 0)
        return Op(syntax.where, INT, ops.SUBTRACT, (zero, self.typed(syntax[0], INT)))

    def _arithmetic(self, syntax: Syntax, expected: Type | None) -> Expr:
        hint = expected if expected and expected.is_list else None
        if syntax[0].rule == "list" and hint is None:
            left, right = self._pair(syntax[0], syntax[2], None)
        else:
            left = self.check(syntax[0], hint)
            right = self.check(syntax[2], left.type if left.type.is_list else None)
        return combine(self, syntax[1].text, left, right, syntax.where)

    def _range(self, syntax: Syntax, expected: Type | None) -> Expr:
        ends = self.typed(syntax[0], INT), self.typed(syntax[1], INT)
        return Op(syntax.where, list_type(INT), ops.RANGE, ends)

    def _comparison(self, syntax: Syntax, expected: Type | None) -> Expr:
        parts = syntax.given
        if len(parts) == 3 and parts[1].text.endswith("in"):
            return self._membership(syntax)
        if len(parts) == 3:
            return compare(parts[1], *self._pair(parts[0], parts[2], None), syntax.where)
        return self._chain(self.check(parts[0]), parts[1:], syntax.where)

    def _chain(self, left: Expr, rest: list[Syntax], where: Location) -> Expr:
        right = self.check(rest[1], left.type)
        if len(rest) == 2:
            return compare(rest[0], left, right, where)
        var = Var("middle", right.type, origin=right)
        middle = local(var, right.where)
        both = compare(rest[0], left, middle, where), self._chain(middle, rest[2:], where)
        return Bind(where, BOOL, var, right, boolean(ops.AND, *both))

    def _membership(self, syntax: Syntax) -> Expr:
        if self._needs_hint(syntax[0]):
            source = self.collection(syntax[2])
            wanted = self.check(syntax[0], source.type.each)
        else:
            wanted = self.check(syntax[0])
            source = self.collection(syntax[2], list_type(wanted.type))
        if wanted.type.is_list:
            raise error_at(
                wanted.where,
                "'in' looks for a single value, but this is a collection.",
                "wrong-type",
            )
        source = source if source.type.element else coerce(source, list_type(wanted.type))
        if common_type(source.type.each, wanted.type) is None:
            raise error_at(
                wanted.where, f"This is {wanted.type}, so it is in no {source.type}.", "wrong-type"
            )
        found = Op(syntax.where, BOOL, ops.CONTAINS, (source, wanted))
        return found if syntax[1].text == "in" else boolean(ops.NOT, found)

    def _not(self, syntax: Syntax, expected: Type | None) -> Expr:
        return Op(syntax.where, BOOL, ops.NOT, (self.condition(syntax[0]),))

    def _and(self, syntax: Syntax, expected: Type | None) -> Expr:
        return self.condition(syntax)

    def _or(self, syntax: Syntax, expected: Type | None) -> Expr:
        left, right = self._pair(syntax[0], syntax[1], expected)
        left = self.in_doubt(syntax[0], left)
        if common_type(left.type, right.type) in (None, BOOL):
            right = self.in_doubt(syntax[1], right)
            return Op(syntax.where, BOOL, ops.OR, (truth(left), truth(right)))
        one, other, both = unify(left, right)
        if both.base == "item":
            both = replace(both, optional=right.type.optional or right.type == NONE)
        return Op(syntax.where, both, ops.EITHER, (one, other))

    def _if_else(self, syntax: Syntax, expected: Type | None) -> Expr:
        one, other, both = unify(*self._pair(syntax[0], syntax[2], expected))
        return Op(syntax.where, both, ops.IF, (self.condition(syntax[1]), one, other))

    # Pipelines

    def _where(self, syntax: Syntax, expected: Type | None) -> Expr:
        source = self.collection(syntax[0], expected)
        var, inner = self.over(source)
        return Each(
            syntax.where, source.type, Iteration.WHERE, source, var, inner.condition(syntax[1])
        )

    def _take_while(self, syntax: Syntax, expected: Type | None) -> Expr:
        filtered = self._where(syntax, expected)
        assert isinstance(filtered, Each)
        return replace(filtered, name=Iteration.WHILE)

    def _comprehension(self, syntax: Syntax, expected: Type | None) -> Expr:
        element, name, source_syntax, *rest = syntax.given
        source = self.collection(source_syntax)
        var, inner = self.over(source, Text(name.text, name.where))
        if rest:
            body = inner.check(replace(syntax, parts=(element, *rest)), expected)
            return Each(syntax.where, body.type, Iteration.FLATTEN, source, var, body)
        body = inner.check(element, expected.element if expected else None)
        if body.type.is_list and expected == list_type(BOOL):
            body = truth(body)
        if body.type.is_list:
            message = "Each entry must be a single value. To join collections, add another 'for'."
            raise error_at(element.where, message, "wrong-type")
        return Each(syntax.where, list_type(body.type), Iteration.MAP, source, var, body)

    def _named(self, syntax: Syntax, expected: Type | None) -> Expr:
        raise error_at(syntax.where, "This function takes no named arguments.", "wrong-arguments")

    def _by(self, syntax: Syntax, expected: Type | None) -> Expr:
        functions = "min, max, sorted, neighbours, connected, groups and longest_route"
        raise error_at(syntax.where, f"'by' belongs only in {functions}.", "not-allowed-here")
