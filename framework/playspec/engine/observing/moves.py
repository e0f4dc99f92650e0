"""A seat's moves word by word, with where each piece that they name is to be seen."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from playspec.engine.execution.position import Position
from playspec.engine.observing.fields import UNSEEN, Seen
from playspec.model.rules import Origin


class Word(NamedTuple):
    """One word of a move, after its name."""

    text: str
    argument: str  # the words of a pick of several share this
    kind: str  # or "int" or "bool"
    item: str | None  # the word of the item that it names, or `UNSEEN`
    position: int | None  # from 1: the 2 of `fish@2`, or the 3 of `?3`
    places: tuple[str, ...]  # the labels of the fields that offer it and show it


class Option(NamedTuple):
    """One legal move."""

    action: int
    text: str
    name: str
    words: tuple[Word, ...]


def options_of(position: Position, seat: int, fields: Sequence[Seen]) -> Iterator[Option]:
    """By their actions. Mistakes are among them, and look like the rest."""
    runner, model = position._runner, position._runner.catalog.model
    where = _whereabouts(fields)

    def word(text: str, argument: str, base: str, origins: Sequence[Origin]) -> Word:
        kind, item, number = model.kinds.get(base), None, ""
        if kind and text in kind.face_of:
            item = text
        elif kind and text != "none":
            item, _, number = (UNSEEN, "", text[1:]) if text[0] == UNSEEN else text.rpartition("@")
        places = tuple(
            each.label
            for each in where.get((base, item), ())
            if any(_offers(origin, each, model.kinds["Player"].words[seat]) for origin in origins)
        )
        return Word(text, argument, base, item, int(number) if number else None, places)

    for action in sorted(position._options(seat + 1, with_mistakes=True)):
        move, texts = runner.moves.split(action)
        origins = model.origins.get(move.name, {})
        words = tuple(
            word(text, argument.name, argument.base, origins.get(argument.name, ()))
            for argument, each in zip(move.arguments, texts, strict=True)
            for text in each
        )
        yield Option(action, " ".join(runner.moves.spell(move, texts)), move.name, words)


def _whereabouts(fields: Iterable[Seen]) -> dict[tuple[str, str | None], list[Seen]]:
    """By kind and word. It reads what the seat sees, and so can tell no more than that."""
    found: dict[tuple[str, str | None], list[Seen]] = defaultdict(list)
    for seen in (each for each in fields if any(each.values) and not each.field.key):
        held = (each if isinstance(each, list) else [each] for each in seen.values)
        for word in {each for words in held for each in words if isinstance(each, str)}:
            found[seen.field.type.base, word].append(seen)
    return found


def _offers(origin: Origin, seen: Seen, me: str) -> bool:
    is_field = (origin.holder, origin.name) == (seen.field.holder, seen.field.name)
    return is_field and (seen.holder == me or not origin.is_mine)
