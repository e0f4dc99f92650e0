"""One checked game, for one number of players, set of mods and parameters."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from playspec.model.components import Deck, Field, Item, Kind, Raw, Type
from playspec.model.layout import Layout
from playspec.model.parameters import Parameter
from playspec.model.prose import rule_prefixes, sentences, spoken, uncited
from playspec.model.rules import Name, Origin, Role, Rule, Scoring
from playspec.model.scripts import script_line
from playspec.model.spans import Remark


class Model(Struct, frozen=True, dict=True):
    """It is plain data, cached beside the machine code. Its methods only look things up."""

    name: str
    text: str
    stand_ins: str
    mods: tuple[str, ...]
    seats: int
    seat_range: tuple[int, ...]
    is_timed: bool
    parameters: Mapping[str, Parameter]
    kinds: Mapping[str, Kind]
    fields: tuple[Field, ...]
    rules: tuple[Rule, ...]  # by role; triggers in the order in which they fire
    scoring: Scoring
    names: tuple[Name, ...]  # by topic, and then as declared
    layout: Layout
    layout_problems: tuple[Remark, ...]
    warnings: tuple[Remark, ...]  # about how its tables were read
    decks: tuple[Deck, ...] = ()  # by seat
    computed: tuple[Field, ...] = ()  # by the layout, each with a rule that has its label as a name
    has_turn_timer: bool = False  # if so, it is timed by that alone

    @cached_property
    def field_named(self) -> Mapping[tuple[str, str], Field]:
        """By its holder and its name."""
        return {(field.holder, field.name): field for field in self.fields}

    def data_fields(self, kind: str) -> dict[str, Field]:
        """The fields of a kind that no rule changes."""
        return {f.name: f for f in self.fields if f.holder == kind and f.is_constant}

    def figure_fields(self, kind: str) -> dict[str, Field]:
        """Those that a piece has printed on it: its data, then the numbers that it starts with."""
        starting = {f.name: f for f in self.fields if f.holder == kind and f.has_figures}
        return self.data_fields(kind) | starting

    def figure(self, field: Field, word: str, *, as_written: bool = False) -> Any:
        """An item's value before play, as `plain` gives it. With a key, it is a dict by word."""
        keys = self.kinds[field.key].words if field.key else ()
        raw: Raw = (0,) * len(keys) if field.key or field.type.order else 0
        if values := field.data or field.starts:
            raw = values[self.kinds[field.holder].face_of[word] - 1]
        value = self.plain(field.type, raw, as_written=as_written)
        return dict(zip(keys, value, strict=True)) if field.key else value

    def with_role(self, *roles: Role) -> list[Rule]:
        return [rule for rule in self.rules if rule.role in roles]

    @cached_property
    def carried_by(self) -> Mapping[tuple[str, str], Sequence[Rule]]:
        """By kind and item's word; or with no word, the kind's own."""
        found: dict[tuple[str, str], list[Rule]] = defaultdict(list)
        for rule in (each for each in self.rules if each.kind):
            found[rule.kind, rule.item].append(rule)
        return dict(found)

    @cached_property
    def _rule_prefixes(self) -> frozenset[str]:
        return rule_prefixes(rule.text for rule in self.rules if not rule.item)

    def prose(self, text: str | None, *, is_an_items: bool = False) -> str:
        """On one line, without the game's rule numbers. An item's may only open with those."""
        return uncited(text or "", self._rule_prefixes, only_opening=is_an_items)

    def item_text(self, kind: str, item: Item) -> str:
        """What its card says: its own text, or that of the rules that it carries, or its script."""
        carried = (rule.text for rule in self.carried_by.get((kind, item.word), ()))
        scripts = {spoken(name): script_line(code) for name, code in item.code.items()}
        named = [f"{name}: {{ {line} }}" for name, line in scripts.items()]
        return (
            self.layout.item(kind, item.word).text
            or self.prose(item.text, is_an_items=True)
            or sentences(*(self.prose(each, is_an_items=True) for each in carried))
            or "; ".join(named if named[1:] else scripts.values())
        )

    def reached_from(self, start: Rule) -> Iterator[Rule]:
        """The rule itself, and all that it may call or set off."""
        yield start
        met, pending = set(start.footprint.calls), list(start.footprint.calls)
        while pending:
            yield (rule := self.rules[pending.pop()])
            pending += (fresh := set(rule.footprint.calls) - met)
            met |= fresh

    @cached_property
    def private_results(self) -> frozenset[str]:
        """The names of the score lines and computed fields that may read a concealed field."""
        concealed = {field.label for field in self.fields if field.is_concealed}
        return frozenset(
            rule.name
            for rule in self.with_role("line", "computed")
            if any(concealed.intersection(r.footprint.reads) for r in self.reached_from(rule))
        )

    @cached_property
    def origins(self) -> Mapping[str, Mapping[str, Sequence[Origin]]]:
        """By a move's name and then an argument's, the fields that its options come from."""
        found: dict[str, dict[str, list[Origin]]] = defaultdict(dict)
        for question in (each for rule in self.rules for each in rule.footprint.asks):
            for argument, origins in question.origins.items():
                known = found[question.name].setdefault(argument, [])
                known += (each for each in origins if each not in known)
        return dict(found)

    def field_label(self, field: Field, word: str) -> str:
        """One item's field, as an expression would have it: `box`, `p1.hand`, `Space.20.disc`."""
        if field.holder == "Table":
            return field.name
        is_clear = word.isidentifier() and (self._word_uses[word] == 1 or field.holder == "Player")
        return f"{word}.{field.name}" if is_clear else f"{field.holder}.{word}.{field.name}"

    @cached_property
    def _word_uses(self) -> Counter[str]:
        return Counter(word for kind in self.kinds.values() for word in kind.words)

    def plain(self, type_: Type, raw: int | Sequence[int], *, as_written: bool = False) -> Any:
        """A value as JSON data, with items by their words, or by their names as written."""
        if not isinstance(raw, int):
            return [self.plain(type_, each, as_written=as_written) for each in raw]
        if type_.base in ("int", "bool"):
            return raw if type_.base == "int" else bool(raw)
        item = self.kinds[type_.base].item(raw) if raw else None
        return item and (item.label if as_written else item.word)

    @cached_property
    def has_secrets(self) -> bool:
        """Besides dice that are still to be rolled, and picks that are still to be told."""
        return any(each.visible != "everyone" and not each.countable for each in self.fields)

    @property
    def is_real_time(self) -> bool:
        return self.is_timed and not self.has_turn_timer

    @property
    def is_won_on_points(self) -> bool:
        is_decided = any("win" in rule.footprint.ends for rule in self.rules)
        return bool(self.with_role("line")) and not is_decided

    def value_of(self, parameter: str) -> Any:
        return self.plain(*self.parameters[parameter][:2])
