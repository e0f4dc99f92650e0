"""Lowers what is told in words: `log`, `reveal` of a value, and the notes of a narration.

Each goes to the listener, and to the journal of a witness who is among its audience.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from playspec.compiler import ir
from playspec.compiler.description import Note
from playspec.compiler.lower import audiences, calls, fields
from playspec.compiler.lower.builder import Builder, Span
from playspec.compiler.lower.lowerings import STATEMENTS
from playspec.compiler.subset import cell
from playspec.dsl import tree as t
from playspec.dsl.kinds import Type, item_type
from playspec.dsl.modelling.components import modelled_type
from playspec.errors import Location
from playspec.runtime import journal
from playspec.runtime.machine import NOTED
from playspec.runtime.tracing import NO_KIND

_FOR_A_LISTENER = "phase", "trigger", "lap", "enter", "leave", "resets"  # and for no journal


class _Told(NamedTuple):
    value: ir.Expr | Span
    type: Type
    is_masked: bool = True  # a piece is named only to those who know it


def hash_of(words: Iterable[str]) -> int:
    return zlib.crc32("\n".join(words).encode(errors="replace"))


@contextmanager
def _if_heard(b: Builder) -> Iterator[None]:
    with b.when(ir.TRACED), b.when(ir.op("|", cell("listening"), cell("witness"))):
        yield


def _worked_out(b: Builder, args: Sequence[t.Expr]) -> list[_Told]:
    return [
        _Told(value, arg.type) for value, arg in zip(calls.values_of(b, args), args, strict=True)
    ]


def _say(
    b: Builder, about: str, words: list[str], told: list[_Told], where: Location, audience: ir.Expr
) -> None:
    note = b.unit.note(Note(about, words, [modelled_type(e.type) for e in told], b.site(where)))
    b.call("tell", NOTED, note, calls.pack(b, [each.value for each in told]), b.me, audience)
    if about in _FOR_A_LISTENER or not b.unit.analysis.flow.has_secrets:
        return
    tag = journal.LOGGED if about == "log" else journal.HEARD
    with b.when(ir.op("&", ir.op(">>", audience, cell("witness")), 1)):
        b.call("trace", tag, hash_of(words))
        for value, type_, is_masked in told:
            kind = b.number_of(type_.item_kind) if type_.item_kind else NO_KIND
            if isinstance(value, Span):
                flags = int(is_masked), int(type_.order != "none")
                b.call("trace_list", tag, kind, value.start, value.length, *flags)
            else:
                b.call("trace_value", tag, kind, value, int(is_masked))


@STATEMENTS.lowers(t.Verb.LOG, t.Verb.TRACE)
def _report(b: Builder, node: t.Command) -> None:
    """A trace's first word says what it is about."""
    about, *words = ("log", *node.words) if node.name is t.Verb.LOG else node.words
    with b.if_listening() if about in _FOR_A_LISTENER else _if_heard(b):
        _say(b, about, words, _worked_out(b, node.args), node.where, b.unit.layout.everyone)


@STATEMENTS.lowers(t.Verb.TELL)
def _tell(b: Builder, node: t.Command) -> None:
    """Worked out in every build, since it may roll or fault."""
    shown, *who = node.args
    (value,) = _worked_out(b, [shown])
    if isinstance(shown, t.Each) and shown.name is t.Iteration.MAP:
        # A zone is read in the order declared, which would tell how its pieces rank.
        order = "none" if shown.source.type.order == "none" else value.type.order
        value = value._replace(type=replace(value.type, order=order))
    audience = audiences.seats_of(b, who[0]) if who else b.unit.layout.everyone
    with _if_heard(b):
        about, after = "tell", []
        if parts := _test_of_each(shown):
            (words, subjects), (ending, later) = (_as_a_sentence(b, shown, each) for each in parts)
            about, words, after = "tell of each", words + ending, _worked_out(b, later)
        else:
            words, subjects = _as_a_sentence(b, shown, shown.where)
        if isinstance(shown, t.Read) and shown.field.key:
            about, words = "tell by key", [*words, shown.field.key.name]
        told = [*_worked_out(b, subjects), value._replace(is_masked=False), *after]
        _say(b, about, words, told, node.where, audience)


def _test_of_each(shown: t.Expr) -> tuple[Location, Location] | None:
    """Where `C for x in XS` has its C and its XS."""
    if not (isinstance(shown, t.Each) and shown.name is t.Iteration.MAP):
        return None
    test, among = shown.body.where, shown.source.where
    is_written_here = _is_inside(test, shown.where) and _is_inside(among, shown.where)
    return (test, among) if is_written_here and shown.body.type.base == "bool" else None


def _is_inside(part: Location, whole: Location) -> bool:
    return part.source is whole.source and whole.start <= part.start < whole.start + whole.length


def _as_a_sentence(b: Builder, shown: t.Expr, where: Location) -> tuple[list[str], list[t.Expr]]:
    """Its code there, split at the locals that it is about: `rival.coins` reads `p2.coins`.

    A local that rests on a secret stays a name, or it would tell more than the value does.
    """
    nodes = list(t.walk(shown))
    code = where.source.text[where.start : where.start + where.length]
    bound = {node.var for node in nodes if isinstance(node, t.Each | t.Bind)}
    subjects = {
        node.where.start: node
        for node in nodes
        if isinstance(node, t.Local)
        and node.where.text == node.var.name != where.text
        and _is_inside(node.where, where)
        and node.var not in bound
        and not node.type.is_list
        and (_is_masked(node.type) or not b.unit.analysis.flow.secrets_in(node))
    }
    words, done = [], 0
    for start, node in sorted(subjects.items()):
        words.append(code[done : start - where.start])
        done = start - where.start + len(node.var.name)
    words = [re.sub(r"\s+", " ", each) for each in (*words, code[done:])]
    return words, [subjects[start] for start in sorted(subjects)]


def _is_masked(type_: Type) -> bool:
    return type_.kind is not None and type_.kind.is_secret


def stored_roll(
    b: Builder, node: t.Assign, at: ir.Expr, value: ir.Expr | Span, index: ir.Expr | None = None
) -> None:
    """A secret roll is told as what it put in a field, to those who see that and know its holder.

    `at` is the field's cell, and `index` the entry that was replaced.
    """
    if not isinstance(node.target, t.Read) or not b.unit.analysis.flow.stores_secret_roll(node):
        return
    field, storage = node.target.field, b.unit.layout.fields[node.target.field]
    with _if_heard(b):
        audiences.refresh(b, [field] * (field in b.unit.book.audiences), is_strict=False)
        entry = ir.op("//", ir.op("-", at, storage.start), storage.stride)
        holder = b.keep(ir.add(entry, field.holder.pieces.start))
        audience = b.keep(fields.viewers_at(b, field, at))
        if field.holder.is_secret:
            seen = b.unit.layout.tables["kind_seen"][b.number_of(field.holder)]
            b.set(audience, ir.op("&", audience, ir.Load("small", ir.add(holder, seen))))
        is_entry = field.type.is_list and not isinstance(value, Span)
        told = [
            _Told(holder, item_type(field.holder)),
            _Told(value, field.type.each if is_entry else field.type),
        ]
        if field.key and index is not None:
            told.append(_Told(b.keep(ir.add(index, 1)), item_type(field.key), is_masked=False))
        _say(b, "roll", [field.name], told, node.where, audience)


def trace_played(b: Builder, move: t.Move, seat: ir.Expr, action: ir.Expr) -> None:
    """Which of the move's arguments a witness may have missed."""
    if not b.unit.analysis.flow.has_secrets:
        return
    with b.when(ir.TRACED), b.when(cell("witness")):
        b.call("trace_told_move", seat, action)
        for position, argument in enumerate(move.arguments):
            kind, value = argument.var.type.item_kind, b.values[argument.var]
            if argument.face:
                continue
            if b.unit.analysis.flow.is_secret(argument.var):
                b.call("trace_secret_argument", position | journal.WHOLE_ARGUMENT, seat)
            elif kind and kind.is_secret and isinstance(value, Span):
                with b.counting(0, value.length, value.capacity, argument.where) as index:
                    b.call("trace_argument", b.number_of(kind), value.at(index), position, seat)
            elif kind and kind.is_secret and not isinstance(value, Span):
                b.call("trace_argument", b.number_of(kind), value, position, seat)
