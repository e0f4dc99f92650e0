"""Repeats an experiment for the items that are still in doubt, and says what came of it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from playspec.engine.game import blueprint_of
from playspec.engine.naming import identity_of
from playspec.errors import UsageError
from playspec.lab.balancing.choosing import Survey
from playspec.lab.balancing.methods import Give
from playspec.lab.balancing.prices import Prices, worth_in_words
from playspec.lab.balancing.trials import Effects, Trials
from playspec.lab.sessions import Session
from playspec.lab.simulation.results_file import as_text, table_text
from playspec.lab.simulation.setups import Setup
from playspec.lab.statistics.context import context_of
from playspec.lab.statistics.findings import conclude
from playspec.lab.statistics.formatting import in_words
from playspec.lab.statistics.summary import Figures, reach_of, troubles
from playspec.model.components import Kind
from playspec.spec.reader import FORMAT

_FIRST_ROUND, _DEALS_TO_GIVE_UP = 50, 1000  # the second on an item that has had no trial
_STILL_IN_DOUBT = 0.75  # of the widest interval, when only time is the limit
_COLUMNS = ["playspec", "item", "cost", "trials", "wins", "wins_low", "wins_high"]
_COLUMNS += ["points", "points_low", "points_high", "reason"]


def price(
    setup: Setup,
    kind: Kind,
    faces: list[int],
    by: str | None,
    place: str | None,
    as_json: bool,
    session: Session,
) -> Figures:
    method, effects = None, Effects()
    with session.stop.at_once():
        survey = Survey(setup, setup.interventions(kind.name))
        method = survey.method(by, place)
    if session.is_stopped:
        raise KeyboardInterrupt
    if by and not method:
        raise UsageError(f"In this game a {kind.name} cannot be priced by '{by}'. Leave that out.")
    prices = Prices(setup, kind, effects, survey.cost)
    if method:
        _repeat(session, Trials(setup, kind.name, method, faces, session.seed), effects, prices)
    items, lack = prices.items(faces), f"no player is ever dealt, given or offered a {kind.name}"
    results = {
        **identity_of(blueprint_of(setup.game)),
        **context_of(setup),
        "lineup": setup.lineup,
        "seed": session.seed,
        "games": effects.deals,
        **troubles(effects.troubles),
        "kind": kind.name,
        "by": method and method.name,
        "method": method.in_words(kind.name.lower()) if method else "",
        "cost_field": prices.cost,
        "items": items,
        "unpriced": [*prices.unpriced(faces, method.lack if method else lack)],
        "summary": [*_headlines(items, prices.measure)],
        **conclude([*prices.claims(items, is_net=not isinstance(method, Give))], [setup]),
    }
    rows: list[Sequence[object]] = [*_rows(results)]
    if not as_json:
        rows = [_COLUMNS, *([*map(as_text, row)] for row in rows)]
    session.write(table_text(_COLUMNS, rows, as_json=as_json))
    return results


def _repeat(session: Session, trials: Trials, effects: Effects, prices: Prices) -> None:
    pacing, faces = session.pacing, trials.faces
    is_in_rounds = bool(pacing.reach) or pacing.seconds < float("inf")
    goal = min(pacing.games, _FIRST_ROUND) if is_in_rounds else pacing.games
    while faces and effects.deals < goal and session.goes_on:
        for each in session.gather(replace(trials, faces=faces), range(effects.deals, goal)):
            effects.add(each)
        priced = filter(prices.is_priced, trials.faces)
        reaches = {face: reach_of([prices.effect(face, "wins")]) for face in priced}
        enough = pacing.reach or _STILL_IN_DOUBT * max(reaches.values(), default=0)
        faces = [face for face, reach in reaches.items() if reach > enough]
        goals = (pacing.next_goal(effects.deals, reaches[face]) for face in faces if pacing.reach)
        goal = min(max(min(goals, default=2 * goal), goal + goal // 10), pacing.games)
        if effects.deals < _DEALS_TO_GIVE_UP:
            faces = sorted({*faces, *(each for each in trials.faces if each not in reaches)})


def _headlines(items: list[Figures], measure: str) -> Iterator[str]:
    if len(items) == 1:
        yield f"{in_words(items[0]['name'])} is worth {worth_in_words(items[0], measure)}."
    for each, end in zip(
        items[:: len(items) - 1] if items[1:] else (), ("most", "least"), strict=False
    ):
        yield f"{in_words(each['name'])} is worth {end}: {worth_in_words(each, measure)}."


def _rows(results: Figures) -> Iterator[list[object]]:
    def cells(effect: Figures | None) -> list[object]:
        return [effect["mean"], *(effect["interval"] or [None] * 2)] if effect else [None] * 3

    for each in results["items"]:
        figures = *cells(each["wins"]), *cells(each["points"])
        yield [FORMAT, each["name"], each["cost"], each["trials"], *figures, None]
    for each in results["unpriced"]:
        yield [FORMAT, each["name"], *[None] * 8, each["reason"]]
