"""Puts changes into sentences, in the words of the game's own fields and layout."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from playspec.engine.execution.catalog import Catalog
from playspec.engine.observing.fields import UNSEEN
from playspec.engine.story.changes import Change, Shift
from playspec.model.components import Field
from playspec.model.prose import listed, singular

_MOST_NAMED = 8  # pieces or holders in one sentence
_MOST_PLACES = 3  # that pieces come from, or go to, before they are only counted


class Sentence(NamedTuple):
    text: str
    brief: str  # for the button of the move that would bring it about; may be empty


class _Place(NamedTuple):
    field: Field | None  # None where the viewers cannot tell, or for no place
    player: str  # whose it is, or empty
    name: str
    is_space: bool = False


class Wording:
    """`movers` are the players whose own move this is. They pay and put, where others lose."""

    def __init__(self, catalog: Catalog, movers: Iterable[str]) -> None:
        self._catalog, self._model, self._movers = catalog, catalog.model, set(movers)
        self._label = catalog.model.layout.label_of

    def _is_logged(self, field: Field) -> bool:
        """The others are the rules' own working."""
        hints = self._model.layout.field(field)
        return hints.display != "hidden" if hints.logged is None else hints.logged

    # Names

    def _item(self, kind: str, word: str) -> str:
        if word == UNSEEN:
            return f"an unseen {kind}"
        of_kind = self._model.kinds[kind]
        return of_kind.item(of_kind.face_of[word]).label

    def _holder(self, field: Field, holder: int) -> str:
        """A bare number is no name, so it gets its kind's."""
        label = self._catalog.item_label(field.holder, holder)
        return f"{field.holder} {label}" if label.isdigit() else label

    def _value(self, field: Field, value: Any) -> str:
        if isinstance(value, list):
            names = [self._value(field, each) for each in value]
            return f"{len(names)} in all" if names[_MOST_NAMED:] else ", ".join(names) or "none"
        if isinstance(value, str):
            return self._item(field.type.base, value)
        return "none" if value is None else str(value).lower()

    def _pieces(self, kind: str, words: Sequence[str]) -> str:
        counts = Counter(sorted(words, key=lambda word: (word == UNSEEN, word)))
        several = kind if kind.endswith("s") else f"{kind}s"
        if len(counts) > _MOST_NAMED:
            return f"{len(words)} {several}"

        def some(word: str, count: int) -> str:
            if word == UNSEEN and count > 1:
                return f"{count} unseen {several}"
            name = self._item(kind, word)
            return name if count == 1 else f"{count} \N{MULTIPLICATION SIGN} {name}"

        return listed([some(*each) for each in counts.items()])

    def _place(self, place: int | None) -> _Place:
        if not place:
            return _Place(None, "", "")
        field = self._catalog.field_of_place(place)
        kind = self._model.kinds[field.holder]
        holder = kind.first_piece + place - self._catalog.storage[field.label].first_place
        name = self._label(field).removeprefix("in ").removeprefix("on ")
        if field.holder in ("Table", "Player"):
            return _Place(
                field, self._holder(field, holder) if field.holder == "Player" else "", name
            )
        return _Place(field, "", self._holder(field, holder), is_space=True)

    # Pieces

    def of_shifts(self, shifts: Iterable[Shift]) -> Iterator[Sentence]:
        """Pieces that many places give to one, or one to many, are told together."""
        ways = [(s.kind, self._place(s.source), self._place(s.place), s) for s in shifts]
        ways = [way for way in ways if any(p.field and self._is_logged(p.field) for p in way[1:3])]
        spaces: dict[tuple[Field | None, _Place, bool], set[str]] = {}
        for _, source, place, _ in ways:
            for end, other, is_source in ((source, place, True), (place, source, False)):
                spaces.setdefault((end.field, other, is_source), set()).add(end.player or end.name)

        def merged(end: _Place, other: _Place, *, is_source: bool) -> _Place:
            count = len(spaces[end.field, other, is_source])
            if end.is_space and count > _MOST_PLACES:
                return end._replace(name=f"{count} places")
            return end._replace(player="") if is_source and count >= _MOST_PLACES else end

        groups: dict[tuple[str, _Place, _Place], list[str]] = {}
        for kind, source, place, shift in ways:
            ends = merged(source, place, is_source=True), merged(place, source, is_source=False)
            groups.setdefault((kind, *ends), []).extend(shift.pieces * (source != place))
        for (kind, source, place), words in groups.items():
            if words:
                yield self._shift(kind, words, source, place)

    def _shift(self, kind: str, words: list[str], source: _Place, place: _Place) -> Sentence:
        what = self._pieces(kind, words)
        origin = f" from {source.player or source.name}" * bool(source.field)
        if place.player and place.player == source.player:
            way = f"from {source.name} to {place.name}"
            return Sentence(f"{place.player} moves {what} {way}", f"{what} to {place.name}")
        if place.player:
            verb = "takes" if place.player in self._movers and origin else "gets"
            where = f" into {place.name}" * self._is_one_of_several(place.field)
            return self._for(place.player, f"{verb} {what}{origin}{where}", f"+{what}")
        target = f" {'on' if place.is_space else 'in'} {place.name}"
        if source.player in self._movers and place.field:
            return Sentence(f"{source.player} puts {what}{target}", f"{what} to {place.name}")
        goal = f" to {place.name}" * bool(place.field)
        if source.player:
            return self._for(source.player, f"loses {what}{goal}", f"-{what}")
        text = f"{what} {'go' if words[1:] else 'goes'}{origin}{goal}"
        return Sentence(text, f"{what}{goal or origin}" * (UNSEEN not in words))  # a mere refill

    def _is_one_of_several(self, place: Field | None) -> bool:
        """Of a player's places for such pieces. A hand is where pieces are taken to anyway."""
        if place is None or place.name == "hand":
            return False
        own = (each for each in self._model.fields if each.holder == "Player" and each.place)
        return sum(each.type.base == place.type.base for each in own) > 1

    def _for(self, player: str, deed: str, brief: str) -> Sentence:
        return Sentence(
            f"{player} {deed}", brief if player in self._movers else f"{player} {brief}"
        )

    # Fields

    def of_step(self, left: Change, came: Change) -> Iterator[Sentence]:
        field = left.field

        def piece(word: str) -> str:
            is_owner = field.type.base == "Player"
            return f"{word}'s {self._label(field)}" if is_owner else self._value(field, word)

        if self._is_logged(field):
            origin, target = (self._holder(field, each.holder) for each in (left, came))
            taking = f"takes {piece(came.old)}" if came.old else ""
            way = f"{piece(left.old)} moves from {origin} to {target}"
            yield Sentence(way + f" and {taking}" * bool(taking), taking)

    def of_changes(self, changes: Iterable[Change]) -> Iterator[Sentence]:
        """Holders that changed alike are told together, and so are one player's amounts."""
        amounts: dict[tuple[str, str], list[str]] = {}
        alike: dict[tuple[Field, str, str, str], list[Change]] = {}
        for change in (each for each in changes if self._is_logged(each.field)):
            field, holder, key, old, new = change
            if field.is_amount and "Player" in (field.holder, field.key):
                size = abs(new - old)
                noun = singular(self._label(field)) if size == 1 else self._label(field)
                if field.holder == "Player":
                    noun = self._item(field.key, key) if key else noun
                else:
                    noun += f" on {self._holder(field, holder)}" * (field.holder != "Table")
                player = self._holder(field, holder) if field.holder == "Player" else key
                pays = player in self._movers and field.holder == "Player"
                verb = "gains" if new > old else "pays" if pays else "loses"
                amounts.setdefault((player, verb), []).append(f"{size} {noun}")
            else:
                was = repr(old) if field.is_amount or field.type.base in self._model.kinds else ""
                alike.setdefault((field, key, was, repr(new)), []).append(change)
        yield from self._placed(amounts)
        yield from self._taken_back(amounts, alike)
        for (player, verb), parts in sorted(amounts.items(), key=lambda each: each[0][0]):
            brief = ", ".join(f"{'+' if verb == 'gains' else '-'}{each}" for each in parts)
            yield self._for(player, f"{verb} {listed(parts)}", brief)
        for group in alike.values():
            text = self._change(group[0], [self._holder(each.field, each.holder) for each in group])
            first = group[0]
            is_own_flag = first.field.holder == "Player" and first.new is True
            # "Has passed" on a button would read as a fact. The action's text says it better.
            is_plain = is_own_flag and text.partition(":")[0] in self._movers
            yield Sentence(text, "" if is_plain else self._to_the_mover(text))

    def _placed(self, amounts: dict[tuple[str, str], list[str]]) -> Iterator[Sentence]:
        """Takes out what a player has paid and gained on a space alike, as a worker is."""
        for (player, _), paid in [each for each in amounts.items() if each[0][1] == "pays"]:
            gained = amounts.get((player, "gains"), [])
            for there in [
                each for each in gained if each.partition(" on ")[0] in set(paid) - {each}
            ]:
                paid.remove(there.partition(" on ")[0])
                gained.remove(there)
                yield Sentence(f"{player} puts {there}", f"puts {there}")
        for key in [key for key, parts in amounts.items() if not parts]:
            del amounts[key]

    def _taken_back(
        self, amounts: dict[tuple[str, str], list[str]], alike: dict[Any, list[Change]]
    ) -> Iterator[Sentence]:
        """Takes out a player's markers that left their spaces and joined their stock."""
        for key, group in [*alike.items()]:
            field, _, _, player, new = group[0]
            if new or field.type.base != "Player" or not isinstance(player, str):
                continue
            noun, gained = self._label(field), amounts.get((player, "gains"), [])
            if (pieces := f"{len(group)} {noun}{'s' * bool(group[1:])}") in gained:
                gained.remove(pieces)
                del alike[key]
                spaces = listed([self._holder(field, each.holder) for each in group])
                yield self._for(player, f"takes {pieces} back from {spaces}", f"{pieces} back")
                if not gained:
                    del amounts[player, "gains"]

    def _to_the_mover(self, text: str) -> str:
        """A button need not name the one who presses it."""
        for mover in self._movers:
            for verb, sign in ((" gets ", "+"), (" loses ", "-"), (": ", ""), (" joins ", "join ")):
                if text.startswith(mover + verb):
                    return sign + text.removeprefix(mover + verb)
        return text

    def _change(self, change: Change, holders: list[str]) -> str:
        field, _, key, old, new = change
        name = self._label(field) + (f" {self._item(field.key, key)}" if key else "")
        who = listed(holders) if len(holders) <= _MOST_NAMED else f"{len(holders)} {field.holder}s"
        kind = None if field.type.order and not key else self._model.kinds.get(field.type.base)
        if kind and kind.name == "Player" and field.holder not in ("Table", "Player"):
            is_title = name == "owner" or name.endswith(" by")
            what = who if is_title else f"{name} on {who}"
            if not new:
                return f"{old} loses {what}"
            return f"{new} gets {what}" + f" from {old}" * bool(old)
        if kind and kind.board and field.holder != "Table" and old and new:
            way = f"from {self._value(field, old)} to {self._value(field, new)}"
            return f"{who} {'move' if holders[1:] else 'moves'} {way}"
        if field.type.base == "Player" and isinstance(new, list) and new and new[:-1] == old:
            where = f" on {who}" if field.holder not in ("Table", "Player") else f" of {who}"
            return f"{self._value(field, new[-1])} joins {name}{where * (field.holder != 'Table')}"
        subject = name if field.holder == "Table" else f"{who}: {name}"
        if isinstance(new, bool):
            return subject if new else f"{subject.removesuffix(name)}no longer {name}"
        step = f" {new - old:+}," if field.is_amount else " is" * (field.holder == "Table")
        return f"{subject}{step} now {self._value(field, new)}"
