"""Lowers `after`: runs an effect, works out an expression, and puts the state back.

Both run in a function of their own, so that even a fault comes back here. The `undo` pass makes
that function log what it changes.
"""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.lower import calls, runs
from playspec.compiler.lower.builder import Builder, Exit, Span
from playspec.compiler.lower.lowerings import COPIES, SCALARS
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.runtime.undo import LOG_WORDS, MOST_LOGGED

# Cells of the context that are 0 during a trial, and as they were after it.
_SILENCED = ("witness", "listening", "is_counting", "is_showing")


@SCALARS.lowers(t.Trial)
def _value(b: Builder, trial: t.Trial) -> ir.Expr:
    return _try(b, trial)


@COPIES.lowers(t.Trial)
def _collection(b: Builder, trial: t.Trial, capacity: int | None) -> Span:
    if capacity is not None:
        return runs.streamed_copy(b, trial, capacity)
    out = b.buffer(b.unit.bounds.capacity(trial), trial.type)
    b.set(out.length, _try(b, trial, out.start))
    return out


def _try(b: Builder, trial: t.Trial, *out: ir.Expr) -> ir.Expr:
    """Gives the result, or the length of the list that it wrote at `out`."""
    where, free = trial.where, calls.free_variables(b, trial)
    seen = [part for var in free for part in calls.flatten(b.values[var])]
    mark = b.keep(cell("undo_top"))
    if b.unit.analysis.has_nested_trials:
        message = f"This trial is inside one that has made over {MOST_LOGGED:,} changes."
        b.refuse(ir.op("<", LOG_WORDS, mark), where, message)
    saved = {name: b.keep(cell(name)) for name in _SILENCED}
    for name in saved:
        b.set(cell(name), 0)
    result = b.call(_function(b, trial, free), "free", b.depth, b.me, *seen, *out)
    b.call("undo_to", mark)
    for name, value in saved.items():
        b.set(cell(name), value)
    b.mark(where)
    b.pass_on_fault(result, where)
    return result


def _function(outer: Builder, trial: t.Trial, free: list[t.Var]) -> str:
    unit, written = outer.unit, outer.unit.trial_functions
    if trial not in written:
        name = written[trial] = unit.unique_name(trial.call.rule.name, f"trial{len(written)}")
        b = type(outer)(unit, name, f"the trial of {trial.call.rule.name}", trial.where)
        b.function.is_trial, b.function.is_recursive = True, outer.function.is_recursive
        b.is_counted, b.depth = False, b.parameter()
        for var in unit.book.me, *free:
            b.define(var, calls.receive(b, var))
        _write(b, trial)
        b.finish()
    return written[trial]


def _write(b: Builder, trial: t.Trial) -> None:
    with b.block() as ended:  # a `win` or an `end` stops the effect, and nothing else
        b.exits.append(Exit(ended, 0, is_catch=True))
        calls.evaluate(b, trial.call)
        b.exits.pop()
    if trial.type.is_list:
        out = Span(b.parameter(), b.keep(0), b.unit.bounds.capacity(trial))
        runs.append(b, out, trial.body)
        b.emit(ir.Return(out.length))
    else:
        b.emit(ir.Return(b.scalar(trial.body)))
