"""Every part of a game, for its author. A rule that has no `text` is given as its code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from playspec.authoring.describing import common
from playspec.authoring.describing.document import Entry
from playspec.engine.blueprint import as_code
from playspec.engine.naming import seat_name
from playspec.model.components import Deck, Field, Item, Kind
from playspec.model.game import Model
from playspec.model.parameters import Parameter
from playspec.model.prose import sentences
from playspec.model.rules import Role, Rule
from playspec.model.scripts import script_line

_VISIBLE = {
    "owner": "Only its owner sees it.",
    "others": "Everyone but its owner sees it.",
    "top": "Only the top is seen.",
    "nobody": "Nobody sees it.",
}
_TYPES = {"bool": "yes or no", "int": "a number"}
_PHASE_KEYS = {
    "turns": "In turn: {}.",
    "skip_if": "Miss your turn if {}.",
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


def reference(model: Model, mods: Mapping[str, str]) -> Entry:
    """`mods` has the text of each mod, whether it is loaded or not."""
    return _Writer(model).write(mods)


class _Writer:
    def __init__(self, model: Model) -> None:
        self._model, self._phases = model, {rule.name: rule for rule in model.with_role("phase")}
        self._told: set[str] = set()  # phases and actions, which are given in full only once
        self._carried_by = model.carried_by

    def write(self, mods: Mapping[str, str]) -> Entry:
        model, declared, play = self._model, common.declared_kinds(self._model), self._phase("main")
        others = (name for name in self._phases if name not in self._told)
        parameters = (
            Entry(f"{name} = {as_code(model.value_of(name))}", sentences(each.text, _takes(each)))
            for name, each in model.parameters.items()
        )
        sections = {
            "Stand-ins, not the published data": [
                Entry(*e) for e in common.stand_ins(model).items()
            ],
            "Mods in use": [Entry(name, mods.get(name, "")) for name in model.mods],
            "Components": [self._kind(kind) for kind in declared],
            "Decks": [_deck(seat, deck) for seat, deck in enumerate(model.decks)],
            "How the game goes": [play],
            "Phases that other rules begin": [self._phase(name) for name in others],
            "Special rules": [_trigger(each) for each in self._general("trigger")],
            "Rules of particular pieces": [e for kind in declared for e in self._carried(kind)],
            "Procedures": [_rule(each.name, each) for each in self._general("effect")],
            "Terms": [_rule(each.name, each) for each in self._general("value")],
            "Scoring": list(self._scoring()),
            "Parameters": list(parameters),
            "Mods that can be added": [Entry(*e) for e in mods.items() if e[0] not in model.mods],
        }
        texts = {"Scoring": model.scoring.text}
        inner = [Entry(k, texts.get(k, ""), inner=v) for k, v in sections.items()]
        return common.document_of(model, model.name, model.text, inner)

    def _general(self, role: Role) -> list[Rule]:
        return [rule for rule in self._model.with_role(role) if not rule.kind]

    # Components

    def _kind(self, kind: Kind) -> Entry:
        own = [f for f in self._model.fields if f.holder == kind.name and not f.is_built_in]
        entry = Entry(kind.name, kind.text)
        entry.inner = [_field(field) for field in own if not field.is_constant or field.text]
        if kind.name == "Table":
            return entry
        items = kind.items[self._model.seats :] if kind.name == "Player" else kind.items
        if kind.name != "Player":
            entry.title += f" ({sum(item.copies for item in items)})"
        if common.add_table(entry, self._columns(kind, items, [f for f in own if f.is_constant])):
            return entry
        if kind.board and items:
            shape = f"The {kind.shape}" if kind.board.part_of else f"A {kind.shape} of spaces"
            extent = f"from {items[0].word} to {items[-1].word}"
            if kind.board.grows:
                entry.title = kind.name
                extent = f"which grows from its centre by up to {kind.board.grows} each way"
            entry.text = sentences(entry.text, f"{shape}, {extent}.")
            if tiling := kind.board.tiling:
                edges = f"{tiling.tile}.{tiling.edges}"
                entry.text = sentences(entry.text, f"Its tiles meet at {edges}, listed clockwise.")
        elif items:
            entry.text = sentences(entry.text, f"{', '.join(item.label for item in items)}.")
        return entry

    def _columns(
        self, kind: Kind, items: Sequence[Item], data: list[Field]
    ) -> dict[str, list[str]]:
        columns = {"name": [item.label for item in items]}
        if any(item.word != item.label.replace(" ", "_") for item in items):
            columns["in code"] = [item.word for item in items]
        columns["copies"] = common.copies_column(items)
        columns["may be made"] = [f"up to {item.spares}" * bool(item.spares) for item in items]
        for field in data:
            cells = common.data_column(self._model, field, items)
            columns[field.name] = cells if cells != columns["name"] else []
        scripts = ({k: script_line(v) for k, v in item.code.items()} for item in items)
        common.add_notes(
            columns, [{**i.notes, **code} for i, code in zip(items, scripts, strict=True)]
        )
        columns["text"] = [i.text * ((kind.name, i.word) not in self._carried_by) for i in items]
        return columns

    def _carried(self, kind: Kind) -> Iterator[Entry]:
        """An item's own text speaks for those of its rules that have none."""
        rules = {rule.own_name: rule for rule in self._carried_by.get((kind.name, ""), ())}
        for name in self._model.names:
            if name.owner == kind.name and name.topic in ("effect", "value", "trigger"):
                title, rule = f"{name.name} of any {kind.name}", rules.get(name.name)
                occasion = _occasion(rule.written) if rule else ""  # each item may give its own
                yield _rule(title, rule, occasion) if rule else Entry(title, name.text)
        for item in (each for each in kind.items if (kind.name, each.word) in self._carried_by):
            entry = Entry(f"{item.label} ({kind.name})", item.text)
            for rule in self._carried_by[kind.name, item.word]:
                when = f"A move in {' or '.join(rule.phases)}."
                entry.inner.append(
                    _trigger(rule) if rule.event else _rule(rule.own_name, rule, when)
                )
                entry.inner[-1].code *= not item.text
            yield entry

    # Play

    def _phase(self, name: str) -> Entry:
        if name in self._told:
            return Entry(name, "As above.")
        self._told.add(name)
        phase = self._phases[name]
        written, is_optional = phase.written, phase.is_optional
        said = [key for key in _PHASE_KEYS if key in written and (key != "if" or phase.text)]
        facts = [_PHASE_KEYS[key].format(written[key]) for key in said]  # else `if` is code
        facts = [fact.replace("forever times", "for as long as play allows") for fact in facts]
        actions = [each for each in self._model.with_role("action") if name in each.phases]
        choice = "Do one of these, or pass." if is_optional else "Do one of these."
        entry = _rule(
            name, phase, after=sentences(*facts, choice * (len(actions) + is_optional > 1))
        )
        begun = phase.phases if "steps" in written else dict.fromkeys(phase.phases)
        entry.inner = [self._phase(each) for each in begun]
        for rule in actions:
            if rule.item:
                kind = self._model.kinds[rule.kind]
                label = kind.item(kind.face_of[rule.item]).label
                entry.inner.append(Entry(rule.name, f"See {label}, below."))
            else:
                is_told = rule.name in self._told
                entry.inner.append(
                    Entry(rule.name, "As above.") if is_told else _rule(rule.name, rule)
                )
            self._told.add(rule.name)
        return entry

    def _scoring(self) -> Iterator[Entry]:
        yield from (_rule(each.name, each) for each in self._general("line"))
        scoring, shared = self._model.scoring, common.SHARED_POINTS
        if teams := common.fixed_teams(self._model):
            yield Entry("Teams", f"{teams} {shared}")
        elif scoring.teams:
            yield Entry("Teams", f"A team is those for whom this is alike. {shared}", scoring.teams)
        if last := common.last_standing(self._model):
            yield Entry("Last standing", last)
        if ties := self._model.scoring.ties:
            yield Entry("Ties", "The higher wins, by each of these in turn.", "\n".join(ties))
        yield from common.titles(self._model)


def _takes(parameter: Parameter) -> str:
    return f"It takes {parameter.domain}." * parameter.domain.is_limited


def _deck(seat: int, deck: Deck) -> Entry:
    return Entry(f"{seat_name(seat)}: {deck.name}", common.cards_of(deck))


def _field(field: Field) -> Entry:
    what, base = field.declared.replace(" = ", ", starting at "), field.type.base
    if base in _TYPES and what.startswith(base):
        what = _TYPES[base] + what.removeprefix(base)
    seen = f"Seen by: {field.seen_by}." if field.seen_by else _VISIBLE.get(field.visible, "")
    return Entry(field.name, sentences(f"{what}.", seen, field.text))


def _rule(name: str, rule: Rule, before: str = "", after: str = "") -> Entry:
    written, title = rule.written, f"{name} ({', '.join(rule.options)})" if rule.options else name
    limit = f"At most {written['limit']}." if "limit" in written else ""
    entry = Entry(title, sentences(before, rule.text, after, limit))
    if not rule.text:
        lines = [f"{key}: {options}" for key, options in rule.options.items()]
        lines += [f"{key} {written[key]}" for key in ("if", "mistake") if key in written]
        for key in ("do", "is", "if_mistake"):
            lines += written.get(key, "").splitlines()
        entry.code = "\n".join(lines)
    return entry


def _occasion(keys: Mapping[str, str]) -> str:
    return sentences(*(f"{_WHEN[key].format(keys[key])}." for key in _WHEN if key in keys))


def _trigger(rule: Rule) -> Entry:
    offer = "This is optional." if rule.is_optional else ""
    return _rule(rule.name.rpartition(".")[2], rule, _occasion({rule.event: rule.target}), offer)
