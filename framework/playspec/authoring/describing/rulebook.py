"""A game's rulebook, from its spec. A rule that has no `text` is given as its code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from playspec.authoring.describing.document import Entry
from playspec.authoring.describing.written_game import WrittenGame, text_of, words
from playspec.dsl.kinds import Field, Item, Kind
from playspec.dsl.rulebook import Carrier, Trigger
from playspec.engine.blueprint import as_code
from playspec.engine.naming import title_of
from playspec.spec.nodes import Map, Seq

_MOST_ROWS = 120  # of a table of items
_VISIBLE = {
    "owner": "Only its owner sees it.",
    "top": "Only the top is seen.",
    "nobody": "Nobody sees it.",
}
_PHASE_KEYS = {
    "turns": "In turn: {}.",
    "together": "At once and in secret: {}.",
    "race": "The first to move, of: {}.",
    "deadline": "Time allowed: {} ms.",
    "repeat": "Repeat {} times.",
    "until": "Go on until {}.",
    "if": "Only if {}.",
}
_WHEN = {
    "instead_of": "Instead of {}",
    "modifies": "Changes {}",
    "enters": "When a piece enters {}",
}
_WHEN |= {"leaves": "When a piece leaves {}", "before": "Before {}", "after": "After {}"}


def stand_ins(root: Map) -> dict[str, str]:
    parts = [("rules", root), *root.entries("components")]
    return {str(name): words(node["stand_ins"]) for name, node in parts if node.text("stand_ins")}


def rulebook(written: WrittenGame, mods: Mapping[str, str]) -> Entry:
    """`mods` has the text of each mod, whether it is loaded or not."""
    return _Writer(written).write(mods)


def _sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


class _Writer:
    def __init__(self, written: WrittenGame) -> None:
        self._written, self._book, self._root = written, written.book, written.root
        self._told: set[str] = set()  # phases and actions, which are given in full only once

    def write(self, mods: Mapping[str, str]) -> Entry:
        spec, root, scoring = self._written.spec, self._root, self._root.section("scoring")
        declared = [self._book.kinds[name] for name, _ in root.entries("components")]
        play = self._phase("main")
        others = (name for name, _ in root.entries("phases") if name not in self._told)
        sections = {
            "Stand-ins, not the published data": [Entry(*e) for e in stand_ins(root).items()],
            "Mods in use": [Entry(name, mods.get(name, "")) for name in spec.mods],
            "Components": [self._kind(kind) for kind in declared],
            "How the game goes": [play],
            "Phases that other rules begin": [self._phase(name) for name in others],
            "Special rules": [self._trigger(t) for t in self._book.triggers if not t.carrier],
            "Rules of particular pieces": [e for kind in declared for e in self._carried(kind)],
            "Procedures": [self._rule(name, node) for name, node in root.entries("effects")],
            "Terms": [self._rule(name, node) for name, node in root.entries("values")],
            "Scoring": list(self._scoring(scoring)),
            "Parameters": [self._parameter(*each) for each in root.entries("parameters")],
            "Mods that can be added": [Entry(*e) for e in mods.items() if e[0] not in spec.mods],
        }
        texts = {"Scoring": text_of(scoring)}
        inner = [
            Entry(k, texts.get(k, ""), inner=v) for k, v in sections.items() if v or texts.get(k)
        ]
        players = words(root["players"]).replace("..", " to ")
        title = f"{title_of(spec.name, spec.mods)}, for {players} player{'s' * (players != '1')}"
        figures = f"Figures are for {self._book.seats} playing." * (len(spec.seats) > 1)
        return Entry(title, _sentences(text_of(root), figures), inner=inner)

    def _parameter(self, name: str, node: Map) -> Entry:
        catalog = self._written.catalog
        value = catalog.plain(*catalog.description.parameters[name])
        return Entry(f"{name} = {as_code(value)}", text_of(node))

    # Components

    def _kind(self, kind: Kind) -> Entry:
        node = self._root.section("components").section(kind.name)
        own = [field for field in kind.fields.values() if field.origin == "spec"]
        entry = Entry(kind.name, text_of(node))
        entry.inner = [self._field(f) for f in own if not f.is_constant or self._text(f)]
        if kind.name == "Table":
            return entry
        items = kind.items[self._book.seats :] if kind.name == "Player" else kind.items
        if kind.name != "Player":
            entry.title += f" ({len(kind.pieces)})"
        rows = self._rows(kind, items, [field for field in own if field.is_constant])
        if len(rows[0]) > 1:
            entry.rows = rows[: _MOST_ROWS + 1]
            if len(items) > _MOST_ROWS:
                entry.text = _sentences(entry.text, f"These are the first {_MOST_ROWS}.")
        elif kind.shape and items:
            shape = f"The {kind.shape}" if kind.part_of else f"A {kind.shape} of spaces"
            entry.text = _sentences(
                entry.text, f"{shape}, from {items[0].name} to {items[-1].name}."
            )
        elif items:
            entry.text = _sentences(entry.text, f"{', '.join(item.label for item in items)}.")
        return entry

    def _rows(self, kind: Kind, items: list[Item], data: list[Field]) -> list[list[str]]:
        """Without the columns that say nothing."""
        catalog, carriers = self._written.catalog, self._carriers()
        columns = {"name": [item.label for item in items]}
        if any(item.name != item.label.replace(" ", "_") for item in items):
            columns["in code"] = [item.name for item in items]
        if any(item.copies != 1 for item in items):
            columns["copies"] = [str(item.copies) for item in items]
        for field in data:
            type_ = catalog.fields[kind.name, field.name].type
            values = [catalog.shown(type_, field.start(item.face)) for item in items]  # type: ignore[arg-type]
            cells = [_cell(value) for value in values]
            columns[field.name] = cells if cells != columns["name"] else []
        extras = [item.notes | item.code for item in items]
        for heading in dict.fromkeys(heading for each in extras for heading in each):
            cells = [_on_one_line(each.get(heading, "")) for each in extras]
            columns[heading + " " * (heading in (*columns, "text"))] = cells
        columns["text"] = [_on_one_line(item.text) * (item not in carriers) for item in items]
        kept = [[name, *cells] for name, cells in columns.items() if any(cells) or name == "name"]
        return [list(row) for row in zip(*kept, strict=True)]

    def _text(self, field: Field) -> str:
        return text_of(self._written.node_at(field.where))

    def _field(self, field: Field) -> Entry:
        what = words(self._written.node_at(field.where).get("type")).replace(
            " = ", ", starting at "
        )
        what = re.sub(r"^bool\b", "yes or no", re.sub(r"^int\b", "a number", what))
        seen = _VISIBLE.get(field.visible, "")
        return Entry(field.name, _sentences(f"{what}.", seen, self._text(field)))

    # Play

    def _phase(self, name: str) -> Entry:
        if name in self._told:
            return Entry(name, "As above.")
        self._told.add(name)
        node = self._root.section("phases").section(name)
        said = [key for key in _PHASE_KEYS if key in node and (key != "if" or text_of(node))]
        facts = [_PHASE_KEYS[key].format(words(node[key])) for key in said]  # else `if` is code
        facts = [fact.replace("forever times", "for as long as play allows") for fact in facts]
        actions = [a for a in self._book.actions if any(p.name == name for p in a.phases)]
        choice = "Do one of these, or pass." if node.flag("optional") else "Do one of these."
        is_choice = len(actions) + node.flag("optional") > 1
        entry = self._rule(name, node, after=_sentences(*facts, choice * is_choice))
        begun = re.findall(r"\brun (\w+)", node.text("do") or "")
        inner = [n for n in dict.fromkeys(begun) if n in self._root.section("phases")]
        entry.inner = [self._phase(step) for step in node.texts("steps") or inner]
        for action in actions:
            rule = action.rule
            if action.carrier:
                entry.inner.append(Entry(rule.name, f"See {action.carrier.items[0].label}, below."))
            elif rule.name in self._told:
                entry.inner.append(Entry(rule.name, "As above."))
            else:
                entry.inner.append(self._rule(rule.name, self._written.node_at(rule.where)))
            self._told.add(rule.name)
        return entry

    def _rule(self, name: str, node: Map, before: str = "", after: str = "") -> Entry:
        arguments = node.section("args") or node.section("offer")
        title = f"{name} ({', '.join(arguments)})" if arguments else str(name)
        limit = f"At most {words(node['limit'])}." if "limit" in node else ""
        entry = Entry(title, _sentences(before, text_of(node), after, limit))
        if not text_of(node):
            lines = [f"{key}: {words(options)}" for key, options in arguments.pairs()]
            lines += [f"{key} {words(node[key])}" for key in ("if", "mistake") if key in node]
            for code in (node.get(key) for key in ("do", "is", "if_mistake")):
                lines += [words(code)] if isinstance(code, Seq) else str(code or "").splitlines()
            entry.code = "\n".join(lines)
        return entry

    def _trigger(self, trigger: Trigger) -> Entry:
        node = self._written.node_at(trigger.where)
        when = f"{_WHEN[trigger.when].format(words(node.get(trigger.when)))}."
        offer = "This is optional." if trigger.offer else ""
        return self._rule(trigger.name.rpartition(".")[2], node, when, offer)

    def _carriers(self) -> set[Item]:
        book = self._book
        carriers = [*(a.carrier for a in book.actions), *(t.carrier for t in book.triggers)]
        return {each.items[0] for each in carriers if each and not self._is_of_kind(each)}

    def _is_of_kind(self, carrier: Carrier) -> bool:
        """Whether it is a trigger that the kind declares for all its items."""
        node = self._root.section("components").section(carrier.kind.name)
        places = {name.where for name, _ in node.entries("triggers")}
        return any(t.carrier is carrier and t.where in places for t in self._book.triggers)

    def _carried(self, kind: Kind) -> Iterator[Entry]:
        """An item's own text speaks for those of its rules that have none."""
        carriers = self._carriers()
        node = self._root.section("components").section(kind.name)
        for section in ("effects", "values", "triggers"):
            for name, part in node.entries(section):
                events = (f"{_WHEN[key].format(words(part[key]))}." for key in _WHEN if key in part)
                yield self._rule(f"{name} of any {kind.name}", part, _sentences(*events))
        for item in (item for item in kind.items if item in carriers):
            entry = Entry(f"{item.label} ({kind.name})", _on_one_line(item.text))
            for action in (a for a in self._book.actions if a.carrier and item in a.carrier.items):
                node = self._written.node_at(action.rule.where)
                when = f"A move in {' or '.join(node.texts('in'))}."
                entry.inner.append(self._rule(action.move.name, node, when))
            own = (t for t in self._book.triggers if t.carrier and item in t.carrier.items)
            entry.inner += (
                self._trigger(t) for t in own if t.carrier and not self._is_of_kind(t.carrier)
            )
            for rule in entry.inner if entry.text else ():
                rule.code = ""
            yield entry

    def _scoring(self, scoring: Map) -> Iterator[Entry]:
        yield from (self._rule(name, node) for name, node in scoring.entries("lines"))
        if ties := scoring.texts("ties"):
            yield Entry("Ties", "The higher wins, by each of these in turn.", "\n".join(ties))
        if titles := self._book.titles:
            yield Entry("Titles", rows=[["from", "title"], *([str(n), t] for n, t in titles)])


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(as_code, value))
    return "" if value is None or value is False else "yes" if value is True else str(value)
