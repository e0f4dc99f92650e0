"""Looks for the point of a lattice with the least loss, in few tries."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from itertools import product
from typing import Any, TypeAlias

from scipy import optimize

Point: TypeAlias = tuple[int, ...]  # for each figure, which of its values

_FOR_THE_WHOLE = 0.6  # of the budget; the rest is for bisecting around the best
_ASKED_FOR_EACH = 200  # try; most of DIRECT's points round to one that it has had


def search(
    sizes: Sequence[int],
    start: Point,
    loss: Callable[[Point], float],
    tries: int,
    used: Callable[[], float],
) -> dict[Point, float]:
    """Every point that was tried. `used` gives the share of the time that is gone, or 1 to stop.

    A small lattice is tried whole. Otherwise SciPy's DIRECT divides it, which needs no gradient.
    """
    losses = {start: loss(start)}

    def tried(point: Point, until: float) -> float:
        if point not in losses and max(len(losses) / tries, used()) < until:
            losses[point] = loss(point)
        return math.log1p(losses.get(point, 1e12))

    def at(x: Any) -> float:
        point = tuple(min(int(each), size - 1) for each, size in zip(x, sizes, strict=True))
        return tried(point, _FOR_THE_WHOLE)

    if math.prod(sizes) <= tries:
        for point in product(*map(range, sizes)):
            tried(point, 1)
        return losses
    bounds = optimize.Bounds([0] * len(sizes), sizes)
    optimize.direct(at, bounds, maxfun=_ASKED_FOR_EACH * tries, vol_tol=0)
    while max(len(losses) / tries, used()) < 1:
        ranked = sorted(losses, key=losses.__getitem__)
        near = (each for point in ranked for each in _halfway(point, sizes, losses))
        tried(next(each for each in near if each not in losses), math.inf)
    return losses


def _halfway(point: Point, sizes: Sequence[int], tried: Collection[Point]) -> list[Point]:
    """Along each axis, towards the next point that was tried or else the end. The longest first."""
    steps = []
    for axis, way in product(range(len(point)), (-1, 1)):
        rest = point[:axis], point[axis + 1 :]
        in_line = [each[axis] for each in tried if (each[:axis], each[axis + 1 :]) == rest]
        gaps = (way * (each - point[axis]) for each in (*in_line, -1, sizes[axis]))
        step = min(each for each in gaps if each > 0) // 2
        steps.append((step / sizes[axis], (*rest[0], point[axis] + way * step, *rest[1])))
    return [each for _, each in sorted(steps, reverse=True)]
