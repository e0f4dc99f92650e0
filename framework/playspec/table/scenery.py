"""What to draw for one seat, in any game. `scene.py` describes the data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, cast

from playspec.compiler.program import ArgumentInfo, FieldInfo
from playspec.engine.game import Game
from playspec.engine.inside import blueprint_of, catalog_of, runner_of
from playspec.engine.observing.view import UNSEEN
from playspec.engine.state import State
from playspec.table.boards import Boards
from playspec.table.hints import Hints, check_layout
from playspec.table.looks import all_looks, colour_in, field_label, item_id, prose
from playspec.table.scene import Area, Board, Entry, Marker, Move, Scene, Space, Word
from playspec.table.scores import Scorer

_FROM_VIEW = ("game", "seat", "over", "actors", "asking", "prompt", "picked", "time", "deadline")
_MOST_SPREAD = 12  # a longer pile shows only its top


class Scenery:
    """Makes the scenes of one game. Make it once, and share it between tables and threads.

    Making it raises a SpecError if a layout hint names nothing. What it gives for a seat depends
    on nothing that the seat cannot know. Scenes share their parts, so do not change them.
    """

    def __init__(self, game: Game) -> None:
        check_layout(blueprint_of(game))
        self._game, self._catalog, self._hints = game, catalog_of(game), Hints(blueprint_of(game))
        self.items = all_looks(self._catalog, self._hints)
        self.title = str(self._hints.layout.text("title") or game.name)
        self._boards = Boards(self._catalog, self._hints, self.items)
        self._scorer = Scorer(game)
        self._blanks = {f.label: self._blank_entry(f) for f in self._boards.fields}

    def scene(self, state: State, seat: int | None) -> Scene:
        """The table as this seat sees it, or with None as a spectator does.

        Others' `countable` fields are concealed until the game is over.
        """
        view, held = state.view(seat), defaultdict[str, list[Entry]](list)
        markers = defaultdict[str, list[Marker]](list)
        for field, holder, entry in self._entries(view):
            spaces = [self._boards.space_of.get(each) for each in entry["pieces"]]
            if self._boards.is_position(field) and spaces and spaces[0]:
                markers[spaces[0]].append(self._marker(holder, entry))
                if field.holder not in ("Table", "Player"):
                    continue
            held[self._boards.space_of.get(holder, holder)].append(entry)
        players = [
            Area(id=(id_ := item_id("Player", name)), name=name, seat=None, entries=held[id_])
            for name in self._catalog.kinds["Player"].items
        ]
        for number, area in enumerate(players[: self._game.players]):
            area["seat"] = number
            area["entries"] += self._totals(area)
        scene = {key: view[key] for key in (*_FROM_VIEW, "lost", "winners")} | {
            "title": self.title,
            "is_timed": self._catalog.description.is_timed,
            "items": self.items,
            "boards": [self._laid(board, held, markers) for board in self._boards.empty],
            "players": players,
            "table": held[item_id("Table", self._catalog.kinds["Table"].items[0])],
            "scores": self._scorer.scores(state, seat),
        }
        return cast(Scene, scene)

    def moves(self, state: State, seat: int | None) -> list[Move]:
        """The seat's legal moves, word by word. Mistakes are among them, and look like the rest."""
        found, actions = [], self._hints.root.section("actions")
        for action in [] if seat is None else sorted(state.legal_actions(seat)):
            move, texts = runner_of(state).moves.split(action)
            pairs = zip(move.arguments, texts, strict=True)
            words = [self._word(argument, text) for argument, each in pairs for text in each]
            text = " ".join([move.name, *(word["text"] for word in words)])
            help_ = prose(actions.section(move.name).text("text"))
            found.append(Move(text=text, name=move.name, help=help_, words=words))
        return found

    def _word(self, argument: ArgumentInfo, text: str) -> Word:
        item, position = item_id(argument.base, text), ""
        if argument.base in self._catalog.kinds and item not in self.items:
            name, _, position = (
                (UNSEEN, "", text[1:]) if text[0] == UNSEEN else text.rpartition("@")
            )
            item = item_id(argument.base, name)
        return Word(
            text=text,
            argument=argument.name,
            item=item if item in self.items else None,
            space=self._boards.space_of.get(item),
            position=int(position) if position.isdigit() else None,
        )

    def _entries(self, view: dict[str, Any]) -> Iterator[tuple[FieldInfo, str, Entry]]:
        for field in self._boards.fields:
            kind = self._catalog.kinds[field.holder]
            for face, name in enumerate(kind.items, 1):
                label = self._catalog.label(field, face)
                is_own = field.holder == "Player" and face - 1 == view["seat"]
                is_concealed = field.countable and not is_own and not view["over"]
                value = view["fields"].get(label, [])
                for each in [value] if kind.first_piece == 1 else value:  # one for each copy
                    entry = self._filled(field, label, each, is_concealed)
                    if not (entry["is_blank"] and self._hints.field(field).flag("only_if_any")):
                        yield field, item_id(kind.name, name), entry

    def _blank_entry(self, field: FieldInfo) -> Entry:
        hint, has_items = self._hints.field(field), field.type.base in self._catalog.kinds
        if field.place or field.key:
            form = field.place or "tally"
        elif field.type.order:
            form = "list" if has_items else "numbers"
        else:
            form = "item" if has_items else "number" if field.type.base == "int" else "flag"
        declared = self._hints.declaration(field.holder).section("fields").section(field.name)
        return Entry(
            id=field.label,
            name=field.name,
            label=str(hint.text("label") or field_label(field.name)),
            icon=str(hint.text("icon") or ""),
            colour=colour_in(hint),
            text=prose(declared.text("text")),
            form=form,
            display=str(hint.text("display") or ""),
            value=None,
            pieces=[],
            is_concealed=False,
            is_blank=True,
        )

    def _filled(self, field: FieldInfo, label: str, value: Any, is_concealed: bool) -> Entry:
        entry, base = self._blanks[field.label].copy(), field.type.base
        entry["id"], entry["is_concealed"] = label, is_concealed
        if field.key:
            entry["value"] = {item_id(field.key, key): each for key, each in value.items()}
            value = any(value.values())
        elif base in self._catalog.kinds:
            names = value if isinstance(value, list) else [value] * (value is not None)
            entry["pieces"] = [item_id(base, UNSEEN if is_concealed else n) for n in names]
            if field.place == "zone" and self._hints.kind(base).text("sorted_by"):
                entry["pieces"].sort(key=self._rank)
        else:
            entry["value"] = value
        if is_concealed and not field.place:
            entry["value"], entry["pieces"], value = None, [], True
        entry["is_blank"] = not value
        if not entry["display"]:
            is_stack = field.visible == "top" or len(entry["pieces"]) > _MOST_SPREAD
            usual = "names" if field.holder in ("Table", "Player") else "icons"
            entry["display"] = "top" if field.place == "pile" and is_stack else usual
        return entry

    def _rank(self, piece: str) -> tuple[bool, int]:
        """Items come in the order declared, and the backs of pieces last."""
        kind, data = self.items[piece]["kind"], self.items[piece]["data"]
        field = self._catalog.fields.get((kind, self._hints.kind(kind).text("sorted_by") or ""))
        if not field or field.name not in data or field.type.order:
            return True, 0
        return False, self._catalog.number(field.type._replace(optional=True), data[field.name])

    def _totals(self, area: Area) -> list[Entry]:
        totals, found = self._hints.layout.section("totals"), []
        for name in map(str, totals):
            counted = [e for e in area["entries"] if e["name"] in totals.texts(name)]
            data = [f for f in self._catalog.fields.values() if f.name == name and f.is_constant]
            values = [self.items[p]["data"].get(name) for e in counted for p in e["pieces"]]
            is_known = all(isinstance(value, int) for value in values)
            for field in [each for each in data if self._hints.field(each)][:1] or data[:1]:
                entry = self._blank_entry(field)
                entry["id"], entry["display"] = f"{area['name']}.({name})", "names"
                entry["value"] = sum(cast(list[int], values)) if is_known else None
                entry["is_concealed"], entry["is_blank"] = not is_known, entry["value"] == 0
                found.append(entry)
        return found

    def _marker(self, holder: str, entry: Entry) -> Marker:
        if look := self.items.get(holder):
            icon, colour = look["icon"] or entry["icon"], look["colour"] or entry["colour"]
            return Marker(item=holder, label=look["label"], icon=icon, colour=colour)
        return Marker(item=None, label=entry["label"], icon=entry["icon"], colour=entry["colour"])

    def _laid(
        self, board: Board, held: dict[str, list[Entry]], markers: dict[str, list[Marker]]
    ) -> Board:
        def filled(empty: Space) -> Space:
            space = empty.copy()
            space["entries"] = [each for each in held[space["id"]] if not each["is_blank"]]
            space["markers"] = markers[space["id"]]
            for entry in space["entries"]:
                if entry["display"] == "ground" and entry["pieces"]:
                    space["colour"] = self.items[entry["pieces"][0]]["colour"] or space["colour"]
            return space

        laid = board.copy()
        for part in ("spaces", "sides", "corners"):
            laid[part] = [*map(filled, board[part])]
        return laid
