"""Random games with every invariant tested: of each game, at each count, with each set of mods."""

import itertools
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import playspec
from playspec.authoring.testing.battery import Battery
from playspec.engine.blueprint import Blueprint
from playspec.engine.playouts import count_playouts
from playspec.engine.reflexes import read_reflexes
from playspec.hooks.registry import Plugins
from playspec.spec.library import Library

SPECS = Path(__file__).parents[2] / "specs"
PLAIN_GAMES, MODDED_GAMES = 10_000, 200


def seat_counts(name):
    return list(Blueprint.find(name).spec.seats)


def mod_sets(name):
    mods = list(Library(Plugins()).mods(name))
    return [each for size in range(len(mods) + 1) for each in itertools.combinations(mods, size)]


def soak(name, players, mods, games):
    game = playspec.load(name, players, mods)
    return count_playouts(game._runner_for("checked"), games, 1, read_reflexes(None, players))


def general_mods():
    return list(Library(Plugins()).mods_for_any_game())


def report(case):
    name, players, mods = case
    try:
        result = soak(name, players, mods, MODDED_GAMES if mods else PLAIN_GAMES)
        outcome = f"{result.games:,} games, {result.moves / result.games:.0f} moves each"
        if not mods and players == seat_counts(name)[0]:
            thorough = Battery(playspec.load(name), positions=sys.maxsize)
            failures = [each.failure for each in thorough.run() if each.failure]
            outcome += (
                "".join(f"; FAILED {each}" for each in failures) or "; every decision checked"
            )
    except playspec.PlayspecError as error:
        is_unsuited = getattr(error, "problems", ()) and error.problems[0].code == "unsuited-mod"
        outcome = error.problems[0].message if is_unsuited else f"FAILED\n{error}"
    return f"{' + '.join([name, *mods])}, {players} players: {outcome}"


def main(names):
    cases = [(n, p, mods) for n in names for p in seat_counts(n) for mods in mod_sets(n)]
    cases += [(n, seat_counts(n)[-1], (mod,)) for n in names for mod in general_mods()]
    failed = 0
    with ProcessPoolExecutor() as pool:
        for line in pool.map(report, cases):
            print(line, flush=True)
            failed += "FAILED" in line
    print(f"{len(cases) - failed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or sorted(path.parent.name for path in SPECS.glob("*/game.yaml"))))
