"""Writes `trading` out as ordinary fields, phases and actions, and adds them to the spec."""

from __future__ import annotations

import json
import re
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

from playspec.errors import Source, error_at, suggest
from playspec.spec.nodes import Map, Text
from playspec.spec.reader import read_documents
from playspec.spec.shorthand import expand

_NAME = "(trading)"
_FIGURES = {
    "most_goods": ("4", "The most goods on each side of an offer."),
    "most_counter_offers": ("1", "How many counter-offers may follow an offer."),
}
_AMOUNTS = "[1, 2, 5, 10, 20, 50, 100, 200, 500]"
_MOST_ASKED = 1000  # of a number that the asker cannot see
_NUMBER = r"(?:int|(?!\s*(?:list|optional)\b)[^=]*\.\.[^=]*?)"
_TYPE = re.compile(rf"\s*(?:(?:zone|pile) +of +(\S+)|{_NUMBER} +by +([^\s=]+)|{_NUMBER})\s*(=.*)?")


class _Goods(NamedTuple):
    """The code for one field. In it `{p}` is a player, and `{to}` the other one."""

    field: str
    offered: str  # the type of a side of an offer
    gives: str  # the options of the next step
    asks: str
    has: str  # whether `{p}` has what is asked of them
    hands_over: str

    @property
    def is_number(self) -> bool:
        return self.offered == "int"


def add_trading(root: Map) -> tuple[Source, ...]:
    """Gives the text that it wrote, since faults and reasons quote it."""
    if not isinstance(node := root.get("trading"), Map):
        return ()
    if not (names := node.texts("goods")):
        message = "'trading' needs 'goods': the fields of Player that may change hands."
        raise error_at(root.key("trading").where, message, "missing-key")
    fields = root.section("components").section("Player").section("fields")
    goods = list({each.field: each for each in (_read(n, fields) for n in names)}.values())
    source = Source(_NAME, _NAME, _written(goods, has_gifts=node.flag("gifts")))
    documents = read_documents(source)
    for document in documents:
        expand(document)
        _refuse_namesakes(root, document)
    for document in documents:
        _fill_in(root, document)
    for key in _FIGURES:
        if figure := node.text(key):
            root.section("parameters").section(key)["is"] = figure
    if text := node.text("text"):
        root.section("phases").section("haggle")["text"] = text
    del root["trading"]  # so that the merged spec does not say it twice
    return (source,)


def _read(name: Text, fields: Map) -> _Goods:
    if name not in fields:
        message = f"Player has no field '{name}' to trade.{suggest(name, fields)}"
        raise error_at(name.where, message, "unknown-name")
    field = fields.section(name)
    visible, found = field.get("visible", "everyone"), _TYPE.fullmatch(field.text("type") or "")
    if not found or visible not in ("everyone", "owner"):
        message = "Goods are a zone, a pile, a number or numbers by a kind, which their owner sees."
        raise error_at(name.where, message, "wrong-type")
    is_open, held, side = visible == "everyone" and not field.flag("countable"), *_sides(name)
    if found[1]:
        return (_open_pieces if is_open else _unseen_pieces)(name, found[1], held, side)
    if found[2]:
        spare = f"{found[2]} where {held}[it] > count({side}[it])"
        new = f" where it not in {{to}}.offered_{name}"
        has = f"all({held}[good] >= count({side}[good]) for good in {side})"
        hands_over = f"for good in {side}:\n  {held}[good] -= 1\n  {{to}}.{name}[good] += 1"
        asks = spare if is_open else found[2]
        return _Goods(name, f"list of {found[2]}", spare + new, asks + new, has, hands_over)
    gives, asks = (
        f"{_AMOUNTS} where {side} + it <= {most} and not {{to}}.offered_{name}"
        for most in (held, held if is_open else _MOST_ASKED)
    )
    hands_over = f"{held} -= {side}\n{{to}}.{name} += {side}"
    return _Goods(name, "int", gives, asks, f"(not {side} or {held} >= {side})", hands_over)


def _sides(name: str) -> tuple[str, str]:
    return f"{{p}}.{name}", f"{{p}}.offered_{name}"


def _open_pieces(name: str, kind: str, held: str, side: str) -> _Goods:
    """The offer keeps the very pieces, since copies may differ."""
    spare = f"{held} where not any(each is it for each in {side})"
    has = f"all(any(each is good for each in {held}) for good in {side})"
    return _Goods(name, f"list of {kind}", spare, spare, has, f"move {side} to {{to}}.{name}")


def _unseen_pieces(name: str, kind: str, held: str, side: str) -> _Goods:
    """The offer keeps names, and anything may be asked for."""
    new = f"where it not in {{to}}.offered_{name}"
    gives = f"name_of(each) for each in distinct({held} - {side}) {new}"
    hands_over = f"for good in {side}: move 1 from {held}[good] to {{to}}.{name}"
    has = f"not {side} - {held}"
    return _Goods(name, f"list of {kind}", gives, f"distinct({kind}) {new}", has, hands_over)


def _written(goods: list[_Goods], *, has_gifts: bool) -> str:
    lines = (
        f'if {p}.offered_{each.field}: log "{{me}} {says} {{{p}.offered_{each.field}}}'
        + (f' {each.field}"' if each.is_number else '"')
        for p, says in (("me", "offers {responder}"), ("responder", "asks {responder} for"))
        for each in goods
    )
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    text = text.replace("$TELL", "\n      ".join(lines))
    if has_gifts:
        text = text.replace("(me) and is_offering", "(me) or is_offering")
    first = next((each for each in goods if not each.is_number), None)
    documents = [text, _figures(), _shared_rules(goods)]
    documents += (_steps(each, goods, "" if each is first else f"_{each.field}") for each in goods)
    return "---\n".join(documents)


def _figures() -> str:
    lines = (
        f"  {name}: {{is: {n}, range: 0.., text: {text}}}\n" for name, (n, text) in _FIGURES.items()
    )
    return "parameters:\n" + "".join(lines)


def _block(lines: list[str]) -> str:
    return "|\n" + indent("\n".join(lines), " " * 6)


def _shared_rules(goods: list[_Goods]) -> str:
    pairs = ("one", "other"), ("other", "one")
    handing = [each.hands_over.format(p=p, to=to) for p, to in pairs for each in goods]
    blanks = [f"  player.offered_{g.field} = {'0' if g.is_number else '[]'}" for g in goods]
    beginning = ["proposer = one", "responder = other", "is_proposed = false"]
    return f"""\
effects:
  begin_offer:
    text: Start an offer with nothing in it.
    args: {{one: optional Player, other: optional Player}}
    do: {_block([*beginning, "for player in Player:", *blanks])}
  exchange:
    text: Each of the two hands over their side of the offer.
    args: {{one: Player, other: Player}}
    do: {_block(handing)}
values:
  is_offering:
    text: Whether the offer has anything of this player's.
    args: {{player: Player}}
    type: bool
    is: {_block([" or ".join(f"player.offered_{each.field}" for each in goods)])}
  can_hand_over:
    text: Whether this player has all that the offer asks of them.
    args: {{player: Player}}
    is: {_block([" and ".join(each.has.format(p="player") for each in goods)])}
"""


def _steps(goods: _Goods, every: list[_Goods], suffix: str) -> str:
    offered, name = f"offered_{goods.field}", "amount" if goods.is_number else "good"
    label = "hands over" + suffix.replace("_", " ")
    capacity = "" if goods.is_number else ", capacity: 'max(1, most_goods)'"
    text = f"""\
components:
  Player:
    fields:
      {offered}: {{type: {goods.offered}{capacity}, text: Their side of the offer.}}
layout:
  fields:
    Player.{offered}: {{label: {json.dumps(label, ensure_ascii=False)}, only_if_any: true}}
actions:
"""
    for verb, options, p, to, says in (
        ("give", goods.gives, "me", "responder", "you hand over"),
        ("ask", goods.asks, "responder", "me", "you ask for"),
    ):
        size = " + ".join(f"count({p}.offered_{g.field})" for g in every if not g.is_number)
        text += f"""\
  {verb}{suffix}:
    text: Add to what {says}.
    in: offering
    args:
      {name}: >-
        {options.format(p=p, to=to)}
    if: {"true" if goods.is_number else f"{size} < most_goods"}
    do: {p}.{offered} += {name if goods.is_number else f"[{name}]"}
"""
    return text


def _global_names(document: Map) -> list[Text]:
    sections = [document.section(key) for key in ("parameters", "phases", "actions", "effects")]
    sections += [document.section("values"), document.section("scoring").section("lines")]
    sections.append(document.section("components").section("Table").section("fields"))
    return [name for section in sections for name, _ in section.pairs()]


def _refuse_namesakes(root: Map, document: Map) -> None:
    mine, theirs = (
        d.section("components").section("Player").section("fields") for d in (root, document)
    )
    taken = [name for name in _global_names(root) if name in _global_names(document)]
    for name in taken + [name for name, _ in mine.pairs() if name in theirs]:
        raise error_at(name.where, f"'trading' has its own '{name}'. Rename this one.", "duplicate")


def _fill_in(root: Map, document: Map) -> None:
    """What the spec says already, such as a layout hint, stays."""
    for key, value in document.pairs():
        if isinstance(old := root.get(key), Map) and isinstance(value, Map):
            _fill_in(old, value)
        elif old is None:
            root[key] = value
