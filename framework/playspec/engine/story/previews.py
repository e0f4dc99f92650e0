"""What a move would cost and give, found by trying it.

It is tried on guesses, so it cannot tell a secret. It is followed only until the rules roll, or go
by something that the seat does not know now, so it promises nothing that might not happen.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from playspec.engine.execution.position import Position
from playspec.engine.observing.events import Narrator
from playspec.engine.observing.guesses import guesses_for
from playspec.engine.story.telling import Teller
from playspec.errors import Fault, PluginError
from playspec.runtime import machine


class Preview(NamedTuple):
    effects: list[str]
    is_whole: bool  # or else more may follow, by chance or from a secret


def previews_of(position: Position, seat: int, actions: Sequence[int]) -> Iterator[Preview]:
    """Of legal moves. A choice that is made in secret, or that could be a mistake, gets none."""
    model, m = position._runner.catalog.model, position._machine()
    risky = {rule.name for rule in model.with_role("action") if "mistake" in rule.written}
    deals = 2 if any(field.is_concealed for field in model.fields) else 1
    worlds = [] if m.picked or m.actors.bit_count() > 1 else guesses_for(position, seat, deals)
    for action in actions:
        is_risky = position._runner.moves.split(action)[0].name in risky
        tries = [] if is_risky else [_tried(world, seat, action) for world in worlds]
        first, *others = tries or [Preview([], is_whole=False)]
        agreed = [each for each in first.effects if all(each in o.effects for o in others)]
        yield Preview(agreed, first.is_whole and all(each == first for each in others))


def _tried(world: Position, seat: int, action: int) -> Preview:
    after, viewer = Position()._take(world), 2 << seat
    runner = after._runner = world._origin.game._runner_for("checked")
    narrator, known = Narrator(runner), world._machine()

    def hear(m: machine.Machine, event: int, a: int, b: int, c: int, d: int) -> int:
        if event in (machine.MOVED, machine.REVEALED) and m.kind_secret[a]:
            at = m.kind_seen[a] + b  # what turns up in a guess is no more known than it was
            m.small[at] &= ~viewer | known.small[at]
        return narrator.hear(m, event, a, b, c, d)

    try:
        with runner.heard_by(hear):
            runner.local.context.cells.skips_invariants = 1
            after._run(after._data, machine.APPLY, action, seat + 1, machine.NO_TIME)
    except (Fault, PluginError):
        return Preview([], is_whole=False)
    narrator.end(after._machine())
    teller, passages = Teller(world, narrator.step, after, viewer), narrator.step.recorder.passages
    sure = list(takewhile(lambda each: not each.has_had_chance, teller.clear))
    effects: list[str] = []
    old = bytes(world._data)
    for passage in sure:
        new = passage.state or bytes(after._data)
        if passage.plays:
            effects += (each.brief for each in teller.sentences(passage, old, new, of_draws=True))
        old = new
    return Preview([*filter(None, effects)], not any(each.plays for each in passages[len(sure) :]))
