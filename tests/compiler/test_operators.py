"""The table of operators: each entry is whole, is true of the trees, and has a lowering."""

import pytest

from fuzz.boards import write_boards
from fuzz.programs import write_program
from games.playthroughs import GAMES, SPECS
from helpers import evaluate
from playspec.compiler import ir
from playspec.compiler.lower import dispatch, scalars  # noqa: F401 - dispatch fills the tables
from playspec.compiler.lower.lowerings import (
    BRANCHES,
    COPIES,
    RUNS,
    SCALARS,
    STATEMENTS,
    STREAMS,
    NoLowering,
)
from playspec.compiler.passes import Passes
from playspec.dsl import intervals
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.checker import check
from playspec.dsl.functions import FUNCTIONS, function_for
from playspec.dsl.kinds import INT
from playspec.dsl.operands import OPERANDS, result_type
from playspec.dsl.operator_entry import Gives, Operator, Takes
from playspec.engine.blueprint import Blueprint

COLLECTIONS = {key for table in (STREAMS, BRANCHES, RUNS, COPIES) for key in table.by_key}
GAME = """
components: {Table: {fields: {n: int = 4, ns: "list of int = [5, 6]"}}}
phases: {main: {repeat: 1}}
actions: {wait: {in: main}}
"""


def test_every_operator_and_iteration_has_a_lowering():
    assert {*ops.entries(), *t.Iteration} - {*SCALARS.by_key, *COLLECTIONS} == set()


def test_every_statement_has_a_lowering():
    lowered_otherwise = {t.Command, t.Play}  # by its verb; by `flow`
    assert {*t.Statement.__subclasses__(), *t.Verb} - {*STATEMENTS.by_key} == lowered_otherwise


def test_the_entries_are_whole():
    assert len({each.name for each in ops.entries()}) == len(ops.entries())
    assert set(OPERANDS) == set(Takes)
    for each in ops.entries():
        assert each not in COLLECTIONS or each.length or each.narrows, each
        assert not each.is_function or each.gives is not Gives.INFERRED, each
        assert not each.is_chance or not (each.fold or each.is_safe_to_speculate), each


FITS = {
    Takes.NUMBER: lambda type_: type_.base in ("int", "bool"),
    Takes.TRUTH: lambda type_: type_.base == "bool",
    Takes.PIECE: lambda type_: type_.kind and not type_.optional,
    Takes.PLAYER: lambda type_: type_.kind.name == "Player",
    Takes.SPACE: lambda type_: type_.kind.shape and not type_.optional,
    Takes.DIRECTION: lambda type_: type_.kind.name == "Direction",
    Takes.COLLECTION: lambda type_: type_.is_list,
    Takes.NUMBERS: lambda type_: type_.each.base in ("int", "bool"),
    Takes.TRUTHS: lambda type_: type_.each.base == "bool",
    Takes.SPACES: lambda type_: type_.each.kind.shape,
    Takes.SINGLE: lambda type_: not type_.is_list,
    Takes.ANYTHING: lambda type_: True,
}


def test_the_checker_and_the_passes_keep_to_each_entrys_types(write):
    generated = [write(f"g{seed}/game.yaml", write_program(seed)) for seed in range(8)]
    generated += [write(f"b{seed}/game.yaml", write_boards(seed)) for seed in (0, 4, 5, 8)]
    met = set()
    for path in [*(SPECS / name for name in GAMES), *generated]:
        found = Blueprint.find(path)
        book = check(found.spec, found.spec.seats[0], {}, found.plugins)
        for op in t.walk(tuple(Passes(book, found.files).plain.bodies.values())):
            if isinstance(op, t.Op):
                entry, types = op.operator, [arg.type for arg in op.args]
                takes = entry.takes * len(types) if entry.is_variadic else entry.takes
                assert all(FITS[a](b) for a, b in zip(takes, types, strict=True)), op
                if entry.gives is not Gives.INFERRED:
                    given = result_type(entry, types, book.me.type)
                    assert (op.type.base, op.type.item_kind) == (given.base, given.item_kind), op
                met.add(entry)
    assert len(met) > 0.9 * len(ops.entries())


def test_an_operator_with_no_entry_is_an_error():
    with pytest.raises(TypeError, match="'twice' is no entry"):
        t.Op(None, INT, "twice")


@pytest.fixture
def add(monkeypatch):
    """Makes an entry callable from specs."""

    def add_function(takes, gives, **parts):
        entry = Operator("twice", (takes,), gives, is_function=True, **parts)
        monkeypatch.setitem(FUNCTIONS, "twice", function_for(entry))
        return entry

    return add_function


def test_an_entry_and_its_lowering_make_a_function(make, add, monkeypatch):
    entry = add(Takes.COLLECTION, Gives.ITS_TYPE, length=lambda b, op: 2 * b.length(op.args[0]))

    def lower(b, expr, sink):
        for _ in range(2):
            b.each(expr.args[0], sink, is_small=True)

    monkeypatch.setitem(BRANCHES.by_key, entry, lower)
    uses = ["twice(ns)", "sum(twice(1..n))", "twice(ns)[2]"]
    assert evaluate(make(GAME), uses, "python") == [[5, 6, 5, 6], 20, 5]


def test_an_entry_with_no_interval_keeps_its_check_for_overflow(make, add, monkeypatch):
    def lower(b, expr):
        return scalars.in_range(b, expr, ir.op("*", b.scalar(expr.args[0]), 2))

    monkeypatch.setitem(SCALARS.by_key, add(Takes.NUMBER, Gives.NUMBER), lower)
    fits, overflows = evaluate(make(GAME), ["twice(n)", "twice(n + 2000000000)"], "python")
    assert fits == 8 and "This overflows to 4000000008." in overflows.replace(",", "")


def test_a_single_value_with_no_lowering_is_an_error(make, add):
    add(Takes.NUMBER, Gives.NUMBER)
    with pytest.raises(NoLowering, match="twice> has no lowering as a single value"):
        evaluate(make(GAME), ["twice(n)"], "python")


@pytest.mark.parametrize("use", ["twice(ns)", "count(twice(ns))", "twice(ns)[0]"])
def test_a_collection_with_no_lowering_is_an_error(make, add, use):
    add(Takes.COLLECTION, Gives.ITS_TYPE, length=intervals.as_long_as_first)
    with pytest.raises(NoLowering, match="twice> has no lowering as a collection"):
        evaluate(make(GAME), [use], "python")


def test_a_collection_with_no_length_is_an_error(make, add):
    add(Takes.COLLECTION, Gives.ITS_TYPE)
    with pytest.raises(NotImplementedError, match="'twice' has no 'length'"):
        evaluate(make(GAME), ["twice(ns)"], "python")


def test_a_statement_with_no_lowering_is_an_error(make, monkeypatch):
    monkeypatch.delitem(STATEMENTS.by_key, t.Verb.WIN)
    with pytest.raises(NoLowering, match="has no lowering as a statement"):
        make("phases: {main: win p2}")


def test_a_second_lowering_is_an_error():
    with pytest.raises(ValueError, match="count> has two lowerings"):
        SCALARS.lowers(ops.COUNT)(lambda b, expr: 0)
