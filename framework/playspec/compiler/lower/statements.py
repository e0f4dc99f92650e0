"""Lowers assignments and the statements that steer play."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.layout import starting_planes
from playspec.compiler.lower import calls, fields, growth, runs, secret_order, telling, worklists
from playspec.compiler.lower.builder import Builder, Exit, Run, Span
from playspec.compiler.lower.lowerings import STATEMENTS
from playspec.compiler.lower.sets import bitsets, members, uses
from playspec.compiler.subset import cell
from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.errors import Location


@STATEMENTS.lowers(t.Let)
def _let(b: Builder, node: t.Let) -> None:
    if node.var.type.is_list and uses.is_kept_as_set(b.unit, node):
        is_set = bitsets.is_set(b.unit, node.value, in_any_order=True)
        pieces = (bitsets.bits if is_set else members.members)(b, node.value)
        b.sets[node.var] = [b.keep(each) for each in (*pieces.words(), pieces.falls)]
        b.unit.kept_as_sets.add(node.var)
    elif node.var.type.is_list:
        worklists.make_list(b, node)
    else:
        b.define(node.var, b.keep(b.scalar(node.value)))


@STATEMENTS.lowers(t.If)
def _if(b: Builder, node: t.If) -> None:
    if appends := worklists.branchless_appends(b, node):
        return worklists.append_if(b, node, appends)
    with b.when(b.scalar(node.condition)):
        b.statements(node.then)
    with b.otherwise():
        b.statements(node.otherwise)


@STATEMENTS.lowers(t.While)
def _while(b: Builder, node: t.While) -> None:
    with b.loop(None, node.where) as label:
        b.break_if(ir.op("==", b.scalar(node.condition), 0), label)
        b.statements(node.body)


@STATEMENTS.lowers(t.Perform)
def _perform(b: Builder, node: t.Perform) -> None:
    calls.evaluate(b, node.call)


@STATEMENTS.lowers(t.Count)
def _count(b: Builder, node: t.Count) -> None:
    player = b.scalar(node.player) if node.player else 0
    if node.piece is None or node.by_face is None:
        return b.count(node.about, node.name or b.title, node.where, player)
    kind = node.piece.type.kind
    assert kind
    counters = {face: b.unit.counter(node.about, *each) for face, each in node.by_face.items()}
    table = b.unit.table(counters.get(face, -1) for face in kind.faces)
    counter = b.keep(ir.Load(table, b.scalar(node.piece)))
    with b.when(ir.op("<=", 0, counter)):
        b.count_on(node.about, counter, player)


@STATEMENTS.lowers(t.Assign)
def _assign(b: Builder, node: t.Assign) -> None:
    if isinstance(node.target, t.Read) and node.target.field.is_constant:
        raise TypeError(f"{node.target.field.label} must go through dsl.assignments.assignable.")
    growth.assign_within_limit(b, node, _store)


def _store(b: Builder, node: t.Assign) -> None:
    target, value = node.target, node.value
    if not target.type.is_list:
        new = b.atom(b.scalar(value))
        if isinstance(target, t.Read):
            return telling.stored_roll(b, node, fields.write_scalar(b, target, new), new)
        return b.set(b.scalar_of(target.var), new)
    if isinstance(value, t.Op) and value.operator is ops.REPLACED:
        return _replace_entry(b, node, value)
    if more := worklists.appended(node):
        return worklists.append(b, node, more)
    parts = t.operands(value, ops.CONCAT)
    is_appending = bool(parts) and parts[0] is target
    added = runs.snapshot(b, parts[1] if is_appending else value)
    if isinstance(target, t.Local):
        held = b.values[target.var]
        assert isinstance(held, Span)
        length: ir.Expr = held.length
        bank, start, room = "scratch", held.start, held.capacity
    else:
        bank, at = fields.address(b, target)
        length = ir.Load(bank, at := b.atom(at))
        start, room = ir.add(at, 1), b.unit.layout.fields[target.field].capacity
    kept = b.keep(length if is_appending else 0)
    total = b.keep(ir.add(kept, added.length))
    advice = " Give the field a larger 'capacity'." if isinstance(target, t.Read) else ""
    message = f"This list can hold only {room:,} entries.{advice}"
    b.refuse(ir.op("<", room, total), target.where, message)
    worklists.mark_all(b, target, 0)
    with b.counting(0, added.length, added.capacity, target.where) as index:
        b.set(ir.Load(bank, ir.add(start, kept, index)), added.at(index))
        if isinstance(target, t.Read):
            fields.forget_reference(b, target.field, ir.add(start, kept, index))
    b.set(length, total)
    worklists.mark_all(b, target, 1)
    telling.stored_roll(b, node, ir.add(start, -1), added)


def _replace_entry(b: Builder, node: t.Assign, replaced: t.Op) -> None:
    target = node.target
    if not isinstance(target, t.Read) or not (
        target.field.is_hidden or b.unit.layout.fields[target.field].memory
    ):
        return runs.replace_entry(b, runs.run(b, target), replaced)
    bank, at = fields.address(b, target)
    at = b.atom(at)
    elements = Run(b.keep(ir.Load(bank, at)), lambda index: ir.Load(bank, ir.add(at, index, 1)))
    index = runs.position(b, elements, replaced)
    b.set(elements.at(index), new := b.atom(b.scalar(replaced.args[2])))
    fields.forget_reference(b, target.field, ir.add(at, index, 1))
    telling.stored_roll(b, node, at, new, index)


@STATEMENTS.lowers(t.For)
def _for(b: Builder, node: t.For) -> None:
    def body(value: ir.Expr) -> None:
        with b.binding(node.var, value):
            b.statements(node.body)

    if ways := worklists.few_directions(b, node):
        return worklists.look_around(b, node, ways)
    secret_order.each_of_loop(b, node, body)


@STATEMENTS.lowers(t.Return)
def _return(b: Builder, node: t.Return) -> None:
    scopes = (each for each in reversed(b.exits) if not each.is_catch)
    exit_ = next((each for each in scopes if node.scope in (None, each.name)), None)
    if node.value is None:
        b.leave(exit_)
    elif exit_ and exit_.into:
        _assign(b, t.Assign(node.where, t.local(exit_.into, node.where), node.value))
        b.leave(exit_)
    elif b.result:
        runs.append(b, b.result, node.value)
        b.leave(None, b.result.length)
    else:
        b.leave(None, b.atom(b.scalar(node.value)))


@STATEMENTS.lowers(t.Scope)
def _scope(b: Builder, node: t.Scope) -> None:
    outer, b.title = b.title, node.title or b.title
    with b.block() as label:
        b.exits.append(Exit(label, len(b.cleanups), name=node.name, into=node.into))
        b.statements(node.body)
        b.exits.pop()
    b.title = outer


@STATEMENTS.lowers(t.End)
def end(b: Builder, node: t.End) -> None:
    phase, where = node.phase, node.where
    b.set(cell("unwinding"), b.unit.phase_number(phase))
    if phase:
        message = f"The phase '{phase.name}' is not running, so it cannot end."
        b.set(cell("unwound_at"), b.site(where, message))
    else:
        b.set(cell("ended_at"), b.site(where))
    b.unwind()


@STATEMENTS.lowers(t.Catch)
def _catch(b: Builder, node: t.Catch) -> None:
    analysis = b.unit.analysis
    if not (node.phase in analysis.ended if node.phase else analysis.has_losers):
        return b.statements(node.body)
    mine = b.unit.phase_number(node.phase) if node.phase else ir.op("-", 0, b.me)
    with b.block() as done:
        with b.block() as caught:
            b.exits.append(Exit(caught, len(b.cleanups), is_catch=True))
            b.statements(node.body)
            b.exits.pop()
            b.emit(ir.Break(done))
        with b.when(ir.op("!=", cell("unwinding"), mine)):
            b.unwind()


@STATEMENTS.lowers(t.Once)
def _once(b: Builder, node: t.Once) -> None:
    if not b.function.is_recursive:
        return b.statements(node.body)
    bank, at = fields.address(b, node.running)
    running = ir.Load(bank, b.atom(at))
    with b.unless(running):
        b.set(running, 1)
        b.cleanups.append(ir.Store(*running, 0))
        b.statements(node.body)
        b.emit(b.cleanups.pop())


@STATEMENTS.lowers(t.Reset)
def _reset(b: Builder, node: t.Reset) -> None:
    field, where = node.field, node.where
    storage = b.unit.layout.fields[field]
    _fill(b, storage.bank, storage.start, cells := b.unit.layout.starting_cells(field), where)
    if storage.memory:
        _fill(b, storage.bank, storage.start + storage.memory, [0] * len(cells), where)
    if storage.planes:
        _fill(b, "words", storage.planes, starting_planes(field), where)


def _fill(b: Builder, bank: str, start: int, cells: list[int], where: Location) -> None:
    with b.counting(0, len(cells), len(cells), where) as index:
        value = ir.Load(b.unit.table(cells), index) if any(cells) else 0
        b.set(ir.Load(bank, ir.add(index, start)), value)
