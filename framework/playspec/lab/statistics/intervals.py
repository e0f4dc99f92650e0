"""95% intervals, and the tests behind findings. `scipy.special` loads far sooner than `stats`."""

from __future__ import annotations

import math
from collections.abc import Sequence

from scipy import special

ALPHA = 0.05
_UPPER = 1 - ALPHA / 2
_LEAST_VARIANCE = 5  # of a count, below which a normal curve does not fit it
_ENOUGH_GAMES = 100  # to believe an error that is smaller than independent seats would give


def of_share(count: float, trials: float) -> list[float]:
    """Clopper and Pearson's, which covers the truth at least as often as it claims."""
    low = special.betaincinv(count, trials - count + 1, 1 - _UPPER) if count > 0 else 0
    high = special.betaincinv(count + 1, trials - count, _UPPER) if count < trials else 1
    return [float(low), float(high)]


def of_mean(mean: float, error: float, games: int) -> list[float] | None:
    """Student's. One game gives none."""
    if games < 2:
        return None
    reach = float(special.stdtrit(games - 1, _UPPER)) * error
    return [mean - reach, mean + reach]


def of_paired_shares(net: int, changed: int, games: int) -> list[float]:
    """Bonett and Price's, for an event that differed in `changed` games, with `net` more gains."""
    middle = net / (games + 2)
    error = math.sqrt(((changed + 2) / (games + 2) - middle**2) / (games + 2))
    reach = float(special.ndtri(_UPPER)) * error
    return [max(-1.0, middle - reach), min(1.0, middle + reach)]


def ratio_error(total: int, squares: int, by_seats: int, seats: int, seats_squared: int) -> float:
    """The standard error of `total / seats`, where the seats of one game are not independent."""
    scatter = squares * seats**2 - 2 * total * seats * by_seats + total**2 * seats_squared
    return math.sqrt(scatter) / seats**2


def of_clustered_share(share: float, error: float, seats: int, games: int) -> list[float]:
    """Korn and Graubard's: as `of_share`, with the number of trials that the seats are worth."""
    worth = share * (1 - share) / error**2 if error else games
    if games < _ENOUGH_GAMES:
        worth = min(worth, seats)
    return of_share(share * worth, worth)


def p_of_count(count: int, trials: int, chance: float) -> float:
    """The exact binomial test, on both sides."""
    at_most = special.betainc(trials - count, count + 1, 1 - chance) if count < trials else 1
    at_least = special.betainc(count, trials - count + 1, chance) if count else 1
    return min(1.0, 2 * float(min(at_most, at_least)))


def p_of_excess(excess: float, variance: float) -> float | None:
    """For a count that is this far from what chance would give. None if it is too rare to test."""
    if variance < _LEAST_VARIANCE:
        return None
    return 2 * float(special.ndtr(-max(0, abs(excess) - 0.5) / math.sqrt(variance)))


def p_of_differences(total: int, squares: int) -> float:
    """If a change does nothing, each game's difference is as likely to have the other sign."""
    return 2 * float(special.ndtr(-abs(total) / math.sqrt(squares))) if squares else 1.0


def corrected(p_values: Sequence[float]) -> list[float]:
    """Holm's correction, which holds however the tests depend on each other."""
    found, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        found[index] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
    return found
