"""Which phases are a game's rounds, and the number of each."""

from __future__ import annotations

from collections import Counter

from playspec.model.game import Model
from playspec.model.prose import singular, spoken

_TAKING_TURNS = {"turns", "together"}


def rounds_of(model: Model) -> dict[str, str]:
    """Those that go on to further phases, with turns in each lap, and are nobody's own turn.

    `tricks` has a Trick 1. A phase with no such name has a Round 1, unless it lies within another
    loop or the game has `rounds` of its own.
    """
    phases, found = {each.name: each for each in model.with_role("phase")}, {}

    def has_turns(name: str, met: frozenset[str]) -> bool:
        inner = (each for each in phases[name].phases if each not in met)
        is_own = bool(_TAKING_TURNS & {*phases[name].written})
        return is_own or any(has_turns(each, met | {name}) for each in inner)

    met, pending = {"main"}, [("main", "rounds" not in phases)]
    while pending:
        name, may_be_round = pending.pop()
        phase, noun = phases[name], singular(spoken(name))
        noun = noun if noun not in (spoken(name), "turn") else "round" * may_be_round
        if noun and phase.phases and has_turns(name, frozenset()):
            found[name] = noun.capitalize()
        if not _TAKING_TURNS & {*phase.written}:
            is_loop = bool({"until", "repeat"} & {*phase.written})
            pending += ((each, may_be_round and not is_loop) for each in {*phase.phases} - met)
            met.update(phase.phases)
    return found


class RoundCounter:
    """A phase's count starts again each time that it begins."""

    def __init__(self, model: Model) -> None:
        self._rounds, self._laps = rounds_of(model), Counter[str]()

    def begin(self, phase: str) -> None:
        self._laps[phase] = 0

    def lap(self, phase: str) -> str:
        """Its heading, or nothing if it is no round."""
        self._laps[phase] += 1
        return f"{self._rounds[phase]} {self._laps[phase]}" if phase in self._rounds else ""
