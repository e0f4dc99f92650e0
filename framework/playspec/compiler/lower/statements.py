"""Lowers statements."""

from __future__ import annotations

from playspec.compiler import ir
from playspec.compiler.description import Note
from playspec.compiler.layout import starting_planes
from playspec.compiler.lower import calls, fields, runs, scalars, streams, transfers
from playspec.compiler.lower.builder import Builder, Exit, Span
from playspec.compiler.lower.moves import questions
from playspec.compiler.lower.unit import type_info
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.kinds import Field
from playspec.errors import Location
from playspec.runtime.machine import NOTED


def block(b: Builder, body: t.Block) -> None:
    for each in body:
        b.mark(each.where)
        _statement(b, each)


def _statement(b: Builder, node: t.Statement) -> None:
    match node:
        case t.Let(var=var) if var.type.is_list:
            b.define(var, runs.snapshot(b, node.value, b.unit.bounds.room_for(var)))
        case t.Let():
            b.define(node.var, b.keep(scalars.scalar(b, node.value)))
        case t.Assign():
            _assign(b, node.target, node.value)
        case t.If():
            with b.when(scalars.scalar(b, node.condition)):
                block(b, node.then)
            with b.otherwise():
                block(b, node.otherwise)
        case t.For():
            _for(b, node)
        case t.While():
            with b.loop(None, node.where) as label:
                b.break_if(ir.op("==", scalars.scalar(b, node.condition), 0), label)
                block(b, node.body)
        case t.Return():
            _return(b, node)
        case t.Scope():
            _scope(b, node)
        case t.Perform():
            calls.evaluate(b, node.call)
        case t.Transfer():
            transfers.transfer(b, node)
        case t.Command():
            _command(b, node)
        case t.Reset():
            _reset(b, node.field, node.where)
        case t.End():
            _end(b, node.phase, node.where)
        case t.Catch():
            _catch(b, node)
        case t.Count():
            _count(b, node)
        case t.Once():
            _once(b, node)
        case t.Ask():
            questions.ask(b, node)


def _count(b: Builder, node: t.Count) -> None:
    player = scalars.scalar(b, node.player) if node.player else 0
    if node.piece is None or node.by_face is None:
        return b.count(node.about, node.name or b.title, node.where, player)
    kind = node.piece.type.kind
    assert kind
    counters = {face: b.unit.counter(node.about, *each) for face, each in node.by_face.items()}
    table = b.unit.table(counters.get(face, -1) for face in kind.faces)
    counter = b.keep(ir.Load(table, scalars.scalar(b, node.piece)))
    with b.when(ir.op("<=", 0, counter)):
        b.count_on(node.about, counter, player)


def _assign(b: Builder, target: t.Local | t.Read, value: t.Expr) -> None:
    if not target.type.is_list:
        new = b.atom(scalars.scalar(b, value))
        if isinstance(target, t.Read):
            return fields.write_scalar(b, target, new)
        return b.set(b.scalar_of(target.var), new)
    if isinstance(value, t.Op) and value.name == "replaced":
        return runs.replace_entry(b, runs.run(b, target), value)
    is_appending = isinstance(value, t.Op) and value.name == "concat" and value.args[0] is target
    added = runs.snapshot(b, value.args[1] if isinstance(value, t.Op) and is_appending else value)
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
    with b.counting(0, added.length, added.capacity, target.where) as index:
        b.set(ir.Load(bank, ir.add(start, kept, index)), added.at(index))
    b.set(length, total)


def _for(b: Builder, node: t.For) -> None:
    def body(value: ir.Expr) -> None:
        with b.binding(node.var, value):
            block(b, node.body)

    streams.frozen(b, node.source, b.function.waits and b.unit.analysis.may_wait(node.body))(body)


def _return(b: Builder, node: t.Return) -> None:
    scopes = (each for each in reversed(b.exits) if not each.is_catch)
    exit_ = next((each for each in scopes if node.scope in (None, each.name)), None)
    if node.value is None:
        b.leave(exit_)
    elif exit_ and exit_.into:
        _assign(b, t.local(exit_.into, node.where), node.value)
        b.leave(exit_)
    elif b.result:
        runs.append(b, b.result, node.value)
        b.leave(None, b.result.length)
    else:
        b.leave(None, b.atom(scalars.scalar(b, node.value)))


def _scope(b: Builder, node: t.Scope) -> None:
    outer, b.title = b.title, node.title or b.title
    with b.block() as label:
        b.exits.append(Exit(label, len(b.cleanups), name=node.name, into=node.into))
        block(b, node.body)
        b.exits.pop()
    b.title = outer


def _end(b: Builder, phase: t.Rule | None, where: Location) -> None:
    b.set(cell("unwinding"), b.unit.phase_number(phase))
    if phase:
        message = f"The phase '{phase.name}' is not running, so it cannot end."
        b.set(cell("unwound_at"), b.site(where, message))
    else:
        b.set(cell("ended_at"), b.site(where))
    b.unwind()


def _catch(b: Builder, node: t.Catch) -> None:
    analysis = b.unit.analysis
    if not (node.phase in analysis.ended if node.phase else analysis.has_losers):
        return block(b, node.body)
    mine = b.unit.phase_number(node.phase) if node.phase else ir.op("-", 0, b.me)
    with b.block() as done:
        with b.block() as caught:
            b.exits.append(Exit(caught, len(b.cleanups), is_catch=True))
            block(b, node.body)
            b.exits.pop()
            b.emit(ir.Break(done))
        with b.when(ir.op("!=", cell("unwinding"), mine)):
            b.unwind()


def _once(b: Builder, node: t.Once) -> None:
    if not b.function.is_recursive:
        return block(b, node.body)
    bank, at = fields.address(b, node.running)
    running = ir.Load(bank, b.atom(at))
    with b.unless(running):
        b.set(running, 1)
        b.cleanups.append(ir.Store(*running, 0))
        block(b, node.body)
        b.emit(b.cleanups.pop())


def _reset(b: Builder, field: Field, where: Location) -> None:
    storage = b.unit.layout.fields[field]
    _fill(b, storage.bank, storage.start, b.unit.layout.starting_cells(field), where)
    if storage.planes:
        _fill(b, "words", storage.planes, starting_planes(field), where)


def _fill(b: Builder, bank: str, start: int, cells: list[int], where: Location) -> None:
    with b.counting(0, len(cells), len(cells), where) as index:
        value = ir.Load(b.unit.table(cells), index) if any(cells) else 0
        b.set(ir.Load(bank, ir.add(index, start)), value)


def _command(b: Builder, node: t.Command) -> None:
    if node.name in ("log", "trace"):
        about, words = (
            ("log", node.words) if node.name == "log" else (node.words[0], node.words[1:])
        )
        with calls.if_listening(b):
            _tell(b, about, list(words), node, calls.pack(b, calls.values_of(b, node.args)), b.me)
        return
    (subject,) = node.args
    kind = subject.type.item_kind
    assert kind
    if node.name == "shuffle":
        b.call("shuffle", b.number_of(kind), fields.place_number(b, subject))
    elif node.name == "reveal":
        shown = runs.snapshot(b, subject)
        with b.counting(0, shown.length, shown.capacity, node.where) as index:
            b.set(shown.at(index), fields.real_piece(b, kind, shown.at(index), subject.where))
        b.call("reveal_all", b.number_of(kind), shown.start, shown.length)
    else:
        _decide(b, node, subject)


def _tell(
    b: Builder, about: str, words: list[str], node: t.Command, at: ir.Expr, who: ir.Expr
) -> int:
    types = [] if about == "lose" else [type_info(arg.type) for arg in node.args]
    note = b.unit.note(Note(about, words, types, b.site(node.where)))
    b.call("tell", NOTED, note, at, who, 0)
    return note


def _decide(b: Builder, node: t.Command, players: t.Expr) -> None:
    """`win` or `lose`. A dummy has no seat, so it is in neither set."""
    mask = cell("winners" if node.name == "win" else "lost")

    def add(player: ir.Expr) -> None:
        with b.when(ir.op("<=", player, b.unit.book.seats)):
            b.set(mask, ir.op("|", mask, ir.op("<<", 1, player)))
            if node.name == "lose":
                b.set(cell("lost_at", player), _tell(b, "lose", list(node.words), node, 0, player))

    streams.frozen(b, players, may_wait=False)(add)
    if node.name == "win":
        b.set(cell("is_decided"), 1)
    with b.when(1 if node.name == "win" else ir.op("==", mask, b.unit.layout.everyone)):
        _end(b, None, node.where)
