"""The legal moves as a person meets them: numbered, narrowed by typing, and completed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.text import Text

from playspec.table.looks import Look
from playspec.table.shapes import Move, Scene, Word
from playspec.table.terminal.canvas import flowed, paint, words
from playspec.table.terminal.pieces import Pen

_MOST_ROWS = 6  # of numbered moves; more are summed up by action
_MOST_OPTIONS = 100
_MOST_GLOSSES = 8


class Menu:
    """A move keeps its number however the list is narrowed."""

    def __init__(self, moves: Sequence[Move], items: dict[str, Look]) -> None:
        self.moves, self._items = moves, items
        self._numbers = {move["text"]: number for number, move in enumerate(moves, 1)}

    @property
    def spaces(self) -> set[str]:
        return {word["space"] for move in self.moves for word in move["words"] if word["space"]}

    def named(self, typed: str) -> Move | None:
        """The move with this number or text. Letter case and the action's name may be left out."""
        if typed.isascii() and typed.isdigit():
            return dict(zip(map(str, self._numbers.values()), self.moves, strict=True)).get(typed)
        if typed in self._numbers:
            return self.moves[self._numbers[typed] - 1]
        for start in (0, 1):
            found = [m for m in self.moves if _parts(m["text"])[start:] == _parts(typed)]
            if len(found) == 1:
                return found[0]
        return None

    def narrowed(self, typed: str) -> list[Move]:
        """The moves that begin like this, or else those that have all of these words."""
        start, parts = " ".join(_parts(typed)), set(_parts(typed))
        whole = [m for m in self.moves if f"{m['text'].casefold()} ".startswith(f"{start} ")]
        begun = whole or [move for move in self.moves if move["text"].casefold().startswith(start)]
        return begun or [move for move in self.moves if parts <= set(_parts(move["text"]))]

    def completions(self, typed: str) -> dict[str, str]:
        """The words that can end this line's last word, each with a note about it."""
        *done, begun = _parts(typed) + [""] * (not typed or typed[-1].isspace())
        found = {}
        for move in self.moves:
            parts, at = move["text"].split(), len(done)
            is_next = len(parts) > at and _parts(move["text"])[:at] == done
            if is_next and parts[at].casefold().startswith(begun):
                look = self._items.get(move["words"][at - 1]["item"] or "") if at else None
                note = f"{look['caption']} {look['text']}".strip() if look else ""
                found[parts[at]] = note if at else move["help"]
        return found

    def glosses(self, scene: Scene) -> list[Text]:
        """What the pieces to choose from do, if they are few and the table does not say."""
        areas = [scene["table"], *(area["entries"] for area in scene["players"])]
        shown = {p for area in areas for e in area if e["display"] == "cards" for p in e["pieces"]}
        only = [move["words"][0]["item"] for move in self.moves if len(move["words"]) == 1]
        items = [i for i in dict.fromkeys(only) if i and i not in shown and self._items[i]["text"]]
        return [Pen(self._items).card(item) for item in items if len(items) <= _MOST_GLOSSES]

    def lines(self, moves: Sequence[Move], width: int, *, in_full: bool = False) -> list[Text]:
        listed = self._numbered(moves, width)
        if in_full or len(listed) <= _MOST_ROWS:
            return listed
        by_name = defaultdict[str, list[Move]](list)
        for move in moves:
            by_name[move["name"]].append(move)
        few = [move for group in by_name.values() if len(group) <= 2 for move in group]
        lines = self._numbered(few, width)
        for group in (each for each in by_name.values() if len(each) > 2):
            first, *rest = flowed(self._summary(group), width - 4)
            lines += [first, *(Text("    ") + line for line in rest)]
        return [*lines, words("Type the start of a move to list those, or 'moves' for all.", "dim")]

    def _numbered(self, moves: Sequence[Move], width: int) -> list[Text]:
        digits, tokens = len(str(len(self.moves))), []
        for move in moves:
            number = words(f"{self._numbers[move['text']]:>{digits}}", "bold cyan")
            parts = [number, words(move["name"]), *map(self._word, move["words"])]
            tokens.append(Text(" ").join(parts))
        widest = min(max((token.cell_len for token in tokens), default=0), width)
        for token in tokens:
            token.pad_right(max(widest - token.cell_len, 0))
        return flowed(tokens, width, "   ")

    def _summary(self, group: list[Move]) -> Iterator[Text]:
        first, last = (self._numbers[group[at]["text"]] for at in (0, -1))
        yield Text.assemble(words(f"{first}-{last} ", "bold cyan"), words(group[0]["name"], "bold"))
        options = defaultdict[str, dict[str, Word]](dict)
        for word in (each for move in group for each in move["words"]):
            options[word["argument"]][word["text"]] = word
        for argument, known in options.items():
            yield words(f" {argument}:", "dim")
            yield from map(self._word, [*known.values()][:_MOST_OPTIONS])
            if len(known) > _MOST_OPTIONS:
                yield words(f"and {len(known) - _MOST_OPTIONS} more", "dim")

    def _word(self, word: Word) -> Text:
        is_piece = word["item"] and not word["space"]
        colour = self._items[word["item"] or ""]["colour"] if is_piece else None
        return words(word["text"], paint(colour))


def _parts(text: str) -> list[str]:
    return text.casefold().split()
