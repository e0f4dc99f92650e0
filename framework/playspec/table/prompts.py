"""Puts a seat's open question into words."""

from __future__ import annotations

import re
from typing import Any

from playspec.engine.observation import Observation
from playspec.model.game import Model
from playspec.model.prose import PLACEHOLDER, capitalised, listed, spoken
from playspec.model.rules import Rule

_FIRST_SENTENCE = re.compile(r".*?[.!?](?= [A-Z]|$)|.*")


class Prompts:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._rules = {f"the {rule.role} {rule.name}": rule for rule in model.rules}
        self._actions = {rule.name: rule for rule in model.with_role("action")}

    def of(self, known: Observation) -> str:
        """The author's `prompt`, or else the best that the rules' texts and names can say."""
        if not known.moves:
            return ""
        rule = self._rules.get(known.asking or "")
        offered = {move.name: move for move in known.moves}
        names = [name for name in offered if name != "pass"]
        actions = [self._actions[name] for name in names if name in self._actions]
        if rule and "prompt" in rule.written:
            return self._filled(rule.written["prompt"], known)
        or_pass = " Or pass." * ("pass" in offered)
        if not names:
            return "You can only pass."
        if rule and rule.role == "phase" and actions:
            texts = [actions[0].text * (len(names) == 1), rule.text * (not rule.phases)]
            told = next(filter(None, map(self._first_sentence, texts)), "")
            return told + or_pass if told else _one_of([*map(spoken, offered)])
        about = self._about(rule)
        if rule and rule.is_optional and rule.role == "trigger" and names == [rule.own_name]:
            return f"{about}: {self._first_sentence(rule.text) or 'Use it?'}{or_pass}"
        wanted = dict.fromkeys(spoken(word.argument) for word in offered[names[0]].words)
        purpose = f", for {about}" * bool(about)
        return f"Choose the {' and '.join(wanted) or spoken(names[0])}{purpose}.{or_pass}"

    def _first_sentence(self, text: str) -> str:
        found = _FIRST_SENTENCE.match(self._model.prose(text))
        return found[0] if found else ""

    def _about(self, rule: Rule | None) -> str:
        if rule and rule.item:
            kind = self._model.kinds[rule.kind]
            return spoken(kind.item(kind.face_of[rule.item]).label)
        return spoken(rule.own_name) if rule else ""

    def _filled(self, prompt: str, known: Observation) -> str:
        """From the seat's own view, so it can tell no secret."""
        values: dict[str, Any] = {
            name: self._model.value_of(name) for name in self._model.parameters
        }
        own = (
            ("Table", self._model.kinds["Table"].words[0]),
            ("Player", f"p{(known.seat or 0) + 1}"),
        )
        fields = *known.fields, *known.computed
        values |= {s.field.name: s.values[0] for s in fields if (s.field.holder, s.holder) in own}
        return PLACEHOLDER.sub(lambda found: _worded(values.get(found[1], "?")), prompt)


def _worded(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(_worded, value)) or "none"
    return spoken(str(value).lower() if value is None or isinstance(value, bool) else str(value))


def _one_of(verbs: list[str]) -> str:
    return f"{capitalised(listed(verbs, 'or'))}."
