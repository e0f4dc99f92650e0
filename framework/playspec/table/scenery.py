"""What to draw for one seat, in any game. `scene.py` describes the data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, cast

from playspec.engine import observation
from playspec.engine.game import Game, blueprint_of, model_of
from playspec.engine.naming import seat_name
from playspec.engine.observation import Observation, Seen
from playspec.engine.state import State
from playspec.model.components import Field, Tiling
from playspec.model.game import Model
from playspec.model.layout import FieldHints
from playspec.model.rules import Origin
from playspec.table.boards import Boards
from playspec.table.cropping import cropped
from playspec.table.looks import Look, all_looks, colour_named, item_id
from playspec.table.markers import position_marker, region_marker
from playspec.table.pictures import turned, turned_edges
from playspec.table.prompts import Prompts
from playspec.table.scene import Area, Board, Entry, Marker, Move, Scene, Score, Space, Word
from playspec.table.twins import Marks, tell_twins_apart

_MOST_SPREAD = 12  # a longer pile shows only its top


class Scenery:
    """Makes the scenes of one game. Make it once, and share it between tables and threads.

    Making it raises a SpecError if a layout hint names nothing. It draws from a seat's
    observation alone. Scenes share their parts, so do not change them.
    """

    def __init__(self, game: Game) -> None:
        blueprint_of(game).check_layout()
        self._model = model = model_of(game)
        self._layout, self.items = model.layout, all_looks(model)
        self.title = model.layout.title or game.name
        self._boards, self._prompts = Boards(model, self.items), Prompts(model)
        self._marks = Marks(model, self._boards.marks, self.items)
        self._help = {r.name: model.prose(r.text) for r in model.with_role("action") if not r.item}
        asked = (question for rule in model.rules for question in rule.footprint.asks)
        self._turned = {each.name: each.turned for each in asked if each.turned}
        self._blanks = {f.label: self._blank_entry(f) for f in self._boards.fields}
        self._read_to_choose = _places_to_read(model, self.items)
        self._of_spaces = {kind.name for kind in model.kinds.values() if kind.board}

    def scene(self, state: State, seat: int | None) -> Scene:
        """The table as this seat sees it, or with None as a spectator does.

        Others' `countable` fields are concealed until the game is over.
        """
        return self.scene_of(Observation(state, seat, keeps_count=False))

    def scene_of(self, known: Observation) -> Scene:
        held = defaultdict[str, list[Entry]](list)
        markers = defaultdict[str, list[Marker]](list)
        for field, holder, entry in self._entries(known):
            spaces = [self._boards.space_of.get(each) for each in entry["pieces"]]
            if self._boards.is_position(field) and spaces and spaces[0]:
                markers[spaces[0]].append(position_marker(self.items, holder, entry))
                if field.holder not in ("Table", "Player"):
                    continue
            if self._boards.is_region(field):
                for space in dict.fromkeys(filter(None, spaces)):
                    markers[space].append(region_marker(self.items, holder, entry))
            # On a board, a `?` on every space would bury what is known.
            is_unknown = entry["is_concealed"] and field.is_secret_value
            if not (is_unknown and self._boards.is_on_a_board(holder)):
                held[self._boards.space_of.get(holder, holder)].append(entry)
        players = [
            Area(id=(id_ := item_id("Player", name)), name=name, seat=None, entries=held[id_])
            for name in self._model.kinds["Player"].words
        ]
        for number, area in enumerate(players[: self._model.seats]):
            area["seat"] = number
            area["entries"] += self._totals(area) + self._mates(number)
        return Scene(
            game=self._model.name,
            seat=known.seat,
            over=known.is_over,
            actors=known.actors,
            asking=known.asking,
            prompt=known.prompt,
            picked=known.picked,
            time=known.time,
            deadline=known.deadline,
            lost=known.lost,
            winners=known.winners,
            title=self.title,
            question=self._prompts.of(known),
            is_timed=self._model.is_real_time,
            items=self.items,
            boards=[self._in_use(self._laid(b, held, markers), known) for b in self._boards.empty],
            players=players,
            table=held[item_id("Table", self._model.kinds["Table"].words[0])],
            scores=[cast(Score, each._asdict()) for each in known.scores],
        )

    def moves(self, state: State, seat: int | None) -> list[Move]:
        """The seat's legal moves, word by word. Mistakes are among them, and look like the rest."""
        return self.moves_of(Observation(state, seat, keeps_count=False))

    def moves_of(self, known: Observation) -> list[Move]:
        faded = {
            item_id(each.field.holder, each.holder)
            for each in (*known.fields, *known.computed)
            if self._layout.field(each.field).display == "faded" and each.values == [True]
        }
        worded = cache(partial(self._word, faded=faded))
        moves = [
            Move(
                text=text,
                name=name,
                help=self._help.get(name, ""),
                words=[worded(each).copy() for each in words],
            )
            for _, text, name, words in known.moves
        ]
        self._show_turns([move for move in moves if move["name"] in self._turned], known)
        twins = (known.twins.get(each.action, []) for each in known.moves)
        tell_twins_apart(zip(moves, twins, strict=True), partial(self._marks.in_place, known))
        return moves

    def _show_turns(self, moves: list[Move], known: Observation) -> None:
        @cache
        def held_in(origin: Origin) -> str | None:
            for seen in known.fields:
                is_field = (seen.field.holder, seen.field.name) == origin[:2]
                if is_field and (not origin.is_mine or seen.holder == f"p{(known.seat or 0) + 1}"):
                    return item_id(seen.field.type.base, seen.values[0])
            return None

        for move in moves:
            items = {word["argument"]: word["item"] for word in move["words"]}
            for word in (each for each in move["words"] if each["text"].isdigit()):
                if origin := self._turned[move["name"]].get(word["argument"]):
                    piece = held_in(origin) if origin.holder else items.get(origin.name)
                    picture = self.items[piece]["picture"] if piece in self.items else None
                    word["picture"] = picture and turned(picture, int(word["text"]))

    def _in_use(self, board: Board, known: Observation) -> Board:
        if not board["grows"]:
            return board
        kind = self._model.kinds[board["kind"]]
        words = (word for move in known.moves for word in move[3] if word.kind == kind.name)
        named = {item_id(kind.name, word.item) for word in words if word.item}
        # A move that may go anywhere on an empty board is not worth drawing it all.
        return cropped(board, kind, named if 2 * len(named) < len(board["spaces"]) else ())

    def _word(self, word: observation.Word, faded: set[str]) -> Word:
        item = item_id(word.kind, word.item) if word.item else None
        placed = [each for each in self._boards.placed_on(item or "") if each not in faded]
        return Word(
            text=word.text,
            argument=word.argument,
            item=item,
            space=self._boards.space_of.get(item or "", placed[0] if len(placed) == 1 else None),
            position=word.position,
            places=list(word.places),
            picture=None,
        )

    def _entries(self, known: Observation) -> Iterator[tuple[Field, str, Entry]]:
        for seen in (e for e in (*known.fields, *known.computed) if e.field.label in self._blanks):
            if (
                not any(seen.values)
                and not seen.is_concealed
                and seen.field.holder in self._of_spaces
            ):
                continue  # a space shows only what is not blank
            for value in seen.values:  # one for each copy
                entry = self._filled(seen, value)
                self._marks.write_on(entry, seen, known)
                if not (entry["is_blank"] and self._layout.field(seen.field).only_if_any):
                    yield seen.field, item_id(seen.field.holder, seen.holder), entry

    def _blank_entry(self, field: Field) -> Entry:
        hint, has_items = self._layout.field(field), field.type.base in self._model.kinds
        if field.place or field.key:
            form = field.place or "tally"
        elif field.type.order:
            form = "list" if has_items else "numbers"
        else:
            form = "item" if has_items else "number" if field.type.base == "int" else "flag"
        return Entry(
            id=field.label,
            name=field.name,
            label=self._layout.label_of(field),
            icon=hint.icon,
            colour=colour_named(hint.colour),
            text=self._model.prose(field.text),
            form=form,
            display=hint.display,
            value=None,
            pieces=[],
            is_concealed=False,
            is_blank=True,
        )

    def _filled(self, seen: Seen, value: Any) -> Entry:
        field = seen.field
        entry, base = self._blanks[field.label].copy(), field.type.base
        entry["id"], entry["is_concealed"] = seen.label, seen.is_concealed
        if seen.is_concealed and not field.place:
            value = True  # since blank would tell
        elif field.key:
            entry["value"] = {item_id(field.key, key): each for key, each in value.items()}
            value = any(value.values())
        elif base in self._model.kinds:
            names = value if isinstance(value, list) else [value] * (value is not None)
            entry["pieces"] = [item_id(base, name) for name in names]
            if field.place == "zone" and self._layout.kind(base).sorted_by:
                entry["pieces"].sort(key=self._rank)
        else:
            entry["value"] = value
        entry["is_blank"] = not value
        if not entry["display"]:
            is_stack = field.visible == "top" or len(entry["pieces"]) > _MOST_SPREAD
            usual = "names" if field.holder in ("Table", "Player") else "icons"
            usual = "cards" if usual == "names" and field.label in self._read_to_choose else usual
            entry["display"] = "top" if field.place == "pile" and is_stack else usual
        return entry

    def _rank(self, piece: str) -> tuple[bool, int]:
        """Items come in the order declared, and the backs of pieces last."""
        look = self.items[piece]
        field = self._model.field_named.get(
            (look["kind"], self._layout.kind(look["kind"]).sorted_by)
        )
        if not field or field.name not in look["data"]:
            return True, 0
        rank = field.data[self._model.kinds[look["kind"]].face_of[look["name"]] - 1]
        return (False, rank) if isinstance(rank, int) else (True, 0)

    def _totals(self, area: Area) -> list[Entry]:
        found = []
        for name, zones in self._layout.totals.items():
            counted = [each for each in area["entries"] if each["name"] in zones]
            data = [f for f in self._model.fields if f.name == name and f.is_constant]
            values = [self.items[p]["data"].get(name) for e in counted for p in e["pieces"]]
            values += [None for e in counted if e["is_concealed"] and e["form"] in ("item", "list")]
            is_known = all(isinstance(value, int) for value in values)
            for field in [f for f in data if self._layout.field(f) != FieldHints()][:1] or data[:1]:
                entry = self._blank_entry(field)
                entry["id"], entry["display"] = f"{area['name']}.({name})", "names"
                entry["value"] = sum(cast(list[int], values)) if is_known else None
                entry["is_concealed"], entry["is_blank"] = not is_known, entry["value"] == 0
                found.append(entry)
        return found

    def _mates(self, seat: int) -> list[Entry]:
        """Where the teams are known before play."""
        team = next((each for each in self._model.scoring.fixed_teams if seat in each), ())
        mates = [item_id("Player", seat_name(other)) for other in team if other != seat]
        entry = Entry(
            id=f"{seat_name(seat)}.(team)",
            name="(team)",
            label="plays with",
            icon="",
            colour=None,
            text="",
            form="list",
            display="names",
            value=None,
            pieces=mates,
            is_concealed=False,
            is_blank=False,
        )
        return [entry] if mates else []

    def _laid(
        self, board: Board, held: dict[str, list[Entry]], markers: dict[str, list[Marker]]
    ) -> Board:
        tiling = (own := self._model.kinds[board["kind"]].board) and own.tiling

        def filled(empty: Space) -> Space:
            space = empty.copy()
            space["entries"] = [each for each in held[space["id"]] if not each["is_blank"]]
            space["markers"] = markers[space["id"]]
            if tiling and empty["id"].startswith(f"{board['kind']}:"):
                self._lay_tile(space, tiling)
            for entry in space["entries"]:
                if entry["display"] == "ground" and entry["pieces"]:
                    space["colour"] = self.items[entry["pieces"][0]]["colour"] or space["colour"]
            return space

        laid = board.copy()
        for part in ("spaces", "sides", "corners"):
            laid[part] = [*map(filled, board[part])]
        return laid

    def _lay_tile(self, space: Space, tiling: Tiling) -> None:
        """The edges show the tile and its turn, so neither is drawn as a piece."""
        own = {e["name"]: e for e in space["entries"] if e["id"] == f"{space['name']}.{e['name']}"}
        tile, turn = own.get(tiling.tile), own.get(tiling.turn)
        space["entries"] = [each for each in space["entries"] if each is not turn]
        if tile and (picture := self.items[tile["pieces"][0]]["picture"]):
            tile["display"], sides = "ground", len(picture["outline"])
            space["edges"] = turned_edges(picture["edges"], sides, turn["value"] if turn else 0)


def _places_to_read(model: Model, items: dict[str, Look]) -> set[str]:
    """Those from which a move picks pieces that have a text, which then decides the choice."""
    with_text = {look["kind"] for look in items.values() if look["text"]}
    origins = (o for move in model.origins.values() for each in move.values() for o in each)
    fields = (model.field_named.get((origin.holder, origin.name)) for origin in origins)
    return {each.label for each in fields if each and each.place and each.type.base in with_text}
