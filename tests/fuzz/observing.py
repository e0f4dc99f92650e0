"""Compiles a game so that it faults on any value or length outside what `bounds` promised.

Every build trusts those bounds alike, so comparing builds cannot find a wrong one.
"""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from playspec.compiler import ir
from playspec.compiler.lower import rules, runs
from playspec.compiler.lower.dispatch import Dispatcher
from playspec.compiler.lower.sets import bitsets
from playspec.compiler.lower.simplify import simplify
from playspec.dsl import tree as t

OUT_OF_BOUNDS = "is out of its bounds"


def _require(b, expr, what, value, low, high):
    value = b.keep(value)
    outside = ir.op("|", ir.op("<", value, low), ir.op("<", high, value))
    b.refuse(outside, expr.where, f"The {what} {{}} {OUT_OF_BOUNDS}, {low}..{high}.", value)


def _forms(b, expr):
    """Bounds are asked of an expression both as it was written and as it is lowered."""
    return dict.fromkeys([expr, simplify(b.unit, expr)])


def _check_value(b, expr, value):
    type_ = expr.type.each if expr.type.is_list else expr.type
    if not type_.kind:
        for form in _forms(b, expr):
            _require(b, form, "value", value, *b.unit.bounds.interval(form))
    elif not isinstance(expr, t.Const):  # the compiler's own blanks are none, whatever their type
        # An item's bounds are its type, by which its fields are read with no check.
        _require(b, expr, "item", value, int(not type_.optional), len(type_.kind.faces) - 1)


def _check_length(b, expr, length):
    for form in _forms(b, expr):
        _require(b, form, "length", length, 0, b.unit.bounds.length(form))


def _check_run(b, expr, elements):
    _check_length(b, expr, elements.length)
    with b.counting(0, elements.length, 0, expr.where) as index:  # no turns, so it needs no fuel
        _check_value(b, expr, b.keep(elements.at(index)))


def _check_bits(b, expr, bits):
    _check_length(b, expr, bits.count())


class _Observer(Dispatcher):
    def scalar(self, expr):
        value = super().scalar(expr)
        _check_value(self, expr, value)
        return value

    def each(self, expr, sink, *, is_small=False):
        length = self.keep(0)

        def observe(value):
            self.set(length, ir.add(length, 1))
            _check_length(self, expr, length)
            _check_value(self, expr, value)
            sink(value)

        super().each(expr, observe, is_small=is_small)


def _followed_by(check, lower):
    def observed(b, expr, *args, **options):
        check(b, expr, lowered := lower(b, expr, *args, **options))
        return lowered

    return observed


@contextmanager
def observing():
    """What is compiled inside this checks each value, element and length that it works out."""
    with ExitStack() as stack:
        stack.enter_context(patch.object(rules, "Dispatcher", _Observer))
        for module, name, check in [
            (runs, "run", _check_run),
            (runs, "snapshot", _check_run),
            (bitsets, "bits", _check_bits),
        ]:
            observed = _followed_by(check, getattr(module, name))
            stack.enter_context(patch.object(module, name, observed))
        yield
