"""Follows a scenario: starts it at its phase, and decides chance in advance."""

from __future__ import annotations

from collections import deque
from copy import copy

from playspec.compiler.program import Note
from playspec.engine.blueprint import as_code
from playspec.engine.execution.runner import Listener, Runner
from playspec.engine.observing.events import Narrator
from playspec.engine.observing.moments import paused
from playspec.engine.scenarios.positions import Arranger
from playspec.engine.state import State
from playspec.errors import error_at, suggest
from playspec.model.components import Kind
from playspec.runtime import machine
from playspec.runtime.sight import viewers_of
from playspec.spec.nodes import Map, Seq, Text


class Stage(Narrator):
    """Waits for the phase `start`, and then applies the scenario's `given` and `force`."""

    def __init__(self, runner: Runner, scenario: Map, onlooker: Listener | None = None) -> None:
        super().__init__(runner)
        self._onlooker = onlooker
        self._scenario, self._start = scenario, scenario.text("start")
        self.has_started = False
        self.rolls: deque[Text] = deque()
        self.draws: deque[Text] = deque()
        self.picks: deque[Text] = deque()
        self.is_arranged = False
        self.takings: list[str] = []  # of the pieces that `given` took from other places
        self.endings: dict[str, bytes] = {}  # the state as each phase last ended, since cleared
        phases = [note.words[0] for note in self.catalog.description.notes if note.about == "phase"]
        steps = scenario.get("steps")
        ends = (
            e.text("at_end_of")
            for e in (steps if isinstance(steps, Seq) else ())
            if isinstance(e, Map)
        )
        self._awaited_ends = [*filter(None, ends)]
        for name in filter(None, [self._start, *self._awaited_ends]):
            if name not in phases:
                raise error_at(name.where, f"No phase '{name}' is ever run.{suggest(name, phases)}")

    def begin(self) -> None:
        super().begin()
        # A hand-made position seldom has every piece in it.
        self._runner.local.context.cells.skips_invariants = int(self.is_arranged)

    def understudy(self) -> Stage:
        """For trying a move out, without using up the forced chance."""
        other = copy(self)
        other.rolls, other.draws, other.picks = map(copy, (self.rolls, self.draws, self.picks))
        other.endings = {}
        return other

    def open(self, m: machine.Machine) -> None:
        self.endings = {} if self._start else self.endings
        self.has_started, m.time, m.paused, m.at = True, 0, 0, -1
        self.arrange(m, self._scenario)

    def arrange(self, m: machine.Machine, node: Map) -> None:
        self.rolls += node.section("force").texts("roll")
        self.draws += map(self._checked_item, node.section("force").texts("draw"))
        self.picks += node.section("force").texts("random")
        if given := node.section("given"):
            self.is_arranged, m.skips_invariants = True, 1
            (arranger := Arranger(self.catalog, m)).arrange(given)
            self.takings += arranger.takings

    def _checked_item(self, name: Text) -> Text:
        kinds = self.catalog.kinds
        if not any(self._face(kind, name) for kind in kinds.values()):
            words = [word for kind in kinds.values() for word in kind.words]
            message = f"There is no item '{name}'.{suggest(name, words)}"
            raise error_at(name.where, message, "unknown-name")
        return name

    def _face(self, kind: Kind, name: str) -> int | None:
        return kind.face_of.get(self.catalog.word_for(kind.name, name))

    def at_end_of(self, phase: str, state: State) -> State:
        then = State.clone(state)
        then._data = paused(state, self.endings[phase])._data
        return then

    def hear(self, m: machine.Machine, event: int, a: int, b: int, c: int, d: int) -> int:
        forced = 0
        if event == machine.NOTED:
            note = self.catalog.description.notes[a]
            if not self.has_started and (note.about, note.words[:1]) == ("phase", [self._start]):
                self.open(m)
            elif note.about == "leave" and note.words[0] in self._awaited_ends:
                self.endings[note.words[0]] = bytes(m.words)
        elif event == machine.ROLLED and self.rolls:
            text = self.rolls.popleft()
            if not (text.isascii() and text.isdigit() and 1 <= int(text[:12]) <= a):
                raise error_at(text.where, f"This roll is of a die with {a} sides.")
            b = forced = int(text)
        elif event == machine.DRAWING and self.draws:
            forced = self._force_draw(m, self.catalog.numbered_kinds[a], b, c)
        elif event == machine.PICKING and self.picks:
            forced = self._force_pick(m, self.catalog.description.notes[a], b)
        super().hear(m, event, a, b, c, d)
        if self._onlooker:
            self._onlooker(m, event, a, b, c, d)
        return forced

    def _force_pick(self, m: machine.Machine, note: Note, at: int) -> int:
        (raw,), text = self.catalog.unpack(m, note.types, at), self.picks.popleft()
        options = [as_code(each) for each in self.catalog.plain(note.types[0], raw)]
        if text not in options:
            raise error_at(text.where, f"'{text}' is not an option.{suggest(text, options)}")
        return options.index(text) + 1

    def _force_draw(self, m: machine.Machine, kind: Kind, piece: int, place: int) -> int:
        """Takes a copy from this place, or else swaps one in from where nobody is looking."""
        catalog, face = self.catalog, self._face(kind, self.draws[0])
        if not face or (m.place_capacity[place] and viewers_of(m, place) == m.everyone):
            return 0
        text = self.draws.popleft()
        copies = {catalog.place_of(m, kind, each): each for each in catalog.pieces(kind, face)}
        if place not in copies:
            elsewhere = next((other for other in copies if not viewers_of(m, other)), None)
            if elsewhere is None:
                raise error_at(text.where, f"No '{text}' is left face down to be drawn.")
            copies[place] = copies[elsewhere]
            catalog.put(m, kind, piece, 0)
            catalog.put(m, kind, copies[place], place)
            catalog.put(m, kind, piece, elsewhere)
        return copies[place]
