"""Turns what the checked build reports into events that can be told to anyone, or to one seat."""

from __future__ import annotations

from bisect import insort
from dataclasses import dataclass, field
from functools import partial

from playspec.compiler.program import Note
from playspec.engine.execution.catalog import Catalog, Raw, seats_in
from playspec.engine.execution.faults import location_of
from playspec.engine.execution.runner import Runner
from playspec.engine.naming import seat_name
from playspec.engine.observing import sentences
from playspec.engine.observing.fields import ALL_KNOWING, UNSEEN
from playspec.engine.story.recording import MARKS, Play, Recorder
from playspec.model.components import Kind, Type
from playspec.runtime import machine
from playspec.runtime.sight import viewers_of, watchers_of

_TO_ALL, _TO_NOBODY = -1, 0
_CHANCE = machine.ROLLED, machine.SHUFFLED, machine.DRAWING, machine.PICKING


@dataclass
class _Word:
    text: str
    witnesses: int = _TO_ALL
    to_others: str = UNSEEN


@dataclass
class Event:
    """`about` is move, timeout, mistake, roll, log, reveal, lose, phase or trigger.

    It is draw for pieces that come into private view, and flip for those that come into all.
    A log leaves flips out, so after a blind pick they are draws too.
    """

    about: str
    time: int
    parts: list[str | list[_Word]]
    joint: str = ", "
    audience: int = _TO_ALL
    site: int = 0  # of the `log` that wrote it
    purpose: str = ""  # of a roll

    @property
    def is_for_players(self) -> bool:
        """Which triggers fire, and on what, could tell a secret."""
        return self.about not in ("phase", "trigger")

    @property
    def is_sighting(self) -> bool:
        """Whether it says only what a look at the fields would have shown at that instant."""
        return self.about in ("draw", "flip")

    def is_known_to(self, viewers: int) -> bool:
        return self.is_for_players and self.audience & viewers == viewers

    def text(self, viewers: int = ALL_KNOWING) -> str:
        def told(words: list[_Word]) -> str:
            known = [each.text for each in words if each.witnesses & viewers == viewers]
            rest = [each.to_others for each in words if each.witnesses & viewers != viewers]
            return self.joint.join(known + rest)

        return "".join(p if isinstance(p, str) else told(p) for p in self.parts).strip()


@dataclass(frozen=True)
class Decision:
    """A move as it was really made, or with no seat a deadline that passed."""

    seat: int | None
    text: str
    time: int


@dataclass
class Step:
    """What one call brought about."""

    decision: Decision | None = None
    events: list[Event] = field(default_factory=list)
    recorder: Recorder = field(default_factory=Recorder)


class Narrator:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.catalog: Catalog = runner.catalog
        self.step = Step()
        self.action = 0  # of the step's decision
        self._awaited: dict[tuple[int, int], _Word] = {}
        self._has_blind_pick = False  # then a log says what turns up, as the move does not

    def begin(self) -> None:
        """Called before each call into the game."""
        self.step, self._awaited, self._has_blind_pick = Step(), {}, False

    def end(self, m: machine.Machine) -> None:
        """Called after each call into the game that did not fail."""
        self.step.recorder.end(m, len(self.step.events))

    def hear(self, m: machine.Machine, event: int, a: int, b: int, c: int, d: int) -> int:
        now, description = m.time + m.paused, self.catalog.description
        self.step.recorder.start(m)
        if event in _CHANCE and not (event == machine.DRAWING and m.place_capacity[c]):  # a pile
            self.step.recorder.chance(m, len(self.step.events), is_told=event == machine.ROLLED)
        if event == machine.CHOSE:
            self.step.decision = Decision(a - 1, self._runner.moves.describe(b), now)
            self.action = b
        elif event == machine.TIMED_OUT:
            self.step.decision = self.step.decision if a else Decision(None, "timeout", now)
            is_alone = not a and m.actors.bit_count() == 1
            self._add(m, "timeout", "Time runs out" + f" for p{m.player}" * is_alone)
        elif event == machine.PLAYED:
            self._played(m, description.notes[a], b, c, d)
        elif event == machine.ROLLED:
            m.unknown_to |= 0 if c else _TO_ALL
            roll = self._add(m, "roll", f"A d{a} shows {b}")
            roll.audience = _TO_ALL if c else _TO_NOBODY
            roll.purpose = description.notes[d - 1].words[0] if d else ""
        elif event == machine.NOTED:
            self._noted(m, description.notes[a], b, c, d)
        elif event == machine.DRAWING:
            self.step.recorder.drawn.add((a, b))
        elif event == machine.SHUFFLED:
            self._awaited.clear()
        elif event == machine.REVEALED and c:
            self._revealed_to(m, a, b, c)
        elif event in (machine.MOVED, machine.REVEALED):
            kind = self.catalog.numbered_kinds[a]
            if word := self._awaited.pop((a, b), None):
                word.witnesses |= m.everyone if event == machine.REVEALED else watchers_of(m, b, d)
            if event == machine.REVEALED:
                self._add(m, "reveal", f"{self.catalog.item_label(kind.name, b)} is shown")
            else:
                told_to = self._sighted(m, kind, b, c, d) if kind.is_secret else 0
                self.step.recorder.transfer(m, kind, (b, c, d), told_to)
        return 0

    def _add(self, m: machine.Machine, about: str, *parts: str | list[_Word]) -> Event:
        self.step.events.append(event := Event(about, m.time + m.paused, list(parts)))
        return event

    def _sighted(self, m: machine.Machine, kind: Kind, piece: int, source: int, place: int) -> int:
        """Tells those who see a piece arrive, and could not see it before. It may not stay.

        Gives those in whose logs that is.
        """
        audience = watchers_of(m, piece, place) & ~viewers_of(m, source)
        if not audience:
            return 0
        field = self.catalog.field_of_place(place)
        about, opening = "draw" if self._has_blind_pick else "flip", f"{field.name} gets "
        if field.holder == "Player" and field.visible not in ("everyone", "top"):
            verb = "receives" if m.place_owner[source] else "draws"
            about, opening = (
                "draw",
                f"{self.catalog.item_name('Player', m.place_owner[place])} {verb} ",
            )
        word = _Word(kind.item(piece).label, audience)
        # A deal goes round the table, and is still one line for each player.
        last = self._latest_known_to(audience)
        if last and (last.parts[0], last.audience) == (opening, audience):
            assert isinstance(last.parts[1], list)
            # Pieces that come to a zone together are picked up together, in no order.
            insort(last.parts[1], word, key=lambda each: each.text * (field.place == "zone"))
        else:
            self._add(m, about, opening, [word]).audience = audience
        return audience * (about == "draw")

    def _revealed_to(self, m: machine.Machine, kind: int, piece: int, players: int) -> None:
        if word := self._awaited.get((kind, piece)):
            word.witnesses |= players
        of_kind = self.catalog.numbered_kinds[kind]
        name = self.catalog.item_label(of_kind.name, piece)
        if owner := m.place_owner[self.catalog.place_of(m, of_kind, piece)]:
            name = f"{self.catalog.item_name('Player', owner)}'s {name}"
        self._tell_each(m, players, "is shown", name)

    def _tell_each(
        self, m: machine.Machine, players: int, verb: str, *parts: str | list[_Word]
    ) -> None:
        """Who else is told may be a secret too."""
        for seat in seats_in(players):
            self._add(m, "reveal", f"{seat_name(seat)} {verb} ", *parts).audience = 2 << seat

    def _played(self, m: machine.Machine, note: Note, at: int, player: int, action: int) -> None:
        """A piece is named to those who see where it lies, or the first place that it goes to."""
        move, texts = self._runner.moves.split(action)
        _, labels = self._runner.moves.split(action, as_written=True)
        values = self.catalog.unpack(m, note.types, at)
        parts: list[str | list[_Word]] = [f"p{player} {move.name}"]
        named = frozenset(
            (argument.base, each)
            for argument, value in zip(move.arguments, values, strict=True)
            for each in (value if isinstance(value, list) else [value])
        )
        recorder = self.step.recorder
        recorder.play(m, len(self.step.events), Play(player, action, named))
        for argument, names, shown, value, divider in zip(
            move.arguments, texts, labels, values, self._runner.moves.dividers(move), strict=True
        ):
            words = [_Word(name) for name in shown]
            kind = self.catalog.kinds.get(argument.base)
            if argument.is_secret:  # as one word, since how many were picked is secret too
                words = [_Word(" ".join(shown) or "nothing", 1 << player)]
                m.unknown_to |= ~(1 << player)
            elif kind and kind.is_secret and not argument.is_carrier:
                pieces = value if isinstance(value, list) else [value]
                for word, name, piece in zip(words, names, pieces, strict=True):
                    if piece >= kind.first_piece and not name.startswith(UNSEEN):
                        place = self.catalog.place_of(m, kind, piece)
                        word.witnesses = 1 << player | watchers_of(m, piece, place)
                        self._awaited[kind.number, piece] = word
                        recorder.excuse(m, kind, piece, partial(getattr, word, "witnesses"))
                    elif name.startswith(UNSEEN) and name != UNSEEN:  # picked by its position
                        word.text += f" ({self.catalog.item_label(kind.name, piece)})"
                        word.witnesses = watchers_of(
                            m, piece, self.catalog.place_of(m, kind, piece)
                        )
                        word.to_others = name
                        self._has_blind_pick = True
            parts += [" ", words] if words else []
            parts += [f" {divider}"] if divider else []
        self._add(m, "move", *parts).joint = " "

    def _noted(self, m: machine.Machine, note: Note, at: int, player: int, audience: int) -> None:
        raws = self.catalog.unpack(m, note.types, at)
        self.step.recorder.note(m, len(self.step.events), note, self._piece(note, raws))
        if note.about in MARKS:
            return
        values = [self._words(m, *pair) for pair in zip(note.types, raws, strict=True)]
        who = self.catalog.item_name("Player", player)
        if note.about == "log":
            event = self._add(m, "log", note.words[0])
            event.site = note.site
            for value, words in zip(values, note.words[1:], strict=True):
                event.parts += [value, words]
        elif note.about.startswith("tell"):
            self._told(m, note, values, audience)
        elif note.about == "roll":
            holder, layout = note.types[0].base, self.catalog.model.layout
            name = layout.label_of(self.catalog.model.field_named[holder, note.words[0]])
            owner = "the" if holder == "Table" else f"{values[0][0].text}'s"
            key = f" of {values[2][0].text}" if values[2:] else ""
            gives = f"A roll for {owner} {name}{key} gives "
            self._rolled_into(m, gives, values[1], audience)
        elif note.about == "trigger":
            name, occasion, why, *names = note.words
            seen: list[str | list[_Word]] = []
            for label, value in zip(names, values, strict=True):
                seen += [", " if seen else " (", f"{label} = ", value]
            where = location_of(self.catalog, self._runner.blueprint.files, note.site)
            ending = f"{')' * bool(seen)}{f', as {why}' * bool(why)} [{where}]"
            self._add(m, "trigger", f"trigger {name} fires {occasion}", *seen, ending)
        elif note.about == "phase":
            self._add(m, "phase", f"phase {note.words[0]}")
        elif note.about == "mistake":
            self._add(m, "mistake", f"That is a mistake by {who}")
        else:
            self._add(m, "lose", f"{who} loses{': ' * bool(note.words[0])}{note.words[0]}")

    def _piece(self, note: Note, raws: list[Raw]) -> tuple[Kind, int] | None:
        """The one whose rule begins."""
        match raws:
            case [int(piece)] if note.about == "enter":
                return self.catalog.kinds[note.types[0].base], piece
        return None

    def _rolled_into(
        self, m: machine.Machine, gives: str, words: list[_Word], audience: int
    ) -> None:
        """Dice that go into one field in a row are told in one line."""
        last = self._latest_known_to(audience)
        if last and (last.parts[0], last.audience) == (gives, audience):
            earlier = last.parts[1]
            assert isinstance(earlier, list)
            is_longer = len(words) > len(earlier) and words[: len(earlier)] == earlier
            last.parts[1] = words if is_longer else earlier + words
        else:
            self._add(m, "roll", gives, words).audience = audience

    def _latest_known_to(self, players: int) -> Event | None:
        known = (e for e in reversed(self.step.events) if e.is_for_players and e.audience & players)
        return next(known, None)

    def _told(
        self, m: machine.Machine, note: Note, values: list[list[_Word]], audience: int
    ) -> None:
        """One value is what is revealed, and the others are locals in its code."""
        is_of_each = note.about == "tell of each"
        at = [bool(each.order) for each in note.types].index(True) if is_of_each else -1
        names, is_ordered = [word.text for word in values[at]], note.types[at].order != "none"
        words = note.words[: len(values) + is_of_each] + [""] * (not is_of_each)
        if is_of_each:
            values[at] = [_Word(sentences.holds_for(names, is_ordered=is_ordered))]
        elif note.about == "tell by key":
            keys = [each.label for each in self.catalog.kinds[note.words[-1]].items]
            values[at] = [_Word(sentences.is_by_key(keys, names))]
        else:
            values[at] = [_Word(f" is {', '.join(names if is_ordered else sorted(names))}")]
        parts: list[str | list[_Word]] = [words[0]]
        for value, text in zip(values, words[1:], strict=True):
            parts += [value, text]
        if audience == m.everyone:
            self._add(m, "reveal", *parts)
        else:
            self._tell_each(m, audience, "is told that", *parts)

    def _words(self, m: machine.Machine, type_: Type, raw: Raw) -> list[_Word]:
        kind, words = self.catalog.kinds.get(type_.base), []
        for number in raw if isinstance(raw, list) else [raw]:
            value = self.catalog.plain(type_, number, as_written=True)
            text = value if isinstance(value, str) else str(value).lower()
            words.append(_Word(text, self.catalog.witnesses(m, kind, number) if kind else _TO_ALL))
        return words or [_Word("nothing")]
