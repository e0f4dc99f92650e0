"""An oracle for observations: a row of numbers, made from a seat's view alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playspec.engine.observation import UNSEEN
from playspec.model.components import Field, Type
from playspec.model.game import Model

Numbers = NDArray[np.float32]
_Writer = Callable[[Numbers, Any], None]  # adds a value to its own columns

LARGEST = 2.0**31
_FIRST_ENTRIES = 8  # of a list of numbers
_ORDERED_ENTRIES = 24  # as many halvings as a float32 can hold


class Observer:
    """`columns` names each number. They are the same for every seat and position of one game."""

    def __init__(self, model: Model, questions: Iterable[str]) -> None:
        self._kinds, self.columns, seats = model.kinds, list[str](), range(model.seats)
        self._table = {
            "seat": self._one_of("seat", seats),
            "actors": _each(self._one_of("actors", seats)),
            "lost": _each(self._one_of("lost", seats)),
            "asking": self._one_of("asking", questions),
            "over": self._number("over"),
        }
        self._time_left = self._number("seconds left") if model.is_timed else None
        self._fields: dict[str, _Writer] = {}
        for field in (each for each in model.fields if not each.is_constant):
            kind = model.kinds[field.holder]
            for label in (
                model.field_label(field, each.word)
                for each in kind.items
                if each.copies + each.spares
            ):
                write = self._field(label, field)
                write = self._or_unseen(label, write) if field.is_secret_value else write
                self._fields[label] = write if kind.first_piece == 1 else _each(write)

    def numbers(self, view: dict[str, Any]) -> Numbers:
        row = np.zeros(len(self.columns), np.float32)
        for key, write in self._table.items():
            write(row, view[key])
        if self._time_left and view["deadline"] is not None:
            self._time_left(row, (view["deadline"] - view["time"]) / 1000)
        for label, value in view["fields"].items():
            self._fields[label](row, value)
        return row.clip(-LARGEST, LARGEST, out=row)

    def _field(self, label: str, field: Field) -> _Writer:
        if not field.key:
            return (self._list if field.type.order else self._single)(label, field.type)
        keys = self._kinds[field.key].words
        writers = {key: self._single(f"{label}[{key}]", field.type) for key in keys}

        def write(row: Numbers, entries: dict[str, Any]) -> None:
            for key, value in entries.items():
                writers[key](row, value)

        return write

    def _or_unseen(self, label: str, write_known: _Writer) -> _Writer:
        write_unseen = self._number(f"{label} unseen")

        def write(row: Numbers, value: Any) -> None:
            return write_unseen(row, 1) if value == UNSEEN else write_known(row, value)

        return write

    def _single(self, label: str, type_: Type) -> _Writer:
        if type_.base not in self._kinds:
            return self._number(label)
        return self._one_of(label, self._names(type_))

    def _list(self, label: str, type_: Type) -> _Writer:
        if type_.base not in self._kinds:
            return self._list_of_numbers(label)
        count = _each(self._one_of(label, self._names(type_)))
        if type_.order == "none":
            return count
        columns = self._add_columns(f"{label} order", self._names(type_))

        def write(row: Numbers, names: list[Any]) -> None:
            count(row, names)
            for place, name in enumerate(names[:_ORDERED_ENTRIES]):
                if name is not None:
                    row[columns[name]] += 0.5**place

        return write

    def _list_of_numbers(self, label: str) -> _Writer:
        parts = ["length", "sum", *range(_FIRST_ENTRIES)]
        writers = [self._number(f"{label} {part}") for part in parts]

        def write(row: Numbers, values: list[Any]) -> None:
            for each, value in zip(writers, [len(values), sum(values), *values], strict=False):
                each(row, value)

        return write

    def _number(self, label: str) -> _Writer:
        column = len(self.columns)
        self.columns.append(label)

        def write(row: Numbers, value: float | None) -> None:
            if value:
                row[column] += value

        return write

    def _one_of(self, label: str, names: Iterable[Any]) -> _Writer:
        columns = self._add_columns(label, names)

        def write(row: Numbers, name: Any) -> None:
            if name is not None:
                row[columns[name]] += 1

        return write

    def _add_columns(self, label: str, names: Iterable[Any]) -> dict[Any, int]:
        columns = {name: column for column, name in enumerate(names, len(self.columns))}
        self.columns += [f"{label}={name}" for name in columns]
        return columns

    def _names(self, type_: Type) -> list[str]:
        kind = self._kinds[type_.base]
        return [*kind.words, UNSEEN] if kind.is_secret else [*kind.words]


def _each(write_one: _Writer) -> _Writer:
    def write(row: Numbers, values: list[Any]) -> None:
        for value in values:
            write_one(row, value)

    return write
