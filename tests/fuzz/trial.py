"""The property: any spec gives a located error, or plays alike natively and as Python."""

import random
import tempfile
from pathlib import Path

import playspec
from helpers import fields
from playspec.compiler.lower.unit import ENDLESS
from playspec.dsl.warnings import find_warnings
from playspec.engine.blueprint import Blueprint
from playspec.engine.game import Game

MOST_MOVES = 30


def try_game(files, seed, builds=("checked", "python")):
    """What came of it: "refused", "faulted" or "played". Anything else is raised."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            (path := Path(folder, "game", name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        mods = sorted(Path(folder).glob("game/mods/*.yaml"))[: seed % 3]
        try:
            blueprint = Blueprint.find(Path(folder, "game"), mods=mods)
            blueprint.description  # noqa: B018 - compiling is the check
        except playspec.SpecError as error:
            assert error.problems and all(each.where for each in error.problems), str(error)
            return "refused"
        except playspec.PluginError as error:
            assert ".yaml:" in str(error), str(error)
            return "refused"
    find_warnings(blueprint.spec, blueprint.plugins, [], [])
    return _compare(blueprint, seed, builds)


def _compare(blueprint, seed, builds):
    expected = list(_story(Game(blueprint, builds[0]), seed))
    fault = expected[-1].get("fault", "")
    for build in builds[1:]:
        # Python would take minutes to give up on an endless loop, and `fast` has no invariants.
        if (build == "python" and ENDLESS in fault) or (build == "fast" and "invariant" in fault):
            continue
        for step, (one, other) in enumerate(
            zip(expected, _story(Game(blueprint, build), seed), strict=False)
        ):
            differing = {
                k: (one.get(k), other.get(k)) for k in one | other if one.get(k) != other.get(k)
            }
            assert not differing, f"{builds[0]} and {build} differ.\nAt step {step}: {differing}"
    return "faulted" if fault else "played"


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
