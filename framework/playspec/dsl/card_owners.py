"""Warns of a card's trigger that pays `me`, whoever has the turn, where the card says "you"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from playspec.dsl.actions import Declared
from playspec.dsl.parser import words_in
from playspec.dsl.rulebook import Trigger
from playspec.errors import Problem

_GAIN = re.compile(r"(?m)^me\.\w+ *\+=")
_FOR_RIVALS = re.compile(r"\b(me *!= *owner|owner *!= *me)\b")
_TO_A_RIVAL = (
    "Here 'me' is the rival who set this off, so it is they who gain. For the card's holder, write "
    "'owner'. If the rival is meant, begin with 'let rival = me'."
)
_TO_ANYONE = (
    "This pays whoever has the turn, even if a rival holds the card. For its holder's own turns, "
    "give it the condition 'me == owner'. If anyone is meant, begin with 'let anyone = me'."
)


def gains_of_others(trigger: Trigger, declared: Declared) -> Iterator[Problem]:
    """By the text, since the typed tree merges the cells that are alike."""
    places = trigger.carrier.active_in if trigger.carrier else None
    is_held = bool(places) and all(each.field.holder.name == "Player" for each in places or ())
    for item in declared.items:
        code = declared.code.get(item) or declared.node.text("do")
        if not code or not (gain := _GAIN.search(code)) or "owner" in words_in(code):
            continue
        condition = f"{declared.node.text('if') or ''}\n{declared.conditions.get(item, '')}"
        is_general = {"owner", "this"}.isdisjoint(words_in(condition))
        if _FOR_RIVALS.search(condition):
            yield Problem(_TO_A_RIVAL, code.locate(*gain.span()), "wrong-player")
        elif is_held and is_general:
            yield Problem(_TO_ANYONE, code.locate(*gain.span()), "wrong-player")
