"""Cuts a running step into passages, at each rule that begins or ends and at each line of the log.

A passage also says who does not know something that the rules have read so far. Until then the
step has run by what a seat knows, so its course can be told to that seat.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from playspec.compiler.program import Note
from playspec.model.components import Kind
from playspec.model.prose import spoken
from playspec.runtime import machine
from playspec.runtime.sight import note_use_of, viewers_of, watchers_of

MARKS = "enter", "leave", "lap", "resets"  # the notes that are for the story alone
_MOST_WATCHED = 8  # pieces of one step that may be glimpsed, each at the cost of a state


class Transfer(NamedTuple):
    kind: Kind
    piece: int
    source: int  # a place, or 0
    place: int
    witnesses: int
    told_to: int  # those whose logs already say that it came


class Play(NamedTuple):
    """A move, as it takes effect."""

    player: int
    action: int
    named: frozenset[tuple[str, int]]  # its arguments, by kind and number


@dataclass(slots=True)
class Passage:
    cause: str = ""  # the innermost phase, trigger or card that is running, if that is known
    plays: tuple[Play, ...] = ()  # those that it follows from, until their phase or lap is over
    transfers: list[Transfer] = field(default_factory=list)
    is_told: bool = True  # a phase's resets are not
    # The rest is as of its end.
    state: bytes | None = None  # None for the last, which ends with the step
    events: int = 0  # how many the step has had
    unaware: int = -1
    has_had_chance: bool = False
    before_phase: str = ""  # that begins next
    before_lap: str = ""  # the phase that begins a lap next


class Glimpse(NamedTuple):
    """A state within a step, with a piece in plain sight that the same step takes away."""

    state: bytes
    passage: int


class Recorder:
    def __init__(self) -> None:
        self.passages = [Passage()]
        self.glimpse: Glimpse | None = None
        self.drawn: set[tuple[int, int]] = set()  # by kind: pieces about to be taken blindly
        self._rules: list[tuple[str, str]] = []  # each by its key, with what it is called
        self._shown: dict[tuple[int, int], Glimpse] = {}
        self._in_sight: Transfer | None = None  # the latest, if all can see where it led
        self._state = b""
        self._has_had_chance = self._is_mistake = False
        self._stream: int | None = None  # the state of the game's dice at first
        # A move may name a piece and read it before it is shown. Who sees it is known only later.
        self._named_to: Callable[[], int] = lambda: -1
        self._used_by: list[tuple[Passage, Callable[[], int]]] = []

    def start(self, m: machine.Machine) -> None:
        """At the first sign of a step. What was read to check its move is no part of it."""
        if self._stream is None:
            self._stream = m.game_stream
            m.unknown_to = m.excused = m.has_used_excused = 0

    def play(self, m: machine.Machine, events: int, play: Play) -> None:
        plays = self.passages[-1].plays
        self.cut(m, events).plays = (*plays, play)

    def excuse(
        self, m: machine.Machine, kind: Kind, piece: int, named_to: Callable[[], int]
    ) -> None:
        if not m.has_used_excused:
            m.excused, self._named_to = m.kind_base[kind.number] + piece, named_to

    def chance(self, m: machine.Machine, events: int, *, is_told: bool) -> None:
        if is_told or not self._has_had_chance:
            self._stream = m.game_stream  # it has moved already, and nothing has come of that yet
            self.cut(m, events)
        self._has_had_chance, self._in_sight = True, None

    def note(
        self, m: machine.Machine, events: int, note: Note, piece: tuple[Kind, int] | None
    ) -> None:
        """`piece` is the one whose rule begins."""
        if note.about not in (*MARKS, "phase", "log", "mistake", "lose"):
            return
        self._is_mistake |= note.about == "mistake"
        key, keys = "".join(note.words[:1]), [each for each, _ in self._rules]
        ended, passage = self.passages[-1], self.cut(m, events)
        if note.about in ("enter", "phase"):
            ended.before_phase = key * (note.about == "phase")
            passage.cause = piece[0].item(piece[1]).label if piece else spoken(key)
            self._rules.append((key, passage.cause))
            if piece and piece[0].is_secret:
                note_use_of(m, piece[0].number, piece[1])
        elif note.about == "leave":
            del self._rules[len(keys) - 1 - keys[::-1].index(key) if key in keys else 0 :]
            passage.cause = self._rules[-1][1] if self._rules else ""
        ended.before_lap, passage.is_told = key * (note.about == "lap"), note.about != "resets"
        if note.about in ("leave", "lap") and key not in keys:
            passage.plays = ()  # it began in an earlier step, so the move was made in it

    def transfer(
        self, m: machine.Machine, kind: Kind, move: tuple[int, int, int], told: int
    ) -> None:
        piece, source, place = move
        is_named = any((kind.name, piece) in each.named for each in self.passages[-1].plays)
        if kind.is_secret and source and not is_named and (kind.number, piece) not in self.drawn:
            m.unknown_to |= ~viewers_of(m, source)  # it was fetched by name from wherever it lay
        self.drawn.discard((kind.number, piece))
        witnesses = m.small[m.kind_seen[kind.number] + piece] if kind.is_secret else m.everyone
        witnesses |= viewers_of(m, source) if source else 0
        made, transfer = (
            self.passages[-1].transfers,
            Transfer(kind, piece, source, place, witnesses, told),
        )
        if (
            made
            and made[-1] is self._in_sight
            and made[-1].kind is kind
            and made[-1].piece == piece
        ):
            transfer = transfer._replace(source=made.pop().source)  # it only passed through
        made.append(transfer)
        is_shown = place and watchers_of(m, piece, place) & m.everyone == m.everyone
        self._in_sight = transfer if is_shown else None
        self._watch(m, (kind.number, piece), is_shown=bool(is_shown))

    def _watch(self, m: machine.Machine, piece: tuple[int, int], *, is_shown: bool) -> None:
        if self.glimpse:
            return
        now, earlier = len(self.passages) - 1, self._shown.get(piece)
        if earlier and (self._is_mistake or earlier.passage < now):
            self.glimpse = earlier
        elif is_shown and self.passages[now].plays and len(self._shown) < _MOST_WATCHED:
            self._shown[piece] = Glimpse(bytes(m.words), now)

    def cut(self, m: machine.Machine, events: int) -> Passage:
        """Gives the next passage."""
        ended = self._close(m, events)
        if (state := bytes(m.words)) != self._state:  # equal ones share their memory
            self._state = state
        ended.state = self._state
        self.passages.append(Passage(ended.cause, ended.plays))
        return self.passages[-1]

    def end(self, m: machine.Machine, events: int) -> None:
        self.start(m)
        self._close(m, events)
        for passage, named_to in self._used_by:
            passage.unaware |= ~named_to()
        self._shown.clear()

    def _close(self, m: machine.Machine, events: int) -> Passage:
        passage = self.passages[-1]
        passage.events, passage.unaware = events, m.unknown_to
        self._has_had_chance |= m.game_stream != self._stream
        passage.has_had_chance = self._has_had_chance
        if m.has_used_excused:
            self._used_by.append((passage, self._named_to))
        return passage
