"""A seat's information state: the sequence of all that it has observed, with perfect recall."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from playspec.engine.execution.position import Position
from playspec.engine.observation import Observation
from playspec.engine.observing.moments import Moment, frozen, latest_moment

_ALWAYS_KEPT = 4000  # characters of an information state


@dataclass(slots=True)
class _Recollection:
    """What one seat has of one moment. `news` is all that it learned there."""

    news: str
    facts: dict[str, Any] | None  # what it sees; dropped once a later moment has been compared
    whole: str | None = None  # with all the news before; dropped likewise, or memory would square


def information_at(moment: Moment, seat: int) -> str:
    known: _Recollection | None = moment.recollections.get(seat)
    if known and (whole := known.whole):
        return whole
    news, at = [], moment
    while True:
        known = at.recollections.get(seat)
        if (whole := known and known.whole) or at.before is None:
            break
        news.append(at)
        at = at.before
    text = whole or _recollection(at, seat).news
    text += "".join(_recollection(each, seat).news for each in reversed(news))
    if known and at is not moment and len(text) > _ALWAYS_KEPT:
        known.whole = None
    _recollection(moment, seat).whole = text
    return text


def _recollection(moment: Moment, seat: int) -> _Recollection:
    known: _Recollection | None = moment.recollections.get(seat)
    if known:
        return known
    facts, earlier = _facts(moment.position, seat), {}
    if moment.before:
        last = _recollection(moment.before, seat)
        earlier, last.facts = last.facts or _facts(moment.before.position, seat), None
    viewers = 2 << seat
    lines = [each.text(viewers) for each in moment.step.events if each.is_known_to(viewers)]
    changes = {key: value for key, value in facts.items() if earlier.get(key, ()) != value}
    lines += [json.dumps(changes, ensure_ascii=False)] if changes else []
    news = "".join(f"{line}\n" for line in lines)
    if moment.memory and moment.memory.seat == seat:
        news = information_at(latest_moment(moment.memory.position), seat)
    known = moment.recollections[seat] = _Recollection(news, facts)
    return known


def _facts(position: Position, seat: int) -> dict[str, Any]:
    """A field's label is a name, so the other keys have brackets."""
    view = Observation(position, seat).view()
    keys = ["seat", "actors", "asking", "picked", "lost", "scores", "winners"]
    keys += ["time", "deadline"] if position._runner.catalog.model.is_timed else []
    facts = {f"({key})": view[key] for key in keys}
    return (
        facts | {"(moves)": _telling_moves(position, seat, view["actors"])} | dict(view["fields"])
    )


def _telling_moves(position: Position, seat: int, actors: list[int]) -> str | None:
    """A digest of the seat's moves. They may depend on a secret, and then they tell of it."""
    if seat not in actors:
        return None
    moves = sorted(frozen(position)._options(seat + 1, with_mistakes=True))
    return hashlib.blake2b(str(moves).encode(), digest_size=8).hexdigest()
