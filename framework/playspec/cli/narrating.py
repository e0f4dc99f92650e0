"""Narrates a game as it goes, with nothing hidden."""

from __future__ import annotations

from collections import Counter
from itertools import takewhile
from typing import Any

from playspec.cli.output import say, say_json, say_table, say_wrapped
from playspec.engine.blueprint import as_code
from playspec.engine.game import blueprint_of, game_of
from playspec.engine.internals import origin_of
from playspec.engine.naming import counted, identity_of, seat_name, title_of
from playspec.engine.observation import Observation
from playspec.engine.observing.standings import Standing, standings
from playspec.engine.records import changed
from playspec.engine.story.running import RunningStory
from playspec.engine.story.story import Told
from playspec.engine.watched_state import WatchedState

_LONGEST_LISTED = 10
_MARGIN = 7


class Storyteller:
    def __init__(self, *, with_trace: bool, as_json: bool) -> None:
        self._with_trace, self._as_json = with_trace, as_json
        self._fields: dict[str, Any] | None = None
        self._moves: list[dict[str, Any]] = []
        self._story, self._told = RunningStory(), 0
        self._asking = ""  # the phase or trigger whose question the latest move answers

    def tell(self, state: WatchedState) -> None:
        """What the state's latest step did."""
        game, step = game_of(state), state.step
        if self._as_json:
            events = [each for each in step.events if self._with_trace or each.is_for_players]
            if made := step.decision:
                move = {"seat": made.seat, "text": made.text, "time": made.time}
                texts = [each.text() for each in events if not each.is_sighting]
                self._moves.append(move | {"events": texts})
            return
        if self._fields is None:
            title, players = title_of(game.name, game.mods), counted(game.players, "player")
            say(f"{title}, {players}, seed {origin_of(state).seed}\n")
        known = Observation.of_everything(state, as_written=True)
        lines = self._story.tell(state)
        if self._fields is None and not self._with_trace:
            lines = _without_opening_dice(lines)
        rounds = [each for each in lines if each.about == "round" and self._fields is None]
        for line in lines:
            if self._fields is None and line.about in ("round", "change"):
                continue  # all of the fields are about to be given
            if line.about in ("phase", "trigger") and not self._with_trace:
                continue
            if line.about not in ("move", "timeout"):
                say_wrapped(str(line), 0 if line.about == "round" else _MARGIN)
                continue
            self._told += 1
            clock = f"[{line.time / 1000:.3f} s] " if known.model.is_timed else ""
            passed = f" ({self._asking})" * (line.text.split()[1:] == ["pass"])
            say(f"{self._told:>4}  {clock}{line.text}{passed}")
        self._asking = (known.asking or "").split(" ")[-1]
        before, self._fields = self._fields, _telling(known)
        if before is None:
            self._tell_start(self._fields)
            for line in rounds:
                say(line.text)
        elif self._with_trace and (changes := changed(before, self._fields)):
            say_wrapped("; ".join(_change(k, before[k], v) for k, v in changes.items()), _MARGIN)

    def _tell_start(self, fields: dict[str, Any]) -> None:
        by_field: dict[str, list[str]] = {}
        for label, value in fields.items():
            if value := _without_blanks(value):
                *holder, name = label.split(".")
                by_field.setdefault(name, []).append("=".join([*holder[-1:], _brief(value)]))
        for name, values in by_field.items():
            say_wrapped(f"{name}: {' '.join(values)}", _MARGIN - 1)

    def as_data(self, state: WatchedState) -> dict[str, Any]:
        found = standings(state) if state.is_over else []
        data = identity_of(blueprint_of(game_of(state)))
        data |= {"seed": origin_of(state).seed, "moves": self._moves, "over": state.is_over}
        return data | {"standings": [*map(_as_data, found)]}

    def conclude(self, state: WatchedState) -> None:
        if self._as_json:
            return say_json(self.as_data(state))
        found = standings(state) if state.is_over else []
        if not state.is_over:
            return say("\nThe game is not over.")
        lines = list(dict.fromkeys(name for each in found for name in each.lines))
        say()
        if lines:
            rows = [
                [seat_name(s.seat), *(s.lines.get(n, "") for n in lines), s.score] for s in found
            ]
            say_table(["Seat", *lines, "Total"], rows, numeric=True)
        for each in found:
            if each.reason or each.title:
                say(f"{seat_name(each.seat)}: {each.reason or each.title}")
        winners = [seat_name(seat) for seat in state.winners]
        say(f"{' and '.join(winners) or 'Nobody'} {'win' if len(winners) > 1 else 'wins'}.")


def _without_opening_dice(lines: list[Told]) -> list[Told]:
    """The fields are about to say what came of them. A roll in the first round is part of play."""
    set_up = [*takewhile(lambda line: line.about != "round", lines)]
    return [line for line in set_up if line.about != "roll"] + lines[len(set_up) :]


def _as_data(standing: Standing) -> dict[str, Any]:
    return {
        "seat": standing.seat,
        "score": standing.score,
        "lines": standing.lines,
        "title": standing.title,
        "won": standing.has_won,
        "lost": standing.has_lost,
        "reason": standing.reason,
    }


def _without_blanks(value: Any) -> Any:
    """A field that is kept by a kind is mostly blank, and so is each copy's."""
    if isinstance(value, dict):
        return {key: each for key, each in value.items() if each}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [each for each in map(_without_blanks, value) if each]
    return value


def _telling(known: Observation) -> dict[str, Any]:
    """The fields, less the blanks of a kind that has a pool: they would change with each `make`."""
    kinds, values = known.model.kinds.values(), known.values()
    pooled = {kind.name for kind in kinds if kind.spares}
    labels = (each.label for each in known.fields if each.field.holder in pooled)
    return values | {label: list(filter(None, values[label])) for label in labels}


def _brief(value: Any) -> str:
    value = _without_blanks(value)
    if isinstance(value, dict):
        return f"[{','.join(f'{key}:{_brief(each)}' for key, each in value.items())}]"
    if isinstance(value, list) and len(value) > _LONGEST_LISTED:
        return f"({len(value)} in all)"
    return f"[{','.join(map(_brief, value))}]" if isinstance(value, list) else as_code(value)


def _change(label: str, old: Any, new: Any) -> str:
    if isinstance(new, dict):
        return "; ".join(f"{label}[{key}] = {_brief(v)}" for key, v in changed(old, new).items())
    if isinstance(old, list) and all(isinstance(each, str) for each in old + new):
        lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
        parts = []
        for sign, pieces in (("-", [*lost.elements()]), ("+", [*gained.elements()])):
            is_many = len(pieces) > _LONGEST_LISTED
            parts += (
                [f"{sign}{len(pieces)} pieces"] if is_many else [sign + each for each in pieces]
            )
        return f"{label} {' '.join(parts) or 'reordered'}"
    return f"{label} = {_brief(new)}"
