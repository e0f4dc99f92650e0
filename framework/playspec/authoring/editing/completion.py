"""Completes a name. A made-up one is checked in its place, and the checker says what it knows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from playspec.authoring.editing import mending
from playspec.authoring.editing.analysis import Analysis, Texts
from playspec.authoring.editing.places import Place
from playspec.authoring.editing.subjects import Subject
from playspec.authoring.editing.symbols import Symbol
from playspec.dsl.functions import FUNCTIONS
from playspec.dsl.lookup import quoted
from playspec.dsl.parser import STATEMENT_WORDS
from playspec.errors import SUGGESTION_LISTENER
from playspec.hooks.registry import Plugins
from playspec.model.rules import GENERAL_HOOKS

_MADE_UP = "xq_cursor"
_PAIRS = {"(": ")", "[": "]", "{": "}"}
_HEADER = re.compile(r"\s*(do:\s+)?(if|elif|for|while|repeat|as)\b[^:]*$")
_HOOK = re.compile(r"\b(before|after|modifies):\s*(any\s+)?$")
_NO_VALUES = ("phase", "action", "effect", "trigger", "invariant", "metric")


class Offer(NamedTuple):
    word: str
    topic: str
    symbol: Symbol | None = None


def completions(
    subject: Subject, texts: Texts, plugins: Plugins, lines: list[str], cursor: Place
) -> list[Offer]:
    """The likeliest first."""
    line, known = lines[cursor.line], list[str]()
    before = re.sub(r"\w*$", "", line[: cursor.start])
    after = re.sub(r"^\w*", "", line[cursor.start :])
    lines = [*lines[: cursor.line], before + _MADE_UP + after, *lines[cursor.line + 1 :]]
    is_script = mending.is_in_a_block(lines, cursor.line)
    is_statement = bool(re.search(r"(^|:)\s*$" if is_script else r"\bdo:\s*['\"]?$", before))
    token = SUGGESTION_LISTENER.set(lambda name, names: known.extend(names * (_MADE_UP in name)))
    try:
        for finished in _finished(lines, cursor.line, before, after, is_script=is_script):
            text = "\n".join([*lines[: cursor.line], finished, *lines[cursor.line + 1 :]])
            analysis = Analysis(subject, {**texts, cursor.path: text}, plugins)
            if known:
                break
    finally:
        SUGGESTION_LISTENER.reset(token)
    return [*_offers([*dict.fromkeys(known)], analysis.symbols, before, is_statement=is_statement)]


def _closers(text: str) -> str:
    """For the brackets and quotes that are left open."""
    waiting: list[str] = []
    for letter in re.sub(r"(?<=\w)'(?=\w)", "", text):
        if waiting[-1:] == [letter]:
            waiting.pop()
        elif letter in "([{\"'":
            waiting.append(_PAIRS.get(letter, letter))
    return "".join(reversed(waiting))


def _finished(
    lines: list[str], at: int, before: str, after: str, *, is_script: bool
) -> Iterator[str]:
    """Ways to finish the line so that it can be read, the likeliest first."""
    if not is_script and re.search(r"^\s*(- )?$|[{,]\s*$", before) and ":" not in after[:1]:
        yield before + _MADE_UP + ": 0" + after + _closers(before + after)
    is_target = re.search(r"(^|:)\s*[\w.]*$" if is_script else r"\bdo:\s*[\w.]*$", before)
    for rest in dict.fromkeys([after, ""]):
        line = before + _MADE_UP + rest + _closers(before + rest)
        if _HEADER.match(line):
            yield line + (":" if mending.inner_lines(lines, at) else ': log ""')
        elif is_target and not rest.strip():
            yield f"{line} = 0"
        yield line
    yield f"{before}{_MADE_UP} to {_MADE_UP}"  # as `move` needs


def _offers(
    known: list[str], symbols: list[Symbol], before: str, *, is_statement: bool
) -> Iterator[Offer]:
    named: dict[str, list[Symbol]] = {}
    for each in symbols:
        named.setdefault(each.word, []).append(each)
    is_member, is_value = before.endswith("."), "players" in known and not is_statement
    owners = [each.owner for word in known for each in named.get(word, ()) if each.owner]
    likeliest = max(owners, key=owners.count, default="") if is_member else ""
    offers = []
    locals_ = known[: known.index("Table")] if "Table" in known else []  # which precede the globals
    for word in known:
        found = [
            each
            for each in named.get(word, ())
            if (each.topic in ("local", "choice")) == (word in locals_)
        ]
        symbol = max(found, key=lambda each: each.owner in (likeliest, "Table"), default=None)
        topic = "local" if word in locals_ else symbol.topic if symbol else "word"
        if not (is_value and topic in _NO_VALUES) and not (is_statement and topic == "trigger"):
            offers.append(Offer(quoted(word) if topic == "item" else word, topic, symbol))
    kinds = {each.symbol.owner for each in offers if each.symbol and each.topic == "item"}
    first = ("item", "local") if len(kinds) == 1 else ("local",)
    if hook := _HOOK.search(before):
        general = (name for name, (keys, _) in GENERAL_HOOKS.items() if hook[1] in keys)
        words = [Offer(name.removeprefix("any " * bool(hook[2])), "word") for name in general]
        offers = words if hook[2] else [*offers, *words]
    yield from sorted(offers, key=lambda each: each.topic not in first)
    yield from (Offer(name, "function") for name in FUNCTIONS if is_value)
    yield from (Offer(word, "word") for word in (*STATEMENT_WORDS, "me") if is_statement)
