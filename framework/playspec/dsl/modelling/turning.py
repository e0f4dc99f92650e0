"""Finds the arguments of a move that turn a tile or a shape, so that a table can show it."""

from __future__ import annotations

from collections.abc import Iterator

from playspec.dsl import operators as ops
from playspec.dsl import tree as t
from playspec.dsl.tilings import TURNS_ON
from playspec.model.rules import Origin


def turned_pieces(move: t.Move, me: t.Var) -> Iterator[tuple[str, Origin]]:
    for position, argument in enumerate(move.arguments):
        if argument.var.type.base != "int":
            continue
        earlier = [each.var for each in move.arguments[:position]]
        for found in _turned_by(argument, move):
            match t.unwrapped(found, ops.FIT):
                case t.Local(var=var) if var in earlier:
                    yield str(argument.var.name), Origin("", str(var.name), False)
                case t.Read(field=field, item=item) if field.origin == "spec":
                    is_mine = isinstance(item, t.Local) and item.var is me
                    if is_mine or field.holder.name == "Table":
                        yield str(argument.var.name), Origin(field.holder.name, field.name, is_mine)


def _turned_by(argument: t.Argument, move: t.Move) -> Iterator[t.Expr]:
    options, turns = argument.options, [argument.var]
    while isinstance(options, t.Each) and options.name is t.Iteration.WHERE:
        turns.append(options.var)
        options = options.source
    match options:
        case t.Read(field=field, item=tile) if field.name.startswith(TURNS_ON):
            yield tile
        case t.Op(operator=ops.TURNS | ops.TURNS_AND_FLIPS, args=(t.Read(item=piece),)):
            yield piece
    for node in t.walk(move):
        match node:
            case t.Op(operator=ops.FITS, args=(_, piece, t.Local(var=var), *_)) if var in turns:
                yield piece
            case t.Op(operator=ops.COVER, args=(t.Read(item=piece), _, t.Local(var=var))):
                yield from [piece] * (var in turns)
