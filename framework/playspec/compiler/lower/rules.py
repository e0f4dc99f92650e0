"""Lowers whole rules, and writes the functions through which the runtime reaches them."""

from __future__ import annotations

from collections.abc import Sequence

from playspec.compiler import ir
from playspec.compiler.analysis import Analysis
from playspec.compiler.bounds import Bounds
from playspec.compiler.description import BROKEN_INVARIANT, Export
from playspec.compiler.flow import Plain
from playspec.compiler.layout import Layout
from playspec.compiler.lower import audiences, calls
from playspec.compiler.lower.builder import Span
from playspec.compiler.lower.dispatch import Dispatcher
from playspec.compiler.lower.unit import Unit
from playspec.compiler.resume import DEEPEST_WAITING
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.modelling.components import modelled_type
from playspec.errors import Source
from playspec.runtime.machine import CONTEXT_WORDS, FAULT, UNWIND
from playspec.runtime.questions import MOST_LEGAL
from playspec.runtime.sampling import SCRATCH_ROWS
from playspec.runtime.undo import LOG_WORDS

DEEPEST_CALL = 200
_ONLY_IN = {"invariant": ir.CHECKED, "computed": ir.CHECKED, "feature": ir.LEARNING}  # by role
_FEW_RULES = 16
_MOST_SCRATCH = 2**26
_ROOM_FOR_PLUGINS = 65_536


def lower_game(
    plain: Plain, analysis: Analysis, bounds: Bounds, layout: Layout, files: Sequence[Source]
) -> Unit:
    """The IR is the result's `module`. Its sites give their files by their numbers in `files`."""
    unit, book = Unit(files, plain, analysis, bounds, layout), plain.book
    for action in book.actions:
        unit.counter("action", action.rule.name, action.rule.where)
    for trigger in book.triggers:
        for name, where in trigger.names_by_face.values() or [(trigger.name, trigger.where)]:
            unit.counter("trigger", name, where)
    reported = len(unit.counters)
    for rule in (*book.phases, *book.effects):
        if rule not in analysis.only_tried:
            unit.counter(rule.role, rule.name, rule.where)
    _write_game(unit)
    _lower_waiting(unit)  # the moves are numbered before any scenario's expression is met
    exported = [*book.lines, *book.ties, *book.metrics, *book.invariants, *book.estimates]
    team_rule = len(exported) if book.teams else -1
    exported += [*book.teams, *book.probes, *book.computed]
    if unit.analysis.foreign:
        exported += [*book.values, *unit.plain.writers.values()]
    _lower_waiting(unit, exported)
    _write_exports(unit, exported, _as_features(unit))
    again = max((size for size, recurses in unit.scratch_used if recurses), default=0)
    scratch = sum(size for size, _ in unit.scratch_used) + DEEPEST_CALL * again
    scratch = min(scratch, _MOST_SCRATCH) + SCRATCH_ROWS * max(
        len(k.faces) for k in book.kinds.values()
    )
    unit.module.constants |= {
        "SEATS": book.seats,
        "EVERYONE": unit.layout.everyone,
        "KINDS": len(book.kinds),
        "FIELD_WORDS": unit.layout.words,
        "REPORTED": reported,
        "HOLDABLES": unit.layout.holdables,
        "HAS_AUDIENCES": int(bool(book.audiences)),
        "HAS_REVEALS": int(unit.analysis.has_reveals),
        "MOST_LEGAL": MOST_LEGAL,
        "LINES": len(book.lines),
        "TIES": len(book.ties),
        "TEAM_RULE": team_rule,
        "METRICS": len(book.metrics),
        "INVARIANTS": len(book.invariants),
        "SCRATCH_SIZE": scratch + _ROOM_FOR_PLUGINS * bool(unit.analysis.foreign),
    }
    if analysis.trials:
        counts = len(unit.counters) * (book.seats + 1)
        unit.module.constants["UNDO_AT"] = CONTEXT_WORDS + counts
        unit.module.constants["UNDO_WORDS"] = LOG_WORDS + layout.words
    message = "Too many questions are open at once."
    unit.too_deep = unit.site(book.main.where, "the phase main", message)
    return unit


def _as_features(unit: Unit) -> list[t.Rule]:
    """The values that a bot may read of any position. None of them needs lowering afresh."""

    def is_one_item(var: t.Var) -> bool:
        kind = None if var.type.is_list else var.type.kind
        return bool(kind and not kind.is_secret and kind.pieces.start == 1)

    return [
        rule
        for rule in unit.book.values
        if unit.is_lowered(rule) and rule not in unit.book.lines
        if rule.result and (rule.result.is_list or not rule.result.kind)
        if not rule.parameters[1:] and all(map(is_one_item, rule.parameters))
    ]


def _lower_waiting(unit: Unit, also: Sequence[t.Rule] = ()) -> None:
    for rule in also:
        unit.function_for(rule)
    while unit.waiting_to_be_lowered:
        _write_rule(unit, unit.waiting_to_be_lowered.pop(0))


def _write_rule(unit: Unit, rule: t.Rule) -> None:
    b = Dispatcher(unit, unit.function_for(rule), f"the {rule.role} {rule.name}", rule.where)
    b.function.waits = rule in unit.analysis.waiting
    b.function.is_recursive = rule in unit.analysis.recursive
    b.function.is_one_of_many = rule.is_item_code and len(unit.book.item_code) > _FEW_RULES
    b.is_counted = rule not in unit.analysis.only_tried
    b.depth = b.parameter()
    b.define(unit.book.me, b.parameter())
    if b.function.is_recursive:
        limit = DEEPEST_WAITING if b.function.waits else DEEPEST_CALL
        b.set(b.depth, ir.add(b.depth, 1))
        message = f"Rules call each other more than {limit} deep here. Does this ever stop?"
        b.refuse(ir.op("<", limit, b.depth), rule.where, message)
    for var in rule.parameters:
        value = calls.receive(b, var)
        # The caller's lists are gone after a wait, and are not the callee's to change.
        if isinstance(value, Span) and (b.function.waits or var.is_assigned):
            given, value = value, b.buffer(value.capacity, var.type)
            with b.counting(0, given.length, given.capacity, rule.where) as index:
                b.push(value, given.at(index), rule.where)
        b.define(var, value)
    if rule.result and rule.result.is_list:
        b.result = Span(b.parameter(), b.keep(0), unit.bounds.room_for(rule))
    if rule.role in ("action", "value"):
        b.count(rule.role, rule.name, rule.where, b.me)
    b.statements(unit.plain.bodies[rule])
    b.emit(ir.Return(0))
    b.finish()


def _write_game(unit: Unit) -> None:
    main = unit.book.opening or unit.book.main
    b = Dispatcher(unit, "game", "the game", main.where)
    b.function.waits = True
    _play_to_an_end(b, main)
    if closing := unit.book.closing:
        were_out = b.keep(cell("lost"))
        _play_to_an_end(b, closing)
        are_out = ir.op("&", cell("winners"), ir.op("-", cell("lost"), were_out))
        b.set(cell("winners"), ir.op("-", cell("winners"), are_out))
    audiences.refresh(b, is_strict=True)
    b.emit(ir.Return(b.call("finish", "free")))
    b.finish()


def _play_to_an_end(b: Dispatcher, rule: t.Rule) -> None:
    status = b.call(b.unit.function_for(rule), "free", 0, 1)
    with b.when(ir.op("==", status, FAULT)):
        b.emit(ir.Return(FAULT))
    with b.when(ir.op("==", status, UNWIND)), b.when(cell("unwinding")):
        b.emit(*ir.fail(cell("unwound_at")))


def _write_exports(unit: Unit, rules: list[t.Rule], features: list[t.Rule]) -> None:
    """`run_rule` reads arguments from scratch, and leaves a list's address in `result`."""
    body: list[ir.Statement] = []
    for number, rule in enumerate([*rules, *features]):
        parameters = [modelled_type(var.type) for var in rule.parameters]
        result = modelled_type(rule.result) if rule.result else None
        role = "line" if number < len(unit.book.lines) else rule.role
        role = "feature" if number >= len(rules) else role
        unit.exports.append(Export(role, rule.name, parameters, result))
        call = ir.Call("status", _write_export(unit, rule, number), ("free", "me", "at"))
        chosen = ir.If(ir.op("==", "rule", number), [call, ir.Return("status")], [])
        body.append(ir.If(_ONLY_IN[role], [chosen], []) if role in _ONLY_IN else chosen)
    unit.module.functions["run_rule"] = ir.Function("run_rule", ["rule", "me", "at", "free"], body)


def _write_export(unit: Unit, rule: t.Rule, number: int) -> str:
    b = Dispatcher(unit, f"export{number}", f"the {rule.role} {rule.name}", rule.where)
    me, at = b.parameter(), b.parameter()
    args: list[ir.Expr] = []
    for var in rule.parameters:
        for _ in range(1 + var.type.is_list):
            args.append(b.keep(ir.Load("scratch", ir.add(at, len(args)))))
        if var.type.is_list:
            room = unit.bounds.room_for(var)
            b.refuse(ir.op("<", room, args[-1]), rule.where, f"A list has over {room} entries.")
    is_list = rule.result is not None and rule.result.is_list
    out = [b.buffer(unit.bounds.room_for(rule)).start] if is_list else []
    result = b.call(unit.function_for(rule), "free", 0, me, *args, *out)
    if out:
        b.set(cell("result"), out[0])
    if rule.role == "invariant":
        b.refuse(ir.op("==", result, 0), rule.where, BROKEN_INVARIANT)
    b.emit(ir.Return(result))
    b.finish()
    return b.function.name
