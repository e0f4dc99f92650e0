"""Checks `decks`: the list that each seat starts with, from the spec or from `--deck`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping

from playspec.dsl import tree as t
from playspec.dsl.expressions import Expressions
from playspec.dsl.kinds import INT, Field, Item, Kind, item_type, list_type
from playspec.dsl.parser import parse_formula
from playspec.dsl.rulebook import Rulebook
from playspec.dsl.scope import Names, Scope
from playspec.dsl.spaces import MOST_PIECES
from playspec.errors import Location, Source, error_at, suggest
from playspec.model.components import Deck
from playspec.spec.deck_lists import DeckReader, Entry, count_in
from playspec.spec.merge import Spec
from playspec.spec.nodes import Map, Text
from playspec.spec.sources import GivenDeck
from playspec.spelling import Spellings


class Decks:
    def __init__(self, names: Names, spec: Spec) -> None:
        self._names, self._spec, self._node = names, spec, spec.root.section("decks")
        self._code = Expressions(Scope(names, pure="a component"))
        self._dealt: list[tuple[str, Counter[Item]]] = []  # by seat

    def _field(self) -> Field | None:
        holder, _, name = (self._node.text("in") or "").rpartition(".")
        field = self._names.kinds["Player"].fields.get(name) if holder == "Player" else None
        return field if field and field.place in ("zone", "pile") else None

    def stock(
        self, kind: Kind, items: Mapping[str, Item], find: Callable[[str], list[str]]
    ) -> None:
        """Reads the lists, if they are of this kind, and gives each item enough copies."""
        if not (field := self._field()) or field.contents is not kind:
            return
        cards, lists = _Cards(self._names, kind, items, find), {}
        for name, node in self._node.section("lists").pairs():
            if isinstance(node, Map):
                pairs = node.pairs()
                entries = [Entry(card, count_in(n)) for card, n in pairs if isinstance(n, Text)]
                lists[str(name)] = self._counted(cards, entries, name.where)
            elif isinstance(node, Text):
                entries = cards.read(self._spec.tables[node.where])
                lists[str(name)] = self._counted(cards, entries, name.where)
        for seat in range(self._names.seats):
            with self._names.recovering():
                if given := self._spec.sources.decks.get(seat):
                    self._dealt.append(self._given(cards, given, lists))
                elif lists:
                    self._dealt.append(list(lists.items())[seat % len(lists)])
        for item, needed in sum((deck for _, deck in self._dealt), Counter[Item]()).items():
            item.copies = max(item.copies, needed)

    def _given(
        self, cards: _Cards, given: GivenDeck, lists: Mapping[str, Counter[Item]]
    ) -> tuple[str, Counter[Item]]:
        text = given.source.text.strip()
        where = Location(given.source, 0, len(text.partition("\n")[0]))
        if text in lists:
            return text, lists[text]
        if text == given.label:
            message = f"There is no deck list or file '{text}'.{suggest(text, lists)}"
            raise error_at(where, message, "unknown-name")
        return given.label, self._counted(cards, cards.read(given.source), where)

    def _counted(self, cards: _Cards, entries: list[Entry], where: Location) -> Counter[Item]:
        deck, found = Counter[Item](), len(self._names.problems)
        most = self._node.text("most_copies")
        limit = self._code.number(parse_formula(most)) if most else MOST_PIECES
        for name, count in entries:
            with self._names.recovering():
                deck[item := cards.named(name)] += 1 if count is None else count
                if deck[item] > limit:
                    message = f"A deck may hold {limit:,} of {item.label}, and not {deck[item]:,}."
                    raise error_at(name.where, message, "bad-value")
        if len(self._names.problems) == found:
            with self._names.recovering():
                self._check_size(deck.total(), where)
        return +deck

    def _check_size(self, size: int, where: Location) -> None:
        if text := self._node.text("size"):
            syntax = parse_formula(text)
            ends = [
                self._code.number(e) for e in (syntax.given if syntax.rule == "range" else [syntax])
            ]
            if not ends[0] <= size <= ends[-1]:
                message = (
                    f"This deck has {size:,}, and the game needs {' to '.join(map(str, ends))}."
                )
                raise error_at(where, message, "bad-value")
        elif not size:
            raise error_at(where, "This deck is empty.", "bad-value")

    def deal(self, book: Rulebook) -> t.Block:
        """Sends each seat's cards to its place."""
        if "decks" not in self._spec.root:
            return ()
        field, where = self._field(), self._spec.root.key("decks").where
        if field is None:
            message = "'decks' needs 'in': a zone or pile of Player, such as Player.deck."
            raise error_at((self._node.text("in") or self._node).where, message, "wrong-type")
        if len(self._dealt) < book.seats:
            raise error_at(where, "'decks' needs 'lists', with at least one.", "missing-key")
        unused = {item: iter(item.pieces) for item in field.contents.items}
        labels = Counter(item.label for item in unused)  # namesakes go by their words
        cards, body = list_type(item_type(field.contents)), list[t.Statement]()
        for player, (name, deck) in enumerate(self._dealt, 1):
            # In the order declared, so that the order of a list's lines plays no part.
            counts = sorted(deck.items(), key=lambda each: each[0].face)
            pieces = tuple(next(unused[item]) for item, count in counts for _ in range(count))
            place = t.Read(where, field.type, field, t.Const(where, INT, player))
            body.append(t.Transfer(where, t.Const(where, cards, pieces), None, place))
            body.append(t.Command(where, t.Verb.SHUFFLE, (place,)))
            listed = ((str(i.label if labels[i.label] == 1 else i.name), n) for i, n in counts)
            book.decks.append(Deck(name, tuple(listed)))
        return tuple(body)


class _Cards:
    """One kind's items, as lists name them."""

    def __init__(
        self, names: Names, kind: Kind, items: Mapping[str, Item], find: Callable[[str], list[str]]
    ) -> None:
        self._names, self._kind, self._items, self._strictly = names, kind, items, find
        self._labels = [each.label for each in items.values()]
        self._spellings = Spellings((word, item.label) for word, item in items.items())

    def _find(self, text: str) -> list[str]:
        return self._strictly(text) or self._spellings.find(text)

    def read(self, source: Source) -> list[Entry]:
        reader = DeckReader(self._find, self._labels)
        entries = reader.read(source)
        self._names.warnings += reader.warnings
        return entries

    def named(self, name: Text) -> Item:
        if not (words := self._find(name)):
            message = f"There is no {self._kind.name} '{name}'.{suggest(name, self._labels)}"
            raise error_at(name.where, message, "unknown-name")
        if words[1:]:
            message = f"Several are named '{name}'. Write {' or '.join(words[:12])}."
            raise error_at(name.where, message, "ambiguous-name")
        return self._items[words[0]]
