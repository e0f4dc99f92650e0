"""One step's story for some viewers: its events, with what changed between them.

It is told passage by passage for as long as the rules have read nothing that the viewers do not
know. The rest is told only as the difference between two views. So it adds nothing to what they
have observed, and an information state can do without it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from playspec.engine.execution.position import Position
from playspec.engine.observing.events import Event, Step
from playspec.engine.observing.fields import UNSEEN
from playspec.engine.observing.moments import paused
from playspec.engine.story.changes import Change, Comparison, Shift, steps_among
from playspec.engine.story.recording import Passage, Play, Transfer
from playspec.engine.story.wording import Sentence, Wording
from playspec.model.prose import listed, spoken
from playspec.runtime.machine import Machine

_MOST_RIGHT_MOVES = 3


class Line(NamedTuple):
    about: str  # an event's; or change, or begins or lap with a phase's name as its text
    text: str
    cause: str = ""
    event: Event | None = None


class Teller:
    def __init__(self, before: Position | None, step: Step, after: Position, viewers: int) -> None:
        """`before` is None for the start, whose set-up is not told."""
        self._before, self._step, self._after, self._viewers = before, step, after, viewers
        self._catalog, passages = after._runner.catalog, step.recorder.passages
        self.clear = list(takewhile(lambda each: not each.unaware & viewers, passages))

    def lines(self) -> Iterator[Line]:
        events, passages = self._step.events, self._step.recorder.passages
        old = bytes(self._before._data) if self._before else None
        told, is_playing = 0, self._before is not None
        for passage in self.clear:
            yield from self._events(events[told : passage.events], passage)
            new = passage.state or bytes(self._after._data)
            for sentence in self.sentences(passage, old, new) if is_playing and old else ():
                yield Line("change", sentence.text, passage.cause)
            yield from _marks(passage)
            old, told = new, passage.events
            is_playing |= bool(passage.before_lap)
        rest = passages[len(self.clear) :]
        yield from self._events(events[told:], None)
        if rest and is_playing and old:
            yield from (Line("change", each.text) for each in self._in_all(old))
        yield from self._later_marks()

    def marks(self) -> Iterator[Line]:
        """Those of `lines` that say where a phase or a lap begins, with none of the work."""
        yield from (mark for passage in self.clear for mark in _marks(passage))
        yield from self._later_marks()

    def _later_marks(self) -> Iterable[Line]:
        """A new lap is as plain to see as whose turn it is, but not how many pass unseen."""
        rest = self._step.recorder.passages[len(self.clear) :]
        return dict.fromkeys(mark for passage in rest for mark in _marks(passage))

    def glimpse(self) -> Position | None:
        """The table with a trick complete or a wrong card laid, before the same step clears it."""
        glimpse = self._step.recorder.glimpse
        if glimpse is None or glimpse.passage >= len(self.clear):
            return None
        return paused(self._after, glimpse.state)

    @property
    def time(self) -> int:
        return self._step.decision.time if self._step.decision else 0

    def sentences(
        self, passage: Passage, old: bytes, new: bytes, *, of_draws: bool = False
    ) -> Iterator[Sentence]:
        """A player is not told again what the move's words, or a draw's line, have said."""
        if not passage.is_told or (old == new and not passage.transfers):
            return
        plays = () if passage.cause or not self._viewers else passage.plays
        wording = Wording(self._catalog, (f"p{each.player}" for each in passage.plays))
        transfers = [each for each in passage.transfers if self._is_news(each, plays)]
        transfers = [each for each in transfers if of_draws or not self._is_drawn(each)]
        changes = [*self._compare(old, new).changes()]
        yield from wording.of_shifts(map(self._shift, transfers))
        for left, came in steps_among(changes):
            if self._catalog.kinds[left.field.holder].board:
                changes = [each for each in changes if each is not left and each is not came]
                yield from wording.of_step(left, came)
        yield from wording.of_changes(each for each in changes if not self._is_said(each, plays))

    def _in_all(self, old: bytes) -> Iterator[Sentence]:
        """Who is moving was told by the move's own line, but not what their move paid for."""
        comparison, wording = (
            self._compare(old, bytes(self._after._data)),
            Wording(self._catalog, ()),
        )
        yield from wording.of_shifts(self._untold(comparison.shifts()))
        yield from wording.of_changes(comparison.changes())

    def _untold(self, shifts: Iterable[Shift]) -> Iterator[Shift]:
        """Without the draws that have lines of their own."""
        owners = self._catalog.description.facts["place_owner"]
        drawn = defaultdict[int, Counter[str]](Counter)
        for passage in self._step.recorder.passages[len(self.clear) :]:
            for each in filter(self._is_drawn, passage.transfers):
                drawn[each.place][each.kind.item(each.piece).word] += 1
        untold = [(shift, Counter(shift.pieces)) for shift in shifts]
        for shift, pieces in untold:
            _cancel(pieces, drawn[shift.place or 0])
        for shift, pieces in untold:
            # One that comes from nowhere may have been drawn, and then put in another place.
            taker = owners[shift.place or 0] * (shift.source is None)
            for place in (at for at in drawn if taker and owners[at] == taker):
                _cancel(pieces, drawn[place])
            if pieces:
                yield shift._replace(pieces=[*pieces.elements()])

    def _compare(self, old: bytes, new: bytes) -> Comparison:
        return Comparison(self._catalog, self._machine(old), self._machine(new), self._viewers)

    def _machine(self, state: bytes) -> Machine:
        return self._after._runner.machine(bytearray(state))

    def _shift(self, transfer: Transfer) -> Shift:
        kind, piece, source, place, witnesses, _ = transfer
        is_known = witnesses & self._viewers == self._viewers
        return Shift(kind.name, source, place, [kind.item(piece).word if is_known else UNSEEN])

    def _is_news(self, transfer: Transfer, plays: Sequence[Play]) -> bool:
        """A piece that is played from one's own place goes where such moves put it."""
        owners = self._catalog.description.facts["place_owner"]
        kind, piece, source, place, *_ = transfer
        return not any(
            (kind.name, piece) in play.named
            and owners[source] == play.player
            and owners[place] in (0, play.player)
            for play in plays
        )

    def _is_drawn(self, transfer: Transfer) -> bool:
        return bool(self._viewers) and transfer.told_to & self._viewers == self._viewers

    def _is_said(self, change: Change, plays: Sequence[Play]) -> bool:
        """As `mark a1` says that a1 gets the mover's mark, and `go a1` where they are now."""
        field, holder, _, old, new = change
        kind = self._catalog.kinds.get(field.type.base)
        for player, _, named in plays:
            if not old and new == f"p{player}" and (field.holder, holder) in named:
                return True
            is_own = field.holder == "Table" or (field.holder, holder) == ("Player", player)
            if (
                kind
                and is_own
                and new in [kind.item(n).word for k, n in named if n and k == kind.name]
            ):
                return True
        return False

    def _events(self, events: Sequence[Event], passage: Passage | None) -> Iterator[Line]:
        for event in events:
            if event.is_known_to(self._viewers) if self._viewers else not event.is_sighting:
                is_roll = passage and event.about == "roll"
                reasons = [passage.cause, spoken(event.purpose)] if passage and is_roll else []
                cause = ": ".join(dict.fromkeys(filter(None, reasons)))
                text = event.text(self._viewers) + self._correction(event)
                yield Line(event.about, text, cause, event)

    def _correction(self, event: Event) -> str:
        """The right moves that are most like a mistake. Only its maker may know of them."""
        if event.about != "mistake" or not self._before:
            return ""
        plays = {play for each in self._step.recorder.passages for play in each.plays[-1:]}
        if len(plays) != 1:
            return ""
        ((player, action, _),) = plays
        if self._viewers & ~(1 << player):
            return ""
        describe = self._before._runner.moves.describe
        before = Position()._take(self._before)
        made, right = describe(action).split(), before._options(player, with_mistakes=False)
        moves = [
            each.split() for each in map(describe, sorted(right)) if each.split()[0] == made[0]
        ]
        likeness = [sum(a == b for a, b in zip(each, made, strict=False)) for each in moves]
        best = [" ".join(m) for m, n in zip(moves, likeness, strict=True) if n == max(likeness)]
        if not best or action in right:
            return ""
        return f"; it should have been {listed(best[:_MOST_RIGHT_MOVES], 'or')}"


def _cancel(one: Counter[str], other: Counter[str]) -> None:
    both = one & other
    one -= both
    other -= both


def _marks(passage: Passage) -> Iterator[Line]:
    yield from [Line("begins", passage.before_phase)] * bool(passage.before_phase)
    yield from [Line("lap", passage.before_lap)] * bool(passage.before_lap)
