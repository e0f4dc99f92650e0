"""Runs scenarios. Those that share a game and its settings are compiled together."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from playspec.authoring.testing.coverage import Coverage
from playspec.authoring.testing.mismatches import mismatches
from playspec.authoring.testing.scenario_reader import Scenario, whole_number
from playspec.authoring.testing.verdict import Verdict
from playspec.engine.blueprint import Blueprint, as_code
from playspec.engine.execution.catalog import Catalog
from playspec.engine.execution.runner import Listener
from playspec.engine.game import Game
from playspec.engine.internals import (
    catalog_of,
    description_of,
    evaluate,
    machine_of,
    new_origin,
    runner_for,
)
from playspec.engine.naming import place_of, seat_name
from playspec.engine.observing.standings import standings
from playspec.engine.scenarios.endings import play_out
from playspec.engine.scenarios.stage import Stage
from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState
from playspec.errors import (
    Fault,
    IllegalMove,
    Location,
    PlayspecError,
    Problem,
    SpecError,
    UsageError,
    error_at,
    suggest,
)
from playspec.hooks.registry import Plugins
from playspec.spec.given_decks import read_given_decks
from playspec.spec.library import Library
from playspec.spec.nodes import Map, Node, Seq, Text
from playspec.spec.sources import GivenDeck

_LONGEST_LEAD_IN = 5000
_LAST_EVENTS, _FEW_MOVES = 8, 6
_HINT = re.compile(r"'([^'\n]+)'[^'\n]*?\.( Did you mean .*| Choose from: .*|$)", re.MULTILINE)


@dataclass(frozen=True)
class Setting:
    """The game to run scenarios on, and what to add to each scenario's own settings.

    `check_game` is called when a scenario's game does not load, and may raise to end the run.
    """

    game: str | Path
    plugins: Plugins = field(default_factory=Plugins)
    players: int | None = None
    mods: tuple[str | Path, ...] = ()
    parameters: dict[str, str] = field(default_factory=dict)
    check_game: Callable[[], object] = lambda: None
    decks: Mapping[int, GivenDeck] = field(default_factory=dict)


def run_scenarios(
    setting: Setting, scenarios: Iterable[Scenario], coverage: Coverage | None = None
) -> Iterator[Verdict]:
    """In the order given."""
    groups: dict[object, list[Scenario]] = defaultdict(list)
    in_order = []
    for each in scenarios:
        mods = tuple(sorted(map(str, each.mods)))
        group = groups[each.node.text("players"), mods, repr((each.parameters, each.decks))]
        group.append(each)
        in_order.append((each, group))
    failures: dict[int, str | None] = {}
    for each, group in in_order:
        if id(each) not in failures:
            failures |= {id(s): failure for s, failure in _run_group(setting, group, coverage)}
        failure = failures[id(each)]
        failure = failure and f"{failure}\n{each.case}".rstrip()
        yield Verdict(each.title, failure, **place_of(each.node.where))


def _run_group(
    setting: Setting, group: list[Scenario], coverage: Coverage | None
) -> Iterator[tuple[Scenario, str | None]]:
    first, probes = group[0], [probe for each in group for probe in each.probes]
    try:
        sources = Library(setting.plugins).gather(setting.game, [*first.mods, *setting.mods])
        sources = sources.with_decks(read_given_decks(first.decks)).with_decks(setting.decks)
        parameters = {name: as_code(value) for name, value in first.parameters.items()}
        own_players = whole_number(first.node, "players")
        players = setting.players if own_players is None else own_players
        parameters |= setting.parameters
        game = Game(Blueprint(sources, players, parameters, setting.plugins, probes))
    except PlayspecError as error:
        setting.check_game()
        blamed = {problem.where for problem in getattr(error, "problems", ()) if problem.where}
        broken = [each for each in group if any(_holds(p, w) for p in each.probes for w in blamed)]
        if 0 < len(broken) < len(group) or len(broken) > 1:
            sound = [each for each in group if all(each is not other for other in broken)]
            for part in filter(None, [sound, *([each] for each in broken)]):
                yield from _run_group(setting, part, coverage)
        else:
            yield from ((each, _told(error, setting, each)) for each in group)
        return
    exports = description_of(game).exports
    numbers = iter(n for n, export in enumerate(exports) if export.role == "expectation")
    onlooker = coverage.listener(game) if coverage else None
    for scenario in group:
        compiled = {id(probe): next(numbers) for probe in scenario.probes}
        try:
            with coverage.counting(game) if coverage else nullcontext():
                _Playthrough(game, scenario, compiled, onlooker).run()
            yield scenario, None
        except PlayspecError as error:
            yield scenario, _told(error, setting, scenario)


def _told(error: PlayspecError, setting: Setting, scenario: Scenario) -> str:
    """A name that only another mod has is no misspelling, so it is offered no other."""
    message, library = str(error), Library(setting.plugins)
    if not (hint := _HINT.search(message)):
        return message
    with suppress(PlayspecError):
        files = library.gather(setting.game, [*scenario.mods, *setting.mods]).files
        unknown = _words(hint[1]) - _words(" ".join(each.text for each in files))
        for name in library.mods(setting.game) if unknown else ():
            others = library.gather(setting.game, [name]).files
            if found := unknown & _words(" ".join(each.text for each in others)):
                advice = f" '{min(found)}' is in the mod {name}. Add that to the scenario's 'mods'."
                return message[: hint.start(2)] + advice + message[hint.end(2) :]
    return message


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _in_words(catalog: Catalog, kind: str, node: Node) -> object:
    """What is expected, with each item's word in place of any other spelling of its name."""
    if isinstance(node, Seq):
        return [_in_words(catalog, kind, each) for each in node]
    is_name = isinstance(node, Text) and kind in catalog.kinds and node != "none"
    return catalog.word_for(kind, str(node)) if is_name else node


def _holds(probe: Text, where: Location) -> bool:
    own = probe.where
    return where.source is own.source and own.start <= where.start <= own.start + own.length


class _Playthrough:
    def __init__(
        self, game: Game, scenario: Scenario, probes: dict[int, int], onlooker: Listener | None
    ) -> None:
        self._game, self._scenario, self._probes = game, scenario, probes
        self._stage = Stage(runner_for(game, "checked"), scenario.node, onlooker)
        self._story: list[str] = []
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
        events = (each for each in self._stage.step.events if not each.is_sighting)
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
