"""Works out what each column of a designer's sheet holds, from its heading and its cells."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import count, islice

from playspec.authoring.creating.code_signs import (
    as_formula,
    as_script,
    is_meant_as_code,
    reads_the_game,
    returns,
)
from playspec.dsl.items import ITEM_KEYS
from playspec.dsl.kind_rules import is_no_code, is_occasion
from playspec.dsl.parser import KEYWORDS, Syntax
from playspec.dsl.scope import SPECIAL, TRIGGER_NAMES
from playspec.dsl.table_cells import entries_in, is_spoilt, truth_in, whole_number_in
from playspec.errors import Source, SpecError, error_at
from playspec.model.prose import capitalised
from playspec.spec.headings import COPIES, NAME, TEXT, UNREAD, Headings, column_key
from playspec.spec.nodes import Text
from playspec.spec.quantities import is_likely_quantity
from playspec.spec.sheets import Sheet, read_sheet
from playspec.spec.tables import number_in
from playspec.spelling import folded, parts_of

_MOST_WORDS, _LONGEST_WORD = 24, 3  # different ones in a column; and parts in each
_PROSE = re.compile(
    r"(^|_)(notes?|comments?|remarks?|flavou?r\w*|art|artist|artwork|illustration|image\w*|img|"
    r"file|filename|url|link)(_|$)|(^|_)id$"
)
_SORTS = re.compile(
    r"type|kind|colou?r|suit|rarity|faction|class|tribe|element|categor|keyword|tag"
)
_OCCASION = re.compile(r"when|trigger(s|ed)?(_(on|when|by))?|timing")
_CONDITION = re.compile(r"(^|_)(if|condition|requires?|requirements?|playable|needs|can)(_|$)")


@dataclass
class Guess:
    """`role` is name, copies, text, note, field, effect, value, trigger, or when.

    `key` is what the spec calls it. A field has a `type`, and perhaps the `kind` that it makes.
    """

    position: int
    heading: str
    cells: list[Text]
    role: str = "note"
    key: str = ""
    type: str = ""
    kind: str = ""
    remark: str = ""
    is_played: bool = False  # whether it is the effect that the action `play` runs
    code: list[Syntax] = field(default_factory=list)

    @property
    def is_condition(self) -> bool:
        return self.role == "value" and bool(_CONDITION.search(folded(self.heading)))

    @property
    def meaning(self) -> str:
        words = f"a word, which makes the kind {self.kind}"
        fields = {"int": "a number", "bool": "yes or no", "list of int": "a list of numbers"}
        fields[f"list of {self.kind}"] = f"a list of words, which make the kind {self.kind}"
        does = "runs when the card is played" if self.is_played else "no rule runs yet"
        gives = "says when the card may be played" if self.is_condition else "works something out"
        said = {
            NAME: "the card's name",
            COPIES: "how many copies",
            TEXT: "the card's text",
            "note": "kept as text",
            "field": f"{fields.get(self.type, words)}: card.{self.key}",
            "effect": f"code that {does}: card.{self.key}()",
            "value": f"code that {gives}: card.{self.key}",
            "trigger": "code that a trigger runs",
            "when": "when the card's trigger fires",
        }[self.role]
        return f"{said}; {self.remark}" if self.remark else said


@dataclass
class SheetGuess:
    """`taken` has the names that the game uses already."""

    source: Source
    taken: set[str]

    def __post_init__(self) -> None:
        self.taken |= {*KEYWORDS, *SPECIAL, *TRIGGER_NAMES, *ITEM_KEYS, UNREAD, "item"}
        sheet = read_sheet(self.source, Headings(), {})
        _refuse_without_header(sheet)
        self._mapped = _mappings(sheet)
        mapped = {Text.given(k, "new"): Text.given(v, "new") for k, v in self._mapped.items()}
        sheet = read_sheet(self.source, Headings(mapped=mapped), {})
        self.left_out = [each for each in sheet.strays if each.certainty != "doubtful"]
        settled = {sheet.label_of(each.row): False for each in self.left_out}
        self.sheet = read_sheet(self.source, Headings(mapped=mapped), settled)
        if self.sheet.problems:
            raise SpecError(*self.sheet.problems)
        self.columns = list(self._guesses())
        self._pair_triggers()

    def fresh(self, wanted: str) -> str:
        name = wanted if wanted.isidentifier() else f"column_{wanted}".rstrip("_")
        name = name if name.isidentifier() else "column"
        names = (name, f"card_{name}" if name.islower() else f"Card{name}")
        spare = (f"{name}_{number}" for number in count(2))
        self.taken.add(
            name := next(n for group in (names, spare) for n in group if n not in self.taken)
        )
        return name

    def give_up(self, positions: Collection[int]) -> bool:
        """Keeps these columns as text after all, with their triggers. False if none was a guess."""
        guessed = [each for each in self.columns if each.role not in (NAME, COPIES, TEXT, "note")]
        keys = {each.key.partition(".")[0] for each in guessed if each.position in positions}
        for column in (each for each in guessed if each.key.partition(".")[0] in keys):
            column.role, column.code, column.remark = "note", [], "see its errors below"
        return bool(keys)

    def _guesses(self) -> Iterator[Guess]:
        sheet = self.sheet
        used = {at for entry in sheet.entries for at in entry.rows[0].cells}
        headings = list(map(column_key, sheet.header.cells.values()))
        for position in sorted({*sheet.header.cells, *used}):
            guess = Guess(position, sheet.heading_at(position), sheet.cells_at(position))
            read = sheet.columns[position].key if position in sheet.columns else ""
            if read in (NAME, COPIES):
                guess.role = guess.key = read
                if self._mapped.get(sheet.header.cells[position]) == COPIES:
                    guess.remark = "if it is not, change `columns` in game.yaml"
            elif headings.count(column_key(guess.heading)) > 1:
                guess.remark = "another column has the same heading"
            elif guess.cells and position in sheet.header.cells:
                self._guess(guess, is_text=read == TEXT)
            if guess.role == "note" and read == TEXT:
                guess.role = guess.key = TEXT
            elif guess.role != "note":
                guess.key = guess.key or self.fresh(folded(guess.heading))
            yield guess

    def _guess(self, guess: Guess, *, is_text: bool) -> None:
        cells, is_prose = guess.cells, is_text or bool(_PROSE.search(folded(guess.heading)))
        numbers = [whole_number_in(cell) is not None for cell in cells]
        has_figures = any(numbers) or all(re.match(r"\W?[0-9]", cell) for cell in cells)
        if spoilt := next(filter(is_spoilt, cells), None):
            guess.remark = f"{_quoted(spoilt)} is a date or an error"
        elif any(map(is_occasion, cells)) and all(is_occasion(c) or is_no_code(c) for c in cells):
            guess.role = "when"
        elif _guess_code(guess, is_prose=is_prose):
            pass
        elif all(numbers) and not re.search(r"(^|_)id$", folded(guess.heading)):
            guess.role, guess.type = "field", "int"
        elif is_prose:
            pass
        elif all(truth_in(cell) is not None for cell in cells):
            guess.role, guess.type = "field", "bool"
        elif all(re.fullmatch(r"-?[0-9]{1,2}([,;]? +-?[0-9]{1,2})*", cell) for cell in cells):
            guess.role, guess.type = "field", "list of int"
        elif has_figures or any(re.fullmatch(r"\S*[0-9]\S*", cell) for cell in cells):
            guess.remark = guess.remark or (
                f"{_quoted(cells[numbers.index(False)])} is no whole number" * has_figures
            )
        else:
            self._guess_words(guess)
        if guess.role in ("note", "field") and _OCCASION.fullmatch(folded(guess.heading)):
            odd = next((cell for cell in cells if not is_occasion(cell)), cells[0])
            guess.remark = f"it fires no trigger, as {_quoted(odd)} is not like 'after play'"

    def _guess_words(self, guess: Guess) -> None:
        is_list = any(re.search("[,;]", cell) for cell in guess.cells)
        words = [
            w for c in guess.cells for w in (entries_in(c, by_spaces=False) if is_list else [c])
        ]
        different = {word.casefold() for word in words}
        are_short = all(len(w.split()) <= _LONGEST_WORD and w[-1] not in ".!?。" for w in words)
        are_single = all(word.isalpha() and len(word) < 12 for word in words)
        is_sort = len(different) < len(words) or are_single or _SORTS.search(folded(guess.heading))
        if words and are_short and is_sort and len(different) <= _MOST_WORDS:
            title = "".join(map(capitalised, parts_of(guess.heading)))
            guess.key = self.fresh(folded(guess.heading))
            guess.role, guess.kind = (
                "field",
                self.fresh(title if title != guess.key else f"{title}_kind"),
            )
            is_full = len(guess.cells) == len(self.sheet.entries) and "none" not in different
            guess.type = f"{'list of ' if is_list else '' if is_full else 'optional '}{guess.kind}"

    def _pair_triggers(self) -> None:
        """A column that says when goes with the nearest script that all of those rows have."""
        for when in (each for each in self.columns if each.role == "when"):
            scripts = [e for e in self.columns if e.role == "effect" and _rows(e) == _rows(when)]
            if scripts:
                script = min(scripts, key=lambda each: abs(each.position - when.position - 0.5))
                script.role, when.key = "trigger", f"{script.key}.when"
            else:
                when.role, when.remark = "note", "no column of code is filled in just these rows"


def _rows(guess: Guess) -> set[int]:
    return {cell.where.cell.row for cell in guess.cells if cell.where.cell and not is_no_code(cell)}


def _quoted(cell: Text) -> str:
    return f"'{' '.join(cell.split())[:40]}' in row {cell.where.cell.row if cell.where.cell else 0}"


def _guess_code(guess: Guess, *, is_prose: bool) -> bool:
    """Most of a column of prose does not parse, or is bare words. A slip in code is reported."""
    cells = [cell for cell in guess.cells if not is_no_code(cell)]
    scripts = [each for each in map(as_script, cells) if each]
    if 2 * len(scripts) >= len(cells) > 0 and not any(map(returns, scripts)):
        guess.role, guess.code = "effect", scripts
        return True
    formulas = list(filter(None, map(as_formula, guess.cells)))
    reading = sum(map(reads_the_game, formulas))
    if reading and (len(formulas) == len(guess.cells) or 2 * reading >= len(cells)):
        guess.role, guess.code = "value", formulas
    elif not is_prose and 2 * sum(map(is_meant_as_code, cells)) >= len(cells) > 0:
        is_effect = scripts or any(re.search(r"[^<>!=]=[^=]", cell) for cell in cells)
        guess.role, guess.code = ("effect", scripts) if is_effect else ("value", formulas)
        return True
    elif scripts and (odd := next((c for c in cells if not as_script(c)), None)):
        guess.remark = f"some cells look like code, but not {_quoted(odd)}"
    return bool(guess.code)


def _refuse_without_header(sheet: Sheet) -> None:
    cells = sheet.header.cells.values()
    numbers = [cell for cell in cells if number_in(cell) is not None]
    if not sheet.columns and 2 * len(numbers) >= len(cells) - 1 > 0 and numbers:
        message = "This row looks like a card. Add a row above it, with a heading for each column."
        raise error_at(sheet.header.where, message, "bad-table")
    if not sheet.entries and not sheet.problems:
        raise error_at(sheet.header.where, "This table has a header and no cards.", "bad-table")


def _mappings(sheet: Sheet) -> dict[str, str]:
    """For `columns`: the name and the quantity where no usual heading gives them, or two do."""
    found: dict[str, str] = {}
    for where in (each.where for each in sheet.problems if each.code == "duplicate"):
        heading = sheet.header.cells[where.cell.position] if where and where.cell else ""
        same = [
            at for at, each in sheet.header.cells.items() if column_key(each) == column_key(heading)
        ]
        if not {sheet.position_of(NAME), sheet.position_of(COPIES)} & set(same):
            found[heading] = UNREAD
    for position, heading in sheet.header.cells.items():
        is_wanted = sheet.position_of(COPIES) is None and COPIES not in found.values()
        if is_wanted and is_likely_quantity(heading, sheet.cells_at(position)):
            found[heading] = COPIES
    name = sheet.position_of(NAME)
    if name is None or sheet.header.cells[name] in found:
        names = (h for at, h in sheet.header.cells.items() if _could_be_names(sheet, at))
        found |= dict.fromkeys(islice(names, 1), NAME)
    if sheet.position_of(TEXT) is None:
        free = ((at, h) for at, h in sheet.header.cells.items() if h not in found)
        found |= dict.fromkeys(islice((h for at, h in free if _could_be_text(sheet, at)), 1), TEXT)
    return found


def _could_be_text(sheet: Sheet, position: int) -> bool:
    """Whole sentences, under a heading that does not call them notes or flavour."""
    cells, heading = sheet.cells_at(position), folded(sheet.header.cells[position])
    sentences = [cell for cell in cells if len(cell.split()) > 2 and cell[-1] in ".!"]
    is_other = position in sheet.columns or _PROSE.search(heading)
    return 2 * len(sentences) > len(cells) and not is_other


def _could_be_names(sheet: Sheet, position: int) -> bool:
    """The only column, or one of short and mostly different texts."""
    if len(sheet.header.cells) == 1:
        return position not in sheet.columns
    heading, cells = sheet.header.cells[position], sheet.cells_at(position)
    are_names = all(len(c.split()) <= 6 and c[-1] != "." and "\n" not in c for c in cells)
    are_words = all(any(map(str.isalpha, c)) and whole_number_in(c) is None for c in cells)
    is_varied = len(cells) == len(sheet.entries) and len(set(cells)) > 0.7 * len(cells)
    is_other = any(each.search(folded(heading)) for each in (_PROSE, _SORTS))
    is_other = is_other or position in sheet.columns or any(map(as_script, cells[:3]))
    is_likely = position == min(sheet.header.cells) or len(cells) > 3
    return are_names and are_words and is_varied and is_likely and not is_other
