"""A kind's table, as the items that it gives and the words that other kinds take from it."""

from __future__ import annotations

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from playspec.dsl.kinds import Field, Item, Kind
from playspec.dsl.scope import Names, already_reported
from playspec.dsl.table_cells import entries_in, refuse_spoilt
from playspec.errors import Problem, Source, error_at, suggest
from playspec.spec.headings import NAME, TEXT, Headings, column_key, leaving_out
from playspec.spec.nodes import Map, Text
from playspec.spec.sheets import Entry, Sheet, read_sheet
from playspec.spelling import folded

RULE_SECTIONS = ("effects", "values", "triggers")

_A_LETTER_AWAY, _MOST_COMPARED = 0.85, 100  # difflib's likeness; different words
_CODE = re.compile(r"[a-z_][\w.]*(\(.*\)| ?[-+*]= ?.+)|move .+ to [a-z_][\w.]*", re.DOTALL)


def rule_names(node: Map) -> list[str]:
    """Of the rules that a kind declares, and whose code each item may give."""
    return [name for section in RULE_SECTIONS for name, _ in node.entries(section)]


class KindTable:
    def __init__(self, names: Names, kind: Kind, node: Map, source: Source) -> None:
        self._names, self._kind = names, kind
        fields, rules = [name for name, _ in node.entries("fields")], rule_names(node)
        keyed = [name for name, field in kind.fields.items() if field.key]
        columns = node.section("columns")
        mapped = {key: value for key, value in columns.pairs() if isinstance(value, Text)}
        keys = [*fields, *rules, *["links"] * (kind.shape == "graph")]
        self.sheet: Sheet = read_sheet(
            source,
            Headings(kind.name, keys, [*keyed, *rules], mapped),
            {name: part is not None for name, part in node.section("items").pairs()},
            is_deck=not kind.shape and kind.name not in ("Player", "Table"),
        )
        names.warnings += [*self.sheet.warnings, *self._unread_code(mapped)]
        for problem in self.sheet.problems:
            names.report(problem)
        unread = (h for at, h in self.sheet.header.cells.items() if at not in self.sheet.columns)
        names.unread_columns[kind] = {folded(heading): heading for heading in unread}
        self._is_sound = not any(p.code != "bad-table" for p in self.sheet.problems)

    def _unread_code(self, mapped: Iterable[str]) -> Iterator[Problem]:
        sheet, decided = self.sheet, set(map(column_key, mapped))
        for at, heading in sheet.header.cells.items():
            if at in sheet.columns or column_key(heading) in decided or heading.startswith("#"):
                continue
            cells = sheet.cells_at(at)
            if 2 * sum(bool(_CODE.fullmatch(each)) for each in cells) > len(cells):
                message = (
                    f"The column '{heading}' looks like code, but it never runs. List "
                    f"'{folded(heading)}' under the 'effects' or 'triggers' of {self._kind.name}, "
                    f"or write {leaving_out(heading)} beside 'table'."
                )
                yield Problem(message, heading.where, "bad-table")

    def items(self) -> Iterator[tuple[Item, list[Map]]]:
        """Each item, with the cells of each of its rows by their keys."""
        if not self._is_sound:  # without knowing its columns, every row would seem wrong too
            raise already_reported()
        sheet = self.sheet
        keys = {
            at: Text(f"{column.key}.{column.part}".rstrip("."), column.heading.where)
            for at, column in sheet.columns.items()
            if column.key != NAME
        }
        for entry in sheet.entries:
            item = Item(entry.word, 1, entry.label.where, str(entry.label))
            item.notes = sheet.notes_of(entry)
            yield item, list(self._nodes(entry, keys))

    def _nodes(self, entry: Entry, keys: dict[int, Text]) -> Iterator[Map]:
        for row in entry.rows:
            node = Map(row.where)
            for at, cell in row.cells.items():
                if at in self.sheet.columns and keys.get(at) != TEXT:
                    with self._names.recovering():
                        refuse_spoilt(cell)
                        node.update({keys[at]: cell} if at in keys else {})
                elif at in keys:
                    node[keys[at]] = cell
            yield node

    def settles(self, name: str) -> bool:
        """Whether this key of `items` speaks of a row that looked like a heading or a total."""
        return any(folded(self.sheet.label_of(s.row)) == folded(name) for s in self.sheet.strays)

    def words_in(self, field: Field, named_at: Text) -> Iterator[Text]:
        if (position := self.sheet.position_of(field.name)) is None:
            message = f"The table of {self._kind.name} has no column for '{field.name}'."
            hint = suggest(field.name, self.sheet.header.cells.values())
            raise error_at(named_at.where, message + hint, "bad-table")
        cells = self.sheet.cells_at(position)
        by_spaces = not any(re.search(r"[,;\n]", cell) for cell in cells)
        is_list = field.type.is_list
        found = (w for c in cells for w in (entries_in(c, by_spaces=by_spaces) if is_list else [c]))
        yield from (word for word in found if word.casefold() != "none")

    def missing_column(self, key: str, *, is_needed: bool) -> Iterator[Problem]:
        """For a field or rule. If it can do without, only a heading that is nearly its own."""
        sheet = self.sheet
        if sheet.position_of(key) is not None:
            return
        unread = self._names.unread_columns[self._kind]
        spare = [word for word, heading in unread.items() if not heading.startswith("#")]
        near = difflib.get_close_matches(folded(key), spare, 1, 0.6 if is_needed else 0.85)
        heading = unread[near[0]] if near else "Heading"
        way_out = f"write `columns: {{\"{heading}\": {key}}}` beside 'table'"
        if is_needed:
            message = f"Row {sheet.header.number} lacks the column '{key}'. Add it, or {way_out}."
            yield Problem(message, (unread[near[0]] if near else sheet.header).where, "bad-table")
        elif near:
            message = f"No rule reads the column '{heading}'. If it is '{key}', {way_out}."
            yield Problem(message, unread[near[0]].where, "bad-table")


def slips_among(words: Sequence[Text], declared: Iterable[str]) -> Iterator[Problem]:
    """A plural beside its singular, a lone word a letter away from another, or a list of others."""
    uses = Counter(word.casefold() for word in words)
    spelt, meant = {word.casefold(): word for word in words}, set(map(str.casefold, declared))
    repeated = [key for key in uses if uses[key] > 1]
    for key, word in spelt.items():
        parts = {part.casefold() for part in entries_in(word, by_spaces=False)} - {key}
        if key not in meant and parts & {*spelt, *meant}:
            message = (
                f"'{word}' counts as one word, which is neither of its parts. If a card can have "
                f"several, make its field a 'list of' them. If not, list '{word}' under 'items'."
            )
            yield Problem(message, word.where, "bad-table")
            continue
        near = [key[:-1]] if len(key) > 3 and key.endswith("s") else []
        if uses[key] == 1 and key.isalpha() and len(spelt) <= _MOST_COMPARED:
            usual = [e for e in repeated if e[0] == key[0] and e != f"{key}s"]
            near += difflib.get_close_matches(key, usual, 1, _A_LETTER_AWAY)
        if key not in meant and (other := next((spelt[e] for e in near if e in spelt), None)):
            message = (
                f"'{word}' and '{other}' count as different words. If they are one, mend this. "
                f"If not, list '{word}' under 'items', beside 'words_of'."
            )
            yield Problem(message, word.where, "bad-table")
