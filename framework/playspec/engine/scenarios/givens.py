"""A position that is given from Python."""

from __future__ import annotations

from collections.abc import Mapping

from playspec.engine.blueprint import as_code
from playspec.engine.execution.position import Position
from playspec.engine.observing.moments import first_moment_of
from playspec.engine.scenarios.positions import Arranger
from playspec.errors import SpecError, UsageError
from playspec.runtime import machine
from playspec.spec.nodes import Map, Node, Seq, Text


def arrange(position: Position, given: Mapping[str, object]) -> None:
    if not isinstance(node := _as_node(given, "given"), Map):
        raise UsageError(f"'given' maps fields to values, as in a scenario, and is not {given!r}.")
    m = position._machine()
    if not m.player:
        raise UsageError("This game is over before its first decision, so nothing can be given.")
    try:
        Arranger(position._runner.catalog, m).arrange(node)
    except SpecError as error:
        where = error.problems[0].where
        raise UsageError(
            f"{where.source.name if where else ''}: {error.problems[0].message}"
        ) from None
    begin_anew(position)


def begin_anew(position: Position) -> None:
    """After a change by hand. No invariant is tested from then on, as few such keep them all."""
    position._machine().is_arranged = 1
    position._run(position._data, machine.ASK_AGAIN)
    position._origin, position._history = position._origin._replace(seed=None), None
    position._moment = first_moment_of(position)


def _as_node(value: object, path: str) -> Node:
    where = Text.given("", path).where
    if isinstance(value, Mapping):
        mapping = Map(where)
        for key, each in value.items():
            mapping[Text.given(str(key), f"{path}[{key!r}]")] = _as_node(each, f"{path}[{key!r}]")
        return mapping
    if isinstance(value, list | tuple | range):
        (entries := Seq(where)).extend(_as_node(each, path) for each in value)
        return entries
    return Text.given(as_code(value), path)
