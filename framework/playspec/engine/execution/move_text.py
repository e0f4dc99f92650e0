"""Actions as text. The text is the stable form; the numbers hold for one loaded game only."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from math import comb

from playspec.compiler.program import ArgumentInfo, MoveInfo
from playspec.engine.execution.catalog import Catalog
from playspec.engine.integers import integer_or
from playspec.engine.naming import counted
from playspec.errors import IllegalMove, suggest

DIVIDER = "/"


class MoveText:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._moves = catalog, catalog.description.moves
        self._ends: list[int] = catalog.description.facts["move_ends"]
        self._dividers: dict[int, list[str]] = {}  # by a move's first action

    def split(self, action: int, *, as_written: bool = False) -> tuple[MoveInfo, list[list[str]]]:
        """The action's move, and for each of its arguments the words, or the names as written."""
        move, numbers = self.numbers(action)
        pairs = zip(move.arguments, numbers, strict=True)
        return move, [
            [self._word(argument, n, as_written) for n in each] for argument, each in pairs
        ]

    def numbers(self, action: int) -> tuple[MoveInfo, list[list[int]]]:
        """The same as numbers, faces and pieces. An unseen piece comes after all of its kind's."""
        if not 0 <= integer_or(action, -1) < self._ends[-1]:
            raise IllegalMove("not-legal", f"{action!r} is not an action of this game.")
        move = self._moves[bisect_right(self._ends, action) - 1]
        rest, numbers = int(action) - move.first, []
        for argument in reversed(move.arguments):
            rest, digit = divmod(rest, argument.radix)
            labels = [digit] if argument.fewest < 0 else _unrank(argument, digit)
            numbers.append([label + argument.low for label in labels])
        return move, numbers[::-1]

    def dividers(self, move: MoveInfo) -> list[str]:
        """For each argument, `DIVIDER` if its end must be marked, and otherwise nothing.

        That is a pick of any number whose words could also open what follows, unless it is the
        last such pick, whose size is told by the number of words.
        """
        if move.first not in self._dividers:
            arguments, marks = move.arguments, [""] * len(move.arguments)
            for at in [at for at, each in enumerate(arguments) if _varies_in_size(each)][:-1]:
                stop = next((n for n in range(at + 1, len(marks)) if arguments[n].fewest), None)
                following = arguments[at + 1 : stop and stop + 1]
                if any(self._words(arguments[at]) & self._words(each) for each in following):
                    marks[at] = DIVIDER
            self._dividers[move.first] = marks
        return self._dividers[move.first]

    def spell(self, move: MoveInfo, words: list[list[str]]) -> list[str]:
        """The words of a move's text, from what `split` gives."""
        parts = zip(words, self.dividers(move), strict=True)
        return [move.name, *(word for each, mark in parts for word in (*each, mark) if word)]

    def describe(self, action: int) -> str:
        return " ".join(self.spell(*self.split(action)))

    def find(self, text: str, actions: Iterable[int]) -> int | None:
        return next(self.matches(text, actions), None)

    def matches(self, text: str, actions: Iterable[int]) -> Iterator[int]:
        """The actions among these that the text names. A pick of several may be in any order.

        There can be several only if its dividers are left out, as the first release wrote it.
        """
        name, *given = text.split() or [""]
        for action in actions:
            if self._moves[bisect_right(self._ends, action) - 1].name == name:
                rest, is_match, (move, spelled) = given, True, self.split(action)
                marks = self.dividers(move) if DIVIDER in given else [""] * len(spelled)
                for argument, words, mark in zip(move.arguments, spelled, marks, strict=True):
                    is_match &= sorted(self._usual(argument, rest[: len(words)])) == sorted(words)
                    is_match &= not mark or rest[len(words) :][:1] == [mark]
                    rest = rest[len(words) + bool(mark) :]
                if is_match and not rest:
                    yield action

    def _usual(self, argument: ArgumentInfo, words: list[str]) -> list[str]:
        """Another spelling of an item's word will do, such as `high_priest`."""
        if argument.base not in self._catalog.kinds:
            return words
        parts = (word.partition("@") for word in words)
        return [self._catalog.word_for(argument.base, name) + at + n for name, at, n in parts]

    def spelled(self, text: str) -> Iterator[int]:
        """Every action of the game that the text could name, legal or not."""
        name, *given = text.split() or [""]
        for move in (each for each in self._moves if each.name == name):
            rest, action = given, 0
            for position, argument in enumerate(move.arguments):
                later = len(move.arguments) - position - 1
                size = 1 if argument.fewest < 0 else max(len(rest) - later, 0)
                if is_divided := bool(self.dividers(move)[position] and DIVIDER in rest):
                    size = rest.index(DIVIDER)
                words = self._usual(argument, rest[:size])
                digit = self._digit(argument, words) if len(rest) >= size else None
                if digit is None:
                    break
                rest, action = rest[size + is_divided :], action * argument.radix + digit
            else:
                yield from [] if rest else [move.first + action]

    def misspelling(self, text: str) -> str | None:
        """Why the text could be no move in any position. A number may be out of its range."""
        name, *given = text.split() or [""]
        if not (moves := [each for each in self._moves if each.name == name]):
            return f"This game has no move '{name}'.{suggest(name, {m.name for m in self._moves})}"
        arguments = [argument for move in moves for argument in move.arguments]
        sizes = {len(move.arguments) for move in moves}
        if all(each.fewest < 0 for each in arguments) and len(given) not in sizes:
            return f"'{name}' takes {counted(min(sizes), 'argument')}, and this has {len(given)}."
        for at, word in enumerate(given):
            takers = [each for move in moves for each in _arguments_at(move, at, len(given))]
            if word != DIVIDER and not any(self._is_of_its_kind(each, word) for each in takers):
                known = sorted({word for each in takers for word in self._words(each)})
                return f"'{word}' is nothing that '{name}' could take there.{suggest(word, known)}"
        return None

    def _is_of_its_kind(self, argument: ArgumentInfo, word: str) -> bool:
        is_number = bool(re.fullmatch(r"-?\d+", word))
        if argument.base in ("int", "bool"):
            return is_number if argument.base == "int" else word in ("true", "false")
        words = self._catalog.kinds[argument.base].words
        if re.fullmatch(r"\?\d*|none", word) or (is_number and any(map(str.isdigit, words))):
            return True
        return self._usual(argument, [word])[0].partition("@")[0] in words

    def vocabulary(self) -> list[str]:
        """Each move's name, and then every word that an argument can be. None comes twice."""
        arguments = {argument for move in self._moves for argument in move.arguments}
        values = {word for each in arguments for word in self._words(each)}
        values |= {mark for move in self._moves for mark in self.dividers(move) if mark}
        return list(dict.fromkeys([*(move.name for move in self._moves), *sorted(values)]))

    def _words(self, argument: ArgumentInfo) -> set[str]:
        return {self._word(argument, argument.low + n) for n in range(argument.labels)}

    def _digit(self, argument: ArgumentInfo, words: list[str]) -> int | None:
        known = {
            self._word(argument, n + argument.low): n for n in reversed(range(argument.labels))
        }
        if not known.keys() >= set(words) or len(words) < argument.fewest:
            return None
        labels = sorted(known[word] for word in words)
        if argument.fewest < 0:
            return labels[0]
        smaller = sum(comb(argument.labels + n - 1, n) for n in range(argument.fewest, len(labels)))
        digit = smaller + sum(comb(label + n - 1, n) for n, label in enumerate(labels, 1))
        return digit if digit < argument.radix else None

    def _word(self, argument: ArgumentInfo, label: int, as_written: bool = False) -> str:
        if argument.base in ("int", "bool"):
            return str(label) if argument.base == "int" else str(bool(label)).lower()
        kind = self._catalog.kinds[argument.base]
        if label >= len(kind.faces):
            return f"?{label - len(kind.faces) or ''}"
        name = (self._catalog.item_label if as_written else self._catalog.item_name)(
            kind.name, label
        )
        if label <= len(kind.words):
            return name
        return f"{name}@{label - kind.faces.index(kind.faces[label], kind.first_piece) + 1}"


def _arguments_at(move: MoveInfo, at: int, size: int) -> Sequence[ArgumentInfo]:
    """Those that may take this word of so many."""
    if any(each.fewest >= 0 for each in move.arguments):
        return move.arguments
    return move.arguments[at : at + 1] if len(move.arguments) == size else ()


def _varies_in_size(argument: ArgumentInfo) -> bool:
    fewest = argument.fewest
    return fewest >= 0 and argument.radix > comb(argument.labels + fewest - 1, fewest)


def _unrank(argument: ArgumentInfo, rank: int) -> list[int]:
    size = argument.fewest
    while rank >= (of_this_size := comb(argument.labels + size - 1, size)):
        rank, size = rank - of_this_size, size + 1
    labels = []
    for position in range(size, 0, -1):
        after = bisect_right(
            range(argument.labels), rank, key=lambda a: comb(a + position - 1, position)
        )
        labels.append(after - 1)
        rank -= comb(after + position - 2, position)
    return labels[::-1]
