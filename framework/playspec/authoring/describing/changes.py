"""What mods change, in words: the difference between a game's model without them and with them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TypeVar

from playspec.authoring.describing.box import SEEN
from playspec.authoring.describing.common import cell
from playspec.engine.blueprint import as_code
from playspec.model.components import Field, Item, Kind
from playspec.model.game import Model
from playspec.model.prose import listed, sentences, spoken
from playspec.model.rules import Role, Rule
from playspec.model.scripts import script_line

_T = TypeVar("_T")

_MOST_ITEMS = 12  # of one kind, that are told one by one
_ROLES = {"line": "score line", "trigger": "rule", "action": "move", "phase": "step"}
_KEYS = {
    "do": "what it does",
    "is": "how it is worked out",
    "if": "when it applies",
    "in": "when it may be made",
    "steps": "its steps",
    "turns": "whose turn it is",
    "until": "when it ends",
    "repeat": "how often it is played",
    "limit": "how often it may be used",
    "deadline": "its time limit",
    "prompt": "how it asks",
}
_EVENTS = {
    "before": "Before {}",
    "after": "After {}",
    "instead_of": "In place of {}",
    "modifies": "To {}",
    "enters": "When a piece enters {}",
    "leaves": "When a piece leaves {}",
}


def changes(before: Model, after: Model) -> list[str]:
    """One sentence or a few for each change. It is never empty."""
    found = [
        *_players(before, after),
        *_parameters(before, after),
        *_kinds(before, after),
        *_fields(before, after),
        *_rules(before, after),
        *_scoring(before, after),
    ]
    if before.decks != after.decks and before.seats == after.seats:
        found.append("The decks that the players start with are different.")
    if before.layout != after.layout and not found:
        found.append("The table looks different, and the rules are the same.")
    return found or ["It changes nothing in this game."]


def _paired(
    old: Mapping[str, _T], new: Mapping[str, _T]
) -> Iterator[tuple[str, _T | None, _T | None]]:
    return ((name, old.get(name), new.get(name)) for name in {**new, **old})


def _players(before: Model, after: Model) -> Iterator[str]:
    old, new = (
        " to ".join(map(str, sorted({m.seat_range[0], m.seat_range[-1]}))) for m in (before, after)
    )
    if old != new:
        yield f"It is for {new} players, where it was for {old}."


def _parameters(before: Model, after: Model) -> Iterator[str]:
    for name, old, new in _paired(before.parameters, after.parameters):
        was, now = (
            as_code(m.value_of(name)) if p else "" for m, p in ((before, old), (after, new))
        )
        if not new:
            yield f"The setting '{spoken(name)}' is gone."
        elif not old:
            yield sentences(f"A new setting, '{spoken(name)}', is {now}.", after.prose(new.text))
        elif was != now:
            yield f"The setting '{spoken(name)}' is {now}, where it was {was}."


def _kinds(before: Model, after: Model) -> Iterator[str]:
    for name, old, new in _paired(before.kinds, after.kinds):
        if not new:
            yield f"There is no {name} any more."
        elif not old:
            count = sum(item.copies for item in new.items)
            yield sentences(f"New in the box: {count} of {name}.", after.prose(new.text))
        else:
            yield from _items(before, after, old, new)


def _items(before: Model, after: Model, old: Kind, new: Kind) -> Iterator[str]:
    # What the Table starts with is told with its fields and the settings.
    names = [
        field.name
        for field in after.fields
        if field.holder == new.name and (other := before.field_named.get((old.name, field.name)))
        if any(each.data or (each.starts and new.name != "Table") for each in (field, other))
    ]

    def figures(model: Model, kind: Kind, item: Item) -> dict[str, str]:
        values = {n: model.figure(model.field_named[kind.name, n], item.word) for n in names}
        return {"copies": str(item.copies)} | {
            name: (cell(value) or "none") if isinstance(value, dict) else as_code(value)
            for name, value in values.items()
        }

    def by_word(model: Model, kind: Kind) -> dict[str, Item]:
        return {item.word: item for item in kind.items[model.seats * (kind.name == "Player") :]}

    olds, news = by_word(before, old), by_word(after, new)
    told = []
    for _, was, now in _paired(olds, news):
        if was and now:
            then, today = figures(before, old, was), figures(after, new, now)
            parts = [f"{spoken(k)} {v} (was {then[k]})" for k, v in today.items() if then[k] != v]
            parts += ["new rules"] * (was.code != now.code) + ["a new text"] * (
                was.text != now.text
            )
            text = after.prose(now.text, is_an_items=True) * (was.text != now.text)
            told += [sentences(f"{now.label} ({new.name}) has {listed(parts)}.", text)] * bool(
                parts
            )
        elif now:
            told.append(
                sentences(
                    f"New {new.name}: {now.copies} of {now.label}.",
                    after.prose(now.text, is_an_items=True),
                )
            )
        elif was:
            told.append(f"{was.label} ({old.name}) is taken out.")
    yield from told[:_MOST_ITEMS]
    if more := len(told[_MOST_ITEMS:]):
        yield f"{more} more of {new.name} are new, changed or taken out."


def _fields(before: Model, after: Model) -> Iterator[str]:
    olds, news = ({f.label: f for f in m.fields if not f.is_built_in} for m in (before, after))
    for _, old, new in _paired(olds, news):
        if old and new:
            if _sight(old) != _sight(new):
                yield f"{_sight(new)}: {_whose(after, new)}."
            if old.declared != new.declared:
                yield f"Changed: {_whose(after, new)}, from '{old.declared}' to '{new.declared}'."
        elif new and new.holder in before.kinds and after.layout.field(new).display != "hidden":
            yield sentences(f"New: {_whose(after, new)}.", after.prose(new.text))
        elif old and old.holder in after.kinds:
            yield f"Gone: {_whose(before, old)}."


def _sight(field: Field) -> str:
    if field.countable:
        return "Only its owner sees this, though others may keep count"
    return SEEN.get(field.visible, "Everyone sees this")


def _whose(model: Model, field: Field) -> str:
    holder = {"Table": "the table", "Player": "each player"}.get(
        field.holder, f"each {field.holder}"
    )
    return f"{holder}'s '{model.layout.label_of(field)}'"


def _rules(before: Model, after: Model) -> Iterator[str]:
    roles: tuple[Role, ...] = "phase", "action", "trigger", "effect", "value", "line"
    olds, news = ({f"{r.role} {r.name}": r for r in m.with_role(*roles)} for m in (before, after))
    triggers = {rule.where for rule in after.with_role("trigger")}
    for _, old, new in _paired(olds, news):
        if old and new:
            yield from _changed(after, old, new)
        elif old:
            yield f"The {_called(old)} is gone."
        elif new and new.role == "trigger":
            when = _EVENTS[new.event].format(f"'{spoken(new.target)}'")
            yield f"{when}{f', for {spoken(new.item)}' * bool(new.item)}: {_said(after, new)}"
        elif new and new.where not in triggers and (new.role in _ROLES or after.prose(new.text)):
            yield sentences(f"There is a new {_called(new)}.", after.prose(new.text))


def _changed(after: Model, old: Rule, new: Rule) -> Iterator[str]:
    keys = [k for k, was, now in _paired(old.written, new.written) if _words(was) != _words(now)]
    parts = [_KEYS.get(key, f"its '{spoken(key)}'") for key in keys]
    parts += ["what is chosen"] * (old.options != new.options)
    if new.written.get("if") == "false" and "if" in keys:
        yield f"The {_called(new)} is left out."
    elif parts:
        has_new_text = after.prose(new.text) and new.text != old.text
        detail = after.prose(new.text) if has_new_text else _now(new, keys)
        yield sentences(f"The {_called(new)} changes in {listed(parts)}.", detail)


def _words(code: str | None) -> list[str]:
    return (code or "").split()


def _called(rule: Rule) -> str:
    return f"{_ROLES.get(rule.role, 'rule')} '{spoken(rule.name)}'"


def _said(after: Model, rule: Rule) -> str:
    """A rule with no text can only be shown as it is written."""
    condition = f"if {rule.written['if']}, " if "if" in rule.written else ""
    code = rule.written.get("do") or rule.written.get("is", "")
    return after.prose(rule.text) or f"{condition}{script_line(code)}"


def _now(rule: Rule, keys: list[str]) -> str:
    shown = [f"{key}: {script_line(rule.written[key])}" for key in keys if key in rule.written]
    return f"Now {'; '.join(shown)}" * bool(shown)


def _scoring(before: Model, after: Model) -> Iterator[str]:
    old, new = before.scoring, after.scoring
    if old.ties != new.ties:
        yield f"Ties are broken by: {'; '.join(new.ties) or 'nothing'}."
    if old.teams != new.teams:
        yield f"The teams are: {new.teams or 'none'}."
    if old.last_standing != new.last_standing:
        yield f"The last one left {'wins' if new.last_standing else 'no longer wins for that'}."
    if old.titles != new.titles:
        yield "Scores earn other titles."
    if old.text != new.text and after.prose(new.text):
        yield after.prose(new.text)
