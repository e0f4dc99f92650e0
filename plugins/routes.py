"""Routes on any board, worked out with networkx."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import playspec
from playspec import Item, Table

if TYPE_CHECKING:
    import networkx

_MOST_STEPS = 1_000_000


def _graph(table: Table, spaces: list[Item]) -> "networkx.Graph[Item]":
    import networkx  # here, because every installed plugin is loaded to look for games

    graph: networkx.Graph[Item] = networkx.Graph()
    graph.add_nodes_from(spaces)
    graph.add_edges_from((a, b) for a in spaces for b in table.neighbours(a) if b in graph)
    return graph


def shortest_path(table: Table, start: Item, goal: Item, through: list[Item]) -> list[Item]:
    """The spaces from `start` to `goal`, both included, using only `through` between; or none."""
    import networkx

    try:
        return list(networkx.shortest_path(_graph(table, [start, *through, goal]), start, goal))
    except networkx.NetworkXNoPath:
        return []


def longest_trail(table: Table, spaces: list[Item]) -> int:
    """The most links that one walk over these spaces can use, each at most once."""
    graph, steps = _graph(table, spaces), iter(range(_MOST_STEPS))

    def onward(space: Item) -> int:
        if next(steps, None) is None:
            raise ValueError("these spaces have too many loops to search")
        longest = 0
        for other in list(graph[space]):
            graph.remove_edge(space, other)
            longest = max(longest, 1 + onward(other))
            graph.add_edge(space, other)
        return longest

    return max(map(onward, list(graph)), default=0)


@playspec.hookimpl
def playspec_functions() -> list[Callable[..., object]]:
    return [shortest_path, longest_trail]
