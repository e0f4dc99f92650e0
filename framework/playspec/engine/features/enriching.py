"""The further columns that a network is given: bins, pairs of cells, and the spec's own rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice, pairwise, product
from typing import NamedTuple

from playspec.engine.execution.catalog import Catalog
from playspec.engine.features.columns import CELLS_IN_A_WORD, Cell, Column, Columns
from playspec.model.components import Field, Kind
from playspec.model.game import Model
from playspec.runtime.learning import workspace as w

_MOST_OF_A_FIELD = 6000  # columns
_MOST_BINNED = 32  # numbers of one field
_MOST_PAIRS, _MOST_FACES_IN_A_PAIR = 12_000, 40
_MOST_HOLDINGS = 12  # of a player
FEW_ITEMS = 24
VARIABLE = "variable "  # and a number, which a mod may change


class RuleFeature(NamedTuple):
    """A score line is worked out for each player, unless only their own is known to them.

    A value is worked out for the viewer: once, for each of a few items, or summed over the items
    that they own.
    """

    name: str
    is_public: bool = True


def owner_field(model: Model, kind: Kind) -> Field | None:
    """The first that can say whose an item is."""
    own = (f for f in model.fields if f.holder == kind.name and f.type.base == "Player")
    return next((f for f in own if not (f.is_constant or f.type.order or f.is_concealed)), None)


class RichColumns(Columns):
    """A pair's or a rule's column has the player whose it is, or 0, as its `key`."""

    def __init__(self, catalog: Catalog, rules: Sequence[RuleFeature]) -> None:
        super().__init__(catalog, _MOST_OF_A_FIELD)
        self.variables = [*self._variables()]
        self._add_own_questions()
        for field in self.fields:
            self._add_bins(field)
            self._add_standings(field)
        self._add_holdings()
        self._pair_columns: dict[str, int] = {}
        for pair in islice(self._pairs(), _MOST_PAIRS):
            self._add_pair(*pair)
        exports = enumerate(catalog.description.exports)
        numbers = {each.name: n for n, each in exports if each.role in ("line", "feature")}
        self.rules = [
            record
            for each in rules
            if each.name in numbers
            for record in self._rule_records(each, numbers[each.name])
        ]

    def _variables(self) -> Iterator[list[int]]:
        """For each wait site, the words of its frame that are no secret, each with its column."""
        facts, numbers = self._facts, count()
        for site, (start, end) in enumerate(pairwise(facts["saved_from"]), 1):
            words = [each for each in facts["saved_words"][start:end] if each > 0]
            words = [each for each in words if each not in self._secret_words(site)]
            names = (f"{VARIABLE}{next(numbers)}" for _ in words)
            yield [
                n
                for word, name in zip(words, names, strict=True)
                for n in (word, self._add_number(name))
            ]

    def _secret_words(self, site: int) -> list[int]:
        start, end = self._facts["frame_slots"][site : site + 2]
        words: list[int] = self._facts["slots"][3 * start + 2 : 3 * end : 3]
        return words

    def _add_number(self, name: str, player: int = 0) -> int:
        bins = (Column("rule bin", n, key=player, name=name) for n in range(w.BINS))
        return self.add([Column("rule", key=player, name=name), *bins])

    def _add_own_questions(self) -> None:
        """To be asked for a whole turn is worth far more than to be asked for a bid."""
        asked = {n: each for n, each in enumerate(self.columns) if each.part == "asking"}
        first = self.add(each._replace(part="asked") for each in asked.values())
        self.header["own_question"] = first - min(asked, default=first)

    def _add_standings(self, field: Field) -> None:
        kind, players = self.model.kinds[field.holder], range(1, self.model.seats + 1)
        is_contest = field.key == "Player" and field.type.base == "int" and len(players) > 1
        if is_contest and len(kind.pieces) * len(players) * w.RANKS <= _MOST_OF_A_FIELD:
            for cell in self.cells(field):
                face = kind.faces[cell.piece]
                ranks = ((n, player) for player in players for n in range(w.RANKS))
                first = self.add(Column("standing", n, field, face, player) for n, player in ranks)
                self.add_reader(cell, w.STANDINGS, first)

    def _add_holdings(self) -> None:
        """A worker on a market is worth what its owner can spend, which no sum of the two says."""
        own = [f for f in self.fields if f.holder == "Player" and not (f.is_concealed or f.key)]
        counts = (
            f for f in own if f.place == "zone" or (f.type.base == "int" and not f.type.order)
        )
        held = [[*self.cells(field)] for field in islice(counts, _MOST_HOLDINGS)]
        for (claim, player), cells in islice(product(self._workers(), held), _MOST_PAIRS):
            second, site = cells[player - 1], self.model.kinds[claim.field.holder]
            kind = self.model.kinds.get(second.field.type.base)
            words = self._facts["kind_words"][kind.number] if kind else 0
            place = site.words[site.faces[claim.piece] - 1]
            name = f"{claim.field.label} on {place} with {second.field.label}"
            column = self.add([Column("holding", key=player, name=name)])
            claimant = 0 if claim.field.key else player
            self.add_reader(claim, w.HOLDING, column, second, extent=words, claimant=claimant)

    def _workers(self) -> Iterator[tuple[Cell, int]]:
        """The claims that are on no board, each with a player whose it can be."""
        for kind in self.model.kinds.values():
            is_site = kind.name not in ("Table", "Player") and not kind.board
            for claim, player in self._claims(kind) if is_site else ():
                if player:
                    yield claim, player
                elif claim.field.type.base == "Player":
                    yield from ((claim, each) for each in range(1, self.model.seats + 1))

    def _add_bins(self, field: Field) -> None:
        kind, is_list = self.model.kinds[field.holder], field.type.order and not field.key
        keys, is_number = self._keys(field), field.type.base == "int"
        if len(kind.pieces) * len(keys) > _MOST_BINNED or not (is_number or is_list):
            return
        for cell, key in ((cell, key) for cell in self.cells(field) for key in keys):
            part = "bin" if is_number else "size"
            face = kind.faces[cell.piece]
            first = self.add(Column(part, n, field, face, key) for n in range(w.BINS))
            if field.place == "zone":
                words = self._facts["kind_words"][self.model.kinds[field.type.base].number]
                self.add_reader(cell, w.SIZE, first, extent=words)
            else:
                reading = w.BINNED_ENTRIES if is_number and is_list else w.BINNED
                self.add_reader(cell._replace(at=cell.at + key), reading, first)

    def _plain_cells(self, kind: Kind) -> dict[int, list[Cell]]:
        """By holder: the public cells that hold a number, a truth or one of a few items."""
        found: dict[int, list[Cell]] = {piece: [] for piece in kind.pieces}
        for field in (each for each in self.fields if each.holder == kind.name):
            held = self.model.kinds.get(field.type.base)
            is_few = not held or (len(held.items) <= _MOST_FACES_IN_A_PAIR and not held.is_secret)
            is_single = field.place == "slot" or not field.type.order
            if is_few and is_single and not field.is_concealed and not kind.is_secret:
                for cell in self.cells(field):
                    found[cell.piece].append(cell._replace(at=cell.at + (field.place == "slot")))
        return found

    def _claims(self, kind: Kind) -> Iterator[tuple[Cell, int]]:
        """The cells that say that a player has something there, with that player if it is fixed."""
        for cells in self._plain_cells(kind).values():
            held = ((cell, self.model.kinds.get(cell.field.type.base)) for cell in cells)
            yield from ((cell, 0) for cell, of in held if of and any(owners_of(self.model, of)))
        for field in (each for each in self.fields if each.holder == kind.name):
            if field.key == "Player" and not field.is_concealed and not kind.is_secret:
                for cell in self.cells(field):
                    players = range(1, self.model.seats + 1)
                    yield from ((cell._replace(at=cell.at + each), each) for each in players)

    def _surroundings(self, kind: Kind, piece: int) -> Iterator[tuple[str, Kind, int]]:
        """The item itself, what its data name, and the spaces around those."""
        places = [("", kind, piece)]
        for field in self.model.data_fields(kind.name).values():
            named, datum = self.model.kinds.get(field.type.base), field.data[kind.faces[piece] - 1]
            if named and named.board and isinstance(datum, int) and datum:
                places.append((f"{field.name} ", named, datum))
        for way, of, at in places:
            yield way, of, at
            if of.board and of.first_piece == 1:
                near = of.board.neighbours[at - 1]
                yield from ((f"{way}beside ", of, each) for each in near)
                corners = set(of.board.around[at - 1]) - set(near)
                yield from ((f"{way}around ", of, each) for each in sorted(corners))

    def _pairs(self) -> Iterator[tuple[Cell, int, str, Cell]]:
        """Those on one item come first, in case there are too many."""
        kinds = [each for each in self.model.kinds.values() if each.name not in ("Table", "Player")]
        plain = {kind.name: self._plain_cells(kind) for kind in self.model.kinds.values()}
        for is_near in False, True:
            for kind, (claim, player) in ((k, each) for k in kinds for each in self._claims(k)):
                for way, of, piece in self._surroundings(kind, claim.piece):
                    if way.endswith(("beside ", "around ")) == is_near:
                        others = (c for c in plain[of.name].get(piece, ()) if c != claim)
                        yield from ((claim, player, way, other) for other in others)

    def _add_pair(self, claim: Cell, player: int, way: str, other: Cell) -> None:
        first_kind, second_kind = (self.model.kinds.get(c.field.type.base) for c in (claim, other))
        firsts = [(player, "")] if player or not first_kind else sides_of(self.model, first_kind)
        seconds = [(0, "")] if other.bank == "numbers" else [(0, "no"), (0, "yes")]
        seconds = [(0, "none"), *sides_of(self.model, second_kind)] if second_kind else seconds
        title = f"{claim.field.label} with {way}{other.field.label}"
        if (key := f"{title} {player}") not in self._pair_columns:
            self._pair_columns[key] = self.add(
                Column("pair", key=owner, name=f"{title}: {a} {_relation(owner, second)}{b}")
                for owner, a in firsts
                for second, b in seconds
            )
        rest: dict[str, int | str] = {"extent": len(seconds)}
        rest |= {"faces": first_kind.name} if first_kind and not player else {}
        if other.bank == "small":
            self.tables[""] = 0, 1
            rest["second_faces"] = second_kind.name if second_kind else ""
        self.add_reader(claim, w.PAIR, self._pair_columns[key], other, **rest)

    def _rule_records(self, feature: RuleFeature, number: int) -> Iterator[dict[str, int]]:
        export, players = self.catalog.description.exports[number], range(1, self.model.seats + 1)
        kind = self.model.kinds[export.parameters[0].base] if export.parameters else None
        is_line = int(export.role == "line")
        common = {"export": number, "known_to": -1, "is_line": is_line}
        common["reads"] = self.mask_of(self._read_by(feature.name))

        def columns(name: str, player: int = 0) -> dict[str, int]:
            return {"rule_column": self._add_number(name, player), "is_binned": 1}

        if is_line:
            for player in players:
                known_to = -1 if feature.is_public else 1 << player
                own = {"subject": player, "known_to": known_to}
                yield common | own | columns(feature.name, player)
        elif not kind or kind.name == "Player":
            yield common | columns(feature.name)
        elif not (field := owner_field(self.model, kind)):
            for face, word in enumerate(kind.words, 1):
                first = self.add([Column("rule", name=f"{feature.name}({word})")])
                yield common | {"argument": face, "rule_column": first}
        else:
            common["reads"] |= self.mask_of([field.label])
            owned = {"argument": len(kind.items), "owner_at": next(self.cells(field)).at}
            yield common | owned | columns(feature.name)

    def _read_by(self, name: str) -> Iterator[str]:
        for rule in (each for each in self.model.with_role("line", "value") if each.name == name):
            for each in self.model.reached_from(rule):
                yield from each.footprint.reads

    def mask_of(self, labels: Iterable[str]) -> int:
        """Fields may share a bit. Bit 0 is for a change in who has lost."""
        numbers = {field.label: number for number, field in enumerate(self.fields)}
        return sum({1, *(2 << numbers[each] % 62 for each in labels if each in numbers)})

    def fields_by_word(self) -> list[int]:
        masks = [0] * self._facts["field_words"]
        for field in self.fields:
            stored, each = self.catalog.storage[field.label], CELLS_IN_A_WORD
            end = stored.start + stored.stride * len(self.model.kinds[field.holder].pieces)
            bit = self.mask_of([field.label]) - 1
            for word in range(stored.start // each[stored.bank], -(-end // each[stored.bank])):
                masks[word] |= bit
        return masks


def owners_of(model: Model, kind: Kind) -> list[int]:
    """By item: the player whom it is, or whom its data name; or 0."""
    if kind.name == "Player":
        return [*range(1, len(kind.items) + 1)]
    named = (f for f in model.data_fields(kind.name).values() if f.type.base == "Player")
    field = next((each for each in named if not each.type.order), None)
    data = field.data if field else [0] * len(kind.items)
    return [each if isinstance(each, int) else 0 for each in data]


def sides_of(model: Model, kind: Kind) -> list[tuple[int, str]]:
    """By item: its owner, and a name that it shares with its counterparts on other sides."""
    owners = owners_of(model, kind)
    return [
        (owner, f"#{owners[:at].count(owner)}" if owner else kind.words[at])
        for at, owner in enumerate(owners)
    ]


def _relation(first: int, second: int) -> str:
    return "" if not second else "its own " if first == second else "another's "
