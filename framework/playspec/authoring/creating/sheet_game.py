"""Writes the small game that `new --from-table` puts round a designer's sheet."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import Template

from playspec.authoring.creating.column_guesses import Guess, SheetGuess
from playspec.authoring.creating.loose_ends import LooseEnds
from playspec.authoring.creating.yaml_text import inline, scalar
from playspec.dsl.table_cells import entries_in
from playspec.spec.headings import COPIES, UNREAD, Headings
from playspec.spec.sheets import could_be_quantity
from playspec.spelling import folded

# Those of templates/sheet.yaml.
OWN_NAMES = frozenset(
    [
        "Card",
        "Player",
        "Table",
        "Direction",
        "hand",
        "played",
        "deck",
        "discards",
        "hand_size",
        "turns",
        "main",
        "setup",
        "rounds",
        "turn",
        "drawing",
        "choice",
        "play",
        "discard",
        "cards_played",
    ]
)

_POINTS = re.compile(r"(^|_)(points?|pts|vps?|victory|score|worth|prestige)(_|$)")
_COMMENT_COLUMN = 52


@dataclass
class SheetGame:
    name: str
    table: str
    encoding: str | None
    guess: SheetGuess

    def text(self, template: str) -> str:
        """Each part takes the place of a whole line of the template."""
        self._ends = self._loose_ends()
        parts = {
            "kinds": self._kinds(),
            "card": self._card(),
            "player": self._fields("Player"),
            "table_fields": self._fields("Table"),
            "play": self._play(),
            "effects": self._effects(),
            "lines": self._lines(),
        }
        filled = {key: "".join(f"{line}\n" for line in lines) for key, lines in parts.items()}
        cards = len(self.guess.sheet.entries)
        values = {"name": scalar(self.name), "hand_size": min(3, max(1, cards // 4))}
        return Template(re.sub(r"(?m)^\$(\w+)\n", r"${\1}", template)).substitute(filled | values)

    def _with_role(self, *roles: str) -> list[Guess]:
        return [each for each in self.guess.columns if each.role in roles]

    @property
    def on_play(self) -> Guess | None:
        """The effect that the action `play` runs."""
        effects = self._with_role("effect")
        return next((each for each in effects if "play" in each.key), next(iter(effects), None))

    @property
    def _conditions(self) -> list[Guess]:
        return [each for each in self._with_role("value") if each.is_condition]

    @property
    def aims_at_rival(self) -> bool:
        """Whether `play` takes another player as well as a card."""
        return any(map(self._uses_rival, [*self._conditions, *filter(None, [self.on_play])]))

    def _loose_ends(self) -> LooseEnds:
        words = {
            folded(word): column.kind
            for column in self._with_role("field")
            for cell in (column.cells if column.kind else ())
            for word in entries_in(cell, by_spaces=False)
        }
        ends = LooseEnds(OWN_NAMES, words)
        for column in self._with_role("effect", "value", "trigger"):
            ends.gather(column.code)
        return ends

    def _uses_rival(self, column: Guess) -> bool:
        names = (node.text for tree in column.code for node in tree.walk() if node.rule == "name")
        return column.role != "trigger" and self._ends.rival in names

    def _call(self, column: Guess, rival: str = "") -> str:
        given = (rival or self._ends.rival) * self._uses_rival(column)
        return f"card.{column.key}" + (f"({given})" if given or column.role == "effect" else "")

    def _kinds(self) -> Iterator[str]:
        for column in (each for each in self._with_role("field") if each.kind):
            line = f"  {scalar(column.kind)}: {inline({'words_of': f'Card.{column.key}'})}"
            yield _commented(line, f"one item for each word under '{column.heading}'")

    def _card(self) -> Iterator[str]:
        yield f"    table: {scalar(self.table)}"
        yield from [f"    encoding: {scalar(self.encoding)}"] if self.encoding else []
        yield from _section("columns", self._columns(), "what headings mean, where they do not say")
        strays = {
            " ".join(self.guess.sheet.label_of(each.row).split()): each
            for each in self.guess.sheet.strays
            if each.certainty == "likely"
        }
        rows = (_commented(f"{scalar(name)}: null", each.what) for name, each in strays.items())
        yield from _section("items", rows, "rows that are no cards")
        fields = (f"{scalar(each.key)}: {each.type}" for each in self._with_role("field"))
        yield from _section("fields", fields, "the columns that rules can read")
        for role, comment in ("effect", "does"), ("value", "works out"), ("trigger", "reacts with"):
            rules = (f"{scalar(e.key)}: {inline(self._rule(e))}" for e in self._with_role(role))
            yield from _section(f"{role}s", rules, f"each card's own code: what it {comment}")

    def _rule(self, column: Guess) -> dict[str, object]:
        rule: dict[str, object] = {}
        if self._uses_rival(column):
            rule["args"] = {self._ends.rival: "Player"}
        if column.role == "value":
            rule["is"] = True if column.is_condition else 0
        return {"active_in": "Player.played"} if column.role == "trigger" else rule

    def _columns(self) -> Iterator[str]:
        sheet, read = self.guess.sheet, self._with_role("field", "effect", "value", "trigger")
        unaided = Headings(keys=[each.key for each in read]).assign(sheet.header.cells, [])
        for column in (each for each in self.guess.columns if each.position in sheet.header.cells):
            key = UNREAD if column.role == "note" else column.key
            found = unaided[column.position].key if column.position in unaided else UNREAD
            is_doubtful = key == UNREAD and could_be_quantity(sheet, column.position)
            if key != found or (is_doubtful and sheet.position_of(COPIES) is None):
                yield f"{scalar(column.heading)}: {scalar(key)}"

    def _fields(self, holder: str) -> Iterator[str]:
        for name in self._ends.zones.get(holder, ()):
            yield _commented(f"      {scalar(name)}: zone of Card", "the cards' code uses this")
        for name in self._ends.numbers.get(holder, ()):
            yield _commented(
                f"      {scalar(name)}: int", "the cards' code uses this; it starts at 0"
            )

    def _play(self) -> Iterator[str]:
        conditions = self._conditions
        yield "    args:"
        yield _commented("      card: me.hand", "the move reads `play` and the card's word")
        if self.aims_at_rival:
            yield f"      {self._ends.rival}: players where it != me"
        if conditions:
            yield f"    if: {' and '.join(map(self._call, conditions))}"
        yield from ("    do: |", "      move card to me.played")
        if self.on_play:
            yield _commented(
                f"      {self._call(self.on_play)}", f"runs the cell under '{self.on_play.heading}'"
            )

    def _effects(self) -> Iterator[str]:
        if self._ends.effects:
            yield from (
                "",
                "# The cards' code calls these. So far each only says so: write what it does.",
            )
            yield "effects:"
        for name, arguments in self._ends.effects.items():
            said = " ".join([name, *(f"{{{each}}}" for each in arguments)])
            yield from (f"  {scalar(name)}:", *[f"    args: {inline(arguments)}"] * bool(arguments))
            yield from ("    do: |", f'      log "{said}"')

    def _lines(self) -> Iterator[str]:
        figures = [
            e for e in self._with_role("field", "value") if e.role == "value" or e.type == "int"
        ]
        points = [e for e in figures if _POINTS.search(e.key) and not e.is_condition]
        for column in points:
            worth = self._call(column, "me + 1") if column.role == "value" else f"card.{column.key}"
            yield f"    total_{column.key}: sum({worth} for card in me.played)"
        for name in (numbers := self._ends.numbers.get("Player", {})):
            yield f"    final_{name}: me.{name}"
        if not points and not numbers:
            yield "    cards_played: count(me.played)"


def _section(key: str, lines: Iterator[str], comment: str) -> Iterator[str]:
    if inner := [f"      {line}" for line in lines]:
        yield from (_commented(f"    {key}:", comment), *inner)


def _commented(line: str, comment: str) -> str:
    return f"{line:<{_COMMENT_COLUMN - 2}}  # {' '.join(comment.split())}"
