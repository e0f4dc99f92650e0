"""A whole game's story, for some viewers."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from playspec.engine.observing.moments import Moment
from playspec.engine.story.rounds import RoundCounter
from playspec.engine.story.telling import Line, Teller


class Told(NamedTuple):
    """A line of the story."""

    move: int  # how many moves had been made, with this one; 0 for the setup
    about: str  # move, timeout, mistake, roll, log, reveal, draw, lose, change or round
    time: int
    text: str
    cause: str = ""  # the phase, trigger or piece, unless it is the move itself

    def __str__(self) -> str:
        return f"{self.text} ({self.cause})" if self.cause else self.text


def story_of(past: Sequence[Moment], since: int, viewers: int) -> Iterator[Told]:
    rounds = RoundCounter(past[0].position._runner.catalog.model)
    for number, moment in enumerate(past):
        before = moment.before.position if moment.before else None
        teller = Teller(before, moment.step, moment.position, viewers)
        lines = teller.lines() if number >= since else teller.marks()  # which count the rounds
        told = [*told_by(lines, teller.time, number, rounds)]
        if number >= since:
            yield from (each for each in told if each.about not in ("flip", "phase", "trigger"))


def told_by(lines: Iterable[Line], time: int, number: int, rounds: RoundCounter) -> Iterator[Told]:
    """To the all-knowing it also tells the phases and the triggers."""
    for about, text, cause, event in lines:
        if about == "begins":
            rounds.begin(text)
        elif about != "lap":
            yield Told(number, about, event.time if event else time, text, cause)
        elif heading := rounds.lap(text):
            yield Told(number, "round", time, heading)
