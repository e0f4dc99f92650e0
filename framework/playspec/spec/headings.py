"""Decides what each column of a table is for, from its heading."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from playspec.errors import Problem, suggest
from playspec.spec.nodes import Text
from playspec.spelling import folded

NAME, COPIES, TEXT = "name", "copies", "text"
UNREAD = "none"  # in `columns`, for a column that is only kept as text

# The likeliest come first. Letter case, spaces and punctuation play no part.
_NAMES = (
    "name cardname title cardtitle card nom nombre nome naam namn navn nazwa kartenname titel "
    "titre título titolo название 名称 名稱 名字 名前 卡名 卡牌名称 卡牌名稱 カード名 이름"
)
_QUANTITIES = (
    "copies quantity qty count cardcount deckcount ofcopies numcopies noofcopies numberofcopies "
    "ofcards numcards noofcards numberofcards indeck numberindeck copiesindeck qtyindeck "
    "anzahl stückzahl kopien quantité qté exemplaires cantidad copias cópias quantità copie "
    "quantidade qtd aantal antal ilość počet adet количество колво 数量 數量 张数 張數 枚数 수량"
)
_TEXTS = (
    "text rulestext cardtext rules description effect ability effecttext abilitytext desc maintext "
    "texte texto testo tekst effet effets efecto effekt beschreibung descripción opis текст "
    "описание эффект 效果 効果 描述 テキスト 효과"
)
_USUAL = {NAME: _NAMES.split(), COPIES: _QUANTITIES.split(), TEXT: _TEXTS.split()}


def column_key(heading: str) -> str:
    """`Build Level` and `build_level` are the same column."""
    return re.sub(r"[\s-]+", "_", heading.strip()).casefold()


def _letters(heading: str) -> str:
    return folded(heading).replace("_", "")


def is_name_or_quantity(heading: str) -> bool:
    return _letters(heading) in (*_USUAL[NAME], *_USUAL[COPIES])


@dataclass(frozen=True)
class Column:
    """`key` is what it gives each item, and `part` the `wood` of `cost.wood`."""

    heading: Text
    key: str
    part: str = ""


@dataclass(frozen=True)
class Headings:
    """What one kind reads: its `keys`, some of them also `in_parts`, and its own `columns`."""

    kind: str = "Card"
    keys: Collection[str] = ()
    in_parts: Collection[str] = ()
    mapped: Mapping[Text, Text] = field(default_factory=dict)
    reads_hash: bool = True  # whether a quantity's heading may start with '#'

    def knows(self, heading: str) -> bool:
        return any(self._claims(heading)) or self._mapping_of(heading) is not None

    def assign(self, header: Mapping[int, Text], problems: list[Problem]) -> dict[int, Column]:
        """The columns that are read, by position. Of two for one key, the likelier is read."""
        problems += self._wrong_mappings(header.values())
        best: dict[tuple[str, str], tuple[int, int]] = {}
        claims = (
            (rank, position, key, part)
            for position, heading in header.items()
            for rank, key, part in self._claims(heading)[:1]
        )
        for rank, position, key, part in sorted(claims):
            rival_rank, rival = best.setdefault((key, folded(part)), (rank, position))
            is_second_quantity = key == COPIES and rival_rank > 1
            if rival != position and (rank == rival_rank or is_second_quantity):
                problems.append(_rivalry(key, header[rival], header[position]))
        return {
            position: Column(header[position], *self._claims(header[position])[0][1:])
            for _, position in sorted(best.values(), key=lambda each: each[1])
        }

    def _mapping_of(self, heading: str) -> Text | None:
        wanted = column_key(heading)
        return next((to for each, to in self.mapped.items() if column_key(each) == wanted), None)

    def _claims(self, heading: str) -> list[tuple[int, str, str]]:
        """Each thing that the column could give, with a rank. The lowest is the surest."""
        if (target := self._mapping_of(heading)) is not None:
            return [(0, *each) for each in self._exactly(target)]
        claims = [(1, *each) for each in self._exactly(heading)]
        letters = _letters(heading)
        if heading.startswith("#"):  # which leaves any other column out
            is_quantity = self.reads_hash and letters in _USUAL[COPIES]
            return [(3, COPIES, "")] * is_quantity
        claims += [(2, key, "") for key in self.keys if _letters(key) == letters]
        kind = _letters(self.kind)
        own = {NAME: [f"{kind}name", kind], COPIES: [f"{kind}count"], TEXT: [f"{kind}text"]}
        for key, usual in _USUAL.items():
            if letters in (known := [*usual, *own[key]]):
                claims.append((3 + known.index(letters) * (key != COPIES), key, ""))
        return claims

    def _exactly(self, heading: str) -> list[tuple[str, str]]:
        wanted = column_key(heading)
        whole, _, part = wanted.partition(".")
        found = [(key, "") for key in (*self.keys, *_USUAL) if column_key(key) == wanted]
        return found or [(key, part) for key in self.in_parts if part and column_key(key) == whole]

    def _wrong_mappings(self, headings: Collection[Text]) -> list[Problem]:
        problems, present = [], set(map(column_key, headings))
        for heading, target in self.mapped.items():
            if target != UNREAD and not self._exactly(target):
                hint = suggest(target, [*_USUAL, *self.keys, UNREAD])
                message = f"{self.kind} has no field or rule '{target}'.{hint}"
                problems.append(Problem(message, target.where, "unknown-name"))
            elif target != UNREAD and column_key(heading) not in present:
                message = f"The table has no column '{heading}'.{suggest(heading, headings)}"
                problems.append(Problem(message, heading.where, "unknown-name"))
        return problems


def leaving_out(heading: str) -> str:
    """How a spec says that no rule reads this column."""
    return f'`columns: {{"{heading}": {UNREAD}}}`'


def _rivalry(key: str, first: Text, second: Text) -> Problem:
    if column_key(first) == column_key(second):
        return Problem(f"The column '{second}' is given twice.", second.where, "duplicate")
    message = (
        f"The columns '{first}' and '{second}' could both give '{key}'. "
        f"Say which is not meant, as in {leaving_out(second)} beside 'table'."
    )
    return Problem(message, second.where, "duplicate")
