"""Checks a kind's own effects, values and triggers, whose code each of its items may give."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial

from playspec.dsl import tree as t
from playspec.dsl.actions import Declared
from playspec.dsl.boards import add_data
from playspec.dsl.item_code import condition_of, result_of, script_of
from playspec.dsl.items import ITEM_KEYS, Draft
from playspec.dsl.kinds import BOOL, NONE, Item, Kind, item_type
from playspec.dsl.scope import Later, Names, Returns, Scope, check_name
from playspec.dsl.statements import check_result
from playspec.dsl.table_items import RULE_SECTIONS
from playspec.dsl.triggers import EVENTS
from playspec.dsl.typenames import parse_type, read_parameters
from playspec.errors import error_at, suggest
from playspec.spec.nodes import Map, Seq, Text
from playspec.spec.tables import is_placeholder

CODE = "(code)"  # the key of an item's `do` or `is`, which it gives under the rule's bare name

RULE_KEYS = {
    "effects": ("do", "if"),
    "values": ("is",),
    "triggers": ("do", "is", "if", "when", "limit", "priority", "active_in"),
}

_Given = dict[Item, dict[str, Text]]


class KindRules:
    """Making it declares the effects and values, so that all code can call them."""

    def __init__(self, names: Names, kind: Kind, node: Map, drafts: Sequence[Draft]) -> None:
        self._names, self._kind, self._node, self._drafts = names, kind, node, drafts
        self._declared: dict[str, tuple[str, Text, Map, _Given]] = {}
        self.effects: list[t.Rule] = []
        self.values: list[t.Rule] = []
        for section in RULE_SECTIONS:
            for name, part in node.entries(section):
                names.broken_fields.add((kind, name))
                with names.recovering():
                    self._declare(section, name, part)

    def _declare(self, section: str, name: Text, node: Map) -> None:
        names, kind = self._names, self._kind
        check_name(name)
        if kind.name in ("Player", "Table"):
            message = f"{kind.name} has no rules of its own. Put this under the game's '{section}'."
            raise error_at(name.where, message, "not-allowed-here")
        if name in (*kind.fields, *ITEM_KEYS, *self._declared):
            raise error_at(name.where, f"Every {kind.name} has '{name}' already.", "duplicate")
        given = {d.item: keys for d in self._drafts if (keys := self._given(d, section, name))}
        self._declared[name] = section, name, node, given
        if section == "triggers":
            return
        if "item" in node.section("args"):
            message = "A trigger on this rule sees the piece as 'item'. Pick another name."
            raise error_at(node.section("args").key("item").where, message, "bad-name")
        parameters = t.Var("item", item_type(kind)), *read_parameters(names, node)
        rule = t.Rule(f"{kind.name}.{name}", section[:-1], name.where, parameters)
        if type_ := node.text("type"):
            rule.result = parse_type(names, type_)
        if section == "values":
            self.values.append(rule)
            names.bodies[rule] = Later(name, partial(self._check_value, rule, node, given))
        else:
            self.effects.append(rule)
            faces = {item.face for item, keys in given.items() if CODE in keys}
            add_data(kind, f"(has {name})", BOOL, lambda face: int("do" in node or face in faces))
        names.kind_rules[kind, name] = rule

    def _given(self, draft: Draft, section: str, name: str) -> dict[str, Text]:
        """What one item says of the rule, by key."""
        given: dict[str, Text] = {}
        is_value = section == "values" or "modifies" in self._node.section(section).section(name)
        for key, value in (pair for node in draft.nodes for pair in node.pairs()):
            whole, _, part = key.partition(".")
            if whole != name:
                continue
            with self._names.recovering():
                if part and part not in RULE_KEYS[section]:
                    message = f"An item cannot give '{part}'.{suggest(part, RULE_KEYS[section])}"
                    raise error_at(key.where, message, "unknown-key")
                if isinstance(value, Seq):
                    raise error_at(value.where, "Put this code in quotes.", "bad-value")
                part = CODE if part in ("", "do", "is") else part
                if isinstance(value, Text) and not is_no_code(value, is_value=is_value):
                    given[part] = value
                    draft.item.code[str(key)] = str(value)
                else:
                    given.pop(part, None)
        return given

    def _scope(self, rule: t.Rule) -> Scope:
        item, *arguments = rule.parameters
        scope = Scope(self._names).including(*arguments)
        scope.locals["this"] = item
        return scope

    def _check_value(self, rule: t.Rule, node: Map, given: _Given) -> None:
        scope, default, cells = self._scope(rule).purely("a value"), node.get("is"), _cells(given)
        if rule.result is None and isinstance(default, Text | Seq):
            check_result(replace(scope, returns=Returns(rule, is_declared=False)), default)
        if rule.result is None or NONE in (rule.result, rule.result.element):
            rule.result = None
            message = f"Give '{rule.name}' a 'type', or an 'is' that shows it."
            raise error_at(rule.where, message, "wrong-type")
        scope = replace(scope, returns=Returns(rule, is_declared=True))
        rule.body = result_of(scope, rule, node, cells, self._kind.items)

    def check_effects(self) -> None:
        for rule in self.effects:
            _, name, node, given = self._declared[rule.name.partition(".")[2]]
            scope, cells = self._scope(rule), _cells(given)
            played = {i.face: (f"{i.name}.{name}", cell.where) for i, cell in cells.items()}
            piece = t.local(rule.parameters[0], rule.where)
            count = t.Count(rule.where, "effect", piece=piece, by_face=played)
            rule.guard = condition_of(scope, rule, node, _cells(given, "if"))
            rule.body = (count, *script_of(scope, rule, node, cells))

    def triggers(self) -> Iterator[Declared]:
        """One for the items that attach it alike, as far as that keeps the order of their rows.

        An offer names its item, so is its own.
        """
        for section, name, node, given in self._declared.values():
            if section != "triggers":
                continue
            groups: list[_Given] = []
            latest: dict[object, tuple[object, _Given]] = {}  # by the moment at which they fire
            for item in self._kind.items:
                with self._names.recovering():
                    if (keys := self._trigger_keys(name, node, given.get(item, {}))) is None:
                        continue
                    own = {k: v for k, v in keys.items() if k not in (CODE, "if")}
                    moment = _moment(_with_keys(node, own))
                    if "offer" in node or moment not in latest or latest[moment][0] != own:
                        latest[moment] = own, {}
                        groups.append(latest[moment][1])
                    latest[moment][1][item] = keys
            for group in groups:
                merged = _with_keys(node, next(iter(group.values())))
                cells = _cells(group), _cells(group, "if")
                yield Declared(name, merged, self._kind, tuple(group), self._node, *cells)

    def _trigger_keys(self, name: str, node: Map, given: dict[str, Text]) -> dict[str, Text] | None:
        """None if the item has no such trigger."""
        keys = dict(given)
        if CODE not in keys and "do" not in node and "is" not in node:
            if first := next(iter(keys.values()), None):
                message = f"This says when '{name}' fires, but the item has no code for it."
                raise error_at(first.where, message, "missing-key")
            return None
        if when := keys.pop("when", None):
            keys |= _read_when(when, keys.get("if"))
        if not any(event in keys or event in node for event in EVENTS):
            if CODE not in keys and any(self._declared[name][3].values()):
                return None  # only the items that say when have the kind's own code
            message = f"Nothing says when '{name}' fires. It needs one of {', '.join(EVENTS)}."
            raise error_at(keys.get(CODE, node).where, message, "missing-key")
        if (priority := keys.get("priority")) and not re.fullmatch(r"-?[0-9]{1,9}", priority):
            raise error_at(priority.where, "A priority is a whole number.", "bad-value")
        return keys


def _cells(given: Mapping[Item, Mapping[str, Text]], key: str = CODE) -> dict[Item, Text]:
    return {item: keys[key] for item, keys in given.items() if key in keys}


def is_no_code(text: str, *, is_value: bool = False) -> bool:
    """People also write a dash or `none`, but that is code where a value is wanted."""
    return not text.strip() or is_placeholder(text) or (text.casefold() == "none" and not is_value)


def is_occasion(text: str) -> bool:
    """Whether it says when a trigger fires: `after draw`, or `after play if card.cost > 2`."""
    return bool(_parts_of_occasion(text))


def _parts_of_occasion(text: str) -> dict[str, tuple[int, int]]:
    """Where its target and its condition lie, by their keys. Empty if it is no occasion."""
    count = 2 if text.lower().split()[:2] == ["instead", "of"] else 1
    words = text.split(maxsplit=count + 2)
    event, (target, *rest) = "_".join(words[:count]).lower(), words[count:] or [""]
    if event not in EVENTS or not target or (rest and (rest[0].lower() != "if" or not rest[1:])):
        return {}
    start = len(text) - len(text.split(maxsplit=count)[-1])
    condition = {"if": (len(text) - len(rest[1]), len(text))} if rest else {}
    return {event: (start, start + len(target))} | condition


def _read_when(text: Text, condition: Text | None) -> dict[str, Text]:
    if not (parts := _parts_of_occasion(text)):
        message = f"Write one of {', '.join(EVENTS)} and then a name, as in 'after draw'."
        raise error_at(text.where, message, "code-syntax")
    if "if" in parts and condition:
        raise error_at(condition.where, "This item has a condition here already.", "duplicate")
    return {key: Text(text[a:b], text.locate(a, b), '"') for key, (a, b) in parts.items()}


def _moment(trigger: Map) -> object:
    """The same for any two that one thing may set off, as with `p1.life` and `Player.life`."""
    targets = tuple((key, (trigger.text(key) or "").rpartition(".")[2]) for key in EVENTS)
    priority = trigger.text("priority") or "0"
    return targets, priority.lstrip("0")


def _with_keys(node: Map, keys: Mapping[str, Text]) -> Map:
    """An item's event takes the place of the kind's."""
    merged, has_event = Map(node.where), not set(EVENTS).isdisjoint(keys)
    merged.update({k: v for k, v in node.pairs() if not (has_event and k in EVENTS)})
    merged.update({Text(k, v.where): v for k, v in keys.items() if k not in (CODE, "if")})
    return merged
