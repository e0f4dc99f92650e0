"""The property: any spec gives a located error, or plays alike in every build.

The builds share one lowering, so "plain" is here too: the dump, compiled with no shortcuts.
And "observed" is the dump with a check of each value against its bounds.
"""

import random
import tempfile
from pathlib import Path
from unittest.mock import patch

import playspec
from fuzz.observing import observing
from helpers import fields
from playspec.compiler.lower import comparisons, reductions, selections, speculation, worklists
from playspec.compiler.lower.screens import screening
from playspec.compiler.lower.sets import bitsets, links, members
from playspec.compiler.lower.simplify import simplify
from playspec.compiler.lower.unit import ENDLESS
from playspec.compiler.program import secrets_shown
from playspec.dsl.tree import Read
from playspec.dsl.warnings import find_warnings
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game
from playspec.engine.internals import runner_for
from playspec.engine.playouts import BRIEF_ROWS, play_games
from playspec.engine.reflexes import read_reflexes

EVERY_BUILD = "checked", "python", "plain", "observed", "fast"
MOST_MOVES = 30
PLAYOUTS = 30


class _Uncached(Blueprint):
    _key = None


def _plainly(blueprint):
    def is_zone(unit, expr, in_any_order=False):
        read = simplify(unit, expr)
        return isinstance(read, Read) and read.field.place == "zone"

    with (
        patch.object(bitsets, "is_set", is_zone),
        patch.object(members, "has_members", lambda *_: False),
        patch.object(links, "is_small_board", lambda _: False),
        patch.object(screening, "screen_for", lambda *_: None),
        patch.object(comparisons, "stoppable_count", lambda *_: None),
        patch.object(worklists, "appended", lambda _: None),
        patch.object(selections, "is_worth_flags", lambda *_: False),
        patch.object(reductions, "is_harmless", lambda *_: False),
        patch.object(reductions, "_by_parts", lambda _, expr: expr.args[0]),
        patch.object(speculation, "_MOST_NODES", 0),
    ):
        return Game(_Uncached(blueprint.sources, available=blueprint.available), "python")


def observed(blueprint, build="python"):
    with observing():
        return Game(_Uncached(blueprint.sources, available=blueprint.available), build)


def try_game(files, seed, builds=EVERY_BUILD[:-1]):
    """What came of it: "refused", "faulted" or "played". Anything else is raised."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            (path := Path(folder, "game", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        mods = sorted(Path(folder).glob("game/mods/*.yaml"))[: seed % 3]
        try:
            blueprint = Blueprint.find(Path(folder, "game"), mods=mods)
            blueprint.model  # noqa: B018 - compiling is the check
        except playspec.SpecError as error:
            assert error.problems and all(each.where for each in error.problems), str(error)
            return "refused"
        except playspec.PluginError as error:
            assert ".yaml:" in str(error), str(error)
            return "refused"
    find_warnings(blueprint.spec, blueprint.plugins, [], [], secrets_shown)
    return _compare(blueprint, seed, builds)


def _compare(blueprint, seed, builds):
    expected = list(_story(Game(blueprint, builds[0]), seed))
    fault = expected[-1].get("fault", "")
    for build in builds[1:]:
        # Python would take minutes to give up on an endless loop, and `fast` has no invariants.
        if ("invariant" if build == "fast" else ENDLESS) in fault:
            continue
        special = {"plain": _plainly, "observed": observed}.get(build)
        game = special(blueprint) if special else Game(blueprint, build)
        if build == "fast":
            checked, fast = (_playouts(game, each, seed) for each in ("checked", "fast"))
            assert checked == fast or "invariant" in checked, f"Playouts differ.\n{checked}\n{fast}"
        for step, (one, other) in enumerate(zip(expected, _story(game, seed), strict=False)):
            differing = {
                k: (one.get(k), other.get(k)) for k in one | other if one.get(k) != other.get(k)
            }
            assert not differing, f"{builds[0]} and {build} differ.\nAt step {step}: {differing}"
    return "faulted" if fault else "played"


def _playouts(game, build, seed):
    runner, reflexes = runner_for(game, build), read_reflexes(None, game.players)
    try:
        slices = play_games(runner, range(PLAYOUTS), seed, reflexes, rows=BRIEF_ROWS)
        return str([number for rows in slices for number in rows])
    except playspec.Fault as fault:
        return str(fault)


def _story(game, seed):
    """All that can be seen of one random game, decision by decision."""
    dice, seats = random.Random(seed), range(game.players)
    try:
        state = game.start(seed)
        for _ in range(MOST_MOVES):
            if state.is_over:
                break
            actions, view = state.legal_actions(), state.view(state.player)
            texts = [state.describe(action) for action in actions[:50]]
            assert len(set(texts)) == len(texts), f"Two moves read alike.\n{texts}"
            sample = state.sample(state.player, seed)
            assert sample.view(state.player) == view, "A sample does not fit its view."
            yield {
                "fields": fields(state),
                "view": view,
                "moves": actions,
                "sample": fields(sample),
            }
            state.apply(dice.choice(actions))
        yield {"fields": fields(state), "winners": state.winners, "scores": state.scores}
        yield {"logs": [state.log(seat) for seat in seats]}
    except playspec.Fault as fault:
        assert ".yaml:" in str(fault), f"A fault has no place.\n{fault}"
        yield {"fault": str(fault)}
