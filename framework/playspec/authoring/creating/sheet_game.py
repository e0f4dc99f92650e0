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
from playspec.errors import Problem
from playspec.spec.headings import COPIES, UNREAD, Headings
from playspec.spec.library import GAME_FILE
from playspec.spelling import folded

# Those of templates/sheet.yaml.
OWN_NAMES = frozenset(
    """Card Player Table Direction hand played deck discards hand_size turns main setup rounds turn
    drawing choice draw play discard cards_played""".split()  # noqa: SIM905
)
_ACTIONS = ("play", "discard")

_POINTS = re.compile(r"(^|_)(points?|pts|vps?|victory|score|worth|prestige)(_|$)")
_AT_ANOTHER_TIME = re.compile(r"^(on|when|after|at)_|(^|_)(each|every|start|end|turn|round)(_|$)")
_COMMENT_COLUMN = 52


@dataclass
class SheetGame:
    name: str
    table: str
    encoding: str | None
    guess: SheetGuess

    def __post_init__(self) -> None:
        self._other_words = self.guess.fresh("Word")

    def text(self, template: str) -> str:
        """Each part takes the place of a whole line of the template."""
        self._ends = self._loose_ends()
        self._draw = self._draw_arguments()
        for column in self.guess.columns:
            column.is_played = column is self.on_play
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
        values = {"name": scalar(self.name), "hand_size": self._hand_size()}
        values |= {f"{each}_action": self.action(each) for each in _ACTIONS}
        usual = {"Player": "me", "int": "1"}
        given = ", ".join(usual[each] for each in (self._draw or {}).values())
        values["draw"] = "move 1 from deck to me.hand" if self._draw is None else f"draw({given})"
        return Template(re.sub(r"(?m)^\$(\w+)\n", r"${\1}", template)).substitute(filled | values)

    def action(self, verb: str) -> str:
        """It gives way to an effect or a place that the cards call by that name."""
        is_taken = verb in self._ends.effects or self._ends.is_global(verb)
        return f"{verb}_card" if is_taken else verb

    @property
    def unwritten(self) -> list[str]:
        """The effects that the cards call, and whose meaning only their author knows."""
        return [name for name in self._ends.effects if name != "draw" or self._draw is None]

    def _hand_size(self) -> int:
        """Up to three cards, and few enough that a small deck is not all dealt at once."""
        sheet = self.guess.sheet
        cells = (cell for each in self._with_role(COPIES) for cell in each.cells)
        spare = sum(int(cell) - 1 for cell in cells if re.fullmatch("[0-9]{1,9}", cell))
        return min(3, max(1, (sum(len(each.rows) for each in sheet.entries) + spare) // 6))

    def _draw_arguments(self) -> dict[str, str] | None:
        """As the cards call it. None if they hand it more than a player and a number."""
        arguments = self._ends.effects.get("draw", {"amount": "int"})
        types = sorted(arguments.values())
        return arguments if types in ([], ["int"], ["Player"], ["Player", "int"]) else None

    def _with_role(self, *roles: str) -> list[Guess]:
        return [each for each in self.guess.columns if each.role in roles]

    @property
    def on_play(self) -> Guess | None:
        """The effect that the action `play` runs."""
        effects = self._with_role("effect")
        plain = (each for each in effects if not _AT_ANOTHER_TIME.search(each.key))
        return next((each for each in effects if "play" in each.key), next(plain, None))

    @property
    def _conditions(self) -> list[Guess]:
        return [each for each in self._with_role("value") if each.is_condition]

    @property
    def aims_at_rival(self) -> bool:
        """Whether `play` takes another player as well as a card."""
        return any(map(self._rivals_in, [*self._conditions, *filter(None, [self.on_play])]))

    def _loose_ends(self) -> LooseEnds:
        words = {
            folded(word): column.kind
            for column in self._with_role("field")
            for cell in (column.cells if column.kind else ())
            for word in entries_in(cell, by_spaces=False)
        }
        words = {folded(each.label): "Card" for each in self.guess.sheet.entries} | words
        ends = LooseEnds(OWN_NAMES - {"draw", *_ACTIONS}, words, self._other_words)
        ends.gather(tree for column in self.guess.columns for tree in column.code)
        return ends

    def _rivals_in(self, column: Guess) -> list[str]:
        """The words by which its cells speak of the other player."""
        names = {node.text for tree in column.code for node in tree.walk() if node.rule == "name"}
        return [each for each in self._ends.rivals if each in names and column.role != "trigger"]

    def _call(self, column: Guess, rival: str = "target") -> str:
        given = ", ".join(rival for _ in self._rivals_in(column))
        return f"card.{column.key}" + (f"({given})" if given or column.role == "effect" else "")

    def _kinds(self) -> Iterator[str]:
        for column in (each for each in self._with_role("field") if each.kind):
            line = f"  {scalar(column.kind)}: {inline({'words_of': f'Card.{column.key}'})}"
            yield _commented(line, f"one item for each word under '{column.heading}'")
        if self._ends.other_words:
            line = f"  {self._other_words}: {inline({'items': list(self._ends.other_words)})}"
            yield _commented(line, "the cards' code hands these to effects")

    def _card(self) -> Iterator[str]:
        yield f"    table: {scalar(self.table)}"
        yield from [f"    encoding: {scalar(self.encoding)}"] if self.encoding else []
        yield from _section("columns", self._columns(), "what headings mean, where they do not say")
        strays = {
            " ".join(self.guess.sheet.label_of(each.row).split()): each
            for each in self.guess.left_out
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
        if rivals := self._rivals_in(column):
            rule["args"] = dict.fromkeys(rivals, "Player")
        if column.role == "value":
            rule["is"] = True if column.is_condition else 0
        return {"active_in": "Player.played"} if column.role == "trigger" else rule

    def _columns(self) -> Iterator[str]:
        sheet, read = self.guess.sheet, self._with_role("field", "effect", "value", "trigger")
        rivalries: list[Problem] = []
        unaided = Headings(keys=[each.key for each in read]).assign(sheet.header.cells, rivalries)
        rivals = {each.where for each in rivalries}
        for column in (each for each in self.guess.columns if each.position in sheet.header.cells):
            key = UNREAD if column.role == "note" else column.key
            found = unaided[column.position].key if column.position in unaided else UNREAD
            if key != found or sheet.header.cells[column.position].where in rivals:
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
            yield "      target: players where it != me"
        if conditions:
            yield f"    if: {' and '.join(map(self._call, conditions))}"
        yield from ("    do: |", "      move card to me.played")
        if self.on_play:
            yield _commented(
                f"      {self._call(self.on_play)}", f"runs the cell under '{self.on_play.heading}'"
            )

    def _effects(self) -> Iterator[str]:
        yield from ("", "# Named steps, which any rule or card can call.", "effects:")
        if self._draw is not None:
            named = {type_: name for name, type_ in self._draw.items()}
            script = f"move {named.get('int', 1)} from deck to {named.get('Player', 'me')}.hand"
            yield from _effect("  draw:", self._draw, script)
        for name in self.unwritten:
            arguments = self._ends.effects[name]
            said = " ".join([name, *(f"{{{each}}}" for each in arguments)])
            head = _commented(f"  {scalar(name)}:", "so far it only logs: write what it does")
            yield from _effect(head, arguments, f'log "{said}"')

    def _figures(self) -> list[Guess]:
        columns = self._with_role("field", "value")
        return [e for e in columns if (e.role == "value" and not e.is_condition) or e.type == "int"]

    def notes(self) -> Iterator[str]:
        """On what it could only guess, or left to the designer."""
        if names := ", ".join(self.unwritten):
            yield f"The cards call {names}. So far each only logs: write them in {GAME_FILE}."
        if names := ", ".join(self._ends.numbers.get("Player", ())):
            yield f"Each player has {names}, from 0. So far each counts as points: see 'scoring'."
        read = {node.text for e in self.guess.columns for tree in e.code for node in tree.walk()}
        idle = (e.key for e in self._figures() if e.key not in read and not _POINTS.search(e.key))
        if names := ", ".join(idle):
            yield f"No rule uses {names} yet."

    def _lines(self) -> Iterator[str]:
        points = [each for each in self._figures() if _POINTS.search(each.key)]
        for column in points:
            worth = self._call(column, "me + 1") if column.role == "value" else f"card.{column.key}"
            yield f"    total_{column.key}: sum({worth} for card in me.played)"
        for name in (numbers := self._ends.numbers.get("Player", {})):
            yield f"    final_{name}: me.{name}"
        if not points and not numbers:
            yield "    cards_played: count(me.played)"


def _effect(head: str, arguments: dict[str, str], script: str) -> Iterator[str]:
    yield from (head, *[f"    args: {inline(arguments)}"] * bool(arguments))
    yield from ("    do: |", f"      {script}")


def _section(key: str, lines: Iterator[str], comment: str) -> Iterator[str]:
    if inner := [f"      {line}" for line in dict.fromkeys(lines)]:
        yield from (_commented(f"    {key}:", comment), *inner)


def _commented(line: str, comment: str) -> str:
    return f"{line:<{_COMMENT_COLUMN - 2}}  # {' '.join(comment.split())}"
