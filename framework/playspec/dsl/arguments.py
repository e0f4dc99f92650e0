"""Checks the arguments of a move: what an action, an offer or a `choose` lets a player pick."""

from __future__ import annotations

from playspec.dsl import operators as ops
from playspec.dsl.coercion import as_collection, collection
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import INT, NONE
from playspec.dsl.parser import Syntax, parse, parse_formula
from playspec.dsl.scope import Scope, check_argument_name
from playspec.dsl.tree import Argument, Const, Op, Var
from playspec.errors import error_at
from playspec.spec.nodes import Map, Seq, Text


def read_arguments(scope: Scope, section: Map) -> tuple[Scope, tuple[Argument, ...]]:
    """Each argument sees those before it, and the scope that is given back sees them all."""
    arguments = []
    for name, node in section.pairs():
        check_argument_name(name)
        if isinstance(node, Seq):
            arguments.append(check_argument(scope, name, None, parse_formula(node)))
        elif isinstance(node, Text):
            syntax = parse(node, "options")
            arguments.append(check_argument(scope, name, syntax.parts[0], syntax[1]))
        scope = scope.including(*(argument.var for argument in arguments))
    return scope, tuple(arguments)


def check_argument(scope: Scope, name: str, how_many: Syntax | None, source: Syntax) -> Argument:
    """One of `source`; or with `how_many`, which is a number or a range, a list of them."""
    code, where = Expressions(scope.purely("a move's options")), (how_many or source).where
    options = code.check(source)
    options = as_collection(options) if options.type.kind else collection(options)
    if options.type.each == NONE:
        raise error_at(options.where, "There is nothing here to choose from.", "wrong-type")
    if how_many is None:
        var = Var(name, options.type.each, drawn_from=options, is_chosen=True)
        return Argument(where, var, options)
    ends = how_many.given if how_many.rule == "range" else [how_many, how_many]
    fewest, most = (code.typed(end, INT) for end in ends)
    picked = Op(where, options.type, ops.SLICE, (options, Const(where, INT, 0), most))
    return Argument(where, Var(name, options.type, origin=picked), options, (fewest, most))
