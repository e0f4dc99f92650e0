"""Plays one scenario, step by step, and says where it fails."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from playspec.authoring.testing.mismatches import mismatches
from playspec.authoring.testing.scenario_reader import Scenario, whole_number
from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.runner import Listener
from playspec.engine.game import Game
from playspec.engine.internals import (
    catalog_of,
    evaluate,
    machine_of,
    new_origin,
    runner_for,
)
from playspec.engine.naming import seat_name
from playspec.engine.observing.standings import standings
from playspec.engine.scenarios.endings import play_out
from playspec.engine.scenarios.stage import Stage
from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState
from playspec.errors import (
    Fault,
    IllegalMove,
    PlayspecError,
    Problem,
    SpecError,
    UsageError,
    error_at,
    suggest,
)
from playspec.spec.nodes import Map, Node, Seq, Text

_LONGEST_LEAD_IN = 5000
_LAST_EVENTS, _FEW_MOVES = 8, 6


def _in_words(catalog: Catalog, kind: str, node: Node) -> object:
    """What is expected, with each item's word in place of any other spelling of its name."""
    if isinstance(node, Seq):
        return [_in_words(catalog, kind, each) for each in node]
    is_name = isinstance(node, Text) and kind in catalog.kinds and node != "none"
    return catalog.word_for(kind, str(node)) if is_name else node


class Playthrough:
    def __init__(
        self, game: Game, scenario: Scenario, probes: dict[int, int], onlooker: Listener | None
    ) -> None:
        self._game, self._scenario, self._probes = game, scenario, probes
        self._stage = Stage(runner_for(game, "checked"), scenario.node, onlooker)
        self._story: list[str] = []
        self._begun: list[str] = []  # the phases, since the last move
        origin = new_origin(
            game, whole_number(scenario.node, "seed") or 0, None, scenario.series(game.players)
        )
        self._state, self._now = WatchedState(origin, narrator=self._stage), 0

    def run(self) -> None:
        self._lead_in()
        for step in self._scenario.steps:
            try:
                self._step(step)
            except Fault as fault:
                raise PlayspecError(
                    f"{fault}\nThe step is at {step.where}.{self._recap()}"
                ) from None
            except SpecError as error:
                raise PlayspecError(f"{error}{self._recap()}{self._asking()}") from None
        for unused in (*self._stage.rolls, *self._stage.draws, *self._stage.picks):
            raise error_at(unused.where, f"The forced '{unused}' was never used.")

    def _recap(self) -> str:
        lines = ["..."] * (len(self._story) > _LAST_EVENTS) + self._story[-_LAST_EVENTS:]
        lines = [*self._stage.takings[-_LAST_EVENTS:], *lines]
        return "\n  ".join(["\nWhat led to this:", *lines]) if lines else ""

    def _asking(self) -> str:
        """A question that is still open is the usual reason that something has not happened."""
        state, lines = self._state, []
        for seat in state.actors:
            actions = state.legal_actions(seat)
            moves = [
                *map(state.describe, actions[:_FEW_MOVES]),
                *["..."] * (len(actions) > _FEW_MOVES),
            ]
            lines.append(f"\n{seat_name(seat)} is now asked: {', '.join(moves) or '(no move)'}")
        return "".join(lines) or "\nThe game is over."

    def _recount(self) -> None:
        events = [each for each in self._stage.step.events if not each.is_sighting]
        self._begun = [e.text().removeprefix("phase ") for e in events if e.about == "phase"]
        self._story += [each.text() for each in events if each.about != "phase"]

    def _lead_in(self) -> None:
        state, start = self._state, self._scenario.node.text("start")
        if start is None:
            self._stage.open(machine_of(state))
            return self._ask_again()
        for _ in range(_LONGEST_LEAD_IN):
            if self._stage.has_started:
                return None
            if state.is_over:
                break
            state.apply(state.legal_actions()[0], state.player)
        raise error_at(start.where, f"First legal moves do not lead to the phase '{start}'.")

    def _ask_again(self) -> None:
        if not self._state.is_over:
            self._state.ask_again()

    def _step(self, step: Map) -> None:
        state, at = self._state, whole_number(step, "at")
        while at is not None and state.deadline is not None and state.deadline < at:
            state.timeout()
            self._recount()
        self._now = max(self._now, state.time) if at is None else at
        if "given" in step or "force" in step:
            self._stage.arrange(machine_of(state), step)
        if "given" in step:
            self._ask_again()
        if "legal" in step:
            self._check_legal(step)
        for text in step.texts("allowed"):
            self._accept(text, self._rehearsal())
        for text in step.texts("refused"):
            self._check_refused(text)
        if "move" in step:
            self._stage.endings.clear()
        for text in step.texts("move"):
            try:
                self._accept(text, state)
            except Fault:
                self._recount()
                raise
            self._recount()
            self._now = max(self._now, state.time)
        if problems := list(self._mismatches(step)):
            if self._begun and "move" in step and "at_end_of" not in step:
                begun = ", ".join(self._begun[:_FEW_MOVES])
                self._story.append(
                    f"Then came the phases {begun}. To test sooner, add 'at_end_of'."
                )
            raise SpecError(*problems)
        for number in range(whole_number(step, "playouts") or 0):
            play_out(state, number, is_arranged=self._stage.is_arranged)

    def _rehearsal(self) -> WatchedState:
        return WatchedState.continuing(self._state, self._stage.understudy())

    def _seat(self, name: str, text: Text) -> int:
        seats = [seat_name(seat) for seat in range(self._game.players)]
        if name not in seats:
            raise error_at(text.where, f"There is no seat '{name}'.{suggest(name, seats)}")
        return seats.index(name)

    def _make(self, text: Text, state: WatchedState) -> None:
        name, _, move = text.partition(" ")
        seat = self._seat(name, text)
        state.apply(state.parse(move, seat), seat, at=self._now)

    def _accept(self, text: Text, state: WatchedState) -> None:
        try:
            self._make(text, state)
        except (IllegalMove, UsageError) as error:
            raise error_at(text.where, f"This move is refused. {error}") from None

    def _check_refused(self, text: Text) -> None:
        if reason := runner_for(self._game, "checked").moves.misspelling(text.partition(" ")[2]):
            raise error_at(text.where, reason, "unknown-name")
        try:
            self._make(text, self._rehearsal())
        except IllegalMove:
            return
        raise error_at(text.where, "This move is accepted.")

    def _check_legal(self, step: Map) -> None:
        state = self._state

        def in_usual_form(text: Text) -> str:
            name, _, move = text.partition(" ")
            try:
                return f"{name} {state.describe(state.parse(move, self._seat(name, text)))}"
            except IllegalMove:
                return text

        legal = Counter(
            f"{seat_name(seat)} {state.describe(action)}"
            for seat in state.actors
            for action in state.legal_actions(seat)
        )
        listed = Counter(map(in_usual_form, step.texts("legal")))
        parts = (("Also legal", legal - listed), ("Not legal", listed - legal))
        if found := [f"{words}: {', '.join(list(moves)[:30])}." for words, moves in parts if moves]:
            raise error_at(step.key("legal").where, " ".join(found))

    def _as_checked(self, step: Map) -> State:
        if not (phase := step.text("at_end_of")):
            return self._state
        if phase not in self._stage.endings:
            raise error_at(phase.where, f"The phase '{phase}' has not just ended.")
        return self._stage.at_end_of(phase, self._state)

    def _mismatches(self, step: Map) -> Iterator[Problem]:
        state, then, catalog = self._state, self._as_checked(step), catalog_of(self._game)
        for key, expected in step.section("expect").pairs():
            number = self._probes[id(key)]
            type_ = catalog.description.exports[number].result
            assert type_
            raw = evaluate(then, number, then.player or 0)
            actual = None if type_.base == "none" and not type_.order else catalog.plain(type_, raw)
            wanted = _in_words(catalog, type_.base, expected)
            yield from mismatches(key, wanted, actual, is_ordered=type_.order != "none")
        zones = {field.name for field in catalog.fields.values() if field.place == "zone"}
        for name, fields in step.entries("sees"):
            seen = then.view(self._seat(name, name))["fields"]
            for label, expected in fields.pairs():
                if label not in seen:
                    raise error_at(label.where, f"A view has no '{label}'.{suggest(label, seen)}")
                is_zone = label.split(".")[-1] in zones
                yield from mismatches(label, expected, seen[label], is_ordered=not is_zone)
        for heading, seats in (("to_move", state.actors), ("winners", state.winners)):
            if heading in step:
                named = [seat_name(seat) for seat in seats]
                yield from mismatches(step.key(heading), step[heading], named, is_ordered=False)
        if "winners" in step and not state.is_over:
            yield Problem("The game is not over.", step.key("winners").where)
        if "over" in step:
            yield from mismatches(step.key("over"), step["over"], state.is_over)
        for name, expected in step.section("scores").pairs():
            yield from self._score_mismatches(then, name, expected)

    def _score_mismatches(self, state: State, name: Text, expected: Node) -> Iterator[Problem]:
        standing = standings(state)[self._seat(name, name)]
        if isinstance(expected, Text | Seq | None):
            what = Text(f"The score of {name}", name.where)
            yield from mismatches(what, expected, standing.score)
            return
        parts = {"total": standing.score, "title": standing.title, "reason": standing.reason}
        known: dict[str, object] = {**parts, **standing.lines}
        for line, value in expected.pairs():
            if line not in known:
                raise error_at(line.where, f"{name} has no line '{line}'.{suggest(line, known)}")
            yield from mismatches(line, value, known[line])
