"""The checks that samples fit, and that no secret shows unless a rule tells it on purpose.

Each compares a real game with a *twin*, in which the secrets lie otherwise. A field that all see,
a piece that turns up and a `reveal` are on purpose. A log line, a seat's options and who is asked
must add nothing to those.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import cycle, islice, zip_longest

from playspec.authoring.testing.claims import check_pieces, everything, require
from playspec.engine.game import Game, model_of
from playspec.engine.internals import (
    description_of,
    is_guess,
    located,
    machine_of,
    past_events,
    restore,
    runner_of,
    sample_ignoring_logs,
    snapshot,
    start_on,
)
from playspec.engine.naming import seat_name
from playspec.engine.observation import UNSEEN, Observation
from playspec.engine.state import State
from playspec.engine.watched_state import WatchedState
from playspec.errors import IllegalMove

_FEWEST_TWINS, _MOST_LOGS, _OPENINGS = 24, 12, 24
_MOST_RECALLED = 400  # moves whose information states are compared, since that is slow


class Secrecy:
    def __init__(self, game: Game, positions: Sequence[State]) -> None:
        self._game, self._positions = game, positions
        self._has_secrets = model_of(game).has_secrets

    def samples_fit(self) -> None:
        recalled = 0
        for state, seat, seed in self._cases(len(self._positions)):
            twin, name = state.sample(seat, seed), seat_name(seat)
            check_pieces(twin)
            require(twin.view(seat) == state.view(seat), state, f"{name} can tell a sample apart")
            if self._has_secrets and is_guess(twin):
                return  # later ones would use up their budgets too
            if (recalled := recalled + machine_of(state).moves + 1) <= _MOST_RECALLED:
                is_alike = twin.information_state(seat) == state.information_state(seat)
                require(is_alike, state, f"A sample does not fit what {name} has observed")
            one, other = (everything(each.sample(seat, seed + 1)) for each in (twin, state))
            require(one == other, state, f"A sample for {name} depends on the real secrets")

    def samples_vary(self) -> None:
        """At the start, where much is dealt unseen and otherwise from one seed to the next."""
        state, other = (start_on(self._game, seed, "checked") for seed in range(2))
        truth, another = (Observation.of_everything(each).values() for each in (state, other))
        unseen = [
            set(map(str, truth[label])) - set(map(str, seen))
            for label, seen in state.view(0)["fields"].items()
            if isinstance(seen, list) and UNSEEN in seen and truth[label] != another[label]
        ]
        if sum(len(names) >= 4 for names in unseen) >= 2:
            deals = {everything(state.sample(0, seed)) for seed in range(6)}
            require(len(deals) > 1, state, "Every sample is the same")

    def logs_keep_secrets(self) -> None:
        has_lines = any(note.about == "log" for note in description_of(self._game).notes)
        for state, seat, twin in self._twins[:: -(len(self._twins) // _MOST_LOGS + 1)] * has_lines:
            real, imagined = (_logged(each, seat) for each in (state, twin))
            for one, other in zip_longest(real, imagined):
                if one is None or other is None or one[:2] != other[:2]:
                    _, text, site = min(filter(None, (one, other)))
                    why = f"This would not read '{text}' if the secrets lay otherwise."
                    claim = f"The log tells {seat_name(seat)} a secret"
                    require(False, state, claim, located(self._game, site, why))

    def moves_keep_secrets(self) -> None:
        for state, seat, twin in self._twins:
            real, imagined = set(state.legal_actions(seat)), set(twin.legal_actions(seat))
            for action in sorted(real ^ imagined)[:1]:
                try:
                    (twin if action in real else state).clone().apply(action, seat)
                except IllegalMove as refusal:
                    claim = f"The moves of {seat_name(seat)} depend on a secret"
                    require(False, state, claim, f"With the secrets one way, {refusal}")

    def questions_keep_secrets(self) -> None:
        openings: dict[tuple[int, str], State] = {}
        for seed in range(_OPENINGS * self._has_secrets):
            state = start_on(self._game, seed, "checked")
            for seat in range(self._game.players):
                seen = json.dumps([state.view(seat)["fields"], state.log(seat)])
                self._compare_questions(state, openings.setdefault((seat, seen), state), seat)
        for state, seat, sample in (each for each in self._twins if not machine_of(each[0]).picked):
            real, twin = WatchedState.continuing(state), _with_dice_of(state, sample)
            with suppress(IllegalMove):
                twin.apply(action := state.legal_actions()[0])
                real.apply(action)
                is_alike = real.view(seat)["fields"] == twin.view(seat)["fields"]
                if is_alike and _told(real, seat) == _told(twin, seat):
                    self._compare_questions(real, twin, seat)

    def _compare_questions(self, real: State, twin: State, seat: int) -> None:
        one, other = ([s.view(seat)[k] for k in ("actors", "asking")] for s in (real, twin))
        if one != other and not (real.is_over or twin.is_over):
            texts = [
                f"{' and '.join(map(seat_name, who))} for {what}" for who, what in (one, other)
            ]
            why = f"One way the game asks {texts[0]}, and another way {texts[1]}."
            sites = dict.fromkeys(machine_of(each).question for each in (real, twin))
            where = [located(self._game, site, "It asks here.") for site in sites]
            claim = f"Who is asked tells {seat_name(seat)} a secret"
            require(False, real, claim, "\n".join([why, *where]))

    def _cases(self, count: int) -> Iterator[tuple[State, int, int]]:
        """A position, a seat and a seed. On each round of the positions, the seats move on."""
        seats, size = self._game.players, len(self._positions)
        for number, state in enumerate(islice(cycle(self._positions), count)):
            turn = (number % size + number // size) % seats
            yield state, ((state.player or 0) + turn) % seats, 2 * number

    @cached_property
    def _twins(self) -> list[tuple[State, int, State]]:
        """They fit all but the log lines and the seat's own options."""
        twins = []
        count = max(len(self._positions), _FEWEST_TWINS * min(self._game.players, 4))
        for state, seat, seed in self._cases(count * self._has_secrets):
            if is_guess(twin := sample_ignoring_logs(state, seat, seed)):
                break
            twins.append((state, seat, twin))
        return twins


def _logged(state: State, seat: int) -> list[tuple[int, str, int]]:
    """Each `log` line, with its move's number and its site."""
    return [
        (number, event.text(2 << seat), event.site)
        for number, events in enumerate(past_events(state))
        for event in events
        if event.about == "log"
    ]


def _told(state: WatchedState, seat: int) -> list[str]:
    return [each.text(2 << seat) for each in state.step.events if each.is_known_to(2 << seat)]


def _with_dice_of(real: State, sample: State) -> WatchedState:
    """The sample with the real dice and clock, so that only its secrets differ."""
    twin, header = WatchedState.continuing(sample), 8 * runner_of(real).catalog.header_words
    dealt, is_alike = snapshot(twin), machine_of(real).top == machine_of(twin).top
    if is_alike and machine_of(real).question == machine_of(twin).question:
        restore(twin, dealt._replace(data=snapshot(real).data[:header] + dealt.data[header:]))
    return twin
