"""For Five Tribes: swaps meeples until no opening Builder move pays too much."""

from collections.abc import Callable

import playspec
from playspec import Item, Table

_MOST_SWAPS = 2000


def _ends_of_walks(table: Table, tile: Item, steps: int, came_from: Item | None) -> set[Item]:
    if not steps:
        return {tile}
    onward = (each for each in table.neighbours(tile) if each != came_from)
    return {end for each in onward for end in _ends_of_walks(table, each, steps - 1, tile)}


@playspec.writes("Tile.meeples")
def swap_rich_builders(table: Table, most: int) -> None:
    """An opening move carries three meeples, too few for a loop, so it adds one Builder."""
    tiles = table.Tile
    reach = {tile: _ends_of_walks(table, tile, len(tile.meeples), None) for tile in tiles}
    blue = {tile: table.blue_tiles(tile) for tile in tiles}
    builders = {tile: tile.meeples.count("builder") for tile in tiles}
    for _ in range(_MOST_SWAPS):
        reached = {end for tile in tiles if builders[tile] for end in reach[tile]}
        rich = [
            t for t in tiles if t in reached and builders[t] and (builders[t] + 1) * blue[t] > most
        ]
        if not rich:
            return
        others = [(t, meeple) for t in tiles for meeple in t.meeples if meeple != "builder"]
        source = rich[table.roll(len(rich)) - 1]
        target, meeple = others[table.roll(len(others)) - 1]
        table.move(next(each for each in source.meeples if each == "builder"), target.meeples)
        table.move(meeple, source.meeples)
        builders[source] -= 1
        builders[target] += 1
    raise ValueError(f"no swaps bring every Builder move down to {most} coins; allow more")


@playspec.hookimpl
def playspec_effects() -> list[Callable[..., None]]:
    return [swap_rich_builders]
