"""Lowers collections. A pipeline becomes one loop that hands each element to a sink."""

from __future__ import annotations

from collections.abc import Callable

from playspec.compiler import ir
from playspec.compiler.layout import zone_words
from playspec.compiler.lower import bitsets, calls, fields, scalars, walks
from playspec.compiler.lower.builder import Builder, Run, Span
from playspec.compiler.lower.simplify import has_no_repeats, simplify
from playspec.compiler.lower.speculation import follows, is_harmless
from playspec.compiler.runtime.places import FEW_WORDS
from playspec.compiler.subset import cell
from playspec.dsl import tree as t

Sink = Callable[[ir.Expr], None]

_BRANCHING = ("list", "concat", "either", "if")


def each(b: Builder, expr: t.Expr, sink: Sink, *, is_small: bool = False) -> None:
    """Emits `sink` once, or several times if it `is_small`."""
    expr = simplify(b.unit, expr)
    if bitsets.has_bits(b.unit, expr):
        bitsets.bits(b, expr).each(sink)
    elif isinstance(expr, t.Bind):
        with b.binding(expr.var, calls.value_of(b, expr.value, expr.var)):
            each(b, expr.body, sink, is_small=is_small)
    elif isinstance(expr, t.Each) and expr.name != "sort":
        _each_of_pipeline(b, expr, sink)
    elif isinstance(expr, t.Op) and expr.name == "list" and (is_small or len(expr.args) == 1):
        for element in expr.args:
            sink(b.atom(scalars.scalar(b, element)))
    elif isinstance(expr, t.Op) and expr.name in _BRANCHING and is_small:
        _each_of_branches(b, expr, sink)
    elif isinstance(expr, t.Op) and expr.name in _STREAMS:
        _STREAMS[expr.name](b, expr, sink)
    else:
        each_of_run(b, run(b, expr), expr, sink)


def harmless_filters(b: Builder, expr: t.Expr) -> tuple[t.Expr, list[t.Each]]:
    """Splits off the filters at the end of a pipeline that need no branch."""
    filters: list[t.Each] = []
    while isinstance(expr := simplify(b.unit, expr), t.Each) and expr.name == "where":
        if bitsets.has_bits(b.unit, expr) or not is_harmless(b.unit, expr.body):
            break
        filters.append(expr)
        expr = expr.source
    return expr, filters


def passes(b: Builder, filters: list[t.Each], value: ir.Expr) -> ir.Expr:
    outcome: ir.Expr = 1
    for each_filter in filters:
        # Past a board's edge the space is none, whose fields are stray cells and lead nowhere.
        is_space = (kind := each_filter.var.type.kind) and kind.shape == "grid"
        needs_real = is_space and not each_filter.var.type.optional and follows(each_filter.body)
        with b.binding(each_filter.var, b.keep(ir.op("max", value, 1)) if needs_real else value):
            outcome = b.atom(ir.op("&", outcome, scalars.scalar(b, each_filter.body)))
    return outcome


def _each_by_mask(b: Builder, source: t.Expr, filters: list[t.Each], sink: Sink) -> None:
    """Tests a short, fixed collection all at once, and then visits only those that passed."""
    elements, mask = run(b, source), b.keep(0)
    with b.counting(0, elements.length, 64, source.where) as index:
        passed = passes(b, filters, b.keep(elements.at(index)))
        b.set(mask, ir.op("|", mask, ir.op("<<", passed, index)))
    with b.loop(b.unit.bounds.length(source), source.where) as label:
        b.break_if(ir.op("==", mask, 0), label)
        value = b.keep(elements.at(ir.op("lowest_bit", mask)))
        b.set(mask, ir.op("&", mask, ir.op("wrapping_add", mask, -1)))
        sink(value)


def is_short_and_fixed(b: Builder, expr: t.Expr, most: int) -> bool:
    return (
        isinstance(expr := simplify(b.unit, expr), t.Const) and b.unit.bounds.length(expr) <= most
    )


def each_of_run(b: Builder, elements: Run, expr: t.Expr, sink: Sink) -> None:
    with b.counting(0, elements.length, b.unit.bounds.length(expr), expr.where) as index:
        sink(b.keep(elements.at(index)))


def is_run(b: Builder, expr: t.Expr) -> bool:
    """Whether `run` can do without a copy."""
    match expr := simplify(b.unit, expr):
        case t.Const() | t.Local():
            return True
        case t.Read():
            return expr.field.place != "zone"
        case t.Op(name="slice" | "reversed"):
            return is_run(b, expr.args[0])
    return isinstance(expr, t.Op) and expr.name == "range"


def run(b: Builder, expr: t.Expr) -> Run:
    match expr := simplify(b.unit, expr):
        case t.Const(value=tuple(values)):
            first = values[0] if values else 0
            if values == tuple(range(first, first + len(values))):
                return Run(len(values), lambda index: ir.add(index, first))
            return Run(len(values), lambda index: ir.Load(b.unit.table(values), index))
        case t.Read() if expr.field.place != "zone":
            return fields.read_run(b, expr)
        case t.Op(name="range"):
            low, high = (b.keep(scalars.scalar(b, end)) for end in expr.args)
            length = b.keep(ir.op("max", 0, ir.add(ir.op("-", high, low), 1)))
            return Run(length, lambda index: ir.add(low, index))
        case t.Op(name="reversed"):
            ahead = run(b, expr.args[0])
            return Run(ahead.length, lambda i: ahead.at(ir.op("-", ir.add(ahead.length, -1), i)))
        case t.Op(name="slice"):
            whole = run(b, expr.args[0])
            start, stop = (_slice_end(b, end, whole.length) for end in expr.args[1:])
            length = b.keep(ir.op("max", 0, ir.op("-", stop, start)))
            return Run(length, lambda index: whole.at(ir.add(start, index)))
    return span(b, expr).run


def _slice_end(b: Builder, end: t.Expr, length: ir.Expr) -> ir.Expr:
    index = b.atom(scalars.scalar(b, end))
    from_back = ir.op("max", 0, ir.add(length, index))
    return b.keep(ir.select(ir.op("<", index, 0), from_back, ir.op("min", index, length)))


def span(b: Builder, expr: t.Expr) -> Span:
    """The collection in scratch memory, to be read only."""
    expr = simplify(b.unit, expr)
    if isinstance(expr, t.Local) and isinstance(held := b.values[expr.var], Span):
        return held
    return snapshot(b, expr)


def snapshot(b: Builder, expr: t.Expr, capacity: int | None = None) -> Span:
    """A new copy of the collection."""
    expr = simplify(b.unit, expr)
    if isinstance(expr, t.Apply | t.Foreign) and capacity is None:
        return calls.collect(b, expr)
    copy = b.buffer(capacity or b.unit.bounds.capacity(expr), expr.type)
    if isinstance(expr, t.Each) and expr.name == "sort":
        _sort_into(b, expr, copy)
    elif isinstance(expr, t.Op) and expr.name == "replaced":
        append(b, copy, expr.args[0])
        replace_entry(b, copy.run, expr)
    elif isinstance(expr, t.Op) and expr.name == "place_of":
        assert expr.type.item_kind
        if copy.capacity < len(expr.type.item_kind.pieces):
            return snapshot(b, expr)
        kind, place = b.number_of(expr.type.item_kind), b.atom(fields.place_number(b, expr))
        b.set(copy.length, b.call("list_place", kind, place, copy.start))
    else:
        append(b, copy, expr)
    return copy


def position(b: Builder, elements: Run, expr: t.Op) -> ir.Expr:
    """The checked index of `XS[i]`, which counts from the back if it is negative."""
    given = b.atom(scalars.scalar(b, expr.args[1]))
    index = b.atom(ir.select(ir.op("<", given, 0), ir.add(given, elements.length), given))
    outside = ir.op("|", ir.op("<", index, 0), ir.op("<=", elements.length, index))
    b.refuse(outside, expr.where, "The index {} is outside this collection.", given)
    return index


def replace_entry(b: Builder, elements: Run, expr: t.Op) -> None:
    b.set(elements.at(position(b, elements, expr)), scalars.scalar(b, expr.args[2]))


def append(b: Builder, target: Span, expr: t.Expr) -> None:
    each(b, expr, lambda value: b.push(target, value, expr.where), is_small=True)


def _sort_into(b: Builder, expr: t.Each, copy: Span) -> None:
    keys = b.buffer(copy.capacity)

    def add(value: ir.Expr) -> None:
        with b.binding(expr.var, value):
            b.push(keys, scalars.scalar(b, expr.body), expr.where)
        b.push(copy, value, expr.where)

    each(b, expr.source, add)
    b.call("sort_by_keys", copy.start, keys.start, copy.length)


def frozen(b: Builder, expr: t.Expr, may_wait: bool) -> Callable[[Sink], None]:
    """Works the collection out now, for a loop whose body may change the state."""
    expr, kind = simplify(b.unit, expr), expr.type.item_kind
    # A sample renames the secret pieces in a frame, which it can do only in a list.
    is_renamed = may_wait and kind is not None and kind.is_secret
    if isinstance(expr, t.Op) and expr.name == "list" and len(expr.args) == 1:
        only = b.keep(scalars.scalar(b, expr.args[0]))
        return lambda sink: sink(only)
    if isinstance(expr, t.Const) and isinstance(expr.value, tuple) and len(expr.value) == 1:
        known = expr.value[0]
        return lambda sink: sink(b.keep(known) if is_renamed else known)
    if kind and zone_words(kind) <= FEW_WORDS and bitsets.has_bits(b.unit, expr) and not is_renamed:
        return bitsets.bits(b, expr).each
    is_fixed = (
        isinstance(expr, t.Const)
        or (isinstance(expr, t.Op) and expr.name == "range")
        or (isinstance(expr, t.Read) and expr.field.is_constant)
        or (isinstance(expr, t.Local) and not expr.var.is_assigned)
    )
    elements = run(b, expr) if is_fixed else snapshot(b, expr).run
    return lambda sink: each_of_run(b, elements, expr, sink)


def _each_of_pipeline(b: Builder, expr: t.Each, sink: Sink) -> None:
    source, filters = harmless_filters(b, expr)
    if filters and is_short_and_fixed(b, source, 64):
        return _each_by_mask(b, source, filters, sink)

    def step(value: ir.Expr) -> None:
        with b.binding(expr.var, value):
            if expr.name == "flatten":
                return each(b, expr.body, sink)
            outcome = scalars.scalar(b, expr.body)
        if expr.name == "map":
            return sink(b.atom(outcome))
        with b.when(outcome):
            sink(value)
        if expr.name == "while":
            with b.otherwise():
                b.emit(ir.Break(done))

    with b.block() as done:
        each(b, expr.source, step)


def _each_of_branches(b: Builder, expr: t.Op, sink: Sink) -> None:
    if expr.name == "concat":
        for part in expr.args:
            each(b, part, sink, is_small=True)
    elif expr.name == "if":
        with b.when(scalars.scalar(b, expr.args[0])):
            each(b, expr.args[1], sink, is_small=True)
        with b.otherwise():
            each(b, expr.args[2], sink, is_small=True)
    else:
        found = b.keep(0)

        def noting(value: ir.Expr) -> None:
            b.set(found, 1)
            sink(value)

        each(b, expr.args[0], noting, is_small=True)
        with b.unless(found):
            each(b, expr.args[1], sink, is_small=True)


def _face(b: Builder, expr: t.Expr, value: ir.Expr) -> ir.Expr:
    return fields.face_of(b, expr.type.item_kind, value)


def _matching(b: Builder, expr: t.Op, sink: Sink) -> None:
    wanted = b.keep(_face(b, expr, scalars.scalar(b, expr.args[1])))

    def step(value: ir.Expr) -> None:
        with b.when(ir.op("==", _face(b, expr, value), wanted)):
            sink(value)

    each(b, expr.args[0], step)


def _without(b: Builder, expr: t.Op, sink: Sink) -> None:
    source, dropped = expr.args[0], simplify(b.unit, expr.args[1])
    if isinstance(dropped, t.Op) and dropped.name == "list" and len(dropped.args) == 1:
        unwanted, pending = b.keep(_face(b, expr, scalars.scalar(b, dropped.args[0]))), b.keep(1)

        def step(value: ir.Expr) -> None:
            with b.when(ir.op("&", pending, ir.op("==", _face(b, expr, value), unwanted))):
                b.set(pending, 0)
            with b.otherwise():
                sink(value)

        return each(b, source, step)
    rest = snapshot(b, dropped)

    def search(value: ir.Expr) -> None:
        with b.block() as matched:
            with b.counting(0, rest.length, rest.capacity, expr.where) as index:
                same = ir.op("==", _face(b, expr, rest.at(index)), _face(b, expr, value))
                with b.when(same):
                    b.set(rest.length, ir.add(rest.length, -1))
                    b.set(rest.at(index), rest.at(rest.length))
                    b.emit(ir.Break(matched))
            sink(value)

    each(b, source, search)


def _distinct(b: Builder, expr: t.Op, sink: Sink) -> None:
    source, kind = expr.args[0], expr.type.item_kind
    if has_no_repeats(b.unit, source):
        return each(b, source, sink)
    if bitsets.has_bits(b.unit, source):  # in which copies lie side by side
        previous = b.keep(0)

        def compare(value: ir.Expr) -> None:
            with b.when(ir.op("!=", _face(b, expr, value), previous)):
                b.set(previous, _face(b, expr, value))
                sink(value)

        return each(b, source, compare)
    if kind and len(kind.items) < 64:
        met = b.keep(0)

        def step(value: ir.Expr) -> None:
            bit = b.keep(ir.op("<<", 1, _face(b, expr, value)))
            with b.unless(ir.op("&", met, bit)):
                b.set(met, ir.op("|", met, bit))
                sink(value)

        return each(b, source, step)
    faces = b.buffer(b.unit.bounds.capacity(expr))

    def search(value: ir.Expr) -> None:
        face = b.atom(_face(b, expr, value))
        with b.block() as repeated:
            with b.counting(0, faces.length, faces.capacity, expr.where) as index:
                b.break_if(ir.op("==", faces.at(index), face), repeated)
            b.push(faces, face, expr.where)
            sink(value)

    each(b, source, search)


def _slice(b: Builder, expr: t.Op, sink: Sink) -> None:
    source, start, stop = expr.args
    if is_run(b, source) or b.unit.constant(start) != 0 or b.unit.bounds.interval(stop)[0] < 0:
        return each_of_run(b, run(b, expr), expr, sink)
    left = b.keep(scalars.scalar(b, stop))

    def step(value: ir.Expr) -> None:
        sink(value)
        b.set(left, ir.add(left, -1))
        b.break_if(ir.op("==", left, 0), done)

    with b.block() as done, b.when(left):
        each(b, source, step)


def _players(b: Builder, expr: t.Op, sink: Sink) -> None:
    seats = b.unit.book.seats
    given = b.keep(scalars.scalar(b, expr.args[0])) if expr.args else 1
    start = b.atom(ir.select(ir.op("<=", given, seats), given, 1))
    with b.counting(start, ir.add(start, seats), seats, expr.where) as index:
        player = b.keep(ir.select(ir.op("<=", index, seats), index, ir.add(index, -seats)))
        with b.unless(has_lost(b, player)):
            sink(player)


def has_lost(b: Builder, player: ir.Expr) -> ir.Expr:
    if not b.unit.analysis.has_losers:
        return 0
    return ir.op("&", ir.op(">>", cell("lost"), ir.op("min", player, 63)), 1)


_STREAMS: dict[str, Callable[[Builder, t.Op, Sink], None]] = {
    "matching": _matching,
    "without": _without,
    "distinct": _distinct,
    "slice": _slice,
    "ray": lambda b, expr, sink: walks.ray(b, expr, sink),
    "players": _players,
    "connected": lambda b, expr, sink: walks.connected(b, expr, sink),
    "groups": lambda b, expr, sink: walks.groups(b, expr, sink),
    "clockwise": _players,
}
