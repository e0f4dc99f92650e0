"""A whole game's story, for some viewers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from playspec.engine.observing.moments import Moment
from playspec.engine.story.rounds import RoundCounter
from playspec.engine.story.telling import Teller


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
        teller = Teller(
            moment.before.position if moment.before else None, moment.step, moment.position, viewers
        )
        lines = (
            told_by(teller, number, rounds) if number >= since else _count_rounds(teller, rounds)
        )
        yield from (each for each in lines if each.about not in ("flip", "phase", "trigger"))


def _count_rounds(teller: Teller, rounds: RoundCounter) -> list[Told]:
    for about, phase, *_ in teller.marks():
        rounds.begin(phase) if about == "begins" else rounds.lap(phase)
    return []


def told_by(teller: Teller, number: int, rounds: RoundCounter) -> Iterator[Told]:
    """To the all-knowing it also tells the phases and the triggers."""
    for about, text, cause, event in teller.lines():
        if about == "begins":
            rounds.begin(text)
        elif about != "lap":
            yield Told(number, about, event.time if event else teller.time, text, cause)
        elif heading := rounds.lap(text):
            yield Told(number, "round", teller.time, heading)
