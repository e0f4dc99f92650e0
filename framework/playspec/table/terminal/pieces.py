"""Pieces and fields in characters: briefly on a board, and in full beside it."""

from __future__ import annotations

from collections import Counter

from rich.style import Style
from rich.text import Text

from playspec.engine.observation import UNSEEN
from playspec.table.looks import Look
from playspec.table.scene import Entry, Marker, Space
from playspec.table.terminal.text import literal, paint

_LONGEST_ROW = 8  # of icons; more than that are counted
_LONGEST_SPREAD = 20
_BACK = "▒"
_BOLD = Style(bold=True)


class PieceWriter:
    """`key` gathers the symbols that it has drawn without their names."""

    def __init__(self, items: dict[str, Look]) -> None:
        self.items = items
        self.key: dict[str, Text] = {}

    def symbol(self, item: str) -> Text:
        look = self.items[item]
        if look["name"] == UNSEEN or look["stripes"] or not _has_own_icon(look):
            return self.name(item)
        self.key.setdefault(f"{look['kind']} {look['icon']} {look['colour']}", self.name(item))
        return literal(look["icon"], paint(look["colour"]))

    def name(self, item: str) -> Text:
        look = self.items[item]
        if look["name"] == UNSEEN:
            return literal(_BACK, "dim")
        if look["stripes"]:
            rings = [self.items[each] for each in reversed(look["stripes"])]
            marks = (literal(r["icon"] or r["label"][:1], paint(r["colour"])) for r in rings)
            return Text().join(marks)
        icon = f"{look['icon']} " * _has_own_icon(look)
        caption = f" {look['caption']}".rstrip() * look["has_namesake"]
        return literal(icon + look["label"] + caption, paint(look["colour"]))

    def card(self, item: str, mark: str = "") -> Text:
        look = self.items[item]
        parts = [
            marked(self.name(item), mark),
            self._rest_of_caption(item),
            literal(look["text"], "dim"),
        ]
        return Text(" ").join(part for part in parts if part)

    def _rest_of_caption(self, item: str) -> Text:
        """What `name` leaves unsaid."""
        look = self.items[item]
        return literal("" if look["has_namesake"] and not look["stripes"] else look["caption"])

    def contents(self, space: Space) -> list[Text]:
        tokens = [self._marker(each) for each in space["markers"]]
        for entry in space["entries"]:
            tokens += self._briefly(entry) if entry["display"] != "ground" else []
        return tokens

    def on_a_line(self, part: Space) -> list[Text]:
        """For a side or corner, where a label would cover the next. A lone number goes without."""
        numbers = [e for e in part["entries"] if e["form"] == "number" and not e["icon"]]
        if len(numbers) != 1:
            return self.contents(part)
        (number,) = numbers
        self.key[number["label"]] = literal(f"1, 2… {number['label']}")
        value = UNSEEN if number["is_concealed"] else number["value"]
        rest = [each for each in part["entries"] if each is not number]
        return [
            *self.contents({**part, "entries": rest}),
            literal(str(value), paint(number["colour"])),
        ]

    def in_a_row(self, space: Space) -> list[Text]:
        """For an item that is listed, and so has room for words."""
        tokens = [literal(self.items[space["id"]]["caption"], "dim")]
        for entry in space["entries"]:
            is_brief = entry["icon"] and entry["display"] != "names"
            tokens += self._briefly(entry) if is_brief else self.in_full(entry)
            if entry["display"] == "top" and entry["pieces"]:
                tokens.append(self._rest_of_caption(entry["pieces"][0]))
        return [token for token in tokens if token]

    def in_full(self, entry: Entry, before: Entry | None = None) -> list[Text]:
        """The field's label and what it holds. A number shows how it has changed."""
        label = literal(f"{entry['icon']} {entry['label']}".strip(), "dim")
        if entry["is_concealed"] and not entry["pieces"]:
            values = [literal(UNSEEN)]
        elif entry["form"] == "flag":
            return [literal(label.plain, paint(entry["colour"]))]
        elif entry["form"] == "number":
            change = (
                entry["value"] - before["value"] if before and before["value"] is not None else 0
            )
            values = [literal(str(entry["value"]), paint(entry["colour"]) + _BOLD)]
            values[0].append(f" ({change:+})" * bool(change), "italic")
        else:
            values = self._several(entry, is_brief=entry["display"] == "icons")
        return [Text(" ").join([label, *values[:1]]), *values[1:]]

    def _marker(self, marker: Marker) -> Text:
        mark, style = marker["icon"] or marker["label"], paint(marker["colour"])
        if marker["icon"]:
            self.key[marker["label"]] = literal(f"{mark} {marker['label']}", style)
        return literal(mark, style + _BOLD)

    def _briefly(self, entry: Entry) -> list[Text]:
        icon, style = entry["icon"], paint(entry["colour"])
        if icon:
            self.key[entry["label"]] = literal(f"{icon} {entry['label']}", style)
        is_concealed = entry["is_concealed"] and not entry["pieces"]
        if entry["form"] == "flag" and not is_concealed:
            return [literal(icon or entry["label"], style)]
        if entry["form"] == "number" or is_concealed:
            value = UNSEEN if is_concealed else entry["value"]
            return [literal(f"{icon or entry['label'] + ' '}{value}", style)]
        tokens = self._several(entry, is_brief=entry["display"] in ("icons", "top"))
        if entry["form"] in ("item", "slot") and entry["pieces"]:
            style = paint(self.items[entry["pieces"][0]]["colour"] or entry["colour"])
        return [Text.assemble(literal(icon, style), *tokens[:1]), *tokens[1:]]

    def _several(self, entry: Entry, *, is_brief: bool) -> list[Text]:
        draw, pieces = self.symbol if is_brief else self.name, entry["pieces"]
        if entry["form"] == "numbers":
            return [literal(str(each).lower()) for each in entry["value"] or ()]
        if entry["form"] == "tally":
            return [_times(draw(item), n) for item, n in (entry["value"] or {}).items() if n]
        if entry["display"] == "count" or not pieces:
            return [literal(str(len(pieces)), "bold")]
        if entry["display"] == "top" and len(pieces) > 1:
            top = marked(draw(pieces[0]), entry.get("marks", [""])[0])
            return [Text.assemble(top, literal(f" ({len(pieces)})", "dim"))]
        tokens = [draw(each) for each in pieces]
        if marks := entry.get("marks"):
            return list(map(marked, tokens, marks))
        if is_brief and len(tokens) <= _LONGEST_ROW and all(len(each) == 1 for each in tokens):
            return [Text().join(tokens)]
        is_numeric = any(token.plain[-1:].isdigit() for token in tokens)  # a count would blur
        if is_numeric and len(tokens) <= _LONGEST_SPREAD:
            return tokens
        if entry["form"] == "zone" or len(set(pieces)) == 1:
            return [_times(draw(item), count) for item, count in Counter(pieces).items()]
        return tokens


def _has_own_icon(look: Look) -> bool:
    """A suit's symbol that is already in a card's label is not drawn twice."""
    icon, label = look["icon"], look["label"]
    return icon != label if icon.isalnum() else icon not in label


def marked(token: Text, mark: str) -> Text:
    return Text.assemble(token, literal(f" ({mark})", "italic")) if mark else token


def _times(token: Text, count: object) -> Text:
    if count == 1:
        return token
    return Text.assemble(token, literal(f"×{count}" if isinstance(count, int) else f":{count}"))  # noqa: RUF001
