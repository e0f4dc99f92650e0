"""The legal moves as a person meets them: numbered, narrowed by typing, and completed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.text import Text

from playspec.table.looks import Look
from playspec.table.scene import Move, Scene, Word
from playspec.table.terminal.pictures import picture_lines, side_by_side
from playspec.table.terminal.pieces import PieceWriter, marked
from playspec.table.terminal.text import flowed, literal, paint

_MOST_ROWS = 6  # of numbered moves; more are summed up by action
_MOST_OPTIONS = 100
_MOST_GLOSSES = 16


class Menu:
    """A move keeps its number however the list is narrowed."""

    def __init__(self, moves: Sequence[Move], items: dict[str, Look]) -> None:
        self.moves, self._items = [*map(_with_dividers, moves)], items
        self._numbers = {move["text"]: number for number, move in enumerate(moves, 1)}
        self.notes: dict[str, str] = {}  # by a move's text, what it would do

    @property
    def spaces(self) -> set[str]:
        return {word["space"] for move in self.moves for word in move["words"] if word["space"]}

    def named(self, typed: str) -> Move | None:
        """The move with this number or text. Letter case and the action's name may be left out."""
        if typed.isascii() and typed.isdigit():
            return dict(zip(map(str, self._numbers.values()), self.moves, strict=True)).get(typed)
        if typed in self._numbers:
            return self.moves[self._numbers[typed] - 1]
        parts = _parts(typed)
        with_name = [m for m in self.moves if parts[:1] == [m["name"].casefold()]]
        for moves, given in ((with_name, parts[1:]), (self.moves, parts)):
            found = [move for move in moves if _next_words(move, given) == []]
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
            if not done:
                found[move["name"]] = move["help"]
            elif done[0] == move["name"].casefold():
                for word in _next_words(move, done[1:]) or ():
                    look = self._items.get(word["item"] or "")
                    found[word["text"]] = (
                        f"{look['caption']} {look['text']}".strip() if look else ""
                    )
        return {word: note for word, note in found.items() if word.casefold().startswith(begun)}

    def glosses(self, scene: Scene, width: int) -> list[Text]:
        """What the pieces to choose from do, if they are few and the table does not say."""
        areas = [scene["table"], *(area["entries"] for area in scene["players"])]
        shown = {p for area in areas for e in area if e["display"] == "cards" for p in e["pieces"]}
        only = [move["words"][0] for move in self.moves if len(move["words"]) == 1]
        pieces = dict.fromkeys(word["item"] for word in only if word["item"] and not word["space"])
        looks = {piece: self._items[piece] for piece in pieces if piece not in shown}
        cards = [
            PieceWriter(self._items).card(p) for p, k in looks.items() if k["text"] or k["caption"]
        ]
        told = flowed(cards, width, "    ") if len(cards) <= _MOST_GLOSSES else []
        return told + self.pictures(self.moves, width)

    def pictures(self, moves: Sequence[Move], width: int) -> list[Text]:
        """Each way in which these moves turn a tile or shape; or if too many, each piece."""
        turned: dict[str, list[Text]] = {}
        printed: dict[str, list[Text]] = {}
        for words in (move["words"] for move in moves):
            look = None
            for word in words:
                if word["item"] and (picture := self._items[word["item"]]["picture"]):
                    look = self._items[word["item"]]
                    name, known = word["text"], printed
                elif picture := word["picture"]:
                    name, known = f"{look['name'] if look else 'turn'} {word['text']}", turned
                if picture and name not in known:
                    drawn = picture_lines(picture, look and look["colour"], self._items)
                    known[name] = [literal(name, "dim"), *drawn]
        blocks = turned if 0 < len(turned) <= _MOST_GLOSSES else printed
        return side_by_side([blocks[name] for name in sorted(blocks)], width)

    def lines(self, moves: Sequence[Move], width: int, *, in_full: bool = False) -> list[Text]:
        listed = self._numbered(moves, width)
        if in_full or len(listed) <= _MOST_ROWS or self.notes:
            return listed
        by_name = defaultdict[str, list[Move]](list)
        for move in moves:
            by_name[move["name"]].append(move)
        few = [move for group in by_name.values() if len(group) <= 2 for move in group]
        lines = self._numbered(few, width)
        for group in (each for each in by_name.values() if len(each) > 2):
            first, *rest = flowed(self._summary(group), width - 4)
            lines += [first, *(Text("    ") + line for line in rest)]
        return [
            *lines,
            literal("Type the start of a move to list those, or 'moves' for all.", "dim"),
        ]

    def _numbered(self, moves: Sequence[Move], width: int) -> list[Text]:
        digits, tokens = len(str(len(self.moves))), []
        for move in moves:
            number = literal(f"{self._numbers[move['text']]:>{digits}}", "bold cyan")
            parts = [number, literal(move["name"]), *map(self._word, move["words"])]
            note = self.notes.get(move["text"])
            tokens.append(Text(" ").join([*parts, *[literal(f"({note})", "dim")] * bool(note)]))
        widest = min(max((token.cell_len for token in tokens), default=0), width)
        for token in tokens:
            token.pad_right(max(widest - token.cell_len, 0))
        return flowed(tokens, width, "   ")

    def _summary(self, group: list[Move]) -> Iterator[Text]:
        first, last = (self._numbers[group[at]["text"]] for at in (0, -1))
        yield Text.assemble(
            literal(f"{first}-{last} ", "bold cyan"), literal(group[0]["name"], "bold")
        )
        options = defaultdict[str, dict[str, Word]](dict)
        for word in (each for move in group for each in move["words"]):
            if word["argument"].isdigit():  # a divider
                continue
            options[word["argument"]][f"{word['text']} {word.get('mark')}"] = word
        for argument, known in options.items():
            yield literal(f" {argument}:", "dim")
            yield from map(self._word, [*known.values()][:_MOST_OPTIONS])
            if len(known) > _MOST_OPTIONS:
                yield literal(f"and {len(known) - _MOST_OPTIONS} more", "dim")

    def _word(self, word: Word) -> Text:
        is_piece = word["item"] and not word["space"]
        colour = self._items[word["item"] or ""]["colour"] if is_piece else None
        return marked(literal(word["text"], paint(colour)), word.get("mark", ""))


def _with_dividers(move: Move) -> Move:
    """A mark that ends a pick of several is typed as a word is. Its argument is its position."""
    words = list(move["words"])
    for at, text in enumerate(move["text"].split()[1:]):
        if at == len(words) or words[at]["text"] != text:
            mark = Word(
                text=text,
                argument=str(at),
                item=None,
                space=None,
                position=None,
                places=[],
                picture=None,
            )
            words.insert(at, mark)
    return {**move, "words": words}


def _next_words(move: Move, given: list[str]) -> list[Word] | None:
    """What may follow these words, or None if they do not fit. A pick of several has no order."""
    rest = list(move["words"])
    for text in given:
        options = [word for word in rest if word["argument"] == rest[0]["argument"]]
        if not (word := next((w for w in options if w["text"].casefold() == text), None)):
            return None
        rest.remove(word)
    return [word for word in rest if word["argument"] == rest[0]["argument"]]


def _parts(text: str) -> list[str]:
    return text.casefold().split()
